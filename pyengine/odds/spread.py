"""How many ways there are to each sum of some dice, and to each outcome of a test."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cmp_to_key, lru_cache
from itertools import accumulate
from operator import attrgetter

from pyengine.book.dice import Formula
from pyengine.errors import TooLarge
from pyengine.rules.damage import rolled_total, static_total
from pyengine.rules.rolling import Contest, as_rolled, has_higher_base
from pyengine.runtime.checks import HIGHEST_ROLL, Roll, Test, catches, grade, graded, wins
from pyengine.runtime.events import DicePart
from pyengine.runtime.purposes import Purpose
from pyengine.state.fight import Settings
from pyengine.state.pending import MadeRoll

D100 = HIGHEST_ROLL + 1
MOST_DICE = 40
# All of a roll but its digits.
grade_of = attrgetter("success", "critical", "superiors")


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
            ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, dice.dice.lowest))


def totals(parts: tuple[DicePart, ...], settings: Settings) -> dict[int, int]:
    """The number of ways to roll each total of some damage dice, as `roll_parts` would give it."""
    if settings.static_damage:
        return {static_total(parts): 1}
    return formula_totals(sum((part.dice for part in parts), Formula()))


@lru_cache(256)
def formula_totals(formula: Formula) -> dict[int, int]:
    found: dict[int, int] = {}
    for dice_sum, ways in sums(formula.dice).items():
        total = rolled_total(formula, dice_sum)
        found[total] = found.get(total, 0) + ways
    return found


@cache
def rolls_that(succeed: bool, defaulting: bool) -> list[Roll]:
    return [graded(value, succeed, succeed and defaulting) for value in range(D100)]


def successes(needed: int) -> int:
    """The low rolls are the ones that succeed, so a few tell where the failures start."""
    test = Test("", Purpose.ATTACK, "", "", needed)
    return bisect_left(range(D100), True, key=lambda value: not grade(value, test).success)


def every_roll(needed: int, defaulting: bool) -> list[Roll]:
    passing = successes(needed)
    return rolls_that(True, defaulting)[:passing] + rolls_that(False, False)[passing:]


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
def weakest_first(needed: int, defaulting: bool) -> list[Roll]:
    """Every roll, so ordered that whatever beats one also beats all those before it."""

    def compare(one: Roll, other: Roll) -> int:
        # A sort asks only whether one comes before the other.
        return -wins(other, one, False)

    # The rules settle the order, and take one look at each roll if it is right already.
    likely = sorted(every_roll(needed, defaulting), key=attrgetter("success", "critical"))
    return sorted(likely, key=cmp_to_key(compare))


@lru_cache(1024)
def graded_wins(
    acting: tuple[int, bool] | Roll,
    resisting: tuple[int, bool] | None,
    higher_base: bool,
    blast: bool,
    critical_counts_as_superior: bool,
) -> dict[Contest, int]:
    defenses: Sequence[Roll | None] = weakest_first(*resisting) if resisting else [None] * D100
    rolls, ways = ([acting], D100) if isinstance(acting, Roll) else (weakest_first(*acting), 1)
    beats, beaten = catches if blast else wins, 0
    by_grade: dict[tuple[bool, bool, int], list[int]] = {}
    for roll in rolls:
        # Each roll beats all that the one before it did.
        while beaten < D100 and beats(roll, defenses[beaten], higher_base):
            beaten += 1
        by_grade.setdefault(grade_of(roll), []).append(beaten)
    found = {}
    for graded_as, counts in by_grade.items():
        roll = Roll(0, *graded_as)
        for won, pairs in ((True, sum(counts)), (False, D100 * len(counts) - sum(counts))):
            if pairs:
                found[Contest(roll, won, roll.counted(critical_counts_as_superior))] = ways * pairs
    return found


def contests(
    acting: Test | MadeRoll, resisting: Test | None, settings: Settings, *, blast: bool = False
) -> dict[Contest, int]:
    """How many of the 10,000 pairs of rolls give each result of an opposed test."""
    rolls = as_rolled(acting) if isinstance(acting, MadeRoll) else (acting.needed, acting.defaulting)
    against = resisting and (resisting.needed, resisting.defaulting)
    return graded_wins(rolls, against, has_higher_base(acting, resisting), blast, settings.critical_counts_as_superior)


def forget() -> None:
    """Empty the caches, so that a benchmark times the work itself."""
    of_tests = (graded, rolls_that, kinds_of_roll, passes_and_failures, weakest_first, graded_wins)
    for cached in (sums, formula_totals, *of_tests):
        cached.cache_clear()
