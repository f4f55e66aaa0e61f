"""Turning a table's rows into fighters' lines. Each cell is either read, or reported as skipped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pyengine.importers.armor import armor_in
from pyengine.importers.draft import LONGEST_NAME
from pyengine.importers.grenades import warhead_in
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
from pyengine.importers.text.entries import RANGED_LABELS
from pyengine.importers.text.figures import Figure, figures_in
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.skill_lists import rated
from pyengine.importers.text.tidying import ANY_CASE, listed, squeezed

FORMAT = "Table"
SIZES = {"vs": "Very Small", "s": "Small", "m": "Medium", "l": "Large", "vl": "Very Large"}
SUMMARY = re.compile(r"(?:.* )?(?:sub-?)?totals?|(?:total|sum|average|avg|mean|median)s?(?: (?:of|for) .*)?", ANY_CASE)
HAS_FIGURE = re.compile(r"[—/'+-]*[0-9]")
SKILL = re.compile(r"([0-9]{2,3})(?:%|[.,]00?)?")
SPARES = ("Spare rounds", "Spare magazines")
FREE_TEXT = ("entry", "weapon", "dice", "detail")
# Columns that help to recognize a header, but play no part in a fight.
UNUSED_KEYS = {""}


@dataclass
class Table:
    columns: list[Column]
    # The index of the column of names. If there is none, the first row belongs to the fighter above the table.
    names: int | None
    # Whether the source has a column for each fighter. Remarks then say "column" for what is a row here.
    transposed: bool = False
    rows_read: int = 0
    # Whether the row above was a fighter's. A row with only a weapon then belongs to that fighter.
    in_a_fighter: bool = False
    named_as_skipped: set[int] = field(default_factory=set)

    @cached_property
    def of_skills(self) -> bool:
        return is_skill_table([column.heading for column in self.columns])

    @cached_property
    def of_weapons(self) -> bool:
        return is_weapon_table(self.columns)

    def has_weapon(self, cells: Sequence[str]) -> bool:
        return any(column.holds == "weapon" and cell for column, cell in zip(self.columns, cells, strict=False))

    def has_figures(self, cells: Sequence[str]) -> bool:
        if self.of_weapons:
            return self.has_weapon(cells)
        pairs = zip(self.columns, cells, strict=False)
        return any(
            (column.keys and HAS_FIGURE.match(cell)) or (self.of_skills and cell.isdigit()) for column, cell in pairs
        )


@dataclass
class Armed:
    """A weapon that is spread over several cells."""

    name: str
    # Whether its column is for guns.
    is_shot: bool = False
    skill: str = ""
    dice: str = ""
    details: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        if self.dice or (self.skill and names_a_gun(self.name)):
            return f"{self.name or 'Attack'}: {', '.join(filter(None, [self.skill, self.dice, *self.details]))}"
        # If the cell lists several weapons, put the gun last, since the details are about the gun.
        names = ", ".join(sorted(listed(self.name), key=names_a_gun))
        return f"{names} ({', '.join(self.details)})" if self.details else self.name


def is_weapon_table(columns: Sequence[Column]) -> bool:
    """Whether the table is one fighter's own, with a row for each weapon."""
    has_dice = any(column.holds == "dice" for column in columns)
    return (
        columns[0].holds == "weapon" and has_dice and not any(each.is_core or each.holds == "name" for each in columns)
    )


def is_skill_table(headings: Sequence[str]) -> bool:
    return squeezed(headings[0]) in ("skill", "skills") and "total" in map(squeezed, headings)


def table_under(headings: Sequence[str], first_rows: Sequence[Sequence[str]]) -> Table:
    columns: list[Column] = []
    for column in map(column_under, headings):
        repeats = column.keys and any(column.keys == earlier.keys for earlier in columns)
        columns.append(Column(column.heading, "nothing") if repeats else column)
    if is_weapon_table(columns):
        return Table(columns, None)
    names = next((place for place, column in enumerate(columns) if column.holds == "name"), None)
    # Otherwise the names come before the figures, and perhaps after a number for each row.
    for place, column in enumerate(columns if names is None else ()):
        if column.keys:
            break
        if any(re.search(r"[^\W\d]", cell) for row in first_rows for cell in row[place : place + 1]):
            return Table(columns, place)
    return Table(columns, names)


def skipped(what: str, why: str = "") -> Sorted:
    return Sorted("skipped", f"The {what} was skipped: {why}." if why else f"The {what} was skipped.")


def skipped_column(table: Table, place: int) -> Iterator[Sorted]:
    if place not in table.named_as_skipped:
        table.named_as_skipped.add(place)
        word, heading = "row" if table.transposed else "column", table.columns[place].heading
        yield skipped(f"{word} {quoted(heading)}") if heading else skipped(f"unnamed {word}, number {place + 1},")


