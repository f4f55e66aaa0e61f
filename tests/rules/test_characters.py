"""Making and editing a character: gear on top of given figures, imports of someone who is here already, and copies."""

import json

import pytest

from pyengine.api import handle
from pyengine.state.between import free_names
from pyengine.state.fight import MOST_FIGHTERS
from pyengine.state.fighter import fighter
from pyengine.views.controls import edited
from tests.rules.fights import BO, HIT, attack, play, step
from tests.rules.test_set_up import ask, control, found, item, notes, set_up

BERK = {"name": "Berk", "identity": "b1", "side": "Team", "morph": "fury", "melee": 60, "weapons": ["knife"]}
PASTED = {
    **{"name": "Ada", "durability": 35, "wound_threshold": 7, "death_rating": 53, "som_check": 45, "melee": 50},
    "armor": {"energy": 4, "kinetic": 10},
    "weapons": [{"name": "Maul", "skill": 70, "damage": "2d10", "printed": True}],
}


def given(data, kind, gear):
    step = item(ask("roster-menu", data, about={"gear": kind, "id": gear}), data["name"])["step"]
    return ask("act", data, step=step)["fight"]["fighters"][0]


def after_editing(data, *taps, **fields):
    """Each tap is the label of a control and of one of its options."""
    form = set_up(data, by=data["name"])
    for label, option in taps:
        (chosen,) = (each for each in control(form, label)["options"] if each["label"] == option)
        form = ask("set-up", data, draft=edited(form["draft"], chosen["edits"]))
    typed = [(control(form, label.replace("_", " "))["path"], str(value)) for label, value in fields.items()]
    form = ask("set-up", data, draft=edited(form["draft"], typed))
    return ask("act", data, step=form["step"])["fight"]["fighters"][0]


def test_armor_that_is_added_to_a_given_figure_comes_off_again():
    for armored in (given(PASTED, "worn", "combat-armor"), after_editing(PASTED, ("Add armor", "Combat Armor"))):
        assert fighter(armored).stats.armor == {"energy": 16, "kinetic": 26}
        assert "Energy armor: 16, as 4 given, +12 Combat Armor" in notes(set_up(armored, by="Ada"))
        bare = after_editing(armored, ("Combat Armor", "Remove Combat Armor"))
        assert fighter(bare).stats.armor == PASTED["armor"]
        assert fighter(given(bare, "worn", "combat-armor")).stats.armor == {"energy": 16, "kinetic": 26}


def test_in_a_scenario_a_given_figure_stays_final():
    stats = fighter(PASTED | {"worn": ["combat-armor"], "ware": ["hardened-skeleton"]}).stats
    assert (stats.armor, stats.durability, stats.wound_threshold) == (PASTED["armor"], 35, 7)


def test_what_derives_from_durability_follows_it():
    laced, edited = given(PASTED, "ware", "hardened-skeleton"), after_editing(PASTED, Durability=40)
    for tougher, death_rating in ((laced, 53 + 8), (edited, 60)):
        stats = fighter(tougher).stats
        assert (stats.durability, stats.wound_threshold, stats.death_rating) == (40, 8, death_rating)
    assert fighter(after_editing(PASTED, SOM=20)).stats.checks["som"] == 60


def test_added_muscle_gives_a_printed_attack_its_die():
    assert play(attack(HIT, weapon="Maul"), ada=given(PASTED, "ware", "muscle-augmentation")).damage_dice == "2d10+1d6"
    assert play(attack(HIT, weapon="Maul"), ada=PASTED | {"ware": ["muscle-augmentation"]}).damage_dice == "2d10"


@pytest.mark.parametrize("body", [{"durability": 35}, {"morph": "olympian"}])
@pytest.mark.parametrize(
    "pool", [{"pools": {"vigor": 3}, "spent": {"vigor": 1}}, {"pools": {"vigor": 2}, "pool_max": {"vigor": 3}}]
)
def test_neurachem_raises_the_maximum_after_a_point_is_spent(body, pool):
    wired = given({"name": "Ada"} | body | pool, "ware", "neurachem")
    result = play(ada=wired).ada
    assert (result["pools"]["vigor"], result["pool_max"]["vigor"]) == (4, 5)
    assert play(ada=result).ada == result
    assert fighter(after_editing(wired, ("Neurachem", "Remove Neurachem"))).points["vigor"] == 2


