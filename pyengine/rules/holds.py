"""Who may hold whom, and what size and limbs count for in a grapple."""

from pyengine.book.power_table import Moment
from pyengine.book.weapons import Weapon
from pyengine.errors import Refusal
from pyengine.rules import refusals
from pyengine.rules.sizes import steps_larger
from pyengine.rules.target_numbers import can_use, check, skill_test
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import HOLDING, LARGEST_TALLY

SIZE_STEPS_TOO_MANY = 2
LIMBS_FOR_ADVANTAGE = 2
WAYS_TO_STRUGGLE = ("melee", "som")


def cannot_hold(fight: Fight, grappler: Fighter, target: Fighter) -> Refusal | None:
    if target.stats.swarm:
        return refusals.SwarmGrappled(target.name)
    if target.stats.immune("grapple"):
        return refusals.CannotBeHeld(target.name)
    if target.has(Condition.DEAD):
        return refusals.DeadGrappled(target.name)
    if steps_larger(fight, target, grappler) >= SIZE_STEPS_TOO_MANY:
        return refusals.TooLargeToHold(target.name, grappler.name)
    return None


def leverage(fight: Fight, fighter: Fighter, other: Fighter) -> list[Modifier]:
    """Size and limbs, as seen from this fighter's side."""
    limbs = fighter.stats.limbs - other.stats.limbs if fighter.is_known("limbs") and other.is_known("limbs") else 0
    return [
        modifier("grapple-size", steps_larger(fight, fighter, other)),
        modifier("grapple-limbs", (limbs >= LIMBS_FOR_ADVANTAGE) - (limbs <= -LIMBS_FOR_ADVANTAGE)),
    ]


def struggles(fight: Fight, fighter: Fighter, purpose: Purpose, *modifiers: Modifier) -> dict[str, Test]:
    """The fighter's Melee test and SOM check, either of which serves in a grapple."""
    tests = {"melee": skill_test(fight, fighter, "melee", purpose)} if can_use(fighter, "melee") else {}
    tests["som"] = check(fight, fighter, "som", purpose)
    return {way: test.plus(*modifiers) for way, test in tests.items()}


def keeping(fight: Fight, holder: Fighter) -> Fighter:
    """The hold now lasts until the end of the next turn."""
    return holder.but(until=holder.status.until | {HOLDING: fight.turn + 1})


def keep_hold(scene: Scene, who: str) -> None:
    scene.update(keeping(scene.fight, scene[who]))
    trigger(Occasion(scene, who, scene[who].status.holding or ""), Moment.HOLDING)


def must_let_go(fight: Fight, holder: Fighter) -> bool:
    """Whether one more complex action leaves the holder none with which to keep the hold in this turn."""
    status = holder.status
    unkept = bool(status.holding) and status.until[HOLDING] <= fight.turn
    return unkept and status.this_turn.complex_actions >= status.this_turn.extra_bought


def strikes_in_hold(holder: Fighter, weapon: Weapon) -> bool:
    """Whether an attack on the one who is held also keeps the hold. A threat's own attacks do."""
    is_threat = holder.sheet.level or any(each.printed and "grapple" in each.traits for each in holder.ready_weapons)
    return weapon.always_ready and bool(is_threat)


def take_hold(scene: Scene, who: str, target: str) -> None:
    holder = scene[who]
    if holder.status.holding and holder.status.holding != target:
        scene.emit(notes.LosesHold, who, holder.status.holding)
    if holder.status.holding != target:
        rank = max((each.status.hold_rank + 1 for each in scene.fight.holders(scene[target])), default=0)
        holder = holder.but(holding=target, hold_rank=min(rank, LARGEST_TALLY))
    scene.emit(notes.Holds, who, target)
    scene.update(keeping(scene.fight, holder))
    scene.update(scene[target].taken_hold_of().lowering_gun())
