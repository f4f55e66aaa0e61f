"""What the page says is true, and tells like things apart."""

import re

from playwright.sync_api import expect

from tests.browser.test_saving import with_fight
from tests.rules.test_together import GANG, TEAM
from tests.rules.test_true_messages import DYING, GRENADES, fight_of


def from_the_menu(gm, *names):
    gm.tap("Menu")
    gm.choose(*names)


def test_a_point_chosen_for_one_roller_is_not_spent_by_the_side(gm, host):
    pools = {"side": "Team", "pools": {"insight": 1}}
    with_fight(gm, host, fight_of(pools, pools))
    gm.more("Ada", "Test…")
    gm.choose("Add 20")
    gm.unfold("More options")
    gm.choose("Team", "Roll", "Done")
    gm.tap("More")
    expect(gm.dialog).to_contain_text(re.compile(r"Insight\s*1/1"))


def test_live_grenades_are_told_apart(gm, host):
    with_fight(gm, host, fight_of(live_grenades=GRENADES))
    lines = gm.page.get_by_role("list", name="Live grenades").get_by_role("listitem")
    expect(lines).to_contain_text(["#1, near Bo", "#2, near Cy and 2 more", "#3, stuck to Cy", "#4, near nobody"])
    gm.more("Bo", "Throw Frag #2 back")
    expect(gm.title).to_have_text("Bo throws the Frag #2 back")


def test_each_offer_names_its_check(gm, host):
    with_fight(gm, host, fight_of(bo={"pools": {"vigor": 2}, "som": 15, "wound_threshold": 5, "own_dice": True}))
    gm.more("Bo", "Harm")
    gm.fill(Damage=6)
    gm.choose("Shock", "Roll")
    gm.key_in("Bo’s wound check", "81")
    gm.key_in("Bo’s check against shock", "82")
    expect(gm.dialog.locator(".offer small")).to_have_text(
        ["Bo’s wound check, 1 Vigor", "Bo’s check against shock, 1 Vigor"]
    )


def test_a_stowed_weapon_is_marked_and_one_tap_from_an_attack(gm, host):
    with_fight(gm, host, fight_of({"weapons": ["diamond-axe"]}))
    expect(gm.row("Ada")).to_contain_text("Unarmed · stowed: Diamond Axe")
    gm.tap("Attack")
    expect(gm.button("Unarmed", gm.dialog)).to_have_attribute("aria-pressed", "true")
    gm.close()
    gm.tap("Draw and attack")
    gm.choose("Touch only", "Roll", "Done")
    expect(gm.row("Ada").locator(".weapons")).to_have_text("Diamond Axe")
    gm.reload()
    gm.tap("Undo")
    expect(gm.button("Draw and attack")).to_be_visible()


def test_skip_time_agrees_with_the_row_and_ends_the_effect(gm, host):
    stunned = {"conditions": ["stunned"], "until": {"stunned": 60}}
    with_fight(gm, host, fight_of({"effects": [{"name": "Slowed", "until": 6}]}, stunned))
    expect(gm.row("Ada")).to_contain_text("Slowed · 5 turns")
    expect(gm.row("Bo")).to_contain_text("stunned · 2 min 57 s")
    from_the_menu(gm, "Skip time…")
    expect(gm.button("Bo: Stunned", gm.dialog)).to_contain_text("2 min 57 s")
    gm.choose("Ada: Slowed", "Skip", "Done")
    expect(gm.row("Ada")).not_to_contain_text("Slowed")


def test_best_options_says_whom_it_drops(gm, host):
    with_fight(gm, host, fight_of())
    gm.tap("Attack")
    gm.unfold("More options")
    gm.choose("Several targets", "Cy", "Best options")
    expect(gm.dialog.locator("header")).to_contain_text("Ada against Bo, not counting Cy")
    expect(gm.dialog.locator(".ranking li").first).to_contain_text("leaves out Cy")


def test_a_group_that_moves_on_is_titled_so(gm, host):
    sure = {"wielding": [{"name": "Ray", "damage": "500", "printed": True, "skill": 99, "traits": ["auto-hit"]}]}
    with_fight(gm, host, {"fighters": [*(each | sure for each in GANG), *TEAM]})
    gm.tap("Attack")
    gm.choose("Roll")
    expect(gm.title).to_have_text("Thug 1 and 2 attack Ada and Bo")


def test_undo_names_the_end_of_a_turn_and_stabilizing(gm, host):
    fight = fight_of({"initiative_roll": 6, "skills": {"medicine:paramedic": 50}}, DYING, current="Ada")
    fight["fighters"][2]["initiative_roll"] = 1
    with_fight(gm, host, fight)
    gm.more("Ada", "Stabilize")
    expect(gm.title).to_have_text("Ada stabilizes Bo")
    gm.choose("Roll", "Next")
    undo = gm.page.get_by_role("button", name=re.compile("^Undo in"), include_hidden=True)
    expect(undo).to_have_attribute("aria-label", re.compile("On to Cy$"))
    gm.tap("Next")
    expect(undo).to_have_attribute("aria-label", re.compile("End of the turn$"))


def test_a_fight_ends_when_its_last_foe_leaves(gm, host):
    with_fight(gm, host, fight_of(turn=2))
    ending = gm.page.get_by_role("region", name="The fight is over")
    from_the_menu(gm, "Remove…", "Enemy", "Remove 2 fighters")
    gm.reload()
    expect(ending).to_contain_text("Team is left standing")
    expect(gm.button("Next fight")).to_be_visible()
    gm.tap("Undo")
    expect(ending).to_have_count(0)
