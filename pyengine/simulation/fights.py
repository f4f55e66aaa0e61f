"""Playing one fight to its end, with a stop whenever time is up."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from pyengine.actions.turns import has_used_go
from pyengine.play.sides import allied
from pyengine.rules import order
from pyengine.simulation.memory import Memory
from pyengine.simulation.performing import ParsedStep, Performer
from pyengine.simulation.plain import Take
from pyengine.simulation.rounds import Rounds, Standing
from pyengine.simulation.stalemates import Watch
from pyengine.state.fight import Fight

MOST_TURNS = 50


class Tactics(Protocol):
    def go(self, place: int, foes: list[int], take: Take) -> bool | None:
        """Take a fighter's go. True means that it has only been thinking, and is to be asked again."""


class End(NamedTuple):
    # The place of someone on the winning side.
    winner: int | None
    turns: int
    standings: list[Standing]


class Arena:
    """One starting point, with all that has been learned from the fights played from it."""

    def __init__(self, start: Fight, tactics: Sequence[Callable[[Performer], Tactics]]) -> None:
        """`tactics` makes those of each fighter."""
        self.start, self.memory = start, Memory(start)
        self.performer, self.rounds = Performer(self.memory), Rounds(self.memory)
        made = {kind: kind(self.performer) for kind in set(tactics)}
        self.tactics = [made[kind] for kind in tactics]
        self.chancy: set[ParsedStep] = set()
        everyone = list(enumerate(start.fighters))
        self.enemies = [[place for place, other in everyone if not allied(each, other)] for each in start.fighters]

    def foes(self) -> list[list[int]] | None:
        """Those whom each fighter has left to fight. None once the fight is over."""
        standings = self.rounds.standings
        foes = [[place for place in enemies if not standings[place].out] for enemies in self.enemies]
        return foes if any(left and not each.out for left, each in zip(foes, standings, strict=True)) else None

    def play(self, seed: str) -> Iterator[End | None]:
        """Yields None wherever it can be left for a while, and lastly how the fight ended."""
        start, rounds, watch = self.start, self.rounds, Watch(self.performer, self.chancy)
        self.memory.board.reset()
        self.memory.dice.random.seed(seed)
        rounds.begin()
        rounds.catch_up()
        foes, turns = self.foes(), 0
        up = start.places[start.current] if start.current and order.rolled(start) else None
        if up is not None and has_used_go(start.fighters[up]):
            rounds.step_down(up)
            rounds.catch_up()
            up = None
        while foes and turns < MOST_TURNS:
            turns += 1
            while foes and (up := rounds.call_next() if up is None else up) is not None:
                while self.tactics[up].go(up, foes[up], watch.take):
                    yield None
                rounds.step_down(up)
                foes, up = self.foes() if rounds.catch_up() else foes, None
                yield None
            if foes:
                rounds.close_turn()
                foes = self.foes() if rounds.catch_up() else foes
                turns = MOST_TURNS if watch.is_stalemate() else turns
                yield None
        left = (place for place, each in enumerate(rounds.standings) if not each.out)
        yield End(None if foes else next(left, None), turns, rounds.standings)
