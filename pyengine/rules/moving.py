"""Moving: how fast a fighter is here and now, how much of that is left in this turn, and what a move does."""

from enum import IntEnum, auto
from typing import NamedTuple

from pyengine.book.dice import half
from pyengine.book.movement import Gait
from pyengine.errors import Forbidden, Refusal
from pyengine.rules import clouds, places, refusals
from pyengine.rules.defense import frozen
from pyengine.rules.keeping import kept_by_kit
from pyengine.rules.misfits import cannot_move
from pyengine.rules.target_numbers import is_overburdened
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, modifier
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import Point
from pyengine.state.status import LARGEST_TALLY, ThisTurn

LOW_GRAVITY = 0.5


class Pace(IntEnum):
    """What a move comes to, together with the meters already gone in this turn."""

    BASE = auto()
    FULL = auto()
    TOO_FAR = auto()


class Left(NamedTuple):
    """The meters that a fighter can still go in this turn: at no cost, and at most."""

    base: int
    full: int


def works(fight: Fight, gait: Gait) -> bool:
    needs = gait.type.needs
    if fight.environment == "underwater" or needs == "water":
        return fight.environment == "underwater" and needs == "water"
    return {"air": fight.environment != "vacuum", "microgravity": not fight.gravity}.get(needs, True)


def halved(gait: Gait) -> Gait:
    return Gait(gait.type, half(gait.base), half(gait.full))


def in_this_gravity(fight: Fight, gait: Gait) -> Gait:
    if gait.type.id != "walker" or fight.gravity > LOW_GRAVITY:
        return gait
    return gait._replace(full=max(gait.base, half(gait.full))) if fight.gravity else halved(gait)


@kept_by_kit
def gaits_here(fight: Fight, fighter: Fighter) -> list[Gait]:
    """The ways of moving that work here, the fastest first."""
    usable = (in_this_gravity(fight, each) for each in fighter.stats.gaits if works(fight, each))
    return sorted(usable, key=lambda each: (-each.full, -each.base))


def gait_of(fight: Fight, fighter: Fighter) -> Gait:
    return best_gait(fight, fighter, fighter.status.moves_as)


@kept_by_kit
def best_gait(fight: Fight, fighter: Fighter, picked: str | None) -> Gait:
    """The GM's pick, else the fastest that works. With none, as for a walker underwater, there is only a base move."""
    own = fighter.stats.gaits
    found = [in_this_gravity(fight, each) for each in own if each.type.id == picked] if picked else []
    found = found or gaits_here(fight, fighter)
    slowest = min(own, key=lambda each: each.base)
    gait = found[0] if found else slowest._replace(full=slowest.base)
    return halved(gait) if is_overburdened(fighter) else gait


def is_crawling(fight: Fight, fighter: Fighter) -> bool:
    """A scenario counts no actions, so it does not ask whether someone who moves has stood up first."""
    return not fight.literal and Condition.PRONE in fighter.status.conditions


def is_floundering(fight: Fight, fighter: Fighter) -> bool:
    """Whether they have to move in a way that their body is not made for, which takes a complex action."""
    return is_crawling(fight, fighter) or not (fighter.status.moves_as or gaits_here(fight, fighter))


def rate(fight: Fight, fighter: Fighter, *, dragging: bool = False) -> Gait:
    """For this turn."""
    gait = gait_of(fight, fighter)
    if fighter.status.this_turn.stood_up:
        gait = halved(gait)
    return halved(gait) if dragging else gait


def pinned(fight: Fight, fighter: Fighter) -> Refusal | None:
    """Why the fighter cannot move at all. The dazed can, but not someone who is frozen."""
    stopped = fighter.status.conditions and (fighter.has(*HELPLESS) or frozen(fighter))
    if condition := stopped or (fight.is_held(fighter) and Condition.GRAPPLED):
        return refusals.CannotMove(fighter.name, condition)
    if not fighter.stats.mobile:
        return refusals.CannotMove(fighter.name, Condition.IMMOBILIZED)
    return cannot_move(fighter)


