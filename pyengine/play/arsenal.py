"""All that a fighter can attack with, melee weapons, guns and grenades alike, and which they would reach for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pyengine.actions.ranged.firing import guns_test
from pyengine.book.catalogue import GRENADES, Grenade
from pyengine.book.dice import Formula
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden
from pyengine.parsing.reading import Json
from pyengine.rules import arms, guns
from pyengine.rules.damage import melee_damage
from pyengine.rules.misfits import cannot_wield
from pyengine.rules.target_numbers import weapon_test
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# For a rough ranking of weapons, with no target in mind: the armor supposed, and what a disabling trait is worth.
USUAL_ARMOR = 6
DISABLING = {"shock": 8, "entangling": 6, "stun": 4, "pain": 3}


class Means(NamedTuple):
    """Something to attack with, and the keys of a step that put it to use."""

    arm: Weapon | Gun | Grenade
    keys: Json

    @property
    def stowed(self) -> bool:
        return "draw" in self.keys


def melee_means(fighter: Fighter) -> Iterator[Means]:
    printed = {each.name for each in fighter.ready_weapons if each.printed}
    for draw, weapons in (({}, fighter.ready_weapons), ({"draw": True}, fighter.stowed_weapons)):
        for name, weapon in arms.by_reference(weapons).items():
            # A pregen prints Unarmed or Eelware with its dice worked out, and the body's own would be a twin.
            if not (weapon.name in printed and weapon.part_of_body and not weapon.printed):
                only_grapples = "grapple" in weapon.traits and not weapon.damage
                yield Means(weapon, {"do": "grapple" if only_grapples else "attack", "weapon": name, **draw})


def ranged_means(fighter: Fighter) -> Iterator[Means]:
    for name, (gun, _) in guns.slots(fighter).items() if fighter.status.ranged else ():
        if not gun.dropped and not guns.is_spent(gun):
            yield Means(gun, {"do": "blast" if gun.bursts else "shoot", "weapon": name})
    for name in fighter.status.grenades:
        yield Means(GRENADES[name], {"do": "blast", "grenade": name})


def arsenal(fighter: Fighter) -> list[Means]:
    """What is stowed comes last."""
    return sorted((*melee_means(fighter), *ranged_means(fighter)), key=lambda each: each.stowed)


def punch(skill: int, dice: Formula | None, traits: frozenset[str]) -> float:
    armor = USUAL_ARMOR / (2 if "armor-piercing" in traits else 1)
    mean = max(1, (dice.lowest + dice.highest) / 2 - armor) if dice else 0
    return min(skill, 100) * (mean + sum(DISABLING.get(trait, 0) for trait in traits))


def rough_worth(fight: Fight, fighter: Fighter, means: Means) -> float:
    """Nothing for what is no everyday weapon: a grab, a grenade, an empty gun, or one that they cannot use."""
    arm = means.arm
    with suppress(Forbidden):
        if isinstance(arm, Weapon) and means.keys["do"] == "attack" and not cannot_wield(fighter, arm):
            damage = melee_damage(fighter, arm)
            skill = 100 if "auto-hit" in arm.traits else weapon_test(fight, fighter, arm).base
            return punch(skill, damage.formula if damage else None, frozenset(arm.traits))
        if isinstance(arm, Gun) and not guns.is_empty(arm):
            dice = GRENADES[arm.grenade].damage if arm.grenade else arm.damage
            # A blast catches friends too, so it is seldom the first choice.
            return punch(guns_test(fight, fighter, arm).base, dice, arm.all_traits) / (2 if arm.bursts else 1)
    return 0


def best_of(fight: Fight, fighter: Fighter, among: list[Means]) -> Means:
    return max(among, key=lambda each: rough_worth(fight, fighter, each)) if among[1:] else among[0]


def ready_means(fight: Fight, fighter: Fighter, among: list[Means] | None = None) -> Means:
    """Of what is not stowed: what the fighter last attacked with, and else their best."""
    ready = [each for each in among or arsenal(fighter) if not each.stowed]
    last = fight.last_attacks.get(fighter.name)
    return next((each for each in ready if last and each.keys == last.usual), None) or best_of(fight, fighter, ready)


def worth_drawing(fight: Fight, fighter: Fighter, among: list[Means] | None = None) -> Means | None:
    """For someone with nothing to use but their body, their best stowed weapon, unless that is worse."""
    if not fighter.stowed_weapons:
        return None
    every = among or arsenal(fighter)
    ready = best_of(fight, fighter, [each for each in every if not each.stowed])
    if not isinstance(ready.arm, Weapon) or not ready.arm.part_of_body:
        return None
    # The rough ranking cannot tell a club from a fist, so a tie goes to the weapon.
    best = best_of(fight, fighter, [*(each for each in every if each.stowed), ready])
    return best if best.stowed else None


def usual_means(fight: Fight, fighter: Fighter, among: list[Means] | None = None) -> Means:
    """What the fighter would attack with if it were left to them."""
    return worth_drawing(fight, fighter, among) or ready_means(fight, fighter, among)
