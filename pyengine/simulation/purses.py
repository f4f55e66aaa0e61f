"""The pools that a fight starts with, so that the points spent from them can be counted."""

from collections.abc import Mapping
from typing import NamedTuple

from pyengine.simulation.tallies import sides_of
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


class Purse(NamedTuple):
    """One fighter's pool, or the Threat pool that a group shares."""

    side: str
    pool: str
    owners: list[str]
    # The points that it has at the start, and those that were gone by then.
    points: int
    gone: int

    def spent_by(self, everyone: Mapping[str, Fighter]) -> int:
        """One who has left has missed what their group spent afterwards, so the highest figure counts."""
        most = self.gone
        for name in self.owners:
            most = max(most, everyone[name].status.spent.get(self.pool, 0))
        return most - self.gone


def purses_of(fight: Fight) -> list[Purse]:
    """Those with a point left, of fighters who still stand."""
    found: dict[tuple[str, str, bool], Purse] = {}
    for each, side in zip(fight.fighters, sides_of(fight), strict=True):
        for pool, points in () if each.out else each.points.items():
            group = each.sheet.threat_group if pool == "threat" else None
            purse = Purse(side, pool, [], points, each.status.spent.get(pool, 0))
            found.setdefault((pool, group or each.name, bool(group)), purse).owners.append(each.name)
    return [purse for purse in found.values() if purse.points > 0]
