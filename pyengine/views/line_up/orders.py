"""Each side's orders: a line to show beside the answer, and the controls that it opens."""

from collections.abc import Callable, Iterator

from pyengine.parsing.reading import Json
from pyengine.play.morale import BREAKING_POINT, orders_of
from pyengine.replies.forms import Control, Edit
from pyengine.replies.line_up import Terms
from pyengine.state.fight import Fight
from pyengine.state.orders import TO_THE_LAST, UNTIL_LOSING
from pyengine.views.controls import chips, edits, in_one_row, note, option
from pyengine.views.line_up.wins import refusal, with_sides
from pyengine.wording import phrases
from pyengine.wording.orders import in_a_line

MORALES = {TO_THE_LAST: "To the last", UNTIL_LOSING: "Until losing"}
MEANING = (
    f"A side is losing once it has lost {BREAKING_POINT:.0%} of its Durability, and a greater share than its foes. "
    "One that holds its pools back spends no points."
)
# The edits that give a side these orders.
Ordering = Callable[[str, Json], list[Edit]]


def side_chips(fight: Fight, side: str, ordering: Ordering) -> Control | None:
    now = orders_of(fight, side)
    morales = (
        option(label, [] if morale == now.morale else ordering(side, {"morale": morale}), on=morale == now.morale)
        for morale, label in MORALES.items()
    )
    pools = option("Holds pools", ordering(side, {"holds_pools": not now.holds_pools}), on=now.holds_pools)
    return in_one_row(chips(side, [*morales, pools]))


def orders_terms(fight: Fight, ordering: Ordering) -> Terms:
    played = with_sides(fight)
    loners = [each.name for each in fight.fighters if not each.sheet.side]

    def controls() -> Iterator[Control | None]:
        yield from (side_chips(fight, side, ordering) for side in fight.sides)
        yield note(f"Only a side can be given orders. Without one: {phrases.listed(loners)}." if loners else "")
        yield note(MEANING, "muted")

    line = in_a_line({side: orders_of(played, side) for side in played.sides})
    return {"line": line, "controls": list(filter(None, controls()))}


def orders_view(fight: Fight) -> Terms | None:
    """For the open fight, where each option's edits spell out a step."""
    if refusal(with_sides(fight)):
        return None
    return orders_terms(fight, lambda side, orders: edits(do="orders", side=side, **orders))
