"""Handling weapons: drawing, stowing, dropping, picking up, reloading and coating."""

from dataclasses import dataclass, replace

from pyengine.actions.step import Deed
from pyengine.book.catalogue import TOXINS
from pyengine.book.weapons import Weapon, coating_toxin
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import key, label, within
from pyengine.rules import arms
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Handling(Deed):
    cost = "quick"
    # A small act in a hold is the GM's call, so it is not refused.
    possible_while_held = True

    weapon: str | None = key(label, None)

    def handle(self, scene: Scene, weapons: tuple[Weapon, ...], problem: str) -> tuple[Fighter, Weapon]:
        weapon = arms.among(weapons, self.weapon, f"{self.by} {problem}")
        self.begin(scene, weapon.name)
        if scene.fight.is_held(scene[self.by]):
            scene.note("small-act", self.by)
        return scene[self.by], weapon


@dataclass(frozen=True, kw_only=True)
class Draw(Handling):
    def run(self, scene: Scene) -> None:
        scene.update(arms.drawing(*self.handle(scene, self.actor(scene.fight).stowed_weapons, "is not carrying")))


@dataclass(frozen=True, kw_only=True)
class Stow(Handling):
    def run(self, scene: Scene) -> None:
        scene.update(arms.stowing(*self.handle(scene, self.actor(scene.fight).wielding, "is not wielding")))


@dataclass(frozen=True, kw_only=True)
class Drop(Handling):
    cost = "free"
    physical = False

    def run(self, scene: Scene) -> None:
        fighter, weapon = self.handle(scene, self.actor(scene.fight).wielding, "is not wielding")
        if weapon.part_of_body:
            raise Forbidden(f"{self.by} cannot drop the {weapon.name}: it is part of their body.")
        scene.update(arms.dropping(fighter, weapon))


@dataclass(frozen=True, kw_only=True)
class PickUp(Handling):
    dropped_by: str | None = key(label, None)

    def run(self, scene: Scene) -> None:
        self.actor(scene.fight)
        owner = scene.fight.find(self.dropped_by or self.by, "dropped_by")
        _, weapon = self.handle(scene, owner.dropped, "finds no dropped")
        scene.update(scene[owner.name].but(dropped=arms.swapped(owner.dropped, weapon)))
        taken = weapon if owner.name == self.by else arms.changing_hands(weapon)
        scene.update(scene[self.by].but(wielding=arms.appended(scene[self.by].wielding, taken)))


@dataclass(frozen=True, kw_only=True)
class Reload(Handling):
    """Restore a used coating, canister or minigrenade, or replace a broken weapon. Its time is the GM's call."""

    cost = "free"

    def run(self, scene: Scene) -> None:
        scene.update(arms.reloading(*self.handle(scene, self.actor(scene.fight).used, "has not used up")))


@dataclass(frozen=True, kw_only=True)
class Coat(Handling):
    toxin: str | None = key(coating_toxin, None)

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        if not self.toxin and not fighter.gland:
            raise InputError(f"is required, since {self.by} has no gland", "toxin")
        toxin = within("toxin", coating_toxin, self.toxin or fighter.gland)
        fighter, weapon = self.handle(scene, coatable(fighter), "has no")
        # A fresh coat takes the place of the one that a reload would have restored.
        used = tuple(each for each in fighter.used if not each.coating or replace(each, coating=None) != weapon)
        scene.update(replace(arms.changing(fighter, weapon, replace(weapon, coating=toxin)), used=used))
        scene.note("coated" if self.toxin else "coated-from-gland", self.by, toxin=TOXINS[toxin].name)


def coatable(fighter: Fighter) -> tuple[Weapon, ...]:
    return (*fighter.wielding, *(each for each in fighter.weapons if each.always_ready), *fighter.stowed_weapons)
