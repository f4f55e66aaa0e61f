"""Playing one fight to its end, with a stop whenever time is up."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol

from pyengine.actions.step import Step
from pyengine.actions.turns import pass_on
from pyengine.play.sides import allied
from pyengine.rules import order
from pyengine.simulation.playout import Playout, parse_step
from pyengine.simulation.stalemates import Watched
from pyengine.state.conditions import OUT
from pyengine.state.fight import LAST_TURN, Fight

MOST_TURNS = 50
MOST_KNOWN = 500
OUT_OF_IT = frozenset(OUT)
INITIATIVE = parse_step({"do": "initiative"})


class Tactics(Protocol):
    def go(self, scene: Playout, name: str, foes: list[str]) -> bool | None:
        """Take a fighter's go. True means that it has only been thinking, and is to be asked again."""


class End(NamedTuple):
    # The place of someone on the winning side.
    winner: int | None
    turns: int
    fight: Fight


class Arena:
    """One starting point, with the tactics of each fighter and all that those have worked out so far."""

    def __init__(self, start: Fight, tactics: Sequence[Callable[[Fight], Tactics]]) -> None:
        self.start = start
        made = {kind: kind(start) for kind in set(tactics)}
        self.tactics = {each.name: made[kind] for each, kind in zip(start.fighters, tactics, strict=True)}
        self.known: dict[tuple[str, ...], dict[str, list[str]]] = {}
        # The steps whose rolls have mattered in any fight. The odds are too slow to ask about them again.
        self.chancy: set[Step] = set()

    def foes(self, fight: Fight) -> dict[str, list[str]]:
        """Those whom each fighter who is standing has left to fight. It is empty once the fight is over."""
        standing = tuple([each.name for each in fight.fighters if OUT_OF_IT.isdisjoint(each.status.conditions)])
        if standing not in self.known:
            if len(self.known) > MOST_KNOWN:
                self.known.clear()
            left = {name: [each for each in standing if not allied(fight[name], fight[each])] for name in standing}
            self.known[standing] = left if any(left.values()) else {}
        return self.known[standing]

    def play(self, seed: str) -> Iterator[End | None]:
        """Yields None wherever it can be left for a while, and lastly how the fight ended."""
        start, scene = self.start, Watched(self.start, Random(seed), self.chancy)
        turn, last_turn = start.turn, min(start.turn + MOST_TURNS, LAST_TURN) - 1
        if not order.rolled(start):
            scene.take(INITIATIVE)
        foes, turns = self.foes(scene.fight), 0
        while foes and turn <= last_turn:
            turns, name = turn - start.turn + 1, scene.fight.current
            if name in foes and not order.has_used_go(scene[name]):
                while self.tactics[name].go(scene, name, foes[name]):
                    yield None
                if not (foes := self.foes(scene.fight)):
                    break
            pass_on(scene)
            if scene.fight.turn > turn:
                turn, foes = scene.fight.turn, self.foes(scene.fight)
                if foes and scene.is_stalemate():
                    turns = MOST_TURNS
                    break
            yield None
        left = (place for place, each in enumerate(scene.fight.fighters) if not each.out)
        yield End(None if foes else next(left, None), turns, scene.fight)
