"""How many of one foe make an easy, an even and a deadly fight.

More foes are taken to be never easier. So for each grade's chance, the search doubles and then halves its way to the
two numbers between which the party's chance falls below it. It plays those until it is clear which side they are on.
"""

from collections.abc import Iterator

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, any_object, with_keys, within
from pyengine.replies.line_up import Balance, Grade
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import fighter
from pyengine.views.line_up.batch import count, played_on, tally_of
from pyengine.views.line_up.copies import joined
from pyengine.views.line_up.shares import interval, share

# The party's chance to win: at least this, nearest to this, and under this.
EASY, EVEN, DEADLY = 0.85, 0.5, 0.25
# How many fights a number gets: for a first look, before it is final, and at most.
GLANCE, ENOUGH, MOST = 20, 100, 300
MEANING = (
    f"Easy is the most that the team beats {EASY:.0%} of the time, even is the nearest to {EVEN:.0%}, "
    f"and deadly is the fewest that leave it under {DEADLY:.0%}. Tap one to line it up."
)
# The party's wins and the fights played, by the number of foes.
Scores = dict[int, tuple[int, int]]


def chances(scores: Scores) -> dict[int, float]:
    return {number: wins / fights for number, (wins, fights) in scores.items() if fights >= GLANCE}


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
            continue
        for number in (each for each in (low, high) if each in scores):
            least, greatest = interval(*scores[number])
            if scores[number][1] < (MOST if least < level < greatest else ENOUGH):
                yield number


def grades(scores: Scores, most: int) -> list[Grade]:
    known = chances(scores)

    def grade(label: str, level: float, number: int | None, otherwise: str) -> Grade:
        low, high = bracket(scores, level, most)
        if high - low > 1:
            return {"label": label, "count": None, "hint": "looking…"}
        if number is None or number not in known:
            return {"label": label, "count": None, "hint": otherwise}
        return {"label": label, "count": number, "hint": f"team {share(*scores[number])['brief']}"}

    low, high = bracket(scores, EVEN, most)
    middling = (each for each in (low, high) if each in known and DEADLY <= known[each] < EASY)
    even = min(middling, key=lambda each: abs(known[each] - EVEN), default=None)
    too_many, too_few = "one is too many", f"more than {most}"
    return [
        grade("Easy", EASY, bracket(scores, EASY, most)[0], too_many),
        grade("Even", EVEN, even, too_many if not low else too_few if high > most else f"between {low} and {high}"),
        grade("Deadly", DEADLY, bracket(scores, DEADLY, most)[1], too_few),
    ]


def score(tally: object) -> tuple[int, int]:
    data = any_object(tally)
    wins, fights = count(any_object(data.get("wins")).get(TEAM)), count(data.get("fights"))
    return min(wins, fights), fights


def balance_view(others: Fight, request: Json) -> Balance:
    """`others` has everyone but the `foe`."""
    foe = within("foe", fighter, request.get("foe")).with_sheet(side=ENEMY)
    most = MOST_FIGHTERS - len(others.fighters)
    if most < 1 or TEAM not in others.sides:
        raise InputError(f"must have a party, and fewer than {MOST_FIGHTERS} fighters", "fight")
    numbers = [str(number + 1) for number in range(most)]
    tallies = within("tallies", lambda given: with_keys(given, numbers), request.get("tallies") or {})
    scores = {int(number): within("tallies", score, tally) for number, tally in tallies.items()}

    def stage(number: int) -> int:
        """The engine is quickest when it stays with one fight, so each number is played to the end of a stage."""
        return next((fights for fights in (GLANCE, ENOUGH) if scores.get(number, (0, 0))[1] < fights), MOST)

    if number := min(wanted(scores, most), key=stage, default=None):
        fight = joined(others, [(foe, number)])
        so_far = within("tallies", lambda given: tally_of(fight, given), tallies.get(str(number)))
        tally = played_on(fight, so_far, stage(number))
        tallies, scores = {**tallies, str(number): tally}, scores | {number: score(tally)}
    done = not any(wanted(scores, most))
    return {"tallies": tallies, "done": done, "grades": grades(scores, most), "meaning": MEANING}
