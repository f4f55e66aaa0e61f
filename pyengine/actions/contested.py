"""The one pipeline that every contested action goes through: a blow, a grapple, a shot, a hold, an escape.

The action is declared once. Then, for each target in turn:

1. `plan` works out both target numbers and the damage dice;
2. the test is rolled, giving a `Contest`;
3. `outcome` says what that result comes to, as an `Outcome`;
4. the outcome's damage is rolled, giving an `Impact`;
5. the outcome lands.

An action supplies stages 1 and 3, and never overrides `run`. `odds/endings.py` walks the same five stages, counting the
dice at 2 and 4 instead of rolling them. So a new subclass has exact odds with no code there.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from pyengine.actions.step import AimedDeed, Deed
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import Refusal
from pyengine.parsing.reading import flag, key
from pyengine.rules import refusals
from pyengine.rules.defense import chosen_defense, defenseless
from pyengine.rules.outcomes import Outcome, roll_impact
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, by_damage, roll_plan
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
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

    def again(self, fight: Fight, weapon: Weapon) -> Self:
        """The step that repeats this one on a later turn, given what it has left of its weapon."""
        return self

    def setting(self, fight: Fight) -> Setting:
        actor = self.actor(fight)
        fight, weapon = self.armed(fight.with_fighter(actor.letting_go()) if self.lets_go_of(fight) else fight)
        targets = self.opponents(fight)
        for target in targets:
            self.check(fight, target, weapon)
        return Setting(fight, weapon, targets)

    def plans(self, fight: Fight) -> list[Plan]:
        fight, weapon, targets = self.setting(fight)
        return [self.plan(fight, target, weapon) for target in targets]

    def declare(self, scene: Scene) -> list[str]:
        """Take the action up to its first roll. Returns the names of its targets."""
        setting = self.setting(scene.fight)
        # A later target's plan may be refused too, and that must come before any die is rolled.
        for target in setting.targets[1:]:
            self.plan(setting.fight, target, setting.weapon)
        scene.weapon = setting.weapon
        self.commit(scene, setting)
        return [target.name for target in setting.targets]

    def run(self, scene: Scene) -> None:
        for target in self.declare(scene):
            scene.turn_to(target)
            if scene.weapon is None:
                scene.emit(notes.NoWeaponLeft(self.by, target))
                scene.emit(Verdict(won=False))
                continue
            plan = self.plan(scene.fight, scene[target], scene.weapon)
            result = roll_plan(scene, plan, partial(self.stake, scene.fight, plan))
            outcome = self.outcome(scene, plan, result)
            outcome.land(scene, roll_impact(scene, outcome))


@dataclass(frozen=True, kw_only=True)
class Assault(AimedDeed, Contested):
    """A contested action whose targets are chosen freely, and who may defend against it."""

    perceived: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        alone = refusals.NobodyElse(fighter.name) if len(fight.fighters) == 1 else None
        return super().barred(fight, fighter) or alone

    def opponents(self, fight: Fight) -> list[Fighter]:
        return self.find_targets(fight)

    def defended(
        self, fight: Fight, attack: Test, target: Fighter, defenses: dict[str, Test], declared: str | None
    ) -> Plan:
        """The plan of an attack against the defense that the target has declared, or else their best."""
        ruled = {skill: test.plus(modifier("gm", value=self.defense_modifier)) for skill, test in defenses.items()}
        defense = chosen_defense(fight, target, ruled, declared)
        return Plan(
            target.name,
            attack,
            ruled.get(defense),
            undefended=defenseless(target, fight[self.by]),
            defenses=ruled,
            defense=defense,
            needs_sight=not self.perceived,
        )
