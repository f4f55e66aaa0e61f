import pytest

from tests.rules.fights import END_TURN, HIT, attack, harm, play, refused, step, swing

CRITICAL = {"attack": 11, "defense": 98}
SWARM = {"swarm": True, "wound_threshold": 1}
# Dice, static damage and reach, as the book prints them.
CHAPTER = {
    "claws": ("2d6", 7, 0),
    "eelware": ("1d6", 4, 0),
    "piston-spike": ("2d10", 11, 0),
    "spur": ("2d6+3", 10, 0),
    "club": ("1d10", 6, 10),
    "densiplast-gloves": ("1d6+2", 6, 0),
    "diamond-axe": ("2d10+3", 14, 10),
    "extendable-baton": ("1d10", 6, 0),
    "flex-cutter": ("1d10+3", 9, 0),
    "knife": ("1d10+2", 8, 0),
    "monofilament-sword": ("2d10+2", 13, 10),
    "monowire-garrote": ("3d10", 17, 0),
    "piston-spear": ("2d10+2", 13, 20),
    "shock-baton": ("1d10", 6, 10),
    "shock-glove": ("1d6", 4, 0),
    "vibroblade": ("1d10+1d6", 9, 0),
    "wasp-knife": ("1d10+2", 8, 0),
    "chain": ("1d10", 6, 10),
    "bottle": ("1d6-1", 3, 0),
    "plasma-torch": ("2d10+8", 19, 0),
}


@pytest.mark.parametrize("weapon", CHAPTER)
def test_each_weapon_has_the_books_figures(weapon):
    skilled = {"skills": {"Exotic: Monowire Garrote": 60}}
    outcome = swing(weapon, HIT, ada=skilled, settings={"static_damage": True})
    assert (outcome.damage_dice, outcome.damage, outcome.needed["attack"] - 60) == CHAPTER[weapon]


def test_static_damage_rounds_each_added_die_up():
    dice = {"attack": 40, "defense": 98}
    outcome = swing("claws", dice, aggressive="damage", charging=True, settings={"static_damage": True})
    assert outcome.damage == 7 + 6 + 4 + 4


def test_each_superior_adds_a_d6():
    assert play(attack({"attack": 40, "defense": 98})).damage_dice == "2d6"
    assert play(attack({"attack": 67, "defense": 98}, modifier=10)).damage_dice == "3d6"


def test_a_critical_doubles_the_total_before_armor_and_adds_no_die():
    outcome = swing("knife", {"attack": 44, "defense": 98, "damage": 3}, bo={"armor": {"kinetic": 4}})
    assert (outcome.damage_dice, outcome.damage) == ("1d10+2", 6)


@pytest.mark.parametrize(
    ("ada", "dice"),
    [
        ({"kind": "synthmorph"}, "2d6"),
        ({"ware": ["muscle-augmentation", "lethal"]}, "3d6"),
        ({"morph": "reaper", "ware": ["pneumatics"]}, "3d6"),
        ({"size": "large"}, "1d10+1d6"),
        ({"size": "very-large"}, "2d10+1d6"),
        ({"worn": ["envirosuit"]}, "2d6"),
    ],
)
def test_the_body_adds_dice(ada, dice):
    assert play(attack(HIT), ada=ada).damage_dice == dice


def test_a_small_attacker_deals_half_after_doubling():
    assert play(attack(HIT | {"damage": 5}), ada={"size": "small"}).damage == 3
    assert play(attack(CRITICAL | {"damage": 5}), ada={"size": "small"}).damage == 5
    assert play(attack(CRITICAL | {"damage": 5}), ada={"size": "very-small"}).damage == 1


def test_a_printed_attack_takes_no_ware_or_size():
    bite = {"name": "Bite", "damage": "1d10", "printed": True}
    assert swing(bite, HIT | {"damage": 7}, ada={"size": "small", "ware": ["lethal"]}).damage == 7


def test_a_weapon_of_ones_own():
    whip = {"name": "Whip", "damage": "unarmed+1d10", "skill": "exotic:whip", "traits": ["reach-20", "Armor Piercing"]}
    outcome = swing(whip, HIT | {"damage": 9}, ada={"skills": {"exotic:whip": 45}}, bo={"armor": {"kinetic": 7}})
    assert (outcome.needed["attack"], outcome.damage_dice, outcome.damage) == (65, "1d10+1d6", 5)


