"""The traits that act on whoever a hit leaves conscious: knockdown, shock and blinding."""

from collections.abc import Collection

from pyengine.book.weapons import TRAITS
from pyengine.rules import order
from pyengine.rules.harm import topple
from pyengine.rules.rolling import Stake, roll_check
from pyengine.rules.target_numbers import check, strength_check
from pyengine.runtime import notes
from pyengine.runtime.checks import MOST_SUPERIORS, Roll, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition

STUNNED_TURNS = 3
STUNNED_TURNS_AFTER_FAILURE = 60
INCAPACITATED_TURNS_PER_SUPERIOR = 2


def by_degree(roll: Roll, degree: int) -> Stake:
    """For checks that can fail by more or by less. The odds rely on the degree setting only how long it lasts."""
    return Stake(1, Prospect.SUCCESS) if roll.success else Stake(-degree, Prospect.LESSER_FAILURE)


def shock(scene: Scene, who: str) -> None:
    victim = scene[who]
    if not victim.stats.biomorph or victim.stats.swarm:
        scene.emit(notes.ImmuneToShock(who))
        return
    test = strength_check(scene.fight, victim, Purpose.SHOCK).plus(
        modifier("shock-armor", value=victim.stats.armor["energy"]),
        modifier("shock-armor", value=victim.stats.bonus["shock_check"], label="Shock proof"),
    )
    as_superior = scene.fight.settings.critical_counts_as_superior
    roll = roll_check(scene, test, lambda each: by_degree(each, each.counted(as_superior)))
    if roll.success:
        scene.afflict(who, Condition.STUNNED, STUNNED_TURNS)
        return
    scene.afflict(who, Condition.PRONE)
    turns = 1 + INCAPACITATED_TURNS_PER_SUPERIOR * roll.counted(as_superior)
    scene.afflict(who, Condition.INCAPACITATED, turns, from_this_turn=order.has_go_left(scene.fight, victim))
    scene.afflict(who, Condition.STUNNED, STUNNED_TURNS_AFTER_FAILURE)


def blind(scene: Scene, who: str, *, by_light: bool) -> None:
    victim = scene[who]
    if by_light and victim.stats.has("anti-glare"):
        scene.emit(notes.NotDazzled(who))
    elif not victim.has(Condition.BLINDED) or Condition.BLINDED in victim.status.until:
        test = check(scene.fight, victim, "ref", Purpose.BLINDING)
        roll = roll_check(
            scene, test, lambda each: by_degree(each, MOST_SUPERIORS + 1 if each.critical else each.superiors)
        )
        if not roll.success:
            scene.afflict(who, Condition.BLINDED, None if roll.critical else 1 + roll.superiors)


def apply_traits(scene: Scene, who: str, traits: Collection[str], *, damaging: bool, by_light: bool = True) -> None:
    if scene[who].out:
        return
    if damaging and "knockdown" in traits and not scene[who].stats.swarm:
        topple(scene, who, Purpose.KNOCKDOWN)
    if "shock" in traits:
        shock(scene, who)
    if "blinding" in traits:
        blind(scene, who, by_light=by_light)


def show_undefined(scene: Scene, source: str, traits: Collection[str], special: str = "") -> None:
    """A trait that the rules do not define goes to the GM, never dropped in silence."""
    if undefined := [trait for trait in traits if trait not in TRAITS]:
        scene.emit(notes.TraitsForTheGm("", source, tuple(undefined)))
    if special:
        scene.emit(notes.Special("", special))
