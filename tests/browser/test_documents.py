"""Importing a PDF or an .xlsx."""

from playwright.sync_api import expect

from tests.browser.releases import look_for_updates
from tests.browser.stores import kept_readers
from tests.browser.test_sharing import open_import
from tests.documents import DATE, MONTH_AND_DAY, PERCENT, old_office_file, pdf, sheet, styled, workbook, zipped

GUARD = "Guard: DUR 35, Fray 40, Melee 50"
CREW = workbook(Crew=sheet(["Name", "Fray", "DUR"], ["Wren", 40, 30]))
BOOK = pdf(*(f"Beast {number}: DUR 30, Fray 40" if number != 13 else "" for number in range(1, 61)))
APRIL_10 = 46122
HAND_OVER = """(target, [type, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "guard.pdf", { type: "application/pdf" }));
    data.setData("text/plain", "guard.pdf");
    const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
    target.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
}"""


def alert(gm):
    return gm.dialog.get_by_role("alert")


def test_a_pdf_gives_its_text_and_its_form_and_names_a_scanned_page(gm):
    # The name is drawn twice, for an outline, and the figures start further left on almost the same line.
    outlined = [("Tallow", 300, 700), ("Tallow", 300, 700), ("DUR 55, Fray 65", 40, 698)]
    form = [("DUR", 45), ("Character Name", "Odile"), ("Fray", 60), ("Text7", "Owes Pip money")]
    open_import(gm)
    gm.upload(pdf(outlined, "", fields=form), "sheet.pdf")
    expect(gm.dialog).to_contain_text("There is no text on page 2.")
    expect(gm.dialog).to_contain_text("Text7 “Owes Pip money”")
    gm.choose("Add 2")
    expect(gm.listing("Tallow")).to_contain_text("55")
    expect(gm.listing("Odile")).to_contain_text("45")


def test_a_workbook_gives_every_sheet_as_the_spreadsheet_shows_it(gm):
    guards = sheet(
        ["Dock guards"],
        ["Name", "Melee", "Fray", "DUR", "Armor", "Weapon"],
        [
            "Ash",
            styled(0.55, PERCENT),
            ("", "<f>B9*2</f><v>40.00000000000001</v>"),
            35,
            styled(APRIL_10, MONTH_AND_DAY),
        ],
        ["Birch", ('t="e"', "<f>B0</f><v>#REF!</v>"), ("", "<f>C3</f>"), None, styled(APRIL_10, DATE), "Club"],
        [None, None, None, None, None, "Knife"],
        merged=["B1:H1", "F3:F4", "B4:B5"],
        columns="BDEFGH",
    )
    open_import(gm)
    gm.upload(workbook(Guards=guards, Loot=sheet(["Credits", 900]), Boss=sheet(["DUR", 60], ["Fray", 70])), "a.xlsx")
    expect(gm.title).to_have_text("3 fighters found")
    expect(gm.dialog).to_contain_text("The sheet “Loot” was skipped")
    expect(gm.dialog).to_contain_text("The sheet “Guards” has 2.")
    expect(gm.dialog.get_by_role("group", name="Ash")).to_contain_text("Melee 55 · Fray 40 · DUR 35 · AV 4/10")
    birch = gm.dialog.get_by_role("group", name="Birch")
    gm.touch(gm.button("Check", birch))
    for text in ("DUR 35", "Club", "Knife", "Armor “2026-04-10” is unclear"):
        expect(gm.dialog).to_contain_text(text)
    expect(gm.dialog.get_by_role("group", name="Boss")).to_contain_text("DUR 60")


def test_a_book_among_several_files_is_read_only_at_the_pages_asked_for(gm):
    open_import(gm)
    files = {"crew.xlsx": CREW, "threats.pdf": BOOK}
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    gm.dialog.get_by_label("Choose files").set_input_files(chosen)
    expect(gm.dialog).to_contain_text("threats.pdf has 60 pages.")
    for typed, message in {
        " ": "Say which pages",
        "12-": "“12-” is not a page or a range",
        "59-61": "There is no page 61",
        "14-12": "runs backwards",
        "1-60": "At most 50",
        "13": "threats.pdf: The file has no text on page 13",
    }.items():
        gm.fill(Pages_to_read=typed)
        gm.choose("Read them")
        expect(alert(gm)).to_contain_text(message)
    gm.fill(Pages_to_read="20, 12 – 14, 12")
    gm.choose("Read them")
    expect(gm.dialog).to_contain_text("threats.pdf: There is no text on page 13.")
    gm.choose("Add 4")
    expect(gm.dialog).to_have_count(0)
    expect(gm.page.locator("#roster-pane .listing b")).to_have_text(["Beast 12", "Beast 14", "Beast 20", "Wren"])


def test_a_file_that_cannot_be_read_gets_its_cause(gm):
    open_import(gm)
    for content, cause in (
        (pdf("", ""), "has no text on pages 1–2. A scan"),
        (pdf(GUARD, locked=True), "This PDF is locked with a password"),
        (pdf(GUARD)[:60], "This PDF is damaged"),
        (CREW[:-40], "This workbook is damaged"),
        (old_office_file("EncryptedPackage"), "is locked with a password"),
        (zipped({"word/document.xml": GUARD}), "is an archive or an office document"),
        (workbook(Far=sheet([1], columns=["XFD"], first_row=1_000_000)), "more than 2,000,000 cells"),
        (workbook(Huge=" " * 30_000_000), "unpack to more than 30 MB"),
    ):
        gm.upload(content)
        expect(alert(gm)).to_contain_text(cause)


def test_a_file_can_be_dropped_or_pasted_anywhere_in_the_box(gm):
    open_import(gm)
    for way in ("drop", "paste"):
        gm.title.evaluate(HAND_OVER, [way, list(pdf(GUARD))])
        expect(gm.dialog).to_contain_text("DUR 35")
        gm.close()


def test_the_readers_come_after_the_first_download_and_then_need_no_server(new_gm, own_host):
    gm = new_gm()
    own_host.missing |= {"pdf.js", "workbook.js"}
    gm.visit(own_host.url)
    gm.wait_for_mark("offline-ready")
    open_import(gm)
    gm.upload(pdf(GUARD))
    expect(alert(gm)).to_contain_text("The reader for PDFs is not on this device yet, and could not be downloaded.")

    own_host.missing.clear()
    look_for_updates(gm)
    kept_readers(gm)
    own_host.stop()
    for content, figure in ((pdf(GUARD), "DUR 35"), (CREW, "DUR 30")):
        gm.upload(content)
        expect(gm.dialog).to_contain_text(figure)
        gm.close()
