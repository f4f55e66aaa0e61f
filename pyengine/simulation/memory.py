"""Running a piece of the rules once, and replaying it wherever it would go the same way.

The rules are functions of the fight and the dice. A run is watched: which slots of the board it reads, which rolls it
asks for, and which slots it writes. That record becomes a path in a tree, whose forks are those slots and rolls, and
whose leaves are the writes. A later run that can follow a path to its end needs no rules at all. One that cannot is run
for real, with the dice that it has drawn so far, and adds its own path.

So nothing here knows any rule, and the result is the same whether or not a run was remembered.
"""

from collections.abc import Callable, Hashable
from operator import itemgetter
from random import Random
from typing import Any

from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.simulation.amounts import Comparison, Look, bracket
from pyengine.simulation.board import Board, Changes, NewlyChanging, Read
from pyengine.simulation.dice import Dice, WatchedTable
from pyengine.state.fight import Fight

# A function of a scene, followed by its other arguments. It reads nothing else that changes.
Piece = tuple[Any, ...]
# A fork is a look, the branches by what it sees, and what it reads. A leaf is None, changes, and a result.
Node = tuple[Any, Any, Any]
# Forks, leaves and boxes. Past this many, all is forgotten.
MOST_REMEMBERED = 90_000


def look_at(reads: frozenset[Read]) -> Look:
    slots, looks, limits = list[int](), list[Look](), dict[tuple[int, ...], list[int]]()
    for each in reads:
        if isinstance(each, int):
            slots.append(int(each))
        elif isinstance(each, Comparison):
            limits.setdefault(each.slots, []).append(each.limit)
        else:
            looks.append(each)
    looks += (bracket(summed, sorted(each)) for summed, each in limits.items())
    looks += [itemgetter(*slots)] if slots else []
    return (lambda state: tuple([look(state) for look in looks])) if looks[1:] else looks[0]


class Memory:
    def __init__(self, start: Fight) -> None:
        self.board, self.dice = Board(start), Dice()
        self.state = self.board.state
        self.trees: dict[Hashable, Node] = {}
        # The pieces that turned out to need the exact damage.
        self.exact: set[Piece] = set()
        self.shared: dict[Hashable, Any] = {}
        self.nodes = 0
        # For each roll of the present run: all that was read until then, the roll, and how it fell.
        self.record: list[tuple[set[Read], Look | None, Hashable]] = []
        # The places of those who have changed, for the caller to clear.
        self.changed: set[int] = set()

    def run(self, piece: Piece, vague: bool = False) -> Any:
        """Make the piece's changes, and return its result. If it is `vague`, it is given damage as an `Amount`."""
        state, dice = self.state, self.dice
        if dice.used:
            dice.used, dice.drawn = 0, []
        node = self.trees.get(piece)
        while node:
            look, branches, result = node
            if look is None:
                if branches:
                    self.apply(branches)
                return result
            node = branches.get(look(state))
        changes, result = self.learn(piece, vague)
        self.apply(changes)
        return result

    def run_afresh(self, work: Callable[[Scene], Any]) -> Any:
        """For what is not worth remembering, or not safe to."""
        self.board.vague, self.dice.used, self.dice.drawn = False, 0, []
        seed = self.dice.draw()
        while True:
            before = self.board.fight()
            result = work(scene := Scene(before, Table(Random(seed))))
            try:
                self.apply(self.board.changes(before, scene.fight))
            except NewlyChanging:
                self.forget()
            else:
                return result

    def view(self) -> Fight:
        """The fight as it stands, to look at until the next run."""
        self.board.vague = False
        return self.board.fight()

    def apply(self, changes: Changes) -> None:
        state = self.state
        values, sums, places = changes
        if sums:
            values += tuple([(slot, sum([state[each] for each in slots], more)) for slot, slots, more in sums])
        for slot, value in values:
            state[slot] = value
        self.changed.update(places)

    def ask(self, roll: Look) -> Any:
        seen = roll(self.state)
        self.record.append((set(self.board.reads), roll, seen))
        return seen

    def learn(self, piece: Piece, vague: bool) -> tuple[Changes, Any]:
        board = self.board
        if self.nodes + len(board.boxes) > MOST_REMEMBERED:
            self.forget()
        while True:
            self.dice.used, self.record, board.vague = 0, [], vague and piece not in self.exact
            board.reads.clear()
            before = board.fight()
            scene = Scene(before, WatchedTable(self.dice, self.ask))
            try:
                result = piece[0](scene, *piece[1:])
                changes = board.changes(before, scene.fight)
            except NewlyChanging:
                self.forget()
            except TypeError:
                if not board.vague:
                    raise
                self.exact.add(piece)
                self.trees.pop(piece, None)
            else:
                self.record.append((board.reads, None, None))
                leaf = self.shared.setdefault(changes, changes) if changes.values or changes.sums else None
                self.plant(piece, (None, leaf, result))
                return changes, result

    def plant(self, piece: Piece, leaf: Node) -> None:
        """Add the present run's path. A fork that is there already may look at more than this run read."""
        seen: Hashable = piece
        branches, covered = self.trees, set[Read]()
        for reads, roll, answer in self.record:
            while (node := branches.get(seen)) and node[2]:
                covered |= node[2]
                branches, seen = node[1], node[0](self.state)
            if not node and (more := frozenset(reads - covered)):
                look, more = self.shared.get(more) or self.shared.setdefault(more, (look_at(more), more))
                covered |= more
                fork: Node = look, {}, more
                branches[seen] = fork
                branches, seen = fork[1], look(self.state)
                self.nodes += 1
            if not node:
                branches[seen] = node = (roll, {}, None) if roll else leaf
                self.nodes += 1
            branches, seen = node[1], answer

    def forget(self) -> None:
        for each in (self.trees, self.exact, self.shared, self.board.boxes, self.dice.looks):
            each.clear()
        self.nodes = 0
