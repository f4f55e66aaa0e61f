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
