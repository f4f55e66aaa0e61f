"""Grappling: the attempt, keeping the hold, breaking free and letting go."""

from dataclasses import dataclass, replace

from pyengine.actions.melee.swing import Melee
from pyengine.actions.step import Deed, names
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import flag, key, one_of
from pyengine.rules.damage import Damage, added, extra_weapons, melee_damage
from pyengine.rules.defense import Plan, reach_lead
from pyengine.rules.holds import WAYS_TO_STRUGGLE, cannot_hold, keeping, leverage, struggles, take_hold
from pyengine.rules.rolling import Contest, Stake, contest, passes
from pyengine.rules.strike import Hit, strike
from pyengine.rules.target_numbers import best, check, hindrances
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOVES = ("choke", "damage", "knockdown", "move")
way_to_struggle = one_of(WAYS_TO_STRUGGLE)


def holds(result: Contest) -> bool:
    # A critical holds even where the table does not count it as superior.
    return result.superiors > 0 or result.critical


def chosen_way(tests: dict[str, Test], declared: str | None) -> str:
    if declared and declared not in tests:
        raise Forbidden(f"{tests['som'].who} has no Melee skill, and a bot cannot default.")
    return declared or best(tests)


@dataclass(frozen=True, kw_only=True)
class Grapple(Melee):
    deal_damage: bool | None = key(flag, None)

    def check(self, fight: Fight, weapon: Weapon, target: Fighter) -> None:
        if reason := cannot_hold(fight[self.by], target):
            raise Forbidden(reason)

    def plan(self, fight: Fight, weapon: Weapon, target: Fighter) -> Plan:
        attacker = fight[self.by]
        keeps_reach = weapon.printed and "grapple" in weapon.traits and weapon.reach > 0
        lead = reach_lead(fight, attacker, weapon.reach * keeps_reach, target)
        own = (
            modifier("reach", keeps_reach, value=max(0, lead)),
            *leverage(attacker, target),
            modifier("grappling-weapon", "grappling" in weapon.traits),
        )
        attack = self.attack_test(fight, weapon, target, *own, touch=False)
        return self.opposed(fight, attack, target, lead, self.damage(attacker, weapon if weapon.damage else UNARMED))

    def stake(self, plan: Plan, result: Contest) -> Stake:
        return Stake(2, "hold") if holds(result) else Stake(1, "grab")

    def hit(self, scene: Scene, plan: Plan, weapon: Weapon, result: Contest) -> Hit:
        if not holds(result):
            scene.note("no-hold", self.by)
        hurts = result.critical and scene.decide("deal_damage", self.by, self.deal_damage, usually=False)
        damage = plan.damage.graded(critical=True, superiors=0) if hurts and plan.damage else None
        return replace(self.plain_hit(scene.fight, plan, weapon, result), damage=damage, holds=holds(result))


def victim_of(fight: Fight, holder: Fighter) -> Fighter:
    if not holder.holding:
        raise Forbidden(f"{holder.name} is not holding anyone.")
    return fight[holder.holding]


def hold_damage(holder: Fighter) -> Damage:
    damage = melee_damage(holder, UNARMED)
    assert damage
    return damage.plus(added("extra-weapons", extra_weapons(holder, UNARMED), label="Extra limbs"))


