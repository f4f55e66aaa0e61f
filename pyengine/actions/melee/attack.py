"""The melee attack."""

from dataclasses import dataclass

from pyengine.actions.contested import Setting
from pyengine.actions.melee.swing import Melee
from pyengine.book.weapons import PATCH_VECTORS, Weapon, toxin_by
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, one_of
from pyengine.rules import arms, called_shots, refusals
from pyengine.rules.called_shots import SECOND_SUPERIOR, CalledShot
from pyengine.rules.damage import added
from pyengine.rules.defense import defenseless, reach_lead
from pyengine.rules.harm import add_damage
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, by_damage
from pyengine.rules.strike import Hit
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# The damage that a swarm takes for each target that it attacks.
SWARM_COST = 1


def can_be_sawn(fight: Fight, target: Fighter) -> bool:
    return fight.is_held(target) or bool(defenseless(target))


@dataclass(frozen=True, kw_only=True)
class Attack(Melee):
    one_target = False

    touch_only: bool = key(flag, False)
    patch: str | None = key(toxin_by(PATCH_VECTORS), None)
    sawing: bool = key(flag, False)
    called_shot: str | None = key(one_of(SECOND_SUPERIOR), None)
    second_superior: str | None = key(one_of(("damage", "harder", "snatch")), None)
    disarm: str | None = key(label, None)
    brink: bool = key(flag, False)

    def plan(self, fight: Fight, target: Fighter, weapon: Weapon) -> Plan:
        attacker = fight[self.by]
        damage = None if self.touch_only else self.damage(attacker, weapon)
        # An earlier attack of this action may have freed the target.
        if damage and self.sawing and can_be_sawn(fight, target):
            damage = damage.plus(added("sawing")).piercing()
        if "auto-hit" in weapon.traits or attacker.stats.swarm:
            return Plan(target.name, None, None, damage, weapon=weapon)
        lead = reach_lead(fight, attacker, weapon.reach, target)
        own = (
            modifier("several-targets", len(self.targets) - 1),
            modifier("called-shot", self.called_shot is not None),
            modifier("reach", value=max(0, lead)),
        )
        touch = self.touch_only and self.called_shot not in called_shots.NEED_FORCE
        attack = self.attack_test(fight, weapon, target, *own, touch=touch)
        return self.opposed(fight, attack, target, weapon, lead, damage)

    def check(self, fight: Fight, target: Fighter, weapon: Weapon) -> None:
        super().check(fight, target, weapon)
        if "grapple" in weapon.traits and weapon.damage is None:
            raise Forbidden(refusals.OnlyGrapples(self.by, weapon.name))
        if self.sawing and "sawing" not in weapon.traits:
            raise Forbidden(refusals.CannotSaw(self.by, weapon.name))
        if self.sawing and not can_be_sawn(fight, target):
            raise Forbidden(refusals.CanDefendAgainstSaw(target.name))
        if self.patch and (not self.touch_only or len(self.targets) > 1):
            raise Forbidden(refusals.PatchNeedsOneTouch(self.by))
        if self.called_shot and target.stats.swarm:
            raise Forbidden(refusals.SwarmCalledShot(target.name))
        if self.second_superior and self.second_superior not in SECOND_SUPERIOR.get(self.called_shot or "", ()):
            raise InputError(f"cannot be {self.second_superior} unless the called shot offers it", "second_superior")
        if self.disarm and (weapon_aimed_at := self.disarmed_weapon(target)) and weapon_aimed_at.part_of_body:
            raise Forbidden(refusals.PartOfBody(target.name, weapon_aimed_at.name))

    def lets_go_of(self, fight: Fight) -> str | None:
        return None if self.sawing else super().lets_go_of(fight)

    def commit(self, scene: Scene, setting: Setting) -> None:
        super().commit(scene, setting)
        if scene[self.by].stats.swarm:
            scene.emit(notes.SwarmThins(self.by, len(self.targets) * SWARM_COST))
            add_damage(scene, self.by, len(self.targets) * SWARM_COST)

    def vet(self, fight: Fight) -> None:
        # A form vets a dozen options at each tap. None of them bears on which tests may be rolled.
        self.setting(fight)

    def disarmed_weapon(self, target: Fighter) -> Weapon | None:
        if self.disarm:
            return arms.among(arms.in_hand(target), self.disarm, f"{target.name} is not wielding", "disarm")
        return next(iter(arms.droppable(target)), None)

    def options(self) -> tuple[str, ...]:
        return "touch" * self.touch_only, "sawing" * self.sawing, self.called_shot or ""

    def hit_stake(self, plan: Plan, result: Contest) -> Stake:
        return by_damage(result) if plan.damage or self.called_shot else Stake(1, Prospect.HIT)

    def hit(self, scene: Scene, plan: Plan, result: Contest) -> Hit:
        damage, shot = plan.damage and plan.damage.graded(result.critical, result.superior_dice), None
        if self.called_shot and result.superiors:
            second = called_shots.second_superior(scene, self.by, self.called_shot, result, self.second_superior)
            shot = CalledShot(self.called_shot, second, self.disarmed_weapon(scene[plan.target]), self.brink)
            damage = plan.damage and called_shots.shot_damage(plan.damage, shot, result)
        hit = self.plain_hit(scene.fight, plan, result)
        blinds = scene[self.by].stats.swarm and "blinding" not in hit.traits
        return but(hit, damage=damage, shot=shot, patch=self.patch, traits=hit.traits + ("blinding",) * blinds)
