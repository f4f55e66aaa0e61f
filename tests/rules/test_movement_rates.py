"""Everyone has a Movement Rate: the given one or the morph's, with what suits and ware do to it."""

import pytest

from pyengine.book.catalogue import ARMOR, MORPHS
from pyengine.book.movement import as_text, gaits_in
from pyengine.book.threats import THREATS
from pyengine.state.differences import differences
from pyengine.state.fighter import fighter
from tests.rules.test_characters import after_editing, given
from tests.rules.test_included_gear import adding, removing, ways_back
from tests.rules.test_set_up import ask, control, notes, set_up

ADA = {"name": "Ada", "durability": 35}


def rate(data):
    return as_text(fighter(ADA | data).stats.gaits)


def test_every_morph_threat_and_suit_has_a_rate_that_can_be_read():
    suits = [each.movement for each in ARMOR.values() if "suit_durability" in each.effects]
    threats = [each.fighter["movement"] for each in THREATS.values()]
    assert not [text for text in (*(each.movement for each in MORPHS.values()), *threats, *suits) if not gaits_in(text)]


def test_a_suit_moves_alike_whether_it_is_worn_or_empty():
    worn = {name: each.movement for name, each in ARMOR.items() if each.movement}
    assert worn == {name: THREATS[name].fighter["movement"] for name in worn}


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("4/12", "Walker 4/12"),
        ("8/32 (winged)", "Winged 8/32"),
        ("2/8, Winged 8/32", "Walker 2/8, Winged 8/32"),
        ("Hopper/Rotor (Very Fast, 8/40)", "Hopper 8/40, Rotor 8/40"),
        ("Crawl (Slow 2/6)", "Crawl 2/6"),
        ("Thrust Vector (Gas Jet) 4/12", "Gas Jet 4/12"),
        ("Thrust Vector (Turbofan) 8/40", "Thrust Vector 8/40"),
        ("immobile", "Immobile"),
        ("20/4", ""),
        ("brisk", ""),
    ],
)
def test_ways_to_write_a_rate(text, read):
    assert as_text(gaits_in(text)) == read


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({}, "Walker 4/20"),
        ({"morph": "dragonfly"}, "Walker 2/8, Winged 8/32"),
        ({"morph": "dragonfly", "movement": "Rotor 4/20"}, "Rotor 4/20"),
        ({"morph": "case", "movement": "brisk"}, "Walker 4/12"),
    ],
)
def test_the_rate_is_the_given_one_or_else_the_morphs_or_else_a_walkers(data, expected):
    assert rate(data) == expected


@pytest.mark.parametrize(
    ("morph", "expected"),
    [("splicer", "Walker 4/12"), ("bouncer", "Walker 4/12"), ("dragonfly", "Walker 2/2, Winged 8/32")],
)
def test_prehensile_feet_take_8_off_a_walkers_full_move_unless_the_morph_comes_with_them(morph, expected):
    assert rate({"morph": morph, "ware": ["prehensile-feet"]}) == expected


@pytest.mark.parametrize(
    ("suit", "expected"),
    [
        ("exowalker-frame", "Walker 8/32, Winged 8/40"),
        ("trike-exoskeleton", "Wheeled 8/40, Walker 2/8, Winged 8/40"),
        ("battlesuit", "Walker 8/32, Rocket 8/40"),
    ],
)
def test_an_exoskeleton_adds_its_rate_and_a_hardsuit_replaces_the_wearers(suit, expected):
    assert rate({"morph": "neo-avian", "worn": [suit]}) == expected


def test_the_transporter_flies_in_air():
    assert fighter(ADA | {"worn": ["transporter-exoskeleton"]}).stats.gaits[0].type.needs == "air"


@pytest.mark.parametrize("more", [{}, {"movement": "Walker 8/32", "added": ["prehensile-feet"]}])
def test_feet_do_not_slow_a_suit(more):
    assert rate({"ware": ["prehensile-feet"], "worn": ["exowalker-frame"]} | more) == "Walker 8/32"


