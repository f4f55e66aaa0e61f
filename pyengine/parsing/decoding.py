"""Input as people save it: bytes into text, and text into JSON."""

import json
import re
from itertools import accumulate
from typing import Any

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, shown

LARGEST_INPUT = 5_000_000
DEEPEST_NESTING = 100
# A byte-order mark, its encoding, and which of every four bytes are mostly zero in a text without the mark.
# UTF-32 comes first, since its little-endian mark starts with that of UTF-16. Python needs no module for these names.
WIDE_ENCODINGS = (
    (b"\xff\xfe\0\0", "utf-32", [1, 2, 3]),
    (b"\0\0\xfe\xff", "utf-32", [0, 1, 2]),
    (b"\xff\xfe", "utf-16", [1, 3]),
    (b"\xfe\xff", "utf-16", [0, 2]),
)
SIGNATURES = {
    (b"%PDF-",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "an image",
    (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"): "an archive or an office document",
    (b"{\\rtf",): "a rich-text document",
}
SAMPLE = 4096
# Windows-1252 is Latin-1 but for these 32, and Latin-1 needs no module.
WINDOWS_1252 = dict(
    enumerate("€\ufffd\u201aƒ„…†‡\u02c6‰Š\u2039Œ\ufffdŽ\ufffd\ufffd\u2018’“”•–—\u02dc™š\u203aœ\ufffdžŸ", 0x80)
)

# Tabs, line and page breaks, and the marks that PDF viewers leave for hyphens, are text.
CONTROL = re.compile(r"[\x00\x01\x04-\x08\x0e-\x19]")
# The closing quote is optional, so that an unclosed string is scanned once.
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
ODD_SPACES = "\xa0\u2000-\u200d\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
TYPOGRAPHY = rf'{STRING}|(?P<quoted>“[^"“”\n]*+”)|(?P<space>[{ODD_SPACES}]+)|(?P<minus>[−–](?=[0-9]))'
OPENING = rf'(?m)^[ \t{ODD_SPACES}]*+(?:\{{|\[[\s{ODD_SPACES}]*+(?:[\[{{"“]|\]\s*+\Z))'
STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def check_size(content: bytes | str) -> None:
    if len(content) > LARGEST_INPUT:
        raise InputError(f"is larger than {LARGEST_INPUT // 1_000_000} MB")


def not_text(what: str) -> InputError:
    return InputError(f"is {what}, not text. Open it, copy the text out, and paste or save that instead.")


def marked(content: bytes) -> bytes:
    """With the byte-order mark that wide text should have had."""
    places = [content[place:SAMPLE:4] for place in range(4)]
    zeros = [place for place, each in enumerate(places) if each.count(0) * 2 > len(each)]
    return next((mark for mark, _, pattern in WIDE_ENCODINGS if pattern == zeros), b"") + content


def wide_encoding(content: bytes) -> str | None:
    return next((name for mark, name, _ in WIDE_ENCODINGS if content.startswith(mark)), None)


def decode(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte-order mark."""
    check_size(content)
    for starts, what in SIGNATURES.items():
        if content.startswith(starts):
            raise not_text(what)
    content = content if wide_encoding(content) else marked(content)
    wide = wide_encoding(content)
    try:
        text = content.decode(wide or "utf-8")
    except UnicodeDecodeError:
        if wide:
            raise not_text("a damaged or binary file") from None
        text = content.removeprefix(b"\xef\xbb\xbf").decode("latin-1").translate(WINDOWS_1252)
    # Text copied from a PDF can hold a stray control character, but not one in every fifty.
    if len(CONTROL.findall(text, 0, SAMPLE)) * 50 > min(len(text), SAMPLE):
        raise not_text("a binary file")
    return text.lstrip("\ufeff")


def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """A key given twice would silently lose one of its values."""
    found: Json = {}
    for name, value in pairs:
        if name in found:
            raise InputError(f"the key {shown(name)} is given twice in one object")
        found[name] = value
    return found


def json_start(text: str) -> int | None:
    """Where the first line that opens an object or a list starts. Lines above it are a title."""
    found = re.search(OPENING, text)
    return found.start() if found else None


def as_typed(found: re.Match[str]) -> str:
    """What a word processor replaced. Lengths are kept, so that an error's column stays true."""
    if found["quoted"]:
        return f'"{found[0][1:-1]}"'
    return " " * len(found[0]) if found["space"] else "-" if found["minus"] else found[0]


def bare_json(text: str) -> str:
    """With any title, Markdown fence and typography between the tokens put aside. Every token keeps its place."""
    start = json_start(text) or 0
    title, body = text[:start], text[start:]
    if '":' in title:
        # These lines belong to JSON that has lost its opening, and the error should say so.
        title, body = "", text
    if fence := re.search(r"(?m)^[ \t]*+(?:```|~~~)", body):
        body = body[: fence.start()]
    return "\n" * title.count("\n") + (body if body.isascii() else re.sub(TYPOGRAPHY, as_typed, body))


def check_nesting(text: str) -> None:
    """Before parsing, since a stack that overflows in the browser takes the whole engine with it."""
    brackets = re.sub(rf'{STRING}|[^][{{}}"]++', "", text)
    if any(depth > DEEPEST_NESTING for depth in accumulate(map(STEPS.__getitem__, brackets))):
        raise InputError(f"is nested too deeply: more than {DEEPEST_NESTING} levels")


def json_values(text: str, most: int) -> list[Any]:
    """Up to `most` JSON values, one after another, as in a file with one on each line."""
    check_size(text)
    text = bare_json(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")).rstrip("\x1a \t\n")
    check_nesting(text)
    decoder, token = json.JSONDecoder(object_pairs_hook=without_repeats), re.compile(r"\S")
    values: list[Any] = []
    end = 0
    try:
        while (following := token.search(text, end)) or not values:
            start = following.start() if following else end
            if len(values) == most:
                raise json.JSONDecodeError("Extra data", text, start)
            value, end = decoder.raw_decode(text, start)
            values.append(value)
    except json.JSONDecodeError as error:
        stray_comma = text[error.pos : error.pos + 1] in ("]", "}") and text[: error.pos].rstrip().endswith(",")
        problem = (
            "a comma with nothing after it comes before the bracket" if stray_comma else error.msg.removesuffix(" at")
        )
        raise InputError(f"is not JSON: {problem} at line {error.lineno}, column {error.colno}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("holds a number too long to read") from None
    return values


def parse_json(text: str) -> Any:
    return json_values(text, 1)[0]
