"""The use of a power that takes a fighter's action. Those that are options of an attack are weighed with it."""

from collections.abc import Iterator

from pyengine.actions.use_power import UsePower
from pyengine.rules.places import around
from pyengine.rules.situation import Approach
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
