"""Carrying an edit of a character or a weapon over to its copies in fights.

A copy has a life of its own: it may have drawn a knife, picked up a sword or spent a point. So it is never replaced.
What the edit changed is found by comparing the versions before and after it, and only that is done to the copy.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import FrozenMap, but, field_names
from pyengine.parsing.reading import Json, plain
from pyengine.state.between import alone, at_rest
from pyengine.state.fighter import FIGHTER_KEYS, Fighter, fighter
from pyengine.state.gear import bears_on_given, gear_of, marking
from pyengine.state.sheet import Sheet, ware_level
from pyengine.state.status import MOST_GRENADES

T = TypeVar("T")
# What a copy has for itself.
OWN_KEYS = ("identity", "threat_group", "initiative_group")
PLACES = ("wielding", "weapons", "dropped", "used")
# What tells one item of each of a sheet's lists from another.
ITEM_KEYS: dict[str, Callable[[Any], Hashable]] = {
    "ware": lambda entry: ware_level(entry)[0],
    "worn": str,
    "added": str,
    "standard_grenades": str,
}
UNLISTED = ("identity", "added", "hold_rank", "this_turn", "spent", "sights", "suppressing")


class Difference(NamedTuple):
    """One key that differs. `part` is the key within it, where it is an object."""

    key: str
    part: str
    before: object
    after: object


def differing(before: Json, after: Json) -> Iterator[Difference]:
    for name in before:
        old, new = (each[name] if isinstance(each[name], dict) else {"": each[name]} for each in (before, after))
        parts = (part for part in {**old, **new} if old.get(part) != new.get(part))
        yield from (Difference(name, part, old.get(part), new.get(part)) for part in parts)


def differences(before: Fighter, after: Fighter) -> list[Difference]:
    """What differs between two versions of a fighter, by the figures in force rather than by those given."""
    was, now = before.as_scenario(), after.as_scenario()
    keys = [name for name in FIGHTER_KEYS if was.get(name) != now.get(name) and name not in UNLISTED]

    def in_force(each: Fighter) -> Json:
        values = vars(each.sheet) | vars(each.status) | vars(each.stats) | {"pools": each.points}
        return {name: values[name] for name in keys}

    return list(differing(in_force(before), in_force(after)))


def with_changes(mine: T, old: T, new: T) -> T:
    """`mine`, with the parts that differ between `old` and `new` as they are in `new`."""
    if isinstance(mine, dict) and isinstance(old, dict) and isinstance(new, dict):
        changed = {key: value for key, value in new.items() if old.get(key) != value}
        return cast(T, FrozenMap(mine).without(*old.keys() - new.keys()) | changed)
    if isinstance(mine, Weapon | Gun):
        names = field_names(Gun if isinstance(mine, Gun) else Weapon)
        fields = {name: value for name in names if (value := getattr(new, name)) != getattr(old, name)}
        return cast(T, but(mine, **fields))
    return mine if old == new else new


def merged(mine: Sequence[T], old: Sequence[T], new: Sequence[T], key: Callable[[T], Hashable]) -> list[T | None]:
    """`mine`, with each item changed or removed as in `new`, and those that were added at the end.

    A removed item leaves None in its place. Nothing is added or removed if `mine` already has as many as `new`.
    """
    found: list[T | None] = list(mine)
    gone, come = list((Counter(old) - Counter(new)).elements()), list((Counter(new) - Counter(old)).elements())

    def places_of(item: T) -> list[int]:
        alike = [place for place, each in enumerate(found) if each is not None and key(each) == key(item)]
        return sorted(alike, key=lambda place: found[place] != item)

    wanted = Counter(map(key, new))
    for item in gone:
        places, successor = places_of(item), next((each for each in come if key(each) == key(item)), None)
        if successor is not None:
            come.remove(successor)
            for place in places[:1]:
                found[place] = with_changes(mine[place], item, successor)
        elif len(places) > wanted[key(item)]:
            found[places[0]] = None
    for item in come:
        if len(places_of(item)) < wanted[key(item)]:
            found.append(item)
    return found


def carried(each: Fighter) -> tuple[Weapon, ...]:
    return each.status.wielding + each.status.weapons + each.status.dropped


def weapon_key(weapon: Weapon) -> str:
    return weapon.identity or weapon.id or weapon.name


def with_weapons_edited(copy: Fighter, was: Fighter, now: Fighter) -> Fighter:
    """Each weapon stays where the copy has it, and a new one is carried."""
    status = copy.status
    if (status.wielding, status.weapons) == (was.status.wielding, was.status.weapons):
        return copy.but(wielding=now.status.wielding, weapons=now.status.weapons)
    found = merged(carried(copy), carried(was), carried(now), weapon_key)
    held, kept, count = len(status.wielding), len(status.wielding + status.weapons), len(carried(copy))
    places = {"wielding": found[:held], "weapons": found[held:kept] + found[count:], "dropped": found[kept:count]}
    return copy.but(**{place: tuple(filter(None, weapons)) for place, weapons in places.items()})


def refitted(gun: Gun) -> Gun:
    """Without whatever was loaded in the fight and no longer fits."""
    ammo, grenade = gun.ammo if gun.takes(gun.ammo) else Gun.ammo, gun.grenade if gun.family == "seeker" else None
    return but(gun, ammo=ammo, grenade=grenade).holding(gun.rounds)


def with_guns_edited(copy: Fighter, was: Fighter, now: Fighter) -> Fighter:
    """Rounds that were fired and grenades that were thrown stay gone."""
    mine, old, new = copy.status, was.status, now.status
    # A gun of one's own that has a new name in the same place is the same gun.
    in_place = zip(old.ranged, new.ranged, strict=False) if len(old.ranged) == len(new.ranged) else ()
    first_name = {after.name: before.name for before, after in in_place if not before.id and not after.id}
    known = {gun.name for gun in old.ranged}
    guns = merged(
        mine.ranged,
        old.ranged,
        new.ranged,
        lambda gun: gun.id or (gun.name if gun.name in known else first_name.get(gun.name, gun.name)),
    )
    # If the roster is only catching up with this copy, its count has the thrown ones gone already.
    had = mine.grenades if old.grenades != new.grenades and not differences(alone(copy), now) else old.grenades
    counts = ((name, mine.grenades.get(name, 0) + new.grenades.get(name, 0) - had.get(name, 0)) for name in GRENADES)
    grenades = FrozenMap({name: min(count, MOST_GRENADES) for name, count in counts if count > 0})
    return copy.but(ranged=tuple(refitted(gun) for gun in guns if gun), grenades=grenades)


def following(copy: Fighter, was: Fighter, now: Fighter) -> Fighter:
    """The copy, once the character has been edited from `was` to `now`. Nothing that has happened to it changes."""
    changes: Json = {}
    for name in field_names(Sheet).difference(OWN_KEYS):
        versions = [getattr(each.sheet, name) for each in (copy, was, now)]
        key = ITEM_KEYS.get(name)
        changes[name] = tuple(filter(None, merged(*versions, key=key))) if key else with_changes(*versions)  # type: ignore[misc]
    edited = with_guns_edited(with_weapons_edited(but(copy, sheet=but(copy.sheet, **changes)), was, now), was, now)
    # The copy may have figures of its own, which new gear goes on top of. Not so if the character's now include it.
    gained = (each for each in gear_of(edited) if each not in gear_of(copy))
    on_top = (each for each in gained if each in now.sheet.added or not bears_on_given(now, each))
    edited = but(edited, sheet=but(edited.sheet, added=marking(edited, on_top)))
    # Read again, since two changes that were each sound can clash.
    return fighter(plain(edited) | ({"identity": copy.identity} if changes["name"] != copy.name else {}))


def with_weapon_edited(owner: Fighter, was: Weapon, now: Weapon) -> Fighter:
    """With each copy of a weapon of one's own changed as the weapon was. A coating stays on."""

    def edited(weapon: Weapon) -> Weapon:
        # Without an identity, a stat block's attack of the same name is not this weapon.
        is_copy = weapon_key(weapon) == weapon_key(was) and (weapon.identity or weapon.printed == was.printed)
        return with_changes(weapon, was, now) if is_copy else weapon

    return owner.but(**{place: tuple(map(edited, getattr(owner.status, place))) for place in PLACES})


def with_gear_of(base: Fighter, other: Fighter) -> Fighter:
    """The base's own figures, with the other's weapons, ware and armor in place of its own."""
    sheet, status = other.sheet, other.status
    armed = base.but(
        **{place: getattr(status, place) for place in (*PLACES, "grenades")}, ranged=at_rest(other).status.ranged
    )
    gained = (each for each in gear_of(other) if each not in gear_of(base))
    added = tuple(each for each in marking(armed, gained) if each in gear_of(other))
    return armed.with_sheet(ware=sheet.ware, worn=sheet.worn, added=added, standard_grenades=sheet.standard_grenades)
