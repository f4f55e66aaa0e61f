"""What decided it, and Watch a fight."""

import re

from playwright.sync_api import expect

from tests.browser.gm import PATIENCE_MS
from tests.browser.test_who_wins import ADA, GANG, THUG, answered, odds_of


def test_the_answer_says_what_decided_it_and_that_there_is_no_map(returning_gm, host):
    gm = returning_gm
    odds_of(gm, host, ADA | {"durability": 400, "pools": {"vigor": 2}}, *GANG)
    answered(gm)
    expect(gm.page.locator(".dealers li")).to_have_count(2)
    expect(gm.page.locator(".decided")).to_contain_text(re.compile(r"Thug ×3.*any Thug.*Team <?\d of 2", re.DOTALL))
    expect(gm.page.locator(".fates thead")).to_contain_text("Flees", timeout=PATIENCE_MS)
    expect(gm.page.locator(".no-map")).to_contain_text("This fight has no map")
    gm.tap("Set a distance")
    expect(gm.page.locator(".dialog.form")).to_be_visible()


def test_a_fight_is_watched_a_go_at_a_time_and_the_real_one_is_untouched(returning_gm, host):
    gm, page = returning_gm, returning_gm.page
    odds_of(gm, host, ADA | {"at": [0, 0]}, ADA | {"name": "Bo", "side": "Gang", "at": [30, 0]}, THUG | {"at": [32, 4]})
    expect(page.locator(".watch-buttons button").last).to_be_enabled(timeout=PATIENCE_MS)
    expect(page.locator(".no-map")).to_have_count(0)
    gm.tap("Watch a fight")
    heading, turn = page.locator(".beat h3"), page.locator(".turn-picker b")
    expect(page.locator(".watch header p")).to_have_text(re.compile(r"Fight \d+ of [\d,]+"))

    def drawn(part):
        return page.locator(f".replay {part}").evaluate_all("all => all.map((each) => each.outerHTML)")

    ground, tokens = drawn(".grid"), drawn(".token")
    gm.choose("Next")
    expect(heading).to_have_text("Initiative")
    page.keyboard.press("ArrowRight")
    expect(turn).to_have_text("Turn 1")
    expect(heading).to_contain_text(re.compile("Ada|Bo|Thug"))
    gm.choose("Back")
    expect(heading).to_have_text("Initiative")
    page.get_by_label("Go to").select_option("End")
    verdict = page.locator(".said").last
    expect(verdict).to_have_text(re.compile(r"(Team|Gang) wins in \d+ turns?\."))
    assert drawn(".grid") == ground
    assert drawn(".token") != tokens
    winner = verdict.inner_text().split()[0]
    gm.touch(page.locator(".story .button"))
    expect(turn).to_have_text("Start")
    page.get_by_label("Go to").select_option("End")
    expect(verdict).to_contain_text({"Team": "Gang", "Gang": "Team"}[winner])
    gm.back()
    expect(page.locator(".watch")).to_have_count(0)
    expect(gm.button("Undo")).to_be_disabled()
    gm.tab("Fight")
    expect(gm.row("Ada")).to_contain_text("0/40")
