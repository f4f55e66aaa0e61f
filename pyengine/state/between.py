"""Fighters between fights: what they carry out of one and into the next, and the names of their copies."""

import re
from collections.abc import Collection, Mapping
from itertools import count, islice

from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import LONGEST_NAME, Json
from pyengine.state.conditions import OUT, Condition
from pyengine.state.fighter import Fighter
from pyengine.state.stats import total
from pyengine.state.status import Status

NUMBER = re.compile(r" ([0-9]{1,6})$")
HURT = ("damage", "wounds", "traumas", "short_recharges")
# The parts of a status that outlast a fight.
LASTING = (*HURT, "spent", "wielding", "used")


def parts_of(status: Status, names: tuple[str, ...]) -> Json:
    return {name: getattr(status, name) for name in names}


def at_rest(fighter: Fighter) -> Fighter:
    """Off the field: still hurt and out of points, but on their feet, with their weapons picked up."""
    was, dead = fighter.status, (Condition.DEAD,) if fighter.has(Condition.DEAD) else ()
    return but(
        fighter, status=Status(**parts_of(was, LASTING), weapons=was.weapons + was.dropped, conditions=dead)
    ).settled()


def alone(fighter: Fighter) -> Fighter:
    """At rest, and in no group."""
    return at_rest(fighter).with_sheet(threat_group=None, initiative_group=None)


def from_body(fighter: Fighter, pool: str) -> int:
    return total(fighter.stats.origins[f"pools.{pool}"])


def pinned_pools(fighter: Fighter) -> list[str]:
    """The pools whose maximum is written down only because a point was spent: it is just what the morph gives."""
    written = (*fighter.sheet.pool_max, *fighter.status.spent)
    return [
        pool for pool, most in fighter.stats.pool_max.items() if pool in written and most == from_body(fighter, pool)
    ]


def with_spent(fighter: Fighter, gone: Mapping[str, int]) -> Fighter:
    """With this many points gone from each pool. A full pool that the morph gives anyway follows the morph again."""
    most = fighter.stats.pool_max
    spent = FrozenMap({pool: points for pool in most if (points := min(most[pool], gone.get(pool, 0)))})
    given = {pool: most[pool] for pool in most if pool not in spent and most[pool] != from_body(fighter, pool)}
    pool_max = FrozenMap({pool: most[pool] for pool in spent})
    return fighter.with_sheet(pools=FrozenMap(given), pool_max=pool_max).but(spent=spent)


def healed(fighter: Fighter) -> Fighter:
    """At rest, unhurt and with full pools. Traumas are of the mind, and stay."""
    return with_spent(at_rest(fighter).but(damage=0, wounds=0, short_recharges=0, conditions=()), {})


def is_hurt(fighter: Fighter) -> bool:
    status = fighter.status
    return bool(status.damage or status.wounds or fighter.out or any(status.spent.values()))


def hurt_like(fighter: Fighter, other: Fighter) -> Fighter:
    """The same sheet, with the other's damage, wounds and spent points."""
    risen = fighter.losing(*OUT, Condition.BLEEDING, Condition.PRONE) if fighter.out else fighter
    like = risen.gaining(Condition.DEAD) if other.has(Condition.DEAD) else risen
    return with_spent(like.but(**parts_of(other.status, HURT)), other.status.spent).settled()


def stem(name: str) -> str:
    """`Guard 2` is a Guard."""
    return (NUMBER.sub("", name).strip() or name)[: LONGEST_NAME - len(" 999999")]


def free_names(name: str, wanted: int, taken: Collection[str]) -> list[str]:
    """Names for copies: the name itself for a lone first one, and otherwise the next free numbers."""
    base = stem(name)
    siblings = [other for other in taken if stem(other) == base]
    if wanted == 1 and name not in taken and (name != base or not siblings):
        return [name]
    numbered = (f"{base} {number}" for number in count(2 if base in taken else 1))
    return list(islice((each for each in numbered if each not in taken), wanted))


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself, unless it is taken."""
    return free_names(name, 1, taken)[0] if name in taken else name
