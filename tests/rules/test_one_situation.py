"""One situation has one number, whichever button starts the attack."""

import pytest

from pyengine import forecast, resolve
from pyengine.views.controls import edited
from tests.random_gm import ask
from tests.rules.fights import ADA, END_TURN, MISS, attack, step

RIFLEMAN = {"name": "Rook", "side": "Foes", "own_dice": False, "durability": 90, "melee": 5}
RIFLEMAN |= {"skills": {"guns": 60}, "ranged": [{"id": "assault-rifle", "capacity": 200}]}
KNIFER = ADA | {
    "side": "Team",
    "durability": 200,
    "wielding": ["knife"],
    "skills": {"guns": 50},
    "ranged": ["medium-pistol"],
}
MATE = KNIFER | {"name": "Bo"}
GUARD = {"side": "Foes", "own_dice": False, "initiative_group": "Guards", "durability": 35, "melee": 60}
AXEMAN = GUARD | {"wielding": ["diamond-axe", "knife"]}
GUNMAN = GUARD | {"skills": {"guns": 60}, "ranged": ["medium-pistol"]}
KNIFED = attack(on="Rook", weapon="knife")
AUTO = {"mode": "fa", "concentrate": "hit"}


def after(*steps, fighters=(KNIFER, MATE, RIFLEMAN)):
    fight = {"fighters": list(fighters)}
    for each in steps:
        fight = ask("act", fight, step=each)["fight"]
    return fight


def shot(by="Rook", on="Ada", **keys):
    return attack(MISS, by, on, "shoot", **keys)


def form(fight, do="shoot", by="Rook", **keys):
    return ask("form", fight, draft={"do": do, "by": by, **keys})


def shown(view):
    return int(view["plans"][0]["acting"]["needed"].replace("−", "-"))


def rolled(fight, taken):
    """The target number of each attack, as the keypad asks for it."""
    answers, found = {}, []
    while question := ask("act", fight, step=taken, typed="all", answers=answers).get("question"):
        found += [int(question["needed"])] if question["key"].startswith("attack") else []
        answers[question["key"]] = {"roll": 98 if question["kind"] == "d100" else question["lowest"]}
    return found


def again(fight, name="Rook"):
    return ask("again", fight, name=name)


def played(fight, name="Rook"):
    """What Play for them does, and the attack form's number for that very choice."""
    view = form(fight, "go", name, kept=[])
    by_hand = ask("form", fight, draft=view["step"] | {"opened": True})
    assert shown(view) == shown(by_hand) == rolled(fight, view["step"])[0]
    return view


def chip(view, label):
    options = (each for part in view["sections"] for control in part["controls"] for each in control.get("options", ()))
    return next(each for each in options if each["label"] == label)


def test_a_rifleman_who_was_just_knifed_fires_in_melee_every_way():
    fight = after(shot(**AUTO), KNIFED)
    assert shown(form(fight, **AUTO)) == 60 + 30 - 30
    assert rolled(fight, again(fight)["step"]) == [60]
    assert "Long gun in melee" in str(played(fight)["plans"])


def test_a_melee_is_over_once_a_whole_turn_passes_without_a_blow():
    assert shown(form(after(KNIFED, END_TURN))) == 30
    assert shown(form(after(KNIFED, END_TURN, END_TURN))) == 60
    assert shown(form(after(KNIFED, {"do": "wait", "turns": 20}))) == 60


def test_a_distance_that_the_gm_gave_holds_every_way():
    fight = after(shot(meters=300))
    assert shown(form(fight)) == 30
    assert rolled(fight, again(fight)["step"]) == [30]
    view = played(fight)
    assert view["step"]["do"] == "shoot"
    assert "Range" in str(view["plans"])
    assert "Past its range" in view["plans"][0]["damage"]


def test_it_holds_both_ways_and_for_others_until_the_gm_says_otherwise():
    fight = after(shot(meters=300))
    assert shown(form(fight, by="Ada")) == shown(form(fight, by="Bo")) == shown(form(fight, by="Bo", meters=300)) < 50
    assert shown(form(fight, targets=["Bo"])) == 30
    assert shown(form(after(shot(meters=300), shot("Ada", "Rook", meters=8)))) == 60


