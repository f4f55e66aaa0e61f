import pytest

from tests.rules.fights import END_TURN, HIT, MISS, attack, refused, step
from tests.rules.firefights import DODGED, STATIC, each, firefight, needed, resumed, rounds, shoot

BOTH = ["Bo", "Cy"]
AIM = step("aim", "Ada", targets=["Bo"])
SUPPRESS = step("suppress", "Ada", dice={"attack": 40})
NO_SMARTLINK = {"id": "medium-pistol", "traits": ["lacks-smartlink"]}
HOMING = {"id": "medium-pistol", "ammo": "homing"}
TWO_SETTINGS = ["agonizer", "agonizer-roast"]


def caught(dice, **keys):
    return attack(dice, do="catch-in-fire", **keys)


@pytest.mark.parametrize(
    ("gun", "keys", "expected"),
    [
        ("medium-pistol", {}, 70),
        *(("medium-pistol", {"meters": far}, it) for far, it in {0: 80, 2: 80, 2.5: 70, 10: 70, 10.5: 60}.items()),
        *(("medium-pistol", {"meters": far}, it) for far, it in {30: 60, 31: 50, 60: 50, 61: 40, 900: 10}.items()),
        ({"id": "medium-pistol", "range": 4}, {"meters": 10}, 70),
        ({"id": "medium-pistol", "range": 4}, {"meters": 11}, 40),
        ({"id": "holdout", "railgun": True}, {"meters": 37}, 60),
        ({"id": "holdout", "railgun": True}, {"meters": 37.5}, 50),
        ({"name": "Bow", "damage": "1d10"}, {"meters": 5000}, 60),
        ("medium-pistol", {"cover": "minor"}, 60),
        ("medium-pistol", {"cover": "major", "from_cover": True}, 30),
        ("medium-pistol", {"indirect": True, "moving": True}, 30),
        ({"id": "medium-pistol", "traits": ["gyromount"]}, {"moving": True}, 70),
        ("medium-pistol", {"one_handed": True, "oversized": True}, 70),
        ("submachine-gun", {"one_handed": True, "in_melee": True}, 40),
        ("sniper-rifle", {}, 50),
        ("sniper-rifle", {"one_handed": True, "braced": True}, 70),
        ("sniper-rifle", {"skill": 55}, 55),
        ({"id": "sniper-rifle", "skill": 55}, {"one_handed": True}, 35),
        (NO_SMARTLINK, {}, 60),
        (NO_SMARTLINK | {"skill": 55}, {}, 55),
        (NO_SMARTLINK, {"traits": ["lacks-smartlink", "laser-sight"]}, 70),
        ("medium-pistol", {"quick_aim": True, "called_shot": "bypass-armor"}, 70),
        ("medium-pistol", {"mode": "bf"}, 80),
        ("machine-gun", {"braced": True}, 80),
        ("medium-pistol", {"gun_number": 3}, 30),
        ("medium-pistol", {"hidden": True}, 40),
    ],
)
def test_what_a_shot_needs(gun, keys, expected):
    assert firefight(shoot(MISS, **keys), gun=gun).needed == {"attack": expected, "defense": 25}


@pytest.mark.parametrize(
    ("ada", "keys", "expected"),
    [
        ({"skills": {}, "ref": 20}, {}, 20),
        ({"size": "large"}, {"one_handed": True}, 70),
        ({"size": "small"}, {"oversized": True}, 50),
        ({"conditions": ["blinded"]}, {"hidden": True}, 40),
        ({"conditions": ["prone"]}, {}, 70),
        ({"cover": "minor"}, {}, 60),
    ],
)
def test_the_shooter_counts(ada, keys, expected):
    assert firefight(shoot(MISS, **keys), gun="submachine-gun", ada=ada).needed["attack"] == expected


@pytest.mark.parametrize(
    ("gun", "meters", "top", "expected"),
    [
        ("medium-pistol", 300, {"gravity": 0.1}, (60, "2d10")),
        ("medium-pistol", 16, {"gravity": 2}, (50, "1d10")),
        ("holdout", 12.5, {"gravity": 2}, (60, "1d10+1d6")),
        ("medium-pistol", 9000, {"gravity": 0}, (60, "2d10")),
        ("hand-laser", 76, {"gravity": 0}, (50, "1d10+1d6")),
        ("torch", 16, {}, (50, "2d10")),
        ("torch", 16, {"environment": "vacuum"}, (50, "3d10")),
        ({"name": "Bow", "damage": "2d10", "range": 20}, 21, {}, (50, "2d10")),
    ],
)
def test_range_follows_the_place(gun, meters, top, expected):
    fight = firefight(shoot(meters=meters), gun=gun, **top)
    assert (fight.needed["attack"], fight.damage_dice) == expected


