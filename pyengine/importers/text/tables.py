"""A table's rows as the lines of fighters. Each cell is read, or is named as skipped with its row or its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pyengine.importers.draft import LONGEST_NAME
from pyengine.importers.gun_names import names_a_gun
from pyengine.importers.gun_words import is_unlimited, tells_of_gun
from pyengine.importers.skips import quoted
from pyengine.importers.text.columns import (
    BLANK,
    NEEDLESS_DECIMALS,
    Column,
    column_under,
    figures_of,
    starts_with_number,
)
from pyengine.importers.text.figures import Figure, figures_in
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.skill_lists import rated
from pyengine.importers.text.tidying import ANY_CASE, listed, squeezed
from pyengine.importers.ware import armor_named

FORMAT = "Table"
SIZES = {"vs": "Very Small", "s": "Small", "m": "Medium", "l": "Large", "vl": "Very Large"}
SUMMARY = re.compile(r"(?:.* )?(?:sub-?)?totals?|(?:total|sum|average|avg|mean|median)s?(?: (?:of|for) .*)?", ANY_CASE)
HAS_FIGURE = re.compile(r"[—/'+-]*[0-9]")
FREE_TEXT = ("entry", "weapon", "dice", "detail")
# Recognized, so that they mark a header, but no part of a fight.
UNUSED_KEYS = {""}


@dataclass
class Table:
    columns: list[Column]
    # Which column has the names. With none, the first row belongs to the fighter above the table.
    names: int | None
    # Whether the source has a column for each fighter, and so calls our rows columns.
    transposed: bool = False
    rows_read: int = 0
    named_as_skipped: set[int] = field(default_factory=set)

    @cached_property
    def of_skills(self) -> bool:
        return is_skill_table([column.heading for column in self.columns])

    def has_figures(self, cells: Sequence[str]) -> bool:
        pairs = zip(self.columns, cells, strict=False)
        return any(
            (column.keys and HAS_FIGURE.match(cell)) or (self.of_skills and cell.isdigit()) for column, cell in pairs
        )


@dataclass
class Armed:
    """A weapon that is spread over several cells."""

    name: str
    dice: str = ""
    details: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        if self.dice:
            return ", ".join([f"{self.name or 'Attack'}: {self.dice}", *self.details])
        return f"{self.name} ({', '.join(self.details)})" if self.details else self.name


def is_skill_table(headings: Sequence[str]) -> bool:
    return squeezed(headings[0]) in ("skill", "skills") and "total" in map(squeezed, headings)


def table_under(headings: Sequence[str], first_rows: Sequence[Sequence[str]]) -> Table:
    columns: list[Column] = []
    for column in map(column_under, headings):
        repeats = column.keys and any(column.keys == earlier.keys for earlier in columns)
        columns.append(Column(column.heading, "nothing") if repeats else column)
    names = next((place for place, column in enumerate(columns) if column.holds == "name"), None)
    # Otherwise the names come before the figures, and perhaps after a number for each row.
    for place, column in enumerate(columns if names is None else ()):
        if column.keys:
            break
        if any(re.search(r"[^\W\d]", cell) for row in first_rows for cell in row[place : place + 1]):
            return Table(columns, place)
    return Table(columns, names)


def skipped(what: str, why: str = "") -> Sorted:
    return Sorted("skipped", f"The {what} was skipped{': ' * bool(why)}{why}.")


def skipped_column(table: Table, place: int) -> Iterator[Sorted]:
    if place not in table.named_as_skipped:
        table.named_as_skipped.add(place)
        word, heading = "row" if table.transposed else "column", table.columns[place].heading
        yield skipped(f"{word} {quoted(heading)}") if heading else skipped(f"unnamed {word}, number {place + 1},")


def figure_lines(table: Table, column: Column, cell: str, figures: list[Figure]) -> Iterator[Sorted]:
    """What can be read is added to `figures`."""
    if cell.isascii() and cell.isdigit() and len(column.keys) == 1 and len(cell) < LONGEST_NAME:
        figures.append(Figure(column.keys[0], (cell,)))
        return
    from_book = table.names is not None and table.columns[table.names].holds != "name"
    # A dash is no armor, and the book's is a swarm's Wound Threshold. Anywhere else it is a blank.
    dash_counts = cell in ("-", "—") if column.keys == ("armor",) else cell == "—" and from_book
    if BLANK.fullmatch(cell) and not dash_counts:
        return
    if (found := figures_of(column, cell)) is not None:
        figures += found
        if rest := re.search(r" ?\(.*| [^\W\d].*", cell) if len(found[0].values) == 1 else None:
            yield Sorted("remark", f"{column.heading}: {quoted(rest[0])} was skipped.")
    elif column.keys == ("armor",) and all(map(armor_named, listed(cell.replace("+", ",")))):
        yield Sorted("entry", cell.replace("+", ","), label="Worn")
    else:
        yield Sorted("remark", f"{column.heading} {quoted(cell)} is unclear: skipped.")


def holds_weapon(column: Column, cell: str) -> bool:
    """A column headed Guns has the skill, or the guns themselves."""
    return column.holds == "weapon" or (column.keys == ("skills.guns",) and any(map(names_a_gun, listed(cell))))


def detail_lines(weapon: Armed, column: Column, cell: str) -> Iterator[Sorted]:
    """A gun's modes, range or ammunition, which belong to the weapon before them."""
    label = "Range" if "range" in column.heading.lower() else "Ammo"
    detail = (
        f"{label} {NEEDLESS_DECIMALS.sub('', cell)}"
        if starts_with_number(cell) or is_unlimited(f"ammo {cell}")
        else cell
    )
    if (weapon.name or weapon.dice) and tells_of_gun(detail) and not re.fullmatch(r"Range [012] ?m?|Ammo 0", detail):
        weapon.details.append(detail)
    elif not BLANK.fullmatch(cell):
        yield Sorted("remark", f"{column.heading} {quoted(cell)} is no figure of a gun: skipped.")


