"""Runs inside Pyodide, for pack.mjs: compiles the engine and the standard modules that it uses, into one zip.

The zip is shipped in pieces, cut where a package ends, so that an update downloads only the packages that changed.
"""

import ast
import importlib.util
import io
import lzma
import marshal
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

Files = dict[str, bytes]

DECODER = "charset_normalizer"

# The page has no use for the command line, nor for what it imports.
LEFT_OUT = {"cli", "__main__.py", "reference.toml", "example.json"}
# Modules that Python imports only once it needs them: to report an error, or to decode a text.
IMPORTED_LATE = (
    *("linecache", "traceback", "tokenize", "token", "_colorize"),
    *(f"encodings.{name}" for name in ("ascii", "latin_1", "cp1252", "utf_8", "utf_8_sig")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
)
# Pyodide imports its event loop and its package loader as it starts, and they import half of the standard library.
# The engine uses neither, so these hold just the names that Pyodide looks up, and the JavaScript objects that it
# expects to find in a snapshot.
STAND_INS = {
    "asyncio/__init__.py": b"get_event_loop = None",
    "pyodide/webloop.py": b"""
from pyodide_js._api import scheduleCallback
def _initialize_event_loop(): pass""",
    "pyodide/_package_loader.py": b"""
from pyodide_js import loadedPackages
SITE_PACKAGES = DSO_DIR = object()
def init_loaded_packages(): pass""",
}
UNCHECKED_HASH = (0b01).to_bytes(4, "little")


def standard_library() -> Files:
    with ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as stdlib:
        return {name: stdlib.read(name) for name in stdlib.namelist()} | STAND_INS


def installed(name: str) -> Files:
    spec = importlib.util.find_spec(name)
    assert spec
    assert spec.origin
    package = Path(spec.origin).parent
    paths = (
        each for each in package.rglob("*") if each.is_file() and LEFT_OUT.isdisjoint(each.relative_to(package).parts)
    )
    return {each.relative_to(package.parent).as_posix(): each.read_bytes() for each in paths if each.suffix != ".pyc"}


def engine() -> Files:
    return installed("pyengine")


def write_sources(path: str) -> None:
    """Zip everything that could be shipped, so that a second interpreter can show which files are needed."""
    with ZipFile(path, "w") as archive:
        for name, content in (standard_library() | installed(DECODER) | engine()).items():
            archive.writestr(name, content)


def needed_imports() -> str:
    """Every module that the engine imports, even inside a function, and every one that Python imports late."""
    sources = (content for name, content in engine().items() if name.endswith(".py"))
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    named = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
    return ", ".join(sorted({*plain, *named, *IMPORTED_LATE}))


def compiled(name: str, source: bytes) -> bytes:
    """A .pyc of the unchanged source. Compiling on the phone would double the time of the first start."""
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    # As by `python -OO`, to leave the docstrings out of the download. The engine's asserts only narrow types.
    return header + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))


def groups(needed: set[str]) -> dict[str, Files]:
    """The files of each piece: the standard library, the decoder, and each package of the engine."""
    grouped = {
        piece: {name: content for name, content in files.items() if name in needed}
        for piece, files in (("python", standard_library()), (DECODER, installed(DECODER)))
    }

    for name, content in engine().items():
        grouped.setdefault("-".join(Path(name).parent.parts[:3]), {})[name] = content
    return grouped


def packed(piece: bytes) -> bytes:
    """Compress a piece with xz. The dictionary is small, since the phone has to allocate it to unpack the piece."""
    settings = {"id": lzma.FILTER_LZMA2, "preset": lzma.PRESET_EXTREME | 9, "dict_size": 2**20, "pb": 0, "lc": 4}
    return lzma.compress(piece, check=lzma.CHECK_CRC32, filters=[settings])


def write_pieces(folder: str, needed: str) -> None:
    """Write the zip in pieces, which join in order of name.

    Only the zip's directory holds offsets, so a change to one piece leaves the other packages' pieces as they were.
    """
    whole, ends = io.BytesIO(), {}
    with ZipFile(whole, "w") as archive:
        for piece, files in sorted(groups(set(needed.split())).items()):
            for name, content in sorted(files.items()):
                # ZipInfo's fixed date keeps builds the same.
                if name.endswith(".py"):
                    archive.writestr(ZipInfo(f"{name}c"), compiled(name, content))
                else:
                    archive.writestr(ZipInfo(name), content)
            ends[piece] = whole.tell()
    ends["zip-directory"] = whole.tell()
    whole.seek(0)
    for piece, end in ends.items():
        # Compressed here, since a host may not. xz takes a fifth less than gzip, and is unpacked only at a first start.
        Path(folder, f"{piece}.bin").write_bytes(packed(whole.read(end - whole.tell())))
