"""The text of a PDF or a workbook, as the page hands it over. tests/browser/test_documents.py opens real files."""

import pytest

from pyengine import InputError, import_fighters
from pyengine.importers.documents import Document, Field, Page, Sheet, read_document
from pyengine.parsing.decoding import decode
from tests.documents import old_office_file, pdf, sheet, workbook
from tests.importers.reading import SAMPLES

TABLE = "Name\tFray\tDUR\nGuard\t40\t35\n"


def test_sheets_do_not_run_together_and_none_is_dropped_in_silence():
    old = "COG 10 COO 15 INT 10 REF 15 SAV 10 SOM 20 WIL 10 MOX 2\nSPD 1 DUR 40\nBlades 50"
    texts = {"Day": TABLE, "Prices": "Rope\t10\t20", "Night": TABLE, "Old": old, "Sheet5": "DUR 20", "Spare": ""}
    result = read_document(Document(sheets=tuple(Sheet(*each) for each in texts.items())))
    assert [found.fighter.get("name") for found in result.found] == ["Guard", "Guard 2", None]
    assert [sentence[:52] for sentence in result.skipped] == [
        "The sheet “Prices” was skipped: it has no fighter’s ",
        "The sheet “Old” was skipped: it is for the first edi",
        "The sheet “Spare” was skipped: it has no text.",
    ]


def test_character_sheets_in_one_pdf_keep_their_own_names_and_traits():
    first, _, second = SAMPLES["pregen.txt"].partition("GEAR\n")
    other = [page.replace("TALLOW", "WICK").replace("ODILE", "IGOR") for page in (first, second)]
    # Only the page break shows whose these lines after the last attack are.
    pages = [first, f"{second}TALLOW\nNeurachem\n", *other]
    result = read_document(Document(tuple(Page(*each) for each in enumerate(pages, 1))))
    assert [found.fighter["name"] for found in result.found] == ["Tallow", "Wick"]
    assert "neurachem" not in result.found[1].fighter["ware"]


def test_a_form_is_read_by_its_labels_or_tooltips_and_a_repeated_label_is_named():
    fields = (
        Field("form[0].page1[0].DUR[0]", "45"),
        Field("Text2", "60", hint="Fray"),
        Field("Weapons", "Club\rKnife"),
        Field("Name", 'Odile "Tallow"'),
        Field("muse.DUR", "20"),
    )
    result = read_document(Document((Page(1, "Name DUR Fray", fields),)))
    (fighter,) = (found.fighter for found in result.found)
    assert (fighter["name"], fighter["durability"], fighter["fray"]) == ('Odile "Tallow"', 45, 60)
    assert len(fighter["weapons"]) == 2
    assert "muse.DUR “20”" in result.skipped[0]


def test_a_form_that_gives_no_fighter_says_what_was_filled_in():
    with pytest.raises(InputError, match=r"no text on page 4\..*Text1 “45”, “Odile”"):
        read_document(Document((Page(3, "Durability", (Field("Text1", "45"), Field("", "Odile"))), Page(4, " \n"))))


@pytest.mark.parametrize(("content", "kind"), [(pdf("DUR 30"), "a PDF"), (workbook(A=sheet([1])), "an Excel workbook")])
def test_outside_the_page_the_file_is_sent_there(content, kind):
    for read, given in ((decode, content), (import_fighters, content), (import_fighters, content.decode("latin-1"))):
        with pytest.raises(InputError, match=f"is {kind}, not text. The page opens it"):
            read(given)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (old_office_file("Workbook"), r"an old Excel workbook \(.xls\)"),
        (old_office_file("EncryptedPackage"), "locked with a password"),
        (old_office_file("WordDocument"), "an office document"),
        (b"PK\3\4 mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "OpenDocument"),
    ],
    ids=["xls", "locked", "doc", "ods"],
)
def test_other_office_files_are_told_apart(content, cause):
    with pytest.raises(InputError, match=cause):
        decode(content)
