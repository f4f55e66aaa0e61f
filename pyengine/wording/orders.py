"""The words for a side's orders, in the log and beside the odds."""

from collections.abc import Mapping

from pyengine.runtime import notes
from pyengine.state.orders import TO_THE_LAST, UNTIL_LOSING, Orders
from pyengine.wording.phrases import listed

# Said of one side, and of several.
MORALE = {
    TO_THE_LAST: ("fights to the last", "fight to the last"),
    UNTIL_LOSING: ("flees or gives up once it is losing", "flee or give up once they are losing"),
}
POOLS = {True: ("holds its pools back", "hold their pools back"), False: ("spends its pools", "spend their pools")}


def ordered(it: notes.Ordered) -> str:
    told = ([MORALE[it.morale]] if it.morale else []) + ([] if it.holds_pools is None else [POOLS[it.holds_pools]])
    return f"From now on, {it.side} {', and '.join(one for one, _ in told)}."


def in_a_line(orders: Mapping[str, Orders]) -> str:
    """Fighting to the last goes without saying unless every side does, and so does spending pools."""
    fleeing = tuple(side for side, each in orders.items() if each.morale == UNTIL_LOSING)
    told = {fleeing: [MORALE[UNTIL_LOSING]]} if fleeing else {tuple(orders): [MORALE[TO_THE_LAST]]}
    if holding := tuple(side for side, each in orders.items() if each.holds_pools):
        told.setdefault(holding, []).append(POOLS[True])

    def said(sides: tuple[str, ...]) -> str:
        who = "Every side" if len(sides) == len(orders) else listed(sides)
        return f"{who} {', and '.join(words[1 < len(sides) < len(orders)] for words in told[sides])}."

    return " ".join(map(said, told))
