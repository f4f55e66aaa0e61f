"""What a morph entry has only in its Notes and Ware."""

import pytest

from pyengine.state.fighter import fighter
from tests.importers.reading import blows, only

PLATES = "Industrial Armor (+6/+4)"


def morph(notes="Medium Frame (Armor 8/6)", ware="Medichines", name="Rigger", health="WT: 8 • DUR: 40 • DR: 80"):
    lines = ("**Cost:** 5 MP • **Avail:** 35", health, f"**Ware:** {ware}", f"**Notes:** {notes}")
    return only(f"### {name}\n\n" + "".join(f"- {line}\n" for line in lines))


def remarks(found):
    return " ".join(found.skipped)


@pytest.mark.parametrize(
    ("notes", "ware", "armor"),
    [
        ("Armor 5/1, Small size", "Lidar", (5, 1)),
        ("Thick hide (AV 2/3)", "Lidar", (2, 3)),
        ("Built for mines. Its shell gives it Armor 7/5.", "Lidar", (7, 5)),
        ("Heavy Frame", "Lidar", (12, 10)),
        ("Armor 6/4 (10/8 when curled up)", "Lidar", (6, 4)),
        ("Light Frame (Armor 6/4), Swim 4/20", "Lidar", (6, 4)),
        ("Large size", "Bioweave Armor (+2/+3)", (2, 3)),
        ("Medium Frame (Armor 8/6)", "Light Combat Armor", (18, 14)),
        ("Medium Frame (Armor 8/6)", "Slag Plates (+3/+3)", (11, 9)),
        ("Heavy Frame (Armor 12/10; 18/14 counting the plates)", PLATES, (18, 14)),
        ("Heavy Frame (Armor 12/10, 18/14 with industrial armor)", PLATES, (18, 14)),
        ("Heavy Frame (Armor 12/10); 18/14 total", PLATES, (18, 14)),
        ("Heavy Frame (Armor 18/14)", PLATES, (18, 14)),
        ("Total armor 17/13", PLATES, (17, 13)),
        ("Armor 12/10 not counting the plates", PLATES, (18, 14)),
        ("Heavy Frame (Armor 12/10; 32/28 with a hardsuit)", PLATES, (18, 14)),
    ],
)
def test_armor_is_the_frame_and_the_ware_counted_once(notes, ware, armor):
    assert morph(notes, ware).fighter["armor"] == dict(zip(("energy", "kinetic"), armor, strict=True))


def test_a_printed_total_stands_and_ware_that_it_omits_is_named():
    found = morph("Heavy Frame (Armor 12/10, 18/14 with industrial armor)", f"{PLATES}, Thermogenic Protection")
    assert found.fighter["armor"] == {"energy": 18, "kinetic": 14}
    assert "it would be 23/14" in remarks(found)


@pytest.mark.parametrize(
    ("notes", "size", "limbs"),
    [
        ("Small size. It folds flat.", "small", None),
        ("Bred for war. Very Large size (4 m long)", "very-large", None),
        ("Size: Large; six limbs", "large", 6),
        ("Heavy Frame (Armor 12/10) Large size", "large", None),
        ("Armor 5/1 and Small size", "small", None),
        ("Bite DV 2d10, Small size, 6 limbs", "small", 6),
        ("4 arms, 4 legs", None, 8),
        ("It has 3 pairs of legs and two arms.", None, 8),
        ("10 limbs (4 arms, 6 legs)", None, 10),
        ("4 arms", None, 6),
        ("4 arms, no legs", None, 4),
        ("8 prehensile arms", None, 8),
    ],
)
def test_size_and_limbs(notes, size, limbs):
    data = morph(notes).fighter
    assert (data.get("size"), data.get("limbs")) == (size, limbs)


def test_extra_limbs_count_unless_the_notes_give_the_number():
    assert morph(ware="Extra Limbs (2 pairs)").fighter["limbs"] == 8
    assert morph("4 limbs", "Extra Limbs (1 pair)").fighter["limbs"] == 4


@pytest.mark.parametrize("notes", ["Some are Large size", "Swallows prey of small size", "Armor 4/4 when curled up"])
def test_what_is_not_plainly_the_bodys_is_named_instead(notes):
    found = morph(notes)
    assert not found.fighter.keys() & {"size", "armor"}
    assert f"Not read: “{notes}”" in remarks(found)


@pytest.mark.parametrize(
    ("notes", "dice"),
    [
        ("Bred for the pit. Claws DV 3d6, Armor-Piercing; Bite DV 2d10", {"Claws": "3d6", "Bite": "2d10"}),
        ("Bite Attack (DV 2d10) and Tail Attack (DV 1d10 + 3)", {"Bite Attack": "2d10", "Tail Attack": "1d10+3"}),
        ("Tail: DV 1d10, Reach. Horns: DV 2d6", {"Tail": "1d10", "Horns": "2d6"}),
        ("Its Stinger deals DV 1d6. Unfolding takes 1d6 minutes.", {"Stinger": "1d6"}),
        ("Large size, Gore (DV 1d10)", {"Gore": "2d10"}),
    ],
)
def test_attacks_are_found_in_any_sentence(notes, dice):
    assert {name: each for name, each in blows(morph(notes).fighter).items() if name != "Unarmed"} == dice


@pytest.mark.parametrize(
    ("ware", "gun"),
    [
        ("Hand Laser", "hand-laser"),
        ("Stunner (mounted)", "stunner"),
        ("Railgun Machine Gun (mounted)", "machine-gun"),
        ("Weapon Mount (Articulated, SMG)", "submachine-gun"),
        ("Slag Cannon (DV 4d10, SS, Range 50)", None),
    ],
)
def test_a_gun_in_the_ware_is_built_in(ware, gun):
    (found,) = morph(ware=f"Lidar, {ware}, Laser Link (Medium)").fighter["ranged"]
    assert (found.get("id"), "implanted" in found["traits"]) == (gun, True)


def test_ware_that_changes_nothing_is_named():
    found = morph(ware="Medichines, Slag Cannon (mounted), Lidar")
    assert "not applied: Slag Cannon (mounted), Lidar." in remarks(found)


def test_one_of_the_books_morphs_has_the_limbs_of_its_description():
    assert morph(name="Arachnoid", health="DUR: 55").fighter["limbs"] == 8
    assert "limbs" not in morph(name="Arachnoid").fighter


def test_a_swarms_attack_needs_no_roll_and_meets_sealed_armor():
    found = morph("Swarm Attack (DV 1d6, ignores armor, blinding)", health="WT: — • DUR: 50 • DR: 100")
    assert fighter(found.fighter).status.weapons[0].traits == ("blinding", "auto-hit")
