"""Telling that nobody can win, without playing out every turn.

After a few turns that changed nothing, one more is played with each step put to the odds. If no roll in it could have
made a difference, and it too changed nothing, every later turn will be the same.
"""

from pyengine.actions.contested import Contested
from pyengine.errors import InputError
from pyengine.odds.chances import chances
from pyengine.runtime.scene import Scene
from pyengine.simulation.performing import ParsedStep, Performer

IDLE_TURNS = 3


def is_foregone(scene: Scene, choice: ParsedStep) -> bool:
    """Whether the step deals no damage, and ends the same way whatever is rolled."""
    if not isinstance(choice.step, Contested):
        return False
    try:
        endings = [ending for odds in chances(scene.fight, choice.step) for ending in odds.endings]
    except InputError:
        return False
    return all(not any(each.blows) and each.fight == endings[0].fight for each in endings)


class Watch:
    """Over one fight."""

    def __init__(self, performer: Performer, chancy: set[ParsedStep]) -> None:
        """`chancy` has the steps whose rolls have mattered in any fight. The odds are too slow to ask again."""
        self.performer, self.memory, self.chancy = performer, performer.memory, chancy
        self.last: list[object] = []
        self.idle_turns = 0
        # How many rolls the fight will have made by the end of this turn, if none of this turn's could matter.
        self.rolls = 0
        self.take = performer.take

    def take_on_trial(self, choice: ParsedStep) -> bool:
        dice = self.memory.dice
        before, foregone = dice.rolls, choice not in self.chancy and self.memory.run((is_foregone, choice))
        allowed = self.performer.take(choice)
        if foregone:
            self.rolls += dice.rolls - before
        elif dice.rolls > before:
            self.chancy.add(choice)
        return allowed

    def is_stalemate(self) -> bool:
        """To be asked after each turn."""
        now, rolls = self.memory.state[: self.memory.board.size], self.memory.dice.rolls
        self.idle_turns = self.idle_turns + 1 if now == self.last else 0
        proven = self.idle_turns == IDLE_TURNS + 1 and rolls == self.rolls
        self.last, self.rolls = now, rolls
        self.take = self.take_on_trial if self.idle_turns == IDLE_TURNS else self.performer.take
        return proven
