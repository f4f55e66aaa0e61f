"""The book's threats, as fighters.

Printed figures are final, so ware adds nothing to them. A row lists the ware that still matters: anti-glare, say, or a
damage bonus, which joins only the attacks that the book does not print. Robots have a standard AI's figures.
"""

from dataclasses import dataclass

from pyengine.book.catalogue import amounts, rows
from pyengine.parsing.reading import Json

SKILLS = ("athletics", "perceive")
TAGS: dict[str, Json] = {
    "swarm": {"swarm": True},
    "bot": {"bot": True},
    "aquatic": {"aquatic": True},
    "gland-twitch": {"gland": "twitch"},
    "minimum-kinetic": {"minimum_damage": "kinetic"},
    "minimum-all": {"minimum_damage": "all"},
    "shock-proof": {"worn": ["shock-proof"]},
}


@dataclass(frozen=True)
class Threat:
    id: str
    group: str
    level: str
    fighter: Json


def filled(data: Json) -> Json:
    return {name: value for name, value in data.items() if value}


def printed_attack(cell: str) -> Json:
    """Read `Leg Spike:70:3d10+4:armor-piercing`. An attack that needs no roll has no skill."""
    name, skill, damage, traits = cell.split(":")
    return filled({"name": name, "skill": int(skill or 0), "damage": damage, "traits": traits.split(), "printed": True})


def gun(cell: str) -> Json:
    name, skill, damage, armor, traits = cell.split(":")
    return filled({"name": name, "skill": int(skill), "damage": damage, "armor": armor, "traits": traits.split()})


def threat(row: dict[str, str]) -> Threat:
    figures = amounts(row["figures"])
    skills = {skill: figures.pop(skill) for skill in SKILLS if skill in figures}
    fighter = {
        **{name: row[name] for name in ("name", "kind", "size", "special", "notes")},
        **figures,
        "skills": skills,
        "armor": amounts(row["armor"]),
        "pools": amounts(row["pools"]),
        "ware": row["ware"].split(),
        "wielding": row["wielding"].split(),
        "weapons": [printed_attack(cell) for cell in row["attacks"].split(";") if cell],
        "ranged": [gun(cell) for cell in row["guns"].split(";") if cell],
    }
    for tag in row["tags"].split():
        fighter |= TAGS[tag]
    return Threat(row["id"], row["group"], row["level"], filled(fighter))


THREATS = {row["id"]: threat(row) for row in rows("threats")}
