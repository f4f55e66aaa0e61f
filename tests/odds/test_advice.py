from fractions import Fraction
from itertools import product

import pytest

from pyengine import advise, forecast
from pyengine.advice.ranking import weighed
from pyengine.rules.called_shots import SECOND_SUPERIOR
from pyengine.state.validation import read_fight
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
    assert next(iter(options)) == "Rifle, quick aim, +20 from a pool"
    assert {"Pistol", "Rifle", "Pistol, quick aim", "Rifle, quick aim"} <= options.keys()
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
        next(iter(by_label(scenario(shot, ada={"wounds": 5, "pools": {"vigor": 1}}))))
        == "Shot, no modifiers from a pool"
    )


def test_a_point_that_the_defender_lacks_is_refused():
    with refused("Bo has no"):
        advise(scenario(attack({}, spend={"defense": "plus-20"})))


GUNNER = {
    "wielding": ["club"],
    "ranged": ["medium-pistol"],
    "grenades": {"frag": 1, "stun": 1},
    "skills": {"guns": 60, "athletics": 50},
    "pools": {"vigor": 1},
}
VEST = {"durability": 30, "armor": {"kinetic": 6}}
EVERYTHING = {
    "ranged": [
        *("medium-pistol", "medium-pistol", "machine-gun", "shredder", "laser-pulser", "seeker-pistol"),
        {"id": "seeker-rifle", "grenade": "frag"},
        {"id": "heavy-pistol", "rounds": 0},
    ],
    "grenades": {"frag": 1, "heap": 1, "gas-smoke": 1},
    "weapons": ["diamond-axe", "shock-baton", "knife"],
}


def shoot(**keys):
    return attack({}, do="shoot", **keys)


def throw(grenade="frag", **keys):
    return attack({}, do="blast", grenade=grenade) | keys


def gunfight(declared, ada=None, bo=None):
    return scenario(declared, ada=GUNNER | (ada or {}), bo=VEST | (bo or {}))


def steps(fight, *kinds):
    return [option["step"] for option in advise(fight)["options"] if option["step"]["do"] in kinds]


DECLARED = {
    "Club, charge, knockdown": attack({}, weapon="Club", charging=True, called_shot="knockdown"),
    "Unarmed, touch only, Twitch patch": attack({}, touch_only=True, patch="twitch"),
    "Medium Pistol": shoot(meters=15),
    "Medium Pistol, burst to hit, specific target": shoot(mode="bf", called_shot="specific-target"),
    "Medium Pistol, +20 from a pool": shoot(weapon="Medium Pistol", mode="sa", spend={"attack": "plus-20"}),
    "Frag grenade": throw(meters=15, targets=["Bo", "Cy"], from_blast={"Bo": 1, "Cy": 3}),
}


@pytest.mark.parametrize("more", [{}, EVERYTHING], ids=["a pistol", "an arsenal"])
@pytest.mark.parametrize("label", DECLARED)
def test_one_short_list_has_the_declared_attack_and_blows_and_bursts_each_once(label, more):
    fight = gunfight(DECLARED[label], more)
    options = advise(fight)["options"]
    labels = [option["label"] for option in options]
    assert len(set(labels)) == len(labels) <= 25
    assert options[labels.index(label)]["down"] == forecast(fight)["results"][0]["down"]
    assert all(any(words in each for each in labels) for words in ("burst to hit", "burst for damage"))
    assert {"attack", "grapple"} <= {option["step"]["do"] for option in options}
    for option in options:
        odds = forecast(fight | {"steps": [option["step"]]})["results"][0]
        assert all(option[name] == odds[name] for name in ("hit", "wound", "down", "mean_damage"))


@pytest.mark.parametrize(("meters", "charging"), [(2, {False}), (4, {False, True}), (20, {True}), (21, set())])
def test_the_distance_says_whether_a_blow_takes_a_charge(meters, charging):
    blows = steps(gunfight(shoot(meters=meters)), "attack", "grapple")
    assert {each.get("charging", False) for each in blows} == charging


@pytest.mark.parametrize(
    ("declared", "grenades"),
    [
        (attack({}), set()),
        (shoot(), set()),
        (shoot(meters=10), set()),
        (shoot(meters=15), {"frag", "stun"}),
        (shoot(meters=200), set()),
        (throw(meters=2), {"frag"}),
        (throw(), {"frag", "stun"}),
    ],
)
def test_a_grenade_is_suggested_only_from_a_sensible_distance(declared, grenades):
    assert {each["grenade"] for each in steps(gunfight(declared), "blast")} == grenades


def test_a_thrower_is_told_when_their_own_grenade_would_catch_them():
    assert "Ada is in the blast" in by_label(gunfight(throw(meters=2)))["Frag grenade"]["cost"]
    assert "blast" not in by_label(gunfight(throw(meters=15)))["Frag grenade"]["cost"]


