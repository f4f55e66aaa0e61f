"""Given figures that also have a formula, such as a Wound Threshold.

The editor leaves them blank to follow the formula.
"""

from pyengine.parsing.reading import Json
from pyengine.state.fighter import Fighter
from pyengine.state.stats import CHECKED, total

OF_DURABILITY = ("wound_threshold", "death_rating")
FOLLOWING = (*OF_DURABILITY, *(f"{name}_check" for name in CHECKED), "initiative")


def by_formula(given: Json, known: Fighter) -> Json:
    """The given figures that equal what their formulas give for this fighter."""
    stats = known.stats
    return {
        key: given[key]
        for key in FOLLOWING
        if key in given and given[key] + stats.on_top(key) == total(stats.origins[key])
    }


def bare(known: Fighter, key: str) -> int:
    """What a figure's formula gives without gear. Gear is either in the given figure already, or is added on top."""
    terms = known.stats.origins[key]
    return total(terms) - known.stats.on_top(key) if key in OF_DURABILITY else terms[0].amount


def off_formula(was: Fighter, now: Fighter) -> Json:
    """The given figures that differed from their formulas, moved to keep the same difference.

    A new morph resets health.
    """
    given = {key: value for key in FOLLOWING if (value := getattr(was.sheet, key)) is not None}
    replaced = OF_DURABILITY if now.sheet.morph not in (None, was.sheet.morph) else ()
    settled = {*by_formula(given, was), *replaced}
    return {key: value + bare(now, key) - bare(was, key) for key, value in given.items() if key not in settled}
