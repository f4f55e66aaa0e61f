"""Whom the app may play. A player's character is never among them, so in doubt a fighter is not."""

from collections.abc import Collection

from pyengine.state.colors import TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied


def is_npc(fight: Fight, fighter: Fighter, kept: Collection[str]) -> bool:
    """Whose dice they use decides it, or else their side. `kept` names the fighters who are in the roster."""
    if fighter.sheet.own_dice is not None:
        return not fighter.sheet.own_dice
    side = (each for each in fight.fighters if allied(each, fighter))
    return fighter.sheet.side != TEAM and not any(each.sheet.own_dice or each.name in kept for each in side)
