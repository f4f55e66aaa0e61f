"""Which moves a fighter's menu folds away. What they carry or need is in view, and so is any action not named here."""

from pyengine.play.moves import Move
from pyengine.rules import guns
from pyengine.rules.infection import is_due_a_recharge
from pyengine.state.fighter import Fighter

RARE = {
    "suppress",
    "rush",
    "place",
    "first-aid",
    "switch-on",
    "stow",
    "drop",
    "load",
    "stress",
    "fall",
    "provoke",
    "guard-mind",
    "leave",
}


def is_rare(fighter: Fighter, move: Move) -> bool:
    do = move.step["do"]
    if do == "shoot":
        return not guns.slots(fighter)
    if do == "blast":
        # A player's sheet seldom lists the grenades that they have picked up.
        return not ("weapon" in move.step or any(fighter.status.grenades.values()) or fighter.sheet.own_dice)
    if do == "coat":
        return not fighter.sheet.gland
    if do == "recharge":
        return not any(fighter.status.spent.values()) and not is_due_a_recharge(fighter)
    return do in RARE or move.step.get("what") == "boost"
