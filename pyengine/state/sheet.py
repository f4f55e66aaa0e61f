"""What a fighter is: their figures as the GM gave them, before any fight.

A figure that is given is final, but for the gear that is marked as `added` since. One that is left out is derived from
the morph, ware and armor, in `stats`.
"""

from dataclasses import dataclass

from pyengine.book.catalogue import ARMOR, GRENADES, MORPHS, SIZES, TOXINS, WARE
from pyengine.book.objects import OBJECTS
from pyengine.book.sleights import STRAINS
from pyengine.book.stress import StressValue, stress_value
from pyengine.book.weapons import ARMOR_TYPES, WEAPONS, reach_rating, skill_name, skill_rating
from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap
from pyengine.parsing.reading import flag, key, label, list_of, map_of, one_of, shown, suggestion, text, whole
from pyengine.parsing.spelling import folded

KINDS = ("biomorph", "synthmorph")
POOLS = ("vigor", "flex", "moxie", "insight", "threat")
IMPLANTS = {name: weapon for name, weapon in WEAPONS.items() if weapon.implanted}
# What an unknown fighter is called.
SOMEONE = "Someone"
LARGEST_DURABILITY = 10_000
aptitude = whole(0, 100)
LARGEST_POOL = 99
pool_points = map_of(whole(0, LARGEST_POOL), POOLS)


def ware_level(entry: str) -> tuple[str, int]:
    """Split `fitness-2` into its id and its level."""
    name, _, level = entry.rpartition("-")
    return (name, int(level)) if name in WARE and len(level) == 1 and level in "123456789" else (entry, 1)


def ware_entry(value: object) -> str:
    entry = folded(label(value))
    name, level = ware_level(entry)
    if name in ARMOR:
        raise InputError(f"{shown(entry)} is worn, not implanted: list it under worn")
    if name not in WARE and name not in IMPLANTS:
        raise InputError(f"cannot be {shown(entry)}.{suggestion(entry, [*WARE, *IMPLANTS])}")
    if name in WARE and level > WARE[name].levels:
        raise InputError(f"{WARE[name].name} goes up to level {WARE[name].levels}, not {level}")
    return entry


def skill_ratings(value: object) -> FrozenMap[str, int]:
    skills = map_of(skill_rating, skill_name)(value)
    if own_key := sorted(skills.keys() & {"melee", "fray"}):
        raise InputError("is a key of the fighter itself, not one of their skills", own_key[0])
    return skills


@dataclass(frozen=True, kw_only=True)
class Sheet:
    name: str = key(label)
    # How fights refer to a character, whatever they are called later. Without one, their name serves.
    identity: str | None = key(label, None)
    # In the roster: a stat block to make copies of, and not one person.
    pattern: bool = key(flag, False)
    # Someone of whom nothing is known but what is given. See `rules/unknowns.py`.
    unknown: bool = key(flag, False)
    side: str | None = key(label, None)
    # On the page: true is always asked for their rolls, and false never for a check.
    own_dice: bool | None = key(flag, None)
    morph: str | None = key(one_of(MORPHS), None)
    # In place of a morph: a door, a wall or the like. It is only ever a target.
    object: str | None = key(one_of(OBJECTS), None)
    kind: str | None = key(one_of(KINDS), None)
    size: str | None = key(one_of(SIZES), None)
    limbs: int | None = key(whole(0, 100), None)
    reach: int | None = key(reach_rating, None)
    durability: int | None = key(whole(1, LARGEST_DURABILITY), None)
    wound_threshold: int | None = key(whole(1, LARGEST_DURABILITY), None)
    death_rating: int | None = key(whole(1, 2 * LARGEST_DURABILITY), None)
    armor: FrozenMap[str, int] = key(map_of(whole(0, 999), ARMOR_TYPES), {})
    melee: int | None = key(skill_rating, None)
    fray: int | None = key(skill_rating, None)
    skills: FrozenMap[str, int] = key(skill_ratings, {})
    som_check: int | None = key(skill_rating, None)
    ref_check: int | None = key(skill_rating, None)
    wil_check: int | None = key(skill_rating, None)
    int_check: int | None = key(skill_rating, None)
    cog_check: int | None = key(skill_rating, None)
    initiative: int | None = key(whole(-99, 99), None)
    wounds_ignored: int | None = key(whole(0, 99), None)
    ware: tuple[str, ...] = key(list_of(ware_entry), ())
    worn: tuple[str, ...] = key(list_of(one_of(ARMOR)), ())
    # The ids of the ware and worn armor that the given figures do not include, and that count on top of them.
    added: tuple[str, ...] = key(list_of(one_of((*WARE, *ARMOR))), ())
    # For a piece of gear, the figures and printed attacks that its source did not count it in. Nor is it counted here.
    left_out: FrozenMap[str, tuple[str, ...]] = key(map_of(list_of(label), (*WARE, *ARMOR)), {})
    # Those traits in `ware` that could be an ego's, but came with the morph.
    morph_traits: tuple[str, ...] = key(list_of(one_of(WARE)), ())
    # The kinds of grenade that they carry in the standard size. The rest are minigrenades.
    standard_grenades: tuple[str, ...] = key(list_of(one_of(GRENADES)), ())
    # An async's sub-strain, which names their influence effects.
    strain: str | None = key(one_of(STRAINS), None)
    gland: str | None = key(one_of(TOXINS), None)
    # The size of each pool. The points that have been spent are in the status.
    pools: FrozenMap[str, int] = key(pool_points, {})
    # The part of Flex that is not the morph's. A given Flex includes it.
    ego_flex: int | None = key(whole(0, LARGEST_POOL), None)
    threat_group: str | None = key(label, None)
    initiative_group: str | None = key(label, None)
    pain_filter: bool = key(flag, True)
    aquatic: bool | None = key(flag, None)
    swarm: bool | None = key(flag, None)
    sealed: bool | None = key(flag, None)
    bot: bool = key(flag, False)
    minimum_damage: str | None = key(one_of(("kinetic", "all")), None)
    # A minor foe, who drops at the first blow that wounds.
    mook: bool = key(flag, False)
    # For a threat's card: its color.
    level: str | None = key(label, None)
    # Such as `Walker 4/20, Winged 8/32`. Text that cannot be read is kept, and counts as not given.
    movement: str | None = key(label, None)
    # The stress of meeting it, such as `1d10/1`.
    stress_value: StressValue | None = key(stress_value, None)
    special: str = key(text, "")
    notes: str = key(text, "")
    som: int = key(aptitude, 15)
    ref: int = key(aptitude, 15)
    wil: int = key(aptitude, 15)
    cog: int = key(aptitude, 15)
    sav: int = key(aptitude, 15)
    # Last, because the name hides the type for the rest of the class.
    int: int = key(aptitude, 15)
