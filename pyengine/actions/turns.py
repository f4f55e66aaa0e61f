"""Initiative, passing the turn on, delaying, and the end of a turn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pyengine.actions.step import Deed, Step, names
from pyengine.book.dice import Formula
from pyengine.errors import Forbidden
from pyengine.parsing.reading import key
from pyengine.rules import order, toxins
from pyengine.rules.harm import bleed
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.fight import LAST_TURN
from pyengine.state.fighter import FURTHEST_INITIATIVE, Fighter, ThisTurn

INITIATIVE_DIE = Formula(d6=1)
FRESH_TURN = {False: ThisTurn(), True: ThisTurn(delaying=True)}


def roll_initiative(scene: Scene, rollers: Iterable[Fighter], shared: dict[str, int]) -> None:
    """A group rolls once. `shared` holds the rolls that groups have already made."""
    for fighter in rollers:
        group = fighter.initiative_group
        roll = shared.get(group or "")
        if roll is None:
            bonus = Formula(constant=order.initiative_bonus(fighter))
            roll = scene.throw("initiative", fighter.name, INITIATIVE_DIE + bonus).total
        if group:
            shared[group] = roll
        scene.update(scene[fighter.name].but(initiative_roll=roll))
        scene.note("initiative", fighter.name, count=order.count(scene[fighter.name]), roll=roll)


def hand_over(scene: Scene, to: Fighter | None) -> None:
    scene.fight = replace(scene.fight, current=to.name if to else None)
    if to:
        extra = to.this_turn.done
        scene.update(to.in_turn(delaying=False, extra_taken=to.this_turn.extra_taken + extra))
        scene.note("extra-action" if extra else "is-up", to.name)


def pass_on(scene: Scene) -> None:
    """Whoever is up is done. When everyone is, so is the turn."""
    if scene.fight.current:
        scene.update(scene[scene.fight.current].in_turn(done=True))
    if following := order.up_next(scene.fight):
        hand_over(scene, following)
    else:
        end_turn(scene)


def end_turn(scene: Scene) -> None:
    if scene.fight.turn >= LAST_TURN:
        raise Forbidden(f"A fight cannot go past turn {LAST_TURN}.")
    affected = [each.name for each in scene.fight.fighters if each.conditions or each.doses or each.until]
    scene.note("turn-ends", turn=scene.fight.turn)
    for stage in (bleed, toxins.tick, run_out):
        for name in affected:
            stage(scene, name)
    fresh = (each.but(this_turn=FRESH_TURN[each.this_turn.delaying]) for each in scene.fight.fighters)
    scene.fight = replace(scene.fight, fighters=tuple(fresh), turn=scene.fight.turn + 1)
    hand_over(scene, order.up_next(scene.fight) if order.rolled(scene.fight) else None)


def run_out(scene: Scene, who: str) -> None:
    fighter = scene[who]
    ends = ({"surprised": scene.fight.turn} if fighter.has("surprised") else {}) | fighter.until
    for name in (name for name, turn in ends.items() if turn <= scene.fight.turn):
        if name == "holding":
            scene.note("hold-lapses", who, other=fighter.holding)
            scene.update(scene[who].letting_go())
        else:
            scene.note("wears-off", who, condition=name)
            scene.update(scene[who].losing(name).settled())


@dataclass(frozen=True, kw_only=True)
class Initiative(Step):
    """Roll for the targets and those who share their rolls, or for everyone."""

    targets: tuple[str, ...] = key(names, ())

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def run(self, scene: Scene) -> None:
        if not scene.fight.fighters:
            raise Forbidden("There is nobody to roll Initiative for.")
        rollers = [scene.fight.find(name, "targets") for name in self.targets] or scene.fight.fighters
        scene.emit(Declared(self.do))
        groups, named = {each.initiative_group for each in rollers} - {None}, {each.name for each in rollers}
        mates = (each for each in scene.fight.fighters if each.initiative_group in groups and each.name not in named)
        roll_initiative(scene, (*rollers, *mates), {})
        if not self.targets or not scene.fight.current:
            hand_over(scene, order.up_next(scene.fight))


@dataclass(frozen=True, kw_only=True)
class Next(Step):
    def run(self, scene: Scene) -> None:
        if not order.rolled(scene.fight):
            raise Forbidden("Nobody is next until Initiative has been rolled.")
        scene.emit(Declared(self.do))
        pass_on(scene)


@dataclass(frozen=True, kw_only=True)
class EndTurn(Step):
    def run(self, scene: Scene) -> None:
        scene.emit(Declared(self.do))
        end_turn(scene)


@dataclass(frozen=True, kw_only=True)
class Delay(Deed):
    cost = "free"
    physical = False

    def run(self, scene: Scene) -> None:
        if self.actor(scene.fight).name != scene.fight.current:
            raise Forbidden(f"{self.by} can delay only when it is their turn.")
        self.begin(scene)
        scene.update(scene[self.by].in_turn(delaying=True))
        pass_on(scene)


@dataclass(frozen=True, kw_only=True)
class CutIn(Deed):
    cost = "free"
    physical = False

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        if not fighter.this_turn.delaying:
            raise Forbidden(f"{self.by} can cut in only after delaying.")
        self.begin(scene)
        if scene.fight.current:
            interrupted = scene[scene.fight.current]
            scene.update(after_interruption(interrupted))
            if (count := order.count(interrupted)) is not None:
                roll = count - order.initiative_bonus(fighter)
                fighter = fighter.but(initiative_roll=max(-FURTHEST_INITIATIVE, min(roll, FURTHEST_INITIATIVE)))
        scene.update(fighter.in_turn(done=False))
        hand_over(scene, scene[self.by])


def after_interruption(fighter: Fighter) -> Fighter:
    """Someone interrupted before they act keeps that action, even an extra one."""
    turn = fighter.this_turn
    if turn.complex_actions > turn.extra_taken:
        return fighter.in_turn(done=True)
    return fighter.in_turn(extra_taken=max(0, turn.extra_taken - 1))
