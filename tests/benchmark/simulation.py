"""The speed of whole fights, natively, each from an empty memory."""

import json
import sys
from statistics import median
from time import process_time

from pyengine import resolve, simulate
from pyengine.actions import perform, read_step
from pyengine.book.catalogue import data_file
from pyengine.play.sides import finish
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.scenario.running import read_scenario
from pyengine.simulation import batches
from pyengine.simulation.fights import Arena
from pyengine.simulation.plain import Plain
from tests.benchmark.figures import Figure
from tests.simulation.lineups import steps_of_go

RUNS = 3
FIGHTS = 1000
RESOLVED_FIGHTS = 20
# A first estimate is one from this many fights.
FIRST_FIGHTS = 20
SAMPLE = json.loads(data_file("sample-fight.json"))
FOUR_AGAINST_FIVE = {
    "seed": 1,
    "fighters": [
        *SAMPLE,
        *({"name": name, "template": name, "side": "Team"} for name in ("security-guard", "pit-fighter")),
        *({"name": name, "template": name, "side": "Security"} for name in ("gang-enforcer", "riot-officer", "ganger")),
    ],
}
SWORDSMAN = {"durability": 35, "melee": 60, "fray": 50, "wielding": ["monofilament-sword"], "worn": ["body-armor"]}
DUEL = {"seed": 1, "fighters": [SWORDSMAN | {"name": side, "side": side} for side in "AB"]}


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def attacks_in(scenario):
    """How many attacks are made in as many plain fights as are timed."""
    made = []

    class Counting(Plain):
        def go(self, place, foes, take):
            super().go(place, foes, lambda it: take(it) and not made.append(it.json["do"] != "stand"))

    fight = read_scenario(scenario)[0]
    arena = Arena(fight, [Counting] * len(fight.fighters))
    for number in range(FIGHTS):
        list(arena.play(str(number)))
    return sum(made)


def attack_in_resolve():
    """Between fighters who never fall, with the reading of the scenario spread over many steps."""
    fighters = [each | {"durability": 10_000} for each in DUEL["fighters"]]
    steps = [{"do": "attack", "by": "A", "targets": ["B"], "weapon": "monofilament-sword"}] * 500
    return seconds(lambda: resolve(DUEL | {"fighters": fighters, "steps": steps})) / len(steps)


def played_out(scenario):
    """The scenario with the steps of one whole plain fight, as its seed has the dice fall."""
    (fight, _, random), steps = read_scenario(scenario), []

    def take(step):
        steps.append(step)
        perform(scene := Scene(fight, Table(random)), read_step(step))
        return scene.fight

    fight = take({"do": "initiative"})
    while not finish(fight):
        for step in steps_of_go(fight, fight[fight.current], "plain") if fight.current else ():
            fight = take(step)
        fight = take({"do": "next"})
    return scenario | {"steps": steps}


def attack_in_whole_fights(fights):
    attacks = sum(step["do"] not in ("initiative", "next", "stand") for each in fights for step in each["steps"])
    return seconds(lambda: list(map(resolve, fights))) / attacks


def measure(_):
    real = median(attack_in_resolve() for _ in range(RUNS))
    yield Figure("A bare attack in resolve", real * 1e6, "µs")
    for name, scenario in (("a duel", DUEL), ("four against five", FOUR_AGAINST_FIVE)):
        fights = [played_out(scenario | {"seed": seed}) for seed in range(RESOLVED_FIGHTS)]
        resolved = median(attack_in_whole_fights(fights) for _ in range(RUNS))
        whole = median(seconds(lambda it=scenario: simulate(it, FIGHTS, "plain")) for _ in range(RUNS))
        each = whole / attacks_in(scenario)
        yield Figure(f"An attack in {name}, turns included, in resolve", resolved * 1e6, "µs")
        yield Figure("  simulated under plain", each * 1e6, "µs")
        yield Figure("  ours ÷ resolve", each / resolved, must=1 / 8, goal=1 / 30)
        yield Figure("  ours ÷ a bare attack in resolve", each / real, must=1 / 8 if scenario is DUEL else None)
    for name, fights, must in (("the first estimate", FIRST_FIGHTS, 0.5), (f"{FIGHTS} fights", FIGHTS, 5)):
        taken = median(seconds(lambda count=fights: simulate(FOUR_AGAINST_FIVE, count)) for _ in range(RUNS))
        yield Figure(f"Four against five under best, natively: {name}", taken, "s", must=must)


def measure_memory(_, fights=batches.MOST_FIGHTS):
    """In the blocks that Python has allocated, which other parts of the benchmark cannot have raised."""
    fight, before, held = read_scenario(FOUR_AGAINST_FIVE)[0], sys.getallocatedblocks(), []
    for first in range(0, fights, FIGHTS):
        batches.play_batch(fight, seed=1, first=first, fights=FIGHTS)
        held.append(sys.getallocatedblocks() - before)
    batches.forget()
    half = len(held) // 2
    yield Figure(f"The most blocks held over {fights} fights, in thousands", max(held) / 1000)
    yield Figure("  in the second half ÷ in the first", max(held[half:]) / max(held[:half]), must=1.1)
