import pytest

from pyengine import InputError
from pyengine.parsing.decoding import DEEPEST_NESTING, LARGEST_INPUT, decode, json_values, parse_json

TEXT = "Zoë’s “Fray” – 60 • €5\r\n"
DATA = {"name": "A\xa0−1 “b”", "modifier": -10}
JSON = '{\n  "name": "A\xa0−1 “b”",\n  "modifier": -10\n}\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"]
)
def test_text_is_the_same_in_every_encoding(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


def test_all_of_windows_1252_is_read():
    content = bytes(range(0x20, 0x100))
    assert decode(content) == content.decode("cp1252", "replace")


@pytest.mark.parametrize(
    "content",
    [b"%PDF-1.4\n", b"\x89PNG\r\n", b"PK\x03\x04", b"{\\rtf1 DUR", bytes(range(256)), b"\xff\xfea", bytes(99)],
)
def test_a_file_that_is_not_text_is_refused(content):
    with pytest.raises(InputError, match="copy the text out"):
        decode(content)


def test_size_is_checked_first():
    with pytest.raises(InputError, match="larger than 5 MB"):
        decode(b"%PDF-" + bytes(LARGEST_INPUT))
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
