"""Suppressive fire: one roll that stands, and those who then have to defend against it."""

from dataclasses import dataclass
from typing import Any

from pyengine.actions.contested import Contested
from pyengine.actions.ranged.firing import Firing, fire, guns_test
from pyengine.actions.step import AimedDeed, Cost
from pyengine.book.guns import Gun
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import key, one_of, one_or_each
from pyengine.rules import guns, ranges, refusals, shots
from pyengine.rules.clouds import FIRE_PAST_THE_MARK
from pyengine.rules.defense import RANGED_DEFENSES, defended, how_it_hits, ranged_guards
from pyengine.rules.moving import act_at, is_running
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, as_made, as_rolled, by_damage, roll_check
from pyengine.rules.situation import take_the_word
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Suppression
from pyengine.state.points import Point, heading, name_or_point, onward

MODE = "fa"


def can_suppress(gun: Gun) -> bool:
    return MODE in gun.modes and not gun.bursts


@dataclass(frozen=True, kw_only=True)
class Suppress(Firing):
    modifier: int = key(free_modifier, 0)
    # Whom or where its cone is centered on.
    mark: str | Point | None = key(name_or_point, None)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return any(map(can_suppress, fighter.status.ranged))

    def spot(self, fight: Fight) -> Point | None:
        return fight.find(self.mark, "mark").status.at if isinstance(self.mark, str) else self.mark

    def far_end(self, fight: Fight) -> Point | None:
        here, there = fight[self.by].status.at, self.spot(fight)
        return onward(there, heading(here, there), FIRE_PAST_THE_MARK) if here and there else None

    def reference(self, shooter: Fighter) -> str | None:
        suited = (name for name, (gun, _) in guns.slots(shooter).items() if can_suppress(gun))
        return self.weapon or next(suited, None)

    def plans(self, fight: Fight) -> list[Plan]:
        shooter = self.actor(fight)
        gun = guns.find(shooter, self.reference(shooter)).gun
        meters = self.situation(fight, gun).meters
        away = ranges.distance(fight, gun, meters)
        self.check_fire(fight, gun, away, MODE, guns.SUPPRESSING_ROUNDS)
        test = guns_test(fight, shooter, gun)
        test = test.with_modifiers(tuple(each for each in test.modifiers if each.rule in ("wounds", "boost")))
        test = test.plus(*ranges.range_modifiers(gun, away), modifier("gm", value=self.modifier))
        return [Plan(self.by, test, None, basis=meters)]

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        reference = self.reference(scene[self.by])
        assert plan.acting
        assert reference
        slot, as_superior = guns.find(scene[self.by], reference), scene.fight.settings.critical_counts_as_superior
        self.begin(scene, slot.gun.name)
        take_the_word(scene, self.by, self.spot(scene.fight) or (), self.meters, None)
        act_at(scene, self.by, running=is_running(scene[self.by]))
        fire(scene, self.by, slot, guns.SUPPRESSING_ROUNDS)
        roll = roll_check(
            scene, plan.acting, lambda each: by_damage(Contest(each, each.success, each.counted(as_superior)))
        )
        made, at = as_made(roll, plan.acting), self.far_end(scene.fight)
        fire_stands = Suppression(weapon=reference, meters=plan.basis, at=at, roll=made, until=scene.fight.turn + 1)
        scene.update(scene[self.by].but(suppressing=fire_stands))
        scene.emit(notes.Suppresses, self.by, roll.success)


@dataclass(frozen=True, kw_only=True)
class CatchInFire(AimedDeed, Contested):
    """Whoever leaves cover under suppressive fire, or does not take it, defends against the roll that stands."""

    one_target = False
    cost = Cost.FREE

    defense: Any = key(one_or_each(one_of(RANGED_DEFENSES)), None)
    defense_modifier: int = key(free_modifier, 0)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fighter.status.suppressing is not None and len(fight.fighters) > 1

    def standing(self, fight: Fight) -> tuple[Suppression, Gun]:
        shooter = fight[self.by]
        fire_stands = shooter.status.suppressing
        slot = fire_stands and guns.lookup(shooter, fire_stands.weapon)
        if not fire_stands or not slot or slot.gun.dropped:
            raise Forbidden(refusals.NotSuppressing(self.by))
        return fire_stands, slot.gun

    def opponents(self, fight: Fight) -> list[Fighter]:
        self.standing(fight)
        return self.find_targets(fight)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        (fire_stands, gun), declared = self.standing(fight), self.part_for(target.name, self.defense, "defense")
        guards, own = ranged_guards(fight, target), [modifier("gm", value=self.defense_modifier)]
        plan = defended(fight, fight[self.by], target, guards, declared, own)
        damage = shots.shot_damage(fight, gun, target, ranges.distance(fight, gun, fire_stands.meters))
        return but(plan, made=fire_stands.roll, damage=damage, beats=how_it_hits(fight, gun.traits), basis=gun)

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        assert plan.made
        scene.emit(notes.RollStands, self.by, as_rolled(plan.made))
        return super().roll(scene, plan)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        gun: Gun = plan.basis
        if not result.won:
            return shots.shot_miss(self.by, gun, plan.target, plan.damage, result, near_cover=False)
        damage = plan.damage and plan.damage.graded(result.critical, result.superior_dice)
        return shots.shot_hit(self.by, gun, scene[plan.target], damage, result)
