"""A group's attacks on one target, as one sentence to read aloud."""

from collections.abc import Sequence

from pyengine.runtime.events import Blow
from pyengine.wording import phrases


def total_harm(blows: Sequence[Blow]) -> str:
    damage, wounds = sum(each.damage for each in blows), sum(each.wounds for each in blows)
    wounded = "a wound" if wounds == 1 else phrases.spelled(wounds, "wound")
    if not damage:
        return "no damage"
    return f"{damage} damage and {wounded}" if wounds else f"{damage} damage"


def tally(target: str, attacks: int, hits: int, blows: Sequence[Blow]) -> str:
    """The sentence for two or more attacks on one target. It includes any damage from near misses."""
    made = phrases.spelled(attacks, "attack")
    every = "Both attacks" if attacks == 2 else f"All {made}"
    if not hits:
        hurt = any(each.damage for each in blows)
        return f"{every} miss {target}, who still takes {total_harm(blows)}." if hurt else f"{every} miss {target}."
    some = phrases.spelled(hits, "attack").rpartition(" ")[0].capitalize()
    landed = every if hits == attacks else f"{some} of {made}"
    # A touch or a grab has no damage to speak of.
    harm = f", for {total_harm(blows)}" if blows else ""
    return f"{landed} {'hits' if hits == 1 else 'hit'} {target}{harm}."
