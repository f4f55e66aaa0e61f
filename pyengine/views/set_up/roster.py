"""The GM's own fighters and weapons. The page stores them, and makes the changes that are described here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from pyengine.errors import InputError
from pyengine.reading import Json, key, list_of, plain, shown
from pyengine.state.between import free_names, healed, is_hurt
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.menus import change, keeping, sharing
from pyengine.views.set_up.book import fighter_hint, weapon_hint
from pyengine.weapons import Weapon, weapon
from pyengine.wording import phrases

MOST_KEPT = 5000


@dataclass(frozen=True, kw_only=True)
class Roster:
    fighters: tuple[Fighter, ...] = key(list_of(fighter, MOST_KEPT), ())
    weapons: tuple[Weapon, ...] = key(list_of(weapon, MOST_KEPT), ())

    def names(self, kind: str = "fighter") -> set[str]:
        return {each.name for each in (self.fighters if kind == "fighter" else self.weapons)}

    def fighter(self, name: object) -> Fighter:
        return next((each for each in self.fighters if each.name == name), None) or gone(name)

    def weapon(self, name: object) -> Weapon:
        return next((each for each in self.weapons if each.name == name), None) or gone(name)


def gone(name: object) -> Any:
    raise InputError(f"The roster no longer has {shown(name)}.")


def name_taken(name: str, *path: str | int) -> InputError:
    return InputError(f"must be unique, and the roster already has {shown(name)}", *path, "name")


def as_object(given: Weapon | str | Json) -> Json:
    """A weapon in the form that a field can reach into."""
    data = plain(given)
    return {"id": data} if isinstance(data, str) else dict(data)


def hurt_text(kept: Fighter) -> str:
    if not is_hurt(kept):
        return ""
    harm = [f"{kept.damage} damage"] * bool(kept.damage) + [phrases.counted(kept.wounds, "wound")] * bool(kept.wounds)
    return "dead" if kept.has("dead") else ", ".join(harm) or "points spent"


def joining(fight: Fight, kept: Fighter) -> Json:
    (name,) = free_names(kept.name, 1, fight.by_name) if kept.name in fight.by_name else (kept.name,)
    return {"do": "join", "fighters": [plain(kept) | {"name": name}]}


def fighter_row(data: object) -> Json:
    kept = fighter(data)
    return {"label": kept.name, "hint": fighter_hint(kept), "hurt": hurt_text(kept), "menu": {"kept": kept.name}}


def weapon_row(data: object) -> Json:
    kept = weapon(data)
    return {"label": kept.name, "hint": weapon_hint(kept), "menu": {"gear": "own", "id": kept.name}}


def rows(row: Callable[[object], Json], stored: object) -> list[Json]:
    """A row that cannot be read gives its reason, so that one damaged record does not hide the rest."""

    def row_or_fault(data: object) -> Json:
        try:
            return row(data)
        except InputError as error:
            return {"fault": str(error)}

    return list(list_of(row_or_fault, MOST_KEPT)(stored))


def roster_view(stored: Json) -> Json:
    return {
        "fighters": rows(fighter_row, stored.get("fighters", [])),
        "weapons": rows(weapon_row, stored.get("weapons", [])),
    }


def kept_items(fight: Fight, roster: Roster, kept: Fighter) -> Iterator[Json]:
    name, hurt = kept.name, hurt_text(kept)
    yield {"label": "Add to the fight", "hint": hurt, "step": joining(fight, kept)}
    if hurt:
        yield {"label": "Add healed", "hint": "the roster stays as it is", "step": joining(fight, healed(kept))}
        yield change("Heal", "and refill the pools", f"{name} is healed.", keeping(healed(kept), name))
    yield {"label": "Add several", "hint": "numbered copies", "draft": {"do": "edit", "copy": name}}
    yield {"label": "Edit", "draft": {"do": "edit", "kept": name}}
    (twin,) = free_names(name, 1, roster.names())
    yield change("Duplicate", "", f"{twin} is in the roster.", keeping(replace(kept, name=twin)))
    yield sharing(kept)
    yield change("Delete", "", f"{name} is deleted.", {"kind": "fighter", "was": name, "value": None})
