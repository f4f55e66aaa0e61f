"""Tests that the GM calls for: any skill or check, and stress."""

from dataclasses import dataclass

from pyengine.actions.step import Aimed, Group
from pyengine.book.catalogue import SKILLS
from pyengine.book.dice import half
from pyengine.book.stress import HALF, StressValue, on_success, stress_value
from pyengine.book.weapons import skill_name
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, one_of, shown, suggestion, whole
from pyengine.rules import senses, stress
from pyengine.rules.lasting import use_next_action
from pyengine.rules.moving import hurry
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import by_grade, passes, roll_check
from pyengine.rules.target_numbers import (
    MENTAL,
    against_fear,
    aptitude_of,
    check,
    from_gear,
    hindrances,
    skill_label,
    skill_test,
)
from pyengine.rules.unknowns import check_tests
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.events import Declared, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter

CHECKS = {f"{aptitude}-check": aptitude for aptitude in ("som", "ref", "wil", "int", "cog", "sav")}


SOCIAL = ("deceive", "kinesics", "persuade", "provoke")
MOST_HELPERS = 3
helper_count = whole(0, MOST_FIGHTERS)


def teamwork(helpers: int) -> Modifier:
    return modifier("teamwork", min(helpers, MOST_HELPERS))


def test_name(skill: str) -> str:
    return f"{CHECKS[skill].upper()} check" if skill in CHECKS else skill_label(skill)


def named_test(fight: Fight, fighter: Fighter, skill: str, purpose: Purpose, given_as: str = "skill") -> Test:
    """A check, or a skill test. What hampers a fighter's body counts on a physical skill."""
    if skill in CHECKS:
        return check(fight, fighter, CHECKS[skill], purpose)
    if not aptitude_of(skill) and skill not in fighter.sheet.skills:
        known = [*CHECKS, *(each for each in SKILLS if not each.endswith(":")), *fighter.sheet.skills]
        raise InputError(f"cannot be {shown(skill)}.{suggestion(skill, known)}", given_as)
    test = skill_test(fight, fighter, skill, purpose)
    if skill in SOCIAL:
        return test.plus(*from_gear(fighter, "social"))
    if skill.startswith("know"):
        return test.plus(*from_gear(fighter, "know"))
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
    helpers: int = key(helper_count, 0)
    # For Perceive.
    sense: str | None = key(one_of(senses.SENSES), None)

    def test_of(self, fight: Fight, fighter: Fighter) -> Test | None:
        if self.sense and self.skill != "perceive":
            raise InputError("is only for a Perceive test", "sense")
        test = named_test(fight, fighter, self.skill, Purpose.TEST).plus(teamwork(self.helpers))
        if test.aptitude not in MENTAL and self.skill not in (*CHECKS, "fray"):
            test = test.plus(hurry(fight, fighter))
        if self.skill == "infiltrate":
            return test.plus(senses.camouflage(fighter))
        if not self.sense:
            return test
        if senses.is_lost(fight, fighter, self.sense):
            return None
        # Deafness weighs only on a test that names no sense.
        test = test.without("deafened")
        return test.plus(*senses.by_sense(fight, fighter, self.sense))

    def run(self, scene: Scene) -> None:
        plans = self.plans(scene.fight)
        check_tests(plan.acting for plan in plans)
        scene.emit(Declared, self.do, targets=self.targets, weapon=test_name(self.skill))
        for plan in plans:
            scene.turn_to(plan.target)
            if plan.acting is None:
                scene.emit(Verdict, won=False)
                dead = scene[plan.target].has(Condition.DEAD)
                if dead:
                    scene.emit(notes.PastIt, plan.target)
                else:
                    scene.emit(notes.LacksSense, plan.target, str(self.sense))
                continue
            use_next_action(scene, plan.target)
            roll = roll_check(scene, plan.acting, by_grade)
            scene.emit(Verdict, roll.success, roll.critical and roll.success, roll.superiors if roll.success else 0)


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
        fear = against_fear(fight, fighter) if self.fear else ()
        return (
            check(fight, fighter, "wil", Purpose.TEST).without("next-action").plus(*from_gear(fighter, "stress"), *fear)
        )

    @property
    def value_in_force(self) -> StressValue:
        return self.value if self.on_success is None else but(self.value, on_success=self.on_success)

    def amount(self, scene: Scene, who: str, *, coped: bool) -> int:
        anyway = self.value_in_force.on_success
        if coped and anyway != HALF:
            return int(anyway)
        total = stress.roll_stress(scene, who, self.value.dice)
        return half(total) if coped else total

    def run(self, scene: Scene) -> None:
        plans = self.plans(scene.fight)
        check_tests(plan.acting for plan in plans)
        value = f"SV {self.value_in_force}".replace("-", "−")
        scene.emit(Declared, self.do, targets=self.targets, weapon=self.source or "", options=(value,))
        for plan in plans:
            scene.turn_to(plan.target)
            coped = plan.acting is None or passes(scene, plan.acting)
            scene.emit(Verdict, coped)
            if plan.acting is None:
                dead = scene[plan.target].has(Condition.DEAD)
                scene.emit(notes.PastIt if dead else notes.ImmuneToStress, plan.target)
            elif amount := self.amount(scene, plan.target, coped=coped):
                stress.suffer(scene, plan.target, amount)
