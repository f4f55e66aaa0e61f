"""Why the tactics take a step, in a few words."""

from pyengine.simulation.playout import ParsedStep
from pyengine.simulation.reasons import Why

REASONS = {
    Why.OUT_OF_REACH: "out of reach: runs at {foe}",
    Why.RUSHES: "far off: rushes, to reach {foe} a turn sooner",
    Why.HOLDS_BACK: "stops just beyond {foe}’s charge",
    Why.STEPS_OUT: "in melee: steps back to shoot",
    Why.STEPS_IN: "steps closer for a better shot",
    Why.KEEPS_AWAY: "keeps out of {foe}’s reach",
    Why.SPREADS_OUT: "spreads out against a grenade",
    Why.LIVE_GRENADE: "a live grenade: gets clear",
    Why.MUST_FLEE: "in pain: runs from {foe}",
    Why.FLEES: "losing: runs from {foe}",
    Why.GETS_AWAY: "not caught: gets away",
    Why.GIVES_UP: "losing, and cannot get away",
    Why.LOSING: "their side is losing",
    Why.GUARDS: "nobody in reach: stays on guard",
    Why.EMPTY: "too few rounds: reloads",
    Why.POWER: "its power does more than a blow",
    Why.SLEIGHT: "a sleight does more than a weapon",
    Why.PROVOKED: "talked out of attacking: stays on guard",
    Why.BLAST: "the blast pays, and no friend is in it",
    Why.KEEPS_HOLD: "keeps the hold",
    Why.GRABS: "a hold promises more than blows",
    Why.KEEPS_COVER: "has cover: stays in it and shoots",
    Why.DISARMS: "{foe} is little without a weapon",
    Why.THICK_ARMOR: "heavy armor: aims for a gap",
    Why.NEARLY_DOWN: "{foe} is nearly down",
    Why.CHARGES: "{foe} is within a charge",
    Why.TOO_FAR_TO_STRIKE: "out of reach: shoots",
    Why.GREATEST_DANGER: "{foe} is the greatest danger",
    Why.BEST_TARGET: "{foe} is the best target",
    Why.BEST_ATTACK: "the attack that does most",
}


def reason(chosen: ParsedStep) -> str:
    data = chosen.json
    foe = data.get("toward") or data.get("away_from") or next(iter(chosen.step.aimed_at), "")
    return REASONS[chosen.why].format(foe=foe) if chosen.why else ""
