"""Which weapon a fighter reaches for when nobody has said: the one that they last used, or else their best."""

from functools import cache, lru_cache
from typing import Any

from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.sides import foes
from pyengine.play.stand_ins import StandIn, stand_in
from pyengine.play.worth import Appraisal
from pyengine.rules import guns, moving, places
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.fighter import fighter as read_fighter

# Weapons are ranked against an ordinary foe, so that the choice does not change with each target.
USUAL_FOE = {"name": "Usual foe", "durability": 35, "fray": 50, "armor": {"kinetic": 6, "energy": 6}}
# A blast catches friends too, so it is seldom the first choice.
A_BLAST = 0.5


@cache
def usual_foe() -> StandIn:
    return stand_in(Fight(), read_fighter(USUAL_FOE))


@lru_cache(256)
def plain_worths(own: StandIn, place: Fight) -> dict[tuple[Any, ...], float]:
    """The worth of a plain attack with each weapon, by the weapon's keys. Grapples are left out."""
    appraisal = Appraisal(own, usual_foe(), place, {})
    everyday = (each for each in arsenal(own.attacker) if each.keys["do"] != "grapple")
    return {
        tuple(means.keys.values()): plain.worth() * (A_BLAST if means.keys["do"] == "blast" else 1)
        for means in everyday
        if (plain := appraisal.of(means, {}))
    }


def best_of(fight: Fight, fighter: Fighter, among: list[Means]) -> Means:
    if len(among) == 1:
        return among[0]
    worths = plain_worths(stand_in(fight, fighter), fight.between())

    def worth(means: Means) -> float:
        empty = isinstance(means.arm, Gun) and guns.is_empty(means.arm)
        return 0 if empty else worths.get(tuple(means.keys.values()), 0)

    return max(among, key=worth)


def is_stranded(fight: Fight, fighter: Fighter) -> bool:
    """Whether the map puts every foe beyond a charge."""
    if not fighter.status.at:
        return False
    nearest = min((places.gap(fighter, foe) for foe in foes(fight, fighter)), default=0)
    return nearest > moving.left(fight, fighter).full


def ready_means(fight: Fight, fighter: Fighter, among: list[Means] | None = None) -> Means:
    """The weapon that the fighter last attacked with if it is ready, and else their best ready one.

    A gun comes first when no blow can reach.
    """
    ready = [each for each in among or arsenal(fighter) if not each.stowed]
    last = fight.last_attacks.get(fighter.name)
    usual = next((each for each in ready if last and each.keys == last.usual), None) or best_of(fight, fighter, ready)
    if not usual.is_ranged and (at_hand := [each for each in ready if each.keys["do"] == "shoot"]):
        return best_of(fight, fighter, at_hand) if is_stranded(fight, fighter) else usual
    return usual


def worth_drawing(fight: Fight, fighter: Fighter, among: list[Means] | None = None) -> Means | None:
    """For someone with nothing to use but their body, their best stowed weapon, unless that is worse."""
    if not fighter.stowed_weapons:
        return None
    every = among or arsenal(fighter)
    ready = best_of(fight, fighter, [each for each in every if not each.stowed])
    if not isinstance(ready.arm, Weapon) or not ready.arm.part_of_body:
        return None
    # A tie goes to the weapon.
    best = best_of(fight, fighter, [*(each for each in every if each.stowed), ready])
    return best if best.stowed else None


def usual_means(fight: Fight, fighter: Fighter, among: list[Means] | None = None) -> Means:
    """What the fighter would attack with if it were left to them."""
    return worth_drawing(fight, fighter, among) or ready_means(fight, fighter, among)
