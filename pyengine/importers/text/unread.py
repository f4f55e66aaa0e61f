"""Naming the lines of a text that gave nothing to any fighter."""

import re
from collections.abc import Iterator
from itertools import groupby

from pyengine.importers.draft import Draft
from pyengine.importers.skips import in_a_list, passage, quoted
from pyengine.importers.text import blocks, notes
from pyengine.importers.text.entries import tells_of_body
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.tidying import squeezed

COPIES = re.compile(r"(?<=[ (])(?:[x×] ?[0-9]{1,2}|[0-9]{1,2} ?[x×])(?!\w)")


def as_typed(line: Sorted) -> str:
    if line.kind == "figures" and not line.text:
        return ", ".join(f"{figure.key.rpartition('.')[2]} {'/'.join(figure.values)}" for figure in line.figures)
    return f"{line.label}: {line.text}" if line.kind == "entry" else line.text


def no_fighter(lines: list[Sorted]) -> str:
    if any(line.label.lower() == "threat level" for line in lines):
        return (
            f"The description {passage(list(map(as_typed, lines)))} was skipped, but for a stat block’s name and size."
        )
    figures = "too few figures for a fighter" if any(line.figures for line in lines) else "no fighter’s figures"
    return f"{passage(list(map(as_typed, lines)))} was skipped: it has {figures}."


def heads(draft: Draft, heading: str) -> bool:
    """Whether a heading gave the fighter's name or body, or only starts a section such as Skills."""
    if name := squeezed(notes.name_in(heading)):
        return name in squeezed(draft.name)
    return notes.only_section_words(heading) or tells_of_body(heading) or bool(blocks.size_in(heading))


def passages(draft: Draft, lines: list[Sorted]) -> Iterator[str]:
    for kind, run in groupby(lines, key=lambda line: line.kind):
        if kind == "prose":
            yield passage([line.text for line in run])
        elif kind == "heading":
            yield from (quoted(line.text) for line in run if not heads(draft, line.text))


def remark_on_unread(draft: Draft, lines: list[Sorted], left_over: list[Sorted]) -> None:
    """Remark on text that was not read: any prose among `lines`, and all of `left_over`."""
    for copies in filter(None, (COPIES.search(line.text) for line in lines[:2] if line.kind in ("heading", "row"))):
        draft.remark(f"{quoted(copies[0])} was read as one fighter. “Add several” in the roster makes copies.")
    rest = [passage(list(map(as_typed, left_over)))] if left_over else []
    if unread := [*draft.unread, *passages(draft, lines), *rest]:
        draft.remark(f"Not read: {in_a_list(unread)}.")
