"""Names that are long and alike, or that mean something to JavaScript."""

import json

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
