import json
import random

from playwright.sync_api import expect

from tests.browser.test_formats import frozen
from tests.browser.test_saving import saved_records, with_records

JUNK = (None, True, -1, 1.5, 10**12, "", "x", [], [[]], {}, {"x": None})


def settled_fight():
    """Two actions, the second of them 11 damage to the dock guard."""
    records = frozen("fight-1.json")
    return records | {"head": records["head"] | {"format": 3, "pending": None, "name": "Docks"}}


def damaged(key, change):
    records = settled_fight()
    return records | {key: change(records[key])}


def test_a_damaged_save_is_set_aside_whole_and_the_last_good_one_opens(returning_gm, host):
    """Other kinds of damage are in tests/page/formats.test.js."""
    gm, records = returning_gm, damaged("state/2", lambda fight: fight | {"turn": "x"})
    with_records(gm, host, records)
    expect(gm.page.get_by_role("alert")).to_contain_text("was damaged, and is set aside. Its last good state is open.")
    expect(gm.row("Dock guard")).to_contain_text("0/30")
    gm.more("Ada", "Full defense")
    gm.reload()
    expect(gm.row("Ada")).to_contain_text("full defense")
    gm.shelf("Fights")
    gm.touch(gm.page.locator("#roster-pane .listing").last)
    assert json.loads(gm.download(lambda: gm.choose("Download")))["records"] == records
    assert gm.faults == []


def test_a_damaged_entry_of_the_log_costs_only_itself(returning_gm, host):
    gm = returning_gm
    with_records(gm, host, damaged("entry/2", lambda entry: entry | {"parts": [None]}))
    expect(gm.row("Dock guard")).to_contain_text("11/30")
    expect(gm.ticker).to_have_text("This entry of the log is damaged.")


def test_a_damaged_fighter_is_set_aside_and_the_rest_of_the_roster_stays(returning_gm, host):
    def kept(**value):
        return {"format": 3, "revision": 1, "value": value}

    gm = returning_gm
    records = {
        "fighter/Ada": kept(name="Ada", durability=30),
        "fighter/Bo": kept(name="Bo", durability="x"),
        "fighter/Cy": 7,
    }
    with_records(gm, host, records)
    gm.tab("Roster")
    expect(gm.page.get_by_role("alert")).to_contain_text("The save of Bo was damaged")
    expect(gm.page.locator("#roster-pane .listing b")).to_have_text(["Ada"])
    aside = [copy["records"] for key, copy in saved_records(gm).items() if key.startswith("aside/")]
    assert aside == [{key: records[key]} for key in ("fighter/Cy", "fighter/Bo")]


def test_a_save_from_a_newer_version_is_left_untouched_and_other_fights_go_on(returning_gm, host):
    gm = returning_gm
    newer = {"head": {"format": 4}, "state/1": "?", "fighter/Ada": {"format": 4}}
    with_records(gm, host, newer)
    expect(gm.page.locator(".failure")).to_contain_text("saved by a newer version")
    gm.shelf("Threats", "Skrik")
    gm.choose("Add")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("No fight is open")
    gm.choose("Close")
    gm.tap("Menu")
    gm.choose("Sample fight")
    gm.more("Ada", "Keep in the roster")
    expect(gm.page.locator(".toast")).to_contain_text("from a newer version, which is left untouched")
    saved = saved_records(gm)
    assert {key: saved[key] for key in newer} == newer


def places(value, path=()):
    yield path
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield from places(item, (*path, key))


def test_junk_anywhere_in_a_save_still_opens_a_fight(returning_gm, host):
    """Each round spoils several places of several records, since each takes a start of the page."""
    dice, gm = random.Random(7), returning_gm
    for _ in range(6):
        records = frozen("library-1.json")
        for key in dice.sample(sorted(key for key in records if key != "state/1"), 5):
            *parents, last = (key, *dice.choice(list(places(records[key]))))
            holder = records
            for parent in parents:
                holder = holder[parent]
            # A larger format is not damage, and has a test of its own.
            holder[last] = "x" if last == "format" else dice.choice(JUNK)
        with_records(gm, host, records)
        while gm.dialog.count():
            gm.choose("Close")
        for shelf in ("Yours", "Fights"):
            gm.shelf(shelf)
        gm.tab("Log")
        gm.tab("Fight")
        expect(gm.page.locator(".fighter, .welcome").first).to_be_visible()
        assert gm.faults == []
