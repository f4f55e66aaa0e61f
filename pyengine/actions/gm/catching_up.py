"""A fighter takes on how they stand in the GM's fight."""

from dataclasses import dataclass

from pyengine.actions.gm.correct import note_changes, readmit
from pyengine.actions.gm.seats import enlist
from pyengine.actions.step import Step
from pyengine.parsing.reading import key, label
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.differences import differences
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.standing import caught_up, holders_for


@dataclass(frozen=True, kw_only=True)
class CatchUp(Step):
    by: str = key(label)
    to: Fighter = key(fighter)

    def result(self, fight: Fight) -> Fighter:
        mine = fight.find(self.by, "by")
        after = caught_up(mine, self.to, fight.turn)
        # Whoever holds them here stands for the holder there.
        return after.taken_hold_of() if fight.holders(mine) else after

    def freeing(self, fight: Fight) -> list[Fighter]:
        """Those who hold them here, though nobody does there."""
        return [] if self.to.has(Condition.GRAPPLED) else fight.holders(fight[self.by])

    def run(self, scene: Scene) -> None:
        after = self.result(scene.fight)
        before = scene[self.by]
        scene.emit(Declared, self.do, self.by)
        note_changes(scene, differences(before, after))
        for holder in self.freeing(scene.fight):
            scene.update(holder.letting_go())
        readmit(scene, before, after)
        if holders := holders_for(scene.fight, after):
            enlist(scene, holders)
