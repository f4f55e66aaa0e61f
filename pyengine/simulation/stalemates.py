"""Telling that nobody can win, without playing out every turn.

After a few turns that changed nothing, one more is played with each step put to the odds. If no roll in it could have
made a difference, and it too changed nothing, every later turn will be the same.
"""

from random import Random

from pyengine.actions.contested import Contested
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.simulation.playout import ParsedStep, Playout
from pyengine.state.fight import Fight

IDLE_TURNS = 3


def is_foregone(fight: Fight, step: Step) -> bool:
    """Whether the step deals no damage, and ends the same way whatever is rolled."""
    if not isinstance(step, Contested):
        return False
    try:
        endings = [ending for odds in chances(fight, step) for ending in odds.endings]
    except InputError:
        return False
    return all(not any(each.blows) and each.fight == endings[0].fight for each in endings)


class Watched(Playout):
    """A playout that can tell a stalemate."""

    def __init__(self, start: Fight, random: Random, chancy: set[Step]) -> None:
        super().__init__(start, random)
        self.chancy = chancy
        self.hurt = -1
        # The fight as the last turn began, if nobody had been hurt in the one before.
        self.last: Fight | None = None
        self.idle_turns = 0

    def take(self, chosen: ParsedStep) -> bool:
        if self.idle_turns < IDLE_TURNS:
            return super().take(chosen)
        rolls, foregone = self.table.rolls, chosen.step not in self.chancy and is_foregone(self.frozen(), chosen.step)
        allowed = super().take(chosen)
        if not foregone and self.table.rolls > rolls:
            self.chancy.add(chosen.step)
            self.idle_turns = 0
        return allowed

    def is_stalemate(self) -> bool:
        """Whether nobody can win any more. It has to be asked as each turn begins."""
        hurt, before = sum([each.status.damage for each in self.fight.fighters]), self.last
        self.last = self.frozen() if hurt == self.hurt else None
        idle = before and self.last and is_as_it_was(before, self.last)
        self.hurt, self.idle_turns = hurt, self.idle_turns + 1 if idle else 0
        return self.idle_turns > IDLE_TURNS


def is_as_it_was(before: Fight, now: Fight) -> bool:
    """Whether a turn has changed nothing but the turn's number."""
    pairs = zip(before.fighters, now.fighters, strict=True)
    quiet = not now.live_grenades and not now.clouds and len(before.fighters) == len(now.fighters)
    return quiet and all(was.status.renumbered(-1) == each.status.renumbered(0) for was, each in pairs)
