"""A table that nobody sits at. It rolls whatever it is asked for, and remembers only the rolls that targets share."""

from collections.abc import Hashable
from random import Random

from pyengine.odds.spread import D100
from pyengine.runtime.events import Key
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.table import NO_ANSWER, Answer, DiceAsk, Table, TestAsk, Throw

# The key of each roll that is not shared.
ANY_ROLL = {purpose: Key(purpose, "", 0) for purpose in Purpose}


class QuickTable(Table):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.draw = random.random
        self.shared: dict[Hashable, int] = {}
        # By purpose: a roll that has been made ahead, with any point that is spent on it.
        self.foreseen: dict[Purpose, Answer] = {}
        # How many rolls it has been asked for.
        self.rolls = 0

    def answer(self, at: Key) -> Answer:
        return self.foreseen.get(at.purpose, NO_ANSWER)

    def roll(self) -> int:
        return int(self.draw() * D100)

    def d100(self, ask: TestAsk) -> int:
        self.rolls += 1
        if (roll := self.foreseen.pop(ask.key.purpose, NO_ANSWER).roll) is None:
            roll = self.roll()
        return self.shared.setdefault(ask.key, roll) if ask.key.about else roll

    def dice(self, ask: DiceAsk, *, quietly: bool = False) -> Throw:
        self.rolls += 1
        d10, d6, draw = ask.formula.d10, ask.formula.d6, self.draw
        total = d10 + d6
        for _ in range(d10):
            total += int(draw() * 10)
        for _ in range(d6):
            total += int(draw() * 6)
        return Throw(self.shared.setdefault((ask.key, d10, d6), total) if ask.key.about else total)