@pytest.mark.parametrize(
    "weapon", ["piston-spike", "piston-spear", "monofilament-sword", "diamond-axe", "monowire-garrote"]
)
def test_the_chapters_piercing_weapons_halve_armor(weapon):
    dice = HIT | {"damage": 10}
    assert swing(weapon, dice).damage - swing(weapon, dice, bo={"armor": {"kinetic": 7}}).damage == 4


def test_armor_is_kinetic_except_against_a_plasma_torch():
    armored = {"armor": {"energy": 3, "kinetic": 9}}
    assert swing("club", HIT | {"damage": 8}, bo=armored).damage == 0
    assert swing("plasma-torch", HIT | {"damage": 2}, bo=armored).damage == 8


@pytest.mark.parametrize(
    ("bo", "through"),
    [
        ({"ware": ["bioweave"]}, 17),
        ({"ware": ["bioweave"], "armor": {"kinetic": 5}}, 15),
        ({"morph": "fury", "ware": ["bioweave"]}, 17),
        ({"morph": "synth", "ware": ["light-combat-armor"]}, 8),
        ({"worn": ["armor-coat", "impact"]}, 11),
    ],
)
def test_armor_adds_up_and_a_given_figure_is_final(bo, through):
    assert play(harm(20, armor="kinetic"), bo=bo).damage == through


def test_ware_adds_to_a_morphs_durability_but_not_to_a_given_one():
    tough = {"morph": "splicer", "ware": ["hardened-skeleton", "toughness-2"]}
    assert "unconscious" not in play(harm(1), bo=tough | {"durability": None, "damage": 43}).bo["conditions"]
    assert "unconscious" in play(harm(1), bo=tough | {"durability": 44, "damage": 43}).bo["conditions"]


@pytest.mark.parametrize(("durability", "threshold"), [(35, 7), (37, 7), (38, 8), (2, 1)])
def test_the_wound_threshold_is_a_fifth_to_the_nearest(durability, threshold):
    assert play(harm(threshold), bo={"durability": durability}).wounds == 1
    assert play(harm(threshold - 1), bo={"durability": durability}).wounds == 0


@pytest.mark.parametrize(
    ("damage", "roll", "needed", "conditions"),
    [(10, 35, 35, []), (10, 36, 35, ["prone"]), (20, 25, 25, ["prone"]), (20, 26, 25, ["unconscious", "prone"])],
)
def test_wounds_call_for_a_som_check_that_counts_them(damage, roll, needed, conditions):
    outcome = play(harm(damage, {"wound": roll}))
    assert (outcome.needed, outcome.bo["conditions"]) == ({"wound": needed}, conditions)


def test_a_check_that_could_change_nothing_is_not_rolled():
    assert play(harm(10), bo={"conditions": ["prone"]}).needed == {}
    assert play(harm(20), bo={"conditions": ["unconscious"]}).needed == {}
    assert play(harm(1), bo={"damage": 50, "wounds": 1, "conditions": ["bleeding"]}).needed == {}


@pytest.mark.parametrize(("kind", "death_rating"), [("biomorph", 53), ("synthmorph", 70)])
def test_death_comes_at_the_death_rating(kind, death_rating):
    body = {"kind": kind, "durability": 35}
    assert "dead" not in play(harm(death_rating - 1), bo=body).bo["conditions"]
    assert play(harm(death_rating), bo=body).bo["conditions"] == ["dead", "prone"]


def test_a_wounded_biomorph_at_durability_bleeds_a_point_a_wound():
    outcome = play(harm(20, {"bleed": 90}), END_TURN, END_TURN, bo={"damage": 30})
    assert (outcome.bo["damage"], outcome.bo["wounds"]) == (54, 2)


@pytest.mark.parametrize("bo", [{"kind": "synthmorph"}, {"ware": ["medichines"]}, {"wound_threshold": 30}])
def test_who_does_not_bleed(bo):
    outcome = play(harm(20), bo={"damage": 30} | bo)
    assert (outcome.needed, outcome.bo["conditions"]) == ({}, ["unconscious", "prone"])


def test_medichines_stop_bleeding_that_had_already_begun():
    bo = play(END_TURN, bo={"damage": 50, "wounds": 2, "conditions": ["bleeding"], "ware": ["medichines"]}).bo
    assert (bo["damage"], bo["conditions"]) == (50, ["unconscious", "prone"])


