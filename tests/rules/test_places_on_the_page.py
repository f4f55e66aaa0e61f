"""What the page's forms, buttons and map make of the places."""

from math import dist

import pytest

from pyengine.views.controls import edited, every_control
from tests.random_gm import ask
from tests.rules.places import STURDY, SURE, cast, move, shoot, stab, throw

GANG = {"side": "B", "initiative_group": "Gang", "initiative_roll": 1, "own_dice": False}


def fight_of(*steps, top=None, **places):
    fight = {"fighters": cast(**places)} | (top or {})
    for step in steps:
        fight = ask("act", fight, step=step, typed="none")["fight"]
    return fight


def at(fight, name):
    return next(each.get("at") for each in fight["fighters"] if each["name"] == name)


def form(fight, do, by="Ada", **keys):
    return ask("form", fight, draft={"do": do, "by": by, **keys})


def rows(view):
    return {each["label"]: each for each in every_control(view["sections"])}


def chip(view, label):
    return next(it for row in rows(view).values() for it in row.get("options", ()) if it["label"] == label)


def tap(fight, view, *labels):
    for label in labels:
        view = ask("form", fight, draft=edited(view["draft"], chip(view, label)["edits"]))
    return view


def modifiers(view):
    return {each["label"]: each["value"] for each in view["plans"][0]["acting"]["rows"][1:]}


def gang_fight(**top):
    gang = {name: GANG | {"at": spot} for name, spot in (("bo", [12, 0]), ("cy", [12, 40]))}
    return fight_of(**gang, Di={"at": [0, 42], "side": "A"}, top={"current": "Bo"} | top)


@pytest.mark.parametrize(("far", "words"), [(1, "in reach"), (4, "steps up"), (12, "a charge"), (30, "too far")])
def test_the_attack_form_says_what_it_takes_to_get_there(far, words):
    view = form(fight_of(bo=(far, 0)), "attack")
    assert f"Target, {far} m: {words}" in rows(view)
    assert chip(view, "Charge")["on"] == (far > 4) == ("Charging" in modifiers(view))


def test_targets_show_their_distance_and_the_nearest_comes_first():
    view = form(fight_of(bo=(40, 0), cy=(0, 7)), "shoot")
    assert [(each["label"], each["hint"]) for each in rows(view)["Target"]["options"]] == [
        ("Cy", "7 m"),
        ("Bo", "40 m"),
    ]
    assert view["step"]["targets"] == ["Cy"]
    assert "Distance" not in rows(view)


def test_a_foe_who_is_too_far_only_draws_a_warning_and_the_offer_to_run():
    fight = fight_of(bo=(30, 0))
    view = form(fight, "attack")
    assert (view["errors"], view["warning"]) == ([], "That is too far to go in this turn")
    assert at(fight_of(view["step"], bo=(30, 0)), "Ada") == [29, 0]
    assert at(fight_of(tap(fight, view, "Run at them")["step"], bo=(30, 0)), "Ada") == [20, 0]
    assert tap(fight, view, "Rush at them")["step"]["do"] == "rush"
    assert [each["label"] for each in ask("advice", fight, step=view["step"], goal="down")["options"]][-2:] == [
        "Run at them",
        "Rush at them",
    ]


def test_running_after_a_shot_only_draws_a_warning():
    view = form(fight_of(shoot()), "move", away_from="Bo", meters=10)
    assert (view["errors"], "only a base move is left" in view["warning"]) == ([], True)


def test_the_gm_can_say_that_a_charge_is_none_and_take_that_back():
    fight = fight_of()
    view = tap(fight, form(fight, "attack"), "Charge")
    assert (view["step"]["charging"], modifiers(view)) == (False, {})
    assert "charging" not in tap(fight, view, "Charge")["step"]


def test_a_distance_that_is_typed_over_mends_the_places():
    view = form(fight_of(), "shoot", meters="25")
    assert modifiers(view) == {"Range": "−10"}
    assert at(fight_of(view["step"]), "Ada") == [-15, 0]
    blow = form(fight_of(), "attack", meters="3")
    assert (modifiers(blow), at(fight_of(blow["step"]), "Ada")) == ({}, [9, 0])


def test_whoever_is_in_a_melee_with_a_third_stays_put_when_a_distance_is_mended():
    fight = fight_of(shoot(meters=25), cy=(0, 1))
    assert (at(fight, "Ada"), at(fight, "Bo")) == ([0, 0], [25, 0])


