"""The players' window. What it may be told is tested in tests/rules/test_the_table.py."""

import json

from playwright.sync_api import expect

from tests.browser.gm import GM
from tests.browser.test_access import AXE
from tests.browser.test_attack import charge
from tests.browser.test_fighters import MARKUP
from tests.browser.test_saving import with_fight

LISTEN = """() => {
    window.heard = [];
    window.listener = new BroadcastChannel(`ep2-melee:${new URL(".", location).pathname}:table`);
    listener.onmessage = ({ data }) => heard.push(data);
}"""
NO_ENGINE_OR_SAVES = "window.Worker = IDBFactory.prototype.open = () => { throw new Error('not in this window'); };"
OVERFLOWS = "all => all.filter((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth)"


def show_the_table(gm):
    gm.tap("Menu")
    with gm.page.context.expect_page() as opened:
        gm.choose("Show the table")
    opened.value.on("pageerror", lambda error: gm.faults.append(str(error)))
    return opened.value


def by_its_address(gm, host):
    window = GM(gm.page.context.new_page())
    window.faults = gm.faults
    window.page.add_init_script(NO_ENGINE_OR_SAVES)
    window.page.goto(host.url + "table.html")
    return window


def seat(window, name):
    return window.locator(".seat", has_text=name)


def test_the_window_follows_the_fight_through_undo_reloads_and_other_fights(sample):
    sample.page.context.set_offline(True)
    charge(sample)
    sample.choose("Done")
    window = show_the_table(sample)
    result = window.get_by_label("The last result")
    expect(result).to_have_text("Ada hits Dock guard. Dock guard is hurt.")
    expect(seat(window, "Ada")).to_contain_text("0/40")
    sample.tap("Undo")
    expect(seat(window, "Dock guard")).to_contain_text("unhurt")
    expect(result).to_be_hidden()
    window.reload()
    sample.reload()
    sample.tap("Redo")
    expect(result).to_contain_text("Ada hits Dock guard.")
    sample.touch(sample.ticker)
    sample.dialog.locator("details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
    sample.choose("Call it a miss", "Done")
    expect(result).to_have_text("Ada misses Dock guard.")

    sample.more("Dock guard", "Hide")
    expect(sample.row("Dock guard")).to_contain_text("hidden")
    expect(window.locator("main")).not_to_contain_text("Dock guard")
    sample.tap("Undo")
    expect(seat(window, "Dock guard")).to_be_visible()
    for item, heading in (("Cover the table", "One moment"), ("Uncover the table", "The fight")):
        sample.tap("Menu")
        sample.choose(item)
        expect(window.get_by_role("heading")).to_contain_text(heading)
    sample.tap("Menu")
    sample.choose("Next fight", "Go on")
    expect(window.locator(".seat")).to_have_count(2)
    expect(result).to_be_hidden()


def test_a_tab_that_has_fallen_behind_tells_nothing_and_a_window_left_alone_says_so(sample, host):
    behind = GM(sample.page.context.new_page())
    behind.page.add_init_script("addEventListener('focus', (event) => event.stopImmediatePropagation(), true)")
    behind.visit(host.url)
    sample.page.evaluate(LISTEN)
    sample.more("Dock guard", "Hide")
    assert sample.page.evaluate("heard") == []
    window = by_its_address(sample, host)
    expect(window.page.locator(".seat")).to_have_count(3)
    sample.page.wait_for_function("() => heard.filter(({ view }) => view).length > 1")
    expect(behind.row("Dock guard")).not_to_contain_text("hidden")
    assert "Dock guard" not in json.dumps(sample.page.evaluate("heard"))
    behind.page.close()
    sample.page.goto(host.url + "notices.txt")
    window.skip(6)
    expect(window.page.get_by_role("heading")).to_have_text("No GM’s window is open")
    sample.visit(host.url)
    expect(window.page.locator(".seat")).to_have_count(3)


def test_a_blocked_window_gives_its_address(sample, host):
    sample.page.evaluate("() => { window.open = () => null; }")
    sample.tap("Menu")
    sample.choose("Show the table")
    expect(sample.page.locator(".toast")).to_contain_text(f"{host.url}table.html")


def test_twenty_fighters_fit_a_tv_pass_axe_and_keep_their_names_as_text(returning_gm, host):
    usual = {"durability": 40, "damage": 18, "wounds": 2, "conditions": ["prone"], "pools": {"vigor": 2, "flex": 1}}
    names = [MARKUP, *(f"Guard {number}" for number in range(1, 20))]
    fighters = [
        usual | {"name": it, "side": "Enemy" if n > 3 else "Team", "at": [n, n % 3]} for n, it in enumerate(names)
    ]
    with_fight(returning_gm, host, {"fighters": fighters, "current": MARKUP})
    page = by_its_address(returning_gm, host).page
    expect(page.get_by_role("heading")).to_have_text(f"{MARKUP} is up")
    assert page.evaluate("document.body.scrollWidth") == page.viewport_size["width"]
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_function(f"() => !({OVERFLOWS})([...document.querySelectorAll('body, [data-fits]')]).length")
    assert page.locator(".seat").first.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") >= 18
    expect(page.locator("fight-map .token")).to_have_count(20)
    page.evaluate(AXE)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("async () => (await axe.run()).violations.map(({ id }) => id)") == []
    assert returning_gm.faults == []


def test_one_tap_gives_a_link_that_updates_the_players_own_import(returning_gm, host):
    gm, sheet = returning_gm, {"name": "Ada", "side": "Team", "durability": 40, "pools": {"vigor": 2}}
    hurt = sheet | {"identity": "gms", "damage": 12, "conditions": ["stunned"], "spent": {"vigor": 1}}
    with_fight(gm, host, {"fighters": [hurt, {"name": "Bo", "durability": 30}], "current": "Bo"})
    gm.select("Ada")
    gm.tap("To their phone")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
    link = gm.dialog.get_by_label("Link", exact=True).input_value()

    # From here on, it is the player's phone.
    with_fight(gm, host, {})
    gm.shelf("Yours")
    gm.tap("Import")
    gm.paste(json.dumps(sheet))
    gm.choose("Add")
    gm.page.goto(link)
    expect(gm.dialog).to_contain_text("Damage: 0 → 12")
    gm.choose("Update")
    expect(gm.page.locator(".own-card")).to_be_visible()
    expect(gm.row("Ada")).to_contain_text("stunned")
    gm.shelf("Yours")
    expect(gm.page.locator("#roster-pane .listing")).to_have_count(1)
    expect(gm.listing("Ada")).to_contain_text("12 damage")
    gm.touch(gm.button("Undo", gm.page.locator("#top")))
    expect(gm.listing("Ada")).not_to_contain_text("12 damage")
    expect(gm.row("Ada")).not_to_contain_text("stunned")
    assert gm.faults == []