def cell_lines(table: Table, cells: Sequence[str]) -> Iterator[Sorted]:
    figures: list[Figure] = []
    entries: list[Sorted] = []
    weapons: list[Armed] = []
    for place, (column, cell) in enumerate(zip(table.columns, cells, strict=False)):
        if holds_weapon(column, cell) and place != table.names:
            weapons.append(Armed("" if BLANK.fullmatch(cell) else cell))
        elif place == table.names or not cell:
            continue
        elif not UNUSED_KEYS.issuperset(column.keys):
            entries += figure_lines(table, column, cell, figures)
        elif column.holds == "dice" and re.match(r"(?:DV )?[0-9]*d[0-9]", cell, ANY_CASE):
            # Dice belong to the weapon before them.
            weapons += [Armed("")] * (not weapons or bool(weapons[-1].dice))
            weapons[-1].dice = cell
        elif column.holds == "stress":
            entries += [Sorted("entry", cell, label="SV")] * (not BLANK.fullmatch(cell))
        elif column.holds == "detail" and weapons:
            entries += detail_lines(weapons[-1], column, cell)
        elif column.holds == "dice":
            entries += [Sorted("remark", f"{column.heading} {quoted(cell)} is not dice: skipped.")]
        elif column.holds == "entry":
            text = SIZES.get(cell.lower(), cell) if squeezed(column.heading) == "size" else cell
            entries += [Sorted("entry", text, label=squeezed(column.heading).title())] * (not BLANK.fullmatch(cell))
        else:
            yield from skipped_column(table, place)
    yield Sorted("figures", "", figures=tuple(figures))
    yield from entries
    yield from (Sorted("entry", weapon.text, label="Weapon") for weapon in weapons if weapon.text)


def skill_lines(table: Table, cells: Sequence[str]) -> Iterator[Sorted]:
    for place, (column, cell) in enumerate(zip(table.columns, cells, strict=False)):
        if squeezed(column.heading) == "total":
            known = figures_in(f"{cells[0]} {cell}") or rated(f"{cells[0]} {cell}")
            yield Sorted("entry", f"{cells[0]} {cell}", label="Skills" if known else cells[0])
        elif place and cell:
            yield from skipped_column(table, place)


def is_shifted(table: Table, cells: Sequence[str]) -> bool:
    """Whether a comma typed into a cell, without quotes, may have pushed the figures into the wrong columns."""
    extra = list(filter(None, cells[len(table.columns) :]))
    figures = (cell for column, cell in zip(table.columns, cells, strict=False) if column.keys)
    if not extra or any(not BLANK.fullmatch(cell) and not starts_with_number(cell) for cell in figures):
        return bool(extra)
    if table.columns[-1].holds in FREE_TEXT:
        return cells[len(table.columns) - 1].isdigit()
    return any(map(starts_with_number, extra))


def row_lines(table: Table, cells: Sequence[str]) -> Iterator[Sorted]:
    name = "".join(cells[table.names : table.names + 1]) if table.names is not None else ""
    if is_shifted(table, cells):
        why = "it has more cells than the header, so its figures may be out of place"
    elif not table.has_figures(cells):
        why = "it has no figures"
    elif SUMMARY.fullmatch((name or cells[0])[:LONGEST_NAME].partition("(")[0].strip(" :")):
        why = "it sums up the others"
    else:
        return skill_lines(table, cells) if table.of_skills else fighter_lines(table, name, cells)
    row = quoted(name or ", ".join(filter(None, cells)))
    return iter([skipped(f"{'column' if table.transposed else 'row'} {row}", why)])


def fighter_lines(table: Table, name: str, cells: Sequence[str]) -> Iterator[Sorted]:
    if table.names is not None or table.rows_read:
        yield Sorted("row", name, label="" if table.names is None else table.columns[table.names].heading)
    table.rows_read += 1
    cells, extra = list(cells[: len(table.columns)]), list(filter(None, cells[len(table.columns) :]))
    if extra and table.columns[-1].holds in FREE_TEXT:
        cells[-1] = ", ".join(filter(None, [cells[-1], *extra]))
    elif extra:
        yield Sorted("remark", f"{quoted(', '.join(extra))} was skipped: it has no heading.")
    yield from cell_lines(table, cells)


def with_name_column(table: Table) -> Table:
    """A paste can lose the empty corner above the names."""
    return replace(table, columns=[Column("", "name"), *table.columns], names=0)
