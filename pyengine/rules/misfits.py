"""Gear that the rules do not allow as it is. A fighter who has it is still accepted, with these as warnings."""

from collections.abc import Iterator

from pyengine.book.catalogue import GRENADES, Item
from pyengine.book.movement import as_text, gaits_in
from pyengine.book.weapons import Weapon
from pyengine.errors import Refusal
from pyengine.rules import hands, refusals
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fighter import Fighter
from pyengine.state.stats import why_idle

NO_MINIGRENADE = "heap"


def misfits(fighter: Fighter) -> Iterator[Refusal]:
    name, status = fighter.name, fighter.status
    yield from (refusals.IdleGear(name, item.name, why) for item, why in fighter.stats.idle)
    for weapon in status.wielding + status.weapons:
        if weapon.grenade == NO_MINIGRENADE:
            yield refusals.NoSuchMinigrenade(name, weapon.name, GRENADES[NO_MINIGRENADE].name)
    yield from filter(None, [cannot_move(fighter)])
    # Without a place the rate is never used.
    if status.at and fighter.sheet.movement and not gaits_in(fighter.sheet.movement):
        yield refusals.UnreadMovement(name, fighter.sheet.movement, as_text(fighter.stats.gaits))
    if fighter.stats.swarm:
        yield from filter(None, (cannot_wield(fighter, weapon) for weapon in status.wielding))
    elif hands.free_hands(fighter) < 0:
        yield refusals.HandsFull(name, hands.hands(fighter))


def cannot_move(fighter: Fighter) -> Refusal | None:
    stats = fighter.stats
    return (
        refusals.TooEncumbered(fighter.name)
        if stats.layers > 1 and max(stats.armor.values()) > stats.durability
        else None
    )


def cannot_wield(fighter: Fighter, weapon: Weapon) -> Refusal | None:
    held = not weapon.part_of_body and not weapon.printed
    return refusals.SwarmWields(fighter.name, weapon.name) if fighter.stats.swarm and held else None


def remind_of_size(scene: Scene, who: str, *, oversized: bool) -> None:
    if oversized and scene[who].stats.size.step < -1:
        scene.emit(notes.TooSmallForIt, who)


def no_use_to(fighter: Fighter, item: Item) -> Refusal | None:
    """Why one more piece of ware or armor would do nothing for this fighter."""
    why = why_idle(item, fighter.stats.kind, [each for each, _ in fighter.stats.items])
    return refusals.IdleGear(fighter.name, item.name, why) if why else None
