"""Odds as a line of figures, and the ranked options of the attack form."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from pyengine.actions import read_step
from pyengine.advice import ranking
from pyengine.advice.candidates import foe, with_a_target
from pyengine.advice.riposte import Riposte
from pyengine.errors import InputError
from pyengine.odds.chances import Chances
from pyengine.parsing.reading import Json, one_of, plain, within
from pyengine.replies.fights import Figure
from pyengine.replies.odds import Advice, Goal, Ranked
from pyengine.rules import moving
from pyengine.rules.places import apart, gap
from pyengine.rules.situation import Approach, approach
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import rounded
from pyengine.views.controls import edits
from pyengine.views.map_controls import approach_words, ways_to_close
from pyengine.wording import options, phrases

LABELS = {"alive": "taken alive"}
# The figures that would only distract from a goal.
LEFT_OUT = {"alive": ("down", "damage")}


def figure(label: str, value: str) -> Figure:
    return {"label": label, "value": value}


def shown_chances(fight: Fight, action: str, odds: Chances) -> dict[str, Fraction]:
    """The chances that matter for this action, by their labels."""
    if action == "break-free":
        return {"free": odds.hit}
    if action == "grapple":
        return {"hit": odds.hit, "hold": odds.hold, "down": odds.down}
    if action in ("blast", "detonate"):
        return {"caught": odds.hit, "wound": odds.wound, "down": odds.down}
    if action in ("oppose", "provoke"):
        return {"wins": odds.hit}
    if action == "sleight" and odds.target == odds.by:
        return {"works": odds.hit}
    if action == "sleight" and not odds.mean_damage:
        trauma = odds.of(lambda ending: ending.fight[odds.target].status.traumas > fight[odds.target].status.traumas)
        return {"works": odds.hit} | {name: it for name, it in {"trauma": trauma, "down": odds.down}.items() if it}
    if action in ("take-hit", "fall"):
        return {"wound": odds.wound, "down": odds.down}
    if action == "hold":
        falls = {} if fight[odds.target].has(Condition.PRONE) else {"prone": odds.ends(Condition.PRONE)}
        return {"wound": odds.wound, **falls, "down": odds.down}
    if action == "power" and not odds.mean_damage:
        brought = {"prone": odds.ends(Condition.PRONE), "down": odds.down}
        return {"works": odds.hit} | {name: chance for name, chance in brought.items() if chance}
    return {"hit": odds.hit, "wound": odds.wound, "down": odds.down}


def figures(fight: Fight, action: str, odds: Chances) -> list[Figure]:
    return [figure(name, phrases.percent(chance)) for name, chance in shown_chances(fight, action, odds).items()]


def ranked_figures(fight: Fight, option: ranking.WeighedStep, goal: str) -> list[Figure]:
    """The figure that the goal ranks by, then the others that are not nil."""
    odds = option.chances
    amounts = shown_chances(fight, option.step["do"], odds) | {"damage": odds.mean_damage}
    amounts |= {"alive": option.alive} if goal == "alive" else {}
    others = (
        name for name, amount in amounts.items() if amount and name != goal and name not in LEFT_OUT.get(goal, ())
    )
    return [
        figure(LABELS.get(name, name), (phrases.average if name == "damage" else phrases.percent)(amounts[name]))
        for name in (goal, *others)
    ]


def closing_in(fight: Fight, attacker: Fighter, target: Fighter, declared: Json) -> Iterator[Ranked]:
    """The ways to go at a foe who is out of reach. They strike no blow, so they come after the shots."""
    full = moving.rate(fight, attacker.in_turn(stood_up=False)).full
    turns = ceil((gap(attacker, target) - moving.left(fight, attacker).full) / full) if full else 0
    cost = f"no attack now, and a charge {'next turn' if turns == 1 else f'after {turns} turns of running'}"
    for way in ways_to_close(fight, attacker, target, declared):
        yield {"label": way["label"], "figures": [figure("", way["hint"])], "cost": cost, "edits": way["edits"]}
        cost = "no attack now. A success gains a base move on the run, and each superior another"


def advice_view(fight: Fight, declared: Json, goal: object) -> Advice:
    goal = within("goal", one_of(ranking.GOALS), goal)
    step = read_step(declared)
    within("do", one_of(ranking.ADVISED), step.do)
    first = step.plans(fight)[0].target
    if "by" not in plain(step):
        raise InputError("is required: advice is for a fighter", "by")
    target = foe(with_a_target(fight, plain(step))) if step.do == "blast" else first
    others = [name for name in step.aimed_at if name != target]
    riposte, ranked = Riposte(), list[Ranked]()
    for option in ranking.best_options(fight, plain(step), goal):
        dropped = [name for name in others if name not in option.step.get("targets", others)]
        cost = options.cost(fight, option, riposte.after(option.chances), goal)
        ranked.append(
            {
                "label": options.label(fight, option.step),
                "figures": ranked_figures(fight, option, goal),
                "cost": f"leaves out {phrases.listed(dropped)}, {cost}" if dropped else cost,
                # The form becomes exactly what was ranked.
                "edits": edits(
                    **dict.fromkeys((*declared, "several"))
                    | option.step
                    | {"new": "damage" in option.step or None, "opened": True}
                ),
            }
        )
    attacker, where = fight[plain(step)["by"]], ""
    if step.do != "hold" and (meters := plain(step).get("meters", apart(attacker, fight[target]))) is not None:
        way = approach(fight, attacker, fight[target], meters) if attacker.status.at else None
        where = f", {approach_words(rounded(meters), way)}" if way else ""
        ranked += closing_in(fight, attacker, fight[target], declared) if way is Approach.TOO_FAR else ()
    goals: list[Goal] = [{"goal": name, "label": label} for name, label in options.GOALS.items()]
    title = f"{attacker.name} against {target}{where}" + (f", not counting {phrases.listed(others)}" if others else "")
    return {"title": title, "goals": goals, "options": ranked}
