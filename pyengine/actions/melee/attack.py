"""The melee attack."""

from collections.abc import Hashable
from dataclasses import dataclass

from pyengine.actions.calling import Calling
from pyengine.actions.melee.swing import Melee, Swing
from pyengine.actions.roles import Role
from pyengine.actions.step import Cost
from pyengine.book.catalogue import GRENADES, TOXINS
from pyengine.book.weapons import PATCH_VECTORS, Weapon, toxin_by
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import flag, key, one_of, within
from pyengine.rules import arms, called_shots, refusals
from pyengine.rules.blasts import check_explosive
from pyengine.rules.damage import added
from pyengine.rules.defense import hands_free, reach_lead
from pyengine.rules.harm import add_damage
from pyengine.rules.holds import keep_hold, strikes_in_hold
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import Contest, Stake, by_damage
from pyengine.rules.sizes import size_of
from pyengine.rules.strike import Hit
from pyengine.runtime import notes
from pyengine.runtime.checks import modifier, wins
from pyengine.runtime.events import Prospect
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.pending import Explosive

# The damage that a swarm takes for each target that it attacks.
SWARM_COST = 1


def is_proof(fight: Fight, attacker: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """Whether the attack can do nothing to this target."""
    too_large = "crushing" in weapon.traits and size_of(fight, target).step > 0
    return too_large or ("nanoswarm" in attacker.stats.bonus and target.stats.immune("nanoswarm"))


@dataclass(frozen=True, kw_only=True)
class Futile(Outcome):
    weapon: str

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        scene.emit(notes.NoEffect, self.target, self.weapon)


class Contact(Hit):
    def connect(self, scene: Scene, impact: Impact) -> None:
        scene.changing(self.by).status.this_turn.touched = self.target


@dataclass(frozen=True, kw_only=True)
class Attack(Melee, Calling):
    one_target = False

    touch_only: bool = key(flag, False, Role.CHOICE)
    # Whether the touch is only the quick one that readies a sleight.
    quick: bool = key(flag, False, Role.ONCE)
    patch: str | None = key(one_of(TOXINS), None, Role.ONCE)
    sawing: bool = key(flag, False, Role.CHOICE)
    # A grenade to stick on the target, with a touch.
    sticky: str | None = key(one_of(GRENADES), None, Role.ONCE)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        every = super().costs(fight)
        return (Cost.QUICK, *every[1:]) if self.quick else every

    def swing(self, fight: Fight, attacker: Fighter, target: Fighter, parrying: bool) -> Swing:
        wielder, weapon = self.armed(fight)
        self.check_weapon(fight, wielder, weapon)
        futile = is_proof(fight, wielder, weapon, target)
        damage = None if self.touch_only or futile else self.damage(fight, wielder, weapon)
        # An earlier attack of this action may have freed the target.
        if damage and self.sawing and not parrying:
            damage = damage.plus(added("sawing")).piercing()
        # A swarm's attack needs no roll, unless it is a touch with a skill of its own.
        if "auto-hit" in weapon.traits or (wielder.stats.swarm and "touch" not in weapon.traits):
            self.part_for(target.name, self.defense, "defense")
            return Swing(None, {}, None, damage, wins, False, {}, weapon, wielder, futile)
        grown = max((int(each.value) for each in self.options_taken(fight, "reach")), default=0)
        reaching = but(weapon, reach=grown) if grown > weapon.reach else weapon
        lead = reach_lead(fight, wielder, reaching, target, parrying=parrying)
        waived = sum(each.value == "several-targets" for each in self.options_taken(fight, "waive"))
        own = (
            # Up close a cone covers one target, so only a cloud takes several at no cost.
            modifier("several-targets", 0 if "area" in weapon.traits else max(0, len(self.targets) - 1 - waived)),
            modifier("called-shot", self.called_shot is not None),
            modifier("reach", value=max(0, lead)),
        )
        touch = self.touch_only and self.called_shot not in called_shots.NEED_FORCE
        attack = self.attack_test(fight, wielder, weapon, target, *own, touch=touch)
        swing = self.met(fight, attack, target, lead, damage, parrying=parrying)
        swing.futile = futile
        return swing

    def check_weapon(self, fight: Fight, wielder: Fighter, weapon: Weapon) -> None:
        super().check_weapon(fight, wielder, weapon)
        if "grapple" in weapon.traits and weapon.damage is None:
            raise Forbidden(refusals.OnlyGrapples(self.by, weapon.name))
        if self.patch and not wielder.stats.bonus["carrier"]:
            within("patch", toxin_by(PATCH_VECTORS), self.patch)
        if self.sawing and "sawing" not in weapon.traits:
            raise Forbidden(refusals.CannotSaw(self.by, weapon.name))
        if self.patch and (not self.touch_only or len(self.targets) > 1):
            raise Forbidden(refusals.PatchNeedsOneTouch(self.by))
        if self.quick and (not self.touch_only or self.patch or self.sticky or self.electrify or self.targets[1:]):
            raise InputError("is only for a bare touch on one target, before a sleight", "quick")
        if self.sticky and (not self.touch_only or len(self.targets) > 1):
            raise Forbidden(refusals.StickyNeedsOneTouch(self.by))
        if explosive := self.stuck_on(fight, self.targets[0]):
            check_explosive(explosive)
        if self.called_shot and "area" in weapon.traits:
            raise Forbidden(refusals.AreaCalledShot(self.by))

    def check(self, fight: Fight, plan: Plan) -> None:
        super().check(fight, plan)
        target, weapon = fight[plan.target], plan.basis.weapon
        if "held-only" in weapon.traits and fight[self.by].status.holding != target.name:
            raise Forbidden(refusals.OnlyOnTheHeld(self.by, weapon.name))
        if self.sawing and hands_free(fight, target):
            raise Forbidden(refusals.CanDefendAgainstSaw(target.name))
        self.check_call(target)

    def stuck_on(self, fight: Fight, target: str) -> Explosive | None:
        """The sticky grenade that a hit would plant. It goes off when the next turn ends, as soon as it can."""
        if not self.sticky:
            return None
        on_them, at = FrozenMap[str, float]({target: 0}), fight.find(target, "targets").status.at
        return Explosive(grenade=self.sticky, at=at, from_blast=on_them, goes_off=fight.turn + 1, stuck_to=target)

    def lets_go_of(self, fight: Fight) -> str | None:
        return None if self.sawing or self.keeps_hold(fight) else super().lets_go_of(fight)

    def lets_lapse(self, fight: Fight) -> str | None:
        return super().lets_go_of(fight) if self.sawing and not self.keeps_hold(fight) else None

    def keeps_hold(self, fight: Fight) -> bool:
        attacker = fight[self.by]
        on_victim = self.targets == (attacker.status.holding,)
        weapon = arms.lookup(attacker.ready_weapons, self.weapon) if on_victim and not self.draw else None
        return weapon is not None and strikes_in_hold(attacker, weapon)

    def is_hostile(self, fight: Fight) -> bool:
        """To touch an ally, as with a patch, is no blow."""
        return not self.touch_only or not all(allied(fight[self.by], fight[name]) for name in self.targets)

    def commit(self, scene: Scene, plans: list[Plan]) -> None:
        lapsing = self.sawing and self.lets_lapse(scene.fight)
        super().commit(scene, plans)
        if lapsing:
            scene.emit(notes.HoldWillLapse, self.by, lapsing)
        attacker = scene[self.by]
        if attacker.status.holding and self.keeps_hold(scene.fight):
            keep_hold(scene, self.by)
        if attacker.stats.swarm:
            scene.emit(notes.SwarmThins, self.by, len(self.targets) * SWARM_COST)
            add_damage(scene, self.by, len(self.targets) * SWARM_COST)

    def options(self) -> tuple[str, ...]:
        taken = ("touch" if self.touch_only else None, "sawing" if self.sawing else None, self.called_shot)
        return (*super().options(), *filter(None, taken))

    def outcome(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        # A call may ask the table for a choice, and a sticky grenade's timer depends on the turn.
        if self.called_shot or self.sticky:
            return super().outcome(scene, plan, result)
        known: dict[Hashable, Outcome] = plan.basis.outcomes
        return known.get(result) or known.setdefault(result, super().outcome(scene, plan, result))

    def hit_stake(self, plan: Plan, result: Contest) -> Stake:
        return by_damage(result) if plan.damage or self.called_shot else Stake(1, Prospect.HIT)

    def hit(self, scene: Scene, plan: Plan, result: Contest) -> Outcome:
        if plan.futile:
            return Futile(by=self.by, target=plan.target, weapon=plan.basis.weapon.name)
        damage, shot = self.called(scene, plan, result)
        if self.quick:
            return Contact(by=self.by, target=plan.target, source=plan.basis.weapon.name, melee=True)
        hit = self.plain_hit(scene.fight, plan, result)
        blinds = scene[self.by].stats.swarm and "blinding" not in hit.traits
        traits, plants = hit.traits + (("blinding",) if blinds else ()), self.stuck_on(scene.fight, plan.target)
        return but(hit, damage=damage, shot=shot, patch=self.patch, plants=plants, traits=traits)
