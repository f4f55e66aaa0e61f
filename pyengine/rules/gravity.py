"""What gravity asks of the GM. Only they know who is used to it, and whether a test is worth the time."""

from pyengine.book.effects import high_gravity, is_heavy
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene


def remind_of_gravity(scene: Scene, who: str, *, melee: bool) -> None:
    """On attacks in the first turn. After that the GM has made up their mind."""
    fight = scene.fight
    if fight.turn > 1:
        return
    if melee and not fight.gravity:
        scene.emit(notes.MayDrift, who)
    elif is_heavy(fight.gravity) and all(each.id != "heavy" for each in scene[who].status.effects):
        scene.emit(notes.MayBeWeighedDown, who, high_gravity(fight.gravity))
