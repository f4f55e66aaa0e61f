"""Hands, disarming a stat block, and gear that does not add up."""

import pytest

from pyengine.book.threats import THREATS
from pyengine.state.fighter import fighter
from tests.rules.fights import ADA, HIT, attack, grapple, play, refused, step

SWORD_AND_AXE = {"wielding": ["monofilament-sword"], "weapons": ["diamond-axe", "knife", "club"]}
DISARM = {"attack": 40, "defense": 98, "damage": 2, "disarm": 98}
PUPPET = THREATS["puppet"].fighter | {"name": "Bo"}


def test_drawing_a_two_handed_weapon_stows_the_sword():
    outcome = play(attack(HIT, weapon="diamond-axe", draw=True), ada=SWORD_AND_AXE)
    assert (outcome.damage_dice, outcome.needed["attack"], outcome.ada["wielding"]) == ("2d10+3", 70, ["diamond-axe"])
    assert "monofilament-sword" in outcome.ada["weapons"]
    assert "stows the Monofilament Sword" in outcome.log


def test_a_two_handed_weapon_in_one_hand_leaves_room_for_the_sword():
    outcome = play(attack(HIT, weapon="diamond-axe", draw=True, one_handed=True), ada=SWORD_AND_AXE)
    assert (outcome.damage_dice, outcome.needed["attack"]) == ("2d10+1d6+3", 50)


@pytest.mark.parametrize(
    ("body", "in_hand"),
    [({}, ["knife", "club"]), ({"limbs": 8}, ["monofilament-sword", "diamond-axe", "knife", "club"])],
)
def test_draws_do_not_pile_up(body, in_hand):
    draws = [step("draw", "Ada", weapon=each) for each in SWORD_AND_AXE["weapons"]]
    assert play(*draws, ada=SWORD_AND_AXE | body).ada["wielding"] == in_hand


def test_picking_up_and_replacing_make_room_too_and_gloves_and_implants_take_none():
    armed = {"wielding": ["shock-glove", "spur", "diamond-axe"], "dropped": ["club"], "used": ["monowire-garrote"]}
    assert play(step("pick-up", "Ada"), ada=armed).ada["wielding"] == ["shock-glove", "spur", "club"]
    assert play(step("reload", "Ada"), ada=armed).ada["wielding"] == ["shock-glove", "spur", "monowire-garrote"]


def test_a_threats_printed_hand_weapon_can_be_knocked_away_and_picked_up_again():
    disarming = attack(DISARM, called_shot="disarm")
    assert "Bo’s Shock Baton lands" in play(disarming, bo=PUPPET).log
    with refused('not wielding "Shock Baton"'):
        play(disarming, attack(by="Bo", on="Ada", weapon="Shock Baton"), bo=PUPPET)
    again = play(disarming, step("pick-up", "Bo"), attack(by="Bo", on="Cy", weapon="Shock Baton"), bo=PUPPET)
    assert again.needed["attack"] == 50


def test_a_printed_claw_is_not_dropped():
    claws = {"weapons": [{"name": "Claws", "skill": 70, "damage": "3d6", "printed": True}]}
    assert "holds nothing that can be dropped" in play(attack(DISARM, called_shot="disarm"), bo=claws).log


@pytest.mark.parametrize(("name", "dice"), [("Monofilament Sword", "2d10+2"), ("Cleaver", "4d10")])
def test_a_snatched_weapon_is_used_with_its_new_owners_skill(name, dice):
    armed = {"weapons": [{"name": name, "skill": 95, "damage": "4d10", "printed": True}]}
    snatch = attack(
        DISARM | {"attack": 67, "damage": 1}, called_shot="disarm", disarm=name, second_superior="snatch", modifier=30
    )
    outcome = play(snatch, attack(HIT, on="Cy", weapon=name, extra_weapons=0), bo=armed)
    assert (outcome.needed["attack"] - (10 if name != "Cleaver" else 0), outcome.damage_dice) == (60, dice)
    assert "weapons" not in outcome.bo


