"""What every step has in common.

A step is a frozen dataclass whose fields are the keys of a scenario's step. It says three things about itself: when it
is on offer (`applies`, `variants`, `barred`), what it will roll (`plans`), and what it does (`run`).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, ClassVar, Self

from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden, InputError, Refusal
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, key, label, list_of, with_keys, within
from pyengine.parsing.spelling import Spellings
from pyengine.rules import refusals
from pyengine.rules.hands import making_room
from pyengine.rules.holds import must_let_go
from pyengine.rules.lasting import use_next_action
from pyengine.rules.plan import Plan
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Script, for_target
from pyengine.state.conditions import DOWN, HELPLESS, STANCES, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import LARGEST_TALLY

names = list_of(label)
NAMING = ("by", "dropped_by", "toward", "away_from", "mark")
HINDERING = frozenset((*HELPLESS, Condition.DAZED, Condition.GRAPPLED))


class Cost(IntEnum):
    """How much of a turn a deed takes."""

    COMPLEX = auto()
    QUICK = auto()
    FREE = auto()


class Group(Enum):
    """What sort of thing a step is, among all that can be done."""

    ACTION = auto()
    WEAPON = auto()
    POOL = auto()
    # The GM does it to a fighter.
    BODY = auto()
    SEAT = auto()


@dataclass(frozen=True, kw_only=True)
class Step(Script):
    group: ClassVar[Group] = Group.ACTION
    # Whether a variant leaves something to choose, such as a target. If not, it is a whole step.
    has_options: ClassVar[bool] = False
    # The rolls that are made once for all its targets.
    shared: ClassVar[tuple[Purpose, ...]] = ()

    do: str = key(label)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        """Whether the step has any point for this fighter now: only the prone are offered standing up."""
        return False

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        """The keys of each step of this kind that is on offer, such as one draw for each carried weapon."""
        return [{}]

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        """Why the step is forbidden to this fighter, whichever options they choose."""
        return None

    @property
    def aimed_at(self) -> tuple[str, ...]:
        """The targets by which lists of dice are ordered."""
        return ()

    def addressed(self, fight: Fight) -> Self:
        """The step with loosely spelled names corrected, where only one fighter can be meant."""
        name_of, given = Spellings(fight.places), vars(self)
        meant: Json = {key: name_of(given[key]) for key in NAMING if isinstance(given.get(key), str) and given[key]}
        meant |= {key: tuple(map(name_of, given[key])) for key in ("targets", "mates", "spared") if key in given}
        return but(self, **meant)

    def plans(self, fight: Fight) -> list[Plan]:
        """The tests that the step will roll, one for each target. It raises what the step itself would."""
        return []

    def run(self, scene: Scene) -> None:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Deed(Step):
    """A step that one fighter takes."""

    cost: ClassVar[Cost] = Cost.COMPLEX
    physical: ClassVar[bool] = True
    possible_while_held: ClassVar[bool] = False

    by: str = key(label)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return True

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return cannot_act(fight, fighter, even_held=cls.possible_while_held) if cls.physical else None

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return cls.unable(fight, fighter)

    def actor(self, fight: Fight) -> Fighter:
        """The fighter who acts, if they are able to."""
        fighter = fight.find(self.by, "by")
        if refusal := self.unable(fight, fighter):
            raise Forbidden(refusal)
        return fighter

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        """The actions that it takes, with its options."""
        return () if self.cost is Cost.FREE else (self.cost,)

    def meters_to_go(self, fight: Fight) -> int:
        """How far the actor moves in order to do it."""
        return 0

    def lets_go_of(self, fight: Fight) -> str | None:
        """Whom the actor has to release, because this deed takes them away, or takes the action that keeps a hold."""
        if not self.by or not (victim := fight[self.by].status.holding):
            return None
        taken = Cost.COMPLEX in self.costs(fight) and must_let_go(fight, fight[self.by])
        return victim if taken or self.meters_to_go(fight) else None

    def lets_lapse(self, fight: Fight) -> str | None:
        """Whom the actor goes on holding for this deed, but only until the turn ends."""
        return None

    def stows(self, fight: Fight) -> list[Weapon]:
        """What the actor has to put away, to take up the deed's weapon."""
        return []

    def make_room(self, scene: Scene, weapons: list[Weapon]) -> None:
        for weapon in weapons:
            scene.emit(notes.MakesRoom, self.by, weapon.name)
        scene.update(making_room(scene[self.by], weapons))

    def begin(self, scene: Scene, weapon: str = "", options: tuple[str, ...] = ()) -> None:
        """Announce the deed, and take its cost out of the fighter's turn."""
        self.actor(scene.fight)
        self.spend_turn(scene, weapon, options)

    def spend_turn(self, scene: Scene, weapon: str = "", options: tuple[str, ...] = ()) -> None:
        """As `begin`, for a deed that has already found its actor able."""
        if scene.logged:
            scene.emit(Declared, self.do, self.by, self.aimed_at, weapon, options)
        self.pay_for_turn(scene)

    def pay_for_turn(self, scene: Scene) -> None:
        if scene.fight.holds and (victim := self.lets_go_of(scene.fight)):
            scene.emit(notes.LetsGoFirst, self.by, victim)
            scene.update(scene[self.by].letting_go())
        for cost in self.costs(scene.fight):
            fighter = scene.changing(self.by)
            if fighter.status.suppressing and cost is Cost.COMPLEX:
                scene.emit(notes.CeasesFire, self.by)
            take_action(fighter, cost)
            if fighter.status.effects and cost is Cost.COMPLEX:
                use_next_action(scene, self.by)


