"""What a shot is at one target: its aim, its dice, and what a hit or a miss comes to."""

from functools import lru_cache

from pyengine.book.catalogue import GRENADES, MODIFIERS
from pyengine.book.dice import Formula
from pyengine.book.guns import AMMO, GUN_ROWS, GUN_TRAITS, Gun, Mode
from pyengine.book.weapons import AREA_TRAITS
from pyengine.parsing.frozen import but
from pyengine.rules.damage import BLADE_OR_BULLET, BULLET, NO_DICE, NO_USE_ON_OBJECTS, Damage, added, at_size, own_dice
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.ranges import Band, Distance, loses_a_die
from pyengine.rules.rolling import Contest
from pyengine.rules.strike import Graze, Hit, as_thrown, dodge_of
from pyengine.rules.traits import counted_superiors
from pyengine.runtime import notes
from pyengine.runtime.checks import NO_MODIFIER, Modifier, modifier
from pyengine.runtime.events import DicePart, Scaling
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Sights
from pyengine.state.status import COVERS

CONE_TARGETS = {Band.IN_RANGE: 2, Band.BEYOND: 3}
# For a burst of a meter's radius.
AREA_TARGETS = 3
# What foam deals to a swarm.
ADHESIVE_DICE = Formula(d10=3)


def most_targets(gun: Gun, mode: Mode, away: Distance) -> int:
    spread = CONE_TARGETS.get(away.band or Band.CLOSE, 1) if "cone" in gun.traits else 1
    return max(mode.targets, spread, AREA_TARGETS if "area" in gun.traits else 0)


def is_area(gun: Gun) -> bool:
    return not AREA_TRAITS.isdisjoint(gun.traits)


def last_action_at(shooter: Fighter, target: str, *, further_gun: bool) -> str | None:
    """The shooter's last complex action, if it was at this target. A further gun's is the same as the first gun's."""
    sights = shooter.status.sights
    if not sights or sights.target != target:
        return None
    return sights.followed if further_gun and not sights.aimed else sights.lead


def sights_after(shooter: Fighter, target: str, followed: str | None) -> Sights:
    """With one gun there is seldom a further one to follow up, and fewer states are quicker to count."""
    worth_keeping = followed == "aim" or len(shooter.status.ranged) > 1
    return Sights(target=target, followed=followed if worth_keeping else None)


def set_sights(scene: Scene, who: str, sights: Sights | None) -> None:
    """The blind keep nobody in their sights."""
    shooter = scene.changing(who)
    shooter.status.sights = None if not sights or shooter.has(Condition.BLINDED) else sights.taken_in(scene.fight.turn)


def aim_modifiers(gun: Gun, followed: str | None, *, quick: bool, indirect: bool) -> list[Modifier]:
    """The best one of the aims, and homing on top."""
    aims = (
        modifier("aim", followed == "aim"),
        modifier("quick-aim", quick),
        modifier("sweeping", followed == "missed-beam" and gun.family == "beam"),
    )
    homes = "homing" in gun.all_traits and bool(followed or quick) and not indirect
    return [max(aims, key=lambda each: each.value), modifier("homing") if homes else NO_MODIFIER]


def cover_modifier(cover: str | None) -> Modifier:
    return modifier("cover", COVERS.index(cover) + 1 if cover else 0)


@lru_cache(256)
def hit_traits(gun: Gun, biomorph: bool) -> tuple[str, ...]:
    """The traits that act on whoever is hit: the gun's, and those of its rounds or its warhead."""
    ammo = AMMO[gun.ammo]
    of_rounds = ammo.traits if biomorph or not ammo.biomorphs_only else ()
    of_warhead = GRENADES[gun.grenade].traits if gun.grenade else ()
    every = dict.fromkeys((*gun.traits, *of_rounds, *of_warhead, *(["armor-piercing"] if gun.railgun else [])))
    return tuple(trait for trait in every if trait not in GUN_TRAITS)


def lost_die(damage: Damage, rule: str, label: str = "") -> DicePart:
    """A d10, or a d6 if there is none, but never the last die."""
    dice = damage.formula
    if dice.d10 + dice.d6 <= 1:
        return NO_DICE
    return added(rule, -1, dice=Formula(d10=1) if dice.d10 else Formula(d6=1), label=label)


def warhead_damage(gun: Gun, traits: frozenset[str]) -> Damage | None:
    """A seeker's round that has no blast."""
    if not gun.grenade:
        return None
    warhead = GRENADES[gun.grenade]
    dice = DicePart("damage", warhead.name, warhead.damage, warhead.static)
    return at_size(Damage(gun.name, (dice,), warhead.armor, traits), gun.size)


