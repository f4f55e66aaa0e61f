import pytest

from tests.rules.fights import END_TURN, HIT, MISS, attack, refused, step, swing
from tests.rules.firefights import DODGED, TOUGH, firefight, resumed, shoot

BURNS = step("end-turn", dice={"effect_damage": 9})
# Bo's target number here is 25 and whatever hampers him.
PROBE = shoot(MISS)


def struck(traits, dice, *later, **world):
    return firefight(shoot(HIT | dice, traits=traits.split()), *later, **world)


def break_free(roll, by="Bo", **keys):
    return step("break-free", by, dice={"attack": roll}, **keys)


@pytest.mark.parametrize(
    ("bo", "expected"),
    [
        ({}, 45),
        ({"armor": {"kinetic": 7, "energy": 3}}, 52),
        ({"size": "large"}, 75),
        ({"size": "very-large"}, 75),
        ({"size": "small"}, 15),
        ({"size": "very-small"}, 15),
        ({"kind": "synthmorph"}, 45),
    ],
)
def test_the_check_against_stun(bo, expected):
    assert struck("stun armor-piercing", {}, bo=bo).needed["stun"] == expected


@pytest.mark.parametrize(
    ("roll", "turns"),
    [
        (10, {}),
        (70, {"stunned": 1}),
        (60, {"stunned": 2}),
        (30, {"stunned": 3}),
        (77, {"stunned": 20, "incapacitated": 1}),
    ],
)
def test_how_long_a_stun_lasts(roll, turns):
    bo = struck("stun", {"stun": roll}, bo={"som_check": 20}).bo
    assert set(bo["conditions"]) == set(turns)
    assert bo.get("until", {}) == {name: 1 + count for name, count in turns.items()}


def test_knockdown_then_shock_then_stun_then_the_rest():
    fight = struck("pain stun shock knockdown", {"shock": 1, "stun": 1})
    assert list(fight.needed.items())[2:] == [("knockdown", 45), ("shock", 45), ("stun", 15), ("pain", 35)]


def test_traits_act_through_armor_but_not_on_the_unconscious():
    assert "stun" in struck("stun", {}, bo={"armor": {"kinetic": 30}}).needed
    fight = struck("stun pain entangling", {"damage": 2}, bo={"damage": 999})
    assert list(fight.needed) == ["attack", "defense"]


def test_knockdown_needs_a_hit_that_deals_damage():
    assert "knockdown" not in struck("knockdown pain", {}, gun="agonizer").needed


@pytest.mark.parametrize(
    ("bo", "check", "penalty"),
    [
        ({}, 45, 20),
        ({"ware": ["pain-tolerance-1"]}, 75, 10),
        ({"ware": ["pain-tolerance-2"]}, None, 0),
        ({"kind": "synthmorph"}, None, 0),
    ],
)
def test_pain_lasts_to_the_end_of_the_next_turn(bo, check, penalty):
    fight = firefight(shoot(HIT | {"pain": 1}), gun="agonizer", bo=bo)
    assert (fight.damage, fight.needed.get("pain")) == (0, check)
    later = [resumed(fight, *[END_TURN] * turns, PROBE).needed["defense"] for turns in range(3)]
    assert later == [25 - penalty, 25 - penalty, 25]


@pytest.mark.parametrize(("roll", "flees"), [(45, False), (46, True)])
def test_a_failed_check_against_pain_means_fleeing(roll, flees):
    assert ("flee" in struck("pain", {"pain": roll}).log) is flees


def test_pain_does_not_add_up():
    assert struck("pain", {}, shoot(traits=["pain"]), PROBE).needed["defense"] == 5


