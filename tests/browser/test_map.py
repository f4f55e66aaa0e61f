"""The map: above the list, large, beside the list on a laptop, in forms and in results."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.ambush import open_ambush
from tests.browser.skirmish import ARMS, GANGERS, STURDY, skirmish
from tests.browser.test_fighters import MARKUP
from tests.browser.test_saving import with_fight

LAPTOP = {"width": 1280, "height": 800}
TWO_LINES = {name: [0, -3 * place] for place, name in enumerate(ARMS)} | {
    name: [20, -3 * place] for place, name in enumerate(GANGERS)
}


def placed(places=TWO_LINES, **options):
    fight = skirmish(**options)
    return fight | {"fighters": [each | {"at": places[each["name"]]} for each in fight["fighters"]]}


@pytest.fixture
def lines(returning_gm, host):
    """A GM whose sides stand 20 m apart. Ada is up, at 0, 0."""
    with_fight(returning_gm, host, placed())
    yield returning_gm
    assert returning_gm.faults == []


@pytest.fixture
def large(lines):
    lines.tap("Map")
    return lines


def token(gm, name):
    return gm.page.locator("fight-map:visible").get_by_role("button", name=f"{name},").last


def middle(shape):
    box = shape.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixel_of(gm, name):
    return middle(token(gm, name).locator(".halo"))


def east_of_ada(gm, meters):
    """A pixel on the way from where Ada starts to Ganger 1."""
    (x, y), (far, _) = pixel_of(gm, "Ada"), pixel_of(gm, "Ganger 1")
    return x + (far - x) * meters / 20, y


def expect_at(gm, name, place):
    expect(token(gm, name)).to_have_accessible_name(re.compile(f"at {place}$"))


def readout(gm):
    return gm.page.locator(".map-readout:visible").last


def press(gm, *keys):
    for key in keys:
        gm.page.keyboard.press(key)
        gm.settle()


def tap_at(gm, pixel):
    gm.page.touchscreen.tap(*pixel)
    gm.settle()


def test_the_small_map_opens_large_and_back_closes_it(lines):
    expect(lines.page.locator(".map-strip .token")).to_have_count(9)
    lines.tap("Map")
    expect(token(lines, "Ada")).to_have_accessible_name(re.compile(r"^Ada, \w+, Team, up now, at 0, 0$"))
    expect(lines.dialog.get_by_role("group", name="Where everyone stands")).to_have_accessible_description(
        re.compile(r"\w.*The arrow keys")
    )
    lines.back()
    expect(lines.dialog).to_have_count(0)


def test_a_drag_shows_its_meters_and_is_one_undo_with_the_map_still_open(large):
    ganger = pixel_of(large, "Ganger 1")
    with large.sliding((pixel_of(large, "Ada"), east_of_ada(large, 12))):
        expect(readout(large)).to_have_text(re.compile(r"^12 m: .*full move"))
    expect_at(large, "Ada", "12, 0")
    expect(readout(large)).to_have_count(0)
    assert pixel_of(large, "Ganger 1") == ganger
    large.choose("Undo")
    expect_at(large, "Ada", "0, 0")
    expect(large.button("Undo", large.dialog)).to_be_disabled()


def test_a_token_that_is_dragged_back_to_where_it_stood_changes_nothing(gm_at_a_laptop, host):
    gm, mouse = gm_at_a_laptop, gm_at_a_laptop.page.mouse
    with_fight(gm, host, placed())
    gm.button("Map").click()
    start = pixel_of(gm, "Ada")
    mouse.move(*start)
    mouse.down()
    mouse.move(*east_of_ada(gm, 6))
    expect(readout(gm)).to_contain_text("6 m")
    mouse.move(*start)
    mouse.up()
    gm.settle()
    expect(gm.button("Undo", gm.dialog)).to_be_disabled()


def test_a_drop_survives_a_reload(large):
    large.slide((pixel_of(large, "Ada"), east_of_ada(large, 3)))
    large.reload()
    large.tap("Map")
    expect_at(large, "Ada", "3, 0")


def test_the_still_of_the_last_fight_has_its_map_and_passes_a_tap_on(lines):
    lines.tap("Next")
    lines.page.wait_for_function("() => Object.values(localStorage).some((note) => note.includes('fight-map'))")
    lines.page.add_init_script("""addEventListener("DOMContentLoaded", () => {
        window.tokensInTheStill = document.querySelectorAll(".token").length;
        document.querySelector(".map-strip button").click();
    })""")
    lines.reload()
    assert lines.page.evaluate("tokensInTheStill") == 9
    expect(token(lines, "Ada")).to_be_visible()


def test_a_token_is_moved_by_taps_alone(large):
    x, _ = east_of_ada(large, 4)
    tap_at(large, pixel_of(large, "Berk"))
    expect(token(large, "Berk")).to_have_attribute("aria-pressed", "true")
    tap_at(large, (x, pixel_of(large, "Berk")[1]))
    expect(readout(large)).to_contain_text("4 m")
    expect_at(large, "Berk", "0, -3")
    large.choose("Move here")
    expect_at(large, "Berk", "4, -3")
    expect(token(large, "Berk")).to_be_focused()
    large.close()
    expect(large.row("Berk")).to_have_attribute("aria-pressed", "true")


def test_a_token_is_moved_by_the_keyboard(large):
    token(large, "Berk").focus()
    press(large, "ArrowLeft", "Escape")
    expect(readout(large)).to_have_count(0)
    press(large, "Shift+ArrowRight", "ArrowRight", "ArrowUp")
    expect(readout(large)).to_contain_text("6 m")
    press(large, "Enter")
    expect_at(large, "Berk", "6, -2")
    expect(token(large, "Berk")).to_be_focused()
    expect(large.page.locator("#dialog-news")).to_contain_text("Berk")
    press(large, "u")
    expect_at(large, "Berk", "0, -3")


def test_the_map_pans_and_zooms_and_its_tokens_keep_their_size(large):
    def apart():
        return math.dist(pixel_of(large, "Ganger 1"), pixel_of(large, "Ganger 5"))

    def width():
        return token(large, "Ganger 3").bounding_box()["width"]

    fitted, token_width, (x, y) = apart(), width(), pixel_of(large, "Ganger 3")
    large.slide(((180, 140), (140, 160)))
    assert pixel_of(large, "Ganger 3") == pytest.approx((x - 40, y + 20), abs=1)
    large.slide(((x - 40, 150), (x - 40, 100)), ((x - 40, 550), (x - 40, 600)))
    assert (apart(), width()) == pytest.approx((1.25 * fitted, token_width), abs=1)
    large.choose("Zoom out")
    assert apart() < fitted
    large.choose("Fit")
    assert pixel_of(large, "Ganger 3") == (x, y)
    expect(large.button("Undo", large.dialog)).to_be_disabled()


def test_a_sniper_is_pinned_to_the_edge_with_their_distance(returning_gm, host):
    gm = returning_gm
    brawl = {name: [place % 3, place // 3] for place, name in enumerate(TWO_LINES)}
    with_fight(gm, host, placed(brawl | {"Berk": [200, 0]}))
    expect(gm.page.locator(".map-strip .pinned")).to_have_count(1)
    expect(gm.page.locator(".map-strip .far")).to_have_text("200 m")


@pytest.mark.parametrize("button", ["Move", "Place…", "Start again…"])
def test_a_form_that_is_opened_from_the_map_goes_back_to_it(large, button):
    large.choose(button)
    expect(large.dialog).to_have_class(re.compile("form"))
    expect(large.dialog.locator("footer .primary")).to_be_visible()
    large.back()
    expect(large.title).to_have_text("Map")


def test_a_laptop_has_the_map_beside_the_list_on_every_tab(gm_at_a_laptop, host):
    gm, mouse = gm_at_a_laptop, gm_at_a_laptop.page.mouse
    gm.page.set_viewport_size(LAPTOP)
    with_fight(gm, host, placed())
    expect(gm.page.locator(".map-strip")).to_be_hidden()
    for tab in ("roster", "rules", "log"):
        gm.page.locator(f"#tabs [data-tab={tab}]").click()
        expect(gm.page.locator(f"#{tab}-pane")).to_be_in_viewport(ratio=0.99)
        expect(token(gm, "Ada")).to_be_in_viewport()
    start, to = pixel_of(gm, "Ada"), east_of_ada(gm, 3)
    assert start[0] > gm.row("Ada").bounding_box()["x"] + 400
    mouse.move(*start)
    mouse.down()
    mouse.move(*to, steps=3)
    mouse.up()
    expect_at(gm, "Ada", "3, 0")
    near = math.dist(to, pixel_of(gm, "Berk"))
    mouse.wheel(0, -100)
    gm.page.wait_for_function("() => new Promise(requestAnimationFrame)")
    assert math.dist(pixel_of(gm, "Ada"), pixel_of(gm, "Berk")) > 1.1 * near
    press(gm, "v")
    expect(gm.title).to_contain_text("Ada")
    assert gm.faults == []


def test_one_row_of_chips_gives_a_fight_its_map_and_takes_it_away(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, skirmish())
    chips = gm.page.get_by_role("group", name="Sides start").get_by_role("button")
    for width in (360, 320):
        gm.page.set_viewport_size({"width": width, "height": 740})
        assert len({chip.bounding_box()["y"] for chip in chips.all()}) == 1
    expect(gm.button("Map")).to_have_count(0)
    gm.tap("20 m")
    expect(gm.button("20 m")).to_have_attribute("aria-pressed", "true")
    gm.tap("Map")
    gm.choose("Undo")
    expect(gm.dialog).to_have_count(0)
    expect(gm.button("Move")).to_have_count(0)


def test_names_on_the_map_stay_text(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, {"fighters": [STURDY | {"name": MARKUP, "side": MARKUP, "at": [0, 0]}]})
    gm.tap("Map")
    expect(gm.dialog.locator(".token").first).to_have_attribute("aria-label", re.compile(re.escape(MARKUP)))
    expect(gm.dialog.locator(".map-key")).to_have_text(MARKUP)
    expect(gm.page.locator("img[src=x]")).to_have_count(0)
    assert gm.faults == []


def test_a_move_goes_to_the_point_that_is_tapped_on_its_form(lines):
    lines.tap("Move")
    inset = lines.dialog.locator("fight-map")
    inset.scroll_into_view_if_needed()
    (x, y), (far, _) = middle(inset.locator(".selected .halo")), pixel_of(lines, "Ganger 1")
    tap_at(lines, ((x + far) / 2, y))
    expect(inset.locator(".crosshair")).to_be_visible()
    lines.choose("Move")
    lines.tap("Map")
    expect_at(lines, "Ada", "10, 0")


def test_a_grenade_is_aimed_at_a_token_or_by_the_keyboard(lines):
    lines.more("Cato", "Throw a grenade")
    lines.touch(token(lines, "Ganger 5"))
    expect(lines.button("Ganger 5", lines.dialog)).to_have_attribute("aria-pressed", "true")
    expect(token(lines, "Ganger 5")).to_have_attribute("aria-pressed", "true")
    expect(token(lines, "Berk")).to_have_attribute("aria-pressed", "false")
    lines.dialog.locator("fight-map > svg").focus()
    press(lines, *["Shift+ArrowLeft"] * 4, *["Shift+ArrowUp"] * 2, "Enter")
    expect(token(lines, "Berk")).to_have_attribute("aria-pressed", "true")
    expect(token(lines, "Ganger 5")).to_have_attribute("aria-pressed", "false")


def test_a_swipe_over_a_forms_map_scrolls_the_form(lines):
    lines.more("Cato", "Throw a grenade")
    lines.unfold("More options")
    inset, body = lines.dialog.locator("fight-map"), lines.dialog.locator(".scroll")
    inset.scroll_into_view_if_needed()
    (x, y), top = middle(inset), body.evaluate("body => body.scrollTop")
    lines.slide(((x, y), (x, y - 100)))
    assert body.evaluate("body => body.scrollTop") > top
    expect(lines.dialog.get_by_role("group", name="At").get_by_role("button", pressed=True)).to_have_count(1)


def test_where_a_missed_grenade_fell_is_dragged_and_is_still_one_undo(lines):
    def victim(name):
        return lines.dialog.locator(".victim", has_text=name).locator(".meters")

    lines.more("Cato", "Throw a grenade")
    lines.choose("Enter dice")
    lines.key_in("Cato’s attack", "72")
    lines.key_in("Cato’s scatter", 4)
    lines.choose("Roll the rest")
    expect(victim("Ganger 3")).to_have_text("4 m")
    lines.slide((middle(lines.dialog.locator(".handle")), middle(lines.dialog.locator(".mark"))))
    expect(victim("Ganger 3")).to_have_text("0 m")
    lines.reload()
    lines.touch(lines.ticker)
    lines.dialog.locator("fight-map > svg").focus()
    press(lines, "ArrowRight", "ArrowRight", "Enter")
    expect(victim("Ganger 3")).to_have_text("2 m")
    lines.choose("Undo")
    expect(lines.button("Undo")).to_be_disabled()


def test_smoke_stays_on_the_map(returning_gm, host):
    gm = returning_gm
    with_fight(gm, host, placed(Cato={"grenades": {"gas-smoke": 1}}))
    gm.more("Cato", "Throw a grenade")
    gm.choose("Enter dice")
    gm.key_in("Cato’s attack", "12")
    gm.choose("Done")
    gm.tap("Map")
    expect(gm.dialog.locator(".area-name.smoke")).to_contain_text("Smoke")


def test_one_tap_passes_the_turn_and_opens_the_next_fighters_form(lines):
    lines.page.set_viewport_size({"width": 320, "height": 640})
    lines.tap("Attack")
    lines.choose("Roll")
    buttons = lines.dialog.locator("footer button")
    expect(buttons).to_have_text(["", "Done", "Next Berk", "Shoot as Berk"])
    assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
    lines.choose("Shoot")
    expect(lines.title).to_have_text("Berk shoots")
    lines.back()
    expect(lines.row("Berk")).to_contain_text("Up now")


def test_that_tap_stops_at_whatever_passing_the_turn_brings(returning_gm, host):
    gm = returning_gm
    three = [each for each in placed()["fighters"] if each["name"] in ("Berk", "Cato", "Ganger 3")]
    with_fight(gm, host, {"fighters": three, "current": "Cato"})
    gm.more("Cato", "Throw a grenade")
    gm.unfold("More options")
    gm.choose("On a timer", "Enter dice")
    gm.key_in("Cato’s attack", "12")
    gm.choose("Done")
    # It goes off when the second turn ends. The ganger has charged clear by then, so it is known who is next.
    gm.tap(*["Next"] * 5, "Attack")
    gm.choose("Enter dice")
    gm.key_in("Ganger 3’s attack", "98")
    gm.choose("Shoot")
    expect(gm.dialog).to_have_class(re.compile("result"))
    expect(gm.dialog).to_contain_text("goes off")


def test_a_group_is_warned_of_suppressive_fire_and_dodges_it_with_one_tap(returning_gm, host):
    gm = open_ambush(returning_gm, host, up="Berk", Berk={"own_dice": False})
    gm.more("Berk", "Suppress")
    gm.choose("Ganger 1", "Enter dice")
    gm.key_in("Berk’s attack", "22")
    gm.close()
    gm.select("Ganger 1")
    gm.tap("Move")
    expect(gm.dialog.locator("header")).to_contain_text("Berk’s suppressive fire")
    gm.close()
    gm.tap("Into Berk’s fire")
    expect(gm.title).to_have_text("Ganger 1, Ganger 2 and Ganger 3 move into Berk’s fire")


def test_a_fighter_runs_clear_of_a_live_grenade(returning_gm, host):
    gm = open_ambush(returning_gm, host, up="Cato")
    gm.tap("Shoot")
    gm.choose("Frag grenade", "Stalker")
    gm.unfold("More options")
    gm.choose("On a timer", "Roll")
    gm.key_in("Cato’s attack", "02")
    gm.close()
    banner = gm.page.get_by_role("button", name="Frag, near")
    expect(banner).to_contain_text("near Stalker")
    gm.select("Stalker")
    gm.tap("Move")
    gm.choose("Frag", "Move")
    expect(banner).to_contain_text("near nobody")
