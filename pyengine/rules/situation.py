"""The circumstances of an attack: how far off the target is, who is in melee, who has cover, and which hands are free.

They are worked out here, from the fight, and nowhere else. A step gives one of them only where the GM has said it
outright. There is no map, so the fight remembers two things instead: who has lately struck whom, and each distance
that the GM has given.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import FrozenMap
from pyengine.rules.hands import needs_two_hands, short_of_hands
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS, nearest_shot
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import FRESH

# How far someone can go and still strike, and how far they can charge, at the usual Movement Rate.
BASE_MOVE = 4
FULL_MOVE = 20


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
    fight: Fight, attacker: Fighter, arm: Weapon | Gun | None, target: Fighter | None, meters: float | None = None
) -> Situation:
    """`meters` is the distance, if the GM has given one for this attack. Without an `arm`, none is assumed."""
    from_cover, cover = bool(attacker.status.cover), target.status.cover if target else None
    if fight.literal:
        return Situation(meters, False, from_cover, cover, False)
    engaged = engaged_with(fight, attacker)
    if target and target.name in engaged and is_apart(meters) and not is_in_a_hold(attacker, target):
        engaged.remove(target.name)
    one_handed = isinstance(arm, Weapon) and in_one_hand(fight, attacker, arm)
    if target and target.name in engaged:
        # There is no cover between two who are trading blows.
        return Situation(POINT_BLANK_METERS if meters is None else meters, True, False, None, one_handed)
    if meters is None:
        meters = known_distance(attacker, target)
    if meters is None and isinstance(arm, Gun):
        meters = nearest_shot(fight, arm)
    return Situation(meters, bool(engaged), from_cover, cover, one_handed)


def in_one_hand(fight: Fight, wielder: Fighter, weapon: Weapon) -> bool:
    """Whether a two-handed weapon has to be swung in one, since its wielder holds more than they have hands for."""
    return not fight.literal and needs_two_hands(wielder, weapon) and short_of_hands(wielder)


def is_in_a_hold(one: Fighter, other: Fighter) -> bool:
    return one.status.holding == other.name or other.status.holding == one.name


def is_apart(meters: float | None) -> bool:
    return meters is not None and meters > POINT_BLANK_METERS


def are_engaged(one: Fighter, other: Fighter) -> bool:
    """Whether two are in a hold, or one has struck at the other in this turn or the last."""
    return other.name in one.status.struck or one.name in other.status.struck or is_in_a_hold(one, other)


def engaged_with(fight: Fight, fighter: Fighter) -> list[str]:
    """Whom the fighter is in melee with."""
    return [each.name for each in fight.fighters if are_engaged(fighter, each) and not each.out]


def known_distance(attacker: Fighter, target: Fighter | None) -> float | None:
    """What the GM has said of these two. Failing that, whoever last shot from afar is as far off from everyone."""
    own, theirs = attacker.status.distances, target.status.distances if target else FrozenMap[str, float]()
    if not own and not theirs:
        return None
    if target and (between := own.get(target.name, theirs.get(attacker.name))) is not None:
        return between
    latest = (list(said.values())[-1] for said in (own, theirs) if said)
    return next((meters for meters in latest if meters > CLOSE_METERS), None)


def approach(fight: Fight, attacker: Fighter, target: Fighter, meters: float | None = None) -> Approach:
    """Anyone can be reached, unless the GM has given a distance."""
    if meters is None and not fight.literal:
        meters = POINT_BLANK_METERS if are_engaged(attacker, target) else known_distance(attacker, target)
    if meters is None or meters <= BASE_MOVE:
        return Approach.A_STEP if meters is None or is_apart(meters) else Approach.AT_HAND
    return Approach.A_CHARGE if meters <= FULL_MOVE else Approach.TOO_FAR


def close_in(scene: Scene, who: str, targets: Sequence[str]) -> None:
    """A blow puts the attacker in melee until the next turn ends. To strike someone far off, they have moved."""
    attacker = scene.changing(who)
    for name in targets:
        target = scene[name]
        if attacker.status.distances and known_distance(attacker, target) is not None:
            attacker.status.distances = FRESH.distances
        if who in target.status.distances:
            scene.changing(name).status.distances = target.status.distances.without(who)
    attacker.status.struck = FrozenMap(dict.fromkeys(targets, scene.fight.turn + 1))


def take_the_word(scene: Scene, who: str, targets: Sequence[str], meters: float | None, in_melee: bool | None) -> None:
    """Remember a distance that the GM has given for a shot, and that the shooter is out of a melee."""
    if meters is None and in_melee is None:
        return
    parted = engaged_with(scene.fight, scene[who]) if in_melee is False else targets if is_apart(meters) else ()
    for one, other in (pair for name in parted for pair in ((who, name), (name, who))):
        if other in scene[one].status.struck:
            scene.update(scene[one].but(struck=scene[one].status.struck.without(other)))
    if meters is None or not targets:
        return
    for name in (each for each in targets if who in scene[each].status.distances):
        scene.update(scene[name].but(distances=scene[name].status.distances.without(who)))
    scene.update(
        scene[who].but(distances=scene[who].status.distances.without(*targets) | dict.fromkeys(targets, meters))
    )