def test_the_editor_sets_the_points_left_and_the_maximum_apart():
    def pool(**fields):
        ada = fighter(after_editing(PASTED | {"pools": {"vigor": 3}}, **fields))
        return ada.points["vigor"], ada.stats.pool_max["vigor"]

    assert [pool(Vigor=2), pool(Vigor=4), pool(Vigor_maximum=5), pool(Vigor=1, Vigor_maximum=2)] == [
        (2, 3),
        (4, 4),
        (5, 5),
        (1, 2),
    ]


def test_choosing_a_morph_says_what_it_replaces_and_does_so():
    warning = control(set_up(PASTED, by="Ada"), "Morph")["note"]
    assert warning == "A morph replaces the given Durability and armor. They keep carried gear."
    stats = fighter(after_editing(PASTED, ("Morph", "Fury"))).stats
    assert (stats.durability, stats.wound_threshold, stats.armor["kinetic"]) == (50, 10, 3)


def test_a_carried_over_namesake_is_not_doubled_in_a_scenario():
    result = play(step("carry-over", fighters=[BO | {"identity": "x", "damage": 4}]))
    assert [each["damage"] for each in result.raw["fighters"]] == [0, 4, 0]


def preview(arriving, *fighting, kept=(), keeping=None):
    return set_up(*fighting, kept=kept, do="import", format="Link", found=[found(arriving) | {"keeping": keeping}])


def test_a_character_who_is_shared_again_replaces_the_one_in_the_roster_and_keeps_their_seat():
    changed = BERK | {"name": "Bjorn", "melee": 70, "damage": 8, "wounds": 1}
    fought = BERK | {"conditions": ["prone"]}
    offered = preview(changed, fought, kept=[BERK])
    assert "8 damage, 1 wound" in control(offered, "Bjorn")["hint"]
    assert "Name: Berk → Bjorn.\nMelee: 60 → 70.\nDamage: 0 → 8." in notes(offered)
    assert offered["step"]["fighters"][0]["identity"] != "b1"
    form = preview(changed, fought, kept=[BERK], keeping="theirs")
    assert [each["value"] for each in form["changes"]] == [changed]
    assert ask("act", fought, step=form["step"])["fight"]["fighters"] == [changed | {"conditions": ["prone"]}]


def test_a_sheet_that_is_pasted_again_can_bring_the_rosters_character_instead():
    armed = BERK | {"ranged": ["holdout"], "damage": 4}
    form = preview(BERK | {"identity": None}, kept=[armed], keeping="mine")
    assert (form["changes"], form["step"]["fighters"]) == ([], [armed])


def test_a_namesake_of_the_rosters_character_can_give_way_or_say_what_they_would_replace():
    armed, namesake = BERK | {"ranged": ["holdout"], "damage": 4}, BERK | {"identity": "other"}
    request = {"ask": "menu", "fight": {"fighters": [namesake]}, "name": "Berk", "kept": armed}
    menu = json.loads(handle(json.dumps(request)))["reply"]
    assert item(menu, "Update the roster")["hint"] == "replaces their guns; damage and wounds"
    assert ask("act", namesake, step=item(menu, "Use the roster’s Berk")["step"])["fight"]["fighters"] == [armed]


def test_a_correction_tells_only_what_changed_in_a_list():
    entry = ask(
        "act", BERK | {"ware": ["grin", "klar"]}, step=step("correct", by="Berk", set={"ware": ["grin", "klar", "rev"]})
    )
    assert "Ware: also Rev." in str(entry["entry"])


def test_a_sheet_that_replaces_a_character_does_not_heal_them():
    hurt = BERK | {"damage": 8, "wounds": 1}
    form = preview(BERK | {"identity": None, "melee": 70}, kept=[hurt], keeping="theirs")
    assert form["changes"][0]["value"] == hurt | {"melee": 70}


