"""What every way of firing or throwing shares: how far, how the weapon is held, and the rounds that it takes."""

from dataclasses import dataclass

from pyengine.actions.roles import Role
from pyengine.actions.step import Deed
from pyengine.book.effects import begun
from pyengine.book.guns import Gun
from pyengine.errors import forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label
from pyengine.rules import guns, lasting, ranges
from pyengine.rules.guns import Slot
from pyengine.rules.ranges import Distance
from pyengine.rules.situation import Situation, situation
from pyengine.rules.target_numbers import hindrances, rated_test, skill_test
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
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
    scene.changing(who).status.ranged = guns.with_rounds(scene[who], slot.place, left)
    scene.emit(notes.RoundsLeft, who, gun.name, left)
    hot = "overheats" in gun.traits and (gun.capacity - left) % SHOTS_BEFORE_COOLING == 0
    if hot and scene.fight.environment == "vacuum":
        lasting.affect(scene, who, begun("cooling", scene.fight.turn))


@dataclass(frozen=True, kw_only=True)
class Firing(Deed):
    has_options = True

    weapon: str | None = key(label, None, Role.MEANS)
    # By default, as `rules/situation.py` has it. So are the other keys that may be None.
    meters: float | None = key(distance, None, Role.SITUATION)

    def mark(self, fight: Fight) -> Fighter | None:
        """Whom it is aimed at. Its distance is to them."""
        return None

    def situation(self, fight: Fight, gun: Gun) -> Situation:
        return situation(fight, fight[self.by], gun, self.mark(fight), self.meters)

    def check_fire(self, fight: Fight, gun: Gun, away: Distance, mode: str, rounds: int) -> None:
        forbid(guns.cannot_fire(fight, self.by, gun, mode, rounds))
        forbid(ranges.too_close(self.by, gun, away))


@dataclass(frozen=True, kw_only=True)
class Loosing(Firing):
    """An attack from afar, which suffers from where the attacker stands."""

    from_cover: bool | None = key(flag, None, Role.SITUATION)
    in_melee: bool | None = key(flag, None, Role.SITUATION)
    moving: bool = key(flag, False, Role.SITUATION)
    indirect: bool = key(flag, False, Role.SITUATION)
    one_handed: bool = key(flag, False, Role.GRIP)
    braced: bool = key(flag, False, Role.GRIP)
    quick_aim: bool = key(flag, False, Role.CHOICE)
    oversized: bool = key(flag, False, Role.GRIP)
    undersized: bool = key(flag, False, Role.GRIP)

    def situation(self, fight: Fight, gun: Gun) -> Situation:
        found = situation(fight, fight[self.by], gun, self.mark(fight), self.meters, self.in_melee)
        from_cover = found.from_cover if self.from_cover is None else self.from_cover
        return Situation(found.meters, found.in_melee, from_cover, found.cover, self.one_handed)

    def handling(self, fight: Fight, attacker: Fighter, gun: Gun, away: Distance, *, lying: bool) -> list[Modifier]:
        """What the range, and the way that the weapon is held, do to the attack."""
        traits, size = gun.all_traits, attacker.stats.size.step
        carried, itemized = "fixed" in traits and not self.braced and not lying, gun.skill is None
        return [
            *ranges.range_modifiers(gun, away),
            modifier("moving", self.moving and "gyromount" not in traits),
            modifier("indirect", self.indirect),
            modifier("one-handed", self.one_handed and (carried or "two-handed" in traits) and size <= 0),
            modifier("fixed", carried and itemized),
            modifier("lacks-smartlink", "lacks-smartlink" in traits and "laser-sight" not in traits and itemized),
            modifier("oversized", self.oversized and size < 0),
            modifier("undersized", self.undersized and size > 0),
            *hindrances(fight, attacker),
        ]


def melee_rule(gun: Gun) -> str:
    return "in-melee-long" if "long" in gun.traits else "in-melee"


def footing(gun: Gun, here: Situation) -> list[Modifier]:
    """What the attacker's own position does to an attack from afar."""
    return [modifier("from-cover", here.from_cover), modifier(melee_rule(gun), here.in_melee)]
