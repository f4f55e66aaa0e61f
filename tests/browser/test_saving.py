import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.gm import GM
from tests.browser.test_attack import charge

SAVES = Path(__file__).parent.parent / "saves"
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


def with_records(gm, host, records):
    gm.page.goto(host.url + "notices.txt")
    gm.page.evaluate(PUT_RECORDS, records)
    gm.page.goto(host.url)


def with_fight(gm, host, fight):
    head = {"format": 1, "revision": 1, "oldest": 1, "cursor": 1, "newest": 1, "pending": None, "memory": []}
    with_records(gm, host, {"head": head, "state/1": fight})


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
    rolls = sample.sheet.locator(".checks").inner_text()
    sample.reload()
    expect(sample.title).to_have_text("Ada’s damage")
    assert sample.sheet.locator(".checks").inner_text() == rolls


def test_a_half_filled_form_survives_a_reload(sample):
    sample.more("Dock guard", "Add more")
    sample.choose("Change the figures")
    sample.fill(Durability=44)
    sample.reload()
    sample.sheet.get_by_label("Durability").press("Enter")
    expect(sample.row("Dock guard 2")).to_contain_text("0/44")


def test_a_cancelled_attack_applies_nothing_and_can_be_resumed(sample):
    sample.tap("Attack")
    sample.choose("Aggressive +10", "Enter dice")
    sample.key_in("Ada’s attack", "20")
    expect(sample.title).to_have_text("Dock guard’s defense")
    sample.choose("Close")
    expect(sample.row("Ada")).not_to_contain_text("aggressive")
    sample.tap("Resume")
    expect(sample.title).to_have_text("Dock guard’s defense")


def test_undo_and_redo_go_back_two_hundred_actions_across_a_reload(sample):
    sample.tap("Initiative")
    sample.choose("Roll")
    expect(sample.button("Next")).to_be_visible()
    before = sample.page.locator(".fighters").inner_text()
    sample.button("Next").evaluate("""async (next) => {
        for (let turn = 0; turn < 200; turn++) {
            const up = document.querySelector(".current");
            next.click();
            while (document.querySelector(".current") === up) await new Promise((resolve) => setTimeout(resolve));
        }
    }""")
    expect(sample.page.locator("h1")).to_have_text("Turn 51")
    sample.reload()
    many_times = "button => { for (let tap = 0; tap < 200; tap++) button.click(); }"
    sample.button("Undo").evaluate(many_times)
    sample.settle()
    expect(sample.ticker).to_contain_text("Initiative.")
    assert sample.page.locator(".fighters").inner_text() == before
    sample.button("Redo").evaluate(many_times)
    expect(sample.page.locator("h1")).to_have_text("Turn 51")


def test_a_second_tab_does_not_overwrite_the_first(sample, host):
    other = GM(sample.page.context.new_page())
    other.visit(host.url)
    sample.more("Ada", "Full defense")
    expect(sample.row("Ada")).to_contain_text("full defense")
    other.more("Moth", "Full defense")
    expect(other.page.locator(".toast")).to_contain_text("changed in another tab")
    expect(other.row("Ada")).to_contain_text("full defense")
    expect(other.row("Moth")).not_to_contain_text("full defense")


def test_without_storage_the_page_says_so_and_keeps_working(new_gm, host):
    gm = new_gm()
    gm.page.add_init_script("indexedDB.open = () => { throw new DOMException('No storage', 'SecurityError'); }")
    gm.visit(host.url)
    expect(gm.page.get_by_role("alert")).to_contain_text("Not being saved: No storage.")
    gm.start_sample()
    charge(gm)
    gm.choose("Undo")
    expect(gm.row("Dock guard")).to_contain_text("0/30")


def test_a_save_of_format_1_opens_whole(new_gm, host):
    gm = new_gm()
    with_records(gm, host, json.loads((SAVES / "fight-1.json").read_bytes()))
    gm.key_in("Dock guard’s defense", "90")
    gm.key_in("Ada’s damage", 2)
    expect(gm.line).to_have_text("Ada hits Dock guard, but the armor stops it.")
    gm.choose("Undo")
    expect(gm.row("Dock guard")).to_contain_text("11/30")
    gm.tap("Undo")
    expect(gm.row("Dock guard")).to_contain_text("0/30")


def test_a_save_from_a_newer_version_is_not_opened(new_gm, host):
    gm = new_gm()
    with_records(gm, host, {"head": {"format": 2}})
    expect(gm.page.get_by_role("alert")).to_contain_text("saved by a newer version")
