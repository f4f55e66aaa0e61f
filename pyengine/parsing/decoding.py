"""Input as people save it: bytes into text, and text into JSON."""

import json
import re
from itertools import accumulate
from math import inf
from typing import Any

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, shown

LARGEST_INPUT = 5_000_000
DEEPEST_NESTING = 100
# UTF-16 and UTF-32 are known by their byte-order mark. Latin-1 has the five bytes that Windows-1252 lacks.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# A text may have a stray control character. But they make up a tenth of random bytes, and half of UTF-16.
CONTROL = r"[\x00-\x08\x0e-\x1a\x1c-\x1f]"
MOST_CONTROL = 0.05
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
COPY_OUT = "Open it, copy the text out, and paste or save that instead."
ON_THE_PAGE = "The page opens it, under Import and Choose files. Or copy the text out, and use that."
SAVE_AGAIN = "Save it as an .xlsx with no password, or copy the text out."
# What a file is, by how it starts and by the name of a part inside it. The first row that fits counts.
NOT_TEXT = (
    ((b"%PDF-",), b"", f"is a PDF, not text. {ON_THE_PAGE}"),
    ((ZIP,), b"xl/workbook.xml", f"is an Excel workbook, not text. {ON_THE_PAGE}"),
    ((ZIP,), b"opendocument.spreadsheet", f"is an OpenDocument spreadsheet, which cannot be read. {SAVE_AGAIN}"),
    ((OLD_OFFICE,), "\0".join("EncryptedPackage").encode(), f"is locked with a password. {SAVE_AGAIN}"),
    ((OLD_OFFICE,), "\0".join("Workbook").encode(), f"is an old Excel workbook (.xls). {SAVE_AGAIN}"),
    ((ZIP, OLD_OFFICE, b"\x1f\x8b"), b"", f"is an archive or an office document, not text. {COPY_OUT}"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), b"", f"is an image, not text. {COPY_OUT}"),
    ((b"{\\rtf",), b"", f"is a rich-text document, not text. {COPY_OUT}"),
)

# The closing quote is optional, so that an unclosed string is scanned once.
STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
ODD_SPACES = "\xa0\u2000-\u200d\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
TYPOGRAPHY = rf'{STRING}|(?P<quoted>“[^"“”\n]*+”)|(?P<space>[{ODD_SPACES}]+)|(?P<minus>[−–](?=[0-9]))'
OPENING = rf'(?m)^[ \t{ODD_SPACES}]*+(?:\{{|\[[\s{ODD_SPACES}]*+(?:[\[{{"“]|\]\s*+\Z))'
FENCE = r"(?m)^[ \t]*+(?:```|~~~)"
STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def check_size(content: bytes | str) -> None:
    if len(content) > LARGEST_INPUT:
        raise InputError(f"is larger than {LARGEST_INPUT // 1_000_000} MB")


def refuse_if_not_text(content: bytes | str) -> None:
    """Say what a file is, if it is of a known kind that is not text. A caller may have read it as text all the same."""
    raw = content if isinstance(content, bytes) else content.encode(errors="replace")
    for starts, part, problem in NOT_TEXT:
        if raw.startswith(starts) and part in raw:
            raise InputError(problem)


def decode(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte-order mark."""
    from charset_normalizer import from_bytes  # Slow to load, and only a file needs it.

    refuse_if_not_text(content)
    check_size(content)
    # With so small a sample, the library only checks which encoding is valid. It cannot guess a language from figures.
    text = from_bytes(
        content, steps=1, chunk_size=1, threshold=inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None or len(re.findall(CONTROL, str(text))) > max(1, MOST_CONTROL * len(str(text))):
        raise InputError(f"is a damaged or binary file, or UTF-16 without its byte-order mark, not text. {COPY_OUT}")
    return str(text)


def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Build a JSON object, and refuse a repeated key, which would silently lose a value."""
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
    """Undo a word processor's quote, space or dash. The length is kept, so that an error's column stays true."""
    if found["quoted"]:
        return f'"{found[0][1:-1]}"'
    return " " * len(found[0]) if found["space"] else "-" if found["minus"] else found[0]


def bare_json(text: str) -> str:
    """The JSON without any title, Markdown fence or typography between tokens.

    Every token keeps its line and column.
    """
    start = json_start(text) or 0
    title, body = text[:start], text[start:]
    if '":' in title:
        # These lines belong to JSON that has lost its opening, and the error should say so.
        title, body = "", text
    if fence := re.search(FENCE, body):
        body = body[: fence.start()]
    return "\n" * title.count("\n") + (body if body.isascii() else re.sub(TYPOGRAPHY, as_typed, body))


def check_nesting(text: str) -> None:
    """Refuse deep nesting before parsing, since a stack overflow in the browser kills the whole engine."""
    brackets = re.sub(rf'{STRING}|[^][{{}}"]++', "", text)
    if any(depth > DEEPEST_NESTING for depth in accumulate(map(STEPS.__getitem__, brackets))):
        raise InputError(f"is nested too deeply: more than {DEEPEST_NESTING} levels")


def json_problem(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    stray_comma = after.startswith(("]", "}")) and before.rstrip().endswith(",")
    problem = "a comma with nothing after it comes before the bracket" if stray_comma else error.msg.removesuffix(" at")
    # The text is cut short if only part of a word, a number or a string follows the error.
    at_end = error.msg.startswith("Unterminated") or re.fullmatch(r"[\w.+-]*", after)
    cut_short = at_end and error.msg != "Extra data" and before.lstrip().startswith(("{", "["))
    verdict = "is cut short, and so is not JSON" if cut_short else "is not JSON"
    return f"{verdict}: {problem} at line {error.lineno}, column {error.colno}"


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
        raise InputError(json_problem(error)) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("holds a number too long to read") from None
    return values


def parse_json(text: str) -> Any:
    return json_values(text, 1)[0]
