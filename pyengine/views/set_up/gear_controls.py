"""The editor's lists: melee weapons, ware and armor."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pyengine.book.catalogue import ARMOR, DRUG_ROWS, GRENADES, WARE, Item
from pyengine.book.effects import EFFECTS, begun, effect
from pyengine.book.sleights import SLEIGHTS
from pyengine.book.weapons import BY_ID, Weapon
from pyengine.parsing.reading import Json, plain
from pyengine.replies.forms import Control, Edit, ListEntry, Path
from pyengine.rules.drugs import as_it_works, is_timed
from pyengine.rules.itemizing import making_room, ready_to_lose
from pyengine.rules.misfits import NO_MINIGRENADE, misfits, no_use_to
from pyengine.state.fighter import Fighter
from pyengine.state.gear import bears_on_given, marking
from pyengine.state.sheet import IMPLANTS, ware_level
from pyengine.views.action_forms import INJECTABLE, trait_chips
from pyengine.views.controls import chips, entry, field, note, option, picker, picks, removal, select, toggle
from pyengine.views.keeping import new_identity
from pyengine.views.set_up.book import GEAR, place_for_weapon, weapon_hint
from pyengine.views.set_up.opening import edits_between
from pyengine.wording import phrases
from pyengine.wording.power_descriptions import item_hint
from pyengine.wording.refusals import sentence

OWN_TRAITS = ("armor-piercing", "two-handed", "knockdown", "shock", "touch-only", "grapple", "fragile", "blinding")
NOTHING: dict[Any, str] = {None: "None"}


def own_weapon_controls(data: Json, path: Path) -> Iterator[Control | None]:
    yield field("text", "Weapon name", (*path, "name"), span=6)
    yield field("text", "Damage dice", (*path, "damage"), "2d10+2")
    yield field("number", "Reach", (*path, "reach"), 0)
    yield field("number", "Skill", (*path, "skill"), "Melee")
    yield trait_chips((*path, "traits"), data.get("traits", []), OWN_TRAITS)
    yield chips(
        "It is",
        [
            toggle("Printed", data, (*path, "printed"), hint="includes ware and size"),
            toggle("Implanted", data, (*path, "implanted")),
            toggle("Energy", data, (*path, "armor"), "energy"),
        ],
    )


def weapon_entry(fighter: Json, place: str, index: int, unfolded: object) -> ListEntry:
    """`unfolded` is the path of the weapon whose fields are on show, or true for all."""
    data, path = fighter[place][index], ("fighter", place, index)
    book = BY_ID.get(data.get("id", ""))
    name = data.get("name") or (book.name if book else "Weapon of your own")
    traits = data.get("traits", book.traits if book else ())
    other = "weapons" if place == "wielding" else "wielding"
    move = [(path, None), (("fighter", other, len(fighter.get(other, ()))), data)]
    opened = unfolded in (True, list(path))
    controls = list(own_weapon_controls(data, path)) if opened and not book else []
    if "minigrenade" in traits:
        grenades = NOTHING | {
            each.id: each.name
            for each in GRENADES.values()
            if each.id != NO_MINIGRENADE or each.id == data.get("grenade")
        }
        controls.append(select("Single-use minigrenade", picks((*path, "grenade"), grenades, data.get("grenade"))))
    if "canister" in traits:
        loads: dict[Any, str] = {None: "Gas", "empty": "Empty", **INJECTABLE}
        controls.append(select("Canister", picks((*path, "canister"), loads, data.get("canister"))))
    if data.get("coating"):
        controls.append(select("Coating", picks((*path, "coating"), NOTHING | INJECTABLE, data["coating"])))
    edit = None if book else option("Edit", [(("unfolded",), None if opened else path)], on=opened)
    buttons = [edit, option("In hand", move, on=place == "wielding"), removal(name, path)]
    return entry(name, weapon_hint(book) if book else str(data.get("damage", "")), buttons, controls)


def weapon_entries(fighter: Json, unfolded: object) -> Iterator[Control]:
    for place in ("wielding", "weapons"):
        yield from (weapon_entry(fighter, place, index, unfolded) for index in range(len(fighter.get(place, ()))))


def weapon_picker(fighter: Json, own_weapons: Iterable[Weapon]) -> Control:
    path = end_of(fighter, place_for_weapon(fighter))
    options = [
        option("A weapon of your own…", [(path, {"name": "", "identity": new_identity()}), (("unfolded",), path)])
    ]
    options += (
        option(each.name, [(path, plain(each))], hint=weapon_hint(each)) | {"group": "Yours"} for each in own_weapons
    )
    options += (
        option(each.name, [(path, {"id": each.id})], hint=each.hint) | {"group": each.group} for each in GEAR["weapon"]
    )
    return picker("Add a weapon", options, 3)


def end_of(fighter: Json, key: str) -> Path:
    return ("fighter", key, len(fighter.get(key, ())))


def item_entries(fighter: Json, known: Fighter, key: str, items: Mapping[str, Item]) -> Iterator[ListEntry]:
    for index, given in enumerate(fighter.get(key, ())):
        path, (name, level) = ("fighter", key, index), ware_level(given)
        item = items.get(name)
        if item is None:
            yield entry(IMPLANTS[name].name, weapon_hint(IMPLANTS[name]), [removal(IMPLANTS[name].name, path)])
            continue
        levels = {f"{name}-{each}" if each > 1 else name: str(each) for each in range(1, item.levels + 1)}
        remove, choices = removal(item.name, path), picks(path, levels, f"{name}-{level}" if level > 1 else name)
        apart = edits_between(known, ready_to_lose(known, name))
        for each in (remove, *choices):
            each["edits"] += apart
        included = name not in known.sheet.added and bears_on_given(known, name)
        hint = item_hint(item) + (". The given figures include it" if included else "")
        yield entry(item.name, hint, [remove], [chips("Level", choices)] if item.levels > 1 else [])


def marks(known: Fighter, gear: str) -> list[Edit]:
    room = making_room(known, gear)
    added = [(("fighter", "added"), marking(room, [gear]))] if bears_on_given(known, gear) else []
    return [*edits_between(known, room), *added]


def taking(fighter: Json, known: Fighter, key: str, gear: str) -> list[Edit]:
    """The edits that add a piece. A drug is a dose, and a sleight brings the level of Psi that it needs."""
    if key == "ware" and is_timed(gear):
        return [(end_of(fighter, "effects"), plain(as_it_works(known, begun(gear, 0))))]
    wanted = SLEIGHTS[gear].level if key == "ware" and gear in SLEIGHTS else 0
    if wanted > known.stats.level("psi"):
        others = [each for each in fighter.get("ware", ()) if ware_level(each)[0] != "psi"]
        return [(("fighter", "ware"), [*others, "psi" if wanted == 1 else f"psi-{wanted}", gear]), *marks(known, gear)]
    return [(end_of(fighter, key), gear), *marks(known, gear)]


def dose_entries(fighter: Json) -> Iterator[ListEntry]:
    for index, dose in enumerate(map(effect, fighter.get("effects", ()))):
        if dose.flagged("drug"):
            left = f"{phrases.roughly(dose.left)} left" if dose.left else ""
            hint = ". ".join(filter(None, (item_hint(WARE[str(dose.id)]), left)))
            yield entry(dose.name, hint, [removal(dose.name, ("fighter", "effects", index))])


def ware_controls(fighter: Json, known: Fighter) -> Iterator[Control | None]:
    yield from item_entries(fighter, known, "ware", WARE)
    yield from item_entries(fighter, known, "worn", ARMOR)
    yield from dose_entries(fighter)
    # A Movement Rate that cannot be read has its warning under its own field.
    yield note("\n".join(map(sentence, misfits(known.but(at=None)))), "warning")
    useless = {item.id for item in (*WARE.values(), *ARMOR.values()) if no_use_to(known, item)}
    useless |= {item.id for item, _ in known.stats.items if item.levels == 1}
    useless |= {name for name in DRUG_ROWS if is_timed(name) and not as_it_works(known, EFFECTS[name])}
    for key, label in (("ware", "Add ware"), ("worn", "Add armor")):
        have = {ware_level(given)[0] for given in fighter.get(key, ())}
        choices = (each for each in GEAR[key] if each.id not in have and each.id not in useless)
        yield picker(
            label,
            (
                option(each.name, taking(fighter, known, key, each.id), hint=each.hint) | {"group": each.group}
                for each in choices
            ),
            3,
        )
