"""One fight being played out: a single scene, in which the tactics take the very steps that the page does."""

from collections import Counter
from collections.abc import Container
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pyengine.actions import read_step
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing.reading import Json
from pyengine.rules import sustaining
from pyengine.runtime.checks import Beats, Test, wins
from pyengine.runtime.events import Key
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.simulation.dice import ANY_ROLL, QuickTable
from pyengine.simulation.reasons import Why
from pyengine.simulation.second_thoughts import roll_ahead
from pyengine.state.conditions import OUT, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied

LEAVING = (Why.GETS_AWAY, Why.GIVES_UP)


class ParsedStep(NamedTuple):
    """A step that is read once, and taken many times."""

    json: Json
    step: Step
    why: Why | None = None


def parse_step(json: Json, why: Why | None = None) -> ParsedStep:
    return ParsedStep(json, read_step(json), why)


@lru_cache(4096)
def simple_step(do: str, why: Why | None = None, **keys: object) -> ParsedStep:
    """For a step that keeps no plans, and so can serve every fight."""
    return parse_step({"do": do, **keys}, why)


class Playout(Scene):
    table: QuickTable

    def __init__(self, start: Fight, random: Random) -> None:
        super().__init__(start, QuickTable(random), logged=False)
        # Those who have gone down, in order, and those who have got away or given up, as they then were.
        self.fallen: list[str] = []
        self.left: dict[str, Fighter] = {}
        # The damage that each has dealt to foes, up to their Durability.
        self.dealt = Counter[str]()
        self.struck: dict[str, int] = {}
        # Those who spend points after a roll, and those who are known to leave a dropped weapon where it lies.
        self.spenders: Container[str] = ()
        self.careless: Container[str] = ()

    def take(self, chosen: ParsedStep) -> bool:
        """Whether the rules allowed it. They refuse a step before they change anything."""
        step = chosen.step
        if chosen.why in LEAVING:
            self.left[chosen.json["by"]] = self[chosen.json["by"]].copy()
        try:
            step.run(self)
            sustaining.review(self)
        except InputError:
            return False
        finally:
            self.target = None
        if self.struck:
            self.credit(chosen.json.get("by"))
        return True

    def foresee(self, acting: Test, resisting: Test | None = None, beats: Beats = wins) -> None:
        if self.spenders:
            roll_ahead(self.table, self.fight, self.spenders, acting, resisting, beats)

    def turn_to(self, target: str) -> None:
        super().turn_to(target)
        if target:
            self.struck.setdefault(target, self.fight.by_name[target].status.damage)

    def credit(self, by: str | None) -> None:
        now = self.fight.by_name
        for name, before in self.struck.items() if by else ():
            target = now[name]
            if (dealt := min(target.status.damage, target.stats.durability) - before) > 0 and by in now:
                self.dealt[by] += 0 if allied(target, now[by]) else dealt
        self.struck = {}

    def afflict(
        self, who: str, condition: Condition, turns: int | None = None, *, from_this_turn: bool = False
    ) -> None:
        if condition in OUT and not self.fight.by_name[who].out:
            self.fallen.append(who)
        super().afflict(who, condition, turns, from_this_turn=from_this_turn)

    def key(self, purpose: Purpose, who: str, shares: str | None = None) -> Key:
        """Nothing here is replayed, so only a roll that several targets share has to be told from the rest."""
        return super().key(purpose, who, shares) if shares else ANY_ROLL[purpose]
