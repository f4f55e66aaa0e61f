"""A text split into cards, one for each fighter. Stat blocks, morphs, table rows and notes may be mixed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, islice, takewhile

from pyengine.importers.draft import Draft, imported
from pyengine.importers.found import Imported
from pyengine.importers.gun_names import names_a_gun
from pyengine.importers.named_powers import add_the_books_powers
from pyengine.importers.skips import quoted
from pyengine.importers.text import blocks, morphs, notes, spaced, tables, unread
from pyengine.importers.text.attacks import attack_in
from pyengine.importers.text.delimited import tables_and_text
from pyengine.importers.text.entries import read_body_words, read_lines
from pyengine.importers.text.lines import LISTS, Sorted, paired, unwrapped
from pyengine.importers.text.tidying import (
    ANY_CASE,
    LONGEST_LINE,
    Line,
    has_figure_word,
    plain_lines,
    squeezed,
    tidy_lines,
)
from pyengine.state.fight import MOST_FIGHTERS

# A fighter has each of these figures once, so a repeat starts the next fighter.
ONCE = {"durability", "initiative"}
MOST_CARD_LINES = 200
MOST_HEADINGS = 6
NAME_WITHIN = 6
ROW_ENTRIES = (
    rf"{LISTS}|attack|weapon|guns?|.*grenades?|sv|worn|notes?|size|morph|body|type|kind|sleeve|move.*|common .*"
    r"|spare .*"
)
OPENERS = ("stress test", "stress", "morph")


@dataclass
class Card:
    # The headings that the card starts with.
    headings: list[Sorted] = field(default_factory=list)
    lines: list[Sorted] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    # The keys in ONCE that were seen since the last section heading.
    seen: set[str] = field(default_factory=set)
    # True from a stat block's first figures to its skills. A heading in that stretch belongs to the page around the
    # box.
    in_box: bool = False
    # Headings of the cards just above that held no fighter. One of them may be this fighter's full name.
    earlier: list[Sorted] = field(default_factory=list)
    # Remarks on the rows and columns that a table skipped here. They are not about this fighter.
    skipped: list[str] = field(default_factory=list)

    @property
    def is_fighter(self) -> bool:
        return self.is_row or notes.makes_a_fighter(self.keys)

    @property
    def is_row(self) -> bool:
        return bool(self.headings) and self.headings[0].kind == "row"

    @property
    def name(self) -> str:
        """The fighter's name: the first heading of the last group.

        A title stands apart, and a role comes below the name.
        """
        last = self.headings[-MOST_HEADINGS:]
        group = max((place for place, line in enumerate(last) if line.after_blank), default=0)
        name = next(filter(None, (notes.name_in(line.text) for line in last[group:] + last[:group][::-1])), "")
        # `TESK — COMBAT PROFILE` says that the figures are `MIRA TESK`'s, even with other headings in between.
        subject = notes.name_in(last[-1].text) if last and notes.is_section(last[-1].text) else ""
        names = [
            name,
            *(notes.name_in(line.text) for line in (self.earlier + last)[::-1] if not notes.is_section(line.text)),
        ]
        words = set(subject.lower().split())
        fitting = [each for each in names if words <= set(each.lower().split())] if subject else [name]
        return max(fitting[:2], key=len, default=subject)

    @property
    def box_name(self) -> str:
        """A stat block's name. The book has it right above the box, but a PDF may give it in the middle."""
        inside = [line.text for line in self.lines[:NAME_WITHIN] if line.kind == "heading" and "," not in line.text]
        above = [line.text for line in self.headings[:-3:-1]]
        return next(filter(None, map(notes.name_in, [*above, *filter(str.istitle, inside)])), "")

    def add(self, line: Sorted) -> None:
        if line.kind in ("heading", "row") and not self.lines:
            self.headings.append(line)
            return
        self.lines.append(line)
        if line.kind == "prose":
            return
        keys = {figure.key for figure in line.figures}
        self.keys |= keys
        self.seen = set() if line.kind == "heading" and not self.in_box else self.seen | (keys & ONCE)
        self.in_box = (self.in_box or blocks.opens(line)) and line.label.lower() != "skills"

    def ends_before(self, line: Sorted) -> bool:
        if line.kind == "heading":
            same_name = squeezed(notes.name_in(line.text)) in ("", squeezed(self.name))
            return bool(self.lines) and not self.in_box and not (same_name and notes.is_section(line.text))
        if line.kind != "figures":
            return line.kind == "row"
        repeats = any(figure.key in self.seen for figure in line.figures)
        return repeats or (blocks.opens(line) and not self.is_preamble)

    @property
    def is_preamble(self) -> bool:
        """Whether the card's few lines introduce a stat block that starts now, as when a GM imitates the book."""
        if not self.lines or len(self.lines) > NAME_WITHIN or any(line.kind == "heading" for line in self.lines):
            return not self.lines
        from_book = any(line.label.lower() in ("threat level", "cost") for line in self.lines)
        return not from_book and "initiative" not in self.keys and (not self.keys or self.lines[-1].kind == "figures")

    def successor(self, line: Sorted) -> "Card":
        """Start the next card at this line.

        Move to it any name and opening entries that were wrongly put on this card.
        """
        card = Card()
        taken: list[Sorted] = []
        while line.kind == "figures" and self.lines and leads_in(self.lines[-1]):
            taken.insert(0, self.lines.pop())
        if line.kind == "figures" and not self.lines:
            taken, self.headings, self.keys = self.headings + taken, [], set()
        card.earlier = [] if self.is_fighter else (self.earlier + self.headings)[-MOST_HEADINGS:]
        for each in taken:
            card.add(each)
        return card


