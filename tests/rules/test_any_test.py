"""Any skill or check, first aid, and finishing off the helpless."""

import pytest

from tests.rules.fights import END_TURN, play, refused, step

SKILLED = {"skills": {"perceive": 60, "athletics": 50, "know:law": 70}}
LAYERED = {"worn": ["armor-coat", "second-skin", "armor-vest-light"], "som": 30}


def roll(skill, value=50, on="Ada", **keys):
    return step("test", targets=[on], skill=skill, dice={"test": value}, **keys)


@pytest.mark.parametrize(
    ("skill", "ada", "needed"),
    [
        ("perceive", {}, 30),
        ("Perceive", SKILLED, 60),
        ("Know: Law", SKILLED, 70),
        ("fray", {}, 40),
        ("melee", {}, 60),
        ("free fall", {"som": 20}, 20),
        ("infiltrate", {"ref": 25}, 25),
        ("provoke", {"sav": 10}, 10),
        ("medicine:paramedic", {"cog": 20}, 20),
        ("juggling", {"skills": {"juggling": 45}}, 45),
        *((f"{name}-check", {name: 20}, 60) for name in ("som", "ref", "wil", "int", "cog", "sav")),
        ("SOM check", {"ware": ["muscle-augmentation"]}, 55),
        ("int-check", {"ware": ["good-instincts-2"]}, 55),
        ("wil-check", {"ware": ["self-control"]}, 55),
        ("perceive", {"ware": ["klar", "heightened-awareness"]}, 50),
        ("perceive", SKILLED | {"wounds": 1, "traumas": 2}, 30),
        ("perceive", SKILLED | {"wounds": 1, "ware": ["high-pain-threshold"]}, 60),
        ("perceive", SKILLED | {"conditions": ["stunned"]}, 50),
        ("athletics", SKILLED | {"conditions": ["stunned"]}, 20),
        ("perceive", SKILLED | {"conditions": ["deafened"]}, 30),
        ("perceive", SKILLED | {"effects": ["coughing"]}, 40),
        ("athletics", SKILLED | LAYERED, 30),
        ("perceive", SKILLED | LAYERED, 60),
        ("som-check", LAYERED, 90),
    ],
)
def test_what_a_test_needs(skill, ada, needed):
    assert play(roll(skill), ada=ada).needed == {"test": needed}


def test_each_target_has_their_own_roll_and_the_dead_have_none():
    everyone = step("test", targets=["Ada", "Bo", "Cy"], skill="perceive", modifier=10, dice={"test": [40, 41, 0]})
    done = play(everyone, cy={"damage": 60})
    assert [(each["hit"], each["rolls"]) for each in done.results] == [
        (True, {"test": 40}),
        (False, {"test": 41}),
        (False, {}),
    ]
    assert "Cy is dead" in done.log


@pytest.mark.parametrize(
    ("skill", "pool"),
    [("athletics", "vigor"), ("wil-check", "moxie"), ("perceive", "insight"), ("provoke", "moxie"), ("fray", "flex")],
)
def test_a_point_comes_from_the_pool_of_the_aptitude(skill, pool):
    done = play(roll(skill, 91, spend={"test": "flip"}), ada={"pools": {pool: 1}})
    assert (done.rolls, done.ada["pools"]) == ({"test": 19}, {pool: 0})


@pytest.mark.parametrize(("value", "die", "wounds"), [(88, 10, 1), (88, 9, 0), (87, 10, 0), (11, 10, 0)])
def test_one_critical_failure_in_ten_wounds_a_flawed_shell(value, die, wounds):
    asked = step("test", targets=["Ada"], skill="melee", dice={"test": value, "chance": die})
    assert play(asked, ada={"morph": "case"}).ada["wounds"] == wounds


@pytest.mark.parametrize(
    ("asked", "ada", "message"),
    [
        (roll("percieve"), {}, 'Did you mean "perceive"'),
        (roll(7), {}, "skill"),
        (step("test", targets=["Ada"]), {}, "skill: is required"),
        (step("test", targets=[], skill="fray"), {}, "at least one"),
        (roll("fray", on="Di"), {}, "no fighter is named"),
        (roll("fray", 100), {}, "dice"),
        (roll("athletics"), {"bot": True}, "a bot cannot default"),
        (roll("perceive", spend={"test": "plus-20"}), {"pools": {"vigor": 1}}, "no Insight"),
    ],
)
def test_a_test_that_cannot_be_made(asked, ada, message):
    with refused(message):
        play(asked, ada=ada)


HURT = {"damage": 30, "wounds": 2}


def first_aid(dice, on="Bo", **keys):
    return step("first-aid", "Ada", targets=[on], skill=70, dice=dice, **keys)


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ({"stabilize": 20, "healing": 10}, (20, 1)),
        ({"stabilize": 40, "healing": 16}, (14, 1)),
        ({"stabilize": 80}, (30, 2)),
        ({"stabilize": 77, "damage": 4}, (34, 2)),
    ],
)
def test_first_aid(dice, left):
    done = play(first_aid(dice), bo=HURT)
    assert (done.needed["stabilize"], done.bo["damage"], done.bo["wounds"]) == (70, *left)


@pytest.mark.parametrize(("morph", "needed"), [("neo-gorilla", 60), ("novacrab", 50), ("splicer", 70)])
def test_an_unusual_body_is_harder_to_treat(morph, needed):
    assert play(first_aid({}), bo={"morph": morph, "damage": 3}).needed == {"stabilize": needed}


def test_a_medic_who_treats_themself_counts_their_wounds_once():
    assert play(first_aid({}, on="Ada"), ada=HURT).needed == {"stabilize": 50}


@pytest.mark.parametrize(
    ("keys", "bo", "message"), [({}, {}, "not hurt"), ({}, {"damage": 75}, "dead"), ({"meds": True}, HURT, "meds")]
)
def test_first_aid_that_cannot_be_given(keys, bo, message):
    with refused(message):
        play(first_aid({}, **keys), bo=bo)


ASLEEP = {"conditions": ["unconscious"], "armor": {"kinetic": 4}}


def finish(value, **keys):
    return step("finish-off", "Ada", targets=["Bo"], dice={"attack": value}, **keys)


@pytest.mark.parametrize("weapon", ["unarmed", "medium-pistol"])
def test_a_success_finishes_the_helpless(weapon):
    done = play(finish(5, weapon=weapon), END_TURN, ada={"ranged": ["medium-pistol"]}, bo=ASLEEP)
    assert "dead" in done.bo["conditions"]


def test_a_failure_to_finish_deals_the_most_that_the_dice_can():
    axe = {"wielding": [{"name": "Axe", "damage": "2d10+3"}]}
    assert play(finish(98, weapon="Axe"), ada=axe, bo=ASLEEP).bo["damage"] == 23 - 4


def test_only_the_helpless_can_be_finished_and_only_by_what_hurts():
    with refused("Only the helpless"):
        play(finish(5))
    with refused("deals no damage"):
        play(finish(5, weapon="riot-shield"), ada={"wielding": ["riot-shield"]}, bo=ASLEEP)
