"""Harm that nobody rolls to hit with: a fall, or anything else that the GM decides has hurt someone."""

from dataclasses import dataclass
from math import floor

from pyengine.actions.contested import Contested
from pyengine.actions.step import Aimed, Cost, Group
from pyengine.book.dice import Formula, formula
from pyengine.book.effects import is_heavy
from pyengine.book.power_table import Moment
from pyengine.book.weapons import ARMOR_TYPES, trait_list
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import amount, key, label, one_of, shown, whole
from pyengine.rules import refusals
from pyengine.rules.damage import Damage, own_dice, roll_parts, through_armor, worked
from pyengine.rules.harm import inflict
from pyengine.rules.moving import LOW_GRAVITY
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest
from pyengine.rules.sizes import size_of
from pyengine.rules.traits import apply_traits, show_undefined
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime.events import Declared, Scaled, Scaling, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_HARM = 100_000
# At 1 g: the least height that hurts, and the most for each number of d10s. Each meter past the last adds 1.
SHORTEST_FALL = 1
FALL_HEIGHTS = (2, 5, 8)
HIGHEST_FALL = 10_000


def harm_amount(value: object) -> Formula:
    amount = formula(value) if isinstance(value, str) else Formula(constant=whole(0, MOST_HARM)(value))
    if amount.highest < 0:
        raise InputError(f"must be 0 or more, not {shown(value)}. To take damage off, heal it")
    return amount


@dataclass(frozen=True, kw_only=True)
class Harm(Aimed):
    group = Group.BODY
    one_target = False

    damage: Formula = key(harm_amount)
    armor: str = key(one_of((*ARMOR_TYPES, "none")), "none")
    traits: tuple[str, ...] = key(trait_list, ())
    # What did it, for the log: "a crash".
    source: str | None = key(label, None)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return True

    def run(self, scene: Scene) -> None:
        self.find_targets(scene.fight)
        scene.emit(Declared, self.do, targets=self.targets, weapon=self.source or "")
        parts = (own_dice("Direct harm", self.damage),) if self.damage.dice else ()
        for name in self.targets:
            scene.turn_to(name)
            scene.emit(Verdict, won=True)
            fixed = Scaled(max(0, self.damage.constant), Scaling.DIRECT)
            total = roll_parts(scene, Purpose.DAMAGE, name, parts) if parts else fixed
            armor = through_armor(scene[name], self.armor, frozenset(self.traits))
            done = worked(total, armor)
            inflict(scene, name, "Direct harm", done, parts, self.traits, armor=self.armor)
            apply_traits(scene, name, self.traits, damaging=True)
            trigger(Occasion(scene, "", name, done[-1].total), Moment.HITTING, besides=self.traits)
            show_undefined(scene, "harm", self.traits)


def fall_dice(meters: float, gravity: float) -> Formula:
    factor = 2 if gravity <= LOW_GRAVITY else 0.5 if is_heavy(gravity) else 1
    if meters < factor * SHORTEST_FALL:
        return Formula()
    dice = 1 + sum(meters > factor * height for height in FALL_HEIGHTS[:-1])
    return Formula(d10=dice, constant=max(0, floor(meters - factor * FALL_HEIGHTS[-1])))


@dataclass(frozen=True, kw_only=True)
class Fall(Aimed, Contested):
    """Half of kinetic armor meets it, as if it were armor-piercing."""

    group = Group.BODY
    one_target = False
    cost = Cost.FREE
    physical = False

    by: str = ""
    meters: float = key(amount(0, HIGHEST_FALL))

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fight.gravity)

    def opponents(self, fight: Fight) -> list[Fighter]:
        if not fight.gravity:
            raise Forbidden(refusals.Weightless())
        return self.find_targets(fight)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        dice, size = fall_dice(self.meters, fight.gravity), size_of(fight, target).step
        heavier = {1: (Scaling.HEAVY_FALL,), 2: (Scaling.HEAVIEST_FALL,)}.get(size, ())
        damage = Damage(
            "the fall", (own_dice("Fall", dice),), "kinetic", frozenset(["armor-piercing"]), doublings=heavier
        )
        return Plan(target.name, None, None, damage.halved(Scaling.LIGHT_FALL) if size < -1 else damage)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        scene.emit(Declared, self.do, targets=self.targets, weapon=f"{self.meters:g} m")

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        return Outcome(by="", target=plan.target, damage=plan.damage)
