"""Stabilizing, waking and healing."""

from dataclasses import dataclass

from pyengine.actions.step import Aimed, AimedDeed, Cost, Group
from pyengine.book.catalogue import MODIFIERS
from pyengine.book.weapons import skill_rating
from pyengine.errors import Forbidden, InputError, Refusal, forbid
from pyengine.parsing.reading import flag, key
from pyengine.rules import moving, places, recovery, refusals
from pyengine.rules.breathing import is_blacked_out
from pyengine.rules.damage import added, roll_parts
from pyengine.rules.harm import healed, inflict
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import by_grade, passes, roll_check
from pyengine.rules.target_numbers import PARAMEDIC, check, from_gear, skill_test, wound_modifier
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.events import Declared, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import LARGEST_TALLY, tally

# And as many again for each wound.
FIRST_AID_MINUTES = 10


def trying_again(patient: Fighter, condition: Condition) -> Modifier:
    return modifier("trying-again", patient.status.failed_aid.get(condition, 0))


def treat(scene: Scene, who: str, condition: Condition, test: Test | None) -> None:
    """End the condition if the test, where there is one, succeeds. A failure makes the next try harder."""
    cured = test is None or passes(scene, test)
    scene.emit(Verdict, cured)
    patient = scene[who]
    failures = min(patient.status.failed_aid.get(condition, 0) + 1, LARGEST_TALLY)
    failed = patient.but(failed_aid=patient.status.failed_aid | {condition: failures})
    scene.update(patient.losing(condition) if cured else failed)


@dataclass(frozen=True, kw_only=True)
class Stabilize(AimedDeed):
    skill: int | None = key(skill_rating, None)
    meds: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return any(each.has(Condition.BLEEDING) and each is not fighter for each in fight.fighters)

    def medic(self, fight: Fight) -> Fighter:
        """A skill that the step gives stays on the fighter."""
        medic = self.actor(fight)
        return medic if self.skill is None else medic.with_sheet(skills=medic.sheet.skills | {PARAMEDIC: self.skill})

    def meters_to_go(self, fight: Fight) -> int:
        return places.gap(fight[self.by], self.find_targets(fight)[0])

    def plans(self, fight: Fight) -> list[Plan]:
        medic = self.medic(fight)
        (patient,) = self.find_targets(fight)
        if not patient.has(Condition.BLEEDING):
            raise Forbidden(refusals.NotBleeding(patient.name))
        moving.check_reach(fight, medic, self.meters_to_go(fight))
        own = (
            modifier("meds", self.meds),
            modifier("patient-wounds", value=wound_modifier(patient)),
            *from_gear(patient, "patient"),
            trying_again(patient, Condition.BLEEDING),
            moving.hurry(fight, medic, self.meters_to_go(fight)),
            modifier("gm", value=self.modifier),
        )
        return [Plan(patient.name, skill_test(fight, medic, PARAMEDIC, Purpose.STABILIZE).plus(*own), None)]

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        assert plan.acting
        scene.update(self.medic(scene.fight))
        self.begin(scene)
        moving.step_up(scene, self.by, plan.target)
        scene.turn_to(plan.target)
        treat(scene, plan.target, Condition.BLEEDING, plan.acting)


def heal(scene: Scene, who: str, damage: int, wounds: int) -> None:
    before, after = scene[who], healed(scene[who], damage, wounds)
    scene.emit(
        notes.Healed, who, before.status.damage - after.status.damage, before.status.wounds - after.status.wounds
    )
    if before.has(Condition.BLEEDING) and not after.has(Condition.BLEEDING):
        scene.emit(notes.WearsOff, who, Condition.BLEEDING)
    scene.update(after)


def needs_care(fighter: Fighter) -> bool:
    return bool(fighter.status.damage or fighter.status.wounds) and not fighter.has(Condition.DEAD)


def needs_first_aid(fighter: Fighter) -> bool:
    return needs_care(fighter) and fighter.stats.biomorph and any(recovery.untreated(fighter))


