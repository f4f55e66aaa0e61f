"""A phone-sized Chromium whose profile is on disk, with a stopwatch in every page."""

import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.gm import DOUBLE_TAP_SECONDS, GM, PATIENCE_MS, PHONE
from tests.browser.stores import kept_snapshot
from tests.browser.test_saving import records_of, with_records
from web.builder.chromium import on_this_machine

# A browser is busy with itself for a while after its launch.
LAUNCH_MS = 1500


class RealTimeGM(GM):
    """Pauses between taps as a person does, and puts nothing in the page that would run while a tap is timed."""

    def watch(self):
        self.last_tap = (0.0, 0, 0)

    def settle(self):
        expect(self.page.locator("body[data-waiting]")).to_have_count(0, timeout=PATIENCE_MS)

    def touch(self, control):
        self.settle()
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        then, last_x, last_y = self.last_tap
        if abs(x - last_x) < 40 and abs(y - last_y) < 40:
            time.sleep(max(0, then + DOUBLE_TAP_SECONDS - time.monotonic()))
        control.tap()
        self.last_tap = (time.monotonic(), x, y)


@contextmanager
def phone(profile):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(profile, executable_path=on_this_machine(), **PHONE) as browser,
    ):
        browser.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        gm = RealTimeGM(browser.pages[0])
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


def in_two_lines(fighters):
    """Two sides 12 m apart, so that a melee attack is a charge."""
    return [
        each | {"side": ("Team", "Enemy")[n % 2], "at": [12 * (n % 2), -2 * (n // 2)]}
        for n, each in enumerate(fighters)
    ]


def begin_fight(gm, host, count, characters=0, *, placed=False):
    """Leave the phone as it is after a first visit, with a fight open. Its first fighters may be the roster's."""
    records = records_of({"fighters": in_two_lines(fighters(count)) if placed else fighters(count)})
    records["head"]["format"] = 3
    kept = {f"fighter/{it['name']}": {"format": 3, "revision": 1, "value": it} for it in fighters(count)[:characters]}
    with_records(gm, host, records | kept)
    gm.wait_for_mark("offline-ready")
    kept_snapshot(gm)


def roll_initiative(gm):
    gm.tap("Initiative")
    gm.choose("Roll")
    gm.settle()


def last_tap(gm):
    """The time from the last tap to its painted answer, and what it saved."""
    return gm.page.evaluate("stopwatch.lastTap")
