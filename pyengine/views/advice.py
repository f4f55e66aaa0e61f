"""Odds as a line of figures, and the ranked options of the attack form."""

from fractions import Fraction

from pyengine.actions import read_step
from pyengine.advice import ranking
from pyengine.advice.candidates import foe
from pyengine.advice.riposte import Riposte
from pyengine.errors import InputError
from pyengine.odds.chances import Chances
from pyengine.parsing.reading import Json, one_of, plain, within
from pyengine.replies.fights import Figure
from pyengine.replies.odds import Advice, Goal, Ranked
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.views.controls import edits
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


def advice_view(fight: Fight, declared: Json, goal: object) -> Advice:
    goal = within("goal", one_of(ranking.GOALS), goal)
    step = read_step(declared)
    within("do", one_of(ranking.ADVISED), step.do)
    first = step.plans(fight)[0].target
    if "by" not in plain(step):
        raise InputError("is required: advice is for a fighter", "by")
    target = foe(plain(step)) if step.do == "blast" else first
    others = [name for name in step.aimed_at if name != target]
    riposte, ranked = Riposte(), list[Ranked]()
    for option in ranking.best_options(fight, plain(step), goal):
        dropped = [name for name in others if name not in option.step["targets"]]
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
    goals: list[Goal] = [{"goal": name, "label": label} for name, label in options.GOALS.items()]
    title = f"{plain(step)['by']} against {target}" + (f", not counting {phrases.listed(others)}" if others else "")
    return {"title": title, "goals": goals, "options": ranked}
