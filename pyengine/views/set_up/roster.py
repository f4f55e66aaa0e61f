"""The GM's own fighters and weapons. The page stores them, and makes the changes that are described here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from pyengine.book.weapons import Weapon, weapon
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, any_object, key, list_of, plain, shown
from pyengine.replies.fights import Change, Intent, Listing, RosterRows
from pyengine.state.between import free_name, healed, is_hurt, lingering
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.own_weapons import weapon_key, with_own_versions, with_weapon_edited
from pyengine.state.skills import PLACES
from pyengine.views.keeping import KIND_HINTS, KINDS, MOST_KEPT, as_new, change, keeping, readable
from pyengine.views.menus import sharing
from pyengine.views.set_up.book import fighter_hint, weapon_hint
from pyengine.wording import phrases


def identity_in(stored: Json) -> str:
    return str(stored.get("identity") or stored.get("name"))


def by_identity(stored: object) -> dict[str, Json]:
    return {identity_in(each): each for each in list_of(any_object, MOST_KEPT)(stored)}


@dataclass(frozen=True, kw_only=True)
class Roster:
    """The roster as stored. It is sent with every key press in a form, so an entry is parsed only when it is needed."""

    fighters: dict[str, Json] = key(by_identity, {})
    weapons: dict[str, Json] = key(by_identity, {})
    # The fighters on the Deleted shelf. Fights still refer to them.
    deleted: dict[str, Json] = key(by_identity, {})

    @cached_property
    def characters(self) -> dict[str, Json]:
        return {name: each for name, each in (self.fighters | self.deleted).items() if not each.get("pattern")}

    @cached_property
    def identities(self) -> dict[str, str]:
        """The identity of the fighter who has each name."""
        return {str(each.get("name")): identity for identity, each in self.fighters.items()}

    def fighter(self, identity: object) -> Fighter:
        return fighter(stored_as(identity, self.fighters, "fighter"))

    def weapon(self, identity: object) -> Weapon:
        return weapon(stored_as(identity, self.weapons, "weapon"))

    def character(self, identity: object) -> Fighter:
        return fighter(stored_as(identity, self.characters, "fighter"))

    @cached_property
    def own_weapons(self) -> dict[str, Weapon]:
        return {weapon_key(each): each for each in readable(weapon, self.weapons.values())}

    def keeping(self, kept: Fighter) -> Change:
        """The change that stores a typed or imported fighter, who may hold a different version of a roster weapon."""
        return keeping(with_own_versions(kept, self.own_weapons))

    def rearmed(self, edits: Sequence[tuple[Weapon, Weapon]]) -> Iterator[Change]:
        """The changes that pass these weapon edits on to every fighter who holds the weapon, deleted or not."""
        keys = {weapon_key(was) for was, _ in edits}

        def holds(data: Json) -> bool:
            lists = (data[place] for place in PLACES["melee"] if isinstance(data.get(place), list))
            return any(isinstance(each, dict) and identity_in(each) in keys for weapons in lists for each in weapons)

        for holder in readable(fighter, filter(holds, (self.fighters | self.deleted).values())):
            yield keeping(reduce(lambda each, edit: with_weapon_edited(each, *edit), edits, holder), in_place=True)


def stored_as(identity: object, stored: dict[str, Json], kind: str) -> Json:
    if not isinstance(identity, str) or identity not in stored:
        raise InputError(f"The roster no longer has this {kind}.")
    return stored[identity]


def name_taken(name: str, *path: str | int) -> InputError:
    return InputError(f"must be unique, and the roster already has {shown(name)}", *path, "name")


def as_object(given: Weapon | str | Json) -> Json:
    """A weapon as a JSON object and not a bare id, so that a form's fields can edit its keys."""
    data = plain(given)
    return {"id": data} if isinstance(data, str) else dict(data)


def hurt_text(kept: Fighter) -> str:
    """The harm that a fighter would bring into a fight. Minor things are named only if there is nothing else."""
    status = kept.status
    harm = {
        f"{status.damage} damage": status.damage,
        phrases.counted(status.wounds, "wound"): status.wounds,
        f"{status.stress} stress": status.stress,
        phrases.counted(status.traumas, "trauma"): status.traumas,
        **{phrases.in_a_list(each): True for each in lingering(kept)},
    }
    lesser = {"out": kept.out, "armor damaged": status.armor_lost, "points spent": is_hurt(kept)}
    named = [words for words, applies in harm.items() if applies] or [words for words, it in lesser.items() if it][:1]
    return "dead" if kept.has(Condition.DEAD) else ", ".join(named)


def joining(fight: Fight, kept: Fighter) -> Json:
    """The fighter as they join a fight.

    A pattern's copy gets a new identity, as does a character who is already there.
    """
    name, present = free_name(kept.name, fight.by_name), any(each.identity == kept.identity for each in fight.fighters)
    kept = healed(kept) if present or (kept.sheet.pattern and kept.out) else kept
    joiner = (
        as_new(kept, name)
        if present or kept.sheet.pattern
        else kept
        if name == kept.name
        else kept.with_sheet(name=name, identity=kept.identity)
    )
    return {"do": "join", "fighters": [plain(joiner)]}


def fighter_row(data: object) -> Listing:
    kept = fighter(data)
    group, menu = "Your patterns" if kept.sheet.pattern else "Your characters", {"kept": kept.identity}
    return {"label": kept.name, "hint": fighter_hint(kept), "hurt": hurt_text(kept), "group": group, "menu": menu}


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
    name, pattern, is_here = kept.name, kept.sheet.pattern, any(it.identity == kept.identity for it in fight.fighters)
    hint = "a copy of their own" if pattern else "a second one, unhurt" if is_here else hurt_text(kept)
    yield {"label": "Add to the fight", "hint": hint, "step": joining(fight, kept)}
    if is_hurt(kept):
        healing = change("Heal", "and refill the pools", f"{name} is healed.", keeping(healed(kept)))
        if not is_here:
            yield healing | {"label": "Add healed", "hint": "heals them first", "step": joining(fight, healed(kept))}
        yield healing
    yield {"label": "Add several", "hint": "numbered copies", "draft": {"do": "edit", "copy": kept.identity}}
    yield {"label": "Edit", "draft": {"do": "edit", "kept": kept.identity}}
    twin = free_name(name, roster.identities)
    yield change("Duplicate", "", f"{twin} is in the roster.", keeping(as_new(kept, twin, pattern=pattern)))
    # It gets a new identity, so that fighters who are already in a fight do not change.
    other, kind = (
        keeping(as_new(kept if pattern else healed(kept), name, pattern=not pattern)),
        KINDS[not pattern].lower(),
    )
    hint = KIND_HINTS[not pattern] + (", unhurt" if is_hurt(kept) and not pattern else "")
    yield change(f"Make {kind}", hint, f"{name} is {kind} now.", other | {"was": kept.identity})
    yield sharing(kept)
    yield change(
        "Delete", "can be undone", f"{name} is deleted.", {"kind": "fighter", "identity": kept.identity, "value": None}
    )
