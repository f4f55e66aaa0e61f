"""An option in words: what it is, and what it costs."""

from collections.abc import Iterator
from fractions import Fraction

from pyengine.actions import read_step
from pyengine.actions.ranged.blast import Blast
from pyengine.actions.step import Deed
from pyengine.advice.ranking import WeighedStep
from pyengine.book.catalogue import GRENADES, TOXINS
from pyengine.book.objects import OBJECTS
from pyengine.book.power_table import POWERS
from pyengine.book.sleights import SLEIGHTS
from pyengine.book.weapons import UNARMED
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import RANGED
from pyengine.play.last_attacks import MELEE
from pyengine.rules import arms, guns
from pyengine.rules.blast_areas import near
from pyengine.rules.blasts import radius
from pyengine.rules.places import gap
from pyengine.rules.ranges import POINT_BLANK_METERS
from pyengine.rules.situation import Approach, approach, situation
from pyengine.runtime.checks import modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.wording import phrases
from pyengine.wording.actions import OPTION_NAMES, side_effects

GOALS = {"down": "Take them down", "damage": "Most damage", "alive": "Take them alive"}
CHOSEN = {"charging": "charge", "touch_only": "touch only", "sawing": "saw", "electrify": "electrified"}
GRIPS = {
    "one_handed": "in one hand",
    "braced": "braced",
    "oversized": "oversized",
    "undersized": "undersized",
    "specialized": "specialized",
    "free_fall": "Free Fall test",
}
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


def shot_words(shooter: Fighter, step: Json) -> Iterator[str]:
    slot = guns.lookup(shooter, step["weapon"]) if "weapon" in step else None
    thrown = f"{GRENADES[step['grenade']].name} grenade" if "grenade" in step else "Shot"
    yield phrases.gun_name(slot.gun) if slot else step.get("weapon", thrown)
    if "concentrate" in step or step.get("mode") in ("bf", "fa"):
        yield OPTION_NAMES[f"{step['mode']}-{step.get('concentrate', 'hit')}"]
    if step.get("quick_aim"):
        yield "quick aim"
    if thing := step.get("through"):
        yield f"through the {OBJECTS[thing].body.name if thing in OBJECTS else thing}"
    yield from finer_words(step)


def finer_words(step: Json) -> Iterator[str]:
    """The words that end the label of a blow or a shot: the called shot, powers and choices made ahead."""
    yield from [step["called_shot"].replace("-", " ")] if step.get("called_shot") else []
    yield from [f"at the {step['disarm'].replace('-', ' ')}"] if "disarm" in step else []
    if step.get("head"):
        yield "at the head"
    if step.get("suit"):
        yield "at the suit"
    yield from (POWERS[name][0].name for name in step.get("powers", ()))
    if step.get("brink"):
        yield "at a brink"
    yield from [phrases.counted(step["extra_weapons"], "extra weapon")] if "extra_weapons" in step else []
    yield from (texts[step[key]] for key, texts in SETTLED_AHEAD.items() if key in step)


def rounds_used(before: Fighter, after: Fighter) -> int:
    pairs = zip(before.status.ranged, after.status.ranged, strict=False)
    return max(((was.left or 0) - (now.left or 0) for was, now in pairs), default=0)


def own_side_in(fight: Fight, blast: Blast) -> list[str]:
    """Those of the thrower's side who are in the blast. Without a map, only the thrower is known of."""
    explosive = blast.explosive(fight)
    if explosive.at:
        return [name for name in near(fight, explosive, at_most=False) if allied(fight[name], fight[blast.by])]
    meters = explosive.from_blast.get(blast.by, blast.meters)
    return [blast.by] if meters is not None and meters <= radius(explosive) else []


