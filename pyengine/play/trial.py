"""Trying a step without taking it, to learn before the tap whether the rules allow it and whether it needs dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.actions import perform, read_step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.runtime.events import Event
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, ChoiceAsk, Question, Table
from pyengine.state.fight import Fight


@dataclass(frozen=True)
class Trial:
    error: InputError | None = None
    needs_dice: bool = False
    # What happens before the first roll.
    events: Sequence[Event] = ()


def trial(fight: Fight, step: Json) -> Trial:
    scene = Scene(fight, Table(UNUSED_DICE, asks=lambda _: True))
    try:
        perform(scene, read_step(step))
    except Question as question:
        return Trial(None, not isinstance(question.ask, ChoiceAsk), scene.events)
    except InputError as error:
        return Trial(error)
    return Trial(events=scene.events)


def fault_in_option(fight: Fight, step: Json) -> InputError | None:
    """Quicker than a trial, for an option added to a step that has passed one."""
    try:
        read_step(step).plans(fight)
    except InputError as error:
        return error
    return None
