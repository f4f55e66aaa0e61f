"""Getting away: from a fight that is being lost, from what a fighter cannot face, and from a live grenade."""

from math import dist

from pyengine.actions.breaking_off import GAVE_UP, ROUTED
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
        return scene.take(simple_step("break-off", Why.GIVES_UP, by=name, how=GAVE_UP))
    # A chase between equals would never end, so whoever is not caught after one run is gone.
    if fighter.is_under(ROUTED):
        return scene.take(simple_step("leave", Why.GETS_AWAY, by=name))
    if fighter.has(Condition.PRONE):
        scene.take(simple_step("stand", by=name))
    if not moving.is_floundering(scene.fight, scene[name]):
        run_from(scene, name, foes, Why.FLEES)
    return scene.take(simple_step("break-off", None if fighter.status.at else Why.LOSING, by=name))


def danger_at(fight: Fight, at: Point, within: int = 0) -> tuple[Explosive, Point, int] | None:
    """The first grenade that could reach `within` so many meters of a point by the next turn's end.

    With it come its place, and the meters to safety.
    """
    for grenade in fight.live_grenades:
        if grenade.goes_off and grenade.goes_off <= fight.turn + 1 and (there := blast_areas.lies_at(fight, grenade)):
            further = blast_areas.reach(fight, grenade, at_most=True) + within + 1 - int(dist(at, there))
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
