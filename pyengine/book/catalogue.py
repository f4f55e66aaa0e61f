"""The book's figures, read from the tables in data/."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass

from pyengine.book.dice import Formula, formula


def data_file(name: str) -> str:
    # pkgutil also reads from the zip that the page ships, and is far lighter than importlib.resources.
    content = pkgutil.get_data("pyengine", f"data/{name}")
    assert content is not None
    return content.decode()


def rows(table: str) -> list[dict[str, str]]:
    header, *lines = (line.split("\t") for line in data_file(f"{table}.tsv").splitlines())
    return [dict.fromkeys(header, "") | dict(zip(header, line, strict=False)) for line in lines]


def amounts(cell: str) -> dict[str, int]:
    """Read `som_check=10 durability=5`."""
    return {name: int(amount) for name, amount in (pair.split("=") for pair in cell.split())}


def dice_in(cell: str) -> Formula:
    return formula(cell) if cell else Formula()


@dataclass(frozen=True)
class Item:
    """Ware, a trait, a drug or a piece of armor. Its effects count once for each level."""

    id: str
    name: str
    group: str
    # `morph`, `ego`, `carried`, or `either` for a trait that an ego or a morph may have.
    belongs_to: str
    levels: int
    effects: Mapping[str, int]
    note: str
    # The Movement Rate that a suit gives its wearer.
    movement: str

    @property
    def moves(self) -> bool:
        return bool(self.movement) or "full_move" in self.effects


@dataclass(frozen=True)
class Size:
    id: str
    name: str
    step: int
    modifier: int
    damage: Formula


@dataclass(frozen=True)
class Morph:
    id: str
    name: str
    kind: str
    size: str
    limbs: int
    reach: int
    durability: int | None
    frame: Mapping[str, int]
    pools: Mapping[str, int]
    ware: tuple[str, ...]
    tags: tuple[str, ...]
    movement: str = ""


@dataclass(frozen=True)
class Grenade:
    id: str
    name: str
    damage: Formula
    static: int
    traits: tuple[str, ...]
    armor: str
    # `centered`, `uniform`, or `none` for a warhead without a blast.
    area: str
    # How far the blast's traits reach, in meters. A uniform blast deals its full damage out to this radius.
    radius: int
    # How many fighters in the blast get a dose of its toxin.
    doses: int
    # For how many turns its smoke or its glare stays.
    lasts: int
    note: str


@dataclass(frozen=True)
class Toxin:
    id: str
    name: str
    type: str
    vectors: tuple[str, ...]
    turns: int
    damage: Formula
    damage_turns: int
    check: str
    failure: str
    modifier: int
    eased: int
    # Whether a full dose kills when its time is up.
    fatal: bool
    note: str
    # The turns before it takes effect. None if the delay depends on how the dose was delivered.
    onset: int | None
    # The stress that a failed check costs.
    stress: Formula
    # The effect that the toxin adds for each hour that it lasts.
    hourly: str
    # Further modifiers, by kind of test, as in `Item.effects`.
    effects: Mapping[str, int]


@dataclass(frozen=True)
class Rule:
    """A row of the modifier table."""

    id: str
    label: str
    value: int
    dice: Formula
    applies: str
    when: str


def items(table: str) -> dict[str, Item]:
    return {
        row["id"]: Item(
            id=row["id"],
            name=row["name"],
            group=row["group"],
            belongs_to=row.get("belongs_to", "carried"),
            levels=int(row["levels"]),
            effects=amounts(row["effects"]),
            note=row["note"],
            movement=row.get("movement", ""),
        )
        for row in rows(table)
    }


# The aptitude of each skill. A skill that ends in a colon stands for all its fields.
SKILLS = {row["id"]: row["aptitude"] for row in rows("skills")}
DRUG_ROWS = {row["id"]: row for row in rows("drugs")}
SLEIGHT_ROWS = {row["id"]: row for row in rows("sleights")}
WARE = items("ware")
WARE |= {
    name: Item(name, row["name"], "drug", "morph", 1, amounts(row["effects"]), row["note"], "")
    for name, row in DRUG_ROWS.items()
}
WARE |= {name: Item(name, row["name"], "gamma", "ego", 1, {}, "", "") for name, row in SLEIGHT_ROWS.items()}
ARMOR = items("armor")
SIZES = {
    row["id"]: Size(row["id"], row["name"], int(row["step"]), int(row["modifier"]), Formula(int(row["melee_d10"])))
    for row in rows("sizes")
}
MORPHS = {
    row["id"]: Morph(
        id=row["id"],
        name=row["name"],
        kind=row["kind"],
        size=row["size"],
        limbs=int(row["limbs"]),
        reach=int(row["reach"]),
        durability=int(row["durability"]),
        frame={"energy": int(row["frame_energy"]), "kinetic": int(row["frame_kinetic"])},
        pools=amounts(row["pools"]),
        ware=tuple(row["ware"].split()),
        tags=tuple(row["tags"].split()),
        movement=row["movement"],
    )
    for row in rows("morphs")
}
BLASTS = {
    row["id"]: Grenade(
        id=row["id"],
        name=row["name"],
        damage=dice_in(row["damage"]),
        static=int(row["static"] or 0),
        traits=tuple(row["traits"].split()),
        armor=row["armor"],
        area=row["area"],
        radius=int(row["radius"]),
        doses=int(row["doses"]),
        lasts=int(row["lasts"] or 0),
        note=row["note"],
    )
    for row in rows("grenades")
}
# The blasts that a fighter can carry. The other blasts are set off by a threat's powers.
GRENADES = {row["id"]: BLASTS[row["id"]] for row in rows("grenades") if not row["innate"]}
TOXINS = {
    row["id"]: Toxin(
        id=row["id"],
        name=row["name"],
        type=row["type"],
        vectors=tuple(row["vectors"].split()),
        turns=int(row["turns"]),
        damage=dice_in(row["damage"]),
        damage_turns=int(row["damage_turns"]),
        check=row["check"],
        failure=row["failure"],
        modifier=int(row["modifier"]),
        eased=int(row["eased"]),
        fatal=bool(row["fatal"]),
        note=row["note"],
        onset=int(row["onset"]) if row["onset"] else None,
        stress=dice_in(row["stress"]),
        hourly=row["hourly"],
        effects=amounts(row["effects"]),
    )
    for row in rows("toxins")
}
MODIFIERS = {
    row["id"]: Rule(row["id"], row["label"], int(row["value"] or 0), dice_in(row["dice"]), row["applies"], row["when"])
    for row in rows("modifiers")
}
