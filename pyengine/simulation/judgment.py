"""The best blow or shot that a fighter has at a foe, as both now are. Each answer is kept, since most come up again."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from typing import NamedTuple

from pyengine.actions.ranged.firing import footing as footing_modifiers
from pyengine.book.guns import Gun
from pyengine.play.budget import TURN_SIZE, room_left
from pyengine.play.hits import PARTS, fitness
from pyengine.play.stand_ins import StandIn, stand_in
from pyengine.play.worth import AppraisedAttack
from pyengine.rules import ranges, shots
from pyengine.rules.defense import defenseless
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.rules.situation import Approach, Situation
from pyengine.runtime.checks import modifier
from pyengine.simulation.menus import GRAIN, Menu, Pair, pair
from pyengine.simulation.plain import guns_of
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied

# A foe's danger is what they would do to so many of the fighter's side.
MOST_ALLIES_WEIGHED = 2
MOST_KNOWN = 20_000
# What is kept of an attack's worth when a reload must come first.
AFTER_A_RELOAD = 0.5
# And of a try for a hold, when other foes can hit the holder, and when a miss ends a run within the foe's reach.
IN_A_CROWD = 0.8
AT_A_RUN = 0.5
# How much less pressing a foe is for each point of their penalty, and while they can do nothing.
DANGER_PER_POINT = 0.01
DANGER_WHEN_HELPLESS = 0.4
LEAST_DANGER = 0.03

# Of the target number, by the place of each gun in its owner's list. None is for all else.
Shifts = dict[int | None, int]
# The fields of a `Situation`. Several are made in each go, and a plain tuple is far quicker to make.
Firing = tuple[float | None, bool, bool, str | None, bool, bool, bool]


class Pick(NamedTuple):
    worth: float
    attack: AppraisedAttack | None
    # Whether its gun has to be filled first, which is then all that the fighter does.
    reloads: bool = False


NOTHING = Pick(0, None)


@dataclass(eq=False, slots=True)
class Footing:
    """All that a fighter's own state has to do with their choice of attack. Those who are alike share one."""

    stand_in: StandIn
    penalty: int
    # Whether there is time to draw or aim as well as attack.
    has_time: bool
    gun_is_hot: bool
    has_point: bool
    # The rounds in each gun, near enough.
    rounds: tuple[int | None, ...]
    picks: dict[Hashable, Pick] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Shape:
    """All that a foe's state has to do with it."""

    stand_in: StandIn
    # The shift of their defense, if they have one.
    defense: int | None
    parts_left: int
    prone: bool
    # How much of their usual danger they still are.
    danger: float


class Menace(NamedTuple):
    """What one fighter's best blow and best shot are worth against another, as both began."""

    blow: float
    shot: float


def has_time(fighter: Fighter) -> bool:
    return room_left(fighter) >= TURN_SIZE


def firing(meters: float, foe: Fighter, in_melee: bool, from_cover: bool, running: bool) -> Firing:
    """The meters are rounded up to where a range may change, so that each step of a chase is not weighed anew."""
    if meters > CLOSE_METERS:
        meters = GRAIN * ceil(meters / GRAIN)
    else:
        meters = CLOSE_METERS if meters > POINT_BLANK_METERS else POINT_BLANK_METERS
    return meters, in_melee, from_cover, foe.status.cover, False, running, False


def best_of(menu: Menu, own: Footing, foe: Shape, shifts: Shifts, of_a_hold: float = 1) -> Pick:
    """`of_a_hold` is the share of its worth that a try for a hold keeps."""
    most, best, reloads = 0.0, None, False
    for attack in menu:
        gun, is_dry = attack.gun, False
        if (attack.takes_time and not own.has_time) or (attack.takes_point and not own.has_point):
            continue
        if gun is not None:
            if own.gun_is_hot:
                continue
            left = own.rounds[gun]
            is_dry = left is not None and left < attack.rounds
        worth = attack.worth(own.penalty + shifts[gun], foe.defense, foe.parts_left)
        worth *= AFTER_A_RELOAD if is_dry else of_a_hold if attack.grabs else 1
        if worth > most:
            most, best, reloads = worth, attack, is_dry
    return Pick(most, best, reloads)


