"""How much a fighter may still do this turn. The budget only ever warns: the GM may overrule it by going ahead."""

from enum import Enum, auto

from pyengine.actions.assault import Assault
from pyengine.actions.melee.swing import Melee
from pyengine.actions.ranged.blast import Throwing, by_hand
from pyengine.actions.ranged.firing import Firing
from pyengine.actions.step import Cost, Deed
from pyengine.play.sides import provoker
from pyengine.rules import guns, moving, order, places
from pyengine.rules.moving import Pace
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
    CALMED = auto()
    INTIMIDATED = auto()
    TAUNTED = auto()
    GUN_IS_HOT = auto()
    ONE_SHOT_A_TURN = auto()
    OUT_OF_REACH = auto()
    RUNS_AFTER_ACTING = auto()
    CRAWLS = auto()
    RUNS_BLIND = auto()
    NO_RUN_UP = auto()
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
    """Whether it takes more than a full move. Without a place, that goes by what was last said of a blow's target."""
    if fight[deed.by].status.at:
        return moving.pace(fight, fight[deed.by], deed.meters_to_go(fight), dragging=deed.do == "hold") is Pace.TOO_FAR
    targets = deed.aimed_at if isinstance(deed, Melee) else ()
    return any(approach(fight, fight[deed.by], fight[name]) is Approach.TOO_FAR for name in targets)


def is_a_wild_throw(fight: Fight, deed: Throwing) -> bool:
    if deed.weapon:
        return False
    arm = by_hand(fight[deed.by])
    return distance(fight, arm, deed.situation(fight, arm).meters).multiples > MOST_RANGES_THROWN


def are_far_apart(fight: Fight, deed: Assault) -> bool:
    """Without places, a shot has one distance, which is that to its first target."""
    first, *others = (fight[name] for name in deed.targets)
    if first.status.at:
        return places.are_scattered([first, *others])
    return isinstance(deed, Firing) and any(approach(fight, first, each) is Approach.TOO_FAR for each in others)


def caution(fight: Fight, deed: Deed) -> Caution | None:
    costs, meters = deed.costs(fight), deed.meters_to_go(fight)
    if not costs and not meters:
        return None
    fighter, too_far, rushing = fight[deed.by], is_out_of_reach(fight, deed), deed.do == "rush"
    charging = isinstance(deed, Melee) and bool(deed.charging)
    effects = {each.id for each in fighter.status.effects}
    reasons = {
        Caution.SURPRISED: fighter.has(Condition.SURPRISED),
        Caution.MUST_FLEE: "fleeing" in effects and Cost.COMPLEX in costs and not rushing,
        Caution.CALMED: "calmed" in effects and isinstance(deed, Assault | Firing),
        Caution.INTIMIDATED: provoker(fight, fighter, "intimidated") in deed.aimed_at,
        Caution.TAUNTED: Cost.COMPLEX in costs and provoker(fight, fighter, "taunted") not in (None, *deed.aimed_at),
        Caution.GUN_IS_HOT: "cooling" in effects and isinstance(deed, Firing),
        Caution.ONE_SHOT_A_TURN: fires_again(fight, deed),
        Caution.RUNS_AFTER_ACTING: fighter.status.this_turn.acted_at_ease and (too_far or rushing or charging),
        Caution.CRAWLS: fighter.has(Condition.PRONE) and (meters or rushing),
        Caution.OUT_OF_REACH: too_far,
        Caution.RUNS_BLIND: fighter.has(Condition.BLINDED) and (rushing or meters > moving.left(fight, fighter).base),
        Caution.NO_RUN_UP: charging and isinstance(deed, Melee) and deed.approach(fight) is Approach.AT_HAND,
        Caution.WILD_THROW: isinstance(deed, Throwing) and is_a_wild_throw(fight, deed),
        Caution.TARGETS_APART: isinstance(deed, Assault) and are_far_apart(fight, deed),
        Caution.OVER_BUDGET: order.rolled(fight) and not affords(fighter, costs),
        Caution.OUT_OF_TURN: fight.current not in (None, fighter.name, *getattr(deed, "mates", ())),
    }
    return next((reason for reason, applies in reasons.items() if applies), None)
