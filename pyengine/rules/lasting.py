"""Running a fighter's lasting effects, toxins among them. What each does is data, in `book/effects.py`."""

from pyengine.book.catalogue import TOXINS
from pyengine.book.dice import half
from pyengine.book.effects import Effect
from pyengine.errors import Forbidden
from pyengine.rules import refusals, toxins
from pyengine.rules.damage import own_dice, roll_parts, scaling, through_armor, worked
from pyengine.rules.harm import inflict
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check
from pyengine.runtime import notes
from pyengine.runtime.events import Scaling
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.fighter import Fighter
from pyengine.state.status import MOST_EFFECTS


def affect(scene: Scene, who: str, effect: Effect) -> None:
    """An effect takes the place of one of the same name, so a second shot of pain only makes it last."""
    fighter = scene[who]
    others = tuple(each for each in fighter.status.effects if each.name != effect.name)
    if len(others) >= MOST_EFFECTS:
        raise Forbidden(refusals.TooManyEffects(who, MOST_EFFECTS))
    if not fighter.has(Condition.DEAD):
        scene.update(fighter.but(effects=(*others, effect)))
        scene.emit(notes.Affected(who, effect, scene.fight.turn))


def acts_now(effect: Effect, turn: int) -> bool:
    """Whether it deals its damage, or heals, at the end of this turn."""
    first = turn if effect.starts is None else effect.starts
    return first <= turn and (effect.damage_turns is None or turn < first + effect.damage_turns)


def hurt(scene: Scene, who: str, effect: Effect) -> None:
    parts, purpose = (own_dice(effect.name, effect.damage),), Purpose.EFFECT_DAMAGE
    rolled = roll_parts(scene, Purpose.TOXIN_DAMAGE if effect.id in TOXINS else purpose, who, parts)
    halved = [scaling(half, Scaling.TOXIN_HALVED)] * effect.halved
    armor = through_armor(scene[who], effect.armor, frozenset(effect.traits))
    inflict(scene, who, effect.name, worked(rolled, (*halved, *armor)), parts)


def mend(scene: Scene, who: str, effect: Effect) -> None:
    damage = scene[who].status.damage
    if mended := min(damage, effect.heals):
        scene.update(scene[who].but(damage=damage - mended))
        scene.emit(notes.Mends(who, effect, mended))


def take_hold(scene: Scene, who: str, effect: Effect) -> None:
    scene.emit(notes.EffectStarts(who, effect))
    remind(scene, effect)
    if not effect.check:
        return
    toxin = TOXINS.get(effect.id or "")
    test = (
        toxins.onset_check(scene, who, toxin) if toxin else check(scene.fight, scene[who], effect.check, Purpose.EFFECT)
    )
    if passes(scene, test):
        return
    if effect.failure in CONDITIONS:
        scene.afflict(who, Condition(effect.failure), None if effect.until is None else effect.until - scene.fight.turn)
    else:
        scene.emit(notes.Suffers(who, effect))


def remind(scene: Scene, effect: Effect) -> None:
    if effect.note:
        scene.emit(notes.Reminder("", effect))


def is_over(effect: Effect, turn: int) -> bool:
    return effect.until is not None and effect.until <= turn


def without_spent(fighter: Fighter, turn: int) -> Fighter:
    """Without what is over by the end of this turn."""
    doses = tuple(each for each in fighter.status.doses if not is_over(each.effect, turn))
    return fighter.but(doses=doses, effects=tuple(each for each in fighter.status.effects if not is_over(each, turn)))


def tick(scene: Scene, who: str) -> None:
    """The end of a turn: each effect deals its damage, then calls for its check if it is only now taking hold."""
    turn = scene.fight.turn
    for effect in scene[who].status.lasting:
        if effect.damage and acts_now(effect, turn) and not scene[who].has(Condition.DEAD):
            hurt(scene, who, effect)
        if effect.heals and acts_now(effect, turn) and not scene[who].has(Condition.DEAD):
            mend(scene, who, effect)
        if effect.starts == turn and not scene[who].has(Condition.DEAD):
            take_hold(scene, who, effect)
    if spent := [each for each in scene[who].status.lasting if is_over(each, turn)]:
        scene.update(without_spent(scene[who], turn))
    for effect in spent:
        scene.emit(notes.EffectEnds(who, effect))
        if effect.id in TOXINS:
            remind(scene, effect)
