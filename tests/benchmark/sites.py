"""The sites that the product is measured against."""

import shutil
import subprocess
from pathlib import Path

from web.builder.prepare import PYTHON, ROOT
from web.builder.site import PYODIDE

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
SOURCES = ("pyengine", "web", "static", "_build/wheels", "_build/wasm")
SETTINGS = ("pyproject.toml", "package.json", "package-lock.json", "README.md", "LICENSE")


def stock_pyodide(folder):
    """An empty stock Pyodide: loadPyodide in a worker and 1 + 1, served from its own service worker."""
    shutil.copytree(Path(__file__).with_name("stock"), folder)
    for name in RUNTIME:
        shutil.copy(PYODIDE / name, folder)
    return folder


def built_with(folder, additions):
    """The site as really built from a copy of the sources, with a line added to some of them."""
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in SETTINGS:
        shutil.copy(ROOT / name, folder)
    for name in (".venv", "node_modules"):
        (folder / name).symlink_to(ROOT / name, target_is_directory=True)
    for name, line in additions.items():
        (folder / name).write_bytes((ROOT / name).read_bytes() + f"\n{line}\n".encode())
    build = "from web.builder.site import build; build()"
    subprocess.run([PYTHON, "-c", build], cwd=folder, check=True, capture_output=True)
    return folder / "_site"
