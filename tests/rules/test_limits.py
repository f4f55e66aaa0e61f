"""Input at and past the limits, and states at the edge of what can be saved."""

import json

import pytest

from pyengine import advise, resolve
from pyengine.api import FIGHTS, LARGEST_REQUEST, handle
from pyengine.book.effects import FURTHEST_TURN
from pyengine.book.weapons import MOST_TRAITS
from pyengine.scenario import workload
from pyengine.state.fight import LAST_TURN, MOST_FIGHTERS
from pyengine.state.status import FURTHEST_INITIATIVE, LARGEST_TALLY, MOST_DOSES, MOST_WEAPONS
from tests.random_gm import ask
from tests.rules.fights import ADA, BO, CY, END_TURN, HIT, attack, grapple, play, refused, step

CROWD = [{"name": str(number), "durability": 30} for number in range(MOST_FIGHTERS)]
FORBIDDEN = attack(by="0", on="0")


def error_for(request):
    return json.loads(handle(request))["error"]


@pytest.mark.parametrize(
    ("repeated", "times", "message"),
    [
        (END_TURN, workload.MOST_STEPS, "steps: may hold at most 10000 entries"),
        (END_TURN, 2001, "fighters times steps without a target"),
        (step("initiative"), 61, "at most 30000 targets in all"),
        (step("heal", targets=[each["name"] for each in CROWD], damage=1), 61, "at most 30000 targets in all"),
        (step("correct", "0", set={}), 501, "at most 500 corrections"),
        (step("new-fight", fighters=CROWD), 400, "at most 500000 values in all"),
        ({"do": "sulk"}, 1, "step 2, do: cannot be"),
    ],
)
def test_what_is_past_a_limit_or_malformed_is_refused_before_the_first_step_runs(repeated, times, message):
    with refused(message):
        resolve({"fighters": CROWD, "steps": [FORBIDDEN, *[repeated] * times]})


def test_a_log_that_grows_too_long_stops_the_scenario():
    with refused(r"step 9\d\d \(attack\): the log has passed"):
        play(*[attack(HIT, touch_only=True)] * 1000, ada={"special": "x" * 10_000})


@pytest.mark.parametrize(
    ("bo", "message"),
    [
        ({"weapons": ["knife"] * (MOST_WEAPONS + 1)}, "weapons: may hold at most 100"),
        ({"doses": [{"toxin": "twitch", "starts": 2}] * (MOST_DOSES + 1)}, "doses: may hold at most 50"),
        ({"weapons": [{"name": "Grapple", "traits": ["odd"] * MOST_TRAITS}]}, "traits: may hold at most 30"),
        ({"weapons": [{"id": "knife", "traits": ["İ" * 200]}]}, r"traits\[0\]: must be text of 1 to 200"),
        ({"notes": "a\ud800"}, r'notes: holds half of a character: "a\\ud800"'),
        ({"name": "a\nb", "fray": b"50"}, r"\(a\\u000ab\), fray: .* not a value of type bytes"),
        ({"fray": {10**5000}}, "not a value of type set"),
        ({"fray": float("nan")}, "not NaN"),
        ({"armor": {1: 1}}, "armor: unknown key 1"),
    ],
)
def test_an_odd_value_is_refused_in_one_printable_line(bo, message):
    with refused(message):
        play(bo=bo)


@pytest.mark.parametrize(
    ("ada", "cy", "taken"),
    [
        ({"this_turn": {"complex_actions": LARGEST_TALLY}}, {}, attack()),
        ({}, {"holding": "Bo", "hold_rank": LARGEST_TALLY}, grapple({"attack": 40, "defense": 98})),
        (
            {"this_turn": {"delaying": True}, "wounds": 99},
            {"initiative_roll": FURTHEST_INITIATIVE},
            step("cut-in", "Ada"),
        ),
    ],
)
def test_a_count_at_its_limit_still_reads_back(ada, cy, taken):
    fight = ask("act", {"fighters": [ADA | ada, BO, CY | cy], "current": "Cy"}, step=taken, typed="none")["fight"]
    assert len(ask("view", fight)["rows"]) == 3


def test_advice_leaves_out_a_weapon_that_there_is_no_room_to_draw():
    laden = ADA | {"wielding": ["spur"] * MOST_WEAPONS, "weapons": ["club"]}
    options = advise({"fighters": [laden, BO], "steps": [attack({})]})["options"]
    assert {each["step"]["weapon"] for each in options} == {"spur", "unarmed"}


def test_the_earliest_timer_still_reads_back_when_renumbered():
    after = play(bo={"conditions": ["stunned"], "until": {"stunned": -FURTHEST_TURN}}, turn=5).raw["fighters"]
    assert resolve({"fighters": after})["fighters"] == after


def test_a_fight_ends_at_the_last_turn_that_can_be_saved():
    with refused("cannot go past turn"):
        play(END_TURN, turn=LAST_TURN)


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("", "is not JSON"),
        ('{"ask": "view"', "is not JSON"),
        ('{"ask": NaN}', "is not JSON: a number is not finite"),
        ('{"ask": 1e999}', "is not JSON: a number is not finite"),
        ("[]", "must be an object"),
        (None, "must be text"),
        pytest.param("9" * 5000, "is not JSON", id="digits"),
        pytest.param("[" * 100_000, "is nested too deeply", id="nesting"),
    ],
)
def test_a_request_that_is_not_a_json_object_is_refused(request_, message):
    assert error_for(request_).startswith(f"request: {message}")


def test_a_request_that_is_too_large_is_refused():
    assert error_for(" " * (LARGEST_REQUEST + 1)) == "request: must be text of at most 20 MB"


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"ask": "form", "draft": {"do": "attack"}}, "by: is required"),
        ({"ask": "form", "draft": {"do": "shoot", "by": "Ada", "opened": []}}, "opened: must be true or false"),
        ({"ask": "form", "draft": {"do": "heal", "targets": []}}, "targets: must name a fighter"),
        ({"ask": "odds", "draft": {"tactic": {}}}, "tactic: must be text"),
        ({"ask": "set-up", "draft": {"do": "edit", "fighter": {"ware": [1]}}}, "fighter.ware[0]: must be text"),
        ({"ask": "import", "file": "é"}, "The file arrived damaged"),
        ({"ask": "act", "step": attack(HIT), "answers": {"damage/0/Bo": {"faces": {"6": [9]}}}}, "a d6 cannot show 9"),
    ],
)
def test_a_damaged_request_says_where(request_, message):
    assert message in error_for(json.dumps({"fight": {"fighters": [ADA, BO]}} | request_))


def test_a_fighter_who_only_equals_the_last_one_is_read_afresh():
    assert ask("view", {"fighters": [ADA | {"wounds": 1}]})["rows"][0]["wounds"] == 1
    request = {"ask": "view", "fight": {"fighters": [ADA | {"wounds": True}]}}
    assert "wounds: must be a whole number" in error_for(json.dumps(request))


def test_only_the_last_requests_fighters_are_kept():
    for damage in range(20):
        ask("view", {"fighters": [ADA, BO | {"damage": damage}]})
    assert [each.status.damage for each in FIGHTS.last.values()] == [0, 19]
