"""Actors of the two Foundry VTT systems: one export, a list, or a pack."""

from collections.abc import Iterator
from typing import Any

from pyengine.importers.draft import Draft, imported
from pyengine.importers.found import Imported
from pyengine.importers.foundry import eclipsephase, ep2e
from pyengine.importers.foundry.documents import dig, objects, system, words
from pyengine.parsing.reading import Json


def actors_in(data: Any) -> list[Json]:
    """A pack is a log: a later line with the same id replaces or deletes the actor."""
    listed = filter(None, objects(data) or objects(dig(data, "actors")) or objects([data]))
    by_id = {words(each, "_id") or place: each for place, each in enumerate(listed)}
    return list(by_id.values())


def drafts(data: Any) -> Iterator[Draft]:
    for actor in filter(system, actors_in(data)):
        if draft := eclipsephase.read(actor) or ep2e.read(actor):
            draft.carried_only = True
            yield draft


def read_actors(data: Any) -> Imported | None:
    return imported(drafts(data))
