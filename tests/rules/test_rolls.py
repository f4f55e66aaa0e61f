import pytest

from pyengine.book.dice import formula
from pyengine.runtime.checks import Test, grade
from tests.rules.fights import HIT, attack, harm, play, refused, swing


def graded(value, needed, **more):
    roll = grade(value, Test("Ada", "attack", "Melee", "som", needed, **more))
    return roll.success, roll.critical, roll.superiors


@pytest.mark.parametrize(("value", "superiors"), [(32, 0), (34, 1), (65, 1), (67, 2), (80, 2)])
def test_a_high_success_is_superior(value, superiors):
    assert graded(value, 80) == (True, False, superiors)


@pytest.mark.parametrize(("value", "superiors"), [(67, 0), (65, 1), (34, 1), (32, 2)])
def test_a_low_failure_is_superior(value, superiors):
    assert graded(value, 10) == (False, False, superiors)


def test_00_always_succeeds_and_99_always_fails():
    assert graded(0, -30) == (True, True, 0)
    assert graded(99, 140) == (False, True, 0)


def test_defaulting_grades_a_critical_success_as_if_the_digits_differed():
    assert graded(33, 40, defaulting=True) == (True, False, 1)
    assert graded(0, 40, defaulting=True) == (True, False, 0)
    assert graded(55, 40, defaulting=True) == (False, True, 0)


@pytest.mark.parametrize(
    ("roll", "defense", "hit"),
    [
        (40, 30, True),
        (30, 40, False),
        (40, 40, False),
        (11, 49, True),
        (59, 11, False),
        (70, 90, False),
        (22, 22, True),
    ],
)
def test_the_opposed_test(roll, defense, hit):
    assert play(attack({"attack": roll, "defense": defense})).hit is hit


def test_tied_criticals_need_a_strictly_higher_base():
    assert not play(attack({"attack": 22, "defense": 22}, modifier=10), ada={"melee": 50}).hit


def test_modifiers_are_capped_and_the_cap_is_itemized():
    outcome = play(attack(modifier=-50), ada={"wounds": 3})
    assert outcome.needed["attack"] == 0
    assert [each["value"] for each in outcome.modifiers["attack"]] == [-50, -30, 20]
    assert play(attack(modifier=90)).needed["attack"] == 120
    assert play(attack(modifier=90), settings={"modifier_cap": False}).needed["attack"] == 150


def test_the_untrained_use_som_and_twice_ref():
    outcome = play(attack(defense="fray"), ada={"melee": None, "som": 25}, bo={"fray": None, "ref": 20})
    assert outcome.needed == {"attack": 25, "defense": 40}


def test_a_bot_cannot_default():
    with refused("a bot cannot default"):
        play(attack(), ada={"melee": None, "bot": True})
    assert play(attack(), bo={"melee": None, "fray": 5, "bot": True}).needed["defense"] == 5


def test_a_specialization_gives_ten():
    assert play(attack(specialized=True, defense_specialized=True)).needed == {"attack": 70, "defense": 60}


@pytest.mark.parametrize(
    ("state", "needed"),
    [
        ({"wounds": 2}, 40),
        ({"traumas": 1}, 50),
        ({"traumas": 1, "ware": ["orbital-hash"]}, 60),
        ({"modifier": -20}, 40),
        ({"conditions": ["stunned"]}, 30),
        ({"wounds": 2, "kind": "synthmorph"}, 50),
        ({"wounds": 2, "kind": "synthmorph", "pain_filter": False}, 40),
        ({"wounds": 5, "ware": ["pain-tolerance-2", "medichines", "grin"]}, 40),
        ({"wounds": 2, "ware": ["low-pain-tolerance"]}, 20),
        ({"conditions": ["blinded"]}, 30),
        ({"ware": ["age"]}, 50),
    ],
)
def test_what_weighs_on_an_attack(state, needed):
    assert play(attack(), ada=state).needed["attack"] == needed


def test_water_and_blindness_hinder_a_defense_but_not_a_check():
    outcome = play(
        attack(HIT | {"damage": 6}), bo={"conditions": ["blinded"], "wound_threshold": 5}, environment="underwater"
    )
    assert outcome.needed == {"attack": 40, "defense": 0, "wound": 35}


def test_an_octopus_is_at_home_in_water():
    assert play(attack(), ada={"morph": "neo-octopus"}, environment="underwater").needed["attack"] == 60


@pytest.mark.parametrize(
    ("wearer", "needed"),
    [
        ({"worn": ["armor-vest-light", "second-skin", "helmet"]}, 60),
        ({"worn": ["armor-vest-light", "armor-coat"], "som": 20}, 40),
        ({"worn": ["armor-vest-light", "armor-coat"], "som": 15}, 20),
        ({"worn": ["armor-coat"], "kind": "synthmorph"}, 40),
    ],
)
def test_layered_armor_is_cumbersome(wearer, needed):
    assert play(attack(), ada=wearer).needed["attack"] == needed


@pytest.mark.parametrize(("perceive", "luck", "hit"), [(10, 1, True), (90, 3, False), (90, 4, True)])
def test_a_blinded_attacker_who_fails_perceive_misses_half_the_time(perceive, luck, hit):
    dice = HIT | {"perceive": perceive, "blind_miss": luck}
    assert play(attack(dice), ada={"conditions": ["blinded"]}).hit is hit


def test_the_gm_can_modify_any_test_and_overrule_a_hit():
    assert play(harm(10, modifiers={"wound": 20})).needed == {"wound": 55}
    assert not play(attack(HIT, overrule="miss")).hit
    assert swing("knife", {"attack": 98, "damage": 3}, overrule="hit").damage == 5


@pytest.mark.parametrize(
    ("written", "read"), [("2D10 + 1d6 − 1", "2d10+1d6-1"), ("d6+d10+1d6", "1d10+2d6"), (7, "7"), ("3+1d6+2", "1d6+5")]
)
def test_formulas_are_read_as_people_write_them(written, read):
    assert str(formula(written)) == read


@pytest.mark.parametrize("written", ["", "2d8", "1d100", "2d10+", "1d6-1d6", "1 0", "2d10 x 2", None, True, "101d6"])
def test_other_formulas_are_refused(written):
    with refused("d10s, d6s|at most 100 dice"):
        formula(written)
