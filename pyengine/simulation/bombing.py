"""Where a grenade or a missile pays most, with no friend in the way."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import count, takewhile
from math import dist

from pyengine.actions.ranged.blast import by_hand
from pyengine.book.catalogue import BLASTS
from pyengine.book.guns import Gun
from pyengine.play.arsenal import Means, ranged_means
from pyengine.play.budget import MOST_RANGES_THROWN
from pyengine.play.stand_ins import StandIn
from pyengine.rules import blasts, ranges
from pyengine.rules.damage import stages, static_total
from pyengine.rules.places import place_of
from pyengine.rules.situation import Situation
from pyengine.runtime.events import Scaled, Scaling
from pyengine.simulation.judgment import Judge, Pick, best_of
from pyengine.simulation.sizing_up import Course, Foe, Sizing
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive
from pyengine.state.points import Point, heading, meters_between, onward

MOST_MARKS = 2
# A mark may be so many meters behind a foe, and a friend has to be so many clear of the blast, since a throw may stray.
BEHIND = 3
MARGIN = 1


@lru_cache(1024)
def footprint(place: Fight, explosive: Explosive, victim: StandIn) -> list[float]:
    """By meters from where it goes off: the share of its force that an average blast still has for this victim."""

    def through(meters: int) -> int:
        if not (damage := blasts.blast_damage(place, explosive, victim.target, meters)):
            return 0
        return stages(damage, Scaled(static_total(damage.parts), Scaling.FIXED), victim.target)[-1].total

    most, radius = through(0), blasts.radius(explosive)
    whole = radius if BLASTS[explosive.grenade].area == "uniform" else 0
    shares = (1 if meters <= whole else through(meters) / max(1, most) for meters in count())
    found = list(takewhile(bool, shares))
    # Inside its radius it knocks down even those whom it cannot hurt.
    return found + [0] * (radius + 1 - len(found))


class Bomb:
    """One kind of explosive, in one fighter's hands."""

    def __init__(self, judge: Judge, owner: Fighter, means: Means, explosive: Explosive) -> None:
        self.means, self.arm = means, means.arm if isinstance(means.arm, Gun) else by_hand(owner)
        self.footprints = {name: footprint(judge.place, explosive, each) for name, each in judge.as_foe.items()}

    def clearance(self, mark: Point, friends: list[Fighter]) -> float:
        """How many meters the friend who is most at risk stands clear of it."""
        return min([dist(mark, place_of(each)) - len(self.footprints[each.name]) for each in friends]) - MARGIN

    def pick(self, now: Sizing, foe: Foe, meters: int) -> Pick:
        """With the mark so many meters from the thrower, and this foe on it."""
        judge, here = now.judge, now.situation(foe, meters, now.in_melee)
        if (found := now.footing.picks.get(key := (foe.shape, here, *self.means.keys.values()))) is None:
            attack, situation = judge.pair(now.footing, foe.shape).blast(self.means), Situation(*here)
            away = ranges.distance(judge.place, self.arm, situation.meters)
            is_wild = self.arm is not self.means.arm and away.multiples > MOST_RANGES_THROWN
            shift = judge.shift(self.arm, situation, ranges.nearest_shot(judge.place, self.arm))
            menu = [attack] if attack and not is_wild and not ranges.too_close("", self.arm, away) else []
            found = judge.keep(
                now.footing, key, best_of(menu, now.footing, foe.shape, {each.gun: shift for each in menu})
            )
        return found

    def at(self, now: Sizing, foe: Foe, mark: Point) -> Course:
        meters, value = meters_between(now.at, mark), 0.0
        for each in now.foes:
            shares, away = self.footprints[each.fighter.name], meters_between(mark, each.at)
            if away < len(shares):
                value += shares[away] * self.pick(now, each, meters).worth * each.danger
        aim = foe.fighter.name if mark == foe.at else list(mark)
        return Course(value, foe, self.pick(now, foe, meters), aim={"mark": aim})

    def courses(self, now: Sizing) -> Iterator[Course]:
        if not now.mapped:
            # Nobody knows who stands where, so a missile catches only its target.
            picks = ((foe, self.pick(now, foe, 0)) for foe in now.foes)
            yield from (Course(pick.worth * foe.danger, foe, pick) for foe, pick in picks)
            return
        safe_from = len(self.footprints[now.fighter.name]) + MARGIN - BEHIND
        marks = [each for each in now.foes if each.meters >= safe_from][:MOST_MARKS]
        friends = [now.fighter, *(each for each in now.friends() if not each.has(Condition.DEAD))] if marks else []
        for foe in marks:
            if (clear := self.clearance(foe.at, friends)) >= 0:
                yield self.at(now, foe, foe.at)
            elif (
                clear >= -BEHIND
                and self.clearance(mark := onward(foe.at, heading(now.at, foe.at), BEHIND), friends) >= 0
            ):
                yield self.at(now, foe, mark)


class Bombing:
    def __init__(self) -> None:
        self.bombs: dict[Hashable, list[Bomb]] = {}

    def courses(self, now: Sizing) -> Iterator[Course]:
        if (bombs := self.bombs.get(key := (now.footing.stand_in, *now.fighter.status.grenades))) is None:
            bombs = self.bombs[key] = list(self.carried(now))
        for bomb in bombs:
            yield from bomb.courses(now)

    def carried(self, now: Sizing) -> Iterator[Bomb]:
        """Without a map, nobody throws a grenade."""
        for means in ranged_means(now.fighter):
            if means.keys["do"] == "blast" and (now.mapped or "weapon" in means.keys):
                attack = now.judge.pair(now.footing, now.foes[0].shape).blast(means)
                if attack and attack.explosive:
                    yield Bomb(now.judge, now.fighter, means, attack.explosive)
