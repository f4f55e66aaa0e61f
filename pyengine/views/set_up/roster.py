"""The GM's own fighters and weapons. The page stores them, and makes the changes that are described here."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from pyengine.book.weapons import Weapon, weapon
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, any_object, key, list_of, plain, shown
from pyengine.replies.fights import Intent, Listing, RosterRows
from pyengine.state.between import free_name, healed, is_hurt, lingering
from pyengine.state.conditions import Condition
from pyengine.state.edits import PLACES, weapon_key
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.keeping import as_new, change, keeping
from pyengine.views.menus import sharing
from pyengine.views.set_up.book import fighter_hint, weapon_hint
from pyengine.wording import phrases

T = TypeVar("T")
MOST_KEPT = 5000


def identity_in(stored: Json) -> str:
    return str(stored.get("identity") or stored.get("name"))


def by_identity(stored: object) -> dict[str, Json]:
    return {identity_in(each): each for each in list_of(any_object, MOST_KEPT)(stored)}


@dataclass(frozen=True, kw_only=True)
class Roster:
    """As stored. Every key press in a form sends it, so an entry is read only when it is needed."""

    fighters: dict[str, Json] = key(by_identity, {})
    weapons: dict[str, Json] = key(by_identity, {})

    @cached_property
    def identities(self) -> dict[str, str]:
        """The identity of the fighter who has each name."""
        return {str(each.get("name")): identity for identity, each in self.fighters.items()}

    def fighter(self, identity: object) -> Fighter:
        return fighter(stored_as(identity, self.fighters, "fighter"))

    def weapon(self, identity: object) -> Weapon:
        return weapon(stored_as(identity, self.weapons, "weapon"))

    def owners_of(self, identity: str) -> Iterator[Fighter]:
        """Those who have a copy of a weapon of one's own."""

        def owns(data: Json) -> bool:
            lists = (data[place] for place in PLACES if isinstance(data.get(place), list))
            return any(
                isinstance(each, dict) and identity_in(each) == identity for weapons in lists for each in weapons
            )

        return readable(fighter, {name: data for name, data in self.fighters.items() if owns(data)})


def stored_as(identity: object, stored: dict[str, Json], kind: str) -> Json:
    if not isinstance(identity, str) or identity not in stored:
        raise InputError(f"The roster no longer has this {kind}.")
    return stored[identity]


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
    """What a fighter would bring into a fight. The lesser things are named only if there is nothing else."""
    status = kept.status
    harm = {
        f"{status.damage} damage": status.damage,
        phrases.counted(status.wounds, "wound"): status.wounds,
        f"{status.stress} stress": status.stress,
        phrases.counted(status.traumas, "trauma"): status.traumas,
        **{each.name.lower(): True for each in lingering(kept)},
    }
    lesser = {"out": kept.out, "armor damaged": status.armor_lost, "points spent": is_hurt(kept)}
    named = [words for words, applies in harm.items() if applies] or [words for words, it in lesser.items() if it][:1]
    return "dead" if kept.has(Condition.DEAD) else ", ".join(named)


def joining(fight: Fight, kept: Fighter) -> Json:
    """A second copy in one fight is someone else."""
    name, present = free_name(kept.name, fight.by_name), any(each.identity == kept.identity for each in fight.fighters)
    joiner = (
        as_new(kept, name)
        if present
        else kept
        if name == kept.name
        else kept.with_sheet(name=name, identity=kept.identity)
    )
    return {"do": "join", "fighters": [plain(joiner)]}


def fighter_row(data: object) -> Listing:
    kept = fighter(data)
    return {"label": kept.name, "hint": fighter_hint(kept), "hurt": hurt_text(kept), "menu": {"kept": kept.identity}}


def weapon_row(data: object) -> Listing:
    kept = weapon(data)
    return {"label": kept.name, "hint": weapon_hint(kept), "menu": {"gear": "own", "id": weapon_key(kept)}}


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
    if is_hurt(kept):
        yield {"label": "Add healed", "hint": "the roster stays as it is", "step": joining(fight, healed(kept))}
        yield change("Heal", "and refill the pools", f"{name} is healed.", keeping(healed(kept)))
    yield {"label": "Add several", "hint": "numbered copies", "draft": {"do": "edit", "copy": kept.identity}}
    yield {"label": "Edit", "draft": {"do": "edit", "kept": kept.identity}}
    twin = free_name(name, roster.identities)
    yield change("Duplicate", "", f"{twin} is in the roster.", keeping(as_new(kept, twin)))
    yield sharing(kept)
    yield change(
        "Delete", "can be undone", f"{name} is deleted.", {"kind": "fighter", "identity": kept.identity, "value": None}
    )
