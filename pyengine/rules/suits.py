"""A worn suit or exoskeleton has a Durability of its own, and blows on its wearer may wreck it."""

from collections.abc import Sequence
from itertools import pairwise

from pyengine.book.catalogue import Item
from pyengine.book.dice import half
from pyengine.rules.damage import Damage
from pyengine.runtime import notes
from pyengine.runtime.events import Scaled, Scaling, Stage
from pyengine.runtime.scene import Scene


def share_of(suit: Item, damage: Damage, stages: Sequence[Stage]) -> int:
    for before, stage in pairwise(stages):
        if isinstance(stage, Scaled) and stage.why is Scaling.ON_THE_SUIT:
            return before.total
    if damage.armor == "none" or "ignores-armor" in damage.traits:
        return 0
    if damage.area:
        return stages[-1].total
    # A blow finds the wearer of an open frame without passing through it.
    return half(stages[-1].total) if "sealed" in suit.effects else 0


def dent(scene: Scene, who: str, damage: Damage, stages: Sequence[Stage]) -> None:
    wearer = scene[who]
    if (suit := wearer.working_suit) and (share := share_of(suit, damage, stages)):
        durability = suit.effects["suit_durability"]
        taken = min(wearer.status.suit_damage + share, durability)
        scene.update(wearer.but(suit_damage=taken))
        scene.emit(notes.SuitDamaged, who, suit.name, share, taken, durability)
        if taken == durability:
            scene.emit(notes.SuitWrecked, who, suit.name)
