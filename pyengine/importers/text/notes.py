"""A GM's own notes, where a name has to be told from titles and section headings."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pyengine.importers.movement import RATES
from pyengine.importers.text.blocks import size_in
from pyengine.importers.text.figures import FIGURE, figures_in, inside_brackets
from pyengine.importers.text.lines import ABBREVIATION, LIST_LABEL, LISTS, SKILLS, Sorted, is_plain_prose, sort
from pyengine.importers.text.tidying import ANY_CASE, Line, as_name, has_figure_word, without_brackets
from pyengine.importers.ware import ware_named

FORMAT = "GM’s notes"
SECTION_WORDS = (
    rf"{LISTS}|stats?|statistics|block|combat|profile|aptitudes?|score|value|check|derived|pools?|health|armou?r"
    r"|offen[sc]e|defen[sc]e|melee|ranged|tactics|abilities|special|notes|description|appearance|background"
    r"|personality|motivations?|active|key|npcs?|enemies|quick|reference|(?:synth|bio|info)? ?morph|ego|and"
    r"|movement|rate|common|extras"
)
SECTION = re.compile(rf"(?:(?:{SECTION_WORDS})\b\W*)+", ANY_CASE)
TITLE = re.compile(r"(?:session|scene|act|chapter|encounter|part) [0-9ivx]+\b", ANY_CASE)
NOT_A_NAME = (
    rf"{LISTS}|notes|pools?|stats|health|combat|morph|body|stress.*|.*variant|(?:with|when|while|if|in|after) .*"
)
MOST_NAME_WORDS = 6
SEPARATORS = " \t,;•|."
COMBAT = {"fray", "melee", "initiative", "armor"}
NAME_LINE = re.compile(r"(?:name|npc): ?(.{1,80})", ANY_CASE)


@lru_cache(maxsize=64)
def name_in(heading: str) -> str:
    """The name in `◈ STAT BLOCK — DAHL (HOSTILE)`. A section's heading or a subtitle has none."""
    words = re.sub(r"^\W+|[^\w.]+$", "", without_brackets(heading))
    if re.search("//|•", words) or re.match(r"morph\b", words, ANY_CASE) or TITLE.match(words) or ware_named(words):
        return ""
    if size_in(words):
        return ""
    parts = (part.strip() for part in re.split(r" ?— ?| -+ | \| ", words))
    return as_name(" ".join(next((part for part in parts if not SECTION.fullmatch(part)), "").split()))


def only_section_words(heading: str) -> bool:
    return bool(SECTION.fullmatch(re.sub(r"^\W+", "", without_brackets(heading))))


def makes_a_fighter(keys: set[str]) -> bool:
    return "durability" in keys or len(keys & COMBAT) >= 2


def is_section(heading: str) -> bool:
    """Whether a heading starts a section of one fighter, as `DAHL — SKILLS` does."""
    return not name_in(heading) or bool(SECTION.fullmatch(re.split(r" ?— ?| -+ ", heading)[-1]))


def sorted_line(line: Line) -> Iterator[Sorted]:
    """Sort one line of notes. A Movement Rate that stands alone, or among figures, becomes an entry of its own."""
    text = line.text
    rate = RATES.search(text) if "/" in text or "move" in text.lower() else None
    if rate and not inside_brackets(text, rate.start()):
        rest = f"{text[: rate.start()].rstrip(SEPARATORS)}, {text[rate.end() :].lstrip(SEPARATORS)}".strip(SEPARATORS)
        others = list(named_line(Line(rest.replace(":,", ":"), line.after_blank))) if rest else []
        if not others or others[-1].kind == "figures":
            yield from others
            yield Sorted("entry", (rate["first"] or "") + rate["more"], label="Movement")
            return
    yield from named_line(line)


def named_line(line: Line) -> Iterator[Sorted]:
    """A line such as `Guard: DUR 30, Fray 40` or `Name: Dahl` also yields a heading."""
    if is_plain_prose(line.text):
        yield Sorted("prose", line.text, line.after_blank)
        return
    if named := NAME_LINE.fullmatch(line.text):
        yield Sorted("heading", named[1], after_blank=True)
        return
    first = FIGURE.search(line.text, 0, 100) if has_figure_word(line.text) and not LIST_LABEL.match(line.text) else None
    before = line.text[: first.start()] if first else ""
    name, rest = before.rstrip(" \t:—-•|,("), line.text[len(before) :]
    if name and is_a_name(name, before):
        rest = rest.removesuffix(")") if before.endswith("(") else rest
        keys = {figure.key for figure in figures_in(rest)}
        # Without a Durability, the words could well start a section or a sentence, so the test is stricter.
        if "durability" in keys or (makes_a_fighter(keys) and name_in(name) and not re.search("[0-9] ?[,•]", before)):
            yield Sorted("heading", name, after_blank=True)
            yield from sorted_line(Line(rest)) if before.endswith("(") else [sort(Line(rest))]
            return
    yield sort(line)


def is_a_name(name: str, before: str) -> bool:
    """Whether the words before a figure are a name. With no punctuation after them, they must be capitalized."""
    if len(name.split()) > MOST_NAME_WORDS or re.search(r"[:.]\s|[0-9]d[0-9]", re.sub(ABBREVIATION, "", name)):
        return False
    # `Guard 10` is a name, and `Persuade 65` is not.
    if re.search(r"[0-9]{2}", name) and re.search(rf"\b{SKILLS}|[0-9] ?[,•]", name, ANY_CASE):
        return False
    marked = before.rstrip(" ") != name and not before.endswith("(")
    return not re.fullmatch(NOT_A_NAME, name, ANY_CASE) and (marked or name.istitle() or name == name.upper())
