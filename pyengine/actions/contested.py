"""The one pipeline that every contested action goes through: a blow, a grapple, a shot, a blast, a hold, an escape.

The action is declared once. Then, for each target in turn:

1. `plan` works out both target numbers and the damage dice;
2. the test is rolled, giving a `Contest`;
3. `outcome` says what that result comes to, as an `Outcome`;
4. the outcome's damage is rolled, giving an `Impact`;
5. the outcome lands.

An action supplies stages 1 and 3, and never overrides `run`. `odds/endings.py` walks the same five stages, counting the
dice at 2 and 4 instead of rolling them. So a new subclass has exact odds with no code there.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

from pyengine.actions.step import AimedDeed, Deed
from pyengine.book.power_table import POWERS, Moment, Power
from pyengine.book.weapons import AREA_TRAITS, UNARMED, Weapon
from pyengine.errors import Forbidden, Refusal
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, list_of, one_of
from pyengine.rules import pools, refusals
from pyengine.rules.defense import chosen_defense, defenseless
from pyengine.rules.outcomes import Outcome, roll_impact
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, by_damage, roll_plan
from pyengine.rules.target_numbers import from_gear, hard_to_hit
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime import notes
from pyengine.runtime.checks import (
    Beats,
    Modifier,
    Test,
    catches,
    catches_unless_dodged,
    hits_unless_dodged,
    modifier,
    wins,
)
from pyengine.runtime.events import Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


class Setting(NamedTuple):
    """What an action starts from, once nothing has been found to forbid it."""

    # With the weapon drawn and a hold let go, if they had to be.
    fight: Fight
    weapon: Weapon
    targets: list[Fighter]


@dataclass(frozen=True, kw_only=True)
class Contested(Deed):
    has_options = True

    def opponents(self, fight: Fight) -> list[Fighter]:
        """Whom the action is against."""
        raise NotImplementedError

    def armed(self, fight: Fight) -> tuple[Fight, Weapon]:
        """The fight with the action's melee weapon in the actor's hand, and that weapon."""
        return fight, UNARMED

    def check(self, fight: Fight, target: Fighter, weapon: Weapon) -> None:
        """Raise if the rules forbid the action against this target. It is asked once, before any roll."""

    def commit(self, scene: Scene, setting: Setting) -> None:
        """Announce the action and pay for it. This happens once, whatever the number of targets."""
        self.begin(scene)

    def plan(self, fight: Fight, target: Fighter, weapon: Weapon) -> Plan:
        raise NotImplementedError

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        """What a result comes to. It may put a choice to the table, but it changes nobody."""
        raise NotImplementedError

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        """How good a result is for the actor. A pool point is offered only where it would raise this."""
        return by_damage(result)

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        """None where it turns out that there is nothing to contest."""
        return roll_plan(scene, plan, partial(self.stake, scene.fight, plan))

    def as_declared(self, fight: Fight) -> Self:
        """The step that goes on from here. One whose targets are all struck at once keeps the fight as it stood."""
        return self

    def again(self, fight: Fight, weapon: Weapon) -> Self:
        """The step that repeats this one on a later turn, given what it has left of its weapon."""
        return self

    def setting(self, fight: Fight) -> Setting:
        # Nobody acts when a trap goes off.
        if self.by and self.actor(fight) and self.lets_go_of(fight):
            fight = fight.with_fighter(fight[self.by].letting_go())
        fight, weapon = self.armed(fight)
        targets = self.opponents(fight)
        for target in targets:
            self.check(fight, target, weapon)
        return Setting(fight, weapon, targets)

    def plans(self, fight: Fight) -> list[Plan]:
        fight, weapon, targets = self.setting(fight)
        return [self.plan(fight, target, weapon) for target in targets]

    def declare(self, scene: Scene) -> tuple[Self, list[str]]:
        """Take the action up to its first roll. Returns the step to go on with, and the names of its targets."""
        setting = self.setting(scene.fight)
        # A later target's plan may be refused too, and that must come before any die is rolled.
        for target in setting.targets[1:]:
            self.plan(setting.fight, target, setting.weapon)
        scene.weapon = setting.weapon
        scene.declared += 1
        self.commit(scene, setting)
        return self.as_declared(setting.fight), [target.name for target in setting.targets]

    def run(self, scene: Scene) -> None:
        step, targets = self.declare(scene)
        for target in targets:
            scene.turn_to(target)
            if scene.weapon is None:
                scene.emit(notes.NoWeaponLeft(self.by, target))
                scene.emit(Verdict(won=False))
                continue
            plan = step.plan(scene.fight, scene[target], scene.weapon)
            if result := step.roll(scene, plan):
                outcome = step.outcome(scene, plan, result)
                outcome.land(scene, roll_impact(scene, outcome))
            else:
                scene.emit(notes.OutOfReach(target))


@dataclass(frozen=True, kw_only=True)
class AtOnce(Contested):
    """A contested action that strikes all its targets at once, so what it does to one changes no other's plan."""

    declared_in: Fight | None = field(default=None, compare=False, repr=False)

    def as_declared(self, fight: Fight) -> Self:
        return but(self, declared_in=fight)

    def again(self, fight: Fight, weapon: Weapon) -> Self:
        return but(self, declared_in=None)

    def plan_at(self, fight: Fight, target: Fighter) -> Plan:
        raise NotImplementedError

    def plan(self, fight: Fight, target: Fighter, weapon: Weapon) -> Plan:
        fight = self.declared_in or fight
        return self.plan_at(fight, fight[target.name])