def test_a_given_rate_is_final_but_for_gear_that_is_added_later():
    typed = ADA | {"movement": "Walker 4/16"}
    assert rate(typed | {"ware": ["prehensile-feet"], "worn": ["trike-exoskeleton"]}) == "Walker 4/16"
    assert rate(given(typed, "ware", "prehensile-feet")) == "Walker 4/8"
    suited = after_editing(typed, *adding("exowalker-frame"))
    assert [rate(suited), rate(after_editing(suited, *removing("exowalker-frame")))] == ["Walker 8/32", "Walker 4/16"]


@pytest.mark.parametrize(
    ("data", "gear", "without"),
    [
        ({"movement": "Walker 4/12", "ware": ["prehensile-feet"]}, "prehensile-feet", "Walker 4/20"),
        (
            {"movement": "Walker 8/32, Rocket 8/40", "worn": ["battlesuit"], "morph": "case"},
            "battlesuit",
            "Walker 4/12",
        ),
        ({"movement": "Wheeled 8/40, Walker 2/8", "worn": ["trike-exoskeleton"]}, "trike-exoskeleton", "Walker 2/8"),
        # Rates that cannot have included the gear.
        ({"movement": "Walker 4/20", "ware": ["prehensile-feet"]}, "prehensile-feet", "Walker 4/20"),
        ({"movement": "Walker 4/16", "worn": ["exowalker-frame"]}, "exowalker-frame", "Walker 4/16"),
        ({"movement": "Immobile", "ware": ["prehensile-feet"]}, "prehensile-feet", "Immobile"),
    ],
)
def test_gear_that_a_given_rate_includes_comes_off_and_goes_back_on(data, gear, without):
    assert rate(after_editing(ADA | data, *removing(gear))) == without
    assert {rate(each) for each in ways_back(ADA | data, [gear])} == {data["movement"]}


def test_a_new_morph_brings_its_own_rate_and_the_suit_comes_along():
    old = ADA | {"movement": "Walker 4/12", "ware": ["prehensile-feet"], "worn": ["trike-exoskeleton"]}
    assert "the given Durability and movement" in control(set_up(old, by="Ada"), "Morph")["note"]
    assert rate(after_editing(old, ("Morph", "Fury"))) == "Wheeled 8/40, Walker 4/20"


def test_a_rate_that_only_spells_out_the_usual_one_is_no_difference():
    assert not differences(fighter(ADA), fighter(ADA | {"movement": "Walker 4/20"}))
    assert differences(fighter(ADA), fighter(ADA | {"movement": "Walker 4/12"}))


@pytest.mark.parametrize(
    ("data", "placeholder", "source"),
    [
        (
            {"morph": "fury", "ware": ["prehensile-feet"]},
            "Walker 4/12",
            "Walker 4/20 from Fury, changed by Prehensile Feet",
        ),
        ({"morph": "fury", "movement": "Snake 4/12"}, "Walker 4/20", "yours, in place of Walker 4/20 from Fury"),
        (
            {"movement": "Walker 2/8", "worn": ["exowalker-frame"], "added": ["exowalker-frame"]},
            "Walker 8/32",
            "Walker 8/32, as Walker 2/8 given, changed by Exowalker Frame",
        ),
    ],
)
def test_the_editor_says_where_the_rate_comes_from(data, placeholder, source):
    form = set_up(ADA | data, by="Ada")
    assert control(form, "Movement")["placeholder"] == placeholder
    assert f"Movement: {source}" in notes(form).splitlines()


def test_a_rate_that_cannot_be_read_is_kept_with_a_warning():
    edited = after_editing(ADA, Movement="brisk")
    assert edited["movement"] == "brisk"
    assert "The movement “brisk” cannot be read" in notes(set_up(edited, by="Ada"))


def test_the_book_gives_each_morphs_rate():
    hints = {row["label"]: row["hint"].replace("\xa0", " ") for row in ask("book")["morphs"]}
    assert hints["Slitheroid"].endswith("Roller 8/32 · Snake 4/12")
