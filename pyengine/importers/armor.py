"""Recognizing armor by name, and working out which of the listed pieces are worn."""

import re
from collections.abc import Iterable, Mapping
from itertools import product

from pyengine.book.catalogue import ARMOR, WARE
from pyengine.importers.ware import LONGEST_ENTRY, bonus

# In the order of a rating such as `4/10`.
ARMOR_PARTS = ("energy", "kinetic")
FRAMES = {"light": (6, 4), "medium": (8, 6), "heavy": (12, 10)}
RATING = re.compile(r"(?<![\w/])\+?([0-9]{1,3}) ?/ ?\+?([0-9]{1,3})(?![0-9/])")
# Other names for the book's armor. If a name fits several pieces, the ratings decide, or else the first is taken.
OTHER_NAMES = {
    "light vest": ("armor-vest-light",),
    "heavy vest": ("armor-vest-heavy",),
    "vest": ("armor-vest-light", "armor-vest-heavy"),
    "armor vest": ("armor-vest-light", "armor-vest-heavy"),
    "vacsuit": ("vacsuit-standard", "vacsuit-light"),
    "crash suit": ("crash-suit-inactive", "crash-suit-active"),
    "exowalker": ("exowalker-frame",),
    "carapace": ("scale-carapace-armor",),
    "carapace armor": ("scale-carapace-armor",),
    "scale armor": ("scale-carapace-armor",),
    "bioweave armor": ("bioweave",),
    **{f"{item.name} armor": (item.id,) for item in ARMOR.values() if item.group == "armor mod"},
}
SPELLINGS = ((r"armou?r(?:ed)?", "armor"), (r"vac[- ]suit", "vacsuit"), (r"hard[- ]suit", "hardsuit"))
# Filler words that may appear between the names of armor.
PADDING = (
    r"\b(?:an?|and|with|w|plus|over|under|from|av|mods?|worn|wears|wearing|concealable"
    r"|(?:synth|light|medium|heavy) frame)\b"
)
MOST_NAME_WORDS = 3
MOST_LISTED = 6


def words_in(name: str) -> list[str]:
    name = name.lower()
    for pattern, spelling in SPELLINGS:
        name = re.sub(pattern, spelling, name)
    return re.findall(r"[^\W\d_]+", re.sub(PADDING, " ", name))


PIECES = (*ARMOR.values(), *(item for item in WARE.values() if item.group == "implanted armor"))
BY_WORDS = {
    frozenset(words_in(name)): ids for name, ids in ({item.name: (item.id,) for item in PIECES} | OTHER_NAMES).items()
}


def armor_named(name: str) -> str | None:
    """The id of the worn armor with exactly this name, such as `light armour vest`."""
    found = BY_WORDS.get(frozenset(words_in(name[:LONGEST_ENTRY])), ())
    return found[0] if len(found) == 1 and found[0] in ARMOR else None


def armor_in(text: str) -> list[tuple[str, ...]]:
    """The possible ids of each piece in `8/15 Armor Vest (Heavy) + Second Skin`.

    Empty if the text has other words too.
    """
    words, found = words_in(text) if len(text) <= 2 * LONGEST_ENTRY else [], []
    while words:
        length = next((count for count in range(MOST_NAME_WORDS, 0, -1) if frozenset(words[:count]) in BY_WORDS), 0)
        if not length and words[0] != "armor":
            return []
        found += [BY_WORDS[frozenset(words[:length])]] if length else []
        words = words[length or 1 :]
    return found


def total_in(text: str) -> dict[str, int]:
    """The total rating in a text such as `Body Armor 10/16`.

    Empty if there are several, or it is one piece's own rating.
    """
    ratings = [dict(zip(ARMOR_PARTS, map(int, each), strict=True)) for each in RATING.findall(text)]
    named = {name for options in armor_in(text) for name in options}
    own = [{part: item.effects.get(part, 0) for part in ARMOR_PARTS} for item in PIECES if item.id in named]
    return ratings[0] if len(ratings) == 1 and ratings[0] not in own else {}


def rating_of(pieces: Iterable[str], part: str) -> int:
    return sum(ARMOR[each].effects.get(part, 0) for each in pieces)


def worn_of(
    listed: list[tuple[str, ...]], worn: list[str], ware: Mapping[str, int], given: Mapping[str, int]
) -> list[str]:
    """The listed pieces that best explain the given armor rating, together with what is known to be worn.

    Several layers count as worn only if they add up exactly, since a spare suit is likelier than a layering penalty.
    """
    room = {part: total - bonus(ware, part) - rating_of(worn, part) for part, total in given.items()}

    def rank(pieces: list[str]) -> tuple[bool, bool, bool, bool, int]:
        left = tuple(room[part] - rating_of(pieces, part) for part in ARMOR_PARTS if part in room)
        one_layer = rating_of([*worn, *pieces], "layers") <= max(1, rating_of(worn, "layers"))
        fits = min(left, default=0) >= 0 or not any(rating_of(pieces, part) for part in room)
        return fits, left == (0, 0), one_layer, left in FRAMES.values(), len(pieces)

    outfits = product(*((*options, None) for options in listed[:MOST_LISTED]))
    return max(([each for each in outfit if each] for outfit in outfits), key=rank)
