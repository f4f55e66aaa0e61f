"""What stress does to a mind: traumas, the checks that follow them, and a breakdown."""

from pyengine.book.dice import Formula
from pyengine.book.effects import EFFECTS, TURNS_AN_HOUR, begun
from pyengine.book.power_table import Moment
from pyengine.rules import lasting
from pyengine.rules.damage import own_dice, roll_parts
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check, from_gear
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime import notes
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.status import LARGEST_TALLY, MOST_TRAUMAS

D6 = Formula(d6=1)
# Each takes two faces of a d6.
ACUTE_RESPONSES = ("fight-response", "flight-response", "detachment")


def suffer(scene: Scene, who: str, stress: int) -> None:
    before = scene[who]
    stats, was = before.stats, before.status.stress
    traumas, now = stress // stats.trauma_threshold, min(was + stress, LARGEST_TALLY)
    scene.update(before.but(stress=now, traumas=min(before.status.traumas + traumas, MOST_TRAUMAS)))
    scene.emit(notes.Stressed, who, stress, traumas)
    trigger(Occasion(scene, who), Moment.STRESSED)
    if traumas:
        reel(scene, who, traumas)
    if was < stats.insanity_rating <= now:
        scene.emit(notes.LosesMind, who)
        lasting.affect(scene, who, EFFECTS["breakdown"])
    elif was < stats.lucidity <= now:
        hours = scene.throw(Purpose.CHANCE, who, D6, quietly=True).total
        lasting.affect(scene, who, begun("breakdown", scene.fight.turn, hours * TURNS_AN_HOUR))


def strike(scene: Scene, who: str, stress: int) -> None:
    """Stress that no check wards off. Nobody here knows the Lucidity of someone unknown."""
    if scene[who].stats.immune("stress"):
        scene.emit(notes.ImmuneToStress, who)
    elif scene[who].sheet.unknown or not stress:
        scene.emit(notes.Stressed, who, stress, 0)
    else:
        suffer(scene, who, stress)


def roll_stress(scene: Scene, who: str, dice: Formula) -> int:
    return roll_parts(scene, Purpose.STRESS, who, (own_dice("Stress", dice),)).total


def reel(scene: Scene, who: str, traumas: int) -> None:
    """One trauma disorients on a failed WIL check. Several disorient on a success, and do worse on a failure."""
    traumas = 1 if scene[who].stats.immune("acute_stress") else traumas
    copes = passes(scene, check(scene.fight, scene[who], "wil", Purpose.TRAUMA).plus(*from_gear(scene[who], "stress")))
    if traumas > 1 and not copes:
        face = scene.throw(Purpose.CHANCE, who, D6, quietly=True).total
        lasting.affect(scene, who, begun(ACUTE_RESPONSES[(face - 1) // 2], scene.fight.turn))
    elif traumas > 1 or not copes:
        lasting.affect(scene, who, EFFECTS["disoriented"])
