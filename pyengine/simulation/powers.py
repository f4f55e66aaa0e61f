"""The use of a power or a sleight that takes an action. A power that is an option of an attack is weighed with it."""

from collections.abc import Iterator

from pyengine.actions.use_power import UsePower
from pyengine.rules import psi
from pyengine.rules.places import around
from pyengine.rules.shots import cover_modifier
from pyengine.rules.situation import Approach, situation
from pyengine.runtime.checks import CAP, modifier
from pyengine.simulation.judgment import Pick, best_of
from pyengine.simulation.sizing_up import Course, Foe, Sizing
from pyengine.state.conditions import Condition

# A power without a test strikes all around, so it is not used with a friend so near to its nearest victim.
CLEAR_METERS = 10


def pick_of(now: Sizing, foe: Foe, power: str) -> Pick:
    menu = now.judge.pair(now.footing, foe.shape).powers()
    return best_of([each for each in menu if each.choices["power"] == power], now.footing, foe.shape, {None: 0})


def spares_friends(now: Sizing, foe: Foe) -> bool:
    near = around(now.friends(), foe.at, CLEAR_METERS) if now.mapped else now.friends()
    return all(each.has(Condition.DEAD) for each in near)


def power_courses(now: Sizing) -> Iterator[Course]:
    """One with a test is used on one foe, and one without on all who are within a charge."""
    near = [each for each in now.foes if now.reach(each) is not Approach.TOO_FAR]
    for idle in UsePower.variants(now.fight, now.fighter) if near else ():
        picks = [(foe, pick_of(now, foe, idle["power"])) for foe in near]
        for foe, pick in picks:
            if pick.attack and pick.attack.attack:
                yield Course((pick.worth - now.cover) * foe.danger, foe, pick, aim={"targets": [foe.fighter.name]})
        first, pick = picks[0]
        if pick.attack and not pick.attack.attack and spares_friends(now, first):
            value = sum(pick.worth * foe.danger for foe, pick in picks)
            yield Course(value, first, pick, aim={"targets": [each.fighter.name for each in near]})


def sleight_courses(now: Sizing) -> Iterator[Course]:
    """From where the async stands, and only as far as the cap on modifiers would not flatter it."""
    harmful = next((each for each in psi.usable(now.fighter) if each.harms), None)
    for foe in now.foes if harmful else ():
        here = situation(now.fight, now.fighter, None, foe.fighter)
        by_range = psi.by_range(here.meters, psi.range_factor(foe.fighter, pushed=False)).value
        if harmful and by_range > -CAP and not psi.cannot_target(now.fighter, harmful, foe.fighter):
            jammed = modifier("jammed", psi.jamming(now.fight, now.fighter, foe.fighter))
            shift = by_range + cover_modifier(here.cover).value + jammed.value
            pick = best_of(now.judge.pair(now.footing, foe.shape).sleights(), now.footing, foe.shape, {None: shift})
            yield Course(pick.worth * foe.danger, foe, pick, aim={"targets": [foe.fighter.name]})
