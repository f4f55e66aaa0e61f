"""Who rolls their own dice: what a new character starts with, and the chips that change it."""

from collections.abc import Iterable

from pyengine.play.sides import players_side
from pyengine.replies.forms import Chips, Path
from pyengine.state.colors import TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.controls import chips, option


def is_likely_player(fight: Fight, newcomer: Fighter) -> bool:
    """Whether a new character is a player's: a person on Team, or on the side where others roll their own dice."""
    sheet = newcomer.sheet
    if sheet.bot or "threat" in newcomer.points:
        return False
    return sheet.side == TEAM or (
        sheet.side == players_side(fight) and any(each.sheet.own_dice for each in fight.fighters)
    )


def roller_chips(rollers: Iterable[tuple[str, Path, bool]]) -> Chips | None:
    """A chip for each name, which switches the flag at its path. Several also get one chip that switches them all."""
    rows = list(rollers)
    each = [option(name, [(path, not on)], on=on) for name, path, on in rows]
    everyone = all(on for *_, on in rows)
    at_once = option("None of them" if everyone else "All of them", [(path, not everyone) for _, path, _ in rows])
    return chips("Who rolls their own dice", [*each, at_once if rows[1:] else None])


def table_rollers(fight: Fight, chosen: dict[str, bool]) -> Chips | None:
    """For the table's settings: the players' side, and anyone else who rolls their own."""
    sides = (TEAM, players_side(fight))
    return roller_chips(
        (each.name, ("own_dice", each.name), chosen.get(each.name, bool(each.sheet.own_dice)))
        for each in fight.fighters
        if each.sheet.own_dice or each.sheet.side in sides
    )
