"""The commands of build.py."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from web.builder import prepare
from web.builder.prepare import PYTHON, ROOT, SITE, VENV, SetupError, run

GROUPS = {
    "lint": ("test", "lint"),
    "check": ("test", "lint"),
    "test": ("test",),
    "browsers": ("test", "browsers"),
    "bench": ("test",),
    "pictures": ("test", "pictures"),
}
PYTEST = ("pytest", "--numprocesses=auto", "--maxprocesses=4")
# A browser test spends part of its time waiting for frames, which one more process fills.
PYTEST_WITH_BROWSERS = (*PYTEST, f"--numprocesses={(os.cpu_count() or 1) + 1}")
# Without its bytecode, each of the many processes that the tests start would compile the engine again.
KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}
# These need the built site, or install the wheel.
NOT_IN_CHECK = ("tests/browser", "tests/test_shipped_engine.py", "tests/test_wheel.py")
TSCONFIGS = ("web/js/tsconfig.json", "web/workers/tsconfig.json", "web/builder/tsconfig.json")


def command(arguments: argparse.Namespace, rest: list[str]) -> int:
    try:
        prepare.node_packages()
        prepare.python_packages(*GROUPS.get(arguments.command, ()))
        if Path(sys.prefix).resolve() != VENV.resolve():
            return again_in_venv()
        if arguments.command == "lint":
            return lint()
        if arguments.command == "check":
            return lint() or quick_tests(*rest)
        from web.builder import serve, site

        site.build()
        if arguments.command == "serve":
            serve.forever(SITE, arguments.host, arguments.port)
        if arguments.command == "test":
            get_headless_shell()
            return with_chromium(*PYTEST_WITH_BROWSERS, *rest)
        if arguments.command == "browsers":
            return with_other_browsers(*rest)
        if arguments.command == "pictures":
            return with_chromium("tests.pictures")
        return with_chromium("tests.benchmark", *rest) if arguments.command == "bench" else 0
    except SetupError as error:
        print(f"build.py: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def again_in_venv() -> int:
    again = [str(PYTHON), str(ROOT / "build.py"), *sys.argv[1:]]
    if os.name != "nt":
        # Replace this process, so that stopping it stops the server too.
        os.execv(PYTHON, again)
    return subprocess.run(again, check=False).returncode


def quick_tests(*arguments: str) -> int:
    left_out = (f"--ignore={path}" for path in NOT_IN_CHECK)
    tests = [str(PYTHON), "-m", *PYTEST, *left_out, *arguments]
    return subprocess.run(tests, cwd=ROOT, env=os.environ | KEEP_BYTECODE, check=False).returncode


def get_headless_shell() -> None:
    """Debian has its Chromium without a window too. The tests are quicker in that, and pass without it."""
    from web.builder.chromium import chromium

    if chromium() == "/usr/bin/chromium" and not Path("/usr/bin/chromium-headless-shell").exists():
        prepare.debian_packages("chromium-headless-shell")


def with_chromium(module: str, *arguments: str) -> int:
    from web.builder.chromium import SETTING, chromium

    settings = os.environ | KEEP_BYTECODE | {SETTING: chromium()}
    return subprocess.run([PYTHON, "-m", module, *arguments], cwd=ROOT, env=settings, check=False).returncode


def with_other_browsers(*arguments: str) -> int:
    from web.builder.other_browsers import ON_A_VIRTUAL_SCREEN, install

    install()
    tests = [*ON_A_VIRTUAL_SCREEN, str(PYTHON), "-m", "pytest", "tests/other_browsers.py", *arguments]
    return subprocess.run(tests, cwd=ROOT, check=False).returncode


def lint() -> int:
    node, modules = prepare.program("node"), ROOT / "node_modules"
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(node, modules / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings")
    for config in TSCONFIGS:
        run(node, modules / "typescript/bin/tsc", "--project", config)
    print("The linters and type checkers found nothing.", flush=True)
    return 0