class Judge:
    def __init__(self, start: Fight) -> None:
        self.start, self.place = start, start.between()
        # Each foe is weighed as they were armed and armored at the start.
        self.as_foe = {each.name: stand_in(start, each) for each in start.fighters}
        self.menaces: dict[tuple[str, str], Menace] = {}
        self.dangers: dict[str, dict[str, float]] = {name: {} for name in start.places}
        self.friends = {
            one.name: [each.name for each in start.fighters if each is not one and allied(each, one)]
            for one in start.fighters
        }
        self.forget()

    def forget(self) -> None:
        """All that is quick to work out again is forgotten now and then, so that a long run takes no more memory."""
        self.footings: dict[Hashable, Footing] = {}
        self.shapes: dict[Hashable, Shape] = {}
        self.approaches: dict[Hashable, Approach] = {}
        self.shifts: dict[Hashable, Shifts] = {}
        self.known = 0

    def count_one(self) -> None:
        self.known += 1
        if self.known > MOST_KNOWN:
            self.forget()

    def pair(self, own: Footing, foe: Shape) -> Pair:
        return pair(own.stand_in, foe.stand_in, self.place)

    def footing(self, fight: Fight, fighter: Fighter, *, has_point: bool) -> Footing:
        loads, in_time = guns_of(fighter), has_time(fighter)
        if (found := self.footings.get(state := (fight.bearing(fighter), loads, in_time, has_point))) is None:
            key = stand_in(fight, fighter), fitness(fight, fighter), in_time, fighter.is_under("cooling"), has_point
            made = Footing(*key, tuple(gun.left for gun in fighter.status.ranged))
            self.count_one()
            found = self.footings[state] = self.footings.setdefault((key, loads), made)
        return found

    def shape(self, fight: Fight, foe: Fighter) -> Shape:
        parts_left = max(1, ceil(PARTS - PARTS * foe.status.damage / foe.stats.durability))
        if (found := self.shapes.get(state := (fight.bearing(foe), parts_left))) is None:
            penalty, guard = fitness(fight, foe), modifier("full-defense", bool(foe.has(Condition.FULL_DEFENSE))).value
            danger = DANGER_WHEN_HELPLESS if foe.has(*HELPLESS) else max(0.3, 1 + DANGER_PER_POINT * penalty)
            defense = None if defenseless(foe) else penalty + guard
            key = self.as_foe[foe.name], defense, parts_left, bool(foe.has(Condition.PRONE)), danger
            self.count_one()
            found = self.shapes[state] = self.shapes.setdefault(key, Shape(*key))
        return found

    def blow(
        self, own: Footing, foe: Shape, reach: Approach, hold: int | None, in_a_crowd: bool, may_disarm: bool
    ) -> Pick:
        """`reach` is `A_STEP` only where there is room for a charge."""
        if (found := own.picks.get(key := (foe, reach, hold, in_a_crowd, may_disarm))) is None:
            both = self.pair(own, foe)
            menu = [] if reach is Approach.A_CHARGE else both.blows(hold)
            menu = menu + both.disarms() if menu and may_disarm else menu
            menu = menu if reach is Approach.AT_HAND else menu + both.charges()
            of_a_hold = (IN_A_CROWD if in_a_crowd else 1) * (AT_A_RUN if reach is Approach.A_CHARGE else 1)
            over = modifier("prone-target", foe.prone).value
            found = self.keep(own, key, best_of(menu, own, foe, {None: over}, of_a_hold))
        return found

    def shot(self, own: Footing, foe: Shape, here: Firing) -> Pick:
        if (found := own.picks.get(key := (foe, here))) is None:
            weighed_at, menu = self.pair(own, foe).shots(here[0])
            if (shifts := self.shifts.get(at := (own.stand_in, here, weighed_at))) is None:
                situation = Situation(*here)
                cover = shots.cover_modifier(situation.cover).value
                guns = own.stand_in.attacker.status.ranged
                shifts = self.shifts[at] = {
                    place: cover + self.shift(gun, situation, weighed_at) for place, gun in enumerate(guns)
                }
            found = self.keep(own, key, best_of(menu, own, foe, shifts))
        return found

    def shift(self, gun: Gun, here: Situation, weighed_at: float | None) -> int:
        """What the situation does to an attack from afar that was weighed in the open, from so many meters."""
        now, then = (ranges.distance(self.place, gun, meters) for meters in (here.meters, weighed_at))
        modifiers = *ranges.range_modifiers(gun, now), *footing_modifiers(gun, here)
        return sum(each.value for each in modifiers) - sum(each.value for each in ranges.range_modifiers(gun, then))

    def keep(self, own: Footing, key: Hashable, pick: Pick) -> Pick:
        own.picks[key] = pick
        self.count_one()
        return pick

    def menace(self, by: str, to: str) -> Menace:
        if (found := self.menaces.get((by, to))) is None:
            both = pair(self.as_foe[by], self.as_foe[to], self.place)
            menus = both.blows(), both.shots(CLOSE_METERS).menu if self.start[by].status.ranged else ()
            blow, shot = (max((each.worth() for each in menu), default=0) for menu in menus)
            if self.start[by].stats.has("psi"):
                shot = max([shot, *(each.worth() for each in both.sleights())])
            found = self.menaces[by, to] = Menace(blow, shot)
        return found

    def danger(self, name: str, foe: str) -> float:
        """It is the same for all of a side, so that they go for the same foe."""
        if (found := self.dangers[name].get(foe)) is None:
            mates = (each.name for each in self.start.fighters if allied(each, self.start[name]))
            harms = [max(self.menace(foe, each)) for each in islice(mates, MOST_ALLIES_WEIGHED)]
            found = self.dangers[name][foe] = LEAST_DANGER + sum(harms) / len(harms)
        return found
