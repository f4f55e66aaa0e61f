"""Values that never change: a map that can be hashed, and a quick way to copy a frozen dataclass with changes."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

__all__ = ["FrozenMap", "all_fields", "but", "field_names", "filled", "made"]

K = TypeVar("K")
V = TypeVar("V")

new_object, set_attribute = object.__new__, object.__setattr__


class FrozenMap(dict[K, V]):
    """A dict that cannot be changed, so that a value which holds one can be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items())) if self else 0

    def __or__(self, other: Mapping[K, V]) -> "FrozenMap[K, V]":  # type: ignore[override]
        return FrozenMap({**self, **other} if self else other)

    def without(self, *keys: K) -> "FrozenMap[K, V]":
        rest = dict(self)
        for key in keys:
            rest.pop(key, None)
        return FrozenMap(rest)

    def refuse(self, *_: Any) -> NoReturn:
        raise TypeError("a FrozenMap cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = refuse


@cache
def field_names(cls: type) -> frozenset[str]:
    return frozenset(each.name for each in fields(cls) if each.init)


@cache
def all_fields(cls: type) -> Callable[[Any], tuple[Any, ...]]:
    """Reads the fields of a dataclass, in order."""
    return attrgetter(*(each.name for each in fields(cls)))


def made(cls: type[V], values: dict[str, Any]) -> V:
    """Make a frozen dataclass from these values, unchecked.

    This skips `__init__`, which slowly sets them one by one.
    """
    value = new_object(cls)
    set_attribute(value, "__dict__", values)
    return value


@cache
def defaults(cls: type) -> dict[str, Any]:
    return {each.name: each.default for each in fields(cls)}


def filled(cls: type[V], values: dict[str, Any]) -> V:
    """Like `made`, with defaults for the fields that are not given. The values must have been checked already."""
    kind: type = cls
    return cls(**values) if "__slots__" in vars(cls) else made(cls, defaults(kind) | values)


if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for `dataclasses.replace`.
    from dataclasses import replace as but
else:

    def but(value: V, /, **changes: Any) -> V:
        """`dataclasses.replace`, several times quicker because it skips `__init__`. Cached properties start afresh."""
        cls = type(value)
        if "__slots__" in cls.__dict__:
            if "__post_init__" in cls.__dict__:
                return cls(**{name: getattr(value, name) for name in field_names(cls)} | changes)
            copy = cls(*all_fields(cls)(value))
            for name, change in changes.items():
                setattr(copy, name, change)
            return copy
        names, held = field_names(cls), value.__dict__ | changes
        if len(held) != len(names):
            for name in held.keys() - names:
                if name in changes:
                    raise TypeError(f"{cls.__name__} has no field {name}")
                del held[name]
        return made(cls, held)
