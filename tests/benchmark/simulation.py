"""The speed of whole fights, natively, against those of the last release."""

import json
import subprocess
import sys
from statistics import median

from pyengine.book.catalogue import data_file
from pyengine.rules.places import facing_off
from pyengine.scenario.running import read_scenario
from pyengine.simulation import batches
from tests.benchmark.figures import Figure
from web.builder.prepare import ROOT

RELEASE = "b3ba5f8"
RUNS = 5
COMPARED_FIGHTS = 500
FIGHTS = 1000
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
KINDS = ("soldier", "gang-enforcer", "bouncer", "riot-officer")
TIMED = """import json, sys, time
import pyengine.scenario.simulations
from pyengine import simulate
start = time.process_time()
simulate(*json.loads(sys.argv[1]))
print(time.process_time() - start)"""


def seconds(root, scenario, fights, tactics):
    """In a process of its own, which starts with nothing worked out. Importing the engine is not timed."""
    given = json.dumps([scenario, fights, tactics])
    return float(subprocess.run([sys.executable, "-c", TIMED, given], cwd=root, check=True, capture_output=True).stdout)


def measure(scratch):
    released = subprocess.run(["git", "archive", RELEASE, "pyengine"], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], cwd=scratch, input=released, check=True)
    for name, scenario, tactics, must, goal in (
        ("nine under best", FOUR_AGAINST_FIVE, "best", 0.5, 0.2),
        ("a duel under plain", DUEL, "plain", None, None),
    ):
        runs = [[seconds(root, scenario, COMPARED_FIGHTS, tactics) for root in (ROOT, scratch)] for _ in range(RUNS)]
        ours, before = map(median, zip(*runs, strict=True))
        yield Figure(f"{COMPARED_FIGHTS} fights of {name}", ours, "s")
        yield Figure(f"  the same at {RELEASE}", before, "s")
        yield Figure(f"  ours ÷ {RELEASE}", ours / before, must=must, goal=goal)
    for name, fights, must in (("the first estimate", FIRST_FIGHTS, 0.5), (f"{FIGHTS} fights", FIGHTS, 5)):
        taken = median(seconds(ROOT, FOUR_AGAINST_FIVE, fights, "best") for _ in range(RUNS))
        yield Figure(f"Four against five under best, natively: {name}", taken, "s", must=must)


def crowd(size, meters):
    """Two sides of the same four kinds. Without `meters`, nobody has a place."""
    fighters = [{"name": f"F{n}", "template": KINDS[n % 4], "side": "AB"[n % 2]} for n in range(size)]
    places = facing_off(read_scenario({"fighters": fighters})[0].fighters, meters) if meters else {}
    return {"seed": 1, "fighters": [each | {"at": places.get(each["name"])} for each in fighters]}


def measure_scaling(_):
    for name, meters in (("20 m apart", 20), ("without places", None)):
        runs = [[seconds(ROOT, crowd(size, meters), COMPARED_FIGHTS, "best") for size in (4, 40)] for _ in range(3)]
        few, many = map(median, zip(*runs, strict=True))
        yield Figure(f"{COMPARED_FIGHTS} fights of 4 fighters, {name}", few, "s")
        yield Figure("  of 40", many, "s")
        yield Figure("  40 ÷ 4", many / few, must=15)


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
