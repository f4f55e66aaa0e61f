"""The rulebook's morph entries. They give a bare body: no ego, and no ware in the figures."""

import re

from pyengine.importers.draft import ARMOR_PARTS, Draft
from pyengine.importers.text.attacks import Attack, melee_weapon
from pyengine.importers.text.lines import Sorted
from pyengine.importers.text.tidying import ANY_CASE, listed
from pyengine.importers.ware import bonus

FORMAT = "Rulebook morph"


def is_price(line: Sorted) -> bool:
    return line.label.lower() == "cost" and bool(re.match("[0-9]+ ?MP", line.text, ANY_CASE))


def is_morph(lines: list[Sorted]) -> bool:
    """The price comes first, where a GM's notes on a character's morph have it anywhere."""
    stated = [line for line in lines if line.kind in ("entry", "figures")]
    return bool(stated) and is_price(stated[0])


def read_note(draft: Draft, note: str) -> None:
    if frame := re.search(r"frame \(armor ([0-9]{1,3})/([0-9]{1,3})\)", note, ANY_CASE):
        # Armor that is given is final, so any that ware adds goes in here.
        for part, value in zip(ARMOR_PARTS, frame.groups(), strict=True):
            draft.give(f"armor.{part}", int(value) + bonus(draft.ware, part))
    elif reach := re.fullmatch(r"reach \(\+([0-9]{1,2})\)", note, ANY_CASE):
        draft.give("reach", int(reach[1]))
    elif attack := re.fullmatch(r"([\w /]{1,40}) \(use (athletics|melee), (.*)\)", note, ANY_CASE):
        draft.weapons.append(melee_weapon(draft, Attack(attack[1], attack[2].lower(), attack[3]), ""))


def read_morph(draft: Draft, lines: list[Sorted]) -> None:
    """Add what only a morph has to a draft that has read these lines."""
    for line in lines:
        for note in listed(line.text) if line.label.lower() == "notes" else ():
            read_note(draft, note)
    for weapon in draft.weapons:
        if weapon.pop("printed", False):
            weapon["natural"] = True
