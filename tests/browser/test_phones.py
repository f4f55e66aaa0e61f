"""What a phone does to an open page: it drops the connection to storage, wipes it, or refuses to stay awake."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.stores import eventually
from tests.browser.test_attack import charge
from tests.browser.test_saving import FULL_DISK
from tests.browser.test_sharing import open_import

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
# As a tab that is frozen in the middle of a write does.
HOLD_DATABASE = """() => new Promise((resolve) => {
    const open = indexedDB.open(`ep2-melee:${new URL(".", location).pathname}`);
    open.onsuccess = () => {
        const store = open.result.transaction("fight", "readwrite").objectStore("fight");
        let holding = true;
        window.letGo = () => { holding = false; };
        const again = () => { if (holding) store.get("").onsuccess = again; };
        again();
        resolve();
    };
})"""
DROP_CONNECTION = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...all) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...all);
    };
}"""
WAKE_LOCK = """
window.locks = [];
window.refuses = true;
navigator.wakeLock.request = async () => {
    if (window.refuses) throw new DOMException("", "NotAllowedError");
    locks.push(Object.assign(new EventTarget(), { release() {} }));
    return locks.at(-1);
};"""


def clear(gm, host, kinds):
    devtools = gm.page.context.new_cdp_session(gm.page)
    devtools.send("Storage.clearDataForOrigin", {"origin": host.origin, "storageTypes": kinds})


def test_a_dropped_connection_loses_no_action(sample):
    sample.page.evaluate(DROP_CONNECTION)
    charge(sample)
    expect(sample.page.get_by_role("alert")).to_have_count(0)
    sample.reload()
    expect(sample.row("Dock guard")).to_contain_text("11/30")


def test_storage_that_hangs_is_reported_and_holds_up_no_later_tap(sample):
    sample.select("Ada")
    sample.tap("More")
    sample.page.evaluate(HOLD_DATABASE)
    sample.touch_and_go_on(sample.button("Full defense", sample.dialog))
    alert = sample.page.get_by_role("alert")
    # A second at a time, since the engine's watchdog runs too until it has answered.
    eventually(sample, lambda: sample.skip(1) or alert.count())
    expect(alert).to_contain_text("Not being saved: storage is not answering")
    sample.more("Moth", "Full defense")
    sample.page.evaluate("window.letGo()")
    expect(alert).to_have_count(0)
    sample.reload()
    for name in ("Ada", "Moth"):
        expect(sample.row(name)).to_contain_text("full defense")


def test_wiped_storage_is_written_back(sample, host):
    sample.more("Ada", "Keep in the roster")
    sample.more("Ada", "Full defense")
    sample.reload()
    clear(sample, host, "indexeddb")
    sample.more("Moth", "Full defense")
    expect(sample.page.get_by_role("alert")).to_contain_text("The browser erased this site’s storage.")
    sample.reload()
    expect(sample.row("Moth")).to_contain_text("full defense")
    sample.tap("Undo", "Undo")
    expect(sample.row("Ada")).not_to_contain_text("full defense")
    sample.shelf("Yours")
    expect(sample.listing("Ada")).to_be_visible()


def test_leaving_asks_first_only_while_something_is_unsaved(sample):
    asked = []
    sample.page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.dismiss())
    sample.page.evaluate(FULL_DISK)
    sample.more("Ada", "Full defense")
    sample.page.evaluate("() => { setTimeout(() => location.reload()); }")
    eventually(sample, lambda: asked)
    sample.page.evaluate(f"roomAgain(); {COME_BACK}")
    expect(sample.page.get_by_role("alert")).to_have_count(0)
    sample.reload()
    assert asked == ["beforeunload"]
    expect(sample.row("Ada")).to_contain_text("full defense")


def test_a_wake_lock_that_is_refused_or_taken_back_is_asked_for_at_the_next_tap(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script(WAKE_LOCK)
    gm.visit(host.url)
    gm.start_sample()
    gm.page.evaluate("refuses = false")
    for tab in ("Log", "Fight"):
        gm.tab(tab)
        assert gm.page.evaluate("locks.length") == 1
    gm.page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    gm.tab("Log")
    assert gm.page.evaluate("locks.length") == 2


@pytest.mark.parametrize("evicted", ["cache_storage", "cache_storage,service_workers"])
def test_ready_for_offline_use_is_withdrawn_until_an_evicted_site_is_stored_again(new_gm, own_host, evicted):
    gm = new_gm()
    gm.visit(own_host.url)
    gm.wait_for_mark("offline-ready")
    gm.start_sample()
    own_host.missing.update(("pyodide-wasm.bin", "service-worker.js"))
    clear(gm, own_host, evicted)
    gm.tap("Menu")
    expect(gm.dialog).to_contain_text("Not saved for offline use")
    own_host.missing.clear()
    expect(gm.dialog).not_to_contain_text("has cleared its copy")
    gm.page.evaluate(COME_BACK)
    expect(gm.dialog).to_contain_text("Ready for offline use")
    own_host.stop()
    gm.reload()
    expect(gm.row("Ada")).to_be_visible()


def test_a_large_backup_opens_however_it_was_saved_and_a_cut_one_is_called_that(gm):
    fight = {"name": "Docks", "fight": {"fighters": [{"name": "Zoë", "durability": 30}]}}
    backup = {"fights": [fight], "padding": "x" * 5_000_000, "format": 1, "ep2-melee": "backup"}
    text = "\r\n" + json.dumps(backup, indent=2, ensure_ascii=False)
    open_import(gm)
    for content, message in ((text[:-100], "cut short"), (json.dumps({"items": text}), "larger than 5 MB")):
        gm.upload(content)
        expect(gm.dialog.get_by_role("alert")).to_contain_text(message)
    for codec in ("utf-8-sig", "utf-16"):
        gm.upload(text.encode(codec))
        expect(gm.dialog).to_contain_text("Docks")
        gm.back()
