"""Harm from outside the melee: a ranged attack, and direct harm."""

from dataclasses import dataclass, replace

from pyengine.actions.step import Aimed, AimedDeed
from pyengine.book.dice import Formula, formula
from pyengine.book.weapons import ARMOR_TYPES, RangedAttack, skill_rating, trait_list
from pyengine.errors import InputError
from pyengine.parsing.reading import LONGEST_LIST, flag, key, label, one_of, shown, suggestion, whole
from pyengine.parsing.spelling import folded
from pyengine.rules.damage import Damage, own_dice, past_armor, roll_parts
from pyengine.rules.defense import Plan, chosen_defense, defenseless, ranged_defenses
from pyengine.rules.effects import apply_traits, show_undefined
from pyengine.rules.harm import inflict
from pyengine.rules.rolling import Contest, attack_contest, by_damage
from pyengine.rules.strike import Hit, strike
from pyengine.rules.target_numbers import hindrances, rated_test
from pyengine.runtime.checks import modifier
from pyengine.runtime.events import Declared, Stage, Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_HARM = 100_000


@dataclass(frozen=True, kw_only=True)
class Shoot(AimedDeed):
    weapon: str | None = key(label, None)
    skill: int | None = key(skill_rating, None)
    damage: Formula | None = key(formula, None)
    armor: str | None = key(one_of(ARMOR_TYPES), None)
    traits: tuple[str, ...] | None = key(trait_list, None)
    defense: str | None = key(one_of(("fray", "none")), None)
    perceived: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    def kept(self, shooter: Fighter) -> RangedAttack | None:
        wanted = folded(self.weapon or "")
        return next((each for each in shooter.ranged if self.weapon and folded(each.name) == wanted), None)

    def gun(self, shooter: Fighter) -> RangedAttack:
        """The named ranged attack, with any figure that the step gives in place of its own."""
        given = {
            name: value for name in ("skill", "damage", "armor", "traits") if (value := getattr(self, name)) is not None
        }
        if kept := self.kept(shooter):
            return replace(kept, **given)
        if self.weapon and not given:
            known = [each.name for each in shooter.ranged]
            problem = f"{shooter.name} has no ranged attack named {shown(self.weapon)}.{suggestion(self.weapon, known)}"
            raise InputError(f"{problem} A new one needs a skill and damage.", "weapon")
        for name in ("skill", "damage"):
            if name not in given:
                raise InputError("is required for a new ranged attack", name)
        return RangedAttack(name=self.weapon or "Shot", **given)

    def plans(self, fight: Fight) -> list[Plan]:
        shooter = self.actor(fight)
        (target,) = self.find_targets(fight)
        gun = self.gun(shooter)
        attack = rated_test(fight, shooter, "attack", gun.name, "ref", gun.skill).plus(
            modifier("target-size", value=target.stats.size.modifier, label=f"{target.stats.size.name} target"),
            *hindrances(fight, shooter),
            modifier("gm", value=self.modifier),
        )
        defenses = {
            skill: test.plus(modifier("gm", value=self.defense_modifier))
            for skill, test in ranged_defenses(fight, shooter, target).items()
        }
        defense = chosen_defense(fight, target, defenses, self.defense)
        damage = Damage(gun.name, (own_dice(gun.name, gun.damage),), gun.armor, frozenset(gun.traits))
        return [
            Plan(target.name, attack, defenses.get(defense), damage, defenseless(target, shooter), defenses, defense)
        ]

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        assert plan.acting
        shooter = scene[self.by]
        gun = self.gun(shooter)
        self.begin(scene, self.weapon or "")
        if self.weapon and not self.kept(shooter) and len(shooter.ranged) < LONGEST_LIST:
            scene.update(scene[self.by].but(ranged=(*shooter.ranged, gun)))
        scene.turn_to(plan.target)
        result = attack_contest(scene, plan.acting, plan.resisting, by_damage, perceived=self.perceived)
        if result.won:
            strike(scene, self.hit(scene.fight, plan, result))

    def hit(self, fight: Fight, plan: Plan, result: Contest) -> Hit:
        gun = self.gun(fight[self.by])
        damage = plan.damage and plan.damage.graded(result.critical, result.superior_dice)
        return Hit(by=self.by, target=plan.target, source=gun.name, damage=damage, traits=gun.traits)


def harm_amount(value: object) -> Formula:
    return formula(value) if isinstance(value, str) else Formula(constant=whole(0, MOST_HARM)(value))


@dataclass(frozen=True, kw_only=True)
class Harm(Aimed):
    one_target = False

    damage: Formula = key(harm_amount)
    armor: str = key(one_of((*ARMOR_TYPES, "none")), "none")
    traits: tuple[str, ...] = key(trait_list, ())

    def run(self, scene: Scene) -> None:
        self.find_targets(scene.fight)
        scene.emit(Declared(self.do, targets=self.targets))
        for name in self.targets:
            scene.turn_to(name)
            scene.emit(Verdict(won=True))
            parts = (own_dice("Direct harm", self.damage),) if self.damage.dice else ()
            total = (
                roll_parts(scene, "damage", name, parts)
                if parts
                else Stage("guns", "Direct harm", max(0, self.damage.constant))
            )
            armor = past_armor(total.total, scene[name], self.armor, frozenset(self.traits))
            inflict(scene, name, "Direct harm", [total, *armor], parts)
            apply_traits(scene, name, self.traits, damaging=True)
            show_undefined(scene, "harm", self.traits)
