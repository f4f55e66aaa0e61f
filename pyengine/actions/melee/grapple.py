"""Grappling: the attempt, keeping the hold, breaking free and letting go."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyengine.actions.contested import Contested
from pyengine.actions.melee.swing import Melee, Swing
from pyengine.actions.moving import Heading, Way
from pyengine.actions.roles import Role
from pyengine.actions.step import Cost, Deed, names
from pyengine.book.power_table import Moment
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import Forbidden, InputError, Refusal, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, flag, key, one_of
from pyengine.rules import arms, moving, refusals
from pyengine.rules.damage import Damage, added, blow_damage, extra_weapons
from pyengine.rules.defense import reach_lead
from pyengine.rules.holds import WAYS_TO_STRUGGLE, cannot_hold, keep_hold, leverage, struggles, take_hold
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, passes
from pyengine.rules.strike import Hit
from pyengine.rules.target_numbers import best, check, from_gear, hindrances
from pyengine.rules.triggers import Occasion, trigger
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.notes import Note
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

MOVES = ("choke", "damage", "knockdown", "move")
way_to_struggle = one_of(WAYS_TO_STRUGGLE)


def holds(result: Contest) -> bool:
    # A critical holds even where the table does not count it as superior.
    return result.superiors > 0 or result.critical


def cannot_grapple(fighter: Fighter, *weapons: Weapon) -> Refusal | None:
    """A swarm cannot take hold with any of these, unless its stat block prints a grapple."""
    able = not fighter.stats.swarm or any(each.printed and "grapple" in each.traits for each in weapons)
    return None if able else refusals.SwarmGrapples(fighter.name)


def chosen_way(tests: dict[str, Test], declared: str | None) -> str:
    if declared and declared not in tests:
        raise Forbidden(refusals.CannotDefault(tests["som"].who, declared))
    return declared or best(tests)


@dataclass(frozen=True, kw_only=True)
class Grapple(Melee):
    deal_damage: bool | None = key(flag, None, Role.CHOICE)

    @classmethod
    def barred(cls, fight: Fight, fighter: Fighter) -> Refusal | None:
        return super().barred(fight, fighter) or cannot_grapple(fighter, *fighter.ready_weapons)

    def check_weapon(self, fight: Fight, wielder: Fighter, weapon: Weapon) -> None:
        super().check_weapon(fight, wielder, weapon)
        if "held-only" in weapon.traits and "grapple" not in weapon.traits:
            raise Forbidden(refusals.OnlyOnTheHeld(self.by, weapon.name))
        forbid(cannot_grapple(wielder, weapon))

    def check(self, fight: Fight, plan: Plan) -> None:
        super().check(fight, plan)
        forbid(cannot_hold(fight, fight[self.by], fight[plan.target]))

    def swing(self, fight: Fight, attacker: Fighter, target: Fighter, parrying: bool) -> Swing:
        wielder, weapon = self.armed(fight)
        self.check_weapon(fight, wielder, weapon)
        keeps_reach = weapon.printed and "grapple" in weapon.traits and weapon.reach > 0
        lead = reach_lead(fight, wielder, weapon if keeps_reach else UNARMED, target, parrying=parrying)
        own = (
            modifier("reach", keeps_reach, value=max(0, lead)),
            *leverage(fight, wielder, target),
            modifier("grappling-weapon", "grappling" in weapon.traits),
            *from_gear(target, "slippery"),
        )
        attack = self.attack_test(fight, wielder, weapon, target, *own, touch=False)
        damage = self.damage(fight, wielder, weapon if weapon.damage else UNARMED)
        return self.met(fight, attack, target, lead, damage, parrying=parrying)

    def hit_stake(self, plan: Plan, result: Contest) -> Stake:
        return Stake(2, Prospect.HOLD) if holds(result) else Stake(1, Prospect.GRAB)

    def hit(self, scene: Scene, plan: Plan, result: Contest) -> Hit:
        if not holds(result):
            scene.emit(notes.GrabsWithoutHolding, self.by)
        hurts = result.critical and scene.decide(Purpose.DEAL_DAMAGE, self.by, self.deal_damage, usually=False)
        damage = plan.damage.graded(critical=True, superiors=0) if hurts and plan.damage else None
        return but(self.plain_hit(scene.fight, plan, result), damage=damage, grabs=True, holds=holds(result))


def victim_of(fight: Fight, holder: Fighter) -> Fighter:
    if not holder.status.holding:
        raise Forbidden(refusals.HoldsNobody(holder.name))
    return fight[holder.status.holding]


def hold_damage(fight: Fight, holder: Fighter) -> Damage:
    damage = blow_damage(fight, holder, UNARMED)
    assert damage
    return damage.plus(added("extra-weapons", extra_weapons(holder, UNARMED), label="Extra limbs"))


@dataclass(frozen=True, kw_only=True)
class Keeping(Outcome):
    """A hold that is kept without a blow."""

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        trigger(Occasion(scene, self.by, self.target), Moment.TOUCHING)
        trigger(Occasion(scene, self.target, self.by), Moment.TOUCHING)


@dataclass(frozen=True, kw_only=True)
class Overpowering(Keeping):
    """A choke or a knockdown within a hold: the victim passes the test, or is left in the condition."""

    test: Test
    condition: Condition
    resisted: type[Note]

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        if not self.test.known:
            scene.emit(notes.LeftToRoll, self.target, self.test)
        elif passes(scene, self.test):
            scene.emit(self.resisted, self.target)
        else:
            scene.afflict(self.target, self.condition)
        super().take_effect(scene, impact)


@dataclass(frozen=True, kw_only=True)
class Dragging(Keeping):
    # None leaves it to the GM where they go.
    way: Way | None

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.emit(notes.Drags, self.by, self.target, self.way and self.way.meters)
        if self.way:
            moving.go(scene, self.by, *self.way, dragging=True)
        super().take_effect(scene, impact)


@dataclass(frozen=True, kw_only=True)
class Hold(Heading, Contested):
    """Keep a hold, and perhaps make a move with it. The holder rolls nothing, but the victim may."""

    move: str | None = key(one_of(MOVES), None)
    resist: str | None = key(way_to_struggle, None)
    shock: bool = key(flag, True)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.status.holding)

    def lets_go_of(self, fight: Fight) -> None:
        return None

    def opponents(self, fight: Fight) -> list[Fighter]:
        return [victim_of(fight, fight[self.by])]

    def check(self, fight: Fight, plan: Plan) -> None:
        if self.move == "damage" and fight[self.by].sheet.unknown:
            raise Forbidden(refusals.FigureNotKnown(self.by, "damage"))
        if self.move == "choke" and not fight[plan.target].stats.biomorph:
            raise Forbidden(refusals.CannotBeChoked(plan.target))
        if way := self.drag(fight):
            moving.check_reach(fight, fight[self.by], way.meters, dragging=True)

    def meters_to_go(self, fight: Fight) -> int:
        return way.meters if (way := self.drag(fight)) else 0

    def drag(self, fight: Fight) -> Way | None:
        if not self.is_headed:
            return None
        if self.move != "move":
            raise InputError("must be move, for a hold that goes somewhere", "move")
        return self.way(fight, fight[self.by], moving.left(fight, fight[self.by], dragging=True).full)

    def replan(self, fight: Fight, plan: Plan) -> Plan:
        """Keeping the hold may by itself have done something to the victim, such as engulf them."""
        return self.plan(fight, fight[plan.target])

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        self.begin(scene, options=(self.move,) if self.move else ())
        keep_hold(scene, self.by)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        if self.move == "choke" and not target.out:
            return Plan(target.name, None, check(fight, target, "som", Purpose.RESIST))
        if self.move == "knockdown" and not target.has(Condition.PRONE):
            tests = struggles(fight, target, Purpose.RESIST, modifier("held-down"))
            way = chosen_way(tests, self.resist)
            return Plan(target.name, None, tests[way], defenses=tests, defense=way)
        return Plan(target.name, None, None, hold_damage(fight, fight[self.by]) if self.move == "damage" else None)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        by, target = self.by, plan.target
        if plan.damage:
            traits = ("shock",) if self.shock and arms.shocking_glove(scene[by]) else ()
            return Hit(by=by, target=target, source=UNARMED.name, damage=plan.damage, traits=traits, melee=True)
        if plan.resisting:
            choking = self.move == "choke"
            condition, resisted = (
                (Condition.UNCONSCIOUS, notes.ResistsChoke) if choking else (Condition.PRONE, notes.StaysUp)
            )
            return Overpowering(by=by, target=target, test=plan.resisting, condition=condition, resisted=resisted)
        if self.move == "move":
            return Dragging(by=by, target=target, way=self.drag(scene.fight))
        return Keeping(by=by, target=target)


@dataclass(frozen=True, kw_only=True)
class Escape(Outcome):
    # Whether the one who escapes then takes hold in turn. None leaves it to the table.
    reverse: bool | None

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.update(scene[self.target].letting_go())
        for other in scene.fight.holders(scene[self.by]):
            scene.emit(notes.StillHolds, other.name, self.by)
        if scene.decide(Purpose.REVERSE, self.by, self.reverse, usually=False):
            take_hold(scene, self.by, self.target)


class Loosening(Outcome):
    """Getting out of a net or of foam, or getting someone else out."""

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        victim = scene[self.target]
        if outer := next((each for each in victim.status.effects if each.under), None):
            scene.update(victim.with_effect(but(outer, escape=outer.under[-1], under=outer.under[:-1])))
            scene.emit(notes.BreaksLayer, self.target, len(outer.under))
        else:
            scene.update(victim.losing(Condition.GRAPPLED))
            scene.emit(notes.GetsLoose, self.target)


class StayingStuck(Outcome):
    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.emit(notes.StaysStuck, self.target)


@dataclass(frozen=True, kw_only=True)
class BreakFree(Contested):
    """Against a holder. With none, against whatever has entangled the fighter, or the target whom they help."""

    possible_while_held = True

    targets: tuple[str, ...] = key(names, ())
    using: str | None = key(way_to_struggle, None)
    holder_using: str | None = key(way_to_struggle, None)
    reverse: bool | None = key(flag, None)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return fight.is_held(fighter) or any(each.entangled for each in fight.fighters)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        return (
            [{}] if fight.is_held(fighter) else [{"targets": [each.name]} for each in fight.fighters if each.entangled]
        )

    def stuck(self, fight: Fight) -> Fighter | None:
        """Whoever is to be got out of something that is not a fighter."""
        if self.by in fight.holds or len(self.targets) > 1:
            return None
        victim = fight.find(self.targets[0], "targets") if self.targets else fight[self.by]
        able = victim.name == self.by or not fight.is_held(fight[self.by])
        return victim if able and victim.has(Condition.GRAPPLED) else None

    def opponents(self, fight: Fight) -> list[Fighter]:
        if victim := self.stuck(fight):
            return [victim]
        holders = fight.holders(fight[self.by])
        if len(self.targets) > 1:
            raise InputError(f"must name one holder, not {len(self.targets)}: each is a test of its own", "targets")
        if not holders:
            raise Forbidden(refusals.HeldByNobody(self.by))
        holder = fight.find(self.targets[0], "targets") if self.targets else holders[0]
        if holder.status.holding != self.by:
            raise Forbidden(refusals.NotHolding(holder.name, self.by))
        return [holder]

    def attempts(self, fight: Fight, holder: Fighter) -> dict[str, Test]:
        """The test of each way in which the held fighter can struggle."""
        held = fight[self.by]
        own = (
            *leverage(fight, held, holder),
            *from_gear(held, "escape"),
            *hindrances(fight, held),
            modifier("gm", value=self.modifier),
        )
        return struggles(fight, held, Purpose.ATTACK, *own)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        helping = self.stuck(scene.fight) is not None and plans[0].target != self.by
        self.begin(scene, options=("helping",) if helping else ())

    def tearing(self, fight: Fight, victim: Fighter) -> Test:
        """Foam is as hard as it is only for the one who is set in it."""
        bonds = (each for each in victim.status.effects if each.id != "foam" or victim.name == self.by)
        own = (modifier("entangling", value=each.escape, label=each.name) for each in bonds)
        test = check(fight, fight[self.by], "som", Purpose.ATTACK)
        limber = from_gear(victim, "escape") if victim.name == self.by else []
        return test.plus(*own, *limber, *hindrances(fight, fight[self.by]), modifier("gm", value=self.modifier))

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        if self.stuck(fight):
            return Plan(target.name, self.tearing(fight, target), None)
        attempts = self.attempts(fight, target)
        own = *hindrances(fight, target), modifier("gm", value=self.defense_modifier)
        grips = struggles(fight, target, Purpose.DEFENSE, *own)
        grip = chosen_way(grips, self.holder_using)
        return Plan(target.name, attempts[chosen_way(attempts, self.using)], grips[grip], defenses=grips, defense=grip)

    def can_reverse(self, fight: Fight, plan: Plan, result: Contest) -> bool:
        """Nobody holds and is held at once, so a second holder rules it out."""
        held = fight[self.by]
        return (
            bool(result.superiors)
            and len(fight.holders(held)) == 1
            and not cannot_hold(fight, held, fight[plan.target])
        )

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        if self.can_reverse(fight, plan, result):
            return Stake(2, Prospect.REVERSAL)
        return Stake(1, Prospect.FREE) if result.won else Stake(0, Prospect.STILL_HELD)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if self.stuck(scene.fight):
            return (Loosening if result.won else StayingStuck)(by=self.by, target=plan.target)
        if not result.won:
            return Outcome(by=self.by, target=plan.target)
        return Escape(
            by=self.by, target=plan.target, reverse=self.can_reverse(scene.fight, plan, result) and self.reverse
        )


@dataclass(frozen=True, kw_only=True)
class Release(Deed):
    cost = Cost.FREE
    physical = False

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.status.holding)

    def run(self, scene: Scene) -> None:
        victim = victim_of(scene.fight, self.actor(scene.fight))
        self.begin(scene)
        scene.update(scene[self.by].letting_go())
        scene.emit(notes.Releases, self.by, victim.name)
