"""What decided it, and Watch a fight, through the page's requests."""

import json
import re

import pytest

from pyengine.parsing.reading import plain
from pyengine.views.line_up import watching
from tests.odds.test_line_up import ADA, GANG, THUG, ask, estimate
from tests.simulation.lineups import MEDLEYS, fight_of, medley

POOLED = [ADA | {"pools": {"vigor": 2}}, *(each | {"threat_group": "Thug", "pools": {"threat": 3}} for each in GANG)]
GIANT = ADA | {"morph": "case", "melee": 99, "fray": 99, "durability": 900, "initiative": 30}


def watch(*fighters, which="typical", until=30, **request):
    return ask("watch", *fighters, tally=estimate(*fighters, until=until)["tally"], which=which, **request)


def beats(replay):
    return [beat for chapter in replay["chapters"] for beat in chapter["beats"]]


def last_line(replay):
    return beats(replay)[-1]["lines"][-1]["text"]


def test_what_decided_it_sums_copies_and_counts_a_shared_pool_once():
    reply = estimate(*POOLED)
    dealt = [each["dealt"] / 30 for each in reply["tally"]["fighters"]]
    shown = {each["name"]: int(each["damage"]) for each in reply["decided"]["dealers"]}
    assert shown == pytest.approx({"Ada": dealt[0], "Thug ×3": sum(dealt[1:])}, abs=0.51)
    first, points = (each["text"] for each in reply["decided"]["findings"])
    assert re.search(r"any Thug [~<>]\d+%", first)
    assert re.fullmatch(r"Team <?\d of 2, Gang <?\d of 3", points)


def test_those_who_flee_or_give_up_are_shown_where_any_do():
    reply = estimate(GIANT, *GANG)
    assert re.search(r"Gang flees [~>]\d+%", reply["length"])
    assert reply["fates"][0]["left"] is None
    assert any(each["left"] for each in reply["fates"])
    assert {each["fate"] for each in watch(GIANT, *GANG)["chapters"][-1]["standing"]} & {"fled", "gave up"}


def test_a_fight_without_a_whole_map_says_so():
    here, there = ADA | {"at": [0, 0]}, THUG | {"at": [9, 0]}
    notes = [estimate(*each, until=1)["no_map"] for each in ((ADA, THUG), (here, THUG), (here, there))]
    assert [each.split(",")[0] for each in notes] == ["This fight has no map", "Not everyone is on the map", ""]


def test_the_typical_fight_goes_to_the_likelier_winner_and_the_other_does_not():
    rivals = ADA, ADA | {"name": "Bo", "side": "Gang"}
    reply = estimate(*rivals)
    likelier, other = sorted(reply["tally"]["wins"], key=reply["tally"]["wins"].get, reverse=True)
    typical = watch(*rivals)
    assert last_line(typical).startswith(f"{likelier} wins in ")
    assert last_line(watch(*rivals, which="other")).startswith(f"{other} wins in ")
    assert re.fullmatch(r"Fight \d+ of 30", typical["subtitle"])
    assert typical["frame"] == []


def test_an_outcome_that_was_never_seen_is_not_offered():
    assert estimate(GIANT, THUG)["watch"][1] == {
        "which": "other",
        "label": "Watch a loss",
        "hint": "Team loses none of 30",
        "seen": False,
    }
    assert watch(GIANT, THUG, which="other") == {"error": "A loss for Team was not seen in 30 fights."}
    assert estimate(GIANT | {"side": "Gang"}, THUG | {"side": "Team"})["watch"][1]["label"] == "Watch a win"


@pytest.mark.parametrize("number", MEDLEYS)
def test_every_go_has_words_and_the_changes_add_up(number, monkeypatch):
    monkeypatch.setattr(watching, "BEATS_IN_A_STRETCH", 10_000)
    fighters = plain(fight_of(medley(number) | {"steps": [{"do": "face-off", "meters": 15}]}))["fighters"]
    replay = watch(*fighters, until=1)
    assert all(beat["lines"] and all(line["text"] for line in beat["lines"]) for beat in beats(replay))
    (left, bottom), (right, top) = replay["frame"]
    now = {each["name"]: each for each in replay["chapters"][0]["standing"]}
    for each in (each for beat in beats(replay) for each in beat["changed"]):
        now[each["name"]] = each
        assert not each["token"] or (
            left <= each["token"]["at"][0] <= right and bottom <= each["token"]["at"][1] <= top
        )
    assert [(each["damage"], each["fate"]) for each in now.values()] == [
        (each["damage"], each["fate"]) for each in replay["chapters"][-1]["standing"]
    ]


def test_a_long_fight_comes_a_stretch_at_a_time():
    tough = [THUG | {"name": f"T{n}", "side": "AB"[n % 2], "durability": 900, "morph": "case"} for n in range(6)]
    tally = estimate(*tough, until=1)["tally"]
    first = ask("watch", *tough, tally=tally, which="typical")
    last = ask("watch", *tough, tally=tally, which="typical", chapter=len(first["chapters"]) - 1)
    assert [each["label"] for each in first["chapters"][-2:]] == ["Turn 50", "End"]
    assert not first["chapters"][-1]["beats"]
    assert not last["chapters"][0]["beats"]
    assert last_line(last) == "Nobody has won after 50 turns."
    assert len(json.dumps(first)) < 200_000


@pytest.mark.parametrize(
    "change",
    [
        {"endings": {"0/1/1": [30, 30]}},
        {"endings": {"0/1/1": [29, 0]}},
        {"endings": {"0/1": [30, 0]}},
        {"endings": {"0/1/1": [30, "0"]}},
        {"endings": []},
        {"spent": {"Others": 1}},
        {"spent": {"Team": -1}},
        {"broke": {"Gang": 31}},
    ],
)
def test_a_damaged_tally_is_refused(change):
    tally = estimate(ADA, THUG)["tally"] | change
    assert ask("watch", ADA, THUG, tally=tally, which="typical")["error"].startswith("tally")
