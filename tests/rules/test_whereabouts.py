"""What a fight without a map remembers: distances, who stands off, and who is in melee."""

import pytest

from pyengine import resolve
from pyengine.views.controls import edited
from tests.random_gm import ask
from tests.rules.fights import END_TURN, MISS, attack, step
from tests.rules.test_one_situation import (
    AXEMAN,
    GUNMAN,
    KNIFED,
    KNIFER,
    MATE,
    RIFLEMAN,
    after,
    again,
    chip,
    form,
    guards,
    rolled,
    shot,
    shown,
)

THUG = {"name": "Thug", "side": "Foes", "own_dice": False, "durability": 200, "melee": 60, "wielding": ["knife"]}
CAST = (KNIFER, MATE, RIFLEMAN, THUG)
THUG_STABS, ADA_STABS = attack(MISS, "Thug", "Ada", weapon="knife"), attack(MISS, "Ada", "Thug", weapon="knife")


def meters(fight, by, on):
    """The distance that the shot's form opens with."""
    controls = (each for part in form(fight, by=by, targets=[on])["sections"] for each in part["controls"])
    return float(next(each for each in controls if each.get("path") == ["meters"])["placeholder"])


def standing_off(fight):
    tags = {row["name"]: [each["text"] for each in row["tags"]] for row in ask("view", fight)["rows"]}
    return {name: text for name, texts in tags.items() for text in texts if text.endswith(" m off")}


def tapped(fight, view, label):
    return ask("form", fight, draft=edited(view["draft"], chip(view, label)["edits"]))


@pytest.mark.parametrize(
    "later",
    [
        [shot("Ada", "Rook", meters=300)],
        [shot("Ada", "Rook", meters=280)],
        [THUG_STABS, ADA_STABS],
        [step("leave", "Ada")],
        [KNIFED, attack(MISS, "Rook", "Ada"), END_TURN, END_TURN],
        [KNIFED, shot(meters=2), END_TURN, END_TURN],
    ],
    ids=["return fire", "from nearer", "a brawl", "the target leaves", "he punches back", "he fires point-blank"],
)
def test_a_sniper_stays_far_from_the_rest(later):
    fight = after(shot(meters=300), *later, fighters=CAST)
    assert meters(fight, "Rook", "Bo") == meters(fight, "Bo", "Rook") == 300


def test_a_blow_at_someone_near_forgets_no_distance():
    fight = after(shot("Ada", "Rook", meters=100), THUG_STABS, ADA_STABS, END_TURN, END_TURN, fighters=CAST)
    assert (meters(fight, "Ada", "Rook"), meters(fight, "Ada", "Thug")) == (100, 4)


def test_a_shooter_who_is_fighting_someone_nearby_is_not_the_one_who_stands_off():
    fight = after(THUG_STABS, shot("Ada", "Rook", meters=60), END_TURN, END_TURN, fighters=CAST)
    assert standing_off(fight) == {"Rook": "60 m off"}
    assert again(fight, "Thug")
    fight = after(shot("Rook", "Bo"), shot("Bo", "Thug", meters=300), fighters=CAST)
    assert standing_off(fight) == {"Thug": "300 m off"}
    assert rolled(fight, again(fight)["step"]) == [60]


def test_a_new_distance_moves_the_one_who_stands_off():
    assert standing_off(after(shot(meters=300), shot(meters=200))) == {"Rook": "200 m off"}
    assert standing_off(after(shot(meters=300), shot(meters=5))) == {}


def test_another_target_may_be_elsewhere_but_a_move_forgets_every_distance():
    steps = shot(meters=300), shot(on="Bo", meters=50)
    assert [meters(after(*steps), "Rook", name) for name in ("Ada", "Bo")] == [300, 50]
    assert [meters(after(*steps, shot(meters=200)), "Rook", name) for name in ("Ada", "Bo")] == [200, 200]
    assert [meters(after(steps[0], shot(on="Bo", meters=8)), "Rook", name) for name in ("Ada", "Bo")] == [10, 8]


