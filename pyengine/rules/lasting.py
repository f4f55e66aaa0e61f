"""Running a fighter's lasting effects, toxins among them. What each does is data, in `book/effects.py`."""

from pyengine.book.catalogue import TOXINS
from pyengine.book.dice import Formula, half
from pyengine.book.effects import EFFECTS, HELD, LOWEST_MODIFIER, Effect
from pyengine.book.powers import Moment
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.rules import refusals, toxins
from pyengine.rules.damage import own_dice, roll_parts, scaling, through_armor, worked
from pyengine.rules.harm import healed, inflict
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check, from_gear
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
# A 1 on it, at the end of a turn, is the end of an unstable effect.
STABILITY_DIE = Formula(d10=1)


def outlasts(fighter: Fighter, condition: Condition, effect: Effect) -> bool:
    """Whether the fighter is in the condition already, for a reason that must not end with this effect."""
    if not fighter.has(condition) or any(condition in each.brings for each in fighter.status.effects):
        return False
    ends = fighter.status.until.get(condition)
    return ends is None or (effect.until is not None and ends >= effect.until)


def affect(scene: Scene, who: str, effect: Effect) -> None:
    """An effect takes the place of one of the same name, so a second shot of pain only makes it last."""
    if scene[who].has(Condition.DEAD):
        return
    old = next((each for each in scene[who].status.effects if each.name == effect.name), None)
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
        scene.emit(notes.Affected(who, effect, scene.fight.turn))
        if effect.starts is None and effect.id not in UNREMARKED and not effect.flagged("unstable"):
            remind(scene, effect)


def acts_now(effect: Effect, turn: int) -> bool:
    """Whether it deals its damage, or heals, at the end of this turn."""
    first = turn if effect.starts is None else effect.starts
    return first <= turn and (effect.damage_turns is None or turn < first + effect.damage_turns)


def hurt(scene: Scene, who: str, effect: Effect) -> None:
    parts, purpose = (own_dice(effect.name, effect.damage),), Purpose.EFFECT_DAMAGE
    rolled = roll_parts(scene, Purpose.TOXIN_DAMAGE if effect.id in TOXINS else purpose, who, parts)
    halved = [scaling(half, Scaling.TOXIN_HALVED)] * effect.halved
    armor = through_armor(scene[who], effect.armor, frozenset(effect.traits))
    inflict(scene, who, effect.source, worked(rolled, (*halved, *armor)), parts, effect.traits)


def mend(scene: Scene, who: str, effect: Effect) -> None:
    damage = scene[who].status.damage
    if mended := min(damage, effect.heals):
        scene.update(healed(scene[who], mended))
        scene.emit(notes.Mends(who, effect, mended))


def take_hold(scene: Scene, who: str, effect: Effect) -> None:
    # Acid that has just bitten needs no announcing.
    if effect.id in TOXINS or not effect.damage:
        scene.emit(notes.EffectStarts(who, effect))
    remind(scene, effect)
    if not effect.check:
        return
    toxin = TOXINS.get(effect.id or "")
    test = (
        toxins.onset_check(scene, who, toxin) if toxin else check(scene.fight, scene[who], effect.check, Purpose.EFFECT)
    )
    # The table's checks are all against what flesh feels.
    if effect.id and not scene[who].stats.biomorph:
        return
    if passes(scene, test.plus(*(from_gear(scene[who], "pain") if effect.flagged("painful") else ()))):
        return
    turns = None if effect.until is None else effect.until - scene.fight.turn
    if effect.failure in CONDITIONS:
        scene.afflict(who, Condition(effect.failure), turns)
    elif effect.failure in EFFECTS:
        affect(scene, who, EFFECTS[effect.failure].lasting(scene.fight.turn, turns))
    elif effect.failure:
        scene.emit(notes.Suffers(who, effect))


def remind(scene: Scene, effect: Effect) -> None:
    if effect.note:
        scene.emit(notes.Reminder("", effect))


def is_over(effect: Effect, turn: int) -> bool:
    return effect.until is not None and effect.until <= turn


def without_spent(fighter: Fighter, turn: int) -> Fighter:
    """Without what is over by the end of this turn."""
    return fighter.without_effects(lambda each: is_over(each, turn))


def act(scene: Scene, who: str, effect: Effect) -> None:
    """What an effect does at the end of each turn."""
    if effect.damage and not scene[who].has(Condition.DEAD):
        hurt(scene, who, effect)
    if effect.heals and not scene[who].has(Condition.DEAD):
        mend(scene, who, effect)


def is_fatal(effect: Effect) -> bool:
    """A halved dose is gone before it has had the time to kill."""
    return effect.id in TOXINS and TOXINS[effect.id].fatal and not effect.halved


def is_void(fight: Fight, fighter: Fighter, effect: Effect) -> bool:
    """Whether an edit has done away with it: an antidote that was added, or a hold that was taken out."""
    return (effect.id in TOXINS and fighter.stats.immune(effect.id)) or (
        effect.needs == HELD and not fight.is_held(fighter)
    )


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
    if any(each.name == effect.name for each in fighter.status.lasting):
        scene.emit(notes.EffectEnds(who, effect, early=True))


def tick(scene: Scene, who: str) -> None:
    """The end of a turn: each effect deals its damage, then calls for its check if it is only now taking hold."""
    turn = scene.fight.turn
    for effect in scene[who].status.lasting:
        if is_void(scene.fight, scene[who], effect):
            end(scene, who, effect)
            continue
        if acts_now(effect, turn):
            act(scene, who, effect)
        if effect.starts == turn and not scene[who].has(Condition.DEAD):
            take_hold(scene, who, effect)
        if effect.flagged("unstable") and scene.throw(Purpose.CHANCE, who, STABILITY_DIE, quietly=True).total == 1:
            scene.emit(notes.Backfires(who, effect))
            end(scene, who, effect)
    if spent := [each for each in scene[who].status.lasting if is_over(each, turn)]:
        scene.update(without_spent(scene[who], turn))
    for effect in spent:
        if is_fatal(effect):
            scene.emit(notes.Succumbs(who, effect))
            scene.afflict(who, Condition.DEAD)
        else:
            scene.emit(notes.EffectEnds(who, effect))


def next_event(fighter: Fighter, turn: int) -> int | None:
    """The first turn from this one at whose end something happens to the fighter, if any is to come."""
    status, stats = fighter.status, fighter.stats
    if fighter.has(Condition.DEAD):
        return None
    acting = (
        each for each in status.lasting if each.damage or (each.heals and status.damage) or each.flagged("unstable")
    )
    mending = Moment.TURN_END in stats.powers and status.damage
    cured = any(stats.immune(each.toxin) for each in status.doses)
    if (
        mending
        or cured
        or fighter.has(Condition.BLEEDING, Condition.SURPRISED)
        or any(acts_now(each, turn) for each in acting)
    ):
        return turn
    starts = (each.starts for each in status.lasting if each.starts is not None and each.starts >= turn)
    ends = (each.until for each in (*status.lasting, status.suppressing) if each and each.until is not None)
    return min((max(turn, each) for each in (*status.until.values(), *starts, *ends)), default=None)
