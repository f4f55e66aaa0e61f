"""The GM ending a lasting effect."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyengine.actions.step import Aimed, Group
from pyengine.book.effects import Effect
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, key, label, shown, suggestion
from pyengine.parsing.spelling import folded
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class EndEffect(Aimed):
    """Put a fire out, or end any other effect or toxin, by its id or name."""

    group = Group.BODY
    has_options = False
    one_target = False

    effect: str = key(label)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.status.lasting)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        return [{"effect": name} for name in dict.fromkeys(each.name for each in fighter.status.lasting)]

    def means(self, effect: Effect) -> bool:
        return folded(self.effect) in (effect.id, folded(effect.name))

    def run(self, scene: Scene) -> None:
        targets = self.find_targets(scene.fight)
        lasting = [(each.name, effect) for each in targets for effect in each.status.lasting]
        ended = {name: effect for name, effect in lasting if self.means(effect)}
        if not ended:
            known = suggestion(self.effect, [effect.name for _, effect in lasting])
            raise InputError(f"no target has an effect named {shown(self.effect)}.{known}", "effect")
        scene.emit(Declared(self.do, targets=tuple(ended)))
        for name, effect in ended.items():
            status = scene[name].status
            doses = tuple(each for each in status.doses if not self.means(each.effect))
            freed = scene[name].but(doses=doses, effects=tuple(each for each in status.effects if not self.means(each)))
            scene.update(freed.losing(Condition.GRAPPLED) if effect.needs == Condition.GRAPPLED else freed)
            scene.emit(notes.EffectEnds(name, effect))
