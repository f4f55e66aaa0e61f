import copy
import json
import tomllib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pyengine import InputError, resolve
from pyengine.actions import ACTIONS
from pyengine.book.catalogue import MODIFIERS, data_file
from pyengine.book.dice import Formula, formula
from pyengine.parsing.reading import plain, schema
from pyengine.play.moves import moves
from pyengine.state.fighter import FIGHTER_KEYS
from pyengine.state.validation import read_fight
from tests.random_gm import ask, carry_out, choose_step, random_fight
from tests.rules.fights import ADA, BO, attack, play

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
REFERENCE = tomllib.loads(data_file("reference.toml"))
RULES = {*MODIFIERS, *REFERENCE["switches"], *(entry["id"] for each in REFERENCE["chapter"] for entry in each["entry"])}
seeds = st.integers(0, 2**32)
rolls = st.integers(0, 99)
words = st.sampled_from(["Ada", "Bo", "knife", "prone", "twitch", "id", "name", "attack", "damage", "vigor", "2d6"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(autouse=True)
def seeded_app_dice(monkeypatch):
    """Even the few dice that the app rolls unasked must repeat."""
    monkeypatch.setattr("pyengine.api.SystemRandom", lambda: Random(0))


class RandomFight(RuleBasedStateMachine):
    """Whatever the page offers without a refusal can be carried out, and leaves a sound fight."""

    @initialize(seed=seeds)
    def begin(self, seed):
        self.fight = random_fight(Random(seed))
        self.past = []

    @rule(seed=seeds)
    def act(self, seed):
        random = Random(seed)
        for _ in range(3):
            if step := choose_step(random, self.fight):
                reply = carry_out(random, self.fight, step)
                self.past.append((copy.deepcopy(self.fight), ask("view", self.fight), step, reply))
                self.fight = reply["fight"]
                rows = (row for part in reply["entry"]["parts"] for each in part["workings"] for row in each["rows"])
                assert {row["rule"] for row in rows} <= RULES

    @precondition(lambda self: self.past)
    @rule()
    def undo_restores_exactly_and_the_same_dice_redo_it(self):
        self.fight, view, step, reply = self.past.pop()
        assert ask("view", self.fight) == view
        assert ask("act", self.fight, step=step, typed="all", answers=reply["answers"]) == reply

    @invariant()
    def saving_and_loading_changes_nothing(self):
        fight = read_fight(self.fight)
        assert read_fight(json.loads(json.dumps(plain(fight)))) == fight
        assert plain(fight) == self.fight
        assert not self.past or ask("view", self.fight) == self.past[-1][3]["view"]

    @invariant()
    def a_menu_lists_the_play_layers_moves(self):
        fight = read_fight(self.fight)
        for fighter in fight.fighters[:1]:
            items = [item for group in ask("menu", self.fight, name=fighter.name)["groups"] for item in group["items"]]
            steps = filter(None, (item.get("step") or item.get("draft") for item in items))
            listed = [step for step in steps if step["do"] not in ("edit", "go")]
            assert sorted(map(repr, listed)) == sorted(repr(move.step) for move in moves(fight, fighter))

    @invariant()
    def pools_stay_in_bounds(self):
        for fighter in read_fight(self.fight).fighters:
            assert all(0 <= points <= fighter.stats.pool_max[pool] for pool, points in fighter.points.items())

    @invariant()
    def nobody_holds_and_is_held_at_once(self):
        holds = {each["name"]: each["holding"] for each in self.fight.get("fighters", ()) if "holding" in each}
        assert not holds.keys() & holds.values()


TestRandomFight = RandomFight.TestCase
TestRandomFight.settings = settings(SEEDED, max_examples=20, stateful_step_count=20)


@SEEDED
@given(rolls, rolls, st.integers(-90, 90), st.integers(0, 6))
def test_the_target_number_is_the_base_plus_what_is_itemized(roll, defense, modifier, wounds):
    outcome = play(attack({"attack": roll, "defense": defense}, modifier=modifier), ada={"wounds": wounds})
    assert outcome.needed["attack"] == ADA["melee"] + sum(each["value"] for each in outcome.modifiers["attack"])
    assert abs(outcome.needed["attack"] - ADA["melee"]) <= 60


@SEEDED
@given(rolls, rolls, st.integers(0, 15), seeds)
def test_more_armor_never_means_more_damage(roll, defense, armor, seed):
    def damage(kinetic):
        return play(attack({"attack": roll, "defense": defense}), bo={"armor": {"kinetic": kinetic}}, seed=seed).damage

    assert 0 <= damage(armor + 1) <= damage(armor)


@SEEDED
@given(st.builds(Formula, st.integers(0, 50), st.integers(0, 50), st.integers(-99, 99)))
def test_a_formula_reads_back_as_itself(dice):
    assert formula(str(dice)) == dice


@settings(SEEDED, max_examples=400)
@given(st.sampled_from(sorted(FIGHTER_KEYS)), junk)
def test_any_value_in_a_fighter_gives_a_result_or_an_input_error(key, value):
    with suppress(InputError):
        assert play(attack({}), bo={key: value}).results


@settings(SEEDED, max_examples=600)
@given(st.sampled_from([(do, key) for do, step in ACTIONS.items() for key in schema(step)]), junk)
def test_any_value_in_a_step_gives_a_result_or_an_input_error(place, value):
    do, key = place
    usual = {name: given for name, given in {"by": "Ada", "targets": ["Bo"]}.items() if name in schema(ACTIONS[do])}
    with suppress(InputError):
        assert len(resolve({"fighters": [ADA, BO], "steps": [{"do": do, **usual, key: value}]})["steps"]) == 1
