"""What every step has in common."""

from dataclasses import dataclass
from typing import ClassVar, Self

from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, key, label, list_of
from pyengine.parsing.spelling import Spellings
from pyengine.rules.defense import Plan
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Script
from pyengine.state.fight import Fight
from pyengine.state.fighter import HELPLESS, Fighter

names = list_of(label)


@dataclass(frozen=True, kw_only=True)
class Step(Script):
    """A declared action. Its fields are the keys of a scenario's step."""

    do: str = key(label)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        """The targets by which lists of dice are ordered."""
        return ()

    def addressed(self, fight: Fight) -> Self:
        """With each fighter whom it names spelled as in the fight, where only one can be meant."""
        name_of, given = Spellings(fight.places), vars(self)
        meant: Json = {key: name_of(given[key]) for key in ("by", "dropped_by") if given.get(key)}
        if "targets" in given:
            meant["targets"] = tuple(map(name_of, given["targets"]))
        return but(self, **meant)

    def plans(self, fight: Fight) -> list[Plan]:
        """The opposed tests that the step will roll, if any."""
        return []

    def vet(self, fight: Fight) -> None:
        """Refuse an option that has been added to a step which the rules allow."""
        self.plans(fight)

    def run(self, scene: Scene) -> None:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Deed(Step):
    """A step that one fighter takes."""

    cost: ClassVar[str] = "complex"
    physical: ClassVar[bool] = True
    possible_while_held: ClassVar[bool] = False

    by: str = key(label)

    def actor(self, fight: Fight) -> Fighter:
        """The fighter who acts, if they are able to."""
        fighter = fight.find(self.by, "by")
        if self.physical and (reason := cannot_act(fight, fighter, even_held=self.possible_while_held)):
            raise Forbidden(reason)
        return fighter

    def begin(self, scene: Scene, weapon: str = "", options: tuple[str, ...] = ()) -> None:
        fighter = self.actor(scene.fight)
        scene.emit(Declared(self.do, self.by, self.aimed_at, weapon, options))
        if self.cost != "free":
            scene.update(taking_action(fighter, self.cost))


@dataclass(frozen=True, kw_only=True)
class Aimed(Step):
    """A step with targets."""

    one_target: ClassVar[bool] = True

    targets: tuple[str, ...] = key(names)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def find_targets(self, fight: Fight) -> list[Fighter]:
        if not self.targets or (self.one_target and len(self.targets) > 1):
            amount = "exactly" if self.one_target else "at least"
            raise InputError(f"must name {amount} one fighter, not {len(self.targets)}", "targets")
        if len(set(self.targets)) < len(self.targets):
            raise InputError("must name each fighter only once", "targets")
        return [fight.find(name, "targets") for name in self.targets]


@dataclass(frozen=True, kw_only=True)
class AimedDeed(Aimed, Deed):
    def find_targets(self, fight: Fight) -> list[Fighter]:
        if self.by in self.targets:
            raise Forbidden(f"{self.by} cannot be their own target.")
        return super().find_targets(fight)


def cannot_act(fight: Fight, fighter: Fighter, *, even_held: bool = False) -> str | None:
    if condition := fighter.has(*HELPLESS):
        return f"{fighter.name} is {condition}, and can take no physical action."
    if fighter.has("dazed"):
        return f"{fighter.name} is dazed, and can defend but not act."
    if fight.is_held(fighter) and not even_held:
        return f"{fighter.name} is held, and can only try to break free."
    return None


def taking_action(fighter: Fighter, cost: str) -> Fighter:
    turn = fighter.this_turn
    if cost == "quick":
        return fighter.in_turn(quick_actions=turn.quick_actions + 1)
    # A complex action is the "next action" that ends these two.
    return fighter.losing("aggressive", "full-defense").in_turn(complex_actions=turn.complex_actions + 1)
