"""A blast: a thrown grenade, a seeker's missile, or a trap. It is one attack roll and one damage roll for everyone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pyengine.actions.contested import Contested
from pyengine.actions.ranged.firing import Loosing, fire, footing, guns_test, lies_flat
from pyengine.actions.roles import Role
from pyengine.actions.step import Aimed, Cost, names, take_action
from pyengine.book.catalogue import BLASTS, GRENADES, TOXINS
from pyengine.book.guns import EXPLOSIVE_SIZES, Gun
from pyengine.book.weapons import skill_rating
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import flag, key, label, one_of, one_or_by_name, one_or_each, whole
from pyengine.rules import blast_areas, blasts, fuses, guns, ranges, refusals, shots
from pyengine.rules.blasts import Explosion
from pyengine.rules.defense import RANGED_DEFENSES, defended, how_it_catches, ranged_guards
from pyengine.rules.guns import Slot
from pyengine.rules.outcomes import Outcome
from pyengine.rules.places import place_of
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest
from pyengine.rules.shots import set_sights
from pyengine.rules.situation import take_the_word
from pyengine.rules.target_numbers import attacking, from_gear, rated_test, skill_test
from pyengine.runtime import notes
from pyengine.runtime.checks import Test, modifier
from pyengine.runtime.events import Declared
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import free_modifier
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import STEEPEST_FALLOFF, Explosive, Sights, distance, whole_meters
from pyengine.state.points import Point, name_or_point

NO_SEEKER = Gun(name="")


@dataclass(frozen=True, kw_only=True)
class AroundAMark(Aimed):
    """A step whose targets are whoever is near a place. Whoever takes it may be among them.

    Where its mark has a place it needs no targets, and concerns everyone whom it reaches.
    """

    one_target = False

    targets: tuple[str, ...] = key(names, ())
    # By default, the first target.
    mark: str | Point | None = key(name_or_point, None, Role.TARGET)
    # Those whom a wall keeps out of it, where it has no targets.
    spared: tuple[str, ...] = key(names, (), Role.TARGET)
    from_blast: Any = key(one_or_by_name(distance), None, Role.TARGET)
    # By default, whether each has taken cover.
    near_cover: Any = key(one_or_by_name(flag), None, Role.TARGET)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return self.targets or ((self.mark,) if isinstance(self.mark, str) else ())

    def part_for(self, target: str, value: Any, name: str) -> Any:
        if value is None or target in self.targets:
            return super().part_for(target, value, name)
        if isinstance(value, tuple):
            raise InputError("can be a list only where there are targets", name)
        return value.get(target) if isinstance(value, dict) else value

    def mark_at(self, fight: Fight) -> Point | None:
        if isinstance(self.mark, str):
            return fight.find(self.mark, "mark").status.at
        return self.mark or (fight.find(self.targets[0], "targets").status.at if self.targets else None)

    def is_near_cover(self, target: Fighter) -> bool:
        given: bool | None = self.part_for(target.name, self.near_cover, "near_cover")
        return bool(target.status.cover) if given is None else given

    def placed(self, fight: Fight, explosive: Explosive) -> Explosive:
        """The explosive at its mark. It lists only those whose distance cannot be measured there, or is given."""
        at, named = self.mark_at(fight), self.find_targets(fight) if self.targets else []
        if self.spared and (named or not isinstance(self, Exploding)):
            raise InputError("is only for a blast that goes off now, and has no targets", "spared")
        if at and not named:
            if not isinstance(self.from_blast, dict | None):
                raise InputError("is required, to say who is how far away", "targets")
            named = [fight.find(name, "from_blast") for name in self.from_blast or ()]
            for name in self.near_cover if isinstance(self.near_cover, dict) else ():
                fight.find(name, "near_cover")
        given = {each.name: self.part_for(each.name, self.from_blast, "from_blast") for each in named}
        listed = [each for each in named if given[each.name] is not None or not (at and each.status.at)]
        meters = FrozenMap({each.name: given[each.name] or 0 for each in listed})
        sheltered = tuple(each.name for each in listed if self.is_near_cover(each))
        return but(explosive, at=at, from_blast=meters, near_cover=sheltered)


def by_hand(thrower: Fighter) -> Gun:
    """An arm, as a gun is to the rules of range."""
    return arm_of(thrower.sheet.som)


@cache
def arm_of(som: int) -> Gun:
    return Gun(name="Throw", range=max(1, som))


@dataclass(frozen=True, kw_only=True)
class Throwing(AroundAMark, Loosing):
    # A total, in place of the seeker's or of Athletics.
    skill: int | None = key(skill_rating, None, Role.MEANS)
    modifier: int = key(free_modifier, 0, Role.SITUATION)

    def seeker(self, fight: Fight) -> Slot | None:
        return guns.find(fight[self.by], self.weapon) if self.weapon else None

    def on_the_mark(self) -> list[str]:
        """Whoever is nearest to it, and so is what it is aimed at."""
        if self.mark:
            return [self.mark] if isinstance(self.mark, str) and self.mark != self.by else []
        meters = {name: self.part_for(name, self.from_blast, "from_blast") or 0 for name in self.targets}
        return [name for name, away in meters.items() if away == min(meters.values()) and name != self.by]

    def marked(self, fight: Fight) -> Fighter | None:
        if not self.mark and self.mark_at(fight):
            return fight[self.targets[0]]
        return next((fight.find(name, "mark" if self.mark else "targets") for name in self.on_the_mark()), None)

    def spot(self, fight: Fight) -> Point | None:
        return self.mark_at(fight)

    def take_aim(self, scene: Scene) -> None:
        """Keep what the step says of where the thrower is."""
        seeker = self.seeker(scene.fight)
        here = self.situation(scene.fight, seeker.gun if seeker else by_hand(scene[self.by]))
        self.take_position(scene, running=here.moving)
        marks = self.mark if isinstance(self.mark, tuple) else self.on_the_mark()
        take_the_word(scene, self.by, marks, self.meters, self.in_melee)

    def followed(self, thrower: Fighter) -> str | None:
        leads = (shots.last_action_at(thrower, name, further_gun=False) for name in self.on_the_mark())
        return next(filter(None, leads), None)

    def throw(self, fight: Fight) -> Test:
        """The mark is a place, so a target's size and cover do not count."""
        thrower, seeker = fight[self.by], self.seeker(fight)
        if self.quick_aim and not seeker:
            raise Forbidden(refusals.NoQuickAim(self.by))
        self.check_footing(fight)
        gun = seeker.gun if seeker else by_hand(thrower)
        gun = gun if self.skill is None else but(gun, skill=self.skill)
        if seeker:
            test = guns_test(fight, thrower, gun)
        elif self.skill is None:
            test = skill_test(fight, thrower, "athletics", Purpose.ATTACK)
        else:
            test = rated_test(fight, thrower, Purpose.ATTACK, gun.name, "som", self.skill)
        aims = shots.aim_modifiers(gun, self.followed(thrower), quick=self.quick_aim, indirect=self.indirect)
        here = self.situation(fight, gun)
        held = self.handling(
            fight, thrower, gun, ranges.distance(fight, gun, here.meters), lying=lies_flat(fight, thrower)
        )
        return attacking(thrower, test).plus(*held, *footing(gun, here), *aims, modifier("gm", value=self.modifier))


