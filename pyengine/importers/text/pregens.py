"""Pregens: the official pre-generated characters, in whichever order a PDF viewer gives their text."""

import re
from collections.abc import Iterator

from pyengine.errors import InputError
from pyengine.importers.draft import TOO_MANY, Draft, imported
from pyengine.importers.found import Imported
from pyengine.importers.skips import quoted
from pyengine.importers.text import pregen_attacks, pregen_figures
from pyengine.importers.text.entries import read_item
from pyengine.importers.text.ranged import read_grenades
from pyengine.importers.text.tidying import ANY_CASE, LONGEST_LINE, as_name, listed, plain, squeezed
from pyengine.importers.ware import sleight_named, ware_named
from pyengine.state.fight import MOST_FIGHTERS

FORMAT = "Official character sheet"
# Each of these landmarks appears once on a pregen's first page.
LANDMARK = re.compile(
    r"EGO FLEX|ENERGY ?/ ?KINETIC|Insanity Rating|MUSE ?:|\bWare:|COG\s+INT\b|(?P<end>Use Skill[^\n\f]*)", ANY_CASE
)
# Several times a whole pregen. It bounds the work that one pregen can cause.
LONGEST_SHEET = 60_000
PAGE_BREAK = "\f"
MOST_PAGE_BREAKS = 4 * MOST_FIGHTERS
# How many cells away from the title the character's name may be.
NEAR = 14
MOST_ITEM_WORDS = 5
# A sheet spells Durability out, apart from its figure. So this pattern finds a pet, or a note pasted with the sheet.
OTHER_FIGHTER = r"\bDUR\b|\b(?:Durability|Fray): ?[0-9]"
BODY = re.compile(r"(?m)(?:^|\t|[A-Z] )(BIOMORPH|SYNTHMORPH|INFOMORPH|UPLIF ?T|POD)(?:$|\t)")
SHEET_WORDS = re.compile(
    r"(?:damage|wounds?|taken|recharge|spent|insight|moxie|vigor|flex|threshold|durability|death|rating|ego|armor"
    r"|energy|kinetic|aptitudes|derived|stats|cog|int|ref|sav|som|wil|rep|reputation|gear|skills?|total|traits|notes|ware"
    r"|attacks|psi|sleights|(?:bio|synth|info)morph|uplift|firewall|sunward|rimward|gatecrashing|criminal|guanxi|ops)+"
)


def pregens_in(text: str) -> Iterator[str]:
    """Split the text into pregens, at the page break before each one's first landmark.

    Without page breaks, each runs from the previous pregen's last landmark to the next pregen's first.
    """
    start = last = 0
    seen: set[str] = set()
    for found in LANDMARK.finditer(text):
        mark = squeezed(found[0])
        if mark in seen:
            page_break = text.rfind(PAGE_BREAK, last, found.start())
            yield text[start : found.start() if page_break < 0 else page_break][:LONGEST_SHEET]
            start, seen = max(last, page_break), set()
        seen |= set() if found["end"] else {mark}
        last = found.end()
    yield text[start:][:LONGEST_SHEET]


def in_cells(pregen: str) -> str:
    """The text with a tab for each gap between columns, and no empty lines."""
    lines = (re.sub(r"\s{3,}|\s?\t\s*", "\t", line.strip()).replace("  ", " ") for line in pregen.split("\n"))
    return "\n".join(filter(None, lines))


def handle(pregen: str) -> str:
    """The name that heads each page.

    The title, `real name ◀▶ role`, curves around the name and may come out in pieces.
    """
    cells = [cell.strip() for cell in re.split(r"[\t\n]|\]|\[SPENT|DAMAGE TAKEN", pregen)]
    titles = [place for place, cell in enumerate(cells) if "◀▶" in cell]
    real_names = {cells[place].partition("◀▶")[0].strip() for place in titles}
    spellings: dict[str, list[str]] = {}
    for cell in cells:
        if is_name(name := cell.partition("◀▶")[0].strip()):
            spellings.setdefault(squeezed(name), []).append(name)
    names = [min(found, key=len) for found in spellings.values() if len(found) > 1]
    if not names and titles:
        # With only one page, accept a name only if it is the sole candidate near the title.
        near = list(filter(is_name, cells[max(0, titles[0] - NEAR) : titles[0] + NEAR]))
        names = near if len(near) == 1 else []
    handles = [name for name in names if not (name in real_names and " " in name)] or names[-1:] or [""]
    kerned = any(len(piece) <= 2 for piece in handles[0].split())
    return as_name(handles[0].replace(" ", "") if kerned else handles[0])


def is_name(cell: str) -> bool:
    shaped = re.fullmatch(r"[^\W\d_][\w ’'.-]{1,30}", cell)
    return bool(shaped) and cell.isupper() and not SHEET_WORDS.fullmatch(squeezed(cell))


