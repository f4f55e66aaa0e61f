"""Healing by the hour. The body and the fastest care each keep a clock, and all damage goes before any wound."""

from collections.abc import Callable, Collection, Iterable
from math import ceil, inf
from typing import NamedTuple

from pyengine.book.catalogue import dice_in, rows
from pyengine.book.dice import Formula
from pyengine.book.effects import TURNS_AN_HOUR
from pyengine.parsing.frozen import but
from pyengine.rules.harm import healed
from pyengine.state.fighter import Fighter

FIRST_AID_HOURS = 24
# A repair by hand.
DAMAGE_REPAIRED_AN_HOUR = 5
HOURS_TO_REPAIR_A_WOUND = 8
LONGEST_REST = 90 * 24


class Rate(NamedTuple):
    id: str
    name: str
    dice: Formula
    hours: int
    # None where it does nothing for wounds.
    wound_hours: int | None

    def stretched(self, factor: float) -> "Rate":
        return self._replace(
            hours=round(self.hours * factor), wound_hours=self.wound_hours and round(self.wound_hours * factor)
        )


RATES = {
    row["id"]: Rate(
        row["id"], row["name"], dice_in(row["dice"]), int(row["hours"]), int(row["wound_hours"] or 0) or None
    )
    for row in rows("healing")
}
BY_THE_BODY = ("flat", "biomods")


class Regimen(NamedTuple):
    """All that heals one patient."""

    body: Rate | None
    # Each kind of care, with the hours for which it lasts.
    care: tuple[tuple[Rate, float], ...]


def regimen(fighter: Fighter, *, biomods: bool, endless: Collection[str] = (), slower: int = 1) -> Regimen:
    """Ware and doses count by themselves. `endless` is the care that is given for as long as it is needed."""
    doses = {each.id: (each.left + 1) // TURNS_AN_HOUR for each in fighter.status.effects if each.left is not None}
    at_hand = (
        it for it in RATES.values() if it.id not in BY_THE_BODY and (it.id in endless or fighter.stats.has(it.id))
    )
    care = tuple((it.stretched(slower), inf if it.id in endless else doses.get(it.id, inf)) for it in at_hand)
    body = RATES[BY_THE_BODY[biomods]].stretched(slower / (1 + fighter.stats.has("rapid-healing")))
    return Regimen(body if fighter.stats.biomorph else None, care)


def treated(fighter: Fighter) -> Fighter:
    """With all their present injuries past first aid."""
    status = fighter.status
    return fighter.but(recovery=but(status.recovery, treated_damage=status.damage, treated_wounds=status.wounds))


def untreated(fighter: Fighter) -> tuple[int, int]:
    """The damage and the wounds that first aid can still help."""
    status = fighter.status
    return status.damage - status.recovery.treated_damage, status.wounds - status.recovery.treated_wounds


def fastest(care: Iterable[tuple[Rate, float]], hour: int, *, for_damage: bool) -> Rate | None:
    working = [rate for rate, lasts in care if hour <= lasts and (for_damage or rate.wound_hours)]
    return min(working, key=lambda it: it.hours / it.dice.static if for_damage else it.wound_hours or 0, default=None)


def convalesce(
    fighter: Fighter, regimen: Regimen, hours: int, roll: Callable[[Rate], int]
) -> tuple[Fighter, int | None]:
    """The fighter after so many hours, and how many of those it took them to be fit, if they are."""
    status, hour, cared_for = fighter.status, 0, False
    damage, wounds, clocks = status.damage, status.wounds, [status.recovery.body_hours, status.recovery.care_hours]
    while hour < hours and (damage or wounds):
        hour, on_damage = hour + 1, damage > 0
        # A dose finishes the wound that it has started on.
        rates = (
            regimen.body,
            fastest(regimen.care, hour if on_damage else max(1, hour - clocks[1]), for_damage=on_damage),
        )
        cared_for |= bool(rates[1])
        for place, rate in enumerate(rates):
            clocks[place] = clocks[place] + 1 if rate else 0
            if rate and on_damage and damage and clocks[place] >= rate.hours:
                damage, clocks[place] = max(0, damage - roll(rate)), 0
            elif rate and not on_damage and wounds and clocks[place] >= (rate.wound_hours or 0):
                wounds, clocks[place] = wounds - 1, 0
        if on_damage and not damage:
            clocks = [0, 0]
        if not any(rates):
            break
    rested = min(status.recovery.hours + hours, FIRST_AID_HOURS)
    so_far = but(status.recovery, hours=rested, body_hours=clocks[0], care_hours=clocks[1])
    after = healed(fighter.but(recovery=so_far), status.damage - damage, status.wounds - wounds)
    return treated(after) if cared_for or rested == FIRST_AID_HOURS else after, None if damage or wounds else hour


def hours_to_heal(fighter: Fighter, regimen: Regimen) -> int | None:
    """With each roll at the book's fixed figure. None if they will not be fit within the longest rest."""
    return convalesce(fighter, regimen, LONGEST_REST, lambda rate: rate.dice.static)[1]


def repairable(fighter: Fighter, hours: int) -> tuple[int, int, int]:
    """The damage and the wounds that a mechanic can mend in so many hours, and how many of them that takes."""
    status = fighter.status
    damage = min(status.damage, hours * DAMAGE_REPAIRED_AN_HOUR)
    taken = ceil(damage / DAMAGE_REPAIRED_AN_HOUR)
    wounds = min(status.wounds, (hours - taken) // HOURS_TO_REPAIR_A_WOUND)
    return damage, wounds, taken + wounds * HOURS_TO_REPAIR_A_WOUND
