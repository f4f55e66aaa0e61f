"""Pool points: where they come from, and what one does to a test."""

from dataclasses import replace

from pyengine.errors import Forbidden
from pyengine.runtime.checks import MOST_SUPERIORS, Roll, Test, grade, modifier
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

BEFORE_ROLL = ("plus-20", "ignore-modifiers")
AFTER_ROLL = ("flip", "upgrade", "downgrade")
LINKED_POOL = {"som": "vigor", "ref": "vigor", "wil": "moxie", "int": "insight", "cog": "insight"}


def pools_for(test: Test) -> tuple[str, ...]:
    return (LINKED_POOL[test.aptitude], "threat", "flex")


def source(fighter: Fighter, pools: tuple[str, ...]) -> str | None:
    """The first of these pools that has a point."""
    return next((pool for pool in pools if fighter.stats.pools.get(pool)), None)


def with_threat_of(fighter: Fighter, owner: Fighter) -> Fighter:
    points, most = {"threat": owner.stats.pools.get("threat", 0)}, {"threat": owner.stats.pool_max.get("threat", 0)}
    pools, pool_max = fighter.pools | points, fighter.pool_max | most
    unchanged = (pools, pool_max) == (fighter.pools, fighter.pool_max)
    return fighter if unchanged else fighter.but(pools=pools, pool_max=pool_max)


def sharing_threat(fight: Fight, *members: Fighter) -> Fight:
    """Give the rest of each member's group the same Threat pool. Of two in one group, the first counts."""
    owners = {each.threat_group: each for each in reversed(members) if each.threat_group}
    if not owners:
        return fight
    fighters = (
        with_threat_of(each, owners[each.threat_group]) if each.threat_group in owners else each
        for each in fight.fighters
    )
    return replace(fight, fighters=tuple(fighters))


def sharing_all_threat(fight: Fight) -> Fight:
    """Each group takes the Threat pool of its first member who has one."""
    return sharing_threat(fight, *(each for each in fight.fighters if "threat" in each.stats.pools))


def add_points(scene: Scene, who: str, pool: str, points: int) -> None:
    fighter = scene[who]
    most, now = fighter.stats.pool_max[pool], fighter.stats.pools[pool]
    scene.update(fighter.but(pools=fighter.pools | {pool: now + points}, pool_max=fighter.pool_max | {pool: most}))
    if pool == "threat":
        scene.fight = sharing_threat(scene.fight, scene[who])


def pay(scene: Scene, who: str, pools: tuple[str, ...]) -> str:
    pool = source(scene[who], pools)
    if pool is None:
        *first, last = (each.title() for each in pools)
        raise Forbidden(f"{who} has no {', '.join(first)} or {last} point left to spend.")
    add_points(scene, who, pool, -1)
    return pool


def before_roll(test: Test, spend: str | None) -> Test:
    if spend == "plus-20":
        return replace(test, outside_cap=(modifier("plus-20"),))
    return replace(test, modifiers=()) if spend == "ignore-modifiers" else test


def after_roll(roll: Roll, test: Test, spend: str) -> Roll:
    """The roll as a point would leave it. It is unchanged where that spend has no use."""
    if spend == "flip":
        tens, ones = divmod(roll.value, 10)
        return grade(ones * 10 + tens, test)
    if spend == "upgrade" and roll.success and not roll.critical:
        return roll._replace(superiors=min(roll.superiors + 1, MOST_SUPERIORS))
    if spend == "downgrade" and roll.critical and not roll.success:
        return roll._replace(critical=False)
    return roll


def may_spend(fighter: Fighter, spend: str) -> bool:
    return not (spend == "flip" and fighter.stats.has("bad-luck"))
