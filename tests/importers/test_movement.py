"""Every format gives its Movement Rate, in one form."""

import json

import pytest

from pyengine.importers import read_import
from pyengine.views.set_up.preview import preview_draft
from tests.importers.reading import SAMPLES, fighters, only, picked
from tests.importers.test_foundry import older
from tests.rules.test_set_up import control, notes, set_up

MORPH = "Mud Lark\nCost: 2 MP • Avail: 40\nWT: 6 • DUR: 30 • DR: 45\n"


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("Guard\nDUR 30\nMove: Roller (Very Fast, 8/40), Walker (Slow 4/12)", "Roller 8/40, Walker 4/12"),
        ("Guard\nDUR 30\nMovement Rate: Hopper 4/12, Thrust Vector\n(Gas Jet) 8/40", "Hopper 4/12, Gas Jet 8/40"),
        ("Guard\nDUR 30\nMovement:\n- Walker 2/8\n- Wings 8/32", "Walker 2/8, Winged 8/32"),
        ("Guard\nDUR 30\nSpeed: 4 m / 12 m", "Walker 4/12"),
        ("Guard\nDUR 30\nMove: None", "Immobile"),
        ("Guard\nDUR 30, Move: Immobile", "Immobile"),
        ("Guard\nMove: 4/12, DUR 30", "Walker 4/12"),
        ("Guard\nFray 40 • Move: Walker 2/8, Winged 8/32 • DUR 30", "Walker 2/8, Winged 8/32"),
        ("Guard: Move 4/12, DUR 30", "Walker 4/12"),
        ("Guard (DUR 30, swim 4/20)", "Swimmer 4/20"),
        ("Guard\n| DUR | 30 |\n| Movement | Snake 4/12 |", "Snake 4/12"),
        ("Name,DUR,Move\nGuard,30,4/12", "Walker 4/12"),
        ("Name;Movement;DUR\nGuard;Walker 2/8, Rotor 8/32;30", "Walker 2/8, Rotor 8/32"),
        ("Name\tGuard\nDUR\t30\nMovement Rate\tTracked 4/12", "Tracked 4/12"),
        ("Name,DUR,Move\nGuard,30,-", None),
    ],
)
def test_notes_and_tables_give_the_rate_with_nothing_left_over(text, rate):
    found = only(text)
    assert picked(found.fighter, "name", "durability", "movement") == ("Guard", 30, rate)
    assert not found.skipped + read_import(text).skipped


def test_a_row_of_the_books_tables_takes_the_rate_below_it():
    assert fighters(SAMPLES["tables.txt"])[0]["movement"] == "Swimmer 8/32"


@pytest.mark.parametrize(
    "line", ["Notes: it can move 8/32 when angry", "Gear: Sled (Movement Rate: Wheeled 8/40)", "Snake, AV 4/10"]
)
def test_a_rate_in_a_sentence_or_in_gear_is_not_the_fighters(line):
    assert "movement" not in only(f"Guard\nDUR 30\n{line}").fighter


def test_a_morph_entry_gives_its_rate_and_any_more_in_its_notes():
    found = only(f"{MORPH}Movement Rate: Walker 4/12\nNotes: Small size, Swim 4/20")
    assert (found.fighter["movement"], found.skipped) == ("Walker 4/12, Swimmer 4/20", ("Not applied: Cost.",))


def test_a_morph_of_the_books_without_a_rate_gets_the_books():
    assert only(MORPH.replace("Mud Lark", "Neotenic")).fighter["movement"] == "Walker 4/12"


@pytest.mark.parametrize(
    "more", ["Walker 4/12 (uphill only)", "Walker 4/12, Winged 8", "Walker 4/12\nMove: Walker 8/32"]
)
def test_what_is_said_beyond_the_rate_is_remarked_on(more):
    found = only(f"Guard\nDUR 30\nMove: {more}")
    assert found.fighter["movement"] == "Walker 4/12"
    assert found.skipped == (f"The movement “{more.rpartition(': ')[2]}” says more than was read: Walker 4/12.",)


