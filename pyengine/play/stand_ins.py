"""Stand-ins for fighters: unhurt, nameless, and with their guns full. All the copies of one guard have the same one.

Weighing an attack is slow, so it is done between stand-ins, once for every fighter who is alike.
"""

from functools import lru_cache
from typing import Any

from pyengine.actions.roles import Role
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.play.last_attacks import last_step, last_with
from pyengine.rules import guns
from pyengine.state.fight import Fight, LastAttack
from pyengine.state.fighter import LABELS, Fighter
from pyengine.state.passing import Passing
from pyengine.state.sheet import Sheet
from pyengine.state.status import HOLDING

ATTACKER, TARGET = "attacker", "target"
NO_LABELS = {name: getattr(Sheet, name) for name in LABELS - {"name"}}


class StandIn:
    """It is hashed by identity, so it is quick to use as a key."""

    def __init__(self, fighter: Fighter, grip: FrozenMap[str, Any], _: Passing) -> None:
        """The last is only part of the key, since fighters are compared without their stats."""
        self.attacker, self.target = fighter, fighter.with_sheet(name=TARGET)
        self.has_seeker = any(each.bursts for each in fighter.status.ranged)
        self.last_attacks = FrozenMap({ATTACKER: LastAttack(step=dict(grip))})

    def against(self, other: "StandIn", place: Fight, hold: int | None = None) -> Fight:
        """A fight of the two. `hold` is for how many more turns this one holds the other, if they do."""
        attacker = self.attacker
        if hold is not None:
            attacker = attacker.but(holding=TARGET, until=FrozenMap({HOLDING: place.turn + hold}))
        return but(place, fighters=(attacker, other.target), last_attacks=self.last_attacks)


shared = lru_cache(256)(StandIn)


def stand_in(fight: Fight, fighter: Fighter) -> StandIn:
    status, last = fighter.status, last_step(fight, fighter)
    loaded = tuple(each if guns.is_spent(each) else each.full for each in status.ranged)
    rested = fighter.kit.bare.but(ranged=loaded, armor_lost=status.armor_lost, boosts=status.boosts)
    grip = last_with(fight, fighter, last, Role.GRIP) if last.get("do") else {}
    # A damaged save may hold anything, and a key has to be hashable.
    flags = {name: value for name, value in grip.items() if isinstance(value, bool)}
    named = {name: str(last[name]) for name in ("do", "weapon") if flags and name in last}
    return shared(rested.with_sheet(name=ATTACKER, **NO_LABELS), FrozenMap(flags | named), fighter.stats.passing)
