"""A stat block's powers: the ones that it names, and the ones that the book's threat of the same name has."""

from pyengine.book.catalogue import WARE
from pyengine.book.threats import THREATS
from pyengine.importers.draft import Draft
from pyengine.importers.ware import bonus, stem, ware_named
from pyengine.parsing.reading import Json

# Labels in stat blocks that differ from the power's name.
LABELS = {"lubrication": "lubricated", "corrosive coating/spit": "corrosive-coating"}
TOLD_IN_WORDS = ("blunt", "crushing", "converts", "per-turn")
POWER_IDS = {name for name, item in WARE.items() if item.group == "power"}
# If several threats share a name, as the snappers do, the first is the one that the book prints.
BY_NAME = {stem(each.fighter["name"]): each.fighter for each in reversed(THREATS.values()) if not each.ours}


def power_named(label: str) -> str | None:
    return LABELS.get(label.lower()) or next(iter(POWER_IDS & ware_named(label).keys()), None)


def read_power(draft: Draft, label: str) -> bool:
    """Add the power that the label names. Returns whether there is one."""
    if power := power_named(label):
        draft.ware[power] = 1
    return bool(power)


def add_what_the_text_implies(draft: Draft, book: Json) -> None:
    """Copy from the book's threat what its stat block has only in prose: attack traits, and what a sleight adds."""
    traits = {each["name"]: each.get("traits", ()) for each in book.get("weapons", ()) if isinstance(each, dict)}
    for weapon in draft.weapons:
        if told := [each for each in traits.get(weapon.get("name"), ()) if each in TOLD_IN_WORDS]:
            weapon["traits"] = list(dict.fromkeys((*weapon.get("traits", ()), *told)))
    for skill, total in book["skills"].items():
        printed = draft.figures.get(f"skills.{skill}")
        if printed is not None and printed + bonus(draft.ware, skill) == total:
            draft.figures[f"skills.{skill}"] = total


def add_the_books_powers(draft: Draft) -> None:
    """Add the powers that the book gives only in a threat's description.

    The name and the Durability must both match.
    """
    book = BY_NAME.get(stem(draft.name), {})
    is_the_books = "durability" in book and book["durability"] == draft.figures.get("durability")
    draft.ware |= {each: 1 for each in book.get("ware", ()) if is_the_books and each in POWER_IDS}
    if is_the_books:
        add_what_the_text_implies(draft, book)
    if powers := [WARE[each].name for each in draft.ware if each in POWER_IDS]:
        whose = f"Those of the book’s {book['name']}" if is_the_books else "Read by name alone, so as in the book"
        draft.remark(f"Powers: {', '.join(powers)}. {whose}.")
