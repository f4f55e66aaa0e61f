"""Where `best` goes on a map: the spot to shoot from, and the way to a foe who is out of reach."""

from collections.abc import Iterator
from math import ceil, dist
from typing import NamedTuple

from pyengine.rules import moving
from pyengine.rules.places import MELEE_METERS, UNABLE, around, place_of
from pyengine.rules.ranges import CLOSE_METERS, POINT_BLANK_METERS
from pyengine.rules.situation import Approach
from pyengine.simulation.judgment import firing
from pyengine.simulation.playout import ParsedStep, parse_step, simple_step
from pyengine.simulation.reasons import Why
from pyengine.simulation.sizing_up import Course, Foe, Sizing
from pyengine.state.points import Point, heading, meters_between, middle, onward

# What a move has to gain, so that nobody fidgets.
A_MOVE = 0.01
# How much a gain in the next turn counts, and so on for each turn after it. A better range lasts for some turns.
LATER = 0.7
TURNS_OF_GAIN = 2
MOST_TURNS_AHEAD = 3
# A foe is kept away from if their blows are so many times as bad as their shots.
KEENER_UP_CLOSE = 1.3
# A friend is a risk out to so many meters, when a foe has a grenade. One on the same spot costs so much.
BUNCHED_METERS = 8
BUNCHING = 0.08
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
    # Toward the foe, or below zero away from them. Without a foe, to the point.
    meters: int
    foe: Foe | None
    # What it gains besides a shot from it.
    gain: float = 0


def would_strike(now: Sizing, foe: Foe) -> bool:
    blow, shot = now.judge.menace(foe.fighter.name, now.fighter.name)
    return blow > KEENER_UP_CLOSE * shot and UNABLE.isdisjoint(foe.fighter.status.conditions)


def chaser_of(now: Sizing) -> Chaser | None:
    for foe in now.foes:
        if would_strike(now, foe):
            reach = moving.gait_of(now.fight, foe.fighter).full + MELEE_METERS
            if any(not each.out for each in around(now.friends(), foe.at, reach)):
                return None
            blow, shot = now.judge.menace(foe.fighter.name, now.fighter.name)
            return Chaser(foe, reach, (blow - shot) * foe.shape.danger)
    return None


def toward(now: Sizing, why: Why, foe: Foe, meters: int, gain: float = 0) -> Spot:
    return Spot(why, onward(now.at, heading(now.at, foe.at), meters), meters, foe, gain)


def bunching(at: Point, friends: list[Point]) -> float:
    return BUNCHING * sum([max(0, 1 - dist(at, each) / BUNCHED_METERS) for each in friends])


def spreading(now: Sizing) -> Iterator[Spot]:
    if not any(each.fighter.status.grenades or each.shape.stand_in.has_seeker for each in now.foes):
        return
    if near := [place_of(each) for each in around(now.friends(), now.at, BUNCHED_METERS) if not each.out]:
        at = onward(now.at, heading(middle(near), now.at), now.left.base)
        yield Spot(Why.SPREADS_OUT, at, now.left.base, None, bunching(now.at, near) - bunching(at, near))


def stepping_in(now: Sizing, foe: Foe, meters: int) -> Iterator[Spot]:
    """Never out of cover, and never up to someone who would rather strike."""
    if not now.cover and (foe.meters > CLOSE_METERS or not would_strike(now, foe)):
        yield toward(now, Why.STEPS_IN, foe, meters)


def closing_in(now: Sizing, foe: Foe, so_far: float) -> Iterator[Spot]:
    """A full move at a foe who is out of reach, for the better shot or the blow that it brings nearer."""
    meters, full = foe.meters - now.left.full, moving.gait_of(now.fight, now.fighter).full
    shot, close = (
        now.judge.shot(now.footing, foe.shape, firing(each, foe.fighter, False, False, False))
        for each in (meters, CLOSE_METERS)
    )
    there = max(close.worth, now.blow_at(foe, Approach.A_CHARGE).worth)
    turns = min(MOST_TURNS_AHEAD, ceil((meters - MELEE_METERS) / full))
    if (gain := max(LATER * (shot.worth - so_far), LATER**turns * (there - so_far))) > 0:
        yield toward(now, Why.OUT_OF_REACH, foe, now.left.full, TURNS_OF_GAIN * gain)


