"""The engine as the site ships it: compiled, in Pyodide, with a trimmed standard library."""

import io
import lzma
import re
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from pyengine import api

RUNNER = Path(__file__).with_name("in_pyodide.mjs")


def in_pyodide(*arguments):
    done = subprocess.run(["node", RUNNER, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def test_the_rule_tests_pass_in_the_shipped_pyodide(site):
    code = """
import os, pytest, pyengine
assert pyengine.__file__.endswith(".zip/pyengine/__init__.pyc"), pyengine.__file__
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
options = "-q --capture=sys --import-mode=importlib -p no:cacheprovider -p no:faulthandler --rootdir=/project"
assert pytest.main([*options.split(), "/project/tests/rules"]) == 0
"""
    output = in_pyodide(site, code, Path(pytest.__file__).parent.parent)
    assert int(re.search(r"(\d+) passed", output)[1]) > 300


def test_the_trimmed_standard_library_is_enough(site):
    code = """
from random import Random
from pyengine.api import handle
from tests.random_gm import play_a_fight
print(sum(play_a_fight(Random(seed), 40) for seed in range(3)))
print(handle('{"ask": "view", "fight": {"enviroment": "vacuum"}}'))
"""
    taken, error = in_pyodide(site, code).splitlines()
    assert int(taken) > 60
    assert "Did you mean" in error


def test_nothing_is_compiled_on_the_phone(site):
    pieces = sorted((site / "library").iterdir(), key=lambda piece: piece.stem)
    names = ZipFile(io.BytesIO(b"".join(lzma.decompress(piece.read_bytes()) for piece in pieces))).namelist()
    assert "pyengine/api.pyc" in names
    assert not [name for name in names if name.endswith(".py")]


def test_every_module_and_codec_that_loads_late_is_shipped(site):
    code = """
import importlib, sys, zipimport
from pyengine import import_fighters
from pyengine.parsing.decoding import decode
library = next(entry for entry in sys.path if entry.endswith(".zip"))
names = [name for name in zipimport._zip_directory_cache[library] if name.startswith("pyengine/")]
print(len([importlib.import_module(name[:-4].replace("/", ".")) for name in names if name.endswith(".pyc")]))
codecs = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
table = 'Name,Fray,DUR\\r\\n"Zoë, Jr.",40,35\\r\\n'
print(*{import_fighters(decode(table.encode(codec)))[0]["name"] for codec in codecs})
"""
    modules, decoded = in_pyodide(site, code).splitlines()
    assert int(modules) > 80
    assert decoded == "Zoë, Jr."


def test_a_traceback_gives_the_true_line(site):
    code = """
import traceback
from pyengine.api import finite
try:
    finite("inf")
except ValueError as error:
    print(traceback.format_exception(error)[-2])
"""
    lines = Path(api.__file__).read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "a number is not finite" in text)
    assert f'pyengine/api.py", line {line}, in finite' in in_pyodide(site, code)


def test_the_engine_is_its_source_plainly_compiled(site):
    code = """
import sys, zipimport
from pathlib import Path
library = zipimport.zipimporter(next(entry for entry in sys.path if entry.endswith(".zip")) + "/pyengine")
source = Path("/packages/pyengine/api.py").read_bytes()
def contents(code):
    inner = [contents(each) if hasattr(each, "co_code") else each for each in code.co_consts]
    return code.co_code, code.co_names, [line for line, *_ in code.co_positions()], inner
print(contents(library.get_code("api")) == contents(compile(source, "api.py", "exec", optimize=2)))
"""
    assert in_pyodide(site, code, Path(api.__file__).parent.parent).strip() == "True"
