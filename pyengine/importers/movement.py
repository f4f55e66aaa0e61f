"""Movement Rates, as sources write them."""

import re

from pyengine.book.movement import FILLER, TYPES_BY_WORD, as_text, gaits_in
from pyengine.parsing.spelling import folded
from pyengine.state.gaits import Gaits, joined

LABELS = r"move(?:ment)? ?(?:rates?)?"
WAY = rf"\b(?:{'|'.join(TYPES_BY_WORD).replace('-', '|')})\b"
FIGURES = r"[0-9]{1,2} ?m? ?/ ?[0-9]{1,3}(?![0-9/])(?: ?m\b)?\)?"
NAMED = rf"{WAY}(?:[ /(),:]|{WAY}|very|slow|medium|fast){{0,16}}{FIGURES}"
# A rate among other things, as in `DUR 30, Move 4/20` or `Fray 40; Walker 2/8, Winged 8/32`.
RATES = re.compile(
    rf"(?:\b(?:{LABELS}|speed)[ \t:=]+(?P<first>{NAMED}|(?:[a-z]+ )?{FIGURES}(?: \({WAY}\))?"
    rf"|(?<=: )[a-z]+(?= ?(?:$|[,;•])))|(?={NAMED}))"
    rf"(?P<more>(?:(?:[,;• ]|or|and){{0,5}}{NAMED})*)",
    re.IGNORECASE,
)
HOW_TO_WRITE = "so it counts as not given. Write it like Walker 4/20, Winged 8/32."


def unreadable(text: str | None) -> str:
    """The warning for a rate that is given, but cannot be read."""
    return f"The movement “{text}” cannot be read, {HOW_TO_WRITE}" if text and not gaits_in(text) else ""


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|[0-9]+", folded(text)))


def says_more(text: str, gaits: Gaits) -> bool:
    """Whether the text has more in it than these rates, such as a condition."""
    names = (word for word, kind in TYPES_BY_WORD.items() if any(kind == each.type for each in gaits))
    return bool(words_of(text) - words_of(" ".join((as_text(gaits), *names, *FILLER, "thrust vector"))))


def rate_in(texts: list[str]) -> tuple[str, list[str]]:
    """The rate that a fighter's entries add up to, and remarks on it. A later entry can only add a way of moving."""
    # The book has `None` for what is fixed in place.
    texts = ["Immobile" if folded(text) == "none" else text for text in texts]
    gaits: Gaits = ()
    for text in texts:
        gaits = joined(gaits, gaits_in(text)) if gaits else gaits_in(text)
    if not gaits:
        return ", ".join(texts), [unreadable(", ".join(texts))]
    rate = as_text(gaits)
    return rate, [f"The movement “{text}” says more than was read: {rate}." for text in texts if says_more(text, gaits)]
