"""A sustained sleight is two effects: its own on the target, and the strain on the async. Each ends with the other."""

from pyengine.book.effects import EFFECTS, Effect
from pyengine.book.sleights import Sleight
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import LONGEST_NAME
from pyengine.rules import lasting
from pyengine.rules.places import apart
from pyengine.rules.psi import SUSTAINING_SLACK
from pyengine.rules.ranges import CLOSE_METERS
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import DOWN
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


def sustain(scene: Scene, who: str, sleight: Sleight, target: str, factor: int) -> None:
    """The strain's level is the `factor` of the range, since that says how far apart the two can get."""
    name = f"Sustaining {sleight.name}" + ("" if target == who else f" on {target}")
    lasting.affect(
        scene, who, but(EFFECTS["sustaining"], name=name[:LONGEST_NAME], about=sleight.id, against=target, level=factor)
    )


def is_kept_up(fight: Fight, fighter: Fighter, strain: Effect) -> bool:
    target = fight.by_name.get(str(strain.against))
    if not target or fighter.has(*DOWN):
        return False
    near = (apart(fighter, target) or 0) <= strain.level * CLOSE_METERS + SUSTAINING_SLACK
    return near and any((each.id, each.against) == (strain.about, fighter.name) for each in target.status.effects)


def is_broken(fight: Fight, fighter: Fighter, effect: Effect) -> bool:
    """One that names nobody was put there by the GM, or has its other half on another phone."""
    if effect.against is None:
        return False
    if effect.id == "sustaining":
        return not is_kept_up(fight, fighter, effect)
    if not effect.flagged("sustained"):
        return False
    source = fight.by_name.get(effect.against)
    strains = (each for each in source.status.effects if each.id == "sustaining") if source else ()
    return not any((each.about, each.against) == (effect.id, fighter.name) for each in strains)


def review(scene: Scene) -> None:
    """End what can no longer be sustained. Any step may have broken one, and its end then breaks its other half."""
    while broken := [
        (each.name, effect)
        for each in scene.fight.fighters
        for effect in each.status.effects
        if is_broken(scene.fight, each, effect)
    ]:
        for who, effect in broken:
            lasting.end(scene, who, effect)
