"""A live grenade in words, so that each of several can be told apart."""

from pyengine.book.catalogue import GRENADES
from pyengine.rules import fuses
from pyengine.state.fight import Fight
from pyengine.state.pending import Explosive
from pyengine.wording.phrases import listed

MOST_NAMED = 2


def name(fight: Fight, number: int) -> str:
    kind = GRENADES[fuses.live_grenade(fight, number).grenade].name
    return f"{kind} #{number}" if len(fight.live_grenades) > 1 else kind


def place(explosive: Explosive) -> str:
    if explosive.stuck_to:
        return f"stuck to {explosive.stuck_to}"
    if explosive.covered_by:
        return f"under {explosive.covered_by}"
    near = sorted(explosive.from_blast, key=explosive.from_blast.__getitem__)
    if len(near) > MOST_NAMED:
        near = [near[0], f"{len(near) - 1} more"]
    return f"near {listed(near) or 'nobody'}"


def line(fight: Fight, number: int) -> str:
    explosive = fight.live_grenades[number - 1]
    when = "is live" if explosive.goes_off is None else f"goes off when turn {explosive.goes_off} ends"
    return f"{name(fight, number)}, {place(explosive)}, {when}"
