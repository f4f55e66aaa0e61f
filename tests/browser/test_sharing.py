import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pyengine.importers.own import link_fragment
from tests.browser.gm import GM
from tests.browser.test_attack import charge
from tests.browser.test_fighters import MARKUP

STAT_BLOCK = """Dock Lurker
Threat Level: Orange
Initiative: 7 • Fray: 45 • AV: 5/6
WT: 8 • DUR: 40 • DR: 60
Threat Pool: 2
Talons: 55, DV 2d6+2, Armor-Piercing
Dart Gun: 50, DV 1d10, SA, Ammo 6, Range 20
Skills: Athletics 40, Melee 55
"""
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => { window.sent = { name: files[0].name, text: await files[0].text() }; };
"""


def open_import(gm):
    gm.tab("Roster")
    gm.tap("Import")


def back_up(gm):
    gm.tap("Menu")
    return gm.download(lambda: gm.choose("Back up"))


@pytest.fixture
def other(new_gm, host):
    """A second phone."""
    visitor = new_gm()
    visitor.visit(host.url)
    yield visitor
    assert visitor.faults == []


def test_a_pasted_stat_block_is_previewed_and_then_fights(sample):
    open_import(sample)
    sample.paste(STAT_BLOCK)
    expect(sample.dialog).to_contain_text("Melee 55 · Fray 45 · DUR 40 · AV 5/6")
    expect(sample.dialog).to_contain_text("Dart Gun: skill 50 · 1d10 · SA · 6 rounds · 20 m")
    expect(sample.page.locator(".fighter")).to_have_count(4)
    sample.choose("Add")
    expect(sample.listing("Dock Lurker")).to_be_visible()
    sample.tab("Fight")
    sample.select("Dock Lurker")
    sample.tap("Attack")
    expect(sample.dialog.locator(".damage-line")).to_contain_text("2d6+2")


def test_what_an_import_lacks_is_marked_and_filled_in_first(gm):
    open_import(gm)
    gm.upload('[{"name": "Di", "fray": 40}, {"name": "Ed", "durability": 20}]'.encode("utf-16"))
    expect(gm.dialog.locator("input.missing")).to_have_count(1)
    gm.choose("Add 2")
    expect(gm.dialog.get_by_label("Durability")).to_be_focused()
    gm.fill(Durability=33)
    # Closing by mistake loses nothing that was filled in.
    gm.choose("Close")
    gm.tap("Resume")
    gm.choose("Add 2")
    expect(gm.row("Di")).to_contain_text("0/33")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Dear diary, today was dull.", "What can be imported: a stat block"),
        (b"Scrapper\nCOG 10 COO 15 INT 10 REF 15 SAV 10 SOM 20 WIL 10 MOX 2\nSPD 1 DUR 40\nBlades 50", "first edition"),
        (b"GIF89a ...", "is an image, not text"),
        (b"DUR 30 " * 800_000, "larger than 5 MB"),
        (b'{"ep2-melee":"backup","format":1,"fights":[{"name":"x","fight":7}]}', "damaged at fights.0.fight"),
        (b'{"ep2-melee":"backup","format":4}', "newer version"),
    ],
    ids=["prose", "first edition", "image", "large", "damaged backup", "newer backup"],
)
def test_what_cannot_be_imported_is_refused_and_nothing_changes(sample, content, message):
    open_import(sample)
    sample.upload(content)
    expect(sample.dialog.get_by_role("alert")).to_contain_text(message, ignore_case=True)
    expect(sample.page.locator(".fighter")).to_have_count(4)


def test_a_fighter_goes_to_another_phone_as_a_link_and_markup_stays_text(gm, other):
    gm.new_fighter()
    gm.fill(Name=MARKUP, Durability=35)
    gm.unfold("Side and notes")
    gm.fill(Notes=MARKUP, Another_side=MARKUP)
    gm.choose("Add")
    gm.shelf("Yours", MARKUP)
    gm.choose("Share")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
    link = gm.dialog.get_by_label("Link", exact=True).input_value()

    other.page.goto(link)
    expect(other.dialog.get_by_label("Name", exact=True)).to_have_value(MARKUP)
    expect(other.page.locator(".fighter")).to_have_count(0)
    other.reload()
    other.choose("Add")
    other.shelf("Yours", MARKUP)
    expect(other.title).to_have_text(MARKUP)
    expect(other.dialog.locator(".notes")).to_have_text(MARKUP)
    assert "#fighter" not in other.page.url
    for phone in (gm, other):
        expect(phone.page.locator("img[src=x]")).to_have_count(0)


def test_a_link_waits_for_an_attack_to_end_and_asks_before_it_replaces(sample, host):
    sample.more("Ada", "Keep in the roster")
    sample.tap("Attack")
    sample.choose("Enter dice")
    expect(sample.title).to_have_text("Ada’s attack")
    sample.page.goto(host.url + link_fragment({"name": "Ada", "durability": 77}))
    sample.key_in("Ada’s attack", "98")
    sample.choose("Done")
    expect(sample.button("Keep both")).to_have_attribute("aria-pressed", "true")
    sample.choose("Replace", "This fight", "Add")
    expect(sample.listing("Ada")).to_contain_text("DUR 77")
    sample.touch(sample.button("Undo", sample.page.locator(".toast")))
    expect(sample.listing("Ada")).to_contain_text("DUR 40")


def test_a_damaged_link_says_so(gm, host):
    gm.page.goto(host.url + link_fragment({"name": "Ada", "durability": 77})[:-6])
    expect(gm.dialog.get_by_role("alert")).to_contain_text("The link is cut short or damaged")


def test_a_backup_moves_the_roster_and_every_fight_to_another_phone(sample, other):
    sample.more("Moth", "Keep in the roster")
    sample.select("Ada")
    charge(sample)
    sample.choose("Done")
    backup = back_up(sample)
    open_import(other)
    other.upload(backup)
    other.choose("Import 2")
    expect(other.listing("Moth")).to_be_visible()
    expect(other.row("Dock guard")).to_contain_text("11/30")
    other.tab("Log")
    expect(other.page.locator(".log-entry").first).to_contain_text("Ada hits Dock guard for 11 damage")
    assert json.loads(back_up(other)) == json.loads(backup)


def test_a_backup_replaces_nothing_unasked(sample):
    sample.more("Moth", "Keep in the roster")
    backup = back_up(sample)
    sample.select("Ada")
    charge(sample)
    sample.choose("Done")
    open_import(sample)
    sample.upload(backup)
    expect(sample.dialog.get_by_role("group", name="Moth")).to_contain_text("Already here")
    sample.choose("Import")
    expect(sample.row("Dock guard")).to_contain_text("11/30")
    sample.tap("Import")
    sample.upload(backup)
    expect(sample.dialog.get_by_role("group", name="Fight 1")).to_contain_text("Already here")
    sample.close()
    sample.upload(backup.replace('"melee":45', '"melee":46'))
    sample.choose("Replace", "Import")
    expect(sample.row("Dock guard")).to_contain_text("0/30")
    sample.shelf("Fights")
    expect(sample.page.locator(".shelf-heading")).to_have_text(["Your fights", "Deleted"])
    expect(sample.page.locator("#roster-pane .listing b")).to_have_text(["Fight 1", "Fight 1 (2)", "Fight 1"])


def test_a_backup_larger_than_the_limit_on_text_still_opens(sample):
    backup = json.loads(back_up(sample))
    fight = backup["fights"][0]
    fight |= {"name": "Long", "log": [fight["log"][0] | {"text": "x" * 3000}] * 2000}
    open_import(sample)
    sample.upload(json.dumps(backup, separators=(",", ":")))
    expect(sample.dialog).to_contain_text("4 in the fight, 2000 in the log")


def test_a_fight_goes_through_the_share_sheet_where_there_is_one(sample, host):
    phone = GM(sample.page.context.new_page())
    phone.page.add_init_script(SHARE_SHEET)
    phone.visit(host.url)
    phone.tap("Menu")
    phone.choose("Send as a file")
    sent = phone.page.wait_for_function("() => window.sent").json_value()
    assert sent["name"] == "fight-1.ep2-melee.json"
    assert len(json.loads(sent["text"])["fights"][0]["fight"]["fighters"]) == 4


def test_a_fight_exports_as_a_scenario_that_the_command_resolves(sample):
    charge(sample)
    sample.choose("Done")
    sample.tap("Menu")
    scenario = sample.download(lambda: sample.choose("Export a scenario"))
    command = [sys.executable, "-m", "pyengine", "resolve", "-"]
    printed = subprocess.run(command, input=scenario, capture_output=True, encoding="utf-8", check=True).stdout
    assert "Dock guard: 11 of 30 damage, 1 wound" in printed


def test_several_files_share_one_preview(gm):
    open_import(gm)
    samples = Path(__file__).parent.parent / "importers/samples"
    gm.dialog.get_by_label("Choose files").set_input_files([samples / "pregen.txt", samples / "foundry-ep2e.json"])
    expect(gm.title).to_have_text("2 fighters found")
    gm.choose("Add 2")
    expect(gm.page.locator("#roster-pane .listing")).to_have_count(2)
