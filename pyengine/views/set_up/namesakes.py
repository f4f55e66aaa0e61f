"""A ranged attack that has only a skill and damage, but the name of one of the book's guns."""

from pyengine.book.guns import GUNS, Gun, book_gun
from pyengine.importers.gun_names import gun_named, gun_of_kind, is_railgun
from pyengine.parsing.reading import Json

HANDLING = ("id", "modes", "capacity", "range")


def namesake(data: Json) -> Gun | None:
    """The book's gun of that name, unless the attack already says how it fires."""
    if any(key in data for key in HANDLING):
        return None
    name = str(data.get("name", ""))
    found = gun_named(name) or gun_of_kind(name, str(data.get("damage", "")))
    railgun = is_railgun(name) or bool(data.get("railgun"))
    if not found or (railgun and GUNS[found].family != "kinetic"):
        return None
    book = book_gun(found, railgun)
    return book if data.get("family", book.family) == book.family else None


def as_the_books(data: Json, book: Gun) -> Json:
    """The attack as the book's gun, keeping its own figures and traits."""
    own_traits = (each for each in data.get("traits", ()) if each not in book.all_traits)
    return data | {"id": book.id, "traits": [*book.traits, *own_traits]} | ({"railgun": True} if book.railgun else {})
