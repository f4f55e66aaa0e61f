import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_attack import charge
from tests.browser.tour import LONG_NAME, nine_fighters


def test_nine_fighters_fit_on_one_screen(returning_gm, host):
    gm = returning_gm
    nine_fighters(gm, host)
    # Until the fight is under way, the chips for its start take the room of one row.
    gm.tap("Next")
    for row in gm.page.locator(".fighter").all():
        expect(row).to_be_in_viewport(ratio=0.99)
        expect(row).to_contain_text("stunned · 2")
    gm.select(LONG_NAME)
    gm.tap("Attack")
    expect(gm.dialog.get_by_text("More options")).to_be_in_viewport(ratio=0.99)


def test_a_laptop_shows_the_fight_beside_the_log(new_gm, host):
    gm = new_gm(viewport={"width": 1280, "height": 800}, is_mobile=False)
    gm.visit(host.url)
    gm.start_sample()
    assert gm.row("Ada").bounding_box()["x"] + 400 < gm.page.locator(".log-entry").bounding_box()["x"]


def test_back_closes_one_dialog_at_a_time_and_a_modifier_opens_its_rule(sample, host):
    charge(sample)
    sample.unfold("How this was worked out")
    sample.touch(sample.dialog.get_by_role("link", name="Reach +10"))
    expect(sample.dialog).to_contain_text("The higher score gets the difference")
    sample.back()
    expect(sample.dialog.get_by_role("link", name="Reach +10")).to_be_visible()
    sample.back()
    expect(sample.dialog).to_have_count(0)
    assert sample.page.url == host.url


def test_back_from_another_tab_returns_to_the_fight(sample):
    sample.tap("Menu")
    sample.choose("Saved fights")
    expect(sample.page).to_have_url(re.compile("#roster$"))
    sample.tab("Rules")
    sample.touch(sample.page.locator(".contents a").last)
    sample.tab("Roster")
    sample.tap("New fight")
    expect(sample.title).to_have_text("New fight")
    sample.back()
    expect(sample.dialog).to_have_count(0)
    sample.tab("Fight")
    expect(sample.page).not_to_have_url(re.compile("#r"))
    sample.tab("Log")
    expect(sample.page).to_have_url(re.compile("#log$"))
    sample.back()
    expect(sample.row("Ada")).to_be_visible()


def test_the_rules_read_and_search_without_the_engine(new_gm, own_host):
    gm = new_gm()
    own_host.missing.add("pyodide-wasm.bin")
    gm.page.goto(own_host.url + "#rule-shock")
    expect(gm.page.locator("#rule-shock")).to_be_in_viewport()
    gm.page.get_by_label("Search the rules").fill("garrote 3d10")
    expect(gm.page.locator(".rule:visible")).to_have_count(1)
    gm.page.get_by_label("Search the rules").fill("charging")
    expect(gm.page.locator("#rule-charging")).to_contain_text("−10, +1d6")


def test_a_switch_on_the_rules_tab_is_an_action_like_any_other(sample):
    sample.tap("Rules")
    switch = sample.page.get_by_role("checkbox", name="Static damage")
    sample.touch(switch)
    expect(sample.page.locator("#announcer")).to_contain_text("Static damage: off → on.")
    sample.tap("Undo")
    expect(switch).not_to_be_checked()


def test_the_screen_stays_awake_during_a_fight(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script("""WakeLock.prototype.request = async () => {
        window.awake = true;
        return { release() {} };
    }""")
    gm.visit(host.url)
    assert gm.page.evaluate("window.awake") is None
    gm.start_sample()
    assert gm.page.evaluate("window.awake") is True


@pytest.mark.parametrize(("system", "other"), [("dark", "Light"), ("light", "Dark")])
def test_the_theme_follows_the_system_until_one_is_chosen(returning_gm, host, system, other):
    colors = {"dark": "rgb(14, 17, 22)", "light": "rgb(243, 245, 247)"}
    gm = returning_gm
    gm.page.emulate_media(color_scheme=system)
    gm.visit(host.url)
    expect(gm.page.locator("body")).to_have_css("background-color", colors[system])
    gm.tap("Menu")
    gm.unfold("Less often")
    gm.choose(other)
    gm.reload()
    expect(gm.page.locator("body")).to_have_css("background-color", colors[other.lower()])
