"""Where `best` goes on a map: the spot to shoot from, and the way to a foe who is out of reach."""

from collections.abc import Iterator
from math import ceil, dist
from typing import NamedTuple

from pyengine.rules import moving
from pyengine.rules.places import MELEE_METERS, UNABLE, gap, place_of
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.rules.situation import Approach, Situation
from pyengine.simulation.bombing import has_explosives
from pyengine.simulation.judgment import roughly
from pyengine.simulation.playout import ParsedStep, parse_step, simple_step
from pyengine.simulation.reasons import Why
from pyengine.simulation.sizing_up import Course, Foe, Sizing
from pyengine.state.points import Point, heading, meters_between, middle, onward

# What a move has to gain, so that nobody fidgets.
A_MOVE = 0.01
# How much a gain in the next turn counts, and so on for each turn after it.
LATER = 0.7
# A foe is kept away from if their blows are so many times as bad as their shots.
KEENER_UP_CLOSE = 1.3
# A friend is a risk out to so many meters, when a foe has a grenade. One on the same spot costs so much.
BUNCHED_METERS = 8
BUNCHING = 0.04
# A shot on the run that is worth less than this is not worth the defense that it gives up.
A_WASTED_SHOT = 0.03


class Chaser(NamedTuple):
    """A foe who would rather strike than shoot, and has nobody else to strike."""

    foe: Foe
    # From how many meters they can charge, and what it is worth to be further off than that.
    reach: int
    edge: float


class Spot(NamedTuple):
    why: Why
    at: Point
    meters: int
    # What it gains besides a shot from it.
    gain: float = 0
    # The keys of a move to it, where they are not the point itself.
    way: str = ""
    other: str = ""


def chaser_of(now: Sizing) -> Chaser | None:
    for foe in now.foes:
        blow, shot = now.judge.menace(foe.fighter.name, now.fighter.name)
        if blow > KEENER_UP_CLOSE * shot and UNABLE.isdisjoint(foe.fighter.status.conditions):
            full = moving.gait_of(now.fight, foe.fighter).full
            if any(not each.out and gap(foe.fighter, each) <= full for each in now.friends):
                return None
            return Chaser(foe, full + MELEE_METERS, (blow - shot) * foe.shape.danger)
    return None


def toward(now: Sizing, why: Why, foe: Foe, meters: int, gain: float = 0) -> Spot:
    """Below zero, `meters` are away from them."""
    here = place_of(now.fighter)
    at = onward(here, heading(here, place_of(foe.fighter)), meters)
    return Spot(why, at, abs(meters), gain, "toward" if meters > 0 else "away_from", foe.fighter.name)


def bunching(at: Point, friends: list[Point]) -> float:
    return BUNCHING * sum([max(0, 1 - dist(at, each) / BUNCHED_METERS) for each in friends])


def spreading(now: Sizing) -> Iterator[Spot]:
    """Nobody throws a grenade at those who are close to their own side."""
    if (now.foes[0].meters or 0) < BUNCHED_METERS or not any(has_explosives(each.fighter) for each in now.foes):
        return
    here = place_of(now.fighter)
    if near := [at for each in now.friends if not each.out and dist(here, at := place_of(each)) < BUNCHED_METERS]:
        at = onward(here, heading(middle(near), here), now.left.base)
        yield Spot(Why.SPREADS_OUT, at, now.left.base, bunching(here, near) - bunching(at, near))


def closing_in(now: Sizing, foe: Foe, so_far: float) -> Iterator[Spot]:
    """A full move at a foe who is out of reach, for the better shot or the blow that it brings nearer."""
    if foe.meters is None or not now.left.base < now.left.full < foe.meters - MELEE_METERS:
        return
    meters, full = foe.meters - now.left.full, moving.gait_of(now.fight, now.fighter).full
    shot = now.judge.shot(now.footing, foe.shape, Situation(roughly(meters), False, False, None, False))
    blow = now.judge.blow(now.footing, foe.shape, Approach.A_CHARGE, None, in_a_crowd=now.in_a_crowd)
    gain = max(LATER * (shot.worth - so_far), LATER ** ceil((meters - MELEE_METERS) / full) * (blow.worth - so_far))
    if gain > 0:
        yield toward(now, Why.OUT_OF_REACH, foe, now.left.full, 2 * gain)


