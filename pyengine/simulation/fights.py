"""Playing one fight to its end, with a stop whenever time is up."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol

from pyengine.actions.gm.places import without_map
from pyengine.actions.step import Step
from pyengine.actions.turns import pass_on
from pyengine.play.sides import finish
from pyengine.rules import order
from pyengine.rules.places import has_map
from pyengine.simulation.playout import Playout, parse_step
from pyengine.simulation.stalemates import Watched
from pyengine.state.conditions import OUT
from pyengine.state.fight import LAST_TURN, Fight
from pyengine.state.fighter import allied

MOST_TURNS = 50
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
        if has_map(start) and not all(each.status.at for each in start.fighters):
            start = without_map(start)
        self.start = start
        made = {kind: kind(start) for kind in set(tactics)}
        self.tactics = {each.name: made[kind] for each, kind in zip(start.fighters, tactics, strict=True)}
        self.foes = {
            one.name: [each.name for each in start.fighters if not allied(one, each)] for one in start.fighters
        }
        # The steps whose rolls have mattered in any fight. The odds are too slow to ask about them again.
        self.chancy: set[Step] = set()

    def play(self, seed: str) -> Iterator[End | None]:
        """Yields None wherever it can be left for a while, and lastly how the fight ended."""
        start, scene = self.start, Watched(self.start, Random(seed), self.chancy)
        turn, last_turn = start.turn, min(start.turn + MOST_TURNS, LAST_TURN) - 1
        if not order.rolled(start):
            scene.take(INITIATIVE)
        over, turns = finish(scene.fight), 0
        while not over and turn <= last_turn:
            turns, name, now = turn - start.turn + 1, scene.fight.current, scene.fight.by_name
            if name and not now[name].out and not order.has_used_go(now[name]):
                foes = [each for each in self.foes[name] if OUT_OF_IT.isdisjoint(now[each].status.conditions)]
                while self.tactics[name].go(scene, name, foes):
                    yield None
                # Two who are standing are enough to tell that the fight goes on.
                now = scene.fight.by_name
                if (now[name].out or now[foes[0]].out) and (over := finish(scene.fight)):
                    break
            pass_on(scene)
            if scene.fight.turn > turn:
                turn, over = scene.fight.turn, finish(scene.fight)
                if not over and scene.is_stalemate():
                    turns = MOST_TURNS
                    break
            yield None
        yield End(start.places[over.standing[0].name] if over and over.standing else None, turns, scene.fight)
