"""From an attack's dice to a blow: what is rolled, and what is left of it past armor."""

from dataclasses import dataclass

from pyengine.book.catalogue import MODIFIERS
from pyengine.book.dice import Formula, half
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but
from pyengine.runtime.events import DicePart, Stage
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
    held = [each for each in fighter.wielding if not each.always_ready and each.id != "unarmed"]
    return [each for each in held if not each.paired] + list(dict.fromkeys(each for each in held if each.paired))


def extra_weapons(attacker: Fighter, weapon: Weapon, targets: int = 1) -> int:
    """How many extra weapons can join an attack on this many targets."""
    if weapon.always_ready or targets != 1:
        return 0
    in_hand = weapons_in_hand(attacker)
    others = 0 if weapon.id == "unarmed" else len(in_hand) - (weapon in in_hand)
    return min(max(others, limb_pairs(attacker) if weapon.paired else 0), MOST_EXTRA_WEAPONS)


def melee_damage(attacker: Fighter, weapon: Weapon) -> Damage | None:
    """A weapon's dice in these hands, with ware and size unless it is printed."""
    if weapon.damage is None:
        return None
    stats = attacker.stats
    dice = weapon.damage.dice + (stats.unarmed if weapon.damage.unarmed else Formula())
    swarming = {"ignores-unsealed-armor"} if stats.swarm else set()
    damage = Damage(weapon.name, (own_dice(weapon.name, dice),), weapon.armor, frozenset({*weapon.traits, *swarming}))
    if weapon.printed:
        return damage
    for item, level in stats.items:
        d10 = item.effects.get("melee_d10", 0)
        d6 = item.effects.get("melee_d6", 0) + stats.swarm * item.effects.get("swarm_d6", 0)
        if d10 or d6:
            damage = damage.plus(added("melee-ware", level, dice=Formula(d10, d6), label=item.name))
    if stats.bonus["piercing"]:
        damage = damage.piercing()
    if stats.swarm:
        return damage
    return but(damage, size=stats.size.step).plus(added("size-damage", dice=stats.size.damage, label=stats.size.name))


def armor_against(target: Fighter, armor: str, traits: frozenset[str]) -> int:
    unsealed = "ignores-unsealed-armor" in traits and not target.stats.sealed
    return 0 if armor == "none" or "ignores-armor" in traits or unsealed else target.stats.armor[armor]


def past_armor(total: int, target: Fighter, armor: str, traits: frozenset[str]) -> list[Stage]:
    rating = armor_against(target, armor, traits)
    if not rating:
        return []
    if "armor-piercing" in traits:
        return [Stage("armor", f"Less {half(rating)} {armor} armor ({rating}, halved)", max(0, total - half(rating)))]
    return [Stage("armor", f"Less {rating} {armor} armor", max(0, total - rating))]


def stages(damage: Damage, rolled: Stage, target: Fighter) -> list[Stage]:
    """The arithmetic from the total of the dice to what gets through."""
    done = [rolled]

    def then(rule: str, label: str, total: int) -> None:
        done.append(Stage(rule, label, total))

    if damage.critical:
        then("critical", "Doubled for a critical", done[-1].total * 2)
    if damage.size == -1:
        then("size-damage", "Halved for a small attacker", half(done[-1].total))
    elif damage.size < -1:
        then("size-damage", "At most 1 from a very small attacker", min(done[-1].total, 1))
    if damage.halved:
        then("called-shots", "Halved for a disarm", half(done[-1].total))
    done += past_armor(done[-1].total, target, damage.armor, damage.traits)
    if target.stats.swarm and "fire" in damage.traits:
        then("swarms", "Halved against a swarm", half(done[-1].total))
    elif target.stats.swarm:
        then("swarms", "At most 1 against a swarm", min(done[-1].total, 1))
    if target.minimum_damage in ("all", damage.armor):
        then("swarms", "Minimum damage", min(done[-1].total, max(0, damage.formula.lowest)))
    return done


def static_total(parts: tuple[DicePart, ...]) -> int:
    return max(0, sum(part.static for part in parts))


def rolled_total(formula: Formula, dice_sum: int) -> int:
    return max(0, dice_sum + formula.constant)


def roll_parts(scene: Scene, purpose: str, who: str, parts: tuple[DicePart, ...]) -> Stage:
    """Total some damage dice with their constant, or take their static figure."""
    if scene.fight.settings.static_damage:
        return Stage("static_damage", "Static damage", static_total(parts))
    formula = sum((part.dice for part in parts), Formula())
    throw = scene.throw(purpose, who, formula)
    dice = " + ".join(map(str, throw.faces or (throw.total,)))
    constant = f", {'plus' if formula.constant > 0 else 'less'} {abs(formula.constant)}" if formula.constant else ""
    label = f"Rolled {dice}{constant}" if formula.dice else "Fixed damage"
    return Stage("damage", label, rolled_total(formula, throw.total))


def roll_damage(scene: Scene, who: str, target: str, damage: Damage) -> list[Stage]:
    return stages(damage, roll_parts(scene, "damage", who, damage.parts), scene[target])
