"""Who wins, in the browser: how soon the estimate comes, what it costs in memory, and how long a tap waits for it."""

import shutil

from tests.benchmark.figures import Figure, p95
from tests.benchmark.phone import last_tap, phone
from tests.benchmark.taps import EXPOSE_MEMORY, memory
from tests.browser.host import Host
from tests.browser.releases import prepend
from tests.browser.stores import kept_snapshot
from tests.browser.test_saving import with_fight
from web.builder.prepare import SITE

TAPS = 20
LONGEST_WAIT_MS = 1_800_000
PARTY = ("commando", "assassin", "soldier", "pit-fighter")
FOES = ("gang-boss", "gang-enforcer", "riot-officer", "whipper", "fractal-troll")
# Both times run from the tap on the tab, so they include loading the simulation.
WATCH = """() => addEventListener("click", ({ timeStamp }) => {
    const when = (selector, pattern) => stopwatch
        .until(() => pattern.test(document.querySelector(selector)?.textContent))
        .then(stopwatch.painted)
        .then((now) => (now - timeStamp) / 1000);
    stopwatch.estimates = Promise.all([when(".sides", /%/), when(".played", /1,000/)]);
}, { once: true, capture: true })"""


def four_against_five():
    sides = (("Team", PARTY), ("Enemy", FOES))
    return {"fighters": [{"template": each, "side": side} for side, templates in sides for each in templates]}


def taps_meanwhile(gm):
    """Each asks the engine for a menu, and so has to wait for the batch that is being played."""
    for number in range(TAPS):
        # Uneven, so that the taps fall at different points of a batch.
        gm.page.wait_for_timeout(150 + 7 * number)
        gm.tap("Menu")
        yield last_tap(gm)["ms"]
        gm.close()


def sharpen(gm, fights):
    gm.page.locator(".played", has_text=f"{fights:,} fights").wait_for(timeout=LONGEST_WAIT_MS)
    return Figure(f"The worker's WebAssembly memory after {fights:,} fights", memory(gm), "MB", must=100)


def measure(scratch, most=100_000):
    site = shutil.copytree(SITE, scratch / "site")
    prepend(site, "engine-worker.js", EXPOSE_MEMORY)
    with Host(site) as host, phone(scratch / "profile") as gm:
        with_fight(gm, host, four_against_five())
        gm.wait_for_mark("offline-ready")
        kept_snapshot(gm)
        gm.reload()
        yield Figure("The worker's WebAssembly memory at the start", memory(gm), "MB")
        gm.page.evaluate(WATCH)
        gm.tab("Odds")
        first, thousand = gm.page.evaluate("stopwatch.estimates")
        yield Figure("Four against five: from the tap to the first estimate", first, "s", must=1.5, goal=0.5)
        yield Figure("  to 1,000 fights", thousand, "s", must=15, goal=3)
        yield sharpen(gm, 1000)
        yield Figure("A tap while nothing runs, 95th percentile", p95(list(taps_meanwhile(gm))), "ms")
        gm.tap("Sharpen")
        yield Figure("  while fights are being played", p95(list(taps_meanwhile(gm))), "ms", must=100)
        if most >= 10_000:
            yield sharpen(gm, 10_000)
        if most >= 100_000:
            gm.tap("Sharpen")
            yield sharpen(gm, 100_000)
