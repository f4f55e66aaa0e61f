"""A fighter's last attack, for as long as it makes sense to make it again."""

from pyengine.parsing.reading import Json
from pyengine.play.memory import last_step, last_targets
from pyengine.play.trial import fault_in_option
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# A grenade is gone once it is thrown, and whoever stood near it has scattered.
REPEATABLE = ("attack", "grapple", "shoot")
# The options that are over once they have been used. An attack that had one is not the same attack without it.
ONCE_ONLY = ("charging", "sticky", "patch", "gun_number")


def again(fight: Fight, fighter: Fighter) -> Json | None:
    """The step, with each target in whatever cover they now have."""
    step, targets = last_step(fight, fighter), last_targets(fight, fighter)
    if step.get("do") not in REPEATABLE or any(name in step for name in ONCE_ONLY):
        return None
    if not targets or any(each.out for each in targets) or (step["do"] == "grapple" and fighter.status.holding):
        return None
    step = {name: value for name, value in step.items() if name != "cover"} | {"by": fighter.name}
    return None if fault_in_option(fight, step) else step