def test_half_of_athletics_stands_in_on_full_defense():
    fight = firefight(step("full-defense", "Bo"), shoot(defense="athletics"), bo={"skills": {"athletics": 71}})
    assert fight.needed["defense"] == 36 + 30


def test_cover_is_kept_until_it_is_changed():
    hiding = step("take-cover", "Bo", cover="moderate")
    assert firefight(hiding, END_TURN, shoot()).needed["attack"] == 50
    assert firefight(hiding, shoot(cover="none")).needed["attack"] == 70
    assert firefight(hiding, step("take-cover", "Bo"), shoot()).needed["attack"] == 70


@pytest.mark.parametrize(
    ("gun", "before", "keys", "expected"),
    [
        ("medium-pistol", [AIM, END_TURN, END_TURN], {}, 100),
        ("medium-pistol", [AIM], {"mode": "fa"}, 130),
        ("medium-pistol", [AIM, step("full-defense", "Ada")], {}, 70),
        ("medium-pistol", [AIM, step("reload", "Ada")], {}, 70),
        ("medium-pistol", [shoot(MISS)], {}, 70),
        ("hand-laser", [shoot(MISS)], {"quick_aim": True}, 80),
        ("hand-laser", [shoot(DODGED)], {}, 80),
        ("hand-laser", [shoot(MISS), shoot(HIT)], {}, 70),
        ("hand-laser", [shoot(MISS, on="Cy")], {}, 70),
        ("laser-pulser", [shoot({"attack": 98}, on=BOTH, mode="bf")], {}, 70),
        ("laser-pulser-stun", [shoot(DODGED)], {}, 80),
        (["hand-laser", "holdout"], [shoot(MISS)], {"weapon": "holdout"}, 70),
        (HOMING, [], {}, 70),
        (HOMING, [], {"quick_aim": True}, 90),
        (HOMING, [shoot(HIT)], {}, 80),
        (HOMING, [shoot(HIT, on="Cy")], {}, 70),
        (HOMING, [AIM], {"indirect": True}, 80),
    ],
)
def test_the_last_complex_action_helps_the_aim(gun, before, keys, expected):
    assert firefight(*before, shoot(MISS, **keys), gun=gun).needed["attack"] == expected


def test_one_roll_is_graded_for_each_target():
    dice = {"attack": 50, "defense": [90, 90], "damage": [10, 10]}
    fight = firefight(shoot(dice, on=BOTH, mode="bf", concentrate="damage", cover=["major", None]))
    assert needed(fight, "attack") == [40, 70]
    assert each(fight, "damage_dice") == [None, "2d10+1d6"]
    assert rounds(fight.ada) == [13]


def test_a_roll_that_is_not_given_is_shared_too():
    first, second = each(firefight(shoot({}, on=BOTH, mode="fa")), "rolls")
    assert first["attack"] == second["attack"]


@pytest.mark.parametrize(
    ("spend", "roll", "target_numbers", "dice"),
    [
        ("plus-20", 80, [60, 90], [None, "2d10+2d6"]),
        ("ignore-modifiers", 50, [70, 70], ["2d10+1d6", "2d10+1d6"]),
        ("flip", 91, [40, 70], ["2d10", "2d10"]),
        ("upgrade", 10, [40, 70], ["2d10+1d6", "2d10+1d6"]),
        ("upgrade", 50, [40, 70], [None, "2d10+2d6"]),
    ],
)
def test_a_point_on_a_shared_roll_is_paid_once(spend, roll, target_numbers, dice):
    burst = shoot(
        {"attack": roll, "defense": [90, 90]}, on=BOTH, mode="bf", cover=["major", None], spend={"attack": spend}
    )
    fight = firefight(burst, ada={"pools": {"vigor": 2}})
    assert (needed(fight, "attack"), each(fight, "damage_dice")) == (target_numbers, dice)
    assert fight.ada["pools"] == {"vigor": 1}


@pytest.mark.parametrize(
    ("roll", "overrule", "hits"),
    [(10, [None, "miss"], [True, False]), (98, ["hit", None], [True, False]), (98, "hit", [True, True])],
)
def test_each_target_of_a_shared_roll_is_overruled_alone(roll, overrule, hits):
    fight = firefight(shoot({"attack": roll, "defense": [90, 90]}, on=BOTH, mode="bf", overrule=overrule))
    assert each(fight, "hit") == hits
    assert [bool(damage) for damage in each(fight, "damage")] == hits