def defended(
    fight: Fight, by: Fighter | None, target: Fighter, defenses: dict[str, Test], declared: str | None
) -> Plan:
    """The resisting half of a plan: the defense that the target has declared, or else their best."""
    defense = chosen_defense(fight, target, defenses, declared)
    undefended = defenseless(target, by)
    return Plan(target.name, None, defenses.get(defense), undefended=undefended, defenses=defenses, defense=defense)


def how_it_hits(fight: Fight, traits: Collection[str]) -> Beats:
    """For an attack at a target. One that is at a place has `how_it_catches`."""
    return wins if fight.settings.area_dodge_is_opposed or AREA_TRAITS.isdisjoint(traits) else hits_unless_dodged


def how_it_catches(fight: Fight) -> Beats:
    return catches if fight.settings.area_dodge_is_opposed else catches_unless_dodged


def with_modifiers(defenses: dict[str, Test], *modifiers: Modifier) -> dict[str, Test]:
    return {skill: test.plus(*modifiers) for skill, test in defenses.items()}


@dataclass(frozen=True, kw_only=True)
class Assault(AimedDeed, Contested):
    """A contested action whose targets are chosen freely, and who may defend against it."""

    perceived: bool = key(flag, False)
    # The attacker's powers that are options of an attack.
    powers: tuple[str, ...] = key(list_of(one_of(POWERS)), ())
    specialized: bool = key(flag, False)
    defense_specialized: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        alone = refusals.NobodyElse(fighter.name) if len(fight.fighters) == 1 else None
        return super().barred(fight, fighter) or alone

    def opponents(self, fight: Fight) -> list[Fighter]:
        return self.find_targets(fight)

    def options_taken(self, fight: Fight, does: str) -> list[Power]:
        return [
            each
            for each in fight[self.by].stats.powers.get(Moment.OPTION, ())
            if each.id in self.powers and each.does == does
        ]

    def check_powers(self, fight: Fight, arm: str, traits: Collection[str]) -> None:
        """`traits` are those of the weapon named `arm`, with `melee` for a melee weapon."""
        own = {each.id: each for each in fight[self.by].stats.powers.get(Moment.OPTION, ())}
        for name in self.powers:
            if name not in own:
                raise Forbidden(refusals.LacksPower(self.by, POWERS[name][0].name))
            if own[name].needs not in traits:
                raise Forbidden(refusals.PowerDoesNotFit(self.by, arm, own[name].name))
            if own[name].cost and not pools.source(fight[self.by], (own[name].cost,)):
                raise Forbidden(refusals.NoPointLeft(self.by, (own[name].cost,)))

    def pay_for_powers(self, scene: Scene) -> None:
        for power in scene[self.by].stats.powers.get(Moment.OPTION, ()):
            if power.id in self.powers and power.cost:
                scene.emit(notes.Buys(self.by, pools.pay(scene, self.by, (power.cost,)), "power", power.name))
        trigger(Occasion(scene, self.by), Moment.ATTACKING)

    def added_traits(self, fight: Fight) -> tuple[str, ...]:
        return tuple(each.value for each in self.options_taken(fight, "add-trait")) if self.powers else ()

    def opposed_by(
        self,
        fight: Fight,
        attack: Test,
        target: Fighter,
        defenses: dict[str, Test],
        declared: Any,
        traits: Collection[str] = (),
    ) -> Plan:
        """The plan of an attack against one of these defenses. `declared` is one for all targets, or one for each."""
        attacker, repellent = fight[self.by], from_gear(target, "liquids") if "liquid" in traits else []
        own = modifier("specialization", self.defense_specialized), modifier("gm", value=self.defense_modifier)
        way = self.part_for(target.name, declared, "defense")
        plan = defended(fight, attacker, target, with_modifiers(defenses, *repellent, *own), way)
        # A target who is hidden for two reasons is no harder to hit than for one.
        shields = (each for each in hard_to_hit(attacker, target, traits) if each not in attack.modifiers)
        unseen = attacker.has(Condition.BLINDED) or target.stats.bonus["unseen"]
        unseen = bool(unseen) and not self.perceived
        return but(plan, acting=attack.plus(*shields), unseen=unseen, beats=how_it_hits(fight, traits))
