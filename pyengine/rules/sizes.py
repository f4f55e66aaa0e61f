"""How big a fighter is in this fight."""

from pyengine.book.catalogue import SIZES, Size
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter


def is_swollen(fight: Fight, fighter: Fighter) -> bool:
    """A jelly expands in vacuum. Its printed attacks are for its usual size."""
    return "vacuum_size" in fighter.stats.bonus and fight.environment == "vacuum" and not fighter.stats.size.step


def size_of(fight: Fight, fighter: Fighter) -> Size:
    return SIZES["large"] if is_swollen(fight, fighter) else fighter.stats.size


def steps_larger(fight: Fight, fighter: Fighter, than: Fighter) -> int:
    known = fighter.is_known("size") and than.is_known("size")
    return size_of(fight, fighter).step - size_of(fight, than).step if known else 0


def size_to_hit(fight: Fight, target: Fighter) -> Size:
    """A swarm fills a very large space, unless it has a size of its own."""
    size = size_of(fight, target)
    return SIZES["very-large"] if target.stats.swarm and not size.step else size
