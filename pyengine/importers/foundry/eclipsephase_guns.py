"""The attacks of an `eclipsephase` weapon, and its guns and grenades. Older guns have their figures as typed text."""

import re
from collections.abc import Iterator
from typing import Any

from pyengine.book.dice import Formula
from pyengine.importers import gun_words, guns
from pyengine.importers.draft import Draft
from pyengine.importers.foundry.documents import amount, dashed, dig, number, system, term, words
from pyengine.importers.grenades import add_grenades
from pyengine.parsing.reading import Json

USUAL_REACH = 10
TRAITS = ("armorPiercing", "touchOnly", "twoHanded", "shock", "stun", "pain", "knockdown", "fragile", "concealable")
GUN_TRAITS = {
    **{
        name: dashed(name) for name in ("entangling", "fixed", "long", "noClose", "noPointBlank", "singleUse", "steady")
    },
    "noSmartlink": "lacks-smartlink",
}
ACCESSORIES = {"Gyromount": "gyromount", "laserSight": "laser-sight"}
FAMILIES = {"kinetic": "kinetic", "rail": "kinetic", "beam": "beam", "spray": "spray", "seeker": "seeker"}


def modes_of(item: Json) -> Iterator[tuple[Json, Any]]:
    """Each way to use a weapon: the attack as read, and the export's own data for it."""
    data, name = system(item), words(item, "name")
    for place in ("mode1", "mode2")[: 1 + bool(data.get("additionalMode"))]:
        mode = data.get(place)
        counted = Formula(amount(mode, "d10"), amount(mode, "d6"), amount(mode, "bonus"))
        typed = words(mode, "dv") or (words(data, "dv") if place == "mode1" else "")
        reach = dig(mode, "traits", "reach")
        attack = {
            "name": name if place == "mode1" else f"{name} ({words(mode, 'name') or 'second mode'})",
            "damage": str(counted) if counted else typed.replace(" ", ""),
            "reach": dig(reach, "value") and (amount(reach, "skillMod") or USUAL_REACH),
            "traits": [dashed(trait) for trait in TRAITS if dig(mode, "traits", trait, "value")],
        }
        yield {key: value for key, value in attack.items() if value or key == "name"}, mode


def as_text(value: Any, key: str) -> str:
    return words(value, key) or str(number(value, key) or "")


def figures_of(data: Json, mode: Any) -> Json:
    far, modes = (as_text(mode, key) or as_text(data, key) for key in ("range", "firingMode"))
    # Newer versions write SA/BF/FA as `saBFfa`.
    modes = "/".join(re.findall("..", modes)) if re.fullmatch("(?i)(?:ss|sa|bf|fa)+", modes) else modes
    figures = gun_words.figures_in(f"{modes}, range {far}, ammo {as_text(data, 'ammoMax')}")
    return figures | {"rounds": number(data, "ammoMin") if "capacity" in figures else None}


def read_gun(draft: Draft, item: Json, skill: int | None) -> None:
    data = system(item)
    fitted = [trait for key, trait in ACCESSORIES.items() if dig(data, "accessories", key, "value")]
    for attack, mode in modes_of(item):
        own = [trait for key, trait in GUN_TRAITS.items() if dig(mode, "traits", key, "value")]
        given = {
            "name": attack["name"],
            "skill": skill,
            # A seeker's damage is a word, such as "ammo".
            "damage": attack["damage"] if re.search("[0-9]", attack.get("damage", "")) else None,
            "armor": "energy" if data.get("ammoType") == "beam" else "kinetic",
            "traits": attack.get("traits", [])
            + own
            + fitted
            + (["implanted"] if term(data, "slotType") == "integrated" else []),
            "family": FAMILIES.get(term(data, "ammoType")),
            "railgun": term(data, "ammoType") == "rail" or None,
        }
        guns.read_export(draft, given | figures_of(data, mode), words(data, "ammoSelected", "name"))


def read_grenade(draft: Draft, item: Json) -> bool:
    """Read a grenade. Returns whether it is one of the book's."""
    return add_grenades(draft, words(item, "name"), number(system(item), "quantity"))
