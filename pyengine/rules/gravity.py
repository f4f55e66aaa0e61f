"""What gravity leaves to the GM: who is used to a high one, and whether a melee in none calls for a test."""

from pyengine.book.effects import high_gravity, is_heavy
from pyengine.rules.rolling import roll_check
from pyengine.rules.target_numbers import hindrances, skill_test
from pyengine.rules.traits import by_degree
from pyengine.runtime import notes
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition


def remind_of_gravity(scene: Scene, who: str) -> None:
    """On attacks in the first turn. After that the GM has made up their mind."""
    fight = scene.fight
    if fight.turn > 1:
        return
    if is_heavy(fight.gravity) and all(each.id != "heavy" for each in scene[who].status.effects):
        scene.emit(notes.MayBeWeighedDown, who, high_gravity(fight.gravity))


def keep_footing(scene: Scene, who: str) -> None:
    """A Free Fall test. A failure is only a wrong position, and a bad one is a spin."""
    fight, fighter = scene.fight, scene[who]
    test = skill_test(fight, fighter, "free-fall", Purpose.FREE_FALL).plus(*hindrances(fight, fighter))
    roll = roll_check(scene, test, lambda it: by_degree(it, bool(it.critical or it.superiors)))
    if not roll.success and (roll.critical or roll.superiors):
        scene.afflict(who, Condition.PRONE)
    elif not roll.success:
        scene.emit(notes.Adrift, who)