@pytest.mark.parametrize(
    "glove", ["shock-glove", {"name": "Shock Glove", "skill": 70, "traits": ["shock"], "printed": True}]
)
def test_a_shock_glove_shocks_in_a_hold_unless_it_is_off(glove):
    def conditions(weapon, **keys):
        hurt = step("hold", "Ada", move="damage", dice={"damage": 1, "shock": 10}, **keys)
        return play(hurt, ada={"holding": "Bo", "wielding": [weapon]}).bo["conditions"]

    assert conditions(glove) == ["grappled", "stunned"]
    assert conditions(glove, shock=False) == conditions("shock-baton") == ["grappled"]


def stats(**keys):
    return fighter(ADA | keys).stats


@pytest.mark.parametrize("armor", ["body-armor", "combat-armor", "vacsuit-light", "hardsuit"])
def test_a_helmet_adds_nothing_to_armor_that_has_one(armor):
    assert stats(worn=["helmet", armor]).armor == stats(worn=[armor, "helmet"]).armor == stats(worn=[armor]).armor
    assert stats(worn=["helmet", "armor-coat"]).armor == {"energy": 5, "kinetic": 8}


def test_only_thin_armor_is_no_layer_inside_a_hardsuit():
    assert [stats(worn=["hardsuit", each]).layers for each in ("crash-suit-inactive", "armor-coat")] == [1, 2]
    assert stats(worn=["vacsuit-light", "crash-suit-inactive"]).layers == 2


def test_ware_adds_at_most_five_to_a_pool_and_a_suit_is_not_ware():
    ware = ["neurachem", "adrenal-surge", "novacardium", "mrdr", "kick"]
    assert stats(morph="flat", ware=ware).pool_max["vigor"] == 5
    assert stats(morph="flat", ware=ware, worn=["battlesuit"]).pool_max["vigor"] == 7


def test_respirocytes_do_nothing_for_a_synthmorph():
    gains = [
        stats(morph=each, durability=None, ware=["respirocytes"]).durability
        - stats(morph=each, durability=None).durability
        for each in ("flat", "synth")
    ]
    assert gains == [5, 0]


def test_gear_that_breaks_a_rule_is_accepted_with_a_warning():
    odd = {
        "worn": ["armor-coat", "impact", "reactive"],
        "wielding": [{"id": "piston-spear", "grenade": "heap"}, "club"],
    }
    assert stats(**odd).armor == {"energy": 3, "kinetic": 9}
    assert play(ada=odd).raw["warnings"] == [
        "Reactive does nothing for Ada: only one armor mod works at a time.",
        "HEAP fits no minigrenade, but Ada’s Piston Spear has one.",
        "Ada has more weapons in hand than 2 hands can hold.",
    ]
    assert "warnings" not in play().raw


SWARM = {"swarm": True, "kind": "synthmorph"}


def test_any_swarm_is_a_very_large_target():
    assert play(attack(), bo=THREATS["pollinator-swarm"].fighter | {"name": "Bo"}).needed["attack"] == 90


def test_a_swarms_attack_blinds_through_anti_glare_and_costs_it_one_for_each_target():
    dice = {"damage": [2, 2], "blinding": [90, 90]}
    outcome = play(attack(dice, on=["Bo", "Cy"]), ada=SWARM, bo={"ware": ["anti-glare"]})
    assert (outcome.ada["damage"], outcome.bo["conditions"], outcome.cy["conditions"]) == (2, ["blinded"], ["blinded"])


def test_a_swarm_neither_grapples_nor_wields_but_a_stored_one_still_opens():
    stored = SWARM | {"wielding": ["knife"], "weapons": ["club"], "holding": "Cy"}
    assert play(ada=stored).raw["warnings"] == ["Ada is a swarm, and cannot wield the Knife."]
    for deed in (grapple(), attack(weapon="knife"), step("draw", "Ada")):
        with refused("Ada is a swarm"):
            play(deed, ada=stored)
    creeper = THREATS["creeper"].fighter | {"name": "Ada"}
    assert play(grapple({"attack": 40, "defense": 90}, weapon="Grapple"), ada=creeper).ada["holding"] == "Bo"
