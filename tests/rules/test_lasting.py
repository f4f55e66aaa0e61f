"""Lasting effects, the table's and the GM's own, and skipping time."""

import pytest

from pyengine import resolve
from tests.rules.fights import END_TURN, HIT, attack, grapple, play, refused, step

ACID = {"name": "Acid", "damage": "2"}
ARMORED = {"armor": {"energy": 10, "kinetic": 5}}
STATIC = {"static_damage": True}
FAILED = {"toxin": 98, "effect": 98}
PASSED = {"toxin": 0, "effect": 0}


def put(effect, on="Bo", **keys):
    return step("effect", targets=[on], effect=effect, **keys)


def end(effect):
    return step("end-effect", targets=["Bo"], effect=effect)


def wait(turns, **dice):
    return step("wait", turns=turns, dice=dice)


def melee_of_bo(*steps, **top):
    return play(*steps, attack(by="Bo", on="Ada"), **top).needed["attack"]


@pytest.mark.parametrize(
    ("effect", "turns", "bo", "damage"),
    [
        (ACID, 5, {}, 10),
        (ACID, 1, {}, 2),
        (ACID, None, {}, 16),
        (ACID, 5, ARMORED, 10),
        (ACID | {"armor": "kinetic"}, 5, ARMORED, 0),
        # The armor goes 5, 3, 1, 0.
        (ACID | {"armor": "kinetic", "traits": ["erodes-armor"]}, 5, ARMORED, 1 + 2 + 2),
        ({"name": "Salve", "heals": 3}, 2, {"damage": 10}, 4),
        ({"name": "Salve", "heals": 3}, None, {"damage": 10}, 0),
        ({"id": "burning", "damage": "9"}, 2, {"worn": ["fireproof"]}, 2),
    ],
)
def test_what_an_effect_does_in_eight_turns(effect, turns, bo, damage):
    assert play(put(effect, turns=turns), wait(8), bo=bo).bo["damage"] == damage


@pytest.mark.parametrize(("turns", "needed"), [(0, 20), (2, 20), (3, 30)])
def test_a_modifier_of_two_turns_ends_with_the_third(turns, needed):
    assert melee_of_bo(put({"name": "Winded", "modifier": -10}, turns=2), *[END_TURN] * turns) == needed


def test_an_effect_can_make_its_bearer_harder_to_hit():
    crate = put({"name": "Behind the crate", "to_hit": -20})
    assert play(crate, attack()).needed["attack"] == 40
    assert play(crate, end("behind the crate"), attack()).needed["attack"] == 60


def test_an_own_check_is_for_synthmorphs_too():
    surge = put({"name": "Surge", "check": "wil", "failure": "Stunned"}, turns=2)
    assert play(surge, wait(1, **FAILED), bo={"kind": "synthmorph"}).bo["conditions"] == ["stunned"]


@pytest.mark.parametrize(("turns", "damage"), [(1, 0), (2, 3), (6, 15), (9, 15)])
def test_corrosion_bites_after_a_turn_and_for_five(turns, damage):
    assert play(put("corrosion"), wait(turns, effect_damage=3)).bo["damage"] == damage


@pytest.mark.parametrize(
    ("bo", "roll", "turns", "needed"),
    [
        ({}, 45, 2, 30),
        ({}, 46, 2, 20),
        ({}, 46, 6, 30),
        ({"kind": "synthmorph"}, 98, 2, 30),
        ({"ware": ["low-pain-tolerance"]}, 16, 2, 20),
    ],
)
def test_the_pain_of_corrosion(bo, roll, turns, needed):
    assert melee_of_bo(put("corrosion"), wait(turns, effect=roll, effect_damage=1), bo=bo) == needed


def test_weaker_acid_does_not_thin_stronger():
    assert play(put("strong-corrosion"), put("corrosion"), wait(2, effect_damage=8)).bo["damage"] == 8


@pytest.mark.parametrize(("effect", "damage"), [("thermite", 3 * 27 - 10), ("scrappers-gel", 3 * 16 - 5)])
def test_chemicals_eat_armor_for_three_turns(effect, damage):
    bo = play(put(effect), wait(9), bo=ARMORED | {"durability": 500}, settings=STATIC).bo
    assert (bo["damage"], bo["armor_lost"]) == (damage, ARMORED["armor"])


