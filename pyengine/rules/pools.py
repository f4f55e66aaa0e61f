"""Pool points: where they come from, and what one does to a test."""

from dataclasses import replace

from pyengine.checks import MOST_SUPERIORS, Roll, Test, grade, modifier
from pyengine.errors import Forbidden
from pyengine.scene import Scene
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


def sharing_threat(fight: Fight, member: Fighter) -> Fight:
    """Give the rest of this fighter's group the same Threat pool."""
    if not member.threat_group:
        return fight
    points, most = {"threat": member.stats.pools.get("threat", 0)}, {"threat": member.stats.pool_max.get("threat", 0)}
    fighters = (
        replace(each, pools=each.pools | points, pool_max=each.pool_max | most)
        if each.threat_group == member.threat_group
        else each
        for each in fight.fighters
    )
    return replace(fight, fighters=tuple(fighters))


def sharing_all_threat(fight: Fight) -> Fight:
    """Each group takes the Threat pool of its first member who has one."""
    owners = {each.threat_group: each for each in reversed(fight.fighters) if "threat" in each.stats.pools}
    for owner in owners.values():
        fight = sharing_threat(fight, owner)
    return fight


def add_points(scene: Scene, who: str, pool: str, points: int) -> None:
    fighter = scene[who]
    most, now = fighter.stats.pool_max[pool], fighter.stats.pools[pool]
    scene.update(replace(fighter, pools=fighter.pools | {pool: now + points}, pool_max=fighter.pool_max | {pool: most}))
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
