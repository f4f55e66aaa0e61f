import re

from playwright.sync_api import expect

from tests.browser.test_attack import charge
from tests.browser.test_saving import saved_records


def toast(gm):
    return gm.page.locator(".toast")


def test_four_characters_against_five_npcs_from_an_empty_page(gm):
    gm.tap("Add fighters")
    for name, morph in (("Ada", "Fury"), ("Bo", "Ghost"), ("Cy", "Synth"), ("Di", "Neo-Octopus")):
        gm.tap("New fighter")
        gm.fill(Name=name, Melee=60, Fray=50)
        gm.look_up("Morph", morph)
        gm.look_up("Add a weapon", "Knife")
        gm.choose("Add")
    gm.shelf("Threats", "Whipper")
    gm.choose("5", "Add 5")
    gm.tab("Fight")
    expect(gm.page.locator(".fighter .side")).to_have_text(["Team"] * 4 + ["Enemy"] * 5)
    assert gm.taps <= 30

    gm.tap("Initiative")
    gm.choose("Roll", "Roll the rest")
    expect(gm.button("Next")).to_be_visible()
    counts = {gm.row(f"Whipper {number}").locator(".initiative").inner_text().split()[-1] for number in range(1, 6)}
    assert len(counts) == 1
    gm.more("Whipper 2", "Extra action")
    gm.select("Whipper 5")
    gm.tap("More")
    expect(gm.dialog.locator(".facts div", has_text="Threat")).to_contain_text("1/2")


def test_one_search_finds_threats_morphs_armor_and_ware(sample):
    sample.tab("Roster")
    search = sample.page.get_by_role("searchbox", name="Search your roster")
    for typed, name in (("octo", "Neo-Octopus"), ("EXSURGENT jel", "Mimic Jelly"), ("neura", "Neurachem")):
        search.fill(typed)
        expect(sample.listing(name)).to_be_visible()
    search.fill("helm arm")
    expect(sample.page.locator("#roster-pane .listing")).to_have_count(1)
    sample.touch(sample.listing("Helmet"))
    sample.choose("Ada")
    sample.tab("Fight")
    sample.tap("More")
    expect(sample.dialog.locator(".facts div", has_text="Armor")).to_contain_text("6/12")


def test_a_morph_ware_and_armor_derive_the_rest_and_say_how(gm):
    gm.shelf("Morphs", "Fury")
    gm.look_up("Add ware", "Hardened Skeleton")
    gm.look_up("Add armor", "Armor Coat")
    expect(gm.dialog).to_contain_text("Durability: 50 from Fury, +5 Hardened Skeleton")
    expect(gm.dialog).to_contain_text("Kinetic armor: 3 from Bioweave, +6 Armor Coat")
    gm.unfold("Body")
    expect(gm.dialog.get_by_label("Death Rating")).to_have_accessible_description(
        "75 from Durability 50 × 1½, +8 Hardened Skeleton"
    )
    gm.fill(Durability=44)
    expect(gm.dialog).to_contain_text("Durability: yours, in place of 50 from Fury")
    gm.choose("Add")
    expect(gm.row("Fury")).to_contain_text("0/44")


def test_the_roster_edits_duplicates_and_deletes_with_undo_and_outlives_a_reload(gm):
    gm.new_fighter()
    gm.fill(Name="Ada", Durability=35)
    gm.choose("This fight", "Add")
    gm.shelf("Yours", "Ada")
    gm.choose("Edit")
    gm.fill(Name="Ida", Melee=70)
    gm.choose("Save")
    gm.shelf("Yours", "Ida")
    gm.choose("Duplicate")
    gm.shelf("Yours", "Ida")
    gm.choose("Delete")
    expect(gm.page.locator("#roster-pane .shelf")).to_have_text(
        re.compile(r"characters\s*Ida 2.*Deleted\s*Ida\s", re.DOTALL)
    )
    expect(gm.button("Undo", toast(gm))).to_be_visible()
    # The top bar's Undo is about the roster too, while that is what changed last.
    gm.touch(gm.button("Undo", gm.page.locator("#top")))
    gm.reload()
    expect(gm.page.locator("#roster-pane .listing b")).to_have_text(["Ida", "Ida 2"])
    gm.tap("Add Ida 2 to the fight")
    expect(gm.page.locator(".fighter .name")).to_have_text(["Ida 2"])


