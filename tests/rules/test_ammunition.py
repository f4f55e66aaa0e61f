import pytest

from tests.rules.fights import HIT, MISS, refused, step
from tests.rules.firefights import DODGED, STATIC, firefight, rounds, shoot

ARMORED = {"armor": {"kinetic": 5, "energy": 3}}
SYNTH = {"kind": "synthmorph"}
HEAP = {"id": "seeker-pistol", "grenade": "heap"}


def pistol(ammo, **keys):
    return {"id": "medium-pistol", "ammo": ammo, **keys}


@pytest.mark.parametrize(
    ("ammo", "dice", "damage", "checks"),
    [
        ("standard", "2d10", 11 - 5, {}),
        ("accushot", "2d10", 11 - 5, {}),
        ("armor-piercing", "1d10", 5 - 3, {}),
        ("biter", "2d10+1d6", 15 - 5, {}),
        ("bug", "2d10", 11 - 5, {}),
        ("capsule", "2d10", 6 - 5, {}),
        ("hollow-point", "2d10+1d6", 15 - 5, {}),
        ("homing", "2d10", 11 - 5, {}),
        ("jammer", None, 0, {}),
        ("plastic", "2d10", 6 - 5, {"stun": 50}),
        ("proximity", "2d10+1d6", 15 - 5, {}),
        ("reactive-armor-piercing", "2d10", 11 - 3, {}),
        ("splash", None, 0, {}),
        ("zap", "2d10", 6 - 5, {"shock": 48}),
    ],
)
def test_each_round_with_static_damage(ammo, dice, damage, checks):
    fight = firefight(shoot(), gun=pistol(ammo), bo=ARMORED, settings=STATIC)
    assert (fight.hit, fight.damage_dice, fight.damage) == (True, dice, damage)
    assert fight.needed == {"attack": 70, "defense": 25} | checks


@pytest.mark.parametrize(
    ("gun", "static"),
    [("holdout", 9), ("machine-gun", 19), ("battle-laser", 21), ("plasma-rifle", 32), ("stunner", 4), (HEAP, 29)],
)
def test_static_damage_is_the_printed_figure(gun, static):
    assert firefight(shoot(), gun=gun, settings=STATIC).damage == static


def test_static_damage_counts_each_added_die():
    auto = shoot({"attack": 40, "defense": 90}, mode="fa", concentrate="damage", meters=5)
    assert firefight(auto, gun="shredder", settings=STATIC).damage == 17 + 12 + 6 + 4


@pytest.mark.parametrize(
    ("gun", "keys", "roll", "dice"),
    [
        ("holdout", {}, 2, "1d6"),
        ("holdout", {"meters": 26}, 2, "1d6"),
        ("medium-pistol", {"meters": 31}, 40, "1d10+1d6"),
        ("medium-pistol", {"meters": 31, "mode": "fa", "concentrate": "damage"}, 2, "2d10"),
        ("holdout", {"meters": 26, "mode": "bf", "concentrate": "damage"}, 2, "1d6"),
    ],
)
def test_dice_are_lost_before_superiors_add_theirs(gun, keys, roll, dice):
    fight = firefight(shoot({"attack": roll, "defense": 90}, **keys), gun={"id": gun, "ammo": "armor-piercing"})
    assert fight.damage_dice == dice


@pytest.mark.parametrize(("meters", "expected"), [(1, 70), (500, 60)])
def test_accushot_leaves_a_prone_target_harder_to_hit(meters, expected):
    fight = firefight(shoot(meters=meters), gun=pistol("accushot"), bo={"conditions": ["prone"]})
    assert (fight.needed["attack"], fight.damage_dice) == (expected, "2d10")


@pytest.mark.parametrize("ammo", ["plastic", "zap"])
def test_a_soft_round_only_dents_a_synthmorph(ammo):
    fight = firefight(shoot(HIT | {"damage": 9}), gun=pistol(ammo), bo=SYNTH)
    assert (fight.damage, set(fight.needed)) == (5, {"attack", "defense"})


