"""Guns, grenades and skills in text. Foundry's are in `test_foundry_guns`."""

import pytest

from pyengine.book.guns import GUNS, gun
from pyengine.cli.printouts import import_report
from pyengine.importers import read_import
from pyengine.state.fighter import fighter
from tests.importers.reading import fighters, only, picked


def guard(lines):
    return only(f"Guard\nDUR 30, Guns 45\n{lines}")


def the_gun(line):
    (made,) = fighter(guard(line).fighter).status.ranged
    return made


@pytest.mark.parametrize(
    "line",
    [
        "Zip Gun: 50, DV 1d10, SA/BF/FA, Ammo 15 + 1, Range 30",
        "Zip Gun 50 · DV 1d10 · sa, bf, fa · Range: 30m · Ammo: 16",
        "Zip Gun 50 SA/BF/FA DV 1d10 Ammo 15+1 Range 30 m",
        "Zip Gun: 50 (DV 1d10, semi-auto/burst/full auto, 16 rounds, 30 m range)",
        "Zip Gun 50, 1d10, SA BF FA, 15+1, 30m",
    ],
)
def test_modes_rounds_and_range_however_they_are_written(line):
    made = the_gun(line)
    assert (made.skill, str(made.damage), made.modes) == (50, "1d10", ("sa", "bf", "fa"))
    assert (made.capacity, made.range, made.id) == (16, 30, None)


@pytest.mark.parametrize("book", GUNS.values(), ids=list(GUNS))
def test_each_of_the_books_guns_needs_only_its_name(book):
    assert the_gun(f"Weapons: {book.name}") == book


@pytest.mark.parametrize(
    ("name", "book", "railgun"),
    [
        ("SMG", "submachine-gun", False),
        ("Railgun Rifle", "assault-rifle", True),
        ("Heavy Rail Pistol", "heavy-pistol", True),
        ("Microwave Agonizer", "agonizer", False),
        ("MW Agonizer (Roast)", "agonizer-roast", False),
        ("Laser Pulser (Stun Mode)", "laser-pulser-stun", False),
        ("Medium Pistol Firearm", "medium-pistol", False),
        ("Dahl’s hold-out pistol", "holdout", False),
        ("Laser Pulser Cannon", None, False),
        ("Laser Rifle", None, False),
    ],
)
def test_other_names_for_a_gun(name, book, railgun):
    made = the_gun(f"{name}: 60, DV 2d10 + 2")
    assert (made.id, made.railgun) == (book, railgun)


def test_printed_figures_stand_and_the_book_gives_the_rest():
    (entry,) = guard("Shredder: DV 3d10, SA, Ammo 12/40").fighter["ranged"]
    assert entry == {
        **{"name": "Shredder", "skill": 45, "damage": "3d10", "armor": "kinetic", "traits": ["cone", "two-handed"]},
        **{"id": "shredder", "family": "spray", "modes": ["sa"], "range": 25, "capacity": 40, "rounds": 12},
    }


def test_a_railgun_is_not_scaled_twice():
    printed, named = the_gun("Railgun SMG: 60, DV 2d10, Ammo 60 + 1, Range 75"), the_gun("Railgun SMG 60")
    assert [(each.capacity, each.range) for each in (printed, named)] == [(61, 75), (61, 75)]


@pytest.mark.parametrize(
    ("details", "ammo", "damage", "traits"),
    [
        ("DV 1d10 + 2, AP rounds", "standard", "1d10+2", {"armor-piercing"}),
        ("DV 2d10 + 1d6 + 2, hollow-point", "standard", "2d10+1d6+2", set()),
        ("DV 1d10 + 1, zap ammo", "standard", "1d10+1", {"shock"}),
        ("DV 2d10 + 2, zap ammo", "zap", "2d10+2", {"shock"}),
        ("DV 2d10 ÷ 2, zap ammo", "zap", "2d10", {"shock"}),
        ("DV 2d10 + 2, RAP", "reactive-armor-piercing", "2d10+2", {"armor-piercing"}),
        ("AP rounds", "armor-piercing", "2d10+2", {"armor-piercing"}),
        ("DV 2d10 + 2, has a plastic grip", "standard", "2d10+2", set()),
    ],
)
def test_special_rounds_count_once(details, ammo, damage, traits):
    made = the_gun(f"Heavy Pistol: 60, {details}")
    assert (made.ammo, str(made.damage), made.all_traits) == (ammo, damage, traits)


@pytest.mark.parametrize(
    ("details", "wanted"),
    [
        ("SA, frag micromissiles", ("frag", "mini", True)),
        ("DV 4d10 + 6 (frag)", ("frag", "standard", True)),
        ("DV 3d10 + 12 (HEAP)", ("heap", "mini", False)),
        ("DV 5d10 (frag)", (None, "mini", False)),
        ("Range 75", (None, "mini", True)),
    ],
)
def test_a_seekers_warhead_never_overrules_its_dice(details, wanted):
    made = the_gun(f"Seeker Rifle: 50, {details}")
    assert (made.grenade, made.size, made.bursts) == wanted


def test_a_guns_settings_share_its_battery():
    found = guard("Implanted Agonizer: 40, SA, Range 20, Ammo 15, Pain; Roast mode: DV 2d10, SS, Armor-Piercing")
    assert [picked(each, "id", "name", "modes", "range", "capacity") for each in found.fighter["ranged"]] == [
        ("agonizer", "Implanted Agonizer", ["sa"], 20, 15),
        ("agonizer-roast", "Implanted Agonizer (Roast mode)", ["ss"], 20, 15),
    ]


