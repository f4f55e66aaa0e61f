"""One fighter: a `Sheet` of what they are, and a `Status` of what has happened to them. Their JSON is flat."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, given_keys, plain, schema
from pyengine.state.conditions import CONDITIONS, HELPLESS, OUT, STANCES, Condition
from pyengine.state.sheet import POOLS, Sheet
from pyengine.state.stats import Stats, derive
from pyengine.state.status import HOLDING, LARGEST_TALLY, MOST_WOUNDS_IGNORED, Status

FIGHTER_KEYS = schema(Sheet) | schema(Status)
# The keys of a sheet from which nothing is derived.
LABELS = frozenset(("name", "side", "threat_group", "initiative_group"))


@dataclass(frozen=True)
class Fighter:
    sheet: Sheet
    status: Status
    # These two follow from the sheet. They are carried along because they are read so often, and it seldom changes.
    name: str = field(compare=False, repr=False)
    stats: Stats = field(compare=False, repr=False)

    def but(self, **changes: Any) -> "Fighter":
        """With these fields of the status changed."""
        return Fighter(self.sheet, but(self.status, **changes), self.name, self.stats)

    def with_sheet(self, **changes: Any) -> "Fighter":
        """With these fields of the sheet changed, and what follows from them."""
        sheet = but(self.sheet, **changes)
        return Fighter(sheet, self.status, sheet.name, self.stats if LABELS.issuperset(changes) else derive(sheet))

    def as_json(self) -> Json:
        sheet, spent = self.sheet, self.status.spent
        if spent:
            left, most = sheet.pools | {pool: self.points[pool] for pool in spent}, self.stats.pool_max
            sheet = but(
                sheet,
                pools=FrozenMap({pool: left[pool] for pool in POOLS if pool in left}),
                pool_max=FrozenMap({pool: most[pool] for pool in most if pool in spent or pool in sheet.pool_max}),
            )
        return {**plain(sheet), **plain(self.status)}

    @property
    def points(self) -> dict[str, int]:
        """What is left in each of the fighter's pools."""
        return {pool: most - self.status.spent.get(pool, 0) for pool, most in self.stats.pool_max.items()}

    def collapse(self, damage: int) -> Condition | None:
        """What this much damage in all leaves the fighter."""
        if damage >= self.stats.death_rating:
            return Condition.DEAD
        return Condition.UNCONSCIOUS if damage >= self.stats.durability else None

    def has(self, *conditions: Condition) -> Condition | None:
        """The first of these conditions that the fighter is in."""
        for condition in conditions:
            if condition in self.status.conditions:
                return condition
        return None

    @property
    def out(self) -> bool:
        return self.has(*OUT) is not None

    @property
    def wounds_ignored_now(self) -> int:
        return min(self.stats.wounds_ignored + self.status.wounds_shrugged, MOST_WOUNDS_IGNORED)

    @property
    def wounds_felt(self) -> int:
        return max(0, self.status.wounds - self.wounds_ignored_now)

    @property
    def traumas_felt(self) -> int:
        return max(0, self.status.traumas - self.stats.bonus["traumas_ignored"])

    @cached_property
    def ready_weapons(self) -> tuple[Weapon, ...]:
        """What the fighter can attack with, without drawing anything."""
        ready = (*self.status.wielding, *(each for each in self.status.weapons if each.always_ready))
        eelware = [each for each in self.stats.implants if each.id == "eelware"]
        listed = {each.id for each in ready}
        return (*ready, *[each for each in (*self.stats.natural_attacks, *eelware, UNARMED) if each.id not in listed])

    @cached_property
    def stowed_weapons(self) -> tuple[Weapon, ...]:
        """Carried weapons and retracted implants."""
        status = self.status
        listed = {each.id for each in status.wielding + status.weapons + status.used}
        retracted = (each for each in self.stats.implants if each.id not in listed and each.id != "eelware")
        return (*(each for each in status.weapons if not each.always_ready), *retracted)

    def gaining(self, condition: Condition, until: int | None = None) -> "Fighter":
        """In this condition through turn `until`, or with no end. Of two ends the later holds, and no end is latest."""
        status = self.status
        ends = status.until.without(condition)
        if until is not None and (condition in status.until or not self.has(condition)):
            ends = ends | {condition: max(until, status.until.get(condition, until))}
        conditions = tuple(each for each in CONDITIONS if each is condition or each in status.conditions)
        return self.but(conditions=conditions, until=ends)

    def losing(self, *conditions: Condition) -> "Fighter":
        if not self.has(*conditions):
            return self
        kept = tuple(each for each in self.status.conditions if each not in conditions)
        until, failed_aid = self.status.until.without(*conditions), self.status.failed_aid.without(*conditions)
        return self.but(conditions=kept, until=until, failed_aid=failed_aid)

    def letting_go(self) -> "Fighter":
        return self.but(holding=None, hold_rank=0, until=self.status.until.without(HOLDING))

    def in_turn(self, **changes: Any) -> "Fighter":
        """With these fields of `this_turn` changed."""
        capped: Json = {name: min(count, LARGEST_TALLY) for name, count in changes.items()}
        return self.but(this_turn=but(self.status.this_turn, **capped))

    def settled(self) -> "Fighter":
        """With the conditions that their damage and other conditions imply."""
        collapse = self.collapse(self.status.damage)
        if collapse is Condition.DEAD or self.has(Condition.DEAD):
            return self.but(
                conditions=(Condition.DEAD, Condition.PRONE), until=FrozenMap(), failed_aid=FrozenMap(), doses=()
            )
        fighter = self.gaining(collapse) if collapse else self
        fighter = fighter.losing(*STANCES) if fighter.has(*HELPLESS) else fighter
        return fighter.gaining(Condition.PRONE) if fighter.out else fighter


def fighter(value: object) -> Fighter:
    """Read a fighter's flat JSON into its two halves."""
    given = given_keys(FIGHTER_KEYS, value)
    if "name" not in given:
        raise InputError("is required", "name")
    happened = {name: given.pop(name) for name in schema(Status) if name in given}
    left, most = given.get("pools", {}), given.get("pool_max", {})
    if spent := FrozenMap({pool: most[pool] - left[pool] for pool in left if pool in most}):
        given["pools"] = left.without(*spent)
    sheet = Sheet(**given)
    stats = derive(sheet)
    if stats.death_rating < stats.durability:
        raise InputError(
            f"must be at least the Durability, {stats.durability}, not {stats.death_rating}", "death_rating"
        )
    for pool in (pool for pool, points in spent.items() if points < 0):
        raise InputError(f"must be at most the pool's maximum, {most[pool]}, not {left[pool]}", "pools", pool)
    return Fighter(sheet, tidied(Status(**happened, spent=spent)), sheet.name, stats).settled()


def tidied(status: Status) -> Status:
    """With its conditions in order, and no timer or count for something that the fighter is not in."""
    timed = (*status.conditions, *((HOLDING,) if status.holding else ()))
    return but(
        status,
        conditions=tuple(each for each in CONDITIONS if each in status.conditions),
        until=FrozenMap({name: turn for name, turn in status.until.items() if name in timed}),
        failed_aid=FrozenMap({name: count for name, count in status.failed_aid.items() if name in timed}),
    )
