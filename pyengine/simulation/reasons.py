"""Why the tactics take a step. `wording/reasons.py` has the words."""

from enum import Enum, auto


class Why(Enum):
    OUT_OF_REACH = auto()
    FLEES = auto()
    GETS_AWAY = auto()
    GIVES_UP = auto()
    LIVE_GRENADE = auto()
