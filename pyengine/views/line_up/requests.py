"""The page's requests about who wins. Each loads only what it needs, so that the first estimate comes soon."""

from pyengine.parsing.reading import Json
from pyengine.state.fight import Fight
from pyengine.views.controls import part


def answer(fight: Fight, request: Json) -> object:
    if request["ask"] == "wins":
        from pyengine.views.line_up.wins import wins_view

        return wins_view(fight, request)
    if request["ask"] == "watch":
        from pyengine.views.line_up.watching import replay_view

        return replay_view(fight, request)
    if request["ask"] == "balance":
        from pyengine.views.line_up.balance import balance_view

        return balance_view(fight, request)
    if request["ask"] == "orders":
        from pyengine.views.line_up.orders import orders_view

        return orders_view(fight)
    if request["ask"] == "distances":
        from pyengine.views.line_up.distances import distances_view

        return distances_view(fight, request)
    if request["ask"] == "suggestions":
        from pyengine.views.line_up.suggestions import suggestions_view

        return suggestions_view(fight, request)
    from pyengine.views.line_up.layout import line_up_view
    from pyengine.views.set_up.requests import roster_in

    return line_up_view(fight, roster_in(request), part(request, "draft"))
