"""Taking a step on the board.

A whole attack seldom repeats: it depends on both fighters' wounds, the rolls, and the damage so far. Each stage of
`actions/contested.py` depends on far less, so the stages are remembered apart. What passes between them is cut down to
what the odds also rely on: a roll counts for its grade and for who wins, and a blow for its totals, not its dice.
"""

from functools import partial
from typing import Any, NamedTuple

from pyengine.actions import perform, read_step
from pyengine.actions.contested import Contested
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.rules.harm import ERODES, inflict
from pyengine.rules.outcomes import Impact, Outcome, roll_impact
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import as_answered, has_higher_base
from pyengine.runtime.checks import Roll, Test
from pyengine.runtime.events import Rolled, Scaled, Scaling
from pyengine.runtime.scene import Scene
from pyengine.simulation.board import Box
from pyengine.simulation.dice import WatchedTable, rolls_at
from pyengine.simulation.memory import Memory


class ParsedStep:
    """A step, read once. It is hashed by identity."""

    def __init__(self, json: Json) -> None:
        self.json, self.step = json, read_step(json)
        kind = type(self.step)
        self.in_stages = issubclass(kind, Contested) and (kind.run, kind.roll) == (Contested.run, Contested.roll)


class Declaration(NamedTuple):
    choice: ParsedStep
    target: str
    weapon: Any
    # Whether the step goes on with the fight as it stood before.
    looks_back: bool


class Planned(NamedTuple):
    plan: Plan
    # The declaration, with all of the plan but its target numbers.
    outline: Box
    # What each value on the dice comes to, for either side.
    attacks: list[Roll]
    defenses: list[Roll]
    higher_base: bool


class Landing(NamedTuple):
    outcome: Box
    # As much of the outcome as is needed to land it, with the attacker's weapon.
    diceless: Box
    # Who takes the damage, if that can be remembered apart from the rest.
    target: str | None


def is_plain_damage(outcome: Outcome) -> bool:
    return outcome.damage is not None and ERODES not in outcome.damage.traits


def as_dealt(total: int) -> Scaled:
    return Scaled(total, Scaling.FIXED)


def outline(test: Test | None) -> object:
    return test and (test.who, test.purpose, test.aptitude)


