"""One fight being played out: a single scene, in which the tactics take the very steps that the page does."""

from random import Random
from typing import NamedTuple

from pyengine.actions import perform, read_step
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.runtime.scene import Scene
from pyengine.simulation.dice import QuickTable
from pyengine.state.fight import Fight


class ParsedStep(NamedTuple):
    """A step that is read once, and taken many times."""

    json: Json
    step: Step


def parse_step(json: Json) -> ParsedStep:
    return ParsedStep(json, read_step(json))


class Playout(Scene):
    table: QuickTable

    def __init__(self, start: Fight, random: Random) -> None:
        super().__init__(start, QuickTable(random), logged=False)

    def take(self, chosen: ParsedStep) -> bool:
        """Whether the rules allowed it. If not, nothing has changed."""
        before = self.frozen()
        try:
            self.perform(chosen.step)
        except InputError:
            self.fight = before
            return False
        return True

    def perform(self, step: Step) -> None:
        self.begin_part(0)
        self.table.clear()
        perform(self, step)
