"""The one pipeline that every contested action goes through: a blow, a shot, a blast, a hold, an escape, a power.

The action is declared once: `plan` works out both target numbers and the damage dice for each target, and `commit` pays
for it. Then, for each target in turn:

1. the test is rolled, giving a `Contest`;
2. `outcome` says what that result comes to, as an `Outcome`;
3. the outcome's damage is rolled, giving an `Impact`;
4. the outcome lands.

An action supplies `plan` and `outcome`, and never overrides `run`. `odds/endings.py` walks the same stages, counting
the dice at 1 and 3 instead of rolling them. So a new subclass has exact odds with no code there.

Two things may stand around those stages. An `opening` is a lesser action that comes first, and the odds count it too. A
`follow_up` is what the action then costs its actor, and the odds leave it out.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from pyengine.actions.step import Deed
from pyengine.rules.outcomes import Outcome, roll_impact
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, by_damage, roll_plan
from pyengine.runtime import notes
from pyengine.runtime.events import Verdict
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


class Opening(NamedTuple):
    first: "Contested"
    # The action itself, as it is taken once that is done.
    then: "Contested"


@dataclass(frozen=True, kw_only=True)
class Contested(Deed):
    has_options = True

    def opponents(self, fight: Fight) -> list[Fighter]:
        """Whom the action is against."""
        raise NotImplementedError

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        raise NotImplementedError

    def check(self, fight: Fight, plan: Plan) -> None:
        """Raise if the rules forbid the action against this target. It is asked once, before any roll."""

    def opening(self, fight: Fight) -> Opening | None:
        return None

    def announce(self, scene: Scene) -> None:
        """For an action with an opening, so that the log takes its title from the action."""

    def follow_up(self, scene: Scene) -> None:
        """Whatever befalls the actor, once every target has been dealt with."""

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        """Announce the action and pay for it. This happens once, whatever the number of targets."""
        self.begin(scene)

    def replan(self, fight: Fight, plan: Plan) -> Plan | None:
        """The plan when its target's turn comes, or None if the action cannot go on.

        Most actions strike all their targets at once, so what they do to one changes no other's plan.
        """
        return plan

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        """Roll the opposed test. Returns None if there is nothing to contest, as when a blast falls short."""
        return roll_plan(scene, plan, partial(self.stake, scene.fight, plan))

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        """How good a result is for the actor. A pool point is offered only where it would raise this."""
        return by_damage(result)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        """What a result comes to. It may put a choice to the table, but it changes nobody."""
        raise NotImplementedError

    def again(self, fight: Fight, plan: Plan) -> Self | None:
        """The step that repeats this one in the fight that it has left. None if it has used up its means."""
        return self

    def plans(self, fight: Fight) -> list[Plan]:
        # Nobody acts when a trap goes off.
        if self.by and self.actor(fight).status.holding and self.lets_go_of(fight):
            fight = fight.with_fighter(fight[self.by].letting_go())
        return self.plan_each(fight)

    def plan_each(self, fight: Fight) -> list[Plan]:
        plans = []
        for target in self.opponents(fight):
            plans.append(self.plan(fight, target))
            self.check(fight, plans[-1])
        return plans

    def declare(self, scene: Scene) -> list[Plan]:
        """Take the action up to its first roll."""
        plans = self.plans(scene.fight)
        scene.declared += 1
        self.commit(scene, plans)
        return plans

    def run(self, scene: Scene) -> None:
        if opening := self.opening(scene.fight):
            self.plans(scene.fight)
            self.announce(scene)
            for step in opening:
                # What the first runs into may leave the actor unable to go on.
                if not step.unable(scene.fight, scene[self.by]):
                    scene.table.follow(step, step.aimed_at)
                    step.run(scene)
            return
        for declared in self.declare(scene):
            told = len(scene.events)
            scene.turn_to(declared.target)
            if (plan := self.replan(scene.fight, declared)) is None:
                scene.emit(notes.NoWeaponLeft, self.by, declared.target)
                scene.emit(Verdict, won=False)
            elif result := self.roll(scene, plan):
                outcome = self.outcome(scene, plan, result)
                outcome.land(scene, roll_impact(scene, outcome))
            elif plan.bystander:
                del scene.events[told:]
            else:
                scene.emit(notes.OutOfReach, plan.target)
        self.follow_up(scene)
