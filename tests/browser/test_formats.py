"""A frozen sample of each kind, on the page. The other samples are opened in tests/page/formats.test.js."""

import json
from pathlib import Path

from playwright.sync_api import expect

from pyengine.state.fighter import fighter
from tests.browser.test_saving import with_records
from tests.browser.test_sharing import back_up, open_import

SAVES = Path(__file__).parent.parent / "saves"


def frozen(name):
    return json.loads((SAVES / name).read_bytes())


def test_a_saved_fight_of_format_1(returning_gm, host):
    gm = returning_gm
    with_records(gm, host, frozen("fight-1.json"))
    gm.key_in("Dock guard’s defense", "90")
    gm.key_in("Ada’s damage", 2)
    expect(gm.line).to_have_text("Ada hits Dock guard, but the armor stops it.")
    gm.choose("Undo")
    expect(gm.row("Dock guard")).to_contain_text("11/30")
    gm.tap("Undo")
    expect(gm.row("Dock guard")).to_contain_text("0/30")


def test_the_last_target_and_weapon_of_format_1_are_still_offered(returning_gm, host):
    gm, records = returning_gm, frozen("library-1.json")
    # The sample's own memory is what Ada would choose anyway.
    records["head"]["memory"] = [["attack/Ada", {"target": "Enforcer", "weapon": "unarmed"}]]
    with_records(gm, host, records)
    gm.shelf("Fights", "Fight 1")
    gm.reload()
    gm.select("Ada")
    gm.tap("Attack")
    expect(gm.dialog.locator("[aria-pressed=true]")).to_contain_text(["Enforcer", "Unarmed"])


def test_an_exported_scenario(gm):
    open_import(gm)
    gm.upload((SAVES / "scenario-1.json").read_bytes())
    gm.choose("Add 4")
    expect(gm.row("Dock guard")).to_contain_text("11/30")


def test_a_damaged_save_of_format_1_once_it_is_repaired(gm):
    open_import(gm)
    text = (SAVES / "damaged-1.json").read_text(encoding="utf-8")
    gm.upload(text)
    expect(gm.dialog).to_contain_text("Cannot be read, and is left out: fight.turn: must be a whole number")
    gm.choose("Close")
    gm.upload(text.replace('"turn": "x"', '"turn": 1'))
    gm.choose("Import")
    expect(gm.row("Dock guard")).to_contain_text("11/30")


def test_a_campaign_of_format_2_keeps_every_version_of_its_character(returning_gm, host):
    gm = returning_gm
    with_records(gm, host, frozen("campaign-2.json"))
    expect(gm.row("Ada")).to_contain_text("7/40")
    expect(gm.page.get_by_role("region", name="Notices")).to_contain_text("Airlock keeps its own version of Ada.")
    backup = json.loads(back_up(gm))
    ada, earlier, guard = backup["fighters"]
    assert (ada["weapons"], ada["grenades"], ada["damage"]) == (["monofilament-sword"], {"gas-smoke": 1}, 7)
    assert (earlier["name"], earlier["grenades"], earlier["damage"]) == ("Ada 2", {"gas-smoke": 2}, 4)
    fights = {each["name"]: each for each in backup["fights"]}
    assert fights["Airlock"]["fight"]["fighters"][0]["worn"] == ["vacsuit-light"]
    assert (guard["pattern"], fights["Fight 1"]["left"]) == (True, True)
    gm.tap("Undo", "Undo", "Undo", "Undo")
    gm.shelf("Fights", "Fight 1")
    expect(gm.row("Ada")).to_contain_text("4/40")
    expect(gm.button("Take it up again")).to_have_count(0)
    assert json.loads(back_up(gm))["fighters"][0] == earlier | {"name": "Ada", "identity": ada["identity"]}


def test_a_backup_of_format_3(gm):
    open_import(gm)
    gm.upload((SAVES / "backup-3.json").read_bytes())
    gm.choose("Import 4")
    assert json.loads(back_up(gm)) == frozen("backup-3.json")


def test_a_link_of_format_3(gm, host):
    gm.page.goto(host.url + (SAVES / "link-3.txt").read_text(encoding="utf-8").strip())
    gm.choose("This fight", "Add")
    (tallow,) = json.loads(back_up(gm))["fighters"]
    assert fighter(tallow).as_scenario() == fighter(frozen("backup-3.json")["fighters"][1]).as_scenario() | {
        "own_dice": True
    }


def test_an_evening_of_format_3_has_its_doses_sleights_and_objects(returning_gm, host):
    gm = returning_gm
    with_records(gm, host, frozen("evening-3.json"))
    for tag in ("MRDR · 1 hour", "Vigor 3", "Sustaining Psi Shield on Bo", "infection 22"):
        expect(gm.row("Ada")).to_contain_text(tag)
    expect(gm.row("Vex")).to_contain_text("hidden")
    expect(gm.row("Door")).to_contain_text("0/60")
    assert json.loads(back_up(gm)) == frozen("evening-backup-3.json")
    gm.tap("Undo", "Undo", "Undo")
    expect(gm.row("Bo")).not_to_contain_text("Psi Shield")


def test_a_players_update_of_format_3(gm, host):
    gm.page.goto(host.url + (SAVES / "standing-3.txt").read_text(encoding="utf-8").strip())
    gm.choose("Add")
    expect(gm.row("Ada")).to_contain_text("9/35")
    expect(gm.row("Ada")).to_contain_text("MRDR")
