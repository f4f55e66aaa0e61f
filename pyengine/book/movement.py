"""Movement Rates: the book's ways of getting about, and reading text such as `Walker 4/20, Winged 8/32`."""

import re
from functools import lru_cache
from typing import NamedTuple

from pyengine.book.catalogue import rows
from pyengine.parsing.spelling import folded


class MovementType(NamedTuple):
    id: str
    name: str
    # The skill for rushing.
    skill: str
    # `air`, `water` or `microgravity`. Without any of them it goes over the ground.
    needs: str


class Gait(NamedTuple):
    """One way of getting about, with its base and full move in meters a turn."""

    type: MovementType
    base: int
    full: int

    def __str__(self) -> str:
        return f"{self.type.name} {self.base}/{self.full}" if self.full else "Immobile"


TYPES = {row["id"]: MovementType(row["id"], row["name"], row["skill"], row["needs"]) for row in rows("movement")}
TYPES_BY_WORD = {word: TYPES[row["id"]] for row in rows("movement") for word in (row["id"], *row["also"].split())}
WALKING = Gait(TYPES["walker"], 4, 20)
IMMOBILE = Gait(WALKING.type, 0, 0)
RATE = r"(?<![\d./-])(\d{1,4}) ?m? ?/ ?(\d{1,4})(?![./]?\d)"
FILLER = ("or", "and", "m", "meters", "move", "movement", "rate", "very", "slow", "medium", "fast")
WORD = r"[^\W\d_]+"


def types_in(text: str) -> list[MovementType]:
    """A way that the book does not list, such as an ooze's, goes over the ground."""
    words = [each for each in re.findall(WORD, text) if each not in FILLER]
    phrase = f"-{'-'.join(words)}-"
    found = sorted((phrase.find(f"-{word}-"), each) for word, each in TYPES_BY_WORD.items() if f"-{word}-" in phrase)
    named = list(dict.fromkeys(each for _, each in found))
    if any(each.needs == "microgravity" for each in named):
        # Gas jets and rockets are printed as kinds of thrust vector.
        return [each for each in named if each.id != "thrust-vector"]
    if named or not words:
        return named or [WALKING.type]
    return [MovementType("-".join(words), " ".join(words).title(), WALKING.type.skill, "")]


@lru_cache(256)
def gaits_in(text: str) -> tuple[Gait, ...]:
    """Each rate in the text. Nothing if it cannot be read."""
    if folded(text).rstrip(".") == "immobile":
        return (IMMOBILE,)
    parts = re.split(RATE, folded(text))
    names, bases, fulls = parts[::3], map(int, parts[1::3]), map(int, parts[2::3])
    # As in `4/20 (Walker)`, where each name comes after its figures.
    names = names[1:] if re.search(WORD, names[-1]) and not re.search(WORD, names[0]) else names
    found = [Gait(kind, *rate) for name, *rate in zip(names, bases, fulls, strict=False) for kind in types_in(name)]
    return tuple(found) if all(each.base <= each.full for each in found) else ()


def as_text(gaits: tuple[Gait, ...]) -> str:
    return ", ".join(map(str, gaits))
