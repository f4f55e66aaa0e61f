"""What a called shot's superior successes buy."""

from dataclasses import dataclass

from pyengine.book.dice import Formula
from pyengine.book.guns import Gun
from pyengine.book.weapons import Weapon
from pyengine.rules import arms, guns
from pyengine.rules.damage import Damage
from pyengine.rules.moving import shove
from pyengine.rules.rolling import Contest, passes
from pyengine.rules.target_numbers import check, from_gear, strength_check
from pyengine.runtime import notes
from pyengine.runtime.checks import MOST_SUPERIORS, modifier
from pyengine.runtime.events import Scaling
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter
from pyengine.state.points import heading, onward

# What a second superior can go to. The first is what it goes to unless the attacker says otherwise.
SECOND_SUPERIOR = {
    "bypass-armor": ("die",),
    "disarm": ("damage", "harder", "snatch"),
    "knockdown": ("damage",),
    "redirect": ("damage", "harder"),
    "specific-target": ("die",),
}
# These take more than a touch, so a touch-only attack gets no bonus for them.
NEED_FORCE = ("knockdown", "redirect", "disarm")
SCATTER = Formula(d10=1)
PUSH_METERS = 2


@dataclass(frozen=True)
class CalledShot:
    """A called shot that came off."""

    kind: str
    second: str | None
    # The weapon that a disarm is aimed at.
    weapon: Weapon | Gun | None
    brink: bool


def in_hands(target: Fighter) -> list[Weapon | Gun]:
    return [*arms.in_hand(target), *(each for each in target.status.ranged if not each.dropped)]


def open_to_disarm(target: Fighter) -> list[Weapon | Gun]:
    """What can be knocked out of the target's hands. The first is aimed at, unless the attacker names another."""
    return [*arms.droppable(target), *guns.hand_held(target)]


def second_superior(
    scene: Scene, who: str, shot: str, result: Contest, declared: str | None, *, in_reach: bool
) -> str | None:
    """Only someone `in_reach` of their target can snatch."""
    if result.superiors < MOST_SUPERIORS:
        return None
    options = [each for each in SECOND_SUPERIOR[shot] if in_reach or each != "snatch"]
    return declared or (scene.choose(Purpose(f"second-{shot}"), who, *options) if options[1:] else options[0])


def shot_damage(damage: Damage, shot: CalledShot, result: Contest) -> Damage | None:
    """The first superior adds no die."""
    if shot.kind in ("knockdown", "redirect") and shot.second != "damage":
        return None
    damage = damage.graded(result.critical, shot.second == "die" and not result.critical)
    if shot.kind == "disarm":
        return damage if shot.second == "damage" else damage.halved(Scaling.DISARM)
    return damage.piercing() if shot.kind == "bypass-armor" else damage


def follow_through(scene: Scene, who: str, target: str, shot: CalledShot) -> None:
    """What a called shot does after its damage."""
    if shot.kind == "disarm" and not scene[target].out:
        disarm(scene, who, target, shot.weapon, shot.second)
    elif shot.kind == "redirect":
        redirect(scene, who, target, shot.second, brink=shot.brink)
    elif shot.kind == "specific-target":
        scene.emit(notes.SpecificTargetHit, target)


def disarm(scene: Scene, who: str, target: str, weapon: Weapon | Gun | None, second: str | None) -> None:
    test = strength_check(scene.fight, scene[target], Purpose.DISARM).plus(
        modifier("disarm", 1 + (second == "harder")), *from_gear(scene[target], "grip")
    )
    if weapon is None and scene[target].sheet.unknown:
        scene.emit(notes.LeftToRoll, target, test)
    elif weapon is None:
        scene.emit(notes.NothingToDrop, target)
    elif passes(scene, test):
        scene.emit(notes.KeepsWeapon, target, weapon.name)
    elif second == "snatch":
        hand_over(scene, target, who, weapon)
        scene.emit(notes.Snatches, who, weapon.name)
    else:
        victim = scene[target]
        scene.update(guns.dropping(victim, weapon) if isinstance(weapon, Gun) else arms.dropping(victim, weapon))
        meters = scene.throw(Purpose.DISTANCE, target, SCATTER, quietly=True).total
        scene.emit(notes.Disarmed, target, weapon.name, meters)


def hand_over(scene: Scene, owner: str, taker: str, weapon: Weapon | Gun) -> None:
    if isinstance(weapon, Gun):
        guns.hand_over(scene, owner, taker, weapon)
        return
    scene.update(arms.changing(scene[owner], weapon))
    scene.update(scene[taker].but(wielding=arms.appended(scene[taker].status.wielding, arms.changing_hands(weapon))))


def redirect(scene: Scene, who: str, target: str, second: str | None, *, brink: bool) -> None:
    """The push is straight away from the attacker. For another direction, the GM places the target."""
    scene.emit(notes.Pushed, target, PUSH_METERS)
    if (here := scene[who].status.at) and (there := scene[target].status.at):
        shove(scene, target, onward(there, heading(here, there), PUSH_METERS))
    if brink:
        test = check(scene.fight, scene[target], "ref", Purpose.REDIRECT).plus(
            modifier("redirect", 1 + (second == "harder"))
        )
        stops = not scene[target].out and passes(scene, test)
        scene.emit(notes.StopsAtBrink if stops else notes.OverTheBrink, target)
