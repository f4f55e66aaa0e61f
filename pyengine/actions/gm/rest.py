"""Hours or days of rest, as one step: first aid, repairs, healing by the hour, and a recharge.

Time passes for everyone, and only the targets recover. Afterwards the turns are numbered from 1 again.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Self

from pyengine.actions.breaking_off import WAYS_OUT
from pyengine.actions.care import FirstAid, needs_care, needs_first_aid
from pyengine.actions.gm.time import pass_time
from pyengine.actions.pools import Recharge, missing_points, short_recharges
from pyengine.actions.step import Step, cannot_think, names
from pyengine.book.catalogue import DRUG_ROWS
from pyengine.book.effects import EFFECTS, TURNS_AN_HOUR, begun
from pyengine.errors import InputError, forbid
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import amount, flag, key, label, one_of
from pyengine.parsing.spelling import Spellings
from pyengine.rules import drugs, infection, lasting, recovery
from pyengine.rules.breathing import catch_breath, is_blacked_out
from pyengine.rules.damage import own_dice, roll_parts
from pyengine.rules.harm import healed
from pyengine.rules.rolling import passes
from pyengine.rules.target_numbers import skill_test
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier
from pyengine.runtime.events import Declared
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import FRESH

ROBOTICS = "hardware:robotics"
# By kind of care: what it is for a biomorph, and for a shell. All but the vat are doses.
CARE = {
    "none": (None, None),
    "meds": ("meds", None),
    "fixers": (None, "fixers"),
    "spray": ("healing-spray", "repair-spray"),
    "vat": ("vat", "vat"),
}
# How many times as long healing takes.
COMFORTS = {"decent": 1, "poor": 2, "harsh": 3}
# The hours of a long recharge: with circadian regulation, as a rule, and for a biomorph without biomods.
SLEEP = (2, 4, 8)
SHORT_RECHARGE_MINUTES = 10
# Of one repair, in one rest.
MOST_TRIES = 3


def afresh(fight: Fight) -> Fight:
    """At turn 1, with no order and nobody in melee."""
    back = fight.turn - 1

    def anew(fighter: Fighter) -> Fighter:
        status = but(fighter.status.renumbered(back), initiative_roll=None, ambushed=False, struck=FRESH.struck)
        return fighter.with_status(status)

    return but(
        fight,
        fighters=tuple(map(anew, fight.fighters)),
        turn=1,
        current=None,
        surprise_turn=None,
        last_attacks=FrozenMap(),
        clouds=tuple(but(each, until=max(1, each.until - back)) for each in fight.clouds),
        live_grenades=tuple(
            but(each, goes_off=each.goes_off and max(1, each.goes_off - back)) for each in fight.live_grenades
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Rest(Step):
    has_options = True

    # Without any, everyone.
    targets: tuple[str, ...] = key(names, ())
    # Without it, until all who can be are fit.
    hours: float | None = key(amount(0, recovery.LONGEST_REST), None)
    care: str = key(one_of(CARE), "none")
    # Whether a dose that runs out is followed by another.
    redose: bool = key(flag, False)
    comfort: str = key(one_of(COMFORTS), "decent")
    # Who gives first aid, and who repairs the shells that nothing else does.
    medic: str | None = key(label, None)
    mechanic: str | None = key(label, None)
    # Those who have biomods, though neither their morph nor their ware says so.
    biomods: tuple[str, ...] = key(names, ())
    # By default, the longest that there is time for.
    recharge: str | None = key(one_of(("long", "short", "none")), None)
    # Whether everyone first gets out of the vacuum or the water.
    in_air: bool = key(flag, False)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def addressed(self, fight: Fight) -> Self:
        name_of = Spellings(fight.places)
        medic, mechanic = (name and name_of(name) for name in (self.medic, self.mechanic))
        return but(super().addressed(fight), medic=medic, mechanic=mechanic, biomods=tuple(map(name_of, self.biomods)))

    def resting(self, fight: Fight) -> list[Fighter]:
        named = [fight.find(name, "targets") for name in dict.fromkeys(self.targets)] or fight.combatants
        return [each for each in named if not each.has(Condition.DEAD) and not each.sheet.unknown]

    def has_biomods(self, fighter: Fighter) -> bool:
        return fighter.stats.has("biomods") or fighter.name in self.biomods

    def care_for(self, fighter: Fighter) -> str | None:
        return CARE[self.care][not fighter.stats.biomorph] if needs_care(fighter) else None

    def regimen(self, fighter: Fighter) -> recovery.Regimen:
        care = self.care_for(fighter)
        endless = [care] if care and (self.redose or care not in DRUG_ROWS) else []
        return recovery.regimen(
            fighter, biomods=self.has_biomods(fighter), endless=endless, slower=COMFORTS[self.comfort]
        )

    def sleep_of(self, fighter: Fighter) -> int:
        if fighter.stats.has("circadian-regulation"):
            return SLEEP[0]
        return SLEEP[2] if fighter.stats.biomorph and not self.has_biomods(fighter) else SLEEP[1]

    def needs_mechanic(self, fighter: Fighter) -> bool:
        """A shell has one source of repair at a time, and any other is faster."""
        return needs_care(fighter) and not fighter.stats.biomorph and not self.regimen(fighter).care

    def helper(self, fight: Fight, role: str) -> Fighter | None:
        if not (name := getattr(self, role)):
            return None
        forbid(cannot_think(helper := fight.find(name, role)))
        return helper

    def prepare(self, scene: Scene) -> None:
        """All that comes before any time passes."""
        for name in self.biomods:
            scene.fight.find(name, "biomods")
        if self.in_air and scene.fight.environment != "normal":
            scene.fight = but(scene.fight, environment="normal")
            scene.emit(notes.ReachesAir, "")
        for sleeper in self.resting(scene.frozen()):
            if self.care == "vat":
                # Whoever goes into one alive comes out alive.
                scene.update(sleeper.losing(Condition.BLEEDING))
            for strain in (each for each in sleeper.status.effects if each.id == "sustaining"):
                lasting.end(scene, sleeper.name, strain)
        for name in scene.fight.places:
            scene.update(scene[name].letting_go())
            catch_breath(scene, name)
        medic = self.helper(scene.fight, "medic")
        for patient in filter(needs_first_aid, self.resting(scene.frozen())) if medic else ():
            aid = FirstAid(do="first-aid", by=str(self.medic), targets=(patient.name,))
            if not aid.unable(scene.fight, scene[aid.by]):
                aid.give(scene, aid.plans(scene.fight)[0])
        scene.turn_to("")
        for patient in self.resting(scene.frozen()):
            if (care := self.care_for(patient)) in DRUG_ROWS:
                drugs.take(scene, patient.name, begun(str(care), scene.fight.turn))

    def repair(self, scene: Scene, hours: int) -> dict[str, int]:
        """The mechanic takes the shells in turn. Returns the hour at which the work on each is done."""
        done, so_far = {}, 0
        for shell in filter(self.needs_mechanic, self.resting(scene.frozen())) if self.mechanic else ():
            for failures in range(MOST_TRIES):
                damage, wounds, taken = recovery.repairable(shell, hours - so_far)
                if not taken or (mechanic := scene[str(self.mechanic)]).out:
                    break
                test = skill_test(scene.fight, mechanic, ROBOTICS, Purpose.REPAIR)
                works = passes(scene, test.plus(modifier("trying-again", failures)))
                scene.emit(notes.Repairs, shell.name, mechanic.name, taken, works)
                done[shell.name] = so_far = so_far + taken
                if works:
                    scene.update(healed(scene[shell.name], damage, wounds))
                    break
        return done

    def heal(self, scene: Scene, regimens: Mapping[str, recovery.Regimen], hours: int) -> dict[str, int | None]:
        """Returns the hour at which each who was hurt is fit, or None."""
        hurt = [each.name for each in self.resting(scene.fight) if needs_care(each)]
        repaired, fit = self.repair(scene, hours), {}
        for name in hurt:
            roll = partial(roll_healing, scene, name)
            after, hour = recovery.convalesce(scene[name], regimens[name], hours, roll)
            scene.update(after)
            fit[name] = hour if hour is None else hour + repaired.get(name, 0)
        return fit

    def get_up(self, scene: Scene, who: str, hours: float) -> None:
        """Whoever is well enough comes to, and recharges."""
        fighter = scene[who]
        if not fighter.collapse(fighter.status.damage) and not is_blacked_out(fighter) and hours >= 1:
            scene.update(fighter.losing(Condition.UNCONSCIOUS, Condition.PRONE).settled())
        for effect in scene[who].status.effects:
            if effect.id in WAYS_OUT or (
                effect.id == "nerve-damage"
                and self.care == "vat"
                and effect.modifier >= int(hours) * EFFECTS["nerve-damage"].modifier
            ):
                lasting.end(scene, who, effect)
        may_be_long = hours >= self.sleep_of(fighter) and self.recharge in (None, "long")
        may_be_short = hours * 60 >= SHORT_RECHARGE_MINUTES and fighter.status.short_recharges < short_recharges(
            fighter
        )
        wanted = Recharge.applies(scene.fight, scene[who]) and self.recharge != "none"
        if wanted and (
            may_be_long or (may_be_short and (missing_points(fighter) or infection.is_due_a_recharge(fighter)))
        ):
            # Nobody is asked where each point goes.
            share = FrozenMap(missing_points(fighter))
            Recharge(do="recharge", by=who, length="long" if may_be_long else "short", share=share).restore(scene)

    def tell_of_recovery(self, scene: Scene, was: Fighter, fit_at: int | None) -> None:
        """With the hour at which they were fit, or else the hours that they still need."""
        now = scene[was.name]
        hours = recovery.hours_to_heal(now, self.regimen(now)) if fit_at is None else fit_at
        damage, wounds = now.status.damage, now.status.wounds
        gains = max(0, was.status.damage - damage), max(0, was.status.wounds - wounds)
        scene.emit(notes.Recovers, was.name, *gains, hours, damage, wounds)

    def run(self, scene: Scene) -> None:
        if self.hours == 0:
            raise InputError("must be above 0", "hours")
        before = self.resting(scene.frozen())
        self.helper(scene.fight, "mechanic")
        scene.emit(Declared, self.do, self.medic or "", tuple(each.name for each in before))
        scene.chores = True
        self.prepare(scene)
        regimens = {each.name: self.regimen(each) for each in self.resting(scene.fight)}
        # Whatever is still hurting someone does its worst in the first hour, so that comes before any healing.
        first = min(TURNS_AN_HOUR, ceil(TURNS_AN_HOUR * (self.hours or 1)))
        passed, turns, fit = pass_time(scene, first), first, dict[str, int | None]()
        if passed == first:
            fit = self.heal(scene, regimens, int(self.hours or recovery.LONGEST_REST))
            hours = self.hours or max([1, *filter(None, fit.values()), *map(self.sleep_of, before)])
            turns = ceil(TURNS_AN_HOUR * hours)
            passed += pass_time(scene, turns - first) if turns > first else 0
        scene.emit(notes.TimePasses, "", passed, cut_short=passed < turns)
        for was in (each for each in before if not scene[each.name].has(Condition.DEAD)):
            if was.name in fit:
                self.tell_of_recovery(scene, was, fit[was.name])
            self.get_up(scene, was.name, passed / TURNS_AN_HOUR)
        scene.chores = False
        scene.fight = afresh(scene.fight)


def roll_healing(scene: Scene, who: str, rate: recovery.Rate) -> int:
    return roll_parts(scene, Purpose.HEALING, who, (own_dice(rate.name, rate.dice),)).total
