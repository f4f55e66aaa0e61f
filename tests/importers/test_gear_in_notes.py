"""What GMs write around their guns: spares, sizes, weapon tables, and gear among the figures."""

import json

import pytest

from pyengine.book.threats import THREATS
from pyengine.importers import read_import
from tests.importers.reading import SAMPLES, fighters, only, picked
from tests.rules.fights import play, step

ARI = "Ari: DUR 35, Fray 40, Guns 55"
BLOCK = "{}\nInitiative: 7 • Fray: 30 • AV: 12/12\nWT: 14 • DUR: {} • DR: 200\n{}\nSkills: Guns 60, Melee 50\n{}"


def arms(data):
    """Each melee weapon's name, each gun's id or name, and the grenades."""
    guns = [each.get("id", each["name"]) for each in data.get("ranged", ())]
    return [each["name"].lower() for each in data.get("weapons", ())], guns, data.get("grenades", {})


def remarks(text):
    found = read_import(text)
    return " ".join([*found.skipped, *(sentence for each in found.found for sentence in each.skipped)])


@pytest.mark.parametrize(
    ("text", "melee", "guns", "grenades"),
    [
        ("Ari - dur 30 fray 30 armor 4/6 holdout 1d10+1d6 guns 40", [], ["holdout"], {}),
        ("Ari: DUR 35, Melee 50 (knife 1d10), Guns 55 (SMG)", ["knife"], ["submachine-gun"], {}),
        ("Ari: DUR 35\nGuns 50: medium pistol, 2d10\nMelee 45: knife, 1d10", ["knife"], ["medium-pistol"], {}),
        (f"{ARI}, carries a holdout and a knife, 2 frags", ["knife"], ["holdout"], {"frag": 2}),
        (f"{ARI}\nWeapons: SMG + shock baton, flashbang x2", ["shock baton"], ["submachine-gun"], {"stun": 2}),
        (f"{ARI}\nPrimary: Battle Rifle\nSecondary: Heavy Pistol", [], ["battle-rifle", "heavy-pistol"], {}),
        (f"{ARI}\nRanged: Sling 1d6, Knife 1d10", ["knife"], ["Sling"], {}),
        (f"{ARI}\nJavelin (thrown): 45, DV 2d6", [], ["Javelin (thrown)"], {}),
        (f"{ARI}\n- Stunner\ngrenades:\n- frag x2", [], ["stunner"], {"frag": 2}),
        (f"{ARI}\nAfraid of grenades: flees from frag grenades", [], [], {}),
        (f"{ARI}\nGear: frag grenades (none left)", [], [], {"frag": 0}),
        ("Name,DUR,Gun,Gun DV,Frag grenades\nAri,35,Sling,1d6,2", [], ["Sling"], {"frag": 2}),
        ('Name,DUR,Weapon,Ammo\nAri,35,"SMG, knife",30', ["knife"], ["submachine-gun"], {}),
    ],
)
def test_arms_are_found_wherever_they_are_written(text, melee, guns, grenades):
    assert arms(only(text).fighter) == (melee, guns, grenades)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Ari: DUR 35 Melee 50 lucky coin", "“lucky coin”"),
        ("Ari: DUR 35, Melee 50 (Blades 60)", "“Blades 60”"),
        ("Ari: DUR 35, Fray 40 with cover", "“Fray 40 with cover”"),
        ("Guards (x4)\nDUR 35", "“x4” was read as one fighter"),
        (f"{ARI}\nSMG: 55, DV 2d10 (BF 3d10)", "“(BF 3d10)”"),
        (f"{ARI}\nThrowing knives 1d10", "thrown with Guns"),
        (f"{ARI}\nGear: 1 frag grenade, 2 standard frag grenades", "of two sizes"),
        (f"{ARI}\nSniper Rifle: 35, DV 3d10+10", "taken to include the −20"),
        ("Name,DUR,Weapon,Skill\nAri,35,Knife,60", "The skill 60 of “Knife” was skipped"),
    ],
)
def test_what_is_not_applied_is_named(text, named):
    assert named in remarks(text)


def test_a_modes_dice_in_brackets_do_not_replace_the_guns_modes():
    assert only(f"{ARI}\nSMG: 55, DV 2d10 (BF 3d10)").fighter["ranged"][0]["modes"] == ["sa", "bf", "fa"]


