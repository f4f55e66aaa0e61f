"""What an attack and a grapple attempt share: the weapon, both target numbers, and what a miss does."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pyengine.actions.assault import Assault, FixedPart
from pyengine.actions.roles import Role
from pyengine.actions.step import Cost, take_stance
from pyengine.book.dice import formula
from pyengine.book.weapons import AREA_TRAITS, IMPROVISED, Weapon
from pyengine.errors import Forbidden, Refusal, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, one_of, one_or_each, whole
from pyengine.rules import arms, moving, places, refusals
from pyengine.rules.damage import MOST_EXTRA_WEAPONS, Damage, added, blow_damage, extra_weapons
from pyengine.rules.defense import DEFENSES, hands_free, how_it_hits, melee_guards, ranged_guards
from pyengine.rules.gravity import keep_footing, remind_of_gravity
from pyengine.rules.hands import in_the_way, making_room, needs_two_hands
from pyengine.rules.misfits import cannot_move, cannot_wield, remind_of_size
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake
from pyengine.rules.situation import Approach, Situation, approach, close_with, in_one_hand, mend, situation
from pyengine.rules.strike import Hit, Miss, as_thrown, can_fire, dodge_of
from pyengine.rules.target_numbers import can_use, from_gear, hindrances, over_them, target_size, weapon_test
from pyengine.rules.traits import counted_superiors
from pyengine.rules.unknowns import as_far_as_known
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import distance


@dataclass
class Swing(FixedPart):
    """The fixed part of a blow's plan."""

    weapon: Weapon
    # The attacker's bare kit, once the weapon is in hand.
    wielder: Fighter
    # Whether even a hit can do nothing to this target.
    futile: bool = False
    charging: bool = False


