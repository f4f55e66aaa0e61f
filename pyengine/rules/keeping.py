"""Working out once what depends only on a fighter's kit and the surroundings."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

Given = TypeVarTuple("Given")
T = TypeVar("T")


def kept_by_kit(rule: Callable[[Fight, Fighter, *Given], T]) -> Callable[[Fight, Fighter, *Given], T]:
    """The rule is given the bare kit, alone in the surroundings, so it cannot come to depend on anything else.

    Whatever else it takes is part of the key. What it returns is shared, and must not be changed.
    """

    @wraps(rule)
    def kept(fight: Fight, fighter: Fighter, *given: *Given) -> T:
        kit = fighter.known_kit or fighter.kit
        key = rule, fight.surroundings, given
        found: T | None = kit.known.get(key)
        if found is None:
            found = kit.known[key] = rule(fight.between(kit.bare), kit.bare, *given)
        return found

    return kept
