"""Telling that nobody can win, without playing out every turn.

After a few turns that changed nothing, one more is played with each step put to the odds. If no roll in it could have
made a difference, and it too changed nothing, every later turn will be the same.
"""

from random import Random

from pyengine.actions.contested import Contested
from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.simulation.playout import Playout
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
        self.last = start
        self.idle_turns = 0

    def perform(self, step: Step) -> None:
        if self.idle_turns < IDLE_TURNS:
            super().perform(step)
            return
        foregone = step not in self.chancy and is_foregone(self.frozen(), step)
        super().perform(step)
        if not foregone and (self.table.rolls or self.table.throws):
            self.chancy.add(step)
            self.idle_turns = 0

    def is_stalemate(self) -> bool:
        """To be asked as each turn begins."""
        before, now = self.last, self.frozen()
        pairs = list(zip(before.fighters, now.fighters, strict=True))
        idle = (
            all(was.status.damage == each.status.damage for was, each in pairs)
            and all(was.status.renumbered(-1) == each.status.renumbered(0) for was, each in pairs)
            and not now.live_grenades
        )
        self.last, self.idle_turns = now, self.idle_turns + 1 if idle else 0
        return self.idle_turns > IDLE_TURNS
