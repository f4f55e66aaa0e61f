"""The editor's guns and grenades. A gun takes one line until its Edit is tapped."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import AMMO, FAMILIES, GUNS, MODES, Gun, gun
from pyengine.book.weapons import ARMOR_TYPES
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.replies.forms import Chips, Control, Edit, Field, ListEntry, Option, Path, Select
from pyengine.views.action_forms import titled
from pyengine.views.controls import (
    as_number,
    chips,
    entry,
    field,
    option,
    picker,
    picks,
    removal,
    select,
    stepper,
    toggle,
    toggled,
    typed_in,
)
from pyengine.views.set_up import gun_lines
from pyengine.views.set_up.book import GEAR
from pyengine.views.set_up.form import attempt
from pyengine.views.set_up.gear_controls import NOTHING, end_of
from pyengine.views.set_up.namesakes import as_the_books, namesake

FITTINGS = ("gyromount", "laser-sight", "lacks-smartlink", "implanted")
OWN_TRAITS = (
    *("armor-piercing", "knockdown", "shock", "stun", "pain", "blinding", "entangling", "fire", "ignites"),
    *("cone", "long", "two-handed", "fixed"),
)
# If any of these differs from the book's gun, as a threat's may, the editor shows all of them.
FIGURES = ("name", "damage", "armor", "modes", "capacity", "range")
NO_BLAST = "none"


def figure_fields(path: Path, book: Gun | None) -> list[Field]:
    return [
        field("text", "Attack name", (*path, "name"), book and book.name, 6),
        field("text", "Damage dice", (*path, "damage"), book.damage if book else "2d10+2"),
        field("number", "Range in m", (*path, "range"), book.range if book else "no limit"),
        field("number", "Capacity", (*path, "capacity"), book.capacity if book else "no limit"),
    ]


def skill_field(path: Path) -> Field:
    return field("number", "Own skill", (*path, "skill"), "Guns", 3)


def rounds_field(path: Path, capacity: int | None) -> Field:
    return field("number", "Rounds left", (*path, "rounds"), capacity, 3)


def as_it_stands(data: Json) -> Gun:
    """The gun as far as it has been typed, so that a slip in one field leaves the others in place."""
    fields = [*figure_fields((), None), skill_field(()), rounds_field((), None)]
    if found := attempt(gun, typed_in(data, fields))[0]:
        return found
    chosen = {key: data[key] for key in ("family", "armor", "railgun", "ammo", "grenade", "toxin") if key in data}
    lists: Json = {key: tuple(data[key]) for key in ("modes", "traits") if data.get(key)}
    return but(GUNS.get(data.get("id", "")) or Gun(name=""), **chosen, **lists)


def rounds_fields(fighter: Json) -> Iterator[Field]:
    for index, known in enumerate(map(as_it_stands, fighter.get("ranged", ()))):
        if known.capacity:
            yield rounds_field(("fighter", "ranged", index), known.capacity) | {"label": f"{known.name} rounds"}


def among(label: str, path: Path, names: dict[str, str], chosen: tuple[str, ...], *more: Option | None) -> Chips | None:
    """Chips that add or remove items of a list. Items with no chip are left in the list."""
    options = (option(names[name], [(path, toggled(chosen, name))], on=name in chosen) for name in names)
    return chips(label, [*more, *options])


def trait_names(traits: Iterable[str]) -> dict[str, str]:
    return {each: gun_lines.trait_name(each) for each in traits}


def clearing(path: Path, *keys: str) -> list[Edit]:
    return [((*path, key), None) for key in keys]


def mode_chips(known: Gun, path: Path) -> Chips | None:
    def chip(mode: str) -> Option:
        now = [each for each in MODES if (each in known.modes) != (each == mode)]
        return option(mode.upper(), [((*path, "modes"), now or [mode])], on=mode in known.modes)

    return chips("Modes", map(chip, MODES))


def figure_controls(known: Gun, path: Path) -> Iterator[Control | None]:
    book = GUNS.get(known.id or "")
    yield from figure_fields(path, book)
    yield mode_chips(known, path)
    families: dict[Any, str] = {None: "Other", **titled(*FAMILIES)}
    unloaded = clearing(path, "ammo", "railgun", "grenade", "toxin")
    kinds = (
        option(name, [((*path, "family"), each), *unloaded], on=each == known.family) for each, name in families.items()
    )
    yield None if book else select("Family", kinds, 3)
    yield select("Against armor", picks((*path, "armor"), titled(*ARMOR_TYPES), known.armor), 6 if book else 3)


def carries_toxin(known: Gun) -> bool:
    return bool(GRENADES[known.grenade].doses if known.grenade else known.doses)


def loading(known: Gun, key: str, value: str | None) -> Json:
    """The merge patch that changes a gun's `ammo` or `grenade`. A missile's damage takes the place of a printed one."""
    patch: Json = {key: value} | ({"damage": None} if key == "grenade" and value else {})
    return patch if carries_toxin(but(known, **patch)) else patch | {"toxin": None}


def load_controls(known: Gun, path: Path) -> Iterator[Select]:
    def loads(label: str, key: str, names: dict[Any, str]) -> Select:
        def choice(value: str | None) -> Option:
            changes = (((*path, name), each) for name, each in loading(known, key, value).items())
            return option(names[value], changes, on=value == getattr(known, key))

        return select(label, map(choice, names), 3)

    if known.family == "seeker":
        yield loads("Missile", "grenade", {None: "Not set"} | {each.id: each.name for each in GRENADES.values()})
    if len(rounds := {each.id: each.name for each in AMMO.values() if known.takes(each.id)}) > 1:
        yield loads("Ammunition", "ammo", rounds)
    if carries_toxin(known) or known.toxin:
        yield select("Toxin", picks((*path, "toxin"), NOTHING | gun_lines.TOXIN_NAMES, known.toxin), 3)


def gun_fields(data: Json, known: Gun, path: Path, *, fighting: bool) -> Iterator[Control | None]:
    in_full = not known.id or any(key in data for key in FIGURES)
    if in_full:
        yield from figure_controls(known, path)
    yield from load_controls(known, path)
    yield skill_field(path)
    if "rounds" in data or (fighting and (known.capacity or "capacity" in data)):
        yield rounds_field(path, known.capacity)
    if in_full:
        traits = trait_names(each for each in (*OWN_TRAITS, *known.traits) if each not in FITTINGS)
        yield among("Traits", (*path, "traits"), traits, known.traits)
    railgun = toggle("Railgun", data, (*path, "railgun"), also=clearing(path, "ammo", "toxin", "rounds"))
    fittings = trait_names(FITTINGS)
    yield among("Fittings", (*path, "traits"), fittings, known.traits, railgun if known.family == "kinetic" else None)


def gun_entry(data: Json, index: int, unfolded: object, *, fighting: bool) -> ListEntry:
    path, known = ("fighter", "ranged", index), as_it_stands(data)
    name, opened = str(data.get("name") or known.name or "Ranged attack"), unfolded in (True, list(path))
    controls = list(gun_fields(data, known, path, fighting=fighting)) if opened else []
    if book := namesake(data):
        offer = option("Use these", [(path, as_the_books(data, book))], hint=gun_lines.joined(gun_lines.handling(book)))
        controls.insert(0, chips("The book’s modes, rounds and range", [offer]))
    edit = option("Edit", [(("unfolded",), None if opened else path)], on=opened)
    return entry(name, gun_lines.gun_hint(known), [edit, removal(name, path)], controls)


def counted_grenades(draft: Json) -> list[str]:
    """The kinds of grenade that have a field. A kind keeps its field while its count is cleared to be typed again."""
    return list(dict.fromkeys((*draft.get("counted", ()), *draft["fighter"].get("grenades", ()))))


def gun_entries(draft: Json) -> Iterator[Control | None]:
    for index, data in enumerate(draft["fighter"].get("ranged", ())):
        yield gun_entry(data, index, draft.get("unfolded"), fighting="by" in draft)
    for name in counted_grenades(draft):
        yield stepper(f"{GRENADES[name].name} grenades", ("fighter", "grenades", name))
    # This row appears only after an import. Most fighters carry minigrenades, and can choose another size at the throw.
    if (standard := draft["fighter"].get("standard_grenades")) is not None:
        names = {name: GRENADES[name].name for name in counted_grenades(draft)}
        yield among("Of standard size", ("fighter", "standard_grenades"), names, standard)


def gun_picker(fighter: Json) -> Select:
    path = end_of(fighter, "ranged")
    unfolding: list[Edit] = [(("unfolded",), path)]

    def adding(name: str) -> list[Edit]:
        # Unfold a gun that does little or nothing until its missile or toxin is chosen.
        unloaded = GUNS[name].family == "seeker" or (GUNS[name].doses and not GUNS[name].damage)
        return [(path, {"id": name}), *(unfolding if unloaded else ())]

    def one_more(name: str) -> list[Edit]:
        count = as_number(fighter.get("grenades", {}).get(name))
        return [(("fighter", "grenades", name), count + 1 if isinstance(count, int) else 1)]

    thrown = (each for each in GEAR["grenade"] if GRENADES[each.id].area != NO_BLAST)
    options = [option("A ranged attack of your own…", [(path, {"name": ""}), *unfolding])]
    options += (option(each.name, adding(each.id), hint=each.hint) | {"group": each.group} for each in GEAR["gun"])
    options += (option(each.name, one_more(each.id), hint=each.hint) | {"group": "Grenades"} for each in thrown)
    return picker("Gun or grenade", options, 3)
