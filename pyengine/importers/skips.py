"""Naming what an import skipped, so that no part of an input is dropped in silence."""

import re
from collections.abc import Iterable, Sequence

LONGEST_EXCERPT = 40
MOST_NAMED = 100
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str, longest: int) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text[:longest]).split())


def quoted(text: str) -> str:
    """The start of a text in quotation marks, long enough to find it by."""
    words = one_line(text, 2 * LONGEST_EXCERPT).rstrip(" ,;|")
    return (
        f"“{words[:LONGEST_EXCERPT].rpartition(' ')[0] or words[:LONGEST_EXCERPT]}…”"
        if words[LONGEST_EXCERPT:]
        else f"“{words}”"
    )


def passage(lines: Sequence[str]) -> str:
    """A run of lines, described by quoting the first."""
    return quoted(lines[0]) + (f" ({len(lines)} lines)" if len(lines) > 1 else "")


def in_a_list(names: Iterable[str]) -> str:
    kept = list(dict.fromkeys(names))
    return ", ".join(kept[:MOST_NAMED]) + (f" and {len(kept) - MOST_NAMED} more" if len(kept) > MOST_NAMED else "")


def at_most(sentences: Iterable[str], most: int) -> tuple[str, ...]:
    kept = list(dict.fromkeys(sentences))
    return (*kept[:most], f"And {len(kept) - most} more, not listed.") if len(kept) > most else tuple(kept)
