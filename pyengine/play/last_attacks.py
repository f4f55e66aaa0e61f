"""Each fighter's last attack, which the page offers again. It is kept with the fight, so it is undone with it."""

from pyengine.actions import part_of
from pyengine.actions.assault import Assault
from pyengine.actions.ranged.blast import Priming
from pyengine.actions.roles import Role
from pyengine.actions.sleight import UseSleight
from pyengine.actions.step import Deed, Step
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, plain, schema
from pyengine.rules import arms
from pyengine.runtime.table import Script
from pyengine.state.fight import Fight, LastAttack
from pyengine.state.fighter import Fighter

MELEE = ("attack", "grapple")
ATTACKS = (*MELEE, "shoot", "blast", "lob")


def remembering(before: Fight, after: Fight, step: Step) -> Fight:
    """The fight after a step, with that step as its fighter's last attack if it was one."""
    is_attack = step.row.harms if isinstance(step, UseSleight) else isinstance(step, Assault | Priming)
    if not is_attack or not isinstance(step, Deed) or not step.by:
        return after
    data = {name: value for name, value in plain(step).items() if name not in schema(Script) and name != "draw"}
    if step.do in MELEE:
        data["weapon"] = weapon_now(before[step.by], after[step.by], plain(step))
    last = after.last_attacks.get(step.by)
    of_choice = step.do != "grapple" and "weapon" in data
    usual = FrozenMap(do="blast" if step.do == "lob" else step.do, weapon=data.get("weapon", ""))
    noted = LastAttack(turn=after.turn, step=data, usual=usual if of_choice else last.usual if last else FrozenMap())
    return but(after, last_attacks=after.last_attacks | {step.by: noted})


def weapon_now(before: Fighter, after: Fighter, step: Json) -> str:
    """The name of a melee weapon, which changes if it is drawn beside another like it."""
    name: str = step.get("weapon", "unarmed")
    used = arms.lookup(arms.within_reach(before) if step.get("draw") else before.ready_weapons, name)
    return next((now for now, each in arms.by_reference(after.ready_weapons).items() if each == used), name)


def last_step(fight: Fight, fighter: Fighter) -> Json:
    return last.step if (last := fight.last_attacks.get(fighter.name)) else {}


def last_targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The targets of the fighter's last attack who are still in the fight."""
    names = last_step(fight, fighter).get("targets")
    return (
        [fight[each] for each in names if isinstance(each, str) and each in fight.places]
        if isinstance(names, list)
        else []
    )


def last_with(fight: Fight, fighter: Fighter, keys: Json, roles: Role) -> Json:
    """This part of the fighter's last attack, if it was made with the weapon that these keys name."""
    last = last_step(fight, fighter)
    if last.get("do") not in ATTACKS or (last["do"] in MELEE) != (keys["do"] in MELEE):
        return {}
    return part_of(last, roles) if last.get("weapon") == keys.get("weapon") else {}
