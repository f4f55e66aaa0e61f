"""The figures that follow from a sheet's morph, ware and armor."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from pyengine.catalogue import ARMOR, MORPHS, SIZES, WARE, Item, Morph, Size
from pyengine.dice import Formula, fifth, half
from pyengine.errors import InputError
from pyengine.state.sheet import IMPLANTS, POOLS, Sheet, ware_level
from pyengine.weapons import ARMOR_TYPES, NATURAL_ATTACKS, Weapon

T = TypeVar("T")
ORDINARY_BODY = Morph("", "", "biomorph", "medium", 4, 0, None, dict.fromkeys(ARMOR_TYPES, 0), {}, (), ())
UNARMED_DICE = {"biomorph": Formula(d6=1), "synthmorph": Formula(d6=2)}
CHECK_FACTOR = 3
UNTRAINED_FACTOR = 2


@dataclass(frozen=True, kw_only=True)
class Stats:
    kind: str
    size: Size
    limbs: int
    reach: int
    durability: int
    wound_threshold: int
    death_rating: int
    armor: Mapping[str, int]
    layers: int
    sealed: bool
    swarm: bool
    aquatic: bool
    fray: int
    perceive: int
    checks: Mapping[str, int]
    initiative: int
    wounds_ignored: int
    pools: Mapping[str, int]
    pool_max: Mapping[str, int]
    items: tuple[tuple[Item, int], ...]
    bonus: Counter[str]
    implants: tuple[Weapon, ...]
    natural_attacks: tuple[Weapon, ...]

    def has(self, item_id: str) -> bool:
        return any(item.id == item_id for item, _ in self.items)

    @property
    def unarmed(self) -> Formula:
        return UNARMED_DICE[self.kind]

    @property
    def biomorph(self) -> bool:
        return self.kind == "biomorph"


def given(value: T | None, derived: T) -> T:
    return derived if value is None else value


def levels(entries: tuple[str, ...]) -> Counter[str]:
    found: Counter[str] = Counter()
    for name, level in map(ware_level, entries):
        found[name] += level
    return found


def derive(sheet: Sheet) -> Stats:
    morph = MORPHS[sheet.morph] if sheet.morph else ORDINARY_BODY
    # A union, so that ware which the morph comes with counts once when the sheet lists it too.
    ware = levels(morph.ware) | levels(sheet.ware)
    items = (
        *((WARE[name], min(level, WARE[name].levels)) for name, level in ware.items() if name in WARE),
        *((ARMOR[name], 1) for name in sheet.worn),
    )
    bonus: Counter[str] = Counter()
    for item, level in items:
        bonus.update({effect: amount * level for effect, amount in item.effects.items()})

    kind = given(sheet.kind, morph.kind)
    synthmorph = kind == "synthmorph"
    durability = sheet.durability or body_durability(morph, bonus)
    swarm = given(sheet.swarm, "swarm" in morph.tags)
    pool_max = body_pools(morph, bonus) | sheet.pools | sheet.pool_max
    return Stats(
        kind=kind,
        size=SIZES[sheet.size] if sheet.size else suited_size(SIZES[morph.size], items),
        limbs=given(sheet.limbs, morph.limbs + bonus["limbs"]),
        reach=given(sheet.reach, morph.reach + bonus["reach"]),
        durability=durability,
        wound_threshold=given(sheet.wound_threshold, max(1, fifth(durability))),
        death_rating=given(sheet.death_rating, durability + (durability if synthmorph else half(durability))),
        armor={part: sheet.armor.get(part, morph.frame[part] + bonus[part]) for part in ARMOR_TYPES},
        layers=bonus["layers"] + (synthmorph and not swarm),
        sealed=given(sheet.sealed, bool(bonus["sealed"])),
        swarm=swarm,
        aquatic=given(sheet.aquatic, "aquatic" in morph.tags),
        fray=given(sheet.fray, sheet.ref * UNTRAINED_FACTOR + bonus["fray"]),
        perceive=sheet.skills.get("perceive", sheet.int * UNTRAINED_FACTOR),
        checks={
            "som": given(sheet.som_check, sheet.som * CHECK_FACTOR + bonus["som_check"]),
            "ref": given(sheet.ref_check, sheet.ref * CHECK_FACTOR + bonus["ref_check"]),
            "wil": given(sheet.wil_check, sheet.wil * CHECK_FACTOR + bonus["wil_check"]),
            "int": sheet.int * CHECK_FACTOR,
        },
        initiative=given(sheet.initiative, fifth(sheet.ref + sheet.int) + bonus["initiative"]),
        wounds_ignored=given(sheet.wounds_ignored, bonus["wounds_ignored"]) + (synthmorph and sheet.pain_filter),
        pools={pool: sheet.pools.get(pool, pool_max[pool]) for pool in POOLS if pool in pool_max},
        pool_max=pool_max,
        items=items,
        bonus=bonus,
        implants=tuple(IMPLANTS[name] for name in ware if name in IMPLANTS),
        natural_attacks=tuple(attack for owner, attack in NATURAL_ATTACKS if owner == morph.id),
    )


def body_durability(morph: Morph, bonus: Counter[str]) -> int:
    if morph.durability is None:
        raise InputError("is required, unless a morph supplies it", "durability")
    return max(1, morph.durability + bonus["durability"])


def body_pools(morph: Morph, bonus: Counter[str]) -> dict[str, int]:
    pools = Counter(morph.pools)
    if morph is not ORDINARY_BODY:
        pools["vigor"] += bonus["vigor"]
    return dict(+pools)


def suited_size(size: Size, items: tuple[tuple[Item, int], ...]) -> Size:
    """An exoskeleton makes its wearer as large as it is."""
    step = max([size.step, *(item.effects["size"] for item, _ in items if "size" in item.effects)])
    return next(each for each in SIZES.values() if each.step == step)
