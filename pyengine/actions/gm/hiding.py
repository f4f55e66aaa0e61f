"""Keeping fighters off the players' window."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyengine.actions.step import Aimed, Group
from pyengine.parsing.reading import Json, flag, key
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, band

REVEALED = "revealed"


@dataclass(frozen=True, kw_only=True)
class Hide(Aimed):
    """It is no stealth: it changes no test."""

    group = Group.BODY
    has_options = False
    one_target = False

    # False reveals them.
    on: bool = key(flag, True)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.sheet.unknown

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterator[Json]:
        hidden, grouped = fighter.status.hidden, fight.fighters if fighter.sheet.initiative_group else ()
        yield {"on": not hidden}
        alike = [each.name for each in grouped if band(each) == band(fighter) and each.status.hidden == hidden]
        if len(alike) > 1:
            yield {"on": not hidden, "targets": alike}

    def run(self, scene: Scene) -> None:
        targets = self.find_targets(scene.fight)
        scene.emit(Declared, self.do, targets=self.targets, options=() if self.on else (REVEALED,))
        for each in targets:
            scene.update(each.but(hidden=self.on))
