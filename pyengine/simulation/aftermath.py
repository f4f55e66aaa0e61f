"""Playing out what still runs when the last foe falls: live grenades, fire, toxins and bleeding."""

from collections.abc import Iterator, Sequence

from pyengine.actions.step import Deed, cannot_act
from pyengine.book.effects import TURNS_AN_HOUR, Effect
from pyengine.play.aftermath import best_medic
from pyengine.play.budget import is_out_of_reach
from pyengine.rules import moving, order
from pyengine.rules.harm import turns_to_live
from pyengine.rules.ticking import acts_now, is_fatal
from pyengine.simulation.playout import Playout, simple_step
from pyengine.simulation.reasons import Why
from pyengine.simulation.retreats import gets_clear
from pyengine.state.conditions import Condition
from pyengine.state.fight import LAST_TURN, Fight
from pyengine.state.fighter import Fighter, allied

MOST_TURNS = 20


def harms(fight: Fight, fighter: Fighter) -> list[Effect]:
    """The effects that have still to hurt or to kill them."""
    lasting = () if fighter.has(Condition.DEAD) else fighter.status.lasting
    return [
        each
        for each in lasting
        if is_fatal(each) or (each.damage and acts_now(each, max(fight.turn, each.starts or fight.turn)))
    ]


def is_endless(effect: Effect) -> bool:
    return effect.until is None and effect.damage_turns is None


def bleeders(side: Sequence[Fighter]) -> list[Fighter]:
    """Whoever has least time comes first."""
    return sorted(filter(turns_to_live, side), key=lambda each: turns_to_live(each) or 0)


def fires(fight: Fight, side: Sequence[Fighter]) -> Iterator[tuple[str, str]]:
    return ((each.name, effect.name) for each in side for effect in filter(is_endless, harms(fight, each)))


def give_aid(scene: Playout, medic: str, patient: str) -> None:
    if scene[medic].has(Condition.PRONE):
        scene.take(simple_step("stand", by=medic))
    aid = simple_step("stabilize", by=medic, targets=(patient,))
    assert isinstance(aid.step, Deed)
    if not is_out_of_reach(scene.fight, aid.step):
        scene.take(aid)
    elif moving.left(scene.fight, scene[medic]).full:
        scene.take(simple_step("move", Why.OUT_OF_REACH, by=medic, toward=patient))


def tend(scene: Playout, side: Sequence[Fighter]) -> None:
    """What the winners do with one turn. Grenades come first, then fires, and their best medic sees to the bleeding."""
    able = [each for each in side if not cannot_act(scene.fight, each) and not each.beaten]
    for each in able:
        gets_clear(scene, each.name)
    ready = [each for each in able if order.has_go(scene.fight, each)]
    for name, effect in list(fires(scene.fight, side)) if ready else ():
        scene.take(simple_step("end-effect", targets=(name,), effect=effect))
    if able and (medic := best_medic(able)) in ready and (patients := bleeders(side)):
        give_aid(scene, medic.name, patients[0].name)


def play_out(scene: Playout, winner: Fighter | None) -> Iterator[None]:
    """Turn by turn while anything can be done, and then up to an hour at once. It yields after each turn."""
    for _ in range(MOST_TURNS):
        fight = scene.fight
        side = [each for each in fight.fighters if winner and allied(each, winner)]
        ticking = any(each.goes_off is not None for each in fight.live_grenades)
        if not (ticking or bleeders(side) or any(fires(fight, side))):
            break
        tend(scene, side)
        scene.take(simple_step("end-turn"))
        yield None
    fight = scene.fight
    ends = [
        effect.until or fight.turn + MOST_TURNS
        for each in fight.fighters
        if each.status.effects or each.status.doses
        for effect in harms(fight, each)
    ]
    if ends and (turns := min(max(ends) + 1 - fight.turn, TURNS_AN_HOUR, LAST_TURN - fight.turn)) > 0:
        scene.take(simple_step("wait", turns=turns))
