"""The circumstances of an attack: how far off the target is, who is in melee, who has cover, and which hands are free.

They are worked out here, from the fight, and nowhere else. A step gives one of them only where the GM has said it
outright. They go by the places. Where either fighter has none, they go by what `whereabouts.py` remembers.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.rules import moving, places
from pyengine.rules.clouds import is_smoky
from pyengine.rules.hands import needs_two_hands, short_of_hands
from pyengine.rules.moving import Pace
from pyengine.rules.ranges import POINT_BLANK_METERS, nearest_shot
from pyengine.rules.whereabouts import (
    BASE_MOVE,
    FULL_MOVE,
    are_engaged,
    close_in,
    engaged_with,
    is_apart,
    is_in_a_hold,
    is_said_to_be_in_melee,
    known_distance,
    remember,
)
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import Point, meters_between, point

# A charge can be declared from further off than this, though a base move would do.
SHORTEST_RUN_UP = 2


class Situation(NamedTuple):
    # None where the distance is not known and none is assumed, so that nothing which depends on it applies.
    meters: float | None
    in_melee: bool
    from_cover: bool
    # The target's.
    cover: str | None
    one_handed: bool
    # Whether the attacker makes a full move in this turn.
    moving: bool = False
    through_smoke: bool = False


class Approach(IntEnum):
    """What it takes to get within reach of a target."""

    # There is no room for a charge, or it is too late for one.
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
    spot: Point | None = None,
) -> Situation:
    """`meters` and `in_melee` are what the GM has said of this attack. Without an `arm`, no distance is assumed.

    `spot` is the point that it is aimed at, where that is not a fighter.
    """
    if attacker.status.at and (target is None or target.status.at):
        return on_the_map(fight, attacker, arm, target or spot, meters, in_melee)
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


def on_the_map(
    fight: Fight,
    attacker: Fighter,
    arm: Weapon | Gun | None,
    mark: Fighter | Point | None,
    meters: float | None,
    in_melee: bool | None,
) -> Situation:
    if mark and (mended := corrections(fight, attacker, mark, meters)):
        fight = places.with_places(fight, mended)
        attacker, mark = fight[attacker.name], fight[mark.name] if isinstance(mark, Fighter) else mark
    there, cover = (mark.status.at, mark.status.cover) if isinstance(mark, Fighter) else (mark, None)
    if meters is None and there:
        meters = meters_between(places.place_of(attacker), there)
    from_cover = bool(attacker.status.cover)
    if isinstance(mark, Fighter) and not fight.literal and not places.gap(attacker, mark):
        # There is no cover between two who are at arm's length.
        from_cover, cover = False, None
    return Situation(
        meters,
        places.is_in_melee(fight, attacker) if in_melee is None else in_melee,
        from_cover,
        cover,
        isinstance(arm, Weapon) and in_one_hand(fight, attacker, arm),
        moving.is_running(attacker),
        # A blow is struck from beside its target.
        is_smoky(fight, attacker, there, there if isinstance(arm, Weapon) else None),
    )


def corrections(fight: Fight, attacker: Fighter, mark: Fighter | Point, meters: float | None) -> dict[str, Point]:
    """On the page, a distance that is typed over mends the places. In a scenario it holds for its step alone."""
    return {} if fight.literal or meters is None else places.mending(fight, attacker, mark, meters)


def mend(scene: Scene, who: str, mark: Fighter | Point, meters: float | None) -> None:
    mended = corrections(scene.fight, scene[who], mark, meters)
    for name, at in mended.items():
        scene.emit(notes.Shifted, name, meters_between(places.place_of(scene[name]), at), meters or 0)
    places.put(scene, mended)


def in_one_hand(fight: Fight, wielder: Fighter, weapon: Weapon) -> bool:
    """Whether a two-handed weapon has to be swung in one, since its wielder holds more than they have hands for."""
    return not fight.literal and needs_two_hands(wielder, weapon) and short_of_hands(wielder)


def approach(fight: Fight, attacker: Fighter, target: Fighter, meters: float | None = None) -> Approach:
    """Without places, anyone can be reached unless the GM has given a distance."""
    if attacker.status.at and target.status.at:
        gap = places.gap(attacker, target, meters)
        if (pace := moving.pace(fight, attacker, gap)) is not Pace.BASE:
            return Approach.A_CHARGE if pace is Pace.FULL else Approach.TOO_FAR
        may_charge = gap + places.MELEE_METERS > SHORTEST_RUN_UP and not attacker.status.this_turn.acted_at_ease
        return Approach.A_STEP if may_charge else Approach.AT_HAND
    if meters is None and not fight.literal:
        meters = POINT_BLANK_METERS if are_engaged(attacker, target) else known_distance(attacker, target)
    if meters is None or meters <= BASE_MOVE:
        return Approach.A_STEP if meters is None or is_apart(meters) else Approach.AT_HAND
    return Approach.A_CHARGE if meters <= FULL_MOVE else Approach.TOO_FAR


def close_with(scene: Scene, who: str, targets: Sequence[str], *, charging: bool = False, hostile: bool = True) -> None:
    """Bring a fighter hand to hand with the first of their targets."""
    if places.apart(scene[who], scene[targets[0]]) is not None:
        moving.step_up(scene, who, targets[0])
    elif hostile:
        close_in(scene, who, targets, charging=charging)
    moving.act_at(scene, who, running=charging)


def take_the_word(
    scene: Scene, who: str, marks: Sequence[str] | Point, meters: float | None, in_melee: bool | None
) -> None:
    """Keep what the GM has said of an attack from afar, at these fighters or at this point."""
    if meters is None and in_melee is None:
        return
    names = [each for each in marks if isinstance(each, str)]
    mark = scene[names[0]] if names else point(marks) if marks else None
    if not scene[who].status.at or (isinstance(mark, Fighter) and not mark.status.at):
        remember(scene, who, names, meters, in_melee)
    elif mark:
        mend(scene, who, mark, meters)
