"""The short cuts in counting rolls, against the rules asked about every roll."""

from collections import Counter
from itertools import product

import pytest

from pyengine.odds.spread import contests, every_roll
from pyengine.runtime.checks import Test, catches, catches_unless_dodged, grade, hits_unless_dodged, wins
from pyengine.runtime.purposes import Purpose
from pyengine.state.settings import Settings


def at(needed, defaulting=False):
    return Test("", Purpose.ATTACK, "", "", needed, defaulting=defaulting)


def rolls(test):
    return [grade(value, test) for value in range(100)]


def test_every_roll_is_graded_as_the_rules_grade_it():
    for needed, defaulting in product(range(-2, 102), (False, True)):
        assert every_roll(needed, defaulting) == rolls(at(needed, defaulting))


@pytest.mark.parametrize("beats", [wins, catches, hits_unless_dodged, catches_unless_dodged])
def test_the_pairs_of_rolls_are_counted_as_the_rules_oppose_them(beats):
    for acting, resisting in product((at(-10), at(44), at(70, True), at(120)), (at(0), at(55), at(40, True), at(99))):
        pairs = product(rolls(acting), rolls(resisting))
        expected = Counter((roll[1:], beats(roll, other, acting.base > resisting.base)) for roll, other in pairs)
        counted = contests(acting, resisting, Settings(), beats)
        assert {(result.roll[1:], result.won): ways for result, ways in counted.items()} == expected
