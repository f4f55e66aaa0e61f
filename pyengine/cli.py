"""The `ep2-melee` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from pyengine.catalogue import data_file
from pyengine.decoding import LARGEST_INPUT, decode, parse_json
from pyengine.errors import InputError
from pyengine.importers import ACCEPTED, read_import, remarks, with_notes
from pyengine.importers.draft import HEALTH, key_label
from pyengine.importers.found import Found, Imported
from pyengine.odds.advice import GOALS
from pyengine.outlook import advise, forecast
from pyengine.reading import Json
from pyengine.scenario import resolve
from pyengine.state.fighter import fighter
from pyengine.wording.phrases import average, counted, percent

T = TypeVar("T")
BAR_WIDTH = 40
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


def fighter_line(data: Json) -> str:
    state = [f"{data['damage']} of {fighter(data).stats.durability} damage", counted(data["wounds"], "wound")]
    state += data["conditions"] + [f"holding {data['holding']}"] * bool(data["holding"])
    state += (f"{pool.title()} {points}" for pool, points in data["pools"].items())
    return f"  {data['name']}: {', '.join(state)}"


def resolved(result: Json) -> str:
    steps = [f"{number}. " + "\n".join(step["log"]) for number, step in enumerate(result["steps"], 1)]
    return "\n\n".join([*steps, "\n".join(["Fighters", *map(fighter_line, result["fighters"])])])


def figures(odds: Json) -> str:
    shown = [name for name in ("hit", "hold", "wound", "down") if name != "hold" or odds[name] != "0"]
    chances = (f"{name} {percent(Fraction(odds[name]))}" for name in shown)
    return ", ".join([*chances, f"average damage {average(Fraction(odds['mean_damage']))}"])


def forecasted(result: Json) -> str:
    text = []
    for odds in result["results"]:
        text.append(f"{odds['target']}: {figures(odds)}")
        likeliest = max((Fraction(chance) for blow, chance in odds["damage"].items() if blow != "0"), default=0)
        for blow, chance in odds["damage"].items() if likeliest else ():
            bar = "" if blow == "0" else "#" * round(Fraction(chance) / likeliest * BAR_WIDTH)
            text.append(f"  {blow:>4} damage {percent(Fraction(chance)):>4} {bar}".rstrip())
    return "\n".join(text)


def advised(result: Json) -> str:
    text = []
    for number, each in enumerate(result["options"], 1):
        alive = f", taken alive {percent(Fraction(each['alive']))}" * (result["goal"] == "alive")
        text += [
            f"{number}. {each['label']}",
            f"   {figures(each)}{alive}",
            *[f"   Cost: {each['cost']}"] * bool(each["cost"]),
        ]
    ways = [f"{each['defense'].title()} is hit {percent(Fraction(each['hit']))}" for each in result["defenses"]]
    return "\n".join(text + ["", f"The defender, safest first: {', '.join(ways)}"] * bool(ways))


def attack_line(attack: Json | str) -> str:
    if isinstance(attack, str):
        return attack
    reach = [f"reach {attack['reach']}"] if attack.get("reach") else []
    parts = [attack.get("skill"), attack.get("damage"), *reach, *attack.get("traits", ())]
    return f"{attack.get('name') or attack['id']}: {', '.join(str(part) for part in parts if part)}"


def found_lines(found: Found) -> list[str]:
    data = found.fighter
    health = [f"{key_label(key)} {data[key]}" for key in HEALTH if key in data]
    armor = [f"{points} {part}" for part, points in data.get("armor", {}).items()]
    skills = {key: data[key] for key in ("initiative", "melee", "fray", "som", "ref") if key in data}
    rows = [
        [data[key] for key in ("morph", "kind", "size") if key in data]
        + health
        + [f"armor {' and '.join(armor)}"] * bool(armor),
        [
            f"{key_label(key)} {value}"
            for key, value in (skills | data.get("skills", {}) | data.get("pools", {})).items()
        ],
        *([f"Melee attack, {attack_line(each)}"] for each in (*data.get("wielding", ()), *data.get("weapons", ()))),
        *([f"Ranged attack, {attack_line(each)}"] for each in data.get("ranged", ())),
        [f"Ware: {', '.join(data['ware'])}"] if data.get("ware") else [],
        *([remark] for remark in remarks(found)),
    ]
    return [data.get("name", "(No name)"), *(f"  {', '.join(row)}" for row in rows if row)]


def import_report(imported: Imported) -> str:
    heading = f"{imported.format}: {counted(len(imported.found), 'fighter')}"
    return "\n\n".join([heading, *("\n".join(found_lines(found)) for found in imported.found)])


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