def spots(now: Sizing, foe: Foe, chaser: Chaser | None, so_far: float) -> Iterator[Spot]:
    (base, full), nearest = now.left, now.foes[0]
    if now.in_melee and base:
        yield toward(now, Why.STEPS_OUT, nearest, nearest.meters - POINT_BLANK_METERS)
        if len(now.foes) > 1 and now.foes[1].meters <= POINT_BLANK_METERS:
            yield toward(now, Why.STEPS_OUT, nearest, -base)
    elif 0 < (closer := foe.meters - (CLOSE_METERS if foe.meters > CLOSE_METERS else POINT_BLANK_METERS)) <= base:
        yield from stepping_in(now, foe, closer)
    if chaser and (further := chaser.reach + 1 - chaser.foe.meters) > 0:
        # One who is no faster could run for ever only on endless, empty ground.
        is_faster = moving.gait_of(now.fight, now.fighter).full >= chaser.reach
        if further <= (full if is_faster else base):
            yield toward(now, Why.KEEPS_AWAY, chaser.foe, -further)
    # Nobody throws a grenade at those who are close to their own side.
    if base and nearest.meters >= BUNCHED_METERS:
        yield from spreading(now)
    if base < full < foe.meters - MELEE_METERS:
        yield from closing_in(now, foe, so_far)


def exposure(chaser: Chaser | None, at: Point) -> float:
    return chaser.edge if chaser and meters_between(at, chaser.foe.at) <= chaser.reach else 0


def move_to(name: str, spot: Spot) -> ParsedStep:
    if not spot.foe:
        return parse_step({"do": "move", "by": name, "to": list(spot.at)}, spot.why)
    way = {"toward" if spot.meters > 0 else "away_from": spot.foe.fighter.name}
    return simple_step("move", spot.why, by=name, meters=abs(spot.meters), **way)


def can_step(now: Sizing) -> bool:
    """Whether they can move and still have their action, and their hold."""
    return bool(now.left.full) and not now.fighter.status.holding and not moving.is_floundering(now.fight, now.fighter)


def best_footing(now: Sizing, shot: Course) -> Course:
    """The shot from the best spot that there is, which may be where the fighter stands."""
    foe, stay = shot.foe, shot.pick
    if now.in_melee:
        stay = now.judge.shot(now.footing, foe.shape, now.situation(foe, foe.meters, in_melee=True))
    most, best, pick = stay.worth, None, stay
    chaser = chaser_of(now)
    gains = exposure(chaser, now.at) - now.cover - A_MOVE
    for spot in spots(now, foe, chaser, stay.worth) if can_step(now) else ():
        in_melee = min([meters_between(spot.at, each.at) for each in now.foes]) <= MELEE_METERS
        running = abs(spot.meters) > now.left.base or moving.is_running(now.fighter)
        here = firing(meters_between(spot.at, foe.at), foe.fighter, in_melee, False, running)
        found = now.judge.shot(now.footing, foe.shape, here)
        if (worth := found.worth + spot.gain + gains - exposure(chaser, spot.at)) > most:
            most, best, pick = worth, spot, found
    if best and best.why is Why.OUT_OF_REACH and pick.worth < A_WASTED_SHOT:
        return Course(most * foe.danger, foe)
    # A charge would get them out of the crowd just as well.
    most -= best.gain if best and best.why is Why.SPREADS_OUT else 0
    return Course(most * foe.danger, foe, pick, best and move_to(now.fighter.name, best))


def advance(now: Sizing, foe: Foe) -> list[ParsedStep]:
    """The steps of someone who can attack nobody yet."""
    name, other = now.fighter.name, foe.fighter.name
    gait, most = moving.gait_of(now.fight, now.fighter), now.left.full
    guard = simple_step("full-defense", Why.GUARDS, by=name)
    is_armed = now.fighter.status.ranged or now.fighter.status.grenades or now.blow_at(foe, Approach.A_CHARGE).attack
    if not most or not is_armed:
        return [guard]
    run = simple_step("move", Why.OUT_OF_REACH, by=name, toward=other)
    if moving.is_floundering(now.fight, now.fighter):
        return [run]
    under_fire = any(now.judge.menace(each.fighter.name, name).shot for each in now.foes)
    # Whoever has to cover the last stretch is struck first. Once at its edge they go on, or both would wait for ever.
    to_the_edge = foe.meters - moving.gait_of(now.fight, foe.fighter).full - MELEE_METERS - 1
    if not under_fire and 0 < to_the_edge < most:
        return [simple_step("move", Why.HOLDS_BACK, by=name, toward=other, meters=to_the_edge), guard]
    if under_fire and most == gait.full and 0 < foe.meters - MELEE_METERS - 2 * most <= gait.base:
        return [simple_step("rush", Why.RUSHES, by=name, toward=other)]
    return [run, guard]
