"""Whole fights from where everyone stands."""

from random import Random

import pytest

from pyengine import simulate
from pyengine.parsing.frozen import but
from pyengine.simulation.playout import Playout
from pyengine.simulation.tactics import TACTICS
from pyengine.state.validation import read_fight

AXE = {"name": "Axe", "side": "A", "melee": 60, "fray": 40, "durability": 35, "wielding": ["diamond-axe"]}
GUN = {"name": "Gun", "side": "B", "fray": 40, "durability": 35, "skills": {"guns": 60}, "ranged": ["medium-pistol"]}


def after_a_go(name, meters, tactics="plain", **axe):
    start = but(read_fight({"fighters": [AXE | {"at": [0, 0]} | axe, GUN | {"at": [meters, 0]}]}), literal=True)
    scene, player = Playout(start, Random(0)), TACTICS[tactics](start)
    while player.go(scene, name, [each for each in start.places if each != name]):
        pass
    return scene[name].status


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize(("meters", "x", "attacks"), [(4, 3, 1), (21, 20, 1), (22, 20, 0)])
def test_a_fighter_closes_in_with_a_blow_or_else_runs_at_their_foe(tactics, meters, x, attacks):
    status = after_a_go("Axe", meters, tactics)
    assert (status.at, bool(status.this_turn.complex_actions and "full-defense" not in status.conditions)) == (
        (x, 0),
        attacks,
    )


def test_plain_never_moves_in_order_to_shoot():
    for meters in (1, 200):
        status = after_a_go("Gun", meters)
        assert (status.at, status.ranged[0].left) == ((meters, 0), 15)


def test_plain_shoots_if_it_cannot_move_to_use_its_first_weapon():
    assert after_a_go("Axe", 30, movement="Immobile", ranged=["medium-pistol"]).ranged[0].left == 15


def axe_wins(tactics, axe, gun):
    return simulate({"seed": 1, "fighters": [AXE | axe, GUN | gun]}, 200, tactics)["wins"]["A"]


@pytest.mark.parametrize("tactics", TACTICS)
def test_the_further_the_gunman_the_worse_for_the_axe(tactics):
    near, far = (axe_wins(tactics, {"at": [0, 0], "movement": "Walker 2/8"}, {"at": [x, 0]}) for x in (1, 60))
    assert near > far + 0.15


def test_the_places_count_only_if_everyone_has_one():
    third = GUN | {"name": "Far", "at": [500, 0]}
    some, none = ([AXE | axe, GUN, third | far] for axe, far in (({"at": [0, 0]}, {}), ({}, {"at": None})))
    assert simulate({"seed": 1, "fighters": some}, 50, "plain") == simulate({"seed": 1, "fighters": none}, 50, "plain")
