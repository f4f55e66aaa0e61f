"""Rolls for runs that are remembered. Each is one draw, sorted into the kinds of roll that the rules tell apart."""

from bisect import bisect
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from pyengine.book.dice import Formula
from pyengine.odds.spread import MOST_DICE, sums
from pyengine.runtime.checks import HIGHEST_ROLL, Roll, Test, grade
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.table import UNUSED_DICE, DiceAsk, Table, TestAsk, Throw
from pyengine.simulation.amounts import Look

D100 = HIGHEST_ROLL + 1


@lru_cache(512)
def rolls_at(needed: int, defaulting: bool) -> list[Roll]:
    test = Test("", Purpose.ATTACK, "", "", needed, defaulting=defaulting)
    return [grade(value, test) for value in range(D100)]


@lru_cache(512)
def grades_at(needed: int, defaulting: bool) -> tuple[list[Roll], list[int]]:
    """One roll of each grade, and which of those each value on the dice is like."""
    rolls = rolls_at(needed, defaulting)
    examples = {roll[1:]: roll for roll in rolls}
    grades = list(examples)
    return list(examples.values()), [grades.index(roll[1:]) for roll in rolls]


class Dice:
    """A run that turns out not to be remembered is made again from its start, and gets the same draws again."""

    def __init__(self) -> None:
        self.random = Random(0)
        self.drawn: list[float] = []
        self.used = self.rolls = 0
        self.looks: dict[Hashable, Look] = {}

    def draw(self) -> float:
        if self.used == len(self.drawn):
            self.drawn.append(self.random.random())
            self.rolls += 1
        self.used += 1
        return self.drawn[self.used - 1]

    def d100(self, _: object = None) -> int:
        return int(self.draw() * D100)

    def check(self, test: Test, stake: Callable[[Roll], Hashable]) -> Look:
        """The rules make nothing of a check but its stake, and a critical failure."""
        at = test.needed, test.defaulting
        examples, grades = grades_at(*at)
        stakes = [(stake(roll), roll.critical and not roll.success) for roll in examples]
        alike, draw = tuple(map(stakes.index, stakes)), self.draw
        return self.looks.setdefault((at, alike), lambda _: alike[grades[int(draw() * D100)]])

    def total(self, dice: Formula) -> Look:
        if dice not in self.looks:
            self.looks[dice] = self.many(dice) if dice.d10 + dice.d6 > MOST_DICE else self.few(dice)
        return self.looks[dice]

    def few(self, dice: Formula) -> Look:
        ways = list(accumulate(sums(dice).values()))
        limits, lowest, draw = [each / ways[-1] for each in ways], dice.lowest, self.draw
        return lambda _: lowest + bisect(limits, draw())

    def many(self, dice: Formula) -> Look:
        def look(_: object) -> int:
            random = Random(self.draw())
            return sum(random.randint(1, sides) for sides, count in dice.counts.items() for _ in range(count))

        return look


class WatchedTable(Table):
    """Gets each roll by way of `ask`, which notes it in the run's record."""

    def __init__(self, dice: Dice, ask: Callable[[Look], Any]) -> None:
        super().__init__(UNUSED_DICE)
        self.source, self.ask = dice, ask
        # How to sort the next roll of each of these tests. Any other with no stake is told apart by its digits.
        self.sorted_by: dict[tuple[str, Purpose], Look] = {}
        self.made: dict[Hashable, int] = {}

    def d100(self, ask: TestAsk) -> int:
        if ask.key not in self.made:
            given = self.sorted_by.pop((ask.who, ask.test.purpose), self.source.d100)
            self.ask(self.source.check(ask.test, ask.stake) if ask.stake else given)
            self.made[ask.key] = int(self.source.drawn[self.source.used - 1] * D100)
        return self.made[ask.key]

    def dice(self, ask: DiceAsk, *, quietly: bool = False) -> Throw:
        if not (dice := ask.formula.dice):
            return Throw(0)
        if (ask.key, dice) not in self.made:
            self.made[ask.key, dice] = self.ask(self.source.total(dice))
        return Throw(self.made[ask.key, dice])
