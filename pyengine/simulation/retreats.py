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
from pyengine.state.pending import Explosive
from pyengine.state.points import Point, heading, onward


def is_caught(fight: Fight, fighter: Fighter) -> bool:
    in_melee = places.is_in_melee(fight, fighter) or (not fighter.status.at and engaged_with(fight, fighter))
    return bool(in_melee or moving.pinned(fight, fighter))


def is_pursued(fight: Fight, fighter: Fighter, foes: list[str]) -> bool:
    """Whether any foe could charge them where they stand."""
    others = (fight[name] for name in foes) if fighter.status.at else ()
    return any(places.gap(each, fighter) <= moving.gait_of(fight, each).full for each in others)


def run_from(scene: Playout, name: str, foes: list[str], why: Why) -> None:
    """A full move away from the nearest of them, where there is a map."""
    fight, fighter = scene.fight, scene[name]
    if fighter.status.at and moving.left(fight, fighter).full:
        nearest = places.nearest_first(fighter, [fight[each] for each in foes])[0]
        scene.take(simple_step("move", why, by=name, away_from=nearest.name))


def breaks_off(scene: Playout, name: str, foes: list[str]) -> bool:
    """The go of someone who fights only until their side is losing. Returns whether it is."""
    fight, fighter = scene.fight, scene[name]
    if fighter.has(*HELPLESS) or not is_losing(fight, fighter):
        return False
    if is_caught(fight, fighter):
        return scene.take(simple_step("leave", Why.GIVES_UP, by=name))
    # A chase between equals would never end, so whoever is not caught after one run is gone.
    if name in scene.runners or not is_pursued(fight, fighter, foes):
        return scene.take(simple_step("leave", Why.GETS_AWAY, by=name))
    if fighter.has(Condition.PRONE):
        scene.take(simple_step("stand", by=name))
    run_from(scene, name, foes, Why.FLEES)
    scene.runners.add(name)
    return True


def danger_at(fight: Fight, at: Point) -> tuple[Explosive, Point, int] | None:
    """The first grenade that could reach this point by the next turn's end, its place, and the meters to safety."""
    for grenade in fight.live_grenades:
        if grenade.goes_off and grenade.goes_off <= fight.turn + 1 and (there := blast_areas.lies_at(fight, grenade)):
            further = blast_areas.reach(fight, grenade, at_most=True) + 1 - int(dist(at, there))
            if further > 0:
                return grenade, there, further
    return None


def gets_clear(scene: Playout, name: str) -> None:
    """Run from a live grenade, as far as it takes or as they can. There is no running from one that is on them."""
    fight, fighter = scene.fight, scene[name]
    if not (here := fighter.status.at) or not (danger := danger_at(fight, here)):
        return
    grenade, there, further = danger
    if name not in (grenade.stuck_to, grenade.covered_by) and (
        meters := min(further, moving.left(fight, fighter).full)
    ):
        to = onward(here, heading(there, here), meters)
        scene.take(parse_step({"do": "move", "by": name, "to": list(to)}, Why.LIVE_GRENADE))
