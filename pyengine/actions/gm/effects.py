"""Putting a lasting effect on fighters, and ending one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from pyengine.actions.step import Aimed, Deed, Group
from pyengine.book.catalogue import TOXINS
from pyengine.book.effects import EFFECTS, LISTED, LONGEST_EFFECT, TOXIN_EFFECTS, Effect, begun, effect, high_gravity
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, flag, key, label, shown, suggestion, whole
from pyengine.parsing.spelling import folded
from pyengine.rules import drugs, lasting, refusals, toxins
from pyengine.rules.drugs import at_work
from pyengine.rules.itemizing import without_ware
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.stats import levels


@dataclass(frozen=True, kw_only=True)
class AddEffect(Aimed):
    """One of the table's effects, a dose of a toxin or a drug, or one of the GM's own."""

    group = Group.BODY
    one_target = False

    effect: Effect = key(partial(effect, table=LISTED))
    # Without it, as long as the table says, or until it is ended.
    turns: int | None = key(whole(1, LONGEST_EFFECT), None)
    # For a toxin that can also get in another way.
    inhaled: bool = key(flag, False)
    # For a drug that a cyberbrain runs as an app.
    narcoalgorithm: bool = key(flag, False)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.has(Condition.DEAD)

    def timed(self, fight: Fight) -> Effect:
        given = high_gravity(fight.gravity) if self.effect == EFFECTS["heavy"] else self.effect
        if self.turns is None and given.ends(fight.turn) is not None:
            return given
        if not given.id:
            return given.lasting(fight.turn, self.turns)
        usual = begun(given.id, fight.turn, self.turns)
        return but(given, starts=usual.starts, until=usual.until, left=usual.left)

    def run(self, scene: Scene) -> None:
        targets = self.find_targets(scene.fight)
        toxin = TOXIN_EFFECTS.get(self.effect.id or "")
        if toxin and (self.turns or self.effect != toxin):
            raise InputError(f"{toxin.name} is a toxin, which has its own figures and its own time", "effect")
        vectors = TOXINS[str(toxin.id)].vectors if toxin else ()
        if self.inhaled and "inhalation" not in vectors:
            raise InputError(f"cannot be set, since {self.effect.name} is nothing that is breathed in", "inhaled")
        if self.narcoalgorithm and not self.effect.flagged("drug"):
            raise InputError(f"cannot be set, since {self.effect.name} is no drug", "narcoalgorithm")
        scene.emit(Declared, self.do, targets=self.targets, weapon=self.effect.name)
        for target in targets:
            if target.has(Condition.DEAD):
                scene.emit(notes.PastIt, target.name)
            elif toxin:
                scene.target = target.name
                toxins.deliver(scene, target.name, str(toxin.id), inhaled=self.inhaled)
            elif self.effect.flagged("drug"):
                drugs.take(scene, target.name, self.timed(scene.fight), as_an_app=self.narcoalgorithm)
            else:
                self.put_on(scene, target)

    def put_on(self, scene: Scene, target: Fighter) -> None:
        needs = self.effect.needs
        if needs == Condition.GRAPPLED or (needs and not scene.fight.is_held(target)):
            scene.update(scene[target.name].gaining(Condition.GRAPPLED).settled())
        if old := lasting.namesake(target, self.effect.name):
            scene.emit(notes.Replaces, target.name, old, scene.fight.turn)
        lasting.affect(scene, target.name, self.timed(scene.fight))


@dataclass(frozen=True, kw_only=True)
class ShakeOff(Deed):
    """Spend an action on getting one's wits back."""

    physical = False

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return any(each.shaken_off for each in fighter.status.effects) and not fighter.has(*DOWN)

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        if not self.applies(scene.fight, fighter):
            raise Forbidden(refusals.NothingToShakeOff(self.by))
        self.begin(scene)
        scene.update(scene[self.by].without_effects(lambda each: each.shaken_off))


@dataclass(frozen=True, kw_only=True)
class EndEffect(Aimed):
    """Put a fire out, or end any other effect or toxin, by its id or name."""

    group = Group.BODY
    has_options = False
    one_target = False

    effect: str = key(label)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(at_work(fighter))

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        # Ending a sleight on oneself ends the strain of it too.
        own = (each for each in at_work(fighter) if (each.id, each.against) != ("sustaining", fighter.name))
        return [{"effect": name} for name in dict.fromkeys(each.name for each in own)]

    def means(self, effect: Effect) -> bool:
        return folded(self.effect) in (effect.id, folded(effect.name))

    def run(self, scene: Scene) -> None:
        targets = self.find_targets(scene.fight)
        present = [(each.name, effect) for each in targets for effect in at_work(each)]
        ended = [(name, effect) for name, effect in present if self.means(effect)]
        if not ended:
            known = suggestion(self.effect, [effect.name for _, effect in present])
            raise InputError(f"no target has an effect named {shown(self.effect)}.{known}", "effect")
        scene.emit(Declared, self.do, targets=tuple(dict(ended)))
        for name, over in ended:
            if over.id in levels(scene[name].sheet.ware) and over.flagged("drug"):
                scene.update(without_ware(scene[name], [str(over.id)]).settled())
                scene.emit(notes.EffectEnds, name, over, early=True)
            lasting.end(scene, name, over)