@dataclass(frozen=True, kw_only=True)
class FirstAid(Stabilize):
    """Ten minutes and more with a medical kit, so it is for after the fight. The medic may be their own patient."""

    cost = Cost.FREE

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.out and any(map(needs_first_aid, fight.fighters))

    def meters_to_go(self, fight: Fight) -> int:
        return 0

    def plans(self, fight: Fight) -> list[Plan]:
        medic = self.medic(fight)
        (patient,) = Aimed.find_targets(self, fight)
        if not needs_care(patient):
            raise Forbidden((refusals.PastHealing if patient.has(Condition.DEAD) else refusals.Unhurt)(patient.name))
        if not patient.stats.biomorph:
            raise Forbidden(refusals.NeedsRepair(patient.name))
        if not needs_first_aid(patient):
            raise Forbidden(refusals.TreatedAlready(patient.name))
        if self.meds:
            raise InputError("help only to stabilize someone, and not with first aid", "meds")
        own = *from_gear(patient, "patient"), modifier("gm", value=self.modifier)
        return [Plan(patient.name, skill_test(fight, medic, PARAMEDIC, Purpose.STABILIZE).plus(*own), None)]

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        scene.update(self.medic(scene.fight))
        self.begin(scene)
        scene.emit(notes.FirstAidTime, plan.target, FIRST_AID_MINUTES * (1 + scene[plan.target].status.wounds))
        self.give(scene, plan)

    def give(self, scene: Scene, plan: Plan) -> None:
        """It helps only what is new since the last try, and that is then past it too."""
        assert plan.acting
        patient, (damage, wounds) = plan.target, recovery.untreated(scene[plan.target])
        scene.turn_to(patient)
        roll = roll_check(scene, plan.acting, by_grade)
        scene.emit(Verdict, roll.success, superiors=roll.superiors if roll.success else 0)
        if roll.success:
            superiors = roll.counted(scene.fight.settings.critical_counts_as_superior)
            dice = MODIFIERS["first-aid"].dice + MODIFIERS["superior"].dice * superiors
            heal(scene, patient, min(damage, scene.throw(Purpose.HEALING, self.by, dice).total), min(wounds, 1))
        elif roll.critical:
            parts = (added("first-aid", label="Botched first aid"),)
            inflict(scene, patient, parts[0].label, [roll_parts(scene, Purpose.DAMAGE, self.by, parts)], parts)
        scene.update(recovery.treated(scene[patient]))


@dataclass(frozen=True, kw_only=True)
class Wake(Aimed):
    group = Group.BODY

    stimulant: bool = key(flag, False)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.has(Condition.UNCONSCIOUS))

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        if is_blacked_out(fighter):
            return refusals.CannotBreathe(fighter.name)
        return refusals.TooHurtToWake(fighter.name) if fighter.collapse(fighter.status.damage) else None

    def test(self, fight: Fight) -> Test | None:
        (sleeper,) = self.find_targets(fight)
        if not sleeper.has(Condition.UNCONSCIOUS):
            raise Forbidden(refusals.NotUnconscious(sleeper.name))
        forbid(self.barred(fight, sleeper))
        if self.stimulant and not sleeper.stats.biomorph:
            raise Forbidden(refusals.NoStimulant(sleeper.name))
        return (
            None
            if self.stimulant
            else check(fight, sleeper, "int", Purpose.WAKE).plus(
                modifier("shaken-awake"), trying_again(sleeper, Condition.UNCONSCIOUS)
            )
        )

    def plans(self, fight: Fight) -> list[Plan]:
        test = self.test(fight)
        return [Plan(self.targets[0], test, None)] if test else []

    def run(self, scene: Scene) -> None:
        test, name = self.test(scene.fight), self.targets[0]
        scene.emit(Declared, self.do, targets=self.targets, options=("stimulant" if self.stimulant else "shaken",))
        scene.turn_to(name)
        treat(scene, name, Condition.UNCONSCIOUS, test)


@dataclass(frozen=True, kw_only=True)
class Heal(Aimed):
    group = Group.BODY
    one_target = False

    damage: int = key(tally, 0)
    wounds: int = key(tally, 0)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return needs_care(fighter)

    def run(self, scene: Scene) -> None:
        patients = self.find_targets(scene.fight)
        if not self.damage and not self.wounds:
            raise InputError("must be above 0, unless wounds are healed", "damage")
        scene.emit(Declared, self.do, targets=self.targets)
        for before in patients:
            if before.has(Condition.DEAD):
                raise Forbidden(refusals.PastHealing(before.name))
            heal(scene, before.name, self.damage, self.wounds)
