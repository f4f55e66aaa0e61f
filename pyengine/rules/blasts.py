"""A blast: where it comes down, how it falls off, and what it comes to for each of those near it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product, takewhile

from pyengine.book.catalogue import BLASTS, MODIFIERS
from pyengine.book.dice import Formula
from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.rules import lingering
from pyengine.rules.damage import Damage, added, at_size, before_armor
from pyengine.rules.outcomes import Impact, Outcome, roll_damage
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import (
    ON_THE_MARK,
    Contest,
    Scatter,
    Stake,
    attack_roll,
    by_damage,
    contest,
    offer_better,
    put_up,
    rolled,
    verdict_key,
)
from pyengine.rules.strike import Graze, Hit, as_thrown, dodge_of
from pyengine.rules.unknowns import is_untold, leave_undecided
from pyengine.runtime import notes
from pyengine.runtime.checks import Roll
from pyengine.runtime.events import DicePart, Key, Lands, Placed, Prospect, Tested, Verdict
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive, MadeRoll
from pyengine.state.points import Point, heading, meters_between, onward, turned

FALLOFF = 2
VACUUM_FALLOFF = 10
DIVE_METERS = 1
SCATTER_DIE = Formula(d10=1)
# The book has the scatter die point the way. Here a d6 picks an even hour on a clock's face.
DIRECTION_DIE = Formula(d6=1)
DEGREES_AN_HOUR = 30
# In place of the attack roll of an explosive that nobody threw. Any defense that succeeds beats it.
NO_ROLL = MadeRoll(value=0)


def full_radius(explosive: Explosive) -> int:
    grenade = BLASTS[explosive.grenade]
    return grenade.radius * (2 if grenade.area == "uniform" and explosive.size != "mini" else 1)


def radius(explosive: Explosive) -> int:
    return full_radius(explosive) if explosive.radius is None else explosive.radius


def check_explosive(explosive: Explosive) -> None:
    grenade = BLASTS[explosive.grenade]
    if grenade.area == "none":
        raise InputError(f"cannot be {grenade.name}, which has no blast: a seeker fires it as a shot", "grenade")
    if explosive.radius is not None and (grenade.area != "uniform" or explosive.radius > full_radius(explosive)):
        problem = (
            f"can only shrink, from {full_radius(explosive)}" if grenade.area == "uniform" else "is for a uniform blast"
        )
        raise InputError(problem, "radius")
    if explosive.falloff is not None and (grenade.area != "centered" or explosive.falloff < FALLOFF):
        problem = f"can only rise, from {FALLOFF}" if grenade.area == "centered" else "is for a centered blast"
        raise InputError(problem, "falloff")
    if explosive.toxin and not grenade.doses:
        raise InputError("is only for a gas or splash grenade", "toxin")


def falloff(fight: Fight, explosive: Explosive) -> int:
    return max(explosive.falloff or FALLOFF, VACUUM_FALLOFF if fight.environment == "vacuum" else 0)


def lost_to_distance(fight: Fight, explosive: Explosive, meters: float) -> int:
    past = max(0, meters - radius(explosive)) if BLASTS[explosive.grenade].area == "uniform" else meters
    # Rounded first, since a tenth as a float is not quite one.
    return int(round(falloff(fight, explosive) * past, 6))


def own_damage(explosive: Explosive) -> Damage | None:
    """The damage right where it goes off."""
    return damage_of(explosive.grenade, explosive.size)


@lru_cache(1024)
def damage_of(kind: str, size: str, losses: tuple[int, int] = (0, 0)) -> Damage | None:
    grenade = BLASTS[kind]
    if not grenade.damage:
        return None
    dice = DicePart("blasts", grenade.name, grenade.damage, grenade.static)
    damage = Damage(grenade.name, (dice,), grenade.armor, frozenset((*grenade.traits, "area")), losses=losses)
    return at_size(damage, size) if grenade.area == "centered" else damage


def blast_damage(fight: Fight, explosive: Explosive, target: Fighter, meters: float) -> Damage | None:
    """The damage at this distance from where it goes off."""
    grenade = BLASTS[explosive.grenade]
    if "swarms-only" in grenade.traits and not target.stats.swarm:
        return None
    on_it = explosive.covered_by == target.name
    shield = fight[explosive.covered_by].armor if explosive.covered_by and not on_it else None
    by_body = 0 if shield is None else shield.get(grenade.armor, 0) + MODIFIERS["jumping"].value
    return damage_of(explosive.grenade, explosive.size, (lost_to_distance(fight, explosive, meters), by_body))


def fills_the_air(explosive: Explosive) -> bool:
    """Gas and glare deal no damage that a dodge could halve."""
    grenade = BLASTS[explosive.grenade]
    return not grenade.damage and "liquid" not in grenade.traits


def can_dodge(explosive: Explosive, target: str, meters: float) -> bool:
    """Gas or glare can be dodged only by someone who is near cover, or near its edge."""
    return not fills_the_air(explosive) or target in explosive.near_cover or meters >= radius(explosive) - DIVE_METERS


def is_left(damage: Damage, total: int) -> bool:
    """Whether any of this total of the dice reaches the target's armor."""
    for change, _ in before_armor(damage):
        total = change(total)
    return total > 0


