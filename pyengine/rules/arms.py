"""Which weapon a step means, and weapons changing place or using up their load."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from pyengine.book.guns import Gun
from pyengine.book.weapons import IMPROVISED, WEAPON_ROWS, WEAPONS, Weapon
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import shown, suggestion
from pyengine.parsing.spelling import Spellings, folded
from pyengine.rules import refusals
from pyengine.state.fighter import Fighter
from pyengine.state.status import MOST_WEAPONS

Arm = TypeVar("Arm", bound=Weapon | Gun)
BY_NAME = {folded(each.name): each for each in WEAPONS.values()}


def by_reference(weapons: Sequence[Arm]) -> dict[str, Arm]:
    """Each weapon under the name that a step gives it. The second knife is `knife#2`."""
    seen: dict[str, int] = {}
    found = {}
    for weapon in weapons:
        name = weapon.id or weapon.name
        seen[name] = seen.get(name, 0) + 1
        found[name if seen[name] == 1 else f"{name}#{seen[name]}"] = weapon
    return found


def reference(named: Mapping[str, Arm], name: str) -> str | None:
    """The key of the weapon that a step means by this id or name."""
    if (spelled := Spellings(named)(name)) in named:
        return spelled
    wanted = folded(name)
    return next((key for key, each in named.items() if wanted in (each.id, folded(each.name))), None)


def lookup(weapons: Sequence[Arm], name: str) -> Arm | None:
    named = by_reference(weapons)
    return named.get(name) or named.get(reference(named, name) or "")


def among(weapons: Sequence[Arm], name: str | None, problem: str, key: str = "weapon") -> Arm:
    """The named weapon, or the first if none is named. `problem` is completed with the name."""
    found = lookup(weapons, name) if name else next(iter(weapons), None)
    if found is None:
        raise InputError(
            f"{problem} {shown(name) if name else 'a weapon'}.{suggestion(name, by_reference(weapons))}", key
        )
    return found


def swapped(weapons: tuple[Weapon, ...], old: Weapon, *new: Weapon) -> tuple[Weapon, ...]:
    """The weapons with the first one equal to `old` replaced or removed."""
    if old not in weapons:
        return weapons
    index = weapons.index(old)
    return weapons[:index] + new + weapons[index + 1 :]


def appended(weapons: tuple[Weapon, ...], weapon: Weapon) -> tuple[Weapon, ...]:
    if len(weapons) >= MOST_WEAPONS:
        raise Forbidden(refusals.TooManyWeapons(MOST_WEAPONS))
    return (*weapons, weapon)


def within_reach(fighter: Fighter) -> tuple[Weapon, ...]:
    """What an attack can take up: their own, then each improvised weapon of which they have none."""
    own = {each.id for each in (*fighter.ready_weapons, *fighter.stowed_weapons)}
    return (*fighter.stowed_weapons, *(each for each in IMPROVISED if each.id not in own))


def drawing(fighter: Fighter, weapon: Weapon) -> Fighter:
    return fighter.but(
        wielding=appended(fighter.status.wielding, weapon), weapons=swapped(fighter.status.weapons, weapon)
    )


def stowing(fighter: Fighter, weapon: Weapon) -> Fighter:
    # An implant that the ware supplies needs no entry of its own while it is retracted.
    weapons = fighter.status.weapons if weapon in fighter.stats.implants else appended(fighter.status.weapons, weapon)
    return fighter.but(wielding=swapped(fighter.status.wielding, weapon), weapons=weapons)


def dropping(fighter: Fighter, weapon: Weapon) -> Fighter:
    return changing(fighter, weapon).but(dropped=appended(fighter.status.dropped, weapon))


def book_weapon_of(weapon: Weapon) -> Weapon | None:
    """The book's weapon that this one is, or that a stat block's attack is named after."""
    return WEAPONS.get(weapon.id or "") or BY_NAME.get(folded(weapon.name))


def is_blade(weapon: Weapon) -> bool:
    """Whether it has an edge or a point. One that is not the book's does, unless it is said to be blunt."""
    if "blunt" in weapon.traits or (weapon.damage and weapon.damage.unarmed):
        return False
    book = book_weapon_of(weapon)
    return book is None or not WEAPON_ROWS[str(book.id)]["blunt"]


def changing_hands(weapon: Weapon) -> Weapon:
    """A weapon in another's hands. A printed skill was its owner's, and so were the ware and size in its dice."""
    book = book_weapon_of(weapon)
    if book and weapon.printed:
        return but(book, coating=weapon.coating)
    return weapon if isinstance(weapon.skill, str) else but(weapon, skill=book.skill if book else "melee")


def in_hand(fighter: Fighter) -> tuple[Weapon, ...]:
    """What the fighter wields. A printed attack needs no drawing, so it counts wherever it is listed."""
    return (*fighter.status.wielding, *(each for each in fighter.status.weapons if each.printed))


def is_hand_weapon(weapon: Weapon) -> bool:
    """A printed attack may be a tail, so it counts only if it is one of the book's hand weapons."""
    book = book_weapon_of(weapon) if weapon.printed else weapon
    return book is not None and not book.part_of_body and not weapon.part_of_body


def droppable(fighter: Fighter) -> list[Weapon]:
    return list(filter(is_hand_weapon, in_hand(fighter)))


def shocking_glove(fighter: Fighter) -> Weapon | None:
    """A shock weapon that is worn on the hand, and so still works in a hold."""
    return next(
        (each for each in in_hand(fighter) if "shock" in each.traits and (book_weapon_of(each) or each).paired), None
    )


def changing(fighter: Fighter, old: Weapon, *new: Weapon) -> Fighter:
    """The fighter with a weapon changed or gone, wherever it is kept."""
    if old in fighter.status.wielding:
        return fighter.but(wielding=swapped(fighter.status.wielding, old, *new))
    if old in fighter.status.weapons:
        return fighter.but(weapons=swapped(fighter.status.weapons, old, *new))
    return fighter.but(weapons=appended(fighter.status.weapons, *new)) if new else fighter


def using_up(fighter: Fighter, old: Weapon, left: Weapon | None) -> Fighter:
    """Leave what remains of a weapon, and remember it as it was, for a reload."""
    fighter = changing(fighter, old, *((left,) if left else ()))
    return fighter.but(used=(*fighter.status.used, old)[-MOST_WEAPONS:])


def emptied(weapon: Weapon) -> Weapon:
    return replace(weapon, coating=None, canister="empty" if "canister" in weapon.traits else weapon.canister)


def reloading(fighter: Fighter, was: Weapon) -> Fighter:
    """Put a used weapon back as it was, in place of what is left of it."""
    fighter = fighter.but(used=swapped(fighter.status.used, was))
    for each in fighter.status.wielding + fighter.status.weapons:
        if each != was and emptied(each) == emptied(was):
            canister = each.canister if was.canister == "empty" else was.canister
            return changing(fighter, each, replace(was, coating=was.coating or each.coating, canister=canister))
    for each in fighter.status.dropped:
        if each != was and emptied(each) == emptied(was):
            return fighter.but(dropped=swapped(fighter.status.dropped, each, was))
    return fighter.but(wielding=appended(fighter.status.wielding, was))


def what_is_left(weapon: Weapon, before: Fighter, after: Fighter) -> str | None:
    """The name that a ready weapon goes by once it has been used, and perhaps emptied. None if it is gone."""
    was, now = Counter(before.ready_weapons), Counter(after.ready_weapons)
    left = next(iter(now - was), None) if weapon in was - now else weapon
    return next((name for name, each in by_reference(after.ready_weapons).items() if each == left), None)
