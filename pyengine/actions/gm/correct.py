"""The GM's own steps: fighters joining and leaving, corrections, and the table's settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyengine.actions.step import Group, Step
from pyengine.actions.turns import pass_on, roll_initiative
from pyengine.errors import InputError
from pyengine.parsing import reading
from pyengine.parsing.frozen import FrozenMap
from pyengine.parsing.reading import (
    Json,
    any_object,
    key,
    label,
    map_of,
    one_of,
    patched,
    plain,
    record,
    shown,
    with_keys,
    within,
)
from pyengine.parsing.spelling import folded
from pyengine.rules import order, pools
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.between import at_rest, hurt_like
from pyengine.state.conditions import OUT, Condition
from pyengine.state.fight import (
    COLORS,
    ENVIRONMENTS,
    MOST_FIGHTERS,
    Fight,
    Settings,
    checked,
    colored_sides,
    fighter_list,
)
from pyengine.state.fighter import FIGHTER_KEYS, Fighter, fighter

BOOKKEEPING = ("hold_rank", "this_turn")


def keeping_maxima(before: Fighter, data: Json) -> Json:
    """Lowering a full pool takes points out of it. By itself, the lower figure would be read as the pool's size."""
    was, given, most = plain(before), data.get("pools"), data.get("pool_max") or {}
    if not isinstance(given, dict) or not isinstance(most, dict):
        return data
    kept = {
        pool: size
        for pool, size in before.stats.pool_max.items()
        if pool not in most
        and pool not in was.get("pool_max", ())
        and isinstance(given.get(pool), int)
        and given[pool] < size
    }
    return data | {"pool_max": most | kept} if kept else data


def check_free(fight: Fight, name: str) -> None:
    if name in fight.by_name:
        raise InputError(f"must be unique, and another fighter is named {shown(name)}", "name")


def reseated(fight: Fight, before: Fighter, after: Fighter) -> Fight:
    """The fight with a changed fighter in it. Holds and the turn follow a new name."""
    if after.name != before.name:
        check_free(fight, after.name)
    others = (each.but(holding=after.name) if each.status.holding == before.name else each for each in fight.fighters)
    fighters = tuple(after if each.name == before.name else each for each in others)
    return replace(fight, fighters=fighters, current=after.name if fight.current == before.name else fight.current)


def readmit(scene: Scene, before: Fighter, after: Fighter) -> None:
    fight = reseated(scene.fight, before, after)
    if after.status.holding and after.status.holding != before.status.holding:
        fight.find(after.status.holding, "holding")
        if fault := fight.hold_fault(after):
            raise InputError(f"cannot be set: {fault}", "holding")
    # Whoever joins a group takes its Threat pool. A member's correction changes it for all of them.
    joining = after.sheet.threat_group != before.sheet.threat_group
    mates = [
        each
        for each in fight.fighters
        if each.sheet.threat_group == after.sheet.threat_group and each.name != after.name
    ]
    scene.fight = pools.sharing_threat(fight, mates[0] if joining and mates else after)
    scene.end_broken_holds()
    scene.fight = checked(scene.fight)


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
        self.seat(scene)

    def seat(self, scene: Scene) -> None:
        enlist(scene, self.fighters)


@dataclass(frozen=True, kw_only=True)
class CarryOver(Join):
    """Fighters come from another fight. One who is here already keeps this sheet, and takes on their hurt."""

    def seat(self, scene: Scene) -> None:
        here = scene.fight.by_name
        returning = [each for each in self.fighters if each.name in here]
        for each in returning:
            scene.update(hurt_like(scene[each.name], each))
        scene.fight = pools.sharing_threat(scene.fight, *(scene[each.name] for each in reversed(returning)))
        enlist(scene, [at_rest(each) for each in self.fighters if each.name not in here])


@dataclass(frozen=True, kw_only=True)
class Leave(Step):
    group = Group.SEAT

    by: str = key(label)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return True

    def run(self, scene: Scene) -> None:
        leaver = scene.fight.find(self.by, "by")
        scene.emit(Declared(self.do, self.by))
        for holder in scene.fight.holders(leaver):
            scene.update(holder.letting_go())
        was_up = scene.fight.current == self.by
        rest = tuple(each for each in scene.fight.fighters if each.name != self.by)
        scene.fight = checked(replace(scene.fight, fighters=rest, current=None if was_up else scene.fight.current))
        if was_up and order.rolled(scene.fight):
            pass_on(scene)


