"""The page's storage and timeline, without a browser. Each *.test.js here is run by Node's own test runner."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from web.builder.prepare import ROOT, program

SCRIPTS = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_script(script):
    command = [program("node"), "--test", "--test-reporter=spec", script]
    settings = os.environ | {"EP2_PYTHON": sys.executable}
    ran = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, encoding="utf-8", timeout=170)
    assert ran.returncode == 0, ran.stdout + ran.stderr
