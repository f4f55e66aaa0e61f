"""A ranged attack: a skill and a damage roll, against half of Fray."""

from dataclasses import dataclass, replace

from pyengine.actions.contested import Assault, Setting
from pyengine.book.dice import Formula, formula
from pyengine.book.weapons import ARMOR_TYPES, RangedAttack, Weapon, skill_rating, trait_list
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_LIST, key, label, one_of, shown, suggestion
from pyengine.parsing.spelling import folded
from pyengine.rules.damage import Damage, own_dice
from pyengine.rules.defense import ranged_defenses
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest
from pyengine.rules.strike import Hit
from pyengine.rules.target_numbers import hindrances, rated_test, target_size
from pyengine.runtime.checks import modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Shoot(Assault):
    weapon: str | None = key(label, None)
    skill: int | None = key(skill_rating, None)
    damage: Formula | None = key(formula, None)
    armor: str | None = key(one_of(ARMOR_TYPES), None)
    traits: tuple[str, ...] | None = key(trait_list, None)
    defense: str | None = key(one_of(("fray", "none")), None)

    def kept(self, shooter: Fighter) -> RangedAttack | None:
        wanted = folded(self.weapon or "")
        return next((each for each in shooter.sheet.ranged if self.weapon and folded(each.name) == wanted), None)

    def gun(self, shooter: Fighter) -> RangedAttack:
        """The named ranged attack, with any figure that the step gives in place of its own."""
        given = {
            name: value for name in ("skill", "damage", "armor", "traits") if (value := getattr(self, name)) is not None
        }
        if kept := self.kept(shooter):
            return replace(kept, **given)
        if self.weapon and not given:
            known = [each.name for each in shooter.sheet.ranged]
            problem = f"{shooter.name} has no ranged attack named {shown(self.weapon)}.{suggestion(self.weapon, known)}"
            raise InputError(f"{problem} A new one needs a skill and damage.", "weapon")
        for name in ("skill", "damage"):
            if name not in given:
                raise InputError("is required for a new ranged attack", name)
        return RangedAttack(name=self.weapon or "Shot", **given)

    def commit(self, scene: Scene, setting: Setting) -> None:
        shooter = scene[self.by]
        gun = self.gun(shooter)
        self.begin(scene, self.weapon or "")
        if self.weapon and not self.kept(shooter) and len(shooter.sheet.ranged) < LONGEST_LIST:
            scene.update(scene[self.by].with_sheet(ranged=(*shooter.sheet.ranged, gun)))

    def plan(self, fight: Fight, target: Fighter, weapon: Weapon) -> Plan:
        shooter = fight[self.by]
        gun = self.gun(shooter)
        attack = rated_test(fight, shooter, Purpose.ATTACK, gun.name, "ref", gun.skill).plus(
            target_size(target), *hindrances(fight, shooter), modifier("gm", value=self.modifier)
        )
        plan = self.defended(fight, attack, target, ranged_defenses(fight, shooter, target), self.defense)
        return but(plan, damage=Damage(gun.name, (own_dice(gun.name, gun.damage),), gun.armor, frozenset(gun.traits)))

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if not result.won:
            return Outcome(by=self.by, target=plan.target)
        gun = self.gun(scene[self.by])
        damage = plan.damage and plan.damage.graded(result.critical, result.superior_dice)
        return Hit(by=self.by, target=plan.target, source=gun.name, damage=damage, traits=gun.traits)
