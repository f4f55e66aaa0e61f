"""From an attack's dice to a blow: what is rolled, and what is left of it past armor."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from pyengine.book.catalogue import MODIFIERS, SIZES
from pyengine.book.dice import Formula, half, third
from pyengine.book.weapons import AREA_TRAITS, Weapon
from pyengine.parsing.frozen import all_fields, but, made
from pyengine.rules.arms import is_blade
from pyengine.rules.keeping import kept_by_kit
from pyengine.rules.sizes import is_swollen
from pyengine.runtime.events import DicePart, FallenOff, PastArmor, Rolled, Scaled, Scaling, Stage
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.stats import counted_in

MOST_EXTRA_WEAPONS = 3
ORDINARY_LIMBS = 4
# The book prints this for the die, where any other added d10 counts as 6.
LARGER_EXPLOSIVE_STATIC = 5
# Among a blow's traits, it marks what a jelly or a Factor takes the minimum from.
BLADE_OR_BULLET = "blade-or-bullet"
# The same, for what mostly passes through an object, and for what does nothing to one.
BULLET, NO_USE_ON_OBJECTS = "bullet", "no-use-on-objects"
MENTAL_ARMOR = "mental"
NO_DICE = DicePart("", "", Formula(), 0)


class Barrier(NamedTuple):
    """An object that a shot goes through on its way."""

    name: str
    armor: int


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
    # What else doubles the total, and what halves it before armor.
    doublings: tuple[Scaling, ...] = ()
    halvings: tuple[Scaling, ...] = ()
    # What a blast loses before it reaches the target: to distance, and to whoever lies on it.
    losses: tuple[int, int] = (0, 0)
    barrier: Barrier | None = None

    def __hash__(self) -> int:
        return self.digest

    @cached_property
    def digest(self) -> int:
        """It is a key for every blow, and its dice are slow to hash."""
        return hash(all_fields(Damage)(self))

    @cached_property
    def variants(self) -> dict[Hashable, "Damage"]:
        """What has been made of it so far: by added dice, a roll's grade or a halving."""
        return {}

    @cached_property
    def area(self) -> bool:
        return not AREA_TRAITS.isdisjoint(self.traits)

    def halved(self, why: Scaling) -> "Damage":
        return self.variants.get(why) or self.variants.setdefault(why, but(self, halvings=(*self.halvings, why)))

    @cached_property
    def formula(self) -> Formula:
        return formula_of(self.parts)

    def plus(self, *parts: DicePart) -> "Damage":
        if not (more := tuple([part for part in parts if part is not NO_DICE and part.dice])):
            return self
        return self.variants.get(more) or self.variants.setdefault(more, but(self, parts=self.parts + more))

    def piercing(self) -> "Damage":
        return but(self, traits=self.traits | {"armor-piercing"})

    def graded(self, critical: bool, superiors: int) -> "Damage":
        if critical == self.critical and not superiors:
            return self
        if (critical, superiors) not in self.variants:
            self.variants[critical, superiors] = but(self, critical=critical).plus(added("superior", superiors))
        return self.variants[critical, superiors]


def formula_of(parts: tuple[DicePart, ...]) -> Formula:
    d10 = d6 = constant = 0
    for part in parts:
        dice = part.dice
        d10, d6, constant = d10 + dice.d10, d6 + dice.d6, constant + dice.constant
    return made(Formula, {"d10": d10, "d6": d6, "constant": constant})


def own_dice(label: str, dice: Formula) -> DicePart:
    return DicePart("damage", label, dice, dice.static)


@lru_cache(512)
def added(rule: str, times: int = 1, *, dice: Formula | None = None, label: str = "") -> DicePart:
    """Dice that a row of the modifier table adds, `times` times."""
    row = MODIFIERS[rule]
    dice = row.dice if dice is None else dice
    if not times or not dice:
        return NO_DICE
    total = dice * times
    return DicePart(rule, label or row.label, total, total.static_added)


def at_size(damage: Damage, size: str) -> Damage:
    """A centered blast's or a HEAP warhead's, in an explosive of this size."""
    if size == "missile":
        return but(damage, doublings=(Scaling.MISSILE,))
    larger = added("larger-charge")._replace(static=LARGER_EXPLOSIVE_STATIC)
    return damage.plus(larger) if size == "standard" else damage


def limb_pairs(fighter: Fighter) -> int:
    return max(0, fighter.stats.limbs - ORDINARY_LIMBS) // 2


