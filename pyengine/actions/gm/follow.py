"""An edit in the roster reaching a fight. The page asks for this. It is no step, since a scenario has no roster."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.actions.gm.correct import note_changes, readmit
from pyengine.book.weapons import weapon
from pyengine.parsing.reading import Json, any_object, flag, key, one_of
from pyengine.runtime.scene import Scene
from pyengine.state.between import free_name
from pyengine.state.edits import differences, following, with_weapon_edited
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter

FOLLOW = "follow"


@dataclass(frozen=True, kw_only=True)
class Revised:
    """A fighter or a weapon, before an edit and after it."""

    kind: str = key(one_of(("fighter", "weapon")))
    was: Json = key(any_object)
    value: Json = key(any_object)
    # An edit that is being undone gives way to what the copy has had changed since.
    yields: bool = key(flag, False)

    def copies_edited(self, fight: Fight) -> list[tuple[Fighter, Fighter]]:
        if self.kind == "weapon":
            old, new = weapon(self.was), weapon(self.value)
            return [(each, with_weapon_edited(each, old, new)) for each in fight.fighters]
        was, now = fighter(self.was), fighter(self.value)
        copies = (each for each in fight.fighters if each.identity == was.identity)

        def wanted(copy: Fighter) -> Fighter:
            # Grenades follow by the change in their count, which already leaves the thrown ones gone.
            return following(now, was, copy).but(grenades=now.status.grenades) if self.yields else now

        return [(each, following(each, was, wanted(each))) for each in copies]


def follow(scene: Scene, revisions: Sequence[Revised]) -> tuple[str, ...]:
    """Returns the names of those who were changed."""
    changed: dict[str, None] = {}
    for revised in revisions:
        for before, after in revised.copies_edited(scene.fight):
            if after.name != before.name:
                after = after.with_sheet(name=free_name(after.name, scene.fight.places.keys() - {before.name}))
            if after != before:
                note_changes(scene, differences(before, after))
                readmit(scene, before, after)
                changed[after.name] = None
    return tuple(changed)
