"""A phone-sized Chromium whose profile is on disk, with a stopwatch in every page."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.gm import GM, PHONE
from tests.browser.stores import kept_snapshot
from tests.browser.test_saving import with_fight
from web.builder.chromium import on_this_machine

# A browser is busy with itself for a while after its launch.
LAUNCH_MS = 1500


@contextmanager
def phone(profile):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(profile, executable_path=on_this_machine(), **PHONE) as browser,
    ):
        browser.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        gm = GM(browser.pages[0])
        gm.page.wait_for_timeout(LAUNCH_MS)
        yield gm


def fighters(count):
    """No two neighbours have the same figures, so that a change of target is new work."""
    ada = {
        "name": "Ada",
        "morph": "fury",
        "melee": 65,
        "wielding": ["monofilament-sword"],
        "weapons": ["shock-baton", "knife"],
    }
    guard = {"melee": 40, "wielding": ["club"], "armor": {"kinetic": 7}}
    figures = ({"name": f"Guard {n}", "fray": 43 + 3 * (n % 11), "durability": 28 + 2 * (n % 9)} for n in range(count))
    return [ada, *(guard | each for each in figures)][:count]


def begin_fight(gm, host, count):
    """Leave the phone as it is after a first visit, with a fight open."""
    with_fight(gm, host, {"fighters": fighters(count)})
    gm.wait_for_mark("offline-ready")
    kept_snapshot(gm)


def roll_initiative(gm):
    gm.tap("Initiative")
    gm.choose("Roll")
    gm.settle()


def last_tap(gm):
    """The time from the last tap to its painted answer, and what it saved."""
    return gm.page.evaluate("stopwatch.lastTap")
