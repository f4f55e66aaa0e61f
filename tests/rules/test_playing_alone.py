"""A player's card and One attack, through the page's API."""

import json
from random import Random

import pytest

from pyengine.api import handle
from pyengine.parsing.reading import plain
from pyengine.state.sheet import LARGEST_DURABILITY
from pyengine.state.validation import read_fight
from pyengine.views.controls import edited, every_control
from tests.junk import JSON_JUNK, damaged
from tests.random_gm import ask, carry_out, played_with, random_fighter
from tests.rules.fights import ADA, BO

BERK = ADA | {"name": "Berk", "wielding": ["monofilament-sword"], "pools": {"vigor": 2, "insight": 1}}
ALONE = {"fighters": [BERK]}
ATTACK = {"do": "attack", "by": "Berk"}
DICE = {"attack/0/Someone": {"roll": 45}, "damage/0/Someone": {"roll": 13}}


@pytest.fixture(autouse=True)
def seeded_app_dice(monkeypatch):
    monkeypatch.setattr("pyengine.api.SystemRandom", lambda: Random(0))


def tapped(fight, form, label, under=None, request="form"):
    rows = (each for each in every_control(form["sections"]) if under in (None, each["label"]))
    option = next(it for each in rows for it in each.get("options", ()) if it["label"] == label)
    return ask(request, fight, draft=edited(form["draft"], option["edits"]))


def attacked(fight=ALONE, draft=ATTACK, answers=DICE):
    return ask("act", fight, step=ask("form", fight, draft=draft)["step"], answers=answers)


def odds(form):
    return {each["label"]: each["value"] for each in form["plans"][0]["odds"]}


def test_a_fight_of_one_is_a_card_until_a_whole_foe_joins():
    assert ask("view", ALONE)["card"]["name"] == attacked()["view"]["card"]["name"] == "Berk"
    assert "card" not in ask("view", {"fighters": [BERK, BO]})


def test_what_is_known_of_someone_stays_known_until_it_is_taken_back():
    form = tapped(ALONE, ask("form", ALONE, draft=ATTACK), "0", "Their Reach")
    fight = ask("act", ALONE, step=form["step"], answers=DICE)["fight"]
    again = ask("form", fight, draft=ATTACK)
    assert again["plans"][0]["acting"]["needed"] == "70"
    assert tapped(fight, again, "?", "Their Reach")["plans"][0]["acting"]["needed"] == "60"


def test_someone_else_starts_unknown():
    fight = attacked(draft=ATTACK | {"targets": ["Someone"], "known": {"Someone": {"reach": 0}}})["fight"]
    form = tapped(fight, ask("form", fight, draft=ATTACK), "Someone else")
    assert (form["step"]["targets"], form["plans"][0]["acting"]["needed"]) == (["Someone 2"], "60")


def test_an_attack_is_on_someone_new_once_the_last_is_down():
    fallen = {"name": "Someone", "unknown": True, "conditions": ["unconscious"]}
    assert ask("form", {"fighters": [BERK, fallen]}, draft=ATTACK)["step"]["targets"] == ["Someone 2"]


def test_the_card_has_each_thing_once():
    groups = ask("view", {"fighters": [BERK | {"spent": {"vigor": 1}, "damage": 3}]})["card"]["groups"]
    labels = [each["label"] for group in groups for each in group["items"]]
    assert len(labels) == len(set(labels))
    assert {"Recharge", "Grapple", "Test…", "Heal"} <= set(labels) - {"Attack"} == set(labels)


def test_saying_that_they_beat_it_takes_the_hold_back():
    grab = ATTACK | {"do": "grapple"}
    held = attacked(draft=grab)
    beat = next(each for each in held["offers"] if each["label"] == "They beat it")
    free = attacked(draft=grab, answers=DICE | {beat["key"]: beat["answer"]})
    assert [each["fight"]["fighters"][0].get("holding") for each in (held, free)] == ["Someone", None]


def test_a_flip_is_offered_for_a_roll_that_is_harder_to_beat():
    assert "Flip to 54: a hit with one superior" in [each["label"] for each in attacked()["offers"]]


