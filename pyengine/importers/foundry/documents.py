"""Reading values from a Foundry document, in which anything may be missing or of any type."""

import re
from typing import Any

from pyengine.book.catalogue import ARMOR
from pyengine.book.dice import Formula, formula
from pyengine.book.movement import TYPES, Gait, as_text, gaits_in
from pyengine.book.sleights import SLEIGHTS
from pyengine.errors import InputError
from pyengine.importers.armor import armor_named
from pyengine.importers.draft import Draft
from pyengine.importers.skills import APTITUDE_OF, DOUBLED
from pyengine.importers.skips import in_a_list
from pyengine.importers.ware import LONGEST_ENTRY, bonus, size_named, sleight_named, strain_named, ware_named
from pyengine.parsing.reading import Json
from pyengine.state.gaits import geared

APTITUDES = ("som", "ref", "int", "wil", "cog", "sav")
POOLS = ("vigor", "flex", "moxie", "insight")
# Stands in for an unknown layer of armor. Since the ratings are given, it only adds to the count of layers.
PLAIN_LAYER = "armor-coat"
LONGEST_WORDS = 200
LARGEST_NUMBER = 10**9


def dig(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def words(value: Any, *path: str) -> str:
    found = dig(value, *path)
    return found[:LONGEST_WORDS].strip() if isinstance(found, str) else ""


def term(value: Any, *path: str) -> str:
    """One of a Foundry system's keywords, such as an item's type, in lower case."""
    return words(value, *path).lower()


def is_a(document: Any, *types: str) -> bool:
    return term(document, "type") in types


def number(value: Any, *path: str) -> int | None:
    """A whole number, which a sheet may have stored as `"40"` or `"+6"`."""
    found = dig(value, *path)
    if isinstance(found, str):
        digits = re.sub("[−–]", "-", "".join(found[:LONGEST_WORDS].split()))
        return int(digits) if re.fullmatch(r"[-+]?[0-9]{1,9}", digits) else None
    is_number = isinstance(found, int | float) and not isinstance(found, bool)
    return int(found) if is_number and abs(found) < LARGEST_NUMBER and found == int(found) else None


def amount(value: Any, *path: str) -> int:
    return number(value, *path) or 0


def dashed(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()


def base_of(skill: str, aptitudes: dict[str, int]) -> int | None:
    """What a skill's aptitude adds to its points."""
    value = aptitudes.get(APTITUDE_OF[skill])
    return None if value is None else value * (2 if skill in DOUBLED else 1)


def dice(text: str) -> Formula | None:
    try:
        return formula(text)
    except InputError:
        return None


def system(document: Any) -> Json:
    """A document's figures, which Foundry kept under `data` before version 10."""
    return next((found for name in ("system", "data") if isinstance(found := dig(document, name), dict)), {})


def give_aptitudes(draft: Draft, given: dict[str, int | None]) -> dict[str, int]:
    """Set the draft's aptitudes, and return the ones that the export has."""
    for aptitude in APTITUDES:
        draft.give(aptitude, given[aptitude])
    return {aptitude: value for aptitude, value in given.items() if value is not None}


def read_ware(draft: Draft, name: str, *, of_morph: bool) -> bool:
    """Note the ware, trait or size with this name. Returns whether it matters in a fight."""
    draft.morph_traits.update(ware_named(name) if of_morph else ())
    draft.ware |= ware_named(name)
    draft.give("size", size_named(name))
    return bool(ware_named(name) or size_named(name))


def read_sleight(draft: Draft, name: str) -> bool:
    """Returns whether it is one of the book's."""
    draft.ware |= sleight_named(name)
    return bool(sleight_named(name))


def read_infection(draft: Draft, rating: int, strain: str, *, doubled: bool) -> None:
    """`doubled` is whether the export's figures count psi-chi sleights twice already."""
    if not any(name == "psi" or name in SLEIGHTS for name in draft.ware):
        return
    draft.give("infection", rating or None)
    draft.give("strain", strain_named(strain))
    draft.give("chi_doubled", doubled or None)


def read_layers(draft: Draft, names: list[str]) -> None:
    """Wear the armor that the export counts as layers. The ratings are set already, so this only adds the penalty."""
    synthmorph = draft.figures.get("kind") == "synthmorph"
    # The rules count a synthmorph's frame as a layer already, and implanted armor as none.
    worn = [
        (name, armor_named(name))
        for name in names
        if not ware_named(name) and not (synthmorph and "frame" in name.lower())
    ]
    layers = [(name, known) for name, known in worn if not known or "layers" in ARMOR[known].effects]
    for name, known in layers:
        if known or len(layers) + synthmorph > 1:
            draft.wear(known or PLAIN_LAYER)
        if not known and len(layers) + synthmorph > 1:
            draft.remark(
                f"{name} is not in the book, so it is listed as {ARMOR[PLAIN_LAYER].name}, to count as a layer."
            )


def read_accessories(draft: Draft, names: list[str]) -> None:
    """Wear armor that is not a layer, such as a helmet or bioweave.

    The ratings include it, but it can then be taken off.
    """
    for name in names:
        draft.ware |= ware_named(name)
        if (known := armor_named(name)) and "layers" not in ARMOR[known].effects:
            draft.wear(known)


def rate_text(way: str, rate: Any) -> str:
    """One way of moving. Its figures are a `base` and a `full`, or text such as `4/20`."""
    speed = words(rate) or words(rate, "speed")
    figures = (
        f"{amount(rate, 'base')}/{amount(rate, 'full')}" if amount(rate, "base") or amount(rate, "full") else speed
    )
    return figures and f"{'' if way == 'none' else way} {figures}".strip()


def give_movement(draft: Draft, rates: list[str]) -> None:
    """Set the body's rates, with those of any suit that is worn. Both systems store only the body's."""
    gaits = tuple(each for text in rates for each in gaits_in(text))
    if any(each.type.id == "thrust-vector" for each in gaits):
        # None of the book's morphs has a turbofan, and a gas jet cannot carry anyone where they should walk.
        draft.remark("The export does not say what kind of thrust vector it is, so it was taken for a gas jet.")
        gaits = tuple(Gait(TYPES["gas-jet"], *each[1:]) if each.type.id == "thrust-vector" else each for each in gaits)
    suits = [ARMOR[each] for each in draft.figures.get("worn", ()) if ARMOR[each].movement]
    draft.rates += [as_text(geared(gaits, suits))] if gaits else []
    draft.rates += (text for text in rates if text and not gaits_in(text))


def is_ammunition(item: Json) -> bool:
    is_missile = term(system(item), "explosiveType") == "missile"
    return (is_missile or is_a(item, "firearmammo", "ammo")) and amount(system(item), "quantity") > 0


def remark_on_items(draft: Draft, items: list[Json], applied: list[Json]) -> None:
    spares = [item for item in items if is_ammunition(item)]
    draft.spares += (f"{words(item, 'name')[:LONGEST_ENTRY]} × {amount(system(item), 'quantity')}" for item in spares)
    read = set(map(id, applied + spares))
    if names := [words(item, "name") or "an unnamed item" for item in items if id(item) not in read]:
        draft.remark(f"Not applied: {in_a_list(names)}.")


def give_checks(draft: Draft, modifiers: dict[str, int], initiative: int) -> None:
    """Set the checks and Initiative that the export's effects change. The rules derive the others."""
    for aptitude, modifier in modifiers.items():
        if modifier and aptitude in draft.figures:
            draft.give(f"{aptitude}_check", draft.figures[aptitude] * 3 + modifier)
    if initiative and "ref" in draft.figures and "int" in draft.figures:
        draft.give("initiative", round((draft.figures["ref"] + draft.figures["int"]) / 5) + initiative)


def check_melee_bonus(draft: Draft, stored: Formula) -> None:
    known = Formula(bonus(draft.ware, "melee_d10"), bonus(draft.ware, "melee_d6"))
    if stored and stored != known:
        draft.remark(f"The export adds {stored} to melee damage, but the ware that was recognized adds {known}.")


def give_stress(draft: Draft, stress: int, traumas: int, value: str) -> None:
    """Set stress and traumas, which outlast a fight. `value` is the Stress Value of meeting this actor."""
    draft.give("stress", stress or None)
    draft.give("traumas", traumas or None)
    draft.give("stress_value", re.sub(r"(?i)^sv:?|\s", "", value) or None)


def remark_on_harm(draft: Draft, damage: int, wounds: int) -> None:
    harm = [f"{damage} damage"] if damage > 0 else []
    if wounds > 0:
        harm.append(f"{wounds} wounds" if wounds > 1 else f"{wounds} wound")
    if harm:
        draft.remark(f"Imported unhurt, although the export has {' and '.join(harm)}.")
