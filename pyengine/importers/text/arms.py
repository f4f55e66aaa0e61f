"""Sorting what a fighter is armed with into melee weapons, guns and grenades."""

import re

from pyengine.book.guns import GUNS
from pyengine.book.sleights import SLEIGHTS
from pyengine.importers.armor import armor_named
from pyengine.importers.draft import Draft
from pyengine.importers.gun_names import gun_named, names_a_gun
from pyengine.importers.skips import quoted
from pyengine.importers.spares import read_spare
from pyengine.importers.text import ranged
from pyengine.importers.text.attacks import GRENADE, SHOT, Attack, dice_of, grapples, melee_weapon, own_damage
from pyengine.importers.text.tidying import ANY_CASE, listed, without_brackets
from pyengine.importers.ware import sleight_named, weapon_named

GUN = (
    r"(?:gun|pistol|rifle|smg|carbine|revolver|firearm|laser|pulser|seeker|grenade|shredder|cannon|launcher|bolter"
    r"|blaster|agonizer|stunner|bow|missile|holdout)s?\b(?!.*(?:whip|butt|bayonet|blade|sword|cutter|knife))"
)
CARRIES = r"(?:carries|carrying|wields|wielding|wears|wearing|armed with|has|and) "
MOUNTED = r",? ?\b(?:on (?:an? )?(?:\w+ )?mounts?|(?:\w+-)?mounted|implanted|built-in)\b"
NOT_PHYSICAL = r"\b(?:psychic|psi|sleight|mesh|\w*hack\w*|scorcher)\b"


def is_ranged(attack: Attack, first_sentence: str, dice: str) -> bool:
    if (attack.is_shot and not weapon_named(attack.name)) or re.search(SHOT, first_sentence, ANY_CASE):
        return True
    if re.search(GUN, without_brackets(attack.name), ANY_CASE) or re.search(ranged.THROWN, attack.name, ANY_CASE):
        return True
    # If its dice are not the book's, a name such as "torch" may be a melee weapon.
    book = gun_named(attack.name)
    return names_a_gun(attack.name) and (not book or dice in ("", str(GUNS[book].damage)))


def read_attack(draft: Draft, attack: Attack) -> None:
    first_sentence = attack.details.split(". ")[0]
    # A grapple's dice may come in a later sentence. For any other attack, later dice belong to a toxin.
    damage = own_damage(attack.details if grapples(attack) else first_sentence)
    dice = dice_of(damage) if damage else ""
    if re.search(NOT_PHYSICAL, attack.name, ANY_CASE) or re.search(NOT_PHYSICAL, first_sentence[:30], ANY_CASE):
        if sleight := sleight_named(attack.name).keys() & SLEIGHTS.keys():
            draft.ware |= dict.fromkeys(sleight, 1)
            draft.give("skills.psi", attack.skill)
        else:
            draft.remark(f"{attack.name} was skipped: it is not a physical attack.")
    elif damage and damage["unread"] and not ranged.is_halved_by_rounds(attack):
        draft.remark(f"{attack.name} was skipped: its damage is not plain dice.")
    elif re.search(GRENADE, without_brackets(attack.name), ANY_CASE):
        ranged.read_thrown(draft, attack)
    elif is_ranged(attack, first_sentence, dice):
        ranged.read_gun(draft, attack)
    else:
        draft.weapons.append(melee_weapon(draft, attack, dice))


def read_carried(draft: Draft, items: list[str]) -> list[str]:
    """Read the book's guns, grenades and spare ammunition by name alone. Returns the other items."""
    readers = (ranged.read_grenades, ranged.read_gun_name, read_spare)
    return [item for item in items if not any(read(draft, item) for read in readers)]


def read_built_in_guns(draft: Draft, item: str) -> bool:
    """Read `Hand Laser`, `Stunner (mounted)` or `Weapon Mount (Articulated, SMG)`. Returns whether it named a gun."""
    mount = re.fullmatch(r"weapon mounts? ?(?:\(|with |:)(.*?)\)?", item, ANY_CASE)
    names = listed(mount[1]) if mount else [re.sub(MOUNTED, "", item, flags=ANY_CASE).replace("()", "").strip()]
    before = len(draft.carried_guns)
    for name in names:
        ranged.read_gun_name(draft, name)
    for gun in draft.carried_guns[before:]:
        gun["traits"] = list(dict.fromkeys([*gun["traits"], "implanted"]))
    return len(draft.carried_guns) > before


def is_plain_weapon(item: str) -> bool:
    return bool(weapon_named(item)) and not re.search("[0-9(]", item)


def in_plain_words(item: str) -> list[str]:
    """Split `carries a holdout and a knife` into two items, if the book has both."""
    parts = re.split(r" (?:and|[&+—-]) ", re.sub(f"^{CARRIES}", "", item, flags=ANY_CASE))
    parts = [re.sub("^an? ", "", part) for part in parts]
    known = (
        is_plain_weapon(part) or names_a_gun(part) or ranged.is_only_grenades(part) or armor_named(part)
        for part in parts
    )
    return parts if parts != [item] and all(known) else [item]


def read_weapon_names(draft: Draft, items: list[str]) -> None:
    """Read weapons and armor that are only named. The book supplies their figures."""
    for item in read_carried(draft, [part for each in items for part in in_plain_words(each)]):
        if (weapon := weapon_named(item)) and is_plain_weapon(item):
            draft.weapons.append({"id": weapon.id, "name": weapon.name})
        elif armor := armor_named(item):
            draft.wear(armor)
        elif not draft.list_armor(item) and re.search(r"\w", item):
            draft.unread.append(quoted(item))
