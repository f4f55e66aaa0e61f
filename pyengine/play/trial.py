"""Trying a step without taking it, to learn before the tap whether the rules allow it and whether it needs dice."""

from dataclasses import dataclass

from pyengine.actions import perform, read_step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, ChoiceAsk, Question, Table
from pyengine.state.fight import Fight


@dataclass(frozen=True)
class Trial:
    error: InputError | None = None
    needs_dice: bool = False


def trial(fight: Fight, step: Json) -> Trial:
    try:
        perform(Scene(fight, Table(UNUSED_DICE, asks=lambda _: True)), read_step(step))
    except Question as question:
        return Trial(needs_dice=not isinstance(question.ask, ChoiceAsk))
    except InputError as error:
        return Trial(error)
    return Trial()


def fault_in_option(fight: Fight, step: Json) -> InputError | None:
    """Quicker than a trial, for an option added to a step that has passed one."""
    try:
        read_step(step).plans(fight)
    except InputError as error:
        return error
    return None
