"""Odds and advice for the last step of a scenario."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import gcd

from pyengine.actions import ACTIONS
from pyengine.actions.assault import Assault
from pyengine.actions.contested import Contested
from pyengine.actions.melee.swing import Melee
from pyengine.advice import ranking
from pyengine.advice.riposte import Riposte
from pyengine.errors import InputError
from pyengine.odds.chances import Chances, chances, hit_by_defense
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, one_of, plain, within
from pyengine.rules.ranges import CLOSE_METERS
from pyengine.rules.situation import in_one_hand, situation
from pyengine.rules.unknowns import check_known
from pyengine.rules.whereabouts import BASE_MOVE
from pyengine.scenario.running import in_step, played, read_scenario
from pyengine.state.fight import Fight
from pyengine.wording import options


@contextmanager
def last_step(scenario: Json, actions: Sequence[str]) -> Iterator[tuple[Fight, Contested]]:
    """Run every step but the last, and name the last in any error about it."""
    fight, steps, random = read_scenario(scenario)
    if not steps:
        raise InputError(f"must end with the step in question: {', '.join(actions)}", "steps")
    for scene, _ in played(fight, steps[:-1], random):
        fight = scene.fight
    with in_step(len(steps) - 1, steps[-1].do):
        step = steps[-1].addressed(fight)
        if step.do not in actions or not isinstance(step, Contested):
            raise InputError(f"must be one of {', '.join(actions)} in the last step, not {step.do}", "do")
        if any(each.sheet.unknown for each in fight.fighters):
            check_known(fight[name] for name in (step.by, *(plan.target for plan in step.plans(fight))) if name)
        yield fight, step


def figures(odds: Chances) -> Json:
    return {name: str(getattr(odds, name)) for name in ("hit", "hold", "wound", "down", "mean_damage")}


def ratio(ways: int, out_of: int) -> str:
    """As a `Fraction` would be written. Making dozens of those takes a twentieth of a forecast's time."""
    common = gcd(ways, out_of)
    return "1" if ways == out_of else f"{ways // common}/{out_of // common}"


def forecast(scenario: Json) -> Json:
    """The exact odds of a scenario's last step, each as a fraction in a string.

    That step's own dice are ignored, and so is any point that it would spend after a roll.
    """
    contested = sorted(do for do, action in ACTIONS.items() if issubclass(action, Contested))
    with last_step(scenario, contested) as (fight, step):
        return {
            "results": [
                {
                    "target": odds.target,
                    **figures(odds),
                    "damage": {str(blow): ratio(ways, odds.out_of) for blow, ways in odds.damage_ways.items()},
                }
                for odds in chances(fight, step, brief=True)
            ]
        }


def spelled_out(fight: Fight, step: Contested) -> Json:
    """The circumstances of a shot that is advised in place of a blow, or of a blow in place of a shot.

    A scenario takes its steps as written, so each has to say what the page would leave to the rules.
    """
    on_the_page, attacker = but(fight, literal=False), fight[step.by]
    if not isinstance(step, Melee):
        short = any(in_one_hand(on_the_page, attacker, each) for each in attacker.status.wielding)
        return {"one_handed": True} if short else {}
    if step.approach(fight):
        return {}
    here = situation(on_the_page, attacker, None, fight[step.targets[0]])
    meters = here.meters or (CLOSE_METERS if step.charging else BASE_MOVE)
    return {"meters": meters} | ({"in_melee": True} if here.in_melee else {})


def advise(scenario: Json, goal: str = "down") -> Json:
    """Rank what the fighter of the last step could do to its target, and which defense serves that target best."""
    goal = within("goal", one_of(ranking.GOALS), goal)
    with last_step(scenario, ranking.ADVISED) as (fight, step):
        plan = step.plans(fight)[0]
        if not step.by:
            raise InputError("is required: advice is for a fighter", "by")
        riposte, ranked = Riposte(), []
        for option in ranking.best_options(fight, plain(step), goal, spelled_out(fight, step)):
            hit_back = riposte.after(option.chances)
            words = {"label": options.label(fight, option.step), "cost": options.cost(fight, option, hit_back, goal)}
            extra = {"alive": str(option.alive), "hit_back": str(hit_back)}
            ranked.append({"step": copy.deepcopy(option.step), **words, **figures(option.chances), **extra})
        ways = hit_by_defense(fight, step, plan) if isinstance(step, Assault) else {}
        return {
            "goal": goal,
            "options": ranked,
            "defenses": [{"defense": way, "hit": str(hit)} for way, hit in ways.items()],
        }