def test_a_weapon_of_ones_own_is_kept_and_can_be_given_to_anyone(sample):
    sample.shelf("Gear")
    sample.tap("A weapon of your own")
    sample.fill(Weapon_name="Boat hook", Damage_dice="1d10+1", Reach=20)
    sample.choose("Save")
    sample.reload()
    sample.shelf("Yours", "Boat hook")
    sample.choose("Ada")
    sample.tab("Fight")
    sample.more("Ada", "Draw Boat hook")
    expect(sample.row("Ada")).to_contain_text("Boat hook")
    sample.add("Di", "Boat hook")
    expect(sample.row("Di")).to_contain_text("Boat hook")


def test_fights_are_prepared_ahead_and_each_keeps_its_own_log(sample):
    charge(sample)
    sample.choose("Done")
    sample.tap("Menu")
    sample.choose("New fight")
    sample.fill(Name_of_the_fight="Airlock")
    sample.choose("Add its fighters")
    sample.shelf("Threats", "Skrik")
    sample.choose("Add")
    sample.shelf("Fights", "Fight 1")
    expect(sample.row("Dock guard")).to_contain_text("11/30")
    sample.reload()
    sample.tap("Undo")
    expect(sample.row("Dock guard")).to_contain_text("0/30")
    sample.shelf("Fights", "Airlock")
    expect(sample.page.locator(".fighter .name")).to_have_text(["Skrik"])
    expect(sample.page.locator("#top")).to_contain_text("Airlock")


def test_a_fight_is_renamed_copied_deleted_and_brought_back(sample):
    sample.shelf("Fights")
    sample.tap("More for Fight 1")
    sample.choose("Rename")
    sample.fill(Name_of_the_fight="Docks")
    sample.choose("Save")
    sample.tap("More for Docks")
    sample.choose("Duplicate")
    expect(sample.listing("Docks (2)")).to_contain_text("Ada, Moth, Dock guard, Enforcer")
    sample.touch(sample.page.get_by_role("button", name="More for Docks", exact=True))
    sample.choose("Delete")
    expect(sample.listing("Docks (2)")).to_contain_text("Open now")
    sample.reload()
    sample.shelf("Fights", "Docks")
    sample.choose("Bring back")
    expect(sample.page.locator(".shelf-heading")).to_have_text(["Your fights"])


def test_a_deleted_fight_can_be_deleted_for_good_and_takes_no_other_with_it(sample):
    sample.shelf("Fights")
    sample.tap("More for Fight 1")
    sample.choose("Duplicate")
    sample.touch(sample.page.get_by_role("button", name="More for Fight 1", exact=True))
    sample.choose("Delete")
    sample.shelf("Fights", "Fight 1")
    sample.choose("Delete for good")
    expect(sample.page.locator("#roster-pane .listing b")).to_have_text(["Fight 1 (2)"])
    assert all(key == "open" or "/f" in key for key in saved_records(sample))
    sample.reload()
    expect(sample.page.locator(".fighter")).to_have_count(4)


def hurt_the_team(gm):
    gm.more("Ada", "Keep in the roster")
    gm.more("Ada", "Right now")
    gm.fill(Damage=12, Wounds=1)
    gm.choose("Prone", "Save")


def test_wounds_are_carried_into_a_prepared_fight_and_the_roster(sample):
    sample.shelf("Fights")
    sample.tap("More for Fight 1")
    sample.choose("Duplicate")
    sample.tab("Fight")
    hurt_the_team(sample)
    sample.tap("Menu")
    sample.choose("Next fight", "Fight 1 (2)", "Go on")
    expect(sample.page.locator("#top")).to_contain_text("Fight 1 (2)")
    expect(sample.row("Ada")).to_contain_text("12/40")
    expect(sample.row("Ada")).not_to_contain_text("prone")
    sample.shelf("Yours")
    expect(sample.listing("Ada")).to_contain_text("12 damage, 1 wound")
    sample.shelf("Yours", "Ada")
    sample.choose("Heal")
    expect(sample.listing("Ada")).not_to_contain_text("damage")


def test_the_team_goes_on_healed_to_a_new_fight(sample):
    hurt_the_team(sample)
    sample.tap("Menu")
    sample.choose("Next fight", "Heal them", "Go on")
    expect(sample.page.locator(".fighter .name")).to_have_text(["Ada", "Moth"])
    expect(sample.row("Ada")).to_contain_text("0/40")
