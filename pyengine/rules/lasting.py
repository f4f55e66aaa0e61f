"""A lasting effect beginning, acting and ending. What each does is data, in `book/effects.py`."""

from pyengine.book.catalogue import TOXINS
from pyengine.book.dice import half
from pyengine.book.effects import EFFECT_ROWS, EFFECTS, LONGEST_EFFECT, LOWEST_MODIFIER, Effect, begun
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.rules import refusals
from pyengine.rules.damage import Damage, on_the_body, own_dice, roll_parts, scaling, worked
from pyengine.rules.harm import healed, inflict
from pyengine.runtime import notes
from pyengine.runtime.events import Scaling
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import MOST_EFFECTS

# Their own words say all that their notes do.
UNREMARKED = ("fleeing", "burning", "cooling")


def outlasts(fighter: Fighter, condition: Condition, effect: Effect) -> bool:
    """Whether the fighter is in the condition already, for a reason that must not end with this effect."""
    if not fighter.has(condition) or any(condition in each.brings for each in fighter.status.effects):
        return False
    ends = fighter.status.until.get(condition)
    return ends is None or (effect.until is not None and ends >= effect.until)


def namesake(fighter: Fighter, name: str) -> Effect | None:
    return next((each for each in fighter.status.effects if each.name == name), None)


def goes_out(fight: Fight, effect: Effect) -> bool:
    return fight.environment == "vacuum" and effect.flagged("needs-air")


def affect(scene: Scene, who: str, effect: Effect) -> None:
    """An effect takes the place of one of the same name, so a second shot of pain only makes it last."""
    if scene[who].has(Condition.DEAD):
        return
    if goes_out(scene.fight, effect):
        scene.emit(notes.NoAirToBurn, who)
        return
    if effect.flagged("acid") and scene[who].stats.immune("corrosion"):
        scene.emit(notes.ImmuneToEffect, who, effect)
        return
    old = namesake(scene[who], effect.name)
    if old and effect.flagged("stacks"):
        effect = but(effect, modifier=max(old.modifier + effect.modifier, LOWEST_MODIFIER))
    if old and old.id and effect.id and old.id != effect.id and old.damage.highest > effect.damage.highest:
        # A weaker kind only keeps the stronger going.
        effect = but(old, starts=effect.starts, until=effect.until)
    if old and old.starts is not None and old.starts <= scene.fight.turn and effect.starts is not None:
        # What has taken hold does not stop to take hold again.
        effect = but(effect, starts=old.starts)
    fighter = scene[who].without_effects(lambda each: each is old)
    if len(fighter.status.effects) >= MOST_EFFECTS:
        raise Forbidden(refusals.TooManyEffects(who, MOST_EFFECTS))
    effect = but(effect, brings=tuple(each for each in effect.brings if not outlasts(fighter, Condition(each), effect)))
    for condition in effect.brings:
        fighter = fighter.gaining(Condition(condition))
    scene.update(fighter.but(effects=(*fighter.status.effects, effect)).settled())
    if effect != old:
        scene.emit(notes.Affected, who, effect, scene.fight.turn)
        if effect.starts is None and effect.id not in UNREMARKED and not effect.flagged("unstable"):
            remind(scene, effect)


def hurt(scene: Scene, who: str, effect: Effect) -> None:
    parts, purpose = (own_dice(effect.name, effect.damage),), Purpose.EFFECT_DAMAGE
    rolled = roll_parts(scene, Purpose.TOXIN_DAMAGE if effect.id in TOXINS else purpose, who, parts)
    halved = [scaling(half, Scaling.TOXIN_HALVED)] if effect.halved else []
    damage = Damage(effect.source, parts, effect.armor, frozenset(effect.traits))
    done = worked(rolled, (*halved, *on_the_body(damage, scene[who])))
    if effect.flagged("adds-up"):
        so_far = but(effect, dealt=min(effect.dealt + done[-1].total, LONGEST_EFFECT))
        scene.update(scene[who].with_effect(so_far))
    inflict(scene, who, effect.source, done, parts, effect.traits, earlier=effect.dealt, armor=effect.armor)


def mend(scene: Scene, who: str, effect: Effect) -> None:
    damage = scene[who].status.damage
    if mended := min(damage, effect.heals):
        scene.update(healed(scene[who], mended))
        scene.emit(notes.Mends, who, effect, mended)


def remind(scene: Scene, effect: Effect) -> None:
    if effect.note:
        scene.emit(notes.Reminder, "", effect)


def act(scene: Scene, who: str, effect: Effect) -> None:
    """What an effect does at the end of each turn."""
    if effect.damage and not scene[who].has(Condition.DEAD):
        hurt(scene, who, effect)
    if effect.heals and not scene[who].has(Condition.DEAD):
        mend(scene, who, effect)


def end(scene: Scene, who: str, effect: Effect) -> None:
    """End an effect early, and with it whatever a failed check against it has brought."""
    fighter, turn = scene[who], scene.fight.turn
    failure = effect.failure if effect.starts is not None and effect.starts < turn else None
    freed = fighter.without_effects(lambda each: each.name == effect.name or (failure and each.id == failure))
    if failure in CONDITIONS and fighter.status.until.get(failure) == effect.until:
        freed = freed.losing(Condition(failure))
    if effect.needs == Condition.GRAPPLED or (effect.needs and not freed.entangled):
        freed = freed.losing(Condition.GRAPPLED)
    scene.update(freed.settled())
    if ended := next((each for each in fighter.status.lasting if each.name == effect.name), None):
        scene.emit(notes.EffectEnds, who, effect, early=True)
        leave_behind(scene, who, ended)


def leave_behind(scene: Scene, who: str, effect: Effect) -> None:
    """What follows once an effect is gone: the next one, or the end of the Durability that it gave."""
    after = EFFECT_ROWS.get(effect.id or "", {}).get("after")
    if after := effect.about if effect.id == "tranquility" and effect.about in EFFECTS else after:
        affect(scene, who, begun(after, scene.fight.turn))
    if condition := scene[who].collapse(scene[who].status.damage):
        scene.afflict(who, condition)


def use_next_action(scene: Scene, who: str) -> None:
    """End what was only for this action. Its plans are made by now."""
    if any(each.flagged("next-action") for each in scene[who].status.effects):
        scene.update(scene[who].without_effects(lambda each: each.flagged("next-action")))
