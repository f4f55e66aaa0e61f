"""Fighters joining a fight, coming on from the last one, and leaving."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyengine.actions.gm.correct import check_free, reseated
from pyengine.actions.step import Group, Step
from pyengine.actions.turns import pass_on, roll_initiative
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import key, label, record
from pyengine.rules import order, pools
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.between import at_rest, free_name, hurt_like
from pyengine.state.edits import following, with_gear_of
from pyengine.state.fight import MOST_FIGHTERS, Fight, Settings, checked, fighter_list
from pyengine.state.fighter import Fighter


def enlist(scene: Scene, newcomers: Sequence[Fighter]) -> None:
    """Add fighters. In a fight under way they roll Initiative, unless their group has."""
    before = scene.fight
    if len(before.fighters) + len(newcomers) > MOST_FIGHTERS:
        raise InputError(f"a fight holds at most {MOST_FIGHTERS} fighters")
    for each in newcomers:
        check_free(before, each.name)
    # A group has the Threat pool of its first member, so a newcomer takes what is left of it.
    scene.fight = checked(pools.sharing_all_threat(replace(before, fighters=(*before.fighters, *newcomers))))
    if order.rolled(before):
        rolls = ((each.sheet.initiative_group, each.status.initiative_roll) for each in reversed(before.fighters))
        shared = {group: roll for group, roll in rolls if group and roll is not None}
        roll_initiative(scene, (each for each in newcomers if each.status.initiative_roll is None), shared)


@dataclass(frozen=True, kw_only=True)
class Join(Step):
    fighters: tuple[Fighter, ...] = key(fighter_list)

    def run(self, scene: Scene) -> None:
        if not self.fighters:
            raise InputError("must list at least one fighter", "fighters")
        scene.emit(Declared(self.do, targets=tuple(each.name for each in self.fighters)))
        enlist(scene, self.fighters)


@dataclass(frozen=True, kw_only=True)
class CarryOver(Join):
    """Fighters come from another fight. A copy that is here already keeps its figures, and takes on their hurt."""

    # Those who do not come, but whose copies here must not be unhurt: the dead.
    left_behind: tuple[Fighter, ...] = key(fighter_list, ())
    # The roster's characters. With this, a copy also gains and loses the gear that was gained and lost since.
    roster: tuple[Fighter, ...] | None = key(fighter_list, None)
    settings: Settings | None = key(record(Settings), None)

    def equipped(self, copy: Fighter, arriving: Fighter) -> Fighter:
        if self.roster is None:
            return copy
        # Against the roster, so that gear which the copy was given for this fight is not taken for gear that was lost.
        was = next((each for each in self.roster if each.identity == arriving.identity), copy)
        return following(copy, was, with_gear_of(was, arriving)).but(used=arriving.status.used)

    def run(self, scene: Scene) -> None:
        if not self.fighters and not self.settings:
            raise InputError("must list at least one fighter", "fighters")
        scene.emit(Declared(self.do, targets=tuple(each.name for each in self.fighters)))
        scene.fight = but(scene.fight, settings=self.settings or scene.fight.settings)
        here = {each.identity: each.name for each in scene.fight.fighters}
        returning = {here[each.identity]: each for each in (*self.left_behind, *self.fighters) if each.identity in here}
        strangers = [each for each in self.fighters if each.identity not in here]
        namesakes = (each for each in strangers if each.name in scene.fight.places)
        # Two who each have an identity are different people, whatever they are called.
        returning = {
            each.name: each for each in namesakes if not (each.sheet.identity and scene[each.name].sheet.identity)
        } | returning
        for name, each in returning.items():
            scene.update(hurt_like(self.equipped(scene[name], each), each))
        scene.fight = pools.sharing_threat(scene.fight, *(scene[name] for name in reversed(returning)))
        for name, each in returning.items():
            if each.name not in scene.fight.places:
                renamed = scene[name].with_sheet(name=each.name, identity=each.identity)
                scene.fight = reseated(scene.fight, scene[name], renamed)
        newcomers = (at_rest(each) for each in strangers if each not in returning.values())
        enlist(scene, [each.with_sheet(name=free_name(each.name, scene.fight.places)) for each in newcomers])


@dataclass(frozen=True, kw_only=True)
class Leave(Step):
    group = Group.SEAT

    by: str = key(label)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return True

    def run(self, scene: Scene) -> None:
        scene.fight.find(self.by, "by")
        scene.emit(Declared(self.do, self.by))
        self.take_out(scene)

    def take_out(self, scene: Scene) -> None:
        scene.update(scene[self.by].letting_go())
        for holder in scene.fight.holders(scene[self.by]):
            scene.update(holder.letting_go())
        was_up = scene.fight.current == self.by
        rest = tuple(each for each in scene.fight.fighters if each.name != self.by)
        scene.fight = checked(replace(scene.fight, fighters=rest, current=None if was_up else scene.fight.current))
        if was_up and order.rolled(scene.fight):
            pass_on(scene)