def weapons_in_hand(fighter: Fighter) -> list[Weapon]:
    """A set of claws or gloves is one weapon, however many hands it is listed for."""
    held = [each for each in fighter.status.wielding if not each.always_ready and each.id != "unarmed"]
    return [each for each in held if not each.paired] + list(dict.fromkeys(each for each in held if each.paired))


def extra_weapons(attacker: Fighter, weapon: Weapon, targets: int = 1, *, both_hands: bool = False) -> int:
    """How many extra weapons can join an attack on this many targets.

    `both_hands` is for a wielder who frees a hand for this weapon, and so cannot use what that hand held.
    """
    if weapon.always_ready or targets != 1:
        return 0
    in_hand = weapons_in_hand(attacker)
    others = 0 if weapon.id == "unarmed" else len(in_hand) - (weapon in in_hand) - both_hands
    return min(max(others, limb_pairs(attacker) if weapon.paired else 0), MOST_EXTRA_WEAPONS)


def melee_damage(attacker: Fighter, weapon: Weapon) -> Damage | None:
    """A weapon's dice in these hands, with ware and size. A printed one includes both, but for ware added since."""
    if weapon.damage is None:
        return None
    stats = attacker.stats
    dice = weapon.damage.dice + (stats.unarmed if weapon.damage.unarmed else Formula())
    swarming = {"ignores-unsealed-armor"} if stats.swarm and "erodes-armor" not in weapon.traits else set()
    traits = {*weapon.traits, *swarming, *((BLADE_OR_BULLET,) if is_blade(weapon) and not stats.swarm else ())}
    damage = Damage(weapon.name, (own_dice(weapon.name, dice),), weapon.armor, frozenset(traits))
    for item, level in counted_in(attacker.sheet, weapon.name, stats.added) if weapon.printed else stats.items:
        if item is stats.suit and not attacker.working_suit:
            continue
        if bonus := stats.melee_dice(item):
            damage = damage.plus(added("melee-ware", level, dice=bonus, label=item.name))
        if "piercing" in item.effects:
            damage = damage.piercing()
    if stats.swarm or weapon.printed:
        return damage
    return but(damage, size=stats.size.step).plus(added("size-damage", dice=stats.size.damage, label=stats.size.name))


@kept_by_kit
def blow_damage(fight: Fight, attacker: Fighter, weapon: Weapon) -> Damage | None:
    """As `melee_damage`, in these surroundings."""
    damage, large = melee_damage(attacker, weapon), SIZES["large"]
    swelling = added("size-damage", is_swollen(fight, attacker), dice=large.damage, label=f"{large.name} in vacuum")
    return damage and damage.plus(swelling)


def armor_against(target: Fighter, armor: str, traits: frozenset[str]) -> int:
    unsealed = "ignores-unsealed-armor" in traits and not target.stats.sealed
    bonus = target.stats.bonus
    if armor == MENTAL_ARMOR:
        return bonus["mental_armor"] + bonus["psi_armor"] * third(target.sheet.wil)
    # Fireproofing counts even where other armor does not.
    proofing = bonus["fire_armor"] if "fire" in traits else 0
    if armor == "none" or "ignores-armor" in traits or unsealed:
        return proofing
    if "at-suit" in traits and target.stats.suit:
        return proofing + target.stats.suit.effects.get(armor, 0)
    if armor == "energy" and "area" in traits and any(each.flagged("blast-shield") for each in target.status.effects):
        proofing += bonus["blast_armor"]
    return proofing + (bonus[f"head_{armor}"] if "at-head" in traits and bonus["helmet"] else target.armor[armor])


# One stage of a blow's arithmetic: what it does to a total, and how it is shown once that is filled in.
Sum = tuple[Callable[[int], int], Stage]


def scaling(by: Callable[[int], int], why: Scaling) -> Sum:
    return by, Scaled(0, why)


def less(amount: int) -> Callable[[int], int]:
    return lambda total: total - amount if total > amount else 0


def at_most(amount: int) -> Callable[[int], int]:
    return lambda total: min(total, amount)


def times(factor: int) -> Callable[[int], int]:
    return lambda total: factor * total


def before_armor(damage: Damage) -> Iterator[Sum]:
    for why in ((Scaling.CRITICAL,) if damage.critical else ()) + damage.doublings:
        yield scaling(times(3 if why is Scaling.HEAVIEST_FALL else 2), why)
    if damage.size == -1:
        yield scaling(half, Scaling.SMALL_ATTACKER)
    elif damage.size < -1:
        yield scaling(at_most(1), Scaling.VERY_SMALL_ATTACKER)
    if any(damage.losses):
        yield less(sum(damage.losses)), FallenOff(0, *damage.losses)
    for why in damage.halvings:
        yield scaling(half, why)


