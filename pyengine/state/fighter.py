"""One fighter: a sheet, and what the fight has done to them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyengine.book.catalogue import TOXINS
from pyengine.book.weapons import UNARMED, Weapon, weapon
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, list_of, map_of, one_of, record, schema, whole
from pyengine.state.sheet import Sheet
from pyengine.state.stats import Stats, derive

CONDITIONS = (
    "dead",
    "unconscious",
    "incapacitated",
    "immobilized",
    "bleeding",
    "grappled",
    "stunned",
    "dazed",
    "blinded",
    "deafened",
    "confused",
    "surprised",
    "prone",
    "aggressive",
    "full-defense",
)
HELPLESS = ("dead", "unconscious", "incapacitated", "immobilized")
APTITUDES_BOOSTED = ("som", "ref")
FIGURES = schema(Sheet).keys() - {"name", "side", "threat_group", "initiative_group"}
MOST_WOUNDS_IGNORED = 3
MOST_BOOST = 2
MOST_WEAPONS = 100
MOST_DOSES = 50
# Far past any real fight. Totals stop here, so that every state that the rules make can be read back.
LARGEST_TALLY = 1_000_000
tally = whole(0, LARGEST_TALLY)
FURTHEST_INITIATIVE = 3 * LARGEST_TALLY
FURTHEST_TURN = 1000 * LARGEST_TALLY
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


@dataclass(frozen=True, kw_only=True)
class Fighter(Sheet):
    wielding: tuple[Weapon, ...] = key(weapon_list, ())
    weapons: tuple[Weapon, ...] = key(weapon_list, ())
    # Weapons as they were before their load was used, so that a reload can put them back.
    used: tuple[Weapon, ...] = key(weapon_list, ())
    dropped: tuple[Weapon, ...] = key(weapon_list, ())
    damage: int = key(tally, 0)
    wounds: int = key(tally, 0)
    traumas: int = key(whole(0, 99), 0)
    modifier: int = key(whole(-999, 999), 0)
    conditions: tuple[str, ...] = key(list_of(one_of(CONDITIONS)), ())
    # The turn at whose end a condition, or the hold, runs out.
    until: dict[str, int] = key(map_of(turn_number, (*CONDITIONS, "holding")), {})
    holding: str | None = key(label, None)
    # Orders the holders of one fighter, earliest first.
    hold_rank: int = key(tally, 0)
    doses: tuple[Dose, ...] = key(list_of(record(Dose), MOST_DOSES), ())
    wounds_shrugged: int = key(whole(0, MOST_WOUNDS_IGNORED), 0)
    boosts: dict[str, int] = key(map_of(whole(0, MOST_BOOST), APTITUDES_BOOSTED), {})
    short_recharges: int = key(tally, 0)
    initiative_roll: int | None = key(whole(-FURTHEST_INITIATIVE, FURTHEST_INITIATIVE), None)
    this_turn: ThisTurn = key(record(ThisTurn), ThisTurn())

    @cached_property
    def stats(self) -> Stats:
        return derive(self)

    def but(self, **changes: Any) -> "Fighter":
        """Like `replace`, but far quicker, since `stats` is kept unless a figure of the sheet changes."""
        changed = but(self, **changes)
        if not changes.keys().isdisjoint(FIGURES):
            changed.__dict__.pop("stats", None)
        return changed

    def collapse(self, damage: int) -> str | None:
        """What this much damage in all leaves the fighter."""
        return (
            "dead" if damage >= self.stats.death_rating else "unconscious" if damage >= self.stats.durability else None
        )

    def has(self, *conditions: str) -> str | None:
        """The first of these conditions that the fighter is in."""
        for condition in conditions:
            if condition in self.conditions:
                return condition
        return None

    @property
    def out(self) -> bool:
        return bool(self.has("dead", "unconscious"))

    @property
    def wounds_ignored_now(self) -> int:
        return min(self.stats.wounds_ignored + self.wounds_shrugged, MOST_WOUNDS_IGNORED)

    @property
    def wounds_felt(self) -> int:
        return max(0, self.wounds - self.wounds_ignored_now)

    @property
    def traumas_felt(self) -> int:
        return max(0, self.traumas - self.stats.bonus["traumas_ignored"])

    @property
    def ready_weapons(self) -> tuple[Weapon, ...]:
        """What the fighter can attack with, without drawing anything."""
        ready = (*self.wielding, *(each for each in self.weapons if each.always_ready))
        eelware = [each for each in self.stats.implants if each.id == "eelware"]
        listed = {each.id for each in ready}
        return (*ready, *[each for each in (*self.stats.natural_attacks, *eelware, UNARMED) if each.id not in listed])

    @property
    def stowed_weapons(self) -> tuple[Weapon, ...]:
        """Carried weapons and retracted implants."""
        listed = {each.id for each in self.wielding + self.weapons + self.used}
        retracted = (each for each in self.stats.implants if each.id not in listed and each.id != "eelware")
        return (*(each for each in self.weapons if not each.always_ready), *retracted)

    def gaining(self, condition: str, until: int | None = None) -> "Fighter":
        """Of two durations the later end holds, and no end is the latest."""
        ends = {name: turn for name, turn in self.until.items() if name != condition}
        if until is not None and (condition in self.until or not self.has(condition)):
            ends[condition] = max(until, self.until.get(condition, until))
        conditions = tuple(name for name in CONDITIONS if name == condition or name in self.conditions)
        return self.but(conditions=conditions, until=ends)

    def losing(self, *conditions: str) -> "Fighter":
        if not self.has(*conditions):
            return self
        return self.but(
            conditions=tuple(name for name in self.conditions if name not in conditions),
            until={name: turn for name, turn in self.until.items() if name not in conditions},
        )

    def letting_go(self) -> "Fighter":
        until = {name: turn for name, turn in self.until.items() if name != "holding"}
        return self.but(holding=None, hold_rank=0, until=until)

    def in_turn(self, **changes: int) -> "Fighter":
        capped = {name: min(count, LARGEST_TALLY) for name, count in changes.items()}
        return self.but(this_turn=but(self.this_turn, **capped))

    def settled(self) -> "Fighter":
        """With the conditions that their damage and other conditions imply."""
        collapse = self.collapse(self.damage)
        if collapse == "dead" or self.has("dead"):
            return self.but(conditions=("dead", "prone"), until={}, doses=())
        fighter = self.gaining(collapse) if collapse else self
        return fighter.gaining("prone").losing("aggressive", "full-defense") if fighter.out else fighter


def fighter(value: object) -> Fighter:
    found = record(Fighter)(value)
    stats = found.stats
    if stats.death_rating < stats.durability:
        raise InputError(
            f"must be at least the Durability, {stats.durability}, not {stats.death_rating}", "death_rating"
        )
    for pool, points in stats.pools.items():
        if points > stats.pool_max[pool]:
            raise InputError(f"must be at most the pool's maximum, {stats.pool_max[pool]}, not {points}", "pools", pool)
    timed = (*found.conditions, *(("holding",) if found.holding else ()))
    conditions = tuple(name for name in CONDITIONS if name in found.conditions)
    until = {name: turn for name, turn in found.until.items() if name in timed}
    if (conditions, until) != (found.conditions, found.until):
        found = found.but(conditions=conditions, until=until)
    return found.settled()
