"""Direct harm: a fall, a blast, or anything else that the GM decides has hurt someone."""

from dataclasses import dataclass

from pyengine.actions.step import Aimed, Group
from pyengine.book.dice import Formula, formula
from pyengine.book.power_table import Moment
from pyengine.book.weapons import ARMOR_TYPES, trait_list
from pyengine.errors import InputError
from pyengine.parsing.reading import key, label, one_of, shown, whole
from pyengine.rules.damage import own_dice, roll_parts, through_armor, worked
from pyengine.rules.harm import inflict
from pyengine.rules.traits import apply_traits, show_undefined
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime.events import Declared, Scaled, Scaling, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_HARM = 100_000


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
    # What did it, for the log: "a fall".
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
