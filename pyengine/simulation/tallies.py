"""Counts of how fights ended, which can be summed, and the estimate that they come to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Final, NamedTuple, TypedDict

from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.state.fight import Fight

# Standard deviations to each side of a 95% interval.
Z = 1.959964


class Fate(TypedDict):
    name: str
    down: int
    dead: int
    # The fights in which they fled or gave up, and those in which they were the first to fall.
    left: int
    first: int
    # The damage that they dealt to foes, in all.
    dealt: int


FATES: Final = ("down", "dead", "left")
FIGURES: Final = ("down", "dead", "left", "first", "dealt")


class Tally(TypedDict):
    fights: int
    wins: dict[str, int]
    undecided: int
    # How many fights took each number of turns.
    turns: dict[str, int]
    fighters: list[Fate]
    # By side: the fights in which any of it fled or gave up, and the pool points that it spent in all.
    broke: dict[str, int]
    spent: dict[str, int]
    # By the key of each `Ending`: how many fights ended so, and the number of the first that did.
    endings: dict[str, list[int]]


class Ending(NamedTuple):
    """What fights that ended alike have in common."""

    # The place in the fight of the winning side's first fighter.
    winner: int | None
    turns: int
    down: int

    @property
    def key(self) -> str:
        return f"{'' if self.winner is None else self.winner}/{self.turns}/{self.down}"

    @classmethod
    def of(cls, key: str) -> "Ending":
        winner, turns, down = key.split("/")
        return cls(int(winner) if winner else None, int(turns), int(down))


def sides_of(fight: Fight) -> list[str]:
    """Each fighter's side. Someone without one is on a side of their own."""
    return [each.sheet.side or f"{each.name} (no side)" for each in fight.fighters]


def no_fights(fight: Fight) -> Tally:
    fates = [Fate(name=each.name, down=0, dead=0, left=0, first=0, dealt=0) for each in fight.fighters]
    wins = dict.fromkeys(sides_of(fight), 0)
    return Tally(fights=0, wins=wins, undecided=0, turns={}, fighters=fates, broke={}, spent={}, endings={})


def added(counts: Iterable[dict[str, int]]) -> dict[str, int]:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return dict(total)


def summed_fate(fates: Sequence[Fate]) -> Fate:
    total = fates[0].copy()
    for each in fates[1:]:
        for figure in FIGURES:
            total[figure] += each[figure]
    return total


def count_ending(endings: dict[str, list[int]], key: str, fights: int, first: int) -> None:
    before, earliest = endings.get(key, (0, first))
    endings[key] = [before + fights, min(earliest, first)]


def summed(*tallies: Tally) -> Tally:
    """The sum of the tallies of batches that started from one fight."""
    endings = dict(tallies[0]["endings"])
    for each in tallies[1:]:
        for key, seen in each["endings"].items():
            count_ending(endings, key, *seen)
    return Tally(
        fights=sum(each["fights"] for each in tallies),
        wins=added(each["wins"] for each in tallies),
        undecided=sum(each["undecided"] for each in tallies),
        turns=added(each["turns"] for each in tallies),
        fighters=[summed_fate(own) for own in zip(*(each["fighters"] for each in tallies), strict=True)],
        broke=added(each["broke"] for each in tallies),
        spent=added(each["spent"] for each in tallies),
        endings=endings,
    )


def margin(wins: int, fights: int) -> float:
    """Half the width of Wilson's interval, which is not zero even for a side that won every fight."""
    return Z * sqrt(wins * (fights - wins) / fights + Z * Z / 4) / (fights + Z * Z)


def median(turns: dict[str, int]) -> float:
    lengths = sorted(Counter({int(length): count for length, count in turns.items()}).elements())
    both = lengths[(len(lengths) - 1) // 2] + lengths[len(lengths) // 2]
    return both / 2 if both % 2 else both // 2


def usual_turns(tally: Tally) -> int:
    return max(1, round(median(tally["turns"])))


def estimate(tally: Tally) -> Json:
    """The result of `simulate`."""
    fights = tally["fights"]
    if not fights:
        raise InputError("must be at least 1 for an estimate", "fights")
    return {
        "fights": fights,
        "wins": {side: wins / fights for side, wins in tally["wins"].items()},
        "undecided": tally["undecided"] / fights,
        "margin": max(margin(wins, fights) for wins in tally["wins"].values()),
        "turns": median(tally["turns"]),
        "fighters": [
            {"name": each["name"]} | {fate: each[fate] / fights for fate in FATES} for each in tally["fighters"]
        ],
    }
