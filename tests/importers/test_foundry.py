import json
import re

import pytest

from pyengine.importers import read_import
from pyengine.state.fighter import fighter
from tests.importers.reading import SAMPLES, blows, fighters, only, picked
from tests.random_gm import ask

EP2E, ECLIPSEPHASE = SAMPLES["foundry-ep2e.json"], SAMPLES["foundry-eclipsephase.json"]


def older(kind="character", **changes):
    """An `eclipsephase` actor from before morphs were items."""
    data = {
        "aptitudes": {"som": {"value": 20}, "ref": {"value": 15}},
        "skillsVig": {"melee": {"value": 30}, "fray": {"value": 25}},
        "bodies": {"morph1": {"type": "synth", "dur": "40", "vigor": 3}},
        "threatLevel": {"total": 2 if kind == "goon" else None},
    }
    items = [
        {"_id": "arm", "name": "Muscle Augmentation", "type": "ware", "data": {"boundTo": "morph1"}},
        {"name": "Small Size", "type": "morphTrait", "data": {"boundTo": "morph2"}},
        {"name": "Claws", "type": "ccWeapon", "data": {"dv": "3d6"}},
        {"name": "Knife", "type": "ccWeapon", "data": {"dv": "1d10 + 2"}},
    ]
    return {"name": "Rivet", "type": kind, "data": data, "items": items} | changes


def test_ep2e_totals_are_derived_from_points_and_effects_in_force():
    found = only(EP2E)
    data = found.fighter
    assert (read_import(EP2E).format, found.missing) == ("Foundry actor (ep2e)", ())
    assert picked(data, "name", "kind", "size", "durability") == ("Brannock", "synthmorph", "very-large", 60)
    assert picked(data, "melee", "fray", "som_check", "initiative") == (65, 55, 85, None)
    assert picked(data, "armor", "pools") == ({"energy": 11, "kinetic": 9}, {"vigor": 3, "flex": 2})
    assert [picked(each, "skill", "armor") for each in data["ranged"]] == [(45, "energy")]
    assert "7 damage" in found.skipped[0]


def test_ep2e_weapons_get_ware_and_size_once():
    data = only(EP2E).fighter
    assert picked(blows(data), "Maul", "Stun Mitt") == ("4d10+1d6+1", "2d10+3d6")
    assert picked(data["weapons"][0], "reach", "traits") == (10, ["two-handed", "knockdown"])


def test_a_melee_bonus_from_unknown_ware_is_remarked_on():
    assert "adds 1d6 to melee damage" in " ".join(only(EP2E.replace("Muscle Augments", "Piston Arms")).skipped)


def test_an_ep2e_infomorph_has_no_body():
    assert {"durability", "armor"} <= set(only(EP2E.replace('"synthetic"', '"infomorph"')).missing)


def test_an_ep2e_shell_is_an_actor_by_itself():
    shell = json.loads(EP2E)["flags"]["ep2e"]["synthetic"] | {"name": "Shell", "type": "synthetic"}
    assert picked(only(json.dumps(shell)).fighter, "durability", "melee") == (50, None)


def test_eclipsephase_uses_the_active_morph_and_the_ware_bound_to_it():
    data = only(ECLIPSEPHASE).fighter
    assert picked(data, "kind", "durability", "melee", "fray", "som_check") == ("biomorph", 40, 55, 50, 70)
    assert picked(data, "armor", "pools") == ({"energy": 2, "kinetic": 7}, {"vigor": 1, "flex": 2})
    assert (blows(data)["Glaive"], data["weapons"][0]["reach"]) == ("2d10+1d6+1", 20)
    assert [picked(each, "skill", "damage") for each in data["ranged"]] == [(45, "1d10+1d6")]


def test_dice_that_may_have_ware_typed_in_get_no_more():
    found = only(json.dumps(older()))
    assert picked(blows(found.fighter), "Claws", "Knife") == ("3d6", "1d10+1d6+2")
    assert "Claws: the stored damage may include ware" in found.skipped[0]
    assert "size" not in found.fighter