def label(fight: Fight, step: Json) -> str:
    if step["do"] == "hold":
        return phrases.key_name(step["move"])
    if step["do"] == "sleight":
        free = [f"free push for {step['free_push']}"] if "free_push" in step else []
        return ", ".join([SLEIGHTS[step["sleight"]].name, *(["by touch"] if step.get("reach_out") else []), *free])
    spend = step.get("spend", {}).get("attack")
    point = [f"{SPENT[spend]} from a pool"] if spend else []
    fighter = fight[step["by"]]
    if step["do"] in RANGED:
        return ", ".join([*shot_words(fighter, step), *point])
    weapon = arms.among(arms.within_reach(fighter) if step.get("draw") else fighter.ready_weapons, step["weapon"], "")
    words = [phrases.weapon_name(weapon)]
    if step["do"] == "grapple":
        words = ["Grapple" if weapon.id == "unarmed" else f"Grapple with {weapon.name}"]
    words += (text for key, text in CHOSEN.items() if step.get(key))
    words += (
        [f"aggressive {'to hit' if step['aggressive'] == 'hit' else 'for damage'}"] if step.get("aggressive") else []
    )
    if step.get("shock") is False:
        words.append("no shock")
    words += [f"{TOXINS[step['patch']].name} patch"] if "patch" in step else []
    words += [f"sticky {GRENADES[step['sticky']].name} grenade"] if "sticky" in step else []
    words += finer_words(step)
    return ", ".join(words + point)


def with_its_grip(fight: Fight, step: Json) -> str:
    """The label, and how the weapon is held. A button that repeats an attack names all that it carries over."""
    grips = [text for key, text in GRIPS.items() if step.get(key)]
    both_hands = ["in both hands"] if step.get("one_handed") is False else []
    return ", ".join([label(fight, step), *grips, *both_hands, *whereabouts(fight, step)])


def whereabouts(fight: Fight, step: Json) -> Iterator[str]:
    """What an attack will go by, for a button that shows no modifiers. A distance that is only assumed goes unsaid."""
    if step["do"] not in ("shoot", *MELEE):
        return
    attacker, target = fight[step["by"]], fight[step["targets"][0]]
    here = situation(fight, attacker, UNARMED if step["do"] in MELEE else None, target)
    if step["do"] == "shoot":
        far = here.meters and here.meters > POINT_BLANK_METERS
        said = {f"{here.meters or 0:g} m": far, "in melee": here.in_melee, "full move": here.moving}
    else:
        charges = (
            attacker.status.at and "charging" not in step and approach(fight, attacker, target) >= Approach.A_CHARGE
        )
        said = {f"{here.meters or 0:g} m": gap(attacker, target), "charge": charges}
    yield from (words for words, applies in (said | {"smoke": here.through_smoke}).items() if applies)


def cost(fight: Fight, option: WeighedStep, hit_back: Fraction, goal: str) -> str:
    step, before = option.step, fight[option.chances.by]
    after = option.chances.endings[0].fight[before.name]
    costs = [f"hit back {phrases.percent(hit_back)}"] if step["do"] != "hold" else []
    costs += (f"1 {pool.title()}" for pool, points in before.points.items() if after.points[pool] < points)
    if step.get("aggressive"):
        costs.append(f"{phrases.signed(modifier('went-aggressive').value)} Fray")
    if step.get("charging"):
        costs.append("a full move")
    if before.status.at and before.status.cover and not after.status.cover:
        costs.append("leaves cover")
    if step.get("draw"):
        costs.append("a quick action to draw")
    if step.get("quick_aim"):
        costs.append("a quick action to aim")
    costs += [phrases.counted(rounds, "round")] if (rounds := rounds_used(before, after)) > 1 else []
    costs += side_effects(fight, deed) if isinstance(deed := read_step(step), Deed) else []
    if isinstance(deed, Blast) and (caught := own_side_in(fight, deed)):
        costs.append(f"{phrases.listed(caught)} {'are' if caught[1:] else 'is'} in the blast")
    if goal == "alive" and option.fatal:
        costs.append(f"dead or bleeding out {phrases.percent(option.fatal)}")
    return ", ".join(costs)
