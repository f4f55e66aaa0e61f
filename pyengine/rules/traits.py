"""The traits that act on whoever a hit leaves conscious, from knockdown to fire."""

from collections.abc import Collection

from pyengine.book.effects import EFFECTS, TURNS_AN_HOUR, begun
from pyengine.book.power_table import POWERS
from pyengine.book.weapons import TRAITS
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_LIST
from pyengine.rules import lasting, order
from pyengine.rules.harm import topple
from pyengine.rules.rolling import Contest, Stake, passes, roll_check
from pyengine.rules.sizes import size_of
from pyengine.rules.target_numbers import check, from_gear, strength_check
from pyengine.rules.unknowns import as_far_as_known
from pyengine.runtime import notes
from pyengine.runtime.checks import MOST_SUPERIORS, Roll, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition

STUNNED_TURNS = 3
STUNNED_TURNS_AFTER_FAILURE = 60
INCAPACITATED_TURNS_PER_SUPERIOR = 2
STUNNED_TURNS_AFTER_CRITICAL = 20
PAIN_TOLERANCE_FOR_IMMUNITY = 2
FOAM_TURNS = 12 * TURNS_AN_HOUR
BOUGHT_BY_A_SUPERIOR = {name for name, its in POWERS.items() if "superior" in its[0].needs}
COUNTING_SUPERIORS = {"entangling", "ignites", *BOUGHT_BY_A_SUPERIOR}


def by_degree(roll: Roll, degree: int) -> Stake:
    """For checks that can fail by more or by less. See `odds/branches.py` for which degrees the odds tell apart."""
    return Stake(1, Prospect.SUCCESS) if roll.success else Stake(-degree, Prospect.LESSER_FAILURE)


def by_superiors(roll: Roll) -> Stake:
    """For checks whose critical failure is worse than any other."""
    return by_degree(roll, MOST_SUPERIORS + 1 if roll.critical else roll.superiors)


def incapacitate(scene: Scene, who: str, turns: int) -> None:
    loses_a_go = order.rolled(scene.fight) and order.has_go(scene.fight, scene[who])
    scene.afflict(who, Condition.INCAPACITATED, turns, from_this_turn=loses_a_go)


def shock(scene: Scene, who: str) -> None:
    victim = scene[who]
    if not victim.stats.biomorph or victim.stats.immune("shock"):
        scene.emit(notes.ImmuneToShock, who)
        return
    test = strength_check(scene.fight, victim, Purpose.SHOCK).plus(
        modifier("shock-armor", value=victim.armor["energy"]),
        modifier("shock-armor", value=victim.stats.bonus["shock_check"], label="Shock proof"),
    )
    as_superior = scene.fight.settings.critical_counts_as_superior
    roll = roll_check(scene, test, lambda each: by_degree(each, each.counted(as_superior)))
    if roll.success:
        scene.afflict(who, Condition.STUNNED, STUNNED_TURNS)
    else:
        convulse(scene, who, 1 + INCAPACITATED_TURNS_PER_SUPERIOR * roll.counted(as_superior))


def convulse(scene: Scene, who: str, turns: int) -> None:
    scene.afflict(who, Condition.PRONE)
    incapacitate(scene, who, turns)
    scene.afflict(who, Condition.STUNNED, STUNNED_TURNS_AFTER_FAILURE)


def blind(scene: Scene, who: str, *, by_light: bool) -> None:
    victim = scene[who]
    if victim.stats.immune("blinding"):
        scene.emit(notes.NeedsNoSight, who)
    elif by_light and victim.stats.has("anti-glare"):
        scene.emit(notes.NotDazzled, who)
    elif not victim.has(Condition.BLINDED) or Condition.BLINDED in victim.status.until:
        test = check(scene.fight, victim, "ref", Purpose.BLINDING)
        roll = roll_check(scene, test, by_superiors)
        if not roll.success:
            scene.afflict(who, Condition.BLINDED, None if roll.critical else 1 + roll.superiors)


def stun(scene: Scene, who: str) -> None:
    size = size_of(scene.fight, scene[who]).step
    test = check(scene.fight, scene[who], "som", Purpose.STUN).plus(
        modifier("stun-armor", value=scene[who].armor["kinetic"]),
        modifier("stun-size", (size > 0) - (size < 0)),
    )
    roll = roll_check(scene, test, by_superiors)
    if not roll.success and roll.critical:
        incapacitate(scene, who, 1)
    if not roll.success:
        scene.afflict(who, Condition.STUNNED, STUNNED_TURNS_AFTER_CRITICAL if roll.critical else 1 + roll.superiors)


