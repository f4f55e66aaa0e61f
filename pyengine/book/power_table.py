"""Powers: what a piece of gear, a trait, a condition or a weapon's trait does at a named moment of the fight.

A row of `powers.tsv` names its owner by id, the moment, and a verb of `rules/triggers.py`. A power that is only a
bonus needs no row: it is among its item's `effects`.
"""

from dataclasses import dataclass
from enum import StrEnum

from pyengine.book.catalogue import ARMOR, WARE, rows


class Moment(StrEnum):
    # In an attack. `STRUCK` is being hit in melee, and comes after `HIT`.
    ATTACKING = "attacking"
    HITTING = "hitting"
    HIT = "hit"
    STRUCK = "struck"
    BLASTED = "blasted"
    AIMED_AT = "aimed-at"
    DISARMED = "disarmed"
    HOLDING = "holding"
    # When a fighter punches or grabs someone, and for both fighters each time that a hold is kept.
    TOUCHING = "touching"
    # When a power has been used as often as it can be.
    USED_UP = "used-up"
    DOSED = "dosed"
    STRESSED = "stressed"
    SURPRISED = "surprised"
    INITIATIVE = "initiative"
    UP = "up"
    TURN_END = "turn-end"
    # By choice: as an option of an attack, as an action on others, or as a state that the GM switches on.
    OPTION = "option"
    ACTION = "action"
    STATE = "state"


@dataclass(frozen=True)
class Power:
    id: str
    name: str
    moment: Moment
    does: str
    value: str
    # A further requirement. For an option it is `melee` or a trait of the weapon. For a dose it is the toxin's type.
    needs: str
    # A check that wards it off, such as `cog-30`. For an action, the skills of its opposed test: `athletics/fray`.
    check: str
    uses: int
    # `threat` for a pool point, or `complex` for an action.
    cost: str
    text: str


def power(row: dict[str, str]) -> Power:
    item = WARE.get(row["id"]) or ARMOR.get(row["id"])
    name = item.name if item else row["id"].replace("-", " ").capitalize()
    fields = {key: row[key] for key in ("id", "does", "value", "needs", "check", "cost", "text")}
    return Power(**fields, name=name, moment=Moment(row["moment"]), uses=int(row["uses"] or 0))


def by_owner() -> dict[str, tuple[Power, ...]]:
    found: dict[str, tuple[Power, ...]] = {}
    for each in map(power, rows("powers")):
        found[each.id] = (*found.get(each.id, ()), each)
    return found


POWERS = by_owner()


def summary(owner: str) -> str:
    """What the powers of this item or trait do, for a card."""
    texts = [each.text for each in POWERS.get(owner, ()) if each.text and each.does != "say"]
    return " ".join(texts)
