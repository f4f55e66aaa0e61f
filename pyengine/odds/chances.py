"""The exact odds of a step against each of its targets, added up from its endings."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress
from math import lcm
from operator import mul
from typing import Any, NamedTuple

from pyengine.actions.contested import Contested, Opening
from pyengine.errors import TooLarge
from pyengine.odds.branches import CERTAIN, Chance, Explorer
from pyengine.odds.endings import NO_BLOW, Ending, endings, results
from pyengine.parsing.frozen import but
from pyengine.rules.plan import Plan
from pyengine.rules.unknowns import check_tests
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight

MOST_TARGETS = 20


@dataclass(frozen=True)
class Chances:
    by: str
    target: str
    endings: list[Ending]

    @cached_property
    def out_of(self) -> int:
        """A common denominator, since whole numbers add up far faster than fractions do."""
        return lcm(*(ending.each.out_of for ending in self.endings))

    @cached_property
    def weights(self) -> list[int]:
        """For each ending, the chance of one of its ways, over `out_of`."""
        return [ending.each.ways * (self.out_of // ending.each.out_of) for ending in self.endings]

    @cached_property
    def shares(self) -> list[int]:
        """Each ending's chance, over `out_of`."""
        return [weight * sum(ending.blows.values()) for weight, ending in zip(self.weights, self.endings, strict=True)]

    def of(self, happens: Callable[[Ending], object]) -> Fraction:
        """The chance of an ending in which this happens."""
        return Fraction(sum(compress(self.shares, map(happens, self.endings))), self.out_of)

    def ends(self, *conditions: Condition) -> Fraction:
        return self.of(lambda ending: ending.fight[self.target].has(*conditions))

    def holds(self, ending: Ending) -> bool:
        return bool(self.by) and ending.fight[self.by].status.holding == self.target

    @cached_property
    def hit(self) -> Fraction:
        return self.of(lambda ending: ending.hit)

    @cached_property
    def hold(self) -> Fraction:
        return self.of(self.holds)

    @cached_property
    def wound(self) -> Fraction:
        return self.of(lambda ending: ending.wounds)

    @cached_property
    def down(self) -> Fraction:
        return self.ends(*DOWN)

    @cached_property
    def damage_ways(self) -> dict[int, int]:
        """The chance of each amount of damage, over `out_of`."""
        found: dict[int, int] = {}
        for weight, ending in zip(self.weights, self.endings, strict=True):
            for blow, ways in ending.blows.items():
                found[blow] = found.get(blow, 0) + weight * ways
        return {blow: ways for blow, ways in sorted(found.items()) if ways}

    @cached_property
    def mean_damage(self) -> Fraction:
        dealt = (sum(map(mul, ending.blows, ending.blows.values())) for ending in self.endings)
        return Fraction(sum(map(mul, self.weights, dealt)), self.out_of)


class Start(NamedTuple):
    """One way that things can stand when the action turns to a target."""

    chance: Chance
    fight: Fight


def chances(
    fight: Fight, step: Contested, memo: dict[Hashable, Any] | None = None, *, brief: bool = False
) -> list[Chances]:
    """`brief` is quicker, and exact for all but how badly off those who go down are."""
    if len(step.aimed_at) > MOST_TARGETS:
        raise TooLarge(f"there are more than {MOST_TARGETS} targets")
    if opening := step.opening(fight):
        step.plans(fight)
        return after_opening(fight, opening, brief=brief)
    explorer = Explorer(step, brief=brief, memo=memo)
    scene = explorer.scene(fight)
    waiting = step.declare(scene)
    check_tests(test for plan in waiting for test in (plan.acting, plan.resisting))
    starts, found = [Start(CERTAIN, scene.fight)], []
    while waiting:
        plan, *waiting = waiting
        every = [
            ending if start.chance is CERTAIN else ending._replace(each=ending.each.times(*start.chance))
            for start in starts
            for ending in endings(explorer, step, start.fight, plan)
        ]
        found.append(Chances(step.by, plan.target, every))
        starts = next_starts(found[-1], [step.by, *(each.target for each in waiting)]) if waiting else []
    return found


def after_opening(fight: Fight, opening: Opening, *, brief: bool) -> list[Chances]:
    (first,), step = chances(fight, opening.first, brief=brief), opening.then
    found = [Chances(step.by, name, []) for name in step.aimed_at]
    for chance, start in next_starts(first, [step.by, *step.aimed_at]):
        stopped = [Chances(step.by, name, [Ending(CERTAIN, NO_BLOW, False, 0, start)]) for name in step.aimed_at]
        parts = stopped if step.unable(start, start[step.by]) else chances(start, step, brief=brief)
        for whole, part in zip(found, parts, strict=True):
            whole.endings.extend(each._replace(each=each.each.times(*chance)) for each in part.endings)
    return found


def next_starts(odds: Chances, involved: list[str]) -> list[Start]:
    """Merge the endings that are alike for the fighters who are still involved, and for who holds whom."""
    alike: dict[Hashable, list[tuple[int, Ending]]] = {}
    for share, ending in zip(odds.shares, odds.endings, strict=True):
        alike.setdefault(ending.fight.position(involved), []).append((share, ending))
    # Reduced, or the numbers would grow with each target.
    shares = ((Fraction(sum(share for share, _ in group), odds.out_of), group[0][1]) for group in alike.values())
    return [Start(Chance(*share.as_integer_ratio()), ending.fight) for share, ending in shares]


def hit_chance(fight: Fight, step: Contested, plan: Plan) -> Fraction:
    explorer = Explorer(step)
    by_result = results(explorer, explorer.scene(fight, plan.target), plan)
    return Fraction(sum(ways for result, ways in by_result.items() if result.won), sum(by_result.values()))


def hit_by_defense(fight: Fight, step: Contested, plan: Plan) -> dict[str, Fraction]:
    """The chance of being hit under each defense that is open to the plan's target, the safest first."""
    found = {way: hit_chance(fight, step, but(plan, resisting=test)) for way, test in plan.defenses.items()}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))
