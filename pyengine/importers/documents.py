"""Fighters from a PDF or a workbook, which the page has turned into the text of its pages or sheets."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from pyengine.errors import InputError
from pyengine.importers import NoFighter, read_import
from pyengine.importers.draft import MOST_SKIPPED, TOO_MANY, unique
from pyengine.importers.found import Found, Imported
from pyengine.importers.skips import at_most, in_a_list, one_line, quoted
from pyengine.importers.text.columns import column_under
from pyengine.importers.text.pregens import PAGE_BREAK
from pyengine.importers.text.tidying import LONGEST_LINE, MOST_LINES
from pyengine.parsing.decoding import LARGEST_INPUT
from pyengine.parsing.reading import LONGEST_NAME, key, list_of, record, shown, whole
from pyengine.state.fight import MOST_FIGHTERS

# The page holds a file to these limits as it opens it. A PDF with more pages than the first is a book.
MOST_PAGES_UNASKED = 8
MOST_PAGES = 50
LARGEST_DOCUMENT = 200_000_000
LARGEST_WORKBOOK = 30_000_000
MOST_CELLS = 2_000_000
NO_TEXT = "A scan is only a picture, so type the figures in, or paste them from a program that recognizes text."
DEFAULT_SHEET_NAME = r"\D+ ?[0-9]+"


def any_text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"must be text, not {shown(value)}")
    return value


@dataclass(frozen=True)
class Field:
    """Something typed into a PDF's form, or on top of its page."""

    label: str = key(any_text)
    value: str = key(any_text)
    # The field's tooltip, which may say more than a label such as Text12.
    hint: str = key(any_text, "")


@dataclass(frozen=True)
class Page:
    number: int = key(whole(1, LARGEST_INPUT))
    text: str = key(any_text)
    fields: tuple[Field, ...] = key(list_of(record(Field), MOST_LINES), ())


@dataclass(frozen=True)
class Sheet:
    name: str = key(any_text)
    text: str = key(any_text)
    # How many formulas hold an error, or were saved without a value.
    failed_formulas: int = key(whole(0, MOST_CELLS), 0)


@dataclass(frozen=True)
class Document:
    """A PDF has pages, and a workbook has sheets."""

    pages: tuple[Page, ...] = key(list_of(record(Page), MOST_PAGES), ())
    sheets: tuple[Sheet, ...] = key(list_of(record(Sheet)), ())


def attempt(text: str) -> Imported | None:
    try:
        return read_import(text)
    except NoFighter:
        return None


def together(results: Iterable[Imported], skipped: Iterable[str]) -> Imported:
    results = list(results)
    found = [each for result in results for each in result.found]
    if len(found) > MOST_FIGHTERS:
        raise InputError(TOO_MANY)
    names = unique(each.fighter.get("name", "") for each in found)
    formats = " and ".join(dict.fromkeys(name for result in results for name in result.format.split(" and ")))
    remarks = [*skipped, *(sentence for result in results for sentence in result.skipped)]
    return Imported(formats, tuple(map(named, found, names)), at_most(remarks, MOST_SKIPPED))


def named(found: Found, name: str) -> Found:
    if not name:
        return found
    missing = tuple(each for each in found.missing if each != "name")
    return replace(found, fighter=found.fighter | {"name": name}, missing=missing)


def pages_named(pages: list[Page]) -> str:
    """Such as `page 3`, or `pages 3–5, 9`."""
    numbered = enumerate(page.number for page in pages)
    runs = ([number for _, number in run] for _, run in groupby(numbered, key=lambda each: each[1] - each[0]))
    spans = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"page{'s' if pages[1:] else ''} {', '.join(spans)}"


def heading_of(field: Field) -> str:
    """The heading that a table would have for this field, or nothing. A label may be a path, as in `page1.DUR[0]`."""
    labels = (one_line(each, LONGEST_NAME) for each in (re.sub(r"^.*\.|\[[0-9]+\]", "", field.label), field.hint))
    return next((label for label in labels if column_under(label).holds != "nothing"), "")


