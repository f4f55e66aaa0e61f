"""The one list of what can be done now. Menus, the big button and the tests' random GM all read it.

Whose turn it is plays no part here, since the GM may act for anyone at any time. `budget` says when that deserves a
warning.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.actions import ACTIONS, read_step
from pyengine.actions.step import Deed, Step, cannot_act
from pyengine.book.guns import Gun
from pyengine.errors import InputError, Refusal
from pyengine.parsing.reading import Json, schema
from pyengine.play.arsenal import RANGED, Means
from pyengine.play.budget import is_out_of_reach
from pyengine.play.favorites import ready_means, worth_drawing
from pyengine.play.sides import foes, mates_of
from pyengine.play.trial import trial
from pyengine.rules import blast_areas, guns, order
from pyengine.rules.clouds import fire_on, is_in_fire
from pyengine.state.colors import TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

FOR_THE_TABLE = (
    *("test", "ambush", "stress", "harm", "condition", "effect", "blast", "remove"),
    *("face-off", "initiative", "end-turn", "wait", "rest", "object"),
)

# All that can be done with someone unknown, whose own rolls are called out.
FOR_THE_UNKNOWN = (
    *("defend", "take-hit", "break-free", "hold", "release", "stand"),
    *("move", "place", "harm", "heal", "effect", "end-effect", "leave"),
)
FOR_AN_OBJECT = ("harm", "heal", "effect", "end-effect", "place", "hide", "leave")


class Move(NamedTuple):
    """Something on offer. `step` is a whole step, unless the move `has_options` that are still to be chosen."""

    fight: Fight
    # None for a move that concerns the whole fight.
    fighter: Fighter | None
    step: Json
    # Whether its options are all chosen, though its action has some.
    whole: bool = False

    @property
    def action(self) -> type[Step]:
        return ACTIONS[self.step["do"]]

    @property
    def has_options(self) -> bool:
        return self.action.has_options and not self.whole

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
    kinds = FOR_THE_UNKNOWN if fighter.sheet.unknown else FOR_AN_OBJECT if fighter.sheet.object else ACTIONS
    return [
        *filter(None, [horror_of(fight, fighter)]),
        *(move for do in kinds for move in moves_of(do, fight, fighter)),
    ]


def main_move(fight: Fight, fighter: Fighter, usual: Means | None = None) -> Move:
    """What the fighter is likeliest to do with their go. `usual` is their ready means, if it is known already."""
    name, held = fighter.name, fight.is_held(fighter)
    if fighter.sheet.object:
        return move_against(fight, fighter)
    if fighter.status.this_turn.delaying and not cannot_act(fight, fighter, even_held=held):
        return Move(fight, fighter, {"do": "cut-in", "by": name})
    if fighter.status.effects and ACTIONS["shake-off"].applies(fight, fighter):
        return Move(fight, fighter, {"do": "shake-off", "by": name})
    if held or fighter.status.holding:
        return Move(fight, fighter, {"do": "break-free" if held else "hold", "by": name})
    if fighter.sheet.unknown:
        return Move(fight, fighter, {"do": "defend", "by": name})
    usual = usual or ready_means(fight, fighter)
    if isinstance(usual.arm, Gun) and guns.is_empty(usual.arm):
        return Move(fight, fighter, {"do": "reload", "by": name, "weapon": usual.keys["weapon"]})
    return Move(fight, fighter, {"by": name} | (usual.keys if usual.keys["do"] in RANGED else {"do": "attack"}))


def move_against(fight: Fight, thing: Fighter) -> Move:
    """An object does nothing, so its move is an attack on it, by whoever is up or else the first who can."""
    able = [each for each in fight.combatants if not cannot_act(fight, each) and not each.sheet.unknown]
    if not able:
        return Move(fight, thing, {"do": "harm", "targets": [thing.name]})
    attacker = min(able, key=lambda each: (each.name != fight.current, each.sheet.side != TEAM))
    return Move(
        fight,
        attacker,
        {"do": "attack", "by": attacker.name, "targets": [thing.name]} | ready_means(fight, attacker).keys,
    )


def quick_moves(fight: Fight, fighter: Fighter, main: Move) -> Iterator[Move]:
    """What often comes before the main move: standing, putting a fire out, getting a weapon in hand, leaving cover.

    Whoever is near a live grenade is offered the throw back.
    """
    status, name = fighter.status, fighter.name
    if any(each.id == "burning" for each in status.effects):
        yield Move(fight, fighter, {"do": "end-effect", "targets": [name], "effect": "burning"})
    if cannot_act(fight, fighter):
        return
    for shooter in fire_on(fight, fighter):
        alike = (each for each in mates_of(fight, fighter) if bool(each.status.cover) == bool(status.cover))
        exposed = [each.name for each in alike if status.at and is_in_fire(shooter, each.status.at)] or [name]
        yield Move(fight, fighter, {"do": "catch-in-fire", "by": shooter.name, "targets": exposed}, whole=True)
    if fight.live_grenades:
        loose = moves_of("throw-back", fight, fighter)
        near = (blast_areas.near(fight, fight.live_grenades[move.step["number"] - 1], at_most=False) for move in loose)
        threats = (move for move, names in zip(loose, near, strict=True) if name in names)
        yield from [move for move in threats if can_get_to(fight, move)][:1]
    if status.conditions:
        yield from moves_of("stand", fight, fighter)
    if main.step["do"] == "reload":
        yield Move(fight, fighter, {"do": "attack", "by": name})
    elif status.used or any(map(guns.is_empty, status.ranged)):
        fired = [each for each, (gun, _) in guns.slots(fighter).items() if not guns.is_empty(gun)]
        yield from [move for move in moves_of("reload", fight, fighter) if move.step["weapon"] not in fired][-1:]
    if main.step["do"] == "attack" and (stowed := worth_drawing(fight, fighter)) and foes(fight, fighter):
        yield Move(fight, fighter, {"by": name} | stowed.keys)
    if status.dropped or guns.on_the_floor(fighter):
        yield [move for move in moves_of("pick-up", fight, fighter) if move.step["dropped_by"] == name][-1]


def can_get_to(fight: Fight, move: Move) -> bool:
    deed = read_step(move.step)
    return isinstance(deed, Deed) and not (fight[deed.by].status.at and is_out_of_reach(fight, deed))


def advance(fight: Fight) -> Move:
    """What moves the fight along."""
    return Move(fight, None, {"do": "next" if order.rolled(fight) else "initiative"})


def table_moves(fight: Fight) -> list[Move]:
    """What the GM can do to the fight as a whole."""
    steps: list[Json] = [{"do": do} for do in (*(FOR_THE_TABLE if fight.fighters else ()), "set-table")]
    steps += ({"do": "clear-cloud", "number": place + 1} for place in range(len(fight.clouds)))
    return [*(Move(fight, None, step) for step in steps), *detonations(fight)]


def horror_of(fight: Fight, threat: Fighter) -> Move | None:
    """The stress test that a threat's Stress Value calls for, from those of its foes who can feel stress."""
    witnesses = [each.name for each in foes(fight, threat) if not each.stats.immune("stress")]
    if not threat.sheet.stress_value or not witnesses:
        return None
    step = {
        "do": "stress",
        "targets": witnesses,
        "value": str(threat.sheet.stress_value),
        "fear": True,
        "source": threat.name,
    }
    return Move(fight, threat, step, whole=True)


def detonations(fight: Fight) -> list[Move]:
    return [Move(fight, None, {"do": "detonate", "number": place + 1}) for place in range(len(fight.live_grenades))]
