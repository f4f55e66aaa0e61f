"""Where everyone stands: distances, who is in melee, and putting someone somewhere. Nothing here costs a move."""

from collections.abc import Sequence
from itertools import count, islice
from math import dist, inf, pi, sin

from pyengine.errors import Forbidden
from pyengine.rules import refusals
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied, band
from pyengine.state.points import SLACK, UP, Point, heading, meters_between, middle, offset, onward, rounded, turned

MELEE_METERS = 1
# A spot is taken if someone is this near it.
ELBOW_ROOM = 0.5
# The turns around a target at which to look for a free spot, the roomier first.
AROUND = (0, 60, -60, 120, -120, 180, 30, -30, 90, -90, 150, -150)
LINE_SPACING = 2
LONGEST_LINE = 10
USUAL_APART = 10
UNABLE = frozenset((*HELPLESS, Condition.DAZED))


def has_map(fight: Fight) -> bool:
    return any(each.status.at for each in fight.fighters)


def place_of(fighter: Fighter) -> Point:
    if fighter.status.at is None:
        raise Forbidden(refusals.HasNoPlace(fighter.name))
    return fighter.status.at


def apart(one: Fighter, other: Fighter) -> int | None:
    """The meters between two fighters, if both have a place."""
    here, there = one.status.at, other.status.at
    return meters_between(here, there) if here and there else None


def gap(one: Fighter, other: Fighter, said: float | None = None) -> int:
    """How far one has to go to reach the other. The GM may have `said` how far apart they are."""
    here, there = one.status.at, other.status.at
    meters = rounded(dist(here, there) if said is None else said) if here and there else 0
    return meters - MELEE_METERS if meters > MELEE_METERS else 0


def nearest_first(fighter: Fighter, others: Sequence[Fighter]) -> list[Fighter]:
    """Those without a place keep their order, and come last."""
    here = fighter.status.at
    return sorted(others, key=lambda each: dist(here, each.status.at) if here and each.status.at else inf)


def around(fighters: Sequence[Fighter], spot: Point, meters: float) -> list[Fighter]:
    """Those who are no further than this from a spot, with nothing rounded."""
    return [each for each in fighters if (at := each.status.at) and dist(at, spot) <= meters]


