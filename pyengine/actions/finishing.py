"""Finishing off someone helpless, with time to spare. In the thick of a fight it is an ordinary attack."""

from dataclasses import dataclass

from pyengine.actions.assault import Assault
from pyengine.actions.contested import Contested
from pyengine.actions.melee.attack import Attack
from pyengine.actions.ranged.shoot import Shoot
from pyengine.actions.step import AimedDeed
from pyengine.book.dice import Formula
from pyengine.errors import Forbidden
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label
from pyengine.rules import arms, guns, refusals
from pyengine.rules.damage import own_dice
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.ranges import POINT_BLANK_METERS
from pyengine.rules.rolling import Contest, Stake
from pyengine.rules.strike import Graze
from pyengine.runtime import notes
from pyengine.runtime.events import Prospect
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


def can_be_finished(fighter: Fighter) -> bool:
    return bool(fighter.has(*HELPLESS)) and not fighter.has(Condition.DEAD)


class Killing(Outcome):
    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.afflict(self.target, Condition.DEAD)


@dataclass(frozen=True, kw_only=True)
class FinishOff(AimedDeed, Contested):
    """A success kills, and a failure deals the most that the dice can."""

    weapon: str = key(label, "unarmed")
    draw: bool = key(flag, False)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return any(can_be_finished(each) for each in fight.fighters if each is not fighter)

    def attack(self, fight: Fight) -> Assault:
        actor = fight[self.by]
        if guns.lookup(actor, self.weapon) and not arms.lookup(actor.ready_weapons, self.weapon):
            shot = Shoot(do=self.do, by=self.by, targets=self.targets, weapon=self.weapon)
            # With time to spare, they walk up to the target.
            return but(shot, meters=POINT_BLANK_METERS, in_melee=False)
        return Attack(do=self.do, by=self.by, targets=self.targets, weapon=self.weapon, draw=self.draw)

    def opponents(self, fight: Fight) -> list[Fighter]:
        (target,) = self.find_targets(fight)
        if not can_be_finished(target):
            raise Forbidden(refusals.NotHelpless(target.name))
        return [target]

    def check(self, fight: Fight, plan: Plan) -> None:
        if not plan.damage:
            raise Forbidden(refusals.DealsNoDamage(self.by, self.weapon))

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        self.attack(scene.fight).commit(scene, plans)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        return self.attack(fight).plans(fight)[0]

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        return Stake(result.won, Prospect.SUCCESS)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if result.won:
            return Killing(by=self.by, target=plan.target)
        most = plan.damage and but(
            plan.damage, parts=(own_dice(plan.damage.source, Formula(constant=plan.damage.formula.highest)),)
        )
        return Graze(by=self.by, target=plan.target, damage=most, why=notes.Botched)
