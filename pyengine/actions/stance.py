"""Standing up, and going on full defense."""

from dataclasses import dataclass

from pyengine.actions.step import Deed
from pyengine.runtime.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Stand(Deed):
    cost = "quick"

    def run(self, scene: Scene) -> None:
        self.begin(scene)
        scene.update(scene[self.by].losing("prone"))


@dataclass(frozen=True, kw_only=True)
class FullDefense(Deed):
    def run(self, scene: Scene) -> None:
        self.begin(scene)
        scene.update(scene[self.by].gaining("full-defense"))
