"""The tactics by name, and what they would do with one go."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random

from pyengine.actions.assault import Assault
from pyengine.actions.contested import Contested
from pyengine.errors import InputError
from pyengine.play.budget import is_out_of_reach
from pyengine.play.morale import faint_hearts
from pyengine.play.sides import foes
from pyengine.simulation.best import Best
from pyengine.simulation.plain import Plain
from pyengine.simulation.playout import ParsedStep, Playout
from pyengine.simulation.retreats import breaks_off
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

TACTICS: dict[str, type[Best | Plain]] = {"best": Best, "plain": Plain}


class Rehearsal(Playout):
    """It notes each step that is taken, with the fight as that step found it, and stops short of any attack's dice."""

    def __init__(self, start: Fight) -> None:
        super().__init__(start, Random(0))
        # So that the tactics give their reasons.
        self.logged = True
        self.taken: list[tuple[Fight, ParsedStep]] = []

    def take(self, chosen: ParsedStep) -> bool:
        before, step = self.frozen(), chosen.step
        # To leave would pass the turn on.
        allowed = self.could_roll(step) if isinstance(step, Contested) else step.do == "leave" or super().take(chosen)
        if allowed:
            self.taken.append((before, chosen._replace(json=deepcopy(chosen.json))))
        return allowed

    def could_roll(self, step: Contested) -> bool:
        # With nobody in reach, a simulation supposes that they get there somehow. At the table that is the GM's call.
        if is_out_of_reach(self.fight, step):
            return False
        try:
            step.plans(self.fight)
            # A power is paid for, since a group that shares a pool must not count on one point twice.
            if isinstance(step, Assault) and step.powers:
                step.pay_for_powers(self)
        except InputError:
            return False
        return True


def goes_of(fight: Fight, fighters: Iterable[Fighter], tactics: str = "best") -> list[list[tuple[Fight, ParsedStep]]]:
    """The steps of each fighter's go, each with the fight as it will find it. Only the last step of a go rolls dice.

    Someone who can do nothing has none. An extra action that they buy is a go of its own, when it comes up.
    """
    player, scene, goes, wavering = TACTICS[tactics](fight), Rehearsal(fight), [], faint_hearts(fight)
    for fighter in fighters:
        standing, scene.taken = [each.name for each in foes(fight, fighter)], []
        if (
            standing
            and not fighter.beaten
            and not (fighter.name in wavering and breaks_off(scene, fighter.name, standing))
        ):
            while player.go(scene, fighter.name, standing):
                pass
        goes.append(scene.taken)
    return goes
