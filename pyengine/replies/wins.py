"""Who wins: the estimate."""

from typing import TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.replays import Showing


class Share(TypedDict):
    """A sampled chance. It reads as `word`, `figure` and `margin`, such as about 72% ±3, or as `brief`."""

    share: float
    # The ends of its interval.
    low: float
    high: float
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
    # None if they were never seen to flee or give up.
    left: Share | None


class Dealer(TypedDict):
    """The damage that a fighter, or all the copies of one, deals in a fight. `share` is of the most that any deals."""

    name: str
    color: str | None
    damage: str
    share: float


class Finding(TypedDict):
    label: str
    text: str


class Decided(TypedDict):
    """What decided the fights that were played."""

    dealers: list[Dealer]
    findings: list[Finding]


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
    decided: Decided | None
    watch: list[Showing]
    # Why distance plays no part, if it plays none.
    no_map: str
    assumptions: str
