"""What an attack and a grapple attempt share: the weapon, both target numbers, and what a miss does."""

from dataclasses import dataclass
from typing import Any, Self

from pyengine.actions.contested import Assault, Setting
from pyengine.actions.step import Cost, take_stance
from pyengine.book.dice import formula
from pyengine.book.weapons import AREA_TRAITS, Weapon
from pyengine.errors import Forbidden, Refusal, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import flag, key, label, one_of, one_or_each, whole
from pyengine.rules import arms, refusals
from pyengine.rules.damage import MOST_EXTRA_WEAPONS, Damage, added, extra_weapons, melee_damage, swelling
from pyengine.rules.defense import DEFENSES, melee_defenses, ranged_defenses
from pyengine.rules.gravity import remind_of_gravity
from pyengine.rules.hands import in_the_way, making_room, needs_two_hands
from pyengine.rules.misfits import cannot_move, cannot_wield, remind_of_size
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake
from pyengine.rules.strike import Hit, Miss, as_thrown, can_fire, dodge_of
from pyengine.rules.target_numbers import attacking, hindrances, target_size, weapon_test
from pyengine.rules.traits import counted_superiors
from pyengine.runtime import notes
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Melee(Assault):
    weapon: str = key(label, "unarmed")
    draw: bool = key(flag, False)
    defense: Any = key(one_or_each(one_of(DEFENSES)), None)
    aggressive: str | None = key(one_of(("hit", "damage")), None)
    charging: bool = key(flag, False)
    one_handed: bool = key(flag, False)
    oversized: bool = key(flag, False)
    undersized: bool = key(flag, False)
    extra_weapons: int | None = key(whole(0, MOST_EXTRA_WEAPONS), None)
    electrify: bool = key(flag, False)
    shock: bool = key(flag, True)
    trigger: bool | None = key(flag, None)

    def options(self) -> tuple[str, ...]:
        """What else was declared, for the log."""
        return ()

    def hit(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        """What a win does, with any choice that it brings."""
        raise NotImplementedError

    def hit_stake(self, plan: Plan, result: Contest) -> Stake:
        """How good a win is."""
        raise NotImplementedError

    def to_draw(self, fight: Fight) -> Weapon | None:
        return arms.lookup(fight[self.by].stowed_weapons, self.weapon) if self.draw else None

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        return (Cost.COMPLEX, Cost.QUICK) if self.to_draw(fight) else (Cost.COMPLEX,)

    def stows(self, fight: Fight) -> list[Weapon]:
        drawn = self.to_draw(fight)
        return in_the_way(fight[self.by], drawn, one_handed=self.one_handed) if drawn else []

    def armed(self, fight: Fight) -> tuple[Fight, Weapon]:
        attacker = fight[self.by]
        if drawn := self.to_draw(fight):
            return fight.with_fighter(arms.drawing(making_room(attacker, self.stows(fight)), drawn)), drawn
        stowed = arms.lookup(attacker.stowed_weapons, self.weapon)
        if stowed and not arms.lookup(attacker.ready_weapons, self.weapon):
            raise Forbidden(refusals.NotDrawn(self.by, stowed.name))
        return fight, arms.among(attacker.ready_weapons, self.weapon, f"{attacker.name} is not wielding")

    def check(self, fight: Fight, target: Fighter, weapon: Weapon) -> None:
        self.part_for(target.name, self.defense, "defense")
        forbid(cannot_wield(fight[self.by], weapon))
        if self.electrify:
            forbid(cannot_electrify(fight[self.by], weapon))
        if self.charging:
            forbid(cannot_move(fight[self.by]))
        if self.powers:
            self.check_powers(fight, weapon.name, ("melee", *weapon.traits))
        if "drifting" in weapon.traits and fight.gravity and fight.environment != "underwater":
            raise Forbidden(refusals.NeedsWaterOrMicrogravity(self.by, weapon.name))

    def commit(self, scene: Scene, setting: Setting) -> None:
        taken = {"charging": self.charging, "aggressive": self.aggressive, "electrified": self.electrify}
        options = (*(name for name, on in taken.items() if on), *filter(None, self.options()))
        self.begin(scene, setting.weapon.name, options)
        if drawn := self.to_draw(scene.fight):
            self.make_room(scene, self.stows(scene.fight))
            scene.update(arms.drawing(scene[self.by], drawn))
            scene.emit(notes.DrawsFirst(self.by, drawn.name))
        self.pay_for_powers(scene)
        remind_of_gravity(scene, self.by, melee=True)
        remind_of_size(scene, self.by, oversized=self.oversized)
        if self.aggressive:
            take_stance(scene, self.by, Condition.AGGRESSIVE)

    def again(self, fight: Fight, weapon: Weapon) -> Self:
        ready = arms.by_reference(fight[self.by].ready_weapons)
        return but(self, draw=False, weapon=next((name for name in ready if ready[name] == weapon), self.weapon))

    def attack_test(self, fight: Fight, weapon: Weapon, target: Fighter, *modifiers: Modifier, touch: bool) -> Test:
        attacker = fight[self.by]
        test = attacking(attacker, weapon_test(fight, attacker, weapon))
        # A printed skill for a touch includes the bonus. Most lose it to deal damage, but a `touch` hurts by itself.
        printed = weapon.printed and isinstance(weapon.skill, int)
        includes_touch = printed and ("touch-only" in weapon.traits or (touch and "touch" in weapon.traits))
        over_them = bool(target.has(Condition.PRONE)) and not attacker.has(Condition.PRONE)
        return test.plus(
            modifier("aggressive", self.aggressive == "hit"),
            modifier("charging", self.charging),
            modifier("touch-only", touch - includes_touch, label="" if touch else "More than a touch"),
            *modifiers,
            modifier("one-handed", self.one_handed and needs_two_hands(attacker, weapon)),
            modifier("oversized", self.oversized and is_small(attacker)),
            modifier("undersized", self.undersized and attacker.stats.size.step > 0),
            target_size(fight, target),
            modifier("prone-target", over_them, label="" if fight.gravity else "Spinning target"),
            modifier("specialization", self.specialized),
            *hindrances(fight, attacker),
            modifier("gm", value=self.modifier),
        )

    def opposed(
        self, fight: Fight, attack: Test, target: Fighter, weapon: Weapon, lead: int, damage: Damage | None
    ) -> Plan:
        """The plan of this attack against the target's defense. `lead` is the attacker's Reach advantage."""
        attacker, declared = fight[self.by], self.defense
        if AREA_TRAITS.isdisjoint(weapon.traits):
            defenses = melee_defenses(fight, attacker, target, lead)
        else:
            # Nobody parries a cloud.
            defenses, declared = (
                ranged_defenses(fight, attacker, target),
                self.part_for(target.name, declared, "defense"),
            )
            declared = None if declared == "melee" else declared
        return but(
            self.opposed_by(fight, attack, target, defenses, declared, weapon.traits), damage=damage, weapon=weapon
        )

    def damage(self, fight: Fight, weapon: Weapon) -> Damage | None:
        attacker = fight[self.by]
        most = extra_weapons(attacker, weapon, len(self.targets))
        if self.extra_weapons is not None and self.extra_weapons > most:
            raise Forbidden(refusals.TooManyExtraWeapons(self.by, most, self.extra_weapons, len(self.targets) > 1))
        damage = melee_damage(attacker, weapon)
        return damage and damage.plus(
            swelling(fight, attacker),
            added("aggressive-damage", self.aggressive == "damage"),
            added("charging", self.charging),
            added("extra-weapons", most if self.extra_weapons is None else self.extra_weapons),
            *(added("power", dice=formula(each.value), label=each.name) for each in self.options_taken(fight, "dice")),
        )

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if result.dodged and not AREA_TRAITS.isdisjoint(plan.weapon.traits):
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
        weapon = plan.weapon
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
            weapon=plan.weapon,
            breaks="fragile" in plan.weapon.traits and result.superior_failure,
            doses_wielder=bool(plan.weapon.coating) and result.critical_failure,
        )


def is_small(attacker: Fighter) -> bool:
    """Whether a weapon made for medium hands is too big for them."""
    return attacker.stats.size.step < 0


def cannot_electrify(attacker: Fighter, weapon: Weapon) -> Refusal | None:
    if all(each.id != "eelware" for each in attacker.ready_weapons + attacker.status.weapons):
        return refusals.NoEelware(attacker.name)
    return None if weapon.part_of_body or weapon.printed else refusals.NotImplanted(attacker.name, weapon.name)
