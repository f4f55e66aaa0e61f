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
OF_A_SETTING = ("id", "name", "damage", "modes")


class Slot(NamedTuple):
    """A gun, and its place in its owner's list. Two guns can be equal in all but their place."""

    gun: Gun
    place: int


def switched(gun: Gun, setting: Gun) -> Gun:
    """What has been fitted to the gun, such as a gyromount, serves every setting."""
    fitted = (each for each in gun.traits if each not in (*GUNS[gun.id or ""].traits, *setting.traits))
    return but(gun, traits=(*setting.traits, *fitted), **{name: getattr(setting, name) for name in OF_A_SETTING})


def slots(fighter: Fighter) -> dict[str, Slot]:
    """Each gun under the name that a step gives it, followed by those of its settings that are not listed."""
    listed, found = fighter.status.ranged, []
    for place, gun in enumerate(listed):
        found.append(Slot(gun, place))
        for other in SETTINGS.get(gun.id or "", ()):
            if all(each.id != other for each in listed):
                found.append(Slot(switched(gun, GUNS[other]), place))
    return dict(zip(arms.by_reference([each.gun for each in found]), found, strict=False))


def lookup(fighter: Fighter, name: str) -> Slot | None:
    for place, gun in enumerate(fighter.status.ranged):
        if name == (gun.id or gun.name):
            return Slot(gun, place)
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
    if is_spent(gun):
        return refusals.SingleUse(who, gun.name)
    if gun.left is not None and gun.left < rounds:
        return refusals.TooFewRounds(who, gun.name, gun.left, rounds)
    if "needs-air" in gun.traits and medium(fight) != "air":
        return refusals.NeedsAir(who, gun.name)
    return refusals.SetForOtherMedium(who, gun.name, gun.set_for) if gun.set_for not in (None, medium(fight)) else None


def is_spent(gun: Gun) -> bool:
    return "single-use" in gun.traits and gun.left == 0


def is_empty(gun: Gun) -> bool:
    """Whether it has too few rounds for any of its modes."""
    return gun.left is not None and gun.left < min(MODES[mode].rounds for mode in gun.modes)


def changing(fighter: Fighter, place: int, gun: Gun) -> Fighter:
    listed = fighter.status.ranged
    return fighter.but(ranged=(*listed[:place], gun, *listed[place + 1 :]))


def places_of(fighter: Fighter, place: int) -> list[int]:
    """A gun is listed twice if its other setting is. Of several such guns, the second goes with the second."""
    ids = [each.id for each in fighter.status.ranged]
    nth, found = ids[:place].count(ids[place]), [place]
    for other in SETTINGS.get(ids[place] or "", ()):
        found += [at for at, each in enumerate(ids) if each == other][nth : nth + 1]
    return sorted(found)


def with_rounds(fighter: Fighter, place: int, rounds: int | None) -> tuple[Gun, ...]:
    """Their guns, with so many rounds in one. None fills it. A gun's settings have one battery."""
    listed = list(fighter.status.ranged)
    for each in places_of(fighter, place):
        listed[each] = listed[each].holding(rounds)
    return tuple(listed)


def hand_held(fighter: Fighter) -> list[Gun]:
    return [each for each in fighter.status.ranged if not each.dropped and "implanted" not in each.traits]


def on_the_floor(fighter: Fighter) -> list[Gun]:
    return [each for each in fighter.status.ranged if each.dropped]


def dropping(fighter: Fighter, gun: Gun, *, dropped: bool = True) -> Fighter:
    for each in places_of(fighter, fighter.status.ranged.index(gun)):
        fighter = changing(fighter, each, but(fighter.status.ranged[each], dropped=dropped))
    return fighter


def keeping(fighter: Fighter, gun: Gun) -> Fighter:
    if len(fighter.status.ranged) >= LONGEST_LIST:
        raise Forbidden(refusals.TooManyWeapons(LONGEST_LIST))
    return fighter.but(ranged=(*fighter.status.ranged, gun))


def hand_over(scene: Scene, owner: str, taker: str, gun: Gun) -> None:
    """A skill that was given with the gun was its owner's."""
    if owner == taker:
        scene.update(dropping(scene[owner], gun, dropped=False))
        return
    listed = scene[owner].status.ranged
    places = places_of(scene[owner], listed.index(gun))
    scene.update(scene[owner].but(ranged=tuple(each for at, each in enumerate(listed) if at not in places)))
    for place in places:
        scene.update(keeping(scene[taker], but(listed[place], skill=None, dropped=False)))