def test_figures_that_cannot_be_counted_leave_the_gun():
    assert the_gun("Shredder: 50, DV 2d10 + 6, Ammo unlimited").capacity is None
    found = guard("Zip Gun: 50, DV 1d10, Range 0\nSpit: 60, Range 20")
    assert [picked(each, "name", "range") for each in found.fighter["ranged"]] == [("Zip Gun", None)]
    assert [remark.split(" was skipped")[0] for remark in found.skipped] == ["Zip Gun: a range of 0", "Spit"]


def test_a_cone_may_carry_only_a_toxin():
    made = the_gun("Factor Dust: 45, Range 5, Cone area effect. Toxin: Inhalation, DV 1d10 per turn")
    assert (made.damage, made.toxin, made.doses) == (None, "factor-dust", "contact")


def test_a_gun_needs_no_skill():
    (entry,) = only("Guard: DUR 30, Zip Gun DV 1d10").fighter["ranged"]
    assert (gun(entry).skill, entry["damage"]) == (None, "1d10")


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("Gear: 10 splash grenades with nanoswarms, Smoke Grenades (4)", {"splash": 10, "gas-smoke": 4}),
        ("Weapons: frag grenade x3, two EMP minigrenades, 2 frag grenades", {"frag": 5, "emp": 2}),
        ("Grenades: 2 frag, 1 HE", {"frag": 2, "high-explosive": 1}),
        ("Frag Grenades: 4", {"frag": 4}),
        ("3x Stun Grenades", {"stun": 3}),
        ("Plasma Grenade: DV 3d10 + 10, Centered Blast", {"plasmaburst": 1}),
        ("Gear: Frag Grenades (3)\nFrag Grenade: DV 3d10 + 6", {"frag": 3}),
        ("Gear: grenade launcher, smoke machine, 2 glitter grenades", None),
    ],
)
def test_grenades_and_their_counts(lines, wanted):
    assert picked(guard(lines).fighter, "grenades", "ranged") == (wanted, None)


def test_a_grenade_with_a_skill_of_its_own_is_still_a_ranged_attack():
    data = guard("Frag Grenades (3): 50, DV 4d10 + 6").fighter
    assert data["grenades"] == {"frag": 3}
    assert picked(data["ranged"][0], "skill", "damage", "grenade", "size") == (50, "4d10+6", "frag", "standard")


def test_gear_gives_its_guns_once_and_names_the_rest():
    found = guard("Gear: Heavy Pistol, SMG (zap rounds), Utilitool\nHeavy Pistol: 50, DV 2d10 + 2")
    wanted = [("heavy-pistol", 50, None), ("submachine-gun", None, "zap")]
    assert [picked(each, "id", "skill", "ammo") for each in found.fighter["ranged"]] == wanted
    assert found.skipped == ("Not read: “Utilitool”.",)


def test_a_guns_name_heads_a_fighter_only_if_figures_follow():
    found = fighters("Shredder 20\nDUR 30\nHeavy Pistol 60\nBattle Rifle\nFray 40\n\nTorch\nDUR 40")
    assert [picked(each, "name", "fray") for each in found] == [("Shredder 20", 40), ("Torch", None)]
    assert [picked(each, "id", "skill") for each in found[0]["ranged"]] == [
        ("heavy-pistol", 60),
        ("battle-rifle", None),
    ]


def test_a_table_has_columns_for_a_guns_figures():
    ada, bo, cy = read_import(
        "Name,DUR,Guns,Persuade,Weapon,DV,Modes,Ammo,Range,Grenades\n"
        "Ada,30,50,35,Zip Gun,1d10,SA/BF,5+1,20,2 frag\nBo,30,40,,Heavy Pistol,,,AP,,\nCy,30,,,Knife,,,,Melee,"
    ).found
    assert picked(ada.fighter, "skills", "grenades") == ({"guns": 50, "persuade": 35}, {"frag": 2})
    assert picked(ada.fighter["ranged"][0], "skill", "modes", "capacity", "range") == (50, ["sa", "bf"], 6, 20)
    assert picked(bo.fighter["ranged"][0], "id", "ammo") == ("heavy-pistol", "armor-piercing")
    assert (cy.fighter["weapons"][0]["id"], cy.skipped) == ("knife", ("Range “Melee” is no figure of a gun: skipped.",))


def test_every_skill_with_a_plain_total_is_kept():
    found = guard(
        "Skills: Freefall 40, Medicine (Paramedic) 50, Infiltrate 30 (50/70), Juggling 20, more\nPilot: Air 35"
    )
    assert found.fighter["skills"] == {
        **{"guns": 45, "free-fall": 40, "medicine:paramedic": 50, "infiltrate": 30, "juggling": 20, "pilot:air": 35}
    }
    assert found.skipped == ("Not read: “more”.",)


def test_the_report_shows_modes_rounds_and_range():
    report = import_report(read_import("Guard: DUR 30\nHoldout: 50, Ammo 4/9+1, zap rounds\nFrag Grenades: 2"))
    assert "  Ranged attack, Holdout (Zap): 50, 1d10+1d6, SA/BF, 4/10 rounds, range 25, concealable" in report
    assert "  Grenades: 2 Frag" in report
