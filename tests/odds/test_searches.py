"""The line-up's searches: the balance, the chance by distance, and suggested fights."""

import pytest

from pyengine.book.threats import THREATS
from pyengine.simulation.batches import play_batch
from pyengine.state.validation import read_fight
from pyengine.views.controls import edited
from pyengine.views.line_up import distances, scores, suggestions
from pyengine.views.line_up.batch import SEED
from pyengine.views.line_up.scores import DEADLY, EASY, GLANCE, MOST, Score
from tests.odds.test_line_up import KEPT_ADA, ROSTER, THUG, WHIPPER, ask, line_up

THUGS = {"side": "Enemy", "fighter": THUG, "count": 2}
TERMS = {"meters": 20, "orders": {"Enemy": {"morale": "to-the-last"}, "Team": {"holds_pools": True}}}
SOLDIERS = {"side": "Team", "threat": "soldier", "count": 4}


@pytest.fixture
def played(monkeypatch):
    """The fights that are asked for. None is really played: each foe takes 15 points off the team's chance."""
    fights_asked = []

    def pretend(fight, *, first, fights, **_):
        fights_asked.append(fight)
        chance = max(0, 1.1 - 0.15 * sum(each.sheet.side == "Enemy" for each in fight.fighters))
        return {"fights": fights, "wins": {"Team": round(chance * (first + fights)) - round(chance * first)}}

    monkeypatch.setattr(scores, "play_batch", pretend)
    return fights_asked


def searched(what, question, **request):
    reply = ask(what, **question, **request)
    while not reply["done"]:
        reply = ask(what, **question, **request, scores=reply["scores"])
    return reply


def lined(draft, *edits):
    return read_fight(ask("line-up", roster=ROSTER, draft=edited(draft, edits))["fight"])


def test_a_score_is_of_the_fights_that_the_estimate_begins_with_however_they_were_cut(monkeypatch):
    monkeypatch.setattr("pyengine.views.line_up.batch.BATCH_SECONDS", 0.001)
    fight, score = read_fight(line_up(KEPT_ADA, THUGS)["fight"]), Score()
    while not score.fights:
        score = score.played_on(fight)
    assert (score.wins, score.fights) == (play_batch(fight, seed=SEED, fights=GLANCE)["wins"]["Team"], GLANCE)


def test_each_tile_of_the_balance_has_a_margin_and_is_of_the_very_fight_that_it_lines_up(played):
    start = line_up(THUGS, WHIPPER, KEPT_ADA, THUGS | {"count": 0}, foe=0, **TERMS)
    tiles = searched("balance", start["balancing"]["question"])["grades"]
    assert [each["count"] for each in tiles] == [None, 3, 5]
    for tile in tiles[1:]:
        assert (tile["team"]["fights"], tile["team"]["wins"]["margin"][0]) == (MOST, "±")
        assert lined(start["draft"], (start["balancing"]["count_path"], tile["count"])) in played


def test_each_distance_is_the_line_ups_own_fight_and_is_played_a_stage_at_a_time(played):
    start = line_up(KEPT_ADA, THUGS, **TERMS)
    reply = searched("distances", start["charting"])
    assert played == [lined(start["draft"], (("meters",), each["meters"])) for each in reply["starts"]] * 4
    assert reply["finding"] == "The distance makes no clear difference: the margins all overlap."


@pytest.mark.parametrize(
    ("fights", "finding"),
    [
        (20, "Playing each distance…"),
        (100, "The distance makes no clear difference so far: the margins all overlap."),
        (400, "The team does better when the sides start 50 m apart than in melee."),
    ],
)
def test_the_chart_claims_only_what_its_margins_bear_out(fights, finding):
    chances = {1: 0.45, 10: 0.5, 50: 0.6}
    assert distances.finding({at: Score(round(each * fights), fights) for at, each in chances.items()}) == finding


def test_suggestions_earn_their_labels_in_the_very_fights_that_they_line_up(played):
    start = line_up(WHIPPER, SOLDIERS, **TERMS)
    question, team = start["suggesting"].values()
    first = searched("suggestions", question)
    others = searched("suggestions", question, passed=first["others"])
    assert searched("suggestions", question) == first
    assert len({each["foes"] for reply in (first, others) for each in reply["suggestions"]}) == 6
    for reply in (first, others):
        easy, even, deadly = (each["team"]["wins"]["share"] for each in reply["suggestions"])
        assert deadly < DEADLY < even < EASY <= easy
        for each in reply["suggestions"]:
            assert lined(start["draft"], (("picks",), team + each["picks"])) in played
    assert max(len(each.fighters) for each in played) <= SOLDIERS["count"] + suggestions.MOST_FOES


def test_a_grade_that_no_fight_earns_is_left_empty(monkeypatch):
    monkeypatch.setattr(scores, "play_batch", lambda _, *, fights, **__: {"fights": fights, "wins": {"Team": 0}})
    found = searched("suggestions", line_up(KEPT_ADA)["suggesting"]["question"])["suggestions"]
    assert [bool(each["picks"]) for each in found] == [False, False, True]
    assert found[0]["foes"] == "None found for this team"


def test_only_real_opponents_are_suggested():
    members = {name for each in suggestions.ENCOUNTERS for name, _ in each.members}
    assert {THREATS[name].group for name in members}.isdisjoint(("Suit", "Robot"))
    assert len(set(suggestions.KINDS)) == len(suggestions.ENCOUNTERS)
