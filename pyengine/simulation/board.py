"""A fight as a flat list of slots, and a `Fight` through which the rules read that list while being watched.

There is a slot for each field of the fight and of each fighter's status. In the watched fight a field holds a `Slot`
in place of its value, and reading it notes the slot. Whatever is no longer a `Slot` afterwards has been written.

Most fields never change in a given fight. They hold plain values and cost nothing, until a rule first changes one.
"""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import fields
from typing import Any, NamedTuple, TypeVar

from pyengine.parsing.frozen import but, made
from pyengine.simulation.amounts import Amount, Look, emptiness
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.stats import derive
from pyengine.state.status import Status

T = TypeVar("T")
# A slot, or a comparison of an `Amount`.
Read = int | Look
OF_A_STATUS = {each.name: index for index, each in enumerate(fields(Status))}
OF_THE_FIGHT = {
    each.name: index for index, each in enumerate(each for each in fields(Fight) if each.name != "fighters")
}
AMOUNTS = ("damage", "wounds", "initiative_roll")
# The first slot holds everyone's sheets, which few rules change.
SHEETS = 0
# Any other field is added when it first changes, at the cost of all that has been remembered until then.
USUALLY_CHANGING = (
    *("turn", "current", "this_turn", "initiative_roll", "damage", "wounds", "conditions", "until"),
    *("wielding", "used", "doses"),
)


