"""All that the players' window is told."""

from typing import TypedDict

from pyengine.replies.fights import Figure, Tag
from pyengine.replies.maps import MapView


class OwnFigures(TypedDict):
    damage: int
    durability: int
    wounds: int
    pools: list[Figure]
    tags: list[Tag]


class TableRow(TypedDict):
    name: str
    # As on their token.
    badge: str
    color: str | None
    current: bool
    done: bool
    # "unhurt", "hurt", "badly hurt" or "down".
    health: str
    # Only a player has any.
    figures: OwnFigures | None


class TableView(TypedDict):
    turn: int
    rows: list[TableRow]
    map: MapView | None
    # The last result, a sentence at a time.
    result: list[str]
