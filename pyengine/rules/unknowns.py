"""Someone of whom little is known, as a player sees the GM's fighters. The rules go as far as knowledge does.

Such a fighter has only the figures that are given. Their attack and their defense are *called out*, or else the verdict
is left undecided. Their checks are left to the GM. A blow is told as it was rolled, and is counted only once both their
armor and their Durability are known. Reach, size and limbs give nobody an edge until they are known.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import ParamSpec, TypeVar

from pyengine.book.weapons import ARMOR_TYPES
from pyengine.errors import Forbidden
from pyengine.parsing.reading import within
from pyengine.rules import refusals
from pyengine.runtime import notes
from pyengine.runtime.checks import HIGHEST_ROLL, Beats, Roll, Test, graded_against
from pyengine.runtime.events import Tested, Undecided
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Answer, CallAsk, Question, TestAsk, d100_roll
from pyengine.state.fighter import Fighter

P = ParamSpec("P")
T = TypeVar("T")

# What can be said of a roll in place of its target number, and in place of the whole roll.
SUCCEEDS, FAILS, BEATS = "succeeds", "fails", "beats"
UNBEATABLE = Roll(HIGHEST_ROLL + 1, success=True, critical=True)
POOREST_SUCCESS = Roll(-1, success=True)


class NotKnown(Forbidden):
    def __init__(self, test: Test) -> None:
        super().__init__(refusals.FigureNotKnown(test.who, test.skill))
        self.test = test


def as_far_as_known(scene: Scene, rule: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
    """Run a rule. If it comes to a check that nobody here can roll, the rest of it is the GM's."""
    try:
        return rule(*args, **kwargs)
    except NotKnown as stop:
        scene.emit(notes.LeftToRoll, stop.test.who, stop.test)
        return None


def check_tests(tests: Iterable[Test | None]) -> None:
    """For what cannot be left undecided. It is asked before any roll."""
    for test in tests:
        if test and not test.known:
            raise NotKnown(test)


def check_known(fighters: Iterable[Fighter]) -> None:
    """For whatever weighs or plays whole fighters."""
    for each in fighters:
        if each.sheet.unknown:
            raise Forbidden(refusals.TooLittleKnown(each.name))


def unmet_armor(target: Fighter, armor: str, traits: Collection[str]) -> str | None:
    """The kind of armor that a blow meets, if its rating is not known."""
    return None if armor not in ARMOR_TYPES or "ignores-armor" in traits or target.is_known(armor) else armor


def is_counted(target: Fighter, armor: str, traits: Collection[str]) -> bool:
    return target.is_known("durability") and not unmet_armor(target, armor, traits)


def is_untold(test: Test, answer: Answer) -> bool:
    return not test.known and answer.roll is None and not answer.reveal and answer.choice != BEATS


def graded_call(value: int, needs: int | None) -> Roll:
    """Nobody calls out a failure to be beaten, so a roll that comes without its target number is a success."""
    return graded_against(value, HIGHEST_ROLL if needs is None else needs, False)


def as_called(test: Test, answer: Answer) -> Test:
    """A target number that is called out has all its modifiers in it."""
    needs = answer.needs
    return test if needs is None else replace(test, skill="Called out", base=needs, modifiers=(), known=True)


def called_out(scene: Scene, pending: TestAsk) -> Roll:
    """The roll of a test whose base is not known. The app never rolls it."""
    answer, test = pending.answer, pending.test
    if answer.choice == BEATS:
        scene.emit(notes.BeatsIt, pending.who)
        return UNBEATABLE
    if answer.roll is None and not scene.table.attended:
        raise NotKnown(test)
    settled = answer.needs is not None or answer.choice or test.purpose in scene.table.script.dice
    if answer.roll is None or not settled:
        raise Question(CallAsk(pending.key, pending.who, answer.roll))
    roll = graded_call(within("dice", d100_roll, answer.roll), -1 if answer.choice == FAILS else answer.needs)
    scene.emit(Tested, pending.key, as_called(test, answer), roll)
    return roll


def leave_undecided(scene: Scene, defense: TestAsk, beats: Beats, roll: Roll, *, halves: bool) -> None:
    """The attack stands, unless a defense that nobody has called out beats it."""
    scene.emit(Undecided, defense.key, roll if beats(roll, POOREST_SUCCESS, False) else None, halves)
