"""Handling weapons: drawing, stowing, dropping, picking up, reloading and coating."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from pyengine.actions.step import Cost, Deed, Group, cannot_act
from pyengine.book.catalogue import TOXINS
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon, coating_toxin
from pyengine.errors import Forbidden, InputError, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, key, label, within
from pyengine.rules import arms, guns, refusals
from pyengine.rules.guns import Slot
from pyengine.rules.hands import in_the_way
from pyengine.rules.misfits import cannot_wield
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Handling(Deed):
    """A deed done to one weapon, out of those that `at_hand` lists."""

    group = Group.WEAPON
    cost = Cost.QUICK
    # A small act in a hold is the GM's call, so it is not refused.
    possible_while_held = True
    # Completed with the name of a weapon that is not at hand.
    lacking: ClassVar[str]

    weapon: str | None = key(label, None)

    @classmethod
    def at_hand(cls, fighter: Fighter) -> tuple[Weapon, ...]:
        raise NotImplementedError

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        """Whether the deed is worth offering for a weapon that is at hand."""
        return True

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        weapons = arms.by_reference(cls.at_hand(fighter))
        return [{"weapon": name} for name, weapon in weapons.items() if cls.suits(weapon)]

    def handled(self, fight: Fight) -> Weapon:
        return arms.among(self.at_hand(fight[self.by]), self.weapon, f"{self.by} {self.lacking}")

    def gun(self, fight: Fight) -> Gun | None:
        """The gun that is meant, for the deeds that can be done to one."""
        return None

    def handle(self, scene: Scene) -> tuple[Fighter, Weapon]:
        """Begin the deed. Returns the fighter as that leaves them, and the weapon."""
        self.actor(scene.fight)
        weapon = self.handled(scene.fight)
        self.begin(scene, weapon.name)
        self.make_room(scene, self.stows(scene.fight))
        if scene.fight.is_held(scene[self.by]):
            scene.emit(notes.ActsWhileHeld, self.by)
        return scene[self.by], weapon


@dataclass(frozen=True, kw_only=True)
class TakingUp(Handling):
    """A deed that ends with the weapon in hand."""

    def stows(self, fight: Fight) -> list[Weapon]:
        weapon = self.taken(fight)
        forbid(cannot_wield(fight[self.by], weapon))
        return in_the_way(fight[self.by], weapon)

    def taken(self, fight: Fight) -> Weapon:
        """The weapon as the actor will wield it."""
        return self.handled(fight)


@dataclass(frozen=True, kw_only=True)
class Draw(TakingUp):
    lacking = "is not carrying"

    @classmethod
    def at_hand(cls, fighter: Fighter) -> tuple[Weapon, ...]:
        return fighter.stowed_weapons

    def run(self, scene: Scene) -> None:
        scene.update(arms.drawing(*self.handle(scene)))


@dataclass(frozen=True, kw_only=True)
class Stow(Handling):
    lacking = "is not wielding"

    @classmethod
    def at_hand(cls, fighter: Fighter) -> tuple[Weapon, ...]:
        return fighter.status.wielding

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        return not weapon.always_ready

    def run(self, scene: Scene) -> None:
        scene.update(arms.stowing(*self.handle(scene)))


@dataclass(frozen=True, kw_only=True)
class Drop(Handling):
    lacking = "is not wielding"
    cost = Cost.FREE
    physical = False

    @classmethod
    def at_hand(cls, fighter: Fighter) -> tuple[Weapon, ...]:
        return (
            *fighter.status.wielding,
            *(each for each in fighter.status.weapons if each.printed and arms.is_hand_weapon(each)),
        )

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        return not weapon.part_of_body

    def run(self, scene: Scene) -> None:
        fighter, weapon = self.handle(scene)
        if weapon.part_of_body:
            raise Forbidden(refusals.PartOfBody(self.by, weapon.name))
        scene.update(arms.dropping(fighter, weapon))


@dataclass(frozen=True, kw_only=True)
class PickUp(TakingUp):
    lacking = "finds no dropped"

    dropped_by: str | None = key(label, None)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        return (
            {"weapon": name, "dropped_by": each.name}
            for each in fight.fighters
            for name in (*arms.by_reference(each.status.dropped), *arms.by_reference(guns.on_the_floor(each)))
        )

    def gun(self, fight: Fight) -> Gun | None:
        owner = self.owner(fight)
        if self.weapon:
            return (
                None
                if arms.lookup(owner.status.dropped, self.weapon)
                else arms.lookup(guns.on_the_floor(owner), self.weapon)
            )
        return None if owner.status.dropped else next(iter(guns.on_the_floor(owner)), None)

    def stows(self, fight: Fight) -> list[Weapon]:
        return [] if self.gun(fight) else super().stows(fight)

    def owner(self, fight: Fight) -> Fighter:
        return fight.find(self.dropped_by or self.by, "dropped_by")

    def handled(self, fight: Fight) -> Weapon:
        return arms.among(self.owner(fight).status.dropped, self.weapon, f"{self.by} {self.lacking}")

    def taken(self, fight: Fight) -> Weapon:
        weapon = self.handled(fight)
        return weapon if self.owner(fight).name == self.by else arms.changing_hands(weapon)

    def run(self, scene: Scene) -> None:
        self.actor(scene.fight)
        if gun := self.gun(scene.fight):
            self.begin(scene, gun.name)
            guns.hand_over(scene, self.owner(scene.fight).name, self.by, gun)
            return
        _, weapon = self.handle(scene)
        owner, taken = self.owner(scene.fight), self.taken(scene.fight)
        scene.update(owner.but(dropped=arms.swapped(owner.status.dropped, weapon)))
        scene.update(scene[self.by].but(wielding=arms.appended(scene[self.by].status.wielding, taken)))


def can_be_filled(gun: Gun) -> bool:
    return gun.rounds is not None and "single-use" not in gun.traits


@dataclass(frozen=True, kw_only=True)
class Reload(Handling):
    """Fill a gun, which is a complex action.

    Or restore a used coating, canister or minigrenade, or replace a broken weapon. The time for that is the GM's call.
    """

    cost = Cost.FREE
    lacking = "has not used up"

    @classmethod
    def at_hand(cls, fighter: Fighter) -> tuple[Weapon, ...]:
        return fighter.status.used

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        listed = arms.by_reference(fighter.status.ranged).items()
        fired = ({"weapon": name} for name, gun in listed if can_be_filled(gun) and not gun.dropped)
        return [*super().variants(fight, fighter), *fired]

    def slot(self, fight: Fight) -> Slot | None:
        """The gun, unless the step is for a melee weapon."""
        fighter = fight.find(self.by, "by")
        if self.weapon:
            return None if arms.lookup(fighter.status.used, self.weapon) else guns.lookup(fighter, self.weapon)
        counted = (each for each in guns.slots(fighter).values() if each.gun.capacity and not fighter.status.used)
        return min(counted, key=lambda each: not can_be_filled(each.gun), default=None)

    def gun(self, fight: Fight) -> Gun | None:
        return slot.gun if (slot := self.slot(fight)) else None

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return (Cost.COMPLEX,) if self.slot(fight) else ()

    def stows(self, fight: Fight) -> list[Weapon]:
        if self.slot(fight):
            return []
        fighter, weapon = fight[self.by], self.handled(fight)
        replaced = len(arms.reloading(fighter, weapon).status.wielding) > len(fighter.status.wielding)
        return in_the_way(fighter, weapon) if replaced else []

    def run(self, scene: Scene) -> None:
        slot = self.slot(scene.fight)
        if slot is None:
            scene.update(arms.reloading(*self.handle(scene)))
            return
        forbid(cannot_act(scene.fight, scene[self.by]))
        if slot.gun.dropped:
            raise Forbidden(refusals.GunDropped(self.by, slot.gun.name))
        if "single-use" in slot.gun.traits:
            raise Forbidden(refusals.SingleUse(self.by, slot.gun.name))
        self.begin(scene, slot.gun.name)
        scene.changing(self.by).status.ranged = guns.with_rounds(scene[self.by], slot.place, None)


@dataclass(frozen=True, kw_only=True)
class Coat(Handling):
    has_options = True
    lacking = "has no"

    toxin: str | None = key(coating_toxin, None)

    @classmethod
    def at_hand(cls, fighter: Fighter) -> tuple[Weapon, ...]:
        always_ready = (each for each in fighter.status.weapons if each.always_ready)
        return (*fighter.status.wielding, *always_ready, *fighter.stowed_weapons)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        return [{}] if cls.at_hand(fighter) else []

    def run(self, scene: Scene) -> None:
        gland = self.actor(scene.fight).sheet.gland
        if not self.toxin and not gland:
            raise InputError(f"is required, since {self.by} has no gland", "toxin")
        toxin = within("toxin", coating_toxin, self.toxin or gland)
        fighter, weapon = self.handle(scene)
        # A fresh coat takes the place of the one that a reload would have restored.
        used = tuple(each for each in fighter.status.used if not each.coating or but(each, coating=None) != weapon)
        scene.update(arms.changing(fighter, weapon, but(weapon, coating=toxin)).but(used=used))
        scene.emit(notes.Coated, self.by, TOXINS[toxin], from_gland=not self.toxin)
