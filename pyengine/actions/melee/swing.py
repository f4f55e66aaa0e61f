"""What an attack and a grapple attempt share: the weapon, both target numbers, and the roll to hit."""

from dataclasses import dataclass, replace
from typing import Any

from pyengine.actions.step import AimedDeed, taking_action
from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import flag, key, label, one_of, one_or_each, whole
from pyengine.rules import arms, toxins
from pyengine.rules.damage import MOST_EXTRA_WEAPONS, Damage, added, extra_weapons, melee_damage
from pyengine.rules.defense import DEFENSES, Plan, chosen_defense, defenseless, melee_defenses
from pyengine.rules.rolling import UNOPPOSED, Contest, Stake, attack_contest
from pyengine.rules.strike import Hit, can_fire, strike
from pyengine.rules.target_numbers import hindrances, rated_test, skill_test
from pyengine.runtime.checks import Modifier, Test, modifier
from pyengine.runtime.events import Verdict
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import for_target, free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Melee(AimedDeed):
    weapon: str = key(label, "unarmed")
    draw: bool = key(flag, False)
    defense: Any = key(one_or_each(one_of(DEFENSES)), None)
    aggressive: str | None = key(one_of(("hit", "damage")), None)
    charging: bool = key(flag, False)
    one_handed: bool = key(flag, False)
    oversized: bool = key(flag, False)
    extra_weapons: int | None = key(whole(0, MOST_EXTRA_WEAPONS), None)
    electrify: bool = key(flag, False)
    shock: bool = key(flag, True)
    trigger: bool | None = key(flag, None)
    perceived: bool = key(flag, False)
    specialized: bool = key(flag, False)
    defense_specialized: bool = key(flag, False)
    modifier: int = key(free_modifier, 0)
    defense_modifier: int = key(free_modifier, 0)

    def check(self, fight: Fight, weapon: Weapon, target: Fighter) -> None:
        """Refuse what the rules forbid against this target. It is asked once, before any roll."""
        raise NotImplementedError

    def plan(self, fight: Fight, weapon: Weapon, target: Fighter) -> Plan:
        raise NotImplementedError

    def armed(self, fight: Fight) -> tuple[Fight, Weapon]:
        """The fight with the step's weapon in the attacker's hand, and that weapon."""
        attacker = self.actor(fight)
        stowed = arms.lookup(attacker.stowed_weapons, self.weapon)
        if stowed and self.draw:
            return fight.with_fighter(taking_action(arms.drawing(attacker, stowed), "quick")), stowed
        if stowed and not arms.lookup(attacker.ready_weapons, self.weapon):
            raise Forbidden(
                f'{attacker.name} has not drawn the {stowed.name}. List it in wielding, or add "draw": true.'
            )
        return fight, arms.among(attacker.ready_weapons, self.weapon, f"{attacker.name} is not wielding")

    def vetted(self, fight: Fight) -> tuple[Fight, Weapon, list[Fighter]]:
        """What `armed` gives, and the targets, once nothing is found to forbid the step."""
        fight, weapon = self.armed(fight)
        targets = self.find_targets(fight)
        if isinstance(self.defense, tuple) and len(self.defense) != len(targets):
            raise InputError(f"must be one value, or a list with one for each of {len(targets)} targets", "defense")
        if self.electrify and (reason := cannot_electrify(fight[self.by], weapon)):
            raise Forbidden(reason)
        for target in targets:
            self.check(fight, weapon, target)
        return fight, weapon, targets

    def plans(self, fight: Fight) -> list[Plan]:
        fight, weapon, targets = self.vetted(fight)
        return [self.plan(fight, weapon, target) for target in targets]

    def options(self) -> tuple[str, ...]:
        """What else was declared, for the log."""
        return ()

    def stake(self, plan: Plan, result: Contest) -> Stake:
        """How good a win is."""
        raise NotImplementedError

    def hit(self, scene: Scene, plan: Plan, weapon: Weapon, result: Contest) -> Hit:
        """What a win does, with any choice that it brings."""
        raise NotImplementedError

    def run(self, scene: Scene) -> None:
        weapon: Weapon | None = self.declare(scene)
        for name in self.targets:
            scene.turn_to(name)
            if weapon is None:
                scene.note("no-weapon-left", self.by)
                scene.emit(Verdict(won=False))
                continue
            plan = self.plan(scene.fight, weapon, scene[name])
            result = self.roll_to_hit(scene, plan, weapon)
            if result.won:
                weapon = strike(scene, self.hit(scene, plan, weapon, result))
            else:
                weapon = self.after_miss(scene, weapon, result)

    def declare(self, scene: Scene) -> Weapon:
        self.plans(scene.fight)
        held_before = len(scene[self.by].wielding)
        scene.fight, weapon = self.armed(scene.fight)
        taken = {"charging": self.charging, "aggressive": self.aggressive, "electrified": self.electrify}
        self.begin(scene, weapon.name, (*(name for name, on in taken.items() if on), *filter(None, self.options())))
        if len(scene[self.by].wielding) > held_before:
            scene.note("draws", self.by, weapon=weapon.name)
        if self.aggressive:
            scene.update(scene[self.by].gaining("aggressive"))
        return weapon

    def attack_test(self, fight: Fight, weapon: Weapon, target: Fighter, *modifiers: Modifier, touch: bool) -> Test:
        attacker = fight[self.by]
        if isinstance(weapon.skill, int):
            test = rated_test(fight, attacker, "attack", weapon.name, "som", weapon.skill)
        else:
            test = skill_test(fight, attacker, weapon.skill, "attack")
        includes_touch = weapon.printed and isinstance(weapon.skill, int) and "touch-only" in weapon.traits
        return test.plus(
            modifier("aggressive", self.aggressive == "hit"),
            modifier("charging", self.charging),
            modifier("touch-only", touch - includes_touch, label="" if touch else "More than a touch"),
            *modifiers,
            modifier("one-handed", self.one_handed and needs_two_hands(attacker, weapon)),
            modifier("oversized", self.oversized and is_small(attacker)),
            modifier("target-size", value=target.stats.size.modifier, label=f"{target.stats.size.name} target"),
            modifier("prone-target", bool(target.has("prone")) and not attacker.has("prone")),
            modifier("specialization", self.specialized),
            *hindrances(fight, attacker),
            modifier("gm", value=self.modifier),
        )

    def opposed(self, fight: Fight, attack: Test, target: Fighter, lead: int, damage: Damage | None) -> Plan:
        attacker = fight[self.by]
        own = modifier("specialization", self.defense_specialized), modifier("gm", value=self.defense_modifier)
        defenses = {skill: test.plus(*own) for skill, test in melee_defenses(fight, attacker, target, lead).items()}
        defense = chosen_defense(fight, target, defenses, for_target(self.defense, self.targets.index(target.name)))
        return Plan(
            target.name, attack, defenses.get(defense), damage, defenseless(target, attacker), defenses, defense
        )

    def damage(self, attacker: Fighter, weapon: Weapon) -> Damage | None:
        most = extra_weapons(attacker, weapon, len(self.targets))
        if self.extra_weapons is not None and self.extra_weapons > most:
            why = f"can add {most} to this attack" if len(self.targets) == 1 else "can add none against several targets"
            raise Forbidden(f"{self.extra_weapons} extra weapons are too many: {attacker.name} {why}.")
        damage = melee_damage(attacker, weapon)
        return damage and damage.plus(
            added("aggressive-damage", self.aggressive == "damage"),
            added("charging", self.charging),
            added("extra-weapons", most if self.extra_weapons is None else self.extra_weapons),
        )

    def plain_hit(self, fight: Fight, plan: Plan, weapon: Weapon, result: Contest) -> Hit:
        """A hit with this weapon as the wielder has set it, so far without damage."""
        left_out = (f"toxin-{weapon.venom}", None if self.shock else "shock")
        return Hit(
            by=self.by,
            target=plan.target,
            source=weapon.name,
            damage=None,
            traits=tuple(trait for trait in weapon.traits if trait not in left_out) + ("shock",) * self.electrify,
            weapon=weapon,
            trigger=self.trigger if can_fire(fight, weapon, result.superiors) else False,
        )

    def roll_to_hit(self, scene: Scene, plan: Plan, weapon: Weapon) -> Contest:
        def stake(result: Contest) -> Stake:
            if result.won:
                return self.stake(plan, result)
            count = sum(mishaps(weapon, result))
            return Stake(-count, "mishap" if count else "miss")

        if plan.acting is None:
            scene.emit(Verdict(won=True))
            return UNOPPOSED
        return attack_contest(scene, plan.acting, plan.resisting, stake, perceived=self.perceived)

    def after_miss(self, scene: Scene, weapon: Weapon, result: Contest) -> Weapon | None:
        """What a bad miss does to the attacker. Returns the weapon as it is left."""
        left: Weapon | None = weapon
        breaks, doses_wielder = mishaps(weapon, result)
        if doses_wielder and weapon.coating:
            scene.note("doses-self", self.by, weapon=weapon.name)
            toxins.deliver(scene, self.by, weapon.coating)
            left = replace(weapon, coating=None)
        if breaks:
            scene.note("breaks", self.by, weapon=weapon.name)
            left = None
        if left != weapon:
            scene.update(arms.using_up(scene[self.by], weapon, left))
        return left


def needs_two_hands(attacker: Fighter, weapon: Weapon) -> bool:
    return "two-handed" in weapon.traits and attacker.stats.size.step <= 0


def is_small(attacker: Fighter) -> bool:
    """Whether a weapon made for medium hands is too big for them."""
    return attacker.stats.size.step < 0


def mishaps(weapon: Weapon, result: Contest) -> tuple[bool, bool]:
    """Whether a miss breaks the weapon, and whether it doses the wielder."""
    return "fragile" in weapon.traits and result.superior_failure, bool(weapon.coating) and result.critical_failure


def cannot_electrify(attacker: Fighter, weapon: Weapon) -> str | None:
    if all(each.id != "eelware" for each in attacker.ready_weapons + attacker.weapons):
        return f"{attacker.name} has no eelware to electrify a weapon with."
    if not weapon.part_of_body and not weapon.printed:
        return f"Eelware can electrify only an implanted weapon, and the {weapon.name} is not one."
    return None
