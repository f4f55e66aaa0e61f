"""One character in many places: edits that reach their copies, gear on top of given figures, and the next fight."""

import pytest

from pyengine.state.between import free_names
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import fighter
from pyengine.views.controls import edited
from pyengine.views.menus import fighter_menu
from tests.rules.fights import BO, HIT, attack, play, step
from tests.rules.test_set_up import ask, control, found, item, notes, set_up

BERK = {"name": "Berk", "identity": "b1", "side": "Team", "morph": "fury", "melee": 60, "weapons": ["knife"]}
PASTED = {
    **{"name": "Ada", "durability": 35, "wound_threshold": 7, "death_rating": 53, "som_check": 45, "melee": 50},
    "armor": {"energy": 4, "kinetic": 10},
    "weapons": [{"name": "Maul", "skill": 70, "damage": "2d10", "printed": True}],
}
HOOK = {"name": "Hook", "identity": "h1", "damage": "2d10+1"}


def followed(copy, was, now, kind="fighter", **request):
    reply = ask("act", copy, BO, follow=[{"kind": kind, "was": was, "value": now}], **request)
    return reply["fight"]["fighters"][0]


def test_an_edit_changes_only_what_was_edited():
    fought = BERK | {"wielding": ["knife", "monofilament-sword"], "weapons": [], "ware": ["neurachem"], "fray": 70}
    fought |= {"spent": {"vigor": 2}, "damage": 9, "conditions": ["prone"]}
    now = followed(fought, BERK, BERK | {"weapons": ["knife", "club"], "melee": 65, "damage": 1})
    assert now == fought | {"weapons": ["club"], "melee": 65}


@pytest.mark.parametrize(
    ("was", "now", "mine", "then"),
    [
        (["knife"], [], ["club", "knife"], ["club"]),
        (["knife"], [], ["club"], ["club"]),
        (["knife"], ["knife", "knife"], ["knife", "rock"], ["knife", "rock", "knife"]),
        ([], ["club"], ["club"], ["club"]),
        (
            [HOOK],
            [HOOK | {"name": "Gaff"}],
            [HOOK | {"coating": "twitch"}],
            [HOOK | {"name": "Gaff", "coating": "twitch"}],
        ),
    ],
)
def test_weapons_are_added_changed_and_removed_one_by_one(was, now, mine, then):
    assert (
        followed(BERK | {"weapons": mine}, BERK | {"weapons": was}, BERK | {"weapons": now}).get("weapons", []) == then
    )


def test_a_copy_is_found_by_identity_whatever_either_is_called():
    assert followed(BERK | {"name": "Bjorn"}, BERK, BERK | {"melee": 5})["melee"] == 5
    assert followed(BERK | {"identity": "other"}, BERK, BERK | {"melee": 5})["melee"] == 60
    assert followed(BERK, BERK, BERK | {"name": "Bo"})["name"] == "Bo 2"


def test_a_fight_that_is_over_can_be_spared():
    def melee(*others):
        follow = [{"kind": "fighter", "was": BERK, "value": BERK | {"melee": 5}}]
        return ask("act", BERK, *others, follow=follow, spare_finished=True)["fight"]["fighters"][0]["melee"]

    assert (melee(), melee(BO), melee(BO | {"damage": 99})) == (5, 5, 60)


def test_an_own_weapon_is_edited_in_every_hand():
    owner = BERK | {"wielding": [HOOK | {"coating": "twitch"}]}
    roster = {"fighters": [owner, BO], "weapons": [HOOK]}
    form = ask("set-up", roster=roster, draft={"do": "weapon", "kept": "h1", "weapon": HOOK | {"damage": "3d10+5"}})
    edited_hook = [HOOK | {"damage": "3d10+5", "coating": "twitch"}]
    assert [each["value"].get("wielding") for each in form["changes"]] == [None, edited_hook]
    assert ask("act", owner, follow=form["follow"])["fight"]["fighters"][0]["wielding"] == edited_hook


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
    for tougher in (given(PASTED, "ware", "hardened-skeleton"), after_editing(PASTED, Durability=40)):
        stats = fighter(tougher).stats
        assert (stats.durability, stats.wound_threshold, stats.death_rating) == (40, 8, 60)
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
    assert warning == "A morph replaces Durability 35, Energy armor 4 and Kinetic armor 10."
    stats = fighter(after_editing(PASTED, ("Morph", "Fury"))).stats
    assert (stats.durability, stats.wound_threshold, stats.armor["kinetic"]) == (50, 10, 3)