def test_placing_someone_in_a_hold_takes_their_partner_along():
    fight = fight_of({"do": "place", "targets": ["Bo"], "to": [21, 5]}, ada={"at": [0, 0], "holding": "Bo"}, bo=(1, 0))
    assert (at(fight, "Ada"), at(fight, "Bo")) == ([20, 5], [21, 5])


def test_again_follows_a_charge_with_a_plain_blow_and_names_a_new_charge():
    fight = fight_of(stab(charging=True), {"do": "end-turn"})
    assert ask("again", fight, name="Ada")["hint"] == "Knife"
    fled = ask("act", fight, step=move("Bo", away_from="Ada", meters=10))["fight"]
    assert ask("again", fled, name="Ada")["hint"] == "Knife, 11 m, charge"
    assert ask("again", ask("act", fled, step=move("Bo", to=[90, 0]))["fight"], name="Ada") is None


def test_each_of_a_group_goes_for_their_nearest_foe_until_the_gm_picks_one():
    fight = gang_fight()
    view = form(fight, "attack", "Bo", together=True)
    assert [each["targets"] for each in view["step"]["steps"]] == [["Ada"], ["Di"]]
    picked = tap(fight, view, "Ada")
    assert (picked["step"]["by"], "too far off for a charge" in chip(picked, "Cy")["refusal"]) == ("Bo", True)


def test_a_group_takes_cover_and_shoots_as_one_step():
    fight = gang_fight()
    view = tap(fight, form(fight, "shoot", "Bo", together=True), "Take cover")
    after = ask("act", fight, step=view["step"], typed="none")["fight"]
    assert [each.get("cover") for each in after["fighters"]] == [None, "moderate", "moderate", None]
    assert modifiers(view)["From cover"] == "−10"


def test_the_move_button_brings_the_group_along():
    fight = gang_fight()
    button = next(each for each in ask("view", fight)["rows"] if each["name"] == "Bo")["move"]
    view = tap(fight, ask("form", fight, draft=button["draft"]), "Away", "Base")
    after = ask("act", fight, step=view["step"])["fight"]
    assert [dist(at(after, "Bo"), [12, 0]), dist(at(after, "Cy"), [12, 40])] == pytest.approx([4, 4])
    assert not tap(fight, view, "Only Bo")["step"]["mates"]


def test_a_drag_is_a_move_for_those_who_are_up_and_places_anyone_else():
    tokens = {each["name"]: each["drops"] for each in ask("view", gang_fight())["map"]["tokens"]}
    assert [(each["meters"], each["step"]["do"]) for each in tokens["Cy"]] == [
        (4, "move"),
        (20, "move"),
        (None, "place"),
    ]
    assert [each["step"]["do"] for each in tokens["Ada"]] == ["place"]


def test_no_two_tokens_have_the_same_badge():
    names = ["Guard 1", "Ganger 1", "Ga", "Gala", "G", "?", "!", "Ganger 101"]
    fighters = [STURDY | {"name": name, "at": [0, 0]} for name in names]
    badges = [each["badge"] for each in ask("view", {"fighters": fighters})["map"]["tokens"]]
    assert (badges[0], len(set(badges))) == ("G1", len(names))


def test_the_chips_for_the_start_go_once_someone_has_acted():
    assert [each["label"] for each in ask("view", fight_of(ada={}, bo={}, cy={}))["face_off"] if each["on"]] == [
        "No map"
    ]
    assert ask("view", fight_of(shoot()))["face_off"] == []


def test_a_map_takes_the_place_of_what_was_guessed():
    guessed = fight_of(stab(), shoot("Cy", meters=300), ada={}, bo={}, cy={})
    fight = ask("act", guessed, step={"do": "face-off", "meters": 20})["fight"]
    assert not any(each.keys() & {"struck", "distances", "stands_off"} for each in fight["fighters"])
    assert modifiers(form(fight, "shoot", targets=["Bo"], weapon="medium-pistol")) == {"Range": "−10"}


def test_whoever_joins_stands_by_their_side_and_not_by_one_who_has_charged():
    join = {"do": "join", "fighters": [STURDY | {"name": "Ed", "side": "B"}]}
    assert dist(at(fight_of(stab("Ada", "Bo"), join, cy=(10, 2)), "Ed"), [10, 2]) == 2


