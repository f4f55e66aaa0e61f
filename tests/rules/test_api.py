"""The page's requests, without the page."""

import json

import pytest

from pyengine.api import handle
from pyengine.views.controls import edited
from tests.rules.fights import ADA, BO, CY, HIT, attack, harm, step

RICH = {"pools": {"vigor": 2}}


def ask(what, ada=None, bo=None, **request):
    fight = {"fighters": [ADA | (ada or {}), BO | (bo or {})]}
    answer = json.loads(handle(json.dumps({"ask": what, "fight": fight, **request})))
    return answer.get("reply", answer)


def offers(dice, **keys):
    return [offer["label"] for offer in ask("act", step=attack(dice), typed="none", **keys)["offers"]]


def test_an_action_asks_roll_by_roll_and_changes_nothing_until_the_last():
    answers, asked = {}, []
    for roll in (20, 90, 6, 1):
        reply = ask("act", bo={"wound_threshold": 5}, step=attack({}), typed="all", answers=answers)
        assert "fight" not in reply
        asked.append(reply["question"]["title"])
        answers[reply["question"]["key"]] = {"roll": roll}
    assert asked == ["Ada’s attack", "Bo’s defense", "Ada’s damage", "Bo’s wound check"]
    reply = ask("act", bo={"wound_threshold": 5}, step=attack({}), typed="all", answers=answers)
    assert reply["entry"]["headline"] == "Ada hits Bo for 6 damage and a wound."


def test_only_fighters_with_their_own_dice_are_asked():
    hit = attack(HIT, overrule="hit")
    assert "fight" in ask("act", bo={"wound_threshold": 1}, step=hit, typed="own")
    question = ask("act", bo={"wound_threshold": 1, "own_dice": True}, step=hit, typed="own")["question"]
    assert question["title"] == "Bo’s wound check"


def test_an_npcs_checks_cost_no_taps_even_when_the_attack_is_typed():
    npc = {"wound_threshold": 1, "own_dice": False}
    assert ask("act", bo=npc, step=attack({"attack": 2}), typed="all")["question"]["title"] == "Bo’s defense"
    assert "fight" in ask("act", bo=npc, step=attack(HIT | {"damage": 1}), typed="all")


def test_a_replay_keeps_the_dice_and_rolls_only_a_die_that_is_new():
    first = ask("act", ada=RICH, step=attack(HIT), typed="none")
    answers = first["answers"] | {"attack/0/Bo": {"spend": "upgrade"}}
    second = ask("act", ada=RICH, step=attack(HIT), typed="none", answers=answers)
    before, after = (reply["answers"]["damage/0/Bo"]["faces"]["6"] for reply in (first, second))
    assert (after[:1], len(after)) == (before, 2)


def test_a_typed_sum_is_asked_again_when_its_dice_change():
    answers = {"attack/0/Bo": {"spend": "upgrade"}, "damage/0/Bo": {"roll": 4, "sum_of": "1d6"}}
    assert ask("act", ada=RICH, step=attack(HIT), typed="all", answers=answers)["question"]["dice"] == "2d6"


def test_a_spend_is_offered_only_when_it_changes_the_outcome():
    skilled = RICH | {"melee": 70}
    assert offers({"attack": 86, "defense": 90}, ada=skilled) == ["Flip to 68: a hit with two superiors"]
    assert offers({"attack": 86, "defense": 11}, ada=skilled) == []
    assert offers({"attack": 89, "defense": 90}, ada=skilled) == []
    assert offers({"attack": 67, "defense": 90}, ada=skilled) == []
    assert offers({"attack": 86, "defense": 90}, ada={"melee": 70}) == []
    assert offers({"attack": 20, "defense": 84, "damage": 1}, bo=RICH) == ["Flip to 48: a clean miss"]


def test_a_typed_miss_ends_at_once_but_offers_to_see_the_defense():
    reply = ask("act", ada=RICH, step=attack({"attack": 84}), typed="all")
    assert "fight" in reply
    (offer,) = reply["offers"]
    again = ask("act", ada=RICH, step=attack({"attack": 84}), typed="all", answers={offer["key"]: offer["answer"]})
    assert again["question"]["title"] == "Bo’s defense"


def test_the_sheet_shows_the_numbers_that_are_then_rolled():
    draft = {"do": "attack", "by": "Ada", "charging": True, "modifier": "−10", "spend": {"attack": "plus-20"}}
    form = ask("form", ada=RICH | {"wielding": ["club"]}, draft=draft)
    (plan,) = form["plans"]
    rolled = ask("act", ada=RICH | {"wielding": ["club"]}, step=form["step"], typed="none")["entry"]["parts"][0]
    assert plan["acting"]["needed"] == rolled["rolls"][0]["needed"] == "70"
    assert plan["acting"]["rows"] == rolled["workings"][0]["rows"]


def test_the_sheet_never_picks_an_ally_while_there_is_a_foe():
    foe = {"name": "Cy", "durability": 30, "side": "Them", "conditions": ["unconscious"]}
    fight = {"fighters": [ADA | {"side": "Us"}, BO | {"side": "Us"}, foe]}
    assert ask("form", fight=fight, draft={"do": "attack", "by": "Ada"})["step"]["targets"] == ["Cy"]


