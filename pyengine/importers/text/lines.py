"""What each line is: a heading, figures, an attack, a labelled entry or prose. Wrapped lines are joined first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pyengine.importers.gun_names import names_a_gun
from pyengine.importers.text.attacks import attack_in
from pyengine.importers.text.figures import FIGURE, LABEL, Figure, armor_in_words, figures_in
from pyengine.importers.text.ranged import is_only_grenades
from pyengine.importers.text.skill_lists import is_skill_list
from pyengine.importers.text.stress import STRESS_VALUE
from pyengine.importers.text.tidying import ANY_CASE, DIGIT, LONGEST_LINE, Line, without_brackets

# A "row" is the name that starts a table's row. A "remark" is about one fighter, and "skipped" is about the input. A
# "numbered" line, such as `Guard 10`, is a heading if a new fighter follows it, and otherwise a skill or a gun.
Kind = Literal["heading", "numbered", "row", "figures", "attack", "entry", "prose", "remark", "skipped"]
LISTS = "ware|implants|augmentations|(?:morph |ego )?traits|skills|gear|equipment|weapons|attacks"
LIST_LABEL = re.compile(rf"(?:{LISTS}):", ANY_CASE)
ENTRY = re.compile(r"(?P<label>[^\W\d][\w ’'/&-]{1,40}):[ \t]*(?P<rest>.*)")
# Labels that only introduce a group of figures.
FIGURE_GROUPS = r"(?:stress(?: test)?|pools?|aptitudes|stats|health|combat|defen[sc]e|derived(?: stats)?):"
BARE_LABEL = re.compile(rf"(?:{LABEL}):?", ANY_CASE)
BARE_VALUE = re.compile(r"[0-9—][0-9 /()]{0,12}")
FRESH_ENTRY = re.compile(r"(?:notes|move|stress test|cost):", ANY_CASE)
OPEN_END = re.compile(r"(?:[,;/]|[ 0-9]\+|[^\W\d]-)$")
PRICE_CELL = re.compile(r"(?:Min|Mod|Maj)/[0-9]")
# A full stop after one of these, or after an initial, ends no sentence.
ABBREVIATION = (
    r"(?i:\b(?:[^\W\d]|dr|mrs?|ms|mx|prof|sgt|lt|cpl|pvt|capt|cpt|col|gen|maj|cmdr|det|st|sr|jr|rev|no|mk)\.)"
)
SKILLS = (
    r"(?:athletics|deceive|exotic|fray|free ?fall|guns|hardware|infiltrate|infosec|interface|kinesics|know|medicine"
    r"|melee|perceive|persuade|pilot|program|provoke|psi|research|survival)\b"
)
NUMBERED = re.compile(rf"(?!{SKILLS})(.*[^\W\d].*) [0-9]{{2,4}}:?", ANY_CASE)
# A line this long may have been wrapped by the page.
FULL_LINE = 40
LONGEST_HEADING = 70
MOST_HEADING_WORDS = 10


# Not frozen: there is one for each line, and a frozen dataclass takes three times as long to make.
@dataclass(slots=True)
class Sorted:
    kind: Kind
    text: str
    after_blank: bool = False
    # An entry's label. For a row, the title of its table.
    label: str = ""
    figures: tuple[Figure, ...] = ()


def paired(lines: list[Line]) -> Iterator[Line]:
    """Join each label to its value on the line below. Text copied from a web page's boxes comes in that form."""
    if any(PRICE_CELL.fullmatch(line.text) for line in lines):
        # This is one of the book's tables, with a cell on each line. A PDF gives the cells in no reliable order.
        yield from lines
        return
    run: list[Line] = []
    for line in (*lines, Line("")):
        if len(line.text) < FULL_LINE and (BARE_VALUE.fullmatch(line.text) or BARE_LABEL.fullmatch(line.text)):
            run.append(line)
            continue
        if not run and line.text:
            yield line
            continue
        labels, values = run[::2], run[1::2]
        # Labels and values must strictly alternate. Otherwise a value might be joined to the wrong label.
        if (
            run
            and len(labels) == len(values)
            and all(
                BARE_LABEL.fullmatch(label.text) and BARE_VALUE.fullmatch(value.text)
                for label, value in zip(labels, values, strict=True)
            )
        ):
            run = [Line(f"{label.text} {value.text}") for label, value in zip(labels, values, strict=True)]
        yield from run
        if line.text:
            yield line
        run = []


def starts_afresh(text: str) -> bool:
    return bool(FIGURE.match(text) or FRESH_ENTRY.match(text))


def continues(before: str, text: str, following: str, *, cased: bool) -> bool:
    """Whether a line is the rest of the one before it."""
    if before.endswith(".") and text[0].isupper() and ":" not in before and ")" not in text:
        return False
    if before.count("(") > before.count(")") and text.count(")") > text.count("("):
        return True
    if before.endswith(":") and re.match("[0-9]|DV ", text):
        return True
    # In a list of skills, a line may well start with `Melee 50`.
    in_skills = before[:7].lower() == "skills:" and before.endswith((",", ":"))
    if LIST_LABEL.match(text) or (starts_afresh(text) and not in_skills):
        return False
    if OPEN_END.search(before[-2:]):
        return True
    if cased and text[0].islower() and len(before) >= FULL_LINE:
        is_name = re.match(r"dur|wt|init", following, ANY_CASE) and not ENTRY.match(following)
        return not is_name and not re.match(r"[a-z -]{1,30}:? [0-9]{2}[,: ]", text)
    return bool(ENTRY.match(before)) and not ENTRY.match(text) and continues_entry(before, text, following)


