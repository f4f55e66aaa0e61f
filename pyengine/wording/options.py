"""An option in words: what it is, and what it costs."""

from fractions import Fraction

from pyengine.actions import read_step
from pyengine.actions.step import Deed
from pyengine.odds.advice import Option
from pyengine.parsing.reading import Json
from pyengine.rules import arms
from pyengine.runtime.checks import modifier
from pyengine.state.fight import Fight
from pyengine.wording import phrases
from pyengine.wording.actions import side_effects

GOALS = {"down": "Take them down", "damage": "Most damage", "alive": "Take them alive"}
CHOSEN = {"charging": "charge", "touch_only": "touch only", "sawing": "saw", "electrify": "electrified"}
SPENT = {"plus-20": phrases.signed(modifier("plus-20").value), "ignore-modifiers": "no modifiers"}
# The choices that a step can make before its roll, by key and value.
SETTLED_AHEAD: dict[str, dict[object, str]] = {
    "deal_damage": {True: "damage on a critical", False: "no damage on a critical"},
    "trigger": {True: "fire the canister", False: "keep the canister"},
    "second_superior": {
        "damage": "second superior for damage",
        "harder": "second superior for a harder check",
        "snatch": "second superior to snatch",
    },
}


def label(fight: Fight, step: Json) -> str:
    if step["do"] == "hold":
        return phrases.key_name(step["move"])
    spend = step.get("spend", {}).get("attack")
    point = [f"{SPENT[spend]} from a pool"] if spend else []
    if step["do"] == "shoot":
        return ", ".join([step.get("weapon", "Shot"), *point])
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
    words += [phrases.counted(step["extra_weapons"], "extra weapon")] if "extra_weapons" in step else []
    words += (texts[step[key]] for key, texts in SETTLED_AHEAD.items() if key in step)
    return ", ".join(words + point)


def cost(fight: Fight, option: Option, hit_back: Fraction, goal: str) -> str:
    step, before = option.step, fight[option.chances.by]
    after = option.chances.endings[0].fight[before.name]
    costs = [f"hit back {phrases.percent(hit_back)}"] * (step["do"] != "hold")
    costs += (f"1 {pool.title()}" for pool, points in before.points.items() if after.points[pool] < points)
    costs += [f"{phrases.signed(modifier('went-aggressive').value)} Fray"] * bool(step.get("aggressive"))
    costs += ["a full move"] * bool(step.get("charging")) + ["a quick action to draw"] * bool(step.get("draw"))
    costs += side_effects(fight, deed) if isinstance(deed := read_step(step), Deed) else []
    costs += [f"dead or bleeding out {phrases.percent(option.fatal)}"] * bool(goal == "alive" and option.fatal)
    return ", ".join(costs)
