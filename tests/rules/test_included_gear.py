"""Gear that given figures include comes off and goes back on, and a new morph replaces only what is the body's."""

import pytest

from pyengine.book.catalogue import ARMOR, MORPHS, WARE
from pyengine.book.threats import THREATS
from pyengine.rules.damage import melee_damage
from pyengine.rules.target_numbers import rating
from pyengine.state.fighter import fighter
from tests.rules.fights import HIT, attack, play
from tests.rules.test_characters import after_editing, given
from tests.rules.test_set_up import control, set_up


def printed(name, damage, **more):
    return {"name": name, "damage": damage, "printed": True, **more}


BRUISER = {
    **{"name": "Ada", "kind": "synthmorph", "durability": 50, "wound_threshold": 10, "death_rating": 100},
    **{"som": 20, "som_check": 70, "melee": 70, "armor": {"energy": 12, "kinetic": 8}, "pools": {"vigor": 3}},
    "ware": ["muscle-augmentation", "industrial-armor", "neurachem", "structural-enhancement"],
    "weapons": [printed("Claws", "3d6"), printed("Knife", "1d10+1d6+2")],
}
MEDIC = {
    **{"name": "Ada", "durability": 45, "melee": 40, "som": 10, "armor": {"energy": 4, "kinetic": 10}},
    **{"pools": {"vigor": 3, "flex": 3, "insight": 2}, "ego_flex": 2, "worn": ["armor-vest-light"]},
    "ware": ["mind-amp", "prehensile-feet", "non-human-biochemistry", "danger-sense"],
}


def figures(data):
    made = fighter(data)
    stats = made.stats
    dice = {each.name: melee_damage(made, each) for each in made.ready_weapons}
    return {
        "health": (stats.durability, stats.wound_threshold, stats.death_rating),
        "armor": (stats.armor["energy"], stats.armor["kinetic"]),
        "body": (stats.size.id, stats.sealed, stats.layers, stats.reach, stats.initiative, stats.wounds_ignored),
        "skills": [rating(made, skill) for skill in ("melee", "fray", "athletics", "perceive")],
        "totals": [each.skill for each in made.ready_weapons],
        **{"pools": stats.pool_max, **stats.checks},
        **{name: damage and str(damage.formula) for name, damage in dice.items()},
    }


def name_of(gear):
    return (WARE.get(gear) or ARMOR[gear]).name


def removing(*gear):
    return [(name_of(each), f"Remove {name_of(each)}") for each in gear]


def adding(*gear):
    return [("Add ware" if each in WARE else "Add armor", name_of(each)) for each in gear]


def ways_back(data, gear):
    """Given from the Gear shelf, added in the editor, and added again before the removal is saved."""
    gifted = bare = after_editing(data, *removing(*gear))
    for each in gear:
        gifted = given(gifted, "ware" if each in WARE else "worn", each)
    return gifted, after_editing(bare, *adding(*gear)), after_editing(data, *removing(*gear), *adding(*gear))


def test_removing_gear_lowers_the_figures_that_included_it():
    bare = figures(after_editing(BRUISER, *removing(*BRUISER["ware"])))
    assert (
        bare.items() >= {"health": (40, 8, 80), "armor": (6, 4), "som": 60, "Claws": "2d6", "Knife": "1d10+2"}.items()
    )
    assert bare["pools"] == {"vigor": 1}


@pytest.mark.parametrize(
    "data",
    [
        BRUISER,
        MEDIC,
        # Figures that are off their formulas, or too low to include the gear.
        BRUISER | {"som_check": 75, "death_rating": 95, "pools": {"threat": 2}, "armor": {"energy": 2, "kinetic": 9}},
        BRUISER | {"ware": ["lethal", "pneumatics"], "weapons": [printed("Bite", "2d6"), printed("Slam", "3d10")]},
        BRUISER | {"ware": ["omni-joints"], "fray": 50, "weapons": [printed("Maul", "2d10", skill=80)]},
        BRUISER
        | {
            "ware": ["neurachem", "novacardium", "adrenal-surge", "cyberlimb-plus", "smart-actuators"],
            "pools": {"vigor": 6},
        },
        MEDIC | {"worn": ["hardsuit"], "size": "medium", "sealed": False, "armor": {"energy": 20, "kinetic": 18}},
        MEDIC | {"morph": "fury", "ware": ["bioweave", "toughness"]},
    ],
    ids=lambda data: data["name"],
)
def test_giving_it_back_restores_them_exactly(data):
    check_giving_back(data)


def check_giving_back(data):
    built_in = MORPHS[data["morph"]].ware if "morph" in data else ()
    ware = (each for each in data.get("ware", ()) if each in WARE and each not in built_in)
    for back in ways_back(data, [*ware, *data.get("worn", ())]):
        assert figures(back) == figures(data)


def test_a_threats_printed_armor_comes_off():
    agent = THREATS["embedded-ozma-agent"].fighter
    assert figures(after_editing(agent, *removing("armor-vest-heavy")))["armor"] == (2, 3)


