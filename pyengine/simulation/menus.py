"""The attacks that one stand-in has against another, weighed once and kept for every fight that has the two in it."""

from collections.abc import Callable, Hashable
from operator import gt, le
from typing import NamedTuple

from pyengine.book.guns import Gun
from pyengine.play.arsenal import Means
from pyengine.play.hits import PARTS
from pyengine.play.stand_ins import StandIn
from pyengine.play.worth import Appraisal, AppraisedAttack
from pyengine.rules import ranges, shots
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.state.fight import Fight

Menu = list[AppraisedAttack]
MOST_PAIRS = 1000
# Past close range, in meters. The book's ranges are all multiples of it.
GRAIN = 5
# Shifts of the two target numbers, and the parts of the foe that are left: a sure hit, a long shot and a last blow.
EXTREMES = ((20, -20, PARTS), (-30, 0, PARTS), (-30, 0, 1))


def without_the_worst(menu: Menu) -> Menu:
    """Without each attack that another beats at every extreme, and needs no more than."""
    worths = {each: [each.worth(*extreme) for extreme in EXTREMES] for each in menu}

    def beats(one: AppraisedAttack, other: AppraisedAttack) -> bool:
        needs = ((it.takes_time, it.takes_point, it.rounds, it.grabs) for it in (one, other))
        return one.gun == other.gun and all(map(le, *needs)) and all(map(gt, worths[one], worths[other]))

    return [each for each in menu if any(worths[each]) and not any(beats(one, each) for one in menu)]


class Thinking(Exception):
    """A slow piece of work is done and kept. The go starts again, so that a batch can end in between."""


class Volleys(NamedTuple):
    """Shots that were weighed from `meters` away. They serve wherever the range changes only the target number."""

    meters: float | None
    menu: Menu


class Pair:
    def __init__(self, own: StandIn, foe: StandIn, place: Fight) -> None:
        self.own, self.foe, self.place = own, foe, place
        self.menus: dict[Hashable, Menu] = {}
        self.volleys: dict[float | None, Volleys] = {}

    def appraisal(self, meters: float | None = None, hold: int | None = None) -> Appraisal:
        return Appraisal(self.own, self.foe, self.place, {"meters": meters}, hold)

    def kept(self, key: Hashable, weigh: Callable[[], Menu]) -> Menu:
        if key not in self.menus:
            self.menus[key] = weigh()
            raise Thinking
        return self.menus[key]

    def blows(self, hold: int | None = None) -> Menu:
        """`hold` is for how many more turns the attacker's hold on this foe lasts, if there is one."""
        return self.kept(hold, lambda: without_the_worst(self.appraisal(hold=hold).blows()))

    def charges(self) -> Menu:
        blows = self.blows()
        return self.kept("charges", lambda: self.appraisal().as_charges(blows))

    def disarms(self) -> Menu:
        blows = self.blows()
        return self.kept("disarms", lambda: self.appraisal().disarms(blows))

    def powers(self) -> Menu:
        return self.kept("powers", lambda: self.appraisal().powers())

    def sleights(self) -> Menu:
        return self.kept("sleights", lambda: self.appraisal().sleights())

    def blast(self, means: Means) -> AppraisedAttack | None:
        """From as near as it can be made."""
        meters = ranges.nearest_shot(self.place, means.arm) if isinstance(means.arm, Gun) else CLOSE_METERS
        weighed = self.kept(tuple(means.keys.items()), lambda: [*filter(None, [self.appraisal(meters).of(means, {})])])
        return weighed[0] if weighed else None

    def shots(self, meters: float | None) -> Volleys:
        """From the first usual distance at which the guns do the same, whichever distance was asked for first."""
        if meters not in self.volleys:
            usual = CLOSE_METERS, POINT_BLANK_METERS, *range(CLOSE_METERS + GRAIN, int(meters or 0) + 2 * GRAIN, GRAIN)
            here = self.at_range(meters)
            alike = next((each for each in usual if self.at_range(each) == here), meters)
            menu = self.kept(("shots", alike), lambda: without_the_worst(self.appraisal(alike).shots()))
            self.volleys[meters] = Volleys(alike, menu)
        return self.volleys[meters]

    def at_range(self, meters: float | None) -> list[Hashable]:
        """All that the range does to each gun, but for its target number."""
        aways = ((gun, ranges.distance(self.place, gun, meters)) for gun in self.own.attacker.status.ranged)
        return [
            (shots.shot_damage(self.place, gun, self.foe.target, away), ranges.too_close("", gun, away))
            for gun, away in aways
        ]


PAIRS: dict[Hashable, Pair] = {}


def pair(own: StandIn, foe: StandIn, place: Fight) -> Pair:
    """`place` is a fight with nobody in it."""
    key = own, foe, place.surroundings
    if (found := PAIRS.get(key)) is None:
        if len(PAIRS) >= MOST_PAIRS:
            PAIRS.clear()
        found = PAIRS[key] = Pair(own, foe, place)
    return found
