"""How many ways there are to each sum of some dice, and to each outcome of a test."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from itertools import accumulate, groupby, product
from operator import attrgetter, sub

from pyengine.book.dice import Formula
from pyengine.errors import TooLarge
from pyengine.rules.damage import formula_of, rolled_total, static_total
from pyengine.rules.rolling import Contest, as_rolled, graded_contest, has_higher_base
from pyengine.runtime.checks import HIGHEST_ROLL, Beats, Roll, RollGrade, Test, catches, graded, succeeds, wins
from pyengine.runtime.events import DicePart
from pyengine.state.pending import MadeRoll
from pyengine.state.settings import Settings

D100 = HIGHEST_ROLL + 1
MOST_DICE = 40
# All of a roll but its digits.
grade_of = attrgetter("success", "critical", "superiors")
# Each value on the dice as a failure, and as a success with the skill and without it.
FAILURES = [graded(value, False, False) for value in range(D100)]
SUCCESSES = [[graded(value, True, defaulting) for value in range(D100)] for defaulting in (False, True)]
SUCCESS_COUNTS = [sum(succeeds(needed, value) for value in range(D100)) for needed in range(D100 + 1)]
# Every roll that there is, so ordered that whatever beats one also beats all those before it.
WEAKEST_FIRST = sorted({*FAILURES, *SUCCESSES[0], *SUCCESSES[1]}, key=attrgetter("success", "critical", "value"))
RANKS = {roll: rank for rank, roll in enumerate(WEAKEST_FIRST)}


def rolls_beaten(roll: Roll, beats: Beats, higher_base: bool) -> int:
    """How many of `WEAKEST_FIRST` it beats."""
    return bisect_left(WEAKEST_FIRST, True, key=lambda other: not beats(roll, other, higher_base))


@cache
def beaten_by_each(beats: Beats, higher_base: bool) -> dict[Roll, int]:
    return {roll: rolls_beaten(roll, beats, higher_base) for roll in WEAKEST_FIRST}


# Those of the usual tests are worked out ahead, so that they are in the engine's snapshot.
for each in product((wins, catches), (False, True)):
    beaten_by_each(*each)


@lru_cache(256)
def sums(dice: Formula) -> dict[int, int]:
    """The number of ways to roll each sum, leaving out the constant."""
    if dice.d10 + dice.d6 > MOST_DICE:
        raise TooLarge(f"{dice.dice} is more than {MOST_DICE} dice")
    ways = [1]
    for sides, count in dice.counts.items():
        for _ in range(count):
            # One more die makes each count the total of a window of the old ones.
            running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = list(map(sub, running[sides:], running))
    return dict(enumerate(ways, dice.dice.lowest))


def totals(parts: tuple[DicePart, ...], settings: Settings) -> dict[int, int]:
    """The number of ways to roll each total of some damage dice, as `roll_parts` would give it."""
    if settings.static_damage:
        return {static_total(parts): 1}
    return formula_totals(formula_of(parts))


@lru_cache(256)
def formula_totals(formula: Formula) -> dict[int, int]:
    found: dict[int, int] = {}
    for dice_sum, ways in sums(formula.dice).items():
        total = rolled_total(formula, dice_sum)
        found[total] = found.get(total, 0) + ways
    return found


def successes(needed: int) -> int:
    """How many of the 100 rolls succeed. They are the lowest ones."""
    return SUCCESS_COUNTS[max(0, min(needed, D100))]


def every_roll(needed: int, defaulting: bool) -> list[Roll]:
    passing = successes(needed)
    return SUCCESSES[defaulting][:passing] + FAILURES[passing:]


@lru_cache(256)
def kinds_of_roll(needed: int, defaulting: bool) -> list[tuple[Roll, int]]:
    """One roll of each grade, and how many there are like it."""
    rolls = every_roll(needed, defaulting)
    grades = list(map(grade_of, rolls))
    return [(rolls[grades.index(each)], count) for each, count in Counter(grades).items()]


def rolls_by(stake: Callable[[Roll], Hashable], needed: int, defaulting: bool) -> list[tuple[int, int]]:
    """The digits of one roll for each thing that can be at stake, and how many rolls come to the same."""
    first: dict[Hashable, int] = {}
    ways: dict[int, int] = {}
    for roll, count in kinds_of_roll(needed, defaulting):
        value = first.setdefault(stake(roll), roll.value)
        ways[value] = ways.get(value, 0) + count
    return list(ways.items())


@lru_cache(256)
def passes_and_failures(needed: int, defaulting: bool, criticals_matter: bool) -> list[tuple[int, int]]:
    """As `rolls_by`, where only success is at stake, and perhaps whether a failure is critical."""
    if criticals_matter:
        return rolls_by(lambda roll: (roll.success, roll.critical and not roll.success), needed, defaulting)
    passing = successes(needed)
    return [(0, passing), (passing, D100 - passing)]


@lru_cache(256)
def defense_ranks(resisting: tuple[int, bool] | None) -> list[int]:
    """The place in `WEAKEST_FIRST` of each of this test's rolls, in order. To roll no defense is to fail one."""
    return sorted(map(RANKS.__getitem__, every_roll(*resisting) if resisting else FAILURES))


@lru_cache(256)
def attacks_by_grade(acting: tuple[int, bool] | Roll, beats: Beats, higher_base: bool) -> dict[RollGrade, list[int]]:
    """For each of this test's rolls, how many of `WEAKEST_FIRST` it beats."""
    if isinstance(acting, Roll):
        return {acting[1:]: [rolls_beaten(acting, beats, higher_base)] * D100}
    rolls, beaten = sorted(every_roll(*acting), key=grade_of), beaten_by_each(beats, higher_base)
    return {grade: list(map(beaten.__getitem__, alike)) for grade, alike in groupby(rolls, grade_of)}


@lru_cache(1024)
def graded_wins(
    acting: tuple[int, bool] | Roll,
    resisting: tuple[int, bool] | None,
    higher_base: bool,
    beats: Beats,
    critical_counts_as_superior: bool,
) -> dict[Contest, int]:
    weaker, found = partial(bisect_left, defense_ranks(resisting)), {}
    for grade, beaten in attacks_by_grade(acting, beats, higher_base).items():
        winning = sum(map(weaker, beaten))
        for won, pairs in ((True, winning), (False, D100 * len(beaten) - winning)):
            if pairs:
                found[graded_contest(grade, won, critical_counts_as_superior)] = pairs
    return found


def contests(
    acting: Test | MadeRoll, resisting: Test | None, settings: Settings, beats: Beats = wins
) -> dict[Contest, int]:
    """How many of the 10,000 pairs of rolls give each result of an opposed test."""
    rolls = as_rolled(acting) if isinstance(acting, MadeRoll) else (acting.needed, acting.defaulting)
    against = resisting and (resisting.needed, resisting.defaulting)
    return graded_wins(rolls, against, has_higher_base(acting, resisting), beats, settings.critical_counts_as_superior)


def forget() -> None:
    """Empty the caches, so that a benchmark times the work itself."""
    for cached in (
        sums,
        formula_totals,
        kinds_of_roll,
        passes_and_failures,
        defense_ranks,
        attacks_by_grade,
        graded_wins,
    ):
        cached.cache_clear()
