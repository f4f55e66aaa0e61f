"""The roster's characters taking their seats in a fight. It is no step, since a scenario has no roster."""

from collections.abc import Mapping

from pyengine.actions.gm.correct import note_changes, readmit
from pyengine.book.weapons import Weapon
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.characters import seated
from pyengine.state.differences import differences
from pyengine.state.fighter import Fighter
from pyengine.state.own_weapons import armed

SEATING = "seating"


def put_in_seat(scene: Scene, name: str, character: Fighter) -> Fighter:
    """The newcomer keeps the seat's name if someone else in the fight already has theirs."""
    before = scene[name]
    after = seated(before, character)
    if after.name != name and after.name in scene.fight.places:
        after = after.with_sheet(name=name, identity=character.identity)
    if after != before:
        note_changes(scene, differences(before, after), name)
        readmit(scene, before, after)
    return after


def seat(scene: Scene, characters: Mapping[str, Fighter], weapons: Mapping[str, Weapon]) -> None:
    """Both are by identity."""
    changed = []
    for name in list(scene.fight.places):
        before = scene[name]
        now = armed(characters.get(before.identity, before), weapons)
        if now != before and (after := put_in_seat(scene, name, now)) != before:
            changed.append(after.name)
    scene.emit(Declared, SEATING, targets=tuple(changed))
