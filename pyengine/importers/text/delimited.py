"""Finding tables whose cells are separated by tabs, bars, semicolons or commas.

This comes before any tidying, which would lose an empty first cell or break a quoted one.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile, zip_longest

from pyengine.importers.text.columns import BLANK, column_under, starts_with_number
from pyengine.importers.text.figures import FIGURE
from pyengine.importers.text.lines import ENTRY, Sorted
from pyengine.importers.text.tables import (
    FREE_TEXT,
    Table,
    is_skill_table,
    is_weapon_table,
    row_lines,
    table_under,
    with_name_column,
)
from pyengine.importers.text.tidying import ANY_CASE, LONGEST_LINE, has_figure_word, has_markup, without_markup

SEPARATORS = "\t|;,"
# A quick test for a header: one of these words, and then the end of its cell.
SIGN_OF_HEADER = re.compile(r"(?:dur|melee|fray|ini|som|total)[^\t|;,0-9]{0,24}+(?![0-9])(?:[\t|;,]|$)")
SIGN_OF_WEAPONS = re.compile(r"[ |>\"*_]*+(?:weapon|attack|gun)s?[ \"*_]*+[\t|;,]", ANY_CASE)
SIGN_OF_TRANSPOSED = re.compile(
    r"[ \t|;,>\"*_]*+(?:max )?(?:dur|melee|fray)[^\t|;,0-9]{0,24}+[ \t|;,\"*]++[0-9]", ANY_CASE
)
# Column headings in one fighter's own list of figures. They must not be taken for fighters' names.
NOT_NAMES = r"value|score|check|base|mod|modifier|bonus|current|max|notes?|apt|aptitude|rating|ranks?|points"
MOST_LINES_IN_A_ROW = 40
MOST_COLUMNS = 60
# How many rows are sampled to find the column of names.
SAMPLE_ROWS = 5


@dataclass(frozen=True)
class Record:
    cells: list[str]
    # The cells as typed, for reading a name. Markup is removed only from Markdown and HTML.
    typed: list[str]
    # The index of the line after this row.
    end: int


def split(lines: list[str], place: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts at this line, and how many lines they take."""
    line = lines[place][:LONGEST_LINE]
    if separator == "|":
        line = line.lstrip(" >").rstrip().removeprefix("|").removesuffix("|")
        return re.split(r"(?<!\\)\|", line), 1
    row = csv.reader(
        (lines[each][:LONGEST_LINE] + "\n" for each in range(place, min(len(lines), place + MOST_LINES_IN_A_ROW))),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        return next(row), row.line_num
    except csv.Error:
        # The quote is part of the text, as in `"Red" Muller`, and must not swallow the rows below.
        return next(csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE)), 1


def record(lines: list[str], place: int, separator: str) -> Record:
    raw, length = split(lines, place, separator)
    typed = [" ".join(cell.split()) for cell in raw] or [""]
    cells = typed
    if length > 1 or has_markup(lines[place]):
        # A second line in a cell is the next item of a list.
        cells = [without_markup(re.sub(r"[,;]?\s*\n\s*", ", ", cell.strip())).strip() for cell in raw] or [""]
    return Record(cells, cells if separator == "|" or "</" in lines[place] else typed, place + length)


def records(lines: list[str], place: int, separator: str, within: int) -> Iterator[Record]:
    """The rows in the next few lines, leaving out empty rows and the line under a Markdown table's header."""
    stop = min(len(lines), place + within)
    while place < stop:
        found = record(lines, place, separator) if re.search(r"[^\W_]", lines[place]) else None
        place = found.end if found else place + 1
        yield from [found] if found else []


