"""What the set-up forms share: besides a step, each can change the roster or lead to another fight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.replies.fights import Change
from pyengine.replies.forms import Chips, NewFightName, Option, Path, Prepared, SavedFightId
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.differences import Difference
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.controls import chips, option, picks, toggle, with_value
from pyengine.views.form import Form
from pyengine.views.keeping import KIND_HINTS, KINDS
from pyengine.wording.phrases import difference_text

T = TypeVar("T")
STAND_IN = {"name": "?", "durability": 1}
MOST_ERRORS = 50
MOST_DIFFERENCES = 12


@dataclass(frozen=True)
class SetUp(Form):
    changes: Sequence[Change] = ()
    # What to say once the roster has changed.
    done: str = ""
    # The fight that the step is for, if it is not this one: its id, or the name of a new one.
    into: NewFightName | SavedFightId | None = None
    # A fight to save beside this one.
    prepared: Prepared | None = None


def as_far_as_readable(data: Json, *path: str | int) -> tuple[Fighter, list[InputError]]:
    """The fighter without any invalid keys, and the error for each of them."""
    errors: list[InputError] = []
    while len(errors) < MOST_ERRORS:
        try:
            return fighter(data), errors
        except InputError as error:
            errors.append(error)
            if not error.path:
                error.inside(*path)
                break
            wrong = error.path[:2] if isinstance(data.get(str(error.path[0])), dict) else error.path[:1]
            data = with_value(data, wrong, STAND_IN.get(str(wrong[0])))
            error.inside(*path)
    return fighter(STAND_IN), errors


def attempt(read: Callable[[object], T], value: object, *path: str | int) -> tuple[T | None, list[InputError]]:
    try:
        return read(value), []
    except InputError as error:
        return None, [error.inside(*path)]


def enemy_side(fight: Fight) -> str:
    """The side that a new threat most likely belongs to."""
    others = [side for side in fight.sides if side != TEAM]
    return ENEMY if ENEMY in others or len(fight.sides) < len((TEAM, ENEMY)) else others[-1]


def side_chips(fight: Fight, data: Json, path: Path) -> Chips | None:
    usual = list(dict.fromkeys((*fight.sides, TEAM, ENEMY)))[: max(len(fight.sides), 2)]
    sides = dict.fromkeys(filter(None, (*usual, data.get(str(path[-1])))))
    return chips("Side", (toggle(side, data, path, side) | {"color": fight.sides.get(side)} for side in sides))


def switch(label: str, path: Path, on: bool, hint: str = "") -> Option:
    """A toggle that writes true or false to the draft. Leaving the key out would mean its default."""
    return option(label, [(path, not on)], on=on, hint=hint)


def kind_chips(path: Path, *, pattern: bool) -> Chips | None:
    return chips("The roster keeps", picks(path, KINDS, pattern, KIND_HINTS))


def difference_lines(differing: Sequence[Difference]) -> list[str]:
    more = len(differing) - MOST_DIFFERENCES
    return [difference_text(*each) for each in differing[:MOST_DIFFERENCES]] + (
        [f"And {more} more."] if more > 0 else []
    )
