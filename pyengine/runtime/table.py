"""The table: where rolls and choices come from, so that the rules hold no randomness.

A rule asks for a roll or a choice by key. The table finds it in the step or in earlier answers, or rolls it, or raises
`Question`. An action that stops at a question is replayed from its start once the answer is in.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from pyengine.book.dice import Formula
from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import (
    flag,
    key,
    label,
    list_of,
    map_of,
    one_of,
    one_or_each,
    whole,
    with_keys,
    within,
)
from pyengine.runtime.checks import HIGHEST_ROLL, Roll, Test
from pyengine.runtime.events import Key
from pyengine.runtime.purposes import OPPOSED, SUMS, TESTS
from pyengine.state.points import Point, point

SPENDS = ("plus-20", "ignore-modifiers", "flip", "upgrade", "downgrade")
d100_roll = whole(0, HIGHEST_ROLL)
dice_sum = whole(0, 100_000)
free_modifier = whole(-999, 999)
verdict = one_of(("hit", "miss"))


def given_dice(value: object) -> FrozenMap[str, Any]:
    return FrozenMap(
        {
            purpose: within(purpose, one_or_each(d100_roll if purpose in TESTS else dice_sum), rolls)
            for purpose, rolls in with_keys(value, TESTS + SUMS).items()
            if rolls is not None
        }
    )


@dataclass(frozen=True, kw_only=True)
class Script:
    """The keys with which any step can settle its rolls ahead, as a scenario does. Each is a map by purpose."""

    dice: FrozenMap[str, Any] = key(given_dice, {})
    spend: FrozenMap[str, Any] = key(map_of(one_or_each(one_of(SPENDS)), TESTS), {})
    modifiers: FrozenMap[str, Any] = key(map_of(one_or_each(free_modifier), TESTS), {})
    overrule: Any = key(one_or_each(verdict), None)
    # The target numbers that are called out with an unknown fighter's rolls.
    needs: FrozenMap[str, Any] = key(map_of(one_or_each(free_modifier), OPPOSED), {})

    @cached_property
    def purposes(self) -> set[str]:
        """The rolls for which it gives dice, a pool point or a modifier."""
        return {*self.dice, *self.spend, *self.modifiers, *self.needs}


@dataclass(frozen=True, kw_only=True)
class Answer:
    """All that has been said about one roll or choice. The page sends these back with each replay."""

    roll: int | None = key(dice_sum, None)
    # The dice that a typed sum is for: a pool spend can change them afterwards.
    sum_of: str | None = key(label, None)
    faces: dict[str, tuple[int, ...]] = key(map_of(list_of(whole(1, 10)), ("10", "6")), {})
    by_app: bool = key(flag, False)
    choice: str | None = key(label, None)
    spend: str | None = key(one_of(SPENDS), None)
    modifier: int = key(free_modifier, 0)
    overrule: str | None = key(verdict, None)
    reveal: bool = key(flag, False)
    # The target number of a roll that is called out.
    needs: int | None = key(free_modifier, None)
    # Where a blast that scattered really came down.
    at: Point | None = key(point, None)


# For a table that is only looked at, or that answers every roll some other way.
UNUSED_DICE = Random(0)
NO_SCRIPT = Script()
NO_ANSWER = Answer()


@dataclass(slots=True)
class TestAsk:
    """A test that has been put up, with any point before the roll already paid."""

    __test__ = False

    key: Key
    who: str
    test: Test
    answer: Answer
    # For a check: all that the rules make of a roll. Rolls that it gives the same value are alike.
    stake: Callable[[Roll], Hashable] | None
    # Whether this is an earlier target's roll again, so that any point on it has been paid.
    repeated: bool


@dataclass(slots=True)
class DiceAsk:
    key: Key
    who: str
    formula: Formula
    # One of a long run of rolls, such as an hour's healing. Even players are asked only if all the dice are typed.
    chore: bool = False


@dataclass(slots=True)
class ChoiceAsk:
    """A choice between named options. The first is the one that a scenario takes."""

    key: Key
    who: str
    options: tuple[str, ...]


@dataclass(slots=True)
class CallAsk:
    """What is called out of an unknown fighter's test: first the roll, and then what it needed."""

    key: Key
    who: str
    roll: int | None


