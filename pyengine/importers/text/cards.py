"""A text split into cards, one for each fighter. Stat blocks, morphs, table rows and notes may be mixed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from pyengine.importers.draft import Draft, imported
from pyengine.importers.found import Imported
from pyengine.importers.text import blocks, morphs, notes, tables
from pyengine.importers.text.entries import read_body_words, read_lines
from pyengine.importers.text.lines import LISTS, Sorted, paired, unwrapped
from pyengine.importers.text.tidying import squeezed, tidy_lines
from pyengine.state.fight import MOST_FIGHTERS

# A fighter has each of these once, so a second starts the next fighter.
ONCE = {"durability", "initiative"}
COMBAT = {"fray", "melee", "initiative", "armor"}
MOST_LINES = 200
MOST_HEADINGS = 5
ROW_ENTRIES = rf"{LISTS}|attack|weapon|notes?|size|morph|movement.*|common .*"
OPENERS = ("stress test", "cost", "complexity/gp", "morph")


@dataclass
class Card:
    # The headings that the card starts with.
    headings: list[Sorted] = field(default_factory=list)
    lines: list[Sorted] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    # Those of ONCE since the last section heading.
    seen: set[str] = field(default_factory=set)

    @property
    def is_fighter(self) -> bool:
        return "durability" in self.keys or len(self.keys & COMBAT) >= 2

    @property
    def name(self) -> str:
        """The first of the last group of headings: a title stands apart, and a role comes below the name."""
        group = max((place for place, line in enumerate(self.headings) if line.after_blank), default=0)
        names = (notes.name_in(line.text) for line in self.headings[group:] + self.headings[:group][::-1])
        return next(filter(None, names), "")

    @property
    def box_name(self) -> str:
        """The book has a name right above its box, so anything between them means that it is some other heading."""
        first = self.lines[0]
        adjacent = self.headings and (first.kind == "figures" or first.label.lower() in OPENERS)
        return notes.name_in(self.headings[-1].text) if adjacent else ""


def sorted_lines(text: str) -> Iterator[Sorted]:
    lines = list(paired(tables.spelled_out(tidy_lines(text))))
    for line in unwrapped(lines, cased=not text.islower()):
        if line.text.startswith(tables.ROW):
            _, title, name = line.text.split(tables.ROW)[:3]
            yield Sorted("row", name, label=title)
        else:
            yield from notes.sorted_line(line)


def starts_card(card: Card, line: Sorted) -> bool:
    if line.kind == "heading":
        name = notes.name_in(line.text)
        own_section = notes.is_section(line.text) and squeezed(name) in ("", squeezed(card.name))
        return bool(card.lines) and not own_section
    repeats = card.seen & {figure.key for figure in line.figures}
    return line.kind == "row" or bool(repeats) or (line.label.lower() == "stress test" and "durability" in card.keys)


def cards_in(lines: Iterable[Sorted], headers: list[blocks.Header]) -> Iterator[Card]:
    """The headers of stat blocks are added to `headers` as they go by."""
    card = Card()
    above: list[Sorted] = []
    for line in lines:
        if line.label.lower() == "threat level":
            headers += filter(None, [blocks.header_above(above)])
        above = [*above[-1:], line]
        if starts_card(card, line):
            yield card
            card = Card()
        if line.kind in ("heading", "row") and not card.lines:
            card.headings = [*card.headings[-MOST_HEADINGS:], line]
            continue
        card.lines += [line] * (len(card.lines) < MOST_LINES)
        keys = {figure.key for figure in line.figures}
        card.keys |= keys
        card.seen = set() if line.kind == "heading" else card.seen | (keys & ONCE)
    yield card


def read_row(row: Sorted, lines: list[Sorted]) -> Draft:
    draft = Draft(tables.FORMAT, row.text)
    read_body_words(draft, row.label)
    draft.give("bot", bool(re.search(r"\b(?:ro)?bots\b", row.label, re.IGNORECASE)) or None)
    # Descriptions of all the rows come after the last.
    own = list(takewhile(lambda line: line.kind != "entry" or re.fullmatch(ROW_ENTRIES, line.label, re.I), lines))
    read_lines(draft, own)
    if re.search("morphs|modules", row.label, re.IGNORECASE):
        morphs.read_morph(draft, own)
    return draft


def read_card(card: Card) -> Draft:
    if card.headings and card.headings[0].kind == "row":
        return read_row(card.headings[0], card.lines)
    # Headings in the book's boxes are the page's, and say nothing of the fighter.
    boxed = [line for line in card.lines if line.kind != "heading"]
    if blocks.is_block(boxed):
        read_lines(draft := Draft(blocks.FORMAT, card.box_name), boxed)
    elif morphs.is_morph(boxed):
        read_lines(draft := Draft(morphs.FORMAT, card.box_name), boxed)
        morphs.read_morph(draft, boxed)
    else:
        read_lines(draft := Draft(notes.FORMAT, card.name), card.headings + card.lines)
    return draft


def drafts_in(cards: Iterable[Card]) -> Iterator[Draft]:
    draft, adrift = None, False
    for card in cards:
        if card.is_fighter:
            draft = read_card(card)
            if adrift and draft.format == morphs.FORMAT:
                draft.name = ""
                draft.remark("The columns are mixed up here, so these figures may belong to any morph near them.")
            yield draft
        elif draft and card.name and "pools.threat" in card.keys:
            draft.remark(f"{card.name}, which follows, was skipped: it has no Durability or combat figures.")
        # A morph's price with no health after it: the PDF has put its figures somewhere else.
        adrift = not card.is_fighter and morphs.is_morph(card.lines)


def read_cards(text: str) -> Imported | None:
    lower = text.lower()
    if not any(word in lower for word in ("dur", "fray", "melee", "init")):
        return None
    headers: list[blocks.Header] = []
    found = ((draft, len(headers)) for draft in drafts_in(cards_in(sorted_lines(text), headers)))
    drafts = list(islice(found, MOST_FIGHTERS + 1))
    blocks.match_headers([each for each in drafts if each[0].format == blocks.FORMAT], headers)
    return imported(draft for draft, _ in drafts)
