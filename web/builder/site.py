"""Writing the site: the engine and its runtime, the scripts, the page, and the service worker that lists them all."""

import json
import shutil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from web.builder import notices, reference
from web.builder.prepare import ROOT, SITE, WORK, fingerprint, is_current, pip, program, run

MICROPIP = "micropip==0.11.1"
PYODIDE = ROOT / "node_modules/pyodide"
FONT = ROOT / "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2"
STYLES = ("theme", "base", "controls", "fight", "sheets", "rolls", "odds", "roster", "rules")


def pack_engine(lock: dict[str, dict[str, str]]) -> Path:
    """Have the pinned Pyodide install and compile the engine. This is slow, so it is kept until it is stale."""
    packed, wheels = WORK / "packed", WORK / "wheels"
    sources = [*(ROOT / "pyengine").rglob("*"), *(ROOT / "web/builder").glob("pack*"), ROOT / "package-lock.json"]
    files = sorted(path for path in sources if path.is_file() and "__pycache__" not in path.parts)
    mark = fingerprint(b"".join(str(path).encode() + path.read_bytes() for path in files))
    if is_current(packed / "stamp", mark):
        return packed
    if not any(wheels.glob(f"{MICROPIP.replace('==', '-')}-*.whl")):
        shutil.rmtree(wheels, ignore_errors=True)
        # Without the Python version, pip picks a micropip too old for this Pyodide.
        python = lock["info"]["python"]
        pip("download", MICROPIP, "--no-deps", "--python-version", python, "--only-binary=:all:", "--dest", wheels)
    for old in wheels.glob("ep2_melee-*.whl"):
        old.unlink()
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", wheels, ROOT)
    packed.mkdir(exist_ok=True)
    run(program("node"), "web/builder/pack.mjs", wheels, packed)
    (packed / "stamp").write_text(mark, encoding="utf-8")
    return packed


def write_runtime(out: Path) -> str:
    """Copy Pyodide and the engine in. Returns the folder that Pyodide is in."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    packed = pack_engine(lock)
    runtime = out / f"pyodide-{notices.version('pyodide')}"
    runtime.mkdir()
    # Renamed to .js, because some static servers do not know that .mjs is JavaScript.
    shutil.copy(PYODIDE / "pyodide.mjs", runtime / "pyodide.js")
    shutil.copy(PYODIDE / "pyodide.asm.mjs", runtime / "pyodide.asm.js")
    shutil.copy(PYODIDE / "pyodide.asm.wasm", runtime)
    shutil.copy(packed / "python_stdlib.zip", runtime)
    shutil.copy(packed / "engine.zip", out)
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}), encoding="utf-8")
    return runtime.name


def listing(out: Path) -> dict[str, dict[str, str | int]]:
    files = {path.relative_to(out).as_posix(): path.read_bytes() for path in sorted(out.rglob("*")) if path.is_file()}
    return {name: {"hash": fingerprint(content), "size": len(content)} for name, content in files.items()}


def build() -> None:
    out = WORK / "site"
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(ROOT / "static", out)
    shutil.copy(FONT, out / "css/inter.woff2")
    runtime = write_runtime(out)
    run(program("node"), "web/builder/bundle.mjs", out)
    # The service worker holds the list of files, so it cannot be in it.
    worker_code = (out / "service-worker.js").read_text(encoding="utf-8")
    (out / "service-worker.js").unlink()

    files = listing(out)
    jinja = Environment(loader=FileSystemLoader(ROOT / "web/templates"), autoescape=True, undefined=StrictUndefined)
    jinja.globals["asset"] = lambda name: f"{name}?v={files[name]['hash']}"
    jinja.trim_blocks = jinja.lstrip_blocks = True
    engine_files = ("engine.zip", f"{runtime}/python_stdlib.zip", f"{runtime}/pyodide.asm.wasm")
    page = jinja.get_template("index.html").render(
        styles=STYLES,
        runtime=runtime,
        engine_bytes=sum(int(files[name]["size"]) for name in engine_files),
        version=fingerprint(json.dumps(files).encode()),
        reference=reference.reference(jinja),
    )
    (out / "index.html").write_text(page, encoding="utf-8")
    (out / "notices.txt").write_text(notices.notices(), encoding="utf-8")
    (out / "service-worker.js").write_text(f"const FILES={json.dumps(listing(out))};\n{worker_code}", encoding="utf-8")

    shutil.rmtree(SITE, ignore_errors=True)
    out.rename(SITE)
    print(f"Built {SITE.name}/", flush=True)