@pytest.mark.parametrize(("perceive", "coin", "hit"), [(1, 1, True), (98, 3, False), (98, 4, True)])
def test_a_hidden_target_has_to_be_found(perceive, coin, hit):
    assert firefight(shoot(HIT | {"perceive": perceive, "blind_miss": coin}, hidden=True)).hit is hit


@pytest.mark.parametrize(
    ("dice", "keys", "expected"),
    [
        (DODGED, {}, (False, 9 - 4)),
        (DODGED, {"near_cover": True}, (False, 0)),
        (DODGED, {"traits": ["cone", "armor-piercing"]}, (False, 9 - 2)),
        ({"attack": 11, "defense": 22}, {}, (False, 17 - 4)),
        ({"attack": 40, "defense": 22}, {}, (False, 9 - 4)),
        ({"attack": 20, "defense": 10}, {"near_cover": True}, (True, 17 - 4)),
        (MISS, {}, (False, 0)),
    ],
)
def test_dodging_a_cone(dice, keys, expected):
    fight = firefight(shoot(dice | {"damage": 11}, **keys), gun="shredder", bo={"armor": {"kinetic": 4}})
    assert (fight.hit, fight.damage) == expected


def test_a_cone_takes_as_many_as_its_mode_does():
    fight = firefight(shoot({"attack": 2, "defense": [90, 90]}, on=BOTH, mode="bf", meters=5), gun="shredder")
    assert each(fight, "damage_dice") == ["3d10+6", "3d10+6"]


@pytest.mark.parametrize(
    ("shot", "roll", "expected"),
    [
        ("bypass-armor", 10, (11 - 4, [])),
        ("bypass-armor", 40, (11 - 2, [])),
        ("bypass-armor", 67, (15 - 2, [])),
        ("bypass-armor", 11, (22 - 2, [])),
        ("knockdown", 40, (0, ["prone"])),
        ("knockdown", 67, (11 - 4, ["prone"])),
        ("redirect", 40, (0, [])),
        ("disarm", 40, (6 - 4, [])),
        ("specific-target", 40, (11 - 4, [])),
    ],
)
def test_called_shots(shot, roll, expected):
    called = shoot({"attack": roll, "defense": 90}, called_shot=shot, meters=2)
    fight = firefight(called, bo={"armor": {"kinetic": 4}}, settings=STATIC)
    assert (fight.damage, fight.bo["conditions"]) == expected


def test_a_cone_at_point_blank_takes_a_called_shot():
    assert firefight(shoot(called_shot="disarm", meters=2), gun="shredder").needed["attack"] == 70


DISARM = shoot({"attack": 40, "defense": 90, "disarm": 90}, called_shot="disarm")
BO_FIRES = shoot(by="Bo", on="Cy")
RIFLEMAN = {"ranged": [{"id": "assault-rifle", "skill": 65, "rounds": 7}]}


def test_a_gun_that_is_shot_away_must_be_picked_up():
    assert firefight(DISARM, bo=RIFLEMAN).needed["disarm"] == 15
    for later in (BO_FIRES, step("reload", "Bo")):
        with refused("has dropped the Assault Rifle"):
            firefight(DISARM, later, bo=RIFLEMAN)
    fight = firefight(DISARM, step("pick-up", "Bo"), BO_FIRES, bo=RIFLEMAN)
    assert (fight.needed["attack"], rounds(fight.bo)) == (65, [6])


@pytest.mark.parametrize(
    "taking",
    [
        [DISARM, step("pick-up", "Ada", dropped_by="Bo")],
        [attack({"attack": 11, "defense": 90, "disarm": 90}, called_shot="disarm", second_superior="snatch")],
    ],
)
def test_a_gun_changes_hands_with_its_rounds_but_not_its_skill(taking):
    fight = firefight(*taking, shoot(weapon="assault-rifle"), bo=RIFLEMAN)
    assert (fight.needed["attack"], rounds(fight.ada)[1], fight.bo.get("ranged")) == (70, 6, None)


def test_an_implant_cannot_be_shot_away():
    assert "disarm" not in firefight(DISARM, bo={"ranged": ["hand-laser"]}).needed
    with refused("Hand Laser"):
        firefight(DISARM | {"disarm": "hand-laser"}, bo={"ranged": ["hand-laser"]})


def test_several_guns_keep_their_own_rounds():
    second = shoot(weapon="medium-pistol#2", gun_number=2, mode="bf", concentrate="damage")
    fight = firefight(shoot(), second, gun=["medium-pistol", "medium-pistol"])
    assert (fight.needed["attack"], rounds(fight.ada)) == (50, [15, 13])


