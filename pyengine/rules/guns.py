"""Which gun a step means, what keeps it from firing, and its rounds going down and up."""

from typing import NamedTuple

from pyengine.book.guns import GUNS, MODES, SETTINGS, Gun
from pyengine.errors import Forbidden, InputError, Refusal
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_LIST, shown, suggestion
from pyengine.rules import arms, refusals
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

SUPPRESSING_ROUNDS = 20
# What another setting of a gun changes.
OF_A_SETTING = ("id", "name", "damage", "traits", "modes")


class Slot(NamedTuple):
    """A gun, and its place in its owner's list. Two guns can be equal in all but their place."""

    gun: Gun
    place: int


def slots(fighter: Fighter) -> dict[str, Slot]:
    """Each gun under the name that a step gives it, followed by those of its settings that are not listed."""
    listed, found = fighter.status.ranged, []
    for place, gun in enumerate(listed):
        found.append(Slot(gun, place))
        for other in SETTINGS.get(gun.id or "", ()):
            if all(each.id != other for each in listed):
                found.append(Slot(but(gun, **{name: getattr(GUNS[other], name) for name in OF_A_SETTING}), place))
    return dict(zip(arms.by_reference([each.gun for each in found]), found, strict=False))


def lookup(fighter: Fighter, name: str) -> Slot | None:
    known = slots(fighter)
    return known.get(arms.reference({reference: slot.gun for reference, slot in known.items()}, name) or "")


def find(fighter: Fighter, name: str | None, more: str = "") -> Slot:
    """The named gun, or the first. `more` ends the error."""
    found = lookup(fighter, name) if name else next(iter(slots(fighter).values()), None)
    if found is None:
        named = f" named {shown(name)}.{suggestion(name, slots(fighter))}" if name else "."
        raise InputError(f"{fighter.name} has no ranged attack{named}{more}", "weapon")
    return found


def medium(fight: Fight) -> str:
    return "vacuum" if fight.environment == "vacuum" else "air"


def cannot_fire(fight: Fight, who: str, gun: Gun, mode: str, rounds: int) -> Refusal | None:
    if gun.dropped:
        return refusals.GunDropped(who, gun.name)
    if mode not in gun.modes:
        return refusals.LacksMode(who, gun.name, mode, gun.modes)
    if gun.left is not None and gun.left < rounds:
        return refusals.TooFewRounds(who, gun.name, gun.left, rounds)
    if "needs-air" in gun.traits and medium(fight) != "air":
        return refusals.NeedsAir(who, gun.name)
    return refusals.SetForOtherMedium(who, gun.name, gun.set_for) if gun.set_for not in (None, medium(fight)) else None


def is_empty(gun: Gun) -> bool:
    """Whether it has too few rounds for any of its modes."""
    return gun.left is not None and gun.left < min(MODES[mode].rounds for mode in gun.modes)


def changing(fighter: Fighter, place: int, gun: Gun) -> Fighter:
    listed = fighter.status.ranged
    return fighter.but(ranged=(*listed[:place], gun, *listed[place + 1 :]))


def with_rounds(fighter: Fighter, place: int, rounds: int | None) -> Fighter:
    """None fills it. A setting of the gun that is listed by itself has the same battery."""
    listed = fighter.status.ranged
    ids = [each.id for each in listed]
    for each in (place, *(ids.index(other) for other in SETTINGS.get(ids[place] or "", ()) if other in ids)):
        fighter = changing(fighter, each, listed[each].holding(rounds))
    return fighter


def hand_held(fighter: Fighter) -> list[Gun]:
    return [each for each in fighter.status.ranged if not each.dropped and "implanted" not in each.traits]


def on_the_floor(fighter: Fighter) -> list[Gun]:
    return [each for each in fighter.status.ranged if each.dropped]


def dropping(fighter: Fighter, gun: Gun) -> Fighter:
    return changing(fighter, fighter.status.ranged.index(gun), but(gun, dropped=True))


def keeping(fighter: Fighter, gun: Gun) -> Fighter:
    if len(fighter.status.ranged) >= LONGEST_LIST:
        raise Forbidden(refusals.TooManyWeapons(LONGEST_LIST))
    return fighter.but(ranged=(*fighter.status.ranged, gun))


def hand_over(scene: Scene, owner: str, taker: str, gun: Gun) -> None:
    """A skill that was given with the gun was its owner's."""
    listed = scene[owner].status.ranged
    place = listed.index(gun)
    if owner == taker:
        scene.update(changing(scene[owner], place, but(gun, dropped=False)))
        return
    scene.update(scene[owner].but(ranged=listed[:place] + listed[place + 1 :]))
    scene.update(keeping(scene[taker], but(gun, skill=None, dropped=False)))
