import subprocess
import sys

import pytest

from pyengine import InputError
from pyengine.parsing.decoding import DEEPEST_NESTING, LARGEST_INPUT, decode, json_values, parse_json
from tests.importers.reading import SAMPLES

TEXT = "Zoë’s “Fray” – 60 • €5\r\n"
DATA = {"name": "A\xa0−1 “b”", "modifier": -10}
JSON = '{\n  "name": "A\xa0−1 “b”",\n  "modifier": -10\n}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_is_the_same_in_every_encoding(encoding):
    names = ("Wu", "Zoë", "José Núñez", "O’Hara", "“Red” Müller", "Åsa", "Œil", "Šárka", "ÉLODIE", "李明", "Дима")
    shapes = ("{}: DUR 30", "Name;Fray;DUR\r\n{};40;35\r\n", "{} – DUR 35 • AV 4/10", '{{"name":"{}","durability":30}}')
    shapes += ("{} DUR 35", "{} DUR 35\n", "• {}\nDUR 30\nFray 50", "◈ {} DUR 35")
    for text in (TEXT, *SAMPLES.values(), *(shape.format(name) for name in names for shape in shapes)):
        content = text.encode(encoding, "replace")
        assert decode(content) == content.decode(encoding)


def test_a_big_endian_file_is_known_by_its_mark():
    assert decode(f"\ufeff{TEXT}".encode("utf-16-be")) == TEXT


def test_a_byte_that_windows_1252_lacks_does_not_spoil_a_file():
    assert decode(b"Name,Fray,DUR\rFran\x8dois,40,35\r").endswith("ois,40,35\r")


def test_nor_does_a_stray_control_character():
    assert decode(b"Zo\x00e DUR 35") == "Zo\x00e DUR 35"


def test_the_decoder_loads_only_when_a_file_is_read():
    code = "import sys, pyengine.api; pyengine.import_fighters('DUR 30'); sys.exit('charset_normalizer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "content",
    [
        b"%PDF-1.4\n",
        b"\x89PNG\r\n",
        b"PK\x03\x04",
        b"{\\rtf1 DUR",
        bytes(range(256)),
        TEXT.encode("utf-16")[:-1],
        TEXT.encode("utf-16-le"),
        bytes(99),
    ],
)
def test_a_file_that_is_not_text_is_refused(content):
    with pytest.raises(InputError, match="copy the text out"):
        decode(content)


def test_size_is_checked_first():
    with pytest.raises(InputError, match="larger than 5 MB"):
        decode(bytes(LARGEST_INPUT + 1))
    with pytest.raises(InputError, match="larger than 5 MB"):
        parse_json("[" * (LARGEST_INPUT + 1))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + JSON,
        JSON.replace("\n", "\r\n"),
        JSON.replace("\n", "\r"),
        JSON.replace("  ", "\xa0\u2009"),
        JSON.replace("-10", "−10"),
        JSON.replace('"modifier"', "“modifier”"),
        f'[Draft] The "big" fight\n\n{JSON}',
        f"Here it is:\n```json\n{JSON}```\nHave fun.",
    ],
)
def test_json_is_read_as_people_save_it_and_its_strings_are_left_alone(text):
    assert parse_json(text) == DATA


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('Title\r\n```\r\n{\xa0"a": −1,\r\n "b": }\r\n```', "Expecting value at line 4, column 7"),
        ('{"a": 1}\n{"a": 2}', "Extra data at line 2, column 1"),
        ('"fighters": [\n{"name": "Ada"}\n]}', "Extra data at line 1, column 11"),
        ('{"a": "b', "Unterminated string starting at line 1, column 7"),
        ('{"a": [1,\n]}', "comma"),
        ("", "Expecting value at line 1, column 1"),
        ("[" * (DEEPEST_NESTING + 1), "nested too deeply"),
        ("[" + "9" * 5000 + "]", "number too long"),
    ],
    ids=range(8),
)
def test_an_error_says_what_and_where(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text)


def test_brackets_in_strings_are_not_nesting():
    assert parse_json('["\\"' + "[" * 500 + '"]') == ['"' + "[" * 500]


def test_values_can_follow_one_another():
    assert json_values('{"a": 1}\n{"a": 2}\n', 5) == [{"a": 1}, {"a": 2}]


def test_json_that_stops_anywhere_is_called_cut_short():
    whole = '{"ep2-melee": "backup", "format": -1.5, "fights": [{"name": "Zo\\u00eb", "open": true}, null]}'
    for end in range(1, len(whole)):
        with pytest.raises(InputError, match="is cut short"):
            parse_json(whole[:end])
    with pytest.raises(InputError, match=r"^is not JSON"):
        parse_json(whole.replace("true", "yes"))


def test_a_terminals_colors_do_not_make_a_file_binary():
    text = "".join(f"\x1b[32m{name}\x1b[0m: DUR 35, Fray 40\n" for name in ("Zoë", "Boss", "Thug"))
    assert decode(text.encode()) == text


@pytest.mark.parametrize("name", ["Иван", "Ωmega", "陳偉", "Zoë"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_name_in_another_script_survives_in_a_short_file(name, encoding):
    text = f"{name}\nDUR 30\nFray 50"
    assert decode(text.encode(encoding)) == text
