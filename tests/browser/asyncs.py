"""A team with an async, against two gangers."""

from playwright.sync_api import expect

from tests.browser.test_saving import with_fight

AGENT = {"side": "Team", "melee": 60, "fray": 50, "morph": "exalt", "wielding": ["knife"]}
SLEIGHTS = ["psi-2", "psychic-stab", "spam", "psi-shield", "high-pain-threshold"]
TEAM = [
    AGENT | {"name": "Ada", "wil": 20, "strain": "beast", "skills": {"psi": 70}, "ware": SLEIGHTS},
    AGENT | {"name": "Bo", "skills": {"provoke": 60, "guns": 60, "medicine:paramedic": 70}, "ranged": ["heavy-pistol"]},
    AGENT | {"name": "Cy", "morph": "synth", "skills": {"hardware:robotics": 60}},
]
GANGERS = [{"template": "ganger", "name": name, "side": "Gang"} for name in ("Rat", "Vex")]


def meet_the_gang(gm, host, hurt=None, **table):
    """`hurt` has further keys for some of them, by name."""
    fighters = [each | (hurt or {}).get(each["name"], {}) for each in (*TEAM, *GANGERS)]
    with_fight(gm, host, {"fighters": fighters, **table})
    expect(gm.row("Vex")).to_be_visible()
