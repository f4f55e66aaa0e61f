"""The exact best reply to `plain` in a melee duel with no pools and no places, and how far `best` is from it.

To see where `best` goes wrong in a tuning duel: python -m tests.benchmark.best_reply NAME

The reply may stand up or not, and then attack (aggressively or not, with any called shot below, or only to touch),
grapple, make a move of a hold, break free or go on full defense. It strikes with the weapon that `plain` would.
Left out are a charge, a push, and picking up the foe's weapon, which all rest on a distance; and delaying.
No duel has a shock weapon, whose timers multiply the states, and the model has no toxin or other damage over time.

The model differs from a simulation in two ways. It has no last turn, so only a duel that never ends counts for half.
And `best` is asked about each state with one pair of Initiative rolls, so it may go by who has had their go, but not by
the rolls themselves. Sampled fights check both.
"""

import argparse
import json
import subprocess
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from pyengine.rules.called_shots import SECOND_SUPERIOR, open_to_disarm
from pyengine.simulation.fights import Arena
from pyengine.simulation.plain import weapons_in_order
from pyengine.simulation.playout import parse_step
from pyengine.simulation.tactics import TACTICS
from pyengine.state.conditions import Condition
from tests.benchmark.duel_model import LEADS, THEM, US, Duel, merged, mirrored
from tests.benchmark.figures import Figure
from web.builder.prepare import program

DUELS = json.loads(Path(__file__).with_name("duels.json").read_text(encoding="utf-8"))
SAMPLED_FIGHTS = 4000
STANCES = [{}, {"aggressive": "damage"}, {"aggressive": "hit"}]
CALLS = [{}, {"called_shot": "bypass-armor"}, {"called_shot": "knockdown"}]
DISARMS = [{"called_shot": "disarm", "second_superior": each} for each in SECOND_SUPERIOR["disarm"]]
# The keys of a step that tell one choice from another.
TELLING = ("move", "called_shot", "second_superior", "aggressive", "touch_only")


class Choice(NamedTuple):
    """A go that is taken in one state."""

    state: str
    own_damage: int
    foes_damage: int
    go: str
    optimal_go: str
    # How often it comes up in a duel, and the chance of winning that is lost there in all.
    visits: float
    loss: float


class Solution(NamedTuple):
    # The chance of beating plain, for "optimal", "best" and "plain".
    wins: dict[str, float]
    choices: dict[str, list[Choice]]


def sensible_goes(fight):
    """Some of them may be forbidden."""
    fighter, means = fight[US], next(weapons_in_order(fight[US]))
    blow = means.keys | {"targets": [THEM]}
    calls = CALLS + (DISARMS if open_to_disarm(fight[THEM]) else [])
    deeds = [blow | stance | call for call, stance in product(calls, STANCES)]
    if "touch-only" in means.arm.traits:
        deeds += [blow | {"touch_only": True}, blow | {"touch_only": True, "aggressive": "hit"}]
    deeds += [blow | {"do": "grapple", "deal_damage": True} | stance for stance in STANCES]
    deeds += [{"do": "hold", "move": move} for move in ("choke", "damage", "knockdown")]
    deeds += [{"do": "break-free", "reverse": True}, {"do": "full-defense"}]
    before = [[{"do": "stand"}], []] if fighter.has(Condition.PRONE) else [[]]
    return [json.dumps([*first, deed]) for first, deed in product(before, deeds)]


def written_out(duel):
    """The duel as the solver reads it, and the moments by their numbers there."""
    plain, best, menus = {}, {}, {}
    read = cache(lambda go: duel.go_number([parse_step(step | {"by": US}) for step in json.loads(go)]))

    def plains(position):
        if position.moment not in plain:
            plain[position.moment] = duel.ask("plain", duel.fight_at(position))
        return [plain[position.moment]]

    def bests(position):
        if position.moment.up != US:
            return plains(position)
        if position.moment not in best:
            best[position.moment] = duel.ask_at_any_damage("best", position)
        return set(best[position.moment])

    def anyones(position):
        if (moment := position.moment) not in menus:
            goes = map(read, sensible_goes(duel.fights[moment.bodies])) if moment.up == US else []
            every = dict.fromkeys([*plains(position), *goes, *best.get(moment, ())])
            menus[moment] = [go for go in every if duel.result(moment.bodies, go)]
        return menus[moment]

    duel.reachable(bests)
    graph = duel.reachable(anyones)
    moments, places = numbered(menus), merged(graph)
    results = numbered((moment.bodies, go) for moment, goes in menus.items() for go in goes)

    def written_moment(moment, goes):
        # Plain's go is the first on the menu, whatever the damage.
        policies = {"plain": 0} | ({"best": list(map(goes.index, best[moment]))} if moment in best else {})
        return {
            "ours": moment.up == US,
            "least": [each.status.damage for each in duel.fights[moment.bodies].fighters],
            "goes": [(go, results[moment.bodies, go]) for go in goes],
            "policies": policies,
        }

    def written_position(position):
        following = {bodies: places[each] for bodies, each in graph[position].items()}
        return {"moment": moments[position.moment], "next": following}

    return list(moments), {
        "durability": duel.durability,
        "moments": [written_moment(*each) for each in menus.items()],
        "results": [duel.result(*each) for each in results],
        "graph": [written_position(each) for each in {place: it for it, place in places.items()}.values()],
        "openings": [(places[duel.opening(lead)], chance) for lead, chance in LEADS.items()],
    }


