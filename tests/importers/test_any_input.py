import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import InputError, import_fighters, resolve
from pyengine.importers import read_import
from pyengine.importers.text.tidying import MOST_LINES
from pyengine.state.fight import MOST_FIGHTERS
from tests.importers.reading import SAMPLES, fighters

EXPORTS = [text for name, text in SAMPLES.items() if name.endswith(".json")]
PIECES = [
    "\n",
    "\t",
    "(",
    ")",
    ":",
    "/",
    "|",
    ",",
    "-",
    "—",
    "↑",
    "0",
    "99999",
    "²",
    "DUR 5",
    "DV 1d6",
    "\x1e",
    "\ud800",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(["1d6", "morph"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "type"]), inner),
    max_leaves=3,
)
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def assert_usable_or_refused(text):
    try:
        found = import_fighters(text)
    except InputError:
        return
    filled = [{"name": f"No name {place}", "durability": 30} | each for place, each in enumerate(found)]
    assert len(resolve({"fighters": filled, "steps": []})["fighters"]) == len(found) > 0


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@quick
@given(st.data())
def test_any_edit_of_a_text_is_read_or_refused(data):
    text = data.draw(st.sampled_from(list(SAMPLES.values())))
    for _ in range(4):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(st.sampled_from(PIECES)) + text[start + data.draw(st.integers(0, 40)) :]
    assert_usable_or_refused(text)


@quick
@given(st.data())
def test_any_value_anywhere_in_an_export_is_read_or_refused(data):
    actor = json.loads(data.draw(st.sampled_from(EXPORTS)))
    everywhere = list(places(actor))
    for _ in range(4):
        parent, key = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
        parent[key] = data.draw(VALUES)
    assert_usable_or_refused(json.dumps(actor))


@pytest.mark.parametrize("name", SAMPLES)
def test_how_a_file_was_saved_changes_nothing(name):
    text = SAMPLES[name]
    spaced = text.replace(": ", ":\xa0").replace("-1", "−1")
    for saved in ("\ufeff" + text.replace("\n", "\r\n"), spaced, f"For Friday\n\n{text}", f"```\n{text}\n```"):
        assert fighters(saved) == fighters(text)


@pytest.mark.parametrize("name", ["stat-block.txt", "tables.txt", "notes.txt"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case_changes_only_names(name, case):
    assert json.dumps(fighters(case(SAMPLES[name]))).lower() == json.dumps(fighters(SAMPLES[name])).lower()


@pytest.mark.parametrize(
    "text",
    [
        "Pit Dog\nCOG  COO  INT  REF\n5 10 15 20\nDUR 30\nFray 40",
        "Pit Dog\nINIT SPD DUR\n60 1 30",
        "Pit Dog\nDUR 30\nSkills: Fray 40, Unarmed Combat 50\nBite (DV 1d10, AP –1)",
        '{"aptitudes": {"cog": 5, "coo": 10}, "dur": 30}',
        '{"aptitudes": {"cog": 5, "coo": 10},',
    ],
)
def test_the_first_edition_is_refused_by_name(text):
    with pytest.raises(InputError, match="first edition"):
        import_fighters(text)


def test_a_chief_operating_officer_is_not_first_edition():
    assert fighters("The COO\nTrained in unarmed combat.\nDUR 30")[0]["durability"] == 30


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "What can be imported"),
        ("A shopping list\nMelee snacks", "What can be imported"),
        ('{"name": "Rope", "type": "gear"}', "What can be imported"),
        (EXPORTS[0][:500], "is not JSON"),
        (None, "must be text, not null"),
        (b"DUR 30", "must be text, not bytes"),
        ("x" * 5_000_001, "larger than 5 MB"),
        ("DUR 30\n" * (MOST_FIGHTERS + 1), "more than 500 fighters"),
        ("DUR 30\n" + "ab\n" * MOST_LINES, "more than 25,000 lines"),
    ],
    ids=range(9),
)
def test_a_refusal_says_why(text, message):
    with pytest.raises(InputError, match=message):
        import_fighters(text)


def test_notes_say_what_was_not_given_or_was_skipped():
    assert import_fighters("[[Wren]]\nDUR 30, AV 5\nMelee 40, Fray 50")[0]["notes"] == (
        "Not given: Name, biomorph or synthmorph, Armor, SOM, Initiative. "
        "Armor 5 was skipped: it is not a total for energy/kinetic. Not read: “[[Wren]]”."
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_a_note_pasted_above_any_format_is_read_or_named(name):
    assert "Quill" in json.dumps(import_fighters(f"Quill: DUR 30, Fray 40\n\n{SAMPLES[name]}"))


def test_what_is_too_much_to_name_is_counted():
    rows = "Name,Fray,DUR\nWren,40,30\n" + "".join(f"Extra {number},,\n" for number in range(450))
    assert read_import(rows).skipped[-1] == "And 50 more, not listed."
    assert import_fighters(rows)[0]["notes"].endswith("The rest of the notes did not fit.")
    assert "the line is too long" in read_import("Wren\nDUR 30\nWare: " + "Mnemonics, " * 200).skipped[0]


def test_the_importers_load_only_when_they_are_used():
    code = "import sys, pyengine; sys.exit('pyengine.importers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