def is_kinetic_weapon(gun: Gun) -> bool:
    """A gun without a family counts as a firearm, unless it has an area or squirts."""
    return gun.family == "kinetic" or (gun.family is None and not is_area(gun) and "liquid" not in gun.traits)


def is_skin_deep(gun: Gun) -> bool:
    """An agonizer or a stunner, which neither harms an object nor goes through one."""
    return gun.armor == "energy" and not {"pain", "shock"}.isdisjoint(gun.traits) and gun.family in ("beam", None)


def blows_gas(gun: Gun) -> bool:
    return bool(gun.toxin) and gun.doses == "contact" and gun.family == "spray" and "liquid" not in gun.traits


def shot_damage(fight: Fight, gun: Gun, target: Fighter, away: Distance, volume: DicePart = NO_DICE) -> Damage | None:
    """`volume` is the dice of a burst or of full auto."""
    stats = target.stats
    return gun_damage(gun.full, volume, stats.biomorph, stats.glued, away.close, loses_a_die(fight, gun, away))


@lru_cache(1024)
def gun_damage(gun: Gun, volume: DicePart, biomorph: bool, glued: bool, close: bool, spent: bool) -> Damage | None:
    """It is the same for most targets at most distances. A round is `spent` where its range costs it a die."""
    ammo, traits, dice, armor = AMMO[gun.ammo], frozenset(hit_traits(gun, biomorph)), gun.damage, gun.armor
    if "foam" in traits and glued:
        dice, armor, traits = ADHESIVE_DICE, "none", traits | {"swarms-only"}
    if dice is None or ammo.dealt == "none":
        return warhead_damage(gun, traits)
    traits |= {BLADE_OR_BULLET} if is_kinetic_weapon(gun) else set()
    traits |= {BULLET} if is_kinetic_weapon(gun) and armor == "kinetic" else set()
    traits |= {NO_USE_ON_OBJECTS} if is_skin_deep(gun) else set()
    damage = Damage(gun.name, (own_dice(gun.name, dice),), armor, traits).plus(
        volume,
        added("ammunition", biomorph or not ammo.biomorphs_only, dice=ammo.dice, label=ammo.name),
        added("cone", "cone" in gun.traits and close),
    )
    if ammo.loses_a_die:
        damage = damage.plus(lost_die(damage, "ammunition", ammo.name))
    if spent:
        damage = damage.plus(lost_die(damage, "past-range"))
    return damage.halved(Scaling.SOFT_ROUND) if ammo.dealt == "half" else damage


def shot_hit(by: str, gun: Gun, target: Fighter, damage: Damage | None, result: Contest) -> Hit:
    traits = hit_traits(gun, target.stats.biomorph)
    return Hit(
        by=by,
        target=target.name,
        source=gun.name,
        damage=damage,
        traits=traits,
        superiors=counted_superiors(traits, result),
        spray=gun.toxin if gun.doses == "contact" else None,
        gas=blows_gas(gun),
        capsule=gun.toxin if gun.doses == "through" else None,
        reminder=AMMO[gun.ammo].note or (GUN_ROWS[gun.id]["note"] if gun.id else ""),
    )


class BeamMiss(Outcome):
    """The shooter can sweep the next beam onto the target."""

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        if sights := scene[self.by].status.sights:
            scene.changing(self.by).status.sights = but(sights, beam_missed=True)


class BeamGraze(Graze, BeamMiss):
    """A miss that still hurts is a miss all the same."""

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        Graze.take_effect(self, scene, impact)
        BeamMiss.take_effect(self, scene, impact)


def shot_miss(by: str, gun: Gun, target: str, damage: Damage | None, result: Contest, *, near_cover: bool) -> Outcome:
    if is_area(gun) and result.dodged:
        dodge = dodge_of(by, target, as_thrown(damage, result), near_cover=near_cover)
        if blows_gas(gun) and not near_cover:
            return but(dodge, gas=gun.toxin)
        return BeamGraze(by=by, target=target, damage=dodge.damage, why=dodge.why) if gun.family == "beam" else dodge
    badly = result.astray or (not result.roll.success and (result.roll.superiors or result.roll.critical))
    if "proximity" in gun.all_traits and not badly:
        burst = Damage(gun.name, (added("proximity"),), gun.armor, frozenset((BLADE_OR_BULLET,)))
        return Graze(by=by, target=target, damage=burst, why=notes.NearMiss)
    return (BeamMiss if gun.family == "beam" else Outcome)(by=by, target=target)


def volume_of_fire(mode: Mode, concentrate: str) -> tuple[Modifier, DicePart]:
    """What all the rounds of a mode give when they go at one target."""
    if mode.rule not in MODIFIERS:
        return NO_MODIFIER, NO_DICE
    return modifier(mode.rule, concentrate == "hit"), added(mode.rule, concentrate == "damage")
