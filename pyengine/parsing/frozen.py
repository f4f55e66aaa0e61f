"""Values that never change: a map that can be hashed, and a quick way to copy a frozen dataclass with changes."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

__all__ = ["FrozenMap", "but", "field_names"]

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(dict[K, V]):
    """A dict that cannot be changed, so that a value which holds one can be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __or__(self, other: Mapping[K, V]) -> "FrozenMap[K, V]":  # type: ignore[override]
        return FrozenMap({**self, **other})

    def without(self, *keys: K) -> "FrozenMap[K, V]":
        return FrozenMap({key: value for key, value in self.items() if key not in keys})

    def refuse(self, *_: Any) -> NoReturn:
        raise TypeError("a FrozenMap cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = refuse


@cache
def field_names(cls: type) -> frozenset[str]:
    return frozenset(each.name for each in fields(cls))


if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for a function that it knows.
    from dataclasses import replace as but
else:

    def but(value: V, /, **changes: Any) -> V:
        """`dataclasses.replace`, several times quicker because it skips `__init__`. Cached properties start afresh."""
        names, held = field_names(type(value)), value.__dict__
        if not names.issuperset(changes):
            raise TypeError(f"{type(value).__name__} has no field {', '.join(changes.keys() - names)}")
        changed = object.__new__(type(value))
        changed.__dict__.update(held if len(held) == len(names) else {name: held[name] for name in names}, **changes)
        return changed
