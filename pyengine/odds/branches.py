"""Running a piece of the rules once for each way that its checks can fall.

The rules get their rolls from a table. A `BranchingTable` gives the first possible answer to each question, and notes
how many others there were. The `Explorer` then runs the piece again for each of those, depth first, until none is left.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, TypeVar

from pyengine.actions.step import Step
from pyengine.errors import TooLarge
from pyengine.odds.spread import passes_and_failures, rolls_by, sums
from pyengine.parsing.frozen import FrozenMap
from pyengine.rules.pools import BEFORE_ROLL
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import NO_SCRIPT, UNUSED_DICE, DiceAsk, Script, Table, TestAsk, Throw
from pyengine.state.fight import Fight

T = TypeVar("T")
MOST_REPLAYS = 4000
# The checks whose critical failure does something else than a plain one, and not only for longer.
CRITICALS_MATTER = (Purpose.STUN,)


class Chance(NamedTuple):
    """A fraction that is not reduced. A `Fraction` is slow to make, and the odds make hundreds."""

    ways: int
    out_of: int

    def __float__(self) -> float:
        return self.ways / self.out_of

    def times(self, ways: int, out_of: int) -> "Chance":
        return Chance(self.ways * ways, self.out_of * out_of)


CERTAIN = Chance(1, 1)


def before_any_roll(spend: Any) -> Any:
    if isinstance(spend, tuple):
        return tuple(map(before_any_roll, spend))
    return spend if spend in BEFORE_ROLL else None


class BranchingTable(Table):
    """Answers each roll as `path` says, and with the first option past its end, noting what else it could have said."""

    def __init__(self, path: list[int], *, timed: bool, brief: bool) -> None:
        super().__init__(UNUSED_DICE)
        self.path, self.timed, self.brief = path, timed, brief
        self.widths: list[int] = []
        self.ways, self.out_of = 1, 1

    def take(self, options: list[tuple[int, int]]) -> int:
        depth = len(self.widths)
        self.widths.append(len(options))
        value, ways = options[self.path[depth] if depth < len(self.path) else 0]
        self.ways *= ways
        self.out_of *= sum(each for _, each in options)
        return value

    def d100(self, ask: TestAsk) -> int:
        assert ask.stake, "opposed tests are counted by spread.contests"
        if self.brief and ask.key.purpose is Purpose.BLEED:
            return 0
        needed, defaulting = ask.test.needed, ask.test.defaulting
        if self.timed:
            return self.take(rolls_by(ask.stake, needed, defaulting))
        return self.take(passes_and_failures(needed, defaulting, ask.key.purpose in CRITICALS_MATTER))

    def dice(self, ask: DiceAsk, *, quietly: bool = False) -> Throw:
        # What is rolled quietly is only color, such as how far a weapon flies.
        return Throw(ask.formula.dice.lowest if quietly else self.take(list(sums(ask.formula.dice).items())))


class Explorer:
    """Explores one step, within a limit on the work done."""

    def __init__(
        self, step: Step, *, timed: bool = False, brief: bool = False, memo: dict[Hashable, Any] | None = None
    ) -> None:
        """Unless it is `timed`, failures that differ only in how long their effect lasts are one branch.

        If it is `brief`, whoever is down is followed no further, to their number of wounds or their bleeding.

        Steps that are weighed against each other, from one fight and with the same GM's modifiers, can share a `memo`.
        """
        self.memo = {} if memo is None else memo
        self.timed, self.brief = timed, brief
        spend = {purpose: before_any_roll(each) for purpose, each in step.spend.items()}
        self.script = Script(spend=FrozenMap(spend), modifiers=step.modifiers) if spend or step.modifiers else NO_SCRIPT
        self.targets = step.aimed_at
        self.replays = 0

    def shelf(self, key: Hashable) -> dict[Hashable, Any]:
        """What has been worked out under this key so far."""
        found: dict[Hashable, Any] = self.memo.setdefault(key, {})
        return found

    def scene(self, fight: Fight, target: str | None = None, table: Table | None = None) -> Scene:
        """A scene that knows the step's modifiers and its points spent before a roll, but none of its dice."""
        scene = Scene(fight, table or Table(UNUSED_DICE), logged=False)
        scene.table.follow(self.script, self.targets)
        scene.target, scene.declared = target, 1
        return scene

    def branches(self, start: Scene, run: Callable[[Scene], T]) -> Iterator[tuple[Chance, Scene, T]]:
        """Each way that `run` can go from `start`: its chance, the scene that it leaves, and what it returns."""
        paths: list[list[int]] = [[]]
        while paths:
            self.replays += 1
            if self.replays > MOST_REPLAYS:
                raise TooLarge("there are too many different ways for the blows to land")
            table = BranchingTable(paths.pop(), timed=self.timed, brief=self.brief)
            scene = self.scene(start.frozen(), start.target, table)
            returned = run(scene)
            yield Chance(table.ways, table.out_of), scene, returned
            for depth in range(len(table.path), len(table.widths)):
                taken = table.path + [0] * (depth - len(table.path))
                paths += ([*taken, other] for other in range(1, table.widths[depth]))
