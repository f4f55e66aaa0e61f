"""Opposed tests, helpers and Provoke."""

import pytest

from pyengine import forecast
from tests.rules.fights import ADA, BO, END_TURN, attack, effects, play, refused, step

LIAR = {"skills": {"deceive": 60, "provoke": 60}}


def oppose(mine, theirs, **keys):
    return attack({"attack": mine, "defense": theirs}, do="oppose", **({"skill": "deceive"} | keys))


def provoke(how, roll=20, **keys):
    return attack({"attack": roll, "defense": 98}, do="provoke", how=how, **keys)


@pytest.mark.parametrize(
    ("mine", "theirs", "wins"), [(40, 30, True), (30, 40, False), (30, 30, False), (11, 40, True), (70, 90, False)]
)
def test_the_higher_success_wins_an_opposed_test(mine, theirs, wins):
    done = play(oppose(mine, theirs), ada=LIAR, bo={"skills": {"kinesics": 50}})
    assert (done.needed, done.hit) == ({"attack": 60, "defense": 50}, wins)


def test_two_failures_are_a_deadlock():
    assert "Neither Ada nor Bo" in play(oppose(70, 90), ada=LIAR).log
    assert "Neither" not in play(oppose(70, 1), ada=LIAR).log


def test_either_side_may_roll_a_check_and_wounds_count_on_both():
    done = play(oppose(1, 1, skill="som-check", against="ref-check"), ada={"wounds": 1}, bo={"ref": 20, "wounds": 2})
    assert done.needed == {"attack": 35, "defense": 40}


@pytest.mark.parametrize(("helpers", "needed"), [(0, 60), (2, 80), (5, 90)])
def test_up_to_three_helpers_give_ten_each(helpers, needed):
    assert play(oppose(1, 1, helpers=helpers), ada=LIAR).needed["attack"] == needed
    assert play(step("test", targets=["Ada"], skill="deceive", helpers=helpers), ada=LIAR).needed["test"] == needed


def test_a_skill_that_nobody_knows_is_named():
    with refused("against.*kinesics"):
        play(oppose(1, 1, against="kinesic"), ada=LIAR)


def test_an_opposed_test_has_exact_odds():
    contest = step("oppose", "Ada", targets=["Bo"], skill="deceive", against="wil-check")
    wins = sum(
        play(oppose(mine, theirs, against="wil-check"), ada={"skills": {"deceive": 9}}).hit
        for mine in range(10)
        for theirs in range(100)
    )
    odds = forecast({"fighters": [ADA | {"skills": {"deceive": 9}}, BO], "steps": [contest]})
    top, bottom = map(int, odds["results"][0]["hit"].split("/"))
    assert top * 10_000 == wins * bottom


@pytest.mark.parametrize(("roll", "needed"), [(20, 20), (40, 10), (98, 30)])
def test_a_fluster_is_ten_and_ten_more_for_each_superior(roll, needed):
    assert play(provoke("fluster", roll), attack(by="Bo", on="Ada"), ada=LIAR).needed["attack"] == needed


def test_it_bears_on_one_action_and_on_no_defense():
    assert play(provoke("fluster"), attack(defense="fray"), ada=LIAR).needed["defense"] == 50
    back = attack(by="Bo", on="Ada")
    assert play(provoke("inspire"), END_TURN, back, ada=LIAR).needed["attack"] == 40
    assert play(provoke("inspire"), back, back, ada=LIAR).needed["attack"] == 30


def test_it_counts_on_every_target_of_that_action():
    done = play(provoke("inspire"), attack({}, by="Bo", on=["Ada", "Cy"]), ada=LIAR)
    assert [each["needed"]["attack"] for each in done.results] == [20, 20]


@pytest.mark.parametrize(("how", "effect"), [("intimidate", "intimidated"), ("taunt", "taunted"), ("calm", "calmed")])
def test_the_other_uses_leave_their_effect_until_the_next_action(how, effect):
    assert effects(play(provoke(how), ada=LIAR).bo) == [effect]
    assert effects(play(provoke(how), step("full-defense", "Bo"), ada=LIAR).bo) == []


def test_what_steadies_someone_against_fear_helps_only_against_intimidation():
    steady = {"ware": ["stalwart"]}
    assert play(provoke("intimidate"), ada=LIAR, bo=steady).needed["defense"] == 55
    assert play(provoke("taunt"), ada=LIAR, bo=steady).needed["defense"] == 45


def test_aggro_helps_to_intimidate_and_hinders_the_rest():
    raging = LIAR | {"effects": ["aggro"]}
    assert [play(provoke(how), ada=raging).needed["attack"] for how in ("intimidate", "calm")] == [80, 40]


def test_the_unconscious_cannot_be_provoked():
    with refused("Bo"):
        play(provoke("taunt"), ada=LIAR, bo={"conditions": ["unconscious"]})


@pytest.mark.parametrize(("bo", "needed"), [({}, 90), ({"kind": "synthmorph"}, 60), ({"worn": ["vacsuit-light"]}, 60)])
def test_pheromones_work_only_on_a_biomorph_who_can_smell_them(bo, needed):
    smelly = LIAR | {"effects": ["aggro"], "ware": ["enhanced-pheromones"]}
    assert play(provoke("taunt"), ada=smelly, bo=bo).needed["attack"] == needed


def test_camouflage_counts_in_an_opposed_test():
    assert play(oppose(1, 1, skill="infiltrate"), ada={"ware": ["chameleon-skin"]}).needed["attack"] == 25