class Box:
    """Equal values share one box, which is quick to hash and to compare."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value


class Slot(int):
    """Stands for what the board has at this index."""


class Changes(NamedTuple):
    values: tuple[tuple[int, Hashable], ...]
    # Each slot that gets the sum of some slots and a constant.
    sums: tuple[tuple[int, tuple[int, ...], int], ...]
    # The places of the fighters who have changed.
    places: tuple[int, ...]


class NewlyChanging(Exception):
    """A field that was taken for a constant has changed, so what was remembered may have depended on it unseen."""


class Board:
    """`state` has the fight's slots, then those of the fight as it was last `kept`, then any spare amounts."""

    def __init__(self, start: Fight) -> None:
        self.start = start
        self.boxes: dict[Hashable, Box] = {}
        self.changing = set(USUALLY_CHANGING)
        values: list[Any] = [tuple(each.sheet for each in start.fighters)]
        values += (getattr(start, name) for name in OF_THE_FIGHT)
        values += (getattr(each.status, name) for each in start.fighters for name in OF_A_STATUS)
        self.size = len(values)
        self.opening = [self.packed_at_start(value) for value in values]
        self.state: list[Any] = self.opening * 2
        # What the present run has read, and whether damage is given to it as an `Amount`.
        self.reads: set[Read] = set()
        self.vague = False
        self.lay_out()

    def packed(self, value: Any) -> Any:
        return value if value is None or isinstance(value, (int, str, Amount)) else self.boxed(value)

    def packed_at_start(self, value: Any) -> Any:
        try:
            return self.packed(value)
        except TypeError:
            # What the page remembers of the last attacks holds JSON.
            return Box(value)

    def boxed(self, value: Hashable) -> Box:
        return self.boxes.setdefault(value, Box(value))

    def first_slot(self, place: int) -> int:
        return 1 + len(OF_THE_FIGHT) + place * len(OF_A_STATUS)

    def slot(self, place: int, name: str) -> int:
        return self.first_slot(place) + OF_A_STATUS[name]

    def reset(self) -> None:
        self.state[:] = self.opening * 2

    def keep(self) -> None:
        self.state[self.size :] = self.state[: self.size]

    def go_back(self) -> None:
        self.state[: self.size] = self.state[self.size : 2 * self.size]

    def ask(self, comparison: Look) -> Any:
        self.reads.add(comparison)
        return comparison(self.state)

    def amount(self, slot: int) -> Any:
        if self.vague:
            return Amount(self.ask, (slot,))
        self.reads.add(slot)
        return self.state[slot]

    def watcher(self, name: str) -> property:
        state, note = self.state, self.reads.add

        def read(owner: object) -> Any:
            value = owner.__dict__[name]
            if type(value) is not Slot:
                return value
            note(value)
            value = state[value]
            return value.value if type(value) is Box else value

        def read_amount(owner: object) -> Any:
            value = owner.__dict__[name]
            if type(value) is not Slot:
                return value
            return None if name == "initiative_roll" and self.ask(emptiness(value)) else self.amount(value)

        return property(read_amount if name in AMOUNTS else read, lambda it, value: vars(it).update({name: value}))

    def watched(self, cls: type[T], names: Collection[str]) -> type[T]:
        def equal(one: object, other: object) -> bool:
            """A field that two copies share is equal whatever it holds, so it need not be read."""
            mine, theirs = vars(one), vars(other) if isinstance(other, cls) else None
            return theirs is not None and all(
                getattr(one, name) == getattr(other, name) for name in names if mine[name] is not theirs[name]
            )

        members: dict[str, Any] = {name: self.watcher(name) for name in names if name in self.changing}
        return type(cls.__name__, (cls,), members | {"__eq__": equal, "__hash__": cls.__hash__})

    def lay_out(self) -> None:
        self.status_class = self.watched(Status, OF_A_STATUS)
        self.fight_class = self.watched(Fight, (*OF_THE_FIGHT, "fighters"))
        self.layouts: dict[int, tuple[Box, dict[str, Any], list[Fighter]]] = {}

    def marked(self, source: object, names: Collection[str], first: int) -> dict[str, Any]:
        places = enumerate(names, first)
        return {name: Slot(slot) if name in self.changing else getattr(source, name) for slot, name in places}

    def watched_fighters(self, offset: int) -> Iterator[Fighter]:
        for place, sheet in enumerate(self.state[offset + SHEETS].value):
            first, start = offset + self.first_slot(place), self.start.fighters[place]
            status = made(self.status_class, self.marked(start.status, OF_A_STATUS, first))
            yield Fighter(sheet, status, sheet.name, start.stats if sheet == start.sheet else derive(sheet))

    def fight(self, *, kept: bool = False) -> Fight:
        """A watched fight, good for one run."""
        offset = self.size * kept
        sheets, layout = self.state[offset + SHEETS], self.layouts.get(offset)
        if "sheets" in self.changing:
            self.reads.add(offset + SHEETS)
        if layout is None or layout[0] is not sheets:
            own = self.marked(self.start, OF_THE_FIGHT, offset + 1) | {"places": self.start.places}
            layout = self.layouts[offset] = sheets, own, list(self.watched_fighters(offset))
        _, own, fighters = layout
        for place, each in enumerate(fighters):
            # A cached property would hide this run's reads, and give it the last run's values.
            if len(each.__dict__) + len(each.status.__dict__) > FIELDS_OF_A_FIGHTER:
                fighters[place] = Fighter(each.sheet, but(each.status), each.name, each.stats)
        return made(self.fight_class, {**own, "fighters": tuple(fighters)})

    def written(self, before: object, after: object, slots: dict[str, int], first: int) -> list[tuple[int, Any]]:
        old = vars(before)
        names = [name for name, value in vars(after).items() if name in slots and value is not old[name]]
        for name in names:
            if name not in self.changing and getattr(after, name) != old[name]:
                self.expect_changes(name)
                raise NewlyChanging
        new = [(first + slots[name], self.packed(getattr(after, name))) for name in names if name in self.changing]
        # To write back what was read is no change.
        return [(at, it) for at, it in new if type(it) is Amount or at not in self.reads or self.state[at] != it]

    def expect_changes(self, *names: str) -> None:
        self.changing.update(names)
        self.lay_out()

    def changes(self, before: Fight, after: Fight) -> Changes:
        """What a run has written."""
        if after is before:
            return NO_CHANGES
        writes, places, resheeted = self.written(before, after, OF_THE_FIGHT, 1), [], False
        for place, (old, new) in enumerate(zip(before.fighters, after.fighters, strict=True)):
            if new is not old:
                own = self.written(old.status, new.status, OF_A_STATUS, self.first_slot(place))
                resheeted |= new.sheet is not old.sheet and new.sheet != old.sheet
                writes += own
                if own or resheeted:
                    places.append(place)
        if resheeted:
            if "sheets" not in self.changing:
                self.expect_changes("sheets")
                raise NewlyChanging
            writes.append((SHEETS, self.boxed(tuple(each.sheet for each in after.fighters))))
        return Changes(
            tuple([(slot, value) for slot, value in writes if type(value) is not Amount]),
            tuple([(slot, value.slots, value.constant) for slot, value in writes if type(value) is Amount]),
            tuple(places),
        )


NO_CHANGES = Changes((), (), ())
FIELDS_OF_A_FIGHTER = len(fields(Fighter)) + len(OF_A_STATUS)
