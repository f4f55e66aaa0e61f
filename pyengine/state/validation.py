"""Reading a fight from outside: check its names and holds, and fill in what it leaves out."""

from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import (
    record,
    shown,
)
from pyengine.parsing.spelling import Spellings
from pyengine.state.colors import colored_sides
from pyengine.state.conditions import STANCES
from pyengine.state.fight import Fight, fighter_place
from pyengine.state.fighter import Fighter
from pyengine.state.renaming import renamed
from pyengine.state.status import HOLDING


def addressed(fight: Fight) -> Fight:
    """The fight with loosely spelled names in `current` and `holding` corrected, where only one can be meant."""
    if all(name in fight.places for name in (*fight.holds, *filter(None, [fight.current]))):
        return fight
    name_of = Spellings(fight.places)
    fighters = tuple(each.but(holding=each.status.holding and name_of(each.status.holding)) for each in fight.fighters)
    return but(fight, fighters=fighters, current=fight.current and name_of(fight.current))


def checked(fight: Fight) -> Fight:
    """Turn down names that clash or lead nowhere, and fill in what follows from the rest."""
    fight = addressed(fight)
    seen: set[str] = set()
    fighters = []
    for index, each in enumerate(fight.fighters):
        try:
            if each.name in seen:
                raise InputError(f"must be unique, and another fighter is named {shown(each.name)}", "name")
            seen.add(each.name)
            fighters.append(timed(fight, with_checked_hold(fight, each)))
        except InputError as error:
            raise error.at(fighter_place(index, each.name)) from None
    if fight.current:
        fight.find(fight.current, "current")
    sides = colored_sides(fight.fighters, fight.sides)
    # Whoever later takes the name of an empty side is not bound by its orders.
    orders = fight.orders.without(*(side for side in fight.orders if side not in sides))
    return renamed(but(fight, fighters=tuple(fighters), sides=sides, orders=orders), {})


def with_checked_hold(fight: Fight, each: Fighter) -> Fighter:
    if each.status.holding:
        fight.find(each.status.holding, "holding")
        if fault := fight.hold_fault(each):
            raise InputError(f"cannot be set: {fault}", "holding")
    return each.taken_hold_of() if each.name in fight.holds else each


def timed(fight: Fight, fighter: Fighter) -> Fighter:
    """A hold, stance or aim that is given without an end counts as taken in this turn."""
    status = fighter.status
    if status.sights and status.sights.until is None:
        fighter = fighter.but(sights=status.sights.taken_in(fight.turn))
    if not status.conditions and not status.holding:
        return fighter
    lasting = [*filter(fighter.has, STANCES), *([HOLDING] if status.holding else [])]
    ends = {name: fight.turn + 1 for name in lasting if name not in status.until}
    return fighter.but(until=status.until | ends) if ends else fighter


def read_fight(value: object) -> Fight:
    return checked(record(Fight)(value))
