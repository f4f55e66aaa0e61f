"""The end of a turn for a fighter's lasting effects, toxins among them."""

from math import ceil

from pyengine.book.catalogue import DRUG_ROWS, TOXINS, dice_in
from pyengine.book.dice import Formula, half
from pyengine.book.effects import EFFECTS, HELD, TURNS_AN_HOUR, Effect
from pyengine.book.power_table import Moment
from pyengine.parsing.frozen import but
from pyengine.rules import stress, toxins
from pyengine.rules.lasting import act, affect, end, goes_out, leave_behind, namesake, remind
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check, from_gear
from pyengine.runtime import notes
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import CONDITIONS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# A 1 on it, at the end of a turn, is the end of an unstable effect.
STABILITY_DIE = Formula(d10=1)


def acts_now(effect: Effect, turn: int) -> bool:
    """Whether it deals its damage, or heals, at the end of this turn."""
    first = turn if effect.starts is None else effect.starts
    return first <= turn and (effect.damage_turns is None or turn < first + effect.damage_turns)


def take_hold(scene: Scene, who: str, effect: Effect) -> None:
    toxin = TOXINS.get(effect.id or "")
    # Acid that has just bitten needs no announcing.
    if toxin or not effect.damage:
        scene.emit(notes.EffectStarts, who, effect)
    # A fatal toxin's note is about the death that half a dose does not bring.
    if not (toxin and toxin.fatal and effect.halved):
        remind(scene, effect)
    if not effect.check:
        return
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
    elif toxin and toxin.stress:
        distress(scene, who, toxin.stress, halved=effect.halved)
    elif effect.failure:
        scene.emit(notes.Suffers, who, effect)


def distress(scene: Scene, who: str, dice: Formula, *, halved: bool) -> None:
    total = 0 if scene[who].stats.immune("stress") else stress.roll_stress(scene, who, dice)
    stress.strike(scene, who, half(total) if halved else total)


def next_hour(effect: Effect, turn: int) -> int | None:
    """The first turn from this one that ends a full hour of a toxin which worsens by the hour."""
    if effect.id not in TOXINS or not TOXINS[effect.id].hourly or effect.starts is None:
        return None
    return effect.starts + TURNS_AN_HOUR * max(1, ceil((turn - effect.starts) / TURNS_AN_HOUR))


def worsen(scene: Scene, who: str, dose: Effect) -> None:
    """Add an hour's penalty from a toxin. The victim is helpless once it is as great as their Durability."""
    step = EFFECTS[TOXINS[str(dose.id)].hourly]
    affect(scene, who, but(step, modifier=-half(-step.modifier)) if dose.halved else step)
    if (so_far := namesake(scene[who], step.name)) and -so_far.modifier >= scene[who].stats.durability:
        affect(scene, who, but(step, modifier=0, brings=(Condition.INCAPACITATED,)))


def is_over(effect: Effect, turn: int) -> bool:
    return effect.left == 0 or (effect.until is not None and effect.until <= turn)


def count_down(scene: Scene, who: str, turns: int) -> None:
    """So many turns have ended, for the effects that count their own."""
    effects = scene[who].status.effects
    if turns and any(each.left for each in effects):
        shorter = (but(each, left=max(0, each.left - turns)) if each.left else each for each in effects)
        scene.changing(who).status.effects = tuple(shorter)


def without_spent(fighter: Fighter, turn: int) -> Fighter:
    """The fighter without the effects that are over by the end of this turn."""
    return fighter.without_effects(lambda each: is_over(each, turn))


def is_fatal(effect: Effect) -> bool:
    """A halved dose is gone before it has had the time to kill."""
    return (effect.id in TOXINS and TOXINS[effect.id].fatal and not effect.halved) or effect.flagged("fatal")


def is_void(fight: Fight, fighter: Fighter, effect: Effect) -> bool:
    """Whether an edit has done away with it: an antidote that was added, or a hold or the air that was taken out."""
    cured = effect.id in TOXINS and toxins.is_immune(fighter, effect.id)
    return cured or goes_out(fight, effect) or (effect.needs == HELD and not fight.is_held(fighter))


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
        if next_hour(effect, turn) == turn:
            worsen(scene, who, effect)
        if effect.flagged("unstable") and scene.throw(Purpose.CHANCE, who, STABILITY_DIE, quietly=True).total == 1:
            scene.emit(notes.Backfires, who, effect)
            end(scene, who, effect)
    if spent := [each for each in scene[who].status.lasting if is_over(each, turn)]:
        scene.update(without_spent(scene[who], turn))
    for effect in spent:
        if is_fatal(effect):
            scene.emit(notes.Succumbs, who, effect)
            scene.afflict(who, Condition.DEAD)
        else:
            scene.emit(notes.EffectEnds, who, effect)
            wear_off(scene, who, effect)
        if effect.needs == Condition.GRAPPLED:
            scene.update(scene[who].losing(Condition.GRAPPLED))
    count_down(scene, who, 1)


def round_off(scene: Scene, who: str) -> None:
    """End what has only this turn left, of the effects that go by the clock. So an hour's dose is over in an hour."""
    for effect in scene[who].status.effects:
        if is_over(effect, scene.fight.turn) and (effect.left == 0 or effect.flagged("next-action")):
            scene.update(scene[who].without_effects(effect.__eq__).settled())
            scene.emit(notes.EffectEnds, who, effect)
            wear_off(scene, who, effect)


def wear_off(scene: Scene, who: str, effect: Effect) -> None:
    leave_behind(scene, who, effect)
    if (comedown := DRUG_ROWS.get(effect.id or "", {}).get("comedown")) and not scene[who].has(Condition.DEAD):
        distress(scene, who, dice_in(comedown), halved=effect.halved)


def next_event(fighter: Fighter, turn: int) -> int | None:
    """The first turn from this one at whose end something happens to the fighter, if any is to come."""
    status, stats = fighter.status, fighter.stats
    if fighter.has(Condition.DEAD):
        return None
    acting = (
        each for each in status.lasting if each.damage or (each.heals and status.damage) or each.flagged("unstable")
    )
    mending = Moment.TURN_END in stats.powers and status.damage
    cured = any(toxins.is_immune(fighter, each.toxin) for each in status.doses)
    if (
        mending
        or cured
        or fighter.has(Condition.SURPRISED)
        or (fighter.has(Condition.BLEEDING) and status.wounds)
        or any(acts_now(each, turn) for each in acting)
    ):
        return turn
    starts = (each.starts for each in status.lasting if each.starts is not None and each.starts >= turn)
    hours = filter(None, (next_hour(each, turn) for each in status.lasting))
    lasts = (
        *(each.ends(turn) for each in status.lasting),
        *(each.until for each in (status.suppressing, status.sights) if each),
    )
    ends = (each for each in lasts if each is not None)
    return min(
        (max(turn, each) for each in (*status.until.values(), *status.struck.values(), *starts, *hours, *ends)),
        default=None,
    )
