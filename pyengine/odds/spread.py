"""How many ways there are to each sum of some dice, and to each outcome of a test."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cmp_to_key, lru_cache
from itertools import accumulate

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
    formula = sum((part.dice for part in parts), Formula())
    found: Counter[int] = Counter()
    for dice_sum, ways in sums(formula.dice).items():
        found[rolled_total(formula, dice_sum)] += ways
    return found


@lru_cache(256)
def every_roll(needed: int, defaulting: bool) -> tuple[Roll, ...]:
    test = Test("", Purpose.ATTACK, "", "", needed, defaulting=defaulting)
    return tuple(grade(value, test) for value in range(D100))


@lru_cache(256)
def kinds_of_roll(needed: int, defaulting: bool) -> list[tuple[Roll, int]]:
    """One roll of each grade, and how many there are like it."""
    alike: dict[tuple[object, ...], list[Roll]] = {}
    for roll in every_roll(needed, defaulting):
        alike.setdefault(roll[1:], []).append(roll)
    return [(rolls[0], len(rolls)) for rolls in alike.values()]


@lru_cache(256)
def weakest_first(needed: int, defaulting: bool) -> list[Roll]:
    """Every roll, so ordered that whatever beats one also beats all those before it."""

    def compare(one: Roll, other: Roll) -> int:
        return wins(one, other, False) - wins(other, one, False)

    return sorted(every_roll(needed, defaulting), key=cmp_to_key(compare))


def how_many_beaten(roll: Roll, defenses: Sequence[Roll | None], higher_base: bool, blast: bool) -> int:
    beats = catches if blast else wins
    if not beats(roll, defenses[0], higher_base):
        return 0
    return bisect_left(defenses, True, key=lambda each: not beats(roll, each, higher_base))


@lru_cache(1024)
def graded_wins(
    acting: tuple[int, bool] | Roll, resisting: tuple[int, bool] | None, higher_base: bool, blast: bool
) -> Counter[tuple[Roll, bool]]:
    defenses: Sequence[Roll | None] = weakest_first(*resisting) if resisting else [None] * D100
    rolls, ways = ((acting,), D100) if isinstance(acting, Roll) else (every_roll(*acting), 1)
    found: Counter[tuple[Roll, bool]] = Counter()
    for roll in rolls:
        beaten = how_many_beaten(roll, defenses, higher_base, blast)
        kind = Roll(0, *roll[1:])
        found[kind, True] += ways * beaten
        found[kind, False] += ways * (D100 - beaten)
    return +found


def contests(
    acting: Test | MadeRoll, resisting: Test | None, settings: Settings, *, blast: bool = False
) -> dict[Contest, int]:
    """How many of the 10,000 pairs of rolls give each result of an opposed test."""
    rolls = as_rolled(acting) if isinstance(acting, MadeRoll) else (acting.needed, acting.defaulting)
    against = resisting and (resisting.needed, resisting.defaulting)
    found = graded_wins(rolls, against, has_higher_base(acting, resisting), blast)
    return {
        Contest(roll, won, roll.counted(settings.critical_counts_as_superior)): ways
        for (roll, won), ways in found.items()
    }


def forget() -> None:
    """Empty the caches, so that a benchmark times the work itself."""
    for cached in (graded, sums, every_roll, kinds_of_roll, weakest_first, graded_wins):
        cached.cache_clear()
