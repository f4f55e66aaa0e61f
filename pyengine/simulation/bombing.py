"""Where a grenade, a missile or a power that strikes an area pays most, with no friend in the way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile
from math import dist

from pyengine.actions.ranged.blast import by_hand
from pyengine.actions.use_power import UsePower
from pyengine.book.catalogue import BLASTS
from pyengine.book.guns import Gun
from pyengine.book.power_table import Moment
from pyengine.play.arsenal import Means, ranged_means
from pyengine.play.budget import MOST_RANGES_THROWN
from pyengine.play.stand_ins import StandIn
from pyengine.rules import blasts, ranges
from pyengine.rules.damage import stages, static_total
from pyengine.rules.places import place_of
from pyengine.rules.situation import Approach
from pyengine.runtime.events import Scaled, Scaling
from pyengine.simulation.judgment import NOTHING, Pick, roughly
from pyengine.simulation.sizing_up import Course, Foe, Sizing
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive
from pyengine.state.points import Point, heading, meters_between, onward, rounded

MOST_MARKS = 3
# A mark may be so many meters behind a foe, and a friend has to be so many clear of the blast, since a throw may stray.
BEHIND = 3
MARGIN = 1
# A power without a test strikes all around, so it is not used with a friend so near to its nearest victim.
POWER_METERS = 10


def has_explosives(fighter: Fighter) -> bool:
    return bool(fighter.status.grenades) or any(each.bursts for each in fighter.status.ranged)


@lru_cache(1024)
def footprint(place: Fight, explosive: Explosive, victim: StandIn) -> list[float]:
    """By meters from where it goes off: the share of its force that an average blast still has for this victim."""

    def through(meters: int) -> int:
        damage = blasts.blast_damage(place, explosive, victim.target, meters)
        return (
            stages(damage, Scaled(static_total(damage.parts), Scaling.FIXED), victim.target)[-1].total if damage else 0
        )

    most, radius = through(0), blasts.radius(explosive)
    whole = radius if BLASTS[explosive.grenade].area == "uniform" else 0
    shares = (1 if meters <= whole else through(meters) / max(1, most) for meters in count())
    found = list(takewhile(bool, shares))
    # Inside its radius it knocks down even those whom it cannot hurt.
    return found + [0] * (radius + 1 - len(found))


class Throw:
    """One kind of explosive, in the hands of the fighter whose go it is."""

    def __init__(self, now: Sizing, means: Means, explosive: Explosive) -> None:
        self.now, self.means, self.explosive = now, means, explosive
        self.arm = means.arm if isinstance(means.arm, Gun) else by_hand(now.fighter)

    def footprint(self, name: str) -> list[float]:
        judge = self.now.judge
        if (found := judge.footprints.get(key := (self.explosive.grenade, self.explosive.size, name))) is None:
            found = judge.footprints[key] = footprint(judge.place, self.explosive, judge.as_foe[name])
        return found

    def spares_friends(self, mark: Point) -> bool:
        for each in (self.now.fighter, *self.now.friends):
            is_near = dist(mark, place_of(each)) < len(self.footprint(each.name)) + MARGIN
            if is_near and not each.has(Condition.DEAD):
                return False
        return True

    def pick(self, foe: Foe, meters: float | None) -> Pick:
        """With the mark so many meters from the thrower, and this foe on it."""
        now, judge = self.now, self.now.judge
        here = now.situation(foe, in_melee=bool(now.at) and now.in_melee)
        here = here._replace(meters=meters and roughly(meters)) if now.at else here
        if (found := now.footing.picks.get(key := (foe.shape, here, *self.means.keys.values()))) is None:
            attack = judge.pair(now.footing, foe.shape).blast(self.means)
            away = ranges.distance(judge.place, self.arm, here.meters)
            is_wild = self.arm is not self.means.arm and away.multiples > MOST_RANGES_THROWN
            shift = judge.shift(self.arm, here, ranges.nearest_shot(judge.place, self.arm))
            usable = attack and not is_wild and not ranges.too_close("", self.arm, away)
            picks = [judge.pick(now.footing, foe.shape, attack, shift)] if attack and usable else []
            found = judge.keep(now.footing, key, picks)
        return found

    def at(self, foe: Foe, mark: Point) -> Course:
        meters, value = meters_between(place_of(self.now.fighter), mark), 0.0
        for each in self.now.foes:
            shares, away = self.footprint(each.fighter.name), rounded(dist(mark, place_of(each.fighter)))
            if away < len(shares):
                value += shares[away] * self.pick(each, meters).worth * each.danger
        aim = foe.fighter.name if mark == foe.fighter.status.at else list(mark)
        return Course(value, foe, self.pick(foe, meters), aim={"mark": aim})

    def courses(self) -> Iterator[Course]:
        if not (here := self.now.at):
            # Nobody knows who stands where, so a missile catches only its target.
            for foe in self.now.foes:
                pick = self.pick(foe, None)
                yield Course(pick.worth * foe.danger, foe, pick)
            return
        for foe in self.now.foes[:MOST_MARKS]:
            there = place_of(foe.fighter)
            if self.spares_friends(there):
                yield self.at(foe, there)
            elif self.spares_friends(behind := onward(there, heading(here, there), BEHIND)):
                yield self.at(foe, behind)


def blast_courses(now: Sizing) -> Iterator[Course]:
    """Without a map, nobody throws a grenade."""
    for means in ranged_means(now.fighter):
        if means.keys["do"] == "blast" and (now.at or "weapon" in means.keys):
            attack = now.judge.pair(now.footing, now.foes[0].shape).blast(means)
            if attack and attack.explosive:
                yield from Throw(now, means, attack.explosive).courses()


def power_courses(now: Sizing) -> Iterator[Course]:
    """One with a test is used on one foe, and one without on all who are within a charge."""
    if Moment.ACTION not in now.fighter.stats.powers:
        return
    near = [each for each in now.foes if now.reach(each) is not Approach.TOO_FAR]
    for idle in UsePower.variants(now.fight, now.fighter) if near else ():
        picks = [(foe, power_pick(now, foe, idle["power"])) for foe in near]
        for foe, pick in picks:
            if pick.attack and pick.attack.attack:
                yield Course((pick.worth - now.cover) * foe.danger, foe, pick, aim={"targets": [foe.fighter.name]})
        (first, pick), mark = picks[0], near[0].fighter.status.at
        friends = (each for each in now.friends if not each.has(Condition.DEAD))
        if (
            pick.attack
            and not pick.attack.attack
            and all(mark and dist(mark, place_of(each)) > POWER_METERS for each in friends)
        ):
            value = sum(pick.worth * foe.danger for foe, pick in picks)
            yield Course(value, first, pick, aim={"targets": [each.fighter.name for each in near]})


def power_pick(now: Sizing, foe: Foe, power: str) -> Pick:
    menu = now.judge.pair(now.footing, foe.shape).powers()
    return next((now.judge.pick(now.footing, foe.shape, it) for it in menu if it.choices["power"] == power), NOTHING)
