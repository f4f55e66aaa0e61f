#!/usr/bin/env python3
"""Build, serve, check, test or measure EP2 Melee. Each command installs what it needs into .venv and node_modules."""

import argparse
import sys


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("build", help="write the site to _site/ (the default)")
    serve = commands.add_parser("serve", help="build the site and serve it")
    serve.add_argument("--port", type=int, default=8000)
    serve.add_argument("--host", default="127.0.0.1")
    commands.add_parser("check", help="lint, and run the tests that need no site; further arguments go to pytest")
    commands.add_parser("test", help="build the site and run the tests; further arguments go to pytest")
    commands.add_parser("browsers", help="build the site and try it offline in Firefox and WebKitGTK")
    commands.add_parser("bench", help="build the site and measure it; further arguments name the parts to run")
    commands.add_parser("pictures", help="build the site and take the pictures in docs/ again")
    commands.add_parser("lint", help="run ruff, mypy, Biome and tsc")
    arguments, rest = parser.parse_known_args()
    if rest and arguments.command not in ("check", "test", "browsers", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must say so on an older Python)
        sys.exit(f"build.py needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

    from web.builder import commands as run

    return run.command(arguments, rest)


if __name__ == "__main__":
    sys.exit(main())
