"""Who wins: the estimate."""

from typing import TypedDict

from pyengine.parsing.reading import Json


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
