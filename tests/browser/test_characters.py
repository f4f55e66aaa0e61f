"""A character is one and the same in the roster and in every fight, and one Undo takes back all that a tap did."""

import json

from playwright.sync_api import expect

from tests.browser.test_sharing import back_up, open_import

BLOCK = "Guard\nInitiative: 6 • Fray: 40 • AV: 4/10\nWT: 7 • DUR: 35 • DR: 53\nMaul: 50, DV 2d10\nSkills: Melee 50"
CANCELLING = """
navigator.canShare = () => true;
navigator.share = () => Promise.reject(new DOMException("Closed", "AbortError"));
"""


def give(gm, gear, to, shelf="Gear"):
    gm.shelf(shelf, gear)
    gm.touch(gm.button(to, gm.dialog.locator("section", has_text="Give to someone in the fight")))


def edit_kept(gm, name, **fields):
    gm.shelf("Yours", name)
    gm.choose("Edit")
    gm.fill(**fields)


def facts(gm, name):
    """A fighter's figures in the fight, as their menu gives them."""
    gm.tab("Fight")
    gm.select(name)
    gm.tap("More")
    rows = gm.dialog.locator(".facts div").all_inner_texts()
    gm.back()
    return {label.lower(): value for label, value in (row.split("\n") for row in rows)}


def harm(gm, name, amount):
    gm.more(name, "Harm")
    gm.fill(Damage=amount)
    gm.choose("Apply", "Done")


def test_an_own_weapon_is_edited_in_its_holders_hand(sample):
    sample.shelf("Gear")
    sample.tap("A weapon of your own")
    sample.fill(Weapon_name="Hook", Damage_dice="2d10+1")
    sample.choose("Save")
    give(sample, "Hook", "Ada", shelf="Yours")
    edit_kept(sample, "Hook", Damage_dice="3d10+5", Weapon_name="Gaff")
    sample.choose("Save")
    expect(sample.page.locator(".toast")).to_contain_text("Gaff is saved.")
    sample.tab("Fight")
    sample.tap("Attack")
    expect(sample.button("Gaff", sample.dialog)).to_contain_text("3d10+5")


def test_undo_after_next_fight_takes_back_its_healing_and_returns(gm):
    gm.add("Berk")
    gm.tap("Menu")
    gm.choose("New fight", "Add its fighters")
    gm.tap("Add Berk to the fight")
    gm.shelf("Fights", "Fight 1")
    harm(gm, "Berk", 4)
    gm.tap("Menu")
    gm.choose("Next fight", "Fight 2", "Heal them", "Go on")
    expect(gm.page.locator(".fight-name")).to_have_text("Fight 2")
    expect(gm.row("Berk")).to_contain_text("0/35")
    gm.tap("Undo in Fight 2 and the roster:")
    expect(gm.page.locator(".fight-name")).to_have_text("Fight 1")
    backup = json.loads(back_up(gm))
    versions = [backup["fighters"][0], *(each["fight"]["fighters"][0] for each in backup["fights"])]
    assert [each["damage"] for each in versions] == [4, 4, 4]


def test_a_changed_character_is_shared_again_and_replaces_the_old_one(gm):
    gm.add("Berk")
    edit_kept(gm, "Berk", Melee=75)
    gm.unfold("Damage and wounds")
    gm.fill(Damage=8, Wounds=1)
    gm.choose("Save")
    gm.shelf("Yours", "Berk")
    gm.choose("Share")
    link = gm.dialog.get_by_label("Link", exact=True).input_value()
    gm.choose("Close", "Close")
    gm.tap("Undo")

    gm.tap("Import")
    gm.paste(link)
    expect(gm.dialog).to_contain_text("8 damage, 1 wound")
    differs, button = gm.dialog.get_by_text("Melee: 60 → 75."), gm.button("Replace", gm.dialog)
    assert differs.bounding_box()["y"] < button.bounding_box()["y"]
    expect(button).to_be_in_viewport()
    gm.choose("Replace", "Add")
    expect(gm.page.locator("#roster-pane .listing b")).to_have_text(["Berk"])
    assert facts(gm, "Berk")["melee"] == "75"
    expect(gm.page.locator(".fighter")).to_have_count(1)


