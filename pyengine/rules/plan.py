"""A `Plan` is one contested test, worked out in full before any die is rolled.

The form shows it, the action rolls it and the odds count it. So a modifier that is on the screen is always applied.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyengine.parsing.frozen import FrozenMap
from pyengine.rules.damage import Damage
from pyengine.runtime.checks import Beats, Test, wins
from pyengine.state.conditions import Condition
from pyengine.state.pending import MadeRoll

NO_DEFENSES = FrozenMap[str, Test]()


@dataclass(slots=True)
class Plan:
    """Only the action that is making it changes it. It is not frozen, since a frozen one is slow to make."""

    target: str
    # None where the acting side needs no roll.
    acting: Test | None
    resisting: Test | None
    # What a plain hit deals.
    damage: Damage | None = None
    # The condition that leaves the target without a defense, if one does.
    undefended: Condition | None = None
    # Every way of resisting that is open, and the one taken.
    defenses: Mapping[str, Test] = NO_DEFENSES
    defense: str = "none"
    # Whether the attacker cannot see the target, and has to find them.
    unseen: bool = False
    # Where one roll serves several targets, the first of them.
    shares: str | None = None
    beats: Beats = wins
    # Whatever else the action has worked out for its own later stages, such as its weapon. Nothing else reads it.
    basis: Any = None
    # A roll that was made earlier, in place of an `acting` test.
    made: MadeRoll | None = None
    # Whether it is at a place, so that a failure scatters.
    blast: bool = False
    # Whether a dodge is no help where the target stands, unless a scatter puts them at the edge.
    no_way_out: bool = False
    # Whether nobody has named the target, so that a blast which does not reach them leaves them unmentioned.
    bystander: bool = False
    # Whether even a hit can do nothing to this target.
    futile: bool = False
    # Whether a shot is made on a full move.
    running: bool = False
    # Whether the resisting side's roll matters even against a failure.
    both_roll: bool = False