@dataclass(frozen=True, kw_only=True)
class Correct(Step):
    """Change any of a fighter's keys. `set` is a merge patch: a null clears a key."""

    by: str = key(label)
    set: Json = key(lambda value: with_keys(value, FIGHTER_KEYS))

    def corrected(self, before: Fighter) -> Fighter:
        data = patched(plain(before), self.set)
        data = data if "pool_max" in self.set else keeping_maxima(before, data)
        if "holding" in self.set and self.set["holding"] != before.status.holding:
            data = patched(data, {"until": {"holding": None}, "hold_rank": None})
        after = fighter(data)
        kept = [folded(name) for name in data.get("conditions", ())]
        was, now = before.collapse(before.status.damage), after.collapse(after.status.damage)
        if was and was != now:
            # What came of the figures goes when they are corrected.
            return after.losing(was, *(() if now else (Condition.BLEEDING,))).settled()
        for condition in OUT:
            if before.has(condition) and condition not in kept and after.has(condition):
                raise InputError(f"must include {condition} at this much damage. Lower the damage first.", "conditions")
        return after

    def run(self, scene: Scene) -> None:
        before = scene.fight.find(self.by, "by")
        scene.emit(Declared(self.do, self.by))
        after = within("set", lambda _: self.corrected(before), None)
        for name, turn in after.status.until.items():
            if turn < scene.fight.turn and turn != before.status.until.get(name):
                raise InputError(
                    f"must be this turn, {scene.fight.turn}, or a later one, not {turn}", "set", "until", name
                )
        was, now = plain(before), plain(after)
        edited = [name for name in FIGHTER_KEYS if was.get(name) != now.get(name) and name not in BOOKKEEPING]
        note_changes(scene, in_force(before, edited), in_force(after, edited))
        within("set", lambda _: readmit(scene, before, after), None)


def in_force(fighter: Fighter, keys: Sequence[str]) -> Json:
    """The value of each of these keys, derived where it is not given."""
    values = vars(fighter.sheet) | vars(fighter.status) | vars(fighter.stats) | {"pools": fighter.points}
    return {name: values[name] for name in keys}


def keys_of(value: object) -> Json:
    return {name: getattr(value, name) for name in reading.schema(type(value))}


def note_changes(scene: Scene, before: Json, after: Json) -> None:
    """Log each key that differs, part by part where it is an object."""
    for name in before:
        old, new = (each[name] if isinstance(each[name], dict) else {"": each[name]} for each in (before, after))
        for part in (part for part in {**old, **new} if old.get(part) != new.get(part)):
            scene.emit(notes.Changed("", name, part, old.get(part), new.get(part)))


@dataclass(frozen=True, kw_only=True)
class SetTable(Step):
    has_options = True

    environment: str | None = key(one_of(ENVIRONMENTS), None)
    settings: Json = key(any_object, {})
    sides: FrozenMap[str, str] = key(map_of(one_of(COLORS)), {})

    def run(self, scene: Scene) -> None:
        before = scene.fight
        settings = within("settings", record(Settings), patched(plain(before.settings), self.settings))
        after = replace(before, environment=self.environment or before.environment, sides=before.sides | self.sides)
        after = replace(after, sides=colored_sides(after))
        scene.emit(Declared(self.do))
        note_changes(scene, keys_of(before), keys_of(after))
        note_changes(scene, keys_of(before.settings), keys_of(settings))
        scene.fight = replace(after, settings=settings)


@dataclass(frozen=True, kw_only=True)
class NewFight(Step):
    """Start again with other fighters, or none. The table's switches stay."""

    fighters: tuple[Fighter, ...] = key(fighter_list, ())

    def run(self, scene: Scene) -> None:
        scene.emit(Declared(self.do, targets=tuple(each.name for each in self.fighters)))
        scene.fight = pools.sharing_all_threat(checked(Fight(fighters=self.fighters, settings=scene.fight.settings)))
