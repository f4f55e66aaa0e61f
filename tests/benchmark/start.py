"""A warm start, with the browser restarted and the server stopped, beside that of an empty stock Pyodide."""

from statistics import median

from tests.benchmark.figures import Figure
from tests.benchmark.phone import begin_fight, phone, roll_initiative
from tests.benchmark.sites import stock_pyodide
from tests.browser.host import Host
from tests.browser.stores import SNAPSHOT_CACHE, kept_snapshot, starts
from web.builder.prepare import SITE

ROUNDS = 9
# Long enough for the browser to write what it has compiled, for either site.
LINGER_MS = 1000


def ready_after(gm, url):
    gm.page.goto(url, wait_until="commit")
    elapsed = gm.page.evaluate("stopwatch.marked('engine-ready')")
    gm.page.wait_for_timeout(LINGER_MS)
    return elapsed


def start_stock(profile, url):
    with phone(profile) as gm:
        return ready_after(gm, url)


def start_ours(profile, url, expected):
    """Leaves the profile ready for the other kind of start."""
    with phone(profile) as gm:
        times = ready_after(gm, url), gm.page.evaluate("stopwatch.fightOnScreen")
        assert starts(gm) == [expected]
        kept_snapshot(gm)
        if expected == "restored":
            gm.page.evaluate(f"caches.delete({SNAPSHOT_CACHE})")
        return times


def measure(scratch):
    ours, stock = scratch / "ours", scratch / "stock"
    with Host(SITE) as our_host, phone(ours) as gm:
        begin_fight(gm, our_host, 9, placed=True)
        roll_initiative(gm)
        gm.page.wait_for_timeout(LINGER_MS)
    with Host(stock_pyodide(scratch / "site")) as stock_host, phone(stock) as gm:
        gm.visit(stock_host.url)
        gm.wait_for_mark("offline-ready")

    rounds = [
        (
            start_stock(stock, stock_host.url),
            *start_ours(ours, our_host.url, "restored"),
            start_ours(ours, our_host.url, "loaded")[0],
        )
        for _ in range(ROUNDS)
    ]
    empty, restored, on_screen, plain = map(median, zip(*rounds, strict=True))
    yield Figure("Warm start of an empty stock Pyodide", empty, "ms")
    yield Figure("Warm start to engine-ready", restored, "ms")
    yield Figure("  ÷ stock", restored / empty, must=0.35, goal=0.25)
    yield Figure("The same with no snapshot", plain, "ms")
    yield Figure("  ÷ stock", plain / empty)
    yield Figure("Warm start to the saved fight on screen", on_screen, "ms", must=200, goal=100)
