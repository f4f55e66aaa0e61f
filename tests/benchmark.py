"""The speed of the odds, natively and in the browser. Run it with: python3 build.py bench"""

import os
import platform
import sys
from itertools import count
from statistics import median
from time import perf_counter

from playwright.sync_api import expect, sync_playwright

from pyengine import forecast
from pyengine.odds import spread
from tests.browser.gm import GM, PHONE
from tests.browser.host import Host
from tests.browser.test_saving import with_fight
from tests.odds.oracles import sword_in_icepool, sword_scenario
from web.builder.chromium import on_this_machine
from web.builder.prepare import SITE

NATIVE_RUNS = 60
BROWSER_RUNS = 15
TIMES_FASTER = 5
# From a tap to the frame after the one in which `watched` has changed.
TIME_A_TAP = """async ([tapped, watched]) => {
    const text = () => document.querySelector(watched)?.textContent;
    const before = text();
    const start = performance.now();
    if (tapped instanceof HTMLSelectElement) {
        tapped.selectedIndex = (tapped.selectedIndex + 1) % tapped.length;
        tapped.dispatchEvent(new Event("change"));
    } else tapped.click();
    await new Promise((resolve) => {
        const watcher = new MutationObserver(() => text() !== before && resolve(watcher.disconnect()));
        watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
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
    ratio = median(theirs) / median(ours)
    print(f"One uncached forecast: {median(ours):.1f} ms. The same in icepool: {median(theirs):.1f} ms.")
    print(f"Ours is {ratio:.1f} times faster (must: {TIMES_FASTER}).")
    return ratio >= TIMES_FASTER


def nine_fighters():
    """No two targets have the same figures, so that a change of target is new work."""
    ada = {
        "name": "Ada",
        "morph": "fury",
        "melee": 65,
        "wielding": ["monofilament-sword"],
        "weapons": ["shock-baton", "knife"],
    }
    guard = {"melee": 40, "wielding": ["club"], "armor": {"kinetic": 7}}
    return [ada, *(guard | {"name": f"Guard {n}", "fray": 43 + 3 * n, "durability": 28 + 2 * n} for n in range(8))]


def timed(gm, control, watched):
    return gm.page.evaluate(TIME_A_TAP, [control.element_handle(), watched])


def browser(gm, host):
    with_fight(gm, host, {"fighters": nine_fighters()})
    gm.wait_for_mark("offline-ready")
    gm.tap("Attack")
    options, rankings, curves, guards = [], [], [], count(1)
    for _ in range(BROWSER_RUNS):
        gm.choose(f"Guard {next(guards) % 8}")
        gm.page.wait_for_timeout(200)
        options.append(timed(gm, gm.button("Charge", gm.sheet), ".plan .odds-line"))
        rankings.append(timed(gm, gm.button("Best options", gm.sheet), ".ranking"))
        gm.choose("Close")
    gm.choose("Close")
    gm.tap("Odds")
    expect(gm.page.locator(".key")).to_be_visible()
    for _ in range(BROWSER_RUNS):
        curves.append(timed(gm, gm.page.get_by_role("combobox", name="Target"), ".key"))
    measures = {
        "Odds after a changed option": (options, 50),
        "A ranking": (rankings, 300),
        "Both ten-blow curves, with the table of options": (curves, 1000),
    }
    for name, (times, must) in measures.items():
        print(f"{name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms (must: {must}).")
    return all(median(times) <= must for times, must in measures.values())


def main():
    met, host = native(), Host(SITE)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=on_this_machine()) as chromium:
        met &= browser(GM(chromium.new_context(**PHONE).new_page()), host)
        cores = f"{os.cpu_count()} {platform.machine()} cores"
        print(f"On {cores}, Python {platform.python_version()}, Chromium {chromium.version}.")
    return not met


if __name__ == "__main__":
    sys.exit(main())