def test_a_grenade_is_aimed_where_it_catches_foes_and_warns_of_friends():
    fight = fight_of(bo=(5, 0), cy=(0, 19))
    view = form(fight, "blast")
    assert (view["step"]["mark"], [each["victim"] for each in view["plans"]]) == ("Cy", ["Cy, 0 m"])
    close = tap(fight, view, "Bo")
    assert "Ada is in it." in rows(close)
    far = ask("form", fight, draft=view["draft"] | {"mark": [10, 0]})
    assert [each["victim"] for each in tap(fight, far, "Dial it back")["plans"]] == ["Bo, 5 m"]


def test_the_gm_can_move_a_grenade_that_has_scattered():
    fight, miss = (
        fight_of(bo=(30, 0)),
        throw(dice={"attack": 98, "scatter": 9, "direction": 6, "damage": 10}, mark="Bo"),
    )
    fell = ask("act", fight, step=miss, typed="none")
    assert fell["entry"]["landing"]["area"]["at"] == [39, 0]
    answers = fell["answers"] | {fell["entry"]["landing"]["key"]: {"at": [2, 0]}}
    moved = ask("act", fight, step=miss, typed="none", answers=answers)
    assert [each.get("damage", 0) for each in moved["fight"]["fighters"]] == [16, 0, 0]
    assert "28 m off the mark." in moved["entry"]["headline"]


def test_a_burst_offers_whoever_stands_beside_its_target():
    fight = fight_of(cy=(10, 1))
    view = tap(fight, form(fight, "shoot", weapon="medium-pistol", mode="bf"), "Cy too")
    assert (view["step"]["targets"], view["warning"]) == (["Bo", "Cy"], "")


def test_only_those_in_the_cone_are_offered_the_dodge_of_suppressive_fire():
    fight = fight_of(move(do="suppress", weapon="assault-rifle", mark="Bo", dice=SURE))
    quick = {row["name"]: [each["label"] for each in row["quick"]] for row in ask("view", fight)["rows"]}
    assert (quick["Bo"], quick["Cy"]) == (["Into Ada’s fire"], [])


def test_play_for_them_runs_at_a_foe_who_is_out_of_reach():
    fight = fight_of(bo={"at": [50, 0], "ranged": [], "own_dice": False})
    view = form(fight, "go", "Bo", kept=[])
    assert view["step"]["steps"] == [{"do": "move", "by": "Bo", "toward": "Ada"}, {"do": "full-defense", "by": "Bo"}]
    assert view["sections"][0]["controls"][0]["hint"] == "out of reach: runs at Ada · 20 m"


def test_the_odds_tab_says_when_a_plain_blow_is_a_charge():
    assert (
        ask("odds", fight_of(), draft={"do": "attack", "weapon": "knife"})["title"] == "One attack: plain, 10 m, charge"
    )


def test_a_copy_gets_a_place_of_its_own():
    fight = fight_of()
    adding = ask("set-up", fight, draft={"do": "edit", "like": "Bo"})["step"]
    assert ask("act", fight, step=adding)["fight"]["fighters"][-1]["at"] == [10, -2]


def test_someone_prone_only_crawls_a_base_move():
    view = form(fight_of(ada={"at": [0, 0], "conditions": ["prone"]}), "move")
    assert (chip(view, "All")["hint"], view["warning"].startswith("Prone")) == ("4 m", True)


@pytest.mark.parametrize(("meters", "label"), [(21, "Attack"), (22, "Shoot")])
def test_the_big_button_of_a_knife_fighter_is_a_shot_when_every_foe_is_beyond_a_charge(meters, label):
    knifer = {"at": [0, 0], "melee": 90, "skills": {"guns": 10}, "ranged": ["holdout"]}
    assert ask("view", fight_of(ada=knifer, bo=(meters, 0)))["rows"][0]["main"]["label"] == label


def test_those_of_a_group_who_have_to_charge_show_their_own_dice():
    gang = {name: GANG | {"at": spot} for name, spot in (("bo", [3, 0]), ("cy", [0, 12]))}
    view = form(fight_of(**gang, top={"current": "Bo"}), "attack", by="Bo", together=True)
    assert [(each["dice"], each["why"]) for each in view["plans"]] == [
        ("1d10+2", ""),
        ("1d10+2", "Charging −10, 1d10+1d6+2 damage"),
    ]