def test_the_damage_follows_a_defense_that_has_failed():
    def sequel(kind, defense):
        step = {"do": "defend", "by": "Someone", "targets": ["Berk"], "kind": kind, "known": {"Someone": {}}}
        found = ask("act", ALONE, step=step | {"dice": {"attack": 10, "defense": defense}})["sequel"]
        return found and found["label"]

    assert [sequel("blow", 90), sequel("blow", 15), sequel("area", 15)] == ["Take the hit", None, "Take half"]


def test_a_grab_can_be_said_to_hold_without_its_roll():
    step = {"do": "defend", "by": "Someone", "targets": ["Berk"], "kind": "grab", "known": {"Someone": {}}}
    waiting = ask("act", ALONE, step=step)
    hold = next(each for each in waiting["offers"] if each["label"] == "They take hold")
    held = ask("act", ALONE, step=step, answers=waiting["answers"] | {hold["key"]: hold["answer"]})
    assert (held["fight"]["fighters"][1]["holding"], held["entry"]["parts"][0]["grade"]) == ("Berk", "")


def test_whoever_strikes_at_a_holder_is_not_the_one_who_is_held():
    held = attacked(draft=ATTACK | {"do": "grapple"})
    form = ask("form", held["fight"], draft=held["view"]["card"]["defend"]["draft"])
    assert (form["step"]["by"], form["plans"][0]["resisting"]["needed"]) == ("Someone 2", "30")


def test_damage_can_be_typed_as_it_is_called_out():
    draft = ask("view", ALONE)["card"]["take_hit"]["draft"] | {"damage": "9 Energy damage, AP"}
    step = ask("form", ALONE, draft=draft)["step"]
    assert (step["damage"], step["armor"], step["traits"]) == (9, "energy", ["armor-piercing"])


def test_a_gms_first_foe_gets_no_card():
    assert "card" not in ask("view", {"fighters": [BO | {"side": "Enemy"}]})


def test_sending_someone_away_leaves_the_card():
    view = ask("act", attacked()["fight"], step={"do": "leave", "by": "Someone"})["view"]
    assert (view["card"]["name"], view["ending"]) == ("Berk", None)


def test_a_point_can_go_on_something_else():
    insight = ask("view", ALONE)["card"]["pools"][1]
    done = ask("act", ALONE, step=insight["step"])
    assert done["entry"]["headline"] == "Berk spends 1 Insight on something else."
    assert done["view"]["card"]["pools"][1]["left"] == 0


def one_attack(fight=None, **sides):
    return ask("one-attack", fight or {}, draft={"do": "attack", "one": sides})


@pytest.mark.parametrize(
    ("target", "figures"),
    [
        ({}, ["succeeds", "superior", "critical"]),
        ({"fray": "50"}, ["hit"]),
        ({"fray": "50", "durability": "30"}, ["hit"]),
        ({"fray": "50", "armor": {"kinetic": "6"}}, ["hit", "past armor"]),
        ({"fray": "50", "armor": {"kinetic": "6"}, "durability": "30"}, ["hit", "wound", "down by damage"]),
        ({"whole": "book:ganger"}, ["hit", "wound", "down"]),
    ],
)
def test_one_attack_gives_the_odds_that_follow_from_what_is_known(target, figures):
    assert list(odds(one_attack(attacker={"skill": "60", "weapon": "knife"}, target=target))) == figures


def test_typed_figures_give_the_odds_of_a_whole_fighter_who_has_them():
    bo = {"name": "Bo", "fray": 50, "durability": 30, "armor": {"kinetic": 6}}
    whole = odds(ask("form", {"fighters": [BERK, bo]}, draft=ATTACK))
    target = {"fray": "50", "durability": "30", "armor": {"kinetic": "6"}, "reach": 0}
    typed = odds(one_attack(attacker={"skill": "60", "weapon": "monofilament-sword"}, target=target))
    assert (typed["hit"], typed["wound"]) == (whole["hit"], whole["wound"])


def test_a_figure_can_be_typed_over_a_whole_fighters():
    fight = {"fighters": [BERK | {"wounds": 1}, BO]}
    form = one_attack(
        fight, attacker={"whole": "fight:Berk", "skill": "80"}, target={"whole": "fight:Bo", "fray": "70"}
    )
    assert [form["plans"][0][side]["needed"] for side in ("acting", "resisting")] == ["80", "70"]


