"""Turning copied text into plain lines, without typography, markup, running heads or footers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pyengine.errors import InputError

# Far longer than any paragraph of a stat block. It bounds the work that a line can cause.
LONGEST_LINE = 2000
# Enough for a stat block for every fighter in the largest fight.
MOST_LINES = 25_000
# As a plain number, which spares `re` a slow look-up on each of very many calls.
ANY_CASE = re.IGNORECASE.value
ACRONYMS = ("AI", "AGI", "ALI", "NPC", "TITAN", "SMG", "LMG", "HMG", "EMP", "II", "III", "IV")
TYPOGRAPHY = (
    (r"\r\n?", "\n"),
    (r"[\v\f\x85\u2028\u2029]", "\n"),
    (r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]", " "),
    (r"[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u2060\ufeff]", ""),
    (r"[\u2010-\u2013\u2212\ufffe]", "-"),
    (r"[·∙●▪◦]", "•"),
)
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
# Digits and letters as an East Asian keyboard types them.
FULL_WIDTH = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum()}
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
MARKUP = (
    (r"<(?:sup|br ?/?)>", " "),
    (r"<[a-z/!][^<>\n]{0,200}>", ""),
    (r"\[([^][\n]{1,80})\]\([^()\n]{1,200}\)", r"\1"),
    (r"[*`\\]", ""),
    (r"_(?:(?<!\w_)|(?!\w))", ""),
    (r"&amp;", "&"),
    (r"▶ ?[0-9]{1,3}", ""),
    (r"  +", " "),
)
SIGNS_OF_MARKUP = (*"<[*`\\_&▶", "  ")
SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
DIGIT = re.compile("[0-9]")
SAYS_SOMETHING = re.compile(r"[0-9]|[^\W_]{2}|[^\W\x00-\u2e7f]")
BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]")
ITEM = re.compile(r"(?:[^,;•|\t(]++|\([^()]*+\)|\()++")
BULLET = re.compile(r"[ >#]*+(?:[-+•] ++|[0-9]{1,2}[.)] ++)?")
# The chapter's running head, which the PDF glues to the next heading, and the footer, whose small capitals come out
# oddly.
RUNNING_HEAD = re.compile(r"THREATS ?& ?X-RISKS|^[A-Z &-]{4,40}• [a-z]+[A-Z/-].{0,40}$")


@dataclass(slots=True)
class Line:
    text: str
    after_blank: bool = False
    bulleted: bool = False


def plain(text: str) -> str:
    text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", text.replace("&nbsp;", " "))
    # The set of distinct characters shows which of the slow passes over the whole text are needed.
    odd = "".join(set(text))
    for pattern, replacement in TYPOGRAPHY:
        text = re.sub(pattern, replacement, text) if re.search(pattern, odd) else text
    text = text.translate(FULL_WIDTH) if re.search("[\uff10-\uff5a]", odd) else text
    for ligature, letters in LIGATURES.items():
        text = text.replace(ligature, letters)
    return (
        SUPERSCRIPT.sub(lambda found: " " + found[0].translate(SUPERSCRIPTS), text) if SUPERSCRIPT.search(odd) else text
    )


def plain_lines(text: str) -> list[str]:
    """The lines with plain typography, keeping every space, quote and separator. An HTML cell starts with a tab."""
    text = re.sub(r"\n\n\n+", "\n\n", re.sub(r"<t[dh]\b[^<>\n]{0,80}>", "\t", plain(text)))
    lines = text.split("\n")
    if len(lines) - lines.count("") > MOST_LINES:
        raise InputError(f"has more than {MOST_LINES:,} lines of text. Import the part that holds the fighters.")
    return lines


def has_markup(text: str) -> bool:
    return any(map(text.__contains__, SIGNS_OF_MARKUP))


def without_markup(text: str) -> str:
    for pattern, replacement in MARKUP if has_markup(text) else ():
        text = re.sub(pattern, replacement, text)
    return text


def tidy_lines(text: str) -> Iterator[Line]:
    """The lines that have real words or figures. Stray letters, which are a PDF's ornaments, are dropped."""
    after_blank = False
    for whole in without_markup(text).split("\n"):
        line = whole[:LONGEST_LINE] if SAYS_SOMETHING.search(whole) else ""
        line = RUNNING_HEAD.sub("", line) if "X-RISKS" in line or "•" in line else line
        bullet = BULLET.match(line)
        assert bullet
        words = line[bullet.end() :].strip()
        # A spreadsheet pads a title out to the table's width.
        words = words.rstrip(",; ") if words.endswith((",,", ";;")) else words
        if words.startswith("|"):
            # A Markdown table that is not a list of fighters may still have a figure on each row.
            words = "\t".join(cell.strip() for cell in words.split("|")).strip()
        if words:
            yield Line(words, after_blank, bool(bullet[0].strip(" >#")))
        after_blank = not words


def has_figure_word(text: str) -> bool:
    """A quick test, which most lines fail, of whether a line may name one of the figures that make a fighter."""
    text = text.lower()
    return "dur" in text or "fray" in text or "melee" in text or "ini" in text or "som" in text or "total" in text


def without_brackets(text: str) -> str:
    return BRACKETED.sub(" ", BRACKETED.sub(" ", text)) if "(" in text or "[" in text else text


def listed(text: str) -> list[str]:
    """The items of a list. A comma in brackets is part of its item."""
    return [item.strip() for item in ITEM.findall(text.replace(" / ", ";"))]


def as_name(text: str) -> str:
    """A name in title case, if it was written in capitals. Acronyms are kept."""
    if not text.isupper():
        return text
    return re.sub(r"[\w’']+", lambda word: word[0] if word[0] in ACRONYMS else word[0].capitalize(), text)


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
