"""How well `best` plays, beside `plain` with one habit added. Each line-up in matches.json fights its mirror image.

The weights of `best` are set on the tuning matches alone. The figures are from the others, which all mix their arms.
"""

import json
from functools import partial
from pathlib import Path
from statistics import mean

from pyengine.rules.places import facing_off, with_places
from pyengine.scenario.running import read_scenario
from pyengine.simulation.best import Best
from pyengine.simulation.fights import Arena
from pyengine.simulation.plain import Plain
from pyengine.simulation.playout import parse_step
from tests.benchmark.figures import Figure

MATCHES = json.loads(Path(__file__).with_name("matches.json").read_text(encoding="utf-8"))
TUNING, REPORTING = MATCHES["tuning"], MATCHES["reporting"]
FIGHTS = 200


class Habit(Plain):
    """Plain tactics, with these keys added to any blow or shot that allows them, and a step tried before each."""

    def __init__(self, start, attack=None, shoot=None, first=None):
        super().__init__(start)
        self.added, self.first = {"attack": attack, "shoot": shoot}, first

    def attacks(self, fight, fighter, foe):
        plain = super().attacks(fight, fighter, foe)
        keen = (parse_step(each.json | (self.added.get(each.json["do"]) or {})) for each in plain)
        return [each for pair in zip(keen, plain, strict=True) for each in pair]

    def go(self, scene, name, foes):
        # A purchase leaves the go to be taken.
        if not (self.first and scene.take(parse_step(self.first | {"by": name}))) or self.first["do"] == "buy":
            super().go(scene, name, foes)


def habit(**keys):
    return partial(Habit, **keys)


BYPASS = {"called_shot": "bypass-armor"}
HABITS = {
    "aggressive for damage": habit(attack={"aggressive": "damage"}),
    "aggressive to hit": habit(attack={"aggressive": "hit"}),
    "charging": habit(attack={"charging": True}),
    "charging, aggressive for damage": habit(attack={"charging": True, "aggressive": "damage"}),
    "bypassing armor": habit(attack=BYPASS, shoot=BYPASS),
    "full auto for damage": habit(shoot={"mode": "fa", "concentrate": "damage"}),
    "grappling and choking": habit(
        attack={"do": "grapple", "aggressive": "hit"}, first={"do": "hold", "move": "choke"}
    ),
    "buying extra actions": habit(first={"do": "buy", "what": "extra-action"}),
}


def share_won(match, ours, theirs, fights):
    """An undecided fight counts for half. A tie in Initiative goes to whoever is listed first, so the sides swap."""
    line_up = match["fighters"]
    fighters = [each | {"name": f"{side}{n}", "side": side} for side in "AB" for n, each in enumerate(line_up)]
    fight, size, won = read_scenario({"fighters": fighters})[0], len(line_up), 0
    fight = with_places(fight, facing_off(fight.fighters, match["meters"]))
    for seat, tactics in enumerate(((ours, theirs), (theirs, ours))):
        arena = Arena(fight, [each for each in tactics for _ in line_up])
        for number in range(fights // 2):
            *_, end = arena.play(f"{seat}/{number}")
            won += 0.5 if end.winner is None else end.winner // size == seat
    return won / fights


def average(ours, theirs, fights=FIGHTS, matches=REPORTING):
    return 100 * mean(share_won(match, ours, theirs, fights) for match in matches.values())


def measure(_):
    best = average(Best, Plain)
    yield Figure("Fights that best loses to plain", 100 - best, "%", must=15)
    yield Figure("  in the tuning matches", 100 - average(Best, Plain, matches=TUNING), "%")
    against_plain = {}
    for name, tactics in HABITS.items():
        against_plain[name] = average(tactics, Plain)
        yield Figure(f"Fights that always {name} loses to plain", 100 - against_plain[name], "%")
        yield Figure("  and that best loses to it", 100 - average(Best, tactics), "%", must=50)
    yield Figure("The best habit's wins against plain ÷ best's", max(against_plain.values()) / best, must=1)
