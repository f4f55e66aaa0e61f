"""Tables whose cells are separated only by spaces, as a PDF gives them. A cell is recognized by its shape."""

import re
from collections.abc import Iterable, Iterator

from pyengine.importers.text.columns import column_under
from pyengine.importers.text.figures import APTITUDES
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.tables import Table, row_lines
from pyengine.importers.text.tidying import Line, has_figure_word, squeezed

FIGURE_CELL = r"[-+]?[0-9,]+(?:\.0+)?(?:/\+?[0-9,]+)*(?: \([0-9]+\))?|[—-](?:/[0-9]+)*"
OTHER_CELLS = {
    **dict.fromkeys(("compgp", "complexitygp"), r"[A-Za-z]+(?:/R)?/ ?[0-9—-]"),
    **dict.fromkeys(("pass", "avail"), r"\S+"),
    **dict.fromkeys(("movement", "move", "notes", "weapon"), r".{0,100}?"),
    "cost": r"[0-9]+ ?MP",
    "size": r"V?[SML](?: or V?[SML])?",
}
NO_HEADER = re.compile(r"[0-9,.;|\t]")
FEWEST_COLUMNS = 3
MOST_COLUMNS = 40


def shape_of(heading: str) -> str:
    if heading.lower() in APTITUDES:
        return r"[0-9]{1,2}(?: [0-9]{2,3})?"
    return OTHER_CELLS.get(squeezed(heading), FIGURE_CELL)


def is_heading(word: str) -> bool:
    return bool(column_under(word).keys) or squeezed(word) in OTHER_CELLS


def table_under(text: str) -> tuple[Table, re.Pattern[str]] | None:
    """The table that this line is the header of, and the shape of its rows."""
    if NO_HEADER.search(text) or not has_figure_word(text):
        return None
    words = re.sub(" ?/ ?", "/", text).split()[:MOST_COLUMNS]
    first = next((place for place, word in enumerate(words) if is_heading(word)), len(words))
    title, headings = [" ".join(words[:first])] if first else [], words[first:]
    # One column of free text can be told from its neighbors, but not two.
    known = all(map(is_heading, headings)) and len(set(map(squeezed, headings))) == len(headings)
    if not known or len(headings) < FEWEST_COLUMNS:
        return None
    shapes = [r"[^:]{1,40}?"] * len(title) + list(map(shape_of, headings))
    table = Table(list(map(column_under, title + headings)), 0 if title else None)
    return table, re.compile(" ".join(f"({shape})" for shape in shapes))


def with_rows(lines: Iterable[Line]) -> Iterator[Line | Sorted]:
    """Read the rows of any tables in the lines.

    A table with names continues past the book's lines of ware and skills.
    """
    current = None
    for line in lines:
        if header := table_under(line.text):
            current = header
        elif current and (row := current[1].fullmatch(line.text)):
            yield from row_lines(current[0], row.groups())
        else:
            current = current if current and current[0].names is not None else None
            yield line
