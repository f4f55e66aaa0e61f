"""A power that its owner chooses to use."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from pyengine.actions.contested import Contested
from pyengine.actions.ranged.blast import Exploding
from pyengine.actions.step import AimedDeed, Cost, Deed, cannot_act
from pyengine.book.catalogue import BLASTS
from pyengine.book.power_table import POWERS, Moment, Power
from pyengine.errors import Forbidden, InputError, forbid
from pyengine.parsing.reading import Json, key, one_of
from pyengine.rules import moving, places, refusals, triggers
from pyengine.rules.blasts import Explosion
from pyengine.rules.defense import defenseless
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake
from pyengine.rules.situation import close_with
from pyengine.rules.sizes import steps_larger
from pyengine.rules.target_numbers import aptitude_of, hindrances, skill_test
from pyengine.rules.triggers import Occasion
from pyengine.runtime.events import Declared, Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive


@dataclass(frozen=True, kw_only=True)
class Invoking(Deed):
    """A step that names one of its fighter's powers."""

    cost = Cost.FREE
    physical = False
    moment: ClassVar[Moment]

    power: str = key(one_of(POWERS))

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        running = {each.id for each in fighter.status.effects}
        idle = (each for each in fighter.stats.powers.get(cls.moment, ()) if each.value not in running)
        idle = (each for each in idle if not triggers.is_used_up(fighter, each))
        return [{"power": name} for name in dict.fromkeys(each.id for each in idle)]

    def rows(self, fight: Fight) -> list[Power]:
        own = fight.find(self.by, "by").stats.powers.get(self.moment, ())
        if not (found := [each for each in own if each.id == self.power]):
            raise Forbidden(refusals.LacksPower(self.by, POWERS[self.power][0].name))
        if triggers.is_used_up(fight[self.by], found[0]):
            raise Forbidden(refusals.PowerUsedUp(self.by, found[0].name))
        return found


@dataclass(frozen=True, kw_only=True)
class Switch(Invoking):
    """Switch on a trait's penalty, or a shield, whose occasion only the GM can judge."""

    moment = Moment.STATE

    def run(self, scene: Scene) -> None:
        rows = self.rows(scene.fight)
        self.begin(scene, rows[0].name)
        triggers.run(Occasion(scene, self.by), rows)


@dataclass(frozen=True, kw_only=True)
class Discharge(Exploding):
    """A blast that a power sets off. Like a trap, it has no attack roll."""

    blast: str = ""

    def explosive(self, fight: Fight) -> Explosive:
        return self.placed(fight, Explosive(grenade=self.blast))

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        scene.emit(Declared, self.do, targets=self.targets, weapon=BLASTS[self.blast].name)


@dataclass(frozen=True, kw_only=True)
class Working(Outcome):
    """A power that takes effect on its target."""

    rows: tuple[Power, ...]

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        triggers.run(Occasion(scene, self.by, self.target), self.rows)


@dataclass(frozen=True, kw_only=True)
class UsePower(Invoking, AimedDeed, Contested):
    """Use a power on others. One that names two skills takes an opposed test, on one target."""

    has_options = True
    one_target = False
    moment = Moment.ACTION
    shared = (Purpose.DAMAGE,)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return (Cost.COMPLEX,) if self.rows(fight)[0].cost == "complex" else ()

    def discharge(self, fight: Fight) -> Discharge | None:
        power = self.rows(fight)[0]
        return Discharge(do="blast", blast=power.value, targets=self.targets) if power.does == "blast" else None

    def is_hand_to_hand(self, fight: Fight) -> bool:
        """A test of the body is, such as climbing onto a foe."""
        return aptitude_of(self.rows(fight)[0].check.partition("/")[0]) == "som"

    def meters_to_go(self, fight: Fight) -> int:
        return places.gap(fight[self.by], self.find_targets(fight)[0]) if self.is_hand_to_hand(fight) else 0

    def opponents(self, fight: Fight) -> list[Fighter]:
        power, actor = self.rows(fight)[0], fight[self.by]
        forbid(cannot_act(fight, actor) if self.costs(fight) else None)
        targets = self.find_targets(fight)
        if power.check and targets[1:]:
            raise InputError(f"must name exactly one fighter, not {len(targets)}", "targets")
        if power.needs == "larger" and steps_larger(fight, targets[0], actor) <= 0:
            raise Forbidden(refusals.NotLarger(self.by, targets[0].name))
        moving.check_reach(fight, actor, self.meters_to_go(fight))
        return targets

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        if discharge := self.discharge(fight):
            return discharge.plan(fight, target)
        rows, actor = self.rows(fight), fight[self.by]
        # What the power does to its owner happens once.
        acts = tuple(each for each in rows if each.does != "own-effect" or target.name == self.targets[-1])
        if not rows[0].check:
            return Plan(target.name, None, None, basis=acts)
        mine, theirs = rows[0].check.split("/")
        hurry = moving.hurry(fight, actor, self.meters_to_go(fight))
        acting = skill_test(fight, actor, mine, Purpose.ATTACK).plus(*hindrances(fight, actor), hurry)
        resisting = skill_test(fight, target, theirs, Purpose.DEFENSE).plus(*hindrances(fight, target))
        undefended = defenseless(target, actor)
        return Plan(target.name, acting, None if undefended else resisting, undefended=undefended, basis=acts)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        power, discharge = self.rows(scene.fight)[0], self.discharge(scene.fight)
        self.begin(scene, power.name)
        if self.is_hand_to_hand(scene.fight):
            hurry = moving.hurry(scene.fight, scene[self.by], self.meters_to_go(scene.fight))
            close_with(scene, self.by, self.targets, charging=bool(hurry.value))
        if discharge:
            triggers.count_use(Occasion(scene, self.by), power)
            discharge.commit(scene, plans)

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        return plan.basis.roll(scene, plan) if isinstance(plan.basis, Explosion) else super().roll(scene, plan)

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        return Stake(result.won, Prospect.SUCCESS if result.won else Prospect.MISS)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if isinstance(plan.basis, Explosion):
            return plan.basis.outcome(scene, plan, result)
        if not result.won:
            return Outcome(by=self.by, target=plan.target)
        return Working(by=self.by, target=plan.target, rows=plan.basis)
