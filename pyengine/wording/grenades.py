"""A live grenade or a cloud in words, so that each of several can be told apart."""

from pyengine.book.catalogue import GRENADES, TOXINS
from pyengine.book.effects import TURNS_A_MINUTE
from pyengine.rules import blast_areas, fuses
from pyengine.state.fight import Fight
from pyengine.state.pending import Cloud, Explosive
from pyengine.wording import phrases
from pyengine.wording.phrases import listed

MOST_NAMED = 2


def name(fight: Fight, number: int) -> str:
    kind = GRENADES[fuses.live_grenade(fight, number).grenade].name
    return f"{kind} #{number}" if len(fight.live_grenades) > 1 else kind


def place(fight: Fight, explosive: Explosive) -> str:
    if explosive.stuck_to:
        return f"stuck to {explosive.stuck_to}"
    if explosive.covered_by:
        return f"under {explosive.covered_by}"
    meters = blast_areas.measured(fight, explosive, blast_areas.near(fight, explosive, at_most=False)).from_blast
    near = sorted(meters, key=meters.__getitem__)
    if len(near) > MOST_NAMED:
        near = [near[0], f"{len(near) - 1} more"]
    return f"near {listed(near) or 'nobody'}"


def line(fight: Fight, number: int) -> str:
    explosive = fight.live_grenades[number - 1]
    when = "is live" if explosive.goes_off is None else f"goes off when turn {explosive.goes_off} ends"
    return f"{name(fight, number)}, {place(fight, explosive)}, {when}"


def cloud_name(cloud: Cloud) -> str:
    return f"cloud of {TOXINS[cloud.toxin].name}" if cloud.toxin else cloud.kind


def time_left(fight: Fight, cloud: Cloud) -> str:
    """To the minute, until its last two."""
    turns = cloud.until - fight.turn
    rough = round(turns / TURNS_A_MINUTE) * TURNS_A_MINUTE if turns > 2 * TURNS_A_MINUTE else turns
    return phrases.time_left(fight.turn + rough, fight.turn)
