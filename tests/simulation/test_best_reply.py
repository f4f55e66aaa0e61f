"""The benchmark's exact model of a duel, held to real fights."""

import pytest

from tests.benchmark.best_reply import sampled, solve, standard_errors

FIGHTS = 1000
# A second wound is always the end of it, which keeps the model small.
FRAIL = {"durability": 10, "wound_threshold": 5, "melee": 50, "fray": 40}


def test_the_model_of_a_duel_agrees_with_sampled_fights_and_with_itself():
    wins, choices = solve(FRAIL, ["best"])
    assert wins["plain"] == pytest.approx(0.5, abs=1e-4)
    assert standard_errors(sampled(FRAIL, "best", FIGHTS), wins["best"], FIGHTS) < 3
    assert wins["optimal"] >= wins["best"] > 0.55
    assert sum(each.loss for each in choices["best"]) == pytest.approx(wins["optimal"] - wins["best"], abs=1e-4)
