"""Why the tactics take a step, in a few words."""

from pyengine.simulation.playout import ParsedStep
from pyengine.simulation.reasons import Why

REASONS = {
    Why.OUT_OF_REACH: "out of reach: runs at {foe}",
    Why.FLEES: "losing: runs from {foe}",
    Why.GETS_AWAY: "losing: gets away",
    Why.GIVES_UP: "losing, and cannot get away: gives up",
    Why.LIVE_GRENADE: "a live grenade: gets clear",
}


def reason(chosen: ParsedStep) -> str:
    data = chosen.json
    foe = data.get("toward") or data.get("away_from") or next(iter(chosen.step.aimed_at), "")
    return REASONS[chosen.why].format(foe=foe) if chosen.why else ""
