"""A character as they now stand, passed from the GM's fight to their player's own."""

from pyengine.book.effects import HELD
from pyengine.parsing.frozen import but
from pyengine.state.between import LASTING, free_name, parts_of
from pyengine.state.characters import SEAT_KEYS
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.fighter import fighter as read_fighter
from pyengine.state.sheet import SOMEONE
from pyengine.state.status import HOLDING, Status

# The parts of a status that go along. None of them refers to anyone else, or to the map.
PRESENT = (
    *LASTING,
    "weapons",
    "dropped",
    "ranged",
    "conditions",
    "until",
    "doses",
    "effects",
    "modifier",
    "cover",
    "airless_since",
)
# What each phone has of its own. The GM's notes on a character are not for their player.
PRIVATE = (*SEAT_KEYS, "special", "notes")


def standing(fight: Fight, fighter: Fighter) -> Fighter:
    """The fighter by themself, with this turn as turn 0. A holder becomes something outside the fight."""
    fighter = fighter.without_effects(lambda each: each.flagged("unfelt"))
    apart = (fighter.gaining(Condition.GRAPPLED) if fight.is_held(fighter) else fighter).letting_go()
    effects = tuple(but(it, needs=Condition.GRAPPLED.value) if it.needs == HELD else it for it in apart.status.effects)
    # A sustained sleight would end as soon as its other half was missed.
    effects = tuple(but(it, against=None) if it.id == "sustaining" or it.flagged("sustained") else it for it in effects)
    status = Status(**parts_of(but(apart.status, effects=effects), PRESENT)).renumbered(fight.turn)
    labels = dict.fromkeys(SEAT_KEYS) | {"special": "", "notes": "", "identity": fighter.identity}
    return fighter.with_status(status).with_sheet(**labels)


def holders_for(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Someone to stand for whoever holds them in the GM's fight, so that breaking free is opposed here too."""
    if not fighter.has(Condition.GRAPPLED) or fighter.entangled or fighter.name in fight.holds:
        return []
    name = free_name(SOMEONE, {*fight.places, fighter.name})
    return [read_fighter({"name": name, "unknown": True, "holding": fighter.name})]


def caught_up(mine: Fighter, sent: Fighter, turn: int) -> Fighter:
    """`mine` as `sent` stands, in a fight that is at this turn. They keep their name, their place and their hold."""
    own = {name: getattr(mine.sheet, name) for name in (*PRIVATE, "name", "identity", "own_dice", "pattern")}
    status = but(mine.status, **parts_of(sent.status.renumbered(-turn), PRESENT))
    hold = {name: end for name, end in mine.status.until.items() if name == HOLDING}
    return sent.with_sheet(**own).with_status(but(status, until=status.until.without(HOLDING) | hold)).settled()
