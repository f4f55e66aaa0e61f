"""The line-up, and the searches that start from it."""

from typing import TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.fights import Tag
from pyengine.replies.forms import Control, Edit, Fault, Path, Select
from pyengine.replies.wins import Share


class Picked(TypedDict):
    """One kind of fighter in a line-up. `count_path` is where their number is in the draft."""

    name: str
    hint: str
    brings: list[Tag]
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


class Suggesting(TypedDict):
    """`question` is the request for suggestions. A suggestion's picks go after those of the `team`."""

    question: Json
    team: list[Json]


class Terms(TypedDict):
    """Something that the answer takes as given, in a line, and the controls that change it."""

    line: str
    controls: list[Control]


class LineUp(TypedDict):
    """`fight` is the fight to estimate. `charting` is the request for its chart, and does not change with `meters`."""

    draft: Json
    camps: list[Camp]
    errors: list[Fault]
    refusal: str
    fight: Json | None
    meters: float | None
    distance: Terms
    orders: Terms | None
    charting: Json | None
    balancing: Balancing | None
    suggesting: Suggesting | None


class Sampled(TypedDict):
    """How often the team wins, and of how many fights."""

    wins: Share
    fights: int


class Search(TypedDict):
    """The page sends `scores` back with its next request. Once it is no longer `rough`, the rest can wait."""

    scores: Json
    rough: bool
    done: bool


class Grade(TypedDict):
    """Without a `count`, the `hint` says why."""

    label: str
    count: int | None
    team: Sampled | None
    hint: str


class Balance(Search):
    grades: list[Grade]
    meaning: str


class Start(TypedDict):
    meters: float
    label: str
    team: Sampled | None


class ByDistance(Search):
    starts: list[Start]
    finding: str


class Suggestion(TypedDict):
    """Until it is `settled`, further fights may put another in its place."""

    label: str
    foes: str
    picks: list[Json]
    team: Sampled | None
    settled: bool


class Suggestions(Search):
    """To ask for other suggestions, send `others` as `passed`."""

    suggestions: list[Suggestion]
    others: list[str]
    meaning: str
