from fractions import Fraction
from itertools import product

import pytest

from pyengine import advise, forecast
from pyengine.odds.advice import weighed
from pyengine.rules.called_shots import SECOND_SUPERIOR
from pyengine.state.fight import read_fight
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


def test_the_circumstances_are_kept_by_every_option():
    kept = {"specialized": True, "one_handed": True, "defense": "melee", "defense_modifier": 10}
    declared = scenario(attack({}, **kept), ada=ARMED)
    assert all(option["step"].items() >= kept.items() for option in advise(declared)["options"])
    axe = attack({}, weapon="diamond-axe", draw=True, **kept)
    assert by_label(declared)["Diamond Axe"]["hit"] == forecast(declared | {"steps": [axe]})["results"][0]["hit"]


def every_step(weapons):
    """Every combination that a step can declare, with no thought for which could be best."""
    shots = [
        {"called_shot": shot, "second_superior": second}
        for shot, seconds in SECOND_SUPERIOR.items()
        for second in seconds
        if second != "die"
    ]
    attacks = [
        {"do": "attack", **shot}
        for shot in ({}, {"called_shot": "bypass-armor"}, {"called_shot": "specific-target"}, *shots)
    ]
    kinds = [
        *attacks,
        {"do": "attack", "touch_only": True},
        *({"do": "grapple", "deal_damage": each} for each in (False, True)),
    ]
    spends = [None, "plus-20", "ignore-modifiers"]
    for weapon, kind, charging, aggressive, spend in product(
        weapons, kinds, (False, True), (None, "hit", "damage"), spends
    ):
        options = {"charging": charging, "aggressive": aggressive, "spend": {"attack": spend}}
        yield {"by": "Ada", "targets": ["Bo"], **weapon, **kind, **options}


SEARCHES = {
    "a sword against armor": (
        {"wielding": ["monofilament-sword"]},
        {"durability": 30, "armor": {"kinetic": 7}},
        [{"weapon": "monofilament-sword"}],
    ),
    "a carried baton, wounded": (
        {"weapons": ["shock-baton"], "wounds": 3},
        {"damage": 40},
        [{"weapon": "shock-baton", "draw": True}],
    ),
    "two blades against the dying": (
        {"wielding": ["knife", "club"], "melee": 120},
        {"durability": 12, "damage": 9, "size": "large"},
        [{"weapon": "knife"}, {"weapon": "knife", "extra_weapons": 0}],
    ),
}


@pytest.mark.parametrize("case", SEARCHES)
def test_the_top_line_is_as_good_as_any_that_an_exhaustive_search_finds(case):
    ada, bo, weapons = SEARCHES[case]
    declared = scenario(attack({}), ada=ada | {"pools": {"vigor": 1}}, bo=bo)
    every = list(weighed(read_fight({"fighters": declared["fighters"]}), every_step([*weapons, {}])))
    assert len(every) > 400
    for goal, figure in {"down": "down", "damage": "mean_damage", "alive": "alive"}.items():
        top = advise(declared, goal)["options"][0]
        assert Fraction(top[figure]) >= max(each.figure(goal) for each in every), top["label"]


def test_the_best_option_without_a_pool_point_is_listed_too():
    def free(fight):
        return next(option for option in advise(fight)["options"] if "spend" not in option["step"])["step"]

    assert free(FIGHT) == free(FIGHT | {"fighters": [FIGHT["fighters"][0] | {"pools": {}}, *FIGHT["fighters"][1:]]})


def test_a_badly_wounded_shooter_is_told_to_ignore_modifiers():
    shot = attack({}, do="shoot", skill=70, damage="2d10")
    assert (
        next(iter(by_label(scenario(shot, ada={"wounds": 4, "pools": {"vigor": 1}}))))
        == "Shot, no modifiers from a pool"
    )