def test_nobody_is_told_to_strike_a_foe_who_is_far_off_but_the_gm_may():
    fight = after(shot(meters=300))
    declared = form(fight, by="Ada")["step"]
    ranked = ask("advice", fight, step=declared, goal="down")["options"]
    assert {edited({}, each["edits"])["do"] for each in ranked} == {"shoot"}
    assert "too far to go" in form(fight, "attack", "Ada")["warning"]
    assert shown(form(after(shot(meters=300), KNIFED, END_TURN, END_TURN))) == 60


def test_the_gms_word_ends_a_melee_for_later_shots_too():
    assert shown(form(after(KNIFED), in_melee=False)) == 60
    assert shown(form(after(KNIFED, shot(in_melee=False)))) == 60
    assert shown(form(after(KNIFED), meters=10)) == 60
    assert shown(form(after(KNIFED, shot(meters=10)))) == 60


def test_two_who_trade_blows_have_no_cover_from_each_other():
    covered = [step("take-cover", name, cover="major") for name in ("Ada", "Rook")]
    assert shown(form(after(*covered))) == 60 - 30 - 10
    view = form(after(*covered, KNIFED))
    assert (shown(view), chip(view, "None")["on"], chip(view, "From cover")["on"]) == (60 - 30, True, False)


def test_the_form_shows_what_was_worked_out_and_its_step_says_none_of_it():
    view = form(after(KNIFED))
    assert chip(view, "In melee")["on"]
    assert chip(view, "Point-blank")["on"]
    assert not {"meters", "in_melee"} & view["step"].keys()


def test_a_rename_keeps_both_the_melee_and_the_distance():
    renames = [step("correct", "Ada", set={"name": "Eve"}), step("correct", "Rook", set={"name": "Crow"})]
    assert shown(form(after(KNIFED, *renames), by="Crow")) == 30
    assert shown(form(after(shot(meters=300), *renames), by="Crow")) == 30


def test_a_gun_stays_braced_until_the_gm_says_that_it_is_not():
    gunner = [KNIFER, RIFLEMAN | {"ranged": ["machine-gun"]}]
    loose, braced = (
        shown(form(after(fighters=gunner), opened=True)),
        after(shot(weapon="machine-gun", braced=True), fighters=gunner),
    )
    assert shown(form(braced)) == loose + 20 == rolled(braced, again(braced)["step"])[0]
    assert played(braced)["step"]["braced"]
    assert "braced" in again(braced)["hint"]
    assert shown(form(braced, opened=True)) == loose


def guards(*sheets):
    return [KNIFER, MATE, *(each | {"name": f"Guard {n}"} for n, each in enumerate(sheets, 1))]


def test_each_of_two_guards_with_full_hands_swings_the_axe_in_one():
    fight = after(fighters=guards(AXEMAN, AXEMAN))
    view = form(fight, "attack", "Guard 1", together=True, weapon="diamond-axe")
    assert len(view["plans"]) == 1
    assert rolled(fight, view["step"]) == [shown(view)] * 2 == [60 + 10 - 20] * 2


@pytest.mark.parametrize("said", ["in_melee", "from_cover"])
def test_what_the_gm_says_of_a_groups_shot_holds_for_all_of_them(said):
    fight = after(fighters=guards(GUNMAN, GUNMAN, GUNMAN))
    view = form(fight, by="Guard 1", together=True, **{said: True})
    assert rolled(fight, view["step"]) == [shown(view)] * 3 == [50] * 3


def test_a_group_shows_each_members_number_where_they_differ():
    fight = after(attack(on="Guard 2", weapon="knife"), fighters=guards(GUNMAN, GUNMAN, GUNMAN | {"wounds": 2}, GUNMAN))
    view = form(fight, by="Guard 1", together=True, targets=["Bo"])
    lines = {each["victim"]: each["figures"][0]["value"] for each in view["plans"]}
    assert lines == {"Guard 1 and 4": "60", "Guard 2": "50", "Guard 3": "40"}
    assert [each["why"] for each in view["plans"]] == ["", "In melee −10", "Wounds −20"]
    assert rolled(fight, view["step"]) == [60, 50, 40, 60]


def test_one_of_a_group_who_has_no_gun_stays_out_of_a_long_shot():
    view = form(after(fighters=guards(GUNMAN, GUNMAN, AXEMAN)), by="Guard 1", together=True, meters=50)
    assert [each["by"] for each in view["step"]["steps"]] == ["Guard 1", "Guard 2"]
    assert "too far" in chip(view, "3")["refusal"]