class Clear(Outcome):
    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.emit(notes.OutOfReach, self.target)


@dataclass(frozen=True, kw_only=True)
class Explosion:
    """An explosive going off. Its `fight` has only whoever lies on it, as they then stood."""

    fight: Fight
    by: str
    explosive: Explosive
    # Where it was thrown from, and the places of those whose distance is not given but measured.
    origin: Point | None
    spots: Mapping[str, Point]

    def place_key(self, scene: Scene, target: str, scatter: Scatter) -> Key:
        """The GM's correction of a distance is for the spot where it came down, and lapses if that changes."""
        about = "\n".join(map(str, filter(None, (target, *scatter))))
        return Key(Purpose.DISTANCE, about, scene.declared - 1)

    def meters(self, scene: Scene, target: str, scatter: Scatter) -> float:
        start = self.explosive.from_blast[target]
        if scatter.at and target in self.spots:
            start = meters_between(scatter.at, self.spots[target])
        elif scatter.meters:
            # Where someone stood, as against the mark, holds wherever it comes down.
            start = self.meters(scene, target, ON_THE_MARK) + scatter.meters
        if not scene.table.answers:
            return start
        return max(0, start + scene.table.answer(self.place_key(scene, target, scatter)).modifier)

    def scatters(self, scene: Scene, target: str, superior_failures: int) -> Counter[Scatter]:
        """The number of ways to each place where a miss comes down. One stands for all that are alike to the target."""
        found: Counter[Scatter] = Counter()
        alike: dict[tuple[float, bool], Scatter] = {}
        directions = DIRECTION_DIE.highest if self.spots else 1
        for die, direction in product(range(SCATTER_DIE.highest), range(directions)):
            scatter = falling(self.origin, self.explosive.at, scattered(die + 1, superior_failures), direction + 1)
            kind = self.meters(scene, target, scatter), self.is_dosed(scene, target, scatter)
            found[alike.setdefault(kind, scatter)] += 1
        return found

    def is_dosed(self, scene: Scene, target: str, scatter: Scatter) -> bool:
        """The doses go to the first who are listed inside the radius."""
        listed, doses = self.explosive.from_blast, BLASTS[self.explosive.grenade].doses
        if not self.explosive.toxin or len(listed) <= doses:
            return bool(self.explosive.toxin)
        earlier = takewhile(lambda name: name != target, listed)
        return sum(self.meters(scene, each, scatter) <= radius(self.explosive) for each in earlier) < doses

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        explosive, grenade, target = self.explosive, BLASTS[self.explosive.grenade], scene[plan.target]
        meters = self.meters(scene, target.name, result.scatter)
        inside, damage = (
            meters <= radius(explosive),
            as_thrown(blast_damage(self.fight, explosive, target, meters), result),
        )
        if damage and explosive.covered_by == target.name:
            damage = damage.plus(added("jumping"))
        if not inside and not (damage and is_left(damage, damage.formula.highest)):
            return Clear(by=self.by, target=target.name, fringe=True)
        if not result.won and (result.astray or can_dodge(explosive, target.name, meters)):
            near_cover = target.name in explosive.near_cover
            return dodge_of(self.by, target.name, damage, near_cover=near_cover, shares=plan.shares)
        if inside:
            return Hit(
                by=self.by,
                target=target.name,
                source=grenade.name,
                damage=damage,
                traits=tuple(trait for trait in grenade.traits if trait != "swarms-only"),
                spray=explosive.toxin if self.is_dosed(scene, target.name, result.scatter) else None,
                gas=fills_the_air(explosive),
                why=notes.Caught,
                shares=plan.shares,
            )
        return Graze(by=self.by, target=target.name, damage=damage, why=notes.Caught, fringe=True, shares=plan.shares)

    def reaches(self, scene: Scene, plan: Plan, thrown: Contest) -> bool:
        """Whether a target past the radius has anything to dodge. That may take the damage roll."""
        outcome = self.outcome(scene, plan, thrown)
        return outcome.damage is not None and is_left(outcome.damage, roll_damage(scene, outcome).total)

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        """The one attack roll, and this target's defense. None where the blast does not reach them."""
        first = plan.target == plan.shares
        attack = put_up(scene, plan.acting, shares=plan.shares) if plan.acting else None
        roll = attack_roll(scene, plan, attack)
        if attack and first and scene.table.attended:
            offer_better(scene, attack, roll, partial(throw_stake, scene))
        scatter = scatter_of(scene, self.by, self.origin, self.explosive, roll, plan.shares) if attack else ON_THE_MARK
        if first and (at := scatter.at or self.explosive.at):
            if not attack:
                scene.emit(Lands, self.explosive, at, None)
            lingering.settle(scene, self.explosive, at, radius(self.explosive))
        if lingering.is_only_smoke(scene.fight, self.explosive):
            return None
        meters = self.meters(scene, plan.target, scatter)
        if scene.logged:
            scene.emit(Placed, self.place_key(scene, plan.target, scatter), meters)

        def against(defended: Roll | None, overrule: str | None = None) -> Contest:
            result = contest(scene, plan, roll, defended, overrule)
            return result if scatter is ON_THE_MARK else but(result, scatter=scatter)

        if meters > radius(self.explosive) and not self.reaches(scene, plan, against(None)):
            scene.emit(Verdict, won=False)
            return None
        ruled_at = verdict_key(scene, plan, attack)
        overrule = scene.table.answer(ruled_at).overrule
        helps = can_dodge(self.explosive, plan.target, meters)
        defense = put_up(scene, plan.resisting) if plan.resisting and helps else None
        if plan.resisting and not defense:
            scene.emit(Tested, scene.key(Purpose.DEFENSE, plan.target), plan.resisting, None)
        defended = rolled(scene, defense) if defense and not is_untold(defense.test, defense.answer) else None
        result = against(defended, overrule)
        if overrule:
            scene.emit(notes.Overruled, "", result.won)
        elif defense and not defended:
            leave_undecided(scene, defense, plan.beats, roll, halves=True)
        elif defense and defended and scene.table.attended:
            offer_better(scene, defense, defended, lambda changed: Stake(not against(changed).won, Prospect.DODGE))
        if scene.logged:
            scene.emit(Verdict, result.won, result.critical, result.superior_dice, ruled_at)
        return result


