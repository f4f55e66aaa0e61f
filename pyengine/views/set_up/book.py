"""The catalogue, as lists to search: threats, morphs and gear, each with a line on what it is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyengine.book.catalogue import ARMOR, GRENADES, MORPHS, WARE, Item
from pyengine.book.guns import AMMO, GUN_ROWS, GUNS, SETTINGS
from pyengine.book.threats import THREATS, Threat
from pyengine.book.weapons import TRAITS, WEAPON_ROWS, WEAPONS, Weapon
from pyengine.parsing.reading import Json
from pyengine.replies import fights
from pyengine.replies.fights import Book
from pyengine.rules.target_numbers import rating
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.sheet import IMPLANTS
from pyengine.views.set_up import gun_lines
from pyengine.views.set_up.gun_lines import FAMILY_NAMES, in_a_line
from pyengine.wording.power_descriptions import item_hint

WEAPON_GROUPS = {"weapon": "Weapons", "implant": "Implanted weapons", "improvised": "Improvised weapons"}
ITEM_GROUPS = {
    "armor": "Armor",
    "armor mod": "Armor mods",
    "ware": "Ware",
    "implanted armor": "Implanted armor",
    "tool": "Tools",
    "trait": "Traits",
    "drug": "Drugs",
    "sleight": "Psi-chi sleights",
    "gamma": "Psi-gamma sleights",
    "power": "Threats’ powers",
}


class Listing(NamedTuple):
    id: str
    name: str
    group: str
    hint: str


def weapon_hint(weapon: Weapon) -> str:
    parts = [f"skill {weapon.skill}"] if isinstance(weapon.skill, int) else []
    parts += [weapon.damage.as_json()] if weapon.damage else []
    if weapon.reach:
        parts.append(f"reach {weapon.reach}")
    return ", ".join([*parts, *(TRAITS.get(trait, trait).lower() for trait in weapon.traits if trait != "concealable")])


def body_figures(known: Fighter) -> list[str]:
    stats = known.stats
    return [f"DUR {stats.durability}", f"AV {stats.armor['energy']}/{stats.armor['kinetic']}"]


def attack_skills(known: Fighter) -> list[str]:
    melee = [] if known.sheet.melee is None else [f"Melee {rating(known, 'melee')}"]
    return melee + ([f"Guns {rating(known, 'guns')}"] if known.status.ranged and "guns" in known.sheet.skills else [])


def fighter_hint(known: Fighter) -> str:
    return in_a_line([*attack_skills(known), f"Fray {known.stats.fray}", *body_figures(known)])


def threat_listing(threat: Threat) -> Listing:
    """A threat's row. Its threat level takes the place of Fray, so that the line still fits."""
    known = fighter(threat.fighter)
    hint = (
        in_a_line([threat.level.title(), *attack_skills(known), *body_figures(known)])
        if threat.level
        else fighter_hint(known)
    )
    return Listing(
        threat.id, threat.fighter["name"], threat.group + (" · not from the book" if threat.ours else ""), hint
    )


def morph_hint(morph: str) -> str:
    body = fighter({"name": morph, "morph": morph})
    size = [body.stats.size.name] if body.stats.size.step else []
    pools = (f"{pool.title()} {body.points[pool]}" for pool in ("vigor", "flex") if pool in body.points)
    return in_a_line([*size, *body_figures(body), *pools, *map(str, body.stats.gaits)])


def in_groups(listings: Iterable[Listing], groups: Iterable[str]) -> list[Listing]:
    order = list(groups)
    return sorted(listings, key=lambda each: (order.index(each.group), each.name))


def items(table: dict[str, Item]) -> list[Listing]:
    return [Listing(each.id, each.name, ITEM_GROUPS[each.group], item_hint(each)) for each in table.values()]


def weapons(ids: Iterable[str]) -> list[Listing]:
    grouped = ((name, WEAPON_GROUPS.get(WEAPON_ROWS[name]["group"])) for name in ids)
    return [Listing(name, WEAPONS[name].name, group, weapon_hint(WEAPONS[name])) for name, group in grouped if group]


def guns() -> Iterator[Listing]:
    """The book's guns. A gun's other settings share its row."""
    for name, gun in GUNS.items():
        if not GUN_ROWS[name]["setting_of"]:
            hint = gun_lines.joined(
                (gun_lines.gun_hint(gun), *(f"also {GUNS[each].name}" for each in SETTINGS.get(name, ())))
            )
            yield Listing(name, gun.name, FAMILY_NAMES[gun.family or ""], hint)


def ammunition() -> Iterator[Listing]:
    return (Listing(each.id, f"{each.name} Rounds", "Ammunition", gun_lines.ammo_line(each)) for each in AMMO.values())


def grenades() -> Iterator[Listing]:
    for each in GRENADES.values():
        name = f"{each.name} {'Missile' if each.area == 'none' else 'Grenade'}"
        yield Listing(each.id, name, "Grenades and missiles", gun_lines.grenade_line(each))


# Keyed by the list that the gear goes in. An implanted weapon can be wielded, or listed as ware.
GEAR = {
    "weapon": in_groups(weapons(WEAPONS), WEAPON_GROUPS.values()),
    "gun": in_groups(guns(), FAMILY_NAMES.values()),
    "ammo": sorted(ammunition()),
    "grenade": sorted(grenades()),
    "worn": in_groups(items(ARMOR), ITEM_GROUPS.values()),
    "ware": in_groups([*items(WARE), *weapons(IMPLANTS)], [*ITEM_GROUPS.values(), *WEAPON_GROUPS.values()]),
}
BODIES = in_groups(
    (Listing(each.id, each.name, f"{each.kind.title()}s", morph_hint(each.id)) for each in MORPHS.values()),
    ("Biomorphs", "Synthmorphs"),
)


def place_for_weapon(data: Json) -> str:
    """The first weapon goes in hand. Others are carried, since a second one in hand changes every attack."""
    return "weapons" if data.get("wielding") else "wielding"


def book_view() -> Book:
    def row(each: Listing) -> fights.Listing:
        return {"label": each.name, "group": each.group, "hint": each.hint}

    # Our templates come first, as the likeliest foes. Their table lists them from the weakest up.
    ours = (each for each in THREATS.values() if each.ours)
    books = sorted((each for each in THREATS.values() if not each.ours), key=lambda each: (each.group, each.id))
    listings = map(threat_listing, (*ours, *books))
    return {
        "threats": [row(each) | {"draft": {"do": "edit", "threat": each.id}} for each in listings],
        "morphs": [row(each) | {"draft": {"do": "edit", "morph": each.id}} for each in BODIES],
        "gear": [
            row(each) | {"menu": {"gear": kind, "id": each.id}}
            for kind, listed in GEAR.items()
            for each in listed
            if kind == "weapon" or each.id not in IMPLANTS
        ],
    }
