"""A whole go as one step, such as standing up and then attacking, so that it is logged and undone as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from pyengine.actions.contested import Contested
from pyengine.actions.step import Deed, Step
from pyengine.actions.together import MOST_TOGETHER, Together
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import key, list_of, one_of, spelled_as, within
from pyengine.rules.plan import Plan
from pyengine.runtime import notes
from pyengine.runtime.events import Declared
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import UNUSED_DICE, Question, Table
from pyengine.state.fight import Fight

MOST_STEPS = 200


def part_of_go(value: object) -> Deed | Together:
    from pyengine.actions import ACTIONS, read_step  # The list of actions includes this one.

    # Before it is read, so that goes cannot be nested without end.
    do = within("do", one_of(ACTIONS), spelled_as(value, ["do"]).get("do"))
    step = None if ACTIONS[do] is Go else read_step(value)
    if not isinstance(step, Deed | Together):
        raise InputError("must be something that a fighter does, or together", "do")
    return step


def deeds(step: Step) -> Iterator[Step]:
    """The step itself, or all that it is made of."""
    if isinstance(step, Go | Together):
        yield from (deed for each in step.steps for deed in deeds(each))
    else:
        yield step


def is_allowed(fight: Fight, step: Step) -> bool:
    try:
        step.run(Scene(fight, Table(UNUSED_DICE, asks=lambda _: True)))
    except Question:
        return True
    except InputError:
        return False
    return True


def retell(scene: Scene, start: int) -> None:
    """Turn a lesser step into a sentence, so that the report takes its title from the attack."""
    scene.events[start:] = [
        notes.AlsoDoes(each.by, each) if isinstance(each, Declared) else each for each in scene.events[start:]
    ]


@dataclass(frozen=True, kw_only=True)
class Go(Step):
    """A later step that the earlier ones have made impossible is left out."""

    steps: tuple[Deed | Together, ...] = key(list_of(part_of_go, MOST_STEPS))

    def addressed(self, fight: Fight) -> Self:
        return but(self, steps=tuple(each.addressed(fight) for each in self.steps))

    def plans(self, fight: Fight) -> list[Plan]:
        """No plans are known ahead, since each step changes the fight for the next."""
        if not self.steps:
            raise InputError("must list at least one step", "steps")
        for place, step in enumerate(self.steps):
            for deed in (each for each in deeds(step) if isinstance(each, Deed)):
                for name in (deed.by, *deed.aimed_at):
                    fight.find(name, "steps", place)
        return []

    def run(self, scene: Scene) -> None:
        self.plans(scene.fight)
        was_up, opening, lesser = scene.fight.current, len(scene.events), None
        for place, step in enumerate(self.steps):
            if place and not is_allowed(scene.fight, step):
                continue
            if lesser is not None:
                retell(scene, lesser)
            lesser = None if isinstance(step, Contested | Together) else len(scene.events)
            # A group's attacks number their rolls from 0.
            scene.begin_part(MOST_TOGETHER + place)
            scene.table.follow(step, step.aimed_at)
            step.run(scene)
        lead, *others = actors = dict.fromkeys(each.by for each in deeds(self) if isinstance(each, Deed))
        has_title = any(isinstance(each, Declared) for each in scene.events[opening:lesser])
        if lesser is not None and (has_title or others):
            retell(scene, lesser)
            # With no attack in a group's go, none of its steps can stand for the whole.
            scene.events[opening:opening] = [] if has_title else [Declared(self.do, lead, others=tuple(others))]
        # Passing the turn on then passes them all.
        for name in (each for each in actors if was_up in actors and each != was_up):
            scene.update(scene[name].in_turn(done=True))
