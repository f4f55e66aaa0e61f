"""Tests that the GM calls for: any skill or check, stress, and an ambush."""

from dataclasses import dataclass
from typing import Self

from pyengine.actions.step import Aimed, Group, names
from pyengine.actions.turns import open_turn, roll_initiative
from pyengine.book.catalogue import SKILLS
from pyengine.book.dice import half
from pyengine.book.powers import Moment
from pyengine.book.stress import HALF, StressValue, on_success, stress_value
from pyengine.book.weapons import skill_name
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, shown, suggestion
from pyengine.parsing.spelling import Spellings
from pyengine.rules import refusals, stress
from pyengine.rules.damage import own_dice, roll_parts
from pyengine.rules.plan import Plan
from pyengine.rules.powers import Occasion, trigger
from pyengine.rules.rolling import Contest, Stake, by_grade, passes, roll_check, roll_plan
from pyengine.rules.target_numbers import (
    MENTAL,
    aptitude_of,
    can_use,
    check,
    from_gear,
    hindrances,
    skill_label,
    skill_test,
)
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Declared, Prospect, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

CHECKS = {f"{aptitude}-check": aptitude for aptitude in ("som", "ref", "wil", "int", "cog", "sav")}


def test_name(skill: str) -> str:
    return f"{CHECKS[skill].upper()} check" if skill in CHECKS else skill_label(skill)


def named_test(fight: Fight, fighter: Fighter, skill: str, purpose: Purpose) -> Test:
    """A check, or a skill test. What hampers a fighter's body counts on a physical skill."""
    if skill in CHECKS:
        return check(fight, fighter, CHECKS[skill], purpose)
    if not aptitude_of(skill) and skill not in fighter.sheet.skills:
        known = [*CHECKS, *(each for each in SKILLS if not each.endswith(":")), *fighter.sheet.skills]
        raise InputError(f"cannot be {shown(skill)}.{suggestion(skill, known)}", "skill")
    test = skill_test(fight, fighter, skill, purpose)
    return test if test.aptitude in MENTAL else test.plus(*hindrances(fight, fighter))


@dataclass(frozen=True, kw_only=True)
class CalledFor(Aimed):
    group = Group.BODY
    one_target = False

    modifier: int = key(free_modifier, 0)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.has(Condition.DEAD)

    def test_of(self, fight: Fight, fighter: Fighter) -> Test | None:
        raise NotImplementedError

    def plans(self, fight: Fight) -> list[Plan]:
        # The dead roll nothing, so that a side can be named whole.
        targets = self.find_targets(fight)
        tests = ((each.name, None if each.has(Condition.DEAD) else self.test_of(fight, each)) for each in targets)
        return [Plan(name, test and test.plus(modifier("gm", value=self.modifier)), None) for name, test in tests]


@dataclass(frozen=True, kw_only=True)
class AnyTest(CalledFor):
    skill: str = key(skill_name)

    def test_of(self, fight: Fight, fighter: Fighter) -> Test:
        return named_test(fight, fighter, self.skill, Purpose.TEST)

    def run(self, scene: Scene) -> None:
        plans = self.plans(scene.fight)
        scene.emit(Declared(self.do, targets=self.targets, weapon=test_name(self.skill)))
        for plan in plans:
            scene.turn_to(plan.target)
            if plan.acting is None:
                scene.emit(Verdict(won=False))
                scene.emit(notes.PastIt(plan.target))
                continue
            roll = roll_check(scene, plan.acting, by_grade)
            scene.emit(Verdict(roll.success, roll.critical and roll.success, roll.superiors * roll.success))


