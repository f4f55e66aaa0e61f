"""A gunner and two targets who are too tough to wound, and short ways to open fire on them."""

from pyengine import resolve
from tests.rules.fights import HIT, Outcome, attack, play

GUNNER = {"skills": {"guns": 70, "athletics": 50}}
# Bo defends at 25 and Cy at 15. Every check of theirs has a base of 45.
TOUGH = {"durability": 1000}
STATIC = {"static_damage": True}
# A plain success that Bo's defense beats.
DODGED = {"attack": 10, "defense": 20}


def firefight(*steps, gun="medium-pistol", ada=None, bo=None, cy=None, **top):
    armed = GUNNER | TOUGH | {"ranged": gun if isinstance(gun, list) else [gun]} | (ada or {})
    return play(*steps, ada=armed, bo=TOUGH | (bo or {}), cy=TOUGH | (cy or {}), **top)


def shoot(dice=HIT, **keys):
    return attack(dice, do="shoot", **keys)


def blast(dice=HIT, grenade="frag", do="blast", **keys):
    return attack(dice, do=do, grenade=grenade, **keys)


def resumed(earlier, *steps):
    """A new scenario, with the fighters as another left them."""
    return Outcome(resolve({"seed": 1, "fighters": earlier.raw["fighters"], "steps": list(steps)}))


def each(fight, key):
    return [result[key] for result in fight.results]


def needed(fight, purpose):
    return [result["needed"].get(purpose) for result in fight.results]


def rounds(fighter):
    return [gun.get("rounds") for gun in fighter["ranged"]]
