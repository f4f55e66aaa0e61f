"""Guns, from the book or made by the GM, with their firing modes and ammunition."""

from dataclasses import dataclass
from functools import cache, cached_property

from pyengine.book.catalogue import GRENADES, TOXINS, dice_in, rows
from pyengine.book.dice import Formula, formula
from pyengine.book.weapons import ARMOR_TYPES, NEEDS_NO_DAMAGE, skill_rating, trait_list
from pyengine.errors import InputError
from pyengine.parsing import reading
from pyengine.parsing.frozen import but, made
from pyengine.parsing.reading import Json, flag, key, label, list_of, one_of, whole

FAMILIES = ("kinetic", "beam", "spray", "seeker")
# A minigrenade or micromissile; a standard grenade or minimissile; a standard missile.
EXPLOSIVE_SIZES = ("mini", "standard", "missile")
MEDIA = ("air", "vacuum")
# The traits that affect how a gun is fired. `weapons.TRAITS` has the traits that affect the target.
GUN_TRAITS = {
    "long": "Long",
    "fixed": "Fixed",
    "steady": "Steady",
    "homing": "Homing",
    "proximity": "Proximity",
    "no-close": "No close",
    "no-point-blank": "No point-blank",
    "single-use": "Single-use",
    "lacks-smartlink": "Lacks smartlink",
    "laser-sight": "Laser sight",
    "gyromount": "Gyromount",
    "implanted": "Built in",
    "needs-air": "Needs air",
    "one-medium": "Set for air or vacuum",
    "overheats": "Overheats in vacuum",
}
MOST_ROUNDS = 100_000
FURTHEST = 1_000_000
RAILGUN_CAPACITY = 2
RAILGUN_RANGE = 1.5


@dataclass(frozen=True)
class Mode:
    id: str
    name: str
    rounds: int
    targets: int
    # The row of the modifier table for firing all its rounds at one target.
    rule: str


@dataclass(frozen=True)
class Ammo:
    id: str
    name: str
    dice: Formula
    loses_a_die: bool
    # How much of the rolled damage is dealt: `all`, `half` or `none`.
    dealt: str
    traits: tuple[str, ...]
    # Whether its dice and traits count against biomorphs alone.
    biomorphs_only: bool
    # When a toxin in it is delivered: on `contact`, or once it gets `through` armor.
    doses: str
    fits_seekers: bool
    note: str


MODES = {
    row["id"]: Mode(row["id"], row["name"], int(row["rounds"]), int(row["targets"]), row["rule"])
    for row in rows("modes")
}
AMMO = {
    row["id"]: Ammo(
        id=row["id"],
        name=row["name"],
        dice=dice_in(row["dice"]),
        loses_a_die=bool(row["lost"]),
        dealt=row["dealt"],
        traits=tuple(row["traits"].split()),
        biomorphs_only=bool(row["biomorphs_only"]),
        doses=row["doses"],
        fits_seekers=bool(row["seekers"]),
        note=row["note"],
    )
    for row in rows("ammo")
}
GUN_ROWS = {row["id"]: row for row in rows("guns")}


def mode_list(value: object) -> tuple[str, ...]:
    if not (modes := tuple(dict.fromkeys(list_of(one_of(MODES))(value)))):
        raise InputError(f"must list at least one of {', '.join(MODES)}")
    return modes