def test_again_repeats_the_attackers_choices_and_nothing_that_was_said_once():
    said = {"defense": "none", "modifier": 20, "defense_modifier": -10, "defense_specialized": True}
    offer = again(after(attack(on="Rook", weapon="knife", aggressive="hit", **said)), "Ada")
    assert offer["step"] == {"do": "attack", "by": "Ada", "targets": ["Rook"], "weapon": "knife", "aggressive": "hit"}
    assert offer["hint"] == "Knife, aggressive to hit"


def test_again_is_not_offered_against_someone_who_has_changed_sides():
    fight = after(
        KNIFED, step("correct", "Rook", set={"side": "Team"}), fighters=(KNIFER, RIFLEMAN, AXEMAN | {"name": "G"})
    )
    assert again(fight, "Ada") is None
    assert form(fight, "attack", "Ada")["step"]["targets"] == ["G"]


def test_again_is_not_offered_where_it_would_let_go_of_a_hold():
    holding = step("correct", "Ada", set={"holding": "Bo"})
    assert again(after(KNIFED, END_TURN), "Ada")
    assert again(after(KNIFED, holding, END_TURN), "Ada") is None


def test_a_groups_again_gives_the_range_of_their_chances():
    fight = after(fighters=guards(GUNMAN, GUNMAN | {"wounds": 2}))
    fight = ask("act", fight, step=form(fight, by="Guard 1", together=True)["step"], typed="none")["fight"]
    assert "–" in again(fight, "Guard 1")["odds"][0]["value"]


def test_the_odds_tab_reads_the_same_situation():
    fight = after(KNIFED)
    tab = ask("odds", fight, draft={"by": "Rook", "target": "Ada"})
    assert tab["figures"][:3] == form(fight)["plans"][0]["odds"] != form(after())["plans"][0]["odds"]


def test_a_scenario_takes_its_steps_as_written():
    fighters = [KNIFER | {"wielding": ["diamond-axe", "knife"]}, RIFLEMAN]
    steps = [shot(meters=300), shot(), attack(on="Rook", weapon="diamond-axe"), shot()]
    result = resolve({"fighters": fighters, "steps": steps})
    assert [each["results"][0]["needed"]["attack"] for each in result["steps"]] == [30, 60, 70, 60]
    assert not {"struck", "distances"} & {key for each in result["fighters"] for key in each}


def test_an_older_save_keeps_who_was_in_melee_and_how_far_off():
    def upgraded(name, last):
        old = {"fighters": [KNIFER, RIFLEMAN], "last_attacks": {name: {"step": last}}}
        return ask("upgrade", {}, saves={"fights": [{"name": "Old", "fight": old}]})["fights"][0]["fight"]

    assert shown(form(upgraded("Ada", {"do": "attack", "targets": ["Rook"]}))) == 30
    assert shown(form(upgraded("Rook", {"do": "shoot", "targets": ["Ada"], "meters": 300}))) == 30


def test_a_power_has_odds_on_its_form_and_in_a_forecast():
    climber = {"name": "Imp", "size": "small", "durability": 20, "ware": ["scale-assault"], "skills": {"athletics": 60}}
    fight, climb = (
        {"fighters": [climber, KNIFER]},
        {"do": "power", "by": "Imp", "power": "scale-assault", "targets": ["Ada"]},
    )
    blow = {"fighters": [climber | {"size": "medium", "melee": 60}, KNIFER | {"wielding": []}]}
    (odds,), (same,) = (
        forecast(each)["results"]
        for each in (fight | {"steps": [climb]}, blow | {"steps": [attack(by="Imp", on="Ada", defense="fray")]})
    )
    assert odds["hit"] == same["hit"]
    assert ask("form", fight, draft=climb)["plans"][0]["odds"] == [{"label": "works", "value": "52%"}]


def test_the_chip_for_high_gravity_stops_where_the_rule_does():
    view = ask("form", {"fighters": [KNIFER], "gravity": 100}, draft={"do": "effect", "targets": ["Ada"]})
    heavy = chip(view, "High gravity")
    assert not ask("form", {"fighters": [KNIFER], "gravity": 100}, draft=edited(view["draft"], heavy["edits"]))[
        "errors"
    ]
