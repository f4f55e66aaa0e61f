"""The conditions that a fighter can be in."""

from enum import StrEnum
from functools import lru_cache


class Condition(StrEnum):
    """The gravest comes first, and a fighter's conditions are always kept in this order."""

    DEAD = "dead"
    UNCONSCIOUS = "unconscious"
    INCAPACITATED = "incapacitated"
    IMMOBILIZED = "immobilized"
    BLEEDING = "bleeding"
    GRAPPLED = "grappled"
    STUNNED = "stunned"
    DAZED = "dazed"
    BLINDED = "blinded"
    DEAFENED = "deafened"
    CONFUSED = "confused"
    SURPRISED = "surprised"
    PRONE = "prone"
    AGGRESSIVE = "aggressive"
    FULL_DEFENSE = "full-defense"


CONDITIONS = tuple(Condition)
# Out of the fight until someone does something about it.
OUT = (Condition.DEAD, Condition.UNCONSCIOUS)
# What the odds count as taken down.
DOWN = (*OUT, Condition.INCAPACITATED)
# Unable to act or to defend.
HELPLESS = (*DOWN, Condition.IMMOBILIZED)
# What a fighter's own last action has left them in.
STANCES = (Condition.AGGRESSIVE, Condition.FULL_DEFENSE)


@lru_cache(1024)
def in_order(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(sorted(set(conditions), key=CONDITIONS.index))


@lru_cache(1024)
def all_but(conditions: tuple[Condition, ...], lost: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if each not in lost)