def moved_on(*fighters, into=(), kept=(), settings=None, **draft):
    """The next fight, and the roster's changes."""
    fight = {"fighters": list(fighters), "settings": settings}
    form = ask("set-up", fight=fight, kept=kept, draft={"do": "next-fight", "name": "Docks", **draft})
    return ask("act", *into, step=form["step"])["fight"], [each["value"] for each in form["changes"]]


def test_the_next_fight_keeps_gear_boosts_ignored_wounds_and_switches_and_a_new_name():
    fought = BERK | {"name": "Bjorn", "wielding": ["knife"], "weapons": ["club"], "ware": ["claws"]}
    fought |= {"boosts": {"som": 1}, "wounds": 1, "wounds_shrugged": 1, "spent": {"vigor": 2}}
    prepared = BERK | {"worn": ["vacsuit-light"]}
    fight, (kept,) = moved_on(fought, into=[prepared, BO], kept=[BERK], settings={"static_damage": True})
    assert fight["fighters"] == [fought | {"worn": ["vacsuit-light"]}, BO]
    assert (fight["settings"], kept) == ({"static_damage": True}, fought | {"name": "Berk"})
    assert moved_on(fought)[0]["fighters"] == [fought]


@pytest.mark.parametrize("draft", [{}, {"healed": True}, {"along": ["Berk"], "healed": True}])
def test_the_dead_stay_dead_unless_the_gm_says_otherwise(draft):
    dead = BERK | {"damage": 99}
    fight, (kept,) = moved_on(dead, into=[BERK], kept=[BERK], **draft)
    assert "dead" in fight["fighters"][0]["conditions"]
    assert "dead" in kept["conditions"]
    assert moved_on(dead, into=[BERK], kept=[BERK], raised=True, **draft) == (
        {"fighters": [BERK], "sides": {"Team": "blue"}},
        [],
    )


def test_a_carried_over_namesake_is_not_doubled_in_a_scenario():
    result = play(step("carry-over", fighters=[BO | {"identity": "x", "damage": 4}]))
    assert [each["damage"] for each in result.raw["fighters"]] == [0, 4, 0]


def preview(arriving, *fighting, kept=(), replaces=None):
    return set_up(*fighting, kept=kept, do="import", format="Link", found=[found(arriving) | {"replaces": replaces}])


def test_a_character_who_is_shared_again_replaces_the_one_in_the_roster_and_the_fight():
    changed, fought = BERK | {"name": "Bjorn", "melee": 70, "damage": 8, "wounds": 1}, BERK | {"damage": 3}
    offered = preview(changed, fought, kept=[BERK])
    assert "8 damage, 1 wound" in control(offered, "Bjorn")["hint"]
    assert "Name: Berk → Bjorn.\nMelee: 60 → 70.\nDamage: 0 → 8." in notes(offered)
    assert offered["step"]["fighters"][0]["identity"] != "b1"
    form = preview(changed, fought, kept=[BERK], replaces=True)
    assert (form["step"], [each["value"] for each in form["changes"]]) == (None, [changed])
    assert ask("act", fought, follow=form["follow"])["fight"]["fighters"] == [fought | {"name": "Bjorn", "melee": 70}]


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


@pytest.mark.parametrize("in_roster", [True, False])
def test_gear_that_was_lost_or_swapped_does_not_come_back_in_the_next_fight(in_roster):
    was = BERK | {"worn": ["body-armor"], "wielding": ["monofilament-sword"]}
    fought = BERK | {"worn": ["combat-armor"]}
    fight, kept = moved_on(fought, into=[was], kept=[was] * in_roster)
    assert (fight["fighters"], kept) == ([fought], [fought] * in_roster)


