"""The book's threats, copies, the roster's changes, and fighters between fights."""

import json

import pytest

from pyengine.api import handle
from pyengine.book.catalogue import ARMOR, MORPHS, WARE
from pyengine.book.threats import THREATS
from pyengine.state.between import at_rest, free_names, healed
from pyengine.state.fighter import fighter
from pyengine.views.controls import edited, every_control
from tests.rules.fights import ADA, BO, HIT, attack, play, refused, step


class Anything:
    def __eq__(self, other):
        return True


ANY = Anything()
GUARD = {"name": "Guard", "durability": 30, "pools": {"threat": 3}}


def ask(what, *fighters, kept=(), **request):
    request = {"ask": what, "fight": {"fighters": list(fighters)}, "roster": {"fighters": list(kept)}, **request}
    answer = json.loads(handle(json.dumps(request)))
    return answer.get("reply", answer)


def set_up(*fighters, kept=(), do="edit", **draft):
    return ask("set-up", *fighters, kept=kept, draft={"do": do, **draft})


def control(form, label):
    return next(each for each in every_control(form["sections"]) if each["label"] == label and "kind" in each)


def item(menu, label):
    return next(each for group in menu["groups"] for each in group["items"] if each["label"] == label)


def notes(form):
    return "\n".join(each["label"] for each in every_control(form["sections"]) if each.get("kind") == "note")


def test_the_book_lists_every_threat_morph_armor_and_ware_and_each_can_be_added():
    book = ask("book")
    assert {row["draft"]["threat"] for row in book["threats"]} == set(THREATS)
    assert {row["draft"]["morph"] for row in book["morphs"]} == set(MORPHS)
    assert {row["menu"]["id"] for row in book["gear"]} >= {*ARMOR, *WARE}
    for row in book["threats"] + book["morphs"]:
        joined = ask("act", ADA, step=ask("set-up", ADA, draft=row["draft"])["step"])
        assert joined["view"]["rows"][1]["name"] == row["label"]
    for row in (each for each in book["gear"] if each["menu"]["gear"] not in ("ammo", "grenade")):
        given = ask("act", ADA, step=item(ask("roster-menu", ADA, about=row["menu"]), "Ada")["step"])
        assert row["menu"]["id"] in json.dumps(given["fight"])


def threat(name):
    return THREATS[name].fighter | {"name": "Ada", "melee": THREATS[name].fighter.get("melee")}


@pytest.mark.parametrize(
    ("name", "weapon", "needed", "dice"),
    [
        ("predator", "Spurs", 80, "3d6+3"),
        # Printed damage has the size in it already. The claws' reach and the troll's size each add 10 to its 70.
        ("fractal-troll", "Claws", 80, "3d10"),
        # An attack built from ware is not printed, so ware and size add to it.
        ("guard-dog", "claws", 50, "3d6"),
        ("police-baboon", "unarmed", 50, "1d6"),
    ],
)
def test_a_threat_attacks_as_the_book_has_it(name, weapon, needed, dice):
    result = play(attack(HIT, weapon=weapon), ada=threat(name))
    assert (result.needed["attack"], result.damage_dice) == (needed, dice)


def test_a_threats_printed_figures_stand_where_they_break_the_formulas():
    stats = fighter(THREATS["predator"].fighter).stats
    assert (stats.wound_threshold, stats.death_rating, stats.wounds_ignored) == (13, 95, 3)


def test_a_special_rule_is_shown_when_its_owner_hits():
    assert "It hums." in play(attack(HIT, weapon="Claws"), ada=threat("warbot") | {"special": "It hums."}).log


def test_a_threats_card_has_its_powers_and_its_stress_value():
    card = set_up(threat="jelly")
    assert "Lubricated: It cannot be grappled." in notes(card)
    assert "1d10+3" in json.dumps(card["sections"])


