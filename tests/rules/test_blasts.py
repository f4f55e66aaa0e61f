import pytest

from pyengine import resolve
from tests.rules.fights import HIT, refused, step
from tests.rules.firefights import DODGED, STATIC, blast, each, firefight, needed, rounds

BOTH = ["Bo", "Cy"]
TEN = HIT | {"damage": 10}
SEEKER = {"id": "seeker-pistol", "grenade": "frag"}


def launch(dice=HIT, weapon="seeker-pistol", **keys):
    return blast(dice, **{"grenade": None, "weapon": weapon} | keys)


@pytest.mark.parametrize(
    ("keys", "world", "expected"),
    [
        *(({"meters": far}, {}, it) for far, it in {2: 60, 10: 50, 15: 40, 16: 30, 31: 20}.items()),
        ({"meters": 30}, {"gravity": 0.5}, 40),
        ({"meters": 300}, {"gravity": 0}, 40),
        ({"meters": 25}, {"ada": {"skills": {}, "som": 25}}, 15),
        ({"moving": True, "indirect": True, "from_cover": True, "modifier": 5}, {}, 5),
        ({"meters": 15}, {"bo": {"size": "large", "conditions": ["prone"], "cover": "major"}}, 40),
    ],
)
def test_what_a_throw_needs(keys, world, expected):
    assert firefight(blast(**keys), **world).needed["attack"] == expected


@pytest.mark.parametrize(("ammo", "expected"), [("standard", 80), ("homing", 90), ("accushot", 100)])
def test_a_seeker_gains_from_an_aim(ammo, expected):
    fight = firefight(step("aim", "Ada", targets=["Bo"]), launch(meters=76), gun=SEEKER | {"ammo": ammo})
    assert (fight.needed["attack"], fight.damage_dice, rounds(fight.ada)) == (expected, "3d10+6", [7])


@pytest.mark.parametrize(
    ("grenade", "keys", "damage", "knockdown"),
    [
        ("frag", {"from_blast": 5}, 16 - 10, True),
        ("frag", {"from_blast": 6}, 16 - 12, False),
        ("frag", {"from_blast": 6, "size": "missile"}, 32 - 12, False),
        ("frag", {"from_blast": 2, "falloff": 7}, 16 - 14, True),
        ("high-explosive", {"from_blast": 9}, 20 - 18, True),
        ("high-explosive", {"from_blast": 11, "size": "missile"}, 40 - 22, False),
        ("plasmaburst", {}, 20, False),
        ("thermobaric", {"from_blast": 10}, 16, True),
        ("thermobaric", {"from_blast": 11}, 16 - 2, False),
        ("thermobaric", {"from_blast": 20, "size": "standard"}, 16, True),
        ("thermobaric", {"from_blast": 21, "size": "missile"}, 16 - 2, False),
        ("thermobaric", {"from_blast": 5, "radius": 3}, 16 - 4, False),
    ],
)
def test_damage_falls_off_and_traits_stop_at_the_radius(grenade, keys, damage, knockdown):
    fight = firefight(blast(TEN, grenade, **keys))
    assert (fight.hit, fight.damage, "knockdown" in fight.needed) == (True, damage, knockdown)


@pytest.mark.parametrize(("grenade", "meters", "damage"), [("frag", 1, 6), ("thermobaric", 11, 6)])
def test_a_blast_in_vacuum(grenade, meters, damage):
    assert firefight(blast(TEN, grenade, from_blast=meters), environment="vacuum").damage == damage


@pytest.mark.parametrize(("grenade", "meters"), [("frag", 8), ("thermobaric", 18), ("dazzler", 51)])
def test_nobody_dodges_what_does_not_reach_them(grenade, meters):
    fight = firefight(blast(TEN, grenade, from_blast=meters))
    assert (fight.hit, fight.damage, fight.needed) == (False, 0, {"attack": 50})


@pytest.mark.parametrize(("roll", "damage"), [(70, 36 - 4), (60, 36 - 8), (30, 36 - 16), (77, 36 - 16)])
def test_a_failed_throw_scatters(roll, damage):
    dice = {"attack": roll, "scatter": 2, "defense": 90, "damage": 30}
    assert firefight(blast(dice, modifier=-30)).damage == damage


@pytest.mark.parametrize(
    ("dice", "keys", "expected"),
    [
        (DODGED, {}, (False, 10 - 3)),
        (DODGED, {"from_blast": 3}, (False, 7 - 3)),
        (DODGED, {"near_cover": True}, (False, 0)),
        ({"attack": 11, "defense": 22}, {"from_blast": 3}, (False, 17 - 3)),
        ({"attack": 70, "scatter": 1, "defense": 1}, {}, (False, 9 - 3)),
        ({"attack": 20, "defense": 10}, {"near_cover": True}, (True, 20 - 3)),
        (HIT, {"overrule": "miss"}, (False, 10 - 3)),
        (DODGED, {"overrule": "hit"}, (True, 20 - 3)),
    ],
)
def test_a_dodge_halves_what_is_left_before_armor(dice, keys, expected):
    fight = firefight(blast(dice | {"damage": 10}, "plasmaburst", **keys), bo={"armor": {"energy": 5, "kinetic": 9}})
    assert (fight.hit, fight.damage) == expected


def test_one_damage_roll_serves_everyone():
    fight = firefight(blast({"attack": 40, "defense": [90, 90]}, on=BOTH, from_blast=[0, 3]))
    near, far = each(fight, "damage")
    assert (near - far, each(fight, "damage_dice")) == (6, ["3d10+1d6+6"] * 2)


