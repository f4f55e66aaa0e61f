"""Falls, vacuum, objects, improvised weapons and rest on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.asyncs import meet_the_gang

HURT = {"Ada": {"damage": 20, "wounds": 2}, "Cy": {"damage": 12, "wounds": 1}}


def test_a_fall_takes_a_height_and_half_the_armor(gm, host):
    meet_the_gang(gm, host)
    gm.more("Rat", "A fall…")
    gm.choose("8 m", "Enter dice")
    gm.key_in("Rat’s damage", 6)
    expect(gm.line).to_have_text("Rat hits the ground for 4 damage.")


def test_ten_minutes_in_vacuum_spare_only_the_shell(gm, host):
    meet_the_gang(gm, host, environment="vacuum")
    gm.tap("Menu")
    gm.choose("Skip time…", "10 minutes", "Roll")
    expect(gm.dialog).to_contain_text("too long without air")
    gm.choose("Done")
    expect(gm.row("Rat")).to_contain_text("dead")
    expect(gm.row("Cy")).not_to_contain_text("dead")


def test_a_melee_in_microgravity_offers_the_free_fall_test(gm, host):
    meet_the_gang(gm, host, gravity=0)
    gm.more("Ada", "Attack")
    gm.choose("Free Fall test", "Enter dice")
    gm.key_in("Ada’s attack", "98")
    gm.key_in("Ada’s test to stay in place", "90")
    expect(gm.line).to_contain_text("Ada drifts out of position")


def test_a_door_is_a_target_and_a_shot_goes_through_it(gm, host):
    meet_the_gang(gm, host)
    gm.tap("Menu")
    gm.choose("An object…", "Add")
    gm.select("Door")
    gm.tap("Attack")
    expect(gm.dialog).to_contain_text("1d10+2 against 8 armor")
    gm.close()
    gm.more("Bo", "Shoot")
    gm.unfold("More options")
    gm.pick("Through", "Door")
    expect(gm.dialog).to_contain_text("against 11 armor")


def test_an_improvised_weapon_takes_two_taps_and_stays_behind(gm, host):
    meet_the_gang(gm, host)
    gm.more("Ada", "Attack")
    gm.taps = 0
    gm.unfold("More options")
    gm.choose("Wrench")
    assert gm.taps == 2
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "98")
    gm.choose("Done")
    expect(gm.row("Ada")).to_contain_text("Wrench")
    gm.tap("Menu")
    gm.choose("Next fight", "Go on")
    expect(gm.row("Ada")).to_contain_text("Knife")
    expect(gm.row("Ada")).not_to_contain_text("Wrench")


def test_a_rest_takes_four_taps_and_is_one_undo(gm, host):
    meet_the_gang(gm, host, HURT, turn=7, settings={"static_damage": True})
    gm.taps = 0
    gm.tap("Menu")
    gm.choose("Rest…")
    expect(gm.dialog).to_contain_text("Ada: 20 damage and 2 wounds · about 8 days")
    gm.choose("3 days", "Roll")
    assert gm.taps == 4
    expect(gm.dialog).to_contain_text("3 days pass")
    gm.choose("Done")
    expect(gm.row("Ada")).to_contain_text("0/35")
    expect(gm.page.get_by_role("heading", name="Turn 1")).to_be_visible()
    gm.tap("Undo")
    expect(gm.row("Ada")).to_contain_text("20/35")
    expect(gm.page.get_by_role("heading", name="Turn 7")).to_be_visible()


@pytest.mark.parametrize(
    ("word", "rule"),
    [
        ("intimidate", "Provoke"),
        ("door", "Door"),
        ("falling", "Falling"),
        ("healing", "Rest and healing"),
        ("psychosurgery", "Left to the GM"),
    ],
)
def test_the_rules_tab_finds_each_by_a_gms_word(gm, word, rule):
    gm.tab("Rules")
    gm.page.get_by_label("Search the rules").fill(word)
    expect(gm.page.locator("#rule-results .rule").first).to_contain_text(rule)
