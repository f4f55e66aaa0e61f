"""Odds as a line of figures, and the ranked options of the attack form."""

from pyengine.actions import read_step
from pyengine.odds import advice
from pyengine.odds.chances import Chances
from pyengine.parsing.reading import Json, one_of, plain, within
from pyengine.state.fight import Fight
from pyengine.views.controls import edits
from pyengine.wording import options, phrases


def figure(label: str, value: str) -> Json:
    return {"label": label, "value": value}


def figures(fight: Fight, action: str, odds: Chances) -> list[Json]:
    """The chances that matter for this action."""
    if action == "break-free":
        return [figure("free", phrases.percent(odds.hit))]
    chances = {"hit": odds.hit, "wound": odds.wound, "down": odds.down}
    if action == "grapple":
        chances = {"hit": odds.hit, "hold": odds.hold, "down": odds.down}
    elif action == "hold":
        falls = {} if fight[odds.target].has("prone") else {"prone": odds.ends("prone")}
        chances = {"wound": odds.wound, **falls, "down": odds.down}
    return [figure(label, phrases.percent(chance)) for label, chance in chances.items()]


def ranked_figures(fight: Fight, option: advice.Option, goal: str) -> list[Json]:
    """The figure that the goal ranks by, then the others that are not nil."""
    odds = option.chances
    damage = figure("damage", phrases.average(odds.mean_damage))
    by_goal = {"down": figure("down", phrases.percent(odds.down)), "damage": damage}
    first = by_goal.get(goal) or figure("taken alive", phrases.percent(option.alive))
    rest = [each for each in figures(fight, option.step["do"], odds) if each["value"] != "0%"]
    rest = (
        [each for each in rest if each["label"] != "down"]
        if goal == "alive"
        else rest + [damage] * bool(odds.mean_damage)
    )
    return [first, *(each for each in rest if each != first)]


def advice_view(fight: Fight, declared: Json, goal: object) -> Json:
    goal = within("goal", one_of(advice.GOALS), goal)
    step = read_step(declared)
    within("do", one_of(advice.ADVISED), step.do)
    target = step.plans(fight)[0].target
    riposte, ranked = advice.Riposte(), []
    for option in advice.best_options(fight, plain(step), goal):
        ranked.append(
            {
                "label": options.label(fight, option.step),
                "figures": ranked_figures(fight, option, goal),
                "cost": options.cost(fight, option, riposte.after(option), goal),
                # The form becomes exactly what was ranked.
                "edits": edits(**dict.fromkeys((*declared, "several")) | option.step),
            }
        )
    goals = [{"goal": name, "label": label} for name, label in options.GOALS.items()]
    return {"title": f"{plain(step)['by']} against {target}", "goals": goals, "options": ranked}
