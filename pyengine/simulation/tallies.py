"""Counts of how fights ended, which can be summed, and the estimate that they come to."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.state.fight import Fight

# Standard deviations to each side of a 95% interval.
Z = 1.959964


class Fate(TypedDict):
    name: str
    down: int
    dead: int


class Tally(TypedDict):
    fights: int
    wins: dict[str, int]
    undecided: int
    # How many fights took each number of turns.
    turns: dict[str, int]
    fighters: list[Fate]


def sides_of(fight: Fight) -> list[str]:
    """Each fighter's side. Someone without one is on a side of their own."""
    return [each.sheet.side or f"{each.name} (no side)" for each in fight.fighters]


def no_fights(fight: Fight) -> Tally:
    fates = [Fate(name=each.name, down=0, dead=0) for each in fight.fighters]
    return Tally(fights=0, wins=dict.fromkeys(sides_of(fight), 0), undecided=0, turns={}, fighters=fates)


def added(counts: Iterable[dict[str, int]]) -> dict[str, int]:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return dict(total)


def summed(*tallies: Tally) -> Tally:
    """The sum of the tallies of batches that started from one fight."""
    return Tally(
        fights=sum(each["fights"] for each in tallies),
        wins=added(each["wins"] for each in tallies),
        undecided=sum(each["undecided"] for each in tallies),
        turns=added(each["turns"] for each in tallies),
        fighters=[
            Fate(name=own[0]["name"], down=sum(each["down"] for each in own), dead=sum(each["dead"] for each in own))
            for own in zip(*(each["fighters"] for each in tallies), strict=True)
        ],
    )


def margin(wins: int, fights: int) -> float:
    """Half the width of Wilson's interval, which is not zero even for a side that won every fight."""
    return Z * sqrt(wins * (fights - wins) / fights + Z * Z / 4) / (fights + Z * Z)


def median(turns: dict[str, int]) -> float:
    lengths = sorted(Counter({int(length): count for length, count in turns.items()}).elements())
    both = lengths[(len(lengths) - 1) // 2] + lengths[len(lengths) // 2]
    return both / 2 if both % 2 else both // 2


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
            {"name": each["name"], "down": each["down"] / fights, "dead": each["dead"] / fights}
            for each in tally["fighters"]
        ],
    }
