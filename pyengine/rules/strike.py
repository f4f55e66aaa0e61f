"""What an attack comes to: a `Hit`, with its payloads, traits, toxins and called shot, or a `Miss`."""

from dataclasses import dataclass

from pyengine.book.catalogue import GRENADES, TOXINS, Grenade
from pyengine.book.weapons import Weapon
from pyengine.parsing.frozen import but
from pyengine.rules import arms, called_shots, toxins
from pyengine.rules.damage import added
from pyengine.rules.effects import apply_traits, show_undefined
from pyengine.rules.harm import inflict
from pyengine.rules.holds import take_hold
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.runtime import notes
from pyengine.runtime.events import DicePart
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Hit(Outcome):
    # The name of what hit, for the log.
    source: str
    traits: tuple[str, ...] = ()
    # The melee weapon, whose coating, canister or minigrenade the hit may use up.
    weapon: Weapon | None = None
    holds: bool = False
    patch: str | None = None
    shot: called_shots.CalledShot | None = None

    @property
    def grenade(self) -> Grenade | None:
        return GRENADES[self.weapon.grenade] if self.weapon and self.weapon.grenade and self.damage else None

    def payloads(self, target: Fighter, *, fired: bool) -> list[DicePart]:
        gas = fired and self.weapon and self.weapon.canister == "gas"
        found, grenade = [added("canister", label="canister")] if gas else [], self.grenade
        if grenade and grenade.damage and ("swarms-only" not in grenade.traits or target.stats.swarm):
            rule = "swarms" if "swarms-only" in grenade.traits else "minigrenades"
            found.append(DicePart(rule, "minigrenade", grenade.damage, grenade.static))
        return found

    def land(self, scene: Scene, impact: Impact) -> None:
        weapon, grenade, traits = self.weapon, self.grenade, self.traits
        if self.holds:
            take_hold(scene, self.by, self.target)
        if self.shot and self.shot.kind == "knockdown":
            scene.afflict(self.target, Condition.PRONE)
        if impact.fired:
            scene.emit(notes.CanisterFires(self.by))
        if grenade:
            scene.emit(notes.GrenadeGoesOff(self.by, self.source, grenade))
            traits += tuple(trait for trait in grenade.traits if trait != "swarms-only")
        if self.damage:
            inflict(scene, self.target, self.damage.source, impact.stages, self.damage.parts)

        # A melee weapon blinds with ink or with a cloud of mites. Only its minigrenade can dazzle.
        by_light = weapon is None or "blinding" not in self.traits
        apply_traits(scene, self.target, traits, damaging=self.damage is not None, by_light=by_light)
        if weapon:
            self.spend_loads(scene, weapon, impact)
        if self.patch and scene[self.target].stats.has("immunogenic"):
            scene.emit(notes.PatchStopped(self.target))
        elif self.patch:
            toxins.deliver(scene, self.target, self.patch)
        if self.shot:
            called_shots.follow_through(scene, self.by, self.target, self.shot)
        show_undefined(scene, self.source, traits, scene[self.by].sheet.special)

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
class Miss(Outcome):
    """A melee attack that failed, and what a bad enough roll does to the attacker."""

    weapon: Weapon
    breaks: bool
    doses_wielder: bool

    def land(self, scene: Scene, impact: Impact) -> None:
        left = weapon = self.weapon
        if self.doses_wielder and weapon.coating:
            scene.emit(notes.DosesSelf(self.by, weapon.name))
            toxins.deliver(scene, self.by, weapon.coating)
            left = but(weapon, coating=None)
        if self.breaks:
            scene.emit(notes.Breaks(self.by, weapon.name))
        use_up(scene, self.by, weapon, None if self.breaks else left)


def use_up(scene: Scene, who: str, weapon: Weapon, left: Weapon | None) -> None:
    """Leave the attacker with what is `left` of the weapon, for this action's later targets too."""
    if left is not weapon:
        scene.weapon = left
        scene.update(arms.using_up(scene[who], weapon, left))


def can_fire(fight: Fight, weapon: Weapon, superiors: int) -> bool:
    usable = weapon.canister in TOXINS or (weapon.canister == "gas" and fight.environment != "normal")
    return "canister" in weapon.traits and usable and bool(superiors or not fight.settings.wasp_needs_superior)
