"""Four characters against five gangers, for the tests of whole rounds."""

from tests.browser.test_saving import with_fight

# Too tough to be wounded, so that no check follows a hit and nobody drops out of a round.
STURDY = {"durability": 400, "melee": 60, "fray": 50, "skills": {"guns": 60, "athletics": 60}}
ARMS = {
    "Ada": {"wielding": ["diamond-axe"]},
    "Berk": {"ranged": ["assault-rifle"]},
    "Cato": {"ranged": ["holdout"], "grenades": {"frag": 2}},
    "Dee": {"wielding": ["knife"]},
}
GANGERS = [f"Ganger {number}" for number in range(1, 6)]


def skirmish(*, players=False, team=None, gang=None, **by_name):
    """Initiative is rolled: the characters go in the order of their names, and then the gangers as one."""
    side = {"side": "Team", "own_dice": players or None} | (team or {})
    characters = [
        STURDY | arms | side | {"name": name, "initiative": 20 - place, "initiative_roll": 3} | by_name.get(name, {})
        for place, (name, arms) in enumerate(ARMS.items())
    ]
    ganger = STURDY | {"side": "Gang", "wielding": ["club"], "initiative_group": "Ganger", "initiative_roll": 3}
    gangers = [ganger | {"name": name, "initiative": 5} | (gang or {}) | by_name.get(name, {}) for name in GANGERS]
    return {"fighters": [*characters, *gangers], "current": "Ada"}


def open_skirmish(gm, host, **options):
    with_fight(gm, host, skirmish(**options))
    return gm


def gangers_up(gm, host, **options):
    open_skirmish(gm, host, **options).tap(*["Next"] * len(ARMS))
    return gm
