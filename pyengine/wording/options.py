"""An option in words: what it is, and what it costs."""

from fractions import Fraction

from pyengine.odds.advice import Option
from pyengine.parsing.reading import Json
from pyengine.rules import arms
from pyengine.runtime.checks import modifier
from pyengine.state.fight import Fight
from pyengine.wording import phrases

GOALS = {"down": "Take them down", "damage": "Most damage", "alive": "Take them alive"}
CHOSEN = {"charging": "charge", "touch_only": "touch only", "sawing": "saw", "electrify": "electrified"}


def label(fight: Fight, step: Json) -> str:
    if step["do"] == "hold":
        return phrases.key_name(step["move"])
    plus_20 = [f"{phrases.signed(modifier('plus-20').value)} from a pool"] if step.get("spend") else []
    if step["do"] == "shoot":
        return ", ".join([step.get("weapon", "Shot"), *plus_20])
    fighter = fight[step["by"]]
    weapon = arms.among(fighter.stowed_weapons if step.get("draw") else fighter.ready_weapons, step["weapon"], "")
    words = [phrases.weapon_name(weapon)]
    if step["do"] == "grapple":
        words = ["Grapple" if weapon.id == "unarmed" else f"Grapple with {weapon.name}"]
    words += (text for key, text in CHOSEN.items() if step.get(key))
    words += (
        [f"aggressive {'to hit' if step['aggressive'] == 'hit' else 'for damage'}"] if step.get("aggressive") else []
    )
    words += [step["called_shot"].replace("-", " ")] if step.get("called_shot") else []
    return ", ".join(words + plus_20)


def cost(fight: Fight, option: Option, hit_back: Fraction, goal: str) -> str:
    step, before = option.step, fight[option.chances.by]
    after = option.chances.endings[0].fight[before.name]
    costs = [f"hit back {phrases.percent(hit_back)}"] * (step["do"] != "hold")
    costs += (f"1 {pool.title()}" for pool, points in before.points.items() if after.points[pool] < points)
    costs += [f"{phrases.signed(modifier('went-aggressive').value)} Fray"] * bool(step.get("aggressive"))
    costs += ["a full move"] * bool(step.get("charging")) + ["a quick action to draw"] * bool(step.get("draw"))
    costs += [f"dead or bleeding out {phrases.percent(option.fatal)}"] * bool(goal == "alive" and option.fatal)
    return ", ".join(costs)
