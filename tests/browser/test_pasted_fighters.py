"""A pasted fighter's gear comes off and goes back on, and they can take a new morph."""

from playwright.sync_api import expect

from tests.browser.test_characters import facts, give
from tests.browser.test_sharing import open_import
from tests.importers.reading import SAMPLES

SHEET = (
    SAMPLES["pregen.txt"]
    .replace("Padded Coat", "Armor Coat")
    .replace("Medichines", "Medichines, Neurachem, Bioweave")
    .replace("Unarmed DV", "Tail DV 2d6 Use Skill: Melee 60\nUnarmed DV")
)
MORPH = """Lobby Warden
Cost: 5 MP • Avail: 35
WT: 9 • DUR: 45 • DR: 90
Ware: Hand Laser, Industrial Armor (+6/+4)
Notes: Medium Frame (Armor 8/6; 14/10 in all), Large size. It has 4 arms and 4 legs. Ram DV 2d10
"""


def paste(gm, text):
    open_import(gm)
    gm.paste(text)
    gm.choose("Add")


def test_a_sheets_gear_comes_off_and_goes_back_on(gm):
    paste(gm, SHEET)
    printed = facts(gm, "Tallow")
    assert printed.items() >= {"armor": "5/9", "vigor": "4/4", "threshold": "11"}.items()
    gm.more("Tallow", "Edit the sheet")
    expect(gm.dialog).to_contain_text("Kinetic armor: 9 given, which includes 3 from Bioweave and 6 from Armor Coat")
    gm.choose("Remove Armor Coat", "Remove Neurachem", "Remove Hardened Skeleton", "Save")
    assert facts(gm, "Tallow").items() >= {"armor": "2/3", "vigor": "2/2", "threshold": "10"}.items()
    for gear in ("Armor Coat", "Neurachem", "Hardened Skeleton"):
        give(gm, gear, "Tallow")
    assert facts(gm, "Tallow") == printed


def test_a_new_morph_keeps_the_coat_and_ego_flex_and_not_the_tail(gm):
    paste(gm, SHEET)
    gm.tab("Fight")
    gm.more("Tallow", "Edit the sheet")
    gm.choose("Morph")
    expect(gm.dialog).to_contain_text("Bioweave and Tail. They keep ego Flex 1, Armor Coat and carried gear.")
    gm.choose("Splicer")
    expect(gm.button("Remove Boat Hook", gm.dialog)).to_be_visible()
    expect(gm.button("Remove Tail", gm.dialog)).to_have_count(0)
    gm.choose("Save")
    assert facts(gm, "Tallow").items() >= {"armor": "3/6", "flex": "2/2", "threshold": "6"}.items()


def test_a_morphs_notes_and_ware_reach_the_fight(gm):
    open_import(gm)
    gm.paste(MORPH)
    for words in ("AV 14/10", "Large", "Ram: 2d10", "Hand Laser"):
        expect(gm.dialog).to_contain_text(words)
    gm.choose("Add")
    assert facts(gm, "Lobby Warden")["armor"] == "14/10"


def test_a_short_windows_file_is_read(gm):
    open_import(gm)
    gm.upload("Zoë DUR 35".encode("cp1252"), "zoe.txt")
    gm.choose("Add")
    assert facts(gm, "Zoë")["threshold"] == "7"
