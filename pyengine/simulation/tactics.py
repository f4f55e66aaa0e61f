"""The tactics by name, and what they would do with one go."""

from collections.abc import Callable
from copy import deepcopy

from pyengine.parsing.reading import Json
from pyengine.play.sides import foes
from pyengine.simulation.best import Best
from pyengine.simulation.fights import Tactics
from pyengine.simulation.memory import Memory
from pyengine.simulation.performing import ParsedStep, Performer
from pyengine.simulation.plain import Plain
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

TACTICS: dict[str, Callable[[Performer], Tactics]] = {"best": Best, "plain": Plain}


def steps_of_go(fight: Fight, fighter: Fighter, tactics: str = "best") -> list[Json]:
    """The steps to take in order, each as `read_step` reads it. There are none if the fighter can do nothing.

    Only the last rolls dice. An extra action that they buy is a go of its own, when it comes up.
    """
    performer, steps = Performer(Memory(fight)), []

    def take(choice: ParsedStep) -> bool:
        if allowed := performer.take(choice):
            steps.append(deepcopy(choice.json))
        return allowed

    player, standing = TACTICS[tactics](performer), [fight.places[each.name] for each in foes(fight, fighter)]
    while standing and player.go(fight.places[fighter.name], standing, take):
        pass
    return steps
