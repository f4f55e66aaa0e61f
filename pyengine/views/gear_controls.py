"""The editor's lists: weapons, ranged attacks, ware and armor."""

from collections.abc import Iterator, Mapping
from typing import Any

from pyengine.catalogue import ARMOR, GRENADES, WARE, Item
from pyengine.reading import Json
from pyengine.state.sheet import IMPLANTS, ware_level
from pyengine.views.action_forms import INJECTABLE, titled, trait_chips
from pyengine.views.controls import Path, chips, entry, field, option, picks, removal, select, toggle
from pyengine.weapons import ARMOR_TYPES, BY_ID, TRAITS, WEAPON_ROWS
from pyengine.wording import phrases

OWN_TRAITS = ("armor-piercing", "two-handed", "knockdown", "shock", "touch-only", "grapple", "fragile", "blinding")
WEAPON_GROUPS = {"weapon": "Weapons", "implant": "Implanted", "improvised": "Improvised"}
NOTHING: dict[Any, str] = {None: "None"}
EFFECT_NAMES = {
    "melee_d6": "{amount}d6 melee damage",
    "melee_d10": "{amount}d10 melee damage",
    "swarm_d6": "{amount}d6 swarm damage",
    "energy": "{amount} energy armor",
    "kinetic": "{amount} kinetic armor",
    "wounds_ignored": "ignores a wound",
    "traumas_ignored": "ignores a trauma",
    "per_wound": "{amount} more for each wound",
    "physical": "{amount} physical actions",
    "layers": "a layer",
    "sealed": "sealed",
    "piercing": "armor-piercing",
    "size": "enlarges the wearer",
}


def item_hint(item: Item) -> str:
    effects = (
        EFFECT_NAMES.get(name, "{amount} {name}").format(amount=phrases.signed(amount), name=phrases.key_name(name))
        for name, amount in item.effects.items()
    )
    return ", ".join(filter(None, (*effects, item.note))) or "no effect on the figures here"


def book_weapon_hint(weapon_id: str) -> str:
    weapon = BY_ID[weapon_id]
    parts = [weapon.damage.as_json()] if weapon.damage else []
    parts += [f"reach {weapon.reach}"] * bool(weapon.reach)
    return ", ".join([*parts, *(TRAITS.get(trait, trait).lower() for trait in weapon.traits if trait != "concealable")])


def own_weapon_controls(data: Json, path: Path) -> Iterator[Json | None]:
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


def weapon_entry(fighter: Json, place: str, index: int) -> Json:
    data, path = fighter[place][index], ("fighter", place, index)
    book = BY_ID.get(data.get("id", ""))
    name = data.get("name") or (book.name if book else "Weapon of your own")
    traits = data.get("traits", book.traits if book else ())
    other = "weapons" if place == "wielding" else "wielding"
    move = [(path, None), (("fighter", other, len(fighter.get(other, ()))), data)]
    controls = [] if book else list(own_weapon_controls(data, path))
    if "minigrenade" in traits:
        grenades = NOTHING | {each.id: each.name for each in GRENADES.values()}
        controls.append(select("Single-use minigrenade", picks((*path, "grenade"), grenades, data.get("grenade"))))
    if "canister" in traits:
        loads: dict[Any, str] = {None: "Gas", "empty": "Empty", **INJECTABLE}
        controls.append(select("Canister", picks((*path, "canister"), loads, data.get("canister"))))
    if data.get("coating"):
        controls.append(select("Coating", picks((*path, "coating"), NOTHING | INJECTABLE, data["coating"])))
    buttons = [option("In hand", move, on=place == "wielding"), removal(name, path)]
    return entry(name, book_weapon_hint(book.id) if book and book.id else "", buttons, controls)


def weapon_controls(fighter: Json) -> Iterator[Json]:
    for place in ("wielding", "weapons"):
        yield from (weapon_entry(fighter, place, index) for index in range(len(fighter.get(place, ()))))
    # The first weapon goes in hand. Others are carried, since a second one in hand changes every attack.
    place = "weapons" if fighter.get("wielding") else "wielding"
    path = ("fighter", place, len(fighter.get(place, ())))
    options = [option("A weapon of your own…", [(path, {"name": ""})])]
    for group, heading in WEAPON_GROUPS.items():
        rows = (row for row in WEAPON_ROWS.values() if row["group"] == group)
        options += (option(row["name"], [(path, {"id": row["id"]})], group=heading) for row in rows)
    yield select("Add a weapon", options, "Choose…")


def ranged_controls(fighter: Json) -> Iterator[Json | None]:
    guns = fighter.get("ranged", ())
    for index, gun in enumerate(guns):
        path = ("fighter", "ranged", index)
        name = gun.get("name") or "Ranged attack"
        controls = [
            field("text", "Attack name", (*path, "name"), span=6),
            field("number", "Skill", (*path, "skill"), span=3),
            field("text", "Damage dice", (*path, "damage"), "2d10+2", 3),
            chips("Against armor", picks((*path, "armor"), titled(*ARMOR_TYPES), gun.get("armor", "kinetic"))),
            trait_chips((*path, "traits"), gun.get("traits", [])),
        ]
        yield entry(name, "", [removal(name, path)], controls)
    yield chips("Ranged attacks", [option("Add a ranged attack", [(("fighter", "ranged", len(guns)), {"name": ""})])])


def item_controls(fighter: Json, key: str, items: Mapping[str, Item], label: str) -> Iterator[Json]:
    listed = fighter.get(key, ())
    for index, given in enumerate(listed):
        path, (name, level) = ("fighter", key, index), ware_level(given)
        item = items.get(name)
        if item is None:
            yield entry(IMPLANTS[name].name, book_weapon_hint(name), [removal(IMPLANTS[name].name, path)])
            continue
        levels = {f"{name}-{each}" if each > 1 else name: str(each) for each in range(1, item.levels + 1)}
        controls = [chips("Level", picks(path, levels, f"{name}-{level}" if level > 1 else name))] * (item.levels > 1)
        yield entry(item.name, item_hint(item), [removal(item.name, path)], controls)
    end = ("fighter", key, len(listed))
    choices = [(each.group.capitalize(), each.name, each.id) for each in items.values()]
    choices += [("Implanted weapon", each.name, name) for name, each in IMPLANTS.items() if items is WARE]
    have = {ware_level(given)[0] for given in listed}
    ordered = sorted(choices, key=lambda choice: (choice[0] not in ("Ware", "Armor"), choice))
    yield select(
        label, (option(name, [(end, id_)], group=group) for group, name, id_ in ordered if id_ not in have), "Choose…"
    )


def ware_controls(fighter: Json) -> Iterator[Json]:
    yield from item_controls(fighter, "ware", WARE, "Add ware, a trait or a drug")
    yield from item_controls(fighter, "worn", ARMOR, "Add worn armor")
