"""A fighter's Movement Rate: the body's or the given one, with what suits and ware do to it."""

from collections.abc import Iterable

from pyengine.book.catalogue import MORPHS, Item
from pyengine.book.movement import WALKING, Gait, gaits_in
from pyengine.state.sheet import Sheet

Gaits = tuple[Gait, ...]


def given_gaits(sheet: Sheet) -> Gaits:
    """Text that cannot be read counts as not given."""
    return gaits_in(sheet.movement or "")


def body_gaits(sheet: Sheet) -> Gaits:
    return gaits_in(MORPHS[sheet.morph].movement) if sheet.morph else (WALKING,)


def moving_gear(sheet: Sheet, items: Iterable[tuple[Item, int]]) -> list[Item]:
    """The gear that changes the rate. A morph's rate includes the ware that it comes with."""
    built_in = MORPHS[sheet.morph].ware if sheet.morph else ()
    moving = (item for item, _ in items if item.moves and item.id not in built_in)
    return [item for item in moving if "movement" not in sheet.left_out.get(item.id, ())]


def running(gaits: Gaits, meters: int, suited: Gaits = ()) -> Gaits:
    """With this much on a walker's full move, unless it is a suit that does the walking."""
    return tuple(
        each._replace(full=max(each.base, each.full + meters))
        if each.type == WALKING.type and each.full and each not in suited
        else each
        for each in gaits
    )


def joined(first: Gaits, others: Gaits) -> Gaits:
    """The first ways of getting about, and those of the others that are of another type."""
    return (*first, *(each for each in others if each.full and all(each.type != it.type for it in first)))


def geared(gaits: Gaits, gear: Iterable[Item], suited: Gaits = ()) -> Gaits:
    # Ware is first, since a suit's rate does not depend on who is in it.
    for item in sorted(gear, key=lambda each: bool(each.movement)):
        if item.movement:
            # Wings and fins are no use inside a hardsuit.
            gaits = joined(gaits_in(item.movement), () if "hardsuit" in item.effects else gaits)
        else:
            gaits = running(gaits, item.effects["full_move"], suited)
    return gaits


def gaits_of(sheet: Sheet, items: Iterable[tuple[Item, int]]) -> Gaits:
    gear = moving_gear(sheet, items)
    if not (given := given_gaits(sheet)):
        return geared(body_gaits(sheet), gear)
    suited = tuple(each for item in gear for each in gaits_in(item.movement))
    return geared(given, [item for item in gear if item.id in sheet.added], suited)
