"""Everyone in the fight, and what holds for all of them."""

from dataclasses import dataclass, replace
from functools import cached_property

from pyengine.errors import InputError
from pyengine.reading import flag, key, label, list_of, map_of, one_of, record, shown, suggestion, whole
from pyengine.state.fighter import CONDITIONS, HELPLESS, LARGEST_TALLY, Fighter, fighter

ENVIRONMENTS = ("normal", "vacuum", "underwater")
COLORS = ("blue", "orange", "green", "violet", "pink", "yellow")
MOST_FIGHTERS = 500


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The rulings that a table can switch, and whether it wants to see the odds."""

    critical_counts_as_superior: bool = key(flag, True)
    modifier_cap: bool = key(flag, True)
    extra_weapons_aid_fray: bool = key(flag, True)
    static_damage: bool = key(flag, False)
    wasp_needs_superior: bool = key(flag, False)
    show_odds: bool = key(flag, True)


def fighter_list(value: object) -> tuple[Fighter, ...]:
    try:
        return list_of(fighter, MOST_FIGHTERS)(value)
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
    settings: Settings = key(record(Settings), Settings())
    sides: dict[str, str] = key(map_of(one_of(COLORS)), {})
    turn: int = key(whole(1, 100 * LARGEST_TALLY), 1)
    current: str | None = key(label, None)

    @cached_property
    def by_name(self) -> dict[str, Fighter]:
        return {each.name: each for each in self.fighters}

    def __getitem__(self, name: str) -> Fighter:
        return self.by_name[name]

    def find(self, name: str, *path: str | int) -> Fighter:
        """The fighter whom the input at `path` names."""
        if name not in self.by_name:
            raise InputError(f"no fighter is named {shown(name)}.{suggestion(name, self.by_name)}", *path)
        return self.by_name[name]

    def with_fighter(self, changed: Fighter) -> "Fight":
        return replace(self, fighters=tuple(changed if each.name == changed.name else each for each in self.fighters))

    @cached_property
    def holds(self) -> dict[str, list[Fighter]]:
        found: dict[str, list[Fighter]] = {}
        for holder in sorted((each for each in self.fighters if each.holding), key=lambda each: each.hold_rank):
            found.setdefault(holder.holding or "", []).append(holder)
        return found

    def holders(self, held: Fighter) -> list[Fighter]:
        """Those who hold this fighter, earliest first."""
        return self.holds.get(held.name, [])

    def is_held(self, held: Fighter) -> bool:
        # The stored condition is for a hold by something that is not in the fight.
        return held.name in self.holds or bool(held.has("grappled"))

    def conditions(self, of: Fighter) -> list[str]:
        return [name for name in CONDITIONS if of.has(name) or (name == "grappled" and self.is_held(of))]

    def hold_fault(self, holder: Fighter) -> str | None:
        """Why this fighter's hold cannot stand."""
        if not holder.holding:
            return None
        if holder.holding == holder.name:
            return "nobody can hold themself"
        if condition := holder.has(*HELPLESS):
            return f"{holder.name} is {condition}"
        if self.is_held(holder):
            return f"{holder.name} is held"
        return f"{holder.holding} is dead" if self[holder.holding].has("dead") else None


def checked(fight: Fight) -> Fight:
    """Turn down names that clash or lead nowhere, and fill in what follows from the rest."""
    seen: set[str] = set()
    fighters = []
    for index, each in enumerate(fight.fighters):
        try:
            if each.name in seen:
                raise InputError(f"must be unique, and another fighter is named {shown(each.name)}", "name")
            seen.add(each.name)
            fighters.append(with_checked_hold(fight, each))
        except InputError as error:
            raise error.at(fighter_place(index, each.name)) from None
    if fight.current:
        fight.find(fight.current, "current")
    return replace(fight, fighters=tuple(fighters), sides=colored_sides(fight))


def with_checked_hold(fight: Fight, each: Fighter) -> Fighter:
    if each.holding:
        fight.find(each.holding, "holding")
        if fault := fight.hold_fault(each):
            raise InputError(f"cannot be set: {fault}", "holding")
        if "holding" not in each.until:
            return replace(each, until=each.until | {"holding": fight.turn + 1})
    return each.losing("grappled") if fight.holders(each) else each


def colored_sides(fight: Fight) -> dict[str, str]:
    """The sides in use. A new one takes the least used color."""
    labels = dict.fromkeys(each.side for each in fight.fighters if each.side)
    sides = {name: color for name, color in fight.sides.items() if name in labels}
    for name in labels:
        if name not in sides:
            sides[name] = min(COLORS, key=list(sides.values()).count)
    return sides


def read_fight(value: object) -> Fight:
    return checked(record(Fight)(value))