def pain(scene: Scene, who: str, *, resisted: bool = True, times: int = 1) -> None:
    victim = scene[who]
    tolerance = victim.stats.level("pain-tolerance")
    if not victim.stats.biomorph or tolerance >= PAIN_TOLERANCE_FOR_IMMUNITY:
        scene.emit(notes.FeelsNoPain, who)
        return
    stays = resisted and passes(
        scene,
        check(scene.fight, victim, "wil", Purpose.PAIN).plus(
            modifier("pain-tolerance", tolerance), *from_gear(victim, "pain")
        ),
    )
    hurt = begun("pain", scene.fight.turn)
    lasting.affect(scene, who, but(hurt, modifier=times * hurt.modifier // (1 + tolerance)))
    if not stays:
        lasting.affect(scene, who, begun("fleeing", scene.fight.turn))


def add_layer(scene: Scene, who: str, escape: int) -> None:
    """Someone who is set in foam cannot get out of the way of more."""
    outer = lasting.namesake(scene[who], EFFECTS["entangled"].name) or EFFECTS["entangled"]
    under = (*outer.under, outer.escape)[-LONGEST_LIST:]
    others = (each for each in scene[who].status.effects if each is not outer)
    scene.update(scene[who].but(effects=(but(outer, escape=escape, under=under), *others)))
    scene.emit(notes.GainsLayer, who, len(under) + 1)


def entangle(scene: Scene, who: str, superiors: int, *, in_foam: bool) -> None:
    penalty = modifier("entangling", superiors)
    if in_foam and lasting.namesake(scene[who], EFFECTS["foam"].name):
        add_layer(scene, who, penalty.value)
        return
    if scene[who].stats.immune("grapple"):
        # Foam has its own way with a swarm.
        if not (in_foam and scene[who].stats.glued):
            scene.emit(notes.ImmuneToEffect, who, EFFECTS["entangled"])
        return
    if passes(scene, check(scene.fight, scene[who], "ref", Purpose.ENTANGLING).plus(penalty)):
        return
    scene.update(scene[who].gaining(Condition.GRAPPLED))
    lasting.affect(scene, who, but(EFFECTS["entangled"], escape=penalty.value))
    if in_foam:
        lasting.affect(scene, who, begun("foam", scene.fight.turn, FOAM_TURNS))


def counted_superiors(traits: Collection[str], result: Contest) -> int:
    """None, unless a trait counts them. Hits that then differ in nothing else are one case to the odds."""
    return result.superiors if not COUNTING_SUPERIORS.isdisjoint(traits) else 0


def apply_traits(
    scene: Scene, who: str, traits: Collection[str], *, damaging: bool, by_light: bool = True, superiors: int = 0
) -> None:
    if not traits or scene[who].out:
        return
    if scene[who].sheet.object:
        traits = {"ignites"}.intersection(traits)
    if damaging and "knockdown" in traits and not scene[who].stats.immune("knockdown"):
        as_far_as_known(scene, topple, scene, who, Purpose.KNOCKDOWN)
    if "shock" in traits:
        as_far_as_known(scene, shock, scene, who)
    if "stun" in traits:
        as_far_as_known(scene, stun, scene, who)
    if "blinding" in traits:
        as_far_as_known(scene, blind, scene, who, by_light=by_light)
    if "entangling" in traits:
        as_far_as_known(scene, entangle, scene, who, superiors, in_foam="foam" in traits)
    if "pain" in traits:
        as_far_as_known(scene, pain, scene, who)
    if "ignites" in traits and superiors:
        lasting.affect(scene, who, EFFECTS["burning"])
        if scene.fight.environment == "underwater":
            scene.emit(notes.MayBeDoused, who)


def show_undefined(scene: Scene, source: str, traits: Collection[str], special: str = "") -> None:
    """A trait that the rules do not define goes to the GM, never dropped in silence."""
    if undefined := [trait for trait in traits if trait not in TRAITS]:
        scene.emit(notes.TraitsForTheGm, "", source, tuple(undefined))
    if special:
        scene.emit(notes.Special, "", special)
