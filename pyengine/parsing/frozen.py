"""Changing a frozen value."""

from typing import Any, TypeVar

T = TypeVar("T")


def but(value: T, /, **changes: Any) -> T:
    """Like `dataclasses.replace`, and several times quicker. Cached properties are copied too, stale or not."""
    changed = object.__new__(type(value))
    changed.__dict__.update(value.__dict__, **changes)
    return changed
