"""A Stress Value: what a horror costs whoever fails their WIL check, and what it costs even those who pass."""

from dataclasses import dataclass

from pyengine.book.dice import Formula, formula
from pyengine.errors import InputError
from pyengine.parsing.reading import LONGEST_NAME, shown
from pyengine.parsing.spelling import folded

HALF = "half"
MOST_STRESS = 10_000


def on_success(value: object) -> int | str:
    word = folded(value[:LONGEST_NAME]) if isinstance(value, str) else value
    if word == HALF:
        return HALF
    number = int(word) if isinstance(word, str) and word.isascii() and word.isdigit() else word
    if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number <= MOST_STRESS:
        raise InputError(f"must be half, or a whole number from 0 to {MOST_STRESS}, not {shown(value)}")
    return number


@dataclass(frozen=True)
class StressValue:
    dice: Formula
    on_success: int | str = 0

    def as_json(self) -> str:
        return f"{self.dice}/{self.on_success}" if self.on_success else str(self.dice)

    __str__ = as_json


def stress_value(value: object) -> StressValue:
    """Read `1d10`, `1d10/1` or `1d6+2/half`."""
    dice, _, rest = value.partition("/") if isinstance(value, str) else (value, "", "")
    found = StressValue(formula(dice), on_success(rest) if rest else 0)
    if found.dice.highest < 0:
        raise InputError(f"must be 0 or more, not {shown(value)}")
    return found
