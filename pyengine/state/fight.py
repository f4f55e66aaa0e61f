"""A fight: its fighters, the turn, the place and the table's settings. A scene changes only its own copy."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap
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
from pyengine.state.colors import COLORS
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.orders import Orders
from pyengine.state.pending import Cloud, Explosive
from pyengine.state.points import FURTHEST_PLACE
from pyengine.state.settings import Settings
from pyengine.state.status import LARGEST_TALLY

ENVIRONMENTS = ("normal", "vacuum", "underwater")
MOST_FIGHTERS = 500
MOST_LIVE_GRENADES = 20
MOST_CLOUDS = 20
gravity_reading = amount(0, 100)
sides_apart = amount(1, FURTHEST_PLACE)
LAST_TURN = 100 * LARGEST_TALLY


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


@dataclass(slots=True, unsafe_hash=True, kw_only=True)
class Fight:
    """Only a working copy is ever changed. It is not frozen, since a frozen one is slow to make and to read."""

    fighters: tuple[Fighter, ...] = key(fighter_list, ())
    environment: str = key(one_of(ENVIRONMENTS), "normal")
    gravity: float = key(gravity_reading, 1)
    settings: Settings = key(record(Settings), Settings())
    sides: FrozenMap[str, str] = key(map_of(one_of(COLORS)), {})
    orders: FrozenMap[str, Orders] = key(map_of(record(Orders)), {})
    turn: int = key(whole(1, LAST_TURN), 1)
    current: str | None = key(label, None)
    # The turn of an ambush, in which nobody can buy an extra action.
    surprise_turn: int | None = key(whole(1, LAST_TURN), None)
    live_grenades: tuple[Explosive, ...] = key(list_of(record(Explosive), MOST_LIVE_GRENADES), ())
    clouds: tuple[Cloud, ...] = key(list_of(record(Cloud), MOST_CLOUDS), ())
    # How many meters apart the sides were set up. A side that joins later starts as far off.
    apart: float | None = key(sides_apart, None)
    # Whether someone has left it under way while their foes stayed, so that one side alone may have won.
    foe_left: bool = key(flag, False)
    # By fighter, for the page to offer again. No rule reads it.
    last_attacks: FrozenMap[str, LastAttack] = key(map_of(record(LastAttack)), {})
    # Set for a scenario, whose steps are taken as written: `rules/situation.py` then assumes nothing about them.
    literal: bool = False
    # The rest are look-ups, which follow from the above.
    places: dict[str, int] = field(init=False, compare=False, repr=False)
    by_name: dict[str, Fighter] = field(init=False, compare=False, repr=False)
    # For each fighter who is held, the rank and the place of each holder.
    holds: dict[str, list[tuple[int, int]]] = field(init=False, compare=False, repr=False)
    # A key for all that bears on an attack, apart from the fighters and the turn.
    surroundings: Hashable = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.places, self.by_name, self.holds = {}, {}, {}
        for place, each in enumerate(self.fighters):
            self.places[each.name], self.by_name[each.name] = place, each
            if each.status.holding:
                self.holds.setdefault(each.status.holding, []).append((each.status.hold_rank, place))
        self.surroundings = self.environment, self.gravity, self.literal, *vars(self.settings).values()

    def __getitem__(self, name: str) -> Fighter:
        return self.by_name[name]

    def find(self, name: str, *path: str | int) -> Fighter:
        """The fighter whom the input at `path` names."""
        if (found := self.by_name.get(name)) is None:
            raise InputError(f"no fighter is named {shown(name)}.{suggestion(name, self.places)}", *path)
        return found

    @property
    def combatants(self) -> list[Fighter]:
        """Everyone but the doors and walls."""
        return [each for each in self.fighters if not each.sheet.object]

    def check_side(self, side: str, *path: str | int) -> None:
        if side not in self.sides:
            raise InputError(f"no fighter is on the side {shown(side)}.{suggestion(side, self.sides)}", *path)

    def with_fighter(self, changed: Fighter) -> "Fight":
        copy = self.copy()
        copy.put(changed)
        return copy

    def between(self, *fighters: Fighter) -> "Fight":
        """A fresh fight of these fighters alone, in the same surroundings."""
        return Fight(
            fighters=fighters,
            environment=self.environment,
            gravity=self.gravity,
            settings=self.settings,
            literal=self.literal,
        )

    def copy(self) -> "Fight":
        """A working copy. It comes with the look-ups, so that a change to one fighter takes no look at the others."""
        copy = object.__new__(Fight)
        for name in Fight.__slots__:
            setattr(copy, name, getattr(self, name))
        copy.by_name = self.by_name.copy()
        return copy

    def put(self, changed: Fighter) -> Fighter:
        """Change a fighter of a working copy, in place. Returns them as they were."""
        name = changed.name
        place, before, fighters = self.places[name], self.by_name[name], list(self.fighters)
        if before.status.holding or changed.status.holding:
            self.holds = self.holds_with(place, changed)
        fighters[place] = self.by_name[name] = changed
        self.fighters = tuple(fighters)
        return before

    def move_on(self, turn: int, current: str | None) -> None:
        """Change the turn of a working copy, and who is up, in place."""
        self.turn, self.current = turn, current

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

    def bearing(self, fighter: Fighter) -> Hashable:
        """A key for all that bears on a fighter's own tests, and on those made against them."""
        status = fighter.status
        key = fighter.known_kit or fighter.kit, status.wounds, status.wounds_shrugged, status.conditions
        if status.effects or status.doses or status.traumas or status.modifier or status.boosts or self.holds:
            mind, hold = (status.traumas, status.traumas_shrugged), (status.holding, fighter.name in self.holds)
            return key, mind, hold, status.modifier, status.boosts, status.lasting and (status.lasting, self.turn)
        return key

    def position(self, names: Iterable[str]) -> Hashable:
        """A key for all that has happened to these fighters, and for who holds whom."""
        holds = frozenset((place, held) for held, holders in self.holds.items() for _, place in holders)
        return tuple(self[name].status for name in names if name), holds, self.live_grenades

    def holders(self, held: Fighter) -> list[Fighter]:
        """Those who hold this fighter, earliest first."""
        return [self.fighters[place] for _, place in sorted(self.holds[held.name])] if held.name in self.holds else []

    def is_held(self, held: Fighter) -> bool:
        # The stored condition is for a hold by something that is not in the fight.
        return held.name in self.holds or Condition.GRAPPLED in held.status.conditions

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
