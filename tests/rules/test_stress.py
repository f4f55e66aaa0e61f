"""Stress and traumas. With WIL 15, Lucidity is 30 and the Trauma Threshold is 6."""

import pytest

from tests.rules.fights import ADA, END_TURN, attack, play, refused, step

FAIL, PASS = 98, 1


def stress(value, test=FAIL, *, dice=None, **keys):
    return step("stress", targets=["Ada"], value=value, dice={"test": test, "trauma": PASS} | (dice or {}), **keys)


def mind(fighter):
    return fighter.get("stress", 0), fighter.get("traumas", 0)


def effects(fighter):
    return [each["id"] for each in fighter.get("effects", ())]


@pytest.mark.parametrize(
    ("asked", "ada", "after"),
    [
        (stress(5), {}, (5, 0)),
        (stress(6), {}, (6, 1)),
        (stress(12), {}, (12, 2)),
        (stress(5), {"stress": 5}, (10, 0)),
        (stress(7), {"wil": 19}, (7, 0)),
        (stress(7), {"wil": 18}, (7, 1)),
        (stress(6), {"ware": ["stress-control"]}, (6, 0)),
        (stress("1d10+3", dice={"stress": 2}), {}, (5, 0)),
        (stress("1d6-2", dice={"stress": 1}), {}, (0, 0)),
        (stress(9, PASS), {}, (0, 0)),
        (stress(9, PASS, on_success=1), {}, (1, 0)),
        (stress("1d10/1", PASS), {}, (1, 0)),
        (stress("1d10/1", PASS, on_success=0), {}, (0, 0)),
        (stress("2d10", PASS, on_success="half", dice={"stress": 11}), {}, (6, 1)),
        (stress(20), {"ware": ["alien-mind"]}, (0, 0)),
        (stress(20), {"damage": 60}, (0, 0)),
    ],
)
def test_stress_and_traumas_taken(asked, ada, after):
    assert mind(play(asked, ada=ada).ada) == after


@pytest.mark.parametrize(
    ("keys", "ada", "needed"),
    [
        ({}, {}, (45, 35)),
        ({"modifier": -20}, {}, (25, 35)),
        ({}, {"wounds": 1, "traumas": 1}, (25, 15)),
        ({}, {"ware": ["stalwart-2"]}, (45, 35)),
        ({"fear": True}, {"ware": ["stalwart-2"]}, (65, 35)),
        ({}, {"ware": ["stress-control"]}, (55, 45)),
    ],
)
def test_the_check_after_a_trauma_counts_it(keys, ada, needed):
    assert tuple(play(stress(7, **keys), ada=ada).needed.values()) == needed


@pytest.mark.parametrize(
    ("value", "dice", "left"),
    [
        (6, {"trauma": PASS}, []),
        (6, {"trauma": FAIL}, ["disoriented"]),
        (12, {"trauma": PASS}, ["disoriented"]),
        (12, {"trauma": FAIL, "chance": 2}, ["fight-response"]),
        (12, {"trauma": FAIL, "chance": 3}, ["flight-response"]),
        (12, {"trauma": FAIL, "chance": 5}, ["detachment"]),
    ],
)
def test_what_follows_a_trauma(value, dice, left):
    assert effects(play(stress(value, dice=dice)).ada) == left


REELING = stress(6, dice={"trauma": FAIL})


def test_the_disoriented_cannot_act_until_they_spend_an_action():
    with refused("dazed"):
        play(REELING, END_TURN, attack())
    assert play(REELING, step("shake-off", "Ada"), END_TURN, attack()).needed["attack"] == 50
    with refused("nothing that an action would shake off"):
        play(step("shake-off", "Ada"))


def test_disorientation_outlasts_a_shorter_daze():
    frozen = step("effect", targets=["Ada"], effect="frozen")
    assert play(frozen, REELING, END_TURN).ada["conditions"] == ["dazed"]


@pytest.mark.parametrize(("waited", "conditions"), [(2399, ["incapacitated"]), (2401, [])])
def test_stress_at_lucidity_is_a_breakdown_of_1d6_hours(waited, conditions):
    # It outlasts the moment for which she was incapacitated already.
    ada = {"stress": 29, "conditions": ["incapacitated"], "until": {"incapacitated": 1}}
    assert play(stress(1, dice={"chance": 2}), step("wait", turns=waited), ada=ada).ada["conditions"] == conditions


def test_twice_lucidity_is_for_good():
    done = play(stress(1), step("wait", turns=100_000), ada={"stress": 59})
    assert done.ada["conditions"] == ["incapacitated"]
    assert "lost for good" in done.log


IGNORE = step("buy", "Ada", what="ignore-trauma")
MOXIE = {"traumas": 4, "pools": {"moxie": 4}}


def test_moxie_ignores_a_trauma_until_a_recharge():
    assert play(IGNORE, IGNORE, attack(), ada=MOXIE).needed["attack"] == 40
    assert play(IGNORE, step("recharge", "Ada", length="long"), attack(), ada=MOXIE).needed["attack"] == 20


@pytest.mark.parametrize(
    ("times", "ada", "message"),
    [
        (4, MOXIE, "more than 3"),
        (3, MOXIE | {"ware": ["orbital-hash"]}, "more than 3"),
        (2, MOXIE | {"traumas": 1}, "no trauma left"),
        (1, {"traumas": 1, "pools": {"vigor": 1, "flex": 1}}, "no Moxie"),
    ],
)
def test_traumas_that_cannot_be_ignored(times, ada, message):
    with refused(message):
        play(*[IGNORE] * times, ada=ada)


def test_stress_goes_on_to_the_next_fight_but_disorientation_does_not():
    after = play(step("carry-over", fighters=[play(REELING).ada])).ada
    assert (mind(after), after["conditions"]) == ((6, 1), [])


def test_a_correction_takes_stress_back():
    assert mind(play(stress(6), step("correct", "Ada", set={"stress": 0, "traumas": 0})).ada) == (0, 0)


def test_the_log_gives_the_value_as_it_was_rolled():
    assert "SV 1d6−2/half" in play(stress("1d6-2", on_success="half")).log


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (stress("lots"), "value"),
        (stress(-3), "value"),
        (stress("1d6/most"), "must be half"),
        (stress(3, on_success=True), "on_success"),
        (stress("1d6", dice={"stress": 7}), "between 1 and 6"),
        (step("stress", targets=["Ada"]), "value: is required"),
        (step("join", fighters=[ADA | {"name": "Di", "stress": -1}]), "stress"),
    ],
)
def test_bad_stress(asked, message):
    with refused(message):
        play(asked)
