"""Tables under a header row. Each row becomes a name and a line of labelled figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pyengine.importers.text.figures import APTITUDES, FIGURE, LABEL
from pyengine.importers.text.tidying import ANY_CASE, Line, squeezed

FORMAT = "Table"
# Marks the name of a row, ahead of its table's title. Tidying has taken it out of the text itself.
ROW = "\x1e"
SIZES = {"vs": "Very Small", "s": "Small", "m": "Medium", "l": "Large", "vl": "Very Large"}
FIGURE_COLUMN = re.compile(rf"(?:{LABEL})(?: ?/ ?(?:{LABEL}))*", ANY_CASE)
LIST_COLUMNS = ("ware", "traits", "skills", "attack", "attacks", "weapon", "weapons", "notes", "morph")
# Where only spaces part the cells, as in a PDF, a cell is known by its shape.
FIGURE_CELL = r"[-+]?[0-9,]+(?:/\+?[0-9,]+)*(?: \([0-9]+\))?|[—-](?:/[0-9]+)*"
OTHER_CELLS = {
    **dict.fromkeys(("compgp", "complexitygp"), r"[A-Za-z]+(?:/R)?/ ?[0-9—-]"),
    **dict.fromkeys(("pass", "avail"), r"\S+"),
    **dict.fromkeys(("movement", "move"), r".{0,100}?"),
    "cost": r"[0-9]+ ?MP",
    "size": r"V?[SML](?: or V?[SML])?",
}
SIGN_OF_HEADER = re.compile(r"(?:dur|durability|som|total)\b")
FEWEST_COLUMNS = 3
MOST_COLUMNS = 40


@dataclass(frozen=True)
class Table:
    columns: list[str]
    # None where only spaces part the cells.
    separator: str | None

    @property
    def named(self) -> bool:
        return not FIGURE_COLUMN.fullmatch(self.columns[0])

    def goes_past(self, text: str) -> bool:
        """The book's tables have lines of ware and skills between their rows. Another header ends any table."""
        is_header = self.separator and self.separator in text and not re.search("[0-9:.]", text)
        return self.named and not is_skill_table(self.columns) and not is_header

    def cells(self, text: str) -> list[str] | None:
        if self.separator:
            found = split(text, self.separator)
            # Empty cells at the end of a row are not copied, and leave no tab.
            fewest = len(self.columns) // 2 + 1 if self.separator == "\t" else len(self.columns)
            is_row = fewest <= len(found) <= len(self.columns) and re.search("[0-9]", "".join(found[1:]))
            is_entry = ":" in found[0] and self.separator in ",;"
            is_figure = FIGURE_COLUMN.fullmatch(found[0]) and not is_skill_table(self.columns)
            return found if is_row and not is_entry and not is_figure else None
        shapes = [r"[^:]{1,40}?"] * self.named + [shape_of(column) for column in self.columns[self.named :]]
        row = re.fullmatch(" ".join(f"({shape})" for shape in shapes), text)
        return list(row.groups()) if row else None


def shape_of(column: str) -> str:
    if column.lower() in APTITUDES:
        return r"[0-9]{1,2}(?: [0-9]{2,3})?"
    return OTHER_CELLS.get(squeezed(column), FIGURE_CELL)


def split(text: str, separator: str) -> list[str]:
    text = text.removeprefix("|").removesuffix("|")
    if '"' not in text:
        return [cell.strip() for cell in text.split(separator)]
    cells = re.findall(rf'(?:^|[{separator}]) ?("[^"]*"|[^{separator}]*)', text)
    return [cell.strip(' "') for cell in cells]


def is_column(word: str) -> bool:
    return bool(FIGURE_COLUMN.fullmatch(word)) or squeezed(word) in OTHER_CELLS


def table_under(text: str) -> Table | None:
    if not SIGN_OF_HEADER.search(text.lower()) or re.search("[0-9]", text):
        return None
    for separator in "\t|;,":
        columns = split(text, separator)
        figures = sum(bool(FIGURE_COLUMN.fullmatch(column)) for column in columns)
        if FEWEST_COLUMNS <= len(columns) <= MOST_COLUMNS and (figures >= 2 or is_skill_table(columns)):
            return Table(columns, separator)
    words = re.sub(" ?/ ?", "/", text).split()[:MOST_COLUMNS]
    first = next((place for place, word in enumerate(words) if is_column(word)), len(words))
    # One column of free text can be told from its neighbors, but not two.
    known = all(map(is_column, words[first:])) and len(set(map(squeezed, words[first:]))) == len(words) - first
    if known and len(words) - first >= FEWEST_COLUMNS:
        return Table([" ".join(words[:first])] * bool(first) + words[first:], None)
    return None


def is_skill_table(columns: list[str]) -> bool:
    return squeezed(columns[0]) in ("skill", "skills") and "total" in map(squeezed, columns)


def row_lines(table: Table, cells: list[str]) -> Iterator[str]:
    by_column = [(column, cell) for column, cell in zip(table.columns, cells, strict=False) if cell]
    if is_skill_table(table.columns):
        yield from (f"Skills: {cells[0]} {cell}" for column, cell in by_column if squeezed(column) == "total")
        return
    names = [cell for column, cell in zip(table.columns, cells, strict=False) if squeezed(column) == "name"]
    if names or table.named:
        yield f"{ROW}{table.columns[0]}{ROW}{(names or cells)[0]}"
    # A spreadsheet may write 30 as 30.0.
    figures = (f"{column}: {cell.removesuffix('.0')}" for column, cell in by_column if FIGURE_COLUMN.fullmatch(column))
    yield " • ".join(filter(FIGURE.match, figures))
    for column, cell in by_column:
        if squeezed(column) == "size":
            yield f"Size: {SIZES.get(cell.lower(), cell)}"
        elif squeezed(column) in LIST_COLUMNS:
            yield f"{column}: {cell}"


def spelled_out(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with each table's rows written as stat blocks are."""
    table = None
    for line in lines:
        if header := table_under(line.text):
            table = header
        elif table and (cells := table.cells(line.text)):
            yield from (Line(text) for text in row_lines(table, cells) if text)
        else:
            table = table if table and table.goes_past(line.text) else None
            text = "\t".join(split(line.text, "|")).strip() if line.text[0] == "|" else line.text
            yield replace(line, text=text or line.text)
