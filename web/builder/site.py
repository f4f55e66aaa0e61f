"""Writing the site: the engine and its runtime, the scripts, the page, and the service worker that lists them all."""

import json
import lzma
import shutil
from functools import partial
from importlib.metadata import version as installed_version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from web.builder import facts, notices, reference
from web.builder.prepare import ROOT, SITE, WORK, fingerprint, is_current, pip, program, run

Listing = dict[str, dict[str, str | int]]

UNVERSIONED = "version-not-yet-known"
MICROPIP = "micropip==0.11.1"
PYODIDE = ROOT / "node_modules/pyodide"
# web/workers/unpack.js knows it by this name.
PACKED_WASM = "pyodide-wasm.bin"
# What opens a PDF and a workbook. The service worker fetches these only once the rest of the site is stored.
READERS = {"pdf": "readers/pdf.js", "workbook": "readers/workbook.js"}
FONT = ROOT / "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2"
STYLES = (
    "theme",
    "base",
    "buttons",
    "fields",
    "notices",
    "fight",
    "card",
    "welcome",
    "log",
    "dialogs",
    "rolls",
    "roll-call",
    "odds",
    "wins",
    "line-up",
    "roster",
    "rules",
    "map",
    "watching",
    "large-text",
)


def runtime_info() -> dict[str, str]:
    return dict(json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"])


def pack_library() -> Path:
    """Have the pinned Pyodide install and compile the engine. This is slow, so it is kept until it is stale."""
    packed, wheels = WORK / "packed", WORK / "wheels"
    sources = [*(ROOT / "pyengine").rglob("*"), *(ROOT / "web/builder").glob("pack*"), ROOT / "package-lock.json"]
    files = sorted(path for path in sources if path.is_file() and "__pycache__" not in path.parts)
    pins = [MICROPIP, *(f"{name}=={installed_version(name)}" for name in notices.PYTHON_PACKAGES)]
    mark = fingerprint(b"".join(str(path).encode() + path.read_bytes() for path in files) + repr(pins).encode())
    if is_current(packed / "stamp", mark):
        return packed
    if not all(any(wheels.glob(f"{pin.replace('==', '-')}-*.whl")) for pin in pins):
        shutil.rmtree(wheels, ignore_errors=True)
        # Pure Python only. Without the Python version, pip picks a micropip too old for this Pyodide.
        target = ("--platform", "any", "--python-version", runtime_info()["python"], "--only-binary=:all:")
        pip("download", *pins, "--no-deps", *target, "--dest", wheels)
    for old in wheels.glob("ep2_melee-*.whl"):
        old.unlink()
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", wheels, ROOT)
    shutil.rmtree(packed, ignore_errors=True)
    packed.mkdir()
    run(program("node"), "web/builder/pack.mjs", wheels, packed)
    (packed / "stamp").write_text(mark, encoding="utf-8")
    return packed


def pack_wasm() -> Path:
    """Compress Pyodide's WebAssembly with xz. This is slow too, and is kept in the same way."""
    packed, wasm = WORK / "wasm" / PACKED_WASM, (PYODIDE / "pyodide.asm.wasm").read_bytes()
    # A larger dictionary saves nothing, and the phone has to allocate it.
    settings = {"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 2**22, "pb": 0}
    stamp, mark = packed.with_name("stamp"), fingerprint(wasm + repr(settings).encode())
    if not is_current(stamp, mark):
        packed.parent.mkdir(exist_ok=True)
        packed.write_bytes(lzma.compress(wasm, check=lzma.CHECK_CRC32, filters=[settings]))
        stamp.write_text(mark, encoding="utf-8")
    return packed


def write_runtime(out: Path) -> None:
    """Copy Pyodide in, and the library that it runs."""
    runtime = out / runtime_folder()
    runtime.mkdir()
    # Renamed to .js, because some static servers do not know that .mjs is JavaScript.
    shutil.copy(PYODIDE / "pyodide.mjs", runtime / "pyodide.js")
    shutil.copy(PYODIDE / "pyodide.asm.mjs", runtime / "pyodide.asm.js")
    shutil.copy(pack_wasm(), runtime)
    (out / "library").mkdir()
    for piece in pack_library().glob("*.bin"):
        shutil.copy(piece, out / "library")


def join_styles(folder: Path) -> None:
    """Join the style sheets into one, since each file costs the first paint a trip to the service worker."""
    sheets = [folder / f"{name}.css" for name in STYLES]
    (folder / "site.css").write_bytes(b"\n".join(sheet.read_bytes() for sheet in sheets))
    for sheet in sheets:
        sheet.unlink()


def runtime_folder() -> str:
    return f"pyodide-{notices.version('pyodide')}"


def listing(out: Path) -> Listing:
    """Every file but the service worker, which holds the list and so cannot be in it."""
    paths = (path for path in sorted(out.rglob("*")) if path.is_file() and path.name != "service-worker.js")
    files = {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}
    return {name: {"hash": fingerprint(content), "size": len(content)} for name, content in files.items()}


def address(files: Listing, name: str) -> str:
    return f"{name}?v={files[name]['hash']}"


def engine_files(out: Path, files: Listing) -> dict[str, object]:
    """What the engine's worker loads: EngineFiles in web/workers/messages.d.ts."""
    runtime = runtime_folder()
    wasm = f"{runtime}/{PACKED_WASM}"
    pieces = sorted((name for name in files if name.startswith("library/")), key=lambda name: Path(name).stem)
    return {
        "worker": address(files, "engine-worker.js"),
        "loader": address(files, f"{runtime}/pyodide.js"),
        "glue": address(files, f"{runtime}/pyodide.asm.js"),
        "wasm": address(files, wasm),
        "library": [address(files, name) for name in pieces],
        "libraryHash": fingerprint(b"".join(lzma.decompress((out / name).read_bytes()) for name in pieces)),
        "info": runtime_info(),
        "bytes": sum(int(files[name]["size"]) for name in (wasm, *pieces)),
    }


def write_page(out: Path) -> None:
    files = listing(out)
    jinja = Environment(loader=FileSystemLoader(ROOT / "web/templates"), autoescape=True, undefined=StrictUndefined)
    jinja.globals["asset"] = partial(address, files)
    jinja.trim_blocks = jinja.lstrip_blocks = True
    site = {"version": UNVERSIONED, "app": address(files, "app.js"), "engine": engine_files(out, files)}
    site["readers"] = {kind: address(files, name) for kind, name in READERS.items()}
    page = jinja.get_template("index.html").render(
        site=site | facts.engine_facts(), reference=reference.reference(jinja)
    )
    (out / "index.html").write_text(page, encoding="utf-8")
    (out / "table.html").write_text(jinja.get_template("table.html").render(), encoding="utf-8")


def seal(out: Path) -> None:
    """Name this version by all of its files, and tell the page and the service worker."""
    page, worker = out / "index.html", out / "service-worker.js"
    version = fingerprint(json.dumps(listing(out)).encode())
    page.write_text(page.read_text(encoding="utf-8").replace(UNVERSIONED, version), encoding="utf-8")
    files = listing(out)
    later = {name: files.pop(name) for name in READERS.values()}
    release = json.dumps({"version": version, "files": files, "later": later})
    worker.write_text(f"const RELEASE={release};\n{worker.read_text(encoding='utf-8')}", encoding="utf-8")


def build() -> None:
    out = WORK / "site"
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(ROOT / "static", out)
    shutil.copy(FONT, out / "css/inter.woff2")
    join_styles(out / "css")
    write_runtime(out)
    run(program("node"), "web/builder/bundle.mjs", out)
    (out / "notices.txt").write_text(notices.notices(), encoding="utf-8")
    write_page(out)
    seal(out)
    shutil.rmtree(SITE, ignore_errors=True)
    out.rename(SITE)
    print(f"Built {SITE.name}/", flush=True)
