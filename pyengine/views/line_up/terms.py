"""The terms of a line-up: how far apart the sides start, and their orders."""

from pyengine.parsing.reading import Json, within
from pyengine.play.sides import foes
from pyengine.replies.forms import Edit
from pyengine.replies.line_up import Terms
from pyengine.rules.places import USUAL_APART, apart, has_map
from pyengine.state.fight import Fight, sides_apart
from pyengine.views.controls import as_number, chips, field, in_one_row, picks
from pyengine.views.line_up.distances import starting
from pyengine.views.line_up.scores import camp_orders
from pyengine.views.map import STARTS
from pyengine.wording import phrases

METERS = "Meters"


def usual_meters(fight: Fight) -> float:
    """As the open fight was set up, or else as near as its sides now stand."""
    gaps = (apart(one, other) for one in fight.fighters for other in foes(fight, one))
    return fight.apart or (min(filter(None, gaps), default=USUAL_APART) if has_map(fight) else USUAL_APART)


def meters_in(fight: Fight, draft: Json) -> float:
    typed = as_number(draft.get("meters"))
    return usual_meters(fight) if typed is None else within("meters", sides_apart, typed)


def place_of(fight: Fight, draft: Json) -> Fight:
    """The line-up's fight with nobody in it. The switches and the surroundings are always the open fight's."""
    return Fight(
        settings=fight.settings,
        environment=fight.environment,
        gravity=fight.gravity,
        apart=meters_in(fight, draft),
        orders=camp_orders(draft.get("orders", {})),
    )


def distance_terms(fight: Fight, meters: float | None) -> Terms:
    """`meters` is None while what is typed cannot be read."""
    starts = in_one_row(chips("The sides start", picks(("meters",), STARTS, meters)), 5)
    return {
        "line": phrases.sentence_case(starting(meters)) if meters else "How far?",
        "controls": [*filter(None, [starts]), field("number", METERS, ("meters",), usual_meters(fight), 1)],
    }


def ordering(side: str, orders: Json) -> list[Edit]:
    return [(("orders", side, name), value or None) for name, value in orders.items()]
