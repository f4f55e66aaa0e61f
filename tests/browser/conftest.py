"""Phones and servers for the browser tests.

Most tests take `sample`, `gm` or `returning_gm`. They share one phone that has the site stored already, so the engine
starts from its snapshot. A test about a first visit, an update or a failing server takes `new_gm` and `own_host`.
"""

import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.firefight import open_corridor
from tests.browser.gm import GM, PATIENCE_MS, PHONE
from tests.browser.host import Host
from tests.browser.stores import kept_snapshot
from web.builder.chromium import ADVICE, on_this_machine

expect.set_options(timeout=PATIENCE_MS / 2)

# The layout is the same at any density, and this draws a quarter of the pixels.
TEST_PHONE = PHONE | {"device_scale_factor": 1}
# Optimizing Pyodide's WebAssembly in the background takes more processor time than it saves in a test.
FLAGS = ["--js-flags=--liftoff-only", "--disable-gpu"]


@pytest.fixture(scope="session")
def chromium():
    path = on_this_machine()
    if not path:
        pytest.fail(ADVICE)
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": path, "args": FLAGS}


@pytest.fixture(scope="session")
def browser(chromium):
    launcher, options = chromium
    with launcher.launch(**options) as launched:
        yield launched


@pytest.fixture(scope="session")
def phone_on_disk(chromium):
    """Starts a browser that keeps its profile in the given folder."""
    launcher, options = chromium
    return lambda folder: launcher.launch_persistent_context(folder, **options, **TEST_PHONE)


@pytest.fixture(scope="session")
def host(site):
    """The address of a server that tests share, and so may not stop or break."""
    with Host(site) as served:
        yield SimpleNamespace(url=served.url, origin=served.origin)


@pytest.fixture
def own_host(site, tmp_path):
    """Serves a copy of the site. A test may change the copy, and stop or break the server."""
    with Host(shutil.copytree(site, tmp_path / "site")) as served:
        yield served
    shutil.rmtree(served.folder)


@pytest.fixture
def new_gm(browser):
    """Makes a GM with a fresh phone, who has not opened the page yet. Their first visit takes seconds."""
    with ExitStack() as phones:
        yield lambda **options: GM(phones.enter_context(browser.new_context(**(TEST_PHONE | options))).new_page())


@pytest.fixture(scope="session")
def used_phone(phone_on_disk, host, tmp_path_factory):
    """A phone that holds the site and the engine's snapshot, with one blank tab open."""
    with phone_on_disk(tmp_path_factory.mktemp("profile")) as phone:
        visitor = GM(phone.new_page())
        visitor.visit(host.url)
        visitor.wait_for_mark("offline-ready")
        kept_snapshot(visitor)
        visitor.page.close()
        yield phone


@pytest.fixture
def returning_gm(used_phone, host):
    """A GM in a new tab of the used phone, with nothing saved, who has not opened the page yet."""
    blank, *_ = used_phone.pages
    devtools = used_phone.new_cdp_session(blank)
    devtools.send("Storage.clearDataForOrigin", {"origin": host.origin, "storageTypes": "indexeddb,local_storage"})
    devtools.detach()
    yield GM(used_phone.new_page())
    for tab in used_phone.pages[1:]:
        tab.close()
    used_phone.clear_permissions()
    used_phone.unroute_all()
    used_phone.set_offline(False)


@pytest.fixture
def gm(returning_gm, host):
    """A GM on the page's first screen. Any error in the page fails the test."""
    returning_gm.visit(host.url)
    yield returning_gm
    assert returning_gm.faults == []


@pytest.fixture
def sample(gm):
    """A GM who has started the sample fight."""
    gm.start_sample()
    return gm


@pytest.fixture
def corridor(returning_gm, host):
    """A GM whose fight has guns and grenades."""
    open_corridor(returning_gm, host)
    yield returning_gm
    assert returning_gm.faults == []
