import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.gm import GM
from tests.browser.test_attack import charge

WASM = "pyodide-wasm.bin"
STORED_WASM = """async () => {
    const kept = await (await caches.match(JSON.parse(document.getElementById('site').textContent).engine.wasm)).blob();
    return [kept.type, await kept.slice(0, 4).text()];
}"""


def test_it_starts_in_a_restarted_browser_with_the_server_stopped(phone_on_disk, own_host, tmp_path):
    with phone_on_disk(tmp_path / "profile") as phone:
        elsewhere = []
        phone.on("request", lambda request: request.url.startswith(own_host.url) or elsewhere.append(request.url))
        gm = GM(phone.new_page())
        gm.visit(own_host.url)
        gm.wait_for_mark("offline-ready")
        gm.start_sample()
        charge(gm)
        gm.choose("Undo")
        expect(gm.row("Dock guard")).to_contain_text("0/30")
        assert gm.page.context.new_cdp_session(gm.page).send("Page.getInstallabilityErrors") == {
            "installabilityErrors": []
        }
        # Unpacked, or every start would have to unpack it.
        assert gm.page.evaluate(STORED_WASM) == ["application/wasm", "\0asm"]
    assert (elsewhere, own_host.requests.count(WASM)) == ([], 1)
    own_host.stop()

    with phone_on_disk(tmp_path / "profile") as phone:
        gm = GM(phone.new_page())
        gm.visit(own_host.url + "index.html?from=home")
        gm.wait_for_mark("offline-ready")
        charge(gm)
        assert gm.faults == []


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_the_first_visit_shows_real_progress_and_keeps_an_early_tap(new_gm, own_host, service_workers):
    gm, held_back = new_gm(), own_host.stall(WASM)
    if service_workers == "block":
        gm.page.add_init_script("delete Navigator.prototype.serviceWorker")
    gm.page.goto(own_host.url)
    expect(gm.page.locator(".readiness")).to_have_text(re.compile(r"Downloading the rules engine [1-6]?\d%"))
    gm.touch_and_go_on(gm.button("Start the sample fight"))
    assert not gm.page.evaluate("performance.getEntriesByType('mark').length")
    held_back.set()
    expect(gm.row("Ada")).to_be_visible()
    gm.tap("Menu")
    expect(gm.dialog).to_contain_text(
        "Ready for offline use" if service_workers == "allow" else "Not saved for offline use"
    )


@pytest.mark.parametrize("missing", [WASM, "pyengine-rules.bin", "pyodide.js"])
def test_a_failed_start_says_why_and_can_be_retried(new_gm, own_host, missing):
    gm = new_gm()
    own_host.missing.add(missing)
    gm.page.goto(own_host.url)
    expect(gm.page.get_by_role("alert")).to_contain_text(missing)
    own_host.missing.clear()
    gm.touch_and_go_on(gm.button("Try again"))
    gm.wait_for_mark("offline-ready")
    gm.start_sample()


def test_opened_from_a_file_it_says_what_to_do(new_gm, site):
    gm = new_gm()
    gm.page.goto((site / "index.html").as_uri())
    expect(gm.page.get_by_role("alert")).to_contain_text("build.py serve")


def test_the_site_carries_its_icons_credits_and_notices(gm, site):
    expect(gm.page.locator(".welcome")).to_contain_text(
        re.compile("unofficial.*Posthuman Studios.*CC BY-NC-SA 4.0", re.DOTALL)
    )
    for icon in json.loads((site / "manifest.webmanifest").read_bytes())["icons"]:
        assert (site / icon["src"]).read_bytes().startswith(b"\x89PNG")
    notices = (site / "notices.txt").read_text(encoding="utf-8")
    assert all(name in notices for name in ("Pyodide", "Python Software Foundation", "lit-html", "idb-keyval", "Inter"))
    assert all(name in notices for name in ("pdfjs-dist", "core-js", "read-excel-file", "fflate", "saxen"))
