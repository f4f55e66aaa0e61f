"""Several fights in a row. Every character is always as the GM left them."""

import json

from playwright.sync_api import expect

from tests.browser.test_characters import edit_kept, harm
from tests.browser.test_sharing import back_up, open_import

KILLJOY = "Killjoy: DUR 40, Melee 55, Fray 50"


def give(gm, gear, to):
    gm.shelf("Gear", gear)
    gm.choose(to)


def prepare(gm, name, *fighters):
    gm.tap("Menu")
    gm.choose("New fight")
    gm.dialog.get_by_role("textbox").fill(name)
    gm.choose("Add its fighters")
    for each in fighters:
        gm.tap(f"Add {each} to the fight")
    gm.tab("Fight")


def go_on(gm, *choices):
    gm.tab("Fight")
    gm.tap("Menu")
    gm.choose("Next fight", *choices, "Go on")


def kept(gm, name):
    return next(each for each in json.loads(back_up(gm))["fighters"] if each["name"] == name)


def carried(fighter):
    return sorted(fighter.get("wielding", []) + fighter.get("weapons", []) + fighter.get("ranged", []))


def test_a_fight_that_was_left_is_taken_up_again_with_the_characters_as_they_are(gm):
    gm.add("Ada")
    harm(gm, "Ada", 4)
    go_on(gm, "Heal them")
    edit_kept(gm, "Ada", Durability=50)
    gm.choose("Save")
    gm.shelf("Fights")
    expect(gm.page.locator(".shelf-heading")).to_have_text(["Your fights", "Left behind"])
    gm.shelf("Fights", "Fight 1")
    gm.tap("Take it up again")
    expect(gm.row("Ada")).to_contain_text("0/50")
    gm.touch(gm.button("Undo", gm.page.locator(".toast")))
    expect(gm.row("Ada")).to_contain_text("4/35")
    expect(gm.button("Attack")).to_have_count(0)
    gm.tap("Next fight")
    gm.choose("Go on")
    expect(gm.row("Ada")).to_contain_text("0/50")


def test_a_what_if_becomes_a_fight_without_changing_the_character(gm):
    gm.add("Berk", weapon="Knife")
    gm.add("Guard", side="Enemy")
    harm(gm, "Berk", 4)
    before = kept(gm, "Berk")
    gm.tab("Odds")
    gm.tap("Line-up", "Berk")
    gm.tap("Weapon")
    gm.touch(gm.dialog.locator(".listing", has_text="Monofilament Sword").first)
    gm.tap("Make it a fight")
    expect(gm.dialog).to_contain_text("Knife → Monofilament Sword")
    gm.choose("As tried", "Make it")
    gm.tap("Open the fight")
    expect(gm.row("Berk (what-if)")).to_contain_text("Monofilament Sword")
    go_on(gm)
    assert kept(gm, "Berk") == before


def test_next_fight_says_what_it_ends_and_what_healing_leaves(sample):
    sample.more("Ada", "Right now")
    sample.choose("Bleeding", "Save")
    sample.tap("Menu")
    sample.choose("Next fight")
    expect(sample.dialog.locator(".warning")).to_contain_text("Ada: bleeding")
    expect(sample.button("Heal them", sample.dialog)).to_contain_text("stress and traumas stay")


def test_each_tap_on_a_pattern_adds_another_copy(gm):
    gm.add("Guard", side="Enemy")
    gm.shelf("Yours")
    expect(gm.page.locator(".shelf-heading")).to_have_text(["Your patterns"])
    gm.tap("Add Guard to the fight")
    gm.tab("Fight")
    expect(gm.page.locator(".fighter .name")).to_have_text(["Guard", "Guard 2"])


def test_deleting_for_good_takes_the_offer_to_undo_away(gm):
    gm.add("Ada")
    gm.shelf("Yours", "Ada")
    gm.choose("Delete")
    expect(gm.page.locator(".toast")).to_contain_text("Undo")
    gm.shelf("Yours", "Ada")
    gm.choose("Delete for good")
    expect(gm.page.locator(".toast")).to_have_count(0)


def test_a_sheet_that_is_pasted_into_the_next_fight_can_give_way_to_the_rosters_character(gm):
    open_import(gm)
    gm.paste(KILLJOY)
    gm.choose("Add")
    give(gm, "Assault Rifle", "Killjoy")
    prepare(gm, "Docks")
    open_import(gm)
    gm.paste(KILLJOY)
    gm.choose("Use mine", "Add")
    gm.tab("Fight")
    expect(gm.row("Killjoy")).to_contain_text("Assault Rifle")


def test_again_does_not_swing_a_weapon_that_was_given_up_in_another_fight(gm):
    gm.add("Ada", weapon="Knife")
    gm.add("Guard", side="Enemy")
    gm.select("Ada")
    gm.tap("Attack")
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "75")
    gm.choose("Done")
    expect(gm.page.locator(".again")).to_contain_text("Knife")
    prepare(gm, "Docks", "Ada")
    gm.more("Ada", "Edit the sheet")
    gm.choose("Remove Knife", "Save")
    gm.shelf("Fights", "Fight 1")
    gm.select("Ada")
    expect(gm.page.locator(".again", has_text="Knife")).to_have_count(0)
    gm.tap("Undo")
    assert carried(kept(gm, "Ada")) == []
