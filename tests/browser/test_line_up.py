"""The line-up's distance, baggage and searches, and the orders beside the odds."""

import re

from playwright.sync_api import expect

from tests.browser.gm import PATIENCE_MS
from tests.browser.test_who_wins import ADA, THUG, finished, odds_of, sides

# A search's figure, with its margin unless that would reach past all or none.
FOUND = re.compile(r"~\d+%\s+±\d+|[<>]\d+%")


def the_verdict(gm):
    finished(gm)
    return sides(gm).first.locator("b").inner_text()


def undo_in_the_toast(gm):
    gm.touch(gm.button("Undo", gm.page.locator(".toast")))


def test_a_tap_on_the_chart_sets_the_distance_at_which_the_fight_is_made(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG)
    gm.tap("Line-up", "Distance")
    expect(gm.page.locator(".by-distance .point")).to_have_count(6, timeout=PATIENCE_MS)
    expect(gm.button("Start: 10 m")).to_have_attribute("aria-pressed", "true")
    gm.page.get_by_label("Meters").fill("far")
    expect(gm.page.locator(".who-wins")).to_contain_text("must be a number")
    gm.page.get_by_label("Meters").fill("35")
    expect(gm.page.locator(".by-distance .mark")).to_have_count(1)
    gm.tap("Start: 50 m")
    expect(gm.page.locator(".who-wins")).to_be_in_viewport(ratio=0.9)
    gm.reload()
    expect(gm.button("Distance")).to_contain_text("50 m apart")
    gm.tap("Make it a fight", "Open the fight")
    expect(gm.button("50 m")).to_have_attribute("aria-pressed", "true")
    assert gm.faults == []


def test_a_trauma_is_shown_and_can_be_left_behind_for_a_what_if(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA | {"traumas": 1}, THUG)
    gm.tap("Line-up")
    expect(gm.page.locator(".brings")).to_have_text("1 trauma: −10 on tests")
    gm.tap("Ada", "No traumas")
    expect(gm.page.locator(".brings")).to_have_text("what if: no traumas")
    gm.tap("Make it a fight")
    expect(gm.dialog).to_contain_text("Traumas: 1 → 0")


def test_a_tile_of_the_balance_has_a_margin_and_agrees_with_the_verdict_once_tapped(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG | {"melee": 55})
    gm.tap("Line-up", "Balance")
    expect(gm.page.locator(".grades b")).to_have_count(3)
    expect(gm.page.locator(".balance .spinner")).to_have_count(0, timeout=PATIENCE_MS)
    deadly = gm.button("Deadly")
    expect(deadly).to_contain_text(FOUND)
    gm.tap("Deadly")
    expect(gm.page.locator(".count").last).to_have_text(deadly.locator("b").inner_text())
    expect(deadly).to_have_attribute("aria-pressed", "true")
    expect(deadly).to_contain_text(the_verdict(gm))


def test_a_suggested_fight_takes_the_place_of_the_foes_until_it_is_undone(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG)
    gm.tap("Line-up", "Suggest a fight")
    deadly, foes = gm.page.locator(".suggestions .chip").last, gm.page.get_by_role("region", name="Enemy")
    expect(deadly.locator(".grade")).to_have_text("Deadly", timeout=PATIENCE_MS)
    expect(gm.page.locator(".suggestions .spinner")).to_have_count(0, timeout=PATIENCE_MS)
    expect(deadly).to_contain_text(FOUND)
    first = deadly.locator(".foes").inner_text()
    gm.touch(deadly)
    expect(deadly).to_have_attribute("aria-pressed", "true")
    expect(foes.locator(".unfold b")).to_have_text([each.split(" ×")[0] for each in first.split(", ")])
    undo_in_the_toast(gm)
    expect(foes.locator(".unfold b")).to_have_text(["Thug"])
    gm.tap("Show others")
    expect(deadly).to_contain_text(FOUND, timeout=PATIENCE_MS)
    expect(deadly.locator(".foes")).not_to_have_text(first)
    assert gm.faults == []


def test_orders_are_a_step_of_the_fight_but_only_a_what_if_in_the_line_up(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA, THUG)
    orders = gm.button("Orders")
    expect(orders).to_contain_text("Gang flees or gives up once it is losing.")
    gm.tap("Orders", "To the last")
    gm.reload()
    expect(orders).to_contain_text("Every side fights to the last.")
    gm.tap("Line-up", "Orders", "Holds pools")
    expect(orders).to_contain_text("Every side fights to the last. Enemy holds its pools back.")
    gm.tab("Log")
    expect(gm.page.locator("#log-pane")).to_contain_text("From now on, Gang fights to the last.")
    gm.tab("Odds")
    gm.tap("This fight", "Undo")
    expect(orders).to_have_text(re.compile(r"Gang flees or gives up once it is losing.\s*$"))
    assert gm.faults == []
