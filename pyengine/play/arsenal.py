"""All that a fighter can attack with, melee weapons, guns and grenades alike."""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.actions import part_of, read_step
from pyengine.actions.melee.swing import Melee
from pyengine.actions.ranged.blast import Priming
from pyengine.actions.ranged.shoot import Shoot
from pyengine.actions.roles import Role
from pyengine.book.catalogue import GRENADES, Grenade
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.parsing.reading import Json
from pyengine.rules import arms, guns
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

RANGED = ("shoot", "blast")


class Means(NamedTuple):
    """Something to attack with, and the keys of a step that put it to use."""

    arm: Weapon | Gun | Grenade
    keys: Json

    @property
    def stowed(self) -> bool:
        return "draw" in self.keys

    @property
    def is_ranged(self) -> bool:
        return not isinstance(self.arm, Weapon)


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


def means_of(fight: Fight, step: Json) -> Means:
    """What an attack is made with. One of the fighter's own weapons goes by its usual name."""
    made, fighter, keys = read_step(step), fight[step["by"]], {"do": step["do"]} | part_of(step, Role.MEANS)
    if isinstance(made, Melee):
        _, weapon = made.armed(fight)
        drawn = made.to_draw(fight) is not None
        name = arms.reference(
            arms.by_reference(arms.within_reach(fighter) if drawn else fighter.ready_weapons), made.weapon
        )
        return Means(weapon, {"do": made.do, "weapon": name} | ({"draw": True} if drawn else {}))
    assert isinstance(made, Shoot | Priming)
    slot = made.slot(fighter) if isinstance(made, Shoot) else made.seeker(fight)
    keys |= next(({"weapon": name} for name, each in guns.slots(fighter).items() if each == slot), {})
    if isinstance(made, Shoot):
        return Means(made.gun(fighter), keys)
    return Means(slot.gun if slot else GRENADES[made.explosive(fight).grenade], keys)