@pytest.mark.parametrize("identity", ["b1", "other"])
def test_after_keep_both_the_same_link_is_known(identity):
    theirs = BERK | {"identity": identity, "melee": 70}
    (second,) = (each["value"] for each in preview(theirs, kept=[BERK])["changes"])
    assert second["name"] == "Berk 2"
    assert "already here" in preview(theirs, second, kept=[BERK, second])["errors"][0]["message"]
    again = preview(theirs, kept=[BERK, second])
    assert (again["step"]["fighters"], again["changes"]) == ([second], [])


def test_the_same_link_twice_adds_nobody_but_the_same_block_twice_adds_another():
    assert "already here" in preview(BERK, BERK, kept=[BERK])["errors"][0]["message"]
    again = preview(BERK | {"identity": None}, BERK, kept=[BERK])
    assert ([each["name"] for each in again["step"]["fighters"]], again["changes"]) == (["Berk 2"], [])


def test_every_copy_but_the_character_has_an_identity_of_their_own():
    copies = set_up(kept=[BERK], copy="b1", count=2)["step"]["fighters"]
    menu = ask("roster-menu", BERK, kept=[BERK], about={"kept": "b1"})
    copies += [*item(menu, "Add to the fight")["step"]["fighters"], item(menu, "Duplicate")["changes"][0]["value"]]
    assert len({each["identity"] for each in copies} - {"b1"}) == 4


def test_a_new_character_starts_on_the_players_side():
    enemy, heroes = BO | {"side": "Enemy"}, BERK | {"side": "Heroes"}
    assert set_up(enemy)["draft"]["fighter"]["side"] == "Team"
    assert set_up(heroes, enemy, morph="fury")["draft"]["fighter"]["side"] == "Heroes"


def test_a_copy_of_agent_47_counts_on():
    assert free_names("Agent 47", 2, ["Agent 47"]) == ["Agent 48", "Agent 49"]
    agent = BO | {"name": "Agent 47"}
    assert set_up(agent, like="Agent 47")["step"]["fighters"][0]["name"] == "Agent 48"


def test_a_plain_carry_over_leaves_gear_alone():
    assert play(step("carry-over", fighters=[BO | {"damage": 4}]), bo={"wielding": ["knife"]}).bo["wielding"] == [
        "knife"
    ]


def test_an_unrelated_edit_leaves_a_death():
    kept = PASTED | {"damage": 40, "conditions": ["dead", "prone"]}
    draft = ask("set-up", kept=[kept], draft={"do": "edit", "kept": "Ada"})["draft"]
    form = ask("set-up", kept=[kept], draft=edited(draft, [(("fighter", "fray"), "57")]))
    assert form["changes"][0]["value"] == kept | {"fray": 57}


def test_a_side_that_is_changed_in_the_roster_is_changed_in_the_open_fight():
    draft = {"do": "edit", "kept": "b1", "fighter": BERK | {"side": "Enemy"}}
    form = ask("set-up", BERK, kept=[BERK], draft=draft)
    assert ask("act", BERK, step=form["step"])["fight"]["fighters"][0]["side"] == "Enemy"


def test_a_character_cannot_take_the_name_of_another_in_the_roster():
    draft = {"do": "edit", "by": "Berk", "fighter": BERK | {"name": "Ada"}}
    assert "roster already has" in ask("set-up", BERK, kept=[BERK, PASTED], draft=draft)["errors"][0]["message"]


def test_ware_that_the_morph_has_is_not_offered_again():
    assert "Bioweave" not in [each["label"] for each in control(set_up(BERK, by="Berk"), "Add ware")["options"]]


ODD = PASTED | {"wound_threshold": 6, "death_rating": 40, "som_check": 65, "int_check": 45, "initiative": 9}


