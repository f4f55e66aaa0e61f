"""What covers a stretch of ground for a time: smoke, gas, glare and suppressive fire."""

from collections.abc import Iterator
from math import dist

from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.pending import Cloud
from pyengine.state.points import Point, meters_between, nearest_on, seen_from

# Suppressive fire is a cone from the shooter. It ends this far past its mark, where it is this wide.
FIRE_PAST_THE_MARK = 5
FIRE_WIDTH = 20


def covers(cloud: Cloud, at: Point | None) -> bool:
    return at is not None and meters_between(cloud.at, at) <= cloud.radius


def can_see(fighter: Fighter) -> bool:
    """Whatever cannot be blinded does not go by sight."""
    return not fighter.has(Condition.BLINDED) and not fighter.stats.immune("blinding")


def is_smoky(fight: Fight, watcher: Fighter, seen: Point | None = None, start: Point | None = None) -> bool:
    """Whether smoke is between a watcher and a point, or else around them. It is nothing to one who does not see."""
    start = start or watcher.status.at
    if not fight.clouds or not start or not can_see(watcher):
        return False
    smoke = (each for each in fight.clouds if each.kind == "smoke")
    return any(covers(each, nearest_on(start, seen or start, each.at)) for each in smoke)


def is_in_cone(apex: Point, end: Point, at: Point) -> bool:
    """Someone who stands on its edge is in it."""
    (along, aside), length = seen_from(apex, end, at), dist(apex, end)
    return 0 < along <= length and aside <= FIRE_WIDTH / 2 * along / length + 0.5


def is_in_fire(shooter: Fighter, at: Point | None) -> bool:
    """Where the fire or the fighter has no place, the GM judges, so anyone may be."""
    fire, apex = shooter.status.suppressing, shooter.status.at
    return is_in_cone(apex, fire.at, at) if fire and fire.at and apex and at else bool(fire)


def fire_on(fight: Fight, fighter: Fighter, coming_from: Point | None = None) -> Iterator[Fighter]:
    """The foes whose suppressive fire covers the fighter, or the place that they have just left."""
    spots = (fighter.status.at, coming_from or fighter.status.at)
    shooters = (each for each in fight.fighters if each.status.suppressing and not allied(each, fighter))
    return (each for each in shooters if any(is_in_fire(each, at) for at in spots))