def test_medichines_remind_the_gm_of_stasis():
    assert "stasis" in play(harm(10), bo={"wounds": 4, "ware": ["medichines"]}).log


def test_knockdown_works_on_a_damaging_hit_that_armor_stops():
    dice, armored = HIT | {"knockdown": 90}, {"armor": {"kinetic": 30}}
    assert swing("synthmorph-medium", dice, bo=armored).bo["conditions"] == ["prone"]
    assert swing("synthmorph-medium", dice, touch_only=True).bo["conditions"] == []


def test_stabilizing_stops_the_bleeding():
    bleeding = {"damage": 50, "wounds": 2, "conditions": ["bleeding"]}
    aid = step("stabilize", "Ada", targets=["Bo"], skill=60, meds=True, dice={"stabilize": 70})
    outcome = play(aid, END_TURN, bo=bleeding)
    assert (outcome.needed, outcome.bo["damage"]) == ({"stabilize": 70}, 50)
    assert play(aid | {"meds": False}, END_TURN, bo=bleeding).bo["damage"] == 52


def test_waking_takes_a_stimulant_or_an_int_check():
    out, wake = {"conditions": ["unconscious"]}, step("wake", targets=["Bo"])
    assert play(wake | {"stimulant": True}, bo=out).bo["conditions"] == ["prone"]
    shaken = play(wake | {"dice": {"wake": 16}}, bo=out)
    assert (shaken.needed, shaken.hit) == ({"wake": 15}, False)
    with refused("below their Durability"):
        play(wake, bo={"damage": 50})


def test_healing_below_durability_stops_the_bleeding():
    bo = play(
        step("heal", targets=["Bo"], damage=5, wounds=1), bo={"damage": 52, "wounds": 2, "conditions": ["bleeding"]}
    ).bo
    assert (bo["damage"], bo["wounds"], bo["conditions"]) == (47, 1, ["unconscious", "prone"])


def test_a_swarm_takes_one_damage_or_half_from_plasma_and_no_wounds():
    sword, torch = swing("monofilament-sword", HIT, bo=SWARM), swing("plasma-torch", HIT | {"damage": 9}, bo=SWARM)
    assert (sword.damage, sword.wounds, torch.damage, torch.wounds) == (1, 0, 9, 0)
    assert swing("shock-baton", HIT, bo=SWARM).bo["conditions"] == []


def test_a_swarm_hits_without_a_roll_past_unsealed_armor():
    def stung(armor):
        return play(attack({"damage": 5}, weapon="swarm"), ada={"morph": "swarmanoid"}, bo={"worn": [armor]})

    assert (stung("body-armor").damage, stung("combat-armor").damage) == (5, 0)
    assert "attack" not in stung("body-armor").needed


def test_minimum_damage_is_what_the_dice_give_on_ones():
    assert swing("diamond-axe", HIT | {"damage": 20}, bo={"minimum_damage": "kinetic"}).damage == 5
    assert swing("plasma-torch", HIT | {"damage": 20}, bo={"minimum_damage": "kinetic"}).damage == 28


def test_an_undefined_trait_is_shown_to_the_gm():
    tongue = {"name": "Tongue", "damage": "1d10", "traits": ["mind-rotting"], "printed": True}
    log = swing(tongue, HIT, ada={"special": "Acid for five turns."}).log
    assert "also has “mind rotting”" in log
    assert "Acid for five turns." in log


def test_a_gun_meets_half_fray_and_gains_nothing_from_melee():
    shot = attack({"attack": 40, "defense": 90, "damage": 9}, do="shoot", skill=70, damage="2d10+1", armor="energy")
    bo = {"fray": 45, "conditions": ["prone"], "size": "large", "armor": {"energy": 3}, "wielding": ["club", "club"]}
    outcome = play(shot, ada={"ware": ["lethal"]}, bo=bo)
    assert (outcome.needed, outcome.damage_dice, outcome.damage) == ({"attack": 80, "defense": 23}, "2d10+1d6+1", 7)


def test_direct_harm_can_be_dice():
    assert play(harm("2d10+1", {"damage": 9}, armor="energy"), bo={"armor": {"energy": 3}}).damage == 7


def test_a_named_gun_is_typed_only_once():
    first = attack(do="shoot", weapon="Pistol", skill=55, damage="2d10")
    again = play(first, attack(HIT, do="shoot", weapon="pistol"))
    assert (again.needed["attack"], again.damage_dice) == (55, "2d10")
