"""How much a fighter may still do this turn. The budget only ever warns: the GM may overrule it by going ahead."""

from enum import Enum, auto

from pyengine.actions.melee.swing import Melee
from pyengine.actions.ranged.blast import Throwing, by_hand
from pyengine.actions.ranged.firing import Firing
from pyengine.actions.step import Cost, Deed
from pyengine.rules import guns, order
from pyengine.rules.ranges import distance
from pyengine.rules.situation import Approach, approach
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# A turn holds three quick actions, or a complex one and a quick one. So sizes are counted in quick actions.
TURN_SIZE = 3
SIZES_OF_COST = {Cost.COMPLEX: 2, Cost.QUICK: 1, Cost.FREE: 0}
# A failed throw scatters no further however far it went, so past this the odds flatter it.
MOST_RANGES_THROWN = 2


class Caution(Enum):
    """Why a deed that the rules allow is still unusual now."""

    SURPRISED = auto()
    MUST_FLEE = auto()
    GUN_IS_HOT = auto()
    ONE_SHOT_A_TURN = auto()
    OUT_OF_REACH = auto()
    WILD_THROW = auto()
    TARGETS_APART = auto()
    OVER_BUDGET = auto()
    OUT_OF_TURN = auto()


def room_left(fighter: Fighter) -> int:
    """What is left of the turn, in quick actions. Each extra action that was bought adds a complex one."""
    turn = fighter.status.this_turn
    return TURN_SIZE + SIZES_OF_COST[Cost.COMPLEX] * (turn.extra_bought - turn.complex_actions) - turn.quick_actions


def affords(fighter: Fighter, costs: tuple[Cost, ...]) -> bool:
    return sum(SIZES_OF_COST[cost] for cost in costs) <= room_left(fighter)


def fires_again(fight: Fight, deed: Deed) -> bool:
    """Whether it is a second shot in this turn from a gun that fires only one."""
    if not isinstance(deed, Firing) or not deed.weapon or not (slot := guns.lookup(fight[deed.by], deed.weapon)):
        return False
    last = fight.last_attacks.get(deed.by)
    return (
        slot.gun.modes == ("ss",)
        and last is not None
        and (last.turn, last.step.get("weapon")) == (fight.turn, deed.weapon)
    )


def is_out_of_reach(fight: Fight, deed: Deed) -> bool:
    """Whether it is a blow at someone who was last said to be further off than even a charge goes."""
    targets = deed.aimed_at if isinstance(deed, Melee) else ()
    return any(approach(fight, fight[deed.by], fight[name]) is Approach.TOO_FAR for name in targets)


def is_a_wild_throw(fight: Fight, deed: Throwing) -> bool:
    if deed.weapon:
        return False
    arm = by_hand(fight[deed.by])
    return distance(fight, arm, deed.situation(fight, arm).meters).multiples > MOST_RANGES_THROWN


def are_far_apart(fight: Fight, targets: tuple[str, ...]) -> bool:
    """One attack has one distance, which is that to its first target."""
    return any(approach(fight, fight[targets[0]], fight[name]) is Approach.TOO_FAR for name in targets[1:])


def caution(fight: Fight, deed: Deed) -> Caution | None:
    costs = deed.costs(fight)
    if not costs:
        return None
    fighter = fight[deed.by]
    effects = {each.id for each in fighter.status.effects}
    reasons = {
        Caution.SURPRISED: fighter.has(Condition.SURPRISED),
        Caution.MUST_FLEE: "fleeing" in effects and Cost.COMPLEX in costs,
        Caution.GUN_IS_HOT: "cooling" in effects and isinstance(deed, Firing),
        Caution.ONE_SHOT_A_TURN: fires_again(fight, deed),
        Caution.OUT_OF_REACH: is_out_of_reach(fight, deed),
        Caution.WILD_THROW: isinstance(deed, Throwing) and is_a_wild_throw(fight, deed),
        Caution.TARGETS_APART: isinstance(deed, Firing) and are_far_apart(fight, deed.aimed_at),
        Caution.OVER_BUDGET: order.rolled(fight) and not affords(fighter, costs),
        Caution.OUT_OF_TURN: fight.current not in (None, fighter.name),
    }
    return next((reason for reason, applies in reasons.items() if applies), None)