def foes_at_hand(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The foes within reach who can act."""
    near = around(fight.fighters, fighter.status.at, MELEE_METERS + 1) if fighter.status.at else ()
    return [
        each
        for each in near
        if not allied(each, fighter)
        and not each.sheet.object
        and UNABLE.isdisjoint(each.status.conditions)
        and not gap(fighter, each)
    ]


def is_in_melee(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.status.holding or fighter.name in fight.holds or foes_at_hand(fight, fighter))


def are_scattered(targets: Sequence[Fighter]) -> bool:
    """Whether several targets fail to make one chain, each within a meter of the next."""
    chain, rest = list(targets[:1]), list(targets[1:])
    for link in chain:
        chain += [each for each in rest if not gap(link, each)]
        rest = [each for each in rest if gap(link, each)]
    return bool(rest)


def is_free(crowd: Sequence[Fighter], spot: Point) -> bool:
    return not around(crowd, spot, ELBOW_ROOM + SLACK)


def spot_beside(fight: Fight, mover: Fighter, target: Fighter) -> Point:
    """A meter from the target: on the straight line if that is free."""
    there = place_of(target)
    way = heading(there, place_of(mover))
    crowd = [each for each in around(fight.fighters, there, MELEE_METERS + 1) if each.name != mover.name]
    for degrees in AROUND:
        if is_free(crowd, spot := onward(there, turned(way, degrees), MELEE_METERS)):
            return spot
    return onward(there, way, MELEE_METERS)


def in_the_hold(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The fighter, and whoever a hold ties them to."""
    held = fight[fighter.status.holding] if fighter.status.holding else fighter
    return [held, *fight.holders(held)]


def carried_to(fight: Fight, fighter: Fighter, to: Point) -> dict[str, Point]:
    """The new places when a fighter is put at a point. Those in a hold with them keep their places around them."""
    if not fighter.status.holding and fighter.name not in fight.holds:
        return {fighter.name: to}
    here = fighter.status.at or to
    tied = (each for each in in_the_hold(fight, fighter) if each.status.at)
    return {each.name: onward(place_of(each), offset(here, to)) for each in tied} | {fighter.name: to}


def put(scene: Scene, places: dict[str, Point]) -> None:
    for name, at in places.items():
        scene.changing(name).status.at = at


def at_a_distance(fighter: Fighter, there: Point, meters: float) -> Point:
    """The point that is so far from `there`, on the fighter's side of it."""
    return onward(there, heading(there, fighter.status.at or there), meters)


def mending(fight: Fight, one: Fighter, other: Fighter | Point, meters: float | None) -> dict[str, Point]:
    """The new places that make true a distance which the GM has typed over.

    The first fighter gives way, unless they are in melee with a third and the other is not.
    """
    there = other.status.at if isinstance(other, Fighter) else other
    if meters is None or not one.status.at or not there or meters == meters_between(one.status.at, there):
        return {}
    if isinstance(other, Fighter):
        if other in in_the_hold(fight, one):
            return {}
        if is_busy(fight, one, other) and not is_busy(fight, other, one):
            one, there = other, place_of(one)
    return carried_to(fight, one, at_a_distance(one, there, meters))


def is_busy(fight: Fight, fighter: Fighter, besides: Fighter) -> bool:
    near = (*foes_at_hand(fight, fighter), *in_the_hold(fight, fighter))
    return any(each.name not in (fighter.name, besides.name) for each in near)


def with_places(fight: Fight, places: dict[str, Point]) -> Fight:
    for name, at in places.items():
        fight = fight.with_fighter(fight[name].but(at=at))
    return fight


def sides_of(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    sides: dict[tuple[str | None, str], list[Fighter]] = {}
    for each in (each for each in fighters if not each.sheet.object):
        sides.setdefault((each.sheet.side, "" if each.sheet.side else each.name), []).append(each)
    return list(sides.values())


def ranks_of(side: Sequence[Fighter]) -> list[list[Fighter]]:
    """The hidden stand behind the rest, so that they leave no gap in a line that the players see."""
    parts = ([each for each in side if each.status.hidden == hidden] for hidden in (False, True))
    return [part[start : start + LONGEST_LINE] for part in parts for start in range(0, len(part), LONGEST_LINE)]


def facing_off(fighters: Sequence[Fighter], meters: float) -> dict[str, Point]:
    """Each side in a loose line, this far from the next. The first is on the left, and a crowd has several ranks."""
    sides, things = sides_of(fighters), [each.name for each in fighters if each.sheet.object]
    # Objects stand between the sides.
    places = {
        name: onward((meters / 2, 0), UP, LINE_SPACING * (file - (len(things) - 1) / 2))
        for file, name in enumerate(things)
    }
    corners = max(2, len(sides))
    for number, side in enumerate(sides):
        back = turned((-1, 0), 360 * number / corners)
        front = onward((meters / 2, 0), back, meters / 2 / sin(pi / corners))
        # Down the map for two sides, so that each line reads as the list does.
        along = turned(back, 90 if back[0] > 0 else -90)
        for rank, line in enumerate(ranks_of(side)):
            for file, each in enumerate(line):
                in_line = onward(front, along, LINE_SPACING * (file - (len(line) - 1) / 2))
                places[each.name] = onward(in_line, back, LINE_SPACING * rank)
    return places


def joining_spot(fight: Fight, newcomer: Fighter) -> Point:
    """In line with their group or their side. A new side faces everyone else, from as far off as the sides began."""
    placed = [each for each in fight.fighters if each.status.at]
    mates = [each for each in placed if allied(each, newcomer)]
    standing = [each for each in mates if not each.out]
    if mates := [each for each in standing if band(each) == band(newcomer)] or standing or mates:
        # Someone who has run into a melee, or is posted far off, is no longer where their side is.
        free = [place_of(each) for each in mates if not foes_at_hand(fight, each)] or [place_of(mates[0])]
        anchor = min(free, key=lambda spot: round(sum(dist(spot, place_of(each)) for each in mates), 6))
    elif newcomer.sheet.object:
        anchor = middle([place_of(each) for each in placed])
    else:
        way = turned((1, 0), -90 * (len(sides_of(placed)) - 1))
        anchor = onward(middle([place_of(each) for each in placed]), way, fight.apart or USUAL_APART)
    back = (LINE_SPACING if anchor[0] > 0 else -LINE_SPACING, 0)
    spots = (
        onward(onward(anchor, UP, LINE_SPACING * file * side), back, rank)
        for rank in count()
        for file in range(LONGEST_LINE // 2 + 1)
        for side in (-1, 1)
    )
    # At the edge of the ground every spot may be taken.
    return next((spot for spot in islice(spots, 4 * len(placed) + 1) if is_free(placed, spot)), anchor)
