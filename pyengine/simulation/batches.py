"""Playing fights a batch at a time, so that the page stays quick while an estimate sharpens.

A seed stands for an endless row of fights, numbered from 0. A batch plays a stretch of that row, and the next batch
starts where it stopped. So no fight is dropped for being long, and the sum does not depend on how the row was cut.
"""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from math import inf
from time import perf_counter

from pyengine.errors import InputError
from pyengine.parsing.reading import one_of, whole, with_keys, within
from pyengine.rules.unknowns import check_known
from pyengine.simulation.fights import Arena, End
from pyengine.simulation.menus import PAIRS
from pyengine.simulation.purses import purses_of
from pyengine.simulation.tactics import TACTICS
from pyengine.simulation.tallies import Ending, Tally, count_ending, estimate, no_fights, sides_of, summed
from pyengine.state.fight import Fight

__all__ = ["MOST_FIGHTERS", "MOST_FIGHTS", "Tally", "estimate", "forget", "play_batch", "summed"]

MOST_FIGHTS = 100_000
MOST_FIGHTERS = 40


def tactics_by_fighter(fight: Fight, tactics: object) -> tuple[str, ...]:
    """A side that is given no tactics plays its best."""
    if len({each.sheet.side for each in fight.fighters} - {None}) < 2:
        raise InputError("must be on at least two sides. Give each fighter a side, such as Team or Enemy.", "fighters")
    if len(fight.fighters) > MOST_FIGHTERS:
        raise InputError(f"may be at most {MOST_FIGHTERS} in a simulation, not {len(fight.fighters)}", "fighters")
    sides = sides_of(fight)
    if not isinstance(tactics, Mapping):
        return (within("tactics", one_of(TACTICS), tactics),) * len(sides)
    try:
        given = with_keys(tactics, list(dict.fromkeys(sides)))
        return tuple(within(side, one_of(TACTICS), given.get(side, "best")) for side in sides)
    except InputError as error:
        raise error.inside("tactics") from None


class Series:
    """The fights from one start by the same tactics, with the one that the last batch left unfinished."""

    def __init__(self, start: Fight, tactics: tuple[str, ...]) -> None:
        self.start, self.tactics = start, tactics
        self.sides, self.purses = sides_of(start), purses_of(start)
        self.arena = Arena(start, [TACTICS[name] for name in tactics])
        self.unfinished: tuple[str, Iterator[End | None]] | None = None

    def play(self, seed: str, deadline: float) -> End | None:
        going = self.unfinished[1] if self.unfinished and self.unfinished[0] == seed else self.arena.play(seed)
        self.unfinished = None
        while not (end := next(going)):
            if perf_counter() >= deadline:
                self.unfinished = seed, going
                break
        return end


# At most one. A batch takes it out while it plays, so that another thread, or an error, cannot leave it half changed.
latest: list[Series] = []


def series_of(fight: Fight, tactics: tuple[str, ...]) -> Series:
    with suppress(IndexError):
        series = latest.pop()
        if (series.tactics, series.start) == (tactics, fight):
            return series
    return Series(fight, tactics)


def forget() -> None:
    """Free what the tactics have worked out. Later batches start slowly again."""
    latest.clear()
    PAIRS.clear()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nearly all that a batch makes is either kept or freed at once, so looking for cycles is wasted on it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def count_in(tally: Tally, end: End, number: int, series: Series) -> None:
    sides, places, fates = series.sides, series.start.places, tally["fighters"]
    tally["fights"] += 1
    tally["turns"][str(end.turns)] = tally["turns"].get(str(end.turns), 0) + 1
    if end.winner is None:
        tally["undecided"] += 1
    else:
        tally["wins"][sides[end.winner]] += 1
    count_ending(tally["endings"], ending_of(end, sides).key, 1, number)
    for fate in fates:
        name = fate["name"]
        fate["down"] += name in end.down
        fate["dead"] += name in end.dead
        fate["left"] += name in end.left
        fate["first"] += name == end.first_to_fall
        fate["dealt"] += end.dealt.get(name, 0)
    for side in {sides[places[name]] for name in end.left}:
        tally["broke"][side] = tally["broke"].get(side, 0) + 1
    everyone = {**end.fight.by_name, **end.left}
    for purse in series.purses:
        if spent := purse.spent_by(everyone):
            tally["spent"][purse.side] = tally["spent"].get(purse.side, 0) + spent


def ending_of(end: End, sides: list[str]) -> Ending:
    return Ending(None if end.winner is None else sides.index(sides[end.winner]), end.turns, len(end.down))


def seed_of(seed: int, number: int) -> str:
    return f"{seed}/{number}"


def play_batch(
    fight: Fight,
    *,
    seed: int,
    first: int = 0,
    fights: int = MOST_FIGHTS,
    seconds: float | None = None,
    tactics: str | Mapping[str, str] = "best",
) -> Tally:
    """Play up to `fights` fights, from number `first`, which is how many the earlier batches played in all.

    It returns once `seconds` have passed, perhaps with no fight finished. The next batch then goes on with that fight.
    """
    check_known(fight.fighters)
    deadline = inf if seconds is None else perf_counter() + seconds
    numbers = range(first, first + within("fights", whole(1, MOST_FIGHTS), fights))
    series, tally = series_of(fight, tactics_by_fighter(fight, tactics)), no_fights(fight)
    with nullcontext() if seconds is None else collector_paused():
        for number in numbers:
            if end := series.play(seed_of(seed, number), deadline):
                count_in(tally, end, number, series)
            if perf_counter() >= deadline:
                break
    latest[:] = [series]
    return tally