def test_a_club_added_in_the_roster_leaves_what_happened_in_the_fight(gm):
    gm.new_fighter()
    gm.fill(Name="Berk")
    gm.look_up("Morph", "Fury")
    gm.look_up("Add a weapon", "Knife")
    gm.choose("In hand", "Add")
    give(gm, "Monofilament Sword", "Berk")
    give(gm, "Neurachem", "Berk")
    gm.tab("Fight")
    gm.more("Berk", "Draw Knife")
    gm.more("Berk", "+5 SOM skills")
    edit_kept(gm, "Berk")
    gm.look_up("Add a weapon", "Club")
    gm.choose("Save")
    (berk,) = json.loads(back_up(gm))["fights"][0]["fight"]["fighters"]
    assert (berk["wielding"], berk["weapons"], berk["ware"]) == (
        ["monofilament-sword", "knife"],
        ["club"],
        ["neurachem"],
    )
    assert facts(gm, "Berk")["vigor"] == "5/6"


def test_gear_on_a_pasted_fighter_counts_on_top_and_comes_off_again(gm):
    open_import(gm)
    gm.paste(BLOCK)
    gm.choose("Add")
    for gear in ("Combat Armor", "Hardened Skeleton", "Muscle Augmentation"):
        give(gm, gear, "Guard")
    assert facts(gm, "Guard").items() >= {"armor": "16/26", "threshold": "8", "death": "61"}.items()
    gm.more("Guard", "Edit the sheet")
    expect(gm.dialog).to_contain_text("Kinetic armor: 26, as 10 given, +16 Combat Armor")
    gm.choose("Morph")
    expect(gm.dialog).to_contain_text("A morph replaces the given Durability, armor and shape.")
    gm.back()
    gm.fill(Durability=45)
    gm.choose("Remove Combat Armor", "Save")
    assert facts(gm, "Guard").items() >= {"armor": "4/10", "threshold": "10", "death": "76"}.items()
    gm.add("Bo")
    gm.select("Guard")
    gm.tap("Attack")
    expect(gm.dialog.locator(".damage-line")).to_contain_text("With +1d6 Muscle Augmentation")


def test_next_fight_keeps_what_was_gained_and_asks_about_the_dead(sample):
    sample.more("Ada", "Keep in the roster")
    sample.more("Ada", "+5 SOM skills")
    sample.more("Ada", "Edit the sheet")
    sample.fill(Name="Eve")
    sample.look_up("Add a weapon", "Club")
    sample.choose("Save")
    harm(sample, "Moth", 99)
    sample.tap("Menu")
    sample.choose("Table settings", "Static damage", "Save")
    sample.tap("Menu")
    sample.choose("Next fight")
    expect(sample.button("Stay dead", sample.dialog.get_by_role("group", name="The dead: Moth"))).to_have_attribute(
        "aria-pressed", "true"
    )
    sample.choose("Go on")
    backup = json.loads(back_up(sample))
    fight = backup["fights"][0]["fight"]
    ((eve,), (kept,)) = fight["fighters"], backup["fighters"]
    assert (eve["name"], eve["weapons"], eve["boosts"], kept["weapons"]) == ("Eve", ["club"], {"som": 1}, ["club"])
    assert fight["settings"] == {"static_damage": True}


def test_the_arrow_names_what_it_would_undo(sample):
    expect(sample.button("Undo in Fight 1: A new fight")).to_be_enabled()
    sample.shelf("Fights")
    sample.tap("More for Fight 1")
    sample.choose("Duplicate")
    sample.tap("Undo in Fight 1 (2):")
    expect(sample.page.locator("#roster-pane .listing b")).to_have_text(["Fight 1"])
    sample.tab("Fight")
    expect(sample.row("Ada")).to_be_visible()


def test_a_cancelled_share_sheet_is_not_called_a_backup(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script(CANCELLING)
    gm.visit(host.url)
    gm.start_sample()
    gm.tap("Menu")
    gm.choose("Back up")
    expect(gm.page.locator(".toast")).to_have_text("No backup was made.")
