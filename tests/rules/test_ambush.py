"""Ambushes. Everyone here has Initiative 6 and Perceive 30, unless a test says otherwise."""

import pytest

from pyengine import resolve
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
    assert ("Bo rolls 3, for Initiative 6" in done.log) == (not surprised)
    assert ("Ada, Bo and Cy roll 3, for Initiative 9" in done.log) == surprised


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
    assert done.bo["initiative_roll"] == 6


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


def initiatives(done):
    return [each.get("ambushed", False) for each in (done.ada, done.bo, done.cy)]


def lay(targets, defense, **keys):
    return step("ambush", targets=targets, dice={"attack": 20, "defense": defense, "initiative": 3}, **keys)


@pytest.mark.parametrize(
    ("laid", "slowed", "extra_actions"),
    [
        (lay(["Bo"], 98), [False, False, False], False),
        (lay(["Bo"], 0), [False, True, False], True),
        (lay(["Bo", "Cy"], [98, 0]), [False, True, True], False),
        (lay(["Bo", "Cy"], [0, 0]), [False, True, True], False),
    ],
)
def test_one_target_has_other_rules_than_several(laid, slowed, extra_actions):
    ada, buy = SNEAK | {"pools": {"vigor": 1}}, step("buy", "Ada", what="extra-action")
    assert initiatives(play(laid, ada=ada)) == slowed
    if extra_actions:
        assert play(laid, buy, ada=ada).ada["pools"] == {"vigor": 0}
    else:
        with refused("turn of an ambush"):
            play(laid, buy, ada=ada)


def test_among_several_everyone_but_the_ambushers_is_slow():
    fighters = [{"name": name, "durability": 30} for name in ("Ada", "Bo", "Cy", "Di")]
    done = resolve({"fighters": fighters, "steps": [lay(["Bo", "Cy"], [0, 0], ambushers=["Ada"])]})
    assert [each.get("ambushed", False) for each in done["fighters"]] == [False, True, True, True]


SKIN, CLOAK = {"ware": ["chameleon-skin"]}, {"worn": ["chameleon-cloak"]}
EYES, EARS = ["enhanced-vision"], ["enhanced-hearing"]


@pytest.mark.parametrize(
    ("hider", "watcher", "keys", "needed"),
    [
        ({}, {}, {}, (60, 10)),
        ({"size": "very-small"}, {}, {}, (60, -20)),
        ({"size": "very-large"}, {}, {}, (60, 40)),
        (SKIN, {}, {}, (70, 10)),
        (SKIN, {}, {"still": True}, (90, 10)),
        (SKIN | CLOAK, {}, {}, (70, 10)),
        ({"morph": "ghost"}, {}, {}, (70, 10)),
        (SKIN, {"ware": EYES}, {}, (60, 20)),
        (CLOAK, {"ware": EYES}, {}, (70, 20)),
        (CLOAK, {"ware": ["radar"]}, {"still": True}, (60, 10)),
        (SKIN, {"morph": "neo-octopus"}, {}, (60, 10)),
        ({"worn": ["chameleon"]}, {}, {}, (60, 10)),
        ({"worn": ["chameleon"]}, {}, {"still": True}, (90, 10)),
        ({"worn": ["invisibility-cloak"], "ware": ["stealth-coating"]}, {"ware": EYES}, {"alert": True}, (60, -30)),
        ({"ware": ["stealth-coating"]}, {"ware": EARS}, {"alert": True}, (60, -20)),
        ({}, {"ware": EYES + EARS}, {}, (60, 20)),
        ({}, {"ware": ["enhanced-smell"]}, {}, (60, 10)),
        ({}, {"ware": EYES, "conditions": ["blinded"]}, {}, (60, 10)),
        ({}, {"ware": ["oracles"]}, {}, (60, 40)),
        ({}, {"ware": ["klar"]}, {}, (60, 40)),
    ],
)
def test_what_hides_an_ambusher_and_what_finds_one(hider, watcher, keys, needed):
    done = play(lay(["Bo"], 98, ambushers=["Ada"], **keys), ada=SNEAK | hider, bo=watcher)
    assert (done.needed["attack"], done.needed["defense"]) == needed


def test_one_roll_is_graded_against_what_each_watcher_sees():
    done = play(lay(["Bo", "Cy"], [98, 98]) | {"modifier": -45}, ada=SNEAK | SKIN, cy={"ware": EYES})
    assert [(each["needed"]["attack"], each["hit"]) for each in done.results] == [(25, True), (15, False)]


@pytest.mark.parametrize(
    ("keys", "top", "needed"),
    [
        ({"skill": "perceive"}, {}, 30),
        ({"skill": "perceive", "sense": "hearing"}, {}, 40),
        ({"skill": "perceive", "sense": "hearing"}, {"environment": "vacuum"}, None),
        ({"skill": "perceive", "sense": "sight"}, {}, 30),
        ({"skill": "infiltrate"}, {}, 25),
    ],
)
def test_senses_and_camouflage_count_on_a_plain_test(keys, top, needed):
    done = play(step("test", targets=["Bo"], **keys), bo={"ware": [*EARS, "chameleon-skin"]}, **top)
    assert done.needed.get("test") == needed


@pytest.mark.parametrize(
    ("condition", "sense", "needed"),
    [("blinded", "sight", None), ("blinded", "hearing", 30), ("deafened", "hearing", None), ("deafened", "sight", 30)],
)
def test_a_lost_sense_notices_nothing_and_spares_the_others(condition, sense, needed):
    done = play(step("test", targets=["Bo"], skill="perceive", sense=sense), bo={"conditions": [condition]})
    assert done.needed.get("test") == needed


@pytest.mark.parametrize(("bo", "needed"), [({}, 70), ({"ware": EYES}, 60)])
def test_camouflage_that_is_seen_through_does_not_pick_who_rolls(bo, needed):
    cy = SKIN | {"skills": {"infiltrate": 40}}
    assert play(lay(["Bo"], 98, still=True), ada=SNEAK, bo=bo, cy=cy).needed["attack"] == needed