@pytest.mark.parametrize(("gravity", "needed", "initiative"), [(1.2, 20, 8), (1.5, 10, 7), (1.6, 0, 6)])
def test_high_gravity_is_a_wound_for_each_fifth_of_a_g(gravity, needed, initiative):
    assert melee_of_bo(put("heavy"), gravity=gravity) == needed
    rolled = play(put("heavy"), step("initiative", dice={"initiative": 3}), gravity=gravity)
    assert f"Bo rolls 3, for Initiative {initiative}" in rolled.log


def test_high_gravity_is_mentioned_in_the_first_turn():
    assert "High gravity (−20)" in play(attack(), gravity=1.4).log
    assert "High gravity" not in play(END_TURN, attack(), gravity=1.4).log


@pytest.mark.parametrize("name", ["twitch", "factor-dust", "corrosion", "allergy"])
def test_ending_an_effect_ends_what_its_check_brought(name):
    held = put(name), wait(2, **FAILED)
    assert melee_of_bo(*held, end(name), bo={"durability": 500}) == 30
    bo = play(*held, bo={"durability": 500}).bo
    assert bo["conditions"] or {"coughing", "acid-pain"} & {each["id"] for each in bo["effects"]}


def test_ending_a_toxin_leaves_a_condition_that_has_another_cause():
    done = play(put("twitch"), wait(2, **PASSED), end("twitch"), bo={"conditions": ["incapacitated"]})
    assert done.bo["conditions"] == ["incapacitated"]


@pytest.mark.parametrize(
    ("bo", "between", "dead"),
    [
        ({}, [], True),
        ({}, [end("nervex")], False),
        ({}, [step("correct", "Bo", set={"ware": ["atropine"]})], False),
        ({"ware": ["atropine"]}, [], False),
        ({"ware": ["medichines"]}, [], False),
        ({"kind": "synthmorph"}, [], False),
    ],
)
def test_nervex_kills_in_ten_minutes_without_an_antidote(bo, between, dead):
    done = play(put("nervex"), wait(100, **FAILED), *between, wait(110), bo=bo)
    assert done.bo["conditions"] == (["dead", "prone"] if dead else [])


ENGULFING = {"ware": ["engulfing"]}
ENGULFED = grapple({"attack": 40, "defense": 98}), END_TURN, step("hold", "Ada")


def test_a_victim_is_engulfed_from_the_second_turn():
    assert play(ENGULFED[0], ada=ENGULFING).bo["conditions"] == ["grappled"]
    done = play(*ENGULFED, wait(1, effect_damage=7), step("test", targets=["Bo"], skill="wil-check"), ada=ENGULFING)
    assert (done.bo["conditions"], done.bo["damage"]) == (["grappled", "blinded", "deafened"], 7)
    assert done.needed == {"test": 15}


@pytest.mark.parametrize(
    "freeing",
    [
        [step("release", "Ada")],
        [step("leave", "Ada")],
        [step("break-free", "Bo", dice={"attack": 0, "defense": 98})],
        [step("harm", targets=["Ada"], damage=99)],
        [step("correct", "Ada", set={"holding": None}), END_TURN],
        [wait(2, effect_damage=2)],
    ],
)
def test_being_engulfed_ends_with_the_hold(freeing):
    di = step("join", fighters=[{"name": "Di", "durability": 30}])
    (bo,) = (each for each in play(di, *ENGULFED, *freeing, ada=ENGULFING).raw["fighters"] if each["name"] == "Bo")
    assert (bo["conditions"], bo.get("effects")) == ([], None)


def test_the_blind_stay_blind_when_they_are_let_go():
    done = play(*ENGULFED, step("release", "Ada"), ada=ENGULFING, bo={"conditions": ["blinded"]})
    assert done.bo["conditions"] == ["blinded"]


def test_death_ends_every_effect_and_takes_no_more():
    done = play(put("burning"), put("infected"), wait(100), put(ACID))
    assert (done.bo["conditions"], done.bo.get("effects")) == (["dead", "prone"], None)
    assert "Bo is dead, and is left out" in done.log


def test_an_effect_follows_a_new_name_and_a_correction_removes_it():
    renamed = put(ACID), step("correct", "Bo", set={"name": "Bob"}), END_TURN
    assert play(*renamed, step("correct", "Bob", set={"effects": []}), END_TURN).bo["damage"] == 2