@pytest.mark.parametrize(
    ("listed", "left"),
    [(["agonizer"], [18]), (["agonizer-roast"], [18]), (TWO_SETTINGS, [18, 18]), (TWO_SETTINGS * 2, [18, 18, 20, 20])],
)
def test_two_settings_draw_on_one_battery(listed, left):
    fight = firefight(shoot(MISS, weapon="agonizer"), shoot(weapon="agonizer-roast"), gun=listed)
    assert (fight.damage_dice, rounds(fight.ada)) == ("2d10", left)
    assert rounds(resumed(fight, step("reload", "Ada", weapon="agonizer")).ada) == [20] * len(left)


def test_a_second_gun_with_two_settings_has_its_own_battery():
    assert rounds(firefight(shoot(weapon="agonizer#2"), gun=TWO_SETTINGS * 2).ada) == [20, 20, 19, 19]


def test_two_settings_are_dropped_and_picked_up_as_one():
    dropped = firefight(DISARM, bo={"ranged": TWO_SETTINGS})
    roast = BO_FIRES | {"weapon": "agonizer-roast"}
    with refused("has dropped"):
        resumed(dropped, roast)
    assert resumed(dropped, step("pick-up", "Bo"), roast).hit
    taken = resumed(dropped, step("pick-up", "Cy", dropped_by="Bo"))
    assert ([gun["id"] for gun in taken.cy["ranged"]], taken.bo.get("ranged")) == (TWO_SETTINGS, None)


def test_what_is_fitted_to_a_gun_serves_its_other_setting():
    mounted = {"id": "agonizer", "traits": ["pain", "gyromount"]}
    assert firefight(shoot(weapon="agonizer-roast", moving=True), gun=mounted).needed["attack"] == 70


def test_a_reload_without_a_name_fills_the_gun_that_was_fired():
    fight = firefight(shoot(weapon="holdout"), step("reload", "Ada"), gun=["medium-pistol", "holdout"])
    assert rounds(fight.ada) == [16, 10]


def test_a_bolter_has_to_be_set_for_vacuum():
    steps = shoot(), step("set-table", environment="vacuum")
    with refused("set for air"):
        firefight(*steps, shoot(), gun="particle-beam-bolter")
    fight = firefight(*steps, step("load", "Ada", set_for="vacuum"), shoot(), gun="particle-beam-bolter")
    assert rounds(fight.ada) == [23]


def test_suppressive_fire_counts_only_range_and_wounds():
    hampered = {"wounds": 1, "conditions": ["stunned", "blinded"], "cover": "major"}
    hopeful = step("suppress", "Ada", meters=20, dice={"attack": 50})
    fight = firefight(hopeful, caught({"defense": 90}), gun="machine-gun", ada=hampered)
    assert (fight.hit, rounds(fight.ada)) == (True, [31])
    assert not firefight(hopeful | {"dice": {"attack": 51}}, caught({}), gun="machine-gun", ada=hampered).hit


def test_everyone_defends_against_the_roll_that_stands():
    fight = firefight(SUPPRESS, END_TURN, caught({"defense": [11, 10]}, on=BOTH), gun="assault-rifle")
    assert needed(fight, "defense") == [25, 15]
    assert each(fight, "damage_dice") == [None, "2d10+1d6+2"]
    assert rounds(fight.ada) == [26]


@pytest.mark.parametrize("ending", [[shoot()], [AIM], [step("full-defense", "Ada")], [END_TURN, END_TURN]])
def test_suppressive_fire_ends_with_the_next_action(ending):
    with refused("not laying down suppressive fire"):
        firefight(SUPPRESS, *ending, caught({}), gun="assault-rifle")


@pytest.mark.parametrize(
    ("gun", "before", "after"),
    [
        ({"id": "assault-rifle", "railgun": True}, [shoot(mode="fa")], shoot(meters=150)),
        ({"id": "holdout", "ammo": "zap", "name": "Stinger"}, [shoot(MISS)], shoot(MISS, weapon="Stinger")),
        ({"name": "Bow", "damage": "1d10", "capacity": 2, "range": 12}, [shoot()], shoot(meters=30)),
        ({"id": "seeker-pistol", "grenade": "heap", "ammo": "homing"}, [shoot(MISS)], shoot(MISS)),
        ("medium-pistol", [AIM, END_TURN], shoot()),
        ("hand-laser", [shoot(MISS)], shoot()),
        ("assault-rifle", [END_TURN, SUPPRESS, END_TURN], caught({"defense": 90})),
    ],
)
def test_returned_fighters_go_on_where_they_left_off(gun, before, after):
    after = after | {"dice": after["dice"] | {"damage": 8}}
    whole, halves = firefight(*before, after, gun=gun), resumed(firefight(*before, gun=gun), after)
    assert halves.results == whole.results
    assert halves.ada["ranged"] == whole.ada["ranged"]


