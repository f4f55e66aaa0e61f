"""A test's itemized target number, and how a d100 roll against it is graded and opposed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from pyengine.book.catalogue import MODIFIERS
from pyengine.runtime.purposes import Purpose

SUPERIOR_AT = (33, 66)
MOST_SUPERIORS = 2
HIGHEST_ROLL = 99
CAP = MODIFIERS["cap"].value


class Modifier(NamedTuple):
    rule: str
    label: str
    value: int


NO_MODIFIER = Modifier("", "", 0)
ONCE = {rule: Modifier(rule, row.label, row.value) for rule, row in MODIFIERS.items()}


def modifier(rule: str, times: int = 1, *, value: int | None = None, label: str = "") -> Modifier:
    """A row of the modifier table, applied `times` times. A condition that is false applies it no times."""
    if not times or value == 0:
        return NO_MODIFIER
    row = ONCE[rule]
    if times == 1 and value is None and not label:
        return row
    return Modifier(rule, label or row.label, times * (row.value if value is None else value))


@dataclass(slots=True, unsafe_hash=True)
class Test:
    """One fighter's d100 test. The target number is the base plus exactly what `itemized` lists.

    It is never changed. It is not frozen either, since every attack makes several and a frozen one is slow to make.
    """

    __test__ = False  # Tells pytest that this is not one of its own.

    who: str
    purpose: Purpose
    skill: str
    aptitude: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    capped: bool = True
    defaulting: bool = False
    outside_cap: tuple[Modifier, ...] = ()
    # False where nobody here knows the base, so that the roll can only be called out.
    known: bool = True
    # How much of the modifiers' sum the cap takes off.
    excess: int = field(init=False)
    needed: int = field(init=False)

    def __post_init__(self) -> None:
        net = 0
        for each in self.modifiers:
            net += each.value
        self.excess = 0 if -CAP <= net <= CAP or not self.capped else net - CAP if net > 0 else net + CAP
        self.needed = self.base + net - self.excess
        for each in self.outside_cap:
            self.needed += each.value

    def plus(self, *modifiers: Modifier) -> "Test":
        every = self.modifiers
        for each in modifiers:
            if each.value:
                every += (each,)
        return self if every is self.modifiers else self.with_modifiers(every)

    def without(self, rule: str) -> "Test":
        return self.with_modifiers(tuple(each for each in self.modifiers if each.rule != rule))

    def with_modifiers(self, every: tuple[Modifier, ...], outside_cap: tuple[Modifier, ...] = ()) -> "Test":
        outside = self.outside_cap or outside_cap
        who, purpose, capped, defaulting = self.who, self.purpose, self.capped, self.defaulting
        return Test(who, purpose, self.skill, self.aptitude, self.base, every, capped, defaulting, outside, self.known)

    @property
    def itemized(self) -> tuple[Modifier, ...]:
        cap = (modifier("cap", value=-self.excess),) if self.excess else ()
        return self.modifiers + cap + self.outside_cap


class Roll(NamedTuple):
    """A graded roll. A critical has no superiors of its own: `counted` gives what other rules make of it."""

    value: int
    success: bool
    critical: bool = False
    superiors: int = 0

    def counted(self, critical_counts_as_superior: bool) -> int:
        return MOST_SUPERIORS if self.critical and critical_counts_as_superior else self.superiors


# All of a roll but its digits.
RollGrade = tuple[bool, bool, int]


def succeeds(needed: int, value: int) -> bool:
    return value == 0 or (value <= needed and value != HIGHEST_ROLL)


def grade(value: int, test: Test) -> Roll:
    return graded_against(value, test.needed, test.defaulting)


@lru_cache(2**14)
def graded_against(value: int, needed: int, defaulting: bool) -> Roll:
    success = succeeds(needed, value)
    return graded(value, success, success and defaulting)


@cache
def graded(value: int, success: bool, never_critical: bool) -> Roll:
    tens, ones = divmod(value, 10)
    if tens == ones and not never_critical:
        return Roll(value, success, True)
    low, high = SUPERIOR_AT
    return Roll(
        value, success, False, (value >= low) + (value >= high) if success else (value <= low) + (value <= high)
    )


def catches(acting: Roll, resisting: Roll | None, higher_base: bool) -> bool:
    """Whether a blast catches its target. Only a defense that succeeds, and is not beaten, dodges it."""
    return resisting is None or not resisting.success or wins(acting, resisting, higher_base)


def wins(acting: Roll, resisting: Roll | None, higher_base: bool) -> bool:
    """Whether the acting side wins an opposed test. `higher_base` breaks a tie between criticals."""
    if not acting.success or resisting is None or not resisting.success:
        return acting.success
    if acting.critical != resisting.critical:
        return acting.critical
    if acting.value != resisting.value:
        return acting.value > resisting.value
    return acting.critical and higher_base


def catches_unless_dodged(acting: Roll, resisting: Roll | None, higher_base: bool) -> bool:
    """As `catches`, at a table where any defense that succeeds dodges an area attack."""
    return resisting is None or not resisting.success


def hits_unless_dodged(acting: Roll, resisting: Roll | None, higher_base: bool) -> bool:
    """As `wins`, at such a table."""
    return acting.success and catches_unless_dodged(acting, resisting, higher_base)


# One of the ways to tell from two rolls whether the acting side has won.
Beats = Callable[[Roll, Roll | None, bool], bool]