@pytest.mark.parametrize("text", ["Guard\nDUR 30\nMove: {}", "Guard: Move: {}, DUR 30", "Name,DUR,Move\nGuard,30,{}"])
def test_a_rate_that_cannot_be_read_is_kept_with_a_warning(text):
    found = only(text.format("brisk"))
    assert found.fighter["movement"] == "brisk"
    assert found.skipped[0].startswith("The movement “brisk” cannot be read")


def test_the_preview_shows_the_rate_and_warns_until_it_is_mended():
    draft = json.loads(json.dumps(preview_draft(read_import("Guard\nDUR 30\nMove: brisk"))))
    assert notes(set_up(**draft)).count("cannot be read") == 1
    draft["found"][0]["fighter"]["movement"] = "Hopper 4/12"
    form = set_up(**draft)
    assert "cannot be read" not in notes(form)
    assert "Hopper\xa04/12" in control(form, "Guard")["hint"]
    assert control(form, "Movement")["path"][-1] == "movement"


@pytest.mark.parametrize(
    ("printed", "rate"),
    [
        ("Swim 4/20 • Walker 2/8        FACTION: Scum", "Swimmer 4/20, Walker 2/8"),
        ("Hopper 4/12 • \nWheeled 8/40", "Hopper 4/12, Wheeled 8/40"),
        ("Walker 4/20 ↓ 4/12", "Walker 4/12"),
    ],
)
def test_a_character_sheet_gives_its_rate(printed, rate):
    found = only(SAMPLES["pregen.txt"].replace("Ware:", f"Movement Rate: {printed}\nWare:", 1))
    assert (found.fighter["movement"], found.skipped) == (rate, only(SAMPLES["pregen.txt"]).skipped)


def slot(way, base, full, **more):
    return {"type": way, "base": base, "full": full, **more}


@pytest.mark.parametrize(
    "stored",
    [
        {"movement": "2/8", "movetype": "walker", "movement2": "8/32", "movetype2": "rotor", "movetype3": "boat"},
        {"movement": "4/20", "movement1": slot("walker", "2", "8"), "movement2": slot("rotor", "8", "32")},
        {"movement": {"1": {"speed": "2/8", "type": "none"}, "2": {"speed": "8/32", "type": "rotor"}}},
        {
            "movement": {
                "a": slot("walker", 2, 8),
                "b": slot("rotor", 8, 32, active=False),
                "c": slot("boat", None, None),
            }
        },
    ],
)
def test_eclipsephase_gives_the_rate_of_a_morph_or_a_robot_in_every_version(stored):
    actor = older()
    actor["data"]["bodies"]["morph1"] |= stored
    robot = {"name": "Sweeper", "type": "vehicle", "system": {"dur": 20, **stored}}
    assert [each["movement"] for each in fighters(json.dumps([actor, robot]))] == ["Walker 2/8, Rotor 8/32"] * 2


def ep2e(*rates, items=()):
    actor = json.loads(SAMPLES["foundry-ep2e.json"])
    body = actor["flags"]["ep2e"]["synthetic"]
    body["system" if "system" in body else "data"]["movementRates"] = rates
    return only(json.dumps(actor | {"items": items}))


def equipped(name, kind, **data):
    return {"name": name, "type": kind, "system": {"state": {"equipped": True}, **data}}


def test_ep2e_effects_change_a_rate_or_grant_one():
    effects = [
        slot("movement", 0, -8, movementType="walker", mode="modify"),
        slot("movement", 8, 32, movementType="winged", mode="grant"),
    ]
    found = ep2e(slot("walker", 4, 20), items=[equipped("Bat Kit", "physicalTech", passiveEffects=effects)])
    assert found.fighter["movement"] == "Walker 4/12, Winged 8/32"
    assert "Bat Kit" not in " ".join(found.skipped)


def test_a_suit_that_is_worn_in_foundry_gives_its_rate():
    found = ep2e(slot("walker", 4, 20), items=[equipped("Exowalker", "armor")])
    assert found.fighter["movement"] == "Walker 8/32"


def test_foundrys_thrust_vector_is_taken_for_a_gas_jet():
    found = ep2e(slot("thrustVector", 8, 40))
    assert found.fighter["movement"] == "Gas Jet 8/40"
    assert "taken for a gas jet" in " ".join(found.skipped)
