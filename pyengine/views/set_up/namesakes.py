"""A ranged attack that has only a skill and damage, but the name of one of the book's guns."""

import re

from pyengine.book.guns import GUNS, Gun, book_gun
from pyengine.parsing.reading import Json

SHORT_FORMS = {"smg": "submachine gun", "mg": "machine gun", "rail": "railgun", "microwave": "", "mode": ""}
# What a name may leave out and still mean one gun.
ALSO_KNOWN_AS = {"agonizer": "agonizer", "rifle": "assault-rifle", "bolter": "particle-beam-bolter"}
HANDLING = ("id", "modes", "capacity", "range")


def words_of(name: str) -> frozenset[str]:
    words = re.findall("[a-z0-9]+", re.sub(r"\bsub[- ]machine", "submachine", name.lower()))
    return frozenset(part for word in words for part in SHORT_FORMS.get(word, word).split())


BY_WORDS = {words_of(gun.name): name for name, gun in GUNS.items()} | {
    words_of(known_as): name for known_as, name in ALSO_KNOWN_AS.items()
}


def namesake(data: Json) -> Gun | None:
    """The book's gun of that name, unless the attack already says how it fires."""
    words = words_of(str(data.get("name", "")))
    found, railgun = BY_WORDS.get(words - {"railgun"}), "railgun" in words
    if not found or any(key in data for key in HANDLING) or (railgun and GUNS[found].family != "kinetic"):
        return None
    book = book_gun(found, railgun or bool(data.get("railgun")))
    return book if data.get("family", book.family) == book.family else None


def as_the_books(data: Json, book: Gun) -> Json:
    """The book's gun, with all that the attack had of its own."""
    own_traits = (each for each in data.get("traits", ()) if each not in book.all_traits)
    return data | {"id": book.id, "traits": [*book.traits, *own_traits]} | ({"railgun": True} if book.railgun else {})
