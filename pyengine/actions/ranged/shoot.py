"""A shot: Guns against half of Fray, with one roll for all its targets."""

from dataclasses import dataclass
from typing import Any

from pyengine.actions.calling import Calling
from pyengine.actions.contested import AtOnce, Setting
from pyengine.actions.ranged.firing import Loosing, fire, guns_test, lies_flat
from pyengine.actions.step import Cost, ending_stances
from pyengine.book.catalogue import GRENADES
from pyengine.book.dice import Formula, formula
from pyengine.book.guns import EXPLOSIVE_SIZES, MODES, Gun, Mode, checked
from pyengine.book.weapons import ARMOR_TYPES, Weapon, skill_rating, trait_list
from pyengine.errors import Forbidden, InputError, forbid
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_LIST, flag, key, one_of, one_or_by_name, one_or_each, whole
from pyengine.rules import guns, ranges, refusals, shots
from pyengine.rules.damage import NO_DICE
from pyengine.rules.defense import RANGED_DEFENSES, ranged_defenses
from pyengine.rules.gravity import remind_of_gravity
from pyengine.rules.guns import Slot
from pyengine.rules.misfits import cannot_move, remind_of_size
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.ranges import Band
from pyengine.rules.rolling import Contest, Stake, by_damage
from pyengine.rules.target_numbers import target_size
from pyengine.runtime.checks import NO_MODIFIER, modifier
from pyengine.runtime.events import Prospect
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import COVERS

NO_COVER = "none"
MOST_GUNS_AT_ONCE = 50
# The keys of a step that take the place of the gun's own.
OVERRIDES = ("skill", "damage", "armor", "traits", "grenade", "size")


