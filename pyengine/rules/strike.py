"""What an attack comes to: a `Hit`, with its payloads, traits, toxins and called shot, or a `Miss`."""

from dataclasses import dataclass
from functools import cached_property

from pyengine.book.catalogue import GRENADES, TOXINS, Grenade
from pyengine.book.power_table import POWERS, Moment
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but
from pyengine.rules import arms, called_shots, fuses, objects, suits, toxins
from pyengine.rules.damage import Damage, added
from pyengine.rules.holds import take_hold
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.rolling import Contest
from pyengine.rules.traits import apply_traits, show_undefined
from pyengine.rules.triggers import Occasion, trigger
from pyengine.rules.unknowns import as_far_as_known
from pyengine.runtime import notes
from pyengine.runtime.events import DicePart, Scaling
from pyengine.runtime.notes import Note
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive


@dataclass(frozen=True, kw_only=True)
class Hit(Outcome):
    # The name of what hit, for the log.
    source: str
    traits: tuple[str, ...] = ()
    # The melee weapon, whose coating, canister or minigrenade the hit may use up.
    weapon: Weapon | None = None
    # Whether the attacker comes into contact with the target.
    melee: bool = False
    grabs: bool = False
    holds: bool = False
    patch: str | None = None
    shot: called_shots.CalledShot | None = None
    # The attack's superiors, where a trait counts them.
    superiors: int = 0
    # Toxins that come from afar: one that only has to land on the target, and one that has to get through armor.
    spray: str | None = None
    capsule: str | None = None
    # Whether the first is a gas.
    gas: bool = False
    # A sticky grenade that the hit puts on.
    plants: Explosive | None = None
    # How the hit is told, where that is not the action's usual way, and what it leaves to the GM.
    why: type[Note] | None = None
    reminder: str = ""

    @cached_property
    def grenade(self) -> Grenade | None:
        return GRENADES[self.weapon.grenade] if self.weapon and self.weapon.grenade and self.damage else None

    def payloads(self, target: Fighter, *, fired: bool) -> list[DicePart]:
        gas = fired and self.weapon and self.weapon.canister == "gas"
        found, grenade = [added("canister", label="canister")] if gas else [], self.grenade
        if grenade and grenade.damage and ("swarms-only" not in grenade.traits or target.stats.swarm):
            rule = "swarms" if "swarms-only" in grenade.traits else "minigrenades"
            found.append(DicePart(rule, "minigrenade", grenade.damage, grenade.static))
        return found

    def connect(self, scene: Scene, impact: Impact) -> None:
        if self.why:
            scene.emit(self.why, self.target)
        if self.holds:
            take_hold(scene, self.by, self.target)
        if self.shot and self.shot.kind == "knockdown":
            scene.afflict(self.target, Condition.PRONE)
        if impact.fired:
            scene.emit(notes.CanisterFires, self.by)
        if grenade := self.grenade:
            scene.emit(notes.GrenadeGoesOff, self.by, self.source, grenade)

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        weapon, traits = self.weapon, self.traits
        if self.damage:
            suits.dent(scene, self.target, self.damage, impact.stages)
            objects.hole(scene, self.damage, impact.stages)
        if grenade := self.grenade:
            traits += tuple(trait for trait in grenade.traits if trait != "swarms-only")
        # A melee weapon blinds with ink or with a cloud of mites. Only its minigrenade can dazzle.
        by_light = weapon is None or "blinding" not in self.traits
        damaging = self.damage is not None
        apply_traits(scene, self.target, traits, damaging=damaging, by_light=by_light, superiors=self.superiors)
        if weapon and (weapon.coating or weapon.venom or impact.fired or grenade):
            self.spend_loads(scene, weapon, impact)
        if self.patch or self.spray or self.capsule:
            self.deliver_toxins(scene, impact)
        if self.plants:
            scene.emit(notes.StuckWith, self.target, GRENADES[self.plants.grenade])
            fuses.set_live(scene, self.plants)
            scene.update(fuses.one_fewer(scene[self.by], self.plants.grenade))
        if self.shot:
            as_far_as_known(scene, called_shots.follow_through, scene, self.by, self.target, self.shot)
        self.run_powers(scene, impact, traits)
        if scene.logged:
            special = "" if self.why else scene[self.by].sheet.special
            show_undefined(scene, self.source, traits, " ".join(filter(None, (self.reminder, special))))

    def is_body_to_body(self, scene: Scene) -> bool:
        punch = self.weapon and self.weapon.damage and self.weapon.damage.unarmed
        return self.melee and bool(punch or self.grabs or scene[self.by].status.holding == self.target)

    def run_powers(self, scene: Scene, impact: Impact, traits: tuple[str, ...]) -> None:
        own = scene[self.by].stats.powers if self.by else {}
        if not own and not scene[self.target].stats.powers and POWERS.keys().isdisjoint(traits):
            return
        if Moment.TOUCHING in own and self.is_body_to_body(scene):
            trigger(Occasion(scene, self.by, self.target), Moment.TOUCHING)
        dealt = impact.stages[-1].total if self.damage else None
        trigger(Occasion(scene, self.by, self.target, dealt, self.superiors), Moment.HITTING, besides=traits)
        moments = {
            Moment.HIT: True,
            Moment.STRUCK: self.melee,
            Moment.BLASTED: self.why is notes.Caught,
            Moment.AIMED_AT: self.shot and self.shot.kind == "specific-target",
            Moment.DISARMED: self.shot and scene[self.target].status.dropped and self.shot.kind == "disarm",
        }
        bodily = self.weapon is None or self.weapon.paired or not arms.is_hand_weapon(self.weapon)
        trigger(
            Occasion(scene, self.target, self.by, dealt, bodily=bodily), *(each for each, now in moments.items() if now)
        )

    def deliver_toxins(self, scene: Scene, impact: Impact) -> None:
        stats = scene[self.target].stats
        if self.patch and (stats.sealed or stats.immune("skin")):
            scene.emit(notes.PatchStopped, self.target)
        elif self.patch:
            toxins.deliver(scene, self.target, self.patch)
        if self.spray:
            toxins.spray(scene, self.target, self.spray, gas=self.gas)
        if self.capsule and impact.through:
            toxins.deliver(scene, self.target, self.capsule)

    def spend_loads(self, scene: Scene, weapon: Weapon, impact: Impact) -> None:
        left = weapon
        doses = [weapon.coating, weapon.venom] if impact.through else []
        if impact.through and weapon.coating:
            left = but(left, coating=None)
        if impact.fired:
            doses.append(weapon.canister)
            left = but(left, canister="empty")
        for toxin in doses:
            if toxin in TOXINS:
                toxins.deliver(scene, self.target, toxin)
        use_up(scene, self.by, weapon, None if self.grenade else left)


