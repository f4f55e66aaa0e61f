"""The rulebook's stat blocks. A creature's size is in a header, several paragraphs above its box of figures."""

import re
from dataclasses import dataclass

from pyengine.importers.draft import Draft
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.tidying import ANY_CASE, as_name, squeezed
from pyengine.importers.ware import size_named

FORMAT = "Rulebook stat block"
OPENING = re.compile(r"initiative: ?[0-9]+[ •,]+fray: ?[0-9]+[ •,]+av:", ANY_CASE)


@dataclass(frozen=True)
class Header:
    name: str
    size: str | None


def opens(line: Sorted) -> bool:
    return line.kind == "figures" and bool(OPENING.match(line.text))


def is_block(lines: list[Sorted]) -> bool:
    """Whether the lines are a stat block.

    Gear that can be fought starts with its price, and a creature with Initiative.
    """
    return any(map(opens, lines)) or any(line.label.lower() == "complexity/gp" for line in lines[:1])


def size_in(text: str) -> str | None:
    """The size in a header's second line, such as `Alien, Large Size`."""
    return size_named(text.rpartition(",")[2].removesuffix("+"))


def header_above(above: list[Sorted]) -> Header | None:
    """The header in the two lines above a Threat Level: a name, and then a type, usually with a size."""
    if len(above) == 2 and (size_in(above[1].text) or (above[0].kind == "heading" and " " not in above[1].text)):
        # The PDF glues a picture's caption to the heading after it.
        return Header(as_name(re.split(r"\.(?=[A-Z]{2})", above[0].text)[-1]), size_in(above[1].text))
    # A GM's own block may have nothing but the name there.
    if above and above[-1].kind == "heading" and (len(above) == 1 or above[1].after_blank):
        return None if size_in(above[-1].text) else Header(as_name(above[-1].text), None)
    return None


def match_headers(blocks: list[tuple[Draft, int]], headers: list[Header]) -> None:
    """Match each block to its header, by name first, since a PDF's columns interleave.

    Each block is paired with the number of headers that came before it.
    """
    by_name = {squeezed(header.name): header for header in headers}
    claimed = {squeezed(draft.name) for draft, _ in blocks}
    for draft, count in blocks:
        header = by_name.get(squeezed(draft.name))
        unclaimed = [each for each in headers[max(0, count - 2) : count] if squeezed(each.name) not in claimed]
        if not draft.name and unclaimed == headers[count - 1 : count] and unclaimed:
            header = unclaimed[0]
            draft.name = header.name
            claimed.add(squeezed(header.name))
        draft.give("size", header and header.size)
        if "size" not in draft.figures and not draft.bodiless:
            draft.remark("No size was given. The book has it in the header above the box.")
