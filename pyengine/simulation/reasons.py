"""Why the tactics take a step. `wording/reasons.py` has the words."""

from enum import Enum, auto


class Why(Enum):
    # For going somewhere.
    OUT_OF_REACH = auto()
    RUSHES = auto()
    HOLDS_BACK = auto()
    STEPS_OUT = auto()
    STEPS_IN = auto()
    KEEPS_AWAY = auto()
    SPREADS_OUT = auto()
    LIVE_GRENADE = auto()
    MUST_FLEE = auto()
    FLEES = auto()
    LOSING = auto()
    GETS_AWAY = auto()
    GIVES_UP = auto()
    # For an action.
    GUARDS = auto()
    EMPTY = auto()
    POWER = auto()
    SLEIGHT = auto()
    PROVOKED = auto()
    BLAST = auto()
    KEEPS_HOLD = auto()
    GRABS = auto()
    KEEPS_COVER = auto()
    DISARMS = auto()
    THICK_ARMOR = auto()
    NEARLY_DOWN = auto()
    CHARGES = auto()
    TOO_FAR_TO_STRIKE = auto()
    GREATEST_DANGER = auto()
    BEST_TARGET = auto()
    BEST_ATTACK = auto()
