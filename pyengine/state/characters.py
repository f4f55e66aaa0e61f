"""A character is stored once, and has a seat in each of their fights.

The character is the sheet, the gear and the lasting hurt. The seat is the rest: the side and groups, conditions, holds,
order, the rounds in each gun and what lies on the floor.
"""

from collections.abc import Collection, Iterator, Sequence

from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but, field_names
from pyengine.parsing.reading import Json, plain
from pyengine.state.between import HURT, alone, lingering, parts_of, risen, their_own
from pyengine.state.conditions import Condition
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.own_weapons import weapon_key
from pyengine.state.sheet import Sheet
from pyengine.state.status import MOST_EFFECTS

SEAT_KEYS = ("side", "threat_group", "initiative_group")
# The keys of a part only make sense together, so Undo takes back all of them or none.
PARTS = {
    "name": ("name",),
    "figures, ware and armor": tuple(field_names(Sheet).difference(SEAT_KEYS, ("name", "identity"))),
    "weapons": ("wielding", "weapons", "used"),
    "guns": ("ranged",),
    "grenades": ("grenades",),
    "damage and wounds": ("damage", "wounds", "old_wounds", "recovery", "conditions"),
    "stress": ("stress", "traumas"),
    "pool points": ("spent", "bonus_spent", "short_recharges", "boosts", "wounds_shrugged", "traumas_shrugged"),
    "damage to armor": ("armor_lost", "suit_damage"),
    "uses of powers": ("uses",),
    "Infection Rating": ("infection",),
    "lasting effects": ("effects",),
}


def with_dropped(character: Fighter, floor: Sequence[Weapon]) -> Json:
    """Sort the character's weapons into wielded, carried and dropped, given those that lie on the `floor`."""
    carried = [("wielding", each) for each in character.status.wielding]
    carried += [("weapons", each) for each in character.status.weapons]
    dropped: list[Weapon] = []
    for lying in reversed(floor):
        alike = [at for at, (_, each) in enumerate(carried) if weapon_key(each) == weapon_key(lying)]
        if alike:
            dropped.insert(0, carried.pop(max(alike, key=lambda at: (carried[at][1] == lying, at)))[1])
    places = {place: tuple(each for where, each in carried if where == place) for place in ("wielding", "weapons")}
    return places | {"dropped": tuple(dropped)}


def with_grabbed(own: tuple[Weapon, ...], in_fight: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """The character's weapons in one place, with any there that they grabbed in this fight."""
    return in_fight if their_own(in_fight) == own else (*own, *(each for each in in_fight if each.grabbed))


def as_fired(guns: Sequence[Gun], in_fight: Sequence[Gun]) -> Iterator[Gun]:
    """The character's guns, each with the rounds that it has in this fight. One of their own may have a new name."""
    names = {each.name for each in guns}
    renamed = iter([each for each in in_fight if not each.id and each.name not in names])
    unmatched = list(in_fight)
    for gun in guns:
        alike = (each for each in unmatched if (each.id or each.name) == (gun.id or gun.name))
        if here := next(alike, None) or (None if gun.id else next(renamed, None)):
            unmatched.remove(here)
            rounds = gun.rounds if "single-use" in gun.traits else here.rounds
            yield but(gun, dropped=here.dropped, set_for=here.set_for).holding(rounds)
        else:
            yield gun


def how_far_gone(each: Fighter) -> Condition | None:
    return each.has(Condition.DEAD) or each.collapse(each.status.damage)


def seated(seat: Fighter, character: Fighter) -> Fighter:
    """The character, in this fighter's seat."""
    is_healed = seat.status.damage and not character.status.damage and not character.status.wounds
    if is_healed or how_far_gone(seat) not in (None, how_far_gone(character)):
        seat = risen(seat)
    seat = seat.gaining(Condition.DEAD) if character.has(Condition.DEAD) else seat
    effects = seat.status.effects
    if lingering(seat) != lingering(character):
        effects = (*(each for each in effects if not each.lingers), *lingering(character))[:MOST_EFFECTS]
    own = with_dropped(character, seat.status.dropped) | {"used": character.status.used}
    weapons: Json = {place: with_grabbed(each, getattr(seat.status, place)) for place, each in own.items()}
    status = but(
        seat.status,
        **parts_of(character.status, (*HURT, "grenades")),
        **weapons,
        ranged=tuple(as_fired(character.status.ranged, seat.status.ranged)),
        effects=effects,
    )
    labels = {name: getattr(seat.sheet, name) for name in SEAT_KEYS}
    return character.with_sheet(**labels).with_status(status).settled()


def is_same_character(one: Fighter, other: Fighter) -> bool:
    """Whether they differ in nothing but their seats and names."""
    return alone(one) == alone(other).with_sheet(name=one.name, identity=one.sheet.identity, side=one.sheet.side)


def differing_parts(one: Fighter, other: Fighter) -> list[str]:
    ones, others = plain(alone(one)), plain(alone(other))
    return [part for part, names in PARTS.items() if any(ones.get(name) != others.get(name) for name in names)]


def moved(
    character: Fighter, was: Fighter, now: Fighter, *, surely: bool = False, held: Collection[str] = ()
) -> tuple[Fighter, list[str]]:
    """The character, once a fight has gone from having them as `was` to having them as `now`.

    Unless that is `surely` the latest thing to happen to them, a part that has changed since stays, as does one that is
    `held`. Those are listed.
    """
    old, new, standing = (plain(alone(each)) for each in (was, now, seated(was, character)))
    data, left = dict(plain(character)), []
    for part, names in PARTS.items():
        before, after, since = ([each.get(name) for name in names] for each in (old, new, standing))
        if before != after and (surely or since == before) and part not in held:
            data |= zip(names, after, strict=True)
        elif before != after != since:
            left.append(part)
    identity = {"identity": character.identity} if data["name"] != character.name else {}
    return alone(fighter(data | identity)), left
