"""Suggest a fight: an easy, an even and a deadly one for this party, from `encounters.tsv`.

A guess at their strength deals each grade a few encounters, each with a number of foes. The first is played, and its
number is moved until the fights bear the grade out. If no number does, the next encounter has its turn.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from pyengine.book.catalogue import rows
from pyengine.errors import InputError
from pyengine.parsing.reading import Json, list_of, one_of, within
from pyengine.play.morale import orders_of
from pyengine.replies.line_up import Suggestion, Suggestions
from pyengine.simulation.batches import MOST_FIGHTERS
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.line_up.copies import joined, so_many
from pyengine.views.line_up.picks import threat_fighter
from pyengine.views.line_up.scores import DEADLY, EASY, ENOUGH, Score, scores_in, under_orders
from pyengine.views.line_up.strength import Build, build_of, edge

MOST_FOES = 8
MOST_TRIED = 5
# How far the logarithm of the edge may be from a grade's, for an encounter to keep its place in the table's order.
NEAR_ENOUGH = 0.35
# A crowd is slow, here and at the table. So each foe beyond a few counts as this much further off.
A_FEW, EACH_MORE = 4, 0.15
# The team's odds go about as the edge to this power, and the edge as the square of the number of foes.
STEEPNESS = 3.5
# Chances beyond these make a dull fight, so the next number is tried as well.
WALKOVER, HOPELESS = 0.99, 0.01


class Aim(NamedTuple):
    """A grade: the team's chance is at `least` this and `under` that. The search aims for these `odds`."""

    label: str
    least: float
    under: float
    odds: float


# Balance calls anything between easy and deadly even, if no number comes nearer. Here there is more to choose from.
AIMS = (Aim("Easy", EASY, 1.1, 11), Aim("Even", 0.35, 0.65, 1), Aim("Deadly", 0, DEADLY, 1 / 7))
MEANING = (
    f"The team wins an easy fight at least {EASY:.0%} of the time, an even one about half, "
    f"and a deadly one under {DEADLY:.0%}. One with a ? is still being checked. Tap one to line it up."
)


class Encounter(NamedTuple):
    """So many of one foe, perhaps with a leader."""

    foe: str
    leader: str
    number: int = 0

    @property
    def kind(self) -> str:
        return f"{self.foe} {self.leader}".strip()

    @property
    def id(self) -> str:
        return f"{self.number} {self.kind}"

    @property
    def members(self) -> list[tuple[str, int]]:
        return [*([(self.leader, 1)] if self.leader else []), (self.foe, self.number)]

    def numbers(self, room: int) -> range:
        """A leader has at least two to lead."""
        return range(2, room) if self.leader else range(1, room + 1)

    def of(self, number: int) -> "Encounter":
        return self._replace(number=number)


ENCOUNTERS = [Encounter(row["foe"], row["leader"]) for row in rows("encounters")]
KINDS = [each.kind for each in ENCOUNTERS]


@cache
def foe_named(threat: str) -> Fighter:
    return threat_fighter(threat).with_sheet(side=ENEMY)


@cache
def foe_build(threat: str, *, holds_pools: bool) -> Build:
    return build_of(foe_named(threat), holds_pools=holds_pools)


def room_beside(party: Fight) -> int:
    return min(MOST_FOES, MOST_FIGHTERS - len(party.fighters))


