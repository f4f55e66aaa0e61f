"""Grenades that are live, and the count of those that a fighter carries."""

from pyengine.book.catalogue import GRENADES
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.frozen import but
from pyengine.rules import refusals
from pyengine.runtime import notes
from pyengine.runtime.scene import Scene
from pyengine.state.fight import MOST_LIVE_GRENADES, Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Charge


def live_grenade(fight: Fight, number: int) -> Charge:
    """They are numbered from 1, oldest first."""
    if not fight.live_grenades:
        raise Forbidden(refusals.NoLiveGrenade())
    if number > len(fight.live_grenades):
        raise InputError(f"must be at most {len(fight.live_grenades)}, the number of live grenades", "number")
    return fight.live_grenades[number - 1]


def changing(fight: Fight, number: int, *charge: Charge) -> Fight:
    """With that grenade replaced, or gone."""
    live = fight.live_grenades
    return but(fight, live_grenades=(*live[: number - 1], *charge, *live[number:]))


def set_live(scene: Scene, charge: Charge) -> None:
    live = scene.fight.live_grenades
    if len(live) >= MOST_LIVE_GRENADES:
        raise Forbidden(refusals.TooManyLiveGrenades(MOST_LIVE_GRENADES))
    scene.fight = but(scene.fight, live_grenades=(*live, charge))
    if charge.goes_off is not None:
        scene.emit(notes.IsLive("", GRENADES[charge.grenade], charge.goes_off))


def one_fewer(fighter: Fighter, grenade: str) -> Fighter:
    """Anyone may throw any grenade, since few sheets list them. One that is listed is counted."""
    carried = fighter.status.grenades
    left = carried.get(grenade, 0) - 1
    return fighter.but(grenades=carried | {grenade: left} if left > 0 else carried.without(grenade))
