"""Seeded junk, anywhere in a scenario or a request, gives a result or an InputError."""

import json
import re
from random import Random

import pytest

from pyengine import InputError, advise, forecast, resolve
from pyengine.api import FIGHTS, handle
from pyengine.parsing.reading import plain
from pyengine.state.validation import read_fight
from tests.junk import JSON_JUNK, as_scenario, damaged, python_junk, requests_of_a_fight
from tests.rules.fights import ADA, BO, attack

TRIES = 600

# Like a die, a new fighter's identity is random.
NEW_IDENTITY = re.compile(r'"[0-9a-f]{12}"')


@pytest.fixture(params=range(3))
def kinds(request, monkeypatch):
    monkeypatch.setattr("pyengine.api.SystemRandom", lambda: Random(0))
    return requests_of_a_fight(request.param, 20)


def outcome(way_in, *arguments):
    try:
        return way_in(*arguments)
    except InputError as error:
        return error


def test_a_damaged_request_gets_a_reply_or_an_error(kinds):
    random, replies = Random(0), 0
    for _ in range(TRIES):
        request = json.dumps(damaged(random, random.choice(random.choice(kinds)), JSON_JUNK))
        answer = json.loads(handle(request), parse_constant=pytest.fail)
        assert list(answer) in (["reply"], ["error"])
        replies += "reply" in answer
        if fight := answer.get("reply", {}).get("fight"):
            assert plain(read_fight(fight)) == fight
    assert 0 < replies < TRIES


def test_no_reply_depends_on_an_earlier_request(kinds):
    requests = [json.dumps(each) for kind in kinds for each in kind[:3]]
    for request, reply in zip(requests, [*map(handle, requests)], strict=True):
        FIGHTS.last.clear()
        assert NEW_IDENTITY.sub("", handle(request)) == NEW_IDENTITY.sub("", reply)


def test_a_damaged_scenario_gives_plain_json_or_says_where(kinds):
    random, junk, results = Random(0), JSON_JUNK + python_junk(), 0
    scenarios = [as_scenario(each) for kind in kinds for each in kind if each["ask"] == "act" and each["fight"]]
    for _ in range(TRIES):
        result = outcome(random.choice((resolve, resolve, forecast)), damaged(random, random.choice(scenarios), junk))
        if isinstance(result, InputError):
            assert result.path or result.place
            assert len(str(result).encode().splitlines()) == 1
        else:
            assert json.loads(json.dumps(result, allow_nan=False, ensure_ascii=False).encode()) == result
            results += 1
    assert 0 < results < TRIES


def test_junk_as_a_whole_scenario_or_as_a_goal_is_refused():
    for junk in JSON_JUNK + python_junk():
        assert isinstance(outcome(resolve, junk), InputError)
        assert outcome(advise, {"fighters": [ADA, BO], "steps": [attack({})]}, junk).path == ("goal",)
