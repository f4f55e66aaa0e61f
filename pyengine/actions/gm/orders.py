"""Telling a side how to fight."""

from dataclasses import dataclass

from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, one_of
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.orders import MORALES, Orders


@dataclass(frozen=True, kw_only=True)
class GiveOrders(Step):
    """What is left out stays as it is."""

    side: str = key(label)
    morale: str | None = key(one_of(MORALES), None)
    holds_pools: bool | None = key(flag, None)

    def run(self, scene: Scene) -> None:
        fight = scene.fight
        fight.check_side(self.side, "side")
        if self.morale is None and self.holds_pools is None:
            raise InputError("is required, or else holds_pools in its place", "morale")
        was = fight.orders.get(self.side, Orders())
        holds_pools = was.holds_pools if self.holds_pools is None else self.holds_pools
        now = Orders(morale=self.morale or was.morale, holds_pools=holds_pools)
        scene.emit(Declared, self.do)
        scene.emit(notes.Ordered, "", self.side, self.morale, self.holds_pools)
        scene.fight = but(fight, orders=fight.orders | {self.side: now})
