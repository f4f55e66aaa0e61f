"""Watch a fight: one simulated fight, a go at a time."""

from typing import NotRequired, TypedDict

from pyengine.replies.fights import Tag
from pyengine.replies.maps import Area, Landing, Point, Token
from pyengine.replies.reports import RollSummary


class Showing(TypedDict):
    """A fight that can be asked for, by its `which`, if one like it was `seen`."""

    which: str
    label: str
    hint: str
    seen: bool


class Player(TypedDict):
    """What stays the same about a fighter all through a replay."""

    name: str
    badge: str
    color: str | None
    durability: int


class Standing(TypedDict):
    """How a fighter is. `fate` is a word for someone who is out of the fight, such as down or fled."""

    name: str
    damage: int
    wounds: int
    fate: str
    token: Token | None


class LogLine(TypedDict):
    """One step in the log's words, with the tactics' reason for it."""

    title: str
    why: str
    text: str
    rolls: list[RollSummary]
    asides: list[str]
    workings: list[str]


class Beat(TypedDict):
    """A fighter's go, or whatever else happened in one piece, such as the end of a turn."""

    heading: str
    by: str | None
    targets: list[str]
    # What hindered them as their go began.
    tags: list[Tag]
    lines: list[LogLine]
    # Those who are not as they were after the last beat.
    changed: list[Standing]
    areas: list[Area]
    landing: NotRequired[Landing]


class Chapter(TypedDict):
    """A turn, or the start or the end. It has its `beats` only if it is in the stretch that was asked for."""

    label: str
    length: int
    # Everyone, as it begins.
    standing: list[Standing]
    beats: list[Beat]


class Replay(TypedDict):
    """A long fight comes a stretch at a time. To get another, the page asks again with the `chapter` that it wants."""

    title: str
    subtitle: str
    players: list[Player]
    # Two corners of all the ground that the fight covers, if it has a map.
    frame: list[Point]
    chapters: list[Chapter]
