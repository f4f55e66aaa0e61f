"""A hit, from its dice to its last effect: payloads, traits, toxins and called shots in the rules' order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyengine.book.catalogue import GRENADES, TOXINS, Grenade
from pyengine.book.dice import half
from pyengine.book.weapons import Weapon
from pyengine.rules import arms, called_shots, toxins
from pyengine.rules.called_shots import CalledShot
from pyengine.rules.damage import Damage, added, roll_damage, roll_parts
from pyengine.rules.effects import apply_traits, show_undefined
from pyengine.rules.harm import inflict
from pyengine.rules.holds import take_hold
from pyengine.runtime.events import DicePart, Stage
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Hit:
    """All that a hit will do, settled before its damage is rolled. The odds rely on there being nothing else."""

    by: str
    target: str
    source: str
    # None for a hit that deals no damage.
    damage: Damage | None
    traits: tuple[str, ...] = ()
    weapon: Weapon | None = None
    # Whether a wasp knife fires if the stab gets through. None leaves it to the table.
    trigger: bool | None = False
    holds: bool = False
    patch: str | None = None
    shot: CalledShot | None = None

    @property
    def grenade(self) -> Grenade | None:
        return GRENADES[self.weapon.grenade] if self.weapon and self.weapon.grenade and self.damage else None


def can_fire(fight: Fight, weapon: Weapon, superiors: int) -> bool:
    usable = weapon.canister in TOXINS or (weapon.canister == "gas" and fight.environment != "normal")
    return "canister" in weapon.traits and usable and bool(superiors or not fight.settings.wasp_needs_superior)


def payloads(hit: Hit, target: Fighter, *, fired: bool) -> list[DicePart]:
    found = [added("canister", label="canister")] if fired and hit.weapon and hit.weapon.canister == "gas" else []
    grenade = hit.grenade
    if grenade and grenade.damage and ("swarms-only" not in grenade.traits or target.stats.swarm):
        rule = "swarms" if "swarms-only" in grenade.traits else "minigrenades"
        found.append(DicePart(rule, "minigrenade", grenade.damage, grenade.static))
    return found


def payload_dealt(payload: DicePart, total: int, target: Fighter) -> int:
    """A payload passes armor, but a swarm takes half of a blast."""
    return half(total) if target.stats.swarm and payload.rule == "minigrenades" else total


def strike(scene: Scene, hit: Hit) -> Weapon | None:
    """Roll a hit's damage and land it. Returns the weapon as it is left, or None if it is spent."""
    stages = roll_damage(scene, hit.by, hit.target, hit.damage) if hit.damage else []
    through = bool(stages and stages[-1].total)
    fired = through and scene.decide("trigger", hit.by, hit.trigger, usually=True)
    for payload in payloads(hit, scene[hit.target], fired=fired):
        rolled = roll_parts(scene, "payload", hit.by, (payload,))
        amount = payload_dealt(payload, rolled.total, scene[hit.target])
        label = f"Plus {amount} from the {payload.label} ({payload.dice}: {rolled.label.lower()})"
        stages.append(Stage(payload.rule, label, stages[-1].total + amount))
    return land(scene, hit, stages, through=through, fired=fired)


def land(scene: Scene, hit: Hit, stages: Sequence[Stage], *, through: bool, fired: bool) -> Weapon | None:
    """Apply a hit whose blow is known. `through` is whether the weapon itself got past armor."""
    weapon, grenade, traits = hit.weapon, hit.grenade, hit.traits
    if hit.holds:
        take_hold(scene, hit.by, hit.target)
    if hit.shot and hit.shot.kind == "knockdown":
        scene.afflict(hit.target, "prone")
    if fired:
        scene.note("canister", hit.by)
    if grenade:
        scene.note("grenade", hit.by, weapon=hit.source, grenade=grenade.name)
        traits += tuple(trait for trait in grenade.traits if trait != "swarms-only")
    if hit.damage:
        inflict(scene, hit.target, hit.damage.source, stages, hit.damage.parts)

    by_light = weapon is None or "blinding" not in weapon.traits
    apply_traits(scene, hit.target, traits, damaging=hit.damage is not None, by_light=by_light)
    left = spend_loads(scene, hit, weapon, through=through, fired=fired) if weapon else None
    if hit.patch and scene[hit.target].stats.has("immunogenic"):
        scene.note("patch-stopped", hit.target)
    elif hit.patch:
        toxins.deliver(scene, hit.target, hit.patch)
    if hit.shot:
        called_shots.follow_through(scene, hit.by, hit.target, hit.shot)
    show_undefined(scene, hit.source, traits, scene[hit.by].special)
    return left


def spend_loads(scene: Scene, hit: Hit, weapon: Weapon, *, through: bool, fired: bool) -> Weapon | None:
    left = weapon
    doses = [weapon.coating, weapon.venom] if through else []
    if through and weapon.coating:
        left = replace(left, coating=None)
    if fired:
        doses.append(weapon.canister)
        left = replace(left, canister="empty")
    for toxin in doses:
        if toxin in TOXINS:
            toxins.deliver(scene, hit.target, toxin)
    if hit.grenade or left is not weapon:
        scene.update(arms.using_up(scene[hit.by], weapon, None if hit.grenade else left))
    return None if hit.grenade else left
