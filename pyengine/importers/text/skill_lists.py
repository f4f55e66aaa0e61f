"""Skills in a list, such as `Free Fall 50, Guns 50 (Seekers 60), Pilot: Air 40`."""

import re
from functools import lru_cache

from pyengine.importers.draft import Draft
from pyengine.importers.skills import give_skill, is_the_books, skill_id
from pyengine.importers.text.tidying import listed

# What follows in brackets is a specialization, or the total in some circumstance.
RATED = re.compile(
    r"(?P<name>[^\W\d][\w’'&/ :-]{1,50}?(?: \([^\W\d][^()0-9]{0,30}\))?)"
    r"(?::? |:)(?P<total>[0-9]{1,3})%?(?: ?\(.*\))?\.?"
)


@lru_cache(maxsize=1024)
def rated(item: str) -> tuple[str, int] | None:
    found = RATED.fullmatch(item)
    # A second number means that two skills have run together.
    return (
        (skill_id(found["name"]), int(found["total"])) if found and not re.search(r" [0-9]+\b", found["name"]) else None
    )


def is_book_skill(item: str) -> bool:
    """Whether an item is one of the book's skills with a rating.

    A single digit is more likely a level or a fighter's number.
    """
    found = rated(item)
    return found is not None and is_the_books(found[0]) and found[1] >= 10


def is_skill_list(text: str) -> bool:
    return all(map(is_book_skill, listed(text) or [""]))


def read_skills(draft: Draft, items: list[str]) -> list[str]:
    """Read the skills that have a plain total. Returns the other items."""
    for found in filter(None, map(rated, items)):
        give_skill(draft, *found)
    return [item for item in items if not rated(item)]
