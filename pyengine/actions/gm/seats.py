"""Fighters joining a fight, coming on from the last one, and leaving."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyengine.actions.gm.correct import check_free, reseated
from pyengine.actions.gm.places import find_room
from pyengine.actions.gm.seating import put_in_seat
from pyengine.actions.step import Group, Step
from pyengine.actions.turns import pass_on, roll_initiative
from pyengine.book.objects import OBJECTS
from pyengine.errors import InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, key, label, map_of, one_of, record
from pyengine.rules import order, pools
from pyengine.rules.objects import from_the_table
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.between import at_rest, free_name, hurt_like
from pyengine.state.fight import ENVIRONMENTS, MOST_FIGHTERS, Fight, fighter_list, gravity_reading
from pyengine.state.fighter import Fighter, band, fighter
from pyengine.state.settings import Settings
from pyengine.state.validation import checked


def enlist(scene: Scene, newcomers: Sequence[Fighter]) -> None:
    """Add fighters. In a fight under way they roll Initiative, unless their group has."""
    before = scene.frozen()
    if len(before.fighters) + len(newcomers) > MOST_FIGHTERS:
        raise InputError(f"a fight holds at most {MOST_FIGHTERS} fighters")
    for each in newcomers:
        check_free(before, each.name)
    # A group has the Threat pool of its first member, so a newcomer takes what is left of it.
    scene.fight = checked(pools.sharing_all_threat(replace(before, fighters=(*before.fighters, *newcomers))))
    find_room(scene, [each.name for each in newcomers])
    if order.rolled(before):
        rolls = ((each.sheet.initiative_group, each.status.initiative_roll) for each in reversed(before.fighters))
        shared = {group: roll for group, roll in rolls if group and roll is not None}
        roll_initiative(scene, (each for each in newcomers if each.status.initiative_roll is None), shared)


@dataclass(frozen=True, kw_only=True)
class Join(Step):
    fighters: tuple[Fighter, ...] = key(fighter_list, ())
    # By the name of someone who is here: who takes over their seat.
    in_place_of: FrozenMap[str, Fighter] = key(map_of(fighter), {})

    def begin(self, scene: Scene) -> None:
        everyone = (*self.fighters, *self.in_place_of.values())
        scene.emit(Declared, self.do, targets=tuple(each.name for each in everyone))
        for name, each in self.in_place_of.items():
            put_in_seat(scene, scene.fight.find(name, "in_place_of").name, each)

    def run(self, scene: Scene) -> None:
        if not self.fighters and not self.in_place_of:
            raise InputError("must list at least one fighter", "fighters")
        self.begin(scene)
        beside = {band(each): each.status.stands_off for each in scene.fight.fighters if each.sheet.initiative_group}
        # Whoever joins a group stands where it does.
        placed = (each.but(stands_off=each.status.stands_off or beside.get(band(each), 0)) for each in self.fighters)
        enlist(scene, list(placed))


@dataclass(frozen=True, kw_only=True)
class PutUp(Step):
    """A door, a wall or the like joins the fight, to be attacked or shot through."""

    has_options = True

    object: str = key(one_of(OBJECTS))

    def run(self, scene: Scene) -> None:
        thing = from_the_table(self.object)
        thing = thing.with_sheet(name=free_name(thing.name, scene.fight.places))
        scene.emit(Declared, self.do, targets=(thing.name,))
        enlist(scene, [thing])


@dataclass(frozen=True, kw_only=True)
class CarryOver(Join):
    """Fighters come from another fight. One who is here already keeps their figures and gear, and takes on the hurt."""

    settings: Settings | None = key(record(Settings), None)
    environment: str | None = key(one_of(ENVIRONMENTS), None)
    gravity: float | None = key(gravity_reading, None)

    def run(self, scene: Scene) -> None:
        if not self.fighters and not self.in_place_of and not self.settings:
            raise InputError("must list at least one fighter", "fighters")
        self.begin(scene)
        table: Json = {"settings": self.settings, "environment": self.environment, "gravity": self.gravity}
        scene.fight = but(scene.fight, **{name: value for name, value in table.items() if value is not None})
        here = {each.identity: each.name for each in scene.fight.fighters}
        returning = {here[each.identity]: each for each in self.fighters if each.identity in here}
        strangers = [each for each in self.fighters if each.identity not in here]
        namesakes = (each for each in strangers if each.name in scene.fight.places)
        # Two who each have an identity are different people, whatever they are called.
        returning = {
            each.name: each for each in namesakes if not (each.sheet.identity and scene[each.name].sheet.identity)
        } | returning
        for name, each in returning.items():
            scene.update(hurt_like(scene[name], each))
        scene.fight = pools.sharing_threat(scene.fight, *(scene[name] for name in reversed(returning)))
        for name, each in returning.items():
            if each.name not in scene.fight.places:
                renamed = scene[name].with_sheet(name=each.name, identity=each.identity)
                scene.fight = reseated(scene.fight, scene[name], renamed)
        newcomers = (
            at_rest(each).but(hidden=each.status.hidden) for each in strangers if each not in returning.values()
        )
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
        scene.emit(Declared, self.do, self.by)
        self.take_out(scene)

    def leaves_foes(self, fight: Fight, rest: Sequence[Fighter]) -> bool:
        """Taking someone out of a fight that is still being set up does not count."""
        leaver = fight[self.by]
        begun = order.rolled(fight) or fight.turn > 1 or bool(fight.last_attacks) or leaver.out
        return (
            begun
            and not leaver.sheet.unknown
            and not leaver.sheet.object
            and any(
                leaver.sheet.side is None or each.sheet.side != leaver.sheet.side
                for each in rest
                if not each.sheet.object
            )
        )

    def take_out(self, scene: Scene) -> None:
        scene.update(scene[self.by].letting_go())
        for holder in scene.fight.holders(scene[self.by]):
            scene.update(holder.letting_go())
        was_up = scene.fight.current == self.by
        rest = tuple(each for each in scene.fight.fighters if each.name != self.by)
        # Once everyone has gone, whoever joins starts afresh.
        foe_left = bool(rest) and (scene.fight.foe_left or self.leaves_foes(scene.fight, rest))
        current = None if was_up else scene.fight.current
        scene.fight = checked(replace(scene.fight, fighters=rest, current=current, foe_left=foe_left))
        if was_up and order.rolled(scene.fight):
            pass_on(scene)