@dataclass(frozen=True, kw_only=True)
class Aimed(Step):
    """A step with targets."""

    has_options = True
    one_target: ClassVar[bool] = True

    targets: tuple[str, ...] = key(names)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def part_for(self, target: str, value: Any, name: str) -> Any:
        """One target's part of the key with this name, which is one value for all, a list, or an object by name."""
        if value is None:
            return None
        if isinstance(value, dict):
            return within(name, lambda given: with_keys(given, self.targets), value).get(target)
        if isinstance(value, tuple) and len(value) != len(self.targets):
            raise InputError(f"must be one value, or a list with one for each of {len(self.targets)} targets", name)
        return for_target(value, self.targets.index(target))

    def find_targets(self, fight: Fight) -> list[Fighter]:
        if len(self.targets) == 1:
            return [fight.find(self.targets[0], "targets")]
        if not self.targets or self.one_target:
            amount = "exactly" if self.one_target else "at least"
            raise InputError(f"must name {amount} one fighter, not {len(self.targets)}", "targets")
        if len(set(self.targets)) < len(self.targets):
            raise InputError("must name each fighter only once", "targets")
        return [fight.find(name, "targets") for name in self.targets]


@dataclass(frozen=True, kw_only=True)
class AimedDeed(Aimed, Deed):
    """A step that one fighter takes against others."""

    def find_targets(self, fight: Fight) -> list[Fighter]:
        if self.by in self.targets:
            raise Forbidden(refusals.OwnTarget(self.by))
        return super().find_targets(fight)


def cannot_act(fight: Fight, fighter: Fighter, *, even_held: bool = False) -> Refusal | None:
    if fighter.sheet.object:
        return refusals.IsAnObject(fighter.name)
    if fighter.name not in fight.holds and HINDERING.isdisjoint(fighter.status.conditions):
        return None
    if condition := fighter.has(*HELPLESS):
        return refusals.Helpless(fighter.name, condition)
    if fighter.has(Condition.DAZED):
        return refusals.Dazed(fighter.name)
    return None if even_held else refusals.Held(fighter.name)


def cannot_think(fighter: Fighter) -> Refusal | None:
    """For what takes only a mind or a voice, and so is open to the held and the immobilized."""
    if fighter.sheet.object:
        return refusals.IsAnObject(fighter.name)
    if condition := fighter.has(*DOWN):
        return refusals.Helpless(fighter.name, condition)
    return refusals.Dazed(fighter.name) if fighter.has(Condition.DAZED) else None


def take_action(fighter: Fighter, cost: Cost) -> None:
    """This and `end_stances` change a working copy in place."""
    status = fighter.status
    turn = status.this_turn
    if cost is Cost.QUICK:
        turn.quick_actions = min(turn.quick_actions + 1, LARGEST_TALLY)
        return
    if status.conditions:
        end_stances(fighter, for_extra_action=0 < turn.complex_actions <= turn.extra_bought)
    status.sights = status.suppressing = None
    turn.complex_actions, turn.delaying = min(turn.complex_actions + 1, LARGEST_TALLY), False


def end_stances(fighter: Fighter, *, for_extra_action: bool) -> None:
    """A stance ends when its owner comes up or acts again, but full defense outlasts an extra action."""
    fighter.lose((Condition.AGGRESSIVE,) if for_extra_action else STANCES)


def take_stance(scene: Scene, who: str, stance: Condition) -> None:
    """If its owner neither comes up nor acts, it still ends with the next turn."""
    scene.changing(who).gain(stance, scene.fight.turn + 1)
