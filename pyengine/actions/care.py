"""Stabilizing, waking and healing."""

from dataclasses import dataclass

from pyengine.actions.step import Aimed, AimedDeed
from pyengine.book.weapons import skill_rating
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import flag, key
from pyengine.rules.defense import Plan
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import PARAMEDIC, check, skill_test
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Declared, Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, tally


@dataclass(frozen=True, kw_only=True)
class Stabilize(AimedDeed):
    skill: int | None = key(skill_rating, None)
    meds: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)

    def medic(self, fight: Fight) -> Fighter:
        """A skill that the step gives stays on the fighter."""
        medic = self.actor(fight)
        return medic if self.skill is None else medic.but(skills=medic.skills | {PARAMEDIC: self.skill})

    def plans(self, fight: Fight) -> list[Plan]:
        medic = self.medic(fight)
        (patient,) = self.find_targets(fight)
        if not patient.has("bleeding"):
            raise Forbidden(f"{patient.name} is not bleeding, so there is nothing to stabilize.")
        own = modifier("meds", self.meds), modifier("gm", value=self.modifier)
        return [Plan(patient.name, skill_test(fight, medic, PARAMEDIC, "stabilize").plus(*own), None)]

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        assert plan.acting
        scene.update(self.medic(scene.fight))
        self.begin(scene)
        scene.turn_to(plan.target)
        stable = passes(scene, plan.acting)
        scene.emit(Verdict(stable))
        if stable:
            scene.update(scene[plan.target].losing("bleeding"))


@dataclass(frozen=True, kw_only=True)
class Wake(Aimed):
    stimulant: bool = key(flag, False)

    def test(self, fight: Fight) -> Test | None:
        (sleeper,) = self.find_targets(fight)
        if not sleeper.has("unconscious"):
            raise Forbidden(f"{sleeper.name} is not unconscious.")
        if sleeper.damage >= sleeper.stats.durability:
            raise Forbidden(f"{sleeper.name} cannot wake until their damage is below their Durability.")
        return None if self.stimulant else check(fight, sleeper, "int", "wake").plus(modifier("shaken-awake"))

    def plans(self, fight: Fight) -> list[Plan]:
        test = self.test(fight)
        return [Plan(self.targets[0], test, None)] if test else []

    def run(self, scene: Scene) -> None:
        test, name = self.test(scene.fight), self.targets[0]
        scene.emit(Declared(self.do, targets=self.targets, options=("stimulant" if self.stimulant else "shaken",)))
        scene.turn_to(name)
        awake = test is None or passes(scene, test)
        scene.emit(Verdict(awake))
        if awake:
            scene.update(scene[name].losing("unconscious"))


@dataclass(frozen=True, kw_only=True)
class Heal(Aimed):
    one_target = False

    damage: int = key(tally, 0)
    wounds: int = key(tally, 0)

    def run(self, scene: Scene) -> None:
        patients = self.find_targets(scene.fight)
        if not self.damage and not self.wounds:
            raise InputError("must be above 0, unless wounds are healed", "damage")
        scene.emit(Declared(self.do, targets=self.targets))
        for before in patients:
            if before.has("dead"):
                raise Forbidden(f"{before.name} is dead, and past healing.")
            after = before.but(damage=max(0, before.damage - self.damage), wounds=max(0, before.wounds - self.wounds))
            scene.note("healed", before.name, damage=before.damage - after.damage, wounds=before.wounds - after.wounds)
            if after.has("bleeding") and (after.damage < after.stats.durability or not after.wounds):
                after = after.losing("bleeding")
                scene.note("wears-off", before.name, condition="bleeding")
            scene.update(after)
