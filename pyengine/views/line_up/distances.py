"""The team's chance to win, by how far apart the sides start."""

from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.replies.line_up import ByDistance, Start
from pyengine.rules.places import MELEE_METERS
from pyengine.state.fight import Fight
from pyengine.views.line_up.copies import joined
from pyengine.views.line_up.scores import ENOUGH, MOST, Score, scores_in, under_orders
from pyengine.views.map import STARTS

DISTANCES = (MELEE_METERS, 5, 10, 20, 50, 100)


def starting(meters: float) -> str:
    return "in melee" if meters <= MELEE_METERS else f"{meters:g} m apart"


def finding(scores: dict[int, Score]) -> str:
    """It claims a difference only between margins that do not overlap."""
    if any(each.fights < ENOUGH for each in scores.values()):
        return "Playing each distance…"
    best = max(scores, key=lambda meters: scores[meters].interval[0])
    worst = min(scores, key=lambda meters: scores[meters].interval[1])
    if scores[best].interval[0] > scores[worst].interval[1]:
        return f"The team does better when the sides start {starting(best)} than {starting(worst)}."
    so_far = " so far" if any(each.fights < MOST for each in scores.values()) else ""
    return f"The distance makes no clear difference{so_far}: the margins all overlap."


def distances_view(fight: Fight, request: Json) -> ByDistance:
    fight = under_orders(fight, request)
    given = scores_in(request, list(map(str, DISTANCES)))
    scores = {meters: given.get(str(meters), Score()) for meters in DISTANCES}
    wanted = (meters for meters in DISTANCES if scores[meters].fights < MOST)
    if meters := min(wanted, key=lambda each: scores[each].fights, default=None):
        scores[meters] = scores[meters].played_on(joined(but(fight, apart=meters), ()))
    starts: list[Start] = [
        {"meters": meters, "label": STARTS.get(meters, f"{meters} m"), "team": each.sampled}
        for meters, each in scores.items()
    ]
    fewest = min(each.fights for each in scores.values())
    return {
        "scores": {str(meters): each for meters, each in scores.items()},
        "rough": fewest < ENOUGH,
        "done": fewest >= MOST,
        "starts": starts,
        "finding": finding(scores),
    }
