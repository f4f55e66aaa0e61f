"""From wherever a random GM leaves a fight, it can be played out, and anyone's go can be chosen."""

from random import Random

import pytest

from pyengine.actions import perform, read_step
from pyengine.parsing.frozen import but
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.simulation.batches import play_batch
from pyengine.simulation.tactics import TACTICS
from pyengine.state.validation import read_fight
from tests.random_gm import carry_out, choose_step, random_fight
from tests.simulation.lineups import steps_of_go


def left_by_a_random_gm(random):
    fight = random_fight(random)
    for _ in range(random.randint(0, 25)):
        if step := choose_step(random, fight):
            fight = carry_out(random, fight, step).get("fight", fight)
    state = read_fight(fight)
    return but(state, fighters=tuple(each.with_sheet(side="AB"[n % 2]) for n, each in enumerate(state.fighters)))


@pytest.mark.parametrize("seed", range(6))
def test_any_fight_can_be_played_on(seed):
    fight = left_by_a_random_gm(random := Random(seed))
    for tactics in TACTICS if fight.fighters[1:] else ():
        tally = play_batch(fight, seed=seed, fights=2, tactics=tactics)
        assert sum(tally["wins"].values()) + tally["undecided"] == 2
        for fighter in fight.fighters:
            now = fight
            for step in steps_of_go(fight, fighter, tactics):
                perform(scene := Scene(now, Table(random)), read_step(step))
                now = scene.fight
