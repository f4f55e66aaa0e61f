"""Who wins, in the browser: how soon the estimate comes, what it costs in memory, and how long a tap waits for it."""

import shutil
from statistics import median

from pyengine.parsing.reading import plain
from pyengine.rules.places import facing_off, with_places
from pyengine.state.validation import read_fight
from tests.benchmark.figures import Figure, p95
from tests.benchmark.phone import last_tap, phone
from tests.benchmark.sites import stock_pyodide
from tests.benchmark.start import start_stock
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
METERS_APART = 20
# These times run from the tap on the tab, so they include loading the simulation. 385 fights bring any chance to ±5.
WATCH = """() => addEventListener("click", ({ timeStamp }) => {
    const when = (selector, holds) => stopwatch
        .until(() => holds(document.querySelector(selector)?.textContent ?? ""))
        .then(stopwatch.painted)
        .then((now) => (now - timeStamp) / 1000);
    const played = (fights) => when(".played", (text) => Number.parseInt(text.replace(",", "")) >= fights);
    const showing = (pattern) => when(".sides", (text) => pattern.test(text));
    stopwatch.estimates = Promise.all([showing(/%/), showing(/±[1-5]\\b/), played(385), played(1000)]);
}, { once: true, capture: true })"""


def four_against_five():
    """With horrors among them, the foes fight to the last."""
    sides = (("Team", PARTY), ("Enemy", FOES))
    fight = read_fight({"fighters": [{"template": each, "side": side} for side, kinds in sides for each in kinds]})
    return plain(with_places(fight, facing_off(fight.fighters, METERS_APART)))


def empty_start(scratch):
    """The median warm start of an empty stock Pyodide, as a measure of the machine's speed just now."""
    with Host(stock_pyodide(scratch / "stock-site")) as host, phone(scratch / "stock") as gm:
        gm.visit(host.url)
        gm.wait_for_mark("offline-ready")
    return median(start_stock(scratch / "stock", host.url) for _ in range(3)) / 1000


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
    yield Figure("Warm start of an empty stock Pyodide", empty_start(scratch), "s")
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
        first, sharp, enough, thousand = gm.page.evaluate("stopwatch.estimates")
        yield Figure("Four against five, with places: from the tap to the first estimate", first, "s", must=1, goal=0.5)
        yield Figure("  to a margin of 5 points", sharp, "s", must=4, goal=1.5)
        yield Figure("  to 385 fights, which an even fight needs for that", enough, "s")
        yield Figure("  to 1,000 fights", thousand, "s", must=10, goal=3)
        yield sharpen(gm, 1000)
        yield Figure("A tap while nothing runs, 95th percentile", p95(list(taps_meanwhile(gm))), "ms")
        gm.tap("Sharpen")
        yield Figure("  while fights are being played", p95(list(taps_meanwhile(gm))), "ms", must=100, goal=50)
        if most >= 10_000:
            yield sharpen(gm, 10_000)
        if most >= 100_000:
            gm.tap("Sharpen")
            yield sharpen(gm, 100_000)
