"""Ware, traits and weapons by the names that sources give them.

A figure that is given is final, and a printed attack takes no bonus. So ware can be kept beside the totals that
include it: it then changes only what the source did not give.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from pyengine.book.catalogue import ARMOR, WARE
from pyengine.book.power_table import POWERS
from pyengine.book.sleights import STRAINS
from pyengine.book.weapons import WEAPONS, Weapon
from pyengine.parsing.reading import Json
from pyengine.state.sheet import IMPLANTS, ware_level

LONGEST_ENTRY = 80
LEVELS = {"i": 1, "ii": 2, "iii": 3, "one": 1, "two": 2, "three": 3}
SIZE = re.compile(r"((?:very[ -]?)?(?:small|large)|medium)[ -]sized?")
SEVERAL_SENSES = re.compile(r"enhanced (\w+(?:/\w+){1,3})", re.IGNORECASE)
LEVEL = re.compile(r"\b(?:[1-9]|i{1,3}|one|two|three)\b")


@lru_cache(maxsize=1024)
def stem(name: str) -> str:
    """A key for matching names. It is the same for `Muscle Augmentation` and `Muscle Augments (Level 1)`."""
    words = re.findall(r"[a-z]+", re.split(r"[(:]", name.lower())[0])
    # Psi Armor is not Psi.
    idle = ("level",) if words[:1] == ["psi"] else ("armor", "level")
    kept = (word for word in words if word not in idle and word not in LEVELS)
    return "".join(word.removesuffix("s").removesuffix("ation") for word in kept)


# Drugs are left out, since a listed drug is not taken yet. So is Extra Limbs: sources count limbs, and we count pairs.
BY_STEM = {
    stem(name): item.id
    for item in WARE.values()
    if (item.effects or item.note or item.id in POWERS) and item.group != "drug" and item.id != "extra-limbs"
    for name in (item.name, *item.name.split("/"))
} | {stem(weapon.name): name for name, weapon in IMPLANTS.items()}
# These are read only where the source says that they are sleights, since Pain or Static could be anything.
GAMMA_BY_STEM = {stem(item.name): item.id for item in WARE.values() if item.group == "gamma"}
WEAPONS_BY_STEM = {stem(weapon.name): weapon for weapon in WEAPONS.values() if "(" not in weapon.name}


def ware_named(name: str) -> dict[str, int]:
    """The id and level of ware that matters in a fight, or nothing."""
    if senses := SEVERAL_SENSES.fullmatch(name.strip()):
        return {each: 1 for sense in senses[1].split("/") for each in ware_named(f"Enhanced {sense}")}
    found = BY_STEM.get(stem(name)) if len(name) <= LONGEST_ENTRY else None
    if found is None:
        return {}
    level = LEVEL.search(name.lower())
    most = WARE[found].levels if found in WARE else 1
    return {found: min(most, LEVELS.get(level[0]) or int(level[0])) if level else 1}


def sleight_named(name: str) -> dict[str, int]:
    """As `ware_named`, for what is listed as a sleight."""
    found = GAMMA_BY_STEM.get(stem(name[:LONGEST_ENTRY].replace("é", "e").replace("à", "a")))
    return {found: 1} if found else ware_named(name)


def strain_named(text: str) -> str | None:
    return next((name for name in STRAINS if name in text.lower()), None)


def weapon_named(name: str) -> Weapon | None:
    return WEAPONS_BY_STEM.get(stem(name[:LONGEST_ENTRY]))


def size_named(name: str) -> str | None:
    found = SIZE.fullmatch(name.strip().lower())
    return re.sub(r"very[ -]?", "very-", found[1]) if found else None


def uncounted(ware: Mapping[str, int], weapons: list[Json]) -> list[str]:
    """The ware to keep.

    It leaves out implants that are listed as attacks, and reach that printed attacks already include.
    """
    listed = {stem(part) for weapon in weapons for part in weapon["name"].removesuffix(" Attack").split("/")}
    reaching = any(weapon.get("printed") and weapon.get("reach") for weapon in weapons)
    return [
        name if level == 1 else f"{name}-{level}"
        for name, level in ware.items()
        if not (stem(IMPLANTS[name].name) in listed if name in IMPLANTS else reaching and "reach" in WARE[name].effects)
    ]


def bonus(ware: Mapping[str, int], effect: str) -> int:
    return sum(WARE[name].effects.get(effect, 0) * level for name, level in ware.items() if name in WARE)


def armored(fighter: Json) -> bool:
    worn = any("kinetic" in ARMOR[name].effects for name in fighter.get("worn", ()))
    return worn or bool(bonus(dict(map(ware_level, fighter.get("ware", ()))), "kinetic"))
