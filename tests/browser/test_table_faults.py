"""Numbers and messages at the table: hands, holds, several targets, corrections and advice."""

import re

from playwright.sync_api import expect


def give(gm, gear, to):
    gm.shelf("Gear", gear)
    gm.choose(to)
    gm.tab("Fight")


def test_a_draw_stows_what_no_longer_fits_and_says_so(sample):
    give(sample, "Diamond Axe", "Ada")
    sample.tap("Attack")
    sample.choose("Diamond Axe", "Charge")
    expect(sample.dialog.locator("header")).to_contain_text("This stows the Monofilament Sword")
    line = "2d10+1d6+3 against 7 armor, halved. With +1d6 Charging"
    expect(sample.dialog.locator(".damage-line")).to_have_text(line)
    sample.choose("Roll")
    expect(sample.line).to_contain_text("stows the Monofilament Sword to make room")
    sample.choose("Done")
    expect(sample.row("Ada")).to_contain_text("Diamond Axe")
    expect(sample.row("Ada")).not_to_contain_text("Monofilament Sword")


def test_a_holder_is_warned_that_attacking_lets_go(sample):
    sample.more("Ada", "Right now")
    sample.unfold("More options")
    sample.pick("Holding", "Dock guard")
    sample.choose("Save")
    sample.tap("Menu")
    sample.choose("End the turn")
    sample.select("Ada")
    sample.tap("More")
    expect(sample.button("Full defense", sample.dialog)).to_contain_text("lets go of Dock guard")
    sample.choose("Attack")
    expect(sample.dialog.locator("header")).to_contain_text("This lets go of Dock guard")
    expect(sample.needs()).to_have_text(["70", "50"])


def test_a_threat_is_disarmed_of_its_printed_baton(sample):
    sample.shelf("Threats", "Puppet")
    sample.choose("Add")
    sample.tab("Fight")
    sample.select("Ada")
    sample.tap("Attack")
    sample.choose("Puppet")
    sample.unfold("More options")
    sample.choose("Disarm", "Enter dice")
    sample.key_in("Ada’s attack", "40")
    sample.key_in("Puppet’s defense", "98")
    sample.key_in("Ada’s damage", 2)
    # The app rolls an NPC's check, so it may go either way.
    expect(sample.line).to_contain_text(re.compile("Shock Baton lands|keeps hold of the Shock Baton"))


def test_correcting_vigor_leaves_its_maximum(sample):
    sample.more("Ada", "Edit the sheet")
    sample.unfold("Pools")
    sample.fill(Vigor=2)
    expect(sample.dialog.get_by_label("Vigor maximum")).to_have_attribute("placeholder", "3")
    sample.choose("Save")
    sample.tap("More")
    expect(sample.dialog.locator(".facts")).to_contain_text("Vigor2/3")


def test_each_of_several_targets_has_its_own_name_result_and_offers(sample):
    sample.tap("Attack")
    sample.unfold("More options")
    sample.choose("Several targets", "Enforcer", "Enter dice")
    sample.key_in("Ada’s attack against Dock guard", "91")
    earlier = sample.dialog.locator(".earlier")
    expect(earlier).to_contain_text("Ada misses Dock guard.")
    expect(earlier.locator(".offer")).to_contain_text("Ada’s attack against Dock guard")
    sample.key_in("Ada’s attack against Enforcer", "98")
    first, second = sample.dialog.locator(".outcome").all()
    expect(first.locator(".offer")).to_have_count(1)
    expect(second.locator(".offer")).to_have_count(0)


def test_a_point_stays_chosen_for_another_target_and_names_the_pools_that_it_takes(sample):
    sample.more("Ada", "+5 REF skills")
    sample.tap("Attack")
    sample.unfold("More options")
    sample.choose("Add 20", under="Ada spends")
    sample.choose("Enforcer")
    point = sample.button("Add 20", sample.dialog.get_by_role("group", name="Ada spends"))
    expect(point).to_have_attribute("aria-pressed", "true")
    sample.choose("Several targets", "Dock guard", "Moth")
    expect(point).to_contain_text("2 Vigor, 1 Flex")


def test_direct_harm_is_labelled_and_refuses_a_negative_amount(sample):
    sample.more("Ada", "Harm")
    sample.fill(Damage="-5", From="a fall")
    sample.choose("Apply")
    expect(sample.dialog.get_by_role("alert")).to_contain_text("The “Damage” field must be 0 or more")
    sample.fill(Damage="5")
    sample.choose("Apply")
    expect(sample.dialog.locator("header")).to_contain_text("a fall")


def test_saving_what_is_unchanged_takes_no_undo_step(sample):
    sample.tap("Menu")
    sample.choose("Table settings", "Save")
    expect(sample.page.locator(".toast")).to_contain_text("Nothing was changed.")
    sample.more("Ada", "Edit the sheet")
    sample.choose("Save")
    sample.tap("Undo")
    expect(sample.page.locator(".fighter")).to_have_count(0)


def test_best_options_keep_the_circumstances_and_lead_with_the_best_combination(sample):
    sample.tap("Attack")
    sample.choose("Best options")
    first = sample.dialog.locator(".ranking li").first
    expect(first).to_contain_text("Monofilament Sword, aggressive for damage, +20 from a pool")
    expect(first).to_contain_text("56%")
    sample.back()
    sample.choose("Melee", under="Dock guard defends with")
    sample.unfold("More options")
    sample.choose("Specialization", "Best options")
    listed = first.locator("b").nth(1).inner_text()
    sample.touch(first.get_by_role("button"))
    expect(sample.dialog.locator(".odds-line")).to_contain_text(f"down {listed}")
    expect(sample.dialog.locator(".plans")).to_contain_text(re.compile(r"Specialization.*Dock guard\s+45", re.DOTALL))
