"""Labelled figures in a line, such as `WT: 7 • DUR: 35` or `SOM 15/45`."""

import re
from dataclasses import dataclass

from pyengine.importers.armor import ARMOR_PARTS
from pyengine.importers.draft import Draft, key_label
from pyengine.importers.text.tidying import ANY_CASE, squeezed
from pyengine.state.stats import CHECKED

APTITUDES = ("cog", "int", "ref", "sav", "som", "wil")
# The fighter's key for each label. The last few labels are recognized but not used.
KEYS = {
    **dict.fromkeys(("durability", "dur"), "durability"),
    **dict.fromkeys(("wound threshold", "wt"), "wound_threshold"),
    **dict.fromkeys(("death rating", "dr"), "death_rating"),
    **dict.fromkeys(("initiative", "init", "ini"), "initiative"),
    **dict.fromkeys(("armor value", "armor rating", "armor", "armour", "av"), "armor"),
    **dict.fromkeys(("threat pool", "threat", "tp"), "pools.threat"),
    **{pool: f"pools.{pool}" for pool in ("vigor", "flex", "moxie", "insight")},
    "ego flex": "ego_flex",
    **{skill: f"skills.{skill}" for skill in ("athletics", "guns", "infiltrate", "perceive", "provoke")},
    **dict.fromkeys(("free fall", "freefall", "free-fall"), "skills.free-fall"),
    "medicine: paramedic": "skills.medicine:paramedic",
    **{f"{aptitude} check": f"{aptitude}_check" for aptitude in CHECKED},
    **{name: name for name in ("melee", "fray", *APTITUDES)},
    **dict.fromkeys(("tt", "luc", "ir"), ""),
}
BY_LABEL = {squeezed(label): key for label, key in KEYS.items()}
LABEL = "|".join(sorted(KEYS, key=len, reverse=True))
NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}(?![0-9]))|[0-9]{1,6}"
# A dash by itself means none. Before a number, it is a separator like a colon.
DASH = r"[—-](?= ?(?:$|[•,;|/\t]|\w+:))"
FIGURE = re.compile(
    rf"\b(?P<labels>(?:{LABEL})(?: ?/ ?(?:{LABEL})){{0,5}})\b(?: \((?:e/k|energy/kinetic)\))?"
    r"(?P<colon>[ \t]*+(?:[:=◈◆]|[—-] (?=[0-9]))|)[ \t]*+"
    rf"(?P<values>(?>[-+]?(?:{NUMBER})|{DASH})(?: ?/ ?(?>\+?(?:{NUMBER})|{DASH})){{0,5}}+)"
    r"(?![0-9+]|d[0-9]|[-.][0-9])%?"
    r"(?: ?(?:[↑↓→]|->) ?(?P<changed>[0-9]{1,6}))?"
    r"(?:[ \t](?P<second>[0-9]{1,3})\b(?P<third>[ \t][0-9])?| ?\((?P<bracketed>[0-9]{1,3})\))?",
    ANY_CASE,
)
SENTENCE_GOES_ON = re.compile(r" *(?:and|or|to|is|of|for|in|per|with|points?)\b", ANY_CASE)
HIGHEST_APTITUDE = 40


@dataclass(frozen=True)
class Figure:
    key: str
    # The numbers as written: `4`, `10` for armor, or an aptitude and its check.
    values: tuple[str, ...]


def inside_brackets(text: str, place: int) -> bool:
    return text.count("(", 0, place) > text.count(")", 0, place)


def stands_alone(text: str, found: re.Match[str]) -> bool:
    """Whether a match is a figure: not in brackets, in a longer label such as Mesh Armor, or starting a sentence."""
    if found["third"] or inside_brackets(text, found.start()):
        return False
    if not found["colon"] and SENTENCE_GOES_ON.match(text, found.end()):
        return False
    before = text[max(0, found.start() - 60) : found.start()].rstrip(" ")
    if before.endswith("\t"):
        # In a table of skills, an aptitude follows a skill's name.
        return not (before[-2:-1].isalpha() and squeezed(found["labels"]) in APTITUDES)
    # Words after a figure describe it, and the next figure may follow them.
    return not before[-1:].isalpha() or bool(re.search(r"[0-9][^•,;|]*$", before))


