"""Falls, lack of air, microgravity, objects and improvised weapons."""

import pytest

from pyengine import simulate
from pyengine.state.between import at_rest
from pyengine.state.fighter import fighter
from tests.rules.fights import ADA, BO, HIT, attack, effects, play, refused, step

MINUTE = 20
GASPS = {"breath": 98}
HOLDS_ON = {"breath": 0, "panic": 0}
SHOOTER = {"skills": {"guns": 60}, "ranged": ["heavy-pistol", "stunner"]}


def fall(meters, **dice):
    return step("fall", targets=["Bo"], meters=meters, dice=dice)


def wait(turns, dice=GASPS):
    return step("wait", turns=turns, dice=dice)


@pytest.mark.parametrize(
    ("meters", "gravity", "dice"),
    [
        (2, 1, "1d10"),
        (3, 1, "2d10"),
        (5, 1, "2d10"),
        (8, 1, "3d10"),
        (20, 1, "3d10+12"),
        (10, 0.38, "2d10"),
        (3, 2, "3d10"),
    ],
)
def test_a_fall_goes_by_height_and_gravity(meters, gravity, dice):
    assert play(fall(meters), gravity=gravity).damage_dice == dice


@pytest.mark.parametrize(("size", "damage"), [("medium", 7), ("large", 19), ("very-large", 31), ("very-small", 1)])
def test_half_of_kinetic_armor_meets_a_fall_after_size(size, damage):
    assert play(fall(5, damage=12), bo={"size": size, "armor": {"energy": 20, "kinetic": 10}}).damage == damage


def test_nobody_falls_in_microgravity():
    with refused("microgravity"):
        play(fall(5), gravity=0)


def test_the_first_minute_in_vacuum_does_nothing():
    done = play(wait(MINUTE), environment="vacuum")
    assert (done.ada["damage"], done.ada["conditions"], effects(done.ada)) == (0, [], [])


def test_ten_minutes_in_vacuum_kill_the_unprotected():
    done = play(wait(10 * MINUTE), environment="vacuum", bo={"worn": ["vacsuit-light"]}, cy={"kind": "synthmorph"})
    assert ["dead" in each["conditions"] for each in (done.ada, done.bo, done.cy)] == [True, False, False]
    assert done.bo["damage"] == done.cy["damage"] == 0


def test_each_check_to_hold_on_is_ten_harder():
    log = play(wait(2 * MINUTE, HOLDS_ON), environment="underwater", bo={"aquatic": True}, cy={"ware": ["gills"]}).log
    assert ["Needs 35" in log, "Needs 25" in log, "Needs 15" in log, "Bo" in log, "Cy" in log] == [True] * 2 + [
        False
    ] * 3


def test_ones_own_air_puts_it_off_but_not_the_cold():
    done = play(wait(5 * MINUTE), environment="vacuum", ada={"ware": ["oxygen-reserve"]})
    assert (done.ada["damage"], effects(done.ada), done.ada["conditions"]) == (8, ["cold"], [])
    warm = play(wait(5 * MINUTE), environment="vacuum", ada={"ware": ["oxygen-reserve", "cold-tolerance"]})
    assert (warm.ada["damage"], effects(warm.ada)) == (0, [])


def test_air_ends_a_blackout_but_the_drowned_need_more():
    def rescued(place):
        return play(wait(35), step("set-table", environment="normal"), wait(10 * MINUTE), environment=place).ada

    assert not {"dead", "unconscious", "incapacitated"} & set(rescued("vacuum")["conditions"])
    assert "dead" in rescued("underwater")["conditions"]


def test_the_smothered_asphyxiate_in_any_air():
    done = play(step("effect", targets=["Ada"], effect="no-air"), wait(35))
    assert ("unconscious" in done.ada["conditions"], done.bo["conditions"]) == (True, [])


@pytest.mark.parametrize(("roll", "gravity", "prone"), [(1, 0, False), (90, 0, False), (40, 0, True), (40, 1, False)])
def test_a_bad_free_fall_test_sends_the_attacker_spinning(roll, gravity, prone):
    done = play(attack({"attack": 98, "free_fall": roll}, free_fall=True), gravity=gravity)
    assert ("prone" in done.ada["conditions"]) == prone


def door(*steps, **keys):
    result = play(step("object", object="door"), *steps, **keys)
    return result, result.raw["fighters"][3]


def test_a_door_has_no_defense_and_breaks_at_its_durability():
    done, thing = door(attack(HIT | {"damage": 10}, on="Door", weapon="club"), ada={"wielding": ["club"]})
    assert (done.needed, thing["damage"]) == ({"attack": 60}, done.damage)
    assert "dead" in door(step("harm", targets=["Door"], damage=60))[1]["conditions"]


def test_a_bullet_does_half_to_an_object_and_a_stunner_nothing():
    def shot(weapon, dice):
        return door(attack(HIT | {"damage": dice}, on="Door", do="shoot", weapon=weapon), ada=SHOOTER)[0].damage

    assert (shot("heavy-pistol", 18), shot("stunner", 6)) == (6, 0)


def test_a_shot_through_a_door_meets_its_armor_and_damages_it():
    shot = attack(HIT | {"damage": 18}, do="shoot", weapon="heavy-pistol", perceived=True)
    in_the_open = play(shot, ada=SHOOTER)
    done, thing = door(shot | {"through": "Door"}, ada=SHOOTER)
    assert (in_the_open.damage - done.damage, thing["damage"]) == (8, 6)
    assert in_the_open.needed["attack"] - done.needed["attack"] == 30
    assert play(shot | {"through": "window"}, ada=SHOOTER).needed["attack"] == 60


def test_an_object_takes_no_part_in_a_whole_fight():
    sides = [ADA | {"side": "A"}, BO | {"side": "B"}]
    with_a_door = [*sides, {"name": "Door", "object": "door"}]
    assert simulate({"seed": 1, "fighters": with_a_door}, 20) == simulate({"seed": 1, "fighters": sides}, 20)


def test_an_improvised_weapon_is_grabbed_and_stays_behind():
    done = play(attack(HIT, weapon="chair", draw=True), ada={"weapons": ["wrench"]})
    assert done.damage_dice == "1d10+2"
    rested = at_rest(fighter(done.ada)).status
    assert [each.id for each in rested.wielding + rested.weapons] == ["wrench"]
