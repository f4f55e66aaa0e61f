"""A melee weapon's hit, from its dice to its last effect: payloads, traits and toxins in the rules' order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyengine.catalogue import GRENADES, TOXINS
from pyengine.dice import half
from pyengine.events import DicePart, Stage
from pyengine.rules import arms, toxins
from pyengine.rules.damage import Damage, added, roll_damage, roll_parts
from pyengine.rules.effects import apply_traits, show_undefined
from pyengine.rules.harm import inflict
from pyengine.scene import Scene
from pyengine.weapons import Weapon


@dataclass(frozen=True)
class Hit:
    by: str
    target: str
    weapon: Weapon
    # None for a hit that deals no damage.
    damage: Damage | None
    traits: Sequence[str]
    superiors: int
    # Whether to fire a wasp knife. None leaves it to the table.
    trigger: bool | None


def with_payload(scene: Scene, hit: Hit, stages: list[Stage], payload: DicePart) -> None:
    """A payload joins the blow past armor."""
    rolled = roll_parts(scene, "payload", hit.by, (payload,))
    amount = half(rolled.total) if scene[hit.target].stats.swarm and payload.rule == "minigrenades" else rolled.total
    label = f"Plus {amount} from the {payload.label} ({payload.dice}: {rolled.label.lower()})"
    stages.append(Stage(payload.rule, label, stages[-1].total + amount))


def fires_canister(scene: Scene, hit: Hit) -> bool:
    """For a stab that got through armor."""
    weapon, fight = hit.weapon, scene.fight
    usable = weapon.canister in TOXINS or (weapon.canister == "gas" and fight.environment != "normal")
    if "canister" not in weapon.traits or not usable or (fight.settings.wasp_needs_superior and not hit.superiors):
        return False
    return scene.decide("trigger", hit.by, hit.trigger, usually=True)


def strike(scene: Scene, hit: Hit) -> Weapon | None:
    """Land a hit. Returns the weapon as it is left, or None if it is spent."""
    weapon, traits, doses = hit.weapon, list(hit.traits), []
    left = weapon
    grenade = GRENADES[weapon.grenade] if weapon.grenade and hit.damage else None
    if hit.damage:
        stages = roll_damage(scene, hit.by, hit.target, hit.damage)
        if stages[-1].total:
            doses = [toxin for toxin in (weapon.coating, weapon.venom) if toxin]
            left = replace(left, coating=None)
            if fires_canister(scene, hit):
                scene.note("canister", hit.by, weapon=weapon.name)
                left = replace(left, canister="empty")
                if weapon.canister in TOXINS:
                    doses.append(weapon.canister)
                else:
                    with_payload(scene, hit, stages, added("canister", label="canister"))
        if grenade:
            scene.note("grenade", hit.by, weapon=weapon.name, grenade=grenade.name)
            traits += (trait for trait in grenade.traits if trait != "swarms-only")
            if grenade.damage and ("swarms-only" not in grenade.traits or scene[hit.target].stats.swarm):
                rule = "swarms" if "swarms-only" in grenade.traits else "minigrenades"
                with_payload(scene, hit, stages, DicePart(rule, "minigrenade", grenade.damage, grenade.static))
        inflict(scene, hit.target, hit.damage.source, stages, hit.damage.parts)

    apply_traits(scene, hit.target, traits, damaging=hit.damage is not None, by_light="blinding" not in weapon.traits)
    for toxin in doses:
        toxins.deliver(scene, hit.target, toxin)
    show_undefined(scene, weapon.name, traits, scene[hit.by].special)
    if grenade or left != weapon:
        scene.update(arms.using_up(scene[hit.by], weapon, None if grenade else left))
    return None if grenade else left
