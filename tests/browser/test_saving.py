import json

import pytest
from playwright.sync_api import expect

from tests.browser.gm import GM
from tests.browser.test_attack import charge

CHARGE = (
    ("Ada’s attack", "45"),
    ("Dock guard’s defense", "70"),
    ("Ada’s damage", 13),
    ("Dock guard’s wound check", "80"),
)
FULL_DISK = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    window.roomAgain = () => { IDBObjectStore.prototype.put = put; };
}"""
# Each stops the page for good at one point between a key press and its result.
MOMENTS = {
    "before the engine hears": "() => { MessagePort.prototype.postMessage = () => { window.reached = true; }; }",
    "while saving": """() => { IDBTransaction.prototype.commit = function () {
        this.onerror = null;
        this.onabort = () => { window.reached = true; };
        this.abort();
    }; }""",
    "saved, and not yet shown": """() => { IDBTransaction.prototype.commit = function () {
        this.oncomplete = () => { window.reached = true; };
    }; }""",
}
PUT_RECORDS = """records => new Promise((resolve, reject) => {
    const open = indexedDB.open(`ep2-melee:${new URL(".", location).pathname}`);
    open.onupgradeneeded = () => open.result.createObjectStore("fight");
    open.onsuccess = () => {
        const writing = open.result.transaction("fight", "readwrite");
        for (const [key, value] of Object.entries(records)) writing.objectStore("fight").put(value, key);
        writing.oncomplete = resolve;
        writing.onerror = reject;
    };
})"""
GET_RECORDS = """() => new Promise((resolve) => {
    const open = indexedDB.open(`ep2-melee:${new URL(".", location).pathname}`);
    open.onsuccess = () => {
        const store = open.result.transaction("fight").objectStore("fight");
        const [keys, values] = [store.getAllKeys(), store.getAll()];
        values.onsuccess = () => resolve(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
    };
})"""


def saved_records(gm):
    gm.settle()
    return {key: record for key, record in gm.page.evaluate(GET_RECORDS).items() if key != "stamp"}


def put_records(gm, host, records):
    gm.page.goto(host.url + "notices.txt")
    gm.page.evaluate(PUT_RECORDS, records)


def with_records(gm, host, records):
    put_records(gm, host, records)
    gm.page.goto(host.url)
    # The engine-ready mark would not do: a save that cannot be opened asks the engine nothing.
    gm.page.wait_for_function("() => launch.appRuns")
    gm.settle()


def records_of(fight):
    head = {"format": 1, "revision": 1, "oldest": 1, "cursor": 1, "newest": 1, "pending": None, "memory": []}
    return {"head": head, "state/1": fight}


def with_fight(gm, host, fight):
    with_records(gm, host, records_of(fight))


def test_the_fight_its_log_undo_and_redo_survive_a_reload(sample):
    charge(sample)
    sample.reload()
    expect(sample.row("Dock guard")).to_contain_text("11/30")
    sample.tap("Undo")
    expect(sample.row("Dock guard")).to_contain_text("0/30")
    sample.reload()
    sample.tap("Redo")
    expect(sample.row("Dock guard")).to_contain_text("11/30")
    expect(sample.ticker).to_contain_text("Ada hits Dock guard for 11 damage")


def test_a_reload_in_mid_attack_resumes_with_the_same_dice(sample):
    sample.tap("Attack")
    sample.choose("Enter dice")
    sample.key_in("Ada’s attack", "66")
    expect(sample.title).to_have_text("Dock guard’s defense")
    sample.choose("Roll this one")
    expect(sample.title).to_have_text("Ada’s damage")
    rolls = sample.dialog.locator(".checks").inner_text()
    sample.reload()
    expect(sample.title).to_have_text("Ada’s damage")
    assert sample.dialog.locator(".checks").inner_text() == rolls


def test_a_half_filled_form_survives_a_reload(sample):
    sample.more("Dock guard", "Add more")
    sample.choose("Change the figures")
    sample.fill(Durability=44)
    sample.reload()
    sample.dialog.get_by_label("Durability").press("Enter")
    expect(sample.row("Dock guard 2")).to_contain_text("0/44")


def test_a_cancelled_attack_applies_nothing_and_can_be_resumed(sample):
    sample.tap("Attack")
    sample.choose("Aggressive to hit", "Enter dice")
    sample.key_in("Ada’s attack", "20")
    expect(sample.title).to_have_text("Dock guard’s defense")
    sample.choose("Close")
    expect(sample.row("Ada")).not_to_contain_text("aggressive")
    sample.tap("Resume")
    expect(sample.title).to_have_text("Dock guard’s defense")


def test_a_second_tab_does_not_overwrite_the_first(sample, host):
    other = GM(sample.page.context.new_page())
    other.visit(host.url)
    sample.more("Ada", "Full defense")
    expect(sample.row("Ada")).to_contain_text("full defense")
    other.more("Moth", "Full defense")
    expect(other.page.locator(".toast")).to_contain_text("changed in another tab")
    expect(other.row("Ada")).to_contain_text("full defense")
    expect(other.row("Moth")).not_to_contain_text("full defense")


def test_without_storage_the_page_says_so_and_keeps_working(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script("indexedDB.open = () => { throw new DOMException('No storage', 'SecurityError'); }")
    gm.visit(host.url)
    expect(gm.page.get_by_role("alert")).to_contain_text("Not being saved: No storage.")
    gm.start_sample()
    charge(gm)
    gm.choose("Undo")
    expect(gm.row("Dock guard")).to_contain_text("0/30")


def test_full_storage_is_reported_at_once_offers_a_backup_and_catches_up_later(sample):
    sample.page.evaluate(FULL_DISK)
    sample.tap("Attack")
    sample.choose("Charge", "Enter dice")
    expect(sample.dialog.get_by_role("alert")).to_contain_text("Not being saved: storage is full.")
    for question, roll in CHARGE:
        sample.key_in(question, roll)
    backup = json.loads(sample.download(lambda: sample.choose("Download a backup")))
    assert backup["fights"][0]["fight"]["fighters"][2]["damage"] == 11
    assert len(backup["fights"][0]["log"]) == 2

    sample.page.evaluate("window.roomAgain()")
    sample.choose("Done")
    sample.more("Moth", "Full defense")
    expect(sample.page.get_by_role("alert")).to_have_count(0)
    sample.reload()
    sample.tap("Undo", "Undo")
    expect(sample.row("Dock guard")).to_contain_text("0/30")


def test_the_page_asks_for_lasting_storage_once_there_is_something_to_keep(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script("window.asked = 0; StorageManager.prototype.persist = async () => ++window.asked;")
    gm.visit(host.url)
    assert gm.page.evaluate("window.asked") == 0
    gm.start_sample()
    assert gm.page.evaluate("window.asked") == 1


@pytest.mark.parametrize("on_home_screen", [False, True])
def test_an_iphone_is_told_once_why_the_home_screen_matters(returning_gm, host, on_home_screen):
    gm = returning_gm
    gm.page.add_init_script(f"navigator.standalone = {json.dumps(on_home_screen)}")
    gm.visit(host.url)
    gm.start_sample()
    advice = gm.page.get_by_text("after seven days without a visit")
    expect(advice).to_have_count(0 if on_home_screen else 1)
    if not on_home_screen:
        gm.tap("Got it")
        gm.reload()
        expect(advice).to_have_count(0)


def test_a_tab_killed_at_any_point_of_an_attack_loses_nothing_and_applies_nothing_twice(sample, host):
    def killed(gm, moment, question, roll):
        expect(gm.title).to_have_text(question)
        gm.settle()
        gm.page.evaluate(MOMENTS[moment])
        gm.page.keyboard.type(str(roll) + ("\n" if isinstance(roll, int) else ""))
        gm.page.wait_for_function("() => window.reached")
        following = GM(gm.page.context.new_page())
        gm.page.close()
        following.visit(host.url)
        return following

    gm = sample
    gm.tap("Attack")
    gm.choose("Charge", "Enter dice")
    for question, roll in CHARGE:
        # Only the last of these has saved the roll, so the first two are asked for it again.
        for moment in MOMENTS:
            gm = killed(gm, moment, question, roll)
    expect(gm.row("Dock guard")).to_contain_text("11/30")
    gm.tab("Log")
    expect(gm.page.locator(".log-entry", has_text="Ada hits Dock guard")).to_have_count(1)


def test_two_tabs_do_not_overwrite_each_others_roster(sample, host):
    sample.more("Ada", "Keep in the roster")
    other = GM(sample.page.context.new_page())
    other.visit(host.url)
    for gm, melee in ((sample, 71), (other, 72)):
        gm.shelf("Yours", "Ada")
        gm.choose("Edit")
        gm.fill(Melee=melee)
    sample.choose("Save")
    expect(sample.listing("Ada")).to_contain_text("Melee 71")
    other.choose("Save")
    expect(other.dialog.get_by_role("alert")).to_contain_text("changed in another tab")
    expect(other.listing("Ada")).to_contain_text("Melee 71")
    # The form is still about the older Ada, though the tab has caught up.
    other.choose("Save")
    expect(other.dialog.get_by_role("alert")).to_contain_text("Tap again to replace that.")
    other.choose("Save")
    expect(other.listing("Ada")).to_contain_text("Melee 72")


def test_a_tab_catches_up_when_the_gm_comes_back_to_it(sample, host):
    other = GM(sample.page.context.new_page())
    other.visit(host.url)
    other.more("Ada", "Full defense")
    expect(other.row("Ada")).to_contain_text("full defense")
    sample.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(sample.row("Ada")).to_contain_text("full defense")


def test_a_backup_says_so_when_storage_cannot_be_read(sample):
    sample.page.evaluate("() => { IDBDatabase.prototype.transaction = () => { throw new Error('Gone'); }; }")
    sample.more("Ada", "Full defense")
    backup = json.loads(sample.download(lambda: sample.tap("Download a backup")))
    assert len(backup["fights"][0]["log"]) == 2
    expect(sample.page.get_by_text("the backup has only what this page holds now")).to_be_visible()


def test_a_backup_can_be_had_when_the_engine_will_not_start(new_gm, own_host):
    gm = new_gm()
    own_host.missing.add("pyodide-wasm.bin")
    put_records(gm, own_host, records_of({"fighters": [{"name": "Ada", "durability": 30}]}))
    gm.page.goto(own_host.url)
    backup = json.loads(gm.download(gm.button("Download a backup").tap))
    assert backup["fights"][0]["fight"]["fighters"][0]["name"] == "Ada"