@dataclass(frozen=True, kw_only=True)
class Hold(Deed):
    move: str | None = key(one_of(MOVES), None)
    resist: str | None = key(way_to_struggle, None)

    def plans(self, fight: Fight) -> list[Plan]:
        holder = self.actor(fight)
        victim = victim_of(fight, holder)
        if self.move == "choke" and not victim.stats.biomorph:
            raise Forbidden(f"{victim.name} is a synthmorph, and a synthmorph cannot be choked.")
        if self.move == "choke" and not victim.out:
            return [Plan(victim.name, None, check(fight, victim, "som", "resist"))]
        if self.move == "knockdown" and not victim.has("prone"):
            tests = struggles(fight, victim, "resist", modifier("held-down"))
            way = chosen_way(tests, self.resist)
            return [Plan(victim.name, None, tests[way], defenses=tests, defense=way)]
        return [Plan(victim.name, None, None, hold_damage(holder) if self.move == "damage" else None)]

    def hit(self, plan: Plan) -> Hit:
        return Hit(by=self.by, target=plan.target, source=UNARMED.name, damage=plan.damage)

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        victim, damage, choking = plan.target, plan.damage, self.move == "choke"
        self.begin(scene, options=(self.move,) if self.move else ())
        scene.update(keeping(scene.fight, scene[self.by]))
        scene.turn_to(victim)
        scene.emit(Verdict(won=True))
        if damage:
            strike(scene, self.hit(plan))
        elif self.move == "move":
            scene.note("drags", self.by, other=victim)
        elif plan.resisting and passes(scene, plan.resisting):
            scene.note("resists-choke" if choking else "stays-up", victim)
        elif plan.resisting:
            scene.afflict(victim, "unconscious" if choking else "prone")


@dataclass(frozen=True, kw_only=True)
class BreakFree(Deed):
    possible_while_held = True

    targets: tuple[str, ...] = key(names, ())
    using: str | None = key(way_to_struggle, None)
    holder_using: str | None = key(way_to_struggle, None)
    reverse: bool | None = key(flag, None)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    def holder(self, fight: Fight) -> Fighter:
        holders = fight.holders(self.actor(fight))
        if len(self.targets) > 1:
            raise InputError(f"must name one holder, not {len(self.targets)}: each is a test of its own", "targets")
        if not holders:
            raise Forbidden(f"Nobody in the fight holds {self.by}.")
        holder = fight.find(self.targets[0], "targets") if self.targets else holders[0]
        if holder.holding != self.by:
            raise Forbidden(f"{holder.name} is not holding {self.by}.")
        return holder

    def attempts(self, fight: Fight) -> dict[str, Test]:
        held = fight[self.by]
        own = *leverage(held, self.holder(fight)), *hindrances(fight, held), modifier("gm", value=self.modifier)
        return struggles(fight, held, "attack", *own)

    def plans(self, fight: Fight) -> list[Plan]:
        holder = self.holder(fight)
        attempts = self.attempts(fight)
        grips = struggles(
            fight, holder, "defense", *hindrances(fight, holder), modifier("gm", value=self.defense_modifier)
        )
        grip = chosen_way(grips, self.holder_using)
        return [
            Plan(holder.name, attempts[chosen_way(attempts, self.using)], grips[grip], defenses=grips, defense=grip)
        ]

    def reverses(self, fight: Fight, plan: Plan, result: Contest) -> bool:
        """Whether the roles may be reversed. Nobody holds and is held at once, so another holder rules it out."""
        held = fight[self.by]
        return bool(result.superiors) and len(fight.holders(held)) == 1 and not cannot_hold(held, fight[plan.target])

    def run(self, scene: Scene) -> None:
        (plan,) = self.plans(scene.fight)
        assert plan.acting

        def stake(result: Contest) -> Stake:
            if self.reverses(scene.fight, plan, result):
                return Stake(2, "reversal")
            return Stake(1, "free") if result.won else Stake(0, "still-held")

        self.begin(scene)
        scene.turn_to(plan.target)
        self.settle(scene, plan, contest(scene, plan.acting, plan.resisting, stake))

    def settle(self, scene: Scene, plan: Plan, result: Contest) -> None:
        reversible = self.reverses(scene.fight, plan, result)
        if result.won:
            scene.update(scene[plan.target].letting_go())
            for other in scene.fight.holders(scene[self.by]):
                scene.note("still-holds", other.name, other=self.by)
        if reversible and scene.decide("reverse", self.by, self.reverse, usually=False):
            take_hold(scene, self.by, plan.target)


@dataclass(frozen=True, kw_only=True)
class Release(Deed):
    cost = "free"
    physical = False

    def run(self, scene: Scene) -> None:
        victim = victim_of(scene.fight, self.actor(scene.fight))
        self.begin(scene)
        scene.update(scene[self.by].letting_go())
        scene.note("releases", self.by, other=victim.name)
