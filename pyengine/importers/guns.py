"""Completing an imported gun from the book. Figures that the source gives are kept."""

import re

from pyengine.book.catalogue import GRENADES
from pyengine.book.dice import formula
from pyengine.book.guns import AMMO, FURTHEST, GUNS, MOST_ROUNDS, Gun, book_gun
from pyengine.book.weapons import NEEDS_NO_DAMAGE
from pyengine.errors import InputError
from pyengine.importers import gun_names, gun_words
from pyengine.importers.draft import Draft
from pyengine.importers.grenades import size_by_dice, warhead_in
from pyengine.importers.skips import quoted
from pyengine.parsing.reading import Json

LIMITS = {"range": FURTHEST, "capacity": MOST_ROUNDS}
MISSILE_SIZES = {"mini": r"micro[- ]?missile", "standard": r"mini[- ]?missile", "missile": r"standard missile"}
PLAIN_ROUNDS = r"^(?:standard|regular|railgun|-)(?: ammo)?$|^(?:kinetic|rail|beam|spray|) ?\(standard\)$"


def book_id(draft: Draft, given: Json) -> str | None:
    name = given["name"]
    exact = gun_names.gun_named(name)
    found = exact or gun_names.gun_of_kind(name, given.get("damage"))
    if not found or given.get("family", GUNS[found].family) != GUNS[found].family:
        return None
    if not exact:
        draft.remark(f"{name} was taken for the book’s {GUNS[found].name}.")
    return found


def within_limits(draft: Draft, given: Json) -> Json:
    """The gun without any figure that is out of range. Each dropped figure gets a remark."""
    wrong = [key for key, most in LIMITS.items() if key in given and not 1 <= given[key] <= most]
    for key in wrong:
        draft.remark(f"{given['name']}: a {key} of {given[key]} was skipped.")
    return {key: value for key, value in given.items() if key not in wrong}


def completed(draft: Draft, given: Json) -> Json:
    """The gun with every figure spelled out, so that it can be read without the book."""
    given = within_limits(draft, given)
    name, found = given["name"], book_id(draft, given)
    family = GUNS[found].family if found else given.get("family") or gun_names.family_of(name)
    family = family or ("spray" if "cone" in given.get("traits", ()) else None)
    railgun = family == "kinetic" and (given.get("railgun") or gun_names.is_railgun(name))
    by_name = (trait for trait, pattern in gun_names.TRAITS_BY_NAME.items() if re.search(pattern, name.lower()))
    traits = [*given.get("traits", ()), *by_name]
    gun: Json = given | {"family": family, "railgun": railgun or None}
    if found:
        book = book_gun(found, bool(railgun))
        figures = {"damage": book.damage and str(book.damage), "modes": list(book.modes), "range": book.range}
        figures |= {"capacity": book.capacity, "size": book.size if book.size != Gun.size else None}
        gun |= {key: value for key, value in figures.items() if key not in given} | {"id": found, "armor": book.armor}
        traits += book.traits
    if "rounds" in gun:
        gun["rounds"] = gun["rounds"] if 0 <= gun["rounds"] < (gun.get("capacity") or 0) else None
    return {key: value for key, value in gun.items() if value is not None} | {"traits": list(dict.fromkeys(traits))}


def load_warhead(draft: Draft, gun: Json, words: str) -> bool:
    sizes = (size for size, pattern in MISSILE_SIZES.items() if re.search(pattern, words.lower()))
    if size := next(sizes, None):
        gun["size"] = size
    if not (warhead := warhead_in(words)):
        return False
    try:
        size = size_by_dice(warhead, formula(gun["damage"])) if "damage" in gun else gun.get("size", Gun.size)
    except InputError:
        return False
    # A blast always deals the book's dice, so a gun with other dice becomes a shot at one target.
    if size is None and GRENADES[warhead].area != "none":
        draft.remark(f"{gun['name']}: its DV is not that of the book’s {GRENADES[warhead].name}, so it has no blast.")
    else:
        gun |= {"grenade": warhead} | ({"size": size} if size and size != gun.get("size", Gun.size) else {})
    return True


def load_rounds(draft: Draft, gun: Json, words: str, *, in_dice: bool) -> bool:
    if not (name := gun_words.rounds_in(words)):
        return False
    ammo = AMMO[name]
    fits = Gun(name="", family=gun.get("family"), railgun=gun.get("railgun", False)).takes(name)
    # Dice cannot show a halving. So if they match the book's, the ammunition's halving is not in them yet.
    unchanged = "id" in gun and gun.get("damage") == str(GUNS[gun["id"]].damage)
    counted = in_dice and (ammo.dice or ammo.loses_a_die or (ammo.dealt != "all" and not unchanged))
    if fits and not counted:
        gun["ammo"] = name
        return True
    gun["traits"] = list(dict.fromkeys([*gun["traits"], *ammo.traits]))
    # If the ammunition is named after its trait, the source may have meant only the trait.
    if name not in ammo.traits:
        how = "its DV is taken to include" if counted else "only a firearm can take"
        draft.remark(f"{gun['name']}: {how} {ammo.name} rounds, so they change no dice.")
    return True


def load(draft: Draft, gun: Json, words: str, *, in_dice: bool) -> bool:
    """Load what the words name, and return whether they name anything.

    `in_dice`: the gun's dice include the load already.
    """
    warhead = gun.get("family") == "seeker" and load_warhead(draft, gun, words)
    rounds = load_rounds(draft, gun, words, in_dice=in_dice)
    carries = gun.get("family") == "spray" or AMMO[gun.get("ammo", Gun.ammo)].doses
    toxin = gun_words.toxin_in(words) if carries or ("grenade" in gun and GRENADES[gun["grenade"]].doses) else None
    gun |= {"toxin": toxin} if toxin else {}
    return warhead or rounds or bool(toxin)


def keep(draft: Draft, gun: Json) -> None:
    if gun.keys() & {"id", "damage", "toxin"} or gun.get("family") == "seeker" or NEEDS_NO_DAMAGE & {*gun["traits"]}:
        draft.ranged.append(gun)
    else:
        draft.remark(f"{gun['name']} was skipped: it has no dice of its own, and is not one of the book’s guns.")


def read_export(draft: Draft, given: Json, loaded: str) -> None:
    """Read a Foundry gun.

    Its skill is plain Guns, and its dice leave out the ammunition. A key that is None is not given.
    """
    gun = completed(draft, {key: value for key, value in given.items() if value is not None})
    if not loaded or re.search(PLAIN_ROUNDS, loaded.lower()):
        # If a system has no field for ammunition, people put it in the gun's name and add it to the dice.
        load(draft, gun, gun["name"], in_dice=given["damage"] is not None)
    elif not load(draft, gun, loaded, in_dice=False):
        draft.remark(f"{gun['name']} is loaded with {quoted(loaded)}, which is not in the book, and was skipped.")
    keep(draft, gun)
