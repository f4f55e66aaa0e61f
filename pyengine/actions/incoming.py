"""An attack by someone unknown, as its target meets it: a roll to defend against, and then damage to take.

Whoever runs the attacker rolls for them, and calls the figures out. So these are two steps, since the damage is called
only once the defense has failed.
"""

from dataclasses import dataclass

from pyengine.actions.contested import Contested
from pyengine.actions.gm.harm import harm_amount
from pyengine.actions.melee.grapple import holds
from pyengine.actions.step import AimedDeed, Cost
from pyengine.book.dice import Formula
from pyengine.book.weapons import ARMOR_TYPES, UNARMED, trait_list
from pyengine.errors import forbid
from pyengine.parsing.reading import flag, key, one_of
from pyengine.rules.damage import Damage, own_dice
from pyengine.rules.defense import DEFENSES, defended, hands_free, how_it_hits, melee_guards, ranged_guards, reach_lead
from pyengine.rules.holds import cannot_hold
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import (
    UNOPPOSED,
    Contest,
    Stake,
    harder_to_beat,
    offer_better,
    put_up,
    rolled,
    success_or_failure,
)
from pyengine.rules.strike import Graze, Hit
from pyengine.rules.target_numbers import over_them
from pyengine.rules.unknowns import is_untold
from pyengine.rules.whereabouts import close_in
from pyengine.runtime import notes
from pyengine.runtime.checks import Roll, Test, modifier
from pyengine.runtime.events import Key, Prospect, Scaling, Undecided, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

KINDS = ("blow", "grab", "shot", "area")
AT_HAND = ("blow", "grab")
NOT_YET = Contest(Roll(0, success=False), won=False)


@dataclass(frozen=True, kw_only=True)
class Incoming(AimedDeed, Contested):
    cost = Cost.FREE
    physical = False

    kind: str = key(one_of(KINDS), "blow")

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fighter.sheet.unknown and len(fight.fighters) > 1

    def opponents(self, fight: Fight) -> list[Fighter]:
        return self.find_targets(fight)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        self.begin(scene, options=() if self.kind == "blow" else (self.kind,))
        if self.kind in AT_HAND:
            close_in(scene, self.by, self.targets)


@dataclass(frozen=True, kw_only=True)
class Defend(Incoming):
    """The attacker's roll is the step's `dice`. Without it, the defense is rolled for them to beat."""

    defense: str | None = key(one_of(DEFENSES), None)
    defense_specialized: bool = key(flag, False)
    defense_modifier: int = key(free_modifier, 0)

    def check(self, fight: Fight, plan: Plan) -> None:
        if self.kind == "grab":
            forbid(cannot_hold(fight, fight[self.by], fight[plan.target]))

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        attacker, parrying = fight.find(self.by, "by"), hands_free(fight, target)
        own = [modifier("specialization", self.defense_specialized), modifier("gm", value=self.defense_modifier)]
        if self.kind in AT_HAND:
            lead = reach_lead(fight, attacker, UNARMED, target, parrying=parrying)
            guards = melee_guards(fight, target, lead, parrying)
            own += over_them(fight, "prone-attacker", target, attacker)
        else:
            guards = ranged_guards(fight, target)
        plan = defended(fight, attacker, target, guards, self.defense, own)
        plan.acting = Test(self.by, Purpose.ATTACK, "Their attack", "som", 0, known=False)
        plan.beats = how_it_hits(fight, (self.kind,))
        return plan

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        assert plan.acting
        key = Key(Purpose.ATTACK, plan.target, scene.first_repeat)
        if not is_untold(plan.acting, scene.table.answer(key)):
            return super().roll(scene, plan)
        roll = None
        if plan.resisting:
            roll = rolled(scene, defense := put_up(scene, plan.resisting))
            offer_better(scene, defense, roll, lambda it: harder_to_beat(success_or_failure(it), it))
        scene.emit(Undecided, key, roll if roll and roll.success else None, grabs=self.kind == "grab")
        scene.emit(Verdict, won=False)
        return NOT_YET

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        return Stake(1, Prospect.HIT) if result.won else Stake(0, Prospect.DODGE)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if self.kind != "grab" or not result.won:
            return Outcome(by=self.by, target=plan.target)
        if not holds(result):
            scene.emit(notes.GrabsWithoutHolding, self.by)
        return Hit(by=self.by, target=plan.target, source=UNARMED.name, melee=True, grabs=True, holds=holds(result))


@dataclass(frozen=True, kw_only=True)
class TakeHit(Incoming):
    """Unlike direct harm it is an attack, so the target's gear and body answer it as they would any other."""

    damage: Formula = key(harm_amount)
    armor: str = key(one_of((*ARMOR_TYPES, "none")), "kinetic")
    traits: tuple[str, ...] = key(trait_list, ())
    # Whether the target has dodged an area attack.
    dodged: bool = key(flag, False)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        traits = frozenset((*self.traits, *(["area"] if self.kind == "area" else [])))
        damage = Damage("the hit", (own_dice("Called out", self.damage),), self.armor, traits)
        return Plan(target.name, None, None, damage.halved(Scaling.DODGED) if self.dodged else damage)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if self.dodged:
            return Graze(by=self.by, target=plan.target, damage=plan.damage, why=notes.Dodges)
        return Hit(
            by=self.by,
            target=plan.target,
            source="hit",
            damage=plan.damage,
            traits=self.traits,
            melee=self.kind in AT_HAND,
            why=notes.Caught if self.kind == "area" else None,
        )

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        scene.emit(Verdict, won=not self.dodged)
        return NOT_YET if self.dodged else UNOPPOSED
