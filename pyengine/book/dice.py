"""Damage formulas: d10s, d6s and a constant."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pyengine.errors import InputError
from pyengine.parsing.reading import LONGEST_NAME, shown
from pyengine.parsing.spelling import folded

MOST_DICE = 100
LARGEST_CONSTANT = 10_000
TERM = re.compile(r"([+-])(?:([0-9]{0,6})d(10|6)|([0-9]{1,6}))(?=[+-]|$)")


def half(number: int) -> int:
    """Half of a number, rounded up, as everywhere in the rules."""
    return -(-number // 2)


def third(number: int) -> int:
    """A third of a number, rounded to the nearest."""
    return (number + 1) // 3


def fifth(number: int) -> int:
    """A fifth of a number, rounded to the nearest."""
    return (number + 2) // 5


@dataclass(frozen=True)
class Formula:
    d10: int = 0
    d6: int = 0
    constant: int = 0

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.d10 + other.d10, self.d6 + other.d6, self.constant + other.constant)

    def __mul__(self, times: int) -> "Formula":
        return Formula(self.d10 * times, self.d6 * times, self.constant * times)

    def __bool__(self) -> bool:
        return bool(self.d10 or self.d6 or self.constant)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for sides, count in self.counts.items() if count)
        return f"{dice}{self.constant:+}" if dice and self.constant else dice or str(self.constant)

    def as_json(self) -> str:
        return str(self)

    @property
    def counts(self) -> dict[int, int]:
        """How many dice there are with each number of sides."""
        return {10: self.d10, 6: self.d6}

    @property
    def dice(self) -> "Formula":
        return Formula(self.d10, self.d6)

    @property
    def lowest(self) -> int:
        return self.d10 + self.d6 + self.constant

    @property
    def highest(self) -> int:
        return 10 * self.d10 + 6 * self.d6 + self.constant

    @property
    def static(self) -> int:
        """The static damage of a weapon's own dice: their mean, rounded up."""
        return half(self.lowest + self.highest)

    @property
    def static_added(self) -> int:
        """The static damage of dice that are added to a weapon's. Each die's mean is rounded up separately."""
        return self.d10 * Formula(d10=1).static + self.d6 * Formula(d6=1).static + self.constant


def formula(value: object) -> Formula:
    """Read `2d10 + 1d6 − 1`, or a bare number."""
    return parsed_once(value) if isinstance(value, str) else parsed(value)


def parsed(value: object) -> Formula:
    malformed = InputError(f"must be d10s, d6s and a number, such as 2d10+1d6+3, not {shown(value)}")
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) <= LARGEST_CONSTANT:
        value = str(value)
    if not isinstance(value, str) or len(value) > LONGEST_NAME or re.search(r"\d \d", folded(value)):
        raise malformed
    terms = folded(value).replace(" ", "")
    terms = terms if terms.startswith(("+", "-")) else "+" + terms
    if TERM.sub("", terms):
        raise malformed
    total = Formula()
    for sign, count, sides, constant in TERM.findall(terms):
        if not sides:
            total += Formula(constant=int(sign + constant))
        elif sign == "-":
            raise malformed
        else:
            total += (Formula(d10=1) if sides == "10" else Formula(d6=1)) * int(count or 1)
    if total.d10 + total.d6 > MOST_DICE or abs(total.constant) > LARGEST_CONSTANT:
        raise InputError(f"may have at most {MOST_DICE} dice and a constant of {LARGEST_CONSTANT}, not {shown(value)}")
    return total


# The same few formulas come up in every fighter of a fight or an import.
parsed_once = lru_cache(maxsize=256)(parsed)
