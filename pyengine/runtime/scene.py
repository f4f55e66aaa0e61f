"""One action in progress. The `Scene` is the only thing in the rules that changes.

A rule reads fighters from it, asks it for rolls, gives it changed fighters, and tells it what happened. When the action
is over, `fight` is the new fight and `events` is the story of it. If the action stops early, the scene is thrown away.

The fight that a scene is given never changes. The first change makes a working copy, and later ones are made to that
copy in place. Most rules `update` it with a changed fighter. Those that run in every attack are quicker for `changing`
the scene's own copy of the fighter. So a rule that wants to keep the fight or a fighter as they stand, while the scene
goes on, asks for the fight `frozen`.
"""

from collections.abc import Callable, Sequence
from typing import ParamSpec

from pyengine.book.dice import Formula
from pyengine.book.effects import HELD
from pyengine.runtime import notes
from pyengine.runtime.checks import Beats, Test, wins
from pyengine.runtime.events import Against, Event, Key
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.table import ChoiceAsk, DiceAsk, Table, Throw
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

P = ParamSpec("P")

REPEATS_IN_A_PART = 1000


class Scene:
    def __init__(self, fight: Fight, table: Table, *, logged: bool = True) -> None:
        """A scene that is not `logged` keeps no events, since neither the odds nor the simulation read any."""
        self.fight = fight
        # The fight, for as long as it is this scene's own copy.
        self.working: Fight | None = None
        self.working_fighters: dict[str, Fighter] = {}
        self.table = table
        self.logged = logged
        self.events: list[Event] = []
        self.target: str | None = None
        # How many contested actions have been declared. The end of a turn may set off several grenades.
        self.declared = 0
        self.asked: dict[tuple[Purpose, str], int] = {}
        # Whether the dice that are thrown now are a chore. See `DiceAsk`.
        self.chores = False
        self.first_repeat = 0

    def __getitem__(self, name: str) -> Fighter:
        return self.fight.by_name[name]

    def frozen(self) -> Fight:
        """The fight as it stands, safe from whatever the scene does next."""
        self.working, self.working_fighters = None, {}
        return self.fight

    def changing(self, who: str) -> Fighter:
        """The working copy of a fighter. A change to their hold, or to what breaks one, needs `update` or `afflict`."""
        fighter = self.fight.by_name[who]
        if self.working_fighters.get(who) is not fighter:
            fighter = self.working_fighters[who] = fighter.copy()
            self.working_copy().put(fighter)
        return fighter

    def working_copy(self) -> Fight:
        if self.fight is not self.working:
            self.fight = self.working = self.fight.copy()
        return self.fight

    def emit(self, kind: Callable[P, Event], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Tell what happened: an event of this kind, which is built only if the scene is logged.

        Even the call takes time, so the rules that run in every attack ask first.
        """
        if self.logged:
            self.events.append(kind(*args, **kwargs))

    def begin_part(self, number: int) -> None:
        """Number the rolls of one of a group's actions apart, so that a change to one leaves the others their dice."""
        self.first_repeat = self.declared = number * REPEATS_IN_A_PART
        self.asked, self.target = {}, None

    def turn_to(self, target: str) -> None:
        """The rolls and events from here on concern this target."""
        self.target = target
        if self.logged:
            self.emit(Against, target)

    def update(self, changed: Fighter) -> None:
        """Put a changed fighter in the fight, and end any hold that the change has broken."""
        fight = self.working_copy()
        before, now = fight.put(changed).status, changed.status
        if fight.holds and (now.conditions, now.holding) != (before.conditions, before.holding):
            self.check_holds_of(changed)
        if before.holding and before.holding != now.holding:
            self.set_loose(before.holding)
        if before.suppressing and not now.suppressing:
            self.emit(notes.CeasesFire, changed.name)

    def check_holds_of(self, fighter: Fighter) -> None:
        """Only a hold by them, on them, or by the one whom they hold can have broken."""
        fight, victim = self.fight, fighter.status.holding
        near = [fighter, *fight.holders(fighter), *([fight[victim]] if victim else [])]
        self.end_broken_holds(sorted(near, key=lambda each: fight.places[each.name]))

    def set_loose(self, who: str) -> None:
        """End what lasts only while a fighter is held, if they no longer are."""
        if self[who].status.effects and who not in self.fight.holds:
            self.working_copy().put(self[who].without_effects(lambda effect: effect.needs == HELD))

    def end_broken_holds(self, among: Sequence[Fighter] = ()) -> None:
        for name in [each.name for each in among or self.fight.fighters if each.status.holding]:
            holder = self[name]
            if holder.status.holding and self.fight.hold_fault(holder):
                self.working_copy().put(holder.letting_go())
                self.emit(notes.LosesHold, name, holder.status.holding)
                self.set_loose(holder.status.holding)

    def afflict(
        self, who: str, condition: Condition, turns: int | None = None, *, from_this_turn: bool = False
    ) -> None:
        """Give a condition. One of N turns that begins in turn T ends with turn T + N, unless T counts as its first."""
        fighter = self.changing(who)
        status, fight = fighter.status, self.fight
        conditions, until, suppressing = status.conditions, status.until, status.suppressing
        fighter.gain(condition, None if turns is None else fight.turn + turns - from_this_turn)
        fighter.settle()
        if status.conditions == conditions and status.until == until:
            return
        if self.logged:
            shell, weightless = not fighter.stats.biomorph, not fight.gravity
            self.emit(notes.Afflicted, who, condition, turns, shell, weightless, from_this_turn)
        if fight.holds:
            self.check_holds_of(fighter)
        if suppressing and not status.suppressing:
            self.emit(notes.CeasesFire, who)

    def foresee(self, acting: Test, resisting: Test | None = None, beats: Beats = wins) -> None:
        """A test is about to be rolled. The page spends a point after a roll by replaying the action with that answer.

        A simulation cannot replay, so it rolls the dice here and has the answer ready.
        """

    def key(self, purpose: Purpose, who: str, shares: str | None = None) -> Key:
        """The key of the next roll or choice with this purpose. Targets who share a roll use that of the first."""
        if shares:
            return Key(purpose, shares, self.declared - 1)
        about = self.target or who
        repeat = self.asked.get((purpose, about), self.first_repeat)
        self.asked[purpose, about] = repeat + 1
        return Key(purpose, about, repeat)

    def throw(
        self, purpose: Purpose, who: str, formula: Formula, *, quietly: bool = False, shares: str | None = None
    ) -> Throw:
        """Roll a formula's dice. Nobody is asked to type in a roll that is made `quietly`."""
        return self.table.dice(DiceAsk(self.key(purpose, who, shares), who, formula, self.chores), quietly=quietly)

    def choose(self, purpose: Purpose, who: str, *options: str) -> str:
        return self.table.choice(ChoiceAsk(self.key(purpose, who), who, options))

    def decide(self, purpose: Purpose, who: str, declared: bool | None, *, usually: bool) -> bool:
        """A yes or no that the step may have declared ahead. With nobody at the table to ask, it is `usually`."""
        if declared is not None:
            return declared
        return self.choose(purpose, who, *(("yes", "no") if usually else ("no", "yes"))) == "yes"
