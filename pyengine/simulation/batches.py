"""Playing fights a batch at a time, so that the page stays quick while an estimate sharpens.

A seed stands for an endless row of fights, numbered from 0. A batch plays a stretch of that row, and the next batch
starts where it stopped. So no fight is dropped for being long, and the sum does not depend on how the row was cut.
"""

from collections.abc import Mapping
from random import Random
from time import perf_counter

from pyengine.actions import perform, read_step
from pyengine.actions.turns import has_used_go
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, one_of, whole, with_keys, within
from pyengine.play.sides import finish
from pyengine.rules import order
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.simulation.tactics import TACTICS, steps_of_go
from pyengine.simulation.tallies import Tally, estimate, no_fights, sides_of, summed
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight

__all__ = ["MOST_FIGHTERS", "MOST_FIGHTS", "Tally", "estimate", "play_batch", "summed"]

MOST_FIGHTS = 100_000
MOST_FIGHTERS = 40
MOST_TURNS = 50


def tactics_by_fighter(fight: Fight, tactics: object) -> tuple[str, ...]:
    """A side that is given no tactics plays its best."""
    if len({each.sheet.side for each in fight.fighters} - {None}) < 2:
        raise InputError("must be on at least two sides. Give each fighter a side, such as Team or Enemy.", "fighters")
    if len(fight.fighters) > MOST_FIGHTERS:
        raise InputError(f"may be at most {MOST_FIGHTERS} in a simulation, not {len(fight.fighters)}", "fighters")
    sides = sides_of(fight)
    if not isinstance(tactics, Mapping):
        return (within("tactics", one_of(TACTICS), tactics),) * len(sides)
    try:
        given = with_keys(tactics, list(dict.fromkeys(sides)))
        return tuple(within(side, one_of(TACTICS), given.get(side, "best")) for side in sides)
    except InputError as error:
        raise error.inside("tactics") from None


def after(fight: Fight, step: Json, random: Random) -> Fight:
    scene = Scene(fight, Table(random))
    perform(scene, read_step(step))
    return scene.fight


def play_batch(
    fight: Fight,
    *,
    seed: int,
    first: int = 0,
    fights: int = MOST_FIGHTS,
    seconds: float | None = None,
    tactics: str | Mapping[str, str] = "best",
) -> Tally:
    """Play up to `fights` fights, from number `first`, which is how many the earlier batches played in all.

    It returns once `seconds` have passed, perhaps with no fight finished. The next batch then goes on with that fight.
    """
    chosen, tally = tactics_by_fighter(fight, tactics), no_fights(fight)
    began = perf_counter()
    for number in range(first, first + within("fights", whole(1, MOST_FIGHTS), fights)):
        random, turns = Random(f"{seed}/{number}"), 0
        now = fight if order.rolled(fight) else after(fight, {"do": "initiative"}, random)
        while not finish(now) and now.turn < fight.turn + MOST_TURNS:
            turns = now.turn - fight.turn + 1
            if now.current and not has_used_go(now[now.current]):
                for step in steps_of_go(now, now[now.current], chosen[now.places[now.current]]):
                    now = after(now, step, random)
            now = now if finish(now) else after(now, {"do": "next"}, random)
        tally["fights"] += 1
        tally["turns"][str(turns)] = tally["turns"].get(str(turns), 0) + 1
        if (end := finish(now)) and end.standing:
            tally["wins"][sides_of(now)[now.places[end.standing[0].name]]] += 1
        else:
            tally["undecided"] += 1
        for fate, each in zip(tally["fighters"], now.fighters, strict=True):
            fate["down"] += each.out
            fate["dead"] += bool(each.has(Condition.DEAD))
        if seconds is not None and perf_counter() - began >= seconds:
            break
    return tally
