"""Against someone unknown, the rules go as far as knowledge does."""

import pytest

from pyengine import forecast, resolve, simulate
from tests.rules.fights import ADA, END_TURN, Outcome, refused

SOMEONE = {"name": "Someone", "unknown": True}
SWORD = {"wielding": ["monofilament-sword"]}


def scenario(*steps, ada=SWORD, known=None, **top):
    bystander = {"name": "Cy", "durability": 30}
    return {"seed": 1, "fighters": [ADA | ada, SOMEONE | (known or {}), bystander], "steps": list(steps), **top}


def play(*steps, **keys):
    return Outcome(resolve(scenario(*steps, **keys)))


def blow(roll=45, weapon="monofilament-sword", do="attack", dice=None, **keys):
    rolls = {"attack": roll, "damage": 13} | (dice or {})
    return {"do": do, "by": "Ada", "targets": ["Someone"], "weapon": weapon, "dice": rolls, **keys}


def incoming(do, **keys):
    return {"do": do, "by": "Someone", "targets": ["Ada"], **keys}


def is_untouched(fighter):
    return not any(fighter.get(key) for key in ("damage", "wounds", "conditions", "doses", "effects"))


def test_the_result_stops_where_knowledge_does():
    after = play(blow())
    assert "Hit with one superior, unless they beat 45. 15 kinetic damage, armor-piercing." in after.log
    assert (after.needed, after.rolls) == ({"attack": 60, "defense": None}, {"attack": 45})
    assert is_untouched(after.bo)


@pytest.mark.parametrize(
    ("roll", "needs", "hit"),
    [(34, 50, True), (46, 50, False), (45, 50, False), (46, 40, True), (22, 50, False), (46, None, False)],
)
def test_a_defense_that_is_called_out_decides_it(roll, needs, hit):
    after = play(blow(dice={"defense": roll}, needs={"defense": needs}))
    assert after.hit is hit
    assert "unless" not in after.log


def test_only_a_critical_beats_a_critical():
    assert "Hit with a critical, unless they beat 22 with a critical. 30 kinetic damage" in play(blow(22)).log


def test_a_miss_is_a_miss_whatever_they_roll():
    assert "Ada misses Someone." in play(blow(70)).log


def test_reach_counts_once_theirs_is_known():
    needed = [play(blow(), known=known).needed["attack"] for known in ({}, {"reach": 0}, {"reach": 10})]
    assert needed == [60, 70, 60]


def test_their_weapon_gives_no_reach_while_they_are_surprised():
    assert play(blow(), known={"reach": 10, "conditions": ["surprised"]}).needed["attack"] == 70


def test_size_and_limbs_count_in_a_grapple_once_theirs_are_known():
    octopus, grab = {"limbs": 8, "size": "large"}, blow(weapon="unarmed", do="grapple")
    assert play(grab, ada=octopus).needed["attack"] == 60
    assert play(grab, ada=octopus, known={"limbs": 4, "size": "medium"}).needed["attack"] > 60


def test_known_armor_is_taken_off_but_nothing_is_counted_without_durability():
    after = play(blow(), known={"armor": {"kinetic": 6}})
    assert "12 damage past their armor." in after.log
    assert is_untouched(after.bo)


def test_durability_alone_counts_nothing():
    assert is_untouched(play(blow(), known={"durability": 10}).bo)


def test_with_armor_and_durability_it_wounds_and_the_check_is_the_gms():
    after = play(blow(), known={"armor": {"kinetic": 6}, "durability": 40})
    assert (after.bo["damage"], after.bo["wounds"], after.bo["conditions"]) == (12, 1, [])
    assert "Still to roll: Someone’s wound check (SOM check −10)." in after.log


def test_a_body_of_unknown_kind_neither_bleeds_nor_dies_before_any_body_would():
    def conditions(durability):
        after = play(blow(), known={"armor": {"kinetic": 0}, "durability": durability})
        assert "bleeding" not in after.log
        return after.bo["conditions"][0]

    assert [conditions(9), conditions(7)] == ["unconscious", "dead"]