def spots(now: Sizing, foe: Foe, chaser: Chaser | None, so_far: float) -> Iterator[Spot]:
    (base, full), meters, nearest = now.left, foe.meters or 0, now.foes[0]
    if now.in_melee and base:
        yield toward(now, Why.STEPS_OUT, nearest, (nearest.meters or 0) - POINT_BLANK_METERS)
        if len(now.foes) > 1 and (now.foes[1].meters or 0) <= POINT_BLANK_METERS:
            yield toward(now, Why.STEPS_OUT, nearest, -base)
    elif 0 < (closer := meters - (CLOSE_METERS if meters > CLOSE_METERS else POINT_BLANK_METERS)) <= base:
        yield toward(now, Why.STEPS_IN, foe, closer)
    if chaser and (further := chaser.reach + 1 - (chaser.foe.meters or 0)) > 0:
        # One who is no faster could run for ever only on endless, empty ground.
        is_faster = moving.gait_of(now.fight, now.fighter).full >= chaser.reach
        if further <= (full if is_faster else base):
            yield toward(now, Why.KEEPS_AWAY, chaser.foe, -further)
    if base:
        yield from spreading(now)
    yield from closing_in(now, foe, so_far)


def exposure(chaser: Chaser | None, at: Point) -> float:
    return chaser.edge if chaser and meters_between(at, place_of(chaser.foe.fighter)) <= chaser.reach else 0


def move_to(name: str, spot: Spot) -> ParsedStep:
    if spot.way:
        return simple_step("move", spot.why, by=name, meters=spot.meters, **{spot.way: spot.other})
    return parse_step({"do": "move", "by": name, "to": list(spot.at)}, spot.why)


def best_footing(now: Sizing, foe: Foe) -> Course:
    """The shot at this foe from the best spot that there is, which may be where the fighter stands."""
    stay = now.shot_at(foe, in_melee=now.in_melee)
    if not now.left.full or now.fighter.status.holding:
        return stay
    chaser, there = chaser_of(now), place_of(foe.fighter)
    risk, most, best = exposure(chaser, place_of(now.fighter)), stay.pick.worth, None
    for spot in spots(now, foe, chaser, stay.pick.worth):
        in_melee = any(meters_between(spot.at, place_of(each.fighter)) <= MELEE_METERS for each in now.foes)
        running = spot.meters > now.left.base or moving.is_running(now.fighter)
        meters = roughly(meters_between(spot.at, there))
        here = Situation(meters, in_melee, False, foe.fighter.status.cover, False, running)
        pick = now.judge.shot(now.footing, foe.shape, here)
        if (worth := pick.worth + spot.gain + risk - exposure(chaser, spot.at) - now.cover - A_MOVE) > most:
            most, best = worth, (spot, pick)
    if not best:
        return stay
    spot, pick = best
    if spot.why is Why.OUT_OF_REACH and pick.worth < A_WASTED_SHOT:
        return Course(most * foe.danger, foe)
    return Course(most * foe.danger, foe, pick, move_to(now.fighter.name, spot))


def advance(now: Sizing, foe: Foe) -> list[ParsedStep]:
    """The steps of someone who can attack nobody yet."""
    name, other, meters = now.fighter.name, foe.fighter.name, foe.meters or 0
    gait, most = moving.gait_of(now.fight, now.fighter), now.left.full
    guard = simple_step("full-defense", Why.GUARDS, by=name)
    if not most:
        return [guard]
    under_fire = any(now.judge.menace(each.fighter.name, name).shot for each in now.foes)
    # Whoever has to cover the last stretch is struck first. Once at its edge they go on, or both would wait for ever.
    to_the_edge = meters - moving.gait_of(now.fight, foe.fighter).full - MELEE_METERS - 1
    if not under_fire and 0 < to_the_edge < most:
        return [simple_step("move", Why.HOLDS_BACK, by=name, toward=other, meters=to_the_edge), guard]
    if under_fire and most == gait.full and 0 < meters - MELEE_METERS - 2 * most <= gait.base:
        return [simple_step("rush", Why.RUSHES, by=name, toward=other)]
    return [simple_step("move", Why.OUT_OF_REACH, by=name, toward=other), guard]
