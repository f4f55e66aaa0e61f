"""What the GM does to a selection or a side at once, where a correction would take a form for each."""

from dataclasses import dataclass

from pyengine.actions.gm.seats import Leave
from pyengine.actions.step import Aimed
from pyengine.book.effects import LONGEST_EFFECT
from pyengine.errors import InputError
from pyengine.parsing.reading import flag, key, member_of, whole
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.validation import timed


@dataclass(frozen=True, kw_only=True)
class SetCondition(Aimed):
    one_target = False

    condition: Condition = key(member_of(Condition))
    # False ends it.
    on: bool = key(flag, True)
    turns: int | None = key(whole(1, LONGEST_EFFECT), None)

    def run(self, scene: Scene) -> None:
        targets = self.find_targets(scene.fight)
        change = self.condition.value if self.on else f"no longer {self.condition}"
        scene.emit(Declared, self.do, targets=self.targets, options=(change,))
        for name in (each.name for each in targets):
            if self.on:
                scene.afflict(name, self.condition, self.turns)
                scene.update(timed(scene.fight, scene[name]))
            elif scene[name].has(self.condition):
                freed = scene[name].losing(self.condition).settled()
                if freed.has(self.condition):
                    raise InputError(f"cannot end for {name}, whose damage or other conditions bring it", "condition")
                scene.update(freed)
                scene.emit(notes.WearsOff, name, self.condition)


@dataclass(frozen=True, kw_only=True)
class Remove(Aimed):
    one_target = False

    def run(self, scene: Scene) -> None:
        self.find_targets(scene.fight)
        scene.emit(Declared, self.do, targets=self.targets)
        # Whoever is up goes last, so that the turn does not pass to someone who is leaving too.
        for name in sorted(self.targets, key=lambda each: each == scene.fight.current):
            Leave(do="leave", by=name).take_out(scene)
