"""The offline start, an attack and an import in Firefox and WebKitGTK. Run it with: python3 build.py browsers"""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.gm import DOUBLE_TAP_SECONDS
from tests.browser.host import Host
from tests.browser.stores import READERS_KEPT, SNAPSHOT_DIGEST
from tests.documents import pdf, sheet, workbook
from web.builder.other_browsers import geckodriver

# WebKitGTK starts Pyodide several times slower than Chromium does.
PATIENCE_SECONDS = 180


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(geckodriver()))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), WebKitService(shutil.which("WebKitWebDriver")))


class SeleniumGM:
    def __init__(self, browser):
        self.browser = browser
        self.wait = WebDriverWait(browser, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])

    def until(self, expression):
        self.wait.until(lambda _: self.browser.execute_script(f"return {expression}"), f"never true: {expression}")

    def wait_for_marks(self, *names):
        for name in names:
            self.until(f"performance.getEntriesByName('{name}').length")

    def sees(self, text):
        self.until(f"document.body.innerText.includes('{text}')")

    def button(self, name):
        within = "//dialog" if self.browser.find_elements(By.CSS_SELECTOR, "dialog[open]") else ""
        named = f"{within}//button[starts-with(concat(normalize-space(), ' '), '{name} ')]"
        return next((each for each in self.browser.find_elements(By.XPATH, named)[::-1] if each.is_displayed()), None)

    def tap(self, *names):
        for name in names:
            # The pause comes first, so that the last tap has reached the page before its answer is waited for.
            time.sleep(DOUBLE_TAP_SECONDS)
            self.until("!document.body.hasAttribute('data-waiting')")
            self.wait.until(lambda _, name=name: self.button(name), f"no button: {name}").click()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_it_starts_with_the_server_stopped_resolves_an_attack_and_opens_files(site, launch, tmp_path):
    with launch() as browser:
        gm = SeleniumGM(browser)
        with Host(site) as host:
            browser.get(host.url)
            gm.wait_for_marks("offline-ready", "engine-ready")
            gm.tap("Start the sample fight")
            gm.sees("Dock guard")
            gm.until(f"({SNAPSHOT_DIGEST})()")
            gm.until(f"({READERS_KEPT})()")
        browser.get("about:blank")
        browser.get(host.url)
        gm.wait_for_marks("offline-ready", "engine-ready", "engine-restored")
        gm.tap("Attack", "Charge", "Enter dice", *"4570", *"13", "OK", *"80")
        gm.sees("Ada hits Dock guard for 11 damage and a wound. Dock guard falls prone.")

        browser.get("about:blank")
        browser.get(f"{host.url}#roster")
        gm.wait_for_marks("engine-ready")
        gm.tap("Import")
        files = {"a.pdf": pdf("Ash: DUR 35, Fray 40"), "b.xlsx": workbook(Birch=sheet(["DUR", 30], ["Fray", 50]))}
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        gm.sees("Choose files")
        browser.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(
            "\n".join(str(tmp_path / name) for name in files)
        )
        gm.sees("2 fighters found")
