"""Play for them, on the page: a large group against a small one."""

from statistics import median

from tests.benchmark.figures import Figure
from tests.benchmark.phone import last_tap, phone
from tests.browser.host import Host
from tests.browser.stores import kept_snapshot
from tests.browser.test_saving import with_fight
from web.builder.prepare import SITE

RUNS = 9
FEW, MANY = 5, 50
PARTY = ("commando", "assassin", "soldier", "pit-fighter")


def gangers_up(count):
    party = [{"template": each, "name": each, "side": "Team", "initiative_roll": 1} for each in PARTY]
    ganger = {"template": "ganger", "side": "Gang", "own_dice": False, "initiative_group": "Ganger"}
    gangers = [ganger | {"name": f"Ganger {number + 1}", "initiative_roll": 30} for number in range(count)]
    return {"fighters": [*party, *gangers], "current": "Ganger 1"}


def taps(profile, count):
    """The times of the taps on Play for them, and of those on Roll. Each go is undone."""
    plays, rolls = [], []
    with Host(SITE) as host, phone(profile) as gm:
        with_fight(gm, host, gangers_up(count))
        gm.wait_for_mark("offline-ready")
        kept_snapshot(gm)
        gm.reload()
        for _ in range(RUNS):
            gm.tap("Play for them")
            plays.append(last_tap(gm)["ms"])
            gm.choose("Roll")
            rolls.append(last_tap(gm)["ms"])
            gm.choose("Undo")
    return plays, rolls


def measure(scratch):
    (few, few_rolls), (many, many_rolls) = (taps(scratch / str(count), count) for count in (FEW, MANY))
    for count, plays, rolls in ((FEW, few, few_rolls), (MANY, many, many_rolls)):
        yield Figure(f"Play for a group of {count}, the first time, which loads the tactics", plays[0], "ms")
        yield Figure("  after that", median(plays[1:]), "ms")
        yield Figure("  its Roll", median(rolls), "ms")
    yield Figure(f"Play for a group of {MANY} ÷ a group of {FEW}", median(many[1:]) / median(few[1:]), must=5, goal=2)
