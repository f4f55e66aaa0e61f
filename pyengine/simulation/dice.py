"""A table that nobody sits at. It rolls whatever it is asked for, and keeps no record but of the step in hand."""

from random import Random

from pyengine.book.dice import Formula
from pyengine.odds.spread import D100
from pyengine.runtime.events import Key
from pyengine.runtime.table import DiceAsk, Table, TestAsk, Throw


class QuickTable(Table):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.draw = random.random
        # Targets who share a roll ask for it by the same key.
        self.rolls: dict[Key, int] = {}
        self.throws: dict[Key, tuple[Formula, Throw]] = {}

    def clear(self) -> None:
        self.rolls, self.throws = {}, {}

    def d100(self, ask: TestAsk) -> int:
        return self.rolls.setdefault(ask.key, int(self.draw() * D100))

    def dice(self, ask: DiceAsk, *, quietly: bool = False) -> Throw:
        formula, draw = ask.formula, self.draw
        if (earlier := self.throws.get(ask.key)) and earlier[0].dice == formula.dice:
            return earlier[1]
        total = formula.d10 + formula.d6
        for _ in range(formula.d10):
            total += int(draw() * 10)
        for _ in range(formula.d6):
            total += int(draw() * 6)
        self.throws[ask.key] = formula, (throw := Throw(total))
        return throw
