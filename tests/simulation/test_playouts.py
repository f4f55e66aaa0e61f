"""Working copies and kept plans change no result: a simulated fight ends as its steps do when each is taken afresh."""

from random import Random

import pytest

from pyengine.actions import perform, read_step
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import plain
from pyengine.rules.places import facing_off, with_places
from pyengine.simulation import judgment, stalemates
from pyengine.simulation.batches import forget, play_batch
from pyengine.simulation.fights import Arena
from pyengine.simulation.playout import Playout
from pyengine.simulation.tactics import TACTICS
from pyengine.state.validation import read_fight
from tests.simulation.lineups import MEDLEYS, duel, fight_of, medley


@pytest.fixture
def taken(monkeypatch):
    """Each step that a simulation takes."""
    steps, take = [], stalemates.Watched.take
    monkeypatch.setattr(stalemates.Watched, "take", lambda it, step: take(it, step) and not steps.append(step.json))
    return steps


def replayed(fight, steps, seed, spenders):
    """Each step is read anew, and so is the fight, as on the page."""
    random = Random(seed)
    for step in steps:
        scene = Playout(but(read_fight(plain(fight)), literal=fight.literal), random)
        scene.spenders = spenders
        perform(scene, read_step(step))
        fight = scene.fight
    return fight


def check(start, tactics, count, taken):
    arena, before = Arena(start, [TACTICS[tactics]] * len(start.fighters)), plain(start)
    for seed in map(str, range(count)):
        taken.clear()
        *_, end = arena.play(seed)
        assert plain(end.fight) == plain(replayed(start, taken, seed, arena.spenders))
        assert end.turns == 50 or end.down or end.left
    assert plain(start) == before


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("number", MEDLEYS)
def test_a_simulated_fight_ends_as_its_steps_do(number, tactics, taken):
    # Half of them are as the page has them, with their circumstances worked out.
    fight = but(fight_of(medley(number)), literal=bool(number % 2))
    # And two in three have a map.
    check(with_places(fight, facing_off(fight.fighters, 3 + 2 * number) if number % 3 else {}), tactics, 4, taken)


def test_so_does_one_whose_plans_have_nearly_all_been_kept(taken):
    armed = duel({"wielding": ["shock-baton"]}, {"wielding": [{"id": "knife", "coating": "btx2"}]})
    check(fight_of(armed), "plain", 60, taken)


def test_forgetting_changes_no_result(monkeypatch):
    fight = fight_of(medley(2))
    play_batch(fight, seed=2, fights=15)
    warm = play_batch(fight, seed=1, fights=6)
    forget()
    monkeypatch.setattr(judgment, "MOST_KNOWN", 10)
    assert play_batch(fight, seed=1, fights=6) == warm


def test_nor_does_having_played_the_same_fighters_from_another_distance():
    kinds = {"A": ("soldier", "bouncer"), "B": ("gang-boss", "ganger")}
    fight = fight_of({"fighters": [{"template": each, "side": side} for side in kinds for each in kinds[side]]})
    near, far = (with_places(fight, facing_off(fight.fighters, meters)) for meters in (5, 30))
    forget()
    cold = play_batch(near, seed=1, fights=15)
    forget()
    play_batch(far, seed=1, fights=5)
    assert play_batch(near, seed=1, fights=15) == cold
