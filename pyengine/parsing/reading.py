"""JSON into frozen dataclasses, and back.

A *reader* is a function from a JSON value to a checked value. It raises an `InputError` that says what is wrong, and
each enclosing reader adds its own key to the error's path. A dataclass field names its reader once, with `key`. Then
`record(cls)` reads the whole class, and `plain` writes it out again.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, filled
from pyengine.parsing.spelling import Spellings

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)
Reader = Callable[[Any], T]
Json = dict[str, Any]
Schema = dict[str, tuple[Reader[Any], Any]]

LONGEST_NAME = 200
LONGEST_TEXT = 10_000
LONGEST_LIST = 500
LONGEST_QUOTE = 60
MOST_CHOICES_LISTED = 14


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, Mapping):
        return "an object"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    if not isinstance(value, str | int | float | None):
        return f"a value of type {type(value).__name__}"
    quoted = json.dumps(value[:LONGEST_QUOTE] if isinstance(value, str) else value, ensure_ascii=False)
    return quoted if len(quoted) <= LONGEST_QUOTE else quoted[: LONGEST_QUOTE - 3] + "…"


def suggestion(word: object, known: Collection[str]) -> str:
    """What to say after turning down `word`: the nearest known word, and the rest if they are few."""
    from difflib import get_close_matches  # Only errors need it, so the start-up does not pay for it.

    # Compare only the start of each word, since comparing takes quadratic time.
    starts = {name[:LONGEST_QUOTE].casefold(): name for name in known}
    near = get_close_matches(word[:LONGEST_QUOTE].casefold(), starts, 1, 0.6) if isinstance(word, str) else []
    hint = f" Did you mean {shown(starts[near[0]])}?" if near else ""
    if known and (not near or len(known) <= MOST_CHOICES_LISTED):
        listed = list(known)[: MOST_CHOICES_LISTED * 5]
        hint += f" Allowed: {', '.join(listed)}{', …' if len(listed) < len(known) else '.'}"
    return hint


def within(place: str | int, read: Reader[T], value: object) -> T:
    try:
        return read(value)
    except InputError as error:
        raise error.inside(place) from None


def whole(low: int, high: int) -> Reader[int]:
    def read(value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise InputError(f"must be a whole number from {low} to {high}, not {shown(value)}")
        return value

    return read


def amount(low: int, high: int) -> Reader[float]:
    """A number that may have a fraction."""

    def read(value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise InputError(f"must be a number from {low} to {high}, not {shown(value)}")
        return int(value) if value == int(value) else value

    return read


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, not {shown(value)}")
    return value


def whole_characters(value: str) -> str:
    """Refuse a lone surrogate, which could be neither printed nor saved."""
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise InputError(f"holds half of a character: {shown(value)}")
    return value


def text(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        raise InputError(f"must be text of at most {LONGEST_TEXT} characters, not {shown(value)}")
    return whole_characters(value)


def label(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_NAME or not value.strip():
        raise InputError(f"must be text of 1 to {LONGEST_NAME} characters, not {shown(value)}")
    return whole_characters(value)


def respelled(word: Any, spellings: Spellings) -> Any:
    return spellings(word) if isinstance(word, str) and len(word) <= LONGEST_NAME else word


def one_of(known: Collection[str]) -> Reader[str]:
    def read(value: object) -> str:
        if isinstance(value, str) and value in known:
            return value
        word = respelled(value, Spellings(known))
        if not isinstance(word, str) or word not in known:
            raise InputError(f"cannot be {shown(value)}.{suggestion(value, known)}")
        return word

    return read


def member_of(kind: type[E]) -> Reader[E]:
    members = {each.value: each for each in kind}
    name_of = one_of(members)
    return lambda value: members[name_of(value)]


def any_object(value: object) -> Json:
    if not isinstance(value, Mapping):
        raise InputError(f"must be an object, not {shown(value)}")
    return dict(value)


def list_of(read: Reader[T], most: int = LONGEST_LIST) -> Reader[tuple[T, ...]]:
    def read_all(value: object) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise InputError(f"must be a list, not {shown(value)}")
        if len(value) > most:
            raise InputError(f"may hold at most {most} entries, not {len(value)}")
        return tuple(within(index, read, item) for index, item in enumerate(value))

    return read_all


def one_or_each(read: Reader[T]) -> Reader[T | tuple[T | None, ...]]:
    """One value, or a list with a value or null for each target."""
    read_each = list_of(lambda item: None if item is None else read(item))
    return lambda value: read_each(value) if isinstance(value, list | tuple) else read(value)


def one_or_by_name(read: Reader[T]) -> Reader[T | tuple[T | None, ...] | FrozenMap[str, T]]:
    """As `one_or_each`, or an object with a value under the name of each target who has one."""
    return lambda value: map_of(read)(value) if isinstance(value, Mapping) else one_or_each(read)(value)


def renamed(value: object, name_of: Reader[str]) -> Json:
    """An object with each key read by `name_of`."""
    given, keys = any_object(value), dict[str, Any]()
    if len(given) > LONGEST_LIST:
        raise InputError(f"may hold at most {LONGEST_LIST} entries, not {len(given)}")
    for typed in given:
        if (first := keys.setdefault(name_of(typed), typed)) is not typed:
            raise InputError(f"the keys {shown(first)} and {shown(typed)} are one key, given twice")
    return {name: given[typed] for name, typed in keys.items()}


def spelled_as(value: object, known: Collection[str]) -> Json:
    """The object with each key that matches a known key respelled as that key."""
    given, spellings = any_object(value), Spellings(known)
    return given if all(map(known.__contains__, given)) else renamed(given, lambda name: respelled(name, spellings))


def with_keys(value: object, known: Collection[str]) -> Json:
    """An object that has only known keys."""
    given = spelled_as(value, known)
    for name in given:
        if name not in known:
            raise InputError(f"unknown key {shown(name)}.{suggestion(name, known)}")
    return given


def map_of(read: Reader[T], known: Collection[str] | Reader[str] = label) -> Reader[FrozenMap[str, T]]:
    """A reader of an object. `known` is either the allowed keys, or a reader for the keys."""

    def read_all(value: object) -> FrozenMap[str, T]:
        given = with_keys(value, known) if isinstance(known, Collection) else renamed(value, known)
        # In the known order, so that the order in which they were typed changes nothing.
        names = known if isinstance(known, Collection) else given
        return FrozenMap({name: within(name, read, given[name]) for name in names if given.get(name) is not None})

    return read_all


def key(read: Reader[Any], default: Any = MISSING, role: object = None) -> Any:
    """A dataclass field that JSON can set. Without a default it is required. A step's keys may have a `role`."""
    metadata = {"read": read, "role": role}
    return field(default=FrozenMap(default) if isinstance(default, dict) else default, metadata=metadata)


