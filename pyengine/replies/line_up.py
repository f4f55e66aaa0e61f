"""The line-up and its balance."""

from typing import TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Edit, Fault, Path, Select


class Picked(TypedDict):
    """One kind of fighter in a line-up. `count_path` is where their number is in the draft."""

    name: str
    hint: str
    count: int
    count_path: Path
    most: int
    open: bool
    unfold: list[Edit]
    remove: list[Edit]
    controls: list[Control]
    fault: str


class Camp(TypedDict):
    label: str
    color: str
    picks: list[Picked]
    adder: Select


class Balancing(TypedDict):
    """`question` is the request for a balance. It does not change when only the number of the chosen foe changes."""

    title: str
    controls: list[Control]
    question: Json
    count_path: Path


class LineUp(TypedDict):
    """`fight` is the fight to estimate. It changes only when the fighters do."""

    draft: Json
    camps: list[Camp]
    errors: list[Fault]
    refusal: str
    fight: Json | None
    balancing: Balancing | None


class Grade(TypedDict):
    label: str
    count: int | None
    hint: str


class Balance(TypedDict):
    """The page sends `tallies` back with its next request."""

    tallies: Json
    done: bool
    grades: list[Grade]
    meaning: str
