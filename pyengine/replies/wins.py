"""Who wins: the estimate, the line-up and its balance."""

from typing import TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.forms import Control, Edit, Fault, Path, Select


class Share(TypedDict):
    """A sampled chance. It reads as `word`, `figure` and `margin`, such as about 72% ±3, or as `brief`."""

    share: float
    word: str
    figure: str
    margin: str
    brief: str


class SideChance(TypedDict):
    side: str
    color: str | None
    wins: Share


class FighterFate(TypedDict):
    name: str
    color: str | None
    down: Share
    dead: Share


class Wins(TypedDict):
    """`tally` and `until` go back with the next request. `further` is an `until` to sharpen a `done` estimate."""

    refusal: str
    tally: Json | None
    fights: int
    until: int
    done: bool
    further: int | None
    # Whether enough fights have been played to show figures.
    ready: bool
    sides: list[SideChance]
    length: str
    played: str
    fates: list[FighterFate]
    assumptions: str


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
    """`question` is the balance request. It stays the same while only the number of that foe changes."""

    title: str
    controls: list[Control]
    question: Json
    count_path: Path


class LineUp(TypedDict):
    """`fight` is the one to estimate. It stays the same for as long as the fighters do."""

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
    """`tallies` go back with the next request."""

    tallies: Json
    done: bool
    grades: list[Grade]
    meaning: str
