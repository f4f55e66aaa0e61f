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
    """An estimate so far. The page sends `tally` and `until` back with its next request.

    Once it is `done`, sending `further` as `until` sharpens it.
    """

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