def test_a_look_at_a_whole_attacker_loses_nothing_that_was_typed():
    form = tapped({}, one_attack(attacker={"skill": "60", "weapon": "knife"}), "Ganger", "Attacker", "one-attack")
    form = tapped({}, form, "As typed here", "Attacker", "one-attack")
    assert (form["plans"][0]["acting"]["needed"], form["step"]["weapon"]) == ("60", "knife")


def test_several_targets_start_as_two():
    form = tapped({}, one_attack(attacker={"skill": "60"}), "Several targets", request="one-attack")
    assert [each["acting"]["needed"] for each in form["plans"]] == ["40", "40"]


def test_one_attack_has_no_odds_until_it_has_a_skill():
    assert odds(one_attack(target={"fray": "40"})) == {}


def test_one_attack_names_the_field_that_is_wrong():
    def complaints(**sides):
        return [each["message"] for each in one_attack(**sides)["errors"]]

    assert complaints() == ["The “Melee” field is required."]
    assert "“Durability” field" in complaints(attacker={"skill": "60"}, target={"durability": "x"})[0]
    assert "“Its dice” field" in complaints(attacker={"skill": "60", "weapon": "own", "dice": "3d7"})[0]


def intents_of(fight):
    view = ask("view", fight)
    card, names = view["card"], [None, *(row["name"] for row in view["rows"])]
    menus = [card, *(ask("menu", fight, name=name) for name in names)]
    own = [row["main"] for row in view["rows"]] + [card["defend"], card["take_hit"], card["next_turn"]]
    items = [each for menu in menus for group in menu["groups"] for each in group["items"]]
    again = [view["again"]] if view["again"] else []
    return [each for each in own * 12 + items + again * 4 if not each.get("refusal") and "changes" not in each]


def play_alone(random, actions):
    fight = {"fighters": [random_fighter(random, "Berk")]}
    for _ in range(actions):
        intent = random.choice(intents_of(fight))
        draft, step = intent.get("draft"), intent.get("step")
        if draft and draft["do"] != "edit":
            draft |= {"damage": "9"} if draft["do"] == "take-hit" else {}
            form = played_with(random, fight, "form", draft)
            assert str(LARGEST_DURABILITY) not in json.dumps(form["plans"])
            step = None if form["errors"] else form["step"]
        if step and "card" in (reply := carry_out(random, fight, step))["view"]:
            fight = reply["fight"]
            assert plain(read_fight(fight)) == fight
            yield reply
    assert ask("odds", fight, draft={})["refusal"]
    assert ask("wins", fight)["refusal"]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_player_taps_nothing_is_made_up_about_the_other_side(seed):
    replies = list(play_alone(Random(seed), 25))
    assert replies
    for reply in replies:
        unknown = {each["name"]: each for each in reply["fight"]["fighters"] if each.get("unknown")}
        assert all("durability" in each or "damage" not in each for each in unknown.values())
        assert str(LARGEST_DURABILITY) not in reply["entry"]["text"]
        rolls = (roll for part in reply["entry"]["parts"] for roll in part["rolls"] if roll["who"] in unknown)
        assert all(roll["skill"] == "Called out" or roll["needed"] == "?" or "Fray" in roll["skill"] for roll in rolls)


@pytest.mark.parametrize("seed", range(4))
def test_one_attack_can_be_rolled_however_it_is_filled_in_and_refuses_junk(seed):
    random, table, rolled = Random(seed), {"fighters": [BERK, BO]}, 0
    for _ in range(8):
        form = played_with(random, table, "one-attack", {"do": "attack", "one": {"attacker": {"skill": 60}}}, most=10)
        if not form["errors"]:
            rolled += bool(carry_out(random, form["fight"], form["step"])["entry"]["parts"])
        for _ in range(5):
            request = {"ask": "one-attack", "fight": table, "draft": damaged(random, form["draft"], JSON_JUNK)}
            assert list(json.loads(handle(json.dumps(request)))) in (["reply"], ["error"])
    assert rolled
