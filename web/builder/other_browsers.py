"""Finding Firefox and WebKitGTK with their drivers, or getting them."""

import os
import shutil

from web.builder.prepare import WORK, SetupError, debian_packages, succeeds

GECKODRIVER = "geckodriver=0.37.1"
CONDA_PREFIX = WORK / "geckodriver"
# WebKitGTK has no headless mode. With no session bus, neither browser starts a desktop's services.
ON_A_VIRTUAL_SCREEN = ("xvfb-run", "--auto-servernum", "env", "DBUS_SESSION_BUS_ADDRESS=disabled:")
DEBIAN_PACKAGES = {
    "firefox": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
}
NO_GECKODRIVER = """geckodriver was not found, and could not be installed with micromamba.
Put one of the two on PATH: https://github.com/mozilla/geckodriver/releases"""


def geckodriver() -> str | None:
    return shutil.which("geckodriver", path=os.pathsep.join((os.environ["PATH"], str(CONDA_PREFIX / "bin"))))


def missing_packages() -> list[str]:
    return [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]


def install() -> None:
    if missing := missing_packages():
        debian_packages(*missing)
    if missing := missing_packages():
        raise SetupError(f"Firefox and WebKitGTK are tried on Linux. On Debian: sudo apt install {' '.join(missing)}")
    if not geckodriver() and shutil.which("micromamba"):
        print("Installing geckodriver from conda-forge", flush=True)
        succeeds("micromamba", "create", "--yes", "--prefix", CONDA_PREFIX, "--channel", "conda-forge", GECKODRIVER)
    if not geckodriver():
        raise SetupError(NO_GECKODRIVER)