Ask = TestAsk | DiceAsk | ChoiceAsk | CallAsk


@dataclass(slots=True)
class Throw:
    """The sum of some dice, and their faces if the app rolled them."""

    total: int
    faces: tuple[int, ...] = ()


class Question(Exception):
    """The action needs an answer from the people at the table."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(str(ask.key))
        self.ask = ask


def for_target(value: Any, index: int) -> Any:
    return value[index] if isinstance(value, tuple) else value


class Table:
    def __init__(
        self,
        random: Random,
        asks: Callable[[Ask], bool] | None = None,
        answers: Mapping[str, Answer] | None = None,
    ) -> None:
        """`asks` picks what is put to the people at the table. Without it nobody is there, as in a scenario."""
        self.random = random
        self.attended = asks is not None
        self.asks = asks or (lambda _: False)
        self.answers = dict(answers or {})
        self.script = NO_SCRIPT
        self.places: dict[str, int] = {}

    def follow(self, script: Script, targets: tuple[str, ...]) -> None:
        if script.purposes or script.overrule:
            self.script, self.places = script, {name: place for place, name in enumerate(targets)}
        else:
            self.script = NO_SCRIPT

    def answer(self, at: Key) -> Answer:
        """What has been said about a key, at the table or else in the step."""
        said, script = self.answers.get(str(at), NO_ANSWER) if self.answers else NO_ANSWER, self.script
        if script is NO_SCRIPT or not (script.overrule or at.purpose in script.purposes):
            return said
        index = self.places.get(at.about, 0)
        roll = for_target(script.dice.get(at.purpose), index)
        return but(
            said,
            roll=said.roll if roll is None else roll,
            spend=said.spend or for_target(script.spend.get(at.purpose), index),
            modifier=said.modifier + (for_target(script.modifiers.get(at.purpose), index) or 0),
            needs=for_target(script.needs.get(at.purpose), index) if said.needs is None else said.needs,
            overrule=said.overrule or for_target(script.overrule, index),
        )

    def remember(self, at: Key, **changes: Any) -> None:
        self.answers[str(at)] = but(self.answers.get(str(at), NO_ANSWER), **changes)

    def at_hand(self, ask: TestAsk) -> bool:
        """Whether this roll can be had without stopping to ask."""
        answer = self.answer(ask.key)
        return answer.roll is not None or answer.by_app or not self.asks(ask)

    def d100(self, ask: TestAsk) -> int:
        if not self.at_hand(ask):
            raise Question(ask)
        roll = self.answer(ask.key).roll
        if roll is None:
            roll = self.random.randint(0, HIGHEST_ROLL)
            self.remember(ask.key, roll=roll)
        return within("dice", d100_roll, roll)

    def dice(self, ask: DiceAsk, *, quietly: bool = False) -> Throw:
        """The sum of the formula's dice, without its constant."""
        dice, answer = ask.formula.dice, self.answer(ask.key)
        if not dice:
            return Throw(0)
        if answer.roll is not None and answer.sum_of in (None, str(dice)):
            if not dice.lowest <= answer.roll <= dice.highest:
                problem = f"{dice} can only add up to between {dice.lowest} and {dice.highest}, not {answer.roll}"
                raise InputError(problem, "dice", str(ask.key.purpose))
            return Throw(answer.roll)
        if not (quietly or answer.by_app or answer.faces) and self.asks(ask):
            raise Question(ask)
        # Dice already on the table stay there, so a replay with one die more rolls only that die.
        faces, shown = dict(answer.faces), list[int]()
        for sides, count in dice.counts.items():
            kept = faces.get(str(sides), ())
            if max(kept, default=0) > sides:
                raise InputError(f"a d{sides} cannot show {max(kept)}", "answers", str(ask.key), "faces")
            faces[str(sides)] = kept + tuple(self.random.randint(1, sides) for _ in range(count - len(kept)))
            shown += faces[str(sides)][:count]
        self.remember(ask.key, faces=faces)
        return Throw(sum(shown), tuple(shown))

    def choice(self, ask: ChoiceAsk) -> str:
        chosen = self.answer(ask.key).choice
        if chosen in ask.options:
            return chosen
        if len(ask.options) > 1 and self.asks(ask):
            raise Question(ask)
        return ask.options[0]
