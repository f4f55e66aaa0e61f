"""Points on flat, open ground: `[x, y]` in meters, with y pointing up the map."""

from collections.abc import Collection
from math import cos, dist, radians, sin

from pyengine.errors import InputError
from pyengine.parsing.reading import amount, label, shown, within

Point = tuple[float, float]
FURTHEST_PLACE = 100_000
UP: Point = (0, 1)
# Floats are off by less than this, which must not decide how half a meter rounds.
SLACK = 1e-7
coordinate = amount(-FURTHEST_PLACE, FURTHEST_PLACE)


def point(value: object) -> Point:
    if not isinstance(value, list | tuple) or len(value) != 2:
        given = f"a list of {len(value)}" if isinstance(value, list | tuple) else shown(value)
        raise InputError(f"must be two numbers, [x, y] in meters, not {given}")
    return within(0, coordinate, value[0]), within(1, coordinate, value[1])


def name_or_point(value: object) -> str | Point:
    return label(value) if isinstance(value, str) else point(value)


def rounded(meters: float) -> int:
    return int(meters + 0.5 + SLACK)


def meters_between(one: Point, other: Point) -> int:
    return rounded(dist(one, other))


def heading(start: Point, end: Point) -> Point:
    """The direction, as a step of one meter. From a point to itself, it is up the map."""
    length = dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length > SLACK else UP


def turned(way: Point, degrees: float) -> Point:
    """Clockwise, as seen from above."""
    across, along = sin(radians(degrees)), cos(radians(degrees))
    return way[0] * along + way[1] * across, way[1] * along - way[0] * across


def onward(start: Point, way: Point, meters: float = 1) -> Point:
    """It stops at the edge of the ground, so that every place that the rules make can be read back."""
    return tidy(start[0] + way[0] * meters), tidy(start[1] + way[1] * meters)


def tidy(value: float) -> float:
    """A coordinate as it is read back, where a whole number has no fraction."""
    if abs(value) > FURTHEST_PLACE:
        return FURTHEST_PLACE if value > 0 else -FURTHEST_PLACE
    value = round(value, 9)
    return value if value % 1 else int(value)


def offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def middle(points: Collection[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def seen_from(start: Point, end: Point, other: Point) -> Point:
    """How far another point is along the line from `start` toward `end`, and how far to one side of it."""
    (east, north), (x, y) = heading(start, end), offset(start, other)
    return x * east + y * north, abs(x * north - y * east)


def nearest_on(start: Point, end: Point, other: Point) -> Point:
    """The point between `start` and `end` that is nearest to another."""
    return onward(start, heading(start, end), max(0, min(seen_from(start, end, other)[0], dist(start, end))))
