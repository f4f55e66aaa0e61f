"""Grenades on a timer: throwing one, throwing it back, jumping on it, and its going off."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from pyengine.actions.moving import Way
from pyengine.actions.ranged.blast import Exploding, Priming, Throwing, by_hand
from pyengine.actions.step import Cost, Deed
from pyengine.book.catalogue import GRENADES
from pyengine.book.effects import LONGEST_EFFECT
from pyengine.book.guns import FURTHEST
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, key, whole
from pyengine.rules import blasts, fuses, moving, refusals
from pyengine.rules.blast_areas import lies_at
from pyengine.rules.places import MELEE_METERS
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import as_made, passes, roll_check
from pyengine.rules.target_numbers import check
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.events import Declared
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, Table
from pyengine.state.fight import MOST_LIVE_GRENADES, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive
from pyengine.state.points import Point, meters_between

ONE_ROLL = (Purpose.ATTACK, Purpose.SCATTER, Purpose.DIRECTION, Purpose.CATCH)
grenade_number = whole(1, MOST_LIVE_GRENADES)


def come_down(scene: Scene, explosive: Explosive, throw: Test) -> Explosive:
    """The explosive where this throw leaves it, with the roll for its targets to defend against later."""
    roll = roll_check(scene, throw, partial(blasts.throw_stake, scene))
    scatter = blasts.scatter_of(scene, throw.who, scene[throw.who].status.at, explosive, roll)
    meters = FrozenMap({name: min(away + scatter.meters, FURTHEST) for name, away in explosive.from_blast.items()})
    return but(explosive, at=scatter.at or explosive.at, from_blast=meters, roll=as_made(roll, throw))


@dataclass(frozen=True, kw_only=True)
class Lob(Priming):
    """A throw or a launch on a timer."""

    shared = ONE_ROLL

    # It goes off at the end of the turn that is this many after the present one.
    fuse: int = key(whole(1, LONGEST_EFFECT), 1)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        # It is offered as an option of a blast.
        return False

    def plans(self, fight: Fight) -> list[Plan]:
        self.actor(fight)
        self.explosive(fight)
        return [Plan(self.by, self.throw(fight), None)]

    def run(self, scene: Scene) -> None:
        self.actor(scene.fight)
        explosive, throw = self.explosive(scene.fight), self.throw(scene.fight)
        self.let_fly(scene, explosive)
        fuses.set_live(scene, but(come_down(scene, explosive, throw), goes_off=scene.fight.turn + self.fuse))


@dataclass(frozen=True, kw_only=True)
class Reaching(Deed):
    """A dive for a live grenade, which takes a REF check."""

    shared = ONE_ROLL

    number: int = key(grenade_number, 1)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        loose = (place for place, each in enumerate(fight.live_grenades) if not each.stuck_to and not each.covered_by)
        return [{"number": place + 1} for place in loose]

    def loose_grenade(self, fight: Fight) -> Explosive:
        explosive = fuses.live_grenade(fight, self.number)
        if held_by := explosive.stuck_to or explosive.covered_by:
            raise Forbidden(refusals.GrenadeIsOn(held_by))
        return explosive

    def way(self, fight: Fight) -> Way | None:
        """To the grenade, where both have a place. Its last meter is a dive, and no part of the move."""
        here, there = fight[self.by].status.at, self.loose_grenade(fight).at
        return Way(there, max(0, meters_between(here, there) - MELEE_METERS)) if here and there else None

    def meters_to_go(self, fight: Fight) -> int:
        return way.meters if (way := self.way(fight)) else 0

    def catch(self, fight: Fight, *modifiers: Modifier) -> Test:
        actor, meters = self.actor(fight), self.meters_to_go(fight)
        moving.check_reach(fight, actor, meters)
        return check(fight, actor, "ref", Purpose.CATCH).plus(*modifiers, moving.hurry(fight, actor, meters))

    def reach(self, scene: Scene, catch: Test) -> tuple[Explosive, bool]:
        """Whether they get to it in time. Either way they are now right by it."""
        explosive = self.loose_grenade(scene.fight)
        self.begin(scene, GRENADES[explosive.grenade].name)
        near_cover = tuple(each for each in explosive.near_cover if each != self.by)
        from_blast = explosive.from_blast | {self.by: 0}
        if way := self.way(scene.fight):
            moving.go(scene, self.by, *way)
            from_blast = from_blast.without(self.by)
        explosive = but(explosive, from_blast=from_blast, near_cover=near_cover)
        scene.fight = fuses.changing(scene.fight, self.number, explosive)
        if not (caught := passes(scene, catch)):
            scene.emit(notes.FailsToReach, self.by, GRENADES[explosive.grenade])
        return explosive, caught


@dataclass(frozen=True, kw_only=True)
class JumpOn(Reaching):
    def run(self, scene: Scene) -> None:
        explosive, caught = self.reach(scene, self.catch(scene.fight))
        if caught:
            scene.fight = fuses.changing(scene.fight, self.number, but(explosive, covered_by=self.by))
            scene.emit(notes.JumpsOn, self.by, GRENADES[explosive.grenade])


@dataclass(frozen=True, kw_only=True)
class ThrowBack(Reaching, Throwing):
    """With neither targets nor a mark, it is thrown where it can hurt nobody."""

    has_options = True

    def arrived(self, fight: Fight) -> Fight:
        """The throw is made from where the grenade lies."""
        arrival = Scene(fight, Table(UNUSED_DICE), logged=False)
        if way := self.way(fight):
            moving.go(arrival, self.by, *way)
        return arrival.fight

    def plans(self, fight: Fight) -> list[Plan]:
        catch = self.catch(fight, modifier("throwing-back"))
        self.placed(fight, self.loose_grenade(fight))
        throw = but(self, weapon=None).throw(self.arrived(fight)).plus(modifier("throwing-back"))
        return [Plan(self.by, catch, None), Plan(self.by, throw, None)]

    def run(self, scene: Scene) -> None:
        catch, throw = (plan.acting for plan in self.plans(scene.fight))
        assert catch
        assert throw
        explosive, caught = self.reach(scene, catch)
        if caught:
            self.take_position(scene, running=self.situation(scene.fight, by_hand(scene[self.by])).moving)
            scene.fight = fuses.changing(scene.fight, self.number)
            fuses.set_live(scene, come_down(scene, self.placed(scene.fight, explosive), throw))


@dataclass(frozen=True, kw_only=True)
class Detonate(Exploding):
    """Set a live grenade off now. `targets` and `from_blast` replace those who were near when it came down."""

    cost = Cost.FREE

    number: int = key(grenade_number, 1)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return False

    def mark_at(self, fight: Fight) -> Point | None:
        return super().mark_at(fight) if self.mark else lies_at(fight, fuses.live_grenade(fight, self.number))

    def explosive(self, fight: Fight) -> Explosive:
        explosive = fuses.live_grenade(fight, self.number)
        if not self.targets and (isinstance(self.from_blast, int | float) or self.near_cover is True):
            raise InputError("is required, to say who is how far away or near cover", "targets")
        return self.placed(fight, explosive) if self.targets or self.mark or self.from_blast is not None else explosive

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        explosive = self.explosive(scene.fight)
        near = self.targets or tuple(explosive.from_blast)
        scene.emit(Declared, self.do, targets=near, weapon=GRENADES[explosive.grenade].name)
        scene.emit(notes.GoesOff, "", GRENADES[explosive.grenade])
        scene.fight = fuses.changing(scene.fight, self.number)
        self.remind(scene, explosive)


def set_off_due(scene: Scene) -> None:
    """The end of a turn."""

    def due() -> int | None:
        timers = (each.goes_off for each in scene.fight.live_grenades)
        return next(
            (place + 1 for place, turn in enumerate(timers) if turn is not None and turn <= scene.fight.turn), None
        )

    while number := due():
        Detonate(do="detonate", number=number).run(scene)
        scene.turn_to("")
