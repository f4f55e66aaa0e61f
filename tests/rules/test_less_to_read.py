"""Who rolls their own dice, and what the page leaves out or sums up."""

import pytest

from pyengine.views.controls import edited
from tests.rules.fights import ADA, BO
from tests.rules.test_set_up import ask, control, found, set_up

DI = {"name": "Di", "durability": 30}
PLAYER = DI | {"side": "Team", "own_dice": True, "pools": {"vigor": 3, "flex": 1}}
ROLLERS = "Who rolls their own dice"


def tapped(form, under, label, **request):
    edits = next(each["edits"] for each in control(form, under)["options"] if each["label"] == label)
    return ask("set-up", draft=edited(form["draft"], edits), **request)


def dice(form):
    return [each.get("own_dice") for each in form["step"]["fighters"]]


@pytest.mark.parametrize(
    ("given", "own_dice"),
    [
        ({}, True),
        ({"own_dice": False}, False),
        ({"side": "Enemy"}, None),
        ({"name": "Guard"}, None),
        ({"bot": True}, None),
        ({"pools": {"threat": 2}}, None),
    ],
)
def test_only_a_character_of_the_players_side_starts_with_their_own_dice(given, own_dice):
    assert dice(set_up(do="import", format="Notes", found=[found(DI | given)])) == [own_dice]
    assert dice(set_up(fighter={"side": "Team"} | DI | given)) == [own_dice]


def test_the_dice_follow_the_side_until_one_tap_chooses_them():
    preview = set_up(do="import", format="Notes", found=[found(DI), found(DI | {"name": "Eve"})])
    assert dice(tapped(preview, "Side", "Enemy")) == [None, None]
    assert dice(tapped(preview, ROLLERS, "Eve")) == [True, None]
    assert dice(tapped(preview, ROLLERS, "None of them")) == [None, None]
    assert dice(tapped(set_up(fighter=DI | {"side": "Team"}), "Dice", "Either way")) == [None]


@pytest.mark.parametrize(("saved", "given"), [(None, None), (True, None), (False, None), (False, True)])
def test_a_character_who_is_imported_again_keeps_their_dice(saved, given):
    again = found(DI | {"melee": 70, "own_dice": given}) | {"keeping": "theirs"}
    form = set_up(kept=[DI | {"side": "Team", "own_dice": saved}], do="import", format="Notes", found=[again])
    assert [(each["value"]["melee"], each["value"].get("own_dice")) for each in form["changes"]] == [(70, saved)]


def test_a_players_row_has_their_points_and_one_weapon():
    armed = {"wielding": ["knife"], "weapons": ["club"], "spent": {"vigor": 1}}
    rows = ask("view", PLAYER | armed, PLAYER | armed | {"name": "Ally", "own_dice": False})["rows"]
    player, npc = sorted(rows, key=lambda each: each["name"] != "Di")
    assert {each["label"]: each["value"] for each in player["pools"]} == {"Vigor": "2", "Flex": "1"}
    assert "stowed" not in player["weapons"]
    assert "pools" not in npc
    assert "stowed" in npc["weapons"]


def test_a_test_offers_the_rollers_own_skills_and_nobody_elses():
    skills = {"know:art": 40, "infosec": 80, "guns": 90, "program": 60, "research": 50}
    party = DI | {"skills": skills}, BO | {"skills": {"know:law": 70}}
    form = ask("form", *party, draft={"do": "test", "targets": ["Di"]})
    assert [each["label"] for each in control(form, "Di is best at")["options"]] == ["Infosec", "Program", "Research"]
    rest = [each["label"] for each in control(form, "Another test")["options"]]
    assert rest[:2] == ["Guns", "Know: Art"]
    assert "Know: Law" not in rest


def test_what_befalls_several_alike_is_said_once():
    burning = {"do": "effect", "targets": ["Ada", "Bo"], "effect": {"id": "burning"}}
    entry = ask("act", ADA, BO, step=burning)["entry"]
    assert entry["headline"] == "Ada and Bo catch fire."


def test_recharge_is_in_view_once_a_point_is_spent():
    def in_view(who):
        groups = ask("menu", who, BO, name="Di")["groups"]
        return {each["label"] for group in groups if not group.get("folded") for each in group["items"]}

    assert in_view(PLAYER | {"spent": {"vigor": 1}}) - in_view(PLAYER | {"short_recharges": 1}) == {"Recharge"}


def test_a_go_is_told_in_the_order_of_its_steps():
    shooter = DI | {"ranged": ["holdout"], "conditions": ["prone"]}
    shot = {"do": "shoot", "by": "Di", "targets": ["Bo"], "weapon": "holdout"}
    stand, cover = {"do": "stand", "by": "Di"}, {"do": "take-cover", "by": "Di", "cover": "minor"}

    def told(*steps):
        return ask("act", shooter, BO, step={"do": "go", "steps": steps})["entry"]["headline"]

    assert told(cover, shot, stand).startswith("Di takes minor cover. ")
    assert told(cover, shot, stand).endswith(" Di stands up.")
