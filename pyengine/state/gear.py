"""Whether ware or armor counts on top of a fighter's given figures, or is taken to be included in them."""

from collections.abc import Iterable

from pyengine.book.catalogue import ARMOR, WARE
from pyengine.state.fighter import Fighter
from pyengine.state.gaits import given_gaits
from pyengine.state.sheet import POOLS, ware_level

ON_ATTACKS = ("melee_d6", "melee_d10", "swarm_d6", "piercing")


def gear_of(owner: Fighter) -> list[str]:
    """The ids of the ware and armor that the sheet lists."""
    return [*(ware_level(entry)[0] for entry in owner.sheet.ware), *owner.sheet.worn]


def bears_on_given(owner: Fighter, gear: str) -> bool:
    """Whether this gear changes a figure that was given, and that would not follow by itself."""
    sheet, item = owner.sheet, WARE.get(gear) or ARMOR.get(gear)

    def is_given(effect: str) -> bool:
        if effect in ON_ATTACKS:
            return any(each.printed for each in owner.ready_weapons)
        if effect in POOLS:
            return effect in sheet.pools or not sheet.morph
        return effect in sheet.armor or effect in sheet.skills or getattr(sheet, effect, None) is not None

    return item is not None and (any(map(is_given, item.effects)) or (item.moves and bool(given_gaits(sheet))))


def marking(owner: Fighter, new_gear: Iterable[str]) -> tuple[str, ...]:
    """The sheet's `added`, once this gear is new to it."""
    return tuple(dict.fromkeys((*owner.sheet.added, *(each for each in new_gear if bears_on_given(owner, each)))))
