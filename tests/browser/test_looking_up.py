"""Searching the Rules tab, and reading the ranking and the log."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import AXE, VIOLATIONS
from tests.browser.test_attack import charge


@pytest.fixture
def reader(new_gm, own_host):
    """A GM on the Rules tab, whose engine has failed to start."""
    gm = new_gm(service_workers="block")
    own_host.missing.add("engine-worker.js")
    gm.page.goto(own_host.url)
    expect(gm.page.locator("#fight")).to_contain_text("The rules engine did not start")
    # Without an engine the page never settles, so these tests do not wait for that.
    gm.button("Rules").press("Enter")
    return gm


def search(gm, query):
    """The titles of the rules on show, in order."""
    gm.page.get_by_label("Search the rules").fill(query)
    titles = "rules => rules.map((rule) => rule.querySelector('h4, b').textContent)"
    return gm.page.locator("#reference .rule:visible").evaluate_all(titles)


def test_a_search_leads_with_the_rules_that_are_named_for_it(reader):
    for query in ("grapple", "Grappling", "grappli"):
        assert set(search(reader, query)[:3]) == {"Taking hold", "Holding and being held", "Breaking free"}
    assert "Swarms and minimum damage" in search(reader, "grapple")
    firsts = {"reach": "Reach", "swords": "Monofilament Sword", "knife": "Knife", "escaping": "Breaking free"}
    assert {query: search(reader, query)[0] for query in firsts} == firsts


def test_a_part_of_a_word_finds_the_rule_and_marks_the_word(reader):
    for query, title, word in (("spraye", "Sprayer", "Sprayer"), ("filament", "Monofilament Sword", "Monofilament")):
        assert title in search(reader, query)[:3]
        assert word in reader.page.locator("mark").all_inner_texts()
    # The inside of a word counts for least.
    titles = search(reader, "arm")
    assert titles.index("Armor") < titles.index("Swarms and minimum damage")


def test_the_roster_and_the_pickers_find_a_part_of_a_word_or_its_plural(gm):
    wanted = {"spray": "Sprayer", "filament sw": "Monofilament Sword", "swords": "Monofilament Sword"}
    gm.tab("Roster")
    for query, name in wanted.items():
        gm.page.get_by_role("searchbox", name="Search your roster").fill(query)
        expect(gm.listing(name)).to_be_visible()
    gm.new_fighter()
    gm.choose("Add a weapon")
    for query in ("filament sw", "swords"):
        gm.dialog.get_by_role("searchbox").fill(query)
        expect(gm.dialog.get_by_text(wanted[query], exact=True)).to_be_visible()


def test_every_rule_is_found_first_by_its_title_and_all_go_back_to_their_places(reader):
    before = reader.page.locator("#reference").inner_html()
    titles = search(reader, "")
    assert len(titles) > 100
    firsts = """(box, titles) => titles.map((title) => {
        box.value = title;
        box.dispatchEvent(new Event("input"));
        return document.querySelector("#rule-results .rule").querySelector("h4, b").textContent;
    })"""
    assert reader.page.get_by_label("Search the rules").evaluate(firsts, titles) == titles
    assert search(reader, "<b>xyzzy") == []
    expect(reader.page.get_by_text("Nothing in the rules matches that.")).to_be_visible()
    search(reader, "")
    assert reader.page.locator("#reference").inner_html() == before


def test_the_match_is_marked_readably_in_both_themes(reader):
    search(reader, "swords")
    assert {mark.lower() for mark in reader.page.locator("mark").all_inner_texts()} == {"sword"}
    search(reader, "reach")
    reader.page.evaluate(AXE)
    for theme in ("dark", "light"):
        reader.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        assert reader.page.evaluate(VIOLATIONS) == []


def test_a_weapons_traits_open_their_rules_and_keep_the_search(reader):
    dead = "links => links.filter((link) => !document.querySelector(link.hash)).map((link) => link.hash)"
    assert reader.page.locator("#reference .traits a").evaluate_all(dead) == []
    for trait, says in (("Two-handed", "held in one hand"), ("Armor-piercing", "Armor-piercing halves it")):
        search(reader, "diamond axe")
        reader.page.get_by_role("link", name=trait).press("Enter")
        expect(reader.dialog).to_contain_text(says)
        reader.page.keyboard.press("Escape")
        expect(reader.dialog).to_have_count(0)
        expect(reader.page.locator(".rule:visible")).to_have_count(1)


def test_a_switch_works_among_the_results(sample):
    sample.tab("Rules")
    assert search(sample, "static damage")[0] == "Static damage"
    sample.touch(sample.page.get_by_role("checkbox", name="Static damage"))
    expect(sample.page.locator("#announcer")).to_contain_text("Static damage: off → on.")


def test_a_new_goal_shows_its_best_option_first(sample):
    sample.tap("Attack")
    sample.choose("Best options")
    lines = sample.dialog.locator(".ranking li")
    lines.last.scroll_into_view_if_needed()
    expect(lines.first).not_to_be_in_viewport()
    sample.touch(sample.dialog.locator(".goals [aria-pressed=false]").first)
    expect(lines.first).to_be_in_viewport(ratio=0.99)


def test_the_copied_log_says_who_is_up_without_a_next_before_each(sample):
    sample.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    charge(sample)
    sample.choose("Done")
    sample.tap("Initiative")
    sample.choose("Roll")
    sample.tap("Next", "Next")
    sample.reload()
    sample.tab("Log")
    sample.tap("Copy as text")
    expect(sample.page.locator(".toast")).to_contain_text("copied")
    log = sample.page.evaluate("navigator.clipboard.readText()")
    assert "Next" not in log
    assert len(re.findall(r"(?m)^Up now: .+\.$", log)) == 2
    assert "\n  Ada hits Dock guard for 11 damage" in log
