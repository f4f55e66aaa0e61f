"""From an attack's dice to a blow: what is rolled, and what is left of it past armor."""

from dataclasses import dataclass

from pyengine.book.catalogue import MODIFIERS
from pyengine.book.dice import Formula, half
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but
from pyengine.runtime.events import DicePart, PastArmor, Rolled, Scaled, Scaling, Stage
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter

MOST_EXTRA_WEAPONS = 3
ORDINARY_LIMBS = 4
NO_DICE = DicePart("", "", Formula(), 0)


@dataclass(frozen=True)
class Damage:
    """The damage of one hit, before any die is rolled."""

    source: str
    parts: tuple[DicePart, ...]
    armor: str
    traits: frozenset[str]
    # The attacker's size step, where it still has to scale the total.
    size: int = 0
    critical: bool = False
    halved: bool = False

    @property
    def formula(self) -> Formula:
        return sum((part.dice for part in self.parts), Formula())

    def plus(self, *parts: DicePart) -> "Damage":
        counting = [part for part in parts if part.dice]
        return but(self, parts=(*self.parts, *counting)) if counting else self

    def piercing(self) -> "Damage":
        return but(self, traits=self.traits | {"armor-piercing"})

    def graded(self, critical: bool, superiors: int) -> "Damage":
        return but(self, critical=critical).plus(added("superior", superiors))


def own_dice(label: str, dice: Formula) -> DicePart:
    return DicePart("damage", label, dice, dice.static)


def added(rule: str, times: int = 1, *, dice: Formula | None = None, label: str = "") -> DicePart:
    """Dice that a row of the modifier table adds, `times` times."""
    row = MODIFIERS[rule]
    dice = row.dice if dice is None else dice
    if not times or not dice:
        return NO_DICE
    total = dice * times
    return DicePart(rule, label or row.label, total, total.static_added)


def limb_pairs(fighter: Fighter) -> int:
    return max(0, fighter.stats.limbs - ORDINARY_LIMBS) // 2


def weapons_in_hand(fighter: Fighter) -> list[Weapon]:
    """A set of claws or gloves is one weapon, however many hands it is listed for."""
    held = [each for each in fighter.status.wielding if not each.always_ready and each.id != "unarmed"]
    return [each for each in held if not each.paired] + list(dict.fromkeys(each for each in held if each.paired))


def extra_weapons(attacker: Fighter, weapon: Weapon, targets: int = 1) -> int:
    """How many extra weapons can join an attack on this many targets."""
    if weapon.always_ready or targets != 1:
        return 0
    in_hand = weapons_in_hand(attacker)
    others = 0 if weapon.id == "unarmed" else len(in_hand) - (weapon in in_hand)
    return min(max(others, limb_pairs(attacker) if weapon.paired else 0), MOST_EXTRA_WEAPONS)


def melee_damage(attacker: Fighter, weapon: Weapon) -> Damage | None:
    """A weapon's dice in these hands, with ware and size. A printed one includes both, but for ware added since."""
    if weapon.damage is None:
        return None
    stats = attacker.stats
    dice = weapon.damage.dice + (stats.unarmed if weapon.damage.unarmed else Formula())
    swarming = {"ignores-unsealed-armor"} if stats.swarm and "erodes-armor" not in weapon.traits else set()
    damage = Damage(weapon.name, (own_dice(weapon.name, dice),), weapon.armor, frozenset({*weapon.traits, *swarming}))
    for item, level in stats.added if weapon.printed else stats.items:
        d10 = item.effects.get("melee_d10", 0)
        d6 = item.effects.get("melee_d6", 0) + stats.swarm * item.effects.get("swarm_d6", 0)
        if d10 or d6:
            damage = damage.plus(added("melee-ware", level, dice=Formula(d10, d6), label=item.name))
    if stats.on_top("piercing") if weapon.printed else stats.bonus["piercing"]:
        damage = damage.piercing()
    if stats.swarm or weapon.printed:
        return damage
    return but(damage, size=stats.size.step).plus(added("size-damage", dice=stats.size.damage, label=stats.size.name))


def armor_against(target: Fighter, armor: str, traits: frozenset[str]) -> int:
    unsealed = "ignores-unsealed-armor" in traits and not target.stats.sealed
    return 0 if armor == "none" or "ignores-armor" in traits or unsealed else target.stats.armor[armor]


def past_armor(total: int, target: Fighter, armor: str, traits: frozenset[str]) -> list[Stage]:
    """The stage that takes armor off, if any armor counts."""
    rating, pierced = armor_against(target, armor, traits), "armor-piercing" in traits
    stopped = half(rating) if pierced else rating
    return [PastArmor(max(0, total - stopped), armor, rating, stopped, pierced)] if rating else []


def stages(damage: Damage, rolled: Stage, target: Fighter) -> list[Stage]:
    """The arithmetic from the total of the dice to what gets through."""
    done = [rolled]
    if damage.critical:
        done.append(Scaled(done[-1].total * 2, Scaling.CRITICAL))
    if damage.size == -1:
        done.append(Scaled(half(done[-1].total), Scaling.SMALL_ATTACKER))
    elif damage.size < -1:
        done.append(Scaled(min(done[-1].total, 1), Scaling.VERY_SMALL_ATTACKER))
    if damage.halved:
        done.append(Scaled(half(done[-1].total), Scaling.DISARM))
    done += past_armor(done[-1].total, target, damage.armor, damage.traits)
    if target.stats.swarm and "fire" in damage.traits:
        done.append(Scaled(half(done[-1].total), Scaling.HALF_TO_A_SWARM))
    elif target.stats.swarm:
        done.append(Scaled(min(done[-1].total, 1), Scaling.ONE_TO_A_SWARM))
    if target.sheet.minimum_damage in ("all", damage.armor):
        done.append(Scaled(min(done[-1].total, max(0, damage.formula.lowest)), Scaling.MINIMUM))
    return done


def static_total(parts: tuple[DicePart, ...]) -> int:
    return max(0, sum(part.static for part in parts))


def rolled_total(formula: Formula, dice_sum: int) -> int:
    return max(0, dice_sum + formula.constant)


def roll_parts(scene: Scene, purpose: Purpose, who: str, parts: tuple[DicePart, ...]) -> Rolled | Scaled:
    """Total some damage dice with their constant, or take their static figure."""
    if scene.fight.settings.static_damage:
        return Scaled(static_total(parts), Scaling.STATIC)
    formula = sum((part.dice for part in parts), Formula())
    throw = scene.throw(purpose, who, formula)
    total = rolled_total(formula, throw.total)
    return (
        Rolled(total, throw.faces or (throw.total,), formula.constant) if formula.dice else Scaled(total, Scaling.FIXED)
    )
