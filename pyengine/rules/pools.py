"""Pool points: where they come from, and what one does to a test."""

from dataclasses import replace

from pyengine.errors import Forbidden
from pyengine.rules import refusals
from pyengine.runtime.checks import MOST_SUPERIORS, Roll, Test, grade, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

BEFORE_ROLL = ("plus-20", "ignore-modifiers")
AFTER_ROLL = ("flip", "upgrade", "downgrade")
LINKED_POOL = {"som": "vigor", "ref": "vigor", "wil": "moxie", "sav": "moxie", "int": "insight", "cog": "insight"}


def pools_for(test: Test) -> tuple[str, ...]:
    return () if test.purpose is Purpose.INFECTION else (LINKED_POOL[test.aptitude], "threat", "flex")


def source(fighter: Fighter, pools: tuple[str, ...]) -> str | None:
    """The first of these pools that has a point."""
    sizes, spent = fighter.stats.pool_max, fighter.status.spent
    for pool in pools:
        if pool in sizes and sizes[pool] > spent.get(pool, 0):
            return pool
    return None


def drawn(fighter: Fighter, pools: tuple[str, ...], count: int) -> dict[str, int]:
    """How many of `count` points would come from each pool. They add up to less if there are too few."""
    found: dict[str, int] = {}
    for pool in pools:
        if points := min(fighter.points.get(pool, 0), count - sum(found.values())):
            found[pool] = points
    return found


def with_threat_of(fighter: Fighter, owner: Fighter) -> Fighter:
    most, spent = owner.stats.pool_max.get("threat", 0), owner.status.spent.get("threat", 0)
    if fighter.stats.pool_max.get("threat") != most:
        fighter = fighter.with_sheet(pools=fighter.sheet.pools | {"threat": most})
    return fighter.but(spent=fighter.status.spent | {"threat": spent})


def sharing_threat(fight: Fight, *members: Fighter) -> Fight:
    """Give the rest of each member's group the same Threat pool. Of two in one group, the first counts."""
    owners = {each.sheet.threat_group: each for each in reversed(members) if each.sheet.threat_group}
    if not owners:
        return fight
    fighters = (
        with_threat_of(each, owners[each.sheet.threat_group]) if each.sheet.threat_group in owners else each
        for each in fight.fighters
    )
    return replace(fight, fighters=tuple(fighters))


def sharing_all_threat(fight: Fight) -> Fight:
    """Each group takes the Threat pool of its first member who has one."""
    return sharing_threat(fight, *(each for each in fight.fighters if "threat" in each.points))


def add_points(scene: Scene, who: str, pool: str, points: int) -> None:
    fighter = scene.changing(who)
    status = fighter.status
    status.spent = status.spent | {pool: status.spent.get(pool, 0) - points}
    if fighter.stats.passing:
        # Bonus points are the first to be spent, and the last to come back.
        gone = min(status.bonus_spent.get(pool, 0) + max(0, -points), status.spent[pool], fighter.bonus_points(pool))
        status.bonus_spent = status.bonus_spent | {pool: gone} if gone else status.bonus_spent.without(pool)
    if pool == "threat" and (group := fighter.sheet.threat_group):
        for each in scene.fight.fighters:
            if each.sheet.threat_group == group and each.name != who:
                scene.update(with_threat_of(each, scene[who]))


def pay(scene: Scene, who: str, pools: tuple[str, ...]) -> str:
    pool = source(scene[who], pools)
    if pool is None:
        raise Forbidden(refusals.NoPointLeft(who, pools) if pools else refusals.NoPointOnInfection(who))
    add_points(scene, who, pool, -1)
    return pool


def with_spend(test: Test, spend: str | None) -> Test:
    """The test that is rolled once this point is spent on it, whether before the roll or after."""
    if not spend:
        return test
    # A boost is the test's one point, so a point that is spent on the test takes its place.
    kept = () if spend == "ignore-modifiers" else tuple([each for each in test.modifiers if each.rule != "boost"])
    if spend in AFTER_ROLL and len(kept) == len(test.modifiers):
        return test
    return test.with_modifiers(kept, (modifier("plus-20"),) if spend == "plus-20" else ())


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
