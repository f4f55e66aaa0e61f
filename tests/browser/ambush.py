"""Four characters walk into four gangers and their beast, and everyone has a place."""

from tests.browser.skirmish import ARMS, STURDY
from tests.browser.test_saving import with_fight

GANGERS = [f"Ganger {number}" for number in range(1, 5)]
PLACES = {
    **{"Ada": [0, 0], "Berk": [-2, 2], "Cato": [-2, -2], "Dee": [2, -8], "Stalker": [12, 0]},
    **dict(zip(GANGERS, ([30, 8], [31, 10], [32, 7], [30, -12]), strict=True)),
}


def ambush(up="Ada", foes=None, **by_name):
    """Initiative is rolled: the characters go in the order of their names, then the gangers as one, then the beast."""
    party = [arms | {"name": name, "side": "Team", "own_dice": True, "som": 20} for name, arms in ARMS.items()]
    gang = [{"name": name, "ranged": ["medium-pistol"], "initiative_group": "Ganger"} for name in GANGERS]
    beast = {"name": "Stalker", "ware": ["claws"], "wielding": ["claws"]}
    everyone = [*party, *({"side": "Gang", "own_dice": False} | each | (foes or {}) for each in (*gang, beast))]
    names = [each["name"] for each in everyone]
    fighters = [
        STURDY
        | {"at": PLACES[name], "initiative": 20 - place, "initiative_roll": 3}
        | {"this_turn": {"done": place < names.index(up)}}
        | each
        | by_name.get(name, {})
        for place, (name, each) in enumerate(zip(names, everyone, strict=True))
    ]
    return {"fighters": fighters, "current": up}


def open_ambush(gm, host, fight=None, **options):
    with_fight(gm, host, ambush(**options) | (fight or {}))
    gm.taps = 0
    return gm
