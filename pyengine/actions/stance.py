"""Standing up, and going on full defense."""

from dataclasses import dataclass

from pyengine.actions.step import Cost, Deed, take_stance
from pyengine.rules.moving import stand_up
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Stand(Deed):
    cost = Cost.QUICK

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.has(Condition.PRONE))

    def run(self, scene: Scene) -> None:
        self.begin(scene, options=() if scene.fight.gravity else ("weightless",))
        fighter = scene.changing(self.by)
        if fighter.status.at and fighter.has(Condition.PRONE):
            stand_up(scene, self.by)
        fighter.lose((Condition.PRONE,))


@dataclass(frozen=True, kw_only=True)
class FullDefense(Deed):
    def run(self, scene: Scene) -> None:
        self.begin(scene)
        take_stance(scene, self.by, Condition.FULL_DEFENSE)
