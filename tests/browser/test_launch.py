import re

import pytest
from playwright.sync_api import expect

from tests.browser.releases import prepend
from tests.browser.stores import eventually
from tests.browser.test_fighters import MARKUP

LACKS = {
    "WebAssembly": "delete window.WebAssembly",
    "WebAssembly's exceptions or reference types": "WebAssembly.validate = () => false",
    "module workers": "window.Worker = class { constructor(address) {} }",
    "workers": "delete window.Worker",
    "decompression": "delete window.DecompressionStream",
    "dialogs": "delete window.HTMLDialogElement",
}
VIOLATED = """(markup) => new Promise((resolve) => {
    addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
    document.body.append(document.createRange().createContextualFragment(markup));
    setTimeout(() => resolve("nothing"), 10_000);
})"""
INTRUSIONS = {
    "<script>window.intruded = true</script>": "script-src-elem",
    "<img src='nowhere' onerror='window.intruded = true'>": "script-src-attr",
    "<script src='data:text/javascript,window.intruded = true'></script>": "script-src-elem",
    "<style>body { display: none }</style>": "style-src-elem",
    "<p style='color: red'>": "style-src-attr",
    "<img src='data:image/gif,'>": "img-src",
    "<iframe src='notices.txt'></iframe>": "frame-src",
    "<object data='notices.txt'></object>": "object-src",
    "<base href='elsewhere/'>": "base-uri",
}


@pytest.mark.parametrize("feature", LACKS)
def test_a_browser_that_lacks_a_feature_is_told_before_the_download(new_gm, own_host, feature):
    gm = new_gm()
    gm.page.add_init_script(LACKS[feature])
    gm.page.goto(own_host.url)
    expect(gm.page.get_by_role("alert")).to_contain_text("This browser is too old")
    assert not {"service-worker.js", "pyodide-wasm.bin"} & set(own_host.requests)


def test_a_browser_that_cannot_parse_the_script_is_told(new_gm, own_host):
    prepend(own_host.folder, "app.js", "syntax from the future;")
    gm = new_gm()
    gm.page.goto(own_host.url)
    expect(gm.page.get_by_role("alert")).to_contain_text("the browser is too old")


def test_a_browser_that_cannot_compile_pyodide_is_told(new_gm, own_host):
    refuse = "WebAssembly.compileStreaming = () => Promise.reject(new WebAssembly.CompileError('Unknown opcode'));"
    prepend(own_host.folder, "engine-worker.js", refuse)
    gm = new_gm()
    gm.page.goto(own_host.url)
    expect(gm.page.get_by_role("alert")).to_contain_text(re.compile("may be too old.*Unknown opcode"))


def test_the_content_security_policy_is_enforced(returning_gm, host):
    gm = returning_gm
    gm.visit(host.url)
    assert gm.faults == []
    assert {markup: gm.page.evaluate(VIOLATED, markup) for markup in INTRUSIONS} == INTRUSIONS
    assert gm.page.evaluate("window.intruded") is None
    assert gm.page.evaluate("fetch('notices.txt').then(() => 'fetched', () => 'refused')") == "refused"


def test_the_last_fight_is_on_screen_before_the_pages_script_and_a_tap_on_it_is_kept(new_gm, host):
    gm = new_gm(service_workers="block")
    gm.visit(host.url)
    gm.add("Ada")
    gm.add(MARKUP)
    gm.select(MARKUP)
    gm.page.wait_for_function('() => Object.values(localStorage).some((note) => note.includes(\'"selected":"<img\'))')
    held = []
    gm.page.route("**/app.js*", lambda route: held.append(route))
    gm.page.reload(wait_until="domcontentloaded")
    expect(gm.row(MARKUP)).to_contain_text("0/35")
    expect(gm.page.locator("img[src=x]")).to_have_count(0)
    gm.touch_and_go_on(gm.button("Attack"))
    eventually(gm, lambda: held)
    held[0].continue_()
    expect(gm.title).to_have_text(f"{MARKUP} attacks")
    expect(gm.page.locator(".fighter")).to_have_count(2)


def test_a_damaged_still_is_passed_over(sample):
    sample.page.wait_for_function("() => Object.values(localStorage).some((note) => note.includes('Dock guard'))")
    sample.page.add_init_script("""for (const [key, note] of Object.entries(localStorage))
        localStorage.setItem(key, note.replace('"tag":"ul"', '"tag":"<"'))""")
    sample.reload()
    expect(sample.page.locator(".fighter")).to_have_count(4)
