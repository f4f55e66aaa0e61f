"""Melee weapons, from the book or made by the GM."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from pyengine.book.catalogue import GRENADES, TOXINS, WARE, rows
from pyengine.book.dice import Formula, formula
from pyengine.book.power_table import POWERS, Moment
from pyengine.errors import InputError
from pyengine.parsing import reading
from pyengine.parsing.reading import LONGEST_NAME, Json, flag, key, label, list_of, one_of, whole
from pyengine.parsing.spelling import folded

ARMOR_TYPES = ("kinetic", "energy")
# The traits that the rules define. Any other is kept, and shown to the GM on a hit.
TRAITS = {
    "armor-piercing": "Armor-piercing",
    "two-handed": "Two-handed",
    "knockdown": "Knockdown",
    "shock": "Shock",
    "touch-only": "Touch-only",
    "blinding": "Blinding",
    "stun": "Stun",
    "pain": "Pain",
    "entangling": "Entangling",
    "ignites": "Ignites",
    "cone": "Cone",
    "area": "Area",
    "liquid": "Liquid",
    "drifting": "Needs water or microgravity",
    "held-only": "Only on someone held",
    "touch": "Hurts by touch",
    "erodes-armor": "Wears armor down",
    **{name: its[0].name for name, its in POWERS.items() if its[0].moment is Moment.HITTING and name not in WARE},
    "foam": "Hardening foam",
    "blunt": "Blunt",
    "crushing": "Only on medium size or less",
    "fragile": "Fragile",
    "fire": "Plasma or fire",
    "paired": "Paired",
    "grapple": "Grapple",
    "grappling": "Grappling",
    "sawing": "Sawing",
    "canister": "Canister",
    "minigrenade": "Minigrenade",
    "auto-hit": "Hits without a roll",
    "ignores-armor": "Ignores armor",
    "ignores-unsealed-armor": "Ignores unsealed armor",
    "concealable": "Concealable",
}
NEEDS_NO_DAMAGE = {"grapple", "touch-only", "shock", "blinding", "stun", "pain", "entangling", "corrosive"}
AREA_TRAITS = frozenset(("cone", "area"))
COATING_VECTORS = ("dermal", "injection")
PATCH_VECTORS = ("dermal",)
MOST_TRAITS = 30
HIGHEST_SKILL = 999
skill_rating = whole(0, HIGHEST_SKILL)
reach_rating = whole(0, 100)


@dataclass(frozen=True)
class DamageValue:
    """A weapon's damage: dice of its own, which may come on top of the wielder's unarmed dice."""

    dice: Formula
    unarmed: bool = False

    def as_json(self) -> str:
        if not self.unarmed:
            return str(self.dice)
        return f"unarmed+{self.dice}".replace("+-", "-") if self.dice else "unarmed"


def damage_value(value: object) -> DamageValue:
    if isinstance(value, str) and (found := re.fullmatch(r"unarmed ?([-+].*)?", folded(value[: 2 * LONGEST_NAME]))):
        return DamageValue(formula(found[1] or 0), unarmed=True)
    return DamageValue(formula(value))


def slug(value: object) -> str:
    # Check it as a label again, since folding can empty a word or lengthen it.
    return label(folded(label(value)).replace(" ", "-"))


trait_list = list_of(slug, MOST_TRAITS)


def skill_name(value: object) -> str:
    """`Exotic: Monowire Garrote` is `exotic:monowire-garrote`."""
    return re.sub("-*:-*", ":", slug(value))


def weapon_skill(value: object) -> int | str:
    return skill_name(value) if isinstance(value, str) and not value.strip().isdigit() else skill_rating(value)


def toxins_for(vectors: tuple[str, ...]) -> dict[str, str]:
    """The name of each toxin that has one of these vectors, by id."""
    return {each.id: each.name for each in TOXINS.values() if set(vectors) & set(each.vectors)}


def toxin_by(vectors: tuple[str, ...]) -> reading.Reader[str]:
    def read(value: object) -> str:
        toxin = TOXINS[one_of(TOXINS)(value)]
        if toxin.id not in toxins_for(vectors):
            raise InputError(f"needs a toxin with the {' or '.join(vectors)} vector, and {toxin.name} has none")
        return toxin.id

    return read


coating_toxin = toxin_by(COATING_VECTORS)


def canister_load(value: object) -> str:
    load = one_of(("gas", "empty", *TOXINS))(value)
    return coating_toxin(load) if load in TOXINS else load


@dataclass(frozen=True, kw_only=True)
class Weapon:
    id: str | None = key(label, None)
    name: str = key(label)
    # Links a custom weapon to its copies, even after a rename. If it is None, the name is the link.
    identity: str | None = key(label, None)
    damage: DamageValue | None = key(damage_value, None)
    skill: int | str = key(weapon_skill, "melee")
    reach: int = key(reach_rating, 0)
    traits: tuple[str, ...] = key(trait_list, ())
    armor: str = key(one_of(ARMOR_TYPES), "kinetic")
    printed: bool = key(flag, False)
    natural: bool = key(flag, False)
    implanted: bool = key(flag, False)
    # Whether it was grabbed where it lay, and so stays behind after the fight.
    grabbed: bool = key(flag, False)
    coating: str | None = key(coating_toxin, None)
    grenade: str | None = key(one_of(GRENADES), None)
    canister: str = key(canister_load, "gas")

    def __hash__(self) -> int:
        """Every outcome of a blow is a key, with its weapon, and few of one fighter's weapons share a name."""
        return hash(self.name)

    def as_json(self) -> str | Json:
        """An id, with whatever differs from the book's weapon of that id."""
        book = BY_ID.get(self.id or "")
        if self.id and (self is book or self == book):
            return self.id
        return {
            name: reading.plain(value)
            for name, (_, default) in reading.schema(Weapon).items()
            if (value := getattr(self, name)) != (getattr(book, name) if book and name != "id" else default)
        }

    @property
    def always_ready(self) -> bool:
        """Printed and natural attacks need no drawing, and do not count as extra weapons."""
        return self.printed or self.natural

    @property
    def part_of_body(self) -> bool:
        return self.implanted or self.natural or self.id == "unarmed"

    @property
    def paired(self) -> bool:
        """Whether the weapon is on every hand, like claws or gloves, so that extra limbs add to it."""
        return "paired" in self.traits or (self.damage is not None and self.damage.unarmed)

    @cached_property
    def venom(self) -> str | None:
        """The toxin of a `toxin-twitch` trait, which never runs out."""
        return next((trait[6:] for trait in self.traits if trait.startswith("toxin-") and trait[6:] in TOXINS), None)