def test_a_goon_stores_totals_and_an_npc_points():
    npc, goon = fighters(json.dumps([older("npc"), older("goon")]))
    assert picked(npc, "name", "melee", "fray", "pools") == ("Rivet", 50, 55, {"vigor": 3})
    assert picked(goon, "name", "melee", "fray", "pools") == ("Rivet 2", 30, 25, {"threat": 2})


def test_an_effect_copied_onto_the_actor_counts_once():
    effect = {"changes": [{"key": "data.mods.durmod", "mode": 2, "value": "5"}]}
    actor = older(effects=[effect | {"origin": "Actor.a.Item.arm"}, effect | {"disabled": True}])
    actor["items"][0]["effects"] = [effect]
    assert only(json.dumps(actor)).fighter["durability"] == 45


def test_a_pack_has_a_line_for_each_actor_and_its_later_changes():
    lines = [older(_id="a"), older(_id="b"), older(_id="a", name="Bolt"), {"_id": "b", "$$deleted": True}]
    pack = "\n".join(map(json.dumps, [*lines, {"name": "A folder"}, json.loads(EP2E)]))
    assert [each["name"] for each in fighters(pack)] == ["Bolt", "Brannock"]


@pytest.mark.parametrize("export", [EP2E, ECLIPSEPHASE], ids=["ep2e", "eclipsephase"])
def test_the_case_of_a_type_does_not_matter(export):
    assert fighters(re.sub(r'(?<="type": )"\w+"', lambda found: found[0].upper(), export)) == fighters(export)


def test_only_a_fighter_from_an_export_draws_a_weapon_on_arrival():
    found = [ask("import", {}, text=text)["draft"]["found"][0] for text in (EP2E, "Wren\nDUR 30\nClub DV 1d10")]
    form = ask("set-up", {}, draft={"do": "import", "format": "Two files", "found": found})
    assert [len(each.get("wielding", ())) for each in form["step"]["fighters"]] == [1, 0]


def item(name, kind, *changes, **data):
    effects = [{"changes": [{"key": key, "mode": 2, "value": value}]} for key, value in changes]
    return {"_id": name, "name": name, "type": kind, "system": data, "effects": effects}


def newer(*items, kind="character", version="2.0", **changes):
    """An `eclipsephase` actor in the morph Splicer."""
    aptitudes = {name: {"value": 15} for name in ("som", "ref", "int", "wil")}
    data = {"aptitudes": aptitudes, "skillsVig": {"melee": {"value": 30}}, "activeMorph": "Splicer"} | changes
    items = [item("Splicer", "morph", type="bio", dur=30, vigor=1), *items]
    actor = {"name": "Nemi", "type": kind, "_stats": {"systemVersion": version}, "system": data, "items": items}
    return only(json.dumps(actor))


def in_ep2e(*items, **psi):
    body = {"system": {"pools": {"vigor": 1}, "physicalHealth": {"baseDurability": 35}}}
    ego = {"aptitudes": {"int": 10, "ref": 20, "som": 20}, "skills": {"fray": {"points": 20}}}
    flags = {"ep2e": {"biological": body, "psi": {"system": psi}}}
    return only(json.dumps({"name": "Wren", "type": "character", "system": ego, "flags": flags, "items": items}))


def coat(name="Armor Coat", **data):
    return item(name, "armor", energy=3, kinetic=6, slotType="main", **data)


CHI = item(
    "Sleights",
    "aspect",
    *((f"system.mods.{name}ChiMod", value) for name, value in (("ini", "+2"), ("wound", "-1"), ("dur", "5"))),
    *((f"system.{path}.chiMod", "+1") for path in ("pools.vigor", "skillsVig.melee", "aptitudes.wil")),
)
HAULER = item("Hauler", "vehicle", chassisType="robot", dur=60, vigor=2, armor={"energy": 10, "kinetic": 8})