def leads_in(line: Sorted) -> bool:
    return line.kind == "heading" or line.label.lower() in OPENERS


def sorted_lines(lines: list[str], *, cased: bool) -> Iterator[Sorted]:
    for piece in tables_and_text(lines):
        found = spaced.with_rows(tidy_lines(piece)) if isinstance(piece, str) else [piece]
        for _, group in groupby(found, key=type):
            run = list(group)
            yield from (each for each in run if isinstance(each, Sorted))
            for line in unwrapped(list(paired([each for each in run if isinstance(each, Line)])), cased=cased):
                yield from notes.sorted_line(line)


def settled(line: Sorted, card: Card, following: list[Sorted]) -> Sorted:
    """Decide what a line such as `Guard 10` is.

    It is a name if the figures below it cannot belong to the fighter above.
    """
    below = takewhile(lambda each: each.kind not in ("heading", "numbered", "row"), following)
    keys = {figure.key for each in below for figure in each.figures}
    apart = line.after_blank or not card.lines or bool(keys & card.keys)
    starts = notes.makes_a_fighter(keys) and apart and not card.in_box
    if starts and card.headings and not card.lines and not line.after_blank:
        starts = not card.name
    if not starts and (names_a_gun(line.text) or attack_in(line.text)):
        return Sorted("entry", line.text, label="Weapon")
    return replace(line, kind="heading" if starts else "prose")


def cards_in(lines: list[Sorted], headers: list[blocks.Header]) -> Iterator[Card]:
    """Split the lines into cards. Any stat block headers that are met are added to `headers`."""
    card = Card()
    above: list[Sorted] = []
    for place, line in enumerate(lines):
        if line.kind == "skipped":
            card.skipped.append(line.text)
            continue
        if line.kind == "numbered":
            line = settled(line, card, lines[place + 1 : place + 1 + 2 * NAME_WITHIN])
        if line.label.lower() == "threat level":
            headers += filter(None, [blocks.header_above(above)])
        above = [*above[-1:], line]
        if card.ends_before(line):
            following = card.successor(line)
            yield card
            card = following
        card.add(line)
    yield card


def read_row(row: Sorted, lines: list[Sorted]) -> Draft:
    draft = Draft(tables.FORMAT, row.text)
    read_body_words(draft, row.label)
    draft.bodiless |= row.label.lower() == "software"
    draft.give("bot", bool(re.search(r"\b(?:ro)?bots\b", row.label, ANY_CASE)) or None)
    read = morphs.read_morph if re.search("morphs|modules", row.label, ANY_CASE) else read_lines
    read(draft, lines, own_words=True)
    return draft


def belongs_to_row(line: Sorted) -> bool:
    """Whether a line belongs to the table row above it. The book describes all of a table's rows after the last row."""
    return line.kind != "entry" or bool(re.fullmatch(ROW_ENTRIES, line.label, ANY_CASE))


def read_card(card: Card) -> Draft:
    lines = list(takewhile(belongs_to_row, card.lines) if card.is_row else card.lines)[:MOST_CARD_LINES]
    # A heading inside one of the book's boxes belongs to the page, and not to the fighter.
    boxed = [line for line in lines if line.kind != "heading"]
    if card.is_row:
        draft = read_row(card.headings[0], lines)
    elif blocks.is_block(boxed):
        read_lines(draft := Draft(blocks.FORMAT, card.box_name, prints_totals=True), boxed)
        draft.give("size", blocks.size_in(card.headings[-1].text) if card.headings else None)
    elif morphs.is_morph(boxed):
        morphs.read_morph(draft := Draft(morphs.FORMAT, card.box_name), boxed)
    else:
        read_lines(draft := Draft(notes.FORMAT, card.name), card.headings + lines, own_words=True)
    unread.remark_on_unread(draft, card.headings + lines, card.lines[len(lines) :])
    return draft


def drafts_in(cards: Iterable[Card], skipped: list[str]) -> Iterator[Draft]:
    adrift = False
    for card in cards:
        if card.is_fighter:
            draft = read_card(card)
            if adrift and draft.format == morphs.FORMAT:
                draft.name = ""
                draft.remark("The columns are mixed up here, so these figures may belong to any morph near them.")
            yield draft
        elif card.headings or card.lines:
            skipped.append(unread.no_fighter(card.headings + card.lines))
        skipped += card.skipped
        # A morph's price with no health after it: the PDF has put its figures somewhere else.
        adrift = not card.is_fighter and morphs.is_morph(card.lines)


def read_cards(text: str) -> Imported | None:
    if not has_figure_word(text):
        return None
    headers: list[blocks.Header] = []
    lines = plain_lines(text)
    skipped = [
        f"The end of {quoted(line)} was skipped: the line is too long." for line in lines if line[LONGEST_LINE:].strip()
    ]
    cards = cards_in(list(sorted_lines(lines, cased=not text.islower())), headers)
    found = ((draft, len(headers)) for draft in drafts_in(cards, skipped))
    drafts = list(islice(found, MOST_FIGHTERS + 1))
    blocks.match_headers([each for each in drafts if each[0].format == blocks.FORMAT], headers)
    for draft, _ in drafts:
        add_the_books_powers(draft)
    return imported((draft for draft, _ in drafts), skipped)