def test_a_figure_that_plainly_leaves_the_gear_out_is_not_lowered():
    forgetful = BRUISER | {"som_check": 60, "weapons": [printed("Claws", "2d6")]}
    bare = figures(after_editing(forgetful, *removing("muscle-augmentation")))
    assert (bare["som"], bare["Claws"]) == (60, "2d6")


def test_a_level_moves_the_figures_that_included_it():
    tough = MEDIC | {"ware": ["toughness-2"]}
    weaker = after_editing(tough, ("Level", "1"))
    assert [figures(each)["health"][0] for each in (weaker, after_editing(weaker, ("Level", "2")))] == [40, 45]


def test_a_helmet_counts_only_while_no_suit_has_one():
    helmeted = MEDIC | {"worn": ["helmet"], "armor": {"energy": 2, "kinetic": 2}}
    for suited in (given(helmeted, "worn", "body-armor"), after_editing(helmeted, *adding("body-armor"))):
        assert figures(suited)["armor"] == (8, 14)
    both = MEDIC | {"worn": ["body-armor", "helmet"], "armor": {"energy": 8, "kinetic": 14}}
    assert figures(after_editing(both, *removing("body-armor")))["armor"] == (2, 2)


def test_a_second_vest_is_a_layer():
    assert play(attack(HIT), ada=given(MEDIC, "worn", "armor-vest-heavy")).needed["attack"] == 0


def test_a_new_morph_keeps_what_is_the_egos_and_what_is_carried():
    armed = MEDIC | {
        "weapons": [printed("Tail", "2d10"), printed("Machete", "1d10+3"), printed("Unarmed", "1d6", id="unarmed")],
        "ranged": ["hand-laser", "medium-pistol"],
        "ware": [*MEDIC["ware"], "fitness", "resolve", "claws"],
        "morph_traits": ["fitness"],
    }
    note = control(set_up(armed, by="Ada"), "Morph")["note"]
    assert note.endswith(
        "Fitness, Claws, Tail and Hand Laser. They keep ego Flex 2, Armor Vest (Light) and carried gear."
    )
    now = after_editing(armed, ("Morph", "Splicer"))
    assert (now["ware"], now["worn"], now["ranged"]) == (["danger-sense", "resolve"], MEDIC["worn"], ["medium-pistol"])
    assert [each["name"] for each in now["weapons"]] == ["Machete"]
    assert figures(now).items() >= {"health": (30, 6, 45), "armor": (4, 10), "pools": {"flex": 3}}.items()
    assert figures(after_editing(now, ("Morph", "Fury")))["pools"]["flex"] == 4


@pytest.mark.parametrize("damage", [40, 99])
def test_the_old_body_keeps_its_wounds_and_the_ego_its_stress(damage):
    hurt = MEDIC | {"damage": damage, "wounds": 3, "stress": 4, "spent": {"vigor": 2, "flex": 1}}
    assert f"The old body keeps {damage} damage, 3 wounds" in control(set_up(hurt, by="Ada"), "Morph")["note"]
    now = after_editing(hurt, ("Morph", "Neo-Avian"))
    assert (now["stress"], now["spent"]) == (4, {"flex": 1})
    assert not now.keys() & {"damage", "wounds", "conditions"}


def test_points_that_were_spent_in_the_old_morph_are_deducted_from_the_new_ones_pools():
    now = fighter(after_editing(MEDIC | {"spent": {"vigor": 3, "flex": 1}}, ("Morph", "Fury")))
    assert now.points == {"vigor": 1, "flex": 3, "moxie": 1, "insight": 1}


def test_a_new_morph_takes_the_old_bodys_ware_out_of_what_is_kept():
    now = after_editing(BRUISER | {"som_check": 75}, ("Morph", "Flat"))
    assert (now["weapons"], now.get("ware"), figures(now)["som"]) == (["knife"], None, 65)


@pytest.mark.parametrize(("durability", "flex"), [(45, 2), (44, 1)])
def test_ego_flex_that_was_never_given_is_what_the_books_morph_leaves_or_else_one(durability, flex):
    stored = {key: value for key, value in MEDIC.items() if key != "ego_flex"} | {"durability": durability}
    assert figures(after_editing(stored, ("Morph", "Flat")))["pools"] == {"flex": flex}


def test_someone_with_no_body_yet_keeps_the_ware_that_was_chosen():
    form = set_up(fighter={"name": "Ada", "ware": ["neurachem"]})
    fury = next(each for each in control(form, "Morph")["options"] if each["label"] == "Fury")
    assert fury["edits"] == [[["fighter", "morph"], "fury"]]


@pytest.mark.parametrize("morph", MORPHS.values(), ids=MORPHS)
def test_a_pasted_fighter_in_any_morph_is_as_a_typed_one(morph):
    typed = {"name": "Ada", "morph": morph.id, "melee": 40, "som": 10, "ego_flex": 2, "worn": ["armor-vest-light"]}
    assert figures(after_editing(MEDIC, ("Morph", morph.name))) == figures(typed)
