"""On an iPhone a fighter's link opens in the browser, whose storage is not the Home Screen app's."""

import pytest
from playwright.sync_api import expect

from pyengine.importers.own import link_fragment
from tests.browser.test_sharing import open_import

FRAGMENT = link_fragment({"name": "Ada", "durability": 77})
ADVICE = "Playing from your Home Screen?"
IN_SAFARI = "navigator.standalone = false"
IN_THE_APP = "navigator.standalone = true"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_following_the_advice_brings_the_fighter_into_the_app(returning_gm, new_gm, host):
    safari, app = returning_gm, new_gm(permissions=CLIPBOARD)
    safari.page.context.grant_permissions(CLIPBOARD)
    safari.page.add_init_script(IN_SAFARI)
    safari.visit(host.url + FRAGMENT)
    expect(safari.dialog.get_by_text(ADVICE)).to_be_in_viewport()
    safari.reload()
    safari.choose("Copy the link")
    expect(safari.button("Copied")).to_be_visible()
    copied = safari.page.evaluate("navigator.clipboard.readText()")

    app.page.add_init_script(IN_THE_APP)
    app.visit(host.url)
    # The two browsers of this test do not share a clipboard.
    app.page.evaluate("text => navigator.clipboard.writeText(text)", copied)
    open_import(app)
    app.choose("Paste")
    expect(app.dialog.get_by_label("Name", exact=True)).to_have_value("Ada")
    app.choose("Add")
    expect(app.listing("Ada")).to_contain_text("DUR 77")
    assert safari.faults + app.faults == []


def test_without_the_clipboard_the_link_is_shown(returning_gm, host):
    gm = returning_gm
    gm.page.add_init_script(f"{IN_SAFARI}; navigator.clipboard.writeText = () => Promise.reject(new Error())")
    gm.visit(host.url + FRAGMENT)
    gm.choose("Copy the link")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Select the link and copy it")
    expect(gm.dialog.get_by_label("Link", exact=True)).to_have_value(host.url + FRAGMENT)


@pytest.mark.parametrize(
    ("device", "pasted"), [("", False), (IN_THE_APP, False), (IN_SAFARI, True)], ids=["Android", "app", "pasted"]
)
def test_nobody_else_gets_the_advice(returning_gm, host, device, pasted):
    gm = returning_gm
    gm.page.add_init_script(f"{device};")
    gm.visit(host.url if pasted else host.url + FRAGMENT)
    if pasted:
        open_import(gm)
        gm.paste(host.url + FRAGMENT)
    expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("Ada")
    expect(gm.page.get_by_text(ADVICE)).to_have_count(0)
