"""Playing one fight to its end, with a stop whenever time is up."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol

from pyengine.actions.gm.places import without_map
from pyengine.actions.step import Step
from pyengine.play.morale import faint_hearts, free_spenders
from pyengine.play.sides import finish, foes
from pyengine.rules import order
from pyengine.rules.harm import turns_to_live
from pyengine.rules.places import has_map
from pyengine.simulation.aftermath import play_out
from pyengine.simulation.playout import Playout, simple_step
from pyengine.simulation.retreats import breaks_off
from pyengine.simulation.stalemates import Watched
from pyengine.state.conditions import Condition
from pyengine.state.fight import LAST_TURN, Fight
from pyengine.state.fighter import Fighter, allied

MOST_TURNS = 50
INITIATIVE, NEXT = simple_step("initiative"), simple_step("next")


class Tactics(Protocol):
    # Whether it spends points after a roll, and picks up a weapon that it has dropped.
    is_careful: bool

    def go(self, scene: Playout, name: str, foes: list[str]) -> bool | None:
        """Take a fighter's go. True means that it has only been thinking, and is to be asked again."""


class End(NamedTuple):
    # The place, in the fight as it began, of someone on the winning side.
    winner: int | None
    turns: int
    fight: Fight
    # Those who were down when the fight ended or went down after it, and those who died or are bleeding to death.
    down: set[str]
    dead: set[str]
    # Those who gave up or got away, as they were then. The latter are no longer in the `fight`.
    left: Mapping[str, Fighter]
    first_to_fall: str | None
    # The damage that each one's attacks did to foes.
    dealt: Mapping[str, int]


class Arena:
    """One starting point, with the tactics of each fighter and all that those have worked out so far."""

    def __init__(self, start: Fight, tactics: Sequence[Callable[[Fight], Tactics]]) -> None:
        if has_map(start) and not all(each.status.at for each in start.fighters):
            start = without_map(start)
        self.start = start
        made = {kind: kind(start) for kind in set(tactics)}
        self.tactics = {each.name: made[kind] for each, kind in zip(start.fighters, tactics, strict=True)}
        self.faint_hearts = faint_hearts(start)
        self.careless = {name for name, each in self.tactics.items() if not each.is_careful}
        self.spenders = free_spenders(start) - self.careless
        # The steps whose rolls have mattered in any fight. The odds are too slow to ask about them again.
        self.chancy: set[Step] = set()

    def play(self, seed: str, kind: type[Watched] = Watched) -> Iterator[End | None]:
        """Yields None wherever it can be left for a while, and lastly how the fight ended."""
        scene = kind(self.start, Random(seed), self.chancy)
        scene.spenders, scene.careless = self.spenders, self.careless
        turns = yield from self.fight_out(scene)
        over, down = finish(scene.fight), {each.name for each in scene.fight.fighters if each.out}
        victor, fallen = over.standing[0] if over and over.standing else None, len(scene.fallen)
        if over:
            yield from play_out(scene, victor)
        everyone = scene.fight.fighters
        down.update(scene.fallen[fallen:])
        dead = {each.name for each in everyone if each.out and (each.has(Condition.DEAD) or turns_to_live(each))}
        # A side that loses its last fighter to what was still running has not won.
        won = victor and any(allied(each, victor) and each.name not in down and not each.beaten for each in everyone)
        winner = self.start.places[victor.name] if victor and won else None
        left = {name: each for name, each in scene.left.items() if name not in down}
        yield End(winner, turns, scene.fight, down, dead, left, next(iter(scene.fallen), None), scene.dealt)

    def fight_out(self, scene: Watched) -> Generator[None, None, int]:
        """Until one side is left, or nobody can win. Returns how many turns that took."""
        first = turn = self.start.turn
        last_turn, turns, seen = min(first + MOST_TURNS, LAST_TURN) - 1, 0, None
        standing: dict[str | None, list[str]] = {}
        if not order.rolled(self.start):
            scene.take(INITIATIVE)
        while True:
            fight, name = scene.fight, scene.fight.current
            # Who is standing changes only when someone falls or leaves, or with the turn.
            if seen != (seen := (len(scene.fallen), len(scene.left), fight.turn)):
                standing = {}
                if finish(fight):
                    return turns
            if fight.turn > turn:
                turn = fight.turn
                if turn > last_turn or scene.is_stalemate():
                    return MOST_TURNS
            turns = turn - first + 1
            if name and not (up := fight.by_name[name]).beaten and not order.has_used_go(up):
                side = up.sheet.side
                if not side or side not in standing:
                    standing[side] = [each.name for each in foes(fight, up)]
                if not (name in self.faint_hearts and breaks_off(scene, name, standing[side])):
                    while self.tactics[name].go(scene, name, standing[side]):
                        yield None
                if seen[:2] != (len(scene.fallen), len(scene.left)) and finish(scene.fight):
                    return turns
            # Whoever leaves passes the turn on as they go, unless they were the last who had rolled Initiative.
            if not name or name in scene.fight.by_name:
                scene.take(NEXT)
            elif not order.rolled(scene.fight):
                scene.take(INITIATIVE)
            yield None