def continues_entry(before: str, text: str, following: str) -> bool:
    if text[0] == "(":
        return True
    if attack_in(text):
        return False
    if before.endswith(":"):
        return bool(LIST_LABEL.match(before)) or len(text) > FULL_LINE
    if len(before) < FULL_LINE:
        return False
    if LIST_LABEL.match(before):
        # A list's last line may be one word. Only the line after it shows that the word is not the next heading.
        in_box = LIST_LABEL.match(following) or re.match(r"(?:notes|common \w+):", following, ANY_CASE)
        return text[0].isdigit() or bool(in_box) or ("," in text[:FULL_LINE] and len(text) < 2 * FULL_LINE)
    return text[0] in "-0123456789"


def unwrapped(lines: list[Line], *, cased: bool) -> Iterator[Line]:
    """Join wrapped lines.

    `cased` is false for a text with no capitals, where lower case does not mark a continued line.
    """
    current = None
    for line, following in zip(lines, [*(each.text for each in lines[1:]), ""], strict=False):
        if current is None or len(current.text) > LONGEST_LINE:
            joint = None
        elif (
            line.bulleted and not current.bulleted and re.match(rf"(?:{LISTS}|grenades)(?::|$)", current.text, ANY_CASE)
        ):
            is_item = not ENTRY.match(line.text) and not FIGURE.match(line.text) and not attack_in(line.text)
            joint = (", " if ":" in current.text else ": ") if is_item else None
        else:
            joined = continues(current.text, line.text, following, cased=cased)
            joint = ("" if current.text.endswith(("-", "/")) else " ") if joined else None
        if current is not None and joint is not None:
            current = Line(current.text + joint + line.text, current.after_blank, current.bulleted)
        else:
            yield from [current] if current else []
            current = line
    yield from [current] if current else []


def is_heading(text: str) -> bool:
    words = without_brackets(text).strip(" :")
    if len(words) > LONGEST_HEADING or not re.search(r"[^\W\d]{2}|[^\W\x00-\u2e7f]|^[^\W\d]-?[0-9]", words):
        return False
    if re.search(r"[:\t]|[.,;!?]$", words) and not re.fullmatch(rf"[^:\t]*{ABBREVIATION}", words):
        return False
    # One digit may number a guard, but a larger number is a skill's rating.
    if re.search(r"(?<![\w#-])[0-9]{2}|[0-9]d[0-9]|[0-9]/[0-9]", words):
        return False
    small = [word for word in words.split() if word.islower()]
    return len(words.split()) <= MOST_HEADING_WORDS and len(small) <= 3


def holds_figures(text: str) -> bool:
    """Whether a line is figures and not prose: it starts with a figure, or has no words but labels and titles."""
    if FIGURE.match(text) or armor_in_words(text) or re.match(FIGURE_GROUPS, text, ANY_CASE):
        return True
    return not ENTRY.match(text) and not re.search(r"(?:\b[a-z]+ ){3}", without_brackets(text))


def is_plain_prose(text: str) -> bool:
    """A quick test for prose, which is most of a long paste: too long for a heading, with no figure and no label."""
    return (
        len(text) > LONGEST_HEADING
        and ":" not in text
        and "(" not in text
        and "[" not in text
        and not DIGIT.search(text)
    )


def sort(line: Line) -> Sorted:
    text, entry = line.text, ENTRY.match(line.text)
    listing = entry and re.fullmatch(rf"{LISTS}|notes", entry["label"], ANY_CASE)
    has_digit = DIGIT.search(text)
    if has_digit and not listing:
        figures = tuple(figures_in(text)) if holds_figures(text) else ()
        if not (figures and FIGURE.match(text)) and (attack := attack_in(text)):
            may_be_name = not attack.details and ":" not in text
            return Sorted("numbered" if may_be_name else "attack", text, line.after_blank and may_be_name)
        if figures:
            return Sorted("figures", text, figures=figures)
        if STRESS_VALUE.match(text) and not entry:
            return Sorted("entry", text, label="Stress")
        if is_skill_list(text):
            return Sorted("entry", text, label="Skills")
    if entry and entry["rest"]:
        return Sorted("entry", entry["rest"], label=entry["label"].strip())
    if is_only_grenades(text):
        return Sorted("entry", text, label="Gear")
    if is_heading(text):
        # One word, such as Shredder, is more likely someone's name.
        if names_a_gun(text) and (" " in text or text.lower() == "smg" or line.bulleted):
            return Sorted("numbered", text, line.after_blank)
        return Sorted("heading", text, line.after_blank)
    numbered = has_digit and len(text) <= LONGEST_HEADING and NUMBERED.fullmatch(without_brackets(text).strip())
    return Sorted("numbered" if numbered and is_heading(numbered[1]) else "prose", text, line.after_blank)
