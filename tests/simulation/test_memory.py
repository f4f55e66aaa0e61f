"""What is remembered is right: with the same dice, a simulated fight leaves everyone exactly as the real steps do."""

from random import Random

import pytest

from pyengine.actions import perform, read_step
from pyengine.actions.contested import Contested
from pyengine.play.sides import finish
from pyengine.rules import strike
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.simulation import memory
from pyengine.simulation.batches import forget, play_batch
from pyengine.simulation.dice import Dice, WatchedTable
from pyengine.simulation.fights import Arena
from pyengine.simulation.tactics import TACTICS
from pyengine.state.conditions import STANCES
from tests.simulation.lineups import MEDLEYS, duel, fight_of, medley


def telling(tactics, goes):
    """The tactics, with each go noted as whose it was and the steps taken."""

    class Telling:
        def __init__(self, performer):
            self.tactics, self.thinking = TACTICS[tactics](performer), False

        def go(self, place, foes, take):
            goes.extend([] if self.thinking else [(place, [])])
            self.thinking = self.tactics.go(place, foes, lambda it: take(it) and not goes[-1][1].append(it))
            return self.thinking

    return Telling


def replayed(fight, goes, seed):
    dice = Dice()
    dice.random.seed(seed)

    def take(step, in_stages=True):
        afresh = isinstance(step, Contested) and not in_stages
        table = Table(Random(dice.random.random())) if afresh else WatchedTable(dice, lambda look: look([]))
        perform(scene := Scene(fight, table), step)
        return scene.fight

    for number, (place, choices) in enumerate(goes):
        fight = take(read_step({"do": "next" if number else "initiative"}))
        assert fight.current == fight.fighters[place].name
        for choice in choices:
            fight = take(choice.step, choice.in_stages)
    # Unless the last go ended it, the end of the turn did.
    return fight if finish(fight) else take(read_step({"do": "end-turn"}))


def lasting(fight):
    """Whoever is first in a new turn has come up in the real fight, which ends their stance."""
    return [(each.sheet, each.losing(*STANCES).status.renumbered(fight.turn)) for each in fight.fighters]


def check(scenario, tactics, fights):
    start, goes = fight_of(scenario), []
    arena = Arena(start, [telling(tactics, goes)] * len(start.fighters))
    for seed in map(str, range(fights)):
        goes.clear()
        list(arena.play(seed))
        assert lasting(arena.memory.view()) == lasting(replayed(start, goes, seed))


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("number", MEDLEYS)
def test_a_simulated_fight_ends_as_its_steps_do(number, tactics):
    check(medley(number), tactics, 4)


def test_so_does_one_that_is_nearly_all_remembered():
    check(duel({"wielding": ["shock-baton"]}, {"wielding": [{"id": "knife", "coating": "btx2"}]}), "plain", 150)


@pytest.mark.parametrize(
    "rule",
    [
        lambda fighter, blow: fighter.but(stress=fighter.status.stress + blow),
        lambda fighter, blow: fighter.but(modifier=-(fighter.status.damage % 7)),
        lambda fighter, blow: fighter.with_sheet(melee=fighter.sheet.melee + (blow > 4)),
    ],
    ids=["by the blow", "by the exact damage", "on the sheet"],
)
def test_a_new_rule_that_changes_the_attacker_needs_no_code_here(monkeypatch, rule):
    def run_powers(hit, scene, impact, _):
        scene.update(rule(scene[hit.by], impact.stages[-1].total))

    monkeypatch.setattr(strike.Hit, "run_powers", run_powers)
    check(duel(), "plain", 25)


@pytest.mark.parametrize("tactics", TACTICS)
def test_forgetting_changes_no_result(monkeypatch, tactics):
    fight = fight_of(medley(2))
    play_batch(fight, seed=2, fights=15, tactics=tactics)
    warm = play_batch(fight, seed=1, fights=6, tactics=tactics)
    forget()
    monkeypatch.setattr(memory, "MOST_REMEMBERED", 100)
    assert play_batch(fight, seed=1, fights=6, tactics=tactics) == warm
