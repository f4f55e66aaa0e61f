"""An amount of damage or of wounds that a rule may add to and compare, without learning what it is.

A blow lands alike on a fighter with 3 damage and on one with 4, unless it takes one of them past some limit. So a run
is remembered by the answers to its comparisons, and serves for every amount that gives the same answers. Any other use
of an `Amount` is a `TypeError`, and the run is then made again with exact numbers.
"""

import operator
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

# Something to find out from a board's slots, or from the dice.
Look = Callable[[list[Any]], Hashable]


@lru_cache(4096)
def comparison(slots: tuple[int, ...], constant: int, compare: Callable[[int, int], Any], other: int) -> Look:
    if len(slots) == 1:
        (slot,) = slots
        return lambda state: compare(state[slot] + constant, other)
    parts = operator.itemgetter(*slots)
    return lambda state: compare(sum(parts(state), constant), other)


def asking(compare: Callable[[int, int], Any]) -> Callable[["Amount", object], Any]:
    def answer(amount: "Amount", other: object) -> Any:
        if not isinstance(other, int):
            raise TypeError("an Amount can only be compared with a whole number")
        return amount.ask(comparison(amount.slots, amount.constant, compare, other))

    return answer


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

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __str__(self) -> str:
        raise TypeError("an Amount has no digits")

    __radd__, __rmul__ = __add__, __mul__
    __eq__, __ne__ = asking(operator.eq), asking(operator.ne)
    __lt__, __le__ = asking(operator.lt), asking(operator.le)
    __gt__, __ge__ = asking(operator.gt), asking(operator.ge)
    __floordiv__ = asking(operator.floordiv)
