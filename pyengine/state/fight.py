"""A fight: its fighters, the turn, the place and the table's settings. A change makes a new `Fight`."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, but, made
from pyengine.parsing.reading import (
    Json,
    Reader,
    amount,
    any_object,
    flag,
    key,
    label,
    list_of,
    map_of,
    one_of,
    record,
    shown,
    suggestion,
    whole,
)
from pyengine.parsing.spelling import Spellings
from pyengine.state.conditions import HELPLESS, STANCES, Condition
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.pending import Explosive
from pyengine.state.status import HOLDING, LARGEST_TALLY

T = TypeVar("T")
ENVIRONMENTS = ("normal", "vacuum", "underwater")
COLORS = ("blue", "orange", "green", "violet", "pink", "yellow")
TEAM, ENEMY = "Team", "Enemy"
USUAL_COLORS = {TEAM: "blue", ENEMY: "orange"}
MOST_FIGHTERS = 500
MOST_LIVE_GRENADES = 20
gravity_reading = amount(0, 100)
LAST_TURN = 100 * LARGEST_TALLY


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The rulings that a table can switch, and whether it wants to see the odds."""

    critical_counts_as_superior: bool = key(flag, True)
    modifier_cap: bool = key(flag, True)
    extra_weapons_aid_fray: bool = key(flag, True)
    area_dodge_is_opposed: bool = key(flag, True)
    static_damage: bool = key(flag, False)
    wasp_needs_superior: bool = key(flag, False)
    show_odds: bool = key(flag, True)


@dataclass(frozen=True, kw_only=True)
class LastAttack:
    turn: int = key(whole(1, LAST_TURN), 1)
    step: Json = key(any_object)
    # The `do` and `weapon` of the last attack with a weapon of choice. A grab or a thrown grenade leaves them be.
    usual: FrozenMap[str, str] = key(map_of(label), {})


def fighter_list(value: object, read: Reader[Fighter] = fighter) -> tuple[Fighter, ...]:
    try:
        return list_of(read, MOST_FIGHTERS)(value)
    except InputError as error:
        if not error.path or not isinstance(value, list | tuple):
            raise
        index, *rest = error.path
        given = value[int(index)]
        name = given.get("name") if isinstance(given, dict) else None
        raise InputError(error.problem, *rest).at(fighter_place(int(index), name)) from None


def fighter_place(index: int, name: object) -> str:
    return f"fighter {index + 1}" + (f" ({name[:60]})" if isinstance(name, str) and name.strip() else "")


@dataclass(frozen=True, kw_only=True)
class Fight:
    fighters: tuple[Fighter, ...] = key(fighter_list, ())
    environment: str = key(one_of(ENVIRONMENTS), "normal")
    gravity: float = key(gravity_reading, 1)
    settings: Settings = key(record(Settings), Settings())
    sides: FrozenMap[str, str] = key(map_of(one_of(COLORS)), {})
    turn: int = key(whole(1, LAST_TURN), 1)
    current: str | None = key(label, None)
    # The turn of an ambush, in which nobody can buy an extra action.
    surprise_turn: int | None = key(whole(1, LAST_TURN), None)
    live_grenades: tuple[Explosive, ...] = key(list_of(record(Explosive), MOST_LIVE_GRENADES), ())
    # Whether someone has left it under way while their foes stayed, so that one side alone may have won.
    foe_left: bool = key(flag, False)
    # By fighter, for the page to offer again. No rule reads it.
    last_attacks: FrozenMap[str, LastAttack] = key(map_of(record(LastAttack)), {})

    @cached_property
    def places(self) -> dict[str, int]:
        return {each.name: place for place, each in enumerate(self.fighters)}

    @cached_property
    def by_name(self) -> dict[str, Fighter]:
        return {each.name: each for each in self.fighters}

    def __getitem__(self, name: str) -> Fighter:
        return self.fighters[self.places[name]]

    def find(self, name: str, *path: str | int) -> Fighter:
        """The fighter whom the input at `path` names."""
        if name not in self.places:
            raise InputError(f"no fighter is named {shown(name)}.{suggestion(name, self.places)}", *path)
        return self[name]

    def with_fighter(self, changed: Fighter) -> "Fight":
        """`places` and `holds` are carried over, so that a change to one fighter takes no look at the others."""
        place, fighters = self.places[changed.name], list(self.fighters)
        holds = self.holds_with(place, changed)
        fighters[place] = changed
        values = {**vars(self), "fighters": tuple(fighters), "holds": holds}
        values.pop("by_name", None)
        return made(type(self), values)

    @cached_property
    def holds(self) -> dict[str, list[tuple[int, int]]]:
        """For each fighter who is held, the rank and the place of each holder."""
        found: dict[str, list[tuple[int, int]]] = {}
        for place, each in enumerate(self.fighters):
            if each.status.holding:
                found.setdefault(each.status.holding, []).append((each.status.hold_rank, place))
        return found

    def holds_with(self, place: int, changed: Fighter) -> dict[str, list[tuple[int, int]]]:
        before = self.fighters[place]
        if (before.status.holding, before.status.hold_rank) == (changed.status.holding, changed.status.hold_rank):
            return self.holds
        holds = dict(self.holds)
        if before.status.holding:
            others = list(holds.pop(before.status.holding))
            others.remove((before.status.hold_rank, place))
            holds |= {before.status.holding: others} if others else {}
        if changed.status.holding:
            holds[changed.status.holding] = [*holds.get(changed.status.holding, ()), (changed.status.hold_rank, place)]
        return holds

    def position(self, names: Iterable[str]) -> Hashable:
        """A key for all that has happened to these fighters, and for who holds whom."""
        holds = frozenset((place, held) for held, holders in self.holds.items() for _, place in holders)
        return tuple(self[name].status for name in names if name), holds, self.live_grenades

    def holders(self, held: Fighter) -> list[Fighter]:
        """Those who hold this fighter, earliest first."""
        return [self.fighters[place] for _, place in sorted(self.holds[held.name])] if held.name in self.holds else []

    def is_held(self, held: Fighter) -> bool:
        # The stored condition is for a hold by something that is not in the fight.
        return held.name in self.holds or bool(held.has(Condition.GRAPPLED))

    def conditions(self, of: Fighter) -> list[Condition]:
        return [name for name in Condition if of.has(name) or (name is Condition.GRAPPLED and self.is_held(of))]

    def hold_fault(self, holder: Fighter) -> str | None:
        """Why this fighter's hold cannot stand."""
        if not holder.status.holding:
            return None
        if holder.status.holding == holder.name:
            return "nobody can hold themself"
        if condition := holder.has(*HELPLESS):
            return f"{holder.name} is {condition}"
        if self.is_held(holder):
            return f"{holder.name} is held"
        return f"{holder.status.holding} is dead" if self[holder.status.holding].has(Condition.DEAD) else None


