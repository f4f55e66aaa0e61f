"""A corridor with two attackers and three guards, for the tests of guns and grenades."""

from tests.browser.test_saving import with_fight

VANCE = {
    **{"name": "Vance", "side": "Team", "durability": 35, "melee": 15, "fray": 50, "ref": 20, "pools": {"vigor": 2}},
    **{"skills": {"guns": 60, "athletics": 50}, "ranged": ["assault-rifle", "holdout"], "grenades": {"frag": 2}},
}
ADA = {
    **{"name": "Ada", "side": "Team", "durability": 40, "melee": 60, "fray": 50, "skills": {"guns": 40}},
    **{"wielding": ["diamond-axe"], "ranged": [{"id": "seeker-rifle", "grenade": "frag"}]},
}
# Too tough to be wounded, so that no check follows a hit.
GUARD = {
    "side": "Security",
    "durability": 200,
    "melee": 30,
    "fray": 50,
    "skills": {"guns": 50},
    "armor": {"kinetic": 5},
}
GUARDS = [
    GUARD | {"name": name, "ranged": [{"id": "submachine-gun", "rounds": rounds}], "own_dice": name == "Di" or None}
    for name, rounds in (("Bo", 31), ("Cy", 3), ("Di", 0))
]


def open_corridor(gm, host):
    with_fight(gm, host, {"fighters": [VANCE, ADA, *GUARDS]})
