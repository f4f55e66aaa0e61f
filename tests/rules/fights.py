"""Two ordinary fighters, and short ways to put them through a scenario."""

import pytest

from pyengine import InputError, resolve

ADA = {"name": "Ada", "melee": 60, "fray": 40, "durability": 35}
BO = {"name": "Bo", "melee": 30, "fray": 50, "durability": 50}
CY = {"name": "Cy", "melee": 50, "fray": 30, "durability": 40}
# Rolls that keep the first step a miss, or make it a plain hit.
MISS = {"attack": 98, "defense": 90}
HIT = {"attack": 2, "defense": 98}
END_TURN = {"do": "end-turn"}


class Outcome:
    def __init__(self, result):
        self.raw = result
        self.ada, self.bo, self.cy = result["fighters"][:3]
        self.results = next((step["results"] for step in reversed(result["steps"]) if step["results"]), [])
        self.log = "\n".join(line for step in result["steps"] for line in step["log"])

    def __getattr__(self, key):
        """A key of the last result."""
        return self.results[0][key]


def play(*steps, ada=None, bo=None, cy=None, **top):
    fighters = [ADA | (ada or {}), BO | (bo or {}), CY | (cy or {})]
    return Outcome(resolve({"seed": 1, "fighters": fighters, "steps": list(steps), **top}))


def attack(dice=MISS, by="Ada", on="Bo", do="attack", **keys):
    return {"do": do, "by": by, "targets": [on] if isinstance(on, str) else on, "dice": dice, **keys}


def grapple(dice=MISS, **keys):
    return attack(dice, do="grapple", **keys)


def harm(damage, dice=None, on="Bo", **keys):
    return {"do": "harm", "targets": [on], "damage": damage, "dice": dice or {}, **keys}


def step(do, by=None, **keys):
    return {"do": do, **({"by": by} if by else {}), **keys}


def swing(weapon, dice=MISS, *later, ada=None, bo=None, environment=None, settings=None, **keys):
    """Ada attacks Bo with a weapon in hand."""
    name = weapon if isinstance(weapon, str) else weapon.get("id") or weapon["name"]
    armed = {"wielding": [weapon]} | (ada or {})
    return play(attack(dice, weapon=name, **keys), *later, ada=armed, bo=bo, environment=environment, settings=settings)


def refused(message):
    return pytest.raises(InputError, match=message)


def effects(fighter):
    return [each if isinstance(each, str) else each["id"] for each in fighter.get("effects", ())]
