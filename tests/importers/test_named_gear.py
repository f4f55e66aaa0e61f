"""Sources name the armor, ego Flex and traits that their totals include, and what wears off stays out of those."""

import json

import pytest

from pyengine.state.fighter import fighter
from tests.importers.reading import SAMPLES, fighters, only
from tests.importers.test_foundry import older

LIGHT, HEAVY = "armor-vest-light", "armor-vest-heavy"
SHEET = SAMPLES["pregen.txt"]


@pytest.mark.parametrize(
    ("words", "worn", "armor"),
    [
        ("AV 4/10 (light armor vest)", [LIGHT], (4, 10)),
        ("AV: 8/15 Armor Vest (Heavy) + Second Skin, Shock Proof", [HEAVY, "second-skin", "shock-proof"], (8, 15)),
        ("AV 6/13 (light vest + bioweave)", [LIGHT], (6, 13)),
        ("AV 6/12\nGear: armor vest, medkit", [HEAVY], (6, 12)),
        ("AV 4/10\nGear: Standard Vacsuit, Light Armor Vest", [LIGHT], (4, 10)),
        ("AV 12/16\nGear: Light Armor Vest, Standard Vacsuit", [LIGHT, "vacsuit-standard"], (12, 16)),
        ("AV 13/17\nGear: Light Armor Vest, Standard Vacsuit", [LIGHT], (13, 17)),
        ("AV: 6/7 Carapace (26/25 with Hardsuit)", None, (6, 7)),
        ("Fray 30\nArmor: heavy vest and helmet", [HEAVY, "helmet"], (8, 14)),
        ("Fray 30\nArmor: Body Armor 10/16", ["body-armor"], (10, 16)),
        ("AV 4/10, impact hammer DV 2d10", None, (4, 10)),
    ],
)
def test_armor_is_worn_as_far_as_the_total_accounts_for_it(words, worn, armor):
    data = only(f"Guy\nDUR 30, {words}").fighter
    rating = fighter(data).stats.armor
    assert (data.get("worn"), (rating["energy"], rating["kinetic"])) == (worn, armor)


def test_armor_that_is_not_put_on_is_named():
    found = only("Guy\nDUR 30, AV 2/3\nGear: Combat Armor")
    assert found.skipped == ("Combat Armor is listed, but was not put on: the armor’s figures do not include it.",)


def test_a_tables_cell_may_have_the_figure_and_the_name():
    rows = fighters("Name,DUR,Armor,Weapon\nAl,30,4/10 (light vest),knife\nBo,30,Body Armor (8/14),knife")
    assert [(each["worn"], len(each["weapons"])) for each in rows] == [([LIGHT], 1), (["body-armor"], 1)]


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.replace("Padded Coat", "Armor Coat"),
        SHEET.replace("GEAR\n", "GEAR\nArmor Coat AV 3/6↑. Concealable.\n"),
        SHEET + "GEAR\nArmor Coat Keeps out the rain, AV 3/6.\n",
    ],
)
def test_a_sheet_names_its_armor_on_either_page(sheet):
    data = only(sheet).fighter
    assert (data["worn"], data["armor"]) == (["armor-coat"], {"energy": 5, "kinetic": 9})


def test_a_sheet_tells_what_is_the_egos():
    data = only(SHEET.replace("Notes:", "Morph Traits: Exotic Morphology,\nFitness (Level 1)\nNotes:")).fighter
    assert (data["ego_flex"], data["pools"]["flex"], data["morph_traits"]) == (1, 3, ["fitness"])


def test_foundry_names_every_piece_and_what_is_the_egos():
    def armor(name, slot, energy, kinetic):
        return {
            "name": name,
            "type": "armor",
            "data": {"active": True, "slotType": slot, "energy": energy, "kinetic": kinetic},
        }

    actor = older()
    actor["data"]["ego"] = {"egoFlex": 2}
    actor["items"] += [armor("Industrial Armor", "Additional", 6, 4), armor("Helmet", "Additional", 2, 2)]
    actor["items"] += [{"name": "Fitness 1", "type": "morphTrait"}, {"name": "Resolve 1", "type": "trait"}]
    data = only(json.dumps(actor)).fighter
    assert (data["armor"], data["worn"]) == ({"energy": 8, "kinetic": 6}, ["helmet"])
    assert {"industrial-armor", "fitness", "resolve"} <= set(data["ware"])
    assert (data["ego_flex"], data["morph_traits"]) == (2, ["fitness"])


@pytest.mark.parametrize(
    "timing",
    [
        {"flags": {"eclipsephase": {"dose": {"name": "Kick"}}}},
        {"duration": {"value": 1, "units": "hours"}},
        {"origin": "Actor.a.Item.kick"},
    ],
)
def test_a_foundry_dose_is_left_out_and_named(timing):
    boost = {"name": "Kick", "system": {"changes": [{"key": "system.pools.vigor.mod", "type": "add", "value": "+1"}]}}
    actor = older(effects=[boost | timing])
    actor["items"] += [
        {"_id": "kick", "name": "Kick", "type": "drug", "system": {"active": True}, "effects": [boost]},
        {"name": "Pain Tolerance 1", "type": "traits", "flags": {"eclipsephase": {"grantedBy": "dose1"}}},
    ]
    found = only(json.dumps(actor))
    assert (found.fighter["pools"], found.fighter["ware"]) == ({"vigor": 3}, ["muscle-augmentation"])
    assert found.skipped[0].startswith("Kick wears off, so it is not in the figures.")
    assert "Pain Tolerance 1" in found.skipped[-1]
    assert only(json.dumps(older(effects=[boost]))).fighter["pools"] == {"vigor": 4}