@dataclass(frozen=True, kw_only=True)
class Gun:
    id: str | None = key(label, None)
    name: str = key(label)
    family: str | None = key(one_of(FAMILIES), None)
    # The total skill with this gun. None means the shooter's Guns skill.
    skill: int | None = key(skill_rating, None)
    damage: Formula | None = key(formula, None)
    armor: str = key(one_of(ARMOR_TYPES), "kinetic")
    traits: tuple[str, ...] = key(trait_list, ())
    modes: tuple[str, ...] = key(mode_list, ("sa",))
    range: int | None = key(whole(1, FURTHEST), None)
    capacity: int | None = key(whole(1, MOST_ROUNDS), None)
    # None while it is full, so that a full gun stays full when its capacity is edited.
    rounds: int | None = key(whole(0, MOST_ROUNDS), None)
    ammo: str = key(one_of(AMMO), "standard")
    railgun: bool = key(flag, False)
    grenade: str | None = key(one_of(GRENADES), None)
    size: str = key(one_of(EXPLOSIVE_SIZES), "mini")
    # The toxin in its capsules, spray or coated shards.
    toxin: str | None = key(one_of(TOXINS), None)
    set_for: str | None = key(one_of(MEDIA), None)
    dropped: bool = key(flag, False)

    def __hash__(self) -> int:
        """Every shot uses its gun as a key, and few of one fighter's guns share a name."""
        return hash(self.name)

    def as_json(self) -> str | Json:
        """An id, with whatever differs from the book's gun of that id."""
        book = book_gun(self.id, self.railgun) if self.id else None
        differing = {
            name: reading.plain(value)
            for name, (_, default) in reading.schema(Gun).items()
            if (value := getattr(self, name)) != (getattr(book, name) if book and name not in NAMING else default)
        }
        return self.id if self.id and len(differing) == 1 else differing

    @property
    def left(self) -> int | None:
        """The rounds left in the gun, or None if its rounds are not counted."""
        return self.capacity if self.rounds is None else self.rounds

    @cached_property
    def all_traits(self) -> frozenset[str]:
        """The gun's traits together with its ammunition's."""
        return frozenset((*self.traits, *AMMO[self.ammo].traits, *(["armor-piercing"] if self.railgun else [])))

    @property
    def doses(self) -> str:
        """When the gun's toxin is delivered, as in `Ammo.doses`."""
        return AMMO[self.ammo].doses or (
            GUN_ROWS[self.id]["doses"] if self.id else "contact" if self.family == "spray" else ""
        )

    @property
    def bursts(self) -> bool:
        """Whether the gun fires an explosive with a blast, and so is aimed at a place and not at a target."""
        return self.family == "seeker" and (GRENADES[self.grenade].area != "none" if self.grenade else not self.damage)

    @cached_property
    def full(self) -> "Gun":
        return self if self.rounds is None else but(self, rounds=None)

    def holding(self, rounds: int | None) -> "Gun":
        if rounds is None or self.capacity is None or rounds >= self.capacity:
            return self.full
        # It is told which gun it is when full, so that what has been worked out about that one is found again.
        return made(Gun, vars(self.full) | {"rounds": rounds, "full": self.full})

    def takes(self, ammo: str) -> bool:
        firearm = self.family == "kinetic" and not self.railgun
        return ammo == Gun.ammo or firearm or (self.family == "seeker" and AMMO[ammo].fits_seekers)


# The keys that identify one of the book's guns.
NAMING = ("id", "railgun")


def railgun_capacity(firearm: int) -> int:
    """A railgun holds twice a firearm's magazine, plus the one round in the chamber."""
    return RAILGUN_CAPACITY * (firearm - 1) + 1


@cache
def book_gun(name: str, railgun: bool = False) -> Gun:
    row = GUN_ROWS[name]
    return Gun(
        id=name,
        name=row["name"],
        family=row["family"],
        damage=dice_in(row["damage"]) or None,
        armor=row["armor"],
        traits=tuple(row["traits"].split()),
        modes=tuple(row["modes"].split()),
        range=int(int(row["range"]) * (RAILGUN_RANGE if railgun else 1)),
        capacity=railgun_capacity(int(row["capacity"])) if railgun else int(row["capacity"]),
        railgun=railgun,
        size=row["size"] or Gun.size,
    )


GUNS = {name: book_gun(name) for name in GUN_ROWS}
# The other settings of each of the book's guns that has any. A gun's settings share one battery.
SETTINGS = {
    one: (other,)
    for name, row in GUN_ROWS.items()
    if row["setting_of"]
    for one, other in ((name, row["setting_of"]), (row["setting_of"], name))
}


def checked(found: Gun) -> Gun:
    """Raise an error if the gun's keys contradict each other."""
    if found.railgun and found.family != "kinetic":
        raise InputError("is only for a gun of the kinetic family", "railgun")
    if not found.takes(found.ammo):
        allowed = "accushot or homing in a seeker" if found.family == "seeker" else "standard, except in a firearm"
        raise InputError(f"must be {allowed}. A firearm is a kinetic gun that is not a railgun", "ammo")
    if found.grenade and found.family != "seeker":
        raise InputError("is only for a gun of the seeker family", "grenade")
    if found.rounds is not None and found.capacity is None:
        raise InputError("can be counted only in a gun that has a capacity", "rounds")
    if found.rounds is not None and found.capacity is not None and found.rounds > found.capacity:
        raise InputError(f"must be at most the capacity, {found.capacity}, not {found.rounds}", "rounds")
    return found.holding(found.rounds)


def gun(value: object) -> Gun:
    """Read an id, an id with changes, or a ranged attack of one's own."""
    if not isinstance(value, dict):
        return GUNS[one_of(GUNS)(value)]
    given = reading.given_keys(reading.schema(Gun), value)
    if "id" in given:
        book = book_gun(reading.within("id", one_of(GUNS), given.pop("id")), given.get("railgun", False))
        if book.railgun and "capacity" not in given and book.capacity and given.get("rounds") == book.capacity + 1:
            # Older exports doubled the chambered round too, so this count means a full gun.
            del given["rounds"]
        return checked(but(book, **given))
    found = reading.record(Gun)(value)
    if found.damage is None and found.family != "seeker" and not found.toxin and not NEEDS_NO_DAMAGE & {*found.traits}:
        raise InputError("is required, such as 2d10+2, unless the attack only has an effect", "damage")
    return checked(found)
