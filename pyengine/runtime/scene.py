"""One action in progress: the fight as it stands, the table, and the events so far."""

from collections.abc import Sequence

from pyengine.book.dice import Formula
from pyengine.runtime.events import Against, Event, Key, Note
from pyengine.runtime.table import ChoiceAsk, DiceAsk, Table, Throw
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


class Scene:
    def __init__(self, fight: Fight, table: Table) -> None:
        self.fight = fight
        self.table = table
        self.events: list[Event] = []
        self.target: str | None = None
        self.asked: dict[tuple[str, str], int] = {}

    def __getitem__(self, name: str) -> Fighter:
        return self.fight[name]

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def note(self, kind: str, who: str = "", **details: object) -> None:
        self.emit(Note(kind, who, details))

    def turn_to(self, target: str) -> None:
        self.target = target
        self.emit(Against(target))

    def update(self, changed: Fighter) -> None:
        before = self[changed.name]
        self.fight = fight = self.fight.with_fighter(changed)
        if fight.holds and (changed.conditions, changed.holding) != (before.conditions, before.holding):
            # Only a hold by them, on them, or by the one whom they hold can have broken.
            near = [changed, *fight.holders(changed), *([fight[changed.holding]] if changed.holding else [])]
            self.end_broken_holds(sorted(near, key=lambda each: fight.places[each.name]))

    def end_broken_holds(self, among: Sequence[Fighter] = ()) -> None:
        for name in [each.name for each in among or self.fight.fighters if each.holding]:
            if self.fight.hold_fault(holder := self[name]):
                self.fight = self.fight.with_fighter(holder.letting_go())
                self.note("hold-ends", name, other=holder.holding)

    def afflict(self, who: str, condition: str, turns: int | None = None) -> None:
        """Give a condition. One of N turns that begins in turn T ends when turn T + N ends."""
        before = self[who]
        after = before.gaining(condition, None if turns is None else self.fight.turn + turns).settled()
        if (after.conditions, after.until) != (before.conditions, before.until):
            self.note(condition, who, turns=turns, synthmorph=not before.stats.biomorph)
            self.update(after)

    def key(self, purpose: str, who: str) -> Key:
        about = self.target or who
        repeat = self.asked.get((purpose, about), 0)
        self.asked[purpose, about] = repeat + 1
        return Key(purpose, about, repeat)

    def throw(self, purpose: str, who: str, formula: Formula, *, quietly: bool = False) -> Throw:
        return self.table.dice(DiceAsk(self.key(purpose, who), who, formula), quietly=quietly)

    def choose(self, purpose: str, who: str, *options: str) -> str:
        return self.table.choice(ChoiceAsk(self.key(purpose, who), who, options))

    def decide(self, purpose: str, who: str, declared: bool | None, *, usually: bool) -> bool:
        """A yes or no that the step may have declared ahead."""
        if declared is not None:
            return declared
        return self.choose(purpose, who, *(("yes", "no") if usually else ("no", "yes"))) == "yes"
