"""Changes to the roster, as the page is to make them, and the identities by which fights refer to its characters."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import SystemRandom
from typing import TypeVar

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, plain
from pyengine.replies.fights import Change, Intent
from pyengine.state.between import alone
from pyengine.state.fighter import Fighter

T = TypeVar("T")
IDENTITY_BITS = 48
MOST_KEPT = 5000
KINDS = {False: "One person", True: "A pattern"}
KIND_HINTS = {False: "across all fights", True: "to make copies of"}


def new_identity() -> str:
    return f"{SystemRandom().getrandbits(IDENTITY_BITS):012x}"


def as_new(fighter: Fighter, name: str, *, pattern: bool = False) -> Fighter:
    """Someone else, with the same figures."""
    return fighter.with_sheet(name=name, identity=new_identity(), pattern=pattern)


def keeping(kept: Fighter, *, in_place: bool = False) -> Change:
    """The change that stores a fighter in the roster. One who is changed `in_place` stays deleted, if they are."""
    stored: Change = {"kind": "fighter", "identity": kept.identity, "value": plain(alone(kept))}
    return stored | {"in_place": True} if in_place else stored


def change(label: str, hint: str, done: str, *changes: Change) -> Intent:
    """An item that changes the roster with one tap, and then says that it is `done`."""
    return {"label": label, "hint": hint, "changes": list(changes), "done": done}


def readable(read: Callable[[object], T], stored: Iterable[Json]) -> Iterator[T]:
    """The stored items that can be read. The Roster tab sets the damaged ones aside."""
    for data in stored:
        with suppress(InputError):
            yield read(data)