def test_whoever_shoots_the_far_one_from_close_by_has_gone_there():
    fight = after(shot(meters=300), shot("Ada", "Rook", meters=2), fighters=CAST)
    assert standing_off(fight) == {"Ada": "300 m off", "Rook": "300 m off"}
    assert (meters(fight, "Ada", "Rook"), meters(fight, "Ada", "Thug")) == (2, 300)


def test_in_a_scenario_nobody_is_moved_out_of_cover():
    steps = [shot(meters=300), shot("Ada", "Rook", meters=2), attack(MISS, "Ada", "Rook", charging=True)]
    assert (
        resolve({"fighters": [KNIFER | {"cover": "minor"}, RIFLEMAN], "steps": steps})["fighters"][0]["cover"]
        == "minor"
    )


def test_to_be_put_elsewhere_ends_a_melee():
    fight = after(shot(meters=300), KNIFED, step("correct", "Ada", set={"stands_off": None}))
    assert (meters(fight, "Rook", "Ada"), again(fight, "Ada")) == (300, None)


def test_one_attack_at_targets_who_are_far_apart_is_warned_of():
    burst = {"by": "Ada", "targets": ["Thug", "Rook"], "several": True, "mode": "bf"}
    assert "not within a meter" in form(after(shot(meters=300), fighters=CAST), **burst)["warning"]
    assert not form(after(fighters=CAST), **burst)["warning"]


def test_whoever_joins_a_squad_stands_with_it():
    joins = {"do": "join", "fighters": [GUNMAN | {"name": "Guard 2"}, THUG]}
    fight = after(shot("Guard 1", meters=60), joins, fighters=guards(GUNMAN))
    assert standing_off(fight) == {"Guard 1": "60 m off", "Guard 2": "60 m off"}


def test_a_squad_stands_off_together_but_for_one_who_is_in_melee():
    steps = attack(MISS, "Bo", "Guard 3", weapon="knife"), shot("Guard 1", meters=60)
    fight = after(*steps, fighters=guards(GUNMAN, GUNMAN, GUNMAN))
    assert standing_off(fight) == {"Guard 1": "60 m off", "Guard 2": "60 m off"}


def test_whoever_runs_to_a_squad_is_near_all_of_it_and_far_from_the_rest():
    steps = shot("Guard 1", meters=60), attack(MISS, "Ada", "Guard 1", weapon="knife"), END_TURN, END_TURN
    fight = after(*steps, fighters=[*guards(GUNMAN, GUNMAN), THUG])
    assert [meters(fight, "Ada", name) for name in ("Guard 1", "Guard 2", "Thug")] == [4, 4, 60]


def test_the_gm_corrects_how_far_off_someone_stands():
    fight = after(shot(meters=300), step("correct", "Rook", set={"stands_off": 40}))
    assert meters(fight, "Rook", "Ada") == meters(fight, "Rook", "Bo") == 40
    assert meters(after(shot(meters=300), step("correct", "Rook", set={"stands_off": None})), "Rook", "Ada") == 10


def test_suppressive_fire_leaves_its_distance():
    assert meters(after(step("suppress", "Rook", meters=200)), "Rook", "Ada") == 200


def test_a_charge_leaves_cover():
    fight = after(step("take-cover", "Ada", cover="major"), attack(MISS, "Ada", "Thug", charging=True), fighters=CAST)
    assert shown(form(fight, targets=["Ada"])) == 60


def test_again_names_the_distance_and_the_melee():
    assert again(after(shot(meters=300)))["hint"] == "Assault Rifle, 300 m"
    assert again(after(shot(), KNIFED))["hint"] == "Assault Rifle, in melee"


@pytest.mark.parametrize(("before", "said"), [([KNIFED], False), ([], True)])
def test_the_gms_word_on_melee_gives_the_number_that_again_then_has(before, said):
    before = [step("take-cover", "Ada", cover="moderate"), *before]
    fight = after(*before, shot(in_melee=said))
    assert [shown(form(after(*before), in_melee=said))] == rolled(fight, again(fight)["step"]) == [10 if said else 40]
    assert shown(form(after(*before, shot(in_melee=said), END_TURN, END_TURN))) == 40