def through_armor(target: Fighter, armor: str, traits: frozenset[str], barrier: Barrier | None = None) -> Iterator[Sum]:
    """The step that takes armor off the total. There is none if no armor counts."""
    rating, pierced = (
        armor_against(target, armor, traits) + (barrier.armor if barrier else 0),
        "armor-piercing" in traits,
    )
    if rating:
        stopped = half(rating) if pierced else rating
        yield less(stopped), PastArmor(0, "fireproof" if armor == "none" else armor, rating, stopped, pierced)


def takes_minimum(target: Fighter, damage: Damage) -> bool:
    least = target.sheet.minimum_damage
    return least == "all" or (least == "kinetic" and damage.armor == "kinetic" and BLADE_OR_BULLET in damage.traits)


def for_the_body(damage: Damage, target: Fighter) -> Iterator[Sum]:
    """What an object, a swarm, or a body with nothing vital in it, makes of what gets past its armor."""
    if target.sheet.object and NO_USE_ON_OBJECTS in damage.traits:
        yield scaling(at_most(0), Scaling.NOTHING_TO_AN_OBJECT)
    elif target.sheet.object and BULLET in damage.traits and not damage.area and target.stats.size.step >= 0:
        yield scaling(half, Scaling.PASSES_THROUGH)
    if target.stats.swarm and "swarms-only" not in damage.traits:
        halved = "fire" in damage.traits or damage.area
        yield scaling(half, Scaling.HALF_TO_A_SWARM) if halved else scaling(at_most(1), Scaling.ONE_TO_A_SWARM)
    if damage.area and target.stats.bonus["half_from_area"]:
        yield scaling(half, Scaling.HALF_FROM_AREA)
    elif takes_minimum(target, damage):
        yield scaling(at_most(max(0, damage.formula.lowest)), Scaling.MINIMUM)


def on_the_body(damage: Damage, target: Fighter) -> list[Sum]:
    """For damage that is no attack, such as a fire's: it meets the armor and the body, and nothing else."""
    return [*through_armor(target, damage.armor, damage.traits), *for_the_body(damage, target)]


def after_armor(damage: Damage, target: Fighter) -> Iterator[Sum]:
    if "at-suit" in damage.traits:
        yield scaling(at_most(0), Scaling.ON_THE_SUIT)
    if any(each.halves for each in target.status.effects):
        yield scaling(half, Scaling.REPELLED)
    yield from for_the_body(damage, target)


def arithmetic(damage: Damage, target: Fighter) -> list[Sum]:
    """The steps from the total of the dice to the damage that gets through. The odds use them too."""
    # Only worn-down armor and lasting effects make it differ from that against the target's bare kit.
    known = {} if target.status.armor_lost or target.status.effects else target.kit.known
    sums: list[Sum] | None = known.get(damage)
    if sums is None:
        armor = through_armor(target, damage.armor, damage.traits, damage.barrier)
        sums = known[damage] = [*before_armor(damage), *armor, *after_armor(damage, target)]
    return sums


def worked(rolled: Stage, sums: Iterable[Sum]) -> list[Stage]:
    done = [rolled]
    for change, stage in sums:
        done.append(stage._replace(total=change(done[-1].total)))
    return done


def stages(damage: Damage, rolled: Stage, target: Fighter) -> list[Stage]:
    return worked(rolled, arithmetic(damage, target))


def static_total(parts: tuple[DicePart, ...]) -> int:
    return max(0, sum(part.static for part in parts))


def rolled_total(formula: Formula, dice_sum: int) -> int:
    return max(0, dice_sum + formula.constant)


def roll_parts(
    scene: Scene, purpose: Purpose, who: str, parts: tuple[DicePart, ...], shares: str | None = None
) -> Rolled | Scaled:
    """Total some damage dice with their constant, or take their static figure."""
    if scene.fight.settings.static_damage:
        return Scaled(static_total(parts), Scaling.STATIC)
    formula = formula_of(parts)
    throw = scene.throw(purpose, who, formula, shares=shares)
    total = rolled_total(formula, throw.total)
    if formula.d10 or formula.d6:
        return Rolled(total, throw.faces or (throw.total,), formula.constant)
    return Scaled(total, Scaling.FIXED)
