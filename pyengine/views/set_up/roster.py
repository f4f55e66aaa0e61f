"""The GM's own fighters and weapons. The page stores them, and makes the changes that are described here."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from pyengine.book.weapons import Weapon, weapon
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, any_object, key, list_of, plain, shown
from pyengine.replies.fights import Intent, Listing, RosterRows
from pyengine.state.between import free_name, healed, is_hurt
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.menus import change, keeping, sharing
from pyengine.views.set_up.book import fighter_hint, weapon_hint
from pyengine.wording import phrases

T = TypeVar("T")
MOST_KEPT = 5000


def by_name(stored: object) -> dict[str, Json]:
    return {str(each.get("name")): each for each in list_of(any_object, MOST_KEPT)(stored)}


@dataclass(frozen=True, kw_only=True)
class Roster:
    """As stored. Every key press in a form sends it, so an entry is read only when it is needed."""

    fighters: dict[str, Json] = key(by_name, {})
    weapons: dict[str, Json] = key(by_name, {})

    def fighter(self, name: object) -> Fighter:
        return fighter(stored_as(name, self.fighters))

    def weapon(self, name: object) -> Weapon:
        return weapon(stored_as(name, self.weapons))


def stored_as(name: object, stored: dict[str, Json]) -> Json:
    if not isinstance(name, str) or name not in stored:
        raise InputError(f"The roster no longer has {shown(name)}.")
    return stored[name]


def readable(read: Callable[[object], T], stored: dict[str, Json]) -> Iterator[T]:
    """Without what is damaged, which the Roster tab sets aside."""
    for data in stored.values():
        with suppress(InputError):
            yield read(data)


def name_taken(name: str, *path: str | int) -> InputError:
    return InputError(f"must be unique, and the roster already has {shown(name)}", *path, "name")


def as_object(given: Weapon | str | Json) -> Json:
    """A weapon in the form that a field can reach into."""
    data = plain(given)
    return {"id": data} if isinstance(data, str) else dict(data)


def hurt_text(kept: Fighter) -> str:
    if not is_hurt(kept):
        return ""
    harm = [f"{kept.status.damage} damage"] * bool(kept.status.damage) + [
        phrases.counted(kept.status.wounds, "wound")
    ] * bool(kept.status.wounds)
    return "dead" if kept.has(Condition.DEAD) else ", ".join(harm) or "points spent"


def joining(fight: Fight, kept: Fighter) -> Json:
    return {"do": "join", "fighters": [plain(kept) | {"name": free_name(kept.name, fight.by_name)}]}


def fighter_row(data: object) -> Listing:
    kept = fighter(data)
    return {"label": kept.name, "hint": fighter_hint(kept), "hurt": hurt_text(kept), "menu": {"kept": kept.name}}


def weapon_row(data: object) -> Listing:
    kept = weapon(data)
    return {"label": kept.name, "hint": weapon_hint(kept), "menu": {"gear": "own", "id": kept.name}}


def rows(row: Callable[[object], Listing], stored: object) -> list[Listing]:
    """A row that cannot be read gives its reason, so that one damaged record does not hide the rest."""

    def row_or_fault(data: object) -> Listing:
        try:
            return row(data)
        except InputError as error:
            return {"label": "", "fault": str(error)}

    return list(list_of(row_or_fault, MOST_KEPT)(stored))


def roster_view(stored: Json) -> RosterRows:
    return {
        "fighters": rows(fighter_row, stored.get("fighters", [])),
        "weapons": rows(weapon_row, stored.get("weapons", [])),
    }


def kept_items(fight: Fight, roster: Roster, kept: Fighter) -> Iterator[Intent]:
    name, hurt = kept.name, hurt_text(kept)
    yield {"label": "Add to the fight", "hint": hurt, "step": joining(fight, kept)}
    if hurt:
        yield {"label": "Add healed", "hint": "the roster stays as it is", "step": joining(fight, healed(kept))}
        yield change("Heal", "and refill the pools", f"{name} is healed.", keeping(healed(kept), name))
    yield {"label": "Add several", "hint": "numbered copies", "draft": {"do": "edit", "copy": name}}
    yield {"label": "Edit", "draft": {"do": "edit", "kept": name}}
    twin = free_name(name, roster.fighters)
    yield change("Duplicate", "", f"{twin} is in the roster.", keeping(kept.with_sheet(name=twin)))
    yield sharing(kept)
    yield change("Delete", "", f"{name} is deleted.", {"kind": "fighter", "was": name, "value": None})