@dataclass(frozen=True, kw_only=True)
class Stress(CalledFor):
    value: StressValue = key(stress_value)
    on_success: int | str | None = key(on_success, None)
    # Whether it is fear, against which the Stalwart trait helps.
    fear: bool = key(flag, False)
    # What causes it, for the log.
    source: str | None = key(label, None)

    def test_of(self, fight: Fight, fighter: Fighter) -> Test | None:
        if fighter.stats.immune("stress"):
            return None
        own = *from_gear(fighter, "stress"), *(from_gear(fighter, "fear") if self.fear else ())
        return check(fight, fighter, "wil", Purpose.TEST).plus(*own)

    @property
    def value_in_force(self) -> StressValue:
        return self.value if self.on_success is None else but(self.value, on_success=self.on_success)

    def amount(self, scene: Scene, who: str, *, coped: bool) -> int:
        anyway = self.value_in_force.on_success
        if coped and anyway != HALF:
            return int(anyway)
        total = roll_parts(scene, Purpose.STRESS, who, (own_dice("Stress", self.value.dice),)).total
        return half(total) if coped else total

    def run(self, scene: Scene) -> None:
        plans = self.plans(scene.fight)
        value = f"SV {self.value_in_force}".replace("-", "−")
        scene.emit(Declared(self.do, targets=self.targets, weapon=self.source or "", options=(value,)))
        for plan in plans:
            scene.turn_to(plan.target)
            coped = plan.acting is None or passes(scene, plan.acting)
            scene.emit(Verdict(coped))
            if plan.acting is None:
                dead = scene[plan.target].has(Condition.DEAD)
                scene.emit((notes.PastIt if dead else notes.ImmuneToStress)(plan.target))
            elif amount := self.amount(scene, plan.target, coped=coped):
                stress.suffer(scene, plan.target, amount)


@dataclass(frozen=True, kw_only=True)
class Ambush(Aimed):
    """One Infiltrate roll against each target's Perceive. Then Initiative, for whoever has not rolled it."""

    one_target = False
    shared = (Purpose.ATTACK, Purpose.INITIATIVE)

    # The best of them rolls. By default they are everyone who is not a target.
    ambushers: tuple[str, ...] = key(names, ())
    # Whether the targets are on the lookout.
    alert: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    def addressed(self, fight: Fight) -> Self:
        return but(super().addressed(fight), ambushers=tuple(map(Spellings(fight.places), self.ambushers)))

    def stealth(self, fight: Fight) -> Test:
        hiding = [fight.find(name, "ambushers") for name in self.ambushers]
        if both := [each.name for each in hiding if each.name in self.targets]:
            raise Forbidden(refusals.OwnTarget(both[0]))
        hiding = hiding or [each for each in fight.fighters if each.name not in self.targets and not each.out]
        if not hiding:
            raise InputError("must leave somebody to lay the ambush", "targets")
        able = [each for each in hiding if can_use(each, "infiltrate")] or hiding
        tests = (named_test(fight, each, "infiltrate", Purpose.ATTACK) for each in able)
        return max(tests, key=lambda each: each.needed).plus(modifier("gm", value=self.modifier))

    def watch(self, fight: Fight, target: Fighter) -> Test | None:
        if target.has(*DOWN):
            return None
        distracted = not self.alert and not target.stats.bonus["undistracted"]
        return skill_test(fight, target, "perceive", Purpose.DEFENSE).plus(
            *((modifier("distracted"), *from_gear(target, "distracted")) if distracted else ()),
            *from_gear(target, "surprise"),
            modifier("gm", value=self.defense_modifier),
        )

    def plans(self, fight: Fight) -> list[Plan]:
        targets = self.find_targets(fight)
        stealth = self.stealth(fight)
        return [Plan(each.name, stealth, self.watch(fight, each), shares=self.targets[0]) for each in targets]

    def run(self, scene: Scene) -> None:
        plans = self.plans(scene.fight)
        scene.declared += 1
        scene.emit(Declared(self.do, self.stealth(scene.fight).who, self.targets))
        for plan in plans:
            scene.turn_to(plan.target)
            surprised = roll_plan(scene, plan, by_surprise).won
            fighter = scene[plan.target].but(ambushed=True)
            scene.update(fighter.gaining(Condition.SURPRISED).settled() if surprised else fighter)
            if surprised:
                trigger(Occasion(scene, plan.target), Moment.SURPRISED)
        scene.turn_to("")
        scene.emit(notes.AmbushRules(""))
        scene.fight = but(scene.fight, surprise_turn=scene.fight.turn)
        roll_initiative(scene, [each for each in scene.fight.fighters if each.status.initiative_roll is None], {})
        open_turn(scene)


def by_surprise(result: Contest) -> Stake:
    return Stake(result.won, Prospect.SURPRISE if result.won else Prospect.SPOTTED)
