import json
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from pyengine import forecast
from pyengine.actions import perform, read_step
from pyengine.actions.step import cannot_act
from pyengine.book.catalogue import data_file
from pyengine.odds.blows import down_after
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.state.validation import read_fight
from pyengine.wording.refusals import wording_refusals
from tests.odds.test_forecast import scenario
from tests.rules.fights import END_TURN, attack, refused, step

BOUTS = 500
CASES = {
    "club": ({"wielding": ["club"]}, {"durability": 25, "armor": {"kinetic": 1}, "conditions": ["prone"]}, {}),
    "shock-baton": ({"wielding": ["shock-baton"], "melee": 40}, {"som_check": 90}, {}),
    "monowire-garrote": ({"wielding": ["monowire-garrote"], "som": 45}, {"fray": 20}, {}),
    "flex-cutter": (
        {"wielding": ["flex-cutter"], "conditions": ["stunned", "prone"], "until": {"stunned": 2}},
        {"durability": 25},
        {},
    ),
    "spur": ({"wielding": ["spur"], "holding": "Bo"}, {"durability": 20}, {}),
    "knife": ({"wielding": ["knife"], "melee": 30}, {"durability": 30}, {"holding": "Bo"}),
}


def set_up(ada, bo, cy):
    return read_fight({"fighters": scenario(ada=ada, bo=bo, cy=cy)["fighters"]})


def blows_to_down(fight, blow, random):
    """One bout in the real engine, under the curve's assumptions."""

    def take(data):
        scene = Scene(fight, Table(random))
        perform(scene, read_step(data))
        return scene.fight

    for count in range(1, 11):
        if not fight["Ada"].status.wielding:
            return None
        fight = take(step("stand", "Ada"))
        fight = take(blow)
        if fight["Bo"].has("dead", "unconscious", "incapacitated"):
            return count
        if fight["Bo"].has("prone") and not cannot_act(fight, fight["Bo"]):
            fight = take(step("stand", "Bo"))
        if fight["Cy"].status.holding:
            fight = take(step("hold", "Cy"))
        fight = take(END_TURN)
    return None


@pytest.mark.parametrize("weapon", CASES)
def test_the_curve_agrees_with_a_seeded_run_of_the_engine(weapon):
    fight, blow, random = set_up(*CASES[weapon]), attack({}, weapon=weapon), Random(4)
    assert_agrees([blows_to_down(fight, blow, random) for _ in range(BOUTS)], down_after(fight, read_step(blow)))


def assert_agrees(counts, curve):
    for blows, down in enumerate(curve, 1):
        seen = sum(count is not None and count <= blows for count in counts) / BOUTS
        assert abs(seen - down.chance) <= 3.5 * sqrt(down.chance * (1 - down.chance) / BOUTS) + 1 / BOUTS


@pytest.mark.parametrize("weapon", CASES)
def test_the_first_point_is_the_forecast(weapon):
    ada, bo, cy = CASES[weapon]
    (odds,) = forecast(scenario(step("stand", "Ada"), attack({}, weapon=weapon), ada=ada, bo=bo, cy=cy))["results"]
    first = down_after(set_up(ada, bo, cy), read_step(attack({}, weapon=weapon)))[0]
    assert first.chance == pytest.approx(float(Fraction(odds["down"])))


def shots_to_down(fight, shot, random):
    """The turns that it takes in the real engine. A turn with too few rounds goes on reloading."""
    for count in range(1, 11):
        dry = fight["Ada"].status.ranged[0].left < 3
        for data in (step("reload", "Ada") if dry else shot, step("stand", "Bo"), END_TURN):
            scene = Scene(fight, Table(random))
            perform(scene, read_step(data))
            fight = scene.fight
            if fight["Bo"].has("dead", "unconscious", "incapacitated"):
                return count
    return None


BURST = attack({}, do="shoot", mode="bf")
GUNNER = {"ranged": [{"id": "holdout", "rounds": 4}], "skills": {"guns": 55}}


def test_a_turn_goes_on_reloading_whenever_the_gun_runs_dry():
    curve = [0, *(each.chance for each in down_after(set_up(GUNNER, {}, {}), read_step(BURST)))]
    # One burst is left, and a full gun has three.
    assert [turn for turn in range(1, 11) if curve[turn] == curve[turn - 1]] == [2, 6, 10]


def test_the_curve_of_a_gun_agrees_with_a_seeded_run_of_the_engine():
    fight, random = set_up(GUNNER, {"durability": 30, "armor": {"kinetic": 2}}, {}), Random(4)
    assert_agrees([shots_to_down(fight, BURST, random) for _ in range(BOUTS)], down_after(fight, read_step(BURST)))


def test_an_empty_gun_has_no_curve():
    with refused("The Holdout is empty"), wording_refusals():
        down_after(set_up({"ranged": [{"id": "holdout", "rounds": 0}]}, {}, {}), read_step(BURST))


def test_a_single_use_launcher_is_fired_once():
    launcher = {"ranged": [{"id": "disposable-launcher", "grenade": "heap"}], "skills": {"guns": 55}}
    curve = down_after(set_up(launcher, {}, {}), read_step(attack({}, do="shoot", meters=20)))
    assert curve[0].chance == curve[-1].chance > 0


def test_rounding_never_makes_it_certain_or_impossible():
    sure = down_after(
        set_up({"melee": 200}, {"durability": 1, "conditions": ["immobilized"]}, {}), read_step(attack({}))
    )
    assert (sure[-1].chance == pytest.approx(1), sure[-1].certain) == (True, False)
    assert not down_after(set_up({}, {"armor": {"kinetic": 99}}, {}), read_step(attack({})))[-1].possible


def test_an_absurd_durability_is_refused():
    with refused("too large to work out: Bo has more than 1000 Durability"):
        down_after(set_up({}, {"durability": 9000}, {}), read_step(attack({})))


def test_the_attacker_recovers_from_a_stun():
    ada, *others = json.loads(data_file("sample-fight.json"))
    fight = read_fight({"fighters": [ada | {"conditions": ["stunned"], "until": {"stunned": 1}}, *others]})
    curve = down_after(fight, read_step(attack({}, on="Dock guard", weapon="monofilament-sword")))
    assert round(curve[2].chance, 2) == 0.51
