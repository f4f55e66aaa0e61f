import re

import pytest

from pyengine.importers import read_import
from pyengine.state.fighter import fighter
from tests.importers.reading import SAMPLES, blows, fighters, only, picked

BLOCK, PDF, TABLES = SAMPLES["stat-block.txt"], SAMPLES["stat-block-pdf.txt"], SAMPLES["tables.txt"]
BOX = BLOCK[BLOCK.index("Stress Test") :]
MORPH = """Digger
Cost: 3 MP • Avail: 50
WT: 9 • DUR: 45 • DR: 90
Insight 1, Moxie 0, Vigor 2, Flex 0
Ware: Industrial Armor (+6/+4), Pneumatics
Common Extras: Many have Neurachem
Notes: Light Frame (Armor 6/4), 6 digging arms, Scoop Attack (DV 1d10), Dust Attack (use Athletics, blinding)
"""


def test_a_block_gives_its_own_figures_and_not_those_of_its_gear_or_variants():
    found = only(BLOCK)
    assert (read_import(BLOCK).format, found.missing) == ("Rulebook stat block", ())
    assert {key: value for key, value in found.fighter.items() if key not in ("weapons", "ranged", "ware")} == {
        **{"name": "Gantry Stalker", "kind": "synthmorph", "size": "large", "initiative": 9, "melee": 55, "fray": 45},
        **{"durability": 65, "wound_threshold": 13, "death_rating": 130, "wounds_ignored": 2, "pools": {"threat": 4}},
        **{"som": 25, "som_check": 85, "ref": 15, "ref_check": 55, "wil": 10, "wil_check": 30, "int": 15, "cog": 10},
        **{
            "armor": {"energy": 11, "kinetic": 7},
            "skills": {"perceive": 40, "athletics": 35, "guns": 50, "provoke": 30},
        },
        **{"cog_check": 30, "int_check": 45, "sav": 5, "stress_value": "1d6", "movement": "Walker 4/20"},
        **{"worn": ["shock-proof"], "gland": "twitch", "minimum_damage": "kinetic"},
    }


def test_attacks_are_sorted_into_melee_ranged_and_skipped():
    found = only(BLOCK)
    assert [picked(each, "name", "skill", "damage", "reach", "traits") for each in found.fighter["weapons"]] == [
        ("Boom Hook", 65, "2d10+4", 20, ["armor-piercing"]),
        ("Cable Snare", 55, None, 10, ["grapple"]),
        ("Live Wire", 75, "1d6", None, ["shock", "touch-only"]),
        ("Barb", 55, "1d10", None, ["toxin-twitch"]),
    ]
    assert found.fighter["ranged"] == [
        {"name": "Rivet Gun", "skill": 50, "damage": "2d10-1", "armor": "kinetic", "traits": ["knockdown"]}
        | {"modes": ["sa", "bf"], "range": 20, "capacity": 40}
    ]
    for words in ("Fumes was skipped", "Psychic Shriek was skipped", "Boom Hook has extra dice", "Rusted Variant"):
        assert words in " ".join(found.skipped)


def test_ware_is_kept_but_never_counted_twice():
    data = only(BLOCK).fighter
    stats = fighter(data).stats
    assert (stats.durability, stats.checks["som"], stats.reach, stats.has("medichines")) == (65, 85, 0, True)
    assert picked(blows(data), "Boom Hook", "Unarmed") == ("2d10+4", "1d10+3d6")


def test_a_box_by_itself_lacks_its_name_and_size():
    found = only(BOX)
    assert (found.missing, "size" in found.fighter) == (("name",), False)
    assert any("header" in remark for remark in found.skipped)


def test_markdown_reads_as_the_page_does():
    marked = re.sub(r"(?m)^([\w ]+:)", r"- **\1**", BLOCK).replace("SOM: 25 85", "**SOM:** 25&nbsp;<sup>85</sup>")
    marked = marked.replace("Gantry Stalker", "<blockquote>\n\n### Gantry Stalker\n\n---")
    marked = marked.replace("Machine, Large Size", "- _Machine, Large Size_").replace(
        "Medichines", "[Medichines](a.md)"
    )
    assert only(marked) == only(BLOCK)