@pytest.mark.parametrize("separator", ["\t", " | ", ",", ";"])
def test_a_table_of_weapons_belongs_to_the_fighter_above_it(separator):
    table = "Weapon,Skill,DV,Ammo,Range\nSMG,65,2d10,20,40\nKnife,40,1d10,,".replace(",", separator)
    ari, bo = fighters(f"{ARI}\n\n{table}\nBo: DUR 30, Fray 30")
    assert picked(ari["ranged"][0], "name", "skill", "capacity", "range") == ("SMG", 65, 20, 40)
    assert (ari["weapons"][0]["skill"], bo["name"], arms(bo)) == (40, "Bo", ([], [], {}))


def test_a_row_with_only_a_weapon_goes_on_about_the_row_above_unless_that_was_skipped():
    text = "Name,DUR,Weapon,DV\nAri,35,Club,1d10\n,,Knife,1d10\nBo,,,\n,,Axe,2d10"
    assert arms(only(text).fighter)[0] == ["club", "knife"]
    assert "“Axe, 2d10” was skipped" in remarks(text)


def test_the_books_armor_is_worn_by_its_name():
    for text in (f"{ARI}, armor clothing", f"{ARI}\nArmour: Armor Clothing"):
        assert only(text).fighter["worn"] == ["armor-clothing"]


@pytest.mark.parametrize(
    ("text", "spare"),
    [
        (f"{ARI}\nWeapons: SMG, 100 zap rounds", "100 zap rounds"),
        (f"{ARI}\nWeapons: SMG (2 mags)", "2 mags for the SMG"),
        (f"{ARI}\nSMG: 55, DV 2d10, 60 spare rounds, SA", "60 spare rounds for the SMG"),
        (f"{ARI}, SMG\nAmmo: 3 magazines of AP", "3 magazines of AP"),
        ("Name,DUR,Gun,Spare mags\nAri,35,SMG,2", "2 spare magazines"),
    ],
)
def test_spare_ammunition_is_noted_and_is_not_what_is_loaded(text, spare):
    found = only(text).fighter
    assert found["notes"].endswith(f": {spare}.")
    assert picked(found["ranged"][0], "capacity", "ammo") == (31, None)


def test_an_exports_spare_ammunition_is_noted():
    actor = json.loads(SAMPLES["foundry-ep2e.json"])
    actor["items"].append({"name": "Zap", "type": "firearmAmmo", "system": {"quantity": 40}})
    assert only(json.dumps(actor)).fighter["notes"].endswith(": Zap × 40.")


@pytest.mark.parametrize(
    ("line", "standard"),
    [
        ("Gear: 2 standard frag grenades, 1 EMP grenade", ["frag"]),
        ("Gear: frag grenades (standard) x2", ["frag"]),
        ("Frag grenades: 2, DV 4d10+6", ["frag"]),
        ("Frag grenades: 2, DV 3d10+6", None),
    ],
)
def test_a_grenades_size_is_kept(line, standard):
    found = only(f"{ARI}\n{line}").fighter
    assert (found["grenades"]["frag"], found.get("standard_grenades")) == (2, standard)


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        (f"{ARI}\nSniper Rifle: 55, DV 3d10+10", 35),
        (f"{ARI}\nSniper Rifle: DV 3d10+10", 35),
        (f"{ARI}\nSniper Rifle: 45, DV 3d10+10", 45),
        (BLOCK.format("Tank", 90, "Sniper Rifle: 60, DV 3d10+10, Fixed", ""), 60),
    ],
)
def test_a_fixed_gun_takes_its_penalty_unless_its_skill_is_a_total(text, needed):
    shot = step("shoot", by="Ada", targets=["Bo"], weapon="sniper-rifle", meters=10)
    assert play(shot, ada=only(text).fighter | {"name": "Ada"}).needed["attack"] == needed


def test_a_spit_needs_no_dice():
    (spit,) = only(BLOCK.format("Blob", 70, "Spit: 60, Range 20; see Corrosive Skin", "")).fighter["ranged"]
    (book,) = THREATS["jelly"].fighter["ranged"]
    assert (spit["skill"], spit["range"], {*spit["traits"]}) == (book["skill"], book["range"], {*book["traits"]})


def test_a_block_gets_the_powers_that_it_names_and_a_threat_of_the_books_all_its_own():
    def powers(name, durability):
        found = only(BLOCK.format(name, durability, "", "Lubrication: Slippery.\nBudding: It splits."))
        assert "Not applied: Budding." in found.skipped
        return set(found.fighter["ware"])

    assert powers("Blob", 70) == powers("Jelly", 75) == {"lubricated"}
    assert powers("Jelly", 70) > {"lubricated", "engulfing", "corrosive-coating", "alien-mind"}
