"""The circumstances of an attack: how far off the target is, who is in melee, who has cover, and which hands are free.

They are worked out here, from the fight, and nowhere else. A step gives one of them only where the GM has said it
outright. There is no map, so they go by what `whereabouts.py` remembers.
"""

from enum import IntEnum, auto
from typing import NamedTuple

from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.rules.hands import needs_two_hands, short_of_hands
from pyengine.rules.ranges import POINT_BLANK_METERS, nearest_shot
from pyengine.rules.whereabouts import (
    BASE_MOVE,
    FULL_MOVE,
    are_engaged,
    engaged_with,
    is_apart,
    is_in_a_hold,
    is_said_to_be_in_melee,
    known_distance,
)
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


class Situation(NamedTuple):
    # None where the distance is not known and none is assumed, so that nothing which depends on it applies.
    meters: float | None
    in_melee: bool
    from_cover: bool
    # The target's.
    cover: str | None
    one_handed: bool


class Approach(IntEnum):
    """What it takes to get within reach of a target."""

    AT_HAND = auto()
    A_STEP = auto()
    A_CHARGE = auto()
    TOO_FAR = auto()


def situation(
    fight: Fight,
    attacker: Fighter,
    arm: Weapon | Gun | None,
    target: Fighter | None,
    meters: float | None = None,
    in_melee: bool | None = None,
) -> Situation:
    """`meters` and `in_melee` are what the GM has said of this attack. Without an `arm`, no distance is assumed."""
    from_cover, cover = bool(attacker.status.cover), target.status.cover if target else None
    if fight.literal:
        return Situation(meters, bool(in_melee), from_cover, cover, False)
    engaged = engaged_with(fight, attacker)
    parted = is_apart(meters) or in_melee is False
    if target and target.name in engaged and parted and not is_in_a_hold(attacker, target):
        engaged.remove(target.name)
    if in_melee is None:
        in_melee = bool(engaged) or is_said_to_be_in_melee(attacker)
    one_handed = isinstance(arm, Weapon) and in_one_hand(fight, attacker, arm)
    if target and target.name in engaged:
        # There is no cover between two who are trading blows.
        return Situation(POINT_BLANK_METERS if meters is None else meters, in_melee, False, None, one_handed)
    if meters is None:
        meters = known_distance(attacker, target)
    if meters is None and isinstance(arm, Gun):
        meters = nearest_shot(fight, arm)
    return Situation(meters, in_melee, from_cover, cover, one_handed)


def in_one_hand(fight: Fight, wielder: Fighter, weapon: Weapon) -> bool:
    """Whether a two-handed weapon has to be swung in one, since its wielder holds more than they have hands for."""
    return not fight.literal and needs_two_hands(wielder, weapon) and short_of_hands(wielder)


def approach(fight: Fight, attacker: Fighter, target: Fighter, meters: float | None = None) -> Approach:
    """Anyone can be reached, unless the GM has given a distance."""
    if meters is None and not fight.literal:
        meters = POINT_BLANK_METERS if are_engaged(attacker, target) else known_distance(attacker, target)
    if meters is None or meters <= BASE_MOVE:
        return Approach.A_STEP if meters is None or is_apart(meters) else Approach.AT_HAND
    return Approach.A_CHARGE if meters <= FULL_MOVE else Approach.TOO_FAR
