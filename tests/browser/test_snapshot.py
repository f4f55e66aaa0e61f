import pytest
from playwright.sync_api import expect

from tests.browser.gm import GM
from tests.browser.releases import prepend
from tests.browser.stores import SNAPSHOT_CACHE, cached, eventually, kept_snapshot, starts
from tests.browser.test_attack import charge
from tests.browser.test_sharing import STAT_BLOCK, open_import

pytestmark = pytest.mark.own_engine

# Rewrites the snapshot after one of the changes below.
TAMPER = """async () => {
    const cache = await caches.open(%s);
    const kept = await cache.match("memory");
    let memory = new Uint8Array(await kept.arrayBuffer());
    const headers = new Headers(kept.headers);
    const digest = async () => new Uint8Array(await crypto.subtle.digest("SHA-256", memory)).toHex();
    %s;
    await cache.put("memory", new Response(memory, { headers }));
    return headers.get("Digest");
}"""
DAMAGE = {
    "missing": "return cache.delete('memory')",
    "stale": "headers.set('Key', 'another version')",
    "truncated": "memory = memory.slice(0, memory.length / 2)",
    "one bit wrong": "memory[memory.length >> 1] ^= 1",
    "whole, but it crashes Python": "memory.fill(255, memory.length / 2); headers.set('Digest', await digest())",
    "the last try took the tab down": "await cache.put('on-trial', new Response())",
}
# Pyodide's last step in a restore is to copy the snapshot into its memory.
HANG_ON_RESTORE = """const setPromptly = Int8Array.prototype.set;
Int8Array.prototype.set = function (source, at) {
    if (source.length > 5e6) for (console.log("hanging"); ; );
    setPromptly.call(this, source, at);
};"""


def restart(gm):
    """Reload once a snapshot is ready, and say how the engine came up."""
    kept_snapshot(gm)
    gm.reload()
    return starts(gm)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_snapshot_gives_way_to_a_plain_start_and_is_replaced(returning_gm, host, damage):
    gm = returning_gm
    gm.visit(host.url)
    gm.start_sample()
    kept_snapshot(gm)
    bad = gm.page.evaluate(TAMPER % (SNAPSHOT_CACHE, DAMAGE[damage]))
    gm.reload()
    assert starts(gm) == ["loaded"]
    expect(gm.page.get_by_role("alert")).to_have_count(0)
    expect(gm.row("Ada")).to_be_visible()
    eventually(gm, lambda: kept_snapshot(gm) != bad)
    assert restart(gm) == ["restored"]


def test_a_snapshot_that_hangs_the_start_is_given_up(new_gm, own_host):
    prepend(own_host.folder, "engine-worker.js", HANG_ON_RESTORE)
    gm = new_gm()
    gm.visit(own_host.url)
    gm.start_sample()
    first = kept_snapshot(gm)
    with gm.page.expect_console_message(lambda line: line.text == "hanging"):
        gm.page.reload()
    # The worker starts before the page's script, which sets the watchdog.
    expect(gm.page.locator("#top")).to_contain_text("Starting")
    gm.skip(seconds=25)
    gm.wait_for_mark("engine-ready")
    assert starts(gm) == ["loaded"]
    assert kept_snapshot(gm) != first
    charge(gm)


def test_a_disk_too_full_for_the_snapshot_goes_unnoticed(phone_on_disk, own_host, tmp_path):
    with phone_on_disk(tmp_path / "profile") as phone:
        gm = GM(phone.new_page())
        room_for_the_site_alone = {"origin": own_host.origin, "quotaSize": 20_000_000}
        phone.new_cdp_session(gm.page).send("Storage.overrideQuotaForOrigin", room_for_the_site_alone)
        gm.visit(own_host.url)
        gm.wait_for_mark("offline-ready")
        gm.start_sample()
        charge(gm)
        gm.reload()
        assert (starts(gm), gm.faults) == (["loaded"], [])
        assert not cached(gm).get(f"ep2-melee:{own_host.path}:snapshot")
        expect(gm.row("Dock guard")).to_contain_text("11/30")
        expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_two_starts_from_one_snapshot_roll_different_dice(sample):
    snapshot, rolled = kept_snapshot(sample), []
    for _ in range(2):
        assert (restart(sample), kept_snapshot(sample)) == (["restored"], snapshot)
        dice = []
        for _ in range(4):
            sample.tap("Attack")
            sample.choose("Roll")
            expect(sample.dialog.locator(".die b").first).to_be_visible()
            dice += sample.dialog.locator(".die b").all_inner_texts()
            sample.choose("Undo")
        rolled.append(dice)
    assert rolled[0] != rolled[1]


def test_what_loads_late_still_loads_offline_after_a_restore(new_gm, own_host):
    gm = new_gm()
    gm.visit(own_host.url)
    gm.start_sample()
    gm.wait_for_mark("offline-ready")
    own_host.stop()
    assert restart(gm) == ["restored"]
    gm.tap("Attack")
    gm.choose("Best options")
    expect(gm.dialog.locator(".ranking")).to_be_visible()
    gm.choose("Close", "Close")
    open_import(gm)
    gm.paste('{"fighters": [{"name": "Di", "morph": "furry"}]}')
    expect(gm.dialog).to_contain_text("Did you mean")
    gm.upload(STAT_BLOCK.encode("utf-16"), "lurker.txt")
    expect(gm.dialog).to_contain_text("Melee 55 · Fray 45")
    assert gm.faults == []
