"""What the page is told is true, and tells like things apart."""

import pytest

from pyengine.views.controls import edited
from pyengine.wording.phrases import duration
from tests.random_gm import ask
from tests.rules.fights import ADA, BO, CY, END_TURN, HIT, MISS, attack, harm, step
from tests.rules.test_together import FELLS, GANG, TEAM, together
from tests.rules.test_unseen_choices import options


def fight_of(ada=None, bo=None, **top):
    sided = ADA | {"side": "Team"} | (ada or {}), BO | {"side": "Enemy"} | (bo or {}), CY | {"side": "Enemy"}
    return {"fighters": list(sided), **top}


def after(fight, *steps):
    for each in steps:
        reply = ask("act", fight, step=each, typed="none")
        fight = reply["fight"]
    return reply


def row(fight, name):
    return next(each for each in ask("view", fight)["rows"] if each["name"] == name)


def menu_items(fight, name=None):
    groups = ask("menu", fight, name=name)["groups"]
    return {item["label"]: item.get("hint") for group in groups for item in group["items"]}


GRENADES = [
    {"grenade": "frag", "goes_off": 2, "from_blast": {"Bo": 1}},
    {"grenade": "frag", "goes_off": 3, "from_blast": {"Bo": 4, "Cy": 0, "Ada": 9}},
    {"grenade": "frag", "goes_off": 2, "from_blast": {"Cy": 0}, "stuck_to": "Cy"},
    {"grenade": "frag"},
]


def test_live_grenades_are_told_apart_by_number_place_and_time():
    fight = fight_of(live_grenades=GRENADES)
    assert [each["label"] for each in ask("view", fight)["live"]] == [
        "Frag #1, near Bo, goes off when turn 2 ends",
        "Frag #2, near Cy and 2 more, goes off when turn 3 ends",
        "Frag #3, stuck to Cy, goes off when turn 2 ends",
        "Frag #4, near nobody, is live",
    ]
    assert menu_items(fight)["Set Frag #3 off"] == "stuck to Cy, turn 2"
    assert menu_items(fight, "Bo")["Jump on Frag #1"] == "near Bo, turn 2"
    (throw,) = row(fight, "Ada")["quick"]
    assert throw["label"] == "Throw Frag #2 back"
    assert ask("form", fight, draft=throw["draft"])["title"] == "Ada throws the Frag #2 back"
    assert ask("form", fight, draft={"do": "detonate", "number": 4})["title"] == "The Frag #4 goes off now"


def test_a_lone_grenade_needs_no_number():
    assert menu_items(fight_of(live_grenades=GRENADES[:1]), "Bo")["Throw it back"] == "Frag near Bo, turn 2"


def test_each_offer_names_its_roll():
    fight = fight_of(bo={"pools": {"vigor": 2}, "som": 15, "wound_threshold": 5})
    reply = after(fight, harm(6, {"wound": 81, "shock": 82}, traits=["shock"]))
    assert {each["cost"] for each in reply["offers"]} == {
        "Bo’s wound check, 1 Vigor",
        "Bo’s check against shock, 1 Vigor",
    }


def test_offers_on_two_rolls_of_one_name_say_what_was_rolled():
    fumes = [{"name": name, "check": "som", "starts": 1} for name in ("Smoke", "Gas")]
    fight = fight_of(bo={"pools": {"vigor": 2}, "som": 15, "effects": fumes})
    answers = {"effect/0/Bo": {"roll": 81}, "effect/1/Bo": {"roll": 80}}
    offers = ask("act", fight, step=END_TURN, typed="none", answers=answers)["offers"]
    assert {each["cost"] for each in offers} == {
        f"Bo’s check against the effect ({roll}), 1 Vigor" for roll in (80, 81)
    }


