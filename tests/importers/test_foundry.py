import json
import re

import pytest

from pyengine.importers import read_import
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
    assert "adds 1d6 to melee damage" in only(EP2E.replace("Muscle Augments", "Piston Arms")).skipped[-1]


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