def header_at(lines: list[str], place: int, separator: str) -> tuple[Table, int] | None:
    """The table whose header starts at this line, and the index of the line after the header."""
    header = record(lines, place, separator)
    headings = [" ".join(without_markup(cell).split()) for cell in header.typed]
    columns = list(map(column_under, headings[:MOST_COLUMNS]))
    named = not headings[0] or any(column.holds == "name" for column in columns)
    figures = sum(bool(column.keys) for column in columns)
    one_will_do = named and any(column.is_core for column in columns)
    if len(headings) < 2 or not (figures >= 2 or one_will_do or is_skill_table(headings) or is_weapon_table(columns)):
        return None
    if any(FIGURE.match(cell) for cell in headings[:1]) or sum(map(starts_with_number, headings)) >= max(1, figures):
        return None
    rows = (each.cells for each in records(lines, header.end, separator, MOST_LINES_IN_A_ROW))
    # Stop at the next table's header.
    below = list(takewhile(lambda cells: not all(column_under(cell).keys for cell in cells[1:] or [""]), rows))
    table = table_under(headings, [cells for cells in below if len(cells) > 1][:SAMPLE_ROWS])
    if below and columns[0].keys and len(below[0]) == len(headings) + 1 and below[0][0][:1].isalpha():
        table = with_name_column(table)
    return (table, header.end) if any(map(table.has_figures, below)) else None


def goes_on(rows: list[Record], row: Record, *, after_blank: bool) -> bool:
    """Whether a row can continue a table that has its headings down the side."""
    label = column_under(row.cells[0])
    earlier = {(column.holds, column.keys) for column in (column_under(each.cells[0]) for each in rows)}
    if FIGURE.search(row.cells[0]) or (label.holds in ("name", "figures") and (label.holds, label.keys) in earlier):
        return False
    if after_blank:
        has_names = ("name", ()) in earlier or not rows[0].cells[0]
        return (
            has_names
            and bool(label.keys)
            and len(row.cells) == len(rows[0].cells)
            and starts_with_number(row.cells[-1])
        )
    return len(row.cells) > 1 or label.is_core or label.holds in FREE_TEXT


def labelled_rows(lines: list[str], place: int, separator: str) -> list[Record]:
    rows: list[Record] = []
    for row in records(lines, place, separator, 3 * MOST_COLUMNS):
        if rows and not goes_on(rows, row, after_blank=not lines[rows[-1].end].strip(" ")):
            break
        rows.append(row)
    return rows


def transposed_at(lines: list[str], place: int, separator: str) -> tuple[list[Sorted], int] | None:
    """Read a table that has a column for each fighter. Returns its lines, and the index of the line after it."""
    top = record(lines, place, separator).cells
    if not any(top[1:]) or FIGURE.search(top[0]) or any(column_under(cell).holds == "name" for cell in top[1:]):
        return None
    rows = labelled_rows(lines, place, separator)
    labels = [column_under(row.cells[0]) for row in rows]
    down = sum(
        label.is_core and any(map(starts_with_number, row.cells)) for label, row in zip(labels, rows, strict=True)
    )
    if down <= sum(column_under(cell).is_core for cell in top[1:]):
        return None
    names = next((at for at, label in enumerate(labels) if label.holds == "name"), 0)
    if labels[names].holds != "name":
        given = list(filter(None, top[1:]))
        unlike_names = any(starts_with_number(cell) or re.fullmatch(NOT_NAMES, cell, ANY_CASE) for cell in given)
        if (
            labels[0].keys
            or unlike_names
            or given[0].lower() == "total"
            or (top[0] and (len(given) < 2 or not rows[1].cells[0]))
        ):
            return None
    if len(top) != len(rows[names].cells) or max(len(row.cells) for row in rows) < len(top):
        return None
    headings = ["Name" if at == names else row.cells[0] for at, row in enumerate(rows)]
    table = table_under(headings, [])
    table.transposed = True
    fighters = zip_longest(
        *((row.typed if at == names else row.cells)[1:] for at, row in enumerate(rows)), fillvalue=""
    )
    return [line for cells in fighters if any(cells) for line in row_lines(table, cells)], rows[-1].end


