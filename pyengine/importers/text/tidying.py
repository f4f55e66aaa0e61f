"""Copied text into plain lines: without typography, markup or a page's furniture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from pyengine.errors import InputError

# Far longer than any paragraph of a stat block. It bounds the work that a line can cause.
LONGEST_LINE = 2000
# Enough for as many stat blocks as a fight has fighters.
MOST_LINES = 25_000
# As a plain number, which spares `re` a slow look-up on each of very many calls.
ANY_CASE = re.IGNORECASE.value
ACRONYMS = ("AI", "AGI", "ALI", "NPC", "TITAN", "II", "III", "IV")
TYPOGRAPHY = (
    (r"\r\n?", "\n"),
    (r"[\v\f\x85\u2028\u2029]", "\n"),
    (r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]", " "),
    (r"&nbsp;", " "),
    (r"\x1b\[[0-9;]{0,20}m", ""),
    (r"[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u2060\ufeff]", ""),
    (r"[\u2010-\u2013\u2212\ufffe]", "-"),
    (r"[·∙●▪◦]", "•"),
)
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
MARKUP = (
    (r"<t[dh]\b[^<>\n]{0,80}>", "\t"),
    (r"<(?:sup|br ?/?)>", " "),
    (r"<[a-z/!][^<>\n]{0,200}>", ""),
    (r"\[([^][\n]{1,80})\]\([^()\n]{1,200}\)", r"\1"),
    (r"[*`\\]", ""),
    (r"_(?:(?<!\w_)|(?!\w))", ""),
    (r"&amp;", "&"),
    (r"▶ ?[0-9]{1,3}", ""),
    (r"  +", " "),
)
BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]")
ITEM = re.compile(r"(?:[^,;•|\t(]++|\([^()]*+\)|\()++")
BULLET = re.compile(r"[ >#]*+(?:[-+•] ++|[0-9]{1,2}[.)] ++)?")
# The chapter's running head, which the PDF glues to the next heading, and a footer with its oddly cased small capitals.
RUNNING_HEAD = re.compile(r"THREATS ?& ?X-RISKS|^[A-Z &-]{4,40}• [a-z]+[A-Z/-].{0,40}$")


@dataclass
class Line:
    text: str
    after_blank: bool = False
    bulleted: bool = False


def plain(text: str) -> str:
    for pattern, replacement in TYPOGRAPHY:
        text = re.sub(pattern, replacement, text)
    for ligature, letters in LIGATURES.items():
        text = text.replace(ligature, letters)
    return re.sub("[⁰¹²³⁴-⁹]+", lambda found: " " + found[0].translate(SUPERSCRIPTS), text)


def tidy_lines(text: str) -> Iterator[Line]:
    """The lines that say something. A PDF's ornaments come out as stray letters."""
    text = plain(text)
    for pattern, replacement in MARKUP:
        text = re.sub(pattern, replacement, text)
    end = 0
    lines = list(islice(re.finditer(r"(?m)^(?=.*?(?:[0-9]|[^\W_]{2})).+", text), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise InputError(f"has more than {MOST_LINES:,} lines of text. Import the part that holds the fighters.")
    for found in lines:
        line = found[0][:LONGEST_LINE]
        line = RUNNING_HEAD.sub("", line) if "X-RISKS" in line or "•" in line else line
        bullet = BULLET.match(line)
        assert bullet
        if words := line[bullet.end() :].strip():
            yield Line(words, found.start() > end + 1, bool(bullet[0].strip(" >#")))
            end = found.end()


def without_brackets(text: str) -> str:
    return BRACKETED.sub(" ", BRACKETED.sub(" ", text)) if "(" in text or "[" in text else text


def listed(text: str) -> list[str]:
    """The items of a list. A comma in brackets is part of its item."""
    return [item.strip() for item in ITEM.findall(text.replace(" / ", ";"))]


def as_name(text: str) -> str:
    """A heading in capitals is not a name in capitals."""
    if not text.isupper():
        return text
    return re.sub(r"[\w’']+", lambda word: word[0] if word[0] in ACRONYMS else word[0].capitalize(), text)


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
