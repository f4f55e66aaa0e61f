"""The sleights that an async can use, and the sub-strains of their infection.

A psi-chi sleight is always on, as ware is. It is here only for being pushed, which doubles it for a while.
"""

from dataclasses import dataclass

from pyengine.book.catalogue import SLEIGHT_ROWS, WARE, dice_in, rows
from pyengine.book.dice import Formula

CHI_PUSH_INFECTION = 5


@dataclass(frozen=True)
class Sleight:
    id: str
    name: str
    infection: int
    # `instant`, `sustained`, or the unit of a time that goes by WIL: `turns`, `minutes` or `hours`.
    lasts: str
    # Whom it is usually for: a `foe` or a `friend`. One for `self` can have no other target.
    aim: str
    note: str
    quick: bool = False
    chi: bool = False
    # A verb of `rules/sleights.py`. Without one it becomes an effect, if it lasts.
    does: str = ""
    dice: Formula = Formula()
    # What the async has to name: a `sense`, a `skill`, an `own-skill` or a `substance`.
    about: str = ""
    flags: tuple[str, ...] = ()

    @property
    def level(self) -> int:
        """Of the Psi trait, that it needs."""
        return 1 if self.chi else 2

    @property
    def harms(self) -> bool:
        return self.does in ("damage", "stress", "shock")


def gamma(row: dict[str, str]) -> Sleight:
    return Sleight(
        id=row["id"],
        name=row["name"],
        lasts=row["lasts"],
        aim=row["aim"],
        note=row["note"],
        does=row["does"],
        about=row["about"],
        infection=int(row["infection"]),
        quick=row["action"] == "quick",
        dice=dice_in(row["dice"]),
        flags=tuple(row["flags"].split()),
    )


CHI = {name: item for name, item in WARE.items() if item.group == "sleight"}
SLEIGHTS = {name: gamma(row) for name, row in SLEIGHT_ROWS.items()} | {
    name: Sleight(name, item.name, CHI_PUSH_INFECTION, "minutes", "self", "Pushed, it counts twice.", chi=True)
    for name, item in CHI.items()
}
# Each has the influence effects for a roll of 2 to 6, under that number.
STRAINS = {row["id"]: row for row in rows("strains")}
