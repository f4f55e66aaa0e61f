"""Where an explosive lies on the map, how far it reaches, and who is near it."""

from collections.abc import Iterable
from math import dist

from pyengine.book.catalogue import BLASTS
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.rules.blasts import falloff, own_damage, radius
from pyengine.rules.damage import before_armor, static_total
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.pending import Explosive
from pyengine.state.points import Point, meters_between


def lies_at(fight: Fight, explosive: Explosive) -> Point | None:
    """One that is stuck to someone, or that they have jumped on, goes where they go."""
    bearer = explosive.stuck_to or explosive.covered_by
    return (fight[bearer].status.at if bearer else None) or explosive.at


def reach(fight: Fight, explosive: Explosive, *, at_most: bool = False, rolled: int | None = None) -> int:
    """The furthest at which an ordinary hit still does something: as `rolled`, `at_most`, or else with average dice."""
    grenade, damage = BLASTS[explosive.grenade], own_damage(explosive)
    if not damage or "swarms-only" in grenade.traits:
        return radius(explosive)
    total = rolled or (damage.formula.highest if at_most else static_total(damage.parts))
    for change, _ in before_armor(damage):
        total = change(total)
    beyond = (total - 1) // falloff(fight, explosive)
    return radius(explosive) + beyond if grenade.area == "uniform" else max(radius(explosive), beyond)


def around(fight: Fight, explosive: Explosive) -> list[str]:
    """All whom it may concern: those whose distance is given, then everyone with a place, the nearest first."""
    at = lies_at(fight, explosive)
    # On the page, a line for each corpse would only be clutter.
    placed = {
        each.name: dist(at, each.status.at)
        for each in fight.fighters
        if at and each.status.at and (fight.literal or Condition.DEAD not in each.status.conditions)
    }
    return list(dict.fromkeys((*explosive.from_blast, *sorted(placed, key=placed.__getitem__))))


def measured(fight: Fight, explosive: Explosive, names: Iterable[str]) -> Explosive:
    """The explosive with the distance to each of these, from the map where none is given."""
    at, given = lies_at(fight, explosive), explosive.from_blast

    def meters(name: str) -> float:
        there = fight[name].status.at
        return meters_between(at, there) if at and there and name not in given else given.get(name, 0)

    return but(explosive, at=at, from_blast=FrozenMap({name: meters(name) for name in names}))


def near(fight: Fight, explosive: Explosive, *, at_most: bool = True) -> list[str]:
    """Those who are said to be near it, and those within its reach on the map."""
    distances = measured(fight, explosive, around(fight, explosive)).from_blast
    furthest = reach(fight, explosive, at_most=at_most)
    return [name for name, meters in distances.items() if meters <= furthest or name in explosive.from_blast]
