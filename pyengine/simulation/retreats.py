"""Getting away: from a fight that is being lost, from what a fighter cannot face, and from a live grenade."""

from math import dist

from pyengine.play.morale import is_losing
from pyengine.rules import blast_areas, moving, places
from pyengine.rules.whereabouts import engaged_with
from pyengine.simulation.playout import Playout, parse_step, simple_step
from pyengine.simulation.reasons import Why
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.points import heading, onward


def is_caught(fight: Fight, fighter: Fighter) -> bool:
    in_melee = places.is_in_melee(fight, fighter) or (not fighter.status.at and engaged_with(fight, fighter))
    return bool(in_melee or moving.pinned(fight, fighter))


def pursuer(fight: Fight, fighter: Fighter, foes: list[str]) -> Fighter | None:
    """The nearest foe who could charge them where they stand."""
    near = places.nearest_first(fighter, [fight[name] for name in foes]) if fighter.status.at else ()
    return next((each for each in near if places.gap(each, fighter) <= moving.gait_of(fight, each).full), None)


def breaks_off(scene: Playout, name: str, foes: list[str]) -> bool:
    """The go of someone who fights only until their side is losing. Returns whether it is."""
    fight, fighter = scene.fight, scene[name]
    if fighter.has(*HELPLESS) or not is_losing(fight, fighter):
        return False
    if is_caught(fight, fighter):
        return scene.take(simple_step("leave", Why.GIVES_UP, by=name))
    if not (after := pursuer(fight, fighter, foes)):
        return scene.take(simple_step("leave", Why.GETS_AWAY, by=name))
    if fighter.has(Condition.PRONE):
        scene.take(simple_step("stand", by=name))
    if moving.left(scene.fight, scene[name]).full:
        scene.take(simple_step("move", Why.FLEES, by=name, away_from=after.name))
    return True


def gets_clear(scene: Playout, name: str) -> None:
    """Run from the first live grenade that could reach them, as far as it takes or as they can."""
    fight, fighter = scene.fight, scene[name]
    for grenade in fight.live_grenades:
        here, there = fighter.status.at, blast_areas.lies_at(fight, grenade)
        if not here or not there or name in (grenade.stuck_to, grenade.covered_by):
            continue
        wanted = blast_areas.reach(fight, grenade, at_most=True) + 1 - int(dist(here, there))
        if (meters := min(wanted, moving.left(fight, fighter).full)) > 0:
            to = onward(here, heading(there, here), meters)
            scene.take(parse_step({"do": "move", "by": name, "to": list(to)}, Why.LIVE_GRENADE))
            return