def read_form(fields: list[Field]) -> tuple[Imported | None, list[Field]]:
    """Read a form as a table with one row, going by its fields' labels. Also returns the fields that were not read."""
    row: dict[str, Field] = {}
    for field in fields:
        row.setdefault(heading_of(field), field)
    row.pop("", None)
    # A table is known by its names and figures, and the other columns keep their order.
    headings = sorted(row, key=lambda heading: column_under(heading).holds != "name")
    cells = [one_line(re.sub(r",?[\r\n]+", ", ", row[each].value.strip()), LONGEST_LINE) for each in headings]
    lines = ("\t".join('"' + cell.replace('"', '""') + '"' for cell in line) for line in (headings, cells))
    result = attempt("\n".join(lines))
    unread = [field for field in fields if not result or row.get(heading_of(field)) != field]
    return result and replace(result, format="PDF form"), unread


def filled_in(fields: list[Field]) -> str:
    return in_a_list(f"{one_line(each.label, LONGEST_NAME)} {quoted(each.value)}".strip() for each in fields)


def read_pdf(pages: tuple[Page, ...]) -> Imported:
    # A form may show one field on several pages.
    fields = list(dict.fromkeys(field for page in pages for field in page.fields))
    blank = [page for page in pages if not re.search(r"\w", page.text) and not page.fields]
    if len(blank) == len(pages):
        raise InputError(f"has no text on {pages_named(blank)}. {NO_TEXT}")
    skipped = [f"There is no text on {pages_named(blank)}. A scan is only a picture."] if blank else []
    form, unread = read_form(fields)
    printed = attempt(PAGE_BREAK.join(page.text.strip("\n") for page in pages))
    if unread:
        skipped.append(f"These were filled in, but their labels give no fighter’s figures: {filled_in(unread)}.")
    if not form and not printed:
        raise NoFighter(*skipped)
    return together(filter(None, (form, printed)), skipped)


def read_sheet(sheet: Sheet) -> Imported:
    result = read_import(sheet.text)
    first, *others = result.found
    if not others and "name" not in first.fighter and not re.fullmatch(DEFAULT_SHEET_NAME, sheet.name):
        return replace(result, found=(named(first, one_line(sheet.name, LONGEST_NAME)),))
    return result


def sheets_read(sheets: tuple[Sheet, ...], skipped: list[str], refusals: list[InputError]) -> Iterator[Imported]:
    """Read each sheet by itself, so that one sheet's rows are never taken for more of the last one's table."""
    for sheet in sheets:
        name = quoted(sheet.name)
        try:
            result = read_sheet(sheet)
        except NoFighter:
            why = "has no fighter’s figures" if sheet.text.strip() else "has no text"
            skipped.append(f"The sheet {name} was skipped: it {why}.")
        except InputError as error:
            refusals.append(error)
            skipped.append(f"The sheet {name} was skipped: it {error.problem.rstrip('.')}.")
        else:
            yield replace(result, skipped=tuple(f"{name}: {each}" if sheets[1:] else each for each in result.skipped))


def read_workbook(sheets: tuple[Sheet, ...]) -> Imported:
    why = "Formulas with an error or no saved value were skipped."
    failed = [
        f"{why} The sheet {quoted(each.name)} has {each.failed_formulas}." for each in sheets if each.failed_formulas
    ]
    skipped: list[str] = []
    refusals: list[InputError] = []
    if results := list(sheets_read(sheets, skipped, refusals)):
        return together(results, skipped + failed)
    raise refusals[0] if refusals else NoFighter(*failed)


def read_document(document: Document) -> Imported:
    parts: tuple[Page | Sheet, ...] = (*document.pages, *document.sheets)
    if sum(len(part.text) for part in parts) > LARGEST_INPUT:
        raise InputError(f"has more than {LARGEST_INPUT // 1_000_000} MB of text")
    return read_pdf(document.pages) if document.pages else read_workbook(document.sheets)
