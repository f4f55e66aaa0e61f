"""Runs inside Pyodide, for pack.mjs: compiles the engine and the standard modules that it uses, into one zip.

The zip is shipped in pieces, cut where a package ends, so that an update downloads only the packages that changed.
"""

import ast
import importlib.util
import io
import lzma
import marshal
import sys
from bisect import bisect
from pathlib import Path
from types import CodeType
from zipfile import ZipFile, ZipInfo

Files = dict[str, bytes]

DECODER = "charset_normalizer"
INITIALS = ("d", "e", "j", "r", "s", "t")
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
# An entry of a line table: the next eight instructions are on the same line.
SAME_LINE = b"\xef\x00"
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
    """Zip everything that could be shipped, for another interpreter to show what of it is needed."""
    with ZipFile(path, "w") as archive:
        for name, content in (standard_library() | installed(DECODER) | engine()).items():
            archive.writestr(name, content)


def engine_imports() -> str:
    """Every module that the engine imports anywhere, even inside a function."""
    sources = (content for name, content in engine().items() if name.endswith(".py"))
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    named = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
    return ", ".join(sorted(plain | named))


def drop_annotations(tree: ast.Module) -> None:
    """Annotations compile to functions of their own, which nothing calls. A dataclass needs only its fields' names."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign) and "ClassVar" not in ast.unparse(node.annotation):
            node.annotation = ast.copy_location(ast.Constant(None), node.annotation)


def drop_unused_imports(tree: ast.Module) -> None:
    """Many names were imported for annotations alone."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
    for node in imports:
        node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
    tree.body = [node for node in tree.body if not isinstance(node, ast.ImportFrom) or node.names]


def without_lines(code: CodeType) -> CodeType:
    """A traceback then gives each function's first line. The true lines are a sixth of the library's download."""
    inner = tuple(without_lines(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_consts=inner, co_linetable=SAME_LINE * (len(code.co_code) // 16 + 1))


def compiled(name: str, source: bytes) -> bytes:
    tree = ast.parse(source)
    if name.startswith(("pyengine/", f"{DECODER}/")):
        drop_annotations(tree)
    # Such a module may import a name only to hand it on.
    if name.startswith("pyengine/") and not name.endswith("__init__.py") and b"__all__" not in source:
        drop_unused_imports(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8)
    return header + marshal.dumps(without_lines(code))


def groups(at_start: set[str], with_engine: set[str]) -> dict[str, Files]:
    """The files of each piece. The largest piece depends on Pyodide alone."""
    stdlib = standard_library()
    grouped = {"python": {name: stdlib[name] for name in at_start & stdlib.keys()}}
    # Split by initial, so that a new import changes only one of these.
    for name in (with_engine - at_start) & stdlib.keys():
        grouped.setdefault(f"python-more-{bisect(INITIALS, name)}", {})[name] = stdlib[name]
    grouped[DECODER] = {name: content for name, content in installed(DECODER).items() if name in with_engine}
    for name, content in engine().items():
        grouped.setdefault("-".join(Path(name).parent.parts[:2]), {})[name] = content
    return grouped


def packed(piece: bytes) -> bytes:
    """With no larger a dictionary than a piece needs, since the phone has to make room for it."""
    return lzma.compress(
        piece, check=lzma.CHECK_CRC32, filters=[{"id": lzma.FILTER_LZMA2, "dict_size": 2**20, "pb": 0}]
    )


def write_pieces(folder: str, at_start: str, with_engine: str) -> None:
    """A zip's entries do not say where they lie. Only its directory does. The pieces join in order of name."""
    whole, ends = io.BytesIO(), {}
    with ZipFile(whole, "w") as archive:
        for piece, files in sorted(groups(set(at_start.split()), set(with_engine.split())).items()):
            for name, content in sorted(files.items()):
                # ZipInfo's fixed date keeps builds the same.
                is_code = name.endswith(".py")
                archive.writestr(
                    ZipInfo(name + ("c" if is_code else "")), compiled(name, content) if is_code else content
                )
            ends[piece] = whole.tell()
    ends["zip-directory"] = whole.tell()
    whole.seek(0)
    for piece, end in ends.items():
        # Compressed here, since a host may not. xz takes a fifth less than gzip, and is unpacked only at a first start.
        Path(folder, f"{piece}.bin").write_bytes(packed(whole.read(end - whole.tell())))
