"""An amount of damage or of wounds that a rule may add to and compare, without learning what it is.

A blow lands alike on a fighter with 3 damage and on one with 4, unless it takes one of them past some limit. So a run
is remembered by the answers to its comparisons, and serves for every amount that gives the same answers. Any other use
of an `Amount` is a `TypeError`, and the run is then made again with exact numbers.
"""

import operator
from bisect import bisect
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

# Something to find out from a board's slots, or from the dice.
Look = Callable[[list[Any]], Hashable]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Whether the sum of some slots is less than a limit."""

    slots: tuple[int, ...]
    limit: int

    def __call__(self, state: list[Any]) -> bool:
        return bool(sum([state[slot] for slot in self.slots]) < self.limit)


comparison = lru_cache(4096)(Comparison)


def bracket(slots: tuple[int, ...], limits: list[int]) -> Look:
    """Makes several comparisons of one sum at once. The limits are in order."""
    parts = operator.itemgetter(*slots)
    if len(slots) == 1:
        return lambda state: bisect(limits, parts(state))
    return lambda state: bisect(limits, sum(parts(state)))


@lru_cache(4096)
def quotient(slots: tuple[int, ...], constant: int, divisor: int) -> Look:
    if len(slots) == 1:
        (slot,) = slots
        return lambda state: (state[slot] + constant) // divisor
    parts = operator.itemgetter(*slots)
    return lambda state: sum(parts(state), constant) // divisor


@lru_cache(256)
def emptiness(slot: int) -> Look:
    return lambda state: state[slot] is None


class Amount:
    """The sum of some slots and a constant. It cannot be hashed, so it cannot be stored inside another value."""

    __slots__ = ("ask", "constant", "slots")

    def __init__(self, ask: Callable[[Look], Any], slots: tuple[int, ...], constant: int = 0) -> None:
        self.ask, self.slots, self.constant = ask, slots, constant

    def __add__(self, other: "Amount | int") -> "Amount":
        if isinstance(other, Amount):
            return Amount(self.ask, self.slots + other.slots, self.constant + other.constant)
        return Amount(self.ask, self.slots, self.constant + operator.index(other))

    def __sub__(self, other: int) -> "Amount":
        return self + -operator.index(other)

    def __mul__(self, other: int) -> Any:
        """It is no longer a sum, so the run now depends on what it is."""
        return self // 1 * other

    def __floordiv__(self, other: int) -> Any:
        return self.ask(quotient(self.slots, self.constant, operator.index(other)))

    def __lt__(self, other: int) -> bool:
        return bool(self.ask(comparison(self.slots, operator.index(other) - self.constant)))

    def __le__(self, other: int) -> bool:
        return self < operator.index(other) + 1

    def __gt__(self, other: int) -> bool:
        return not self <= other

    def __ge__(self, other: int) -> bool:
        return not self < other

    def __eq__(self, other: Any) -> bool:
        return self <= other and not self < other

    def __bool__(self) -> bool:
        return self != 0

    def __str__(self) -> str:
        raise TypeError("an Amount has no digits")

    __radd__, __rmul__ = __add__, __mul__
