"""The play layer, and the shape that the rules share: statuses, typed events, and one place for an action."""

import json
from dataclasses import dataclass
from fractions import Fraction

import pytest

from pyengine import forecast
from pyengine.actions import ACTIONS, perform, read_step
from pyengine.actions.assault import Assault
from pyengine.actions.step import Cost
from pyengine.api import handle
from pyengine.errors import Refusal
from pyengine.parsing.reading import plain
from pyengine.play.budget import Caution, affords, caution
from pyengine.play.moves import main_move, moves
from pyengine.play.sides import finish, foes, likely_targets
from pyengine.rules import refusals
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.target_numbers import check
from pyengine.runtime.notes import Note
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, Table
from pyengine.state.conditions import Condition
from pyengine.state.fighter import fighter
from pyengine.state.validation import read_fight
from pyengine.views.form_table import FORMS
from pyengine.wording.notes import ROWS
from pyengine.wording.refusals import SENTENCES
from pyengine.wording.rolls import CHOICES, ROLL_NAMES
from tests.rules.fights import ADA, BO, CY, attack, play, step


def fight_of(*fighters, **top):
    return read_fight({"fighters": list(fighters), **top})


def offered(fight, name):
    return [move.step["do"] for move in moves(fight, fight[name])]


def test_only_what_has_a_point_is_offered():
    fight = fight_of(ADA | {"holding": "Bo", "weapons": ["knife"]}, BO | {"conditions": ["prone"], "damage": 3})
    always = {"hide", "attack", "grapple", "shoot", "blast", "take-cover", "full-defense", "harm", "leave"}
    always |= {"test", "stress", "effect", "first-aid", "fall", "provoke"}
    assert set(offered(fight, "Ada")) == always | {"hold", "release", "draw", "coat"}
    assert set(offered(fight, "Bo")) == always | {"break-free", "stand", "heal"}


def test_a_forbidden_move_is_listed_with_its_reason():
    fight = fight_of(ADA | {"holding": "Bo"}, BO)
    reasons = {move.step["do"]: move.refusal() for move in moves(fight, fight["Bo"])}
    assert (reasons["attack"], reasons["break-free"]) == (refusals.Held("Bo"), None)
    assert reasons["full-defense"].refusal == refusals.Held("Bo")


def test_the_main_move_fits_the_moment():
    fight = fight_of(ADA | {"holding": "Bo"}, BO, CY, CY | {"name": "Di", "this_turn": {"delaying": True}})
    assert [main_move(fight, each).step["do"] for each in fight.fighters] == ["hold", "break-free", "attack", "cut-in"]


def test_the_gm_may_act_out_of_turn_and_past_the_budget_with_a_caution():
    spent = {"initiative_roll": 3, "this_turn": {"complex_actions": 1}}
    fight = fight_of(ADA | spent, BO | {"initiative_roll": 2}, current="Ada")
    assert (affords(fight["Ada"], (Cost.QUICK,)), affords(fight["Ada"], (Cost.COMPLEX,))) == (True, False)
    assert caution(fight, read_step(attack())) is Caution.OVER_BUDGET
    assert caution(fight, read_step(attack(by="Bo", on="Ada"))) is Caution.OUT_OF_TURN
    assert "attack" in offered(fight, "Bo")


def test_foes_are_those_of_other_sides_who_are_not_out():
    team = {"side": "Team"}
    fight = fight_of(ADA | team, BO | team, CY, CY | {"name": "Di", "conditions": ["unconscious"]})
    assert [each.name for each in foes(fight, fight["Ada"])] == ["Cy"]
    assert [each.name for each in likely_targets(fight, fight["Ada"])] == ["Cy", "Di", "Bo"]


def test_a_fight_is_over_when_at_most_one_side_is_standing():
    team, out = {"side": "Team"}, {"conditions": ["unconscious"]}
    assert finish(fight_of(ADA, BO)) is None
    assert finish(fight_of(ADA | team, BO | {"conditions": ["incapacitated"]})) is None
    assert [each.name for each in finish(fight_of(ADA | team, BO | team, CY | out)).standing] == ["Ada", "Bo"]
    assert finish(fight_of(ADA | out, BO | out)).standing == ()


def test_a_status_is_a_key_that_counts_everything_that_has_happened():
    changes = [{}, {"damage": 1}, {"boosts": {"som": 1}}, {"used": ["knife"]}, {"pools": {"vigor": 1}}]
    statuses = [fighter(ADA | {"pool_max": {"vigor": 2}} | each).status for each in changes * 2]
    assert len(set(statuses)) == len(changes)
    assert fighter(ADA | {"melee": 1}).status == fighter(ADA).status


@pytest.mark.parametrize("change", [{"damge": 3}, {"melee": 3}])
def test_a_change_to_a_field_that_the_status_lacks_is_an_error(change):
    with pytest.raises(AttributeError, match=next(iter(change))):
        fighter(ADA).but(**change)


def test_spending_a_point_leaves_the_sheet_alone_and_the_json_flat():
    scene = Scene(fight_of(ADA | {"pools": {"vigor": 2}}, BO), Table(UNUSED_DICE))
    before = scene["Ada"].sheet
    perform(scene, read_step(step("buy", "Ada", what="boost")))
    assert scene["Ada"].sheet is before
    assert plain(scene["Ada"]) == ADA | {"pools": {"vigor": 2}, "spent": {"vigor": 1}, "boosts": {"som": 1}}


def leaves(kind):
    return {leaf for each in kind.__subclasses__() for leaf in leaves(each)} or {kind}


def test_every_note_refusal_and_purpose_has_its_words():
    assert leaves(Note) == ROWS.keys()
    assert leaves(Refusal) == SENTENCES.keys()
    # Nobody is ever asked for these.
    assert set(Purpose) - ROLL_NAMES.keys() - CHOICES.keys() == {Purpose.DISTANCE, Purpose.DIRECTION, Purpose.CHANCE}


def test_every_action_with_options_has_a_form():
    assert {do for do, action in ACTIONS.items() if action.has_options} == FORMS.keys()


@dataclass(frozen=True, kw_only=True)
class Tripping(Outcome):
    def take_effect(self, scene, impact):
        scene.afflict(self.target, Condition.INCAPACITATED, 1)


@dataclass(frozen=True, kw_only=True)
class Trip(Assault):
    has_options = False

    @classmethod
    def variants(cls, fight, fighter):
        return [{"targets": [each.name]} for each in foes(fight, fighter)]

    def plan(self, fight, target):
        return Plan(target.name, check(fight, fight[self.by], "ref", Purpose.ATTACK), None)

    def outcome(self, scene, plan, result):
        return (Tripping if result.won else Outcome)(by=self.by, target=plan.target)


def test_a_new_action_is_listed_in_one_place(monkeypatch):
    monkeypatch.setitem(ACTIONS, "trip", Trip)
    trip = attack({"attack": 10}, do="trip")
    assert "Ada hits Bo. Bo is incapacitated for 1 turn." in play(trip).log
    (odds,) = forecast({"fighters": [ADA, BO], "steps": [trip]})["results"]
    assert Fraction(odds["down"]) == Fraction(46, 100)
    menu = json.loads(handle(json.dumps({"ask": "menu", "name": "Ada", "fight": {"fighters": [ADA, BO]}})))["reply"]
    assert menu["groups"][0]["items"][-1]["label"] == "Trip"