def figures_in(text: str) -> list[Figure]:
    in_words = armor_in_words(text)
    figures = [in_words] if in_words else []
    for found in FIGURE.finditer(text):
        if not stands_alone(text, found) or (in_words and found.start() == 0):
            continue
        keys = [BY_LABEL.get(squeezed(label), "") for label in found["labels"].split("/")]
        values = [found["changed"]] if found["changed"] else found["values"].replace(",", "").split("/")
        values = [value.strip() for value in values]
        if len(keys) == len(values) > 1:
            figures += (Figure(key, (value,)) for key, value in zip(keys, values, strict=True))
        elif len(keys) == 1:
            extra = found["second"] or found["bracketed"]
            takes_extra = keys[0] in APTITUDES or (keys[0].startswith("pools.") and found["bracketed"])
            figures.append(Figure(keys[0], (*values, extra) if extra and takes_extra else tuple(values)))
    return figures


def give_once(draft: Draft, key: str, value: int) -> None:
    if draft.figures.setdefault(key, value) != value:
        armor = " armor" if key.startswith("armor") else ""
        draft.remark(f"A second {key_label(key.rpartition('.')[2])}{armor}, {value}, was skipped.")


def read_armor(draft: Draft, values: tuple[str, ...]) -> None:
    values = ("0", "0") if values in (("—",), ("-",), ("0",)) else values
    if len(values) == len(ARMOR_PARTS) and all(map(str.isdigit, values)):
        for part, value in zip(ARMOR_PARTS, values, strict=True):
            give_once(draft, f"armor.{part}", int(value))
    elif not draft.bodiless:
        draft.remark(f"Armor {'/'.join(values)} was skipped: it is not a total for energy/kinetic.")


def armor_in_words(text: str) -> Figure | None:
    """Read `Armor: 6 energy, 8 kinetic` or `Armor: kinetic 8, energy 6`."""
    if "kinetic" not in text.lower():
        return None
    for shape in (r"([0-9]{{1,3}}) ?{}", r"{}:? ?([0-9]{{1,3}})"):
        listing = re.match(rf"(?:armou?r|av):? ?(?:{shape.format('(?:energy|kinetic)')}[ ,;/•]*){{2}}", text, ANY_CASE)
        found = [re.search(shape.format(part), listing[0], ANY_CASE) for part in ARMOR_PARTS] if listing else []
        if found and all(found):
            return Figure("armor", tuple(each[1] for each in found if each))
    return None


def read_aptitude(draft: Draft, name: str, values: tuple[str, ...]) -> None:
    if not all(map(str.isdigit, values)):
        return
    if int(values[0]) > HIGHEST_APTITUDE:
        draft.remark(f"{name.upper()} {values[0]} was skipped: it is too high for an aptitude, and may be a check.")
        return
    give_once(draft, name, int(values[0]))
    # The second figure is the check only if it is well above the first. Otherwise it is the aptitude with a bonus.
    if len(values) == 2 and name in CHECKED and int(values[1]) >= 2 * int(values[0]):
        draft.give(f"{name}_check", int(values[1]))


def read_figure(draft: Draft, figure: Figure) -> None:
    key, values = figure.key, figure.values
    if key == "armor":
        read_armor(draft, values)
    elif key in APTITUDES:
        read_aptitude(draft, key, values)
    elif not key or values[0] in ("—", "-"):
        # Only a swarm has a dash for its Wound Threshold.
        draft.give("swarm", key == "wound_threshold" or None)
    elif (values[0].isdigit() or key == "initiative") and (len(values) == 1 or is_pool(key, values)):
        # A pool's second figure is its size with ware, or its maximum.
        give_once(draft, key, int(values[-1]))
    else:
        draft.remark(f"{key.rpartition('.')[2].replace('_', ' ').title()} {'/'.join(values)} is unclear: skipped.")


def is_pool(key: str, values: tuple[str, ...]) -> bool:
    return key.startswith("pools.") and len(values) == 2 and values[1].isdigit()