def test_to_climb_a_foe_is_melee_but_to_touch_an_ally_is_not():
    imp = THUG | {"name": "Imp", "side": "Team", "size": "small", "ware": ["scale-assault"]}
    climb = step("power", "Imp", power="scale-assault", targets=["Rook"], dice={"attack": 98})
    assert chip(form(after(climb, fighters=(KNIFER, RIFLEMAN, imp)), targets=["Ada"]), "In melee")["on"]
    assert not chip(form(after(attack(MISS, "Ada", "Bo", touch_only=True)), by="Bo"), "In melee")["on"]
    assert chip(form(after(attack(MISS, "Ada", "Bo")), by="Bo"), "In melee")["on"]


def test_nobody_is_played_against_a_foe_out_of_reach_and_a_wild_throw_is_warned_of():
    fight = after(shot(meters=300), fighters=(KNIFER | {"side": "Foes"}, RIFLEMAN | {"side": "Team"}, THUG))
    assert "too far off" in form(fight, "go", "Thug", kept=[])["errors"][0]["message"]
    throw = {"do": "blast", "by": "Ada", "grenade": "frag", "targets": ["Rook"]}
    assert "as far as they can throw" in form(fight, **throw)["warning"]
    assert not form(fight, **throw, meters=20)["warning"]


def test_one_who_has_changed_sides_does_not_attack_with_their_old_group():
    fight = after(step("correct", "Guard 3", set={"side": "Team"}), fighters=guards(GUNMAN, GUNMAN, GUNMAN))
    assert [each["by"] for each in form(fight, by="Guard 1", together=True)["step"]["steps"]] == ["Guard 1", "Guard 2"]


def test_a_groups_blows_do_not_move_on_to_someone_far_off():
    _, mate, *axemen = guards(AXEMAN, AXEMAN)
    fight = after(shot("Bo", "Guard 1", meters=300), fighters=[KNIFER | {"damage": 199}, mate, *axemen])
    kill = {"attack": 10, "defense": 98, "damage": 20}
    steps = [attack(kill, each["name"], "Ada", weapon="diamond-axe") for each in axemen]
    ada, bo, *_ = ask("act", fight, step={"do": "together", "steps": steps})["fight"]["fighters"]
    assert ada["damage"] > 200
    assert "damage" not in bo


def test_a_groups_distance_does_not_take_a_member_out_of_melee():
    fight = after(attack(MISS, "Ada", "Guard 2", weapon="knife"), fighters=guards(GUNMAN, GUNMAN))
    view = form(fight, by="Guard 1", together=True, targets=["Ada"], meters=30)
    assert rolled(fight, view["step"]) == [50, 60 + 10 - 10]
    assert again(ask("act", fight, step=view["step"])["fight"], "Ada")


def test_the_gms_word_to_a_group_can_be_taken_back_so_that_each_has_their_own_number():
    steps = step("take-cover", "Ada", cover="major"), attack(MISS, "Ada", "Guard 1", weapon="knife")
    fight = after(*steps, fighters=guards(GUNMAN, GUNMAN))
    view = form(fight, by="Guard 1", together=True, targets=["Ada"])
    off_and_on = tapped(fight, tapped(fight, view, "In melee"), "In melee")
    said = tapped(fight, view, "Point-blank")
    assert rolled(fight, said["step"]) == [60, 40]
    for each in (view, tapped(fight, view, "None"), tapped(fight, said, "Point-blank"), off_and_on):
        assert rolled(fight, each["step"]) == [60, 30]


def test_equal_totals_for_different_reasons_are_separate_lines():
    fight = after(attack(MISS, "Ada", "Guard 1", weapon="knife"), fighters=guards(GUNMAN, GUNMAN))
    first, second = form(fight, by="Guard 1", together=True, targets=["Ada"])["plans"]
    assert (first["acting"]["needed"], second["acting"]["needed"]) == ("60", "60")
    assert second["why"] == "without Point-blank, without In melee"


def test_a_hand_that_is_freed_for_the_axe_swings_no_knife():
    fight = after(fighters=guards(AXEMAN))
    one, both = (form(fight, "attack", "Guard 1", weapon="diamond-axe", **said) for said in ({}, {"one_handed": False}))
    assert ("Extra" in one["plans"][0]["damage"], "Extra" in both["plans"][0]["damage"]) == (True, False)
