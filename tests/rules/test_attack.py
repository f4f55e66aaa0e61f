import pytest

from tests.rules.fights import END_TURN, HIT, attack, play, refused, step, swing

TAIL = {"name": "Tail", "damage": "2d10", "reach": 10, "printed": True}
EEL = {"name": "Eel", "damage": "1d6", "skill": 65, "traits": ["touch-only"], "printed": True}


def test_charging_trades_ten_to_hit_for_a_d6():
    outcome = play(attack(HIT, charging=True))
    assert (outcome.needed["attack"], outcome.damage_dice) == (50, "2d6")


def test_aggressive_gives_ten_to_hit_or_a_d10():
    to_hit, for_damage = play(attack(HIT, aggressive="hit")), play(attack(HIT, aggressive="damage"))
    assert (to_hit.needed["attack"], to_hit.damage_dice) == (70, "1d6")
    assert (for_damage.needed["attack"], for_damage.damage_dice) == (60, "1d10+1d6")


def test_aggressive_costs_ten_fray_until_the_next_action():
    def defense(skill, *between):
        return play(attack(aggressive="hit"), *between, attack(by="Bo", on="Ada", defense=skill)).needed["defense"]

    assert defense("fray", END_TURN, step("stand", "Ada")) == 30
    assert defense("melee") == 60
    assert defense("fray", attack()) == 40


def test_each_extra_target_costs_twenty_on_every_attack():
    dice = {"attack": [30, 41], "defense": [90, None], "damage": [4, None]}
    first, second = play(attack(dice, on=["Bo", "Cy"], defense=["melee", "fray"])).results
    assert (first["needed"], first["damage"]) == ({"attack": 40, "defense": 30}, 4)
    assert (second["needed"], second["hit"]) == ({"attack": 40, "defense": 30}, False)


def test_a_touch_gains_twenty_and_deals_nothing():
    outcome = swing("knife", HIT, touch_only=True)
    assert (outcome.needed["attack"], outcome.hit, outcome.damage_dice, outcome.damage) == (80, True, None, 0)


def test_a_printed_touch_already_has_its_twenty():
    assert swing(EEL, touch_only=True).needed["attack"] == 65
    assert swing(EEL).needed["attack"] == 45


@pytest.mark.parametrize(
    ("ada", "bo", "needed"),
    [
        ({"wielding": ["club"]}, {}, (70, 50)),
        ({"wielding": ["club"]}, {"wielding": ["chain"]}, (60, 50)),
        ({"wielding": ["knife", "club"]}, {"wielding": ["piston-spear"]}, (60, 70)),
        ({"wielding": ["club"], "ware": ["telescoping-limb"]}, {}, (80, 50)),
        ({"wielding": ["knife"]}, {"weapons": ["club"]}, (60, 50)),
        ({"wielding": ["knife"]}, {"weapons": [TAIL]}, (60, 60)),
    ],
)
def test_the_longer_reach_gets_the_difference(ada, bo, needed):
    outcome = play(attack(weapon=ada["wielding"][0]), ada=ada, bo=bo)
    assert (outcome.needed["attack"], outcome.needed["defense"]) == needed


@pytest.mark.parametrize(
    ("size", "needed"), [("very-small", (50, 50)), ("small", (60, 50)), ("large", (70, 60)), ("very-large", (90, 70))]
)
def test_size_counts_for_reach_and_for_being_hit(size, needed):
    outcome = play(attack(), bo={"size": size})
    assert (outcome.needed["attack"], outcome.needed["defense"]) == needed


def test_reach_stops_at_thirty():
    assert swing("piston-spear", ada={"size": "very-large"}).needed["attack"] == 90


def test_the_helpless_get_no_reach_from_their_weapon():
    outcome = swing("club", bo={"wielding": ["piston-spear"], "conditions": ["immobilized"]})
    assert outcome.needed == {"attack": 70}


