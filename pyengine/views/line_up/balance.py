"""How many of one foe make an easy, an even and a deadly fight.

More foes are taken to be never easier. So for each grade's chance, the search doubles and then halves its way to the
two numbers between which the party's chance falls below it. It plays those until it is clear which side they are on.
"""

from collections.abc import Iterator

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, list_of, whole, within
from pyengine.replies.line_up import Balance, Grade
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.colors import ENEMY
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.views.drafts import having
from pyengine.views.line_up.copies import joined
from pyengine.views.line_up.scores import DEADLY, EASY, ENOUGH, EVEN, MOST, Score, scores_in, under_orders

MEANING = (
    f"Easy is the most that the team beats {EASY:.0%} of the time, even is the nearest to {EVEN:.0%}, "
    f"and deadly is the fewest that leave it under {DEADLY:.0%}. Tap one to line it up."
)
# By the number of foes.
Scores = dict[int, Score]


def chances(scores: Scores) -> dict[int, float]:
    return {number: each.chance for number, each in scores.items() if each.fights}


def bracket(scores: Scores, level: float, most: int) -> tuple[int, int]:
    """The numbers tried just before and just after the chance falls below `level`. 0 and `most` + 1 stand for none."""
    known = chances(scores)
    high = min((number for number, chance in known.items() if chance < level), default=most + 1)
    return max((number for number in known if number < high), default=0), high


def wanted(scores: Scores, most: int) -> Iterator[int]:
    """The numbers of foes that need more fights."""
    for level in (EVEN, EASY, DEADLY):
        low, high = bracket(scores, level, most)
        if high - low > 1:
            yield (low + high) // 2 if high <= most else min(most, 2 * low or 1)
        else:
            yield from (each for each in (low, high) if each in scores and scores[each].is_short(level))
    shown = (each["count"] for each in grades(scores, most))
    yield from (number for number in shown if number and scores[number].fights < MOST)


def grades(scores: Scores, most: int) -> list[Grade]:
    known = chances(scores)

    def grade(label: str, level: float, number: int | None, otherwise: str) -> Grade:
        low, high = bracket(scores, level, most)
        if high - low > 1:
            return {"label": label, "count": None, "team": None, "hint": "looking…"}
        if number is None or number not in known:
            return {"label": label, "count": None, "team": None, "hint": otherwise}
        return {"label": label, "count": number, "team": scores[number].sampled, "hint": ""}

    low, high = bracket(scores, EVEN, most)
    middling = (each for each in (low, high) if each in known and DEADLY <= known[each] < EASY)
    even = min(middling, key=lambda each: abs(known[each] - EVEN), default=None)
    too_many, too_few = "one is too many", f"more than {most}"
    return [
        grade("Easy", EASY, bracket(scores, EASY, most)[0], too_many),
        grade("Even", EVEN, even, too_many if not low else too_few if high > most else f"between {low} and {high}"),
        grade("Deadly", DEADLY, bracket(scores, DEADLY, most)[1], too_few),
    ]


def later_pick(value: object) -> tuple[Fighter, int]:
    given = having(["fighter", "count"], count=whole(0, MOST_FIGHTERS))(value)
    return within("fighter", fighter, given["fighter"]).with_sheet(side=ENEMY), given["count"]


def balance_view(before: Fight, request: Json) -> Balance:
    """The `foe` is lined up between those who are `before` and `after` it, so each fight is the line-up's very own."""
    foe = within("foe", fighter, request.get("foe")).with_sheet(side=ENEMY)
    after = within("after", list_of(later_pick, MOST_FIGHTERS), request.get("after") or [])
    most = MOST_FIGHTERS - len(before.fighters) - sum(count for _, count in after)
    before = under_orders(before, request)
    if most < 1:
        raise InputError(f"must have fewer than {MOST_FIGHTERS} fighters", "fight")
    given = scores_in(request, [str(number + 1) for number in range(most)])
    scores = {int(number): each for number, each in given.items()}

    def played(number: int) -> int:
        return scores.get(number, Score()).fights

    if number := min(wanted(scores, most), key=played, default=None):
        scores[number] = scores.get(number, Score()).played_on(joined(before, [(foe, number), *after]))
    left = list(map(played, wanted(scores, most)))
    return {
        "scores": {str(number): each for number, each in scores.items()},
        "rough": any(fights < ENOUGH for fights in left),
        "done": not left,
        "grades": grades(scores, most),
        "meaning": MEANING,
    }
