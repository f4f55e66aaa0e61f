"""What every way of firing or throwing shares: how far, how the weapon is held, and the rounds that it takes."""

from dataclasses import dataclass

from pyengine.actions.step import Deed
from pyengine.book.effects import begun
from pyengine.book.guns import Gun
from pyengine.errors import forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label
from pyengine.rules import guns, lasting, ranges
from pyengine.rules.guns import Slot
from pyengine.rules.target_numbers import attacking, hindrances, rated_test, skill_test
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import distance

SHOTS_BEFORE_COOLING = 2


def lies_flat(fight: Fight, fighter: Fighter) -> bool:
    """In microgravity, someone prone is spinning."""
    return bool(fighter.has(Condition.PRONE) and fight.gravity)


def guns_test(fight: Fight, shooter: Fighter, gun: Gun) -> Test:
    if gun.skill is None:
        return skill_test(fight, shooter, "guns", Purpose.ATTACK)
    return rated_test(fight, shooter, Purpose.ATTACK, gun.name, "ref", gun.skill)


def fire(scene: Scene, who: str, slot: Slot, rounds: int) -> None:
    gun = scene[who].status.ranged[slot.place]
    if "one-medium" in gun.traits:
        scene.update(guns.changing(scene[who], slot.place, but(gun, set_for=guns.medium(scene.fight))))
    if gun.left is None or gun.capacity is None:
        return
    left = gun.left - rounds
    scene.update(guns.with_rounds(scene[who], slot.place, left))
    scene.emit(notes.RoundsLeft(who, gun.name, left))
    hot = "overheats" in gun.traits and (gun.capacity - left) % SHOTS_BEFORE_COOLING == 0
    if hot and scene.fight.environment == "vacuum":
        lasting.affect(scene, who, begun("cooling", scene.fight.turn))


@dataclass(frozen=True, kw_only=True)
class Firing(Deed):
    has_options = True

    weapon: str | None = key(label, None)
    meters: float | None = key(distance, None)

    def check_fire(self, fight: Fight, gun: Gun, mode: str, rounds: int) -> None:
        forbid(guns.cannot_fire(fight, self.by, gun, mode, rounds))
        forbid(ranges.too_close(self.by, gun, ranges.distance(fight, gun, self.meters)))


@dataclass(frozen=True, kw_only=True)
class Loosing(Firing):
    """An attack from afar, which suffers from where the attacker stands."""

    # By default, whether the attacker has taken cover.
    from_cover: bool | None = key(flag, None)
    in_melee: bool = key(flag, False)
    moving: bool = key(flag, False)
    indirect: bool = key(flag, False)
    one_handed: bool = key(flag, False)
    braced: bool = key(flag, False)
    quick_aim: bool = key(flag, False)
    oversized: bool = key(flag, False)
    undersized: bool = key(flag, False)

    def from_here(self, fight: Fight, gun: Gun, test: Test) -> Test:
        """The test with all that does not depend on the target."""
        attacker, traits = fight[self.by], gun.all_traits
        carried, itemized = "fixed" in traits and not self.braced and not lies_flat(fight, attacker), gun.skill is None
        size = attacker.stats.size.step
        return attacking(attacker, test).plus(
            *ranges.range_modifiers(gun, ranges.distance(fight, gun, self.meters)),
            modifier("from-cover", bool(attacker.status.cover) if self.from_cover is None else self.from_cover),
            modifier("in-melee-long" if "long" in traits else "in-melee", self.in_melee),
            modifier("moving", self.moving and "gyromount" not in traits),
            modifier("indirect", self.indirect),
            modifier("one-handed", self.one_handed and (carried or "two-handed" in traits) and size <= 0),
            modifier("fixed", carried and itemized),
            modifier("lacks-smartlink", "lacks-smartlink" in traits and "laser-sight" not in traits and itemized),
            modifier("oversized", self.oversized and size < 0),
            modifier("undersized", self.undersized and size > 0),
            *hindrances(fight, attacker),
        )
