"""What has happened to a fighter: their hurt, their conditions, where their weapons are, and what they have spent.

A `Status` can be hashed, and it holds all that an action can do to a fighter. So the odds use it as a key when they ask
whether they have seen a state before, and a new field is counted there with no further work.
"""

from dataclasses import dataclass

from pyengine.book.catalogue import TOXINS
from pyengine.book.weapons import Weapon, weapon
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import flag, key, label, list_of, map_of, member_of, one_of, record, whole
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.sheet import pool_points

# The key of `until` that times the hold.
HOLDING = "holding"
TREATED = (Condition.UNCONSCIOUS, Condition.BLEEDING)
APTITUDES_BOOSTED = ("som", "ref")
MOST_WOUNDS_IGNORED = 3
MOST_BOOST = 2
MOST_WEAPONS = 100
MOST_DOSES = 50
# Far past any real fight. Totals stop here, so that every state that the rules make can be read back.
LARGEST_TALLY = 1_000_000
FURTHEST_INITIATIVE = 3 * LARGEST_TALLY
FURTHEST_TURN = 1000 * LARGEST_TALLY
tally = whole(0, LARGEST_TALLY)
turn_number = whole(-FURTHEST_TURN, FURTHEST_TURN)
weapon_list = list_of(weapon, MOST_WEAPONS)


@dataclass(frozen=True, kw_only=True)
class Dose:
    """A toxin in the body. It takes hold when turn `starts` ends."""

    toxin: str = key(one_of(TOXINS))
    starts: int = key(turn_number)
    halved: bool = key(flag, False)


@dataclass(frozen=True, kw_only=True)
class ThisTurn:
    """A fighter's part in the current turn."""

    done: bool = key(flag, False)
    delaying: bool = key(flag, False)
    goes_first: bool = key(flag, False)
    extra_bought: int = key(tally, 0)
    extra_taken: int = key(tally, 0)
    complex_actions: int = key(tally, 0)
    quick_actions: int = key(tally, 0)
    # The stances that ended when they came up. They come back if someone then pays to go first.
    stances_left: tuple[Condition, ...] = key(list_of(member_of(Condition)), ())


@dataclass(frozen=True, kw_only=True)
class Status:
    wielding: tuple[Weapon, ...] = key(weapon_list, ())
    weapons: tuple[Weapon, ...] = key(weapon_list, ())
    # Weapons as they were before their load was used, so that a reload can put them back.
    used: tuple[Weapon, ...] = key(weapon_list, ())
    dropped: tuple[Weapon, ...] = key(weapon_list, ())
    damage: int = key(tally, 0)
    wounds: int = key(tally, 0)
    traumas: int = key(whole(0, 99), 0)
    modifier: int = key(whole(-999, 999), 0)
    conditions: tuple[Condition, ...] = key(list_of(member_of(Condition)), ())
    # The turn at whose end a condition, or the hold, runs out.
    until: FrozenMap[str, int] = key(map_of(turn_number, (*CONDITIONS, HOLDING)), {})
    holding: str | None = key(label, None)
    # Orders the holders of one fighter, earliest first.
    hold_rank: int = key(tally, 0)
    doses: tuple[Dose, ...] = key(list_of(record(Dose), MOST_DOSES), ())
    # How many tries to stabilize or wake the fighter have failed, by the condition that they were to end.
    failed_aid: FrozenMap[str, int] = key(map_of(tally, TREATED), {})
    wounds_shrugged: int = key(whole(0, MOST_WOUNDS_IGNORED), 0)
    boosts: FrozenMap[str, int] = key(map_of(whole(0, MOST_BOOST), APTITUDES_BOOSTED), {})
    short_recharges: int = key(tally, 0)
    initiative_roll: int | None = key(whole(-FURTHEST_INITIATIVE, FURTHEST_INITIATIVE), None)
    this_turn: ThisTurn = key(record(ThisTurn), ThisTurn())
    # The points that are gone from each pool.
    spent: FrozenMap[str, int] = key(pool_points, {})

    def renumbered(self, turns: int) -> "Status":
        """The same status for a fight whose turns are numbered this much lower, with no part in the current one."""

        def earlier(turn: int) -> int:
            return max(turn - turns, -FURTHEST_TURN)

        return but(
            self,
            until=FrozenMap({name: earlier(turn) for name, turn in self.until.items()}),
            doses=tuple(but(dose, starts=earlier(dose.starts)) for dose in self.doses),
            this_turn=Status.this_turn,
        )
