import pytest

from tests.rules.fights import refused, swing

ARMED = {"wielding": ["claws", "flex-cutter"], "fray": 10, "melee": 10, "wound_threshold": 40}
PLAIN, ONE, TWO, CRITICAL = 20, 40, 70, 22


def called(shot, roll, bo=None, settings=None, second=None, brink=False, **dice):
    rolls = {"attack": roll, "defense": 98, "damage": 7, "disarm": 90} | dice
    keys = {"called_shot": shot, "second_superior": second, "brink": brink}
    return swing("knife", rolls, ada={"melee": 90}, bo=ARMED | (bo or {}), settings=settings, **keys)


@pytest.mark.parametrize(
    ("shot", "roll", "dice", "damage"),
    [
        ("knockdown", PLAIN, "1d10+2", 9),
        ("specific-target", ONE, "1d10+2", 9),
        ("specific-target", TWO, "1d10+1d6+2", 9),
        ("specific-target", CRITICAL, "1d10+2", 18),
        ("disarm", ONE, "1d10+2", 5),
        ("disarm", TWO, "1d10+2", 9),
        ("disarm", CRITICAL, "1d10+2", 18),
        ("knockdown", ONE, None, 0),
        ("knockdown", TWO, "1d10+2", 9),
        ("redirect", ONE, None, 0),
        ("redirect", CRITICAL, "1d10+2", 18),
    ],
)
def test_superiors_buy_the_effect_in_place_of_their_dice(shot, roll, dice, damage):
    outcome = called(shot, roll)
    assert (outcome.needed["attack"], outcome.damage_dice, outcome.damage) == (80, dice, damage)


def test_armor_is_halved_only_once():
    assert called("bypass-armor", ONE, {"armor": {"kinetic": 7}}).damage == 5
    dice = {"attack": ONE, "defense": 98, "damage": 7}
    assert swing("monofilament-sword", dice, bo={"armor": {"kinetic": 8}}, called_shot="bypass-armor").damage == 5


def test_a_critical_is_an_ordinary_hit_where_it_is_not_superior():
    outcome = called("knockdown", CRITICAL, settings={"critical_counts_as_superior": False})
    assert (outcome.damage, outcome.bo["conditions"]) == (18, [])


def test_a_knockdowns_prone_comes_before_its_damage():
    outcome = called("knockdown", TWO, {"wound_threshold": 9})
    assert (outcome.wounds, outcome.bo["conditions"], "wound" in outcome.needed) == (1, ["prone"], False)


def test_a_disarm_is_a_strength_check_for_the_first_weapon_that_can_drop():
    outcome = called("disarm", ONE, {"size": "large"})
    assert (outcome.needed["disarm"], outcome.bo["wielding"], outcome.bo["dropped"]) == (25, ["claws"], ["flex-cutter"])
    assert called("disarm", ONE, disarm=15).bo["wielding"] == ARMED["wielding"]
    assert "disarm" not in called("disarm", ONE, {"wielding": ["claws"]}).needed


def test_a_disarms_second_superior_can_double_the_penalty_or_snatch():
    harder = called("disarm", TWO, second="harder")
    assert (harder.needed["disarm"], harder.damage) == (-15, 5)
    assert called("disarm", TWO, second="snatch").ada["wielding"] == ["knife", "flex-cutter"]


def test_a_redirect_calls_for_a_ref_check_only_at_a_brink():
    assert "redirect" not in called("redirect", ONE).needed
    assert called("redirect", ONE, brink=True).needed["redirect"] == 15
    assert called("redirect", TWO, brink=True, second="harder").needed["redirect"] == -15


def test_a_swarm_is_immune_to_called_shots():
    with refused("immune to called shots"):
        called("disarm", ONE, {"swarm": True})