def test_gear_counts_on_top_of_whichever_version_has_given_figures():
    typed = BERK | {"armor": {"energy": 4, "kinetic": 10}}
    armored = BERK | {"worn": ["combat-armor"]}
    assert fighter(followed(typed, BERK, armored)).stats.armor["energy"] == 16
    assert fighter(moved_on(armored, kept=[typed])[1][0]).stats.armor["energy"] == 16
    including = armored | {"armor": {"energy": 12, "kinetic": 16}}
    assert fighter(followed(typed, typed, including)).stats.armor["energy"] == 12


def test_two_characters_of_one_name_are_not_merged_in_the_next_fight():
    fight, _ = moved_on(BERK | {"damage": 20}, into=[BERK | {"identity": "zz"}])
    assert [(each["name"], each.get("damage")) for each in fight["fighters"]] == [("Berk", None), ("Berk 2", 20)]


def test_a_plain_carry_over_leaves_gear_alone():
    assert play(step("carry-over", fighters=[BO | {"damage": 4}]), bo={"wielding": ["knife"]}).bo["wielding"] == [
        "knife"
    ]


def test_an_unrelated_edit_leaves_a_copys_corrections_and_a_death():
    kept = PASTED | {"damage": 40, "conditions": ["dead", "prone"]}
    draft = ask("set-up", kept=[kept], draft={"do": "edit", "kept": "Ada"})["draft"]
    form = ask("set-up", kept=[kept], draft=edited(draft, [(("fighter", "fray"), "57")]))
    assert form["changes"][0]["value"] == kept | {"fray": 57}
    corrected = PASTED | {"wound_threshold": 10, "som_check": 65}
    assert ask("act", corrected, follow=form["follow"])["fight"]["fighters"] == [corrected | {"fray": 57}]


def test_an_own_weapon_that_is_printed_is_edited_in_its_holders_hand_too():
    hook = HOOK | {"printed": True}
    assert followed(BERK | {"weapons": [hook]}, hook, hook | {"reach": 10}, "weapon")["weapons"][0]["reach"] == 10


def test_ware_that_the_morph_has_is_not_offered_again():
    assert "Bioweave" not in [each["label"] for each in control(set_up(BERK, by="Berk"), "Add ware")["options"]]


def test_undoing_an_edit_takes_no_more_grenades_than_were_thrown():
    armed = BERK | {"grenades": {"frag": 3}}
    undoing = {"kind": "fighter", "was": armed | {"melee": 70}, "value": armed, "yields": True}
    reply = ask("act", armed | {"melee": 70, "grenades": {"frag": 2}}, BO, follow=[undoing])
    assert reply["fight"]["fighters"][0] == armed | {"grenades": {"frag": 2}}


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


@pytest.mark.parametrize(("before", "after"), [([], [{"id": "infected"}]), ([{"id": "infected"}], [])])
def test_an_infection_and_its_cure_both_reach_the_roster(before, after):
    form = set_up(BERK | {"effects": after}, kept=[BERK | {"effects": before}], do="next-fight", name="Docks")
    assert form["changes"][0]["value"].get("effects", []) == after


def test_a_preview_says_when_the_fight_has_no_room():
    crowd = [{"name": f"Extra {number}", "durability": 30} for number in range(MOST_FIGHTERS - 1)]
    draft = ask("import", text="Ari: DUR 35\nBex: DUR 30")["draft"]
    assert "has room for 1" in str(ask("set-up", *crowd, draft=draft)["errors"])
    assert not ask("set-up", *crowd, draft=draft | {"joins": False})["errors"]


def test_updating_the_roster_does_not_take_the_thrown_grenades_twice():
    kept, fought = BERK | {"grenades": {"frag": 3}}, BERK | {"grenades": {"frag": 2}, "damage": 4, "cover": "minor"}
    follow = item(
        fighter_menu(Fight(fighters=(fighter(fought),)), fighter(fought), fighter(kept)), "Update the roster"
    )["follow"]
    for copy in (fought, kept):
        assert ask("act", copy, BO, follow=follow)["fight"]["fighters"][0]["grenades"] == {"frag": 2}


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
