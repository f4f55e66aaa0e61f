"""The licence notices of everything that the site ships."""

import json
from importlib.metadata import distribution

from web.builder.prepare import ROOT

MODULES = ROOT / "node_modules"
BUNDLED = ("lit-html", "idb-keyval", "valibot", "uqr", "minisearch", "stemmer", "@fontsource-variable/inter")
IN_READERS = ("pdfjs-dist", "read-excel-file", "fflate", "saxen")
# What the engine depends on. The site ships the version that is installed.
PYTHON_PACKAGES = ("charset_normalizer",)
RUNTIME = """The files under pyodide-{version}/ are Pyodide, by the Pyodide contributors and Mozilla, under the
Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{version}
Two scripts are renamed from .mjs to .js, and its WebAssembly is compressed with xz. Its Python modules are in
library/, compiled to bytecode, with its event loop and its package loader left out.

Pyodide contains Python, copyright (c) 2001 Python Software Foundation; all rights reserved. Python is under the PSF
License Agreement, which is given with the notices of the software built into Python (expat, libffi, zlib, libmpdec and
others) at https://docs.python.org/3/license.html
The standard library, in library/, is cut down to the modules in use and compiled to bytecode, with an empty asyncio.

Pyodide is built with Emscripten, copyright (c) 2010-2014 Emscripten authors, which includes the musl C library,
copyright (c) 2005-2020 Rich Felker and others. Both are under the MIT License, whose terms are printed above.

The workers unpack the .bin files with xz-decompress, by Tim Perry. That is based on xzwasm, copyright (c) Steve
Sanderson, and contains walloc, copyright (c) 2020 Igalia, S.L. All three are under the MIT License. It also contains
XZ Embedded, by Lasse Collin and Igor Pavlov, which is in the public domain.
"""
CORE_JS = """readers/pdf.js is pdf.js, by the Mozilla Foundation, bundled and minified. It contains core-js,
copyright (c) 2013-2025 Denis Pushkarev and 2025-2026 CoreJS Company, under the MIT License, whose terms are printed
above.
"""


def version(package: str) -> str:
    return str(json.loads((MODULES / package / "package.json").read_bytes())["version"])


def notices() -> str:
    sections = {
        "EP2 Melee: the code": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "EP2 Melee: the game's data, in pyengine/data and on the Rules tab": (
            ROOT / "pyengine/data/LICENSE.txt"
        ).read_text(encoding="utf-8"),
        "Pyodide and Python": RUNTIME.format(version=version("pyodide")),
        "pdf.js and core-js": CORE_JS,
    }
    for installed in map(distribution, PYTHON_PACKAGES):
        text = next(file for file in installed.files or () if file.name == "LICENSE").read_text(encoding="utf-8")
        sections[f"{installed.name} {installed.version}"] = text
    for package in (*BUNDLED, *IN_READERS):
        licence = next(path for path in (MODULES / package).iterdir() if path.stem.lower() in ("license", "licence"))
        sections[f"{package} {version(package)}"] = licence.read_text(encoding="utf-8")
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in sections.items())
