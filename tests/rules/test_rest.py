"""Healing by the hour, first aid, repairs and recharges, in one step."""

import pytest

from tests.rules.fights import effects, harm, play, refused, step

HURT = {"damage": 24, "wounds": 2}
SHELL = HURT | {"kind": "synthmorph"}
BLEEDING = {"damage": 55, "wounds": 3, "conditions": ["unconscious", "bleeding"]}
MEDIC = {"skills": {"medicine:paramedic": 70, "hardware:robotics": 70}}
PATCHED = {"stabilize": 20, "healing": 6}
AID = step("first-aid", "Ada", targets=["Bo"], dice=PATCHED)


def rest(*steps, bo=HURT, **keys):
    done = play(*steps, ada=MEDIC, bo=bo, settings={"static_damage": True}, **keys)
    return done.bo["damage"], done.bo["wounds"]


def hours(count, **keys):
    return step("rest", hours=count, **keys)


@pytest.mark.parametrize(
    ("ware", "length", "left"),
    [
        ([], 23, (24, 2)),
        ([], 48, (12, 2)),
        (["biomods"], 24, (12, 2)),
        (["biomods"], 48 + 71, (0, 2)),
        (["biomods"], 48 + 72, (0, 1)),
        (["medichines"], 3, (6, 2)),
        (["medichines"], 4 + 48, (0, 0)),
    ],
)
def test_damage_heals_by_whole_periods_and_then_wounds(ware, length, left):
    assert rest(hours(length), bo=HURT | {"ware": ware}) == left


@pytest.mark.parametrize(("care", "length", "left"), [("meds", 2, (12, 2)), ("spray", 11, (0, 2)), ("vat", 5, (0, 1))])
def test_care_heals_at_its_own_rate(care, length, left):
    assert rest(hours(length, care=care)) == left


def test_several_short_rests_heal_as_one_long_one():
    assert rest(*[hours(8)] * 6) == rest(hours(48))


def test_poor_conditions_take_twice_as_long():
    assert rest(hours(96, comfort="poor")) == rest(hours(48))


def test_a_shell_needs_repair():
    assert rest(hours(72), bo=SHELL) == (24, 2)
    assert rest(hours(13, mechanic="Ada", dice={"repair": 20}), bo=SHELL) == (0, 1)
    assert rest(hours(72, mechanic="Ada", dice={"repair": 98}), bo=SHELL) == (24, 2)
    assert rest(hours(2, care="spray"), bo=SHELL) == (12, 2)


def test_first_aid_is_given_once_for_each_set_of_injuries():
    assert rest(AID) == (18, 1)
    with refused("Bo"):
        rest(AID, AID)
    assert rest(AID, harm(3), AID) == (18, 1)
    assert rest(AID, hours(1, medic="Ada", dice=PATCHED)) == (18, 1)
    assert rest(hours(1, medic="Ada", dice=PATCHED)) == (18, 1)


def test_it_says_who_is_fit_when():
    log = play(hours(24), ada={"damage": 6, "ware": ["biomods"]}, bo=HURT, settings={"static_damage": True}).log
    assert "Ada is fit after 12 hours" in log
    assert "still has 18 damage and 2 wounds: fit in about 17 days more" in log


def test_without_hours_it_goes_on_until_all_are_fit():
    assert rest(step("rest")) == (0, 0)


def test_it_recharges_wakes_and_lets_drugs_wear_off():
    spent = {"pools": {"vigor": 0}, "pool_max": {"vigor": 9}, "effects": [{"id": "grin", "left": 100}]}
    out = {"damage": 52, "conditions": ["unconscious", "prone"]}
    done = play(hours(8, care="meds"), ada=spent, bo=out)
    assert (done.ada["pools"], effects(done.ada), done.bo["conditions"]) == ({"vigor": 9}, [], [])
    assert play(hours(1, dice={"recharge": 2}), ada=spent).ada["pools"] == {"vigor": 2}


def test_only_the_targets_recover():
    assert rest(hours(48, targets=["Ada"])) == (24, 2)


def test_someone_who_is_bleeding_out_dies_before_they_heal():
    assert "dead" in play(hours(8, care="meds"), bo=BLEEDING).bo["conditions"]


def test_a_vat_saves_someone_who_is_bleeding_out():
    assert rest(step("rest", care="vat"), bo=BLEEDING) == (0, 0)


def test_bleeding_with_no_wound_holds_nobody_up():
    assert rest(hours(24), cy={"damage": 41, "conditions": ["unconscious", "bleeding"]}) == (18, 2)


def test_one_dose_of_meds_heals_one_wound_even_past_nanophages():
    assert rest(hours(72, care="meds"), bo=HURT | {"ware": ["nanophages"]}) == (0, 1)
    assert rest(hours(72, care="meds", redose=True)) == (0, 0)


def test_a_threat_repairs_itself():
    assert rest(hours(4), bo=SHELL | {"ware": ["self-repair"]}) == (0, 2)
    assert rest(hours(5), bo=SHELL | {"ware": ["rapid-self-repair"]}) == (0, 0)
