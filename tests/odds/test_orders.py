"""Giving a side its orders, and what becomes of them."""

import pytest

import pyengine
from pyengine.errors import InputError
from pyengine.views.controls import edited
from tests.odds.test_line_up import ADA, GANG, THUG, ask

TOLD = {"fighters": [ADA, *GANG[:2]], "orders": {"Gang": {"morale": "to-the-last"}}}


def after(*steps):
    fight = TOLD
    for step in steps:
        fight = ask("act", fight=fight, step=step)["fight"]
    return fight.get("orders", {})


def to_side(name, side):
    return {"do": "correct", "by": name, "set": {"side": side}}


def test_each_chip_is_a_step_that_is_logged_and_changes_the_line():
    shown = ask("orders", ADA, THUG)
    assert shown["line"] == "Gang flees or gives up once it is losing."
    to_the_last, until_losing, pools = shown["controls"][1]["options"]
    assert (until_losing["on"], until_losing["edits"]) == (True, [])
    first = ask("act", ADA, THUG, step=edited({}, to_the_last["edits"]))
    second = ask("act", fight=first["fight"], step=edited({}, pools["edits"]))
    assert [each["entry"]["headline"] for each in (first, second)] == [
        "From now on, Gang fights to the last.",
        "From now on, Gang holds its pools back.",
    ]
    assert ask("orders", fight=second["fight"])["line"] == "Every side fights to the last. Gang holds its pools back."


def test_a_fighter_without_a_side_is_in_the_line_but_has_no_chips():
    shown = ask("orders", ADA, THUG, GANG[0] | {"side": None})
    assert shown["line"] == "Gang and Thug 1 flee or give up once they are losing."
    assert [each["label"] for each in shown["controls"] if each["kind"] == "chips"] == ["Team", "Gang"]
    assert ask("orders", ADA) is None


def test_orders_follow_a_renamed_side_but_not_a_turncoat_and_end_with_the_side():
    assert after(to_side("Thug 1", "Mob"), to_side("Thug 2", "Mob")) == {"Mob": TOLD["orders"]["Gang"]}
    assert after(to_side("Thug 1", "Team")) == TOLD["orders"]
    assert after({"do": "remove", "targets": ["Thug 1", "Thug 2"]}, {"do": "join", "fighters": [THUG]}) == {}


@pytest.mark.parametrize(
    ("scenario", "error"),
    [
        ({"steps": [{"do": "orders", "side": "Gnag", "holds_pools": True}]}, "no fighter is on the side .Gnag.*Gang"),
        ({"steps": [{"do": "orders", "side": "Gang"}]}, "morale.* is required"),
    ],
)
def test_orders_that_lead_nowhere_are_refused(scenario, error):
    with pytest.raises(InputError, match=error):
        pyengine.resolve({"fighters": [ADA, THUG]} | scenario)
