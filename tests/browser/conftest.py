import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.gm import GM, PATIENCE_MS, PHONE
from tests.browser.host import Host
from web.builder.chromium import ADVICE, on_this_machine

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session")
def chromium():
    path = on_this_machine()
    if not path:
        pytest.fail(ADVICE)
    with sync_playwright() as playwright:
        yield playwright.chromium, path


@pytest.fixture(scope="session")
def browser(chromium):
    launcher, path = chromium
    with launcher.launch(executable_path=path) as launched:
        yield launched


@pytest.fixture
def host(site):
    served = Host(site)
    yield served
    served.stop()


@pytest.fixture
def own_host(site, tmp_path):
    """Serves a copy of the site, which a test may change."""
    with Host(shutil.copytree(site, tmp_path / "site")) as host:
        yield host


@pytest.fixture
def new_gm(browser):
    """A GM with a fresh phone, who has not opened the page yet."""
    with ExitStack() as phones:
        yield lambda **options: GM(phones.enter_context(browser.new_context(**(PHONE | options))).new_page())


@pytest.fixture
def gm(new_gm, host):
    """A GM on the page's first screen. Any error in the page fails the test."""
    visitor = new_gm()
    visitor.visit(host.url)
    yield visitor
    assert visitor.faults == []


@pytest.fixture
def sample(gm):
    gm.start_sample()
    return gm
