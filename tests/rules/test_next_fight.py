"""The Next fight form: who goes on, what ends, and a fight that has its own version of someone."""

import pytest

from tests.rules.fights import BO
from tests.rules.test_seating import BERK
from tests.rules.test_set_up import ask, control, notes

HURT = BERK | {"damage": 12, "wounds": 1, "stress": 3, "wielding": ["club"]}
WAITING = BERK | {"identity": "k2"}


def next_fight(*fighters, there=(), kept=(), settings=None, **draft):
    draft = {"do": "next-fight", "into": "f1", "prepared": [["f1", "Docks"]], "there": {"fighters": there}, **draft}
    return ask("set-up", fight={"fighters": fighters, "settings": settings}, kept=kept, draft=draft)


def arrived(*fighters, there=(), **request):
    form = next_fight(*fighters, there=there, **request)
    assert not form["errors"]
    return ask("act", *there, step=form["step"])["fight"]["fighters"]


def test_the_team_goes_on_as_they_are_with_the_switches_and_no_character_is_written():
    form = next_fight(HURT | {"conditions": ["prone"]}, BO, kept=[HURT], settings={"static_damage": True})
    fight = ask("act", step=form["step"])["fight"]
    assert (fight["fighters"], fight["settings"], form["changes"]) == ([HURT], {"static_damage": True}, [])


def test_healing_reaches_the_character_and_says_that_stress_stays():
    form = next_fight(HURT, kept=[HURT], healed=True)
    assert form["changes"][0]["value"] == BERK | {"stress": 3, "wielding": ["club"]}
    assert control(form, "Wounds and spent points")["options"][1]["hint"] == "stress and traumas stay"


def test_what_ends_with_the_fight_is_said_first():
    dying = BERK | {"damage": 45, "conditions": ["bleeding"], "effects": ["burning", "infected"]}
    form = next_fight(dying | {"doses": [{"toxin": "nervex", "starts": 1}]}, BO | {"effects": ["burning"]})
    assert form["sections"][0]["controls"][0]["label"].splitlines()[1:-1] == ["Berk: bleeding, nervex and on fire"]
    assert not notes(next_fight(HURT))


@pytest.mark.parametrize("draft", [{}, {"healed": True}, {"along": ["Berk"], "healed": True}])
def test_the_dead_stay_dead_unless_the_gm_says_otherwise(draft):
    dead = BERK | {"damage": 99}
    assert next_fight(dead, kept=[dead], **draft)["changes"] == []
    assert next_fight(dead, kept=[dead], raised=True, **draft)["changes"][0]["value"] == BERK
    assert "dead" in arrived(dead, there=[WAITING], **draft)[0]["conditions"]
    assert arrived(dead, there=[WAITING], raised=True, **draft) == [BERK]


def test_someone_who_was_pasted_into_both_fights_is_one_person():
    assert arrived(HURT, there=[WAITING | {"cover": "minor"}]) == [HURT | {"cover": "minor"}]


def test_the_gm_must_choose_if_the_waiting_version_has_something_more():
    suited = WAITING | {"worn": ["vacsuit-light"]}
    form = next_fight(HURT, there=[suited])
    assert "Choose which goes on" in form["errors"][0]["message"]
    assert "Vacsuit" in notes(form)
    assert arrived(HURT, there=[suited], doubles={"Berk": "arriving"}) == [HURT]
    assert arrived(HURT, there=[suited], doubles={"Berk": "waiting"}) == [suited]
    both = arrived(HURT, there=[suited], doubles={"Berk": "both"})
    assert [(each["name"], each.get("damage")) for each in both] == [("Berk", None), ("Berk 2", 12)]


def test_a_namesake_who_is_the_rosters_character_stays_that_character():
    assert arrived(HURT, there=[WAITING], kept=[WAITING]) == [HURT | {"identity": "k2"}]


def test_a_namesake_on_another_side_is_someone_else():
    assert [each["name"] for each in arrived(HURT, there=[WAITING | {"side": "Enemy"}])] == ["Berk", "Berk 2"]


@pytest.mark.parametrize(("name", "kept"), [("Soldier", []), ("Vex", [BERK | {"name": "Vex", "pattern": True}])])
def test_two_copies_of_a_pattern_are_two_people(name, kept):
    here, there = (BERK | {"name": name, "identity": each} for each in ("c1", "c2"))
    assert arrived(here | {"damage": 99}, there=[there], kept=kept) == [there]
    assert [each["name"] for each in arrived(here, there=[there], kept=kept)] == [name, f"{name} 2"]


def test_a_drug_goes_on_working_until_the_gm_says_that_it_has_worn_off():
    sober = BERK | {"pools": {"vigor": 3}}
    for high in (sober | {"ware": ["mrdr"], "added": ["mrdr"]}, BERK | {"ware": ["mrdr"], "pools": {"vigor": 5}}):
        assert control(next_fight(high), "Drugs: Berk’s MRDR")
        assert arrived(high) == [high]
        assert arrived(high, sober=True) == [sober]
        assert next_fight(high, kept=[high], sober=True)["changes"][0]["value"] == sober


def test_the_form_says_who_is_there_already_and_who_comes_from_a_record():
    assert "Berk is in Docks already" in notes(next_fight(BERK, there=[BERK], kept=[BERK], along=[]))
    assert "Berk is not in the roster" in notes(next_fight(BERK, left=True))


@pytest.mark.parametrize(("draft", "place"), [({}, "Vacuum, Microgravity"), ({"elsewhere": True}, "")])
def test_a_new_fight_is_in_the_same_place_unless_the_gm_says_otherwise(draft, place):
    fight = {"fighters": [BERK], "environment": "vacuum", "gravity": 0}
    form = ask("set-up", fight=fight, draft={"do": "next-fight", "name": "Hull", **draft})
    assert control(form, "Where")["options"][0]["label"] == "Still vacuum, microgravity"
    assert ask("view", fight=ask("act", step=form["step"])["fight"])["environment"] == place


def test_drugs_and_influence_go_on_unless_they_have_worn_off_and_hold_the_infection_up():
    lasting = [{"id": "mrdr", "left": 100}, {"id": "motivation", "left": 100}]
    swayed = BERK | {"ware": ["psi"], "infection": 40, "effects": lasting}
    assert arrived(swayed, healed=True) == [swayed]
    assert arrived(swayed, healed=True, sober=True) == [BERK | {"ware": ["psi"]}]
