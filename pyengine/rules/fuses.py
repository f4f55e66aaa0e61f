"""Grenades that are live, and the count of those that a fighter carries."""

from pyengine.book.catalogue import GRENADES
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.rules import refusals
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fight import MOST_LIVE_GRENADES, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive


def live_grenade(fight: Fight, number: int) -> Explosive:
    """Live grenades are numbered from 1, oldest first."""
    if not fight.live_grenades:
        raise Forbidden(refusals.NoLiveGrenade())
    if number > len(fight.live_grenades):
        raise InputError(f"must be at most {len(fight.live_grenades)}, the number of live grenades", "number")
    return fight.live_grenades[number - 1]


def changing(fight: Fight, number: int, *explosive: Explosive) -> Fight:
    """The fight with this live grenade replaced, or gone."""
    live = fight.live_grenades
    return but(fight, live_grenades=(*live[: number - 1], *explosive, *live[number:]))


def set_live(scene: Scene, explosive: Explosive) -> None:
    live = scene.fight.live_grenades
    if len(live) >= MOST_LIVE_GRENADES:
        raise Forbidden(refusals.TooManyLiveGrenades(MOST_LIVE_GRENADES))
    scene.fight = but(scene.fight, live_grenades=(*live, explosive))
    if explosive.goes_off is not None:
        scene.emit(notes.IsLive, "", GRENADES[explosive.grenade], explosive.goes_off)


def one_fewer(fighter: Fighter, grenade: str) -> Fighter:
    """Anyone may throw any grenade, since few sheets list them. One that is listed is counted."""
    carried = fighter.status.grenades
    left = carried.get(grenade, 0) - 1
    return fighter.but(grenades=carried | {grenade: left} if left > 0 else carried.without(grenade))
