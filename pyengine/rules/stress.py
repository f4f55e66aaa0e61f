"""What stress does to a mind: traumas, the checks that follow them, and a breakdown."""

from pyengine.book.dice import Formula
from pyengine.book.effects import EFFECTS, TURNS_AN_HOUR, begun
from pyengine.book.power_table import Moment
from pyengine.rules import lasting
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import check, from_gear
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime import notes
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.status import LARGEST_TALLY, MOST_TRAUMAS

D6 = Formula(d6=1)
INSANITY_FACTOR = 2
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
    if was < INSANITY_FACTOR * stats.lucidity <= now:
        scene.emit(notes.LosesMind, who)
        lasting.affect(scene, who, EFFECTS["breakdown"])
    elif was < stats.lucidity <= now:
        hours = scene.throw(Purpose.CHANCE, who, D6, quietly=True).total
        lasting.affect(scene, who, begun("breakdown", scene.fight.turn, hours * TURNS_AN_HOUR))


def reel(scene: Scene, who: str, traumas: int) -> None:
    """One trauma disorients on a failed WIL check. Several disorient on a success, and do worse on a failure."""
    copes = passes(scene, check(scene.fight, scene[who], "wil", Purpose.TRAUMA).plus(*from_gear(scene[who], "stress")))
    if traumas > 1 and not copes:
        face = scene.throw(Purpose.CHANCE, who, D6, quietly=True).total
        lasting.affect(scene, who, begun(ACUTE_RESPONSES[(face - 1) // 2], scene.fight.turn))
    elif traumas > 1 or not copes:
        lasting.affect(scene, who, EFFECTS["disoriented"])
