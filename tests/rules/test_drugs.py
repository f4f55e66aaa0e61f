"""A dose gives its figures for the book's time."""

import pytest

from tests.rules.fights import attack, effects, harm, play, step

HOUR = 1200


def dose(drug, **keys):
    return step("effect", targets=["Ada"], effect=drug, **keys)


def wait(turns):
    return step("wait", turns=turns)


@pytest.mark.parametrize(("turns", "needed", "pools"), [(HOUR - 1, 60, {"vigor": 3}), (HOUR, 50, {"vigor": 1})])
def test_mrdr_wears_off_after_an_hour(turns, needed, pools):
    done = play(dose("mrdr"), wait(turns), attack(), ada={"wounds": 1, "pools": {"vigor": 1}})
    assert (done.needed["attack"], done.ada["pools"]) == (needed, pools)


def test_a_second_dose_adds_nothing_but_time():
    done = play(dose("mrdr"), wait(HOUR - 1), dose("mrdr"), wait(HOUR - 1))
    assert (effects(done.ada), done.ada["pools"]) == (["mrdr"], {"vigor": 2})


def test_points_spent_from_a_drug_are_not_owed_afterwards():
    spend = attack(spend={"attack": "plus-20"})
    assert play(dose("mrdr"), spend, wait(2 * HOUR), ada={"pools": {"vigor": 1}}).ada["pools"] == {"vigor": 1}
    assert play(spend, dose("mrdr"), wait(2 * HOUR), ada={"pools": {"vigor": 1}}).ada["pools"] == {"vigor": 0}


def test_a_result_that_starts_another_scenario_keeps_the_dose_and_counts_it_once():
    dosed = play(dose("mrdr"), wait(HOUR - 10), ada={"pools": {"vigor": 1}}).ada
    assert play(wait(5), ada=dosed).ada["pools"] == {"vigor": 3}
    assert play(wait(15), ada=dosed).ada["pools"] == {"vigor": 1}


def test_a_drug_that_is_listed_as_ware_stays_until_it_is_ended():
    old = {"ware": ["mrdr"], "wounds": 1, "pools": {"vigor": 3}}
    assert play(wait(25 * HOUR), attack(), ada=old).needed["attack"] == 60
    ended = play(step("end-effect", targets=["Ada"], effect="mrdr"), attack(), ada=old)
    assert (ended.needed["attack"], ended.ada["pools"]) == (50, {"vigor": 1})


def test_ware_halves_a_drug_and_a_shell_needs_an_app():
    assert play(dose("mrdr"), ada={"ware": ["medichines"]}).ada["pools"] == {"vigor": 1}
    assert effects(play(dose("mrdr"), wait(HOUR // 2 + 1), ada={"ware": ["medichines"]}).ada) == []
    assert effects(play(dose("mrdr"), ada={"ware": ["medichines", "toxin-filters"]}).ada) == []
    assert effects(play(dose("mrdr"), ada={"kind": "synthmorph"}).ada) == []
    assert effects(play(dose("mrdr", narcoalgorithm=True), ada={"kind": "synthmorph"}).ada) == ["mrdr"]


def test_someone_whom_a_drug_kept_up_falls_when_it_ends():
    hurt = dose("brutalitea"), *[harm(6, on="Ada")] * 6
    assert "unconscious" not in play(*hurt).ada["conditions"]
    assert "unconscious" in play(*hurt, wait(4 * HOUR)).ada["conditions"]


@pytest.mark.parametrize(
    ("ada", "traumas"),
    [({}, 1), ({"effects": ["comfurt"]}, 0), ({"ware": ["composure"]}, 0), ({"ware": ["instability-2"]}, 1)],
)
def test_lucidity_moves_the_trauma_threshold(ada, traumas):
    shock = step("stress", targets=["Ada"], value=6, dice={"test": 98, "trauma": 1})
    assert play(shock, ada=ada).ada.get("traumas", 0) == traumas


@pytest.mark.parametrize(("fear", "needed"), [(True, 75), (False, 45)])
def test_juice_helps_against_fear(fear, needed):
    assert play(dose("juice"), step("stress", targets=["Ada"], value=1, fear=fear)).needed["test"] == needed


def test_what_else_a_dose_bears_on():
    knows = step("test", targets=["Ada"], skill="know:history")
    assert play(dose("orbital-hash"), knows, ada={"skills": {"know:history": 50}}).needed["test"] == 40
    assert play(dose("heavy"), dose("gravy"), attack(), gravity=1.6).needed["attack"] == 50
    assert play(dose("ddr"), attack(), ada={"kind": "synthmorph"}).needed["attack"] == 40
    assert play(dose("ddr"), attack()).needed["attack"] == 60