def counted(scene: Scene, roll: Roll) -> int:
    return roll.counted(scene.fight.settings.critical_counts_as_superior)


def throw_stake(scene: Scene, roll: Roll) -> Stake:
    if roll.success:
        return by_damage(Contest(roll, True, counted(scene, roll)))
    return Stake(-counted(scene, roll), Prospect.LESS_SCATTER)


def scattered(die: int, superior_failures: int) -> int:
    return int(die * 2**superior_failures)


@lru_cache(256)
def falling(origin: Point | None, mark: Point | None, meters: int, direction: int) -> Scatter:
    """12 o'clock is straight on from the thrower."""
    if mark is None:
        return Scatter(meters)
    way = turned(heading(origin or mark, mark), DEGREES_AN_HOUR * 2 * direction)
    return Scatter(meters, onward(mark, way, meters))


def scatter_of(
    scene: Scene, who: str, origin: Point | None, explosive: Explosive, roll: Roll, shares: str | None = None
) -> Scatter:
    """Where a throw comes down. Targets who share it each ask, but only the first tells of it."""
    told, mark, scatter, key = shares in (None, scene.target), explosive.at, ON_THE_MARK, None
    if not roll.success:
        meters = scattered(scene.throw(Purpose.SCATTER, who, SCATTER_DIE, shares=shares).total, counted(scene, roll))
        direction = scene.throw(Purpose.DIRECTION, who, DIRECTION_DIE, quietly=True, shares=shares).total
        scatter, key = falling(origin, mark, meters, direction), Key(Purpose.DIRECTION, f"\n{meters}", scene.declared)
        moved = scene.table.answer(key).at
        if mark and moved:
            scatter = Scatter(meters_between(mark, moved), moved)
        if told:
            scene.emit(notes.Scatters, who, scatter.meters, None if moved else 2 * direction)
    if mark and told and scene.logged:
        scene.emit(Lands, but(explosive, at=scatter.at or mark), mark, key)
    return scatter
