"""A GM at a laptop: keys and clicks mixed, and where the focus goes."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm import DOUBLE_TAP_SECONDS


@pytest.fixture
def laptop(gm_at_a_laptop, host):
    """The sample fight, started from the keyboard."""
    gm = gm_at_a_laptop
    gm.visit(host.url)
    gm.button("Start the sample fight").press("Enter")
    expect(gm.row("Ada")).to_be_visible()
    yield gm
    assert gm.faults == []


def click(gm, name):
    gm.settle()
    gm.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
    gm.button(name, gm.dialog).click()


def up_to_the_defense(gm):
    """Ada rolls a critical 66, which no defense of 50 can beat."""
    gm.button("Attack").press("Enter")
    gm.button("Enter dice", gm.dialog).press("Enter")
    expect(gm.title).to_have_text("Ada’s attack")
    gm.page.keyboard.type("66")
    expect(gm.title).to_have_text("Dock guard’s defense")


def expect_a_critical_of_two(gm):
    """The dice came to 2: doubled with the sword's +2, less 4 armor."""
    expect(gm.line).to_contain_text("for 4 damage")


@pytest.mark.parametrize("by", ["click", "key"])
def test_enter_takes_a_typed_sum_after_roll_this_one(laptop, by):
    up_to_the_defense(laptop)
    if by == "click":
        click(laptop, "Roll this one")
    else:
        laptop.button("Roll this one", laptop.dialog).press("Enter")
    expect(laptop.title).to_have_text("Ada’s damage")
    laptop.page.keyboard.type("2\n")
    expect_a_critical_of_two(laptop)


def test_enter_takes_a_clicked_digit_but_presses_a_key_that_was_tabbed_to(laptop):
    up_to_the_defense(laptop)
    laptop.page.keyboard.type("98")
    expect(laptop.title).to_have_text("Ada’s damage")
    laptop.button("7", laptop.dialog).press("Enter")
    expect(laptop.dialog.locator("output .sum")).to_have_text("7")
    click(laptop, "Erase")
    click(laptop, "2")
    laptop.page.keyboard.press("Enter")
    expect_a_critical_of_two(laptop)


def test_roll_and_then_done_are_one_tab_away_and_the_options_follow(laptop):
    keys = laptop.page.keyboard
    expect(laptop.button("Attack")).to_be_focused()
    keys.press("Enter")
    expect(laptop.title).to_be_focused()
    for name in ("Roll", "Best options", "Close"):
        keys.press("Tab")
        expect(laptop.button(name, laptop.dialog)).to_be_focused()
    laptop.button("Enter dice", laptop.dialog).press("Enter")
    expect(laptop.title).to_have_text("Ada’s attack")
    keys.type("98")
    expect(laptop.line).to_have_text("Ada misses Dock guard.")
    keys.press("Tab")
    expect(laptop.button("Done", laptop.dialog)).to_be_focused()


def test_the_focus_stays_near_a_button_that_goes_away(laptop):
    up_to_the_defense(laptop)
    laptop.page.keyboard.press("Escape")
    expect(laptop.button("Attack")).to_be_focused()
    laptop.button("Add fighters").press("Enter")
    expect(laptop.page.locator("#roster-pane :focus")).to_be_visible()