@pytest.mark.parametrize(
    ("typed", "moved"),
    [
        ({"durability": "50"}, {"durability": 50, "wound_threshold": 9, "death_rating": 62}),
        ({"durability": "50", "wound_threshold": "6"}, {"durability": 50, "death_rating": 62}),
        ({"durability": "5"}, {"durability": 5, "wound_threshold": None, "death_rating": None}),
        ({"som": "20"}, {"som": 20, "som_check": 80}),
        ({"int": "20"}, {"int": 20, "int_check": None, "initiative": 10}),
        ({"melee": "50"}, {}),
    ],
)
def test_a_figure_that_is_off_its_formula_moves_by_as_much_as_the_formula(typed, moved):
    draft = ask("set-up", kept=[ODD], draft={"do": "edit", "kept": "Ada"})["draft"]
    form = ask("set-up", kept=[ODD], draft=edited(draft, [(("fighter", key), value) for key, value in typed.items()]))
    assert form["changes"][0]["value"] == {key: value for key, value in (ODD | moved).items() if value is not None}


def test_a_threats_odd_threshold_moves_with_its_durability_as_it_is_added_and_in_the_fight():
    def saved(*fighters, **start):
        draft = edited(set_up(*fighters, in_full=True, **start)["draft"], [(("fighter", "durability"), "100")])
        form = ask("set-up", *fighters, draft=draft)
        assert control(form, "Wound Threshold")["placeholder"] == "19"
        return ask("act", *fighters, step=form["step"])["fight"]["fighters"][0]

    for now in (saved(threat="predator"), saved({"template": "predator"}, by="Predator")):
        assert (now["wound_threshold"], now["death_rating"]) == (19, 140)


def test_a_grenade_is_thrown_at_the_size_that_is_carried():
    armed = BERK | {"grenades": {"frag": 1, "emp": 1}, "standard_grenades": ["frag"]}

    def size(**draft):
        form = ask("form", armed, BO, draft={"do": "blast", "by": "Berk", "targets": ["Bo"], **draft})
        entry = ask("act", armed, BO, step=form["step"], typed="none")["entry"]
        (chosen,) = (each["label"] for each in control(form, "Size")["options"] if each.get("on"))
        return chosen.split()[0], "standard" in entry["text"].lower()

    assert size(grenade="frag") == ("Standard", True)
    assert size(grenade="emp") == size(grenade="frag", size="mini")
    assert not size(grenade="emp")[1]
    sizes = control(set_up(armed, by="Berk"), "Of standard size")["options"]
    assert {each["label"]: each["on"] for each in sizes} == {"EMP": False, "Frag": True}


def test_a_preview_says_when_the_fight_has_no_room():
    crowd = [{"name": f"Extra {number}", "durability": 30} for number in range(MOST_FIGHTERS - 1)]
    draft = ask("import", text="Ari: DUR 35\nBex: DUR 30")["draft"]
    assert "has room for 1" in str(ask("set-up", *crowd, draft=draft)["errors"])
    assert not ask("set-up", *crowd, draft=draft | {"joins": False})["errors"]


def test_a_fired_single_use_launcher_stays_empty_in_the_next_fight():
    guns = [{"id": "disposable-launcher", "rounds": 0}, {"id": "holdout", "rounds": 0}]
    form = set_up(BERK | {"ranged": guns}, do="next-fight", name="Docks")
    assert form["step"]["fighters"][0]["ranged"] == [guns[0], "holdout"]


@pytest.mark.parametrize(
    ("status", "words", "heals"),
    [
        ({"stress": 7, "traumas": 1}, "7 stress, 1 trauma", False),
        ({"damage": 3, "effects": ["infected"]}, "3 damage, infected", True),
        ({"armor_lost": {"kinetic": 2}}, "armor damaged", True),
        ({"spent": {"vigor": 1}}, "points spent", True),
        ({}, "", False),
    ],
)
def test_the_roster_shows_what_a_character_would_bring_into_a_fight(status, words, heals):
    assert ask("roster", kept=[BERK | status])["fighters"][0]["hurt"] == words
    assert ("'Heal'" in str(ask("roster-menu", kept=[BERK | status], about={"kept": "b1"}))) == heals