@dataclass(frozen=True, kw_only=True)
class Priming(Throwing):
    """A throw or a launch of a fresh explosive."""

    grenade: str | None = key(one_of(GRENADES), None, Role.MEANS)
    size: str | None = key(one_of(EXPLOSIVE_SIZES), None, Role.MEANS)
    radius: int | None = key(whole_meters, None, Role.MEANS)
    falloff: int | None = key(whole(0, STEEPEST_FALLOFF), None, Role.MEANS)
    toxin: str | None = key(one_of(TOXINS), None, Role.MEANS)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        dialed_back = self.radius is not None or self.falloff is not None
        return (Cost.COMPLEX, *(Cost.QUICK,) * dialed_back, *self.readying(fight)) if self.by else ()

    def explosive(self, fight: Fight) -> Explosive:
        if self.weapon and not self.by:
            raise InputError("is required, for someone to fire the seeker", "by")
        seeker = self.seeker(fight)
        gun = seeker.gun if seeker else NO_SEEKER
        if seeker and not but(gun, grenade=self.grenade or gun.grenade).bursts:
            raise Forbidden(refusals.FiresNoBlast(self.by, gun.name))
        if seeker:
            away = ranges.distance(fight, gun, self.situation(fight, gun).meters)
            self.check_fire(fight, gun, away, gun.modes[0], 1)
        if not (grenade := self.grenade or gun.grenade):
            raise InputError("is required, unless a seeker has its own", "grenade")
        toxin = self.toxin or (gun.toxin if GRENADES[grenade].doses else None)
        carried = fight[self.by].grenade_size(grenade) if self.by and not seeker else gun.size
        explosive = Explosive(
            grenade=grenade, size=self.size or carried, radius=self.radius, falloff=self.falloff, toxin=toxin
        )
        blasts.check_explosive(explosive)
        if not self.targets and not self.mark_at(fight):
            raise InputError("is required, unless the mark is a point or has a place", "targets")
        return self.placed(fight, explosive)

    def let_fly(self, scene: Scene, explosive: Explosive) -> None:
        """Announce it, and use up the grenade or the round."""
        name, size = GRENADES[explosive.grenade].name, (explosive.size,) if explosive.size != Explosive.size else ()
        if not self.by:
            scene.emit(Declared, self.do, targets=self.aimed_at, weapon=name, options=size)
            return
        seeker, sights = self.seeker(scene.fight), scene[self.by].status.sights
        self.begin(scene, f"{seeker.gun.name}, {name}" if seeker else name, size)
        self.take_aim(scene)
        if seeker:
            fire(scene, self.by, seeker, 1)
            if marked := sorted(self.on_the_mark(), key=lambda name: not sights or name != sights.target):
                set_sights(scene, self.by, Sights(target=marked[0]))
        else:
            scene.update(fuses.one_fewer(scene[self.by], explosive.grenade))


