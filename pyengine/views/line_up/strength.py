"""A guess from the figures alone at which of two sides is the stronger. It only chooses which fights to try."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pyengine.state.fighter import Fighter
from pyengine.views.line_up.picks import skill_in_force

# The share of a blow that counts against any armor, for high rolls and for bypassing it.
ALWAYS_THROUGH = 0.2
# What each point of Vigor or Threat adds.
A_POINT = 0.1
PUNCH = 5


class Attack(NamedTuple):
    skill: int
    damage: float
    armor: str
    pierces: bool
    # The share of Fray that counts against it.
    fray: float


class Build(NamedTuple):
    attacks: tuple[Attack, ...]
    fray: int
    durability: int
    energy: int
    kinetic: int
    points: int


def attacks_of(known: Fighter) -> Iterator[Attack]:
    melee, guns = (skill_in_force(known, skill) for skill in ("melee", "guns"))
    for weapon in (*known.ready_weapons, *known.stowed_weapons):
        skill = weapon.skill if isinstance(weapon.skill, int) else melee
        damage = (weapon.damage.dice.static if weapon.damage else 0) + PUNCH
        yield Attack(skill, damage, weapon.armor, "armor-piercing" in weapon.traits, 1)
    for gun in known.status.ranged:
        if gun.damage:
            damage = gun.damage.static + PUNCH * len({"bf", "fa"} & {*gun.modes})
            yield Attack(gun.skill or guns, damage, gun.armor, "armor-piercing" in gun.all_traits, 0.5)


def build_of(known: Fighter, *, holds_pools: bool) -> Build:
    stats = known.stats
    points = 0 if holds_pools else sum(stats.pool_max.get(pool, 0) for pool in ("vigor", "threat"))
    armor = stats.armor["energy"], stats.armor["kinetic"]
    return Build(tuple(attacks_of(known)), stats.fray, stats.durability, *armor, points)


@lru_cache(4096)
def harm(own: Build, foe: Build) -> float:
    """The share of the foe that a turn of attacks takes out. It is never quite nothing."""

    def dealt(attack: Attack) -> float:
        armor = {"energy": foe.energy, "kinetic": foe.kinetic}.get(attack.armor, 0) / (1 + attack.pierces)
        hits = min(attack.skill, 100) / 100 * (1 - min(foe.fray * attack.fray, 100) / 200)
        return hits * min(foe.durability, max(attack.damage - armor, ALWAYS_THROUGH * attack.damage))

    return max([0.1, *map(dealt, own.attacks)]) * (1 + A_POINT * own.points) / foe.durability


def turns_to_beat(own: Sequence[Build], foes: Sequence[Build]) -> float:
    return sum(1 / sum(harm(each, foe) for each in own) for foe in foes)


def edge(own: Sequence[Build], foes: Sequence[Build]) -> float:
    """How many times as long one side would last as its foes."""
    return turns_to_beat(foes, own) / turns_to_beat(own, foes)
