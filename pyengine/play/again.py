"""A fighter's last attack, for as long as it makes sense to make it again."""

from collections.abc import Sequence

from pyengine.actions.together import OF_THE_TARGET, next_target
from pyengine.actions.turns import has_used_go
from pyengine.parsing.reading import Json
from pyengine.play.groups import group_of
from pyengine.play.memory import last_step, last_targets
from pyengine.play.trial import fault_in_option
from pyengine.rules import order
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# A grenade is gone once it is thrown, and whoever stood near it has scattered.
REPEATABLE = ("attack", "grapple", "shoot")
# The options that are over once they have been used. An attack that had one is not the same attack without it.
ONCE_ONLY = ("charging", "sticky", "patch", "gun_number")


def again(fight: Fight, fighter: Fighter, group: Sequence[Fighter] = ()) -> Json | None:
    """The step, with each target in whatever cover they now have. One of a group moves on from the fallen."""
    step, targets = last_step(fight, fighter), last_targets(fight, fighter)
    if step.get("do") not in REPEATABLE or any(name in step for name in ONCE_ONLY):
        return None
    if not targets or (step["do"] == "grapple" and fighter.status.holding):
        return None
    step = {name: value for name, value in step.items() if name != "cover"} | {"by": fighter.name}
    if fallen := [each.name for each in targets if each.out]:
        chosen = (target.name for each in group for target in last_targets(fight, each))
        target = next_target(fight, fighter.name, fallen[0], chosen) if group else None
        if target is None:
            return None
        step = {name: value for name, value in step.items() if name not in OF_THE_TARGET} | {"targets": [target]}
    return None if fault_in_option(fight, step) else step


def has_go(fight: Fight, fighter: Fighter) -> bool:
    """Whoever is up for an extra action is done with their first."""
    done = fighter.status.this_turn.done and fight.current != fighter.name
    return not fighter.has(Condition.SURPRISED) and not (order.rolled(fight) and (done or has_used_go(fighter)))


def again_together(fight: Fight, fighter: Fighter) -> list[Json]:
    """The fighter's own step, then those of their group who can repeat theirs. Nothing once their go is spent."""
    group = group_of(fight, fighter)
    own = again(fight, fighter, group) if has_go(fight, fighter) else None
    return [own, *filter(None, (again(fight, each, group) for each in group[1:]))] if own else []
