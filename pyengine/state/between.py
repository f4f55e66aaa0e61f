"""Fighters between fights: what they carry out of one and into the next, and the names of their copies."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count, islice

from pyengine.reading import LONGEST_NAME, schema
from pyengine.state.fighter import Fighter
from pyengine.state.sheet import Sheet

NUMBER = re.compile(r" ([0-9]{1,6})$")
GROUPS = ("threat_group", "initiative_group")
HURT = ("damage", "wounds", "traumas", "short_recharges")


def at_rest(fighter: Fighter) -> Fighter:
    """Off the field: still hurt and out of points, but on their feet, with their weapons picked up."""
    kept = {name: getattr(fighter, name) for name in (*schema(Sheet), *HURT, "wielding", "used") if name not in GROUPS}
    dead = ("dead",) if fighter.has("dead") else ()
    return Fighter(**kept, weapons=fighter.weapons + fighter.dropped, conditions=dead).settled()


def healed(fighter: Fighter) -> Fighter:
    """At rest, unhurt and with full pools. Traumas are of the mind, and stay."""
    full = fighter.stats.pool_max
    # Spending a point writes a pool down. One that the morph gives anyway goes back to following the morph.
    derived = replace(fighter, pools={}, pool_max={}).stats.pool_max
    pools = {pool: points for pool, points in full.items() if points != derived.get(pool)}
    return replace(at_rest(fighter), damage=0, wounds=0, short_recharges=0, conditions=(), pools=pools, pool_max={})


def is_hurt(fighter: Fighter) -> bool:
    return bool(fighter.damage or fighter.wounds or fighter.out or fighter.stats.pools != fighter.stats.pool_max)


def hurt_like(fighter: Fighter, other: Fighter) -> Fighter:
    """The same sheet, with the other's damage, wounds and spent points."""
    most = fighter.stats.pool_max
    spent = {pool: other.stats.pool_max[pool] - points for pool, points in other.stats.pools.items()}
    left = {pool: max(0, most[pool] - spent.get(pool, 0)) for pool in most}
    changed = [pool for pool in most if left[pool] != fighter.stats.pools[pool]]
    risen = fighter.losing("dead", "unconscious", "bleeding", "prone") if fighter.out else fighter
    return replace(
        risen.gaining("dead") if other.has("dead") else risen,
        **{name: getattr(other, name) for name in HURT},
        pools=fighter.pools | {pool: left[pool] for pool in changed},
        pool_max=fighter.pool_max | {pool: most[pool] for pool in changed},
    ).settled()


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
