"""The map. Every figure is in meters, and y points up it."""

from typing import Literal, NotRequired, TypedDict

from pyengine.parsing.reading import Json

Point = tuple[float, float]


class Drop(TypedDict):
    """What it means to drag a token up to `meters` away, or any distance if that is None.

    The page gives the `step` its `to`. The `words` follow the meters, as in "12 m: a full move".
    """

    meters: int | None
    words: str
    step: Json


class Token(TypedDict):
    name: str
    # One to three characters that tell it from the others.
    badge: str
    color: str | None
    at: Point
    current: bool
    out: bool
    # The share of their Durability that is gone, from 0 to 1.
    hurt: float
    holding: str | None
    in_cover: bool
    # How far they can still go in this turn at no cost, and at most.
    base: int
    full: int
    # The nearest first. The last has no limit.
    drops: list[Drop]


class Area(TypedDict):
    """A circle. A live `grenade` and a `blast` that is being aimed do their worst inside it, and hurt out to `fringe`.

    Suppressive `fire` is a triangle instead: from its `apex` to `at`, where it spreads `radius` to either side.
    """

    kind: Literal["grenade", "blast", "smoke", "gas", "glare", "fire"]
    label: str
    at: Point
    radius: float
    fringe: NotRequired[float]
    apex: NotRequired[Point]


class MapView(TypedDict):
    tokens: list[Token]
    areas: list[Area]
    # The whole picture in a sentence or two, for a screen reader.
    summary: str


class Landing(TypedDict):
    """Where a blast came down. After a miss, an answer of `{"at": point}` on its `key` moves it."""

    area: Area
    mark: Point
    key: str | None