@pytest.mark.parametrize(
    ("gun", "message"),
    [
        ("medium-pistle", "medium-pistol"),
        ({"name": "Bow"}, "damage.*required"),
        ({"id": "holdout", "rounds": 11}, "at most the capacity, 10"),
        ({"id": "holdout", "rounds": -1}, "rounds"),
        ({"name": "Bow", "damage": "1d6", "rounds": 1}, "has a capacity"),
        ({"id": "holdout", "modes": []}, "at least one"),
        ({"id": "holdout", "range": 0}, "range"),
        ({"id": "stunner", "railgun": True}, "kinetic family"),
        ({"id": "holdout", "grenade": "frag"}, "seeker family"),
    ],
)
def test_a_gun_that_makes_no_sense(gun, message):
    with refused(message):
        firefight(gun=gun)


@pytest.mark.parametrize(
    ("gun", "wrong", "message"),
    [
        ([], shoot(), "no ranged attack"),
        ("holdout", shoot(weapon="holdup"), "no ranged attack named"),
        ("holdout", shoot(mode="auto"), "mode"),
        ("holdout", shoot(meters=-1), "meters"),
        ("holdout", shoot(meters="far"), "meters"),
        ("holdout", shoot(cover="total"), "cover"),
        ("holdout", shoot(gun_number=0), "gun_number"),
        ("holdout", shoot(defense="melee"), "defense"),
        ("holdout", shoot({}, on=BOTH), "at most 1 target"),
        ("holdout", shoot({}, on=BOTH, mode="bf", cover=["minor"]), "cover.*each of 2"),
        ("holdout", shoot({"attack": [1, 2]}, on=BOTH, mode="bf"), "attack.*a single value"),
        ("holdout", shoot({"defense": 1}, on=BOTH, mode="bf"), "defense.*a list of 2"),
        ("holdout", shoot({}, on=BOTH, mode="bf", gun_number=2), "one target"),
        ("holdout", shoot(called_shot="disarm", second_superior="snatch"), "cannot snatch"),
        ({"id": "holdout", "rounds": 0}, shoot(), "is empty"),
        ("shredder", shoot(called_shot="disarm"), "no called shot"),
        ("shredder", shoot(called_shot="disarm", meters=3), "no called shot"),
        ("shredder", shoot({}, on=BOTH), "at most 1 target"),
        ("holdout", step("aim", "Ada", targets=BOTH), "exactly one"),
        ("holdout", SUPPRESS, "fires only"),
        ("medium-pistol", SUPPRESS, "20"),
        ("holdout", step("load", "Ada"), "ammo.*required"),
    ],
)
def test_a_step_that_is_refused(gun, wrong, message):
    with refused(message):
        firefight(wrong, gun=gun)


@pytest.mark.parametrize(
    ("gun", "before", "expected"),
    [
        ("medium-pistol", [AIM], [100, 80, 60, 70]),
        ("hand-laser", [], [70, 50, 30, 80]),
        ("hand-laser", [shoot(MISS)], [80, 60, 40, 80]),
        (HOMING, [], [70, 50, 30, 80]),
        (HOMING, [shoot(MISS)], [80, 60, 40, 80]),
    ],
)
def test_every_gun_of_one_action_follows_the_action_before_it(gun, before, expected):
    shots = (shoot({"attack": 99}, gun_number=number) for number in (1, 2, 3, 1))
    steps = firefight(*before, *shots, gun=[gun] * 3).raw["steps"][len(before) :]
    assert [it["results"][0]["needed"]["attack"] for it in steps] == expected


def test_a_further_gun_keeps_the_aim_in_a_later_scenario_and_only_at_its_target():
    first = firefight(AIM, shoot(MISS))
    assert [resumed(first, shoot(MISS, on=who, gun_number=2)).needed["attack"] for who in BOTH] == [80, 50]


@pytest.mark.parametrize(("size", "expected"), [("large", 50), ("medium", 70)])
def test_a_gun_for_small_hands_hampers_the_large(size, expected):
    assert firefight(shoot(undersized=True), ada={"size": size}).needed["attack"] == expected


def test_the_very_small_are_told_that_a_medium_gun_is_beyond_them():
    assert "cannot use medium gear" in firefight(shoot(oversized=True), ada={"size": "very-small"}).log
