"""A power that its owner chooses to use."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from pyengine.actions.contested import Setting
from pyengine.actions.ranged.blast import AroundAMark, Exploding
from pyengine.actions.step import Cost, Deed, cannot_act, names
from pyengine.book.catalogue import BLASTS
from pyengine.book.power_table import POWERS, Moment, Power
from pyengine.errors import Forbidden, InputError, forbid
from pyengine.parsing.reading import Json, key, one_of
from pyengine.rules import refusals, triggers
from pyengine.rules.defense import defenseless
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Stake, roll_plan
from pyengine.rules.sizes import steps_larger
from pyengine.rules.target_numbers import hindrances, skill_test
from pyengine.rules.triggers import Occasion
from pyengine.runtime.events import Declared, Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive


@dataclass(frozen=True, kw_only=True)
class Switch(Deed):
    """Switch on a trait's penalty, or a shield, whose occasion only the GM can judge."""

    cost = Cost.FREE
    physical = False
    moment: ClassVar[Moment] = Moment.STATE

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

    def run(self, scene: Scene) -> None:
        rows = self.rows(scene.fight)
        self.begin(scene, rows[0].name)
        triggers.run(Occasion(scene, self.by), rows)


@dataclass(frozen=True, kw_only=True)
class Discharge(AroundAMark, Exploding):
    """A blast that a power sets off. Like a trap, it has no attack roll."""

    blast: str = ""

    def explosive(self, fight: Fight) -> Explosive:
        return self.placed(fight, Explosive(grenade=self.blast))

    def commit(self, scene: Scene, setting: Setting) -> None:
        scene.emit(Declared(self.do, targets=self.targets, weapon=BLASTS[self.blast].name))


@dataclass(frozen=True, kw_only=True)
class UsePower(Switch):
    """Use a power on others. One that names two skills takes an opposed test, on one target."""

    has_options = True
    moment = Moment.ACTION
    shared = (Purpose.DAMAGE,)

    targets: tuple[str, ...] = key(names)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return (Cost.COMPLEX,) if self.rows(fight)[0].cost == "complex" else ()

    def plans(self, fight: Fight) -> list[Plan]:
        power, actor = self.rows(fight)[0], fight[self.by]
        forbid(cannot_act(fight, actor) if self.costs(fight) else None)
        targets = [fight.find(name, "targets") for name in self.targets]
        if len(set(self.targets)) < len(targets):
            raise InputError("must name each fighter only once", "targets")
        if self.by in self.targets:
            raise Forbidden(refusals.OwnTarget(self.by))
        if not targets or (power.check and targets[1:]):
            raise InputError(f"must name {'exactly' if power.check else 'at least'} one fighter", "targets")
        if power.needs == "larger" and steps_larger(fight, targets[0], actor) <= 0:
            raise Forbidden(refusals.NotLarger(self.by, targets[0].name))
        if not power.check:
            return []
        (mine, theirs), (target,) = power.check.split("/"), targets
        acting = skill_test(fight, actor, mine, Purpose.ATTACK).plus(*hindrances(fight, actor))
        resisting = skill_test(fight, target, theirs, Purpose.DEFENSE).plus(*hindrances(fight, target))
        return [Plan(target.name, acting, None if defenseless(target, actor) else resisting)]

    def run(self, scene: Scene) -> None:
        plans, rows = self.plans(scene.fight), self.rows(scene.fight)
        self.begin(scene, rows[0].name)
        if rows[0].does == "blast":
            triggers.count_use(Occasion(scene, self.by), rows[0])
            Discharge(do="blast", blast=rows[0].value, targets=self.targets).run(scene)
            return
        for plan in plans:
            scene.turn_to(plan.target)
            if not roll_plan(scene, plan, lambda it: Stake(it.won, Prospect.SUCCESS if it.won else Prospect.MISS)).won:
                return
        for target in self.targets:
            scene.target = target
            # What the power does to its owner happens once.
            triggers.run(
                Occasion(scene, self.by, target),
                (each for each in rows if each.does != "own-effect" or target == self.targets[-1]),
            )
