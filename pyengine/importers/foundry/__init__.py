"""Actors of the two Foundry VTT systems: one export, a list, or a pack."""

from collections.abc import Iterator
from typing import Any

from pyengine.importers.draft import Draft, imported
from pyengine.importers.found import Imported
from pyengine.importers.foundry import eclipsephase, eclipsephase_items, ep2e
from pyengine.importers.foundry.documents import dig, objects, system, words
from pyengine.importers.skips import quoted
from pyengine.parsing.reading import Json


def actors_in(data: Any) -> list[Json]:
    """The actors in an export, a list or a pack.

    In a pack, a later line with the same id replaces or deletes an actor.
    """
    listed = filter(None, objects(data) or objects(dig(data, "actors")) or objects([data]))
    by_id = {words(each, "_id") or place: each for place, each in enumerate(listed)}
    return list(by_id.values())


def drafts(data: Any, skipped: list[str]) -> Iterator[Draft]:
    for document in actors_in(data):
        readers = (eclipsephase.read, eclipsephase_items.read, ep2e.read) if system(document) else ()
        if draft := next(filter(None, (read(document) for read in readers)), None):
            draft.carried_only = True
            yield draft
        elif not document.get("$$deleted"):
            name = words(document, "name") or words(document, "_id") or ", ".join(document)
            skipped.append(f"{quoted(name)} was skipped: it is no actor, animal, robot or morph.")


def read_actors(data: Any) -> Imported | None:
    skipped: list[str] = []
    return imported(drafts(data, skipped), skipped)
