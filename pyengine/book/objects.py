"""Doors, walls and other things that can be shot at or through."""

from dataclasses import dataclass

from pyengine.book.catalogue import Morph, rows


@dataclass(frozen=True)
class Structure:
    # Its figures, as those of a body with no limbs.
    body: Morph
    # None for one that takes no wounds.
    wound_threshold: int | None
    # Whether someone behind it can be seen.
    clear: bool


def structure(row: dict[str, str]) -> Structure:
    armor = {part: int(row[part]) for part in ("energy", "kinetic")}
    size, durability = row["size"] or "medium", int(row["durability"])
    body = Morph(row["id"], row["name"], "synthmorph", size, 0, 0, durability, armor, {}, (), ())
    return Structure(body, int(row["wound_threshold"]) if row["wound_threshold"] else None, bool(row["clear"]))


OBJECTS = {row["id"]: structure(row) for row in rows("objects")}
