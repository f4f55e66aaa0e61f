"""How far away a target is, for a given weapon."""

from enum import IntEnum, auto
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from pyengine.book.guns import FURTHEST, Gun
from pyengine.errors import Refusal
from pyengine.rules import refusals
from pyengine.runtime.checks import Modifier, modifier
from pyengine.state.fight import Fight

POINT_BLANK_METERS = 2
CLOSE_METERS = 10
# Stands for any distance past close, for a weapon whose range has no limit.
FAR = 50


class Band(IntEnum):
    POINT_BLANK = auto()
    CLOSE = auto()
    IN_RANGE = auto()
    BEYOND = auto()


class Distance(NamedTuple):
    # None where no distance was given, so that nothing which depends on it applies.
    band: Band | None = None
    # How many multiples of the weapon's range, or parts of one, once it is past close.
    multiples: int = 0

    @property
    def close(self) -> bool:
        return self.band in (Band.POINT_BLANK, Band.CLOSE)


@lru_cache(256)
def shortened(meters: int, gravity: float) -> Fraction:
    # By its spelling, since 0.1 as a float is not quite a tenth.
    return meters / Fraction(str(gravity))


def effective_range(fight: Fight, gun: Gun) -> Fraction | None:
    """The gun's range in this place, or None if it has no limit here."""
    beam = gun.family == "beam"
    if gun.range is None or (fight.environment == "vacuum" if beam else not fight.gravity):
        return None
    return shortened(gun.range, 1 if beam else fight.gravity)


def distance(fight: Fight, gun: Gun, meters: float | None) -> Distance:
    if meters is None:
        return Distance()
    if meters <= CLOSE_METERS:
        return Distance(Band.POINT_BLANK if meters <= POINT_BLANK_METERS else Band.CLOSE)
    limit = effective_range(fight, gun)
    # Fractions are slow, and most shots are within the whole meters of the range.
    multiples = 1 if limit is None or meters <= floor(limit) else ceil(Fraction(str(meters)) / limit)
    return Distance(Band.IN_RANGE if multiples == 1 else Band.BEYOND, multiples)


def range_modifiers(gun: Gun, away: Distance) -> list[Modifier]:
    if "steady" in gun.all_traits:
        return []
    return [
        modifier("point-blank", away.band is Band.POINT_BLANK and "long" not in gun.traits),
        modifier("range", away.multiples),
    ]


def loses_a_die(fight: Fight, gun: Gun, away: Distance) -> bool:
    slows = (gun.family == "kinetic" or "cone" in gun.traits) and fight.environment != "vacuum"
    return slows and away.band is Band.BEYOND and "steady" not in gun.all_traits


def too_close(who: str, gun: Gun, away: Distance) -> Refusal | None:
    if "no-close" in gun.traits and away.close:
        return refusals.TooClose(who, gun.name, CLOSE_METERS)
    point_blank = "no-point-blank" in gun.traits and away.band is Band.POINT_BLANK
    return refusals.TooClose(who, gun.name, POINT_BLANK_METERS) if point_blank else None


def band_meters(fight: Fight, gun: Gun) -> dict[Band, int]:
    """The furthest that each band goes. For the last, that is twice the range."""
    limit, near = effective_range(fight, gun), {Band.POINT_BLANK: POINT_BLANK_METERS, Band.CLOSE: CLOSE_METERS}
    if limit is None:
        return near | {Band.IN_RANGE: FAR}
    far = {Band.IN_RANGE: floor(limit), Band.BEYOND: max(floor(2 * limit), CLOSE_METERS + 1)}
    return near | {band: meters for band, meters in far.items() if CLOSE_METERS < meters <= FURTHEST}


def nearest_shot(fight: Fight, gun: Gun) -> int:
    """The distance to assume where none is known: close, unless the gun cannot fire that near."""
    if "no-close" not in gun.traits:
        return CLOSE_METERS
    return next((meters for meters in band_meters(fight, gun).values() if meters > CLOSE_METERS), FAR)