def test_the_book_groups_powers_and_sleights_and_words_what_they_do():
    rows = {row["menu"]["id"]: (row["group"], row["hint"]) for row in ask("book")["gear"]}
    assert rows["lubricated"] == ("Threats’ powers", "It cannot be grappled")
    assert rows["predictive-boost"] == ("Psi-chi sleights", "+2 Initiative")
    assert rows["dominant-limb"] == ("Traits", "you are reminded of it when it matters")


def test_a_threat_shoots_with_its_printed_gun():
    shot = play(attack(HIT, do="shoot", weapon="Shredder"), ada=threat("shifter"))
    assert (shot.needed["attack"], shot.damage_dice) == (55, "2d10+6")


def test_a_robot_asks_for_the_melee_skill_that_it_lacks():
    assert control(set_up(threat="sentry"), "Melee")["missing"]
    with refused("a bot cannot default"):
        play(attack(weapon="eelware"), ada=threat("sentry"))


def test_each_derived_figure_says_where_it_comes_from():
    data = {"name": "Di", "morph": "fury", "ware": ["hardened-skeleton", "neurachem"], "worn": ["armor-coat"]}
    form = set_up(fighter=data)
    assert "Durability: 50 from Fury, +5 Hardened Skeleton" in notes(form)
    assert "Kinetic armor: 3 from Bioweave, +6 Armor Coat" in notes(form)
    assert "Vigor: 4 from Fury, +2 Neurachem" in notes(form)
    assert control(form, "SOM check")["source"] == "45 from SOM × 3, +10 Hardened Skeleton"
    overridden = set_up(fighter=data | {"durability": "40"})
    assert "Durability: yours, in place of 50 from Fury, +5 Hardened Skeleton" in notes(overridden)
    assert control(overridden, "Wound Threshold")["placeholder"] == "8"


@pytest.mark.parametrize(
    ("name", "wanted", "taken", "names"),
    [
        ("Guard", 1, [], ["Guard"]),
        ("Guard", 3, [], ["Guard 1", "Guard 2", "Guard 3"]),
        ("Guard", 2, ["Guard"], ["Guard 2", "Guard 3"]),
        ("Guard", 1, ["Guard 1", "Guard 3"], ["Guard 2"]),
        ("Unit 731", 1, [], ["Unit 731"]),
        ("x" * 200, 2, [], ["x" * 193 + " 1", "x" * 193 + " 2"]),
    ],
)
def test_copies_take_the_next_free_numbers(name, wanted, taken, names):
    assert free_names(name, wanted, taken) == names


def test_copies_share_threat_and_initiative_unless_told_not_to():
    form = set_up(ADA, fighter=GUARD, count=4)
    assert form["verb"] == "Add 4"
    assert [(each["name"], each["threat_group"], each["initiative_group"]) for each in form["step"]["fighters"]] == [
        (f"Guard {number}", "Guard", "Guard") for number in (1, 2, 3, 4)
    ]
    apart = set_up(ADA, fighter=GUARD, count=2, threat_group=False, initiative_group=False)
    assert not any("group" in key for each in apart["step"]["fighters"] for key in each)


def test_a_group_rolls_initiative_once_and_a_latecomer_takes_its_roll_and_its_threat():
    pack = {"initiative_group": "Pack", "threat_group": "Pack", "pools": {"threat": 3}}
    spend = attack(by="Bo", on="Ada", spend={"attack": "plus-20"})
    late = step("join", fighters=[GUARD | pack])
    result = play(step("initiative", targets=["Ada", "Bo"], dice={"initiative": [2, 5]}), spend, late, bo=pack, cy=pack)
    assert [each["initiative_roll"] for each in result.raw["fighters"]] == [2, 5, 5, 5]
    assert [each["pools"].get("threat") for each in result.raw["fighters"]] == [None, 2, 2, 2]


