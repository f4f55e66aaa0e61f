"""The way to Play for them. Its form is in `line_up/`, which loads with the tactics on first use."""

from collections.abc import Iterator, Sequence

from pyengine.actions.step import cannot_act
from pyengine.play.groups import can_go
from pyengine.play.npcs import is_npc
from pyengine.play.sides import foes
from pyengine.replies.fights import Intent
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


def playing_for(fight: Fight, fighter: Fighter, in_roster: Sequence[str]) -> Iterator[Intent]:
    if (
        is_npc(fight, fighter, in_roster)
        and not cannot_act(fight, fighter, even_held=True)
        and not fighter.beaten
        and foes(fight, fighter)
        and not any(each.sheet.unknown for each in fight.fighters)
    ):
        draft = {"do": "go", "by": fighter.name, "kept": list(in_roster)}
        yield {"label": "Play for them", "hint": "the app chooses", "draft": draft}


def playing_in_view(fight: Fight, fighter: Fighter) -> list[Intent]:
    """For whoever is up. The list knows nothing of the roster, so their dice must say that they are an NPC."""
    is_up = fighter.name == fight.current and fighter.sheet.own_dice is False and can_go(fight, fighter)
    return list(playing_for(fight, fighter, list(fight.places))) if is_up else []
