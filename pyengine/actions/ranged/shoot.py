"""A shot: Guns against half of Fray, with one roll for all its targets."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyengine.actions.assault import FixedPart
from pyengine.actions.calling import Calling
from pyengine.actions.ranged.firing import Loosing, fire, footing, guns_test, lies_flat
from pyengine.actions.roles import Role
from pyengine.actions.step import Cost
from pyengine.book.catalogue import GRENADES
from pyengine.book.dice import Formula, formula
from pyengine.book.guns import EXPLOSIVE_SIZES, MODES, Gun, Mode, checked
from pyengine.book.weapons import ARMOR_TYPES, skill_rating, trait_list
from pyengine.errors import Forbidden, InputError, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_LIST, Json, flag, key, label, one_of, one_or_by_name, one_or_each, whole
from pyengine.rules import guns, objects, ranges, refusals, shots
from pyengine.rules.damage import NO_DICE
from pyengine.rules.defense import RANGED_DEFENSES, how_it_hits, ranged_guards
from pyengine.rules.gravity import remind_of_gravity
from pyengine.rules.guns import Slot
from pyengine.rules.misfits import cannot_move, remind_of_size
from pyengine.rules.outcomes import Outcome
from pyengine.rules.places import gap
from pyengine.rules.plan import Plan
from pyengine.rules.ranges import Band, Distance
from pyengine.rules.rolling import Contest, Stake, by_damage
from pyengine.rules.situation import Situation, situation, take_the_word
from pyengine.rules.target_numbers import target_size
from pyengine.runtime.checks import NO_MODIFIER, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import STANCES, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import COVERS

NO_COVER = "none"
MOST_GUNS_AT_ONCE = 50
# The keys of a step that take the place of the gun's own.
OVERRIDES = ("skill", "damage", "armor", "traits", "grenade", "size")


@dataclass
class Volley(FixedPart):
    """The fixed part of a shot's plan."""

    # As if it were full.
    gun: Gun
    away: Distance
    near_cover: bool


