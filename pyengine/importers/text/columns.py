"""What a table's column holds, going by its heading, and the figures in a cell of it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pyengine.importers.skills import is_the_books, skill_id, skill_key
from pyengine.importers.text.figures import APTITUDES, BY_LABEL, FIGURE, Figure, armor_in_words, figures_in
from pyengine.importers.text.tidying import ANY_CASE, squeezed

Holds = Literal[
    "name", "figures", "weapon", "dice", "skill", "detail", "grenades", "spares", "stress", "entry", "nothing"
]
OF_A_WEAPON = r"(?:(?:weapon|attack|melee|ranged|gun)[0-9]?)"
HEADINGS: dict[Holds, str] = {
    "name": r"(?:npc|pc|character|fighter|char)?names?",
    "weapon": r"ranged|(?:melee|ranged|main|primary|secondary|second|other|offhand)?"
    r"(?:(?:weapon|attack)s?|gun|firearm|sidearm)[0-9]?(?:name)?",
    "dice": rf"{OF_A_WEAPON}?(?:dv|damage|dmg|damagevalue)[0-9]?",
    "skill": rf"{OF_A_WEAPON}?(?:skill|tohit)[0-9]?",
    "detail": r"(?:weapon|gun)?(?:(?:firing|fire)?modes?|range"
    r"|(?:ammo|ammunition)(?:type)?|loaded|magazine|capacity|rounds)[0-9]?",
    "spares": r"(?:spare|extra)(?:ammo|rounds|mags|magazines|clips)|mags|magazines|reloads",
    "stress": r"sv|stressvalue|stresstest",
    "entry": r"ware|implants|augmentations|traits|skills|gear|equipment|grenades|notes?"
    r"|morph|body|type|kind|sleeve|size|move(?:ment)?(?:rates?)?|speed",
    "grenades": r"\w+grenades",
}
# Words that do not change which figure is meant, as in `Max DUR`, `Melee skill` or `Armor (E/K)`.
PADDING = r"\b(?:max(?:imum)?|total|skill|score|pool|e ?/ ?k|energy ?/ ?kinetic)\b"
ARMOR_PART = r"(?:armou?r|av)(e|k|en|kin|energy|kinetic)|(e|k|en|kin|energy|kinetic)(?:armou?r|av)|(energy|kinetic)"
# Without one of these, a table is not about fighters.
CORE = {"durability", "melee", "fray", "initiative"}
LONGEST_HEADING = 60
# What people write for a figure that they do not have.
BLANK = re.compile(r"|[-—?]|n/?a|none|null|nan|tbd", ANY_CASE)
# A spreadsheet may write 45 as 45.00 or 45,0. But 1.000 may be a thousand.
NEEDLESS_DECIMALS = re.compile(r"(?<=[0-9])[.,](?:0{1,2}|0{4,})\b|(?<=[0-9]{2})\.000\b")


@dataclass(frozen=True)
class Column:
    heading: str
    holds: Holds
    # For a column of figures, the fighter's key for each figure. `WT/DUR/DR` has three.
    keys: tuple[str, ...] = ()

    @property
    def is_core(self) -> bool:
        return not CORE.isdisjoint(self.keys)


def key_of(label: str) -> str | None:
    if part := re.fullmatch(ARMOR_PART, squeezed(label)):
        return "armor.energy" if part[part.lastindex or 0].startswith("e") else "armor.kinetic"
    if is_the_books(skill := skill_id(label)) and (":" in skill or not re.search("[(:]", label)):
        return skill_key(skill)
    # As in `Durability (DUR)`.
    keys = {BY_LABEL.get(squeezed(each)) for each in label.split("(") if squeezed(each)}
    return keys.pop() if len(keys) == 1 else None


@lru_cache(maxsize=256)
def column_under(heading: str) -> Column:
    if len(heading) > LONGEST_HEADING:
        return Column(heading, "nothing")
    keys = [key_of(label) for label in re.sub(PADDING, "", heading.lower()).split("/")]
    if None not in keys:
        return Column(heading, "figures", tuple(key or "" for key in keys))
    found = (holds for holds, pattern in HEADINGS.items() if re.fullmatch(pattern, squeezed(heading)))
    return Column(heading, next(found, "nothing"))


def starts_with_number(cell: str) -> bool:
    return bool(re.match(r"['+-]?[0-9]", cell))


def figures_of(column: Column, cell: str) -> list[Figure] | None:
    """The figures in a cell, or None if any of it is unclear, as `45.5`, `30-40` or a date is."""
    cell, keys = NEEDLESS_DECIMALS.sub("", cell).removeprefix("'"), column.keys
    if keys == ("armor",) and (in_words := armor_in_words(f"armor: {cell}")):
        return [in_words]
    # Parse the cell under a label with the same grammar. An aptitude may be followed by its check, and a pool by its
    # maximum.
    label = keys[0].removeprefix("pools.") if keys[0] in APTITUDES or keys[0].startswith("pools.") else "dur"
    found = FIGURE.match(text := f"{'/'.join([label] * len(keys))}: {cell}")
    if not found or not re.fullmatch(r"| ?\(.*\)| [^\W\d][^0-9]*", text[found.end() :]):
        return None
    figures = figures_in(found[0])
    if len(figures) != len(keys) or (found["second"] and label not in APTITUDES):
        return None
    return [Figure(key, figure.values) for key, figure in zip(keys, figures, strict=True)]