@lru_cache(4)
def hands(party: Fight, passed: tuple[str, ...]) -> dict[Aim, list[Encounter]]:
    """What each grade is to try. No two share an encounter, and those that have been `passed` over come last."""
    team = [build_of(each, holds_pools=orders_of(party, TEAM).holds_pools) for each in party.fighters]
    holds_pools, room = orders_of(party, ENEMY).holds_pools, room_beside(party)

    @cache
    def edge_over(it: Encounter) -> float:
        return edge(
            team, [foe_build(name, holds_pools=holds_pools) for name, count in it.members for _ in range(count)]
        )

    def likeliest(aim: Aim) -> list[Encounter]:
        def miss(it: Encounter) -> float:
            return abs(log(edge_over(it)) - log(aim.odds) / STEEPNESS)

        def drawbacks(it: Encounter) -> float:
            crowd = max(0, sum(count for _, count in it.members) - A_FEW)
            return max(miss(it) + EACH_MORE * crowd, NEAR_ENOUGH) + 2 * NEAR_ENOUGH * passed.count(it.kind)

        sized = (min(map(it.of, it.numbers(room)), key=miss) for it in ENCOUNTERS if it.numbers(room))
        return sorted(sized, key=drawbacks)

    ranked, dealt = {aim: likeliest(aim) for aim in AIMS}, dict[str, tuple[Aim, Encounter]]()
    for aim in AIMS * MOST_TRIED:
        if it := next((each for each in ranked[aim] if each.kind not in dealt), None):
            dealt[it.kind] = aim, it
    return {aim: [it for to, it in dealt.values() if to is aim] for aim in AIMS}


def fitted(aim: Aim, guess: Encounter, room: int, scores: dict[str, Score]) -> Encounter | None:
    """The number that fits the grade, or else the one to play next. More foes are taken to be never easier."""
    left, number, dull = guess.numbers(room), guess.number, None
    while True:
        it = guess.of(number)
        score = scores.get(it.id, Score())
        if not score.fights:
            return it
        if aim.least <= score.chance < aim.under:
            if HOPELESS < score.chance < WALKOVER:
                return it
            dull = it
        too_easy = score.chance >= min(aim.under, WALKOVER)
        left = range(number + 1, left.stop) if too_easy else range(left.start, number)
        if not left:
            return dull
        odds = (score.wins + 0.5) / (score.fights - score.wins + 0.5)
        number = max(left[0], min(round(number * (odds / aim.odds) ** (0.5 / STEEPNESS)), left[-1]))


def candidates(party: Fight, passed: tuple[str, ...], scores: dict[str, Score]) -> Iterator[Encounter | None]:
    for aim, hand in hands(party, passed).items():
        yield next(filter(None, (fitted(aim, each, room_beside(party), scores) for each in hand)), None)


def suggestion(aim: Aim, it: Encounter | None, score: Score) -> Suggestion:
    if not it:
        return {"label": aim.label, "foes": "None found for this team", "picks": [], "team": None, "settled": True}
    foes = ", ".join(so_many(foe_named(name).name, count) for name, count in it.members)
    return {
        "label": aim.label,
        "foes": foes if score.fights else f"Trying {foes}…",
        "picks": [{"side": ENEMY, "threat": name, "count": count} for name, count in it.members],
        "team": score.sampled,
        "settled": not score.is_short(EASY, DEADLY),
    }


def suggestions_view(party: Fight, request: Json) -> Suggestions:
    """Sending the reply's `others` as `passed` asks for other encounters."""
    party = under_orders(party, request)
    if len(party.sides) > 1 or room_beside(party) < 1:
        raise InputError(f"must have only the team, and fewer than {MOST_FIGHTERS} fighters", "fight")
    passed, scores = (
        within("passed", list_of(one_of(KINDS), len(KINDS)), request.get("passed") or []),
        scores_in(request),
    )

    def score(it: Encounter | None) -> Score:
        return scores.get(it.id, Score()) if it else Score()

    def wanted() -> list[Encounter]:
        found = candidates(party, passed, scores)
        return [it for it in found if it and score(it).is_short(EASY, DEADLY)]

    if it := min(wanted(), key=lambda each: score(each).fights, default=None):
        fight = joined(party, [(foe_named(name), count) for name, count in it.members])
        scores[it.id] = score(it).played_on(fight)
    found = list(candidates(party, passed, scores))
    tried = [kind for kind in KINDS if any(played.partition(" ")[2] == kind for played in scores)]
    return {
        "scores": scores,
        "rough": any(score(it).fights < ENOUGH for it in wanted()),
        "done": not wanted(),
        "suggestions": [suggestion(aim, it, score(it)) for aim, it in zip(AIMS, found, strict=True)],
        "others": [*passed, *tried][-len(KINDS) :],
        "meaning": MEANING,
    }
