"""What one action leaves standing, when that ends, and that its end is told."""

import pytest

from pyengine.book.guns import gun
from tests.rules.fights import END_TURN, MISS, attack, harm, play, refused, step
from tests.rules.firefights import blast, firefight, rounds, shoot

NEXT = step("next")
# Ada, then Bo, then Cy.
IN_ORDER = {"ada": {"initiative": 30}, "bo": {"initiative": 20}, "cy": {"initiative": 10}}
ROLLED = step("initiative")
A_ROUND = (NEXT, NEXT, NEXT)
DELAY, CUT_IN = step("delay", "Ada"), step("cut-in", "Ada")
AIM = step("aim", "Ada", targets=["Bo"])
SEEKER = {"id": "seeker-pistol", "grenade": "frag", "ammo": "homing"}


def launch(dice=MISS, **keys):
    return attack(dice, do="blast", weapon="seeker-pistol", **keys)


@pytest.mark.parametrize(("stance", "change"), [(attack(aggressive="hit"), -10), (step("full-defense", "Ada"), 30)])
@pytest.mark.parametrize(
    ("later", "stands"),
    [((DELAY,), True), ((DELAY, NEXT, NEXT, DELAY), True), ((DELAY, CUT_IN), False), ((DELAY, NEXT, NEXT), False)],
)
def test_a_stance_lasts_through_a_delay(stance, change, later, stands):
    done = play(ROLLED, stance, *A_ROUND, *later, attack(by="Bo", on="Ada", defense="fray"), **IN_ORDER)
    assert done.needed["defense"] == 40 + (change if stands else 0)


def test_delaying_an_extra_action_brings_back_no_older_stance():
    ada = {"initiative": 30, "pools": {"vigor": 1}}
    second_turn = (attack(), step("buy", "Ada", what="extra-action"), *A_ROUND, DELAY)
    done = play(ROLLED, step("full-defense", "Ada"), *A_ROUND, *second_turn, **IN_ORDER | {"ada": ada})
    assert done.ada["conditions"] == []


def test_someone_knocked_out_while_delaying_has_lost_the_action():
    felled = (ROLLED, DELAY, harm(35, {"bleed": 0}, on="Ada"))
    with refused("Ada is unconscious"):
        play(*felled, CUT_IN, **IN_ORDER)
    with refused("only after delaying"):
        play(
            *felled,
            step("heal", targets=["Ada"], damage=30),
            step("wake", targets=["Ada"], stimulant=True),
            CUT_IN,
            **IN_ORDER,
        )


def test_combat_paralysis_leaves_no_defense_until_the_next_check_is_passed():
    world = IN_ORDER | {"cy": {"initiative": 10, "ware": ["combat-paralysis"]}}
    frozen, blow = (ROLLED, NEXT, NEXT | {"dice": {"effect": 90}}, NEXT), attack(on="Cy")
    assert "defense" not in play(*frozen, blow, **world).needed
    assert play(*frozen, NEXT, NEXT | {"dice": {"effect": 0}}, blow, **world).needed["defense"] == 50


@pytest.mark.parametrize(
    ("act", "needed"),
    [(attack(), 60), (shoot(), 70), (blast(), 50), (step("test", targets=["Ada"], skill="athletics"), 30)],
)
def test_the_fight_response_keeps_traumas_off_attacks_alone(act, needed):
    done = firefight(act, ada={"traumas": 2, "effects": ["fight-response"]})
    assert next(iter(done.needed.values())) == needed


@pytest.mark.parametrize(("turns", "needed"), [(19, 100), (20, 70), (1200, 70)])
def test_an_aim_is_held_for_a_minute(turns, needed):
    done = firefight(AIM, step("wait", turns=turns), shoot(MISS))
    assert (done.needed["attack"], "no longer aiming at Bo" in done.log) == (needed, needed == 70)


def test_an_aim_that_was_saved_without_an_end_gets_one():
    aiming = {"sights": {"target": "Bo", "aimed": True}}
    assert firefight(step("wait", turns=1200), shoot(MISS), ada=aiming).needed["attack"] == 70


@pytest.mark.parametrize(
    ("steps", "needed"),
    [
        ((launch(),), 70),
        ((launch(quick_aim=True),), 70 + 10 + 10),
        ((launch(), launch()), 70 + 10),
        ((launch(on="Cy"), launch()), 70),
        ((AIM, launch(on=["Cy", "Bo"], from_blast=[3, 0], dice={})), 70 + 30 + 10),
        ((AIM, launch(on=["Cy", "Bo"], from_blast=[0, 3], dice={})), 70),
        ((AIM, blast(MISS)), 50 + 30),
    ],
)
def test_aim_and_homing_help_a_blast_at_whoever_is_on_the_mark(steps, needed):
    assert firefight(*steps, gun=SEEKER).needed["attack"] == needed


