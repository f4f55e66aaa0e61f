"""The way to a player's link, which brings the character on their phone up to date."""

from collections.abc import Iterator

from pyengine.play.secrets import is_player
from pyengine.replies.fights import Intent
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


def to_the_player(fight: Fight, fighter: Fighter) -> Iterator[Intent]:
    # With someone unknown in the fight, this is the player's own phone.
    if is_player(fight, fighter) and len(fight.combatants) > 1 and not any(it.sheet.unknown for it in fight.fighters):
        yield {"label": "To their phone", "hint": "as they now stand", "standing": fighter.name}
