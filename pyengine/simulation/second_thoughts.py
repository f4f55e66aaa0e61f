"""The points that `best` spends after a roll. It flips one that turns a miss into a hit, or a hit on it into a miss."""

from collections.abc import Container
from functools import cache

from pyengine.rules import pools
from pyengine.rules.rolling import has_higher_base
from pyengine.runtime.checks import Beats, Roll, Test, grade
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.table import Answer
from pyengine.simulation.dice import QuickTable
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight

FLIP = "flip"
# The checks whose failure takes a fighter out, or leaves them helpless. So does that for wounds, once they are prone.
GRAVE_CHECKS = frozenset((Purpose.RESIST, Purpose.SHOCK, Purpose.TOXIN, Purpose.STABILIZE))
WORTH_A_POINT = GRAVE_CHECKS | {Purpose.ATTACK, Purpose.DEFENSE}


@cache
def answer(roll: int, spend: str | None) -> Answer:
    return Answer(roll=roll, spend=spend)


def may_flip(fight: Fight, spenders: Container[str], test: Test) -> bool:
    fighter = fight.by_name[test.who]
    faints = test.purpose is Purpose.WOUND and Condition.PRONE in fighter.status.conditions
    if test.who not in spenders or not (faints or test.purpose in WORTH_A_POINT):
        return False
    return bool(pools.source(fighter, pools.pools_for(test))) and not fighter.out and pools.may_spend(fighter, FLIP)


def flipped(roll: Roll, test: Test) -> Roll:
    return pools.after_roll(roll, pools.with_spend(test, FLIP), FLIP)


def roll_ahead(
    table: QuickTable, fight: Fight, spenders: Container[str], acting: Test, resisting: Test | None, beats: Beats
) -> None:
    """Make the rolls of a test, and settle who spends a point on theirs. As at the table, both rolls are on show."""
    actor_may, resister_may = may_flip(fight, spenders, acting), resisting and may_flip(fight, spenders, resisting)
    if not actor_may and not resister_may:
        return
    roll, against = grade(table.roll(), acting), grade(table.roll(), resisting) if resisting else None
    higher_base = has_higher_base(acting, resisting)
    flips = actor_may and not beats(roll, against, higher_base) and beats(flipped(roll, acting), against, higher_base)
    table.foreseen[acting.purpose] = answer(roll.value, FLIP if flips else None)
    roll = flipped(roll, acting) if flips else roll
    # The defense is rolled only against an attack that succeeds.
    if resisting and against and roll.success:
        hit = resister_may and beats(roll, against, higher_base)
        saves = hit and not beats(roll, flipped(against, resisting), higher_base)
        table.foreseen[resisting.purpose] = answer(against.value, FLIP if saves else None)
