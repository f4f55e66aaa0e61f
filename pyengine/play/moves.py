"""The one list of what can be done now. Menus, the big button and the tests' random GM all read it.

Whose turn it is plays no part here, since the GM may act for anyone at any time. `budget` says when that deserves a
warning.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.actions import ACTIONS
from pyengine.actions.step import Step, cannot_act
from pyengine.errors import InputError, Refusal
from pyengine.parsing.reading import Json, schema
from pyengine.play.trial import trial
from pyengine.rules import order
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


class Move(NamedTuple):
    """Something on offer. `step` is a whole step, unless the move `has_options` that are still to be chosen."""

    fight: Fight
    # None for a move that concerns the whole fight.
    fighter: Fighter | None
    step: Json

    @property
    def action(self) -> type[Step]:
        return ACTIONS[self.step["do"]]

    @property
    def has_options(self) -> bool:
        return self.action.has_options

    def refusal(self) -> Refusal | InputError | None:
        """Why the rules forbid it. A forbidden move is still listed, so that the page can give the reason."""
        if not self.has_options:
            return trial(self.fight, self.step).error
        return self.action.barred(self.fight, self.fighter) if self.fighter else None


def moves_of(do: str, fight: Fight, fighter: Fighter) -> list[Move]:
    """A fighter's moves of one kind."""
    action = ACTIONS[do]
    if not action.applies(fight, fighter):
        return []
    subject = {"by": fighter.name} if "by" in schema(action) else {"targets": [fighter.name]}
    return [Move(fight, fighter, {"do": do, **subject, **keys}) for keys in action.variants(fight, fighter)]


def moves(fight: Fight, fighter: Fighter) -> list[Move]:
    """All that this fighter can do, and that the GM can do to them."""
    return [move for do in ACTIONS for move in moves_of(do, fight, fighter)]


def main_move(fight: Fight, fighter: Fighter) -> Move:
    """What the fighter is likeliest to do with their go."""
    waiting = fighter.status.this_turn.delaying and not cannot_act(
        fight, fighter, even_held=fighter.name in fight.holds
    )
    for do in ("cut-in",) if waiting else ("break-free", "hold", "attack"):
        if ACTIONS[do].applies(fight, fighter):
            break
    return Move(fight, fighter, {"do": do, "by": fighter.name})


def quick_moves(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    """What a fighter often does before the main move: stand, and get back the weapon that they last used up or lost."""
    status = fighter.status
    if not (status.conditions or status.used or status.dropped) or cannot_act(fight, fighter):
        return
    yield from moves_of("stand", fight, fighter)
    yield from moves_of("reload", fight, fighter)[-1:]
    if status.dropped:
        yield [move for move in moves_of("pick-up", fight, fighter) if move.step["dropped_by"] == fighter.name][-1]


def advance(fight: Fight) -> Move:
    """What moves the fight along."""
    return Move(fight, None, {"do": "next" if order.rolled(fight) else "initiative"})


def table_moves(fight: Fight) -> list[Move]:
    """What the GM can do to the fight as a whole."""
    with_fighters = ("initiative", "end-turn", "harm") if fight.fighters else ()
    return [Move(fight, None, {"do": do}) for do in (*with_fighters, "set-table")]