def test_their_ambush_is_called_out():
    ambush = {"do": "ambush", "targets": ["Ada", "Cy"], "dice": {"attack": 40, "defense": [2, 98]}}
    assert [each["hit"] for each in play(ambush).results] == [True, True]


def test_every_check_that_a_weapon_calls_for_is_named_and_none_is_rolled():
    whip = {"name": "Whip", "damage": "2d10", "traits": ["shock", "knockdown"], "coating": "twitch"}
    after = play(blow(2, "Whip"), ada={"wielding": [whip]})
    assert "check against shock (SOM check, plus energy armor)" in after.log
    assert "check against knockdown" in after.log
    assert "If it gets in, Someone is dosed with Twitch." in after.log
    assert is_untouched(after.bo)


def test_a_disarm_leaves_the_check_to_the_gm():
    assert "Still to roll: Someone’s check to keep the weapon" in play(blow(called_shot="disarm")).log


def test_a_payload_is_told_apart_since_it_passes_armor():
    knife = {"wielding": [{"id": "wasp-knife", "canister": "gas"}]}
    after = play(blow(2, "wasp-knife", dice={"damage": 5, "payload": 9}), ada=knife, environment="vacuum")
    assert "7 kinetic damage, and 9 more past armor." in after.log


def test_a_grenade_leaves_their_dodge_open():
    throw = {
        "do": "blast",
        "by": "Ada",
        "grenade": "frag",
        "targets": ["Someone"],
        "dice": {"attack": 12, "damage": 14},
    }
    after = play(throw, ada={"grenades": {"frag": 1}, "skills": {"athletics": 60}})
    assert "Caught, unless they beat 12. 20 kinetic damage. A dodge halves the damage." in after.log


@pytest.mark.parametrize(("kind", "needed"), [("blow", 60), ("shot", 20), ("area", 20)])
def test_a_defense_is_the_usual_one_against_a_roll_that_is_called_out(kind, needed):
    after = play(incoming("defend", kind=kind, dice={"attack": 15, "defense": 18}))
    assert (after.needed["defense"], after.hit) == (needed, False)


def test_a_defense_can_be_rolled_before_the_attack_is_called_out():
    assert "Ada defends, unless they beat 34." in play(incoming("defend", dice={"defense": 34})).log
    assert "Any success of theirs hits Ada." in play(incoming("defend", dice={"defense": 84})).log


def test_their_hold_lasts_until_it_is_broken():
    grabbed = incoming("defend", kind="grab", dice={"attack": 45, "defense": 90})
    assert play(grabbed, END_TURN, END_TURN, END_TURN).bo["holding"] == "Ada"
    after = play(grabbed, {"do": "break-free", "by": "Ada", "dice": {"attack": 20}})
    assert "Free, unless they beat 20." in after.log
    assert after.bo["holding"] is None


def test_a_hit_that_is_called_out_meets_armor_and_calls_for_checks():
    hit = incoming("take-hit", damage=12, traits=["armor-piercing"], dice={"wound": 90})
    after = play(hit, ada={"armor": {"kinetic": 6, "energy": 20}})
    assert (after.ada["damage"], after.ada["wounds"], after.ada["conditions"]) == (9, 1, ["prone"])


def test_a_dodged_area_attack_deals_half():
    assert play(incoming("take-hit", damage=12, kind="area", dodged=True)).ada["damage"] == 6


def test_the_targets_gear_answers_a_hit():
    assert play(incoming("take-hit", damage=3), ada={"worn": ["body-armor", "ablative"]}).ada["armor_lost"] == {
        "energy": 1
    }


def test_they_roll_no_initiative_and_take_no_go():
    assert "initiative_roll" not in play({"do": "initiative"}).bo


def test_whatever_would_have_to_invent_them_is_refused():
    with refused("Someone’s Perceive is not known"):
        play({"do": "test", "targets": ["Someone"], "skill": "perceive"})
    with refused("too little is known of Someone"):
        forecast(scenario(blow(), known={"fray": 50}))
    with refused("too little is known of Someone"):
        simulate(scenario())