def figure_lines(table: Table, column: Column, cell: str, figures: list[Figure]) -> Iterator[Sorted]:
    """Add the figures in a cell to `figures`, and yield a remark on what cannot be read."""
    if cell.isascii() and cell.isdigit() and len(column.keys) == 1 and len(cell) < LONGEST_NAME:
        figures.append(Figure(column.keys[0], (cell,)))
        return
    from_book = table.names is not None and table.columns[table.names].holds != "name"
    # A dash means no armor, or in the book's tables a swarm's Wound Threshold. Anywhere else it is a blank.
    dash_counts = cell in ("-", "—") if column.keys == ("armor",) else cell == "—" and from_book
    if BLANK.fullmatch(cell) and not dash_counts:
        return
    if (found := figures_of(column, cell)) is not None:
        figures += found
        rest = re.search(r" ?\(.*| [^\W\d].*", cell)
        if rest and column.keys == ("armor",) and armor_in(cell):
            yield Sorted("entry", rest[0], label="Gear")
        elif rest and len(found[0].values) == 1:
            yield Sorted("remark", f"{column.heading}: {quoted(rest[0])} was skipped.")
    elif column.keys == ("armor",) and armor_in(cell):
        yield Sorted("entry", re.sub(r"\+(?![0-9])", ",", cell), label="Worn")
    else:
        yield Sorted("remark", f"{column.heading} {quoted(cell)} is unclear: skipped.")


def holds_weapon(column: Column, cell: str) -> bool:
    """Whether a cell names weapons. A column headed Guns may hold either the skill or the guns themselves."""
    return column.holds == "weapon" or (column.keys == ("skills.guns",) and any(map(names_a_gun, listed(cell))))


def detail_lines(weapon: Armed, column: Column, cell: str) -> Iterator[Sorted]:
    """Add a cell of modes, range or ammunition to the weapon before it."""
    label = "Range" if "range" in column.heading.lower() else "Ammo"
    detail = (
        f"{label} {NEEDLESS_DECIMALS.sub('', cell)}"
        if starts_with_number(cell) or is_unlimited(f"ammo {cell}")
        else cell
    )
    if (
        (weapon.name or weapon.dice)
        and (tells_of_gun(detail) or warhead_in(cell))
        and not re.fullmatch(r"Range [012] ?m?|Ammo 0", detail)
    ):
        weapon.details.append(detail)
    elif not BLANK.fullmatch(cell):
        yield Sorted("remark", f"{column.heading} {quoted(cell)} is no figure of a gun: skipped.")


def cell_lines(table: Table, cells: Sequence[str]) -> Iterator[Sorted]:
    figures: list[Figure] = []
    entries: list[Sorted] = []
    weapons: list[Armed] = []
    for place, (column, cell) in enumerate(zip(table.columns, cells, strict=False)):
        if weapons and column.holds in ("skill", "weapon") and (skill := SKILL.fullmatch(cell)):
            # A column headed Attack may have the skill of the weapon before it.
            weapons[-1].skill = skill[1]
        elif holds_weapon(column, cell) and place != table.names:
            is_shot = bool(re.search(RANGED_LABELS, column.heading.lower()))
            weapons.append(Armed("" if BLANK.fullmatch(cell) else cell, is_shot))
        elif place == table.names or not cell:
            continue
        elif not UNUSED_KEYS.issuperset(column.keys):
            entries += figure_lines(table, column, cell, figures)
        elif column.holds == "dice" and re.match(r"(?:DV )?[0-9]*d[0-9]", cell, ANY_CASE):
            # Dice belong to the weapon before them.
            if not weapons or weapons[-1].dice:
                weapons.append(Armed(""))
            weapons[-1].dice = cell
        elif column.holds == "stress":
            if not BLANK.fullmatch(cell):
                entries.append(Sorted("entry", cell, label="SV"))
        elif column.holds == "detail" and weapons:
            entries += detail_lines(weapons[-1], column, cell)
        elif column.holds == "dice":
            entries += [Sorted("remark", f"{column.heading} {quoted(cell)} is not dice: skipped.")]
        elif column.holds in ("grenades", "spares"):
            label = (
                column.heading
                if column.holds == "grenades"
                else SPARES[bool(re.search("mag|clip|reload", column.heading.lower()))]
            )
            if cell != "0" and not BLANK.fullmatch(cell):
                entries.append(Sorted("entry", NEEDLESS_DECIMALS.sub("", cell), label=label))
        elif column.holds == "entry":
            text = SIZES.get(cell.lower(), cell) if squeezed(column.heading) == "size" else cell
            if not BLANK.fullmatch(cell):
                entries.append(Sorted("entry", text, label=squeezed(column.heading).title()))
        else:
            yield from skipped_column(table, place)
    yield Sorted("figures", "", figures=tuple(figures))
    yield from entries
    for weapon in weapons:
        if weapon.skill and f": {weapon.skill}" not in weapon.text:
            yield Sorted("remark", f"The skill {weapon.skill} of {quoted(weapon.name)} was skipped: it has no dice.")
        if weapon.text:
            yield Sorted("entry", weapon.text, label="Gun" if weapon.is_shot else "Weapon")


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
    goes_on = table.in_a_fighter and not name and table.has_weapon(cells) and not table.has_figures(cells)
    if goes_on or (table.of_weapons and table.has_weapon(cells)):
        return cell_lines(table, cells)
    table.in_a_fighter = False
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
    table.in_a_fighter = not table.transposed
    cells, extra = list(cells[: len(table.columns)]), list(filter(None, cells[len(table.columns) :]))
    if extra and table.columns[-1].holds in FREE_TEXT:
        cells[-1] = ", ".join(filter(None, [cells[-1], *extra]))
    elif extra:
        yield Sorted("remark", f"{quoted(', '.join(extra))} was skipped: it has no heading.")
    yield from cell_lines(table, cells)


def with_name_column(table: Table) -> Table:
    """The table with a column of names put first. A paste can lose the empty corner cell above the names."""
    return replace(table, columns=[Column("", "name"), *table.columns], names=0)
