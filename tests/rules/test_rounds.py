"""What the page is told about a round: a group's sheet and summary, who is next, and the end."""

import json

from pyengine.api import handle
from tests.rules.fights import HIT, MISS
from tests.rules.test_together import FELLS, GANG, TEAM, together

FIGHT = {"fighters": [*GANG, *TEAM]}
DRAFT = {"do": "attack", "by": "Thug 1", "together": True}


def ask(what, fight=FIGHT, **request):
    answer = json.loads(handle(json.dumps({"ask": what, "fight": fight, **request})))
    return answer.get("reply", answer)


def dealt(**keys):
    return [(each["by"], *each["targets"]) for each in ask("form", draft=DRAFT | keys)["step"]["steps"]]


def test_targets_are_dealt_out_among_those_who_join_and_stale_names_are_ignored():
    assert dealt() == [("Thug 1", "Ada"), ("Thug 2", "Ada"), ("Thug 3", "Ada")]
    assert dealt(spread=["Bo", "Gone", "Ada"], without=["Thug 2", "Gone"]) == [("Thug 1", "Bo"), ("Thug 3", "Ada")]


def test_a_damaged_group_draft_is_turned_down():
    assert ask("form", draft=DRAFT | {"spread": 5}) == {"error": "spread: must be a list, not 5"}


def test_the_summary_adds_up_the_attacks_on_each_target():
    def said(*dice):
        return ask("act", step=together(*dice))["entry"]["headline"]

    assert said(HIT | {"damage": 3}, MISS, HIT | {"damage": 5}) == "Two of three attacks hit Ada, for 8 damage."
    assert said(MISS, MISS) == "Both attacks miss Ada."
    assert said(FELLS, MISS, MISS).splitlines()[1] == "Both attacks miss Bo."


def test_the_end_offers_first_aid_and_no_attack():
    view = ask("act", step=together(FELLS, FELLS, FELLS))["view"]
    assert view["ending"]["headline"] == "Gang is left standing"
    assert {row["main"]["draft"]["do"] for row in view["rows"]} == {"first-aid"}


def test_one_side_alone_has_not_won_even_if_one_of_them_is_down():
    fallen = GANG[0] | {"conditions": ["unconscious"]}
    assert ask("view", {"fighters": [fallen, *GANG[1:]]})["ending"] is None


def test_armor_that_stops_a_lasting_effect_is_said_to():
    fight = {"fighters": [TEAM[0] | {"armor": {"energy": 30, "kinetic": 30}}]}
    for step in ({"do": "effect", "targets": ["Ada"], "effect": {"id": "corrosion"}}, *[{"do": "end-turn"}] * 2):
        done = ask("act", fight, step=step)
        fight = done["fight"]
    assert "Ada’s armor stops the damage from Corrosion." in done["entry"]["headline"]


def test_a_group_whose_target_fell_is_offered_again_on_the_next_and_one_alone_is_not():
    fight = ask("act", step=together(MISS, MISS, FELLS))["fight"]
    again = ask("again", fight, name="Thug 2")
    assert again["label"] == "3 attack Bo"
    assert [each["targets"] for each in again["step"]["steps"]] == [["Bo"]] * 3
    for mate in ("Thug 1", "Thug 3"):
        fight = ask("act", fight, step={"do": "leave", "by": mate})["fight"]
    assert ask("again", fight, name="Thug 2") is None


def test_a_group_is_offered_nothing_that_only_one_alone_can_do():
    armed = [each | {"ranged": ["holdout"]} for each in GANG]

    def chips(**keys):
        form = ask(
            "form", {"fighters": [*armed, *TEAM, TEAM[0] | {"name": "Cy"}]}, draft=DRAFT | {"do": "shoot"} | keys
        )
        controls = (control for section in form["sections"] for control in section["controls"])
        return {each["label"] for control in controls for each in control.get("options", ())}

    assert chips(without=["Thug 2", "Thug 3"]) - chips() == {"Several targets", "Another gun…"}
    assert chips() - chips(spread=["Ada", "Bo"]) == {"Thug 3"}


def test_whoever_rolls_nothing_against_stress_is_not_said_to_cope():
    fighters = [TEAM[0] | {"conditions": ["dead"]}, {"name": "Troll", "template": "fractal-troll"}]
    entry = ask("act", {"fighters": fighters}, step={"do": "stress", "targets": ["Ada", "Troll"], "value": "1d6"})[
        "entry"
    ]
    told = [(each["verdict"], each["won"], each["line"]) for each in entry["parts"]]
    assert told == [("Dead", False, ""), ("Immune", False, "")]


def test_a_result_under_suppressive_fire_shows_the_roll_that_stands_once():
    fight = {"fighters": [GANG[0] | {"skills": {"guns": 60}, "ranged": ["assault-rifle"]}, *TEAM]}
    fight = ask("act", fight, step={"do": "suppress", "by": "Thug 1", "dice": {"attack": 40}})["fight"]
    entry = ask("act", fight, step={"do": "catch-in-fire", "by": "Thug 1", "targets": ["Ada", "Bo"]})["entry"]
    shooters = [[roll["roll"] for roll in each["rolls"] if roll["who"] == "Thug 1"] for each in entry["parts"]]
    assert shooters == [["40"], []]
    assert "Rolled 40 earlier: success, one superior" in entry["text"]


def test_an_npc_who_is_up_is_offered_play_for_them_until_they_have_acted():
    def offered(fight):
        rows = ask("view", fight)["rows"]
        return [row["name"] for row in rows if any(each["label"] == "Play for them" for each in row["quick"])]

    rolled = [each | {"initiative_roll": 3, "own_dice": each in TEAM} for each in (*GANG, *TEAM)]
    fight = {"fighters": rolled, "current": "Thug 1"}
    assert offered(fight) == ["Thug 1"]
    assert offered(fight | {"current": "Ada"}) == offered(ask("act", fight, step=together(MISS))["fight"]) == []
