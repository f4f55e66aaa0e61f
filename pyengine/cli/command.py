"""The command's arguments, its files and its exit status."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TextIO, TypeVar

from pyengine.advice.ranking import GOALS
from pyengine.book.catalogue import data_file
from pyengine.cli.printouts import advised, forecasted, import_report, resolved
from pyengine.cli.simulations import simulated, simulated_with_progress
from pyengine.errors import InputError
from pyengine.importers import ACCEPTED, as_fighters, read_import
from pyengine.parsing.decoding import LARGEST_INPUT, decode, parse_json
from pyengine.scenario.forecasts import advise, forecast
from pyengine.scenario.running import resolve

T = TypeVar("T")
CANNOT_WRITE, BAD_INPUT, INTERRUPTED = 1, 2, 130
# Control characters, line breaks, lone surrogates, and the marks that change the direction of text.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
PURPOSES = {
    "resolve": "run a scenario and report what happened",
    "odds": "give the exact odds of a scenario's last step",
    "advise": "rank what could be done in place of a scenario's last step",
    "simulate": "play a scenario's fight to its end many times, and say who wins",
}


def read_file(path: str, parse: Callable[[str], T], if_empty: str) -> T:
    name = "standard input" if path == "-" else path
    try:
        if path == "-" and sys.stdin is None:
            raise InputError("is closed")
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            text = decode(file.read(LARGEST_INPUT + 1))
        if not text.strip():
            raise InputError(f"is empty. {if_empty}")
        return parse(text)
    except InputError as error:
        raise error.at(name) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}").at(name) from None


def printable(lines: list[str]) -> str:
    """Join the lines, escaping anything in a name that could control the terminal or start a new line."""
    return "\n".join(UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), line) for line in lines)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="ep2-melee", description="Resolve Eclipse Phase (second edition) melee.")
    commands = top.add_subparsers(dest="command", required=True)
    for name, purpose in PURPOSES.items():
        command = commands.add_parser(name, help=purpose)
        command.add_argument("file", metavar="FILE", help="a scenario in JSON, or - for standard input")
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        if name == "advise":
            command.add_argument("--goal", choices=GOALS, default="down", help="what to rank by (default: down)")
        if name == "simulate":
            command.add_argument("--fights", type=int, default=1000, metavar="N", help="how many (default: 1000)")
            command.add_argument(
                "--tactics", default="best", metavar="T", help="best (the default), plain, or Team=best,Gang=plain"
            )
    command = commands.add_parser("import", help="read fighters from a stat block, a sheet, notes or a Foundry export")
    command.add_argument("file", metavar="FILE", help="text or JSON, or - for standard input")
    command.add_argument("--json", action="store_true", help="print the fighters as JSON, for a scenario")
    commands.add_parser("example", help="print a scenario to start from")
    return top


def by_side(tactics: str) -> Any:
    """Read `--tactics`: one name, pairs such as `Team=best,Gang=plain`, or the JSON that `simulate` takes."""
    if tactics.lstrip().startswith("{"):
        try:
            return parse_json(tactics)
        except InputError as error:
            raise error.at("tactics") from None
    pairs = (each.rpartition("=") for each in tactics.split(","))
    return {side.strip(): name.strip() for side, _, name in pairs} if "=" in tactics else tactics


def output(arguments: argparse.Namespace) -> str:
    if arguments.command == "example":
        return data_file("example.json").rstrip()
    if arguments.command == "import":
        imported = read_file(arguments.file, read_import, ACCEPTED)
        return json.dumps(as_fighters(imported), indent=2) if arguments.json else printable(import_report(imported))
    scenario = read_file(arguments.file, parse_json, "`ep2-melee example` prints a scenario to start from.")
    if arguments.command == "advise":
        result, in_words = advise(scenario, arguments.goal), advised
    elif arguments.command == "simulate":
        result, in_words = simulated_with_progress(scenario, arguments.fights, by_side(arguments.tactics)), simulated
    else:
        result, in_words = (
            (resolve(scenario), resolved) if arguments.command == "resolve" else (forecast(scenario), forecasted)
        )
    return json.dumps(result, indent=2) if arguments.json else printable(in_words(result))


def write(stream: TextIO | None, text: str) -> str | None:
    """Write the text, and return the reason if that fails. A pipe that its reader has closed is not a failure."""
    if stream is None:
        return "it is closed"
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # This keeps Python from failing again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return None if isinstance(error, BrokenPipeError) else str(error.strerror)
    return None


def failure(problem: str, status: int) -> int:
    write(sys.stderr, printable([f"ep2-melee: {problem}"]))
    return status


def reply(argv: Sequence[str] | None) -> str:
    """The text for standard output. The help is captured too, since argparse does not handle a failed write."""
    try:
        with redirect_stdout(io.StringIO()) as help_text:
            arguments = parser().parse_args(argv)
    except SystemExit as stop:
        if stop.code:
            raise
        return help_text.getvalue().rstrip()
    return output(arguments)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        problem = write(sys.stdout, reply(argv))
    except InputError as error:
        return failure(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return failure("interrupted", INTERRUPTED)
    return failure(f"standard output: cannot be written: {problem}", CANNOT_WRITE) if problem else 0
