"""A player's character, sent from the GM's fight to update the one on their phone."""

import json

import pytest

from pyengine.importers.own import link_fragment, sent_as_standing
from pyengine.views.controls import every_control
from tests.random_gm import ask

SHEET = {"name": "Ada", "side": "Team", "durability": 40, "pools": {"vigor": 3}, "ranged": ["heavy-pistol"]}
STATE = {"damage": 12, "wounds": 1, "stress": 4, "spent": {"vigor": 2}, "ranged": [{"id": "heavy-pistol", "rounds": 3}]}
EFFECTS = [{"name": "Marked by the lurker", "against": "Lurker 2", "to_hit": 10, "until": 9}, {"id": "burning"}]
IN_THE_FIGHT = {
    "conditions": ["stunned"],
    "until": {"stunned": 8},
    "effects": EFFECTS,
    "sights": {"target": "Lurker 2"},
}
ADA = SHEET | STATE | IN_THE_FIGHT | {"identity": "gms", "notes": "A sleeper agent.", "struck": {"Lurker 2": 8}}
LURKER = {"name": "Lurker 2", "side": "Enemy", "durability": 30, "holding": "Ada"}
MINE = SHEET | {"identity": "mine", "notes": "Owes Bo a favor."}


def link(ada=ADA, other=LURKER):
    return ask("link", {"fighters": [ada, other], "turn": 7}, standing="Ada")["fragment"]


def opened(fight, kept, fragment=None, **choices):
    draft = ask("import", {}, text=f"https://example.org/{fragment or link()}")["draft"]
    return ask("set-up", fight, roster={"fighters": kept}, draft=draft | choices)


def lines(form):
    return next(every_control(form["sections"]))["label"].splitlines()


def test_the_link_tells_of_nobody_else_and_has_none_of_the_gms_notes():
    sent = json.dumps(sent_as_standing(link())).lower()
    assert "lurker" not in sent
    assert "sleeper" not in sent


@pytest.mark.parametrize("mine", [{"identity": "gms", "name": "A", "som": 20}, {"som": 20}, {"name": "Ada Okonkwo"}])
def test_it_updates_the_same_character_by_identity_name_or_figures(mine):
    mine = MINE | mine
    fight = {"fighters": [mine], "turn": 2}
    form = opened(fight, [{"name": "Bo", "durability": 9}, mine])
    assert lines(form)[:2] == ["Vigor: 3 → 1.", "Damage: 0 → 12."]
    assert lines(form)[-1] == "Heavy Pistol: 10/10 → 3/10."
    (kept,) = form["changes"]
    assert (kept["identity"], kept["value"]["damage"]) == (mine["identity"], 12)
    after = ask("act", fight, step=form["step"])["fight"]
    ada, holder = after["fighters"]
    assert (holder["unknown"], holder["holding"]) == (True, mine["name"])
    assert {key: ada[key] for key in (*STATE, "name", "notes")} == STATE | {
        "name": mine["name"],
        "notes": mine["notes"],
    }
    assert (ada["conditions"], ada["until"]) == (["stunned"], {"stunned": 3})
    assert ada["effects"] == [{"name": "Effect 1", "until": 4}, {"id": "burning"}]
    assert opened(after, [kept["value"]])["errors"][0]["message"].endswith("is up to date already.")


def test_what_has_ended_for_the_gm_ends_on_the_phone():
    fight = {
        "fighters": [MINE | STATE | {"conditions": ["prone"]}, {"name": "Someone", "unknown": True, "holding": "Ada"}]
    }
    form = opened(fight, [], link(SHEET, {"name": "Bo", "durability": 9}))
    assert "No longer held by Someone." in lines(form)
    ada, someone = ask("act", fight, step=form["step"])["fight"]["fighters"]
    assert not ({*STATE, "conditions"} - {"ranged"}) & ada.keys()
    assert "holding" not in someone


def test_a_character_joins_an_empty_fight_and_stays_out_of_someone_elses():
    for kept in ([], [MINE]):
        ada, holder = ask("act", {}, step=opened({}, kept)["step"])["fight"]["fighters"]
        assert (ada["conditions"], holder["holding"]) == (["stunned"], "Ada")
    form = opened({"fighters": [{"name": "Bo", "durability": 9}]}, [MINE])
    assert (form["step"], [each["identity"] for each in form["changes"]]) == (None, ["mine"])


def test_a_namesake_can_be_kept_apart():
    (kept,) = opened({}, [MINE], who="new")["changes"]
    assert (kept["identity"], kept["value"]["name"]) == ("gms", "Ada 2")


def test_among_several_links_it_is_imported_as_any_other():
    draft = ask("import", {}, text=f"{link()} {link_fragment({'name': 'Bo', 'durability': 9})}")["draft"]
    assert [each["fighter"]["name"] for each in draft["found"]] == ["Ada", "Bo"]
