"""The speed of the odds, natively and on the page."""

from itertools import count
from statistics import median
from time import perf_counter

from playwright.sync_api import expect

from pyengine import forecast
from pyengine.odds import spread
from tests.benchmark.figures import Figure
from tests.benchmark.phone import begin_fight, phone
from tests.browser.host import Host
from tests.odds.oracles import sword_in_icepool, sword_scenario
from web.builder.prepare import SITE

NATIVE_RUNS = 60
BROWSER_RUNS = 15
# From a tap to the painted frame in which `watched` has changed.
TIME_A_TAP = """async ([tapped, watched]) => {
    const text = () => document.querySelector(watched)?.textContent;
    const before = text();
    const start = performance.now();
    if (tapped instanceof HTMLSelectElement) {
        tapped.selectedIndex = (tapped.selectedIndex + 1) % tapped.length;
        tapped.dispatchEvent(new Event("change"));
    } else tapped.click();
    await stopwatch.until(() => text() !== before);
    return (await stopwatch.painted()) - start;
}"""


def milliseconds(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def native():
    ours, theirs = [], []
    for _ in range(NATIVE_RUNS):
        spread.forget()
        ours.append(milliseconds(lambda: forecast(sword_scenario(60, 50, 7))))
        theirs.append(milliseconds(lambda: sword_in_icepool(60, 50, 7)))
    yield Figure("One uncached forecast, natively", median(ours), "ms")
    yield Figure("The same damage distribution in icepool", median(theirs), "ms")
    yield Figure("  ours ÷ icepool", median(ours) / median(theirs), must=0.07, goal=0.04)


def timed(gm, control, watched):
    return gm.page.evaluate(TIME_A_TAP, [control.element_handle(), watched])


def on_the_page(gm):
    gm.tap("Attack")
    options, rankings, curves, guards = [], [], [], count(1)
    for _ in range(BROWSER_RUNS):
        gm.choose(f"Guard {next(guards) % 8}")
        gm.page.wait_for_timeout(200)
        options.append(timed(gm, gm.button("Charge", gm.dialog), ".plan .odds-line"))
        rankings.append(timed(gm, gm.button("Best options", gm.dialog), ".ranking"))
        gm.choose("Close")
    gm.choose("Close")
    gm.tap("Odds")
    expect(gm.page.locator(".key")).to_be_visible()
    for _ in range(BROWSER_RUNS):
        curves.append(timed(gm, gm.page.get_by_role("combobox", name="Target"), ".key"))
    yield Figure("Odds after a changed option", median(options), "ms", must=50)
    yield Figure("A ranking", median(rankings), "ms", must=300)
    yield Figure("Both ten-blow curves, with the table of options", median(curves), "ms", must=1000)


def measure(scratch):
    yield from native()
    with Host(SITE) as host, phone(scratch) as gm:
        begin_fight(gm, host, 9)
        yield from on_the_page(gm)
