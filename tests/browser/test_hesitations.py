"""Doing a thing to several at once, and what must not make a GM stop and look twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.horrors import HORRORS, TEAM, meet_the_horrors
from tests.browser.test_gm_tools import from_the_menu, needs_no_scrolling
from tests.browser.test_saving import with_fight

FALLEN = {"name": "Di", "side": "Exsurgents", "durability": 30, "conditions": ["unconscious"]}


@pytest.fixture
def crowd(returning_gm, host):
    meet_the_horrors(returning_gm, host, FALLEN)
    yield returning_gm
    assert returning_gm.faults == []


@pytest.fixture
def laptop(new_gm, host):
    gm = new_gm(has_touch=False, is_mobile=False, viewport={"width": 1280, "height": 800})
    meet_the_horrors(gm, host)
    gm.wait_for_mark("engine-ready")
    yield gm
    assert gm.faults == []


def press(gm, *keys):
    for key in keys:
        gm.settle()
        gm.page.keyboard.press(key)
    gm.settle()


def test_harm_reaches_a_side_and_is_one_undo(crowd):
    gm = crowd
    from_the_menu(gm, "Direct harm", "Team")
    gm.fill(Damage=5)
    gm.choose("Apply")
    gm.close()
    expect(gm.page.locator(".fighter .figures b")).to_have_text(["5", "19", "5", "0", "0", "0"])
    gm.tap("Undo")
    expect(gm.page.locator(".fighter .figures b")).to_have_text(["0", "14", "0", "0", "0", "0"])


def test_a_condition_begins_and_ends_for_a_selection(crowd):
    gm = crowd
    stunned = gm.page.locator(".fighter", has_text="stunned").locator(".name")
    from_the_menu(gm, "A condition…", "Stunned", "Apply")
    expect(gm.dialog.get_by_role("alert")).to_have_text("Choose at least one fighter.")
    gm.choose("Team", "Bo", "Troll")
    gm.fill(Turns=2)
    gm.choose("Apply", "Done")
    expect(stunned).to_have_text(["Ada", "Cy", "Troll"])
    expect(gm.row("Cy")).to_contain_text("stunned · 2")
    from_the_menu(gm, "A condition…", "Stunned", "Ends", "Team", "End it", "Done")
    expect(stunned).to_have_text(["Troll"])


def test_an_effect_goes_on_a_side(crowd):
    gm = crowd
    from_the_menu(gm, "Add an effect…", "On fire", "Exsurgents", "Add", "Done")
    expect(gm.page.locator(".fighter", has_text="On fire").locator(".name")).to_have_text(["Troll", "Jelly", "Di"])


def test_the_fallen_or_a_side_are_removed_at_once(crowd):
    gm = crowd
    names = gm.page.locator(".fighter .name")
    from_the_menu(gm, "Remove…", "The fallen", "Remove 1 fighter")
    expect(names).to_have_text(["Ada", "Bo", "Cy", "Troll", "Jelly"])
    if gm.dialog.count():
        gm.close()
    from_the_menu(gm, "Remove…", "Team", "Remove 3 fighters")
    expect(names).to_have_text(["Troll", "Jelly"])
    gm.reload()
    if gm.dialog.count():
        gm.close()
    gm.tap("Undo")
    expect(names).to_have_count(5)


def test_no_two_chips_of_an_attack_or_a_shot_share_a_name(crowd):
    gm = crowd
    for name, action in (("Ada", "Attack"), ("Troll", "Attack"), ("Bo", "Shoot")):
        gm.more(name, action)
        labels = gm.dialog.locator("section .chip > span").all_inner_texts()
        assert len(labels) == len(set(labels)) > 8, labels
        gm.close()


def test_target_chips_show_who_is_hurt_and_keep_allies_apart(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [*TEAM, HORRORS[0] | {"damage": 9, "conditions": ["prone"]}]})
    gm.more("Ada", "Attack")
    targets = gm.dialog.get_by_role("group", name="Target", exact=True)
    expect(targets.locator(".chip")).to_have_text(["Troll 9/60 prone", "Bo 14/60", "Cy"])
    expect(targets.get_by_role("group", name="Allies").locator(".chip")).to_have_text(["Bo 14/60", "Cy"])


def test_in_a_crowd_allies_and_the_fallen_are_folded_away(crowd):
    gm = crowd
    gm.more("Ada", "Attack")
    expect(gm.dialog.get_by_role("group", name="Target", exact=True).locator(".chip")).to_have_text(["Troll", "Jelly"])
    gm.unfold("More options")
    gm.choose("Bo", under="Allies and the fallen")
    expect(gm.dialog.locator(".needs span")).to_have_text(["Ada", "Bo"])


def test_menus_have_the_common_in_view_and_the_rare_one_tap_away(sample):
    gm = sample
    for opener, common, rare in (
        ("More", ("Attack", "Full defense", "Edit the sheet"), ("Coat", "+5 SOM skills", "Share", "Leave the fight")),
        ("Menu", ("Test…", "End the turn", "Next fight"), ("Export a scenario", "Rename")),
    ):
        gm.tap(opener)
        for name in common:
            expect(gm.button(name, gm.dialog)).to_be_in_viewport()
        for name in rare:
            expect(gm.button(name, gm.dialog)).to_have_count(0)
        assert opener == "Menu" or needs_no_scrolling(gm)
        gm.unfold("Less often")
        for name in rare:
            expect(gm.button(name, gm.dialog)).to_be_visible()
        gm.close()


def test_the_rarest_switches_are_folded_and_still_saved(sample):
    gm = sample
    from_the_menu(gm, "Table settings")
    expect(gm.button("Modifiers are capped", gm.dialog)).to_have_count(0)
    gm.unfold("Rulings and colors")
    gm.choose("Modifiers are capped", "Save")
    from_the_menu(gm, "Table settings")
    gm.unfold("Rulings and colors")
    expect(gm.button("Modifiers are capped", gm.dialog)).to_have_attribute("aria-pressed", "false")


def test_a_long_name_leaves_the_roll_in_the_keypads_title(returning_gm, host):
    gm = returning_gm
    name = "Wolfgang Maximilian Okonkwo-Halvorsen of Titan 2"
    with_fight(gm, host, {"fighters": [TEAM[0] | {"name": name}, HORRORS[0]]})
    gm.more(name, "Attack")
    gm.choose("Enter dice")
    for question, keys in ((f"{name}’s attack", "12"), ("Troll’s defense", "99")):
        assert gm.title.evaluate("title => title.scrollHeight <= title.clientHeight + 1")
        gm.key_in(question, keys)
    expect(gm.title).to_have_text(f"{name}’s damage")
    assert gm.title.evaluate("title => title.scrollHeight <= title.clientHeight + 1")


def test_on_a_laptop_the_sheet_is_beside_the_list_and_keys_run_a_turn(laptop):
    gm = laptop
    shown_key = "button => getComputedStyle(button, '::after').content"
    assert '"A"' in gm.button("Attack").evaluate(shown_key)
    press(gm, "ArrowDown", "ArrowDown")
    expect(gm.row("Cy")).to_have_attribute("aria-pressed", "true")
    press(gm, "a")
    expect(gm.title).to_have_text("Cy attacks")
    fighters = gm.page.locator("#fight").bounding_box()
    assert gm.dialog.bounding_box()["x"] >= fighters["x"] + fighters["width"]
    press(gm, "d", "9", "8")
    expect(gm.line).to_have_text("Cy misses Troll.")
    press(gm, "u")
    expect(gm.dialog).to_have_count(0)
    expect(gm.page.locator("#log-pane")).not_to_contain_text("Cy misses")
    press(gm, "y")
    expect(gm.page.locator("#log-pane")).to_contain_text("Cy misses")
    press(gm, "a", "r")
    expect(gm.line).to_contain_text("Troll")
    press(gm, "Escape", "m")
    expect(gm.title).to_have_text("Cy")
    # Keys that are typed into a field are text.
    gm.button("Add an effect…", gm.dialog).press("Enter")
    gm.dialog.get_by_label("Or one of your own").press_sequentially("Drunk")
    expect(gm.dialog.get_by_label("Or one of your own")).to_have_value("Drunk")
    press(gm, "Escape", "n")
    expect(gm.title).to_have_text("Initiative")