@pytest.mark.parametrize(("infection", "times"), [(32, 1), (33, 2)])
def test_psi_chi_counts_and_a_high_infection_doubles_it(infection, times):
    data = newer(CHI, psiStrain={"infection": infection}).fighter
    assert picked(data, "initiative", "wounds_ignored", "durability") == (6 + 2 * times, times, 30 + 5 * times)
    assert picked(data, "pools", "melee", "wil_check") == ({"vigor": 1 + times}, 45 + times, 45 + times)
    boost = item("Boost", "sleight", sleightType="chi", effectsToSelf=[{"type": "initiative", "modifier": 2}])
    assert in_ep2e(boost, level=2, state={"infectionRating": infection}).fighter["initiative"] == 6 + 2 * times


def test_a_sleight_that_is_off_is_named():
    burst = item("Burst", "sleight", sleightType="gamma", effectsToSelf=[{"type": "initiative", "modifier": 2}])
    brain = item("Cyberbrain", "ware", ("flags.eclipsephase.grantsCyberbrain", "true"), boundTo="Splicer")
    for found, name in ((in_ep2e(burst, level=2), "Burst"), (newer(CHI, brain), "Sleights")):
        assert ("initiative" in found.fighter, found.skipped[-1]) == (False, f"Not applied: {name}.")


@pytest.mark.parametrize("second", ["Light Armor Vest", "Grandfather’s Mail"])
def test_layered_armor_keeps_its_penalty(second):
    names = {"Armor Coat": False, second: False, "Helmet": True}
    values = {name: {"energy": 3, "kinetic": 6, "layerable": layerable} for name, layerable in names.items()}
    for found in (
        newer(coat(active=True), coat(second, active=True), coat("Second Skin", active=True)),
        in_ep2e(*(item(name, "armor", state={"equipped": True}, armorValues=values[name]) for name in names)),
    ):
        stats = fighter(found.fighter).stats
        assert (stats.layers, stats.armor) == (2, {"energy": 9, "kinetic": 18})


def test_armor_counts_on_the_body_that_it_is_bound_to():
    spare = item("Fury", "morph", type="bio", dur=50)
    found = newer(spare, coat(boundTo="Splicer", active=False), coat("Spare Coat", boundTo="Fury", active=True))
    assert (found.fighter["armor"]["kinetic"], found.skipped[-1]) == (6, "Not applied: Fury, Spare Coat.")


@pytest.mark.parametrize(("version", "kinetic"), [("1.8.5", 0), ("2.0", 6)])
def test_all_of_an_npcs_armor_counts_from_version_2(version, kinetic):
    assert newer(coat(active=False), kind="npc", version=version).fighter["armor"]["kinetic"] == kinetic


def test_a_jammed_body_is_the_one_in_use():
    skeleton = item("Hardened Skeleton", "ware", ("system.mods.durmod", "5"), boundTo="Splicer")
    plates = item("Plates", "armor", energy=1, kinetic=1, boundTo="Hauler")
    found = newer(HAULER, CHI, skeleton, plates, coat(boundTo="Splicer", active=True), activeJam="Hauler")
    assert picked(found.fighter, "kind", "durability", "pools") == ("synthmorph", 60, {"vigor": 2})
    assert found.fighter["armor"] == {"energy": 11, "kinetic": 9}
    assert newer(HAULER).skipped[-1] == "Not applied: Hauler."


def test_animals_and_robots_are_items_and_other_items_are_named():
    skills = {"1": {"name": "Fray", "value": 30}, "2": {"name": "Melee", "value": 45}}
    older_figures = {
        "type": "animal",
        "slotType": "s",
        "pools": {"threat": {"max": 2}},
        "description": "WARE: Medichines",
    }
    boar = item("Boar", "vehicle", dur=40, init=6, skills=skills, **older_figures)
    imported = read_import(json.dumps([boar, HAULER, item("Rope", "gear", cost="minor")]))
    animal, robot = (found.fighter for found in imported.found)
    assert picked(animal, "kind", "size", "melee", "fray", "initiative") == ("biomorph", "small", 45, 30, 6)
    assert picked(animal, "pools", "ware", "bot") == ({"threat": 2}, ["medichines"], None)
    assert picked(robot, "kind", "durability", "pools", "bot") == ("synthmorph", 60, {"vigor": 2}, True)
    assert imported.skipped == ("“Rope” was skipped: it is no actor, animal, robot or morph.",)