def test_a_pdf_has_wrapped_lines_stray_letters_and_headers_out_of_place():
    eel, king = fighters(PDF)
    assert picked(eel, "name", "size", "melee", "wil_check") == ("Mud Eel", "small", 45, 45)
    assert eel["ware"] == ["enhanced-smell", "gills", "sonar", "toxin-filters", "lethal"]
    assert picked(eel["weapons"][0], "reach", "traits") == (10, ["concealable", "knockdown", "armor-piercing"])
    assert picked(eel["ranged"][0], "name", "skill") == ("Spark Spit", 35)
    assert picked(king, "name", "size", "pools") == ("Silt King", "very-large", {"moxie": 1, "vigor": 5, "flex": 2})


def test_a_swarm_has_no_wound_threshold():
    assert picked(only(BLOCK.replace("WT: 13", "WT: —")).fighter, "swarm", "wound_threshold") == (True, None)


def test_an_infomorph_has_no_body():
    found = only(BLOCK.replace("AV: 11/7", "AV: 11 (mesh armor)"))
    assert picked(found.fighter, "durability", "death_rating", "armor", "kind", "fray") == (None, None, None, None, 45)
    assert "durability" in found.missing


@pytest.mark.parametrize("separator", ["\t", " ", " | "])
def test_tables_are_read_by_their_header_rows(separator):
    otter, ox, hauler, screen = fighters(TABLES.replace("\t", separator))
    assert picked(otter, "name", "size", "som_check", "melee", "fray") == ("Dock Otter", "small", 40, 35, 45)
    assert picked(otter, "durability", "armor", "pools") == (20, {"energy": 0, "kinetic": 0}, {"threat": 2})
    assert blows(otter)["Nip"] == "1d6+1"
    assert picked(ox, "size", "melee", "pools", "armor") == (None, None, None, {"energy": 3, "kinetic": 8})
    assert picked(hauler, "death_rating", "size", "bot") == (1100, "very-large", True)
    assert hauler["pools"] == {"vigor": 3, "flex": 1}
    assert picked(screen, "durability", "armor", "size") == (10, None, None)


def test_a_morph_is_a_bare_body_that_its_ware_adds_to():
    found = only(MORPH)
    assert found.missing == ("melee", "fray", "som", "initiative")
    assert picked(found.fighter, "name", "limbs", "armor") == ("Digger", 6, {"energy": 12, "kinetic": 8})
    assert picked(blows(found.fighter), "Scoop Attack", "Dust Attack") == ("1d10+1d6", None)
    assert "neurachem" not in found.fighter["ware"]


def test_a_morph_in_mixed_up_columns_gets_no_name():
    assert only("Floater\nCost: 1 MP • Avail: 10\n" + MORPH).missing[0] == "name"


def test_formats_can_be_mixed_in_one_text():
    imported = read_import("\n".join([MORPH, BLOCK, TABLES, SAMPLES["notes.txt"]]))
    assert imported.format == "Rulebook morph and Rulebook stat block and Table and GM’s notes"
    parts = [fighters(text) for text in (MORPH, BLOCK, TABLES, SAMPLES["notes.txt"])]
    assert [found.fighter for found in imported.found] == [each for part in parts for each in part]


def test_a_block_of_ones_own_may_have_its_size_right_above_the_box():
    assert picked(only(f"Jax, Smuggler\nPod, Small Size\n{BOX}").fighter, "name", "size") == ("Jax, Smuggler", "small")


def test_the_death_rating_outweighs_a_word_in_the_name():
    assert only("Synth Hunter\nDUR 30, DR 45").fighter["kind"] == "biomorph"


def test_a_name_right_above_the_threat_level_is_the_blocks():
    assert only("Dock Lurker\nThreat Level: Orange\n" + BOX).fighter["name"] == "Dock Lurker"
    assert "name" in only("Alien, Large Size\nThreat Level: Orange\n" + BOX).missing
