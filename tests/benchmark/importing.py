"""From pasting 100 KB of stat blocks to their painted preview, as the first import after a start."""

from statistics import median

from playwright.sync_api import expect

from tests.benchmark.figures import Figure
from tests.benchmark.phone import begin_fight, last_tap, phone
from tests.browser.host import Host
from tests.browser.test_sharing import STAT_BLOCK, open_import
from web.builder.prepare import SITE

ROUNDS = 7
SIZE = 100_000
# A page of the book gives each threat some paragraphs as well as its figures.
PROSE = "It waits under the docks for days on end, and those who have seen it agree on little but the talons.\n" * 18


def pages(size):
    page = f"{STAT_BLOCK}\n{PROSE}\n"
    return "".join(page.replace("Dock Lurker", f"Dock Lurker {n}") for n in range(size // len(page) + 1))


def paste(gm, text):
    gm.reload()
    open_import(gm)
    gm.paste(text)
    elapsed = last_tap(gm)["ms"]
    expect(gm.button(f"Add {text.count('Threat Level')}", gm.dialog)).to_be_visible()
    while gm.dialog.count():
        gm.choose("Close")
    return elapsed


def measure(scratch):
    with Host(SITE) as host, phone(scratch) as gm:
        begin_fight(gm, host, 9)
        times = [paste(gm, pages(SIZE)) for _ in range(ROUNDS)]
    yield Figure(
        f"A paste of 100 KB, with {pages(SIZE).count('Threat Level')} stat blocks", median(times), "ms", must=500
    )
