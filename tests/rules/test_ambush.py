"""Ambushes. Everyone here has Initiative 6 and Perceive 30, unless a test says otherwise."""

import pytest

from tests.rules.fights import END_TURN, attack, play, refused, step

SNEAK = {"skills": {"infiltrate": 60}, "pools": {"vigor": 2}}


def ambush(hide=20, spot=98, **keys):
    return step("ambush", targets=["Bo"], dice={"attack": hide, "defense": spot, "initiative": 3}, **keys)


@pytest.mark.parametrize(
    ("keys", "bo", "needed"),
    [
        ({}, {}, 10),
        ({"alert": True}, {}, 30),
        ({"defense_modifier": 10}, {"skills": {"perceive": 70}, "wounds": 1}, 50),
        ({}, {"ware": ["danger-sense"]}, 20),
        ({}, {"ware": ["obliviousness"]}, -10),
        ({"alert": True}, {"ware": ["obliviousness"]}, 20),
        ({}, {"ware": ["situational-awareness"]}, 30),
        ({}, {"ware": ["heightened-awareness"]}, 40),
    ],
)
def test_perceive_against_an_ambush(keys, bo, needed):
    assert play(ambush(**keys), ada=SNEAK, bo=bo).needed == {"attack": 60, "defense": needed}


@pytest.mark.parametrize(
    ("keys", "cy", "needed"),
    [({}, {}, 70), ({"ambushers": ["ada"], "modifier": 5}, {}, 65), ({}, {"conditions": ["unconscious"]}, 60)],
)
def test_the_best_of_the_ambushers_rolls(keys, cy, needed):
    assert play(ambush(**keys), ada=SNEAK, cy={"skills": {"infiltrate": 70}} | cy).needed["attack"] == needed


@pytest.mark.parametrize(
    ("hide", "spot", "surprised"), [(20, 98, True), (20, 19, True), (20, 21, False), (20, 11, False), (61, 98, False)]
)
def test_who_is_surprised(hide, spot, surprised):
    done = play(ambush(hide, spot, alert=True), ada=SNEAK)
    assert (done.hit, "surprised" in done.bo["conditions"]) == (surprised, surprised)
    assert "Bo rolls 3, for Initiative 6" in done.log
    assert "Ada rolls 3, for Initiative 9" in done.log


def test_one_roll_meets_each_target():
    both = step("ambush", targets=["Bo", "Cy"], alert=True, dice={"attack": 20, "defense": [98, 25]})
    assert [each["hit"] for each in play(both, ada=SNEAK).results] == [True, False]


def test_the_surprised_neither_defend_nor_come_up_in_that_turn():
    first = play(ambush(), attack(), step("next"), step("next"), ada=SNEAK)
    assert first.needed == {"attack": 60}
    assert "Up now: Bo" not in first.log
    assert "defense" in play(ambush(), END_TURN, attack(), ada=SNEAK).needed


def test_extra_actions_wait_for_the_next_turn():
    extra = step("buy", "Ada", what="extra-action")
    with refused("turn of an ambush"):
        play(ambush(), extra, ada=SNEAK)
    assert play(ambush(), END_TURN, extra, ada=SNEAK).ada["pools"] == {"vigor": 1}


def test_initiative_that_was_rolled_stands():
    done = play(ambush(), ada=SNEAK, bo={"initiative_roll": 6})
    assert (done.bo["initiative_roll"], done.bo["ambushed"]) == (6, True)


def test_an_ambush_is_over_by_the_next_fight():
    arriving = play(ambush(), ada=SNEAK).bo | {"name": "Di"}
    assert "ambushed" not in play(step("carry-over", fighters=[arriving])).raw["fighters"][3]


def test_mrdr_is_mentioned_when_its_user_is_surprised():
    assert "lash out" in play(ambush(), ada=SNEAK, bo={"ware": ["mrdr"]}).log


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"targets": ["Ada", "Bo", "Cy"]}, "somebody to lay the ambush"),
        ({"targets": ["Bo"], "ambushers": ["Bo"]}, "their own target"),
        ({"targets": ["Bo"], "ambushers": ["Di"]}, "ambushers: no fighter"),
        ({"targets": []}, "at least one"),
    ],
)
def test_bad_ambushes(keys, message):
    with refused(message):
        play(step("ambush", **keys))


def test_what_befalls_several_alike_is_said_once():
    both = step("ambush", targets=["Bo", "Cy"], dice={"attack": 20, "defense": [98, 98], "initiative": 3})
    log = play(both, END_TURN, ada=SNEAK).log
    assert "Bo and Cy roll 3, for Initiative 6." in log
    assert "Bo and Cy are no longer surprised." in log