@pytest.mark.parametrize(
    ("gear", "line", "opens_on", "draws"),
    [
        ({"wielding": ["knife"]}, "Knife · stowed: Diamond Axe", "knife", False),
        ({"ranged": ["holdout"], "skills": {"guns": 50}}, "Holdout 10/10 · stowed: Diamond Axe", "holdout", False),
        ({"ware": ["eelware"]}, "Eelware · stowed: Diamond Axe", "eelware", True),
        ({"ware": ["claws"]}, "Unarmed · stowed: Diamond Axe, Claws", "unarmed", True),
        ({}, "Unarmed · stowed: Diamond Axe", "unarmed", True),
    ],
)
def test_what_is_ready_comes_before_a_better_weapon_that_is_stowed(gear, line, opens_on, draws):
    fight = fight_of(gear | {"weapons": ["diamond-axe"]})
    ada = row(fight, "Ada")
    assert ada["weapons"] == line
    form = ask("form", fight, draft=ada["main"]["draft"])
    assert (form["step"]["weapon"], form["step"].get("draw")) == (opens_on, None)
    assert [each["label"] for each in ada["quick"]] == (["Draw and attack"] if draws else [])


def test_draw_and_attack_opens_on_the_stowed_weapon():
    fight = fight_of({"weapons": ["knife", "diamond-axe"]})
    opened = ask("form", fight, draft=row(fight, "Ada")["quick"][0]["draft"])["step"]
    assert (opened["weapon"], opened["draw"]) == ("diamond-axe", True)


def test_a_group_draws_and_attacks_together():
    fight = {"fighters": [*(each | {"wielding": [], "weapons": ["club"]} for each in GANG), *TEAM]}
    steps = ask("form", fight, draft=row(fight, "Thug 1")["quick"][0]["draft"])["step"]["steps"]
    assert [(each["weapon"], each["draw"]) for each in steps] == [("club", True)] * 3


@pytest.mark.parametrize(
    ("begun", "left", "a_turn_later"),
    [
        (step("effect", effect={"name": "Slowed"}, turns=5), "5 turns", "4 turns"),
        (step("effect", effect={"name": "Acid", "damage": "1"}, turns=5), "5 turns", "4 turns"),
        (step("effect", effect={"name": "Slowed"}, turns=1), "1 turn", "this turn"),
        (step("condition", condition="stunned", turns=60), "3 minutes", "2 min 57 s"),
    ],
)
def test_the_log_the_row_and_skip_time_agree_on_the_time_left(begun, left, a_turn_later):
    def chip(fight):
        return next(each for each in options(ask("form", fight, draft={"do": "wait"})) if "Bo: " in each["label"])

    reply = after(fight_of(), begun | {"targets": ["Bo"]})
    assert left in reply["entry"]["headline"]
    for fight, time in ((reply["fight"], left), (after(reply["fight"], END_TURN)["fight"], a_turn_later)):
        assert row(fight, "Bo")["tags"][0]["text"].endswith(f" · {time}")
        assert chip(fight)["hint"].startswith(time)
        skip = edited({"do": "wait"}, chip(fight)["edits"])
        assert row(after(fight, skip)["fight"], "Bo")["tags"] == []


def test_a_duration_is_never_rounded():
    worded = ["39 turns", "2 minutes", "2 min 3 s", "90 minutes", "1 h 59 min 57 s", "2 hours"]
    assert [duration(turns) for turns in (39, 40, 41, 1800, 2399, 2400)] == worded


def test_the_log_says_when_this_turn_is_the_first_that_is_lost():
    reply = after(fight_of(), step("initiative"), harm(1, {"shock": 60}, traits=["shock"]))
    assert "incapacitated for 3 turns (counting this one)" in reply["entry"]["headline"]
    assert "incapacitated · 2 turns" in [each["text"] for each in row(reply["fight"], "Bo")["tags"]]


def test_best_options_says_whom_it_leaves_out():
    advice = ask("advice", fight_of(), step=attack({}, on=["Bo", "Cy"]), goal="down")
    assert advice["title"] == "Ada against Bo, not counting Cy"
    assert {each["cost"].split(",")[0] for each in advice["options"]} == {"leaves out Cy"}


