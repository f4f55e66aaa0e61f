"""What a blow and a shot share: a target who may defend, and a plan that is made in two parts.

The *fixed part* depends only on the step, the two fighters' kits and the place. It is most of the work, so the step
keeps it, and a simulation that takes the same step a thousand times works it out once. It is built in a fight of two
bare kits, so it cannot come to depend on anything else. The rest is then added to it: wounds, conditions, holds,
cover and the like. A whole plan is kept too, for when both fighters are in the same shape again.
"""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from pyengine.actions.contested import Contested
from pyengine.actions.roles import Role
from pyengine.actions.step import AimedDeed
from pyengine.book.power_table import POWERS, Moment, Power
from pyengine.errors import Forbidden
from pyengine.parsing.reading import flag, key, list_of, one_of
from pyengine.rules import pools, refusals
from pyengine.rules.damage import Damage
from pyengine.rules.defense import defended
from pyengine.rules.outcomes import Outcome
from pyengine.rules.places import are_scattered
from pyengine.rules.plan import Plan
from pyengine.rules.target_numbers import as_they_are, attacking, from_gear, shields
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime import notes
from pyengine.runtime.checks import Beats, Modifier, Test, modifier
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOST_PLANS_KEPT = 100
Fixed = TypeVar("Fixed", bound="FixedPart")


@dataclass
class FixedPart:
    # None for an attack that needs no roll.
    attack: Test | None
    # Each defense that the target could have, and the one that they have declared.
    guards: dict[str, Test]
    defense: str | None
    damage: Damage | None
    beats: Beats
    # Whether the target is out of sight, even to an attacker who can see.
    hidden: bool
    # What each result has come to, where that depends on nothing else.
    outcomes: dict[Hashable, Outcome]


@dataclass(frozen=True, kw_only=True)
class Assault(AimedDeed, Contested):
    """A contested action with a weapon, whose targets are chosen freely and may defend against it."""

    perceived: bool = key(flag, False, Role.SITUATION)
    # The attacker's powers that are options of an attack.
    powers: tuple[str, ...] = key(list_of(one_of(POWERS)), (), Role.CHOICE)
    specialized: bool = key(flag, False, Role.GRIP)
    defense_specialized: bool = key(flag, False, Role.TARGET)
    # By default, as `rules/situation.py` has it.
    through_smoke: bool | None = key(flag, None, Role.SITUATION)
    modifier: int = key(free_modifier, 0, Role.SITUATION)
    defense_modifier: int = key(free_modifier, 0, Role.SITUATION)

    def opponents(self, fight: Fight) -> list[Fighter]:
        return self.find_targets(fight)

    def warn_of_spread(self, scene: Scene) -> None:
        if scene.logged and are_scattered([scene[name] for name in self.targets]):
            scene.emit(notes.TargetsApart, self.by)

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
        if not (own := scene[self.by].stats.powers):
            return
        for power in own.get(Moment.OPTION, ()):
            if power.id in self.powers and power.cost:
                scene.emit(notes.Buys, self.by, pools.pay(scene, self.by, (power.cost,)), "power", power.name)
        trigger(Occasion(scene, self.by), Moment.ATTACKING)

    def added_traits(self, fight: Fight) -> tuple[str, ...]:
        return tuple(each.value for each in self.options_taken(fight, "add-trait")) if self.powers else ()

    @cached_property
    def fixed_parts(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def whole_plans(self) -> dict[Hashable, Plan]:
        return {}

    def kept(self, build: Callable[..., Plan], fight: Fight, target: Fighter, *given: Hashable) -> Plan:
        """What `build` makes of the fight and the target. It may read only the two bearings, and what is `given`."""
        key = fight.bearing(fight.by_name[self.by]), fight.bearing(target), fight.surroundings, given
        if (plan := self.whole_plans.get(key)) is None:
            if len(self.whole_plans) > MOST_PLANS_KEPT:
                self.whole_plans.clear()
            plan = self.whole_plans[key] = build(fight, target, *given)
        return plan

    def fixed_part(self, build: Callable[..., Fixed], fight: Fight, target: Fighter, *given: Hashable) -> Fixed:
        """What `build` makes of a fight, the attacker and the target, all bare, and of whatever else is `given`."""
        own, theirs = fight[self.by].kit, target.kit
        key = own, theirs, fight.surroundings, given
        found: Fixed | None = self.fixed_parts.get(key)
        if found is None:
            bare = fight.between(own.bare, theirs.bare)
            found = self.fixed_parts[key] = build(bare, own.bare, theirs.bare, *given)
        return found

    def opposed(
        self, attack: Test, target: Fighter, guards: dict[str, Test], traits: Collection[str]
    ) -> tuple[Test, dict[str, Test]]:
        """Both sides' tests, with what the target's gear and the GM's word add against a weapon with these traits."""
        liquid = "liquid" in traits
        own = modifier("specialization", self.defense_specialized), modifier("gm", value=self.defense_modifier)
        repellent = from_gear(target, "liquids") if liquid else []
        attack = attack.plus(*from_gear(target, "liquid_attacks")) if liquid else attack
        return attack, {skill: test.plus(*repellent, *own) for skill, test in guards.items()}

    def as_things_stand(
        self, fight: Fight, target: Fighter, fixed: FixedPart, to_hit: list[Modifier], to_defend: list[Modifier]
    ) -> Plan:
        """The whole plan: the fixed part, what has happened to both fighters, and these circumstances."""
        if fixed.attack is None:
            return Plan(target.name, None, None, fixed.damage, basis=fixed)
        attacker = fight[self.by]
        blind = bool(attacker.status.conditions and attacker.has(Condition.BLINDED))
        if target.status.effects:
            to_hit += shields(attacker, target)
        # A target who is hidden for two reasons is no harder to hit than for one.
        if fixed.hidden and not blind:
            to_hit.append(modifier("hidden"))
        plan = defended(fight, attacker, target, fixed.guards, fixed.defense, to_defend)
        plan.acting = attacking(attacker, as_they_are(fight, attacker, fixed.attack, to_hit))
        plan.damage, plan.beats, plan.basis = fixed.damage, fixed.beats, fixed
        plan.unseen = (blind or fixed.hidden) and not self.perceived
        return plan
