"""Phones and servers for the browser tests.

Most tests take `sample`, `gm` or `returning_gm`. They share one phone that has the site stored and the engine running.
One that is marked `own_engine` gets another, where each page starts its engine from the snapshot.
A test about a first visit, an update or a failing server takes `new_gm` and `own_host`.
"""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.firefight import open_corridor
from tests.browser.gm import GM, PATIENCE_MS, PHONE
from tests.browser.host import Host
from tests.browser.used_phone import LendingPhone, UsedPhone
from web.builder.chromium import ADVICE, on_this_machine

expect.set_options(timeout=PATIENCE_MS / 2)

# The layout is the same at any density, and this draws a quarter of the pixels.
TEST_PHONE = PHONE | {"device_scale_factor": 1}
FLAGS = [
    "--disable-gpu",
    # Optimizing Pyodide's WebAssembly in the background takes more processor time than it saves in a test.
    "--js-flags=--liftoff-only",
    # A new tab joins the process of the last, with its fonts loaded and the page's scripts compiled.
    "--process-per-site",
]
MEMORY = Path("/dev/shm")


@pytest.fixture(scope="session")
def scratch():
    """A folder for Chromium's own files, in memory if there is room."""
    roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 2**31
    with TemporaryDirectory(dir=MEMORY if roomy else None, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@pytest.fixture(scope="session")
def chromium(scratch):
    path = on_this_machine()
    if not path:
        pytest.fail(ADVICE)
    # Its processes share their memory through temporary files.
    settings = os.environ | {"TMPDIR": str(scratch)}
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": path, "args": FLAGS, "env": settings}


@pytest.fixture(scope="session")
def headless_shell(chromium):
    """The same Chromium without its window, where that is installed. It opens a tab in two thirds of the time."""
    launcher, options = chromium
    whole = options["executable_path"]
    return launcher, options | {"executable_path": shutil.which(f"{whole}-headless-shell") or whole}


@pytest.fixture(scope="session")
def browser(headless_shell):
    launcher, options = headless_shell
    with launcher.launch(**options) as launched:
        yield launched


@pytest.fixture(scope="session")
def phone_on_disk(chromium):
    """Starts the whole of Chromium, which can install an app. It keeps its profile in the given folder."""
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
def used_phone(headless_shell, host, scratch):
    launcher, options = headless_shell
    with launcher.launch_persistent_context(scratch / "phone", **options, **TEST_PHONE) as phone:
        yield LendingPhone(phone, host)


@pytest.fixture(scope="session")
def phone_that_lends_nothing(phone_on_disk, host, scratch):
    """Its tests crash engines. In the headless shell that can end the process, and any lender that shares it."""
    with phone_on_disk(scratch / "other phone") as phone:
        yield UsedPhone(phone, host)


@pytest.fixture
def returning_gm(request):
    """A GM in a new tab of the used phone, with nothing saved, who has not opened the page yet."""
    phone = "phone_that_lends_nothing" if request.node.get_closest_marker("own_engine") else "used_phone"
    with request.getfixturevalue(phone).handed_to_a_gm() as gm:
        yield gm


@pytest.fixture(scope="session")
def used_laptop(headless_shell, host, scratch):
    launcher, options = headless_shell
    with launcher.launch_persistent_context(scratch / "laptop", **options, viewport=PHONE["viewport"]) as laptop:
        yield LendingPhone(laptop, host)


@pytest.fixture
def gm_at_a_laptop(used_laptop):
    """Like `returning_gm`, with a mouse and no touch screen. The window is as small as a phone's."""
    with used_laptop.handed_to_a_gm() as gm:
        yield gm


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