def read_sleights(draft: Draft, pregen: str) -> None:
    """Read the sleights on the second page, where a name may run straight into its description."""
    for section in re.findall(r"(?m)^[A-Z -]{0,12}SLEIGHTS\n((?:(?![A-Z ]+$).*\n){1,60})", pregen):
        for words in map(str.split, section.splitlines()):
            for length in range(1, MOST_ITEM_WORDS):
                draft.ware |= sleight_named(" ".join(words[:length])) if words[0][0].isupper() else {}


def read_described_armor(draft: Draft, pregen: str) -> None:
    """Read the armor on the second page, where a description follows each name.

    A name with a price is skipped, since it may be from the next sheet's first page.
    """
    for name in re.findall(r"(?m)(?:^|\t)((?:\(?[A-Z][a-z-]+\)?[ \t]){1,4})(?=AV\b|[a-z+])", pregen):
        # The description's first word has a capital too.
        if not draft.list_armor(name):
            draft.list_armor(name.rstrip().rpartition(" ")[0])


def read_pregen(pregen: str) -> Draft:
    draft = Draft(FORMAT, handle(pregen))
    if draft.name and not re.search(r"[^\t\n]{4}◀▶ [^\t\n]{11}", pregen):
        draft.remark("The sheet’s title came out in pieces, so check the name.")
    # What follows the last attack may be the start of another pregen.
    own = pregen[:last_attack] if (last_attack := pregen.lower().rfind("use skill")) > 0 else pregen
    body = BODY.search(own)
    draft.bodiless = bool(body and body[1] == "INFOMORPH")
    draft.give("kind", body and ("synthmorph" if body[1] == "SYNTHMORPH" else "biomorph"))
    pregen_figures.read_figures(draft, own)
    pregen_attacks.read_attacks(draft, pregen)
    if rate := re.search(r"Movement Rate:\s?((?:[^\t\n]*• ?\n){0,2}[^\t\n]+)", own):
        # `4/20 ↑ 8/32` is 8/32, and `↑GP` only says how something was paid for.
        draft.rates.append(re.sub(r"↑ ?[GM]P|\b[0-9/]{3,7} ?[↑↓] ?(?=[0-9])", "", rate[1]))
    # Ware is named in the morph's box, in the gear packs with its price, and on the second page.
    marks = r"↑ ?[GM]P|(?:Ware|Traits|TRAITS|Notes|Sleights|SLEIGHTS):|▶ ?[0-9]+|\b(?:Min|Mod|Maj)/\S+|\n"
    for item in listed(re.sub(marks, "\t", re.sub(r"\n(?=\(Level)", " ", own))):
        if not item[:1].islower() and not item.endswith("."):
            read_item(draft, item)
            draft.list_armor(item)
        # A longer item is a sentence that only mentions grenades.
        if len(item.split()) <= MOST_ITEM_WORDS and not item[:1].islower() and not item.endswith("."):
            read_grenades(draft, item, repeated=True)
    for traits in re.findall(r"Morph Traits:((?:[^\t\n]*, ?\n){0,3}[^\t\n]*)", own):
        draft.morph_traits.update(name for item in listed(traits) for name in ware_named(item))
    read_sleights(draft, own)
    read_described_armor(draft, pregen)
    return draft


def read_pregens(text: str) -> Imported | None:
    if not re.search(r"EGO\s+FLEX", text, ANY_CASE) or not re.search(r"(?i)\[SAV,\s+WIL|ENERGY\s?/\s?KINETIC", text):
        return None
    paged = PAGE_BREAK.join(map(plain, text.split(PAGE_BREAK, MOST_PAGE_BREAKS)))
    pregens = [pregen.replace(PAGE_BREAK, "\n") for pregen in pregens_in(paged) if "ego flex" in pregen.lower()]
    if len(pregens) > MOST_FIGHTERS:
        raise InputError(TOO_MANY)
    # Some PDFs hide another character's first page behind their second.
    whole = [pregen for pregen in pregens if "use skill" in pregen.lower()]
    if not whole and len(pregens) > 1:
        raise InputError("holds the first pages of several character sheets, which run together. Import one at a time.")
    others = (line for line in text.splitlines() if re.search(OTHER_FIGHTER, line[:LONGEST_LINE]))
    skipped = [f"{quoted(line)} was skipped: only the character sheets were read." for line in others]
    return imported(drafts(whole or pregens, skipped, hidden=0 < len(whole) < len(pregens)), skipped)


def drafts(pregens: list[str], skipped: list[str], *, hidden: bool) -> Iterator[Draft]:
    for pregen in pregens:
        draft = read_pregen(in_cells(pregen))
        if hidden:
            draft.remark("Another character’s first page, with no second page, was skipped. Import it by itself.")
        if len(draft.figures.keys() & {"durability", "som", "initiative", "fray"}) >= 2:
            yield draft
        else:
            skipped.append(f"The sheet {quoted(draft.name or pregen)} was skipped: too few of its figures were found.")
