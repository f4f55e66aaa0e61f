"""Fighters between fights: what they carry out of one and into the next, and the names of their copies."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count, islice

from pyengine.parsing.reading import LONGEST_NAME, schema
from pyengine.state.fighter import Fighter
from pyengine.state.sheet import Sheet
from pyengine.state.stats import total

NUMBER = re.compile(r" ([0-9]{1,6})$")
HURT = ("damage", "wounds", "traumas", "short_recharges")
LASTING = {*schema(Sheet), *HURT, "wielding", "used"}
OF_THE_FIGHT = {name: default for name, (_, default) in schema(Fighter).items() if name not in LASTING}


def at_rest(fighter: Fighter) -> Fighter:
    """Off the field: still hurt and out of points, but on their feet, with their weapons picked up."""
    dead = ("dead",) if fighter.has("dead") else ()
    return fighter.but(**OF_THE_FIGHT | {"weapons": fighter.weapons + fighter.dropped, "conditions": dead}).settled()


def alone(fighter: Fighter) -> Fighter:
    """At rest, and in no group."""
    return at_rest(fighter).but(threat_group=None, initiative_group=None)


def pinned_pools(fighter: Fighter) -> list[str]:
    """Spending a point writes a pool down. These are written down as no larger or smaller than the morph gives."""
    return [pool for pool, most in fighter.pool_max.items() if most == total(fighter.stats.origins[f"pools.{pool}"])]


def with_pools(fighter: Fighter, left: Mapping[str, int]) -> Fighter:
    """A full pool that the morph gives anyway goes back to following the morph."""
    most, stats = fighter.stats.pool_max, fighter.stats
    spent = [pool for pool in most if left[pool] != most[pool]]
    given = [pool for pool in most if pool in spent or most[pool] != total(stats.origins[f"pools.{pool}"])]
    return replace(fighter, pools={pool: left[pool] for pool in given}, pool_max={pool: most[pool] for pool in spent})


def healed(fighter: Fighter) -> Fighter:
    """At rest, unhurt and with full pools. Traumas are of the mind, and stay."""
    unhurt = replace(at_rest(fighter), damage=0, wounds=0, short_recharges=0, conditions=())
    return with_pools(unhurt, fighter.stats.pool_max)


def is_hurt(fighter: Fighter) -> bool:
    return bool(fighter.damage or fighter.wounds or fighter.out or fighter.stats.pools != fighter.stats.pool_max)


def hurt_like(fighter: Fighter, other: Fighter) -> Fighter:
    """The same sheet, with the other's damage, wounds and spent points."""
    most = fighter.stats.pool_max
    spent = {pool: other.stats.pool_max[pool] - points for pool, points in other.stats.pools.items()}
    left = {pool: max(0, most[pool] - spent.get(pool, 0)) for pool in most}
    risen = fighter.losing("dead", "unconscious", "bleeding", "prone") if fighter.out else fighter
    hurt = {name: getattr(other, name) for name in HURT}
    return with_pools(replace(risen.gaining("dead") if other.has("dead") else risen, **hurt), left).settled()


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