@dataclass(frozen=True, kw_only=True)
class Shoot(Loosing, Calling, AtOnce):
    one_target = False
    in_reach = False
    shared = (Purpose.ATTACK,)

    skill: int | None = key(skill_rating, None)
    damage: Formula | None = key(formula, None)
    armor: str | None = key(one_of(ARMOR_TYPES), None)
    traits: tuple[str, ...] | None = key(trait_list, None)
    grenade: str | None = key(one_of(GRENADES), None)
    size: str | None = key(one_of(EXPLOSIVE_SIZES), None)
    defense: Any = key(one_or_each(one_of(RANGED_DEFENSES)), None)
    mode: str | None = key(one_of(MODES), None)
    concentrate: str = key(one_of(("hit", "damage")), "hit")
    # By default, whatever cover each target has taken. With `keep_cover`, what the step gives becomes theirs.
    cover: Any = key(one_or_by_name(one_of((NO_COVER, *COVERS))), None)
    near_cover: Any = key(one_or_by_name(flag), None)
    keep_cover: bool = key(flag, False)
    hidden: bool = key(flag, False)
    gun_number: int = key(whole(1, MOST_GUNS_AT_ONCE), 1)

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
        given = {name: value for name in OVERRIDES if (value := getattr(self, name)) is not None}
        return checked(but(gun, **given)) if given else gun

    def mode_of(self, gun: Gun) -> Mode:
        return MODES[self.mode or gun.modes[0]]

    def cover_of(self, target: Fighter) -> str | None:
        cover: str | None = self.part_for(target.name, self.cover, "cover") or target.status.cover
        return None if cover == NO_COVER else cover

    def is_near_cover(self, target: Fighter) -> bool:
        given: bool | None = self.part_for(target.name, self.near_cover, "near_cover")
        # Cover that a step names for one shot says nothing of how near it is.
        return bool(self.cover_of(target) if self.keep_cover else target.status.cover) if given is None else given

    def followed(self, shooter: Fighter, target: str) -> str | None:
        return shots.last_action_at(shooter, target, further_gun=self.gun_number > 1)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        """A further gun is part of the first one's action."""
        firing = (Cost.COMPLEX,) if self.gun_number == 1 else ()
        return (*firing, Cost.QUICK) if self.quick_aim else firing

    def check(self, fight: Fight, target: Fighter, weapon: Weapon) -> None:
        gun = self.gun(fight[self.by])
        mode, away = self.mode_of(gun), ranges.distance(fight, gun, self.meters)
        if gun.bursts:
            raise Forbidden(refusals.FiresABlast(self.by, gun.name))
        self.check_fire(fight, gun, mode.id, mode.rounds)
        if len(self.targets) > (most := shots.most_targets(gun, mode, away)):
            raise Forbidden(refusals.TooManyTargets(self.by, gun.name, mode.id, most, "cone" in gun.traits))
        if self.quick_aim and mode.rounds > 1:
            raise Forbidden(refusals.NoQuickAim(self.by))
        if self.gun_number > 1 and len(self.targets) > 1:
            raise Forbidden(refusals.SeveralGunsOneTarget(self.by))
        if self.called_shot and shots.is_area(gun) and not ("cone" in gun.traits and away.band is Band.POINT_BLANK):
            raise Forbidden(refusals.AreaCalledShot(self.by))
        self.check_call(target)
        self.check_powers(fight, gun.name, gun.traits)
        if self.moving:
            forbid(cannot_move(fight[self.by]))
        self.is_near_cover(target)

    def options(self, gun: Gun) -> tuple[str, ...]:
        """What was declared, for the log."""
        mode = self.mode_of(gun)
        volume = ""
        if mode.rounds > 1:
            volume = f"{mode.id}-{self.concentrate}" if len(self.targets) == 1 else mode.id
        return (*filter(None, (volume, self.called_shot)),)

    def commit(self, scene: Scene, setting: Setting) -> None:
        shooter = scene[self.by]
        slot, gun = self.slot(shooter), self.gun(shooter)
        first, *others = self.targets
        sights = None if others else shots.sights_after(scene.fight, shooter, first, self.followed(shooter, first))
        self.begin(scene, gun.name if slot or self.weapon else "", self.options(gun))
        shooter = ending_stances(scene[self.by], for_extra_action=False) if self.gun_number > 1 else scene[self.by]
        scene.update(shooter.lowering_gun().but(sights=sights))
        self.pay_for_powers(scene)
        remind_of_gravity(scene, self.by, melee=False)
        remind_of_size(scene, self.by, oversized=self.oversized)
        if slot:
            fire(scene, self.by, slot, self.mode_of(gun).rounds)
        elif self.weapon and len(shooter.status.ranged) < LONGEST_LIST:
            scene.update(guns.keeping(scene[self.by], gun))
        for target in setting.targets if self.keep_cover else ():
            scene.update(scene[target.name].but(cover=self.cover_of(target)))

    def plan_at(self, fight: Fight, target: Fighter) -> Plan:
        shooter = fight[self.by]
        gun, cover = self.gun(shooter), self.cover_of(target)
        away, alone = ranges.distance(fight, gun, self.meters), len(self.targets) == 1
        bonus, dice = shots.volume_of_fire(self.mode_of(gun), self.concentrate) if alone else (NO_MODIFIER, NO_DICE)
        attack = self.from_here(fight, gun, guns_test(fight, shooter, gun)).plus(
            bonus,
            *shots.aim_modifiers(
                gun, self.followed(shooter, target.name), quick=self.quick_aim, indirect=self.indirect
            ),
            modifier("cover", COVERS.index(cover) + 1 if cover else 0),
            modifier("prone-at-range", away.multiples > 0 and lies_flat(fight, target)),
            target_size(fight, target),
            modifier("hidden", self.hidden and not shooter.has(Condition.BLINDED)),
            modifier("called-shot", self.called_shot is not None),
            modifier("further-gun", self.gun_number - 1),
            modifier("specialization", self.specialized),
            modifier("gm", value=self.modifier),
        )
        plan = self.opposed_by(fight, attack, target, ranged_defenses(fight, shooter, target), self.defense, gun.traits)
        return but(
            plan,
            damage=shots.shot_damage(fight, gun, target, away, dice),
            unseen=plan.unseen or (self.hidden and not self.perceived),
            shares=self.targets[0],
        )

    def stake(self, fight: Fight, plan: Plan, result: Contest) -> Stake:
        if not result.won:
            grazes = result.dodged and bool(plan.damage and plan.damage.area)
            return Stake(0, Prospect.DODGE) if grazes else Stake(-1, Prospect.MISS)
        return by_damage(result) if plan.damage or self.called_shot else Stake(1, Prospect.HIT)

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        before = self.declared_in or scene.fight
        gun, target = self.gun(before[self.by]), before[plan.target]
        if not result.won:
            return shots.shot_miss(
                self.by, gun, target.name, plan.damage, result, near_cover=self.is_near_cover(target)
            )
        damage, shot = self.called(scene, plan, result)
        hit = shots.shot_hit(self.by, gun, target, damage, result)
        return but(hit, shot=shot, traits=hit.traits + self.added_traits(before))