@dataclass(frozen=True, kw_only=True)
class Melee(Assault):
    shared = (Purpose.FREE_FALL,)

    weapon: str = key(label, "unarmed", Role.MEANS)
    draw: bool = key(flag, False, Role.MEANS)
    defense: Any = key(one_or_each(one_of(DEFENSES)), None, Role.TARGET)
    aggressive: str | None = key(one_of(("hit", "damage")), None, Role.CHOICE)
    # By default, whether it takes a full move to get there.
    charging: bool | None = key(flag, None, Role.ONCE)
    # The GM's word on how far off the first target is. It counts only where both have a place.
    meters: float | None = key(distance, None, Role.SITUATION)
    # By default, whether the attacker is short of hands.
    one_handed: bool | None = key(flag, None, Role.GRIP)
    oversized: bool = key(flag, False, Role.GRIP)
    undersized: bool = key(flag, False, Role.GRIP)
    # In microgravity, whether the GM calls for a test to stay in place.
    free_fall: bool = key(flag, False, Role.GRIP)
    extra_weapons: int | None = key(whole(0, MOST_EXTRA_WEAPONS), None, Role.SETTING)
    electrify: bool = key(flag, False, Role.CHOICE)
    shock: bool = key(flag, True, Role.CHOICE)
    trigger: bool | None = key(flag, None, Role.CHOICE)

    def options(self) -> tuple[str, ...]:
        """What was declared, for the log."""
        taken = {"charging": self.charging, "aggressive": self.aggressive, "electrified": self.electrify}
        return tuple(name for name, on in taken.items() if on)

    def swing(self, fight: Fight, attacker: Fighter, target: Fighter, parrying: bool) -> Swing:
        """The fixed part of the plan. A target who is `parrying` has the use of their weapons."""
        raise NotImplementedError

    def hit(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        """What a win does, with any choice that it brings."""
        raise NotImplementedError

    def hit_stake(self, plan: Plan, result: Contest) -> Stake:
        """How good a win is."""
        raise NotImplementedError

    def approach(self, fight: Fight) -> Approach | None:
        """What it takes to reach the first target, where both have a place."""
        attacker = fight.by_name[self.by]
        if (
            not attacker.status.at
            or not self.targets
            or not (first := fight.find(self.targets[0], "targets")).status.at
        ):
            return None
        return approach(fight, attacker, first, self.meters)

    def meters_to_go(self, fight: Fight) -> int:
        attacker = fight[self.by]
        if not attacker.status.at or not self.targets:
            return 0
        return places.gap(attacker, fight.find(self.targets[0], "targets"), self.meters)

    @cached_property
    def as_a_charge(self) -> Self:
        return but(self, charging=True)

    def as_made(self, fight: Fight) -> Self:
        """The step with the charge that the places call for."""
        must_charge = self.charging is None and self.approach(fight) in (Approach.A_CHARGE, Approach.TOO_FAR)
        return self.as_a_charge if must_charge else self

    def to_draw(self, fight: Fight) -> Weapon | None:
        return arms.lookup(arms.within_reach(fight[self.by]), self.weapon) if self.draw else None

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return (self.cost, Cost.QUICK) if self.draw and self.to_draw(fight) else (self.cost,)

    def stows(self, fight: Fight) -> list[Weapon]:
        drawn = self.to_draw(fight)
        return in_the_way(fight[self.by], drawn, one_handed=bool(self.one_handed)) if drawn else []

    def armed(self, fight: Fight) -> tuple[Fighter, Weapon]:
        """The attacker with the weapon in hand, and that weapon."""
        attacker = fight[self.by]
        if drawn := self.to_draw(fight):
            return arms.drawing(making_room(attacker, self.stows(fight)), drawn), drawn
        stowed = arms.lookup(attacker.stowed_weapons, self.weapon)
        if stowed and not arms.lookup(attacker.ready_weapons, self.weapon):
            raise Forbidden(refusals.NotDrawn(self.by, stowed.name))
        return attacker, arms.among(attacker.ready_weapons, self.weapon, f"{attacker.name} is not wielding")

    def situation(self, fight: Fight, target: Fighter | None) -> Situation:
        wielder, weapon = self.armed(fight)
        found = situation(fight, wielder, weapon, target)
        return found if self.one_handed is None else found._replace(one_handed=self.one_handed)

    def is_through_smoke(self, fight: Fight, target: Fighter) -> bool:
        if self.through_smoke is None and fight.clouds:
            return self.situation(fight, target).through_smoke
        return bool(self.through_smoke)

    def check_weapon(self, fight: Fight, wielder: Fighter, weapon: Weapon) -> None:
        """Raise if this weapon cannot be used in this way, whatever has happened to anyone."""
        forbid(cannot_wield(wielder, weapon))
        if self.electrify:
            forbid(cannot_electrify(wielder, weapon))
        if self.charging:
            forbid(cannot_move(wielder))
        if "drifting" in weapon.traits and fight.gravity and fight.environment != "underwater":
            raise Forbidden(refusals.NeedsWaterOrMicrogravity(self.by, weapon.name))

    def check(self, fight: Fight, plan: Plan) -> None:
        if fight.by_name[self.by].status.at and self.charging is None and self.meters is None:
            moving.check_reach(fight, fight[self.by], self.meters_to_go(fight))
        if self.powers:
            self.check_powers(fight, plan.basis.weapon.name, ("melee", *plan.basis.weapon.traits))

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        step = self.as_made(fight) if fight.by_name[self.by].status.at else self
        return step.kept(step.whole_plan, fight, target, self.is_through_smoke(fight, target))

    def whole_plan(self, fight: Fight, target: Fighter, through_smoke: bool) -> Plan:
        attacker, swing = fight[self.by], self.fixed_part(self.swing, fight, target, hands_free(fight, target))
        # Nobody parries a cloud, from above or otherwise.
        parries = (
            over_them(fight, "prone-attacker", target, attacker) if AREA_TRAITS.isdisjoint(swing.weapon.traits) else []
        )
        to_hit = [*over_them(fight, "prone-target", attacker, target), modifier("smoke", through_smoke)]
        plan = self.as_things_stand(fight, target, swing, to_hit, parries)
        plan.futile, swing.charging = swing.futile, bool(self.charging)
        return plan

    def replan(self, fight: Fight, plan: Plan) -> Plan | None:
        """Each later target is struck in turn, with what is left of the weapon. A swarm is on them all at once."""
        if plan.target == self.targets[0] or fight[self.by].stats.swarm:
            return plan
        step = None if fight[self.by].has(*HELPLESS) else self.again(fight, plan)
        if step and fight[self.by].status.at:
            # The attack is a charge or not as a whole, even if its first blow has pushed someone away.
            step = but(step, charging=plan.basis.charging)
        again = step.plan(fight, fight[plan.target]) if step else None
        # What was only for this action has ended by now, and counts on all of it.
        once = [each for each in plan.acting.modifiers if each.rule == "next-action"] if plan.acting else []
        return but(again, acting=again.acting.plus(*once)) if once and again and again.acting else again

    def follow_up(self, scene: Scene) -> None:
        if (
            self.free_fall
            and not scene.fight.gravity
            and not scene[self.by].has(*HELPLESS, Condition.PRONE)
            and can_use(scene[self.by], "free-fall")
        ):
            as_far_as_known(scene, keep_footing, scene, self.by)

    def is_hostile(self, fight: Fight) -> bool:
        """Whether it starts a melee."""
        return True

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        self.spend_turn(scene, plans[0].basis.weapon.name, self.as_made(scene.fight).options() if scene.logged else ())
        if self.meters is not None:
            mend(scene, self.by, scene[self.targets[0]], self.meters)
        self.warn_of_spread(scene)
        if self.draw and (drawn := self.to_draw(scene.fight)):
            self.make_room(scene, self.stows(scene.fight))
            scene.update(arms.drawing(scene[self.by], drawn))
            scene.emit(notes.GrabsFirst if drawn in IMPROVISED else notes.DrawsFirst, self.by, drawn.name)
        close_with(scene, self.by, self.targets, charging=plans[0].basis.charging, hostile=self.is_hostile(scene.fight))
        self.pay_for_powers(scene)
        if scene.logged:
            remind_of_gravity(scene, self.by)
            remind_of_size(scene, self.by, oversized=self.oversized)
        if self.aggressive:
            take_stance(scene, self.by, Condition.AGGRESSIVE)

    def again(self, fight: Fight, plan: Plan) -> Self | None:
        left = arms.what_is_left(plan.basis.weapon, plan.basis.wielder, fight[self.by])
        if left is None:
            return None
        if left == self.weapon and not self.draw and self.meters is None:
            return self
        return but(self, draw=False, weapon=left, meters=None)

    def attack_test(
        self, fight: Fight, wielder: Fighter, weapon: Weapon, target: Fighter, *modifiers: Modifier, touch: bool
    ) -> Test:
        # A printed skill for a touch includes the bonus. Most lose it to deal damage, but a `touch` hurts by itself.
        printed = weapon.printed and isinstance(weapon.skill, int)
        includes_touch = printed and ("touch-only" in weapon.traits or (touch and "touch" in weapon.traits))
        return weapon_test(fight, wielder, weapon).plus(
            modifier("aggressive", self.aggressive == "hit"),
            modifier("charging", bool(self.charging)),
            modifier("touch-only", touch - includes_touch, label="" if touch else "More than a touch"),
            *modifiers,
            modifier("one-handed", needs_two_hands(wielder, weapon) and self.situation(fight, target).one_handed),
            modifier("oversized", self.oversized and is_small(wielder)),
            modifier("undersized", self.undersized and wielder.stats.size.step > 0),
            target_size(fight, target),
            modifier("specialization", self.specialized),
            *from_gear(wielder, "melee_attacks"),
            *hindrances(fight, wielder),
            modifier("gm", value=self.modifier),
        )

    def met(
        self, fight: Fight, attack: Test, target: Fighter, lead: int, damage: Damage | None, *, parrying: bool
    ) -> Swing:
        """The swing of this attack against the target's defenses. `lead` is the attacker's Reach advantage."""
        (wielder, weapon), declared = self.armed(fight), self.part_for(target.name, self.defense, "defense")
        if AREA_TRAITS.isdisjoint(weapon.traits):
            guards = melee_guards(fight, target, lead, parrying)
        else:
            guards, declared = ranged_guards(fight, target), None if declared == "melee" else declared
        attack, guards = self.opposed(attack, target, guards, weapon.traits)
        beats, hidden = how_it_hits(fight, weapon.traits), bool(target.stats.bonus["unseen"])
        return Swing(attack, guards, declared, damage, beats, hidden, {}, weapon, wielder)

    def damage(self, fight: Fight, attacker: Fighter, weapon: Weapon) -> Damage | None:
        both_hands = self.one_handed is False and in_one_hand(fight, attacker, weapon)
        most = extra_weapons(attacker, weapon, len(self.targets), both_hands=both_hands)
        if self.extra_weapons is not None and self.extra_weapons > most:
            raise Forbidden(refusals.TooManyExtraWeapons(self.by, most, self.extra_weapons, len(self.targets) > 1))
        damage = blow_damage(fight, attacker, weapon)
        return damage and damage.plus(
            added("aggressive-damage", self.aggressive == "damage"),
            added("charging", bool(self.charging)),
            added("extra-weapons", most if self.extra_weapons is None else self.extra_weapons),
            *(added("power", dice=formula(each.value), label=each.name) for each in self.options_taken(fight, "dice")),
        )

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if result.dodged and not AREA_TRAITS.isdisjoint(plan.basis.weapon.traits):
            return dodge_of(self.by, plan.target, as_thrown(plan.damage, result), near_cover=False)
        return self.hit(scene, plan, result) if result.won else self.miss(plan, result)

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        if result.won:
            return self.hit_stake(plan, result)
        miss = self.miss(plan, result)
        mishaps = miss.breaks + miss.doses_wielder
        return Stake(-mishaps, Prospect.MISHAP if mishaps else Prospect.MISS)

    def plain_hit(self, fight: Fight, plan: Plan, result: Contest) -> Hit:
        """A hit with the weapon as its wielder has set it, so far without damage."""
        weapon = plan.basis.weapon
        left_out = (f"toxin-{weapon.venom}", None if self.shock else "shock")
        return Hit(
            by=self.by,
            target=plan.target,
            source=weapon.name,
            traits=tuple(trait for trait in weapon.traits if trait not in left_out)
            + (("shock",) if self.electrify else ())
            + self.added_traits(fight),
            melee=AREA_TRAITS.isdisjoint(weapon.traits),
            superiors=counted_superiors(weapon.traits, result),
            weapon=weapon,
            trigger=self.trigger if can_fire(fight, weapon, result.superiors) else False,
        )

    def miss(self, plan: Plan, result: Contest) -> Miss:
        return Miss(
            by=self.by,
            target=plan.target,
            weapon=plan.basis.weapon,
            breaks="fragile" in plan.basis.weapon.traits and result.superior_failure,
            doses_wielder=bool(plan.basis.weapon.coating) and result.critical_failure,
        )


def is_small(attacker: Fighter) -> bool:
    """Whether a weapon made for medium hands is too big for them."""
    return attacker.stats.size.step < 0


def cannot_electrify(attacker: Fighter, weapon: Weapon) -> Refusal | None:
    if all(each.id != "eelware" for each in attacker.ready_weapons + attacker.status.weapons):
        return refusals.NoEelware(attacker.name)
    return None if weapon.part_of_body or weapon.printed else refusals.NotImplanted(attacker.name, weapon.name)