@pytest.mark.parametrize(
    ("dice", "damage"),
    [
        ({"attack": 67}, 4),
        ({"attack": 98}, 4),
        (DODGED, 4),
        ({"attack": 11, "defense": 22}, 4),
        ({"attack": 65}, 0),
        ({"attack": 77}, 0),
        ({"attack": 99}, 0),
    ],
)
def test_a_proximity_round_hurts_on_a_near_miss(dice, damage):
    fight = firefight(shoot(dice | {"damage": 9}, cover="major"), gun=pistol("proximity"), bo=ARMORED)
    assert (fight.hit, fight.damage) == (False, damage)


@pytest.mark.parametrize(
    ("ammo", "dice", "dosed"),
    [
        ("capsule", HIT | {"damage": 11}, True),
        ("capsule", HIT | {"damage": 10}, False),
        ("capsule", MISS, False),
        ("splash", HIT, True),
        ("standard", HIT | {"damage": 20}, False),
    ],
)
def test_a_capsule_has_to_get_through_and_a_splash_only_to_land(ammo, dice, dosed):
    fight = firefight(shoot(dice), gun=pistol(ammo, toxin="twitch"), bo=ARMORED)
    assert [dose["toxin"] for dose in fight.bo.get("doses", [])] == (["twitch"] if dosed else [])


@pytest.mark.parametrize(("dice", "dosed"), [(HIT, True), (DODGED, False)])
def test_a_sprayer_doses_whoever_does_not_dodge(dice, dosed):
    assert ("doses" in firefight(shoot(dice), gun={"id": "sprayer", "toxin": "twitch"}).bo) is dosed


@pytest.mark.parametrize("ammo", ["bug", "jammer"])
def test_what_is_only_shown_is_logged(ammo):
    assert "The round " in firefight(shoot(), gun=pistol(ammo)).log


@pytest.mark.parametrize(
    ("gun", "keys", "roll", "damage"),
    [
        (HEAP, {}, 2, 22 - 3),
        (HEAP, {"meters": 76}, 2, 22 - 3),
        ("seeker-pistol", {"grenade": "heap"}, 11, 44 - 3),
        (HEAP | {"id": "disposable-launcher"}, {}, 2, 44 - 3),
        (HEAP | {"id": "disposable-launcher"}, {}, 11, 88 - 3),
    ],
)
def test_heap_is_a_shot_that_a_missile_doubles(gun, keys, roll, damage):
    dice = {"attack": roll, "defense": 90, "damage": 10, "knockdown": 90}
    fight = firefight(shoot(dice, **keys), gun=gun, bo=ARMORED)
    assert (fight.damage_dice, fight.damage, fight.bo["conditions"]) == ("3d10+12", damage, ["prone"])


def test_heap_that_is_dodged_does_nothing():
    fight = firefight(shoot(DODGED), gun=HEAP)
    assert (fight.damage, rounds(fight.ada)) == (0, [7])


def test_loading_other_rounds_fills_the_gun():
    fight = firefight(shoot(mode="fa"), step("load", "Ada", ammo="biter"), shoot())
    assert (fight.damage_dice, rounds(fight.ada)) == ("2d10+1d6", [15])


@pytest.mark.parametrize(
    ("gun", "wrong", "message"),
    [
        (pistol("silver"), shoot(), "ammo"),
        ({"id": "shredder", "ammo": "biter"}, shoot(), "except in a firearm"),
        ({"name": "Bow", "damage": "1d6", "ammo": "biter"}, shoot(), "except in a firearm"),
        (HEAP | {"ammo": "zap"}, shoot(), "accushot or homing"),
        ("stunner", step("load", "Ada", ammo="zap"), "except in a firearm"),
        (HEAP, shoot(meters=2), "2 m or less"),
        (HEAP | {"grenade": "frag"}, shoot(), "Only HEAP"),
    ],
)
def test_a_round_that_does_not_fit(gun, wrong, message):
    with refused(message):
        firefight(wrong, gun=gun)