def test_a_point_declared_against_one_target_does_not_follow_to_the_next():
    fight = {"fighters": [ADA, BO | RICH, {"name": "Cy", "durability": 30}]}
    form = ask("form", fight=fight, draft={"do": "attack", "by": "Ada", "spend": {"defense": "plus-20"}})
    other_target = form["sections"][0]["controls"][0]["options"][1]
    assert ask("form", fight=fight, draft=edited(form["draft"], other_target["edits"]))["errors"] == []


def test_a_knockout_is_told_without_the_fall_before_it():
    entry = ask("act", step=harm(20, {"wound": 90}))["entry"]
    assert entry["headline"] == "Bo is hit for 20 damage and two wounds. Bo falls unconscious."


def test_a_forbidden_option_carries_the_reason_that_the_step_would_give():
    form = ask("form", bo={"size": "very-large"}, draft={"do": "attack", "by": "Ada"})
    options = [each for control in form["sections"][0]["controls"] for each in control["options"]]
    (reason,) = (each["refusal"] for each in options if each["label"] == "Grapple")
    assert reason == ask("act", bo={"size": "very-large"}, step=attack(do="grapple"))["error"]


@pytest.mark.parametrize(
    ("fighter", "messages"),
    [
        ({}, ["The “Name” field is required.", "The “Durability” field is required, unless a morph supplies it."]),
        ({"name": "Bo", "durability": "30"}, ['The “Name” field must be unique, and another fighter is named "Bo".']),
        (
            {"name": "Di", "durability": "3o"},
            ['The “Durability” field must be a whole number from 1 to 10000, not "3o".'],
        ),
        (
            {"name": "Di", "morph": "case", "armor": {"energy": "-2"}},
            ["The “Energy armor” field must be a whole number from 0 to 999, not -2."],
        ),
    ],
)
def test_the_editor_names_each_bad_field_by_its_label(fighter, messages):
    assert [error["message"] for error in ask("set-up", draft={"do": "edit", "fighter": fighter})["errors"]] == messages


def test_an_untouched_editor_corrects_nothing():
    form = ask("set-up", ada={"wielding": ["knife"], "morph": "fury"}, draft={"do": "edit", "by": "Ada"})
    assert form["step"] == step("correct", "Ada", set={})


def test_chips_add_and_remove_targets_and_each_target_has_its_own_defense():
    def tap(form, control, label):
        (option,) = (each for each in form["sections"][0]["controls"][control]["options"] if each["label"] == label)
        return ask("form", fight={"fighters": [ADA, BO, CY]}, draft=edited(form["draft"], option["edits"]))

    first = ask("form", fight={"fighters": [ADA, BO, CY]}, draft={"do": "attack", "by": "Ada", "several": True})
    both = tap(tap(first, 0, "Cy"), -1, "Fray")
    assert (both["step"]["targets"], both["step"]["defense"]) == (["Bo", "Cy"], [None, "fray"])
    assert tap(tap(both, 0, "Bo"), 0, "Cy")["step"]["targets"] == ["Cy"]


def several(ada, **keys):
    return {
        "fight": {"fighters": [ADA | ada, BO, CY]},
        "step": {"do": "attack", "by": "Ada", "targets": ["Bo", "Cy"], **keys},
    }


def test_a_point_that_went_on_a_later_target_is_no_longer_offered_on_an_earlier_one():
    rolls = {"attack": [91, 91], "defense": [98, 98], "damage": [1, 1]}
    offers = ask("act", **several({"pools": {"vigor": 1}}, dice=rolls))["offers"]
    assert [(each["target"], each["cost"]) for each in offers] == [
        ("Bo", "Ada’s attack against Bo, 1 Vigor"),
        ("Cy", "Ada’s attack against Cy, 1 Vigor"),
    ]
    assert ask("act", **several({"pools": {"vigor": 1}}, dice=rolls, spend={"attack": [None, "flip"]}))["offers"] == []


def test_a_spent_weapon_makes_no_attack_on_the_next_target():
    spear = {"wielding": [{"id": "piston-spear", "grenade": "dazzler"}]}
    rolls = {"attack": [2, None], "defense": [98, None], "damage": [3, None], "blinding": [1, None]}
    last = ask("act", **several(spear, weapon="piston-spear", dice=rolls))["entry"]["parts"][-1]
    assert (last["verdict"], last["line"]) == ("No attack", "Ada has no way left to attack Cy.")


def test_a_form_refuses_more_points_than_there_are():
    request = several({"pools": {"vigor": 1}}, several=True, spend={"attack": "plus-20"})
    (error,) = ask("form", fight=request["fight"], draft=request["step"])["errors"]
    assert error["message"] == "That takes 2 pool points, one for each test, and Ada has 1."


def test_a_two_handed_weapon_is_in_one_hand_by_default_when_the_other_is_full():
    form = ask("form", ada={"wielding": ["diamond-axe", "knife"]}, draft={"do": "attack", "by": "Ada"})
    assert {"label": "In one hand", "value": "−20", "rule": "one-handed"} in form["plans"][0]["acting"]["rows"]
