"""The chance that the target's plain attack then hits back, given what an option may have done to them."""

from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.step import cannot_act
from pyengine.errors import Forbidden
from pyengine.odds.chances import Chances, hit_chance
from pyengine.parsing.frozen import but
from pyengine.play.arsenal import arsenal
from pyengine.play.favorites import ready_means
from pyengine.play.matchup import matchup
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import FRESH, ThisTurn


class Riposte:
    def __init__(self) -> None:
        self.known: dict[Hashable, Fraction] = {}

    def after(self, odds: Chances) -> Fraction:
        total = Fraction(0)
        for share, ending in zip(odds.shares, odds.endings, strict=True):
            if not cannot_act(ending.fight, ending.fight[odds.target]):
                total += self.chance(ending.fight, odds.by, odds.target) * share
        return total / odds.out_of

    def chance(self, fight: Fight, by: str, name: str) -> Fraction:
        # They stand up first. The rest that is cleared differs from ending to ending, and changes no target number.
        target = fight[name].losing(Condition.PRONE).but(damage=0)
        if target.status.at:
            # The answer comes in a go of their own.
            target = target.but(this_turn=ThisTurn(stood_up=bool(fight[name].has(Condition.PRONE))))
        attacker = but(fight[by].status, spent=FRESH.spent, this_turn=FRESH.this_turn, ranged=(), sights=None)
        key = target.status, attacker
        if (chance := self.known.get(key)) is None:
            # Not even a scenario says how the answer is made, so its circumstances are always worked out.
            after = but(fight.with_fighter(target), literal=False)
            chance = self.known[key] = hit_back(after, target, fight[by])
        return chance


def hit_back(fight: Fight, fighter: Fighter, foe: Fighter) -> Fraction:
    """With their usual gun if they have one and can fire it, and else with their best weapon that is ready."""
    aimed = [each for each in arsenal(fighter) if each.keys["do"] in ("attack", "shoot")]
    for among in (aimed, [each for each in aimed if not each.is_ranged]):
        match = matchup(fight, fighter, ready_means(fight, fighter, among), foe)
        step = read_step(match.choosing(match.closing_in))
        assert isinstance(step, Contested)
        if match.reaches(match.closing_in):
            with suppress(Forbidden):
                return hit_chance(fight, step, step.plans(fight)[0])
    return Fraction(0)
