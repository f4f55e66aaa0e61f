"""Having had enough: turning to flee, or giving up. The book has no rule for either."""

from dataclasses import dataclass

from pyengine.actions.step import Deed
from pyengine.book.effects import EFFECTS
from pyengine.errors import Forbidden
from pyengine.parsing.reading import key, one_of
from pyengine.rules import refusals
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import MOST_EFFECTS

# Each is an effect, which the GM can end like any other.
ROUTED, GAVE_UP = WAYS_OUT = ("routed", "gave-up")


@dataclass(frozen=True, kw_only=True)
class BreakOff(Deed):
    physical = False

    how: str = key(one_of(WAYS_OUT), ROUTED)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        # Play for them offers it.
        return False

    def run(self, scene: Scene) -> None:
        self.begin(scene, options=(self.how,))
        fighter = scene[self.by].without_effects(lambda each: each.id in WAYS_OUT)
        if len(fighter.status.effects) >= MOST_EFFECTS:
            raise Forbidden(refusals.TooManyEffects(self.by, MOST_EFFECTS))
        scene.update(fighter.but(effects=(*fighter.status.effects, EFFECTS[self.how])).letting_go())
