"""A character is stored once: taking their seat in a fight, and what a step or its undo does to their record."""

from dataclasses import fields

import pytest

from pyengine.state.between import LASTING
from pyengine.state.characters import PARTS, SEAT_KEYS
from pyengine.state.sheet import Sheet
from tests.rules.fights import BO
from tests.rules.test_set_up import ask

BERK = {"name": "Berk", "identity": "b1", "side": "Team", "durability": 40, "melee": 60, "weapons": ["knife"]}
HOOK = {"name": "Hook", "identity": "h1", "damage": "2d10+1"}


def seating(*fighters, **request):
    return ask("seat", *fighters, seating=request)


def in_seat(seat, character):
    reply = seating(seat, BO, characters=[character])
    return reply["fight"]["fighters"][0] if reply["fight"] else seat


def moved(character, was, now):
    """The character afterwards, and the parts that were left."""
    reply = seating(characters=[character], moves=[{"was": was, "now": now}])
    return reply["changes"][0]["value"] if reply["changes"] else character, reply["left"]


def test_each_key_of_a_character_is_in_one_part():
    keys = {*(each.name for each in fields(Sheet)), *LASTING, "weapons", "ranged", "conditions", "effects"}
    assert sorted(name for names in PARTS.values() for name in names) == sorted(keys - {*SEAT_KEYS, "identity"})


def test_the_character_brings_figures_gear_and_hurt_and_the_seat_keeps_the_rest():
    seat = {"side": "Enemy", "initiative_group": "Pit", "initiative_roll": 7, "conditions": ["prone"], "cover": "minor"}
    character = BERK | {"melee": 5, "weapons": ["club"], "grenades": {"frag": 1}, "damage": 9, "stress": 2}
    assert in_seat(BERK | seat | {"damage": 30, "ware": ["claws"]}, character) == character | seat


def test_someone_who_has_been_healed_is_up_and_no_longer_bleeding():
    assert in_seat(BERK | {"damage": 20, "wounds": 2, "conditions": ["unconscious", "bleeding"]}, BERK) == BERK


def test_a_weapon_that_changed_hands_is_taken_back_from_both_or_neither():
    giver = BERK | {"name": "Cy", "identity": "c1", "weapons": ["club"]}
    moves = [
        {"was": giver, "now": giver | {"weapons": ["club", "knife"]}},
        {"was": BERK, "now": BERK | {"weapons": []}},
    ]
    assert len(seating(characters=[giver, BERK], moves=moves)["changes"]) == 2
    assert seating(characters=[giver, BERK | {"weapons": ["knife", "club"]}], moves=moves)["changes"] == []


def test_a_fight_that_has_them_as_they_are_is_not_changed():
    fighting = BERK | {"weapons": ["club"], "dropped": ["knife"], "ranged": [{"id": "holdout", "rounds": 1}]}
    reply = seating(fighting, characters=[BERK | {"weapons": ["club", "knife"], "ranged": ["holdout"]}], compares=True)
    assert (reply["fight"], reply["entry"], reply["differing"]) == (None, None, [])


@pytest.mark.parametrize(
    ("carried", "places"),
    [
        ({"weapons": ["knife", "club"]}, {"weapons": ["club"], "dropped": ["knife"]}),
        ({"wielding": ["knife"], "weapons": ["knife"]}, {"wielding": ["knife"], "dropped": ["knife"]}),
        ({"weapons": ["club"]}, {"weapons": ["club"]}),
    ],
)
def test_what_was_dropped_here_stays_on_the_floor_while_they_have_it(carried, places):
    now = in_seat(BERK | {"weapons": [], "dropped": ["knife"]}, BERK | carried)
    assert {place: now[place] for place in ("wielding", "weapons", "dropped") if place in now} == places


@pytest.mark.parametrize(
    ("seat", "character", "conditions"),
    [
        ({"damage": 45, "conditions": ["unconscious", "bleeding", "prone"]}, {}, None),
        ({"damage": 99}, {"damage": 3}, None),
        ({}, {"conditions": ["dead"]}, ["dead", "prone"]),
        ({"conditions": ["unconscious", "prone"]}, {"damage": 3}, ["unconscious", "prone"]),
    ],
)
def test_being_down_follows_the_damage_but_a_knockout_belongs_to_the_fight(seat, character, conditions):
    assert sorted(in_seat(BERK | seat, BERK | character).get("conditions", [])) == sorted(conditions or [])


def test_one_who_has_died_elsewhere_lets_go():
    reply = seating(BERK | {"holding": "Bo"}, BO, characters=[BERK | {"damage": 99}])
    assert "holding" not in reply["fight"]["fighters"][0]


def test_a_character_is_found_by_identity_and_keeps_the_seats_name_if_theirs_is_taken():
    assert in_seat(BERK | {"identity": "other"}, BERK | {"melee": 5})["melee"] == 60
    assert in_seat(BERK, BERK | {"name": "Bjorn"})["name"] == "Bjorn"
    assert in_seat(BERK, BERK | {"name": "Bo", "melee": 5}) == BERK | {"melee": 5}


def test_a_step_writes_what_lasts_and_nothing_of_the_seat():
    lasting = {"damage": 9, "effects": [{"id": "infected"}], "ware": ["claws"]}
    now = BERK | lasting | {"side": "Enemy", "conditions": ["prone"], "effects": ["infected", "burning"]}
    reply = seating(now, characters=[BERK], moves=[{"was": BERK}], acted=True)
    assert ([each["value"] for each in reply["changes"]], reply["fight"]) == ([BERK | lasting], None)


def test_undo_takes_back_only_the_parts_that_have_not_changed_since():
    after = BERK | {"damage": 9, "grenades": {"frag": 2}}
    since = after | {"damage": 12, "weapons": ["knife", "club"]}
    assert moved(since, after, BERK | {"grenades": {"frag": 3}}) == (
        since | {"grenades": {"frag": 3}},
        ["Berk’s damage and wounds"],
    )


def test_undoing_a_draw_loses_no_weapon_that_was_given_since():
    drawn = BERK | {"wielding": ["knife"], "weapons": []}
    since = drawn | {"weapons": ["club"]}
    assert moved(since, drawn, BERK) == (since, ["Berk’s weapons"])


def test_a_holder_has_the_rosters_weapon_with_their_own_coating():
    reply = seating(BERK | {"weapons": [HOOK | {"coating": "twitch"}]}, weapons=[HOOK | {"name": "Gaff"}])
    assert reply["fight"]["fighters"][0]["weapons"] == [HOOK | {"name": "Gaff", "coating": "twitch"}]


def test_a_weapon_that_is_changed_in_one_hand_becomes_that_holders_own():
    heavy = {"name": "Hook", "damage": "3d10"}
    holder = BERK | {"weapons": [HOOK | heavy]}
    assert seating(holder, weapons=[HOOK], acted=True)["fight"]["fighters"][0]["weapons"] == [heavy]
    form = ask(
        "set-up", roster={"fighters": [BERK], "weapons": [HOOK]}, draft={"do": "edit", "kept": "b1", "fighter": holder}
    )
    assert form["changes"][0]["value"]["weapons"] == [heavy]
