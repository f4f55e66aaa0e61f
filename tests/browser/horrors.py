"""A team against a Fractal Troll and a Jelly."""

from playwright.sync_api import expect

from tests.browser.test_saving import with_fight

AGENT = {
    "side": "Team",
    "melee": 60,
    "fray": 50,
    "durability": 60,
    "wil": 15,
    "armor": {"energy": 6, "kinetic": 6},
    "wielding": ["club"],
}
TEAM = [
    AGENT | {"name": "Ada", "skills": {"perceive": 60}, "pools": {"moxie": 2}},
    AGENT
    | {"name": "Bo", "skills": {"perceive": 40, "guns": 60}, "damage": 14, "wounds": 1, "ranged": ["assault-rifle"]},
    AGENT | {"name": "Cy", "skills": {"perceive": 50}, "worn": ["helmet"]},
]
HORRORS = [
    {"template": "fractal-troll", "name": "Troll", "side": "Exsurgents"},
    {"template": "jelly", "name": "Jelly", "side": "Exsurgents"},
]


def meet_the_horrors(gm, host, *others):
    with_fight(gm, host, {"fighters": [*TEAM, *HORRORS, *others]})
    expect(gm.row("Jelly")).to_be_visible()
