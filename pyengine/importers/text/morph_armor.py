"""A morph's armor: the frame or hide in its Notes, and what its Ware adds."""

import re

from pyengine.importers.armor import ARMOR_PARTS, FRAMES, RATING
from pyengine.importers.draft import Draft
from pyengine.importers.skips import quoted
from pyengine.importers.text.attacks import DICE
from pyengine.importers.text.tidying import without_brackets
from pyengine.importers.ware import bonus, ware_named

Rating = tuple[int, ...]
FRAME = re.compile(rf"\b({'|'.join(FRAMES)}) frame\b")
ARMOR_WORD = r"\b(?:armou?r|av|frame)\b"
IS_TOTAL = r"(?<!not )(?<!before )\b(?:total|in all|includ\w+|incl|counting|incorporated)\b"
SOMETIMES = r"\b(?:when|while|if|against|vs|some|may|can|optional\w*|variants?)\b"


def added_by(ware: str) -> Rating | None:
    """The armor that a piece of ware adds: the rating printed with it, or else the book's."""
    printed = RATING.search(ware)
    if printed and ("+" in printed[0] or re.search(ARMOR_WORD, ware.lower())):
        return int(printed[1]), int(printed[2])
    rating = tuple(bonus(ware_named(ware), part) for part in ARMOR_PARTS)
    return rating if any(rating) else None


def summed(*ratings: Rating) -> Rating:
    return tuple(map(sum, zip((0, 0), *ratings, strict=True)))


def tells_of_armor(item: str, *, after_armor: bool) -> bool:
    item = item.lower()
    rated = RATING.search(item)
    if re.search(DICE, item) or re.search(SOMETIMES, without_brackets(item)):
        return False
    return bool(FRAME.search(item) or (rated and (re.search(ARMOR_WORD, item) or (after_armor and not rated.start()))))


def rating_in(draft: Draft, text: str, ware: list[str]) -> Rating:
    """The body's total armor.

    A printed rating is the frame's alone, unless its words or its value show that it includes ware.
    """
    plates = {without_brackets(item).strip().lower(): rating for item in ware if (rating := added_by(item))}
    # Pair each rating with the words of its own clause, which say when it applies.
    clauses = re.split(r"[;,]|\((?=[^()]*[0-9])", text)
    found = [((int(each[1]), int(each[2])), words) for words in clauses for each in RATING.finditer(words)]
    frame = FRAME.search(text)
    base = FRAMES[frame[1]] if frame else found[0][0] if found else (0, 0)
    sums = [summed(base, each) for each in (summed(*plates.values()), *plates.values())] if plates else []
    totals = [
        rating
        for rating, words in found
        if not re.search(SOMETIMES, words)
        and (rating in sums or re.search(IS_TOTAL, words) or any(f"with {name}" in words for name in plates))
    ]
    whole = totals[-1] if totals else summed(found[0][0] if found else base, *plates.values())
    for rating, words in found[1:]:
        if rating != whole:
            draft.unread.append(quoted(words.strip(" )")))
    if totals and sums and whole != sums[0] and whole in sums:
        draft.remark(f"Its armor is as printed. With all its ware it would be {sums[0][0]}/{sums[0][1]}.")
    return whole


def read_armor(draft: Draft, notes: list[str], ware: list[str]) -> list[str]:
    """Read a morph's armor. Returns the items of its Notes that were about armor."""
    told: list[str] = []
    for item in notes:
        told += [item] if tells_of_armor(item, after_armor=bool(told)) else []
    if told or any(map(added_by, ware)):
        for part, value in zip(ARMOR_PARTS, rating_in(draft, "; ".join(told).lower(), ware), strict=True):
            draft.give(f"armor.{part}", value)
    return told