class Performer:
    def __init__(self, memory: Memory) -> None:
        self.memory, self.board = memory, memory.board
        self.choices: dict[str, ParsedStep] = {}
        self.planned: Planned
        self.attack: Roll | None = None

    def choice(self, json: Json) -> ParsedStep:
        spelled = repr(json)
        return self.choices.get(spelled) or self.choices.setdefault(spelled, ParsedStep(json))

    def take(self, choice: ParsedStep) -> bool:
        """Whether the rules allowed it. If not, nothing has changed."""
        run = self.memory.run
        if not choice.in_stages:
            if isinstance(choice.step, Contested):
                return bool(run((self.allows, choice)) and self.memory.run_afresh(partial(self.whole, choice=choice)))
            return bool(run((self.whole, choice)))
        self.board.keep()
        declared = run((self.declare, choice))
        planned = declared and run((self.plan, declared))
        if not planned:
            self.board.go_back()
            return False
        self.planned = planned
        if landing := run((self.roll, planned.outline)):
            outcome, diceless, target = landing
            impact, self.memory.state[2 * self.board.size :] = run((self.roll_damage, outcome))
            if target:
                run((self.land, diceless, impact, "connect"), True)
                run((self.hurt, target), True)
            run((self.land, diceless, impact, "take_effect" if target else "land"), True)
        return True

    def allows(self, scene: Scene, choice: ParsedStep) -> bool:
        try:
            choice.step.plans(scene.fight)
        except InputError:
            return False
        return True

    def whole(self, scene: Scene, choice: ParsedStep) -> bool:
        before = scene.fight
        try:
            perform(scene, choice.step)
        except InputError:
            scene.fight = before
            return False
        return True

    def declare(self, scene: Scene, choice: ParsedStep) -> Box | None:
        step, before = choice.step, scene.fight
        assert isinstance(step, Contested)
        scene.table.follow(step, step.aimed_at)
        try:
            going_on, (target,) = step.declare(scene)
        except InputError:
            scene.fight = before
            return None
        return self.board.boxed(Declaration(choice, target, scene.weapon, going_on is not step))

    def resumed(self, scene: Scene, declared: Declaration) -> Contested:
        step = declared.choice.step
        assert isinstance(step, Contested)
        scene.table.follow(step, step.aimed_at)
        scene.target, scene.weapon, scene.declared = declared.target, declared.weapon, 1
        return step.as_declared(step.setting(self.board.fight(kept=True)).fight) if declared.looks_back else step

    def plan(self, scene: Scene, boxed: Box) -> Planned | None:
        declared: Declaration = boxed.value
        try:
            plan = self.resumed(scene, declared).plan(scene.fight, scene[declared.target], declared.weapon)
        except InputError:
            return None

        def rolls(test: Test | None) -> list[Roll]:
            test = test and as_answered(test, scene.table.answer(scene.key(test.purpose, test.who)))
            return rolls_at(test.needed, test.defaulting) if test else []

        # An outcome without a roll to hit may carry the resisting test with it, as a choke does.
        tests = (outline(plan.acting), outline(plan.resisting)) if plan.acting else plan.resisting
        rest = (value for name, value in vars(plan).items() if name not in ("acting", "resisting", "defenses"))
        higher_base = plan.acting is not None and has_higher_base(plan.acting, plan.resisting)
        key = self.board.boxed((boxed, tests, *rest))
        return Planned(but(plan, defenses={}), key, rolls(plan.acting), rolls(plan.resisting), higher_base)

    def attack_roll(self, _: object) -> object:
        self.attack = roll = self.planned.attacks[self.memory.dice.d100()]
        return roll[1:]

    def defense_roll(self, _: object) -> object:
        planned = self.planned
        roll = planned.defenses[self.memory.dice.d100()]
        assert self.attack
        won = planned.plan.beats(self.attack, roll, planned.higher_base)
        return won, roll.critical and not roll.success

    def roll(self, scene: Scene, outlined: Box) -> Landing | None:
        """A plain miss lands at once, and leaves nothing to do."""
        step, plan, table = self.resumed(scene, outlined.value[0].value), self.planned.plan, scene.table
        assert isinstance(table, WatchedTable)
        if plan.acting:
            table.sorted_by[plan.acting.who, plan.acting.purpose] = self.attack_roll
        if plan.acting and plan.resisting:
            table.sorted_by[plan.resisting.who, plan.resisting.purpose] = self.defense_roll
        if not (result := step.roll(scene, plan)):
            return None
        outcome = step.outcome(scene, plan, result)
        if outcome.damage is None and not result.won:
            outcome.land(scene, Impact())
            return None
        diceless = but(outcome, damage=outcome.damage and but(outcome.damage, parts=(), critical=False))
        target = outcome.target if is_plain_damage(outcome) else None
        return Landing(self.board.boxed(outcome), self.board.boxed((diceless, scene.weapon)), target)

    def roll_damage(self, scene: Scene, boxed: Box) -> tuple[Box, tuple[int, ...]]:
        """The impact without its totals, and those."""
        scene.target, scene.declared = boxed.value.target, 1
        impact = roll_impact(scene, boxed.value)
        stages = (as_dealt(impact.stages[-1].total),) if is_plain_damage(boxed.value) else impact.stages
        blank = (Rolled(0, (), 0) if isinstance(each, Rolled) else each._replace(total=0) for each in stages)
        # Stages of different kinds could be equal as tuples.
        key = impact._replace(stages=tuple(blank)), tuple(map(type, stages))
        return self.board.boxed(key), tuple([each.total for each in stages])

    def hurt(self, scene: Scene, target: str) -> None:
        """What damage does to a body is the same whoever dealt it."""
        scene.target, scene.declared = target, 1
        inflict(scene, target, "", (as_dealt(self.board.amount(2 * self.board.size)),))

    def land(self, scene: Scene, diceless: Box, boxed: Box, part: str) -> None:
        outcome: Outcome = diceless.value[0]
        impact: Impact = boxed.value[0]
        scene.target, scene.weapon, scene.declared = outcome.target, diceless.value[1], 1
        spare = enumerate(impact.stages, 2 * self.board.size)
        stages = tuple([stage._replace(total=self.board.amount(slot)) for slot, stage in spare])
        getattr(outcome, part)(scene, impact._replace(stages=stages))