def test_a_new_fighter_is_kept_in_the_roster_but_replaces_nobody_unasked():
    assert set_up(fighter=ADA)["changes"][0]["value"] == ADA | {"identity": ANY}
    assert set_up(threat="skrik")["changes"] == []
    other = ADA | {"melee": 10}
    assert set_up(kept=[other], fighter=ADA, keeps=True)["changes"] == []
    assert set_up(kept=[other], fighter=ADA, replaces=True)["changes"] == [
        {"kind": "fighter", "identity": "Ada", "value": ADA | {"identity": "Ada"}}
    ]
    assert "already has" in set_up(kept=[other], fighter=ADA, joins=False)["errors"][0]["message"]
    assert (
        "already has"
        in ask("set-up", kept=[ADA, BO], draft={"do": "edit", "kept": "Bo", "fighter": ADA})["errors"][0]["message"]
    )


HURT = ADA | {
    "damage": 12,
    "wounds": 1,
    "traumas": 1,
    "pools": {"vigor": 1},
    "pool_max": {"vigor": 3},
    "conditions": ["prone", "stunned"],
    "dropped": ["knife"],
    "initiative_roll": 4,
    "threat_group": "Pack",
}


def test_at_rest_a_fighter_keeps_their_hurt_and_nothing_of_the_fight():
    rested = at_rest(fighter(HURT))
    assert (rested.status.damage, rested.status.wounds, rested.points) == (12, 1, {"vigor": 1})
    assert (rested.status.conditions, rested.status.initiative_roll) == ((), None)
    assert [each.id for each in rested.status.weapons] == ["knife"]


def test_healing_refills_the_pools_and_leaves_traumas():
    whole = healed(fighter(HURT | {"damage": 99}))
    assert (whole.status.damage, whole.status.wounds, whole.status.traumas, whole.status.conditions) == (0, 0, 1, ())
    assert whole.points == {"vigor": 3}
    spent = fighter({"name": "Di", "morph": "fury", "pools": {"vigor": 0}, "pool_max": {"vigor": 4}})
    assert healed(spent).sheet.pools == {}


def test_carrying_over_hurts_whoever_is_there_and_brings_the_rest():
    arriving = [HURT | {"melee": 5}, GUARD | {"damage": 3, "conditions": ["prone"]}]
    result = play(step("carry-over", fighters=arriving), ada={"pools": {"vigor": 4}})
    assert [result.ada[key] for key in ("melee", "damage", "wounds", "pools")] == [60, 12, 1, {"vigor": 2}]
    assert [result.raw["fighters"][3][key] for key in ("name", "damage", "conditions")] == ["Guard", 3, []]


def found(data, *missing):
    return {"fighter": data, "missing": missing, "skipped": []}


def test_an_import_waits_for_what_is_missing():
    form = set_up(do="import", format="Notes", found=[found({"name": "Di"}, "durability", "fray")])
    assert [each["message"] for each in form["errors"]] == [
        "The “Durability” field is required, unless a morph supplies it."
    ]
    assert control(form, "Fray")["missing"]
    filled = ask("set-up", draft=edited(form["draft"], [(control(form, "Durability")["path"], "35")]))
    di = {"name": "Di", "identity": ANY, "side": "Team", "own_dice": True, "durability": 35}
    assert filled["step"]["fighters"] == [di]


def test_an_import_keeps_both_of_one_name_unless_told_to_replace():
    draft = {"do": "import", "format": "Link", "joins": False, "found": [found(ADA | {"melee": 10})]}
    both = ask("set-up", kept=[ADA], draft=draft)
    assert [(each["identity"] == "Ada", each["value"]["name"]) for each in both["changes"]] == [(False, "Ada 2")]
    assert ask("set-up", kept=[ADA], draft=draft | {"joins": True})["step"]["fighters"][0]["name"] == "Ada 2"
    replace = control(both, "Which to keep")["options"][1]
    replaced = ask("set-up", kept=[ADA], draft=edited(draft, replace["edits"]))
    assert [(each["identity"], each["value"]["melee"]) for each in replaced["changes"]] == [("Ada", 10)]


def test_a_group_goes_on_to_the_next_fight_as_a_group_but_not_into_the_roster():
    assert set_up(HURT, do="next-fight", name="Docks", along=["Ada"])["step"]["fighters"][0]["threat_group"] == "Pack"
    assert "threat_group" not in item(ask("menu", HURT, name="Ada"), "Keep in the roster")["changes"][0]["value"]