SCHEMAS: dict[type, Schema] = {}


def schema(cls: type) -> Schema:
    """The reader and the default of each JSON key of a dataclass."""
    if cls not in SCHEMAS:
        SCHEMAS[cls] = {each.name: (each.metadata["read"], each.default) for each in fields(cls) if each.metadata}
    return SCHEMAS[cls]


@cache
def required(cls: type) -> list[str]:
    return [name for name, (_, default) in schema(cls).items() if default is MISSING]


def given_keys(known: Schema, value: object) -> Json:
    """Read the keys that are there. A null counts as not given."""
    given = with_keys(value, known)
    return {name: within(name, known[name][0], item) for name, item in given.items() if item is not None}


def record(cls: type[T]) -> Reader[T]:
    kind: type = cls

    def read(value: object) -> T:
        given = given_keys(schema(cls), value)
        for name in required(kind):
            if name not in given:
                raise InputError("is required", name)
        return filled(cls, given)

    return read


def plain(value: Any) -> Any:
    """The JSON that reads back as `value`, with defaults left out."""
    if isinstance(value, str):
        return str(value)  # An enum's member becomes its text.
    if value is None or isinstance(value, (int, float)):
        return value
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {str(name): plain(item) for name, item in value.items()}
    if hasattr(value, "as_json"):
        return value.as_json()
    return {
        name: plain(item)
        for name, (_, default) in schema(type(value)).items()
        if (item := getattr(value, name)) is not default and item != default
    }


def patched(data: Json, patch: Json) -> Json:
    """Apply a JSON merge patch (RFC 7386), two levels deep: objects merge, and null removes."""
    merged = dict(data)
    for name, value in spelled_as(patch, data).items():
        if isinstance(value, dict) and isinstance(old := merged.get(name, {}), dict):
            value = {part: item for part, item in (old | spelled_as(value, old)).items() if item is not None}
        merged[name] = value
    return {name: value for name, value in merged.items() if value is not None}