def addressed(fight: Fight) -> Fight:
    """With who is up and who is held spelled as they are named, where only one can be meant."""
    if all(name in fight.places for name in (*fight.holds, *filter(None, [fight.current]))):
        return fight
    name_of = Spellings(fight.places)
    fighters = tuple(each.but(holding=each.status.holding and name_of(each.status.holding)) for each in fight.fighters)
    return replace(fight, fighters=fighters, current=fight.current and name_of(fight.current))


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
    return renamed(replace(fight, fighters=tuple(fighters), sides=colored_sides(fight)), {})


def renamed(fight: Fight, names: Mapping[str, str]) -> Fight:
    """With what is kept under a fighter's name following these new names, and forgotten for whoever has left."""

    def now(name: str | None) -> str | None:
        name = names.get(name or "", name)
        return name if name in fight.places else None

    def keyed(values: Mapping[str, T]) -> FrozenMap[str, T]:
        return FrozenMap({new: value for name, value in values.items() if (new := now(name))})

    def moved(explosive: Explosive) -> Explosive:
        near = but(
            explosive,
            from_blast=keyed(explosive.from_blast),
            near_cover=(*filter(None, map(now, explosive.near_cover)),),
        )
        return but(near, stuck_to=now(explosive.stuck_to), covered_by=now(explosive.covered_by))

    def retargeted(last: LastAttack) -> LastAttack:
        targets = last.step.get("targets")
        if not names or not isinstance(targets, list):
            return last
        return but(last, step=last.step | {"targets": [names.get(str(each), each) for each in targets]})

    for each in fight.fighters:
        if (sights := each.status.sights) and (target := now(sights.target)) != sights.target:
            fight = fight.with_fighter(each.but(sights=but(sights, target=target) if target else None))
        if any(effect.against in names for effect in each.status.effects):
            effects = tuple(but(effect, against=now(effect.against)) for effect in each.status.effects)
            fight = fight.with_fighter(fight[each.name].but(effects=effects))
    if not fight.live_grenades and not fight.last_attacks:
        return fight
    last_attacks = keyed({name: retargeted(last) for name, last in fight.last_attacks.items()})
    return but(fight, live_grenades=tuple(map(moved, fight.live_grenades)), last_attacks=last_attacks)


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


def colored_sides(fight: Fight) -> FrozenMap[str, str]:
    """The sides in use. A new one takes its usual color if that is free, and else the least used."""
    labels = dict.fromkeys(each.sheet.side for each in fight.fighters if each.sheet.side)
    sides = {name: color for name, color in fight.sides.items() if name in labels}
    used = Counter(sides.values())
    for name in labels:
        if name not in sides:
            usual = USUAL_COLORS.get(name)
            sides[name] = usual if usual and not used[usual] else min(COLORS, key=used.__getitem__)
            used[sides[name]] += 1
    return FrozenMap(sides)


def read_fight(value: object) -> Fight:
    return checked(record(Fight)(value))