def test_only_an_option_that_drops_a_target_says_so():
    fight = fight_of({"grenades": {"frag": 1}, "ranged": ["holdout"], "skills": {"guns": 50, "athletics": 50}})
    blast = step("blast", "Ada", targets=["Bo", "Cy"], grenade="frag", meters=15)
    ranked = ask("advice", fight, step=blast, goal="down")["options"]
    told = {("Cy" in edited(blast, each["edits"])["targets"], "leaves out Cy" in each["cost"]) for each in ranked}
    assert told == {(True, False), (False, True)}


def test_a_groups_title_names_who_really_attacked_whom():
    fight = {"fighters": [*GANG, *TEAM]}
    assert after(fight, together(FELLS, MISS, MISS))["entry"]["title"] == "Thug 1, 2 and 3 attack Ada and Bo"
    assert after(fight, together(FELLS, FELLS, HIT))["entry"]["title"] == "Thug 1 and 2 attack Ada and Bo"
    asking = ask("act", fight, step=together(FELLS, {}), typed="all")
    assert asking["question"]["title"] == "Thug 2’s attack against Bo"
    assert asking["entry"]["title"] == "Thug 1 and 2 attack Ada and Bo"


def test_next_is_titled_by_what_it_did():
    fight = after(fight_of({"initiative_roll": 9}, {"initiative_roll": 30}), step("initiative", targets=["Cy"]))[
        "fight"
    ]
    names = [each["name"] for each in ask("view", fight)["rows"]]
    titles = [after(fight, *[step("next")] * count)["entry"]["title"] for count in (1, 2, 3)]
    assert titles == [f"On to {names[1]}", f"On to {names[2]}", "End of the turn"]


DYING = {"conditions": ["unconscious", "bleeding"], "damage": 50}


@pytest.mark.parametrize(
    ("taken", "title"),
    [
        (step("stabilize", "Ada", targets=["Bo"], skill=40), "Ada tries to stabilize Bo"),
        (step("finish-off", "Ada", targets=["Bo"], dice={"attack": 99}), "Ada tries to finish off Bo (Unarmed)"),
        (step("jump-on", "Ada", dice={"catch": 98}), "Ada dives for the grenade (Frag)"),
        (step("take-cover", "Ada", cover="minor"), "Ada changes cover"),
        (step("condition", targets=["Bo"], condition="bleeding", on=False), "A condition for Bo (no longer bleeding)"),
    ],
)
def test_a_title_claims_no_more_than_was_done(taken, title):
    assert after(fight_of(bo=DYING, live_grenades=GRENADES[:1]), taken)["entry"]["title"] == title


def test_the_form_for_stabilizing_is_not_called_first_aid():
    assert ask("form", fight_of(bo=DYING), draft=step("stabilize", "Ada"))["title"] == "Ada stabilizes Bo"


FOES_GO = step("remove", targets=["Bo", "Cy"])


@pytest.mark.parametrize(
    "steps",
    [
        [step("initiative"), FOES_GO],
        [END_TURN, step("leave", "Bo"), step("leave", "Cy")],
        [attack(by="Bo", on="Ada"), FOES_GO],
        [step("condition", targets=["Bo", "Cy"], condition="dead"), FOES_GO],
    ],
)
def test_a_fight_ends_when_its_last_foe_leaves(steps):
    assert after(fight_of(), *steps)["view"]["ending"]["headline"] == "Team is left standing"


JOINS = step("join", fighters=[{"name": "Di", "side": "Enemy", "durability": 30}])


@pytest.mark.parametrize(
    "steps",
    [
        [FOES_GO],
        [END_TURN, step("leave", "Bo")],
        [END_TURN, FOES_GO, JOINS],
        [END_TURN, step("remove", targets=["Ada", "Bo", "Cy"]), JOINS],
        [step("leave", "Ada"), step("initiative"), END_TURN, step("leave", "Bo")],
    ],
)
def test_nobody_has_won_a_fight_that_is_being_set_up_has_had_one_side_or_goes_on(steps):
    assert after(fight_of(), *steps)["view"]["ending"] is None
