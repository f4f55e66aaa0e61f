"""Getting ready to shoot, or to be shot at: aiming, changing what a gun holds, and taking cover."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyengine.actions.moving import AsOne
from pyengine.actions.step import AimedDeed, Cost, Deed, Group, take_action
from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import AMMO, MEDIA, Gun, checked
from pyengine.errors import Forbidden, InputError, Refusal, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, key, label, one_of
from pyengine.rules import guns, refusals
from pyengine.rules.defense import defenseless
from pyengine.rules.moving import get_behind, pinned
from pyengine.rules.shots import set_sights
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Sights
from pyengine.state.status import COVERS


@dataclass(frozen=True, kw_only=True)
class Aim(AimedDeed):
    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        armed = fighter.status.grenades or not all(map(guns.is_spent, fighter.status.ranged))
        return len(fight.fighters) > 1 and bool(armed)

    def run(self, scene: Scene) -> None:
        self.actor(scene.fight)
        (target,) = self.find_targets(scene.fight)
        self.begin(scene)
        set_sights(scene, self.by, Sights(target=target.name, aimed=True))


def is_new_cover(fighter: Fighter, cover: str | None) -> bool:
    """Whether getting behind it takes a quick action. To stay in cover, or to leave it, takes none."""
    return cover not in (None, fighter.status.cover)


def rooted(fight: Fight, fighter: Fighter) -> Refusal | None:
    """Why the fighter cannot get to cover."""
    condition = defenseless(fighter)
    return refusals.CannotMove(fighter.name, condition) if condition else pinned(fight, fighter)


def has_choice_of_load(gun: Gun) -> bool:
    return (gun.takes("homing") or "one-medium" in gun.traits) and not guns.is_spent(gun)


@dataclass(frozen=True, kw_only=True)
class Load(Deed):
    """Fill a gun with other rounds or missiles, or set a bolter for air or for vacuum."""

    group = Group.WEAPON
    has_options = True

    weapon: str | None = key(label, None)
    ammo: str | None = key(one_of(AMMO), None)
    grenade: str | None = key(one_of(GRENADES), None)
    set_for: str | None = key(one_of(MEDIA), None)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        slots = guns.slots(fighter).items()
        return [{"weapon": name} for name, (gun, _) in slots if has_choice_of_load(gun) and not gun.dropped]

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        place = guns.find(fighter, self.weapon).place
        given = {name: value for name in ("ammo", "grenade", "set_for") if (value := getattr(self, name))}
        if not given:
            raise InputError("is required, unless a grenade or set_for is given", "ammo")
        gun = checked(but(fighter.status.ranged[place], **given))
        if guns.is_spent(gun):
            raise Forbidden(refusals.SingleUse(self.by, gun.name))
        if self.set_for and "one-medium" not in gun.traits:
            raise InputError("is only for a particle beam bolter", "set_for")
        self.begin(scene, gun.name, tuple(given.values()))
        scene.update(guns.changing(scene[self.by], place, gun.holding(None) if self.ammo or self.grenade else gun))


@dataclass(frozen=True, kw_only=True)
class TakeCover(AsOne):
    """Without a `cover` the fighter is out in the open again, which takes no action and can befall anyone."""

    has_options = True
    physical = False

    cover: str | None = key(one_of(COVERS), None)

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return None if fighter.status.cover else rooted(fight, fighter)

    def takes_time(self, fighter: Fighter) -> bool:
        return is_new_cover(fighter, self.cover)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return (Cost.QUICK,) if self.takes_time(fight[self.by]) else ()

    def run(self, scene: Scene) -> None:
        party = self.party(scene.fight)
        for each in filter(self.takes_time, party):
            forbid(rooted(scene.fight, each))
        for name in self.set_out(scene, (each.name for each in party)):
            if self.takes_time(scene[name]):
                take_action(scene.changing(name), Cost.QUICK)
            get_behind(scene, name, self.cover)
