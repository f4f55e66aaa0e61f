"""What the page says of a move, a mended distance or a cloud, before the tap and after it."""

from math import dist

import pytest

from tests.random_gm import ask
from tests.rules.places import move, shoot, stab, throw
from tests.rules.test_places_on_the_page import GANG, at, chip, fight_of, form, modifiers, rows, tap

PAIR = {"bo": GANG | {"at": [20, 0], "cover": "minor"}, "cy": GANG | {"at": [20, 2], "cover": "minor"}}
SUPPRESSING = {"do": "suppress", "by": "Ada", "weapon": "assault-rifle", "mark": "Bo", "dice": {"attack": 1}}


def act(fight, step):
    return ask("act", fight, step=step, typed="none")


def said(reply):
    return reply["entry"]["text"]


def test_a_group_that_leaves_cover_under_fire_is_warned_and_dodges_it_with_one_button():
    fight = fight_of(SUPPRESSING, **PAIR, top={"current": "Bo"})
    under_fire = "Bo and Cy are out of cover in Ada’s suppressive fire, and have to dodge it"
    view = form(fight, "attack", by="Bo", together=True)
    assert view["warning"] == under_fire
    assert under_fire in act(fight, view["step"])["entry"]["headline"]
    (button,) = next(each for each in ask("view", fight)["rows"] if each["name"] == "Bo")["quick"][:1]
    assert button["step"]["targets"] == ["Bo", "Cy"]


def test_a_group_sees_how_far_off_its_targets_are():
    far = PAIR | {"cy": GANG | {"at": [0, 15]}, "Di": {"at": [0, 80], "side": "A"}}
    view = form(fight_of(**far, top={"current": "Bo"}), "attack", by="Bo", together=True)
    assert chip(view, "Ada")["hint"] == "×2 · 15–20 m"


@pytest.mark.parametrize("step", [shoot(meters=4), stab(meters=4)])
def test_a_distance_that_is_typed_over_says_whom_it_moves(step):
    words = "Ada is moved 6 m on the map, to make it 4 m"
    assert form(fight_of(), step["do"], targets=["Bo"], meters=4)["warning"] == words
    assert words in said(act(fight_of(), step))


def test_a_newcomer_joins_the_most_of_their_side_and_not_its_sniper():
    fight = fight_of(ada=(-200, 0), Di={"at": [0, 0], "side": "A"}, Ed={"at": [0, 2], "side": "A"})
    newcomer = {"name": "Flo", "side": "A", "melee": 40, "durability": 30}
    assert dist(at(act(fight, {"do": "join", "fighters": [newcomer]})["fight"], "Flo"), [0, 0]) <= 4


def test_a_group_that_goes_up_to_someone_makes_room_for_each_other():
    in_file = {"bo": GANG | {"at": [10, 0]}, "cy": GANG | {"at": [12, 0]}}
    fight = fight_of(move("Bo", toward="Ada", mates=["Cy"]), **in_file)
    assert [dist(at(fight, name), [0, 0]) for name in ("Bo", "Cy")] == pytest.approx([1, 1])
    assert dist(at(fight, "Bo"), at(fight, "Cy")) == pytest.approx(1)


def test_a_group_that_goes_away_keeps_together():
    flanking = {"bo": GANG | {"at": [1, 1]}, "cy": GANG | {"at": [1, -1]}}
    fight = fight_of(move("Bo", away_from="Ada", mates=["Cy"]), **flanking)
    assert [at(fight, "Bo"), at(fight, "Cy")] == [[21, 1], [21, -1]]


def test_nobody_of_a_group_goes_away_by_running_past_the_foe():
    around = {"bo": GANG | {"at": [9, 0]}, "cy": GANG | {"at": [-1, 0]}}
    fight = fight_of(move("Bo", away_from="Ada", mates=["Cy"]), **around)
    assert [at(fight, "Bo"), at(fight, "Cy")] == [[29, 0], [-21, 0]]


def test_typed_meters_outlast_a_change_of_direction():
    assert tap(fight_of(), form(fight_of(), "move", meters=3), "Away")["step"]["meters"] == 3


@pytest.mark.parametrize(("meters", "offered"), [(25, False), (30, True)])
def test_a_better_rush_is_offered_only_where_it_gets_them_further(meters, offered):
    fight = fight_of(ada={"at": [0, 0], "pools": {"vigor": 1}}, bo=(meters, 0))
    assert bool(act(fight, move(do="rush", toward="Bo", dice={"test": 9}))["offers"]) == offered


