"""Guns, grenades and skills in both Foundry systems."""

import json

import pytest

from pyengine.state.fighter import fighter
from tests.importers.reading import only, picked

APTITUDES = {"cog": 10, "int": 15, "ref": 20, "sav": 5, "som": 25, "wil": 15}
AUTOMATIC = ["semiAuto", "burstFire", "fullAuto"]


def item(kind, name, flags=None, **data):
    return {"type": kind, "name": name, "system": data, "flags": {"ep2e": flags or {}}}


def ep2e(*items, **more):
    skills = {"fray": {"points": 10}, "guns": {"points": 30}, "freeFall": {"points": 20}, "provoke": {"points": 40}}
    data = {"aptitudes": APTITUDES, "skills": skills | {"infiltrate": {"points": 0}}} | more
    body = {"system": {"pools": {}, "physicalHealth": {"baseDurability": 30}}}
    return only(json.dumps(item("character", "Ada", {"biological": body}, **data) | {"items": items}))


def eclipsephase(*items, **more):
    data = {
        "aptitudes": {name: {"value": value} for name, value in APTITUDES.items()},
        "skillsVig": {"guns": {"value": 30}, "free fall": {"value": 20}},
        "skillsMox": {"provoke": {"value": 40}},
        "bodies": {"morph1": {"type": "bio", "dur": 30}},
    }
    return only(json.dumps(item("character", "Ada", **data | more) | {"items": items}))


def guns(found):
    return fighter(found.fighter).status.ranged


def pistol(flags=None, ammo=None, **more):
    attack = {"damageFormula": "2d10", "firingModes": AUTOMATIC}
    held = {"max": 15, "value": 7} | (ammo or {})
    return item("firearm", "Medium Pistol", flags, primaryAttack=attack, range=30, ammo=held, **more)


def test_skills_are_points_on_top_of_their_aptitude():
    wanted = {"guns": 50, "free-fall": 45, "provoke": 45, "pilot:air": 30}
    fields = {"pilot": [{"field": "Air", "points": 10, "linkedAptitude": "ref"}]}
    assert ep2e(fieldSkills=fields).fighter["skills"] == wanted
    assert eclipsephase(item("specialSkill", "Pilot: Air", value=10, aptitude="Reflexes")).fighter["skills"] == wanted


@pytest.mark.parametrize(("accessories", "capacity"), [([], 16), (["extendedMagazine"], 24), (["smartMagazine"], 9)])
def test_an_ep2e_firearm_has_a_round_in_its_chamber(accessories, capacity):
    (made,) = guns(ep2e(pistol(accessories=accessories)))
    assert (made.id, made.skill, made.modes, made.range) == ("medium-pistol", 50, ("sa", "bf", "fa"), 30)
    assert (made.left, made.capacity) == (7, capacity)


@pytest.mark.parametrize(
    ("rounds", "wanted"),
    [
        (item("firearmAmmo", "Armor-Piercing"), "armor-piercing"),
        (item("firearmAmmo", "Smart", modes=[{"name": "Accushot"}, {"name": "Hollow-Point"}]), "hollow-point"),
        (item("firearmAmmo", "Standard"), "standard"),
        (item("firearmAmmo", "Silver"), "standard"),
    ],
)
def test_stored_dice_are_without_the_loaded_rounds(rounds, wanted):
    found = ep2e(pistol({"specialAmmo": [rounds]}, {"selectedModeIndex": 1}))
    assert (guns(found)[0].ammo, str(guns(found)[0].damage)) == (wanted, "2d10")
    assert any("is loaded with" in remark for remark in found.skipped) == (rounds["name"] == "Silver")


def test_an_ep2e_seeker_uses_the_rack_that_fits_its_missiles():
    racks = {
        "primaryAmmo": {"missileCapacity": 12, "missileSize": "micro", "range": 75},
        "alternativeAmmo": {"missileCapacity": 6, "missileSize": "mini", "range": 150},
    }
    missiles = {"missiles": item("explosive", "Thermobaric", size="mini", quantity=4)}
    seeker = item("seekerWeapon", "Seeker Rifle", missiles, firingMode="semiAuto", hasAlternativeAmmo=True, **racks)
    (made,) = guns(ep2e(seeker))
    assert (made.grenade, made.size, made.left, made.capacity, made.range) == ("thermobaric", "standard", 4, 6, 150)


def test_an_ep2e_beam_keeps_a_setting_with_no_dice():
    attacks = {
        "primaryAttack": {"attackTraits": ["pain"], "firingModes": ["semiAuto"]},
        "secondaryAttack": {"damageFormula": "2d10", "firingModes": ["singleShot"], "label": "Roast"},
    }
    beam = item("beamWeapon", "MW Agonizer", battery={"charge": 5, "max": 20}, hasSecondaryAttack=True, **attacks)
    wanted = [("agonizer", ("sa",), 5), ("agonizer-roast", ("ss",), 5)]
    assert [(each.id, each.modes, each.left) for each in guns(ep2e(beam))] == wanted


def test_only_grenades_are_grenades():
    frags = item("explosive", "Frag", explosiveType="grenade", quantity=2)
    found = ep2e(frags, frags, item("explosive", "HEAP", explosiveType="missile", quantity=3))
    assert found.fighter["grenades"] == {"frag": 4}
    assert found.fighter["notes"].startswith("Spare ammunition")
    assert "HEAP ×" in found.fighter["notes"]
    found = eclipsephase(item("grenade", "Tactical Multipurpose (High-Explosive)", quantity="3"))
    assert found.fighter["grenades"] == {"high-explosive": 3}


@pytest.mark.parametrize(
    "data",
    [
        {"dv": "2d10", "firingMode": "SA/BF", "range": "45m"},
        {"mode1": {"d10": 2, "firingMode": "saBF", "range": 45}, "ammoType": "rail"},
    ],
)
def test_an_eclipsephase_gun_old_or_new(data):
    (made,) = guns(eclipsephase(item("rangedWeapon", "Rail Medium Pistol", ammoMin="9", ammoMax=31, **data)))
    assert (made.id, made.railgun, made.modes, made.range) == ("medium-pistol", True, ("sa", "bf"), 45)
    assert (made.skill, str(made.damage), made.left, made.capacity) == (50, "2d10", 9, 31)


def test_what_an_eclipsephase_gun_is_loaded_with():
    found = eclipsephase(
        item("rangedWeapon", "Holdout", dv="1d10+1d6", ammoSelected={"name": "Biter (Kinetic)"}),
        item("rangedWeapon", "Seeker Pistol", ammoType="seeker", ammoSelected={"name": "HEAP"}),
        item("rangedWeapon", "Heavy Pistol (AP)", dv="1d10+2", ammoSelected={"name": "Kinetic (Standard)"}),
    )
    wanted = [("biter", None), (None, "heap"), (None, None)]
    assert [picked(each, "ammo", "grenade") for each in found.fighter["ranged"]] == wanted
    assert (found.fighter["ranged"][2]["traits"], found.skipped) == (["armor-piercing"], ())
