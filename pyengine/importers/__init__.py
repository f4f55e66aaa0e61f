"""Fighters from stat blocks, character sheets, notes and Foundry exports."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pyengine.errors import InputError
from pyengine.importers.draft import key_label
from pyengine.importers.first_edition import refuse_first_edition
from pyengine.importers.found import Found, Imported
from pyengine.importers.foundry import read_actors
from pyengine.importers.own import read_link, read_own
from pyengine.importers.skips import passage
from pyengine.importers.text import read_cards, read_pregens
from pyengine.parsing.decoding import FENCE, check_size, json_start, json_values, refuse_if_not_text
from pyengine.parsing.reading import LONGEST_TEXT, Json, shown
from pyengine.state.fight import MOST_FIGHTERS

# A reader returns None if the input is not in its format. The first reader that knows the input is used.
DATA_READERS: tuple[Callable[[Any], Imported | None], ...] = (read_own, read_actors)
TEXT_READERS: tuple[Callable[[str], Imported | None], ...] = (read_link, refuse_first_edition, read_pregens, read_cards)
# A Foundry pack has a line for each actor, and also for each folder, item and deletion.
MOST_PACK_LINES = 20 * MOST_FIGHTERS
ACCEPTED = (
    "What can be imported: a stat block, a morph, or a table with its header row, from the rulebook; the text of an "
    "official character sheet; notes with figures such as DUR 35, Fray 50; an actor exported from Foundry; "
    "or a link, a scenario or a backup from EP2 Melee."
)


class NoFighter(InputError):
    """The input is in no known format. The message gives the start of any remarks, or else the formats."""

    def __init__(self, *remarks: str) -> None:
        why = " ".join(remarks) or ACCEPTED
        shortened = why if len(why) <= len(ACCEPTED) else why[: len(ACCEPTED)].rpartition(" ")[0] + " and more."
        super().__init__(f"holds no fighter that can be read. {shortened}")


def data_in(text: str) -> Any:
    """The JSON in a text, or None for prose. Values on several lines make a list."""
    start = json_start(text)
    if start is None:
        return None
    try:
        values = json_values(text, MOST_PACK_LINES)
    except InputError:
        # A line of notes can start with a bracket too.
        if '":' not in text[: start + 200]:
            return None
        refuse_first_edition(text)
        raise
    return values[0] if len(values) == 1 else values


def around_json(text: str) -> list[list[str]]:
    """The lines with words in them above the JSON, and below its closing Markdown fence."""
    start = json_start(text) or 0
    fence = re.compile(FENCE).search(text, start)
    parts = (text[:start], text[fence.start() :] if fence else "")
    return [
        [line for line in part.splitlines() if re.search(r"\w", line) and not re.match(FENCE, line)] for part in parts
    ]


def read_import(text: str) -> Imported:
    """Detect the format, and read it.

    An error's message has no subject, so that the caller can put the file's name first.
    """
    if isinstance(text, str | bytes):
        refuse_if_not_text(text)
    if not isinstance(text, str):
        raise InputError(f"must be text, not {shown(text) if isinstance(text, int | None) else type(text).__name__}")
    check_size(text)
    data = data_in(text)
    results = (read(data) for read in DATA_READERS) if data else (read(text) for read in TEXT_READERS)
    if found := next(filter(None, results), None):
        around = filter(None, around_json(text) if data else [])
        skipped = (f"{passage(lines)} was skipped: it is outside the JSON." for lines in around)
        return replace(found, skipped=(*found.skipped, *skipped))
    if data:
        refuse_first_edition(text)
    raise NoFighter


def remarks(found: Found) -> list[str]:
    return ([f"Not given: {', '.join(map(key_label, found.missing))}."] if found.missing else []) + list(found.skipped)


def with_notes(found: Found, more: list[str]) -> Json:
    notes = " ".join([found.fighter.get("notes", ""), *remarks(found), *more]).strip()
    cut = "… The rest of the notes did not fit."
    return found.fighter | {"notes": notes[: LONGEST_TEXT - len(cut)] + cut if len(notes) > LONGEST_TEXT else notes}


def as_fighters(imported: Imported) -> list[Json]:
    """The fighters as JSON. Remarks that belong to no fighter go at the end of the first fighter's notes."""
    elsewhere = ["Elsewhere in the input:", *imported.skipped] if imported.skipped else []
    return [with_notes(found, [] if place else elsewhere) for place, found in enumerate(imported.found)]


def import_fighters(text: str) -> list[Json]:
    try:
        return as_fighters(read_import(text))
    except InputError as error:
        raise error.at("text") from None
