"""The attacks of an `ep2e` weapon, and its guns and grenades. A gun's dice are stored without its ammunition."""

import math
from typing import Any

from pyengine.importers import gun_words, guns
from pyengine.importers.draft import Draft
from pyengine.importers.foundry.documents import amount, dashed, dice, dig, is_a, number, objects, system, term, words
from pyengine.importers.grenades import add_grenades
from pyengine.parsing.reading import Json

# The gun family for each type of item.
GUNS = {
    "firearm": "kinetic",
    "railgun": "kinetic",
    "beamweapon": "beam",
    "sprayweapon": "spray",
    "seekerweapon": "seeker",
    "thrownweapon": None,
}
WEAPON_FLAGS = ("twoHanded", "touchOnly", "fragile", "concealable")
GUN_FLAGS = ("twoHanded", "concealable", "long", "fixed", "noClose", "noPointBlank", "singleUse")
ACCESSORIES = ("gyromount", "laserSight")
# The factor by which a magazine changes the capacity. An extended and a smart magazine together cancel out.
MAGAZINES: dict[tuple[str, ...], float] = {("extendedMagazine",): 1.5, ("smartMagazine",): 0.5}
MISSILE_SIZES = {"mini": "standard", "standard": "missile"}


def names_in(value: Any) -> list[str]:
    return [each for each in value if isinstance(each, str) and each] if isinstance(value, list) else []


def traits_of(data: Json, attack: Any) -> list[str]:
    flags = [name for name in (*WEAPON_FLAGS, "armorPiercing") if data.get(name) or dig(attack, name)]
    return list(map(dashed, flags + names_in(dig(attack, "attackTraits"))))


def attacks_of(item: Json) -> list[tuple[str, Any]]:
    data, name = system(item), words(item, "name")
    second = [(f"{name} ({words(data, 'secondaryAttack', 'label') or 'second mode'})", data.get("secondaryAttack"))]
    return [(name, data.get("primaryAttack")), *(second if data.get("hasSecondaryAttack") else [])]


def inside(item: Any, flag: str) -> Json:
    """The item that is loaded into this one. Some are stored as a list of one."""
    found = dig(item, "flags", "ep2e", flag)
    return next(iter(objects(found if isinstance(found, list) else [found])), {})


def magazine(item: Json, most: int) -> int:
    fitted = tuple(name for (name,) in MAGAZINES if name in names_in(system(item).get("accessories")))
    return math.ceil(most * MAGAZINES.get(fitted, 1))


def seeker_figures(item: Json) -> Json:
    data, missiles = system(item), system(inside(item, "missiles"))
    other = data.get("hasAlternativeAmmo") and term(missiles, "size") == term(data, "alternativeAmmo", "missileSize")
    rack = data.get("alternativeAmmo" if other else "primaryAmmo")
    return {
        "range": number(rack, "range") or None,
        "capacity": magazine(item, amount(rack, "missileCapacity")) or None,
        "rounds": amount(missiles, "quantity"),
        "size": MISSILE_SIZES.get(term(rack, "missileSize")),
    }


def figures_of(item: Json) -> Json:
    data = system(item)
    if is_a(item, "seekerweapon"):
        return seeker_figures(item)
    if is_a(item, "beamweapon"):
        most, left = amount(data, "battery", "max"), number(data, "battery", "charge")
    else:
        most, left = magazine(item, amount(data, "ammo", "max")), number(data, "ammo", "value")
    # A kinetic gun holds one more in its chamber.
    chambered = is_a(item, "firearm", "railgun")
    return {"range": number(data, "range") or None, "capacity": most + chambered if most else None, "rounds": left}


def loaded_with(item: Json) -> str:
    """The names of the gun's rounds or missiles, and of their payloads."""
    held = inside(item, "specialAmmo") or inside(item, "missiles")
    forms = objects(system(held).get("modes"))
    place = amount(system(item), "ammo", "selectedModeIndex")
    # Smart rounds have a form for each kind that they can become.
    name = words(forms[place if 0 <= place < len(forms) else 0] if forms[1:] else held, "name")
    payloads = (inside(holder, flag) for holder in (item, held) for flag in ("payload", "substance"))
    return ", ".join(filter(None, [name, *(words(each, "name") for each in payloads)]))


def read_gun(draft: Draft, item: Json, skills: dict[str, int]) -> None:
    data, thrown = system(item), is_a(item, "thrownweapon")
    # Without a skill of its own, a thrown weapon would wrongly use Guns.
    if (skill := skills.get("athletics" if thrown else "guns")) is None and thrown:
        draft.remark(f"{words(item, 'name')} was skipped: the export gives it no skill.")
        return
    fittings = [name for name in GUN_FLAGS if data.get(name)]
    fittings += [name for name in ACCESSORIES if name in names_in(data.get("accessories"))]
    for name, attack in attacks_of(item):
        damage = dice(words(attack, "damageFormula"))
        modes = names_in(dig(attack, "firingModes")) or [words(data, "firingMode")]
        given = {
            "name": name,
            "skill": skill,
            "damage": str(damage) if damage else None,
            "armor": "energy" if is_a(item, "beamweapon") or term(attack, "armorUsed") == "energy" else "kinetic",
            "traits": traits_of({}, attack)
            + (["armor-piercing"] if is_a(item, "railgun") else [])
            + list(map(dashed, fittings))
            + (["implanted"] if data.get("wareType") else []),
            "family": GUNS[term(item, "type")],
            "railgun": is_a(item, "railgun") or None,
            "modes": gun_words.modes_in("/".join(map(dashed, modes))) or None,
        }
        guns.read_export(draft, given | figures_of(item), loaded_with(item))


def read_explosive(draft: Draft, item: Json) -> bool:
    """Read an explosive. Returns whether it is one of the book's grenades."""
    data = system(item)
    named = f"{term(data, 'size')} {words(item, 'name')}"
    return term(data, "explosiveType") == "grenade" and add_grenades(draft, named, number(data, "quantity"))
