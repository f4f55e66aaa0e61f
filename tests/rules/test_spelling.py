"""Scenarios as people type them."""

import json

import pytest

from pyengine import advise, forecast, resolve
from tests.rules.fights import ADA, BO, HIT, attack, play, refused, step

KNIFE = {"id": "wasp-knife", "coating": "twitch", "canister": "empty"}
CLEAN = {
    "seed": 3,
    "environment": "vacuum",
    "settings": {"static_damage": False},
    "current": "Ada",
    "fighters": [
        ADA | {"morph": "fury", "ware": ["fitness-2"], "wielding": ["monofilament-sword", KNIFE], "holding": "Bo"},
        BO | {"kind": "biomorph", "armor": {"kinetic": 2}, "conditions": ["prone"], "skills": {"athletics": 40}},
    ],
    "steps": [
        attack(HIT, weapon="wasp-knife", aggressive="damage", spend={"attack": "plus-20"}),
        step("correct", "Bo", set={"armor": {"kinetic": 4}, "damage": 1, "conditions": ["stunned"]}),
        step("set-table", settings={"modifier_cap": False}),
        attack({}, do="shoot", skill=50, damage="2d6-1", traits=["armor-piercing"]),
        attack({}, weapon="monofilament-sword", called_shot="bypass-armor"),
    ],
}
HANDS = {
    "upper case": str.upper,
    "title case": str.title,
    "stray spaces": lambda word: f" {word}\t",
    "unseen spaces": lambda word: f"\xa0{word}\u200b\u202f",
    "typographic minus": lambda word: word.replace("-", "−"),
    "non-breaking hyphen": lambda word: word.replace("-", "\u2011"),
}


def retyped(value, hand):
    if isinstance(value, dict):
        return {hand(key): item if key == "name" else retyped(item, hand) for key, item in value.items()}
    if isinstance(value, list):
        return [retyped(item, hand) for item in value]
    return hand(value) if isinstance(value, str) else value


@pytest.mark.parametrize("hand", HANDS)
@pytest.mark.parametrize("way_in", [resolve, forecast, advise])
def test_a_scenario_means_the_same_however_it_is_typed(way_in, hand):
    assert way_in(retyped(CLEAN, HANDS[hand])) == way_in(CLEAN)


def test_neither_the_order_of_keys_nor_a_point_in_the_seed_changes_the_output():
    one = play(attack({}), bo={"armor": {"energy": 1, "kinetic": 2}}, seed=4)
    other = play(attack({}), bo={"armor": {"kinetic": 2, "energy": 1}}, seed=4.0)
    assert json.dumps(one.raw) == json.dumps(other.raw)


def test_a_goal_may_be_in_any_case():
    assert advise(CLEAN, " Alive") == advise(CLEAN, "alive")


def test_a_name_stays_as_given_and_may_be_spelled_loosely():
    outcome = play(attack(on="old bo"), bo={"name": " Old\xa0BO"})
    assert outcome.target == outcome.bo["name"] == " Old\xa0BO"


def test_a_loose_name_that_two_fighters_fit_is_refused():
    assert play(attack(on="BO"), cy={"name": "BO"}).target == "BO"
    with refused('no fighter is named "bo"'):
        play(attack(on="bo"), cy={"name": "BO"})


@pytest.mark.parametrize(
    ("bo", "steps"),
    [
        ({"Fray": 10}, []),
        ({"armor": {"kinetic": 1, "Kinetic ": 2}}, []),
        ({"skills": {"athletics": 1, "Athletics": 2}}, []),
        ({}, [attack() | {"Do": "grapple"}]),
        ({}, [step("correct", "Bo", set={"damage": 1, "DAMAGE": 2})]),
    ],
)
def test_one_key_spelled_two_ways_is_refused(bo, steps):
    with refused("are one key, given twice"):
        play(*steps, bo=bo)
