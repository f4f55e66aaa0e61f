"""Fighters with places, for the tests of movement, blasts on the map and clouds."""

from pyengine import resolve
from tests.rules.fights import Outcome

# Too tough to be wounded, so that no check follows a hit.
STURDY = {
    **{"melee": 60, "fray": 50, "durability": 1000, "skills": {"guns": 60, "athletics": 60, "free-fall": 40}},
    **{"wielding": ["knife"], "ranged": ["medium-pistol", "assault-rifle"]},
}
SURE = {"attack": 1, "defense": 98}


def cast(ada=(0, 0), bo=(10, 0), cy=(0, 90), **more):
    """Ada against Bo and Cy. Each is a place, or keys that include one."""
    given = {"Ada": ada, "Bo": bo, "Cy": cy} | more
    keys = {name: each if isinstance(each, dict) else {"at": list(each)} for name, each in given.items()}
    return [STURDY | {"name": name, "side": "A" if name == "Ada" else "B"} | own for name, own in keys.items()]


def on_the_map(*steps, ada=(0, 0), bo=(10, 0), cy=(0, 90), **top):
    scenario = {"seed": 1, "settings": {"static_damage": True}, "fighters": cast(ada, bo, cy), "steps": list(steps)}
    return Outcome(resolve(scenario | top))


def stab(on="Bo", by="Ada", dice=SURE, **keys):
    targets = [on] if isinstance(on, str) else on
    return {"do": "attack", "by": by, "targets": targets, "weapon": "knife", "dice": dice, **keys}


def shoot(on="Bo", by="Ada", **keys):
    return stab(on, by) | {"do": "shoot", "weapon": "medium-pistol", **keys}


def move(by="Ada", do="move", **keys):
    return {"do": do, "by": by, **keys}


def throw(grenade="plasmaburst", dice=None, do="blast", **keys):
    defense = {"defense": "none"} if do == "blast" else {}
    return {"do": do, "by": "Ada", "grenade": grenade, "dice": dice or {"attack": 1}, **defense, **keys}


def labels(outcome, purpose="attack"):
    return {each["label"]: each["value"] for each in outcome.modifiers[purpose]}
