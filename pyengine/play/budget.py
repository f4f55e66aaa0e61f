"""How much a fighter may still do this turn. The budget only ever warns: the GM may overrule it by going ahead."""

from enum import Enum, auto

from pyengine.actions.step import Cost, Deed
from pyengine.rules import order
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# A turn holds three quick actions, or a complex one and a quick one. So sizes are counted in quick actions.
TURN_SIZE = 3
SIZES_OF_COST = {Cost.COMPLEX: 2, Cost.QUICK: 1, Cost.FREE: 0}


class Caution(Enum):
    """Why a deed that the rules allow is still unusual now."""

    SURPRISED = auto()
    OVER_BUDGET = auto()
    OUT_OF_TURN = auto()


def room_left(fighter: Fighter) -> int:
    """What is left of the turn, in quick actions. Each extra action that was bought adds a complex one."""
    turn = fighter.status.this_turn
    return TURN_SIZE + SIZES_OF_COST[Cost.COMPLEX] * (turn.extra_bought - turn.complex_actions) - turn.quick_actions


def affords(fighter: Fighter, cost: Cost) -> bool:
    return cost is Cost.FREE or SIZES_OF_COST[cost] <= room_left(fighter)


def caution(fight: Fight, deed: Deed) -> Caution | None:
    fighter = fight[deed.by]
    if deed.cost is Cost.FREE:
        return None
    if fighter.has(Condition.SURPRISED):
        return Caution.SURPRISED
    if order.rolled(fight) and not affords(fighter, deed.cost):
        return Caution.OVER_BUDGET
    return None if fight.current in (None, fighter.name) else Caution.OUT_OF_TURN
