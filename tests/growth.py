"""How time and memory grow with the size of the input. Run it with: python3 build.py bench growth"""

import json
import tracemalloc
from time import process_time

from pyengine import advise, forecast, resolve
from pyengine.api import FIGHTS, handle
from pyengine.book.catalogue import WARE
from pyengine.odds.chances import MOST_TARGETS
from pyengine.parsing.reading import LONGEST_TEXT
from pyengine.scenario.workload import MOST_STEPS
from pyengine.state.fight import MOST_FIGHTERS
from pyengine.state.status import MOST_WEAPONS

# Linear growth gives at most 1. This leaves room for a noisy machine, and none for a square.
STEEPEST = 2.5
SHORTEST_TIMING = 0.1
FIGHTERS = (9, 90, MOST_FIGHTERS)
STEPS = (100, 1000, MOST_STEPS)
WEAPONS = (3, 30, MOST_WEAPONS)
ATTACK = {"do": "attack", "by": "F0", "targets": ["F1"]}
TOUCH = ATTACK | {"touch_only": True}


def crowd(count, **keys):
    usual = {"melee": 60, "fray": 50, "durability": 40, "wielding": ["club"], "initiative_roll": 3}
    return [{"name": f"F{n}", "side": f"S{n}", **usual, **keys} for n in range(count)]


def holding(count, held):
    return [each | {"holding": held(n), "until": {"holding": 1}} for n, each in enumerate(crowd(count))]


def in_pairs(count):
    return holding(count, lambda n: f"F{n - 1}" if n % 2 else None)


def in_a_pile(count):
    return holding(count, lambda n: "F0" if n else None)


def in_groups(count):
    return [each | {"threat_group": f"G{n // 2}"} for n, each in enumerate(crowd(count, pools={"threat": 2}))]


def armed(count):
    weapons = [{"name": f"W{n}", "damage": "1d10", "traits": ["paired"]} for n in range(count)]
    return crowd(2, wielding=weapons, weapons=weapons)


def others(count):
    return [f"F{n}" for n in range(1, count)]


def run(way_in, fighters, *steps):
    return lambda: way_in({"seed": 1, "fighters": fighters, "steps": steps})


def ask(what, fighters, **more):
    request = json.dumps({"ask": what, "fight": {"fighters": fighters}, "typed": "none", **more})

    def work():
        FIGHTS.last.clear()
        assert handle(request).startswith('{"reply"')

    return work


CASES = {
    "resolve: attacks": (STEPS, lambda n: run(resolve, crowd(9), *[TOUCH] * n)),
    "resolve: next, by steps": (STEPS, lambda n: run(resolve, crowd(9), *[{"do": "next"}] * n)),
    "resolve: 100 attacks, by fighters": (FIGHTERS, lambda n: run(resolve, crowd(n), *[TOUCH] * 100)),
    "resolve: 100 next": (FIGHTERS, lambda n: run(resolve, crowd(n), *[{"do": "next"}] * 100)),
    "resolve: 100 end-turn": (FIGHTERS, lambda n: run(resolve, crowd(n), *[{"do": "end-turn"}] * 100)),
    "resolve: initiative": (FIGHTERS, lambda n: run(resolve, crowd(n), {"do": "initiative"})),
    "resolve: targets": (FIGHTERS, lambda n: run(resolve, crowd(n), ATTACK | {"targets": others(n)})),
    "resolve: holds lapse": (FIGHTERS, lambda n: run(resolve, in_pairs(n), {"do": "end-turn"})),
    "resolve: holders of one who dies": (
        FIGHTERS,
        lambda n: run(resolve, in_a_pile(n), {"do": "harm", "targets": ["F0"], "damage": 99}),
    ),
    "resolve: Threat groups": (FIGHTERS, lambda n: run(resolve, in_groups(n))),
    "resolve: carry-over": (FIGHTERS, lambda n: run(resolve, crowd(n), {"do": "carry-over", "fighters": crowd(n)})),
    "resolve: weapons": (WEAPONS, lambda n: run(resolve, armed(n), *[ATTACK | {"weapon": "W0"}] * 10)),
    "resolve: ware": ((5, 50, len(WARE)), lambda n: run(resolve, crowd(9, ware=[*WARE][:n]), *[TOUCH] * 10)),
    "resolve: text": (
        (100, 1000, LONGEST_TEXT),
        lambda n: run(resolve, crowd(9, special="é" * n, notes="é" * n), *[TOUCH] * 100),
    ),
    "forecast: fighters": (FIGHTERS, lambda n: run(forecast, crowd(n), ATTACK)),
    "forecast: targets": (
        (1, 10, MOST_TARGETS),
        lambda n: run(forecast, crowd(21), ATTACK | {"targets": others(n + 1)}),
    ),
    "advise: fighters": (FIGHTERS, lambda n: run(advise, crowd(n), ATTACK)),
    "advise: weapons": (WEAPONS, lambda n: run(advise, armed(n), ATTACK)),
    "page: view": (FIGHTERS, lambda n: ask("view", in_a_pile(n))),
    "page: act": (FIGHTERS, lambda n: ask("act", crowd(n), step=ATTACK)),
    "page: form": (FIGHTERS, lambda n: ask("form", crowd(n), draft=ATTACK)),
    "page: form, by targets": (
        FIGHTERS,
        lambda n: ask("form", crowd(n), draft=ATTACK | {"several": True, "targets": others(n)}),
    ),
    "page: Initiative form": (
        FIGHTERS,
        lambda n: ask("form", crowd(n), draft={"do": "initiative", "targets": others(n)}),
    ),
    "page: menu, by dropped weapons": (FIGHTERS, lambda n: ask("menu", crowd(n, dropped=["knife"]), name="F0")),
    "page: menu, by weapons": (WEAPONS, lambda n: ask("menu", armed(n), name="F0")),
    "page: fight menu": (FIGHTERS, lambda n: ask("menu", crowd(n))),
    "page: advice": (FIGHTERS, lambda n: ask("advice", crowd(n), step=ATTACK, goal="down")),
    "page: odds": (FIGHTERS, lambda n: ask("odds", crowd(n), draft={})),
    "page: outlook": (FIGHTERS, lambda n: ask("outlook", crowd(n), draft={})),
}


def seconds(work):
    """The least process time of a few runs."""
    times = []
    while len(times) < 2 or sum(times) < SHORTEST_TIMING:
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def steepness(sizes, costs):
    """The cost of one item at the limit, over that at ten times the usual size."""
    return costs[-1] / sizes[-1] / (costs[1] / sizes[1])


def main():
    """Print a row for each case. Returns whether any grows faster than linearly."""
    failed = False
    print("| Case | Sizes | Milliseconds | Peak MB | Steepness |\n|---|---|---|---|---|")
    for name, (sizes, work_for) in CASES.items():
        works = [work_for(size) for size in sizes]
        times, peaks = [*map(seconds, works)], [*map(peak_bytes, works)]
        steepest = max(steepness(sizes, times), steepness(sizes, peaks))
        failed |= steepest > STEEPEST
        columns = map(str, sizes), (f"{each * 1000:.1f}" for each in times), (f"{each / 1e6:.1f}" for each in peaks)
        print(f"| {name} | {' | '.join(map(' / '.join, columns))} | {steepest:.1f} |", flush=True)
    return failed
