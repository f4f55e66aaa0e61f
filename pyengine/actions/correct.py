"""The GM's own steps: fighters joining and leaving, corrections, and the table's settings."""

from dataclasses import dataclass, fields, replace

from pyengine import reading
from pyengine.actions.step import Step
from pyengine.actions.turns import pass_on, roll_initiative
from pyengine.errors import InputError
from pyengine.events import Declared
from pyengine.reading import Json, any_object, key, label, map_of, one_of, patched, plain, record, shown, within
from pyengine.rules import order, pools
from pyengine.scene import Scene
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
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.stats import Stats

BOOKKEEPING = ("hold_rank", "this_turn")
DERIVED = {field.name for field in fields(Stats)}


def seated(fight: Fight, newcomer: Fighter, replacing: str | None) -> Fight:
    """The fight with a new or changed fighter in it. Holds and the turn follow a new name."""
    if newcomer.name != replacing and newcomer.name in fight.by_name:
        raise InputError(f"must be unique, and another fighter is named {shown(newcomer.name)}", "name")
    if replacing is None:
        return replace(fight, fighters=(*fight.fighters, newcomer))
    others = (replace(each, holding=newcomer.name) if each.holding == replacing else each for each in fight.fighters)
    fighters = tuple(newcomer if each.name == replacing else each for each in others)
    return replace(fight, fighters=fighters, current=newcomer.name if fight.current == replacing else fight.current)


def admit(scene: Scene, newcomer: Fighter, before: Fighter | None) -> None:
    fight = seated(scene.fight, newcomer, before.name if before else None)
    if newcomer.holding and newcomer.holding != (before and before.holding):
        fight.find(newcomer.holding, "holding")
        if fault := fight.hold_fault(newcomer):
            raise InputError(f"cannot be set: {fault}", "holding")
    # Whoever joins a group takes its Threat pool. A member's correction changes it for all of them.
    joining = newcomer.threat_group != (before and before.threat_group)
    mates = [each for each in fight.fighters if each.threat_group == newcomer.threat_group and each is not newcomer]
    scene.fight = pools.sharing_threat(fight, mates[0] if joining and mates else newcomer)
    scene.end_broken_holds()
    scene.fight = checked(scene.fight)


@dataclass(frozen=True, kw_only=True)
class Join(Step):
    fighter: Fighter = key(fighter)

    def run(self, scene: Scene) -> None:
        if len(scene.fight.fighters) >= MOST_FIGHTERS:
            raise InputError(f"a fight holds at most {MOST_FIGHTERS} fighters")
        under_way = order.rolled(scene.fight)
        scene.emit(Declared(self.do, self.fighter.name))
        within("fighter", lambda newcomer: admit(scene, newcomer, None), self.fighter)
        if under_way and self.fighter.initiative_roll is None:
            roll_initiative(scene, self.fighter.name)


@dataclass(frozen=True, kw_only=True)
class Leave(Step):
    by: str = key(label)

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
    set: Json = key(any_object)

    def corrected(self, before: Fighter) -> Fighter:
        data = patched(plain(before), self.set)
        if "holding" in self.set and self.set["holding"] != before.holding:
            data = patched(data, {"until": {"holding": None}, "hold_rank": None})
        after = fighter(data)
        kept = [name for name in before.conditions if name in data.get("conditions", ())]
        was, now = before.collapse(before.damage), after.collapse(after.damage)
        if was and was != now:
            # What came of the figures goes when they are corrected.
            return after.losing(was, *(() if now else ("bleeding",))).settled()
        for condition in ("dead", "unconscious"):
            if before.has(condition) and condition not in kept and after.has(condition):
                raise InputError(f"must include {condition} at this much damage. Lower the damage first.", "conditions")
        return after

    def run(self, scene: Scene) -> None:
        before = scene.fight.find(self.by, "by")
        scene.emit(Declared(self.do, self.by))
        after = within("set", lambda _: self.corrected(before), None)
        for name, turn in after.until.items():
            if turn < scene.fight.turn and turn != before.until.get(name):
                raise InputError(
                    f"must be this turn, {scene.fight.turn}, or a later one, not {turn}", "set", "until", name
                )
        note_changes(scene, before, after)
        within("set", lambda _: admit(scene, after, before), None)


def in_force(owner: object, name: str) -> dict[str, object]:
    """A key's value, derived if it is not given, part by part."""
    value = getattr(owner.stats if isinstance(owner, Fighter) and name in DERIVED else owner, name)
    return value if isinstance(value, dict) else {"": value}


def note_changes(scene: Scene, before: object, after: object) -> None:
    for name in reading.schema(type(before)):
        if getattr(before, name) != getattr(after, name) and name not in BOOKKEEPING:
            old, new = in_force(before, name), in_force(after, name)
            for part in (part for part in old | new if old.get(part) != new.get(part)):
                scene.note("changed", key=name, part=part, before=old.get(part), after=new.get(part))


@dataclass(frozen=True, kw_only=True)
class SetTable(Step):
    environment: str | None = key(one_of(ENVIRONMENTS), None)
    settings: Json = key(any_object, {})
    sides: dict[str, str] = key(map_of(one_of(COLORS)), {})

    def run(self, scene: Scene) -> None:
        before = scene.fight
        settings = within("settings", record(Settings), patched(plain(before.settings), self.settings))
        after = replace(before, environment=self.environment or before.environment, sides=before.sides | self.sides)
        after = replace(after, sides=colored_sides(after))
        scene.emit(Declared(self.do))
        note_changes(scene, before, after)
        note_changes(scene, before.settings, settings)
        scene.fight = replace(after, settings=settings)


@dataclass(frozen=True, kw_only=True)
class NewFight(Step):
    """Start again with other fighters, or none. The table's switches stay."""

    fighters: tuple[Fighter, ...] = key(fighter_list, ())

    def run(self, scene: Scene) -> None:
        scene.emit(Declared(self.do, targets=tuple(each.name for each in self.fighters)))
        scene.fight = pools.sharing_all_threat(checked(Fight(fighters=self.fighters, settings=scene.fight.settings)))