def test_the_next_fight_keeps_an_infection_and_lost_armor_but_no_acid():
    hurt = play(put("infected"), put("corrosion"), wait(2, effect_damage=3), bo=ARMORED).bo
    bo = play(step("carry-over", fighters=[hurt]), bo=ARMORED).bo
    assert (bo["effects"], bo["armor_lost"]) == ([{"id": "infected"}], {"energy": 3, "kinetic": 3})


STARTS = {
    "acid": [put(ACID, turns=5)],
    "corrosion": [put("corrosion")],
    "fire": [put("burning")],
    "twitch": [put("twitch")],
    "necrosis and dust": [put("necrosis"), put("factor-dust")],
    "pain": [put("pain"), put({"name": "Lost", "modifier": -5}, turns=9)],
    "bleeding": [step("harm", targets=["Bo"], damage=52)],
    "regeneration": [step("correct", "Bo", set={"ware": ["regeneration"], "damage": 9})],
    "a hold": [grapple({"attack": 40, "defense": 98})],
    "a stance and a shock": [step("full-defense", "Ada"), step("harm", targets=["Bo"], damage=1, traits=["shock"])],
}
DICE = FAILED | {"wound": 0, "bleed": 98, "shock": 98}


def scripted(steps):
    return [each | {"dice": DICE | each.get("dice", {})} for each in steps]


@pytest.mark.parametrize("turns", [1, 3, 25])
@pytest.mark.parametrize("name", STARTS)
def test_skipping_time_is_the_same_as_ending_each_turn(name, turns):
    skipped, played = (
        play(*scripted([*STARTS[name], *later]), bo=ARMORED, settings=STATIC).raw["fighters"]
        for later in ([wait(turns)], [END_TURN] * turns)
    )
    assert skipped == played


@pytest.mark.parametrize("name", STARTS)
def test_returned_fighters_go_on_where_they_left_off(name):
    begun, rest = scripted([*STARTS[name], wait(2)]), scripted([wait(3)])
    halfway = play(*begun, bo=ARMORED, settings=STATIC).raw["fighters"]
    resumed = resolve({"fighters": halfway, "steps": rest, "settings": STATIC})
    assert resumed["fighters"] == play(*begun, *rest, bo=ARMORED, settings=STATIC).raw["fighters"]


def test_skipped_time_says_what_it_did_once():
    done = play(attack(HIT, touch_only=True, patch="twitch"), wait(1200), cy={"ware": ["regeneration"], "damage": 9})
    assert all(each in done.log for each in ("Cy mends 9 damage", "Twitch has run its course", "1 hour passes"))
    assert "use Rest" in play(wait(1200), bo={"damage": 1}).log


def test_what_never_ends_cuts_a_wait_short():
    assert "Only" in play(put(ACID | {"armor": "energy"}), wait(1200), bo=ARMORED).log


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (put("corosion"), "corrosion"),
        (put({"damage": "1d6"}), "name: is required"),
        (put(ACID | {"damage": "some"}), "damage"),
        (put(ACID | {"armor": "mental"}), "armor"),
        (put(ACID | {"brings": ["dead"]}), "brings"),
        (put(ACID, turns=0), "turns"),
        (put("twitch", turns=3), "is a toxin"),
        (end("acid"), "no target has an effect"),
        (wait(0), "turns"),
        (wait(10**9), "turns"),
        (step("wait"), "turns: is required"),
    ],
)
def test_bad_effects_and_waits(asked, message):
    with refused(message):
        play(asked)


def test_an_effect_against_one_fighter_follows_their_new_name():
    climbing = {"effects": [{"id": "climbing", "against": "Ada"}]}
    renaming = {"do": "correct", "by": "Ada", "set": {"name": "Eve"}}
    assert play(renaming, attack(by="Eve"), bo=climbing).needed["attack"] == 60 - 30


def test_correcting_a_hold_away_ends_what_came_with_it():
    engulfed = {"effects": ["engulfed"], "conditions": ["blinded", "deafened"]}
    freed = play({"do": "correct", "by": "Ada", "set": {"holding": None}}, ada={"holding": "Bo"}, bo=engulfed).bo
    assert (freed["conditions"], freed.get("effects")) == ([], None)
