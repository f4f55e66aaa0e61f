"""That everyone can use every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_fighters import MARKUP
from tests.browser.tour import tour
from web.builder.prepare import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(
    ({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
LAYOUT_FAULTS = """() => {
    const within = document.querySelector("dialog[open]") ?? document.body;
    const shown = (selector) => [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const small = shown("button, summary, select, input:not([type=checkbox], [type=file]), a.item").filter((each) => {
        const box = each.getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.5;
    });
    const boxes = [document.body, ...shown(".scroll, footer, nav, header")];
    const wide = boxes.filter((each) => each.scrollWidth > each.clientWidth);
    const squeezed = shown(".scroll").filter((each) => each.clientHeight < Math.min(each.scrollHeight, 150));
    return [...small, ...wide, ...squeezed].map((each) => each.outerHTML.slice(0, 120));
}"""


def faults_on_tour(gm, screens, check):
    found = {screen: check() for screen in screens}
    assert gm.faults == []
    return "\n".join(f"{screen}: {fault}" for screen, faults in found.items() for fault in faults)


def test_axe_finds_nothing_on_any_screen_in_either_theme(new_gm, host):
    gm = new_gm(reduced_motion="reduce")
    gm.page.add_init_script(AXE)

    def in_both_themes():
        found = []
        for theme in ("dark", "light"):
            gm.page.emulate_media(color_scheme=theme)
            found += (f"{theme}, {each}" for each in gm.page.evaluate(VIOLATIONS))
        return found

    assert faults_on_tour(gm, tour(gm, host), in_both_themes) == ""


@pytest.mark.parametrize(("width", "height", "text_px"), [(320, 640, 16), (360, 740, 32)], ids=["320 px", "200% text"])
def test_targets_are_large_and_nothing_scrolls_sideways_or_is_squeezed_out(new_gm, host, width, height, text_px):
    gm = new_gm(viewport={"width": width, "height": height})
    gm.page.context.new_cdp_session(gm.page).send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
    assert faults_on_tour(gm, tour(gm, host), lambda: gm.page.evaluate(LAYOUT_FAULTS)) == ""
    expect(gm.page.locator("html")).to_have_css("font-size", f"{text_px}px")


def test_markup_in_a_name_stays_text_and_nothing_moves_under_reduced_motion(new_gm, host):
    gm = new_gm(reduced_motion="reduce")
    strays = "() => [...document.querySelectorAll('img[src=x]'), ...document.getAnimations()].map(String)"
    assert faults_on_tour(gm, tour(gm, host, MARKUP), lambda: gm.page.evaluate(strays)) == ""


def tab_to(gm, control):
    gm.settle()
    expect(control).to_be_visible()
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return
        gm.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {control}")


def press(gm, name, within=None):
    tab_to(gm, gm.button(name, within))
    gm.page.keyboard.press("Enter")


def test_a_fight_is_set_up_and_fought_from_the_keyboard(new_gm, host):
    gm = new_gm(has_touch=False, is_mobile=False)
    keys = gm.page.keyboard
    gm.visit(host.url)
    press(gm, "Add fighters")
    press(gm, "New fighter")
    expect(gm.title).to_be_focused()
    for label, text in (("Name", "Ada"), ("Melee", "60")):
        tab_to(gm, gm.dialog.get_by_label(label, exact=True))
        keys.type(text)
    press(gm, "Morph", gm.dialog)
    press(gm, "Flat", gm.dialog)
    # A dialog gives the focus back to what opened it.
    expect(gm.button("Morph", gm.dialog)).to_be_focused()
    press(gm, "Add", gm.dialog.locator("footer"))
    expect(gm.button("New fighter")).to_be_focused()

    tab_to(gm, gm.page.get_by_role("searchbox", name="Search your roster"))
    keys.type("skrik")
    press(gm, "Skrik")
    press(gm, "Add", gm.dialog.locator("footer"))
    press(gm, "Fight", gm.page.locator("#tabs"))
    press(gm, "Attack")
    press(gm, "Enter dice", gm.dialog)
    expect(gm.title).to_have_text("Ada’s attack")
    keys.type("98")
    expect(gm.page.locator("dialog > [role=status]")).to_have_text("Ada misses Skrik.")
    keys.press("Escape")
    expect(gm.button("Attack")).to_be_focused()
    press(gm, "Undo")
    expect(gm.page.locator("#announcer")).to_contain_text("Undone: Ada attacks Skrik")
