"""Morale, pools that are held back or spent on a roll, and what is played out once the last foe is down."""

from random import Random

import pytest

from pyengine import simulate
from pyengine.parsing.frozen import but
from pyengine.play.morale import orders_of
from pyengine.runtime import events, notes
from pyengine.simulation.playout import Playout, parse_step
from pyengine.state.validation import read_fight
from pyengine.wording.report import only
from tests.simulation.lineups import duel, fight_of, person, steps_of_go

UNTIL_LOSING = {"B": {"morale": "until-losing"}}
DOWN = {"damage": 30}
# Ada cannot miss him, and any hit takes him out.
DUMMY = {"durability": 1, "conditions": ["immobilized"]}
KILLER = {"melee": 200, "initiative": 50, "wielding": ["diamond-axe"]}


def fates(scenario, fights=200, tactics="best"):
    result = simulate(scenario, fights, tactics)
    return result | {each["name"]: each for each in result["fighters"]}


@pytest.mark.parametrize(
    ("others", "morale"),
    [
        ([{"template": "ganger"}, {"template": "sentry"}], "until-losing"),
        ([{"template": "guard-dog"}], "until-losing"),
        ([{"template": "ganger"}, {"template": "whipper"}], "to-the-last"),
        ([{"template": "sentry"}], "to-the-last"),
        ([{"template": "ganger", "own_dice": True}], "to-the-last"),
    ],
)
def test_the_page_starts_ordinary_people_on_fighting_until_they_are_losing(others, morale):
    fight = read_fight({"fighters": [person("Ada", "Team"), *(each | {"side": "B"} for each in others)]})
    assert [orders_of(fight, side).morale for side in ("Team", "B")] == ["to-the-last", morale]
    assert orders_of(but(fight, literal=True), "B").morale == "to-the-last"


@pytest.mark.parametrize(
    ("x", "effects", "deeds"),
    [
        (1, [], ["break-off gave-up"]),
        (10, [], ["move", "break-off"]),
        (1, ["routed"], ["break-off gave-up"]),
        (2, ["routed"], ["leave"]),
        (2, ["gave-up"], []),
    ],
)
def test_a_side_that_is_losing_gives_up_runs_or_gets_away(x, effects, deeds):
    bo, cy = person("Bo", "B", at=[x, 0], effects=effects), person("Cy", "B", at=[x, 5], **DOWN)
    fight = fight_of({"fighters": [person("Ada", "A", at=[0, 0]), bo, cy], "orders": UNTIL_LOSING})
    assert [f"{step['do']} {step.get('how', '')}".strip() for step in steps_of_go(fight, fight["Bo"])] == deeds


def test_a_runner_is_as_likely_to_be_shot_whenever_the_odds_are_asked():
    scenario = duel(
        {"at": [0, 0], "ranged": ["assault-rifle"]},
        {"at": [10, 0], "damage": 20, "initiative": 50},
        orders=UNTIL_LOSING,
    )
    run = [
        {"do": "initiative"},
        {"do": "move", "by": "Bo", "away_from": "Ada"},
        {"do": "break-off", "by": "Bo"},
        {"do": "next"},
    ]
    before, *later = (fates(scenario | {"steps": run[:taken]})["Bo"] for taken in (1, 3, 4))
    assert 0.2 < before["down"] < 0.9
    assert [each["down"] for each in later] == pytest.approx([before["down"]] * 2, abs=0.12)


def test_a_side_fights_on_while_its_foes_are_worse_off():
    fight = fight_of(duel({"damage": 25}, {"damage": 20}, orders=UNTIL_LOSING))
    assert steps_of_go(fight, fight["Bo"])[-1]["targets"] == ["Ada"]


@pytest.mark.parametrize("tactics", ["best", "plain"])
def test_those_who_break_off_lose_more_often_and_fall_less(tactics):
    fighters = [person(f"{side}{n}", side, wielding=["club"]) for side in "AB" for n in range(3)]
    last, losing = (fates({"seed": 1, "fighters": fighters, "orders": it}, 100, tactics) for it in ({}, UNTIL_LOSING))
    assert losing["wins"]["B"] <= last["wins"]["B"]
    assert losing["B2"]["down"] < last["B2"]["down"] - 0.15
    assert (last["B2"]["left"], losing["A2"]["left"]) == (0, 0)
    assert losing["B2"]["left"] > 0.2


def test_pools_that_are_held_back_might_as_well_be_empty():
    rich = {"pools": {"vigor": 4, "flex": 2}}
    spent, held = (fates(duel(rich, orders={"A": {"holds_pools": holds}})) for holds in (False, True))
    assert held == fates(duel())
    assert spent["wins"]["A"] > held["wins"]["A"] + 0.15


