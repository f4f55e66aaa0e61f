"""The command's arguments, its files and its exit status."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from pyengine.book.catalogue import data_file
from pyengine.cli.printouts import advised, forecasted, import_report, resolved
from pyengine.errors import InputError
from pyengine.importers import ACCEPTED, read_import, with_notes
from pyengine.odds.advice import GOALS
from pyengine.parsing.decoding import LARGEST_INPUT, decode, parse_json
from pyengine.scenario.forecasts import advise, forecast
from pyengine.scenario.running import resolve

T = TypeVar("T")
PURPOSES = {
    "resolve": "run a scenario and report what happened",
    "odds": "give the exact odds of a scenario's last step",
    "advise": "rank what could be done in place of a scenario's last step",
}


def read_file(path: str, parse: Callable[[str], T], if_empty: str) -> T:
    name = "standard input" if path == "-" else path
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            text = decode(file.read(LARGEST_INPUT + 1))
        if not text.strip():
            raise InputError(f"is empty. {if_empty}")
        return parse(text)
    except InputError as error:
        raise error.at(name) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}").at(name) from None


def printable(text: str) -> str:
    """A name is text, and must not reach the terminal as a control sequence."""
    return "".join(
        char if char.isprintable() or char == "\n" else char.encode("unicode_escape").decode() for char in text
    )


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="ep2-melee", description="Resolve Eclipse Phase (second edition) melee.")
    commands = top.add_subparsers(dest="command", required=True)
    for name, purpose in PURPOSES.items():
        command = commands.add_parser(name, help=purpose)
        command.add_argument("file", metavar="FILE", help="a scenario in JSON, or - for standard input")
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        if name == "advise":
            command.add_argument("--goal", choices=GOALS, default="down", help="what to rank by (default: down)")
    command = commands.add_parser("import", help="read fighters from a stat block, a sheet, notes or a Foundry export")
    command.add_argument("file", metavar="FILE", help="text or JSON, or - for standard input")
    command.add_argument("--json", action="store_true", help="print the fighters as JSON, for a scenario")
    commands.add_parser("example", help="print a scenario to start from")
    return top


def output(arguments: argparse.Namespace) -> str:
    if arguments.command == "example":
        return data_file("example.json").rstrip()
    if arguments.command == "import":
        imported = read_file(arguments.file, read_import, ACCEPTED)
        fighters = list(map(with_notes, imported.found))
        return json.dumps(fighters, indent=2) if arguments.json else printable(import_report(imported))
    scenario = read_file(arguments.file, parse_json, "`ep2-melee example` prints a scenario to start from.")
    if arguments.command == "advise":
        result, in_words = advise(scenario, arguments.goal), advised
    else:
        result, in_words = (
            (resolve(scenario), resolved) if arguments.command == "resolve" else (forecast(scenario), forecasted)
        )
    return json.dumps(result, indent=2) if arguments.json else printable(in_words(result))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        print(output(arguments), flush=True)
    except InputError as error:
        print("ep2-melee:", printable(str(error)).replace("\n", "\\n"), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader has seen enough. This keeps Python from failing again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
