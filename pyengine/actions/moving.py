"""Going somewhere: a move, a rush, and the keys that say where to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from pyengine.actions.gm.tests import named_test
from pyengine.actions.step import Cost, Deed, Step, names, take_action
from pyengine.errors import Forbidden, InputError, Refusal, forbid
from pyengine.parsing.reading import key, label, one_of
from pyengine.rules import moving, places, refusals
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Stake, by_grade, roll_check
from pyengine.rules.target_numbers import can_use
from pyengine.runtime import notes
from pyengine.runtime.checks import Roll, modifier
from pyengine.runtime.events import Declared, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import distance
from pyengine.state.points import (
    FURTHEST_PLACE,
    Point,
    heading,
    meters_between,
    middle,
    offset,
    onward,
    point,
    rounded,
    seen_from,
)
from pyengine.state.status import COVERS

WAYS = ("to", "toward", "away_from")


class Way(NamedTuple):
    to: Point
    meters: int


@dataclass(frozen=True, kw_only=True)
class Heading(Step):
    """A step that says where to go."""

    to: Point | None = key(point, None)
    toward: str | None = key(label, None)
    away_from: str | None = key(label, None)
    meters: float | None = key(distance, None)

    @cached_property
    def ways_given(self) -> list[str]:
        return [name for name in WAYS if getattr(self, name)]

    @property
    def is_headed(self) -> bool:
        return bool(self.ways_given)

    def company(self, fight: Fight) -> Sequence[Point]:
        """The places of all who go together, the lead's first. Nothing for one who goes alone."""
        return ()

    def way(self, fight: Fight, mover: Fighter, most: int) -> Way:
        """Without `meters`, a move toward or away goes the `most` that it may. A point is where the lead goes to."""
        given, here = self.ways_given, places.place_of(mover)
        company = self.company(fight) or [here]
        if len(given) != 1:
            problem = f"cannot go with {given[0]}" if given else "is required, unless toward or away_from is given"
            raise InputError(problem, given[-1] if given else "to")
        if self.to:
            if self.meters is not None:
                raise InputError("is only for toward and away_from", "meters")
            to = self.to if here == company[0] else onward(here, offset(company[0], self.to))
            return Way(to, meters_between(here, to))
        other = fight.find(self.toward or self.away_from or "", given[0])
        if other.name == mover.name:
            raise InputError("must be someone else", given[0])
        there, meters = places.place_of(other), most if self.meters is None else self.meters
        if self.away_from:
            # A group keeps together, but for anyone whom that would take past the foe.
            center = middle(company) if company[1:] else here
            start = here if center == here or seen_from(there, center, here)[0] < 0 else center
            return Way(onward(here, heading(start, there), -meters), rounded(meters))
        if (gap := places.gap(mover, other)) > meters:
            return Way(onward(here, heading(here, there), meters), rounded(meters))
        if fight.literal:
            return Way(places.at_a_distance(mover, there, places.MELEE_METERS) if gap else here, gap)
        return Way(places.spot_beside(fight, mover, other) if gap else here, gap)

    def tell(self, scene: Scene, who: str, meters: int) -> None:
        if not scene.logged:
            return
        other = self.toward or self.away_from
        apart = places.apart(scene[who], scene[other]) if other else None
        scene.emit(notes.Moves, who, meters, moving.is_running(scene[who]), self.toward, self.away_from, apart)


@dataclass(frozen=True, kw_only=True)
class AsOne(Deed):
    """A deed that others may do together with its fighter."""

    mates: tuple[str, ...] = key(names, ())

    @cached_property
    def followers(self) -> list[str]:
        return [name for name in dict.fromkeys(self.mates) if name != self.by]

    def party(self, fight: Fight) -> list[Fighter]:
        return [self.actor(fight)] + [fight.find(name, "mates") for name in self.followers]

    def set_out(self, scene: Scene, party: Iterable[str]) -> list[str]:
        """Announce it. If the lead then passes the turn without acting, so do the others."""
        lead, *mates = party
        scene.emit(Declared, self.do, lead, others=tuple(mates))
        if mates:
            scene.changing(lead).status.this_turn.leads = tuple(mates)
        return [lead, *mates]


@dataclass(frozen=True, kw_only=True)
class Going(Heading, AsOne):
    has_options = True

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fighter.status.at is not None

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return moving.pinned(fight, fighter)

    def party(self, fight: Fight) -> list[Fighter]:
        party = super().party(fight)
        for each in party[1:]:
            forbid(self.unable(fight, each))
        return party

    def company(self, fight: Fight) -> Sequence[Point]:
        return [places.place_of(fight.find(name, "mates")) for name in (self.by, *self.followers)]

    def ground(self, scene: Scene, start: Fight) -> Fight:
        """Those who go toward someone make room for each other. Any others keep their formation."""
        return scene.fight if self.toward and self.toward not in self.mates else start

    def let_go(self, scene: Scene, who: str) -> None:
        if victim := scene[who].status.holding:
            scene.emit(notes.LetsGoFirst, who, victim)
            scene.update(scene[who].letting_go())


