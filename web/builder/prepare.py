"""Setting up a fresh machine: a virtual environment, npm's packages, and Debian's."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SITE = ROOT / "_site"
WORK = ROOT / "_build"
OLDEST_NODE = 20
DOWNLOAD_SECONDS = 600


class SetupError(Exception):
    """Something that the user has to put right. The message says what."""


def run(*command: str | Path, failure: str = "") -> None:
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        raise SetupError(failure or f"This failed: {' '.join(map(str, command))}")


def succeeds(*command: str | Path) -> bool:
    try:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        return not subprocess.run(
            command, capture_output=True, timeout=DOWNLOAD_SECONDS, env=quiet, check=False
        ).returncode
    except (OSError, subprocess.TimeoutExpired):
        return False


def debian_packages(*names: str) -> None:
    """Try to install these, if this is root on Debian or the like. The caller looks for what it needs afterwards."""
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        print(f"Installing Debian's {', '.join(names)}", flush=True)
        succeeds("apt-get", "update")
        succeeds("apt-get", "install", "--yes", "--no-install-recommends", *names)


def pip(*arguments: str | Path) -> None:
    run(PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise SetupError(f"{name} was not found. Install Node.js {OLDEST_NODE} or later, with npm: https://nodejs.org")


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def is_current(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8") == wanted


def python_packages(*groups: str) -> None:
    """Install pyproject.toml's dependency groups, and the engine itself, unless they are there already."""
    home = f"{ROOT} {sys.version_info[:2]}"
    if not PYTHON.exists() or not is_current(VENV / "home.stamp", home):
        print("Making .venv", flush=True)
        advice = "Python could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv"
        run(sys.executable, "-m", "venv", "--clear", VENV, failure=advice)
        (VENV / "home.stamp").write_text(home, encoding="utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for group in dict.fromkeys(("site", *groups)):
        wanted = project["dependency-groups"][group]
        stamp, mark = VENV / f"{group}.stamp", repr((wanted, project["project"]))
        if not is_current(stamp, mark):
            print(f"Installing the Python packages for: {group}", flush=True)
            pip("install", *wanted)
            if group == "site":
                pip("install", "--no-deps", "--no-build-isolation", "--editable", ROOT)
            stamp.write_text(mark, encoding="utf-8")


def node_packages() -> None:
    version = subprocess.run([program("node"), "--version"], capture_output=True, text=True, check=True).stdout.strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise SetupError(f"Node.js {OLDEST_NODE} or later is needed, and this is {version}.")
    stamp, mark = ROOT / "node_modules" / ".stamp", fingerprint((ROOT / "package-lock.json").read_bytes())
    if not is_current(stamp, mark):
        print("Installing the npm packages", flush=True)
        run(program("npm"), "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        stamp.write_text(mark, encoding="utf-8")
