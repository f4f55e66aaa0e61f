"""Finding the best of many combinations of options, without working out the full odds of each.

A step's worth is the chance of each result of its roll, times the worth of the outcome that follows. Most combinations
share their outcomes, and differ only in the target number. So each outcome is weighed once, in floats, and a
combination then costs little more than its plan. The few that come out best get their exact odds afterwards.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.errors import Forbidden
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import landings, results, sorted_blows, ways_in, without_dice
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json
from pyengine.play.options import merged
from pyengine.rules import pools
from pyengine.rules.outcomes import Outcome
from pyengine.rules.plan import Plan
from pyengine.rules.pools import BEFORE_ROLL
from pyengine.rules.rolling import Contest, as_answered
from pyengine.runtime.events import Key
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight

# Floats that differ by less than this are taken as equal, so that a tie goes to the simpler option.
DIGITS = 12


class Worth(NamedTuple):
    """What an option is judged by: chances, and the mean damage. Exact in a ranking, and floats in the search."""

    hit: float | Fraction
    down: float | Fraction
    damage: float | Fraction
    prone: float | Fraction
    # Down or newly held, and neither dead nor bleeding out.
    alive: float | Fraction
    fatal: float | Fraction


def is_fatal(fight: Fight, target: str) -> bool:
    return bool(fight[target].has(Condition.DEAD, Condition.BLEEDING))


def is_taken_alive(fight: Fight, by: str, target: str, *, grappling: bool) -> bool:
    caught = grappling and fight[by].status.holding == target
    return bool(caught or fight[target].has(*DOWN)) and not is_fatal(fight, target)


def weighted(parts: Iterable[tuple[float, Sequence[float]]]) -> list[float]:
    return [sum(column) for column in zip(*([share * each for each in values] for share, values in parts), strict=True)]


class Search:
    """Weighs steps by one fighter against one target. An outcome's worth must not depend on the step that led to it."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.memo: dict[Hashable, Any] = {}
        self.outcomes: dict[Hashable, list[float]] = {}
        self.landings: dict[Hashable, dict[Hashable, list[float]]] = {}

    def weigh(self, data: Json, chance_of: str = "hit", at_least: float = 0) -> Iterator[tuple[Json, Worth]]:
        """The step as it is, and with the better use of a point before its roll. Nothing if it is forbidden.

        Either is given up once its `chance_of` cannot come to `at_least`, which spares it the rare, long outcomes.
        """
        step = read_step(data)
        assert isinstance(step, Contested)
        explorer = Explorer(step, memo=self.memo)
        scene = explorer.scene(self.fight)
        try:
            step, (scene.target,) = step.declare(scene)
            assert scene.weapon
            plan = step.plan(scene.fight, scene[scene.target], scene.weapon)
        except Forbidden:
            return
        known: dict[Contest, list[float]] = {}
        figure = Worth._fields.index(chance_of)
        for spend in (None, *best_spend(scene, plan)):
            spent = merged(data, {"spend": {"attack": spend}}) if spend else data
            paying = Explorer(but(step, spend=FrozenMap(spent.get("spend", {}))))
            chances = results(paying, paying.scene(scene.fight, scene.target), plan)
            parts, at_most = [], 1.0
            for result, chance in sorted(chances.items(), key=lambda pair: (pair[0].won, -float(pair[1]))):
                if result not in known:
                    outcome = step.outcome(scene, plan, result)
                    known[result] = [
                        result.won,
                        *self.outcome_worth(explorer, scene, outcome, grappling=step.do == "grapple"),
                    ]
                parts.append((float(chance), known[result]))
                at_most -= float(chance) * (1 - known[result][figure])
                if at_most < at_least - 10**-DIGITS:
                    break
            else:
                yield spent, Worth(*(round(each, DIGITS) for each in weighted(parts)))

    def outcome_worth(self, explorer: Explorer, scene: Scene, outcome: Outcome, *, grappling: bool) -> list[float]:
        """The figures of a `Worth` after the first."""
        if (worth := self.outcomes.get((outcome, grappling))) is None:
            kinds, alike = sorted_blows(explorer, scene.fight, outcome), without_dice(outcome)
            known, total = self.landings.setdefault((alike, grappling), {}), ways_in(kinds)
            if new := {kind: blows for kind, blows in kinds.items() if kind not in known}:
                after = landings(explorer, scene, alike, new)
                for kind in new:
                    known[kind] = weighted(
                        (float(each.chance), marks(each.fight, outcome, grappling)) for each in after[kind]
                    )
            down, *rest = weighted((blows.total() / total, known[kind]) for kind, blows in kinds.items())
            mean = sum(blow * ways for blows in kinds.values() for blow, ways in blows.items()) / total
            worth = self.outcomes[outcome, grappling] = [down, mean, *rest]
        return worth


def best_spend(scene: Scene, plan: Plan) -> list[str]:
    """The spend before the roll that gives the higher target number, if the attacker has a point."""
    test = plan.acting
    if test is None or not pools.source(scene[test.who], pools.pools_for(test)):
        return []
    answer = scene.table.answer(Key(test.purpose, plan.target, 0))
    return [max(BEFORE_ROLL, key=lambda spend: as_answered(test, but(answer, spend=spend)).needed)]


def marks(fight: Fight, outcome: Outcome, grappling: bool) -> tuple[bool, ...]:
    """Whether the target is down, prone, taken alive, and dead or dying."""
    target = fight[outcome.target]
    alive = is_taken_alive(fight, outcome.by, target.name, grappling=grappling)
    return bool(target.has(*DOWN)), bool(target.has(Condition.PRONE)), alive, is_fatal(fight, target.name)
