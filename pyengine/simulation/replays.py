"""Playing one of a tally's fights again, this time with a log."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pyengine.actions.step import Step
from pyengine.runtime.events import Event, Tested
from pyengine.simulation.batches import latest, seed_of, series_of, tactics_by_fighter
from pyengine.simulation.fights import End
from pyengine.simulation.playout import ParsedStep
from pyengine.simulation.stalemates import Watched
from pyengine.simulation.tallies import Ending, Tally
from pyengine.state.fight import Fight


class Taken(NamedTuple):
    """One step, with what happened in it and the fight on either side of it."""

    chosen: ParsedStep
    events: list[Event]
    before: Fight
    after: Fight


class Recording(NamedTuple):
    # As the simulation took it: without a map, unless everyone has a place.
    start: Fight
    steps: list[Taken]
    end: End


def told_apart(events: list[Event]) -> list[Event]:
    """A playout gives all unshared rolls one key, and a report would take two that came out alike for one."""
    return [
        replace(each, key=each.key._replace(repeat=place)) if isinstance(each, Tested) and not each.key.about else each
        for place, each in enumerate(events)
    ]


def replayed(fight: Fight, seed: int, number: int, tactics: str = "best") -> Recording:
    """The fight of this number in the row that `play_batch` plays."""
    steps: list[Taken] = []

    class Recorded(Watched):
        def __init__(self, start: Fight, random: Random, chancy: set[Step]) -> None:
            super().__init__(start, random, chancy)
            self.logged = True

        def take(self, chosen: ParsedStep) -> bool:
            before, self.events = self.frozen(), []
            if allowed := super().take(chosen):
                # The tactics may use a step's JSON again.
                steps.append(
                    Taken(chosen._replace(json=dict(chosen.json)), told_apart(self.events), before, self.frozen())
                )
            return allowed

    # The tactics that played the tally have done their thinking already.
    series = series_of(fight, tactics_by_fighter(fight, tactics))
    end = next(filter(None, series.arena.play(seed_of(seed, number), Recorded)))
    series.unfinished, latest[:] = None, [series]
    return Recording(series.arena.start, steps, end)


def middle(counted: list[tuple[int, int]]) -> int:
    """The median of values that each come with a count."""
    rest = sum(count for _, count in counted) / 2
    for value, count in sorted(counted):
        if (rest := rest - count) <= 0:
            return value
    raise ValueError("nothing was counted")


def most_usual(tally: Tally, winners: Collection[int | None], turns: int | None = None) -> int | None:
    """The number of a fight that one of these won, as near as any came to the usual length and number down of those.

    `turns` takes the place of that length.
    """
    endings = {Ending.of(key): seen for key, seen in tally["endings"].items()}
    if not (theirs := {ending: seen for ending, seen in endings.items() if ending.winner in winners}):
        return None
    turns = turns or middle([(ending.turns, fights) for ending, (fights, _) in theirs.items()])
    down = middle([(ending.down, fights) for ending, (fights, _) in theirs.items()])
    return min(
        (abs(ending.turns - turns) + abs(ending.down - down), -fights, first)
        for ending, (fights, first) in theirs.items()
    )[-1]
