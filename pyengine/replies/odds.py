"""Best options, and the Odds tab."""

from typing import TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.fights import Figure
from pyengine.replies.forms import Control, Edit


class Goal(TypedDict):
    goal: str
    label: str


class Ranked(TypedDict):
    label: str
    figures: list[Figure]
    cost: str
    edits: list[Edit]


class Advice(TypedDict):
    title: str
    goals: list[Goal]
    options: list[Ranked]


class Point(TypedDict):
    """A chance, as a number to draw and as the text to show."""

    at: int
    chance: float
    text: str


class Mark(TypedDict):
    at: int
    label: str


class DamageChart(TypedDict):
    nothing: str
    bars: list[Point]
    marks: list[Mark]


class Odds(TypedDict):
    draft: Json
    controls: list[Control]
    refusal: str
    title: str
    figures: list[Figure]
    chart: DamageChart | None


class Compared(TypedDict):
    label: str
    values: list[str]
    on: bool
    edits: list[Edit]


class Curve(TypedDict):
    label: str
    points: list[Point]
    refusal: str


class Outlook(TypedDict):
    columns: list[str]
    options: list[Compared]
    curves: list[Curve]
    assumptions: str
