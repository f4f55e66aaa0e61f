"""Finding a Chromium for the browser tests, or getting one."""

import os
import shutil
from pathlib import Path

from web.builder.prepare import PYTHON, SetupError, debian_packages, succeeds

SETTING = "EP2_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
ADVICE = f"""The browser tests need Chromium or Chrome, and none could be found or installed. Do one of these:
  sudo apt install chromium                                 (Debian)
  {PYTHON} -m playwright install --with-deps chromium
  export {SETTING}=/path/to/chrome"""


def on_this_machine() -> str | None:
    if chosen := os.environ.get(SETTING):
        if not shutil.which(chosen):
            raise SetupError(f"{SETTING} is {chosen}, which is not a program that can be run.")
        return shutil.which(chosen)
    return next(filter(None, map(shutil.which, (*NAMES, str(MAC_CHROME)))), None)


def from_playwright() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    if not Path(path).exists():
        print("Downloading Playwright's Chromium", flush=True)
        succeeds(PYTHON, "-m", "playwright", "install", "--no-shell", "chromium")
    # A download may still lack the system libraries to run.
    return path if Path(path).exists() and (os.name == "nt" or succeeds(path, "--version")) else None


def from_debian() -> str | None:
    debian_packages("chromium")
    return on_this_machine()


def chromium() -> str:
    if found := on_this_machine() or from_playwright() or from_debian():
        return found
    raise SetupError(ADVICE)