def test_a_point_on_the_throw_is_paid_once():
    throw = blast({"attack": 91, "defense": [90, 90], "damage": 10}, on=BOTH, spend={"attack": "flip"})
    fight = firefight(throw, ada={"pools": {"vigor": 2}})
    assert (each(fight, "damage"), fight.ada["pools"]) == ([16, 16], {"vigor": 1})


def test_any_defense_that_succeeds_dodges_a_trap():
    fight = firefight(blast({"defense": [1, 16], "damage": 10}, by=None, on=BOTH))
    assert (needed(fight, "attack"), each(fight, "damage")) == ([None, None], [8, 16])


@pytest.mark.parametrize("stance", ["full-defense", "aggressive"])
def test_the_throw_ends_the_stance_of_a_thrower_who_is_caught(stance):
    fight = firefight(blast({"attack": 2}, on=["Ada", "Bo"]), ada={"conditions": [stance]})
    assert needed(fight, "defense") == [20, 25]


@pytest.mark.parametrize(
    ("grenade", "keys", "damage"),
    [("frag", {}, 23), ("frag", {"size": "missile", "from_blast": 3}, 40), ("stun", {}, 5), ("thermobaric", {}, 17)],
)
def test_static_damage(grenade, keys, damage):
    assert firefight(blast(HIT, grenade, **keys), settings=STATIC).damage == damage


def test_a_disposable_launcher_fires_one_missile():
    missile = launch(TEN, "disposable-launcher", grenade="frag")
    assert firefight(missile, gun="disposable-launcher").damage == 32
    with refused("single-use"):
        firefight(missile, missile, gun="disposable-launcher")


@pytest.mark.parametrize(
    ("grenade", "dice", "checks"),
    [
        ("stun", HIT, ["knockdown", "shock", "blinding"]),
        ("stun", DODGED, []),
        ("stun-overload", HIT, ["blinding", "pain"]),
        ("dazzler", HIT, ["blinding"]),
        ("dazzler", DODGED, ["blinding"]),
        ("gas-smoke", HIT, []),
    ],
)
def test_traits_act_on_whoever_does_not_escape(grenade, dice, checks):
    assert list(firefight(blast(dice, grenade)).needed) == ["attack", "defense", *checks]


def test_an_emp_hurts_and_hampers_only_a_swarm():
    pulse = blast({"attack": 2, "defense": [90, 90], "damage": 10}, "emp", on=BOTH)
    assert each(firefight(pulse, bo={"swarm": True}), "damage") == [10, 0]
    assert needed(firefight(pulse, pulse, bo={"swarm": True}), "defense") == [15, 15]


def test_a_swarm_takes_half_of_any_other_blast():
    assert firefight(blast(TEN), bo={"swarm": True}).damage == 8


def test_a_splash_has_five_doses_for_those_inside_it():
    crowd = [{"name": name, "durability": 30, "conditions": ["surprised"]} for name in "ABCDEFG"]
    trap = step("blast", targets=list("ABCDEFG"), grenade="splash", toxin="twitch", from_blast={"A": 11})
    fighters = resolve({"fighters": crowd, "steps": [trap]})["fighters"]
    assert "".join(fighter["name"] for fighter in fighters if "doses" in fighter) == "BCDEF"


def test_grenades_that_are_listed_are_counted():
    assert firefight(blast(), ada={"grenades": {"frag": 2, "stun": 1}}).ada["grenades"] == {"frag": 1, "stun": 1}


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (blast(grenade=None), "grenade.*required"),
        (blast(grenade="frog"), "frag"),
        (blast(grenade="heap"), "no blast"),
        (blast(size="huge"), "size"),
        (blast(on=[]), "unless the mark"),
        (blast({}, on=["Bo", "Bo"]), "only once"),
        (blast(from_blast=-1), "from_blast"),
        (blast(from_blast=[1, 2]), "from_blast"),
        (blast(from_blast={"Cy": 1}), "from_blast"),
        (blast({"damage": [9, 9]}, on=BOTH), "damage.*a single value"),
        (blast({"attack": 98, "scatter": 11}), "between 1 and 10"),
        (blast(radius=2), "uniform"),
        (blast(falloff=1), "only rise"),
        (blast(falloff=21), "falloff"),
        (blast(grenade="stun", radius=11), "only shrink"),
        (blast(grenade="stun", falloff=4), "centered"),
        (blast(toxin="twitch"), "gas or splash"),
        (launch(by=None), "by.*required"),
        (launch(meters=2), "2 m or less"),
        (launch(grenade="heap"), "fires no blast"),
        (launch(weapon="holdout", grenade="frag"), "fires no blast"),
    ],
)
def test_a_blast_that_is_refused(wrong, message):
    with refused(message):
        firefight(wrong, gun=[SEEKER, "holdout"])


def test_part_of_a_meter_counts_and_the_loss_is_rounded_down():
    fight = firefight(blast({"attack": 2, "damage": 10, "defense": [98, 98]}, on=BOTH, from_blast=[1.5, 2.3]))
    assert each(fight, "damage") == [13, 12]


def test_a_steps_skill_takes_the_place_of_guns_or_athletics():
    assert [firefight(it, gun=SEEKER).needed["attack"] for it in (launch(skill=35), blast(skill=85))] == [35, 85]


def test_lotus_helps_against_a_splash_but_not_against_gas():
    fights = (firefight(blast(grenade=it), bo={"worn": ["lotus"]}) for it in ("splash", "gas-smoke"))
    assert [fight.needed["defense"] for fight in fights] == [55, 25]
