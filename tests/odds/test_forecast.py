from fractions import Fraction

import pytest

from pyengine import forecast
from pyengine.wording.phrases import percent
from tests.odds.oracles import replay_every_roll, sword_in_icepool, sword_scenario
from tests.rules.fights import ADA, BO, CY, END_TURN, attack, grapple, refused, step

# Small dice and modest skills keep a replay of every roll quick.
CLUMSY = {"melee": 35}
HELPLESS = {"conditions": ["surprised"], "durability": 12, "wound_threshold": 4}
STATIC = {"settings": {"static_damage": True}}


def scenario(*steps, ada=None, bo=None, cy=None, **top):
    return {"fighters": [ADA | (ada or {}), BO | (bo or {}), CY | (cy or {})], "steps": list(steps), **top}


def armed(weapon, bo=HELPLESS, ada=None, top=None, **keys):
    name = weapon if isinstance(weapon, str) else weapon["id"]
    return scenario(attack({}, weapon=name, **keys), ada={"wielding": [weapon]} | (ada or {}), bo=bo, **(top or {}))


CASES = {
    "an opposed punch": scenario(attack({}), ada=CLUMSY, bo={"wound_threshold": 5, "armor": {"kinetic": 1}}),
    "defaulting on both sides": scenario(
        attack({}, defense="melee"), ada={"melee": None, "som": 34}, bo={"melee": None}, **STATIC
    ),
    "shock after wounds": armed("shock-glove", ada={"melee": 10}),
    "a small blinded attacker": armed("claws", ada={"size": "small", "conditions": ["blinded"]}, top=STATIC),
    "a wasp knife that needs a superior": armed(
        "wasp-knife", top={"environment": "vacuum", "settings": {"wasp_needs_superior": True, "static_damage": True}}
    ),
    "a stun grenade on the first target hit": scenario(
        attack({}, weapon="piston-spike", on=["Bo", "Cy"], modifier=-30),
        ada={"wielding": [{"id": "piston-spike", "grenade": "stun"}], "size": "very-small"},
        bo={"conditions": ["surprised", "prone", "blinded"], "wound_threshold": 30},
        cy={"conditions": ["surprised", "prone", "blinded"], "wound_threshold": 30},
        **STATIC,
    ),
    "a garrote that may break": scenario(
        attack({}, weapon="monowire-garrote", on=["Bo", "Cy"]),
        ada={"wielding": ["monowire-garrote"], "som": 40},
        bo=HELPLESS,
        cy=HELPLESS,
        **STATIC,
    ),
    "a holder who may drop the next target": scenario(
        attack({}, on=["Bo", "Cy"], modifier=-35), bo=HELPLESS | {"holding": "Cy", "durability": 6}, **STATIC
    ),
    "a disarm with criticals that are not superior": armed(
        "knife",
        HELPLESS | {"wielding": ["club"]},
        top={"settings": {"critical_counts_as_superior": False, "static_damage": True}},
        called_shot="disarm",
    ),
    "points before the roll and the GM's modifiers": scenario(
        attack({}, spend={"attack": "ignore-modifiers", "wound": "plus-20"}, modifiers={"wound": -5}),
        ada=CLUMSY | {"wounds": 2, "pools": {"flex": 1}},
        bo=HELPLESS | {"pools": {"vigor": 1}},
        **STATIC,
    ),
    "a grapple that may hurt": scenario(grapple({}, deal_damage=True), ada=CLUMSY, bo={"durability": 10}),
    "breaking free and reversing": scenario(step("break-free", "Bo", reverse=True), ada={"holding": "Bo"}),
    "a choke": scenario(step("hold", "Ada", move="choke"), ada={"holding": "Bo"}),
    "a shot at a swarm": scenario(
        attack({}, do="shoot", skill=35, damage="1d6-2", traits=["fire"]), bo={"swarm": True, "durability": 3}
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_forecast_equals_a_replay_of_every_roll(name):
    assert forecast(CASES[name]) == replay_every_roll(CASES[name])


@pytest.mark.parametrize("figures", [(60, 50, 7), (30, 80, 0), (110, 5, 31), (44, 44, 2)])
def test_a_forecast_equals_icepool(figures):
    expected = sword_in_icepool(*figures)
    (odds,) = forecast(sword_scenario(*figures))["results"]
    assert odds["damage"] == {str(blow): str(expected.probability(blow)) for blow in expected.outcomes()}
    assert Fraction(odds["mean_damage"]) == expected.mean()


def test_earlier_steps_are_run_and_the_last_ones_dice_and_flips_are_ignored():
    given = attack({"attack": 98}, spend={"attack": "flip"})
    guarded = forecast(scenario(step("full-defense", "Bo"), given))
    assert guarded == forecast(scenario(attack({}, defense_modifier=30)))


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (scenario(), "must end with the step in question"),
        (scenario(attack({}), END_TURN), r"step 2 \(end-turn\), do: must be one of attack"),
        (scenario(attack({}), ada={"conditions": ["dead"]}), r"step 1 \(attack\): Ada is dead"),
        (scenario(attack({}, do="shoot", skill=50, damage="90d10")), "too large to work out: .* more than 40 dice"),
        (
            scenario(
                attack({}, on=["Bo", "Cy"], weapon="Maul"),
                ada={"wielding": [{"name": "Maul", "damage": "35d10", "traits": ["shock", "blinding"]}]},
                bo={"durability": 9000, "wound_threshold": 1},
                cy={"durability": 9000, "wound_threshold": 1},
            ),
            "too large to work out: there are too many different ways",
        ),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(question, message):
    with refused(message):
        forecast(question)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/100000", "<1%"),
        ("1/100", "1%"),
        ("2367/5000", "47%"),
        ("99/100", "99%"),
        ("99999/100000", ">99%"),
        ("1", "100%"),
    ],
)
def test_a_chance_is_never_shown_as_certain_unless_it_is(chance, shown):
    assert percent(Fraction(chance)) == shown
