"""The package as a stranger installs it, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import charset_normalizer
import pytest

ROOT = Path(__file__).parent.parent
SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")
# No test asks a package index for anything: the build's backend is the one in this environment.
OFFLINE = ("--quiet", "--disable-pip-version-check", "--no-index")


def run(*command, cwd, given=None):
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, env=settings, input=given, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def git_url(folder):
    """A repository of the working tree's package, as it would be committed."""
    shutil.copytree(ROOT / "pyengine", folder / "pyengine")
    for name in SOURCES:
        shutil.copy(ROOT / name, folder)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), ("commit", "--message=Package")):
        run(*git, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def files_in(package):
    paths = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(package).as_posix() for path in paths}


@pytest.mark.parametrize("origin", ["folder", "git URL"])
def test_the_installed_package_resolves_its_example_and_ships_its_data_and_types(tmp_path, origin):
    source = ROOT if origin == "folder" else git_url(tmp_path / "repository")
    pip = (sys.executable, "-m", "pip")
    run(*pip, "wheel", *OFFLINE, "--no-deps", "--no-build-isolation", source, cwd=tmp_path)
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    # The dependency is copied from this environment. Pip then checks it against the range that the wheel asks for.
    for part in Path(charset_normalizer.__file__).parent.parent.glob("charset_normalizer*"):
        shutil.copytree(part, next((tmp_path / "venv").rglob("site-packages")) / part.name)
    run(*pip, "--python", tmp_path / "venv", "install", *OFFLINE, *tmp_path.glob("*.whl"), cwd=tmp_path)

    example = run(programs / "ep2-melee", "example", cwd=tmp_path)
    told = run(programs / "ep2-melee", "resolve", "-", cwd=tmp_path, given=example).decode()
    assert all(fighter["name"] in told for fighter in json.loads(example)["fighters"])

    installed = files_in(next((tmp_path / "venv").rglob("site-packages/pyengine")))
    assert {"py.typed", "data/weapons.tsv"} <= installed == files_in(ROOT / "pyengine")