def is_row(table: Table, cells: list[str], separator: str, *, adjoining: bool) -> bool:
    """Whether the cells are a row of the table.

    Prose has commas too, so the test is stricter unless it is `adjoining` a row.
    """
    filled, width = list(filter(None, cells)), len(table.columns)
    if len(cells) < 2 or (len(filled) == 1 and ENTRY.match(cells[0])):
        return False
    if table.of_weapons:
        # The next fighter's line may have commas too.
        return adjoining and not any(map(FIGURE.search, cells))
    if table.has_figures(cells):
        return adjoining or (2 * len(cells) > width and not FIGURE.search(cells[0]))
    blank = all(BLANK.fullmatch(cell) for column, cell in zip(table.columns, cells, strict=False) if column.keys)
    if len(cells) >= width and blank:
        return True
    fits = separator in "\t|" or (len(cells) >= width and not ENTRY.match(cells[0]))
    return adjoining and fits and not any(map(FIGURE.search, cells))


class Finder:
    """Walks through the lines once, and keeps track of the table that it is in."""

    def __init__(self, lines: list[str]) -> None:
        self.lines, self.place = lines, 0
        self.table: Table | None = None
        self.separator = ""
        self.adjoining = False
        # A table of weapons after a table of fighters is for reference. Its weapons are not the last fighter's.
        self.after_fighters = False
        self.near_transposed: set[int] = set()
        for place in (place for place, line in enumerate(lines) if SIGN_OF_TRANSPOSED.match(line)):
            self.near_transposed.update(range(place - MOST_LINES_IN_A_ROW, place + 1))

    def new_table(self, line: str) -> list[Sorted] | None:
        """Start the table that this line heads. A table with a column for each fighter is read whole, at once."""
        transposed = self.place in self.near_transposed and not (self.table and self.adjoining)
        # A heading that wraps in its cell leaves the line with an open quote.
        may_head = (has_figure_word(line) and SIGN_OF_HEADER.search(line.lower())) or line.count('"') % 2
        may_head = may_head or bool(SIGN_OF_WEAPONS.match(line))
        for separator in (each for each in SEPARATORS if each in line) if transposed or may_head else ():
            if transposed and (whole := transposed_at(self.lines, self.place, separator)):
                self.table, self.place, self.after_fighters = None, whole[1], True
                return whole[0]
            header = header_at(self.lines, self.place, separator) if may_head else None
            if header and not (header[0].of_weapons and self.after_fighters):
                self.table, self.place = header
                self.after_fighters |= self.table.names is not None and not self.table.of_skills
                self.separator, self.adjoining = separator, True
                return []
        return None

    def row(self, table: Table, line: str) -> list[Sorted] | str:
        """The line as a row of the table, or else as text."""
        found = record(self.lines, self.place, self.separator)
        cells = found.cells
        if not re.search(r"[^\W_]", "".join(cells)):
            self.adjoining &= bool(line.strip(" "))
            self.place += 1
            return ""
        if is_row(table, cells, self.separator, adjoining=self.adjoining):
            self.place, self.adjoining = found.end, True
            cells = [found.typed[place] if place == table.names else cell for place, cell in enumerate(cells)]
            return list(row_lines(table, cells))
        # The book's tables have lines of ware and skills between their rows. Another header ends any table.
        is_header = all(cells[:2]) and len(cells) > 1 and not re.search("[0-9:.]", line)
        if table.names is None or table.of_skills:
            self.table = None
        elif is_header:
            # As a heading, so that the other table's rows are not taken for more of the last fighter.
            self.table, self.place = None, self.place + 1
            return [Sorted("heading", ", ".join(filter(None, cells)), after_blank=True)]
        spans = len(cells) > 1 and not any(cells[1:])
        self.place, self.adjoining = found.end if spans else self.place + 1, False
        return cells[0] if spans else line

    def __iter__(self) -> Iterator[list[Sorted] | str]:
        while self.place < len(self.lines):
            line = self.lines[self.place]
            if (started := self.new_table(line)) is not None:
                yield started
            elif self.table:
                yield self.row(self.table, line)
            else:
                self.place += 1
                yield line


def tables_and_text(lines: list[str]) -> Iterator[Sorted | str]:
    """Each table as sorted lines, and each stretch of text between tables as a string."""
    for is_text, run in groupby(Finder(lines), key=lambda each: isinstance(each, str)):
        if is_text:
            yield "\n".join(map(str, run))
        else:
            yield from (line for each in run for line in each if isinstance(line, Sorted))