def listed_weapon(value: object) -> Weapon:
    return BY_ID[one_of(BY_ID)(value)]


def weapon(value: object) -> Weapon:
    """Read an id, an id with changes, or a weapon of one's own."""
    if not isinstance(value, dict):
        return listed_weapon(value)
    given = reading.with_keys(value, reading.schema(Weapon))
    if given.get("id") is None:
        found = reading.record(Weapon)(given)
        if found.damage is None and "grapple" in found.name.lower() and "grapple" not in found.traits:
            found = replace(found, traits=reading.within("traits", trait_list, (*found.traits, "grapple")))
        if found.damage is None and not NEEDS_NO_DAMAGE & set(found.traits):
            raise InputError(
                "is required, such as 2d10+3, unless the weapon only grapples, touches or blinds", "damage"
            )
    else:
        book = reading.within("id", listed_weapon, given.pop("id"))
        found = replace(book, **reading.given_keys(reading.schema(Weapon), given))
    for trait in found.traits:
        # Stat blocks print Reach among the traits.
        if trait.startswith("reach-") and (reach := re.fullmatch(r"reach-\+?([0-9]{1,2})", trait)):
            traits = tuple(other for other in found.traits if other != trait)
            found = replace(found, reach=found.reach or int(reach[1]), traits=traits)
    if found.grenade and "minigrenade" not in found.traits:
        raise InputError("only a piston spike or spear carries a minigrenade", "grenade")
    if found.canister != "gas" and "canister" not in found.traits:
        raise InputError("only a wasp knife has a canister", "canister")
    return found


def book_weapon(row: dict[str, str]) -> Weapon:
    return Weapon(
        id=row["id"],
        name=row["name"],
        damage=damage_value(row["damage"]) if row["damage"] else None,
        skill=row["skill"],
        reach=int(row.get("reach", 0)),
        traits=tuple(row["traits"].split()),
        armor=row.get("armor", "kinetic"),
        natural="morph" in row,
        implanted=row.get("group") == "implant",
    )


WEAPON_ROWS = {row["id"]: row for row in rows("weapons")}
WEAPONS = {name: book_weapon(row) for name, row in WEAPON_ROWS.items()}
UNARMED = WEAPONS["unarmed"]
NATURAL_ATTACKS = tuple((row["morph"], book_weapon(row)) for row in rows("natural-attacks"))
BY_ID = WEAPONS | {str(attack.id): attack for _, attack in NATURAL_ATTACKS}
IMPROVISED = tuple(
    replace(WEAPONS[name], grabbed=True) for name, row in WEAPON_ROWS.items() if row["group"] == "improvised"
)
