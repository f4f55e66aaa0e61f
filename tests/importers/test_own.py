"""Our own exports, read back."""

import base64
import json
import zlib
from contextlib import suppress
from random import Random

import pytest

from pyengine import InputError, import_fighters, resolve
from pyengine.importers.own import LARGEST_LINK, link_fragment
from tests.junk import JSON_JUNK, damaged

ADA = {"name": 'Ada <b>"Ω"</b> 🐙', "melee": 60, "morph": "fury", "wielding": [{"id": "knife", "coating": "twitch"}]}
BO = {"name": "Bo", "durability": 30, "damage": 4}
PAGE = "https://example.org/melee/"


def read(text):
    return [
        {key: value for key, value in each.items() if (key, value) != ("notes", "")} for each in import_fighters(text)
    ]


def packed(content, version=1):
    return f"#fighter={version}." + base64.urlsafe_b64encode(zlib.compress(content, 9, -15)).decode().rstrip("=")


def test_a_link_holds_the_whole_fighter():
    assert read(PAGE + link_fragment(ADA)) == [ADA]


def test_a_chat_with_several_links_gives_each_fighter_once():
    ada, bo = PAGE + link_fragment(ADA), PAGE + link_fragment(BO)
    first, second = read(f"[21:03] Sam: mine is <{ada}>\r\n> {ada}\r\nKim: ({bo}).")
    assert "“[21:03] Sam: mine is” (2 lines) was skipped" in first.pop("notes")
    assert [first, second] == [ADA, BO]


@pytest.mark.parametrize(
    ("link", "problem"),
    [
        (link_fragment(ADA)[:-9], "cut short or damaged"),
        ("#fighter=", "cut short or damaged"),
        ("#fighter=1.A", "cut short or damaged"),
        (packed(b"\xff\xfe"), "cut short or damaged"),
        (packed(b"{}", version=4), "newer version"),
        (packed(b" " * 50_000_000), "unpacks to more than 100 KB"),
        (packed(b"[1]"), "must be an object"),
        (packed(b'{"name": "Di", "durability": "x"}'), r"link, fighter 1 \(Di\), durability: must be a whole number"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_link_is_refused_with_its_cause(link, problem):
    with pytest.raises(InputError, match=problem):
        import_fighters(PAGE + link)


def test_no_link_is_made_that_could_not_be_opened():
    with pytest.raises(InputError, match="at most 100 KB"):
        link_fragment(BO | {"notes": "x" * LARGEST_LINK})


def test_a_scenario_a_result_a_list_and_one_fighter_all_import():
    scenario = {"fighters": [ADA, BO], "steps": []}
    assert read(json.dumps(scenario)) == read(json.dumps([ADA, BO])) == [ADA, BO]
    assert read(json.dumps(BO)) == [BO]
    assert [each.get("damage", 0) for each in read(json.dumps(resolve(scenario)))] == [0, 4]


def test_what_an_import_printed_imports_again_with_its_gaps():
    assert import_fighters('[{"name": "Di", "fray": 40}]')[0]["notes"] == "Not given: Durability."


def test_letter_case_makes_no_difference():
    shouted = '{"FIGHTERS": [{"Name": "Di", "MORPH": "Fury", "Wielding": ["Knife"]}]}'
    assert read(shouted) == [{"name": "Di", "morph": "fury", "wielding": ["knife"]}]


def test_a_misspelt_key_gets_its_suggestion():
    with pytest.raises(InputError, match='Did you mean "durability"'):
        import_fighters('{"name": "Di", "melee": 40, "durabilty": 30}')


def test_a_backup_gives_its_roster_and_whoever_else_is_in_its_fights():
    fights = [{"name": "Docks", "fight": {"fighters": [ADA | {"damage": 9}, BO]}, "log": []}]
    backup = {"ep2-melee": "backup", "format": 1, "fighters": [ADA], "fights": fights}
    assert read(json.dumps(backup)) == [ADA, BO]
    with pytest.raises(InputError, match="newer version"):
        import_fighters(json.dumps(backup | {"format": 4}))
    with pytest.raises(InputError, match=r"fights\[0\].fight: must be an object"):
        import_fighters(json.dumps(backup | {"fights": [{"fight": 3}]}))


def test_junk_anywhere_in_a_backup_gives_fighters_or_an_input_error():
    backup = {"ep2-melee": "backup", "format": 1, "fighters": [ADA], "fights": [{"fight": {"fighters": [BO]}}]}
    random, read_whole = Random(0), 0
    for _ in range(400):
        with suppress(InputError):
            read_whole += bool(import_fighters(json.dumps(damaged(random, backup, JSON_JUNK))))
    assert 0 < read_whole < 400


def test_a_scenarios_template_supplies_the_body():
    (found,) = import_fighters(json.dumps({"fighters": [{"name": "Bo", "template": "whipper"}]}))
    assert (found["name"], found["durability"]) == ("Bo", 35)
