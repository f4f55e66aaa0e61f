import json
import subprocess
import sys

import pytest

from pyengine import advise, forecast, import_fighters, resolve
from pyengine.book.catalogue import data_file

EXAMPLE = data_file("example.json")


def run(*arguments, stdin=b""):
    done = subprocess.run([sys.executable, "-m", "pyengine", *arguments], input=stdin, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_example_resolves_to_a_readable_report():
    status, report, _ = run("resolve", "-", stdin=run("example")[1].encode())
    assert status == 0
    assert "Melee 60, Charging −10, Reach +10. Needs 60, rolled 45" in report
    assert "Ada hits Bo for 11 damage and a wound." in report
    assert "Bo: 11 of 30 damage, 1 wound" in report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_output_is_what_resolve_returns(tmp_path, encoding):
    file = tmp_path / "fight.json"
    file.write_text(EXAMPLE, encoding=encoding, newline="\r\n")
    assert json.loads(run("resolve", file, "--json")[1]) == resolve(json.loads(EXAMPLE))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b'{"fighters": [}', "is not JSON: Expecting value at line 1, column 15"),
        (b"%PDF-1.7", "standard input: is a PDF, not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"seed": 1, "seed": 2}', '"seed" is given twice'),
        (EXAMPLE.replace("45", "145").encode(), "step 1 (attack), dice.attack: must be a whole number from 0 to 99"),
    ],
    ids=range(6),
)
def test_bad_input_is_one_message_and_exit_2(content, message):
    status, output, error = run("resolve", "-", stdin=content)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error


def test_odds_and_advice_print_for_people_or_as_json():
    example = EXAMPLE.encode()
    assert run("odds", "-", stdin=example)[1].startswith("Bo: hit 47%, wound 46%, down 29%, average damage 7.7")
    assert json.loads(run("odds", "-", "--json", stdin=example)[1]) == forecast(json.loads(EXAMPLE))
    assert run("advise", "-", "--goal", "alive", stdin=example)[1].startswith("1. Grapple, aggressive to hit")
    assert json.loads(run("advise", "-", "--json", stdin=example)[1]) == advise(json.loads(EXAMPLE))


def test_a_missing_file_is_named():
    status, _, error = run("resolve", "nowhere.json")
    assert status == 2
    assert "nowhere.json: cannot be read" in error


def test_a_name_cannot_control_the_terminal():
    assert "\x1b" not in run("resolve", "-", stdin=EXAMPLE.replace("Bo", "\\u001b[2JBo").encode())[1]
    error = run("resolve", "-", stdin=EXAMPLE.replace("Bo", "\\u001b[2J\\nBo", 1).encode())[2]
    assert ("\x1b" in error, error.count("\n")) == (False, 1)


def test_an_import_prints_for_people_or_as_json():
    notes = "Zoë\r\nDUR 35, Fray 50, AV 4/10\r\nKnife 45, DV 1d10+2, reach\r\n"
    status, report, _ = run("import", "-", stdin=notes.encode("cp1252"))
    assert status == 0
    assert "Zoë\n  Durability 35, armor 4 energy and 10 kinetic\n  Fray 50\n" in report
    assert "Melee attack, Knife: 45, 1d10+2, reach 10\n  Not given: " in report
    assert json.loads(run("import", "-", "--json", stdin=notes.encode("utf-16"))[1]) == import_fighters(notes)


def test_the_example_imports_too():
    assert "Melee attack, monofilament-sword" in run("import", "-", stdin=EXAMPLE.encode())[1]


def test_an_import_of_no_known_format_says_what_is_accepted():
    status, _, error = run("import", "-", stdin=b"Milk, eggs")
    assert status == 2
    assert "standard input: holds no fighter that can be read. What can be imported" in error
