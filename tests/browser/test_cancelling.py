"""What the page says after an action is dropped is true."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_attack import charge


def toast(gm):
    return gm.page.locator(".toast")


def roll_initiative(gm):
    gm.tap("Initiative")
    gm.choose("Roll")
    expect(gm.button("Next")).to_be_visible()


def add_a_player(gm):
    gm.new_fighter()
    gm.fill(Name="Berk", Melee=60, Fray=50, Durability=35)
    gm.unfold("Side and notes")
    gm.choose("Player", "Add")


@pytest.mark.parametrize("way_out", ["Back", "Close"])
def test_leaving_a_reopened_result_says_that_it_stands(sample, way_out):
    charge(sample)
    sample.choose("Done")
    sample.touch(sample.ticker)
    for question in ("Dock guard’s wound check", "Ada’s damage", "Dock guard’s defense", "Ada’s attack"):
        sample.choose("Back")
        expect(sample.title).to_have_text(question)
    sample.choose(way_out)
    expect(toast(sample)).to_contain_text("Change cancelled. The earlier result stands.")
    expect(sample.row("Dock guard")).to_contain_text("11/30")

    sample.tap("Resume")
    sample.key_in("Ada’s attack", "98")
    expect(sample.line).to_have_text("Ada misses Dock guard.")
    expect(sample.row("Dock guard")).to_contain_text("0/30")


def test_leaving_a_new_attack_says_that_nothing_was_applied(sample):
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "45")
    expect(sample.title).to_have_text("Dock guard’s defense")
    sample.choose("Close")
    expect(toast(sample)).to_contain_text("Cancelled. Nothing was applied.")
    expect(sample.row("Dock guard")).to_contain_text("0/30")


def test_leaving_a_newcomers_initiative_adds_them_to_neither_the_fight_nor_the_roster(sample):
    roll_initiative(sample)
    add_a_player(sample)
    expect(sample.title).to_have_text("Berk’s Initiative")
    sample.reload()
    expect(sample.title).to_have_text("Berk’s Initiative")
    sample.choose("Close")
    expect(toast(sample)).to_contain_text("Cancelled. Nothing was applied.")
    expect(sample.listing("Berk")).to_have_count(0)
    sample.tab("Fight")
    expect(sample.row("Berk")).to_have_count(0)


def test_leaving_the_way_into_a_prepared_fight_says_that_it_is_open(sample):
    roll_initiative(sample)
    sample.tap("Menu")
    sample.choose("New fight", "Add its fighters")
    add_a_player(sample)
    sample.tap("Menu")
    sample.choose("Next fight", "Fight 1", "Go on")
    expect(sample.title).to_have_text("Berk’s Initiative")
    sample.choose("Close")
    expect(toast(sample)).to_contain_text("This fight is open, but nobody was brought into it.")
    expect(sample.row("Ada")).to_be_visible()
    expect(sample.row("Berk")).to_have_count(0)
