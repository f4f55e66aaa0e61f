"""Opposed tests, sleights and drugs on the page."""

from playwright.sync_api import expect

from tests.browser.asyncs import meet_the_gang


def test_a_stab_by_touch_takes_five_taps_and_undo_takes_back_the_infection(gm, host):
    meet_the_gang(gm, host)
    gm.select("Ada")
    gm.taps = 0
    gm.tap("Attack")
    gm.choose("Psychic Stab", "Touch")
    expect(gm.needs()).to_have_text(["90", "30"])
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "20")
    gm.key_in("Rat’s defense", "90")
    gm.key_in("Ada’s Psi test", "20")
    gm.key_in("Rat’s WIL check", "90")
    gm.key_in("Ada’s damage", 4)
    gm.key_in("Ada’s Infection Test", "90")
    gm.choose("Done")
    assert gm.taps == 5
    gm.reload()
    expect(gm.row("Rat")).to_contain_text("4/25")
    expect(gm.row("Ada")).to_contain_text("infection 26")
    gm.tap("Undo")
    expect(gm.row("Ada")).not_to_contain_text("infection")


def test_a_sustained_sleight_is_on_both_rows_until_it_is_ended(gm, host):
    meet_the_gang(gm, host)
    gm.more("Ada", "Use a sleight")
    gm.choose("Psi Shield", "Bo", "No Infection Test", "Enter dice")
    gm.key_in("Ada’s Psi test", "20")
    gm.choose("Roll the rest", "Done")
    expect(gm.row("Bo")).to_contain_text("Psi Shield")
    expect(gm.row("Ada")).to_contain_text("Sustaining Psi Shield on Bo")
    gm.more("Bo", "End Psi Shield")
    expect(gm.row("Ada")).not_to_contain_text("Sustaining")


def test_the_editor_makes_an_async_and_adds_any_skill(gm, host):
    meet_the_gang(gm, host)
    gm.more("Bo", "Edit the sheet")
    gm.look_up("Add ware", "Nightmare")
    gm.fill(Psi_skill=55)
    gm.unfold("Aptitudes and skills")
    gm.look_up("Add a skill", "Infosec")
    gm.fill(Infosec=65)
    gm.choose("Save")
    gm.more("Bo", "Use a sleight")
    expect(gm.needs().first).to_have_text("55")
    gm.close()
    gm.more("Bo", "Test…")
    gm.choose("Infosec")
    gm.pick("Against", "Rat")
    gm.fill(**{"Helpers, +10 each": 2})
    expect(gm.needs().first).to_have_text("85")
    gm.choose("Enter dice")
    gm.key_in("Bo’s test", "70")
    gm.key_in("Rat’s test", "90")
    expect(gm.line).to_have_text("Bo wins against Rat.")


def test_a_fluster_counts_on_the_next_attack(gm, host):
    meet_the_gang(gm, host)
    gm.more("Bo", "Provoke…")
    gm.choose("Fluster", "Enter dice")
    gm.key_in("Bo’s Provoke", "20")
    gm.key_in("Rat’s WIL check", "90")
    gm.choose("Done")
    expect(gm.row("Rat")).to_contain_text("Flustered")
    gm.more("Rat", "Attack")
    expect(gm.dialog.locator(".test-card").first).to_contain_text("Flustered −10")


def test_a_dose_is_on_the_row_and_wears_off(gm, host):
    meet_the_gang(gm, host)
    gm.more("Bo", "Add an effect…")
    gm.look_up("A drug", "MRDR")
    gm.choose("Add", "Done")
    expect(gm.row("Bo")).to_contain_text("MRDR · 1 hour")
    expect(gm.row("Bo")).to_contain_text("Vigor 3")
    gm.tap("Menu")
    gm.choose("Skip time…", "Bo: MRDR", "Skip", "Done")
    expect(gm.row("Bo")).not_to_contain_text("MRDR")
    expect(gm.row("Bo")).to_contain_text("Vigor 1")
