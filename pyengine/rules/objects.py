"""Shooting through an object: it adds its armor to the target's, and takes the shot too."""

from collections.abc import Sequence
from functools import cache

from pyengine.book.objects import OBJECTS
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import one_of, within
from pyengine.rules.damage import Barrier, Damage, stages
from pyengine.rules.harm import inflict
from pyengine.runtime.events import Stage
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.fighter import fighter as read_fighter
from pyengine.state.validation import checked


def object_named(fight: Fight, name: str) -> Fighter:
    """One that is in the fight, or else a fresh one from the book's table."""
    here = {each.name: each for each in fight.fighters if each.sheet.object}
    name = within("through", one_of([*here, *OBJECTS]), name)
    return here.get(name) or from_the_table(name)


@cache
def from_the_table(kind: str) -> Fighter:
    return read_fighter({"name": OBJECTS[kind].body.name, "object": kind})


def is_opaque(thing: Fighter) -> bool:
    return not OBJECTS[str(thing.sheet.object)].clear


def barrier_of(fight: Fight, thing: Fighter, armor: str) -> Barrier:
    """Only one that is in the fight is named, since only that can be damaged."""
    return Barrier(thing.name if fight.by_name.get(thing.name) is thing else "", thing.armor[armor])


def hole(scene: Scene, damage: Damage, done: Sequence[Stage]) -> None:
    """Deal the same roll to whatever a hit has gone through."""
    if damage.barrier and (thing := scene.fight.by_name.get(damage.barrier.name)) and not thing.out:
        own = but(damage, barrier=None, traits=damage.traits - {"at-head", "at-suit"})
        inflict(scene, thing.name, own.source, stages(own, done[0], thing), own.parts, own.traits, armor=own.armor)


def without_objects(fight: Fight) -> Fight:
    """For whatever plays a whole fight, in which they take no side."""
    others = fight.combatants
    return fight if len(others) == len(fight.fighters) else checked(but(fight, fighters=tuple(others)))
