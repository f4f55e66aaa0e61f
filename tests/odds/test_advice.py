from fractions import Fraction

import pytest

from pyengine import advise, forecast
from tests.odds.test_forecast import scenario
from tests.rules.fights import attack, refused, step

ARMED = {"wielding": ["club"], "weapons": ["diamond-axe", "shock-baton"], "pools": {"vigor": 1}}
FIGHT = scenario(attack({}), ada=ARMED, bo={"durability": 30, "armor": {"kinetic": 4}, "wielding": ["knife"]})


def by_label(fight, goal="down"):
    return {option["label"]: option for option in advise(fight, goal)["options"]}


@pytest.mark.parametrize(("goal", "figure"), [("down", "down"), ("damage", "mean_damage"), ("alive", "alive")])
def test_options_are_ranked_by_the_goal_with_the_forecasts_own_figures(goal, figure):
    options = advise(FIGHT, goal)["options"]
    scores = [Fraction(option[figure]) for option in options]
    assert scores == sorted(scores, reverse=True)
    assert 10 <= len(options) <= 25
    for option in options:
        (odds,) = forecast(FIGHT | {"steps": [option["step"]]})["results"]
        assert all(option[name] == odds[name] for name in ("hit", "hold", "wound", "down", "mean_damage"))


def test_each_weapon_is_tried_plain_and_the_options_on_the_best():
    labels = by_label(FIGHT, "damage")
    assert {"Club", "Unarmed", "Shock Baton", "Shock Baton, touch only", "Grapple"} <= labels.keys()
    on_the_axe = ("charge", "aggressive to hit", "aggressive for damage", "bypass armor", "disarm", "+20 from a pool")
    assert {f"Diamond Axe, {each}" for each in on_the_axe} <= labels.keys()
    assert "1 Vigor, a quick action to draw" in labels["Diamond Axe, +20 from a pool"]["cost"]


def test_what_the_rules_forbid_is_not_advised():
    labels = by_label(scenario(attack({}), bo={"size": "very-large"}))
    assert not [label for label in labels if "Grapple" in label or "pool" in label or "saw" in label]


def test_the_chance_of_being_hit_back_allows_for_what_the_attack_does():
    dodger = {"melee": 30, "fray": 60, "wielding": ["knife"]}
    untouchable = scenario(attack({}), ada=dodger, bo={"armor": {"kinetic": 99}})
    options = by_label(untouchable)
    for label, before in (("Knife", []), ("Knife, aggressive to hit", [attack({"attack": 98}, aggressive="hit")])):
        answer = forecast(untouchable | {"steps": [*before, attack({}, by="Bo", on="Ada")]})["results"][0]["hit"]
        assert options[label]["hit_back"] == answer
    grapple = options["Grapple"]
    assert Fraction(grapple["hit_back"]) == Fraction(options["Knife"]["hit_back"]) * (1 - Fraction(grapple["hold"]))


def test_a_defender_is_told_which_defense_is_safer_even_against_the_higher_number():
    def safest(bo):
        return advise(scenario(attack({}), bo=bo))["defenses"][0]["defense"]

    assert safest({"melee": 70}) == "melee"
    # Defaulting gives up criticals, which cost more than a point of skill.
    assert safest({"melee": None, "som": 51}) == "fray"


def test_a_holder_is_told_which_move_is_best():
    holding = scenario(step("hold", "Ada"), ada={"holding": "Bo"})
    assert next(iter(by_label(holding, "down"))) == "Choke"
    assert next(iter(by_label(holding, "damage"))) == "Damage"
    assert "Choke" not in by_label(scenario(step("hold", "Ada"), ada={"holding": "Bo"}, bo={"kind": "synthmorph"}))


def test_an_unknown_goal_is_refused():
    with refused("goal: .*Allowed: down, damage, alive"):
        advise(FIGHT, "win")


def test_a_shooter_is_told_which_gun_is_best():
    guns = [{"name": "Pistol", "skill": 50, "damage": "2d10"}, {"name": "Rifle", "skill": 50, "damage": "3d10"}]
    shot = attack({}, do="shoot", weapon="Pistol", modifier=-10)
    options = by_label(scenario(shot, ada={"ranged": guns, "pools": {"vigor": 1}}), "damage")
    assert next(iter(options)) == "Rifle, +20 from a pool"
    assert options.keys() == {"Pistol", "Rifle", "Pistol, +20 from a pool", "Rifle, +20 from a pool"}
    assert {option["step"]["modifier"] for option in options.values()} == {-10}
