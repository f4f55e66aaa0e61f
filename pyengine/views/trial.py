"""Trying a step without taking it, so that the page gives a refusal in the rules' own words before the tap."""

from dataclasses import dataclass

from pyengine.actions import perform, read_step
from pyengine.actions.step import Deed
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.rules import order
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


def refusal(fight: Fight, step: Json) -> str:
    error = trial(fight, step).error
    return error.problem if error else ""


def refusal_to_plan(fight: Fight, step: Json) -> str:
    """Quicker than a trial, for an option added to a step that has passed one."""
    try:
        read_step(step).vet(fight)
    except InputError as error:
        return error.problem
    return ""


def warning(fight: Fight, deed: Deed) -> str:
    """Turn order and action counts never refuse a step."""
    fighter = fight[deed.by]
    if deed.cost == "free":
        return ""
    if fighter.has("surprised"):
        return "Surprised: would not act this turn"
    if order.rolled(fight) and order.over_budget(fighter, deed.cost):
        return "This turn’s actions are used up"
    if fight.current not in (None, fighter.name):
        return f"Out of turn: {fight.current} is up"
    return ""
