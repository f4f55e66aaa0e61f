"""A weapon of one's own is stored once too. Whoever holds it has the roster's figures, and their own load."""

from collections.abc import Callable, Mapping

from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but
from pyengine.state.fighter import Fighter
from pyengine.state.skills import PLACES


def weapon_key(weapon: Weapon) -> str:
    return weapon.identity or weapon.id or weapon.name


def as_held(own: Weapon, held: Weapon) -> Weapon:
    grenade = held.grenade if "minigrenade" in own.traits else None
    canister = held.canister if "canister" in own.traits else own.canister
    return but(own, coating=held.coating, grenade=grenade, canister=canister)


def as_stored(held: Weapon, own: Mapping[str, Weapon]) -> Weapon:
    return as_held(own[held.identity], held) if held.identity and held.identity in own else held


def with_each_weapon(holder: Fighter, change: Callable[[Weapon], Weapon]) -> Fighter:
    return holder.but(**{place: tuple(map(change, getattr(holder.status, place))) for place in PLACES["melee"]})


def armed(holder: Fighter, own: Mapping[str, Weapon]) -> Fighter:
    """The holder with each of the GM's own weapons brought up to date. `own` has them by identity."""
    return with_each_weapon(holder, lambda it: as_stored(it, own))


def with_own_versions(holder: Fighter, own: Mapping[str, Weapon]) -> Fighter:
    """A weapon that was changed in one holder's hands is no longer the roster's."""
    return with_each_weapon(holder, lambda it: it if as_stored(it, own) == it else but(it, identity=None))


def with_weapon_edited(holder: Fighter, was: Weapon, now: Weapon) -> Fighter:
    """Without an identity, a weapon is known by its figures."""

    def edited(it: Weapon) -> Weapon:
        is_it = it.identity == was.identity if was.identity else as_held(was, it) == it
        return as_held(now, it) if is_it else it

    return with_each_weapon(holder, edited)