@dataclass(frozen=True, kw_only=True)
class Move(Going):
    # The cover that the move ends behind.
    cover: str | None = key(one_of(COVERS), None)

    def way_of(self, fight: Fight, mover: Fighter) -> Way:
        return self.way(fight, mover, moving.left(fight, mover).full)

    def meters_to_go(self, fight: Fight) -> int:
        return self.way_of(fight, fight[self.by]).meters

    def costs_of(self, fight: Fight, mover: Fighter) -> tuple[Cost, ...]:
        return (Cost.COMPLEX,) * moving.is_floundering(fight, mover) + (Cost.QUICK,) * bool(self.cover)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return self.costs_of(fight, fight[self.by])

    def ways(self, fight: Fight) -> dict[str, Way]:
        found = {}
        for each in self.party(fight):
            found[each.name] = way = self.way_of(fight, each)
            moving.check_reach(fight, each, way.meters)
        return found

    def plans(self, fight: Fight) -> list[Plan]:
        self.ways(fight)
        return []

    def run(self, scene: Scene) -> None:
        # Mates go by where everyone stood before the first of them moved.
        start = scene.frozen() if self.mates else scene.fight
        ways = self.ways(start)
        for name in self.set_out(scene, ways):
            ground = self.ground(scene, start)
            to, meters = ways[name] if ground is start else self.way_of(ground, start[name])
            if to != start[name].status.at:
                self.let_go(scene, name)
            for cost in self.costs_of(start, start[name]):
                take_action(scene.changing(name), cost)
            moving.go(scene, name, to, meters)
            self.tell(scene, name, meters)
            if self.cover:
                moving.get_behind(scene, name, self.cover)


def base_moves(fight: Fight, roll: Roll) -> int:
    """How many a rush gains."""
    return 1 + roll.counted(fight.settings.critical_counts_as_superior) if roll.success else 0


@dataclass(frozen=True, kw_only=True)
class Rush(Going):
    """They go as far along the way as the test lets them."""

    modifier: int = key(free_modifier, 0)

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return super().unable(fight, fighter) or (
            refusals.Dazed(fighter.name) if fighter.has(Condition.DAZED) else None
        )

    def lets_go_of(self, fight: Fight) -> str | None:
        return fight[self.by].status.holding

    def plan_of(self, fight: Fight, runner: Fighter) -> Plan:
        self.way(fight, runner, 0)
        if runner.status.this_turn.acted_at_ease and fight.literal:
            raise Forbidden(refusals.ActedFirst(runner.name))
        kind = moving.gait_of(fight, runner).type
        skill = "free-fall" if kind.skill == "athletics" and not kind.needs and not fight.gravity else kind.skill
        # A bot that lacks the skill cannot default, and so can only make a full move.
        test = named_test(fight, runner, skill, Purpose.TEST) if can_use(runner, skill) else None
        return Plan(runner.name, test and test.plus(modifier("gm", value=self.modifier)), None)

    def plans(self, fight: Fight) -> list[Plan]:
        return [self.plan_of(fight, each) for each in self.party(fight)]

    def stake(self, fight: Fight, runner: Fighter, roll: Roll) -> Stake:
        """A better roll is worth nothing to one who gets there as it is."""
        gait, wanted = moving.rate(fight, runner), self.way(fight, runner, FURTHEST_PLACE).meters
        most = moving.furthest(gait, runner.status.this_turn, base_moves(fight, roll) * gait.base)
        return by_grade(roll)._replace(rank=min(most, wanted))

    def run(self, scene: Scene) -> None:
        start = scene.frozen()
        plans = self.plans(start)
        party = self.set_out(scene, (plan.target for plan in plans))
        for plan in plans:
            name = plan.target
            scene.turn_to(name)
            self.let_go(scene, name)
            take_action(scene.changing(name), Cost.COMPLEX)
            roll = plan.acting and roll_check(scene, plan.acting, partial(self.stake, start, start[name]))
            gains = base_moves(start, roll) if roll else 0
            scene.emit(Verdict, bool(gains), bool(gains and roll and roll.critical), max(0, gains - 1))
            turn, gait = scene.changing(name).status.this_turn, moving.rate(start, start[name])
            turn.rushed, turn.running = max(turn.rushed, gains * gait.base), True
            turn.done = turn.done or (name != start.current and start.current in party)
            most = moving.furthest(gait, turn)
            to, meters = self.way(self.ground(scene, start), start[name], most)
            if meters > most:
                here = places.place_of(start[name])
                to, meters = onward(here, heading(here, to), most), most
            moving.go(scene, name, to, meters)
            self.tell(scene, name, meters)
