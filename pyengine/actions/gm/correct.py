"""The GM's corrections: to a fighter, to the table's settings, or by starting again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pyengine.actions.step import Step
from pyengine.errors import InputError
from pyengine.parsing import reading
from pyengine.parsing.frozen import FrozenMap
from pyengine.parsing.reading import (
    Json,
    any_object,
    flag,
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
from pyengine.rules import lasting, pools
from pyengine.rules.breathing import catch_breath
from pyengine.rules.whereabouts import leave_place
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.state.colors import COLORS, colored_sides
from pyengine.state.conditions import OUT, Condition
from pyengine.state.differences import Difference, differences, differing
from pyengine.state.fight import ENVIRONMENTS, Fight, fighter_list, gravity_reading
from pyengine.state.fighter import FIGHTER_KEYS, Fighter, fighter
from pyengine.state.renaming import renamed
from pyengine.state.settings import Settings
from pyengine.state.validation import checked


def fitting_maxima(before: Fighter, data: Json) -> Json:
    """Correcting the points in a pool leaves its size, unless they no longer fit in it."""
    points, sizes = data.get("pools"), before.stats.pool_max
    if not isinstance(points, dict):
        return data
    typed = {pool: left for pool, left in points.items() if pool in sizes and isinstance(left, int)}
    pinned = (pool for pool in typed if typed[pool] < sizes[pool] or pool in data.get("pool_max", ()))
    return data | {"pool_max": data.get("pool_max", {}) | {pool: max(sizes[pool], typed[pool]) for pool in pinned}}


def check_free(fight: Fight, name: str) -> None:
    if name in fight.by_name:
        raise InputError(f"must be unique, and another fighter is named {shown(name)}", "name")


def reseated(fight: Fight, before: Fighter, after: Fighter) -> Fight:
    """The fight with a changed fighter in it. Holds and the turn follow a new name."""
    if after.name != before.name:
        check_free(fight, after.name)
    others = (each.but(holding=after.name) if each.status.holding == before.name else each for each in fight.fighters)
    fighters = tuple(after if each.name == before.name else each for each in others)
    current = after.name if fight.current == before.name else fight.current
    # A side is renamed one fighter at a time, so a new side starts with the orders of the one that it came from.
    if (side := after.sheet.side) and side not in fight.sides and (orders := fight.orders.get(before.sheet.side or "")):
        fight = replace(fight, orders=fight.orders | {side: orders})
    return renamed(replace(fight, fighters=fighters, current=current), {before.name: after.name})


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
    if before.status.holding and before.status.holding in scene.fight.places:
        scene.set_loose(before.status.holding)
    scene.fight = checked(scene.fight)


@dataclass(frozen=True, kw_only=True)
class Correct(Step):
    """Change any of a fighter's keys. `set` is a merge patch: a null clears a key."""

    by: str = key(label)
    set: Json = key(lambda value: with_keys(value, FIGHTER_KEYS))

    def corrected(self, before: Fighter) -> Fighter:
        # Beside `spent`, `pools` is their sizes. By itself it is the points left, as a scenario's result has it.
        by_points_left = "spent" not in self.set and not self.set.keys().isdisjoint(("pools", "pool_max"))
        data = patched(before.as_scenario() if by_points_left else plain(before), self.set)
        data = fitting_maxima(before, data) if by_points_left and "pool_max" not in self.set else data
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
        scene.emit(Declared, self.do, self.by)
        after = within("set", lambda _: self.corrected(before), None)
        for name, turn in after.status.until.items():
            if turn < scene.fight.turn and turn != before.status.until.get(name):
                raise InputError(
                    f"must be this turn, {scene.fight.turn}, or a later one, not {turn}", "set", "until", name
                )
        note_changes(scene, differences(before, after))
        within("set", lambda _: readmit(scene, before, after), None)
        if after.status.stands_off != before.status.stands_off:
            leave_place(scene, after.name)


def keys_of(value: object) -> Json:
    return {name: getattr(value, name) for name in reading.schema(type(value))}


def note_changes(scene: Scene, changes: Iterable[Difference], who: str = "") -> None:
    for each in changes:
        scene.emit(notes.Changed, who, *each)


@dataclass(frozen=True, kw_only=True)
class SetTable(Step):
    has_options = True

    environment: str | None = key(one_of(ENVIRONMENTS), None)
    gravity: float | None = key(gravity_reading, None)
    settings: Json = key(any_object, {})
    sides: FrozenMap[str, str] = key(map_of(one_of(COLORS)), {})
    # By name. Someone who stops rolling their own dice does not become an NPC.
    own_dice: FrozenMap[str, bool] = key(map_of(flag), {})

    def run(self, scene: Scene) -> None:
        before = scene.fight
        settings = within("settings", record(Settings), patched(plain(before.settings), self.settings))
        after = replace(before, environment=self.environment or before.environment, sides=before.sides | self.sides)
        gravity = before.gravity if self.gravity is None else self.gravity
        after = replace(after, gravity=gravity, sides=colored_sides(after.fighters, after.sides))
        scene.emit(Declared, self.do)
        note_changes(scene, differing(keys_of(before), keys_of(after)))
        note_changes(scene, differing(keys_of(before.settings), keys_of(settings)))
        scene.fight = replace(after, settings=settings)
        for name, rolls in self.own_dice.items():
            roller = scene.fight.find(name, "own_dice")
            if rolls != bool(roller.sheet.own_dice):
                scene.update(roller.with_sheet(own_dice=rolls or None))
                scene.emit(notes.RollsOwnDice, roller.name, rolls)
        for each in after.fighters:
            for effect in (effect for effect in each.status.effects if lasting.goes_out(after, effect)):
                lasting.end(scene, each.name, effect)
            catch_breath(scene, each.name)


@dataclass(frozen=True, kw_only=True)
class NewFight(Step):
    """Start again with other fighters, or none. The table's switches stay."""

    fighters: tuple[Fighter, ...] = key(fighter_list, ())

    def run(self, scene: Scene) -> None:
        scene.emit(Declared, self.do, targets=tuple(each.name for each in self.fighters))
        fresh = Fight(fighters=self.fighters, settings=scene.fight.settings, literal=scene.fight.literal)
        scene.fight = pools.sharing_all_threat(checked(fresh))
