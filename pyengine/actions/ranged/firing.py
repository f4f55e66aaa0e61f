"""What every way of firing or throwing shares: how far, how the weapon is held, and the rounds that it takes."""

from dataclasses import dataclass
from functools import cached_property

from pyengine.actions.ranged.readying import is_new_cover, rooted
from pyengine.actions.roles import Role
from pyengine.actions.step import Cost, Deed
from pyengine.book.effects import begun
from pyengine.book.guns import Gun
from pyengine.errors import forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, flag, key, label, one_of
from pyengine.rules import guns, lasting, ranges
from pyengine.rules.guns import Slot
from pyengine.rules.moving import act_at, get_behind
from pyengine.rules.ranges import Distance
from pyengine.rules.situation import Situation, situation
from pyengine.rules.target_numbers import check_unblocked, hindrances, rated_test, skill_test
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import distance
from pyengine.state.points import Point
from pyengine.state.status import COVERS

SHOTS_BEFORE_COOLING = 2


def lies_flat(fight: Fight, fighter: Fighter) -> bool:
    """In microgravity, someone prone is spinning."""
    return bool(fighter.has(Condition.PRONE) and fight.gravity)


def guns_test(fight: Fight, shooter: Fighter, gun: Gun) -> Test:
    if gun.skill is None:
        return skill_test(fight, shooter, "guns", Purpose.ATTACK)
    check_unblocked(shooter, "guns")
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

    def marked(self, fight: Fight) -> Fighter | None:
        """Whom it is aimed at. Its distance is to them."""
        return None

    def spot(self, fight: Fight) -> Point | None:
        """The point that it is aimed at, if that is no fighter."""
        return None

    def situation(self, fight: Fight, gun: Gun) -> Situation:
        return situation(fight, fight[self.by], gun, self.marked(fight), self.meters, None, self.spot(fight))

    def check_fire(self, fight: Fight, gun: Gun, away: Distance, mode: str, rounds: int) -> None:
        forbid(guns.cannot_fire(fight, self.by, gun, mode, rounds))
        forbid(ranges.too_close(self.by, gun, away))


@dataclass(frozen=True, kw_only=True)
class Loosing(Firing):
    """An attack from afar, which suffers from where the attacker stands."""

    from_cover: bool | None = key(flag, None, Role.SITUATION)
    in_melee: bool | None = key(flag, None, Role.SITUATION)
    moving: bool | None = key(flag, None, Role.SITUATION)
    through_smoke: bool | None = key(flag, None, Role.SITUATION)
    # The cover that the attacker gets behind first, with a quick action.
    take_cover: str | None = key(one_of(COVERS), None, Role.SITUATION)
    indirect: bool = key(flag, False, Role.SITUATION)
    one_handed: bool = key(flag, False, Role.GRIP)
    braced: bool = key(flag, False, Role.GRIP)
    quick_aim: bool = key(flag, False, Role.CHOICE)
    oversized: bool = key(flag, False, Role.GRIP)
    undersized: bool = key(flag, False, Role.GRIP)

    @cached_property
    def said_outright(self) -> Json:
        """The parts of the situation that the step gives, and that bear on no other part."""
        said = {"from_cover": self.from_cover, "moving": self.moving, "through_smoke": self.through_smoke}
        said["one_handed"] = self.one_handed or None
        return {name: value for name, value in said.items() if value is not None}

    def situation(self, fight: Fight, gun: Gun) -> Situation:
        attacker = fight[self.by].but(cover=self.take_cover) if self.take_cover else fight[self.by]
        found = situation(fight, attacker, gun, self.marked(fight), self.meters, self.in_melee, self.spot(fight))
        return found._replace(**self.said_outright) if self.said_outright else found

    def readying(self, fight: Fight) -> tuple[Cost, ...]:
        """The quick actions that come before it."""
        hides = is_new_cover(fight[self.by], self.take_cover)
        return (Cost.QUICK,) * (self.quick_aim + hides)

    def check_footing(self, fight: Fight) -> None:
        if is_new_cover(fight[self.by], self.take_cover):
            forbid(rooted(fight, fight[self.by]))

    def take_position(self, scene: Scene, *, running: bool) -> None:
        if self.take_cover:
            get_behind(scene, self.by, self.take_cover)
        act_at(scene, self.by, running=running)

    def handling(self, fight: Fight, attacker: Fighter, gun: Gun, away: Distance, *, lying: bool) -> list[Modifier]:
        """What the range, and the way that the weapon is held, do to the attack."""
        traits, size = gun.all_traits, attacker.stats.size.step
        carried, itemized = "fixed" in traits and not self.braced and not lying, gun.skill is None
        return [
            *ranges.range_modifiers(gun, away),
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
    return [
        modifier("moving", here.moving and "gyromount" not in gun.all_traits),
        modifier("from-cover", here.from_cover),
        modifier(melee_rule(gun), here.in_melee),
        modifier("smoke", here.through_smoke),
    ]
