"""A group's attacks as one step, and what the GM does to several at once."""

import json

import pytest

from pyengine import resolve
from pyengine.api import handle
from tests.rules.fights import HIT, MISS, attack, refused

GANG = [{"name": f"Thug {n}", "side": "Gang", "melee": 50, "durability": 30, "initiative_group": "Gang"} for n in "123"]
TEAM = [{"name": name, "side": "Team", "fray": 40, "durability": 12, "wound_threshold": 20} for name in ("Ada", "Bo")]
FELLS = {"attack": 11, "defense": 98, "damage": 6}


def together(*dice, on="Ada"):
    return {"do": "together", "steps": [attack(each, by=f"Thug {n + 1}", on=on) for n, each in enumerate(dice)]}


def fight(*steps, fighters=(*GANG, *TEAM)):
    return resolve({"seed": 1, "fighters": list(fighters), "steps": list(steps)})


def who_on_whom(result):
    return [(each["by"], each["target"], each["damage"]) for each in result["steps"][-1]["results"]]


def test_a_group_gives_what_its_attacks_give_one_by_one():
    group = together(HIT | {"damage": 3}, MISS, HIT | {"damage": 5})
    assert fight(group)["fighters"] == fight(*group["steps"])["fighters"]
    assert who_on_whom(fight(group)) == [("Thug 1", "Ada", 3), ("Thug 2", "Ada", 0), ("Thug 3", "Ada", 5)]
    assert fight(group)["steps"][0]["log"][0] == "Thug 1, 2 and 3 attack Ada."


def test_the_attackers_of_someone_who_has_fallen_move_on_until_nobody_is_left():
    result = fight(together(FELLS, FELLS, FELLS))
    assert who_on_whom(result) == [("Thug 1", "Ada", 12), ("Thug 2", "Bo", 12)]
    assert "Thug 3 has no attack left to make." in result["steps"][0]["log"][-1]


def test_a_group_may_be_sent_at_someone_who_was_down_already():
    fallen = [TEAM[0] | {"conditions": ["unconscious"]}, TEAM[1]]
    assert [each[1] for each in who_on_whom(fight(together(MISS, MISS), fighters=GANG + fallen))] == ["Ada", "Ada"]


def test_passing_the_turn_passes_the_whole_group():
    order = {"do": "initiative", "targets": ["Thug 1", "Ada", "Bo"], "dice": {"initiative": [6, 2, 1]}}
    assert fight(order, together(MISS, MISS, MISS), {"do": "next"})["steps"][-1]["log"][-1].endswith("Up now: Ada.")


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([], "at least one attack"),
        ([{"do": "stand", "by": "Ada"}], r"steps\[0\].do: must be an attack"),
        ([{"do": "together", "steps": []}], "must be an attack"),
        ([attack(by="Thug 1", on="Ada"), attack(by="Thug 2", on="Zed")], r"steps\[1\].targets: no fighter"),
    ],
)
def test_a_bad_group_is_turned_down_before_any_roll(steps, message):
    with refused(message):
        fight({"do": "together", "steps": steps})


def test_a_point_on_one_attack_leaves_the_others_their_dice():
    fighters = [each | {"pools": {"vigor": 1}} for each in GANG] + [each | {"durability": 99} for each in TEAM]

    def act(answers):
        request = {"ask": "act", "fight": {"fighters": fighters}, "step": together({}, {}, {}), "answers": answers}
        return json.loads(handle(json.dumps(request)))["reply"]

    first = act({"attack/0/Ada": {"roll": 91}, "defense/0/Ada": {"roll": 98}})
    (flip,) = (each for each in first["offers"] if each["key"] == "attack/0/Ada")
    second = act(first["answers"] | {flip["key"]: {"roll": 91} | flip["answer"]})
    assert (flip["part"], first["entry"]["parts"][0]["won"], second["entry"]["parts"][0]["won"]) == (0, False, True)
    opposed = [
        [[roll["roll"] for roll in part["rolls"][:1]] for part in each["entry"]["parts"][1:]]
        for each in (first, second)
    ]
    assert opposed[0] == opposed[1]


def test_a_condition_goes_on_several_and_comes_off_again():
    stun = {"do": "condition", "targets": ["Ada", "Bo"], "condition": "stunned", "turns": 2}
    assert [each.get("until") for each in fight(stun)["fighters"][3:]] == [{"stunned": 3}] * 2
    assert [each["conditions"] for each in fight(stun, stun | {"on": False})["fighters"][3:]] == [[], []]
    with refused("cannot end for Ada"):
        fight({"do": "harm", "targets": ["Ada"], "damage": 12}, stun | {"condition": "unconscious", "on": False})


def test_removing_a_side_passes_the_turn_to_someone_who_stays():
    order = {"do": "initiative", "targets": ["Thug 1", "Ada", "Bo"], "dice": {"initiative": [6, 2, 1]}}
    result = fight(order, {"do": "remove", "targets": [each["name"] for each in GANG]})
    assert [each["name"] for each in result["fighters"]] == ["Ada", "Bo"]
    assert result["steps"][-1]["log"] == ["Thug 1, Thug 2 and Thug 3 leave the fight.", "  Up now: Ada."]
