"""Fights that between them use every kind of rule, and a GM who plays them one step at a time."""

from random import Random

from pyengine.book.threats import THREATS
from pyengine.scenario.running import played, read_scenario
from pyengine.simulation.tactics import goes_of

ARMS = (
    {"wielding": ["shock-baton"]},
    {"wielding": [{"id": "knife", "coating": "btx2"}]},
    {"wielding": [{"id": "wasp-knife", "canister": "nervex"}], "weapons": ["diamond-axe"]},
    {"wielding": ["bottle"], "worn": ["body-armor", "reactive"]},
    {"wielding": ["club", "knife"], "worn": ["armor-vest-light", "offensive"]},
    {"ranged": [{"id": "machine-pistol", "rounds": 4}], "worn": ["armor-coat", "ablative"]},
    {"ranged": ["freezer", "stunner"]},
    {"ranged": ["torch"], "conditions": ["blinded"]},
    {"ranged": ["agonizer"], "threat_group": "Gang", "pools": {"threat": 3}},
    {"wielding": ["chain"], "threat_group": "Gang", "initiative_group": "Gang", "pools": {"threat": 3}},
    {"ranged": [{"id": "seeker-pistol", "grenade": "frag"}]},
    {"morph": "case", "ware": ["eelware"], "pools": {"vigor": 2, "flex": 2}},
)


def person(name, side, **keys):
    return {"name": name, "side": side, "durability": 30, "melee": 50, "fray": 40, "skills": {"guns": 50}} | keys


def duel(one=None, other=None, **keys):
    return {"seed": 1, "fighters": [person("Ada", "A", **one or {}), person("Bo", "B", **other or {})]} | keys


def medley(number):
    """Three threats and two people. As the numbers go on, each threat and each kind of arms has its turn."""
    threats, random = list(THREATS), Random(number)
    fighters = [{"name": f"T{n}", "template": threats[(3 * number + n) % len(threats)]} for n in range(3)]
    fighters += [person(f"P{n}", "", **ARMS[(2 * number + n) % len(ARMS)]) for n in range(2)]
    random.shuffle(fighters)
    return {"seed": number, "fighters": [each | {"side": "AB"[n % 2]} for n, each in enumerate(fighters)]}


MEDLEYS = range(len(THREATS) // 3 + 1)


def fight_of(scenario):
    fight, steps, random = read_scenario(scenario)
    for scene, _ in played(fight, steps, random):
        fight = scene.fight
    return fight


def steps_of_go(fight, fighter, tactics="best"):
    return [chosen.json for _, chosen in goes_of(fight, [fighter], tactics)[0]]
