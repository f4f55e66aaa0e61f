"""The usual names of the sides, and the color that each side is shown in."""

from collections import Counter
from collections.abc import Iterable, Mapping

from pyengine.parsing.frozen import FrozenMap
from pyengine.state.fighter import Fighter

COLORS = ("blue", "orange", "green", "violet", "pink", "yellow")
TEAM, ENEMY = "Team", "Enemy"
USUAL_COLORS = {TEAM: "blue", ENEMY: "orange"}


def colored_sides(fighters: Iterable[Fighter], chosen: Mapping[str, str]) -> FrozenMap[str, str]:
    """A color for each side in use. A side with none `chosen` takes its usual color if free, or else the least used."""
    labels = dict.fromkeys(each.sheet.side for each in fighters if each.sheet.side)
    sides = {name: color for name, color in chosen.items() if name in labels}
    used = Counter(sides.values())
    for name in labels:
        if name not in sides:
            usual = USUAL_COLORS.get(name)
            sides[name] = usual if usual and not used[usual] else min(COLORS, key=used.__getitem__)
            used[sides[name]] += 1
    return FrozenMap(sides)
