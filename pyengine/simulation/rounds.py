"""Who is up, on the board: `actions/turns.py` taken a fighter at a time.

The `next` step looks at everyone, so no two runs of it are alike. Here each fighter is asked about, and has their turn
ended, in a fight of their own. Only a hold or a live grenade ties one fighter's end of turn to another's.
"""

from functools import cmp_to_key
from typing import NamedTuple

from pyengine.actions import turns
from pyengine.parsing.frozen import but
from pyengine.rules import order
from pyengine.runtime.scene import Scene
from pyengine.simulation.memory import Memory
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight

Places = tuple[int, ...]
MOST_PAIRS = 20_000


class Standing(NamedTuple):
    out: bool
    dead: bool
    # Whether they will come up in this turn, and whether that is for their own go rather than an extra action.
    comes_up: bool
    waiting: bool
    goes_first: bool
    extra_taken: int


def among(fight: Fight, places: Places) -> Fight:
    return but(fight, fighters=tuple([fight.fighters[place] for place in places]))


def standing(scene: Scene, place: int) -> Standing:
    fighter = scene.fight.fighters[place]
    # Alone, their count makes no difference, and is better left unread.
    alone = but(scene.fight, fighters=(fighter.but(initiative_roll=None),))
    comes_up, turn = order.up_next(alone) is not None, fighter.status.this_turn
    dead = bool(fighter.has(Condition.DEAD))
    return Standing(fighter.out, dead, comes_up, comes_up and not turn.done, turn.goes_first, turn.extra_taken)


def count(scene: Scene, place: int) -> int | None:
    return order.count(scene.fight.fighters[place])


def roll_initiative(scene: Scene, places: Places) -> None:
    turns.roll_initiative(scene, among(scene.fight, places).fighters, {})


def hand_over(scene: Scene, place: int) -> None:
    turns.hand_over(scene, scene.fight.fighters[place])


def step_down(scene: Scene, place: int) -> None:
    scene.update(scene.fight.fighters[place].in_turn(done=True))
    scene.fight = but(scene.fight, current=None)


def tied_together(scene: Scene) -> tuple[Places, ...] | None:
    """The groups whose turns end apart. None if the fight itself is waiting for this turn or a later one."""
    fight = scene.fight
    if fight.live_grenades or (fight.surprise_turn or 0) >= fight.turn:
        return None
    groups: dict[str, list[int]] = {}
    for place, each in enumerate(fight.fighters):
        # Nobody holds and is held at once.
        groups.setdefault(each.status.holding or each.name, []).append(place)
    return tuple(map(tuple, groups.values()))


def close_turn_of(scene: Scene, places: Places) -> None:
    """The turn keeps its number and the timers are renumbered instead, so that one turn's runs serve for the next."""
    whole, scene.fight = scene.fight, among(scene.fight, places)
    turns.close_turn(scene, told=False)
    fighters = list(whole.fighters)
    for place, each in zip(places, scene.fight.fighters, strict=True):
        fighters[place] = but(each, status=each.status.renumbered(1)).but(this_turn=each.status.this_turn)
    scene.fight = but(whole, fighters=tuple(fighters))


class Rounds:
    def __init__(self, memory: Memory) -> None:
        self.memory, start = memory, memory.board.start
        self.everyone = range(len(start.fighters))
        groups: dict[object, list[int]] = {}
        for place, each in enumerate(start.fighters):
            groups.setdefault(each.sheet.initiative_group or place, []).append(place)
        self.rolling = [] if order.rolled(start) else list(map(tuple, groups.values()))
        self.standings = [Standing(False, False, False, False, False, 0) for _ in self.everyone]
        # All that can change about each fighter's rank, and who of two such goes first.
        self.seats: list[object] = [None for _ in self.everyone]
        # Those who have yet to come up in this turn, in order. It is emptied when that order may have changed.
        self.queue: list[int] = []
        self.ahead: dict[object, int] = {}
        self.places = start.places

    def begin(self) -> None:
        for places in self.rolling:
            self.memory.run((roll_initiative, places))
        self.memory.changed.update(self.everyone)
        self.queue = []

    def catch_up(self) -> bool:
        """Look again at those who have changed. Returns whether anyone has gone out, or come back."""
        run, changed, fell = self.memory.run, self.memory.changed, False
        for place in changed:
            now = run((standing, place))
            fell |= now.out != self.standings[place].out
            self.standings[place] = now
            if now.comes_up and (seat := (place, run((count, place)), now)) != self.seats[place]:
                self.seats[place], self.queue = seat, []
            elif now.comes_up != (place in self.queue):
                self.queue = []
        changed.clear()
        return fell

    def compare(self, one: int, other: int) -> int:
        """The rules rank two at a time, since a pair recurs where a whole order does not."""
        pair = self.seats[one], self.seats[other]
        if (ahead := self.ahead.get(pair)) is None:
            if len(self.ahead) > MOST_PAIRS:
                self.ahead.clear()
            first = order.up_next(among(self.memory.view(), (min(one, other), max(one, other))))
            ahead = self.ahead[pair] = -1 if first and self.places[first.name] == one else 1
        return ahead

    def call_next(self) -> int | None:
        """Hand over to whoever is next in this turn. The standings must be up to date."""
        if not self.queue:
            coming = [place for place, each in enumerate(self.standings) if each.comes_up]
            self.queue = sorted(coming, key=cmp_to_key(self.compare))
        if not self.queue:
            return None
        self.memory.run((hand_over, place := self.queue.pop(0)))
        return place

    def step_down(self, place: int) -> None:
        self.memory.run((step_down, place))

    def close_turn(self) -> None:
        groups = self.memory.run((tied_together,))
        if groups is None:
            self.memory.run_afresh(lambda scene: turns.close_turn(scene, told=False))
            return
        for places in groups:
            self.memory.run((close_turn_of, places), True)