@dataclass(frozen=True, kw_only=True)
class Shoot(Loosing, Calling):
    one_target = False
    in_reach = False
    shared = (Purpose.ATTACK,)

    skill: int | None = key(skill_rating, None, Role.MEANS)
    damage: Formula | None = key(formula, None, Role.MEANS)
    armor: str | None = key(one_of(ARMOR_TYPES), None, Role.MEANS)
    traits: tuple[str, ...] | None = key(trait_list, None, Role.MEANS)
    grenade: str | None = key(one_of(GRENADES), None, Role.MEANS)
    size: str | None = key(one_of(EXPLOSIVE_SIZES), None, Role.MEANS)
    defense: Any = key(one_or_each(one_of(RANGED_DEFENSES)), None, Role.TARGET)
    mode: str | None = key(one_of(MODES), None, Role.SETTING)
    concentrate: str = key(one_of(("hit", "damage")), "hit", Role.SETTING)
    # With `keep_cover`, the cover that the step gives a target becomes theirs.
    cover: Any = key(one_or_by_name(one_of((NO_COVER, *COVERS))), None, Role.TARGET)
    near_cover: Any = key(one_or_by_name(flag), None, Role.TARGET)
    keep_cover: bool = key(flag, False, Role.SITUATION)
    hidden: bool = key(flag, False, Role.SITUATION)
    # An object that is in the way: its name in the fight, or its id in the book's table.
    through: str | None = key(label, None, Role.SITUATION)
    gun_number: int = key(whole(1, MOST_GUNS_AT_ONCE), 1, Role.SITUATION)

    def slot(self, shooter: Fighter) -> Slot | None:
        """The shooter's own gun, unless the step describes another."""
        if self.damage is None:
            if self.skill is not None and not (
                guns.lookup(shooter, self.weapon) if self.weapon else shooter.status.ranged
            ):
                raise InputError("is required for a new ranged attack", "damage")
            return guns.find(shooter, self.weapon, " A new one needs damage.")
        return guns.lookup(shooter, self.weapon) if self.weapon else None

    def gun(self, shooter: Fighter) -> Gun:
        slot = self.slot(shooter)
        gun = slot.gun if slot else Gun(name=self.weapon or "Shot")
        return checked(but(gun, **self.overrides)) if self.overrides else gun

    @cached_property
    def overrides(self) -> Json:
        return {name: value for name in OVERRIDES if (value := getattr(self, name)) is not None}

    def mode_of(self, gun: Gun) -> Mode:
        return MODES[self.mode or gun.modes[0]]

    def cover_of(self, target: Fighter, otherwise: str | None) -> str | None:
        cover: str | None = (self.cover and self.part_for(target.name, self.cover, "cover")) or otherwise
        return None if cover == NO_COVER else cover

    def marked(self, fight: Fight) -> Fighter | None:
        """Several targets stand together, so each is as far off as the first."""
        return fight.find(self.targets[0], "targets") if self.targets else None

    def situation(self, fight: Fight, gun: Gun, target: Fighter | None = None) -> Situation:
        """The shot's situation, with the cover of this target, or else of the first one."""
        here = super().situation(fight, gun)
        if not self.cover and (not target or target.name == self.targets[0]):
            return here
        first = self.marked(fight)
        if target and target is not first:
            own = situation(fight, fight[self.by], gun, target, self.meters, self.in_melee)
            # On a map, one who does not stand with the first has a range of their own.
            here = here._replace(cover=own.cover, meters=own.meters if first and gap(first, target) else here.meters)
        target = target or first
        return here._replace(cover=self.cover_of(target, here.cover)) if target and self.cover else here

    def is_near_cover(self, target: Fighter) -> bool:
        given: bool | None = self.part_for(target.name, self.near_cover, "near_cover")
        # Cover that a step names for one shot says nothing of how near it is.
        cover = self.cover_of(target, target.status.cover) if self.keep_cover else target.status.cover
        return bool(cover) if given is None else given

    def followed(self, shooter: Fighter, target: str) -> str | None:
        return shots.last_action_at(shooter, target, further_gun=self.gun_number > 1)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        """A further gun is part of the first one's action."""
        firing = (Cost.COMPLEX,) if self.gun_number == 1 else ()
        return (*firing, *self.readying(fight)) if self.quick_aim or self.take_cover else firing

    def check(self, fight: Fight, plan: Plan) -> None:
        gun, away = self.gun(fight[self.by]), plan.basis.away
        mode = self.mode_of(gun)
        self.check_fire(fight, gun, away, mode.id, mode.rounds)
        if len(self.targets) > 1 and len(self.targets) > (most := shots.most_targets(gun, mode, away)):
            raise Forbidden(refusals.TooManyTargets(self.by, gun.name, mode.id, most, "cone" in gun.traits))
        if self.quick_aim and mode.rounds > 1:
            raise Forbidden(refusals.NoQuickAim(self.by))
        if self.gun_number > 1 and len(self.targets) > 1:
            raise Forbidden(refusals.SeveralGunsOneTarget(self.by))
        if self.called_shot and shots.is_area(gun) and not ("cone" in gun.traits and away.band is Band.POINT_BLANK):
            raise Forbidden(refusals.AreaCalledShot(self.by))
        self.check_call(fight[plan.target])
        if self.through and (shots.is_skin_deep(gun) or not plan.damage):
            raise Forbidden(refusals.CannotPenetrate(self.by, gun.name))
        if self.powers:
            self.check_powers(fight, gun.name, gun.traits)
        if self.moving:
            forbid(cannot_move(fight[self.by]))
        self.check_footing(fight)

    def options(self, gun: Gun) -> tuple[str, ...]:
        """What was declared, for the log."""
        mode = self.mode_of(gun)
        volume = ""
        if mode.rounds > 1:
            volume = f"{mode.id}-{self.concentrate}" if len(self.targets) == 1 else mode.id
        return (*filter(None, (volume, self.called_shot)),)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        shooter = scene[self.by]
        slot, gun = self.slot(shooter), plans[0].basis.gun
        first, *others = self.targets
        sights = None if others else shots.sights_after(shooter, first, self.followed(shooter, first))
        self.spend_turn(scene, gun.name if slot or self.weapon else "", self.options(gun) if scene.logged else ())
        if self.gun_number > 1:
            scene.update(scene[self.by].losing(*STANCES).lowering_gun())
        shots.set_sights(scene, self.by, sights)
        self.warn_of_spread(scene)
        if shooter.status.at or self.take_cover:
            self.take_position(scene, running=plans[0].running)
        take_the_word(scene, self.by, self.targets, self.meters, self.in_melee)
        self.pay_for_powers(scene)
        if scene.logged:
            remind_of_gravity(scene, self.by)
            remind_of_size(scene, self.by, oversized=self.oversized)
        if slot:
            fire(scene, self.by, slot, self.mode_of(gun).rounds)
        elif self.weapon and len(shooter.status.ranged) < LONGEST_LIST:
            scene.update(guns.keeping(scene[self.by], gun))
        for target in map(scene.__getitem__, self.targets if self.keep_cover else ()):
            scene.update(target.but(cover=self.cover_of(target, target.status.cover)))

    def volley(
        self, fight: Fight, shooter: Fighter, target: Fighter, gun: Gun, away: Distance, lying: bool, near_cover: bool
    ) -> Volley:
        """The fixed part of the plan."""
        if gun.bursts:
            raise Forbidden(refusals.FiresABlast(self.by, gun.name))
        alone = len(self.targets) == 1
        bonus, dice = shots.volume_of_fire(self.mode_of(gun), self.concentrate) if alone else (NO_MODIFIER, NO_DICE)
        attack = guns_test(fight, shooter, gun).plus(
            *self.handling(fight, shooter, gun, away, lying=lying),
            bonus,
            target_size(fight, target),
            modifier("called-shot", self.called_shot is not None),
            modifier("further-gun", self.gun_number - 1),
            modifier("specialization", self.specialized),
            modifier("gm", value=self.modifier),
        )
        attack, guards = self.opposed(attack, target, ranged_guards(fight, target), gun.traits)
        defense, damage = (
            self.part_for(target.name, self.defense, "defense"),
            shots.shot_damage(fight, gun, target, away, dice),
        )
        beats, hidden = how_it_hits(fight, gun.traits), self.hidden or bool(target.stats.bonus["unseen"])
        return Volley(attack, guards, defense, damage, beats, hidden, {}, gun, away, near_cover)

    def plan(self, fight: Fight, target: Fighter) -> Plan:
        shooter = fight[self.by]
        gun, followed = self.gun(shooter).full, self.followed(shooter, target.name)
        here = self.situation(fight, gun, target)
        # Only the range counts, so a plan serves for as long as nobody has moved out of it.
        away, here = ranges.distance(fight, gun, here.meters), here._replace(meters=None)
        plan = self.kept(self.whole_plan, fight, target, gun, here, away, followed, self.is_near_cover(target))
        return self.past(fight, plan, here) if self.through else plan

    def past(self, fight: Fight, plan: Plan, here: Situation) -> Plan:
        """The plan with an object in the way. Unless part of the target shows, or a spotter helps, it hides them."""
        thing = objects.object_named(fight, str(self.through))
        if thing.out or thing.name == plan.target or not plan.damage or not plan.acting:
            return plan
        barrier = objects.barrier_of(fight, thing, plan.damage.armor if plan.damage.armor in ARMOR_TYPES else "kinetic")
        # What a result comes to is kept with the fixed part, and now differs.
        plan = but(plan, damage=but(plan.damage, barrier=barrier), basis=but(plan.basis, outcomes={}))
        blind = plan.basis.hidden or fight[self.by].has(Condition.BLINDED)
        if objects.is_opaque(thing) and not (blind or here.cover or self.indirect) and plan.acting:
            return but(plan, acting=plan.acting.plus(modifier("hidden")), unseen=not self.perceived)
        return plan

    def whole_plan(
        self,
        fight: Fight,
        target: Fighter,
        gun: Gun,
        here: Situation,
        away: Distance,
        followed: str | None,
        near_cover: bool,
    ) -> Plan:
        volley = self.fixed_part(self.volley, fight, target, gun, away, lies_flat(fight, fight[self.by]), near_cover)
        to_hit = [
            *footing(gun, here),
            *shots.aim_modifiers(gun, followed, quick=self.quick_aim, indirect=self.indirect),
            shots.cover_modifier(here.cover),
            modifier("prone-at-range", away.multiples > 0 and lies_flat(fight, target)),
        ]
        plan = self.as_things_stand(fight, target, volley, to_hit, [])
        plan.shares, plan.running = self.targets[0], here.moving
        return plan

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        if not result.won:
            grazes = result.dodged and bool(plan.damage and plan.damage.area)
            return Stake(0, Prospect.DODGE) if grazes else Stake(-1, Prospect.MISS)
        return by_damage(result) if plan.damage or self.called_shot else Stake(1, Prospect.HIT)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        # A call may ask the table for a choice.
        if self.called_shot:
            return self.landing(scene, plan, result)
        known: dict[Hashable, Outcome] = plan.basis.outcomes
        return known.get(result) or known.setdefault(result, self.landing(scene, plan, result))

    def landing(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        volley: Volley = plan.basis
        if not result.won:
            return shots.shot_miss(self.by, volley.gun, plan.target, plan.damage, result, near_cover=volley.near_cover)
        damage, shot = self.called(scene, plan, result)
        hit = shots.shot_hit(self.by, volley.gun, scene[plan.target], damage, result)
        return but(hit, shot=shot, traits=hit.traits + self.added_traits(scene.fight)) if shot or self.powers else hit