def test_a_thrown_grenade_takes_no_quick_aim():
    with refused("quick aim"):
        firefight(blast(quick_aim=True))


@pytest.mark.parametrize(("gravity", "needed"), [(1, 70), (0, 50)])
def test_lying_down_braces_a_fixed_gun_and_spinning_does_not(gravity, needed):
    done = firefight(shoot(MISS), gun="sniper-rifle", ada={"conditions": ["prone"]}, gravity=gravity)
    assert done.needed["attack"] == needed


@pytest.mark.parametrize("refill", [step("reload", "Ada"), step("load", "Ada", grenade="heap")])
def test_a_single_use_launcher_is_not_refilled(refill):
    with refused("single-use"):
        firefight(shoot(MISS), refill, gun={"id": "disposable-launcher", "grenade": "heap"})


def test_a_railgun_that_was_exported_with_a_round_too_many_still_opens():
    railgun = {"id": "assault-rifle", "railgun": True}
    assert rounds(firefight(gun=railgun | {"rounds": 92}).ada) == [91]
    with refused("at most the capacity"):
        gun(railgun | {"rounds": 93})


@pytest.mark.parametrize(
    "bo",
    [
        *({"conditions": [each]} for each in ("grappled", "immobilized", "unconscious", "surprised")),
        {"worn": ["battlesuit", "armor-coat"], "durability": 20},
        {"movement": "Immobile"},
    ],
)
def test_nobody_who_cannot_move_takes_cover(bo):
    with refused("cannot move"):
        play(step("take-cover", "Bo", cover="major"), bo=bo)
    assert "cover" not in play(step("take-cover", "Bo"), bo=bo | {"cover": "minor"}).bo


def test_the_dazed_can_still_duck_behind_something():
    assert play(step("take-cover", "Bo", cover="major"), bo={"conditions": ["dazed"]}).bo["cover"] == "major"


SUPPRESS = step("suppress", "Ada", dice={"attack": 20})


@pytest.mark.parametrize(
    ("steps", "stands"),
    [
        ((ROLLED, SUPPRESS, NEXT, NEXT), True),
        ((ROLLED, SUPPRESS, *A_ROUND), False),
        ((SUPPRESS, END_TURN, END_TURN), False),
        ((SUPPRESS, step("full-defense", "Ada")), False),
        ((SUPPRESS, step("condition", targets=["Ada"], condition="unconscious")), False),
    ],
)
def test_suppressive_fire_ends_when_its_shooter_is_next_up_and_says_so(steps, stands):
    done = firefight(*steps, gun="assault-rifle", **IN_ORDER)
    assert ("suppressing" in done.ada, done.log.count("Ada’s suppressive fire ends.")) == (stands, not stands)


def test_a_standing_roll_is_logged_as_a_sentence():
    log = firefight(SUPPRESS, attack({}, do="catch-in-fire"), gun="assault-rifle").log
    assert "Ada’s standing roll: Rolled 20" in log


def test_sawing_says_that_it_does_not_keep_the_hold():
    ada = {"wielding": ["vibroblade"], "holding": "Bo"}
    saw = attack(MISS, weapon="vibroblade", sawing=True)
    assert "does not keep the hold" not in play(saw, ada=ada).log
    assert "does not keep the hold on Bo" in play(END_TURN, saw, ada=ada).log


def test_a_second_effect_of_one_name_says_what_it_replaces():
    first, second = (step("effect", targets=["Bo"], effect={"name": "Curse", "modifier": each}) for each in (-10, -20))
    assert "takes the place of Bo’s earlier Curse (−10 on tests)" in play(first, second).log


def test_skipped_time_tells_a_tick_once():
    drip = {"effects": [{"name": "Drip", "damage": 1}], "durability": 1000}
    done = play(step("wait", turns=1200), bo=drip)
    assert (done.bo["damage"], done.log.count("Drip")) == (200, 1)
    assert "Bo takes 200 damage from Drip in 200 turns. Only 10 minutes pass" in done.log


@pytest.mark.parametrize(
    ("later", "aims"),
    [
        (A_ROUND, True),
        ((*A_ROUND, DELAY), True),
        ((*A_ROUND, NEXT), False),
        ((step("condition", targets=["Ada"], condition="blinded"),), False),
        ((attack({"attack": 40, "defense": 98}, by="Bo", on="Ada", do="grapple", modifier=20),), False),
    ],
)
def test_an_aim_is_for_the_next_action_of_someone_who_can_see_and_shoot(later, aims):
    assert ("sights" in firefight(ROLLED, AIM, *later, **IN_ORDER).ada) == aims


@pytest.mark.parametrize(("turns", "boosts"), [(28_799, {"som": 1}), (28_800, None)])
def test_what_a_point_bought_lasts_a_day(turns, boosts):
    assert play(step("wait", turns=turns), ada={"boosts": {"som": 1}}).ada.get("boosts") == boosts
