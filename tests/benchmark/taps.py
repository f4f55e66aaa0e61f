"""From a tap to its painted answer: in a new fight, a long one and a crowded one. Also what a long fight piles up."""

import shutil
from statistics import median

from tests.benchmark.figures import Figure, p95
from tests.benchmark.phone import begin_fight, last_tap, phone, roll_initiative
from tests.browser.host import Host
from tests.browser.releases import prepend
from tests.browser.skirmish import gangers_up
from tests.browser.stores import kept_snapshot
from web.builder.prepare import SITE

ATTACKS = 60
ACTIONS = 2000
GROUP_ATTACKS = 30
EXPOSE_MEMORY = """const instantiateUnwatched = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
    const made = await instantiateUnwatched(...given);
    if (made.exports?.memory) self.wasmMemory = made.exports.memory;
    return made;
};"""
# Attacks that change a fighter are undone, so that the fight is as hard to resolve at its end as at its start.
PLAY = """async (actions) => {
    const tap = (name, within) => {
        const buttons = [...document.querySelectorAll(`${within} button`)];
        buttons.findLast((button) => (button.ariaLabel ?? button.textContent).trim().startsWith(name)).click();
        return stopwatch.answered();
    };
    const list = () => document.querySelector(".fighters").textContent;
    for (let logged = 0; logged < actions; logged++) {
        const before = list();
        await tap("Attack", ".action-bar");
        await tap("Roll", ".dialog");
        const harmless = list() === before;
        await tap(harmless ? "Done" : "Undo", ".dialog");
        await tap("Next", ".action-bar");
        logged += harmless;
    }
}"""


def attacks(gm):
    """Each fighter in turn attacks, and the attack is undone. Returns the taps on Roll, and all the others."""
    rolls, others = [], []
    for _ in range(ATTACKS):
        for press, name in ((gm.tap, "Attack"), (gm.choose, "Roll"), (gm.choose, "Undo"), (gm.tap, "Next")):
            press(name)
            (rolls if name == "Roll" else others).append(last_tap(gm))
    return rolls, others


def group_attacks(gm):
    """Five gangers attack one target, and that is undone. Returns the taps on Roll."""
    rolls = []
    gm.select("Ganger 1")
    for _ in range(GROUP_ATTACKS):
        gm.tap("Attack")
        gm.choose("Roll")
        rolls.append(last_tap(gm))
        gm.choose("Undo")
    return rolls


def slow(taps):
    return p95([tap["ms"] for tap in taps])


def memory(gm):
    return gm.page.workers[-1].evaluate("wasmMemory.buffer.byteLength") / 1e6


def restarted_fight(gm, host, count, characters=0, *, placed=False):
    begin_fight(gm, host, count, characters, placed=placed)
    roll_initiative(gm)
    gm.reload()


def saving(rolls, when):
    yield Figure(f"Saving an attack {when}", median(tap["savedBytes"] for tap in rolls) / 1e3, "KB")
    yield Figure("  its transaction", median(tap["saveMs"] for tap in rolls), "ms")


def measure(scratch):
    site = shutil.copytree(SITE, scratch / "site")
    prepend(site, "engine-worker.js", EXPOSE_MEMORY)
    with Host(site) as host, phone(scratch / "profile") as gm:
        restarted_fight(gm, host, 9)
        yield Figure("The worker's WebAssembly memory at the start", memory(gm), "MB")
        early, others = attacks(gm)
        yield Figure("Roll to painted result, nine fighters, median", median(tap["ms"] for tap in early), "ms")
        yield Figure("  95th percentile", slow(early), "ms", must=50, goal=16)
        yield Figure("  Attack, Undo and Next, 95th percentile", slow(others), "ms", must=50, goal=16)
        yield Figure("Delivery of an emulated touch, median", median(tap["deliveryMs"] for tap in early), "ms")
        for name, taps, must in (("Roll", early, 50), ("Attack, Undo and Next", others, None)):
            delivered = p95([tap["ms"] + tap["deliveryMs"] for tap in taps])
            yield Figure(f"  {name} with that, 95th percentile", delivered, "ms", must=must)
        yield from saving(early, "at the start")
        gm.page.evaluate(PLAY, ACTIONS)
        late, _ = attacks(gm)
        yield Figure(f"Roll to painted result after {ACTIONS:,} actions, 95th percentile", slow(late), "ms")
        yield Figure("  ÷ the same at the start", slow(late) / slow(early), must=1.5, goal=1.1)
        yield from saving(late, f"after {ACTIONS:,} actions")
        yield Figure(f"The worker's WebAssembly memory after {ACTIONS:,} actions", memory(gm), "MB", must=100)
    with Host(SITE) as host, phone(scratch / "characters") as gm:
        restarted_fight(gm, host, 9, characters=9)
        rolls, others = attacks(gm)
        yield Figure(
            "Roll to painted result, nine of the roster's characters, 95th percentile", slow(rolls), "ms", must=50
        )
        yield Figure("  Attack, Undo and Next, 95th percentile", slow(others), "ms", must=50)
    with Host(SITE) as host, phone(scratch / "group") as gm:
        # As easily hurt as real characters, so that wounds and their checks are timed too.
        gangers_up(gm, host, team={"durability": 35}).wait_for_mark("offline-ready")
        kept_snapshot(gm)
        gm.reload()
        rolls = group_attacks(gm)
        yield Figure("Five attacks of a group, Roll to painted result, 95th percentile", slow(rolls), "ms", must=100)


def measure_crowd(scratch):
    with Host(SITE) as host, phone(scratch) as gm:
        restarted_fight(gm, host, 90)
        rolls, others = attacks(gm)
    yield Figure("Roll to painted result, 90 fighters, 95th percentile", slow(rolls), "ms", must=250, goal=100)
    yield Figure("  Attack, Undo and Next, 95th percentile", slow(others), "ms", must=250, goal=100)
