"""Two other ways to the odds: replaying the action for every roll, and icepool."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import icepool
from icepool import d

from pyengine.actions import perform
from pyengine.runtime.events import Blow, Tested, Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Question, Table, TestAsk, Throw
from pyengine.scenario.running import played, read_scenario, results


class Replaying(Table):
    """Gives the listed values in order, and then stops to ask."""

    def __init__(self, values):
        super().__init__(None)
        self.values = iter(values)

    def d100(self, ask):
        if (value := next(self.values, None)) is None:
            raise Question(ask)
        return value

    def dice(self, ask, *, quietly=False):
        return Throw(ask.formula.dice.lowest if quietly or not ask.formula.dice else self.d100(ask))


def every_answer(ask):
    if isinstance(ask, TestAsk):
        return [(value, Fraction(1, 100)) for value in range(100)]
    faces = [range(1, sides + 1) for sides, count in ask.formula.counts.items() for _ in range(count)]
    ways = Counter(map(sum, product(*faces)))
    return [(total, Fraction(count, ways.total())) for total, count in ways.items()]


def story(events):
    """What has happened, without the digits of rolls that have been graded and opposed."""
    told = []
    for event in events:
        if isinstance(event, Tested):
            told.append(event.roll and event.test.purpose != "defense" and event.roll[1:])
        elif isinstance(event, Verdict | Blow):
            told.append(event.won if isinstance(event, Verdict) else (event.damage, event.stages[0].total))
    return tuple(told)


def replay_every_roll(scenario, answers=every_answer):
    """What `forecast` should return. Every answer to every question is tried. Those with one story go on as one."""
    fight, steps, random = read_scenario(scenario)
    for scene, _ in played(fight, steps[:-1], random):
        fight = scene.fight
    step = steps[-1]
    found = defaultdict(
        lambda: {"damage": Counter(), **dict.fromkeys(("hit", "hold", "wound", "down", "mean_damage"), 0)}
    )
    frontier = [((), Fraction(1))]
    while frontier:
        waiting = {}
        for values, chance in frontier:
            scene = Scene(fight, Replaying(values))
            try:
                perform(scene, step)
                tally(found, scene, step.by, chance)
            except Question as question:
                # These two follow a roll whose value has not yet reached the story.
                unsettled = question.ask.key.purpose in ("defense", "payload", "perceive", "blind_miss")
                key = question.ask.key, story(scene.events), values[-2:] if unsettled else None
                waiting.setdefault(key, [values, 0, question.ask])[1] += chance
        frontier = [
            ((*values, value), chance * share)
            for values, chance, ask in waiting.values()
            for value, share in answers(ask)
        ]
    return {"results": [as_strings(target, odds) for target, odds in found.items()]}


def tally(found, scene, by, chance):
    for result in results(scene.events):
        odds, target = found[result["target"]], scene[result["target"]]
        odds["hit"] += chance * result["hit"]
        if scene[by].status.holding == target.name:
            odds["hold"] += chance
        if result["wounds"]:
            odds["wound"] += chance
        if target.has("dead", "unconscious", "incapacitated"):
            odds["down"] += chance
        odds["mean_damage"] += chance * result["damage"]
        odds["damage"][result["damage"]] += chance


def as_strings(target, odds):
    damage = {str(blow): str(chance) for blow, chance in odds["damage"].items()}
    return {"target": target, **{name: str(value) for name, value in odds.items()}, "damage": damage}


def sword_in_icepool(melee, fray, armor):
    """The damage of a charge with a monofilament sword, written plainly, with none of our code."""

    def succeeds(roll, needed):
        return roll == 0 or (roll <= needed and roll != 99)

    def outcome(attack, defense):
        critical, defender_critical = attack % 11 == 0, defense % 11 == 0
        if not succeeds(attack, melee):
            return "miss"
        if succeeds(defense, fray) and (critical, attack, critical and melee > fray) <= (
            defender_critical,
            defense,
            False,
        ):
            return "miss"
        return "critical" if critical else f"{(attack >= 33) + (attack >= 66)} superiors"

    def damage(result):
        if result == "miss":
            return 0
        dice = 2 @ d(10) + d(6) + 2
        total = dice * 2 if result == "critical" else dice + int(result[0]) @ d(6)
        return (total - (armor + 1) // 2).clip(0, None)

    d100 = d(100) - 1
    return icepool.map(outcome, d100, d100).map(damage)


def sword_scenario(melee, fray, armor):
    """The same attack. The sword's Reach and the charge cancel out."""
    ada = {"name": "Ada", "melee": melee, "durability": 35, "wielding": ["monofilament-sword"]}
    bo = {"name": "Bo", "fray": fray, "durability": 30, "armor": {"kinetic": armor}}
    charge = {"do": "attack", "by": "Ada", "targets": ["Bo"], "weapon": "monofilament-sword", "charging": True}
    return {"fighters": [ada, bo], "steps": [charge | {"defense": "fray"}]}
