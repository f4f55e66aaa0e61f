"""Runs inside Pyodide, for pack.mjs: compiles the engine, and the part of the standard library that it uses."""

import ast
import importlib.util
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The page has no use for the command line, nor for what it imports.
LEFT_OUT = ("cli.py", "__main__.py", "reference.toml", "example.json")
# Modules that the standard library and Pyodide import only once they need them, mostly to report an error.
IMPORTED_LATE = ("linecache", "traceback", "tokenize", "token", "_colorize", "encodings.utf_8", "encodings.ascii")
UNCHECKED_HASH = (0b01).to_bytes(4, "little")


def write_zip(path: str, files: dict[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name += "c"
                content = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8) + marshal.dumps(code)
            # Deflated, since a host may not compress a zip. ZipInfo's fixed date keeps builds the same.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def imported_by(source: bytes) -> set[str]:
    nodes = list(ast.walk(ast.parse(source)))
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}


def pack_engine(path: str) -> str:
    """Zip the installed engine. Returns every module that it imports anywhere, even inside a function."""
    spec = importlib.util.find_spec("pyengine")
    assert spec
    assert spec.origin
    package = Path(spec.origin).parent
    paths = (each for each in package.rglob("*") if each.is_file() and each.name not in LEFT_OUT)
    files = {each.relative_to(package.parent).as_posix(): each.read_bytes() for each in paths if each.suffix != ".pyc"}
    write_zip(path, files)
    imports = {module for name, content in files.items() if name.endswith(".py") for module in imported_by(content)}
    return ", ".join(sorted({"pyengine.api", *imports, *IMPORTED_LATE}))


def pack_stdlib(path: str, modules: list[str]) -> None:
    wanted = {name.replace(".", "/") + ending for name in modules for ending in (".py", "/__init__.py")}
    with ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as stdlib:
        write_zip(path, {name: stdlib.read(name) for name in stdlib.namelist() if name in wanted})
