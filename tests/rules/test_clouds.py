"""Gas, glare and splashes: who is caught, how a dose gets in, and when it starts."""

import pytest

from pyengine import forecast
from tests.rules.fights import ADA, BO, END_TURN, HIT, play, refused, step
from tests.rules.firefights import DODGED, GUNNER, blast, firefight, shoot

COATED = {"worn": ["immunogenic"]}
OPEN_DODGE = {"area_dodge_is_opposed": False}


def starts(fighter):
    return [dose["starts"] for dose in fighter.get("doses", ())]


def spray(toxin, gun="sprayer"):
    return {"id": gun, "toxin": toxin}


@pytest.mark.parametrize(
    ("grenade", "toxin", "bo", "turns"),
    [
        ("gas-smoke", "twitch", {}, [1]),
        ("gas-smoke", "twitch", COATED, [1]),
        ("gas-smoke", "neuropath", {}, [2]),
        ("gas-smoke", "neuropath", COATED, []),
        ("gas-smoke", "twitch", {"sealed": True}, []),
        ("gas-smoke", "factor-dust", {}, [2]),
        ("splash", "twitch", {}, [2]),
        ("splash", "twitch", COATED, []),
        ("splash", "flight", COATED, []),
    ],
)
def test_only_what_is_breathed_in_starts_in_the_same_turn(grenade, toxin, bo, turns):
    assert starts(firefight(blast(HIT, grenade, toxin=toxin), bo=bo).bo) == turns


@pytest.mark.parametrize(
    ("gun", "dice", "bo", "turns"),
    [
        (spray("cr-gas"), HIT, COATED, []),
        (spray("cr-gas", "medium-pistol") | {"ammo": "splash"}, HIT, COATED, []),
        (spray("cr-gas"), DODGED, {}, []),
        (spray("cr-gas", "vortex-ring-gun"), HIT, COATED, [1]),
        (spray("cr-gas", "vortex-ring-gun"), DODGED, {}, [1]),
        (spray("cr-gas", "vortex-ring-gun"), DODGED, {"cover": "minor"}, []),
    ],
)
def test_a_gun_squirts_a_toxin_or_blows_it(gun, dice, bo, turns):
    assert starts(firefight(shoot(dice), gun=gun, bo=bo).bo) == turns


@pytest.mark.parametrize(
    ("keys", "turns"),
    [({"effect": "twitch"}, [2]), ({"effect": "twitch", "inhaled": True}, [1]), ({"effect": "flight"}, [1])],
)
def test_the_gm_says_how_a_dose_got_in(keys, turns):
    assert starts(play(step("effect", targets=["Bo"], **keys)).bo) == turns


def test_only_a_gas_can_be_breathed_in():
    with refused("nothing that is breathed in"):
        play(step("effect", targets=["Bo"], effect="btx2", inhaled=True))


@pytest.mark.parametrize(
    ("grenade", "keys", "caught"),
    [
        ("gas-smoke", {}, True),
        ("gas-smoke", {"from_blast": 18}, True),
        ("gas-smoke", {"from_blast": 19}, False),
        ("gas-smoke", {"near_cover": True}, False),
        ("gas-smoke", {"overrule": "miss"}, False),
        ("splash", {}, False),
    ],
)
def test_only_cover_or_the_edge_is_a_way_out_of_a_cloud(grenade, keys, caught):
    fight = firefight(blast(DODGED, grenade, toxin="twitch", **keys))
    assert (fight.hit, bool(starts(fight.bo))) == (caught, caught)


def test_a_dodge_that_can_change_nothing_is_not_rolled_and_the_odds_agree():
    throw = blast(DODGED, "dazzler")
    assert firefight(throw).rolls.get("defense") is None
    assert forecast({"fighters": [ADA | GUNNER, BO], "steps": [throw | {"dice": {}}]})["results"][0]["hit"] == "1"


@pytest.mark.parametrize(("ware", "stress", "traumas"), [([], 7, 1), (["medichines"], 4, 0), (["alien-mind"], 0, 0)])
def test_flight_rolls_its_stress(ware, stress, traumas):
    panic = END_TURN | {"dice": {"toxin": 90, "stress": 7, "trauma": 0}}
    bo = play(step("effect", targets=["Bo"], effect="flight"), panic, bo={"ware": ware}).bo
    assert (bo.get("stress", 0), bo.get("traumas", 0)) == (stress, traumas)


@pytest.mark.parametrize(
    ("toxin", "test", "needed"),
    [
        ("flight", step("stress", value=1, fear=True), 45 - 30),
        ("flight", step("stress", value=1), 45),
        ("cr-gas", step("test", skill="perceive", sense="sight"), 30 - 30),
        ("cr-gas", step("test", skill="perceive", sense="hearing"), 30 - 20),
    ],
)
def test_a_toxin_weighs_on_the_tests_that_it_names(toxin, test, needed):
    dosed = {"doses": [{"toxin": toxin, "starts": 0}]}
    assert play(test | {"targets": ["Bo"]}, bo=dosed).needed["test"] == needed


@pytest.mark.parametrize(
    ("hours", "penalty", "helpless"), [(1, -5, False), (5, -25, False), (6, -30, True), (20, -40, True)]
)
def test_disruptor_worsens_by_the_hour(hours, penalty, helpless):
    dose = step("effect", targets=["Bo"], effect="disruptor")
    bo = play(dose, step("wait", turns=1200 * hours + 2), bo={"durability": 30}).bo
    assert (bo["effects"][0].get("modifier", -5), "incapacitated" in bo["conditions"]) == (penalty, helpless)


@pytest.mark.parametrize(("attack", "gun"), [(blast, "medium-pistol"), (shoot, "shredder")], ids=["a blast", "a cone"])
def test_a_table_may_let_any_success_dodge_an_area_attack(attack, gun):
    beaten = attack({"attack": 20, "defense": 10})
    assert [firefight(beaten, gun=gun, settings=each).hit for each in ({}, OPEN_DODGE)] == [True, False]


def test_that_switch_leaves_a_plain_shot_alone_and_reaches_the_odds():
    assert firefight(shoot({"attack": 20, "defense": 10}), settings=OPEN_DODGE).hit
    scenario = {"fighters": [ADA | GUNNER | {"ranged": ["shredder"]}, BO], "steps": [shoot({})], "settings": OPEN_DODGE}
    # 71 of 100 attack rolls succeed, and 74 of 100 defenses fail.
    assert forecast(scenario)["results"][0]["hit"] == "2627/5000"


@pytest.mark.parametrize(("toxin", "turns"), [("twitch", [2]), ("flight", [])])
def test_nobody_breathes_a_gas_in_vacuum(toxin, turns):
    assert starts(firefight(blast(HIT, "gas-smoke", toxin=toxin), environment="vacuum").bo) == turns


def test_a_reminder_is_only_for_a_dose_that_it_is_true_of():
    log = play(
        step("effect", targets=["Bo"], effect="nervex"), END_TURN, END_TURN, bo={"ware": ["medichines", "nanophages"]}
    ).log
    assert ("Nervex takes hold" in log, "kills" in log, "nanophages" in log) == (True, False, False)
