import copy
import json

import pytest

from pyengine import InputError, resolve
from tests.rules.fights import ADA, BO, END_TURN, HIT, attack, grapple, play, refused, swing

FIGHT = {"fighters": [ADA, BO], "steps": [attack({}), attack({}, by="Bo", on="Ada", overrule="miss")] * 3}


def test_the_input_is_left_alone_and_the_result_is_plain_json():
    scenario = copy.deepcopy(FIGHT)
    scenario["steps"] = scenario["steps"][:1]
    before = copy.deepcopy(scenario)
    result = resolve(scenario)
    assert scenario == before
    assert json.loads(json.dumps(result)) == result


def test_a_seed_repeats_the_dice_and_no_seed_does_not():
    scenario = {"fighters": [ADA, BO], "steps": [attack({}, touch_only=True)] * 12}
    assert resolve(scenario | {"seed": "x"}) == resolve(scenario | {"seed": "x"})
    assert resolve(scenario) != resolve(scenario)


def test_the_fighters_that_come_out_can_go_back_in():
    knife = {"id": "knife", "coating": "twitch"}
    first = swing(knife, HIT, grapple({"attack": 40, "defense": 98}), END_TURN, ada={"morph": "fury"}).raw
    assert resolve({"fighters": first["fighters"]})["fighters"] == first["fighters"]


def test_a_fight_split_over_two_scenarios_keeps_its_timers():
    stab = attack(HIT | {"damage": 1, "shock": 1}, weapon="shock-baton")
    steps = [END_TURN, END_TURN, stab, *[END_TURN | {"dice": {"toxin": 1}}] * 4, attack()]
    fighters = [ADA | {"wielding": [{"id": "shock-baton", "coating": "twitch"}]}, BO]
    whole = resolve({"fighters": fighters, "steps": steps})
    for cut in (3, 5, 6):
        halfway = resolve({"fighters": fighters, "steps": steps[:cut]})["fighters"]
        rest = resolve({"fighters": halfway, "steps": steps[cut:]})
        assert (rest["steps"][-1], rest["fighters"]) == (whole["steps"][-1], whole["fighters"])


@pytest.mark.parametrize(
    ("bo", "message"),
    [
        ({"durability": 0}, r"fighter 2 \(Bo\), durability: must be a whole number from 1 to 10000, not 0"),
        ({"durability": None}, "durability: is required, unless a morph"),
        ({"name": "Ada"}, r"fighter 2 \(Ada\), name: must be unique"),
        ({"name": " "}, "fighter 2, name: must be text"),
        ({"frey": 40}, 'unknown key "frey". Did you mean "fray"'),
        ({"melee": "60"}, 'melee: must be a whole number from 0 to 999, not "60"'),
        ({"melee": True}, "melee: must be a whole number"),
        ({"armor": {"kinetic": -1}}, r"armor\.kinetic: must be"),
        ({"armor": 5}, "armor: must be an object"),
        ({"size": "huge"}, "Allowed: very-small, small, medium, large, very-large"),
        ({"wielding": ["monofilament sword"]}, r'wielding\[0\]: .*Did you mean "monofilament-sword"'),
        ({"wielding": [{"name": "Rock"}]}, r"wielding\[0\]\.damage: is required"),
        ({"wielding": [{"id": "knife", "grenade": "frag"}]}, "only a piston spike or spear"),
        ({"ware": ["helmet"]}, "list it under worn"),
        ({"ware": ["lethal-2"]}, "goes up to level 1"),
        ({"skills": {"melee": 50}}, "a key of the fighter itself"),
        ({"conditions": ["pron"]}, 'Did you mean "prone"'),
        ({"holding": "Zed"}, 'holding: no fighter is named "Zed"'),
        ({"holding": "Bo"}, "nobody can hold themself"),
        ({"death_rating": 10}, "at least the Durability"),
    ],
)
def test_a_bad_fighter_is_refused_by_field(bo, message):
    with refused(message):
        play(bo=bo)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (attack(chargin=True), r'step 1 \(attack\): unknown key "chargin". Did you mean "charging"'),
        (attack(do="atack"), 'step 1, do: cannot be "atack". Did you mean "attack"'),
        ({}, "step 1, do: is required"),
        ("attack", "step 1: must be an object"),
        (attack(on="Bob"), 'targets: no fighter is named "Bob". Did you mean "Bo"'),
        (attack(on="Ada"), "their own target"),
        (attack(on=[]), "at least one fighter"),
        (attack({}, on=["Bo", "Bo"]), "only once"),
        (attack(on=["Bo", "Cy"]), r"dice\.attack: must be a list of 2"),
        (attack({"attack": 100}), r"dice\.attack: must be a whole number from 0 to 99"),
        (attack(HIT | {"damage": 7}), r"dice\.damage: 1d6 can only add up to between 1 and 6, not 7"),
        (attack({"dmg": 1}), 'unknown key "dmg"'),
        (attack(weapon="knife"), 'weapon: Ada is not wielding "knife"'),
        (attack(aggressive=True), "aggressive: cannot be true. Allowed: hit, damage"),
        (grapple({}, on=["Bo", "Cy"]), "exactly one fighter"),
    ],
)
def test_a_bad_step_is_refused_by_number(bad, message):
    with refused(message):
        play(bad)


@pytest.mark.parametrize(
    "scenario", [None, [], {}, {"fighters": {}}, FIGHT | {"steps": 3}, FIGHT | {"seed": 1.5}, FIGHT | {"step": []}]
)
def test_a_bad_scenario_is_a_value_error(scenario):
    with pytest.raises(InputError) as caught:
        resolve(scenario)
    assert isinstance(caught.value, ValueError)