@pytest.mark.parametrize(("roll", "expected"), [(2, 45), (40, 35), (67, 25), (11, 25)])
def test_superiors_make_entangling_harder_to_avoid_and_to_escape(roll, expected):
    fight = struck("entangling", {"attack": roll, "entangling": 98})
    assert (fight.needed["entangling"], fight.bo["conditions"], fight.ada["holding"]) == (expected, ["grappled"], None)
    for rescue in ({}, {"by": "Cy", "targets": ["Bo"]}):
        assert resumed(fight, END_TURN, END_TURN, break_free(expected + 1, **rescue)).bo["conditions"] == ["grappled"]
        freed = resumed(fight, break_free(expected, **rescue)).bo
        assert (freed["conditions"], freed.get("effects")) == ([], None)


def test_a_good_check_avoids_being_entangled():
    assert struck("entangling", {"entangling": 45}).bo["conditions"] == []


def test_the_entangled_defend_badly_and_cannot_attack():
    fight = struck("entangling", {"entangling": 98})
    assert resumed(fight, PROBE).needed["defense"] == 25 - 30
    with refused("Bo"):
        resumed(fight, attack(by="Bo", on="Ada"))


def test_foam_is_harder_to_break_from_inside():
    fight = firefight(shoot(HIT | {"entangling": 98}), gun="freezer")
    assert resumed(fight, break_free(1)).needed["attack"] == 15
    assert resumed(fight, break_free(1, by="Cy", targets=["Bo"])).needed["attack"] == 45


@pytest.mark.parametrize(
    ("traits", "dice", "burnt"),
    [
        ("ignites", {"attack": 40}, 18),
        ("ignites", {"attack": 11}, 18),
        ("ignites", {"attack": 32}, 0),
        ("fire", {"attack": 40}, 0),
        ("ignites cone", {"attack": 40, "defense": 11}, 0),
    ],
)
def test_a_superior_success_sets_a_fire_that_passes_armor(traits, dice, burnt):
    assert struck(traits, dice, BURNS, BURNS, bo={"armor": {"kinetic": 60, "energy": 60}}).bo["damage"] == burnt


def test_a_fire_burns_until_it_is_put_out():
    alight = struck("ignites", {"attack": 40, "damage": 10})
    put_out = step("end-effect", targets=["Bo"], effect="burning")
    assert resumed(alight, BURNS, put_out, BURNS).bo["damage"] == 10 + 9


def test_no_trait_touches_whoever_dodges_a_cone():
    fight = struck("cone knockdown shock stun pain entangling", DODGED | {"damage": 10})
    assert (fight.damage, list(fight.needed)) == (5, ["attack", "defense"])


def club(*traits):
    return {"name": "Club", "damage": "2d10", "traits": list(traits)}


def test_the_traits_act_in_melee_too():
    dice = {"attack": 40, "defense": 98, "damage": 10, "stun": 1, "entangling": 1}
    fight = swing(club("stun", "pain", "entangling", "ignites"), dice, BURNS, bo=TOUGH)
    assert [fight.needed[check] for check in ("stun", "entangling", "pain")] == [45, 35, 45]
    assert fight.bo["damage"] == 10 + 9


def test_a_cone_in_melee_hurts_whoever_dodges():
    fight = swing(club("cone"), DODGED | {"damage": 10}, bo=TOUGH)
    assert (fight.hit, fight.damage) == (False, 5)


@pytest.mark.parametrize(("trait", "expected"), [("cone", 40), ("area", 60)])
def test_only_a_cloud_takes_several_in_melee_at_no_cost(trait, expected):
    assert swing(club(trait), {"attack": [98, 98]}, on=["Bo", "Cy"]).needed["attack"] == expected


def test_a_cone_makes_a_called_shot_in_melee_but_a_cloud_does_not():
    assert swing(club("cone"), called_shot="knockdown").needed["attack"] == 50
    with refused("area"):
        swing(club("area"), called_shot="knockdown")


@pytest.mark.parametrize(
    ("environment", "damage", "said"), [("vacuum", 10, "Nothing burns"), ("underwater", 19, "douses")]
)
def test_nothing_burns_in_vacuum_and_water_is_left_to_the_gm(environment, damage, said):
    fight = struck("ignites", {"attack": 40, "damage": 10}, BURNS, environment=environment)
    assert (fight.bo["damage"], said in fight.log) == (damage, True)
