"""Values out of a Foundry document, in which anything may be missing or of any type."""

import re
from typing import Any

from pyengine.book.dice import Formula, formula
from pyengine.errors import InputError
from pyengine.importers.draft import Draft
from pyengine.importers.ware import bonus, size_named, ware_named
from pyengine.parsing.reading import Json

APTITUDES = ("som", "ref", "int", "wil", "cog")
POOLS = ("vigor", "flex", "moxie", "insight")
# The fighter's key for a skill, its aptitude, and how many times that counts.
SKILLS = {
    "melee": ("melee", "som", 1),
    "fray": ("fray", "ref", 2),
    "athletics": ("skills.athletics", "som", 1),
    "perceive": ("skills.perceive", "int", 2),
    "guns": ("", "ref", 1),
}
LONGEST_WORDS = 200
LARGEST_NUMBER = 10**9


def dig(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def words(value: Any, *path: str) -> str:
    found = dig(value, *path)
    return found[:LONGEST_WORDS].strip() if isinstance(found, str) else ""


def term(value: Any, *path: str) -> str:
    """One of a system's own words, such as an item's type, in small letters."""
    return words(value, *path).lower()


def is_a(document: Any, *types: str) -> bool:
    return term(document, "type") in types


def number(value: Any, *path: str) -> int | None:
    """A whole number, which a sheet may have stored as `"40"` or `"+6"`."""
    found = dig(value, *path)
    if isinstance(found, str):
        digits = re.sub("[−–]", "-", "".join(found[:LONGEST_WORDS].split()))
        return int(digits) if re.fullmatch(r"[-+]?[0-9]{1,9}", digits) else None
    is_number = isinstance(found, int | float) and not isinstance(found, bool)
    return int(found) if is_number and abs(found) < LARGEST_NUMBER and found == int(found) else None


def amount(value: Any, *path: str) -> int:
    return number(value, *path) or 0


def dice(text: str) -> Formula | None:
    try:
        return formula(text)
    except InputError:
        return None


def system(document: Any) -> Json:
    """A document's figures, which Foundry kept under `data` before version 10."""
    return next((found for name in ("system", "data") if isinstance(found := dig(document, name), dict)), {})


def read_ware(draft: Draft, name: str) -> None:
    draft.ware |= ware_named(name)
    draft.give("size", size_named(name))


def give_checks(draft: Draft, modifiers: dict[str, int], initiative: int) -> None:
    """Where the export's own effects change a figure. Otherwise the rules derive it, with the ware."""
    for aptitude, modifier in modifiers.items():
        if modifier and aptitude in draft.figures:
            draft.give(f"{aptitude}_check", draft.figures[aptitude] * 3 + modifier)
    if initiative and "ref" in draft.figures and "int" in draft.figures:
        draft.give("initiative", round((draft.figures["ref"] + draft.figures["int"]) / 5) + initiative)


def check_melee_bonus(draft: Draft, stored: Formula) -> None:
    known = Formula(bonus(draft.ware, "melee_d10"), bonus(draft.ware, "melee_d6"))
    if stored and stored != known:
        draft.remark(f"The export adds {stored} to melee damage, but the ware that was recognized adds {known}.")


def remark_on_harm(draft: Draft, damage: int, wounds: int) -> None:
    harm = [f"{damage} damage"] * (damage > 0) + [f"{wounds} wound{'s' * (wounds > 1)}"] * (wounds > 0)
    if harm:
        draft.remark(f"Imported unhurt, although the export has {' and '.join(harm)}.")
