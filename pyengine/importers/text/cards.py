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
from pyengine.importers.text.tidying import ANY_CASE, squeezed, tidy_lines
from pyengine.state.fight import MOST_FIGHTERS

# A fighter has each of these once, so a second starts the next fighter.
ONCE = {"durability", "initiative"}
COMBAT = {"fray", "melee", "initiative", "armor"}
MOST_CARD_LINES = 200
MOST_HEADINGS = 5
NAME_WITHIN = 6
ROW_ENTRIES = rf"{LISTS}|attack|weapon|notes?|size|morph|movement.*|common .*"
OPENERS = ("stress test", "stress", "morph")


@dataclass
class Card:
    # The headings that the card starts with.
    headings: list[Sorted] = field(default_factory=list)
    lines: list[Sorted] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    # Those of ONCE since the last section heading.
    seen: set[str] = field(default_factory=set)
    # From a stat block's first figures to its skills. What looks like a heading there is the page's.
    in_box: bool = False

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
        """The book has a name right above its box, but a PDF may give it in the middle."""
        inside = [line.text for line in self.lines[:NAME_WITHIN] if line.kind == "heading" and "," not in line.text]
        above = [line.text for line in self.headings[:-3:-1]]
        return next(filter(None, map(notes.name_in, [*above, *filter(str.istitle, inside)])), "")

    def add(self, line: Sorted) -> None:
        if line.kind in ("heading", "row") and not self.lines:
            self.headings = [*self.headings[-MOST_HEADINGS:], line]
            return
        self.lines += [line] * (len(self.lines) < MOST_CARD_LINES)
        keys = {figure.key for figure in line.figures}
        self.keys |= keys
        self.seen = set() if line.kind == "heading" and not self.in_box else self.seen | (keys & ONCE)
        self.in_box = (self.in_box or blocks.opens(line)) and line.label.lower() != "skills"

    def ends_before(self, line: Sorted) -> bool:
        if line.kind == "heading":
            same_name = squeezed(notes.name_in(line.text)) in ("", squeezed(self.name))
            return bool(self.lines) and not self.in_box and not (same_name and notes.is_section(line.text))
        repeats = any(figure.key in self.seen for figure in line.figures)
        return line.kind == "row" or repeats or (blocks.opens(line) and not self.is_preamble)

    @property
    def is_preamble(self) -> bool:
        """Whether a box that opens now goes with these few lines, as when a GM writes in the book's form."""
        if not self.lines or len(self.lines) > NAME_WITHIN or any(line.kind == "heading" for line in self.lines):
            return not self.lines
        from_book = any(line.label.lower() in ("threat level", "cost") for line in self.lines)
        return not from_book and "initiative" not in self.keys and (not self.keys or self.lines[-1].kind == "figures")

    def successor(self, line: Sorted) -> "Card":
        """The card that starts at this line, with the name and opening entries that were taken for this card's."""
        card = Card()
        taken: list[Sorted] = []
        while line.kind == "figures" and self.lines and leads_in(self.lines[-1]):
            taken.insert(0, self.lines.pop())
        if line.kind == "figures" and not self.lines:
            taken, self.keys = self.headings + taken, set()
        for each in taken:
            card.add(each)
        return card


def leads_in(line: Sorted) -> bool:
    return line.kind == "heading" or line.label.lower() in OPENERS


def sorted_lines(text: str) -> Iterator[Sorted]:
    lines = list(paired(list(tables.spelled_out(tidy_lines(text)))))
    for line in unwrapped(lines, cased=not text.islower()):
        if line.text.startswith(tables.ROW):
            _, title, name = line.text.split(tables.ROW)[:3]
            yield Sorted("row", name, label=title)
        else:
            yield from notes.sorted_line(line)


def cards_in(lines: Iterable[Sorted], headers: list[blocks.Header]) -> Iterator[Card]:
    """The headers of stat blocks are added to `headers` as they go by."""
    card = Card()
    above: list[Sorted] = []
    for line in lines:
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
    # Descriptions of all the rows come after the last.
    own = list(takewhile(lambda line: line.kind != "entry" or re.fullmatch(ROW_ENTRIES, line.label, ANY_CASE), lines))
    read_lines(draft, own)
    if re.search("morphs|modules", row.label, ANY_CASE):
        morphs.read_morph(draft, own)
    return draft


def read_card(card: Card) -> Draft:
    if card.headings and card.headings[0].kind == "row":
        return read_row(card.headings[0], card.lines)
    # Headings in the book's boxes are the page's, and say nothing of the fighter.
    boxed = [line for line in card.lines if line.kind != "heading"]
    if blocks.is_block(boxed):
        read_lines(draft := Draft(blocks.FORMAT, card.box_name), boxed)
        draft.give("size", blocks.size_in(card.headings[-1].text) if card.headings else None)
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
    if not re.search(r"(?:dur|durability|fray|melee|init|initiative)\b", text.lower()):
        return None
    headers: list[blocks.Header] = []
    found = ((draft, len(headers)) for draft in drafts_in(cards_in(sorted_lines(text), headers)))
    drafts = list(islice(found, MOST_FIGHTERS + 1))
    blocks.match_headers([each for each in drafts if each[0].format == blocks.FORMAT], headers)
    return imported(draft for draft, _ in drafts)