@dataclass(frozen=True, kw_only=True)
class Exploding(AroundAMark, Contested):
    """An explosive that goes off now."""

    shared = (Purpose.ATTACK, Purpose.SCATTER, Purpose.DIRECTION, Purpose.DAMAGE)

    by: str = key(label, "")
    defense_modifier: int = key(free_modifier, 0, Role.SITUATION)

    def explosive(self, fight: Fight) -> Explosive:
        raise NotImplementedError

    def attack(self, fight: Fight) -> Test | None:
        return None

    def declared_defense(self, target: str) -> str | None:
        return None

    def victims(self, fight: Fight, explosive: Explosive) -> Sequence[str]:
        spared = {fight.find(name, "spared").name for name in self.spared}
        around = blast_areas.around(fight, explosive)
        if not (victims := self.targets or [name for name in around if name not in spared]) and around:
            raise InputError("cannot be everyone", "spared")
        return victims

    def remind(self, scene: Scene, explosive: Explosive) -> None:
        grenade = GRENADES[explosive.grenade]
        # On a map, what lasts runs by itself.
        if grenade.note and not (grenade.lasts and explosive.at):
            scene.emit(notes.Special, "", grenade.note)

    def explosion(self, fight: Fight) -> Explosion:
        given = self.explosive(fight)
        explosive = blast_areas.measured(fight, given, self.victims(fight, given))
        return Explosion(
            fight=fight.between(fight[explosive.covered_by].copy()) if explosive.covered_by else fight.between(),
            by=self.by,
            explosive=explosive,
            origin=fight[self.by].status.at if self.by else None,
            spots={name: place_of(fight[name]) for name in explosive.from_blast if name not in given.from_blast},
        )

    def plan_each(self, fight: Fight) -> list[Plan]:
        """The explosion and the throw are the same for everyone."""
        explosion = self.explosion(fight)
        attack = self.attack(fight) if explosion.explosive.from_blast else None
        return [self.plan_in(explosion, attack, fight, fight[name]) for name in explosion.explosive.from_blast]

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        return self.plan_in(self.explosion(fight), self.attack(fight), fight, target)

    def plan_in(self, explosion: Explosion, attack: Test | None, fight: Fight, target: Fighter) -> Plan:
        name, explosive, measured = target.name, explosion.explosive, target.name in explosion.spots
        if measured and self.is_near_cover(target):
            explosive = but(explosive, near_cover=(name,))
            explosion = but(explosion, explosive=explosive)
        thrower, meters = fight[self.by] if self.by else None, explosive.from_blast[name]
        if name == self.by and Cost.COMPLEX in self.costs(fight):
            # The throw has ended any stance of theirs by the time that it goes off.
            take_action(target := target.copy(), Cost.COMPLEX)
        guards = {} if name in (explosive.stuck_to, explosive.covered_by) else ranged_guards(fight, target)
        own = from_gear(target, "liquids") if "liquid" in BLASTS[explosive.grenade].traits else []
        if self.defense_modifier:
            own.append(modifier("gm", value=self.defense_modifier))
        plan = defended(fight, thrower, target, guards, self.declared_defense(name), own)
        plan.acting, plan.made = attack, None if attack else explosive.roll or blasts.NO_ROLL
        plan.damage = blasts.blast_damage(fight, explosive, target, meters)
        plan.shares = next(iter(explosive.from_blast))
        plan.bystander = measured and name != plan.shares and not self.targets
        plan.no_way_out = not blasts.can_dodge(explosive, name, meters)
        plan.blast, plan.beats, plan.basis = True, how_it_catches(fight), explosion
        return plan

    def roll(self, scene: Scene, plan: Plan) -> Contest | None:
        explosion: Explosion = plan.basis
        return explosion.roll(scene, plan)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        explosion: Explosion = plan.basis
        return explosion.outcome(scene, plan, result)


@dataclass(frozen=True, kw_only=True)
class Blast(Priming, Exploding):
    """Without a `by` it is a trap or a placed explosive."""

    by: str = key(label, "")
    defense: Any = key(one_or_each(one_of(RANGED_DEFENSES)), None, Role.TARGET)

    def attack(self, fight: Fight) -> Test | None:
        return self.throw(fight) if self.by else None

    def declared_defense(self, target: str) -> str | None:
        declared: str | None = self.part_for(target, self.defense, "defense")
        return declared

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        explosive = self.explosive(scene.fight)
        self.let_fly(scene, explosive)
        self.remind(scene, explosive)
