"""The book's threats, and our own templates of ordinary people, as fighters.

Printed figures are final, so ware adds nothing to them. A row lists the ware and armor that they include, so that those
can come off, and the ware that still matters: anti-glare, say, or a damage bonus, which joins only the attacks that
the book does not print. Its powers are ware too.
Robots and empty suits have a standard AI's figures.

In `threat-guns.tsv`, a row with an id gives only what differs from the book's gun, and a row without a skill uses Guns.
Our templates, in `people.tsv`, have no printed figures: their checks, armor and damage follow from their gear.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from pyengine.book.catalogue import amounts, rows
from pyengine.parsing.reading import Json

TAGS: dict[str, Json] = {
    "swarm": {"swarm": True},
    "bot": {"bot": True},
    "aquatic": {"aquatic": True},
    "gland-twitch": {"gland": "twitch"},
    "gland-factor-dust": {"gland": "factor-dust"},
    "minimum-kinetic": {"minimum_damage": "kinetic"},
    "minimum-all": {"minimum_damage": "all"},
}


@dataclass(frozen=True)
class Threat:
    id: str
    group: str
    level: str
    # Whether it is our own template, and not from the book.
    ours: bool
    fighter: Json


def filled(data: Json) -> Json:
    return {name: value for name, value in data.items() if value}


def printed_attack(cell: str) -> Json:
    """Read `Leg Spike:70:3d10+4:armor-piercing`. An attack that needs no roll has no skill."""
    name, skill, damage, traits = cell.split(":")
    return filled({"name": name, "skill": int(skill or 0), "damage": damage, "traits": traits.split(), "printed": True})


def gun(row: dict[str, str]) -> Json:
    read: dict[str, Callable[[str], object]] = {"modes": str.split, "traits": str.split, "railgun": bool}
    read |= dict.fromkeys(("skill", "capacity", "range"), int)
    return {name: read.get(name, str)(cell) for name, cell in row.items() if cell and name != "threat"}


def threat(cells: dict[str, str], *, ours: bool) -> Threat:
    # `threats.tsv` and `people.tsv` each leave out the columns that they do not use.
    row = defaultdict(str, cells)
    fighter = {
        **{
            name: row[name]
            for name in ("name", "level", "movement", "stress_value", "kind", "size", "special", "notes")
        },
        **amounts(row["figures"]),
        **{name: amounts(row[name]) for name in ("skills", "armor", "pools", "grenades")},
        **{name: row[name].split() for name in ("ware", "worn", "wielding")},
        "weapons": [*row["weapons"].split(), *(printed_attack(cell) for cell in row["attacks"].split(";") if cell)],
        "ranged": [gun(each) for each in GUN_ROWS if each["threat"] == row["id"]],
    }
    for tag in row["tags"].split():
        fighter |= TAGS[tag]
    return Threat(row["id"], row["group"], row["level"], ours, filled(fighter))


GUN_ROWS = rows("threat-guns")
THREATS = {row["id"]: threat(row, ours=table == "people") for table in ("threats", "people") for row in rows(table)}