@dataclass(frozen=True, kw_only=True)
class Graze(Outcome):
    """Damage without a proper hit, so that no trait acts: a dodged blast, or its fringe."""

    why: type[Note]
    # A toxin that hangs in the air, which nobody dodges in the open.
    gas: str | None = None

    def connect(self, scene: Scene, impact: Impact) -> None:
        scene.emit(self.why, self.target)

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        if self.damage:
            suits.dent(scene, self.target, self.damage, impact.stages)
            trigger(Occasion(scene, self.target, self.by, impact.stages[-1].total), Moment.HIT, Moment.BLASTED)
        if self.gas:
            toxins.spray(scene, self.target, self.gas, gas=True)


def as_thrown(damage: Damage | None, result: Contest) -> Damage | None:
    """An area attack's superiors and critical count in its damage, even against those who dodge."""
    if not result.roll.success:
        return damage
    thrown = result if result.won else but(result, won=True)
    return damage and damage.graded(thrown.critical, thrown.superior_dice)


def dodge_of(by: str, target: str, damage: Damage | None, *, near_cover: bool, shares: str | None = None) -> Graze:
    """Dodging an area attack halves it, or escapes it from beside cover."""
    halved = damage.halved(Scaling.DODGED) if damage and not near_cover else None
    return Graze(by=by, target=target, damage=halved, why=notes.Dodges, shares=shares)


@dataclass(frozen=True, kw_only=True)
class Miss(Outcome):
    """A melee attack that failed, and what a bad enough roll does to the attacker."""

    weapon: Weapon
    breaks: bool
    doses_wielder: bool

    def take_effect(self, scene: Scene, impact: Impact) -> None:
        left = weapon = self.weapon
        if self.doses_wielder and weapon.coating:
            scene.emit(notes.DosesSelf, self.by, weapon.name)
            toxins.deliver(scene, self.by, weapon.coating)
            left = but(weapon, coating=None)
        if self.breaks:
            scene.emit(notes.Breaks, self.by, weapon.name)
        use_up(scene, self.by, weapon, None if self.breaks else left)


def use_up(scene: Scene, who: str, weapon: Weapon, left: Weapon | None) -> None:
    """Leave the attacker with what is `left` of the weapon."""
    if left is not weapon:
        scene.update(arms.using_up(scene[who], weapon, left))


def can_fire(fight: Fight, weapon: Weapon, superiors: int) -> bool:
    usable = weapon.canister in TOXINS or (weapon.canister == "gas" and fight.environment != "normal")
    return "canister" in weapon.traits and usable and bool(superiors or not fight.settings.wasp_needs_superior)
