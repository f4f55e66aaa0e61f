"""That everyone can use every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm import PHONE
from tests.browser.tour import tour
from web.builder.prepare import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
# Axe copies the whole document before it looks. Most of that is the Rules tab, which has its own stop on the tour.
# So it is taken out while it is hidden, unless a link on show leads there.
VIOLATIONS = """async (options) => {
    const rules = document.getElementById("reference");
    const needed = [rules, ...document.querySelectorAll("a[href^='#rule']")].some((each) => each.checkVisibility());
    const hidden = needed ? [] : [...rules.childNodes];
    for (const node of hidden) node.remove();
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    rules.append(...hidden);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""
HAS_SIZE = """([width, textPx]) => {
    const html = document.documentElement;
    return html.clientWidth === width && getComputedStyle(html).fontSize === `${textPx}px`;
}"""
# A theme changes only colors, so the second one needs only axe's rules about them.
THEMES = {"dark": {}, "light": {"runOnly": ["color-contrast", "link-in-text-block"]}}
# Width, height and text size. The tour goes on from the last, where controls are hardest to reach.
# At 119%, the text is as large as it gets before the layout gives way to it.
SIZES = {"320 px": (320, 640, 16), "119% text": (360, 740, 19), "200% text": (360, 740, 32)}
STRAYS = "() => [...document.querySelectorAll('img[src=x]'), ...document.getAnimations()].map(String)"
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
BROKEN_WORDS = r"""() => {
    const within = document.querySelector("dialog[open]") ?? document.body;
    const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    const [word, broken] = [new Range(), []];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (!text.parentElement.checkVisibility()) continue;
        // Not what follows punctuation: a name with no space in it has to break somewhere.
        for (const { 0: letters, index } of text.data.matchAll(/(?<!\S)\w+/g)) {
            word.setStart(text, index);
            word.setEnd(text, index + letters.length);
            const lines = new Set([...word.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(`"${letters}" is broken`);
        }
    }
    return broken;
}"""


# With an engine that has answered nothing before, every screen also shows that what it needs loads.
@pytest.mark.own_engine
def test_every_screen_passes_axe_fits_small_phones_and_large_text_escapes_names_and_keeps_still(returning_gm, host):
    gm, page = returning_gm, returning_gm.page
    page.add_init_script(AXE)
    page.emulate_media(reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)

    def resize(width, height, text_px):
        page.set_viewport_size({"width": width, "height": height})
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
        page.wait_for_function(HAS_SIZE, arg=[width, text_px])

    def checks():
        yield "markup or motion", page.evaluate(STRAYS)
        resize(**PHONE["viewport"], text_px=16)
        for theme, options in THEMES.items():
            page.emulate_media(color_scheme=theme)
            yield theme, page.evaluate(VIOLATIONS, options)
        for name, size in SIZES.items():
            resize(*size)
            yield name, page.evaluate(LAYOUT_FAULTS) + page.evaluate(BROKEN_WORDS)

    found = [
        f"{screen}, {check}: {fault}" for screen in tour(gm, host) for check, faults in checks() for fault in faults
    ]
    assert "\n".join(found) == ""
    assert gm.faults == []


@pytest.mark.parametrize("size", ["119%", "150%", "200%"])
def test_text_that_is_enlarged_without_the_browsers_font_setting_keeps_its_words_whole(sample, size):
    sample.page.evaluate("size => { document.documentElement.style.fontSize = size; }", size)
    expect(sample.button("Initiative")).to_be_in_viewport(ratio=0.99)
    assert sample.page.evaluate(BROKEN_WORDS) + sample.page.evaluate(LAYOUT_FAULTS) == []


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
    gm.settle()


def test_a_fight_is_set_up_and_fought_from_the_keyboard(gm_at_a_laptop, host):
    gm = gm_at_a_laptop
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
    keys.type("whipper")
    press(gm, "Whipper")
    press(gm, "Add", gm.dialog.locator("footer"))
    press(gm, "Fight", gm.page.locator("#tabs"))
    press(gm, "Attack")
    press(gm, "Enter dice", gm.dialog)
    expect(gm.title).to_have_text("Ada’s attack")
    keys.type("98")
    expect(gm.page.locator("dialog > [role=status]")).to_have_text("Ada misses Whipper.")
    keys.press("Escape")
    expect(gm.button("Attack")).to_be_focused()
    press(gm, "Undo")
    expect(gm.page.locator("#announcer")).to_contain_text("Undone: Ada attacks Whipper")
