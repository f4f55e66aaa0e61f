"""Finding the best of many combinations of options, without working out the full odds of each.

A figure of a step is the chance of each result of its roll, times that figure of the outcome that follows. Most
combinations share their outcomes, and differ only in the target number. So each outcome is weighed once, in floats, and
only by the figures that a comparison asks for. A combination then costs little more than its plan. The few that come
out best get their exact odds afterwards.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from operator import mul
from typing import Any

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.errors import Forbidden
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import Blows, Lander, Victim, results_of, ways_in, without_dice
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.matchup import merged
from pyengine.rules import pools
from pyengine.rules.outcomes import Outcome
from pyengine.rules.pools import BEFORE_ROLL
from pyengine.rules.rolling import Contest, as_answered, put_up
from pyengine.runtime.checks import Test
from pyengine.runtime.events import Key
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight

# Floats that differ by less than this are taken as equal, so that a tie goes to the simpler option.
DIGITS = 12


def is_fatal(fight: Fight, target: str) -> bool:
    return bool(fight[target].has(Condition.DEAD, Condition.BLEEDING))


def is_taken_alive(fight: Fight, by: str, target: str, grappling: bool) -> bool:
    """Down or newly held, and neither dead nor bleeding out."""
    caught = grappling and fight[by].status.holding == target
    return bool(caught or fight[target].has(*DOWN)) and not is_fatal(fight, target)


# The figures that are the chance of some state of the fight, given who acts, on whom, and whether they grapple.
MARKS: dict[str, Callable[[Fight, str, str, bool], object]] = {
    "down": lambda fight, _by, target, _grappling: fight[target].has(*DOWN),
    "prone": lambda fight, _by, target, _grappling: fight[target].has(Condition.PRONE),
    "alive": is_taken_alive,
    "spared": lambda fight, _by, target, _grappling: not is_fatal(fight, target),
}


class ByBlow(dict[int, float]):
    """For each size of blow that has been asked for, the chance of a mark once it has landed."""

    def __init__(self, lander: Lander, through: bool, name: str, grappling: bool) -> None:
        self.lander, self.through, self.name, self.grappling = lander, through, name, grappling
        self.target = lander.scene[lander.outcome.target]

    def __missing__(self, blow: int) -> float:
        by, target, mark = self.lander.outcome.by, self.target, MARKS[self.name]
        if self.name == "down" and target.collapse(target.status.damage + blow):
            # Down is down, so this spares working out who then bleeds.
            return self.setdefault(blow, 1.0)
        landings = self.lander.land(blow, self.through)
        marked = (each.chance for each in landings if mark(each.fight, by, target.name, self.grappling))
        return self.setdefault(blow, sum(map(float, marked)))


class Search:
    """Weighs steps by one fighter against one target. An outcome's worth must not depend on the step that led to it."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.memo: dict[Hashable, Any] = {}
        self.outcomes: dict[Hashable, dict[str, float]] = {}
        self.by_blow: dict[Hashable, dict[bool, ByBlow]] = {}

    def weigh(self, steps: Iterable[Json]) -> Iterator["Estimate"]:
        """An estimate for each of these steps that the rules allow."""
        for data in steps:
            try:
                attempt = Attempt(self, data)
            except Forbidden:
                continue
            yield Estimate(data, attempt, attempt.answered())


class Attempt:
    """A step as far as its plan, and what each result of its roll is worth."""

    def __init__(self, search: Search, data: Json) -> None:
        step = read_step(data)
        assert isinstance(step, Contested)
        (self.plan,) = step.plans(search.fight)
        self.search, self.step, self.grappling = search, step, step.do == "grapple"
        self.explorer = Explorer(step, memo=search.memo)
        self.scene = self.explorer.scene(search.fight, self.plan.target)
        self.known: dict[Contest, tuple[Outcome, dict[str, float]]] = {}

    def answered(self, spend: str | None = None) -> Test | None:
        """The attacker's test, with this use of a point or else the step's own."""
        if (test := self.plan.acting) is None:
            return None
        answer = self.scene.table.answer(Key(test.purpose, self.plan.target, 0))
        return as_answered(test, but(answer, spend=spend) if spend else answer)

    @cached_property
    def resisting(self) -> Test | None:
        return self.plan.resisting and put_up(self.scene, self.plan.resisting).test

    @cached_property
    def victim(self) -> Victim:
        return Victim(self.explorer, self.scene.fight, self.plan.target)

    def worth(self, result: Contest, name: str) -> float:
        if name == "hit":
            return result.won
        if (known := self.known.get(result)) is None:
            outcome = self.step.outcome(self.scene, self.plan, result)
            known = self.known[result] = outcome, self.search.outcomes.setdefault((outcome, self.grappling), {})
        outcome, figures = known
        if name not in figures:
            blows = self.victim.blows(outcome)
            figures[name] = self.summed(outcome, blows, name) / ways_in(blows)
        return figures[name]

    def summed(self, outcome: Outcome, blows: Blows, name: str) -> float:
        """A figure of the outcome, added up over all the ways of its dice."""
        if name == "damage":
            return sum(blow * ways for amounts in blows.values() for blow, ways in amounts.items())
        alike = without_dice(outcome)
        by_blow = self.search.by_blow.setdefault((alike, self.grappling, name), {})
        if not by_blow:
            # From the step as it is really declared, so that its exact odds can use the same landings.
            scene = self.explorer.scene(self.search.fight, self.plan.target)
            self.step.declare(scene)
            lander = Lander(self.explorer, scene, alike)
            by_blow |= {through: ByBlow(lander, through, name, self.grappling) for through in (False, True)}
        return sum(
            sum(map(mul, amounts.values(), map(by_blow[through].__getitem__, amounts)))
            for through, amounts in blows.items()
        )


class Estimate:
    """A step, and its figures in floats. Each is worked out when it is first asked for."""

    def __init__(self, step: Json, attempt: Attempt, acting: Test | None) -> None:
        self.step, self.attempt, self.acting = step, attempt, acting
        self.figures: dict[str, float] = {}

    def with_a_point(self) -> "Estimate | None":
        """With the spend before the roll that gives the higher target number, if the attacker has a point."""
        attempt, test = self.attempt, self.acting
        if test is None or not pools.source(attempt.scene[test.who], pools.pools_for(test)):
            return None
        tests = {spend: spent for spend in BEFORE_ROLL if (spent := attempt.answered(spend))}
        spend = max(tests, key=lambda each: tests[each].needed)
        return Estimate(merged(self.step, {"spend": {"attack": spend}}), attempt, tests[spend])

    def figure(self, name: str, at_least: float = 0) -> float:
        """The mean `damage`, the chance to `hit`, or one of `MARKS`.

        A chance is given up once it cannot come to `at_least`, which spares it the rare, long outcomes. It is then only
        known to be less.
        """
        if name not in self.figures:
            attempt = self.attempt
            results = results_of(attempt.explorer, attempt.scene, attempt.plan, self.acting, attempt.resisting)
            found, at_most, out_of = 0.0, 1.0, sum(results.values())
            for result, ways in sorted(results.items(), key=lambda pair: (pair[0].won, -pair[1])):
                chance, worth = ways / out_of, attempt.worth(result, name)
                found += chance * worth
                at_most -= chance * (1 - worth)
                if name != "damage" and at_most < at_least - 10**-DIGITS:
                    return at_most
            self.figures[name] = round(found, DIGITS)
        return self.figures[name]
