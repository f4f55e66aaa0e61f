"""Modifiers that depend on what else is going on: a touch with a called shot, a boost with a point, and first aid."""

import pytest

from tests.rules.fights import attack, harm, play, refused, step

BLEEDING = {"damage": 50, "wounds": 2, "conditions": ["bleeding"]}
BOOSTED = {"boosts": {"som": 2}, "pools": {"vigor": 1}}


@pytest.mark.parametrize(
    ("shot", "needed"), [("knockdown", 50), ("redirect", 50), ("disarm", 50), ("specific-target", 70)]
)
def test_a_touch_is_no_help_to_a_called_shot_that_takes_force(shot, needed):
    assert play(attack(touch_only=True, called_shot=shot)).needed["attack"] == needed


def test_a_printed_attack_that_hurts_by_touch_has_the_bonus_once():
    armed = {"weapons": [{"name": "Maw", "skill": 80, "damage": "1d10", "traits": ["touch"], "printed": True}]}
    assert [play(attack(weapon="Maw", touch_only=each), ada=armed).needed["attack"] for each in (False, True)] == [
        80,
        80,
    ]


@pytest.mark.parametrize(("spend", "needed"), [(None, 70), ("plus-20", 80), ("flip", 60), ("upgrade", 60)])
def test_a_point_takes_the_place_of_a_boost(spend, needed):
    assert play(attack(spend={"attack": spend}), ada=BOOSTED).needed["attack"] == needed


def test_stunned_is_only_ten_on_a_mental_test():
    stunned = {"conditions": ["stunned"], "skills": {"medicine:paramedic": 60}}
    aid = attack({"stabilize": 1}, do="stabilize")
    assert play(aid, ada=stunned, bo=BLEEDING | {"wounds": 0}).needed["stabilize"] == 50
    blind = play(attack({"attack": 0, "defense": 98}), ada={"conditions": ["stunned", "blinded"]})
    assert (blind.needed["perceive"], blind.needed["attack"]) == (20, 0)


def test_first_aid_takes_the_patients_wounds_and_gets_harder_with_each_failure():
    def aid(roll, by="Ada"):
        return attack({"stabilize": roll}, by=by, do="stabilize", skill=60)

    tries = [aid(90), aid(90, by="Cy"), aid(5)]
    outcome = play(*tries, bo=BLEEDING)
    assert [each["results"][0]["needed"]["stabilize"] for each in outcome.raw["steps"]] == [40, 30, 20]
    assert "failed_aid" not in outcome.bo
    assert play(aid(90), bo=BLEEDING | {"wounds_ignored": 1}).needed["stabilize"] == 50


def test_failures_to_wake_and_to_stabilize_are_counted_apart():
    asleep = {"conditions": ["unconscious", "bleeding"], "failed_aid": {"bleeding": 3}, "int": 20}
    shake = step("wake", targets=["Bo"], dice={"wake": 90})
    assert [each["results"][0]["needed"]["wake"] for each in play(shake, shake, bo=asleep).raw["steps"]] == [30, 20]


def test_a_stimulant_wakes_only_a_biomorph():
    with refused("a stimulant wakes only a biomorph"):
        play(step("wake", targets=["Bo"], stimulant=True), bo={"kind": "synthmorph", "conditions": ["unconscious"]})


def test_direct_harm_has_a_label_and_is_never_below_zero():
    assert "Direct harm to Bo (a fall)." in play(harm(3, source="a fall")).log
    for amount in ("-5", "−5", "1d6-7"):
        with refused("damage: must be 0 or more"):
            play(harm(amount))


def test_correcting_a_pool_takes_points_out_and_leaves_its_size():
    def pool(**patch):
        ada = play(step("correct", "Ada", set=patch), ada={"pools": {"vigor": 3}}).ada
        return ada["pools"]["vigor"], ada.get("pool_max", ada["pools"])["vigor"]

    assert pool(pools={"vigor": 2}) == (2, 3)
    assert pool(pools={"vigor": 4}) == (4, 4)
    twice = [step("correct", "Ada", set={"pools": {"vigor": points}}) for points in (2, 5)]
    assert play(*twice, ada={"pools": {"vigor": 3}}).ada["pools"] == {"vigor": 5}
    assert pool(pools={"vigor": 2}, pool_max={"vigor": 2}) == (2, 2)
