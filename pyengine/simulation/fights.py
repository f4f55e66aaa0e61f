"""Playing one fight to its end, with a stop whenever time is up."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol

from pyengine.actions.step import Step
from pyengine.actions.turns import Initiative, Next
from pyengine.play.sides import allied
from pyengine.rules import order
from pyengine.simulation.playout import Playout
from pyengine.simulation.stalemates import Watched
from pyengine.state.fight import LAST_TURN, Fight

MOST_TURNS = 50
INITIATIVE, NEXT = Initiative(do="initiative"), Next(do="next")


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
        self.enemies = {
            each.name: [other.name for other in start.fighters if not allied(each, other)] for each in start.fighters
        }
        # The steps whose rolls have mattered in any fight. The odds are too slow to ask about them again.
        self.chancy: set[Step] = set()

    def foes(self, fight: Fight, name: str) -> list[str]:
        by_name = fight.by_name
        return [each for each in self.enemies[name] if not by_name[each].out]

    def is_over(self, fight: Fight) -> bool:
        for each in fight.fighters:
            if not each.out:
                return all(fight.by_name[foe].out for foe in self.enemies[each.name])
        return True

    def play(self, seed: str) -> Iterator[End | None]:
        """Yields None wherever it can be left for a while, and lastly how the fight ended."""
        start = self.start
        scene = Watched(start, Random(seed), self.chancy)
        turn, last_turn = start.turn, min(start.turn + MOST_TURNS, LAST_TURN) - 1
        if not order.rolled(start):
            scene.perform(INITIATIVE)
        over, turns = self.is_over(start), 0
        while not over and turn <= last_turn:
            turns = turn - start.turn + 1
            if (name := scene.fight.current) and not order.has_used_go(scene[name]) and not scene[name].out:
                while self.tactics[name].go(scene, name, self.foes(scene.fight, name)):
                    yield None
                if over := self.is_over(scene.fight):
                    break
            scene.perform(NEXT)
            if scene.fight.turn > turn:
                turn, over = scene.fight.turn, self.is_over(scene.fight)
                if not over and scene.is_stalemate():
                    turns = MOST_TURNS
                    break
            yield None
        left = (place for place, each in enumerate(scene.fight.fighters) if not each.out)
        yield End(next(left, None) if over else None, turns, scene.fight)
