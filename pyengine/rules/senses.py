"""What helps a fighter to notice someone, and what helps that someone to stay unnoticed."""

from pyengine.rules.clouds import is_smoky
from pyengine.rules.sizes import size_of
from pyengine.rules.target_numbers import from_gear, from_toxins
from pyengine.runtime.checks import NO_MODIFIER, Modifier, modifier
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

SENSES = ("sight", "hearing", "smell")


def is_lost(fight: Fight, fighter: Fighter, sense: str) -> bool:
    if sense == "sight":
        return bool(fighter.has(Condition.BLINDED))
    return fight.environment == "vacuum" or (sense == "hearing" and bool(fighter.has(Condition.DEAFENED)))


def by_sense(fight: Fight, fighter: Fighter, sense: str) -> list[Modifier]:
    """On a Perceive test that uses this sense."""
    if is_lost(fight, fighter, sense):
        return []
    smoke = [modifier("smoke")] if sense == "sight" and is_smoky(fight, fighter) else []
    return [*from_gear(fighter, sense), *from_toxins(fight, fighter, sense), *smoke]


def camouflage(hider: Fighter, watcher: Fighter | None = None, *, still: bool = False) -> Modifier:
    """On Infiltrate: the best that they have which this watcher does not see through."""
    senses = watcher.stats.bonus if watcher else {}
    if "sees_camouflage" in senses:
        return NO_MODIFIER
    working = (item for item, _ in hider.stats.items if not ("warm" in item.effects and "infrared" in senses))
    kind = "still" if still else "camouflage"
    found = (modifier("gear", value=item.effects.get(kind, 0), label=item.name) for item in working)
    return max(found, key=lambda each: each.value, default=NO_MODIFIER)


def spotting(fight: Fight, watcher: Fighter, hider: Fighter) -> list[Modifier]:
    """On Perceive against an ambush. The keener of sight and hearing counts, and smell is too slow."""
    size, unseen = size_of(fight, hider), from_gear(hider, "spotted")[:1]
    seeing = [] if unseen else by_sense(fight, watcher, "sight")
    hearing = by_sense(fight, watcher, "hearing")
    keener = max(seeing, hearing, key=lambda found: sum(each.value for each in found)) if hearing else seeing
    return [modifier("ambusher-size", value=size.modifier, label=f"{size.name} ambusher"), *unseen, *keener]
