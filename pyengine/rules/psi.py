"""Who can use a sleight on whom, and both sides of the Psi test."""

from dataclasses import replace
from math import ceil

from pyengine.book.dice import fifth, half
from pyengine.book.effects import TURNS_A_MINUTE, TURNS_AN_HOUR
from pyengine.book.sleights import SLEIGHTS, Sleight
from pyengine.errors import Refusal
from pyengine.rules import refusals
from pyengine.rules.places import apart
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.rules.target_numbers import against_fear, check, from_gear, target_size
from pyengine.rules.whereabouts import known_distance
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.passing import CHI_DOUBLES_AT, UNRESISTED

# How many meters past close range each further penalty covers, and how much further a sleight can be sustained.
RANGE_STEP = 2
SUSTAINING_SLACK = 10


def is_infected(fighter: Fighter) -> bool:
    return fighter.stats.has("psi") or is_exsurgent(fighter)


def has_a_rating(fighter: Fighter) -> bool:
    """Whether they still fight the infection."""
    return fighter.stats.has("psi") and not is_exsurgent(fighter)


def is_exsurgent(fighter: Fighter) -> bool:
    return "exsurgent" in fighter.stats.bonus


def known(fighter: Fighter) -> list[Sleight]:
    """The sleights on their sheet, whether or not this body can use them."""
    return [SLEIGHTS[name] for name in dict.fromkeys(fighter.sheet.ware) if name in SLEIGHTS]


def cannot_use(fighter: Fighter, sleight: Sleight) -> Refusal | None:
    if sleight.id not in fighter.sheet.ware:
        return refusals.LacksSleight(fighter.name, sleight.name)
    if any(each.id == "inhibitor" and each.about == UNRESISTED for each in fighter.status.effects):
        return refusals.Inhibited(fighter.name)
    if not fighter.stats.has(sleight.id):
        return refusals.NoLivingBrain(fighter.name)
    if sleight.chi and fighter.infection >= CHI_DOUBLES_AT:
        return refusals.DoubledAlready(fighter.name, sleight.name)
    return None if fighter.stats.level("psi") >= sleight.level else refusals.NoPsi(fighter.name)


def usable(fighter: Fighter) -> list[Sleight]:
    """Their psi-gamma sleights that work now, the harmful ones first."""
    if not fighter.stats.has("psi"):
        return []
    own = (each for each in known(fighter) if not each.chi and not cannot_use(fighter, each))
    return sorted(own, key=lambda each: (each.does != "damage", not each.harms, each.name))


def cannot_target(fighter: Fighter, sleight: Sleight, target: Fighter) -> Refusal | None:
    if target.name == fighter.name:
        return (
            refusals.NotOnOneself(fighter.name, sleight.name)
            if "not-self" in sleight.flags or "everyone" in sleight.flags
            else None
        )
    if sleight.aim == "self":
        return refusals.OnlyOnOneself(fighter.name, sleight.name)
    if not (target.stats.biomorph or is_exsurgent(target)) or target.stats.immune("psi") or target.has(Condition.DEAD):
        return refusals.NoMindToReach(target.name)
    if "animals" in sleight.flags and not target.stats.has("animal") and not target.sheet.unknown:
        return refusals.OnlyOnAnimals(target.name, sleight.name)
    locked = any(each.id == "locked-out" and each.against == target.name for each in fighter.status.effects)
    return refusals.LockedOut(fighter.name, target.name) if locked else None


def range_factor(target: Fighter, *, pushed: bool) -> int:
    return 1 + is_infected(target) + pushed


def by_range(meters: float | None, factor: int) -> Modifier:
    if meters is None or meters <= factor * CLOSE_METERS:
        return modifier("psi-point-blank", meters is not None and meters <= factor * POINT_BLANK_METERS)
    return modifier("psi-range", ceil((meters - factor * CLOSE_METERS) / RANGE_STEP))


def jamming(fight: Fight, *ends: Fighter) -> int:
    """The strongest field that either end of a sleight is in. Without a distance, everyone is taken to be near."""

    def meters(jammer: Fighter, end: Fighter) -> float:
        known = apart(jammer, end) if jammer.status.at and end.status.at else known_distance(jammer, end)
        return 0 if jammer is end else known or 0

    jammers = (each for each in fight.fighters if "jams" in each.stats.bonus)
    fields = ((each, item.effects.get("jams"), level) for each in jammers for item, level in each.stats.items)
    return max((level for each, far, level in fields for end in ends if far and meters(each, end) <= far), default=0)


def against_them(fight: Fight, sleight: Sleight, target: Fighter) -> list[Modifier]:
    """What the target's brain does to the Psi test. A nanoplague stands in for a living one."""
    found = [] if is_exsurgent(target) else from_gear(target, "psi_on")
    if "senses" in sleight.flags:
        found += from_gear(target, "psi_sensed")
    if "everyone" in sleight.flags:
        found += [*from_gear(target, "scrambles"), target_size(fight, target)]
    return found


def resistance(fight: Fight, sleight: Sleight, target: Fighter, *, halved: bool) -> Test:
    test = check(fight, target, "wil", Purpose.DEFENSE)
    if halved:
        test = replace(test, skill=f"Half {test.skill}", base=half(test.base))
    return test.plus(
        *from_gear(target, "psi_defense"),
        *(against_fear(fight, target) if "fear" in sleight.flags else ()),
        modifier("guarded-mind", target.is_under("guarded-mind")),
    )


def duration(fighter: Fighter, sleight: Sleight) -> int | None:
    """In turns, for one that lasts a fifth of WIL."""
    unit = {"turns": 1, "minutes": TURNS_A_MINUTE, "hours": TURNS_AN_HOUR}.get(sleight.lasts)
    return unit and unit * max(1, fifth(fighter.sheet.wil))
