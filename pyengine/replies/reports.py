"""What an action did. The page keeps each `Entry` in its saved log, so a change here is a change of format."""

from typing import NotRequired, TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.maps import Landing


class Row(TypedDict):
    """One line of arithmetic. `rule` names its entry in the rules reference."""

    label: str
    value: str
    rule: str


class RollSummary(TypedDict):
    """One roll. `needed` is empty for a roll that was made in an earlier action."""

    who: str
    name: str
    opposed: bool
    skill: str
    needed: str
    roll: str | None
    success: bool
    grade: str
    # Whether the grade says more than success or failure.
    notable: NotRequired[bool]


class Working(TypedDict):
    """The arithmetic of one test or blow. `key` names a roll that can be entered again."""

    heading: str
    rows: list[Row]
    result: str
    key: str | None


class Place(TypedDict):
    """How far a target was from a blast. A modifier on `key` moves them by that many meters."""

    key: str
    meters: int


class Count(TypedDict):
    """One line of an Initiative order."""

    who: str
    roll: int
    count: int


class Part(TypedDict):
    """What an action did to one target."""

    by: NotRequired[str]
    target: str
    verdict: str
    won: bool
    grade: str
    rolls: list[RollSummary]
    line: str
    asides: list[str]
    workings: list[Working]
    place: NotRequired[Place]
    # What one attack of a group did, in a few words.
    harm: NotRequired[str]
    # Under an entry's `lead`, what that leaves unsaid about this target.
    news: NotRequired[str]
    # A long line with no verdict, sentence by sentence. The first is its lead, and may be empty.
    sentences: NotRequired[list[str]]
    initiative: NotRequired[list[Count]]


class Line(TypedDict):
    """A sentence for the players. `{0}` and `{1}` in its `words` stand for the first of its `names`.

    It is shown only while nobody in `names` is hidden, and those in `players` are still players.
    """

    words: str
    names: list[str]
    players: list[str]


class Entry(TypedDict):
    """One action, as the log keeps it. `heading` and `detail` are its title in two parts: who does what, and how."""

    turn: int
    action: str
    by: str
    title: str
    heading: str
    detail: str
    headline: str
    eventful: bool
    parts: list[Part]
    text: str
    # For an action on several, how it went for all of them.
    lead: NotRequired[str]
    landing: NotRequired[Landing]
    told: NotRequired[list[Line]]


class Offer(TypedDict):
    """An answer that the action can be replayed with. `target` is the target of the `Part` that it would change."""

    key: str
    answer: Json
    label: str
    cost: NotRequired[str]
    target: NotRequired[str]
    # The index of that part in the entry, since a group may attack one target several times.
    part: NotRequired[int]
