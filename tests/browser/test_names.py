"""Names that are long and alike, or that mean something to JavaScript."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.firefight import GUARD, VANCE
from tests.browser.test_guns import typed
from tests.browser.test_saving import with_fight
from tests.browser.test_sharing import back_up, open_import

INHERITED = ["constructor", "__proto__", "toString"]


def test_names_that_every_object_inherits_are_names_like_any_other(returning_gm, host, new_gm):
    gm = returning_gm
    first, second, third = INHERITED
    guards = [GUARD | {"name": name, "side": "__proto__"} for name in INHERITED]
    with_fight(gm, host, {"fighters": [VANCE | {"name": "valueOf", "side": "constructor"}, *guards]})
    for name in INHERITED:
        gm.more(name, "Keep in the roster")
    gm.more("valueOf", "Throw a grenade")
    gm.choose(second, third, under="Who is near it")

    def distances():
        return [gm.dialog.get_by_label(f"{name}, m from it").input_value() for name in INHERITED]

    assert distances() == ["", "", ""]
    for name, meters in ((second, "6"), (third, "30")):
        gm.dialog.get_by_label(f"{name}, m from it").fill(meters)
    gm.reload()
    assert distances() == ["", "6", "30"]
    typed(gm, ("valueOf’s attack", "20"), (f"{first}’s defense", "90"), ("The blast’s damage", 14))
    gm.reload()
    gm.key_in(f"{first}’s check against knockdown", "01")
    gm.key_in(f"{second}’s defense", "90")
    gm.choose(f"Move {first} further", f"Move {first} further", f"Move {second} further")
    expect(gm.dialog.locator(".meters")).to_have_text(["2 m", "7 m", "30 m"])
    gm.choose("Done")

    def damage(phone):
        return [phone.row(name).locator(".figures b").inner_text() for name in INHERITED]

    gm.reload()
    assert damage(gm) == ["11", "1", "0"]
    gm.tap("Undo")
    assert damage(gm) == ["0", "0", "0"]
    gm.tap("Redo")
    backup = back_up(gm)

    other = new_gm()
    other.visit(host.url)
    open_import(other)
    other.upload(backup)
    other.choose("Import 4")
    for name in INHERITED:
        expect(other.listing(name)).to_be_visible()
    other.tab("Fight")
    assert damage(other) == ["11", "1", "0"]
    assert json.loads(back_up(other)) == json.loads(backup)
    assert gm.faults + other.faults == []


ALIKE = ["Embedded Ozma Agent 1", "Embedded Ozma Agent 2"]
# Each place where a text that holds one of the names is clipped by a box that cannot be scrolled.
CUT_SHORT = """() => {
    const within = document.querySelector("dialog[open]") ?? document.body;
    const named = [...within.querySelectorAll(":not(.unseen, .ticker *, select, option)")].filter(
        (each) => each.checkVisibility() && each.textContent.includes("Embedded Ozma"));
    const overflows = (each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1;
    const cut = named.filter((each) => getComputedStyle(each).overflow === "hidden" && overflows(each));
    return named.length ? cut.map((each) => each.outerHTML.slice(0, 120)) : ["no name is on show"];
}"""


def test_long_names_that_differ_only_at_the_end_are_never_cut_short(returning_gm, host):
    gm = returning_gm
    first, second = ALIKE
    fighters = [VANCE | {"name": first, "initiative_roll": 6}, GUARD | {"name": second, "initiative_roll": 1}]
    with_fight(gm, host, {"fighters": fighters, "current": first})
    gm.page.set_viewport_size({"width": 320, "height": 640})

    def screens():
        yield "list"
        gm.more(first, "Throw a grenade")
        yield "grenade"
        gm.close()
        gm.tap("Shoot")
        yield "shot"
        gm.choose("Enter dice")
        yield "keypad"
        gm.choose("Roll the rest")
        expect(gm.button("Next")).to_have_accessible_name(f"Next {second}")
        yield "result"
        gm.choose("Done")
        gm.tab("Odds")
        expect(gm.page.locator(".fates")).to_contain_text(second)
        expect(gm.page.locator(".odds .chosen:visible").first).to_have_text(first)
        yield "odds"

    assert [f"{screen}: {cut}" for screen in screens() for cut in gm.page.evaluate(CUT_SHORT)] == []
    assert gm.faults == []


def test_a_fights_name_keeps_its_end_in_the_top_bar(sample):
    name = "Ambush at the docks of Nova York 2"
    sample.shelf("Fights")
    sample.tap("New fight")
    sample.fill(Name_of_the_fight=name)
    sample.page.keyboard.press("Enter")
    expect(sample.page.locator(".fight-name")).to_have_text(name)
    room, text = (sample.page.locator(selector).bounding_box() for selector in (".fight-name", ".fight-name bdi"))
    assert text["width"] > room["width"]
    assert text["x"] + text["width"] == pytest.approx(room["x"] + room["width"], abs=1)