def left(fight: Fight, fighter: Fighter, *, dragging: bool = False) -> Left:
    if pinned(fight, fighter):
        return Left(0, 0)
    gait, turn = rate(fight, fighter, dragging=dragging), fighter.status.this_turn
    base = max(0, gait.base - turn.moved)
    slowed = fighter.status.conditions and (fighter.has(Condition.DAZED) or is_crawling(fight, fighter))
    # Nobody acts first and runs afterwards.
    return Left(base, base if turn.acted_at_ease or slowed else furthest(gait, turn))


def furthest(gait: Gait, turn: ThisTurn, rushed: int = 0) -> int:
    """What is left of a full move, with so many meters from a rush. Of two rushes in a turn, the better counts."""
    return max(0, gait.full + max(turn.rushed, rushed) - turn.moved)


def is_running(fighter: Fighter) -> bool:
    return fighter.status.this_turn.running


def pace(fight: Fight, fighter: Fighter, meters: int, *, dragging: bool = False) -> Pace:
    """`meters` are those that are still to go."""
    if meters:
        free, most = left(fight, fighter, dragging=dragging)
        if meters > free:
            return Pace.FULL if meters <= most else Pace.TOO_FAR
    return Pace.FULL if is_running(fighter) else Pace.BASE


def hurry(fight: Fight, fighter: Fighter, meters: int = 0) -> Modifier:
    """What a full move does to a physical task, with these meters still to go."""
    return modifier("moving", pace(fight, fighter, meters) is not Pace.BASE)


def check_reach(fight: Fight, fighter: Fighter, meters: int, *, dragging: bool = False) -> None:
    """A scenario refuses a move that is too long. The page only warns, since the GM's picture wins."""
    if fight.literal and pace(fight, fighter, meters, dragging=dragging) is Pace.TOO_FAR:
        most, acted = left(fight, fighter, dragging=dragging).full, fighter.status.this_turn.acted_at_ease
        raise Forbidden(pinned(fight, fighter) or refusals.TooFarToGo(fighter.name, meters, most, acted))


def get_behind(scene: Scene, who: str, cover: str | None) -> None:
    """None is out in the open."""
    if scene[who].status.cover != cover:
        scene.changing(who).status.cover = cover
        scene.emit(notes.TakesCover, who, cover)


def shove(scene: Scene, who: str, to: Point) -> None:
    """Move a fighter, and whoever is in a hold with them, at no cost to their own move."""
    moved = places.carried_to(scene.fight, scene[who], to)
    places.put(scene, moved)
    for name in moved:
        get_behind(scene, name, None)


def go(scene: Scene, who: str, to: Point, meters: int, *, dragging: bool = False) -> None:
    running, start = pace(scene.fight, scene[who], meters, dragging=dragging) is not Pace.BASE, scene[who].status.at
    turn = scene.changing(who).status.this_turn
    turn.moved, turn.running = min(turn.moved + meters, LARGEST_TALLY), running
    if to != start:
        shove(scene, who, to)
        for shooter in clouds.fire_on(scene.fight, scene[who], start) if scene.logged else ():
            scene.emit(notes.UnderFire, who, shooter.name)


def step_up(scene: Scene, who: str, target: str) -> None:
    """Close the gap to someone, if there is one. The GM's word cannot move a fighter who is pinned."""
    if (meters := places.gap(scene[who], scene[target])) and not pinned(scene.fight, scene[who]):
        scene.emit(notes.ClosesIn, who, target, meters)
        go(scene, who, places.spot_beside(scene.fight, scene[who], scene[target]), meters)


def stand_up(scene: Scene, who: str) -> None:
    """It halves the rates for the whole turn, so what they have crawled may now be past a base move."""
    turn = scene.changing(who).status.this_turn
    turn.stood_up = True
    turn.running = turn.running or turn.moved > rate(scene.fight, scene[who]).base


def act_at(scene: Scene, who: str, *, running: bool) -> None:
    """An attack settles its maker's pace: the full move is declared, or else it is ruled out."""
    if scene[who].status.at:
        turn = scene.changing(who).status.this_turn
        turn.running, turn.acted_at_ease = turn.running or running, turn.acted_at_ease or not running
