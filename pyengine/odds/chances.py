"""The exact odds of a step, target by target."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm

from pyengine.actions.melee.swing import Melee
from pyengine.book.weapons import Weapon
from pyengine.errors import TooLarge
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import NO_BLOW, Ending, Forecastable, melee_endings, other_endings
from pyengine.state.fight import Fight

DOWN = ("dead", "unconscious", "incapacitated")
MOST_TARGETS = 20


@dataclass(frozen=True)
class Chances:
    by: str
    target: str
    endings: list[Ending]

    @cached_property
    def out_of(self) -> int:
        return lcm(*(ending.each.denominator for ending in self.endings))

    @cached_property
    def weights(self) -> list[int]:
        """Each ending's `each`, over `out_of`."""
        return [ending.each.numerator * (self.out_of // ending.each.denominator) for ending in self.endings]

    def of(self, happens: Callable[[Ending], object]) -> Fraction:
        pairs = zip(self.weights, self.endings, strict=True)
        return Fraction(
            sum(weight * sum(ending.blows.values()) for weight, ending in pairs if happens(ending)), self.out_of
        )

    def ends(self, *conditions: str) -> Fraction:
        return self.of(lambda ending: ending.fight[self.target].has(*conditions))

    def holds(self, ending: Ending) -> bool:
        return ending.fight[self.by].holding == self.target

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
    def ways_to_blow(self) -> dict[int, int]:
        found: dict[int, int] = {}
        for weight, ending in zip(self.weights, self.endings, strict=True):
            for blow, ways in ending.blows.items():
                found[blow] = found.get(blow, 0) + weight * ways
        return {blow: ways for blow, ways in sorted(found.items()) if ways}

    @property
    def damage(self) -> dict[int, Fraction]:
        return {blow: Fraction(ways, self.out_of) for blow, ways in self.ways_to_blow.items()}

    @cached_property
    def mean_damage(self) -> Fraction:
        return Fraction(sum(blow * ways for blow, ways in self.ways_to_blow.items()), self.out_of)


def chances(fight: Fight, step: Forecastable) -> list[Chances]:
    explorer = Explorer(step)
    if not isinstance(step, Melee):
        return [Chances(step.by, step.plans(fight)[0].target, list(other_endings(explorer, step, fight)))]
    if len(step.targets) > MOST_TARGETS:
        raise TooLarge(f"there are more than {MOST_TARGETS} targets")
    declared = explorer.scene(fight, None)
    weapon = step.declare(declared)
    starts: list[tuple[Fraction, Fight, Weapon | None]] = [(Fraction(1), declared.fight, weapon)]
    found = []
    for target in step.targets:
        endings: list[Ending] = []
        for chance, before, left in starts:
            these = (
                melee_endings(explorer, step, before, target, left)
                if left
                else [Ending(Fraction(1), NO_BLOW, False, 0, before, None)]
            )
            endings += these if chance == 1 else [replace(each, each=each.each * chance) for each in these]
        found.append(Chances(step.by, target, endings))
        starts = carried_over(endings) if target != step.targets[-1] else []
    return found


def who_holds_whom(fight: Fight) -> Hashable:
    return frozenset((place, held) for held, holders in fight.holds.items() for _, place in holders)


def carried_over(endings: list[Ending]) -> list[tuple[Fraction, Fight, Weapon | None]]:
    """One attack bears on the next of its action only through the weapon and through who holds whom."""
    alike: dict[Hashable, tuple[Fraction, Fight, Weapon | None]] = {}
    for ending in endings:
        key = ending.weapon, who_holds_whom(ending.fight)
        so_far, fight, weapon = alike.get(key, (Fraction(0), ending.fight, ending.weapon))
        alike[key] = so_far + ending.chance, fight, weapon
    return list(alike.values())
