"""Which moves a fighter's menu folds away. Whatever is not named here is in view, so a new action is seen."""

from pyengine.play.moves import Move
from pyengine.rules import guns
from pyengine.state.fighter import Fighter

RARE = {
    "suppress",
    "rush",
    "place",
    "first-aid",
    "switch-on",
    "stow",
    "drop",
    "coat",
    "load",
    "recharge",
    "stress",
    "leave",
}


def is_rare(fighter: Fighter, move: Move) -> bool:
    do = move.step["do"]
    if do == "shoot":
        return not guns.slots(fighter)
    if do == "blast":
        return "weapon" not in move.step and not any(fighter.status.grenades.values())
    return do in RARE or move.step.get("what") == "boost"
