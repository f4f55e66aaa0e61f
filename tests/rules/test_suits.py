"""A worn suit's own Durability."""

import pytest

from pyengine import forecast
from pyengine.book.catalogue import ARMOR
from pyengine.book.threats import THREATS
from tests.rules.fights import ADA, BO, HIT, attack, harm, play, refused
from tests.rules.firefights import DODGED, blast, firefight, resumed, shoot

AT_THE_SUIT = {"called_shot": "specific-target", "suit": True}
SUPERIOR = {"attack": 40, "defense": 98}
RIFLE = "sniper-rifle"


def wearing(suit, **keys):
    return {"worn": [suit], "pools": {}} | keys


@pytest.mark.parametrize(
    ("suit", "step", "wearer", "dented"),
    [
        ("hardsuit", shoot(HIT | {"damage": 21}), 13, 7),
        ("hardsuit", shoot(HIT | {"damage": 8}), 0, None),
        ("hardsuit", shoot(HIT | {"damage": 21}, traits=["armor-piercing"]), 22, 11),
        ("hardsuit", shoot(HIT | {"damage": 21}, traits=["ignores-armor"]), 31, None),
        ("hardsuit", blast(HIT | {"damage": 24}), 12, 12),
        ("hardsuit", harm(30, armor="kinetic"), 12, None),
        ("exowalker-frame", shoot(HIT | {"damage": 21}), 29, None),
        ("exowalker-frame", blast(DODGED | {"damage": 14}), 8, 8),
        ("exowalker-frame", shoot(SUPERIOR | {"damage": 5}, **AT_THE_SUIT), 0, 13),
        ("exowalker-frame", shoot(HIT | {"damage": 5}, **AT_THE_SUIT), 13, None),
    ],
)
def test_a_suit_takes_its_share(suit, step, wearer, dented):
    bo = firefight(step, gun=RIFLE, bo=wearing(suit)).bo
    assert (bo["damage"], bo.get("suit_damage")) == (wearer, dented)


def test_only_its_own_armor_meets_a_shot_at_a_suit():
    shot = shoot(SUPERIOR | {"damage": 20}, **AT_THE_SUIT)
    bo = firefight(shot, gun=RIFLE, bo=wearing("hardsuit", ware=["dermal-armor"])).bo
    assert (bo["damage"], bo["suit_damage"]) == (0, 12)


def test_a_wrecked_suit_is_still_armor_but_adds_nothing_to_a_blow():
    wrecking = shoot(SUPERIOR | {"damage": 20}, **AT_THE_SUIT)
    fight = firefight(wrecking, gun=RIFLE, bo=wearing("atlas-loader", suit_damage=90, size="medium"))
    assert (fight.bo["suit_damage"], "Atlas Loader is wrecked" in fight.log) == (100, True)
    punch = resumed(fight, attack(HIT | {"damage": 6}, by="Bo", on="Ada"))
    assert (punch.damage_dice, resumed(fight, shoot(HIT | {"damage": 5})).damage) == ("1d6", 3)
    with refused("no working suit"):
        resumed(fight, wrecking)


def test_a_blow_can_be_aimed_at_a_suit_and_the_odds_spare_the_wearer():
    blow = attack(SUPERIOR | {"damage": 6}, **AT_THE_SUIT)
    assert play(blow, bo=wearing("exowalker-frame")).bo["suit_damage"] == 4

    def odds(**keys):
        step = attack({}, **AT_THE_SUIT | keys)
        return forecast({"fighters": [ADA, BO | wearing("exowalker-frame")], "steps": [step]})

    assert odds() != odds(suit=False)


def test_each_suit_is_as_durable_worn_as_empty():
    worn = sorted(item.effects["suit_durability"] for item in ARMOR.values() if "suit_durability" in item.effects)
    assert worn == sorted(each.fighter["durability"] for each in THREATS.values() if each.group == "Suit")