def test_a_better_rush_is_not_offered_where_an_earlier_one_has_gained_as_much():
    first = move(do="rush", toward="Bo", meters=2, dice={"test": 40})
    fight = fight_of(first, ada={"at": [0, 0], "pools": {"vigor": 1}}, bo=(90, 0))
    assert not act(fight, move(do="rush", toward="Bo", dice={"test": 9}))["offers"]


def with_a_live_frag(**places):
    return fight_of(throw("frag", do="lob", mark=[12, 0]), **places)


def test_a_move_offers_the_way_out_of_a_live_grenades_reach():
    fight = with_a_live_frag()
    assert tap(fight, form(fight, "move", by="Bo"), "Frag")["step"]["to"] == [-6, 0]


def test_a_grenade_that_is_thrown_away_goes_to_open_ground_and_can_scatter_from_there():
    fight = with_a_live_frag()
    view = form(fight, "throw-back", by="Bo")
    assert chip(view, "Away from everyone")["on"]
    mark = view["step"]["mark"]
    assert dist(mark, [0, 0]) > dist(mark, [12, 0]) >= 10
    after = act(fight, view["step"] | {"dice": {"catch": 1, "attack": 70, "scatter": 3}})["fight"]
    assert dist(after["live_grenades"][0]["at"], mark) == pytest.approx(3)


def test_the_form_of_a_throw_back_goes_by_where_the_grenade_lies():
    fight = with_a_live_frag(bo=(1, 0))
    view = form(fight, "throw-back", by="Bo")
    assert [each["label"] for each in rows(view)["Options"]["options"] if each["on"]] == [
        "Away from everyone",
        "Full move",
    ]


def test_plain_smoke_is_no_attack_on_those_in_it():
    smoke = {"do": "blast", "by": "Ada", "grenade": "gas-smoke", "mark": [0, 70], "dice": {"attack": 1}}
    fight = fight_of(ada=(0, 45), bo=(20, 70))
    assert [each["note"] for each in form(fight, "blast", grenade="gas-smoke", mark=[0, 70])["plans"]] == [
        "It covers 2 fighters"
    ]
    entry = act(fight, smoke)["entry"]
    assert entry["headline"].endswith("The smoke stays for 3 minutes. Bo and Cy are in the smoke.")
    assert [roll["who"] for part in entry["parts"] for roll in part["rolls"]] == ["Ada"]


def test_a_blow_struck_outside_the_smoke_is_not_said_to_be_in_it():
    cloud = {"grenade": "gas-smoke", "at": [0, 0], "radius": 5, "until": 9}
    fight = fight_of(
        stab(),
        {"do": "place", "targets": ["Ada"], "to": [0, 0]},
        {"do": "end-turn"},
        top={"clouds": [cloud], "current": "Ada"},
    )
    assert "Smoke" not in modifiers(form(fight, "attack", targets=["Bo"]))
    assert "smoke" not in str(ask("view", fight | {"current": "Ada"})["again"])
    assert "10 m" in str(ask("view", fight | {"current": "Ada"})["again"])


def test_taking_the_map_away_says_which_clouds_go_with_it():
    cloud = {"grenade": "dazzler", "at": [0, 0], "radius": 5, "until": 1200}
    fight = fight_of(top={"clouds": [cloud]})
    assert ask("view", fight)["map"]["areas"][0]["label"] == "Glare, 1 hour"
    assert act(fight, {"do": "face-off"})["entry"]["headline"] == "The fight has no map. The glare is gone."


def test_the_circle_after_a_blast_is_as_far_as_its_dice_carried():
    reply = act(fight_of(), throw("frag", {"attack": 1, "damage": 5}, mark="Bo"))
    assert reply["entry"]["landing"]["area"]["radius"] == 5


def test_the_gm_is_told_when_a_holder_is_placed_along_with_the_held():
    fight = fight_of(ada={"at": [9, 0], "holding": "Bo"}, bo={"at": [10, 0], "conditions": ["grappled"]})
    assert act(fight, {"do": "place", "targets": ["Bo"], "to": [30, 0]})["entry"]["title"] == "The GM places Bo and Ada"