@pytest.mark.parametrize(
    ("ada", "weapon", "dice"),
    [
        ({"wielding": ["knife", "knife"]}, "knife", "1d10+1d6+2"),
        ({"wielding": ["claws"]}, "claws", "2d6"),
        ({"wielding": ["claws", "claws"]}, "claws", "2d6"),
        ({"morph": "neo-octopus", "wielding": ["beak", "knife"]}, "beak", "1d10"),
        ({"wielding": ["densiplast-gloves"]}, "densiplast-gloves", "1d6+2"),
        ({"wielding": ["knife"] * 5}, "knife", "1d10+3d6+2"),
        ({"wielding": ["knife"]}, "unarmed", "1d6"),
        ({"limbs": 7}, "unarmed", "2d6"),
        ({"ware": ["extra-limbs"]}, "unarmed", "2d6"),
        ({"limbs": 8, "wielding": ["knife"]}, "knife", "1d10+2"),
        ({"limbs": 8, "wielding": ["claws", "knife"]}, "claws", "4d6"),
        ({"limbs": 6, "wielding": ["shock-glove"]}, "shock-glove", "2d6"),
        ({"wielding": [TAIL, "knife"]}, "knife", "1d10+2"),
        ({"wielding": ["knife"], "weapons": [TAIL]}, "tail", "2d10"),
        ({"morph": "novacrab", "wielding": ["knife"]}, "claw", "2d10"),
    ],
)
def test_each_extra_weapon_adds_a_d6(ada, weapon, dice):
    assert play(attack(HIT, weapon=weapon), ada=ada).damage_dice == dice


def test_the_attacker_may_use_fewer_extra_weapons_but_not_more():
    assert play(attack(HIT, extra_weapons=1), ada={"limbs": 8}).damage_dice == "2d6"
    with refused("can add 2"):
        play(attack(extra_weapons=3), ada={"limbs": 8})


def test_each_extra_weapon_adds_ten_to_a_defense():
    armed = {"wielding": ["knife", "knife", "spur"]}
    switched = {"extra_weapons_aid_fray": False}
    assert play(attack(), bo=armed).needed["defense"] == 70
    assert play(attack(), bo={"limbs": 14}).needed["defense"] == 80
    assert play(attack(defense="fray"), bo=armed, settings=switched).needed["defense"] == 50
    assert play(attack(defense="melee"), bo=armed, settings=switched).needed["defense"] == 50


def test_a_two_handed_weapon_in_one_hand_costs_twenty_unless_large():
    assert swing("diamond-axe", one_handed=True).needed["attack"] == 50
    assert swing("diamond-axe", one_handed=True, ada={"size": "large"}).needed["attack"] == 80
    assert swing("club", one_handed=True).needed["attack"] == 70


def test_an_oversized_weapon_is_offered_and_never_automatic():
    assert swing("knife", ada={"size": "small"}).needed["attack"] == 60
    assert swing("knife", ada={"size": "small"}, oversized=True).needed["attack"] == 40


def test_prone_counts_only_against_someone_standing():
    prone = {"conditions": ["prone"]}
    assert play(attack(), bo=prone).needed == {"attack": 80, "defense": 50}
    assert play(attack(), ada=prone).needed == {"attack": 60, "defense": 70}
    assert play(attack(), ada=prone, bo=prone).needed == {"attack": 60, "defense": 50}
    assert play(step("stand", "Bo"), attack(), bo=prone).needed["attack"] == 60


def test_full_defense_gives_thirty_until_the_next_action():
    guard, athlete = step("full-defense", "Bo"), {"skills": {"athletics": 65}}
    assert play(guard, END_TURN, attack(), bo=athlete).needed["defense"] == 80
    assert play(guard, attack(defense="melee")).needed["defense"] == 60
    assert play(guard, attack(defense="athletics"), bo=athlete).needed["defense"] == 95
    assert play(guard, attack(by="Bo", on="Cy"), attack()).needed["defense"] == 50
    with refused("only on full defense"):
        play(attack(defense="athletics"), bo=athlete)


@pytest.mark.parametrize("condition", ["surprised", "immobilized", "incapacitated", "unconscious"])
def test_the_helpless_have_no_defense(condition):
    outcome = play(attack({"attack": 1, "defense": 44}, defense="fray"), bo={"conditions": [condition]})
    assert outcome.hit
    assert "defense" not in outcome.needed


def test_the_dazed_defend_but_do_not_act():
    assert play(attack(), bo={"conditions": ["dazed"]}).needed["defense"] == 50
    with refused("dazed"):
        play(attack(), ada={"conditions": ["dazed"]})


def test_a_miss_rolls_no_defense():
    assert play(attack()).rolls == {"attack": 98}


def test_an_implant_is_retracted_until_it_is_drawn():
    with refused("has not drawn the Claws"):
        play(attack(weapon="claws"), ada={"ware": ["claws"]})
    assert play(attack(weapon="claws", draw=True), ada={"ware": ["claws"]}).ada["wielding"] == ["claws"]
