"""Several fighters attacking as one step. Each attack is still its own by the rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pyengine.actions.assault import Assault
from pyengine.actions.melee.swing import Melee
from pyengine.actions.roles import Role, roles_of
from pyengine.actions.step import Step
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, key, list_of
from pyengine.rules.places import nearest_first
from pyengine.rules.plan import Plan
from pyengine.rules.situation import Approach, approach
from pyengine.runtime.events import Declared, HoldsBack
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import for_target
from pyengine.state.fight import Fight

MOST_TOGETHER = 50


def attack(value: object) -> Assault:
    from pyengine.actions import read_step  # The list of actions includes this one.

    # Before it is read, so that groups cannot be nested without end.
    step = None if isinstance(value, dict) and "steps" in value else read_step(value)
    if not isinstance(step, Assault):
        raise InputError("must be an attack, a grapple or a shot", "do")
    return step


@dataclass(frozen=True, kw_only=True)
class Together(Step):
    """One whose target has fallen to an earlier attack moves on to the group's next, or to another of that side."""

    steps: tuple[Assault, ...] = key(list_of(attack, MOST_TOGETHER))

    @property
    def attackers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.by for each in self.steps))

    def addressed(self, fight: Fight) -> Self:
        return but(self, steps=tuple(each.addressed(fight) for each in self.steps))

    def each_step(self, work: Callable[[Assault], list[Plan]]) -> list[Plan]:
        """Do the work for each step. An error names the step that it came from."""
        found: list[Plan] = []
        for place, step in enumerate(self.steps):
            try:
                found += work(step)
            except InputError as error:
                raise (error if isinstance(error, Forbidden) else error.inside("steps", place)) from None
        return found

    def plans(self, fight: Fight) -> list[Plan]:
        if not self.steps:
            raise InputError("must list at least one attack", "steps")
        return self.each_step(lambda step: step.plans(fight))

    def moved_on(self, before: Fight, now: Fight, place: int) -> Assault | None:
        """The step as it is made, now that those before it have been. None if nobody is left for it."""
        step = self.steps[place]
        fallen = [name for name in step.targets if now[name].out and not before[name].out]
        if len(fallen) < len(step.targets):
            return step
        chosen = (name for each in (*self.steps[place:], *self.steps[:place]) for name in each.targets)
        target = next_target(now, step, fallen[0], chosen)
        if target is None:
            return None
        action: type = type(step)
        fresh: Json = {name: getattr(action, name) for name, role in roles_of(action).items() if Role.TARGET in role}
        one: Json = {name: first_of(getattr(step, name)) for name in ("dice", "spend", "modifiers")}
        return but(step, targets=(target,), overrule=for_target(step.overrule, 0), **fresh, **one)

    def declared(self, steps: Sequence[Assault]) -> Declared:
        first, *others = dict.fromkeys(each.by for each in steps)
        targets = dict.fromkeys(name for each in steps for name in each.targets)
        kinds = frozenset(each.do for each in steps)
        return Declared(self.do, first, tuple(targets), others=tuple(others), kinds=kinds)

    def run(self, scene: Scene) -> None:
        before, opening = scene.frozen(), len(scene.events)
        self.plans(before)
        scene.emit(self.declared, self.steps)
        made: list[Assault] = []
        for place in range(len(self.steps)):
            step = self.moved_on(before, scene.fight, place)
            if step and is_open(scene.fight, step):
                made.append(step)
                # The title names who really attacks whom, even while a roll is still being asked for.
                scene.events[opening] = self.declared([*made, *self.steps[place + 1 :]])
                scene.begin_part(place)
                scene.table.follow(step, step.aimed_at)
                step.run(scene)
            else:
                scene.turn_to("")
                scene.emit(HoldsBack, self.steps[place].by)
        scene.events[opening] = self.declared(made or self.steps)
        if before.current in self.attackers:
            # Passing the turn on then passes them all.
            for name in (each for each in self.attackers if each != before.current):
                scene.update(scene[name].in_turn(done=True))


def next_target(fight: Fight, step: Assault, fallen: str, chosen: Iterable[str]) -> str | None:
    """The first of the group's targets who still stands and is in reach, else another of the fallen one's side."""
    side = fight[fallen].sheet.side
    mates = (each.name for each in nearest_first(fight[step.by], fight.fighters) if side and each.sheet.side == side)
    standing = (name for name in (*chosen, *mates) if not fight[name].out and name != step.by)
    if not isinstance(step, Melee):
        return next(standing, None)
    may_charge = step.charging or (step.charging is None and fight[step.by].status.at)
    furthest = Approach.A_CHARGE if may_charge else Approach.A_STEP
    return next((name for name in standing if approach(fight, fight[step.by], fight[name]) <= furthest), None)


def first_of(by_purpose: FrozenMap[str, Any]) -> FrozenMap[str, Any]:
    return FrozenMap({purpose: for_target(value, 0) for purpose, value in by_purpose.items()})


def is_open(fight: Fight, step: Assault) -> bool:
    """An earlier attack may have changed what the rules allow: its backlash, say, may have felled this attacker."""
    try:
        step.plans(fight)
    except InputError:
        return False
    return True
