"""Opposed tests that are no attack: any skill against any other, and the five uses of Provoke."""

from dataclasses import dataclass

from pyengine.actions.contested import Contested
from pyengine.actions.gm.tests import CHECKS, SOCIAL, helper_count, named_test, teamwork, test_name
from pyengine.actions.step import AimedDeed, Cost, cannot_think
from pyengine.book.effects import begun
from pyengine.book.weapons import skill_name
from pyengine.errors import Forbidden, Refusal
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, one_of
from pyengine.rules import lasting, refusals
from pyengine.rules.lasting import use_next_action
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, by_margin, by_winning
from pyengine.rules.senses import camouflage
from pyengine.rules.target_numbers import against_fear, can_use, from_gear
from pyengine.runtime import notes
from pyengine.runtime.checks import NO_MODIFIER, Modifier, Test, modifier
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import OUT
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# What the book opposes a skill with, where that is not the same skill.
OPPOSED_BY = {
    "deceive": "kinesics",
    "kinesics": "deceive",
    "persuade": "sav-check",
    "provoke": "wil-check",
    "psi": "wil-check",
    "infiltrate": "perceive",
    "perceive": "infiltrate",
}
SWAYING = ("persuade", "provoke")
# The effect that each use of Provoke leaves.
PROVOCATIONS = {
    "intimidate": "intimidated",
    "taunt": "taunted",
    "fluster": "flustered",
    "calm": "calmed",
    "inspire": "inspired",
}


def empathy(fighter: Fighter, other: Fighter) -> Modifier:
    scans = (each for each in other.status.effects if each.id == "empathic-scan" and each.against == fighter.name)
    return modifier("empathy", max((each.level for each in scans), default=0))


def as_smelled(fight: Fight, fighter: Fighter, target: Fighter, test: Test) -> Test:
    """Without whatever works by scent, unless the target can smell it."""
    sealed = fighter.stats.sealed or target.stats.sealed
    if fight.environment == "normal" and target.stats.biomorph and not sealed:
        return test
    scents = {item.name for item, _ in fighter.stats.items if "scent" in item.effects}
    return test.with_modifiers(tuple(each for each in test.modifiers if each.label not in scents))


@dataclass(frozen=True, kw_only=True)
class Opposing(AimedDeed, Contested):
    helpers: int = key(helper_count, 0)
    specialized: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return cannot_think(fighter)

    @property
    def skills(self) -> tuple[str, str]:
        """The actor's, and what it is against."""
        raise NotImplementedError

    def opponents(self, fight: Fight) -> list[Fighter]:
        (target,) = self.find_targets(fight)
        if target.sheet.object:
            raise Forbidden(refusals.IsAnObject(target.name))
        return [target]

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        fighter, (mine, theirs) = fight[self.by], self.skills
        acting = named_test(fight, fighter, mine, Purpose.ATTACK).plus(
            teamwork(self.helpers),
            camouflage(fighter, target) if mine == "infiltrate" else NO_MODIFIER,
            *(from_gear(fighter, "allure") if mine in SWAYING else ()),
            empathy(fighter, target) if mine in SOCIAL else NO_MODIFIER,
            modifier("specialization", self.specialized),
            modifier("gm", value=self.modifier),
        )
        resisting = named_test(fight, target, theirs, Purpose.DEFENSE, "against").plus(
            camouflage(target, fighter) if theirs == "infiltrate" else NO_MODIFIER,
            empathy(target, fighter) if theirs in SOCIAL else NO_MODIFIER,
            *(from_gear(target, "swayed") if mine in SWAYING and theirs in CHECKS else ()),
            *(from_gear(target, "psi_defense") if mine == "psi" else ()),
            modifier("gm", value=self.defense_modifier),
        )
        out = target.has(*OUT)
        return Plan(target.name, as_smelled(fight, fighter, target, acting), None if out else resisting, undefended=out)

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        return by_margin(result)


class Deadlocked(Outcome):
    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.emit(notes.Deadlock, self.target)


@dataclass(frozen=True, kw_only=True)
class Oppose(Opposing):
    """What it takes of the turn, and what a win does, are the GM's to say."""

    cost = Cost.FREE

    skill: str = key(skill_name)
    against: str | None = key(skill_name, None)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        """The form of any test leads here."""
        return False

    @classmethod
    def unable(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        """As with any test that the GM calls for, only being out rules it out."""
        return cannot_think(fighter) if fighter.out or fighter.sheet.object else None

    @property
    def skills(self) -> tuple[str, str]:
        return self.skill, self.against or OPPOSED_BY.get(self.skill, self.skill)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        """The other roll tells a loss from a deadlock."""
        return but(super().plan(fight, target), both_roll=True)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        self.begin(scene, " against ".join(map(test_name, self.skills)))
        use_next_action(scene, self.by)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        deadlock = not result.won and result.against and not result.against.success
        return (Deadlocked if deadlock else Outcome)(by=self.by, target=plan.target)


@dataclass(frozen=True, kw_only=True)
class Provoked(Outcome):
    effect: str
    times: int

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        effect = begun(self.effect, scene.fight.turn)
        lasting.affect(scene, self.target, but(effect, modifier=effect.modifier * self.times, against=self.by))


@dataclass(frozen=True, kw_only=True)
class Provoke(Opposing):
    how: str = key(one_of(PROVOCATIONS))
    # For an ally who is glad to be inspired or calmed.
    willing: bool = key(flag, False)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return can_use(fighter, "provoke")

    @property
    def skills(self) -> tuple[str, str]:
        return "provoke", "wil-check"

    def check(self, fight: Fight, plan: Plan) -> None:
        if plan.undefended:
            raise Forbidden(refusals.PastProvoking(plan.target, plan.undefended))

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        plan, fighter = super().plan(fight, target), fight[self.by]
        assert plan.acting
        if self.how in ("intimidate", "taunt") and (menace := from_gear(fighter, "menace")):
            # What makes them menacing is a hindrance only on their other social tests.
            others = (each for each in plan.acting.modifiers if each.label not in {it.label for it in menace})
            plan.acting = as_smelled(fight, fighter, target, plan.acting.with_modifiers((*others, *menace)))
        steadied = {
            "intimidate": against_fear(fight, target),
            **dict.fromkeys(("taunt", "fluster"), from_gear(target, "rattled")),
        }
        plan.resisting = (
            None if self.willing or not plan.resisting else plan.resisting.plus(*steadied.get(self.how, ()))
        )
        return plan

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        self.begin(scene, self.how)

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        return by_margin(result) if self.how == "fluster" else by_winning(result)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if not result.won:
            return Outcome(by=self.by, target=plan.target)
        times = 1 + result.superiors if self.how == "fluster" else 1
        return Provoked(by=self.by, target=plan.target, effect=PROVOCATIONS[self.how], times=times)
