"""What differs between two versions of a fighter."""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.book.movement import as_text
from pyengine.parsing.reading import Json, schema
from pyengine.state.fighter import FIGHTER_KEYS, Fighter
from pyengine.state.status import Status

UNLISTED = (
    *("identity", "pattern", "added", "left_out", "morph_traits"),
    *("hold_rank", "this_turn", "spent", "sights", "suppressing"),
)


class Difference(NamedTuple):
    """One key that differs. `part` is the key within it, where it is an object."""

    key: str
    part: str
    before: object
    after: object


def differing(before: Json, after: Json) -> Iterator[Difference]:
    for name in before:
        old, new = (each[name] if isinstance(each[name], dict) else {"": each[name]} for each in (before, after))
        parts = (part for part in {**old, **new} if old.get(part) != new.get(part))
        yield from (Difference(name, part, old.get(part), new.get(part)) for part in parts)


def differences(before: Fighter, after: Fighter) -> list[Difference]:
    """What differs between two versions of a fighter, by the figures in force rather than by those given."""
    was, now = before.as_scenario(), after.as_scenario()
    keys = [name for name in FIGHTER_KEYS if was.get(name) != now.get(name) and name not in UNLISTED]

    def in_force(each: Fighter) -> Json:
        values = vars(each.sheet) | vars(each.stats) | {"pools": each.points}
        values["movement"] = each.sheet.movement or as_text(each.stats.gaits)
        values |= {name: getattr(each.status, name) for name in schema(Status)}
        return {name: values[name] for name in keys}

    return list(differing(in_force(before), in_force(after)))
