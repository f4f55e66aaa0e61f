"""One fight being played out: a single scene, in which the tactics take the very steps that the page does."""

from random import Random
from typing import NamedTuple

from pyengine.actions import read_step
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.runtime.events import Key
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import NO_SCRIPT
from pyengine.simulation.dice import ANY_ROLL, QuickTable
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
        """Whether the rules allowed it. They refuse a step before they change anything."""
        step = chosen.step
        try:
            if step.spend:
                self.table.follow(step, step.aimed_at)
            step.run(self)
        except InputError:
            return False
        finally:
            self.table.script, self.target = NO_SCRIPT, None
        return True

    def key(self, purpose: Purpose, who: str, shares: str | None = None) -> Key:
        """Nothing here is replayed, so only a roll that several targets share has to be told from the rest."""
        return super().key(purpose, who, shares) if shares else ANY_ROLL[purpose]