class Loaded(Random):
    def __init__(self, *rolls):
        super().__init__(0)
        self.rolls = list(rolls)

    def random(self):
        return (self.rolls.pop(0) + 0.5) / 100 if self.rolls else 0.5


@pytest.mark.parametrize(
    ("rolls", "kept", "flippers", "hit"),
    [
        ((83, 99), (38, 99), ["Ada"], True),
        ((73, 39), (73,), [], False),
        ((30, 53), (30, 35), ["Bo"], False),
        ((40, 72), (40, 72), [], True),
        ((12, 15), (21, 15), ["Ada"], True),
    ],
)
def test_a_roll_is_flipped_only_where_that_turns_the_result(rolls, kept, flippers, hit):
    flex = {"pools": {"flex": 1}}
    scene = Playout(fight_of(duel(flex, flex | {"melee": 10})), Loaded(*rolls))
    scene.logged, scene.spenders = True, {"Ada", "Bo"}
    scene.take(parse_step({"do": "attack", "by": "Ada", "targets": ["Bo"]}))
    assert tuple(each.roll.value for each in only(events.Tested, scene.events)[:2] if each.roll) == kept
    assert [each.who for each in only(notes.SpendsAfterRoll, scene.events)] == flippers
    assert [each.name for each in scene.fight.fighters if not each.points["flex"]] == flippers
    assert only(events.Verdict, scene.events)[0].won is hit


def test_a_grenade_stuck_to_the_winner_still_goes_off():
    live = [{"grenade": "high-explosive", "stuck_to": "Ada", "from_blast": {"Ada": 0}, "goes_off": 2}]
    result = fates(duel(KILLER | {"durability": 12}, DUMMY, live_grenades=live))
    assert result["Ada"]["down"] == result["undecided"] == 1


def test_the_winner_runs_from_a_grenade_that_lies_loose():
    live = [{"grenade": "high-explosive", "at": [0, 0], "goes_off": 2}]
    scenario = duel(KILLER | {"durability": 12, "at": [0, 0]}, DUMMY | {"at": [1, 0]}, live_grenades=live)
    assert fates(scenario, tactics="plain")["Ada"]["down"] < 0.05


def test_a_toxin_runs_its_course_and_a_fire_is_put_out():
    dosed, burning = (
        fates(duel(KILLER | it, DUMMY))
        for it in ({"doses": [{"toxin": "nervex", "starts": 1}]}, {"effects": ["burning"], "durability": 60})
    )
    assert (dosed["Ada"]["dead"], burning["Ada"]["down"]) == (1, 0)


def test_the_bleeding_die_unless_their_side_won_and_its_medic_is_in_time():
    # Two ends of turn kill her, and the one who ends the fight has used this turn's action.
    bleeding = {"damage": 41, "wounds": 2, "conditions": ["bleeding"]}

    def dead(side, medics):
        others = [
            person(f"Doc {n}", "A", initiative=0, skills={"medicine: paramedic": skill})
            for n, skill in enumerate(medics)
        ]
        fighters = [person("Ada", "A", **KILLER), person("Bo", "B", **DUMMY), person("Cy", side, **bleeding), *others]
        return fates({"seed": 1, "fighters": fighters}, 400, "plain")["Cy"]["dead"]

    assert dead("B", [90]) == 1
    # The best medic has two tries, at 70 less 20 for the wounds, and then at 10 less.
    assert dead("A", [20, 70]) == pytest.approx(0.49 * 0.59, abs=0.07)
    assert dead("A", []) > 0.9


@pytest.mark.parametrize("tactics", ["best", "plain"])
def test_a_runner_who_is_as_fast_as_the_pursuit_gets_away(tactics):
    fighters = [
        person("Ada", "A", at=[0, 0]),
        person("Bo", "B", at=[5, 0], initiative=50),
        person("Cy", "B", at=[5, 5], **DOWN),
    ]
    result = fates({"seed": 1, "fighters": fighters, "orders": UNTIL_LOSING}, 5, tactics)
    assert (result["wins"]["A"], result["Bo"]["left"], result["turns"]) == (1, 1, 2)


def test_a_stalemate_goes_on_after_an_unhurt_runner_has_left():
    stuck, late = {"conditions": ["immobilized"]}, {"conditions": ["immobilized"], "until": {"immobilized": 2}}
    fighters = [person("Ada", "A", **stuck), person("Bo", "B", **stuck), person("Cy", "B", effects=["routed"], **late)]
    result = fates({"fighters": fighters, "orders": UNTIL_LOSING}, 2)
    assert (result["undecided"], result["Cy"]["left"]) == (1, 1)