def test_another_grenade_reaches_the_same_people_and_is_ranked_against_the_first_foe():
    around = {"targets": ["Ada", "Bo", "Cy"], "from_blast": {"Ada": 15, "Bo": 1, "Cy": 3}, "meters": 15}
    fight = gunfight(throw(**around))
    stun = by_label(fight)["Stun grenade"]
    assert stun["step"].items() >= around.items()
    assert stun["down"] == forecast(fight | {"steps": [stun["step"]]})["results"][1]["down"]
    assert {each["targets"][0] for each in steps(fight, "shoot", "attack")} == {"Bo"}


def test_only_the_modes_that_a_gun_has_rounds_for_are_listed():
    def modes(gun):
        return {each.get("mode") for each in steps(gunfight(attack({}), {"ranged": [gun]}), "shoot")}

    assert modes("machine-gun") == {"bf", "fa"}
    assert modes({"id": "medium-pistol", "rounds": 9}) == {None, "bf"}
    assert modes({"id": "medium-pistol", "rounds": 0}) == set()


def test_a_shot_in_place_of_a_blow_is_fired_in_melee_from_a_hold():
    shots = steps(gunfight(attack({}), {"holding": "Bo"}), "shoot")
    assert {(each["meters"], each["in_melee"]) for each in shots} == {(2, True)}


def test_a_blow_in_place_of_a_shot_is_one_handed_if_hands_are_short():
    blows = steps(gunfight(shoot(), {"wielding": ["diamond-axe", "knife"]}), "attack")
    assert {each["one_handed"] for each in blows} == {True}


def test_a_helmet_that_is_thinner_than_the_armor_is_aimed_at():
    armored = {"worn": ["helmet"], "armor": {"kinetic": 40}}
    assert "at the head" in next(iter(by_label(gunfight(shoot(), bo=armored), "damage")))


def test_a_target_who_does_not_defend_against_a_shot_does_not_against_a_blow():
    assert {option["step"]["defense"] for option in advise(gunfight(shoot(defense="none")))["options"]} == {"none"}


@pytest.mark.parametrize(
    ("declared", "label", "rounds", "answer"),
    [
        (shoot(meters=40), "Medium Pistol", 9, shoot(meters=40)),
        (attack({}), "Unarmed", 9, shoot(meters=2, in_melee=True)),
        (shoot(meters=15), "Medium Pistol", 0, attack({}, charging=True)),
    ],
)
def test_a_gunman_shoots_back_from_where_the_option_leaves_them(declared, label, rounds, answer):
    bo = {"armor": {"kinetic": 999}, "ranged": [{"id": "heavy-pistol", "rounds": rounds}], "skills": {"guns": 70}}
    fight = gunfight(declared, bo=bo)
    (odds,) = forecast(fight | {"steps": [answer | {"by": "Bo", "targets": ["Ada"]}]})["results"]
    assert by_label(fight)[label]["hit_back"] == odds["hit"]


def every_shot(**where):
    ways = [
        {},
        {"quick_aim": True},
        *({"mode": mode, "concentrate": to} for mode in ("bf", "fa") for to in ("hit", "damage")),
    ]
    calls = [
        {"called_shot": shot, **({} if second == "die" else {"second_superior": second})}
        for shot, seconds in SECOND_SUPERIOR.items()
        for second in seconds
    ]
    for way, call, spend in product(ways, [{}, *calls], (None, "plus-20", "ignore-modifiers")):
        yield {"do": "shoot", "by": "Ada", "targets": ["Bo"], **where, **way, **call, "spend": {"attack": spend}}


GUNFIGHTS = {
    "a pistol against armor, or a charge": ({}, {"armor": {"kinetic": 12}}, {"meters": 15}),
    "a rifle against cover, far off": ({"ranged": ["assault-rifle"]}, {}, {"meters": 150, "cover": "major"}),
    "zap rounds against the dying": (
        {"ranged": [{"id": "heavy-pistol", "ammo": "zap"}]},
        {"damage": 27, "wielding": ["knife"]},
        {"meters": 30},
    ),
}


@pytest.mark.parametrize("case", GUNFIGHTS)
def test_the_top_line_with_a_gun_is_as_good_as_any_that_an_exhaustive_search_finds(case):
    ada, bo, where = GUNFIGHTS[case]
    declared = gunfight(shoot(**where), ada | {"grenades": {}}, bo)
    charges = [each for each in every_step([{"weapon": "club"}, {}]) if each["charging"] and where["meters"] <= 20]
    every = list(weighed(read_fight({"fighters": declared["fighters"]}), [*every_shot(**where), *charges], {}))
    assert len(every) > 100
    for goal, figure in {"down": "down", "damage": "mean_damage", "alive": "alive"}.items():
        top = advise(declared, goal)["options"][0]
        assert Fraction(top[figure]) == max(each.figure(goal) for each in every), top["label"]
