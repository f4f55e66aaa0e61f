"""The preview names what an import skipped."""

from playwright.sync_api import expect

from tests.browser.test_sharing import open_import

SPREADSHEET = (
    "Side\tName\tMelee\tFray\tDUR\tWeapon\n"
    "Triad\tGuard\t50\t40\t35\tClub\n"
    "\tThug\t60\t50\t45.00\t\n"
    "\tTotal\t110\t90\t80\t\n"
)


def test_a_pasted_spreadsheet_names_its_skipped_row_and_column(sample):
    open_import(sample)
    sample.paste(SPREADSHEET)
    expect(sample.title).to_have_text("2 fighters found")
    expect(sample.dialog).to_contain_text("Melee 60")
    expect(sample.dialog.get_by_text("The column “Side” was skipped.")).to_be_in_viewport()
    sample.button("Check", sample.dialog.get_by_role("group", name="Guard")).click()
    expect(sample.dialog).to_contain_text("Club: 1d10")
    expect(sample.dialog).to_contain_text("The row “Total” was skipped: it sums up the others.")
    sample.choose("Add 2")
    expect(sample.page.locator("#roster-pane .listing")).to_have_count(2)


def test_several_files_name_theirs_and_a_long_list_is_folded(gm):
    open_import(gm)
    texts = {"crew.tsv": SPREADSHEET, "extras.csv": "Name,Fray,DUR\nWren,40,30\nAda,,\nBo,,\nCy,,\n"}
    files = [{"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-16")} for name, text in texts.items()]
    gm.dialog.get_by_label("Choose files").set_input_files(files)
    expect(gm.title).to_have_text("3 fighters found")
    skipped = gm.dialog.get_by_text("extras.csv: The row “Cy” was skipped")
    expect(skipped).to_be_hidden()
    gm.dialog.get_by_text("Skipped: 5 parts of the input").click()
    expect(skipped).to_be_visible()