def test_clearing_a_dead_fighters_damage_in_the_roster_revives_them():
    dead = [ADA | {"damage": 99, "conditions": ["dead", "prone"]}]
    draft = ask("set-up", kept=dead, draft={"do": "edit", "kept": "Ada"})["draft"]
    assert ask("set-up", kept=dead, draft=edited(draft, [(("fighter", "damage"), None)]))["changes"][0]["value"] == ADA


def test_spent_points_do_not_tie_a_fighter_to_the_pools_of_their_old_morph():
    fury = {"name": "Di", "side": "Team", "morph": "fury"}
    spent = fury | {"pools": {"vigor": 1}, "pool_max": {"vigor": 4}}
    assert set_up(spent, kept=[spent], do="next-fight", name="x", healed=True)["changes"][0]["value"] == fury
    form = ask("set-up", kept=[spent], draft={"do": "edit", "kept": "Di"})
    splicer = next(each for each in control(form, "Morph")["options"] if each["label"] == "Splicer")
    resleeved = ask("set-up", kept=[spent], draft=edited(form["draft"], splicer["edits"]))["changes"][0]["value"]
    assert fighter(resleeved).points == {"flex": 1}


def test_an_attack_that_a_sheet_prints_is_offered_once():
    pregen = ADA | {"weapons": [{"name": "Unarmed", "damage": "3d6", "printed": True}]}
    chips = control(ask("form", pregen, BO, draft={"do": "attack", "by": "Ada"}), "With")["options"]
    assert [(each["label"], each["hint"]) for each in chips] == [("Unarmed", "3d6")]


def test_gear_that_is_given_raises_figures_that_would_otherwise_be_final():
    printed = ADA | {"armor": {"energy": 14, "kinetic": 10}, "som_check": 60, "pools": {"vigor": 1}}

    def given(kind, gear):
        correction = item(ask("roster-menu", printed, about={"gear": kind, "id": gear}), "Ada")["step"]
        return fighter(ask("act", printed, step=correction)["fight"]["fighters"][0])

    assert given("worn", "helmet").stats.armor == {"energy": 16, "kinetic": 12}
    hardened = given("ware", "hardened-skeleton").stats
    assert (hardened.durability, hardened.checks["som"]) == (40, 70)
    assert given("ware", "neurachem").points == {"vigor": 3}


def test_a_weapon_that_changes_hands_leaves_its_owners_skill_behind():
    garrote = {"name": "Monowire Garrote", "damage": "3d10", "skill": 80}
    take = step("pick-up", "Ada", dropped_by="Bo")
    assert play(take, attack(weapon="Monowire Garrote"), bo={"dropped": [garrote]}).needed["attack"] == 15


def test_team_and_enemy_keep_their_colors_whoever_comes_first():
    rows = ask("view", BO | {"side": "Enemy"}, ADA | {"side": "Team"})["rows"]
    assert [row["color"] for row in rows] == ["orange", "blue"]


def test_the_sheet_says_what_a_swarm_takes():
    form = ask("form", ADA, THREATS["creeper"].fighter, draft={"do": "attack", "by": "Ada"})
    assert form["plans"][0]["damage"] == "1d6 against no armor. At most 1 against a swarm"


def test_a_second_armor_mod_and_a_heap_minigrenade_are_not_offered():
    data = ADA | {"worn": ["armor-coat", "impact"], "wielding": ["piston-spear"]}
    editor = set_up(fighter=data | {"wielding": [{"id": "piston-spear"}]})
    offered = {
        each["label"] for name in ("Add armor", "Single-use minigrenade") for each in control(editor, name)["options"]
    }
    assert {"Helmet", "Frag"} <= offered
    assert not {"Reactive", "HEAP"} & offered
    assert "one armor mod" in item(ask("roster-menu", data, about={"gear": "worn", "id": "reactive"}), "Ada")["refusal"]
    assert "one armor mod" in notes(set_up(fighter=ADA | {"worn": ["impact", "reactive"]}))