def numbered(items):
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def solve(fighter, followed=()):
    """`followed` names the tactics whose choices are wanted: "best" or "optimal"."""
    duel = Duel(fighter)
    moments, model = written_out(duel)
    command = [program("node"), Path(__file__).with_name("solve_duel.mjs")]
    given = json.dumps(model | {"followed": followed})
    solved = json.loads(subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout)
    state, go = cache(lambda n: worded_moment(duel, moments[n])), cache(lambda n: worded_go(duel.goes[n]))
    choices = {
        tactics: [Choice(state(n), a, b, go(taken), go(better), *sums) for n, a, b, taken, better, *sums in account]
        for tactics, account in zip(followed, solved["accounts"], strict=True)
    }
    return Solution(solved["wins"], choices)


def worded_go(steps):
    words = ([step.json["do"], *(f"{key}={step.json[key]}" for key in TELLING if step.json.get(key))] for step in steps)
    return ", ".join(map(" ".join, words)) or "nothing"


def worded_moment(duel, moment):
    fight = duel.fights[moment.bodies]

    def worded(fighter):
        arms = len(fighter.status.wielding) - len(duel.start[US].status.wielding)
        weapons = ["disarmed"] if arms < 0 else ["two weapons"] if arms else []
        return " ".join([f"{fighter.status.wounds} wounds", *fight.conditions(fighter), *weapons])

    return f"{'second' if any(moment.done) else 'first'}; own {worded(fight[US])}; foe {worded(fight[THEM])}"


def sampled(fighter, tactics, fights):
    """The share of real fights that these tactics win against plain, half from each seat."""
    won = 0
    for seat, both in enumerate(((tactics, "plain"), ("plain", tactics))):
        arena = Arena(mirrored(fighter), [TACTICS[each] for each in both])
        for number in range(fights // 2):
            *_, end = arena.play(f"{seat}/{number}")
            won += 0.5 if end.winner is None else end.winner == seat
    return won / fights


def standard_errors(share, exact, fights):
    return abs(share - exact) / (exact * (1 - exact) / fights) ** 0.5


def measure(_):
    gaps, errors = [], []
    for name, fighter in DUELS["reporting"].items():
        wins = solve(fighter).wins
        gaps.append(100 * (wins["optimal"] - wins["best"]))
        errors.append(standard_errors(sampled(fighter, "best", SAMPLED_FIGHTS), wins["best"], SAMPLED_FIGHTS))
        yield Figure(f"The best reply's wins against plain, with {name}", 100 * wins["optimal"], "%")
        yield Figure("  and the points by which best falls short", gaps[-1])
    yield Figure("The most points by which best falls short", max(gaps), must=3)
    yield Figure("The most standard errors between the model and sampled fights", max(errors), must=3.5)


def print_groups(choices, key, weight, groups, states):
    grouped = defaultdict(Counter)
    for each in choices:
        grouped[key(each)][each.state] += weight(each)
    for name, by_state in sorted(grouped.items(), key=lambda pair: -pair[1].total())[:groups]:
        print(f"{by_state.total():7.2f}  {name}")
        for state, total in by_state.most_common(states):
            alike = [each for each in choices if each.state == state and key(each) == name]
            peak = max(alike, key=weight)
            print(f"{total:14.2f}  {state}; most at damage {peak.own_damage} and {peak.foes_damage}")


def main():
    parser = argparse.ArgumentParser(description="Shows where best goes wrong in a tuning duel.")
    parser.add_argument("name", choices=DUELS["tuning"])
    fighter = DUELS["tuning"][parser.parse_args().name]
    wins, choices = solve(fighter, ("best", "optimal"))
    print("Wins against plain:", ", ".join(f"{tactics} {share:.2%}" for tactics, share in wins.items()))
    print(f"Best wins {sampled(fighter, 'best', SAMPLED_FIGHTS):.2%} of {SAMPLED_FIGHTS} sampled fights.")
    print("\nThe points that best loses, by its go -> the optimal go")
    wrong = [each for each in choices["best"] if each.loss > 0]
    print_groups(wrong, lambda each: f"{each.go} -> {each.optimal_go}", lambda each: 100 * each.loss, 8, 4)
    print("\nThe optimal goes, by how often they come up in a duel")
    print_groups(choices["optimal"], lambda each: each.go, lambda each: each.visits, 8, 3)


if __name__ == "__main__":
    main()
