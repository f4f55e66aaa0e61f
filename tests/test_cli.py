import json
import os
import signal
import subprocess
import sys

import pytest

from pyengine import advise, forecast, import_fighters, resolve, simulate
from pyengine.book.catalogue import data_file
from tests.simulation.lineups import duel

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


@pytest.mark.parametrize("command", ["resolve", "odds", "advise", "import"])
@pytest.mark.parametrize("line_break", ["\\n", "\\r", "\\u0085", "\\u2028"])
def test_a_name_cannot_start_a_line(command, line_break):
    status, report, _ = run(command, "-", stdin=EXAMPLE.replace("Bo", f"Bo{line_break}Ada dies").encode())
    assert status == 0
    assert len(report.splitlines()) == len(run(command, "-", stdin=EXAMPLE.encode())[1].splitlines())


def test_joiners_and_non_breaking_spaces_print_as_themselves():
    name = "Dr.\xa0Bo\u202f👩\u200d🚀 می\u200cرود"
    assert f"  {name}: 11 of 30" in run("resolve", "-", stdin=EXAMPLE.replace("Bo", name).encode())[1]


@pytest.mark.parametrize(
    ("rest", "status", "message"),
    [
        ("example > /dev/full", 1, "standard output: cannot be written: No space left on device"),
        ("--help > /dev/full", 1, "standard output: cannot be written: No space left on device"),
        ("example >&-", 1, "standard output: cannot be written: it is closed"),
        ("resolve - <&-", 2, "standard input: is closed"),
        ("resolve nowhere.json 2> /dev/full", 2, ""),
        ("resolve nowhere.json 2>&-", 2, ""),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_or_closed_stream_is_one_message(rest, status, message):
    done = subprocess.run(["sh", "-c", f'"$0" -m pyengine {rest}', sys.executable], capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (status, b"")
    assert done.stderr.decode() == (f"ep2-melee: {message}\n" if message else "")


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_ctrl_c_is_one_message(tmp_path):
    os.mkfifo(pipe := tmp_path / "fight.json")
    with (
        subprocess.Popen(
            [sys.executable, "-m", "pyengine", "resolve", pipe],
            stderr=subprocess.PIPE,
            # A test run in the background has the signal ignored, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as command,
        pipe.open("wb"),  # Returns once the command has opened its end.
    ):
        command.send_signal(signal.SIGINT)
        assert (command.stderr.read(), command.wait()) == (b"ep2-melee: interrupted\n", 130)


def test_the_report_ends_with_what_is_no_fighters():
    report = run("import", "-", stdin=b"Name,DUR,Mood\nWren,30,Grim\nTotal,30,\n")[1]
    assert report.endswith(
        "\nSkipped\n  The column “Mood” was skipped.\n  The row “Total” was skipped: it sums up the others.\n"
    )


DUEL = json.dumps(duel()).encode()


@pytest.mark.parametrize(
    ("given", "tactics"),
    [("plain", "plain"), ("A=best,B=plain", {"B": "plain"}), ('{"B": "plain"}', {"B": "plain"})],
)
def test_simulate_prints_what_it_returns_and_no_bar_into_a_pipe(given, tactics):
    status, output, errors = run("simulate", "-", "--json", "--fights", "30", "--tactics", given, stdin=DUEL)
    assert (status, json.loads(output), errors) == (0, simulate(duel(), 30, tactics), "")


def test_a_sampled_chance_is_never_printed_as_certain():
    report = run("simulate", "-", "--fights", "5", stdin=json.dumps(duel(other={"damage": 30})).encode())[1]
    assert "A wins >99%" in report
    assert "Ada: down <1%, dead <1%" in report


@pytest.mark.parametrize("option", [("--fights", "0"), ("--tactics", "clever"), ("--tactics", "{")])
def test_simulate_turns_down_a_bad_option_by_name(option):
    status, _, errors = run("simulate", "-", *option, stdin=DUEL)
    assert status == 2
    assert option[0].removeprefix("--") in errors


def test_simulate_draws_a_bar_on_a_terminal():
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "pyengine", "simulate", "-", "--fights", "20"]
    subprocess.run(command, input=DUEL, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"#] 20 of 20 fights" in os.read(screen, 10_000)
    os.close(terminal)
    os.close(screen)
