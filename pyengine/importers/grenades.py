"""Grenades and warheads by the names that sources give them."""

import re

from pyengine.book.catalogue import GRENADES
from pyengine.book.dice import Formula
from pyengine.importers.draft import Draft

TWO_WAY = r"tmp|tactical multi-?purpose"
# The first match wins, so `Stun (Overload)` comes before `Stun`, and `TMP (HE)` before `TMP`.
WARHEADS = {
    "stun-overload": r"overload",
    "dazzler": r"dazzlers?",
    "emp": r"emp",
    "gas-smoke": r"gas|smoke",
    "heap": r"heap|high[- ]explosive,? armou?r[- ]piercing",
    "plasmaburst": r"plasma ?(?:burst)?",
    "splash": r"splash",
    "stun": r"stun|flash[- ]?bangs?",
    "thermobaric": r"thermobarics?",
    "frag": rf"frags?|fragmentation|(?:{TWO_WAY})(?!.*\b(?:he|high[- ]explosive)\b)",
    "high-explosive": r"he|high[- ]explosives?",
}


def warhead_in(words: str) -> str | None:
    return next((name for name, pattern in WARHEADS.items() if re.search(rf"\b(?:{pattern})\b", words.lower())), None)


def size_by_dice(warhead: str, dice: Formula) -> str | None:
    """The size at which a warhead deals these dice."""
    book = GRENADES[warhead].damage
    sizes = {"mini": book, "standard": book + Formula(d10=1), "missile": book * 2}
    return next((size for size, each in sizes.items() if each == dice), None)


def make_standard(draft: Draft, warhead: str) -> None:
    draft.figures["standard_grenades"] = list(dict.fromkeys([*draft.figures.get("standard_grenades", ()), warhead]))


def add_grenades(draft: Draft, words: str, count: int | None, *, repeated: bool = False) -> bool:
    """Add the grenades, and return whether they are in the book.

    `repeated` is for a source that may list them twice.
    """
    if not (warhead := warhead_in(words)):
        return False
    name, had = GRENADES[warhead].name, draft.grenades.get(warhead)
    if count is None:
        draft.grenades.setdefault(warhead, None)
    else:
        draft.grenades[warhead] = max(had or 0, count) if repeated else (had or 0) + count
    if re.search(rf"\b(?:{TWO_WAY})\b", words.lower()):
        draft.remark(f"TMP grenades are listed as {name}. Each can be set to frag or to high explosive.")
    standard = bool(re.search(r"\b(?:standard|full[- ]sized?)\b", words.lower()))
    if had and not repeated and standard != (warhead in draft.figures.get("standard_grenades", ())):
        draft.remark(f"The {name} grenades are of two sizes, and are counted as standard. Choose Mini at the throw.")
    if standard:
        make_standard(draft, warhead)
    return True
