"""How hard each side fights, and when it has had enough."""

from collections.abc import Iterable

from pyengine.actions.breaking_off import ROUTED
from pyengine.play.sides import players_side
from pyengine.state.colors import TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied
from pyengine.state.orders import TO_THE_LAST, UNTIL_LOSING, Orders

# The share of its Durability that a side can lose before it thinks of running.
BREAKING_POINT = 0.5


def are_ordinary(fight: Fight, side: str) -> bool:
    """People or animals of the GM's, with no horror among them. Any bots go where their owners do."""
    members = [each for each in fight.fighters if each.sheet.side == side]
    if side in (TEAM, players_side(fight)) or any(each.sheet.own_dice or each.sheet.stress_value for each in members):
        return False
    return any(not each.sheet.bot and not each.stats.swarm for each in members)


def orders_of(fight: Fight, side: str | None) -> Orders:
    """With the morale filled in. A scenario is taken as written, so there everyone fights to the last unless told."""
    given = fight.orders.get(side or "", Orders())
    usual = UNTIL_LOSING if side and not fight.literal and are_ordinary(fight, side) else TO_THE_LAST
    return Orders(morale=given.morale or usual, holds_pools=given.holds_pools)


def faint_hearts(fight: Fight) -> set[str]:
    """Those who fight only until their side is losing."""
    sides = {side for side in fight.sides if orders_of(fight, side).morale == UNTIL_LOSING}
    return {each.name for each in fight.fighters if each.sheet.side in sides}


def free_spenders(fight: Fight) -> set[str]:
    """Those who have pools, and have not been told to hold them back."""
    thrifty = {side for side, orders in fight.orders.items() if orders.holds_pools}
    return {each.name for each in fight.fighters if each.stats.pool_max and each.sheet.side not in thrifty}


def losses(fighters: Iterable[Fighter]) -> float:
    """The share of their Durability that is gone. All of it is, for someone who is out or has given up."""
    lost = whole = 0
    for each in fighters:
        whole += each.stats.durability
        lost += each.stats.durability if each.beaten else each.status.damage
    return lost / whole if whole else 1


def is_losing(fight: Fight, fighter: Fighter) -> bool:
    """Whether their side has lost half of its strength, and a greater share than its foes. A runner never rallies."""
    if fighter.is_under(ROUTED):
        return True
    own = losses(each for each in fight.fighters if allied(each, fighter))
    return own >= BREAKING_POINT and own > losses(each for each in fight.combatants if not allied(each, fighter))
