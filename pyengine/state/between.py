"""Fighters between fights: what they carry out of one and into the next, and the names of their copies."""

import re
from collections.abc import Collection
from itertools import count, islice

from pyengine.book.effects import Effect
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import LONGEST_NAME, Json
from pyengine.state.conditions import OUT, Condition
from pyengine.state.fighter import Fighter
from pyengine.state.status import MOST_EFFECTS, Status

NUMBER = re.compile(r" ([0-9]{1,6})$")
# What a fight costs, and what its points have bought until the next recharge.
HURT = (
    "damage",
    "wounds",
    "old_wounds",
    "traumas",
    "spent",
    "short_recharges",
    "boosts",
    "wounds_shrugged",
    *("stress", "traumas_shrugged", "armor_lost", "suit_damage", "uses", "recovery", "infection", "bonus_spent"),
)
# The parts of a status that outlast a fight.
LASTING = (*HURT, "wielding", "used", "grenades")


def parts_of(status: Status, names: tuple[str, ...]) -> Json:
    return {name: getattr(status, name) for name in names}


def lingering(fighter: Fighter) -> tuple[Effect, ...]:
    return tuple(each for each in fighter.status.effects if each.lingers)


def their_own(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """Without what they grabbed in the fight, which stays there."""
    return tuple(each for each in weapons if not each.grabbed)


def at_rest(fighter: Fighter) -> Fighter:
    """Off the field: still hurt and out of points, but on their feet, with their weapons picked up and loaded."""
    was, dead = fighter.status, (Condition.DEAD,) if fighter.has(Condition.DEAD) else ()
    guns = tuple(
        but(each, dropped=False, rounds=each.rounds if "single-use" in each.traits else None, set_for=None)
        for each in was.ranged
    )
    rested = Status(
        **parts_of(but(was, wielding=their_own(was.wielding), used=their_own(was.used)), LASTING),
        weapons=their_own(was.weapons + was.dropped),
        ranged=guns,
        effects=lingering(fighter),
        conditions=dead,
    )
    return fighter.with_status(rested).settled()


def alone(fighter: Fighter) -> Fighter:
    """The fighter at rest, and in no group."""
    return at_rest(fighter).with_sheet(threat_group=None, initiative_group=None)


def healed(fighter: Fighter) -> Fighter:
    """The fighter at rest, unhurt and recharged. Stress and traumas are of the mind, and stay."""
    was = fighter.status
    infection = was.infection if fighter.is_influenced else None
    unhurt = parts_of(Status(traumas=was.traumas, stress=was.stress, infection=infection), HURT)
    return at_rest(fighter).but(**unhurt, conditions=())


def is_hurt(fighter: Fighter) -> bool:
    status = fighter.status
    worn = status.armor_lost or status.suit_damage or status.uses or status.infection
    return bool(status.damage or status.wounds or fighter.out or worn or any(status.spent.values()))


def risen(fighter: Fighter) -> Fighter:
    """No longer down or bleeding."""
    return fighter.losing(*OUT, Condition.BLEEDING, Condition.PRONE)


def hurt_like(fighter: Fighter, other: Fighter) -> Fighter:
    """The same sheet, with the other's damage, wounds, spent points and lingering effects."""
    up = risen(fighter) if fighter.out else fighter
    like = up.gaining(Condition.DEAD) if other.has(Condition.DEAD) else up
    passing = (each for each in like.status.effects if not each.lingers)
    like = like.but(effects=(*passing, *lingering(other))[:MOST_EFFECTS], infection=other.status.infection)
    sizes, gone = like.stats.pool_max, other.status.spent
    spent = FrozenMap({pool: min(sizes[pool], gone[pool]) for pool in sizes if gone.get(pool)})
    return like.but(**parts_of(other.status, HURT) | {"spent": spent}).settled()


def stem(name: str) -> str:
    """`Guard 2` is a Guard."""
    return (NUMBER.sub("", name).strip() or name)[: LONGEST_NAME - len(" 999999")]


def free_names(name: str, wanted: int, taken: Collection[str]) -> list[str]:
    """Names for copies: the name itself for a lone first one, and otherwise the next free numbers."""
    base = stem(name)
    siblings = [other for other in taken if stem(other) == base]
    if wanted == 1 and name not in taken and (name != base or not siblings):
        return [name]
    # The copies of Agent 47 count on from there.
    first = int(number[1]) if (number := NUMBER.search(name)) else 2 if base in taken else 1
    numbered = (f"{base} {number % 1_000_000}" for number in count(first))
    return list(islice((each for each in numbered if each not in taken), wanted))


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself, unless it is taken."""
    return free_names(name, 1, taken)[0] if name in taken else name
