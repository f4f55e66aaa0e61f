"""Every way that a contested action against one target can end, with its exact chance.

This walks the stages of `actions/contested.py`, and differs from the real run only where dice fall. The 10,000 pairs of
d100 rolls are counted into a few results, and the damage dice into the number of ways to roll each total. Totals that
lead to the same checks and conditions are then grouped, and the rules themselves land one blow of each group.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import lcm
from typing import NamedTuple

from pyengine.actions.contested import Contested
from pyengine.odds.branches import CERTAIN, Chance, Explorer
from pyengine.odds.spread import contests, totals
from pyengine.parsing.frozen import but
from pyengine.rules.damage import Damage, Sum, arithmetic, before_armor
from pyengine.rules.harm import wounds_from
from pyengine.rules.outcomes import Impact, Outcome, payload_dealt
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import UNOPPOSED, Contest, Scatter, finds_target, must_find, put_up
from pyengine.rules.strike import Hit
from pyengine.runtime.checks import Test
from pyengine.runtime.events import DicePart, Scaled, Scaling
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.settings import Settings

# The number of ways to deal each amount.
Amounts = dict[int, int]
# The amounts of the blows that get through armor (True) and of those that do not, since only the first deliver a
# payload. At the fringe of a blast, True is for the blows that have any damage left when they meet the armor.
Blows = dict[bool, Amounts]
NO_BLOW = {0: 1}
# Stands in for any damage, where all that matters is that there is some.
SOME_DAMAGE = Damage("", (), "none", frozenset())


class Ending(NamedTuple):
    """One way that the fight can stand afterwards, and the blows that lead to it."""

    # The chance of any one of the ways that `blows` counts.
    each: Chance
    blows: Amounts
    hit: bool
    wounds: int
    # As one of those blows leaves it. The others differ only in the target's damage, and in the wounds of the dead.
    fight: Fight

    @property
    def chance(self) -> Fraction:
        return Fraction(*self.each) * sum(self.blows.values())


class Landing(NamedTuple):
    chance: Chance
    fight: Fight


def results(explorer: Explorer, scene: Scene, plan: Plan) -> dict[Contest, int]:
    """The number of ways to each result of the roll to hit. A point spent before the roll is paid in the scene."""
    acting = plan.acting and put_up(scene, plan.acting, shares=plan.shares).test
    resisting = put_up(scene, plan.resisting).test if plan.resisting and (acting or plan.made) else None
    return results_of(explorer, scene, plan, acting, resisting)


def results_of(
    explorer: Explorer, scene: Scene, plan: Plan, acting: Test | None, resisting: Test | None
) -> dict[Contest, int]:
    """As `results`, once the plan's two tests have been put up."""
    rolled = acting or plan.made
    if rolled is None:
        return {UNOPPOSED: 1}
    found = contests(rolled, resisting, scene.fight.settings, plan.beats)
    if acting and plan.blast:
        scatters = cache(partial(plan.basis.scatters, scene, plan.target))
        return dict(it for result, ways in found.items() for it in scatterings(result, ways, scatters(result.counted)))
    if acting and plan.unseen:
        looks = explorer.branches(scene, partial(finds_target, who=acting.who))
        misses = (Fraction(*chance) for chance, _, finds in looks if not finds)
        lost, out_of = sum(misses, Fraction(0)).as_integer_ratio()
        seeing, found = found, {}
        for result, ways in seeing.items():
            astray = lost if must_find(plan, result) else 0
            for each, share in ((result, out_of - astray), (but(result, won=False, astray=True), astray)):
                if share:
                    found[each] = found.get(each, 0) + ways * share
    return found


def scatterings(result: Contest, ways: int, scatters: Counter[Scatter]) -> Iterator[tuple[Contest, int]]:
    if result.roll.success:
        yield result, ways * scatters.total()
        return
    for scatter, more_ways in scatters.items():
        yield but(result, scatter=scatter), ways * more_ways


def fires(outcome: Outcome, through: bool) -> bool:
    return through and outcome.trigger is not False


def added_up(one: Amounts, other: Amounts) -> Amounts:
    found: Amounts = {}
    for more, more_ways in other.items():
        for amount, ways in one.items():
            found[amount + more] = found.get(amount + more, 0) + ways * more_ways
    return found


def payload_totals(payloads: tuple[DicePart, ...], target: Fighter, settings: Settings) -> Amounts:
    """The number of ways for these payloads to add each amount."""
    found = NO_BLOW
    for payload in payloads:
        dealt: Amounts = {}
        for total, ways in totals((payload,), settings).items():
            amount = payload_dealt(payload, total, target)
            dealt[amount] = dealt.get(amount, 0) + ways
        found = added_up(found, dealt)
    return found


class Victim:
    """A target as they stand, and the blows that each outcome would deal them."""

    def __init__(self, explorer: Explorer, fight: Fight, name: str) -> None:
        self.target, self.settings = fight[name], fight.settings
        self.known: dict[Hashable, Blows] = explorer.shelf((name, self.target.status))

    def blows(self, outcome: Outcome) -> Blows:
        if outcome.damage is None:
            return {False: NO_BLOW}
        payloads = [tuple(outcome.payloads(self.target, fired=fires(outcome, through))) for through in (False, True)]
        dice = outcome.damage, outcome.fringe, tuple(payloads)
        return self.known.get(dice) or self.known.setdefault(dice, self.count(*dice))

    def count(self, damage: Damage, fringe: bool, payloads: tuple[tuple[DicePart, ...], ...]) -> Blows:
        """`payloads` are those of a weapon that is stopped, and of one that gets through."""
        rolled = totals(damage.parts, self.settings)
        dealt = worked(rolled, arithmetic(damage, self.target))
        reaching = worked(rolled, before_armor(damage)) if fringe else dealt
        found: Blows = {False: {}, True: {}}
        for blow, left, ways in zip(dealt, reaching, rolled.values(), strict=True):
            amounts = found[left > 0]
            amounts[blow] = amounts.get(blow, 0) + ways
        if any(payloads):
            extra = [payload_totals(each, self.target, self.settings) for each in payloads]
            # A canister's dice are rolled only if the stab gets through, so the two need a common number of ways.
            common = lcm(*(sum(each.values()) for each in extra))
            for through, more in zip((False, True), extra, strict=True):
                scale = common // sum(more.values())
                found[through] = added_up(found[through], {amount: ways * scale for amount, ways in more.items()})
        return found


def worked(rolled: Iterable[int], stages: Iterable[Sum]) -> list[int]:
    for change, _ in stages:
        rolled = map(change, rolled)
    return list(rolled)


def ways_in(blows: Blows) -> int:
    return sum(map(sum, map(dict.values, blows.values())))


def kind_of_blow(target: Fighter, blow: int, brief: bool) -> Hashable:
    """Blows of one kind lead to the same checks and conditions."""
    wounds, collapse = wounds_from(target, blow), target.collapse(target.status.damage + blow)
    return blow > 0, min(wounds, 1) if collapse is Condition.DEAD or (collapse and brief) else wounds, collapse


def without_dice(outcome: Outcome) -> Outcome:
    """Outcomes that differ only in their damage dice land alike, once the blow is known."""
    if outcome.damage is None:
        return outcome
    # A shot that bypasses armor has done all that it does by then.
    if isinstance(outcome, Hit) and outcome.shot and outcome.shot.kind == "bypass-armor":
        outcome = but(outcome, shot=None)
    return but(outcome, damage=SOME_DAMAGE)


class Lander:
    """Lands one outcome from one scene, once for each kind of blow that is asked for."""

    def __init__(self, explorer: Explorer, scene: Scene, outcome: Outcome) -> None:
        self.explorer, self.scene, self.outcome = explorer, scene, outcome
        start = outcome, scene.fight.position((outcome.by, outcome.target))
        self.known: dict[Hashable, list[Landing]] = explorer.shelf(start)

    def land(self, blow: int, through: bool) -> list[Landing]:
        """Every way that the checks can fall once this blow is dealt."""
        kind = through, kind_of_blow(self.scene[self.outcome.target], blow, self.explorer.brief)
        if kind not in self.known:
            impact = Impact((Scaled(blow, Scaling.FIXED),), through, fires(self.outcome, through))
            branches = self.explorer.branches(self.scene, partial(self.outcome.land, impact=impact))
            self.known[kind] = [Landing(chance, after.fight) for chance, after, _ in branches]
        return self.known[kind]


def by_kind(target: Fighter, amounts: Amounts, brief: bool) -> Iterable[Amounts]:
    kinds: dict[Hashable, Amounts] = {}
    for blow, ways in amounts.items():
        kinds.setdefault(kind_of_blow(target, blow, brief), {})[blow] = ways
    return kinds.values()


def landed(explorer: Explorer, scene: Scene, name: str, outcomes: dict[tuple[Outcome, bool], int]) -> Iterator[Ending]:
    """`outcomes` has the number of ways to each, paired with whether the acting side won."""
    victim, was = Victim(explorer, scene.fight, name), scene[name].status
    counted = [(outcome, won, ways, victim.blows(outcome)) for (outcome, won), ways in outcomes.items()]
    # Whole numbers over one denominator add up far faster than fractions do.
    common = lcm(*(ways_in(blows) for *_, blows in counted))
    out_of = common * sum(outcomes.values())
    alike: dict[tuple[Outcome, bool], Blows] = {}
    for outcome, won, ways, blows in counted:
        merged = alike.setdefault((without_dice(outcome), won), {False: {}, True: {}})
        scale = ways * common // ways_in(blows)
        for through, amounts in blows.items():
            into = merged[through]
            for blow, more_ways in amounts.items():
                into[blow] = into.get(blow, 0) + more_ways * scale
    for (outcome, won), blows in alike.items():
        lander = Lander(explorer, scene, outcome)
        for through, amounts in blows.items():
            hit = won and (through or not outcome.fringe)
            for kind in by_kind(victim.target, amounts, explorer.brief):
                blow = next(iter(kind))
                wounds = wounds_from(victim.target, blow)
                for chance, after in lander.land(blow, through):
                    each = chance.times(1, out_of)
                    if outcome.damage is None and (hurt := after[name].status).damage > was.damage:
                        # It has rolled damage of its own in landing, as some powers do.
                        dealt = {hurt.damage - was.damage: kind[0]}
                        yield Ending(each, dealt, hit, hurt.wounds - was.wounds, after)
                    else:
                        yield Ending(each, kind, hit, wounds, after)


def endings(explorer: Explorer, step: Contested, fight: Fight, declared: Plan) -> Iterator[Ending]:
    """`fight` is as it stands once the step has been declared, and its earlier targets dealt with."""
    if (plan := step.replan(fight, declared)) is None:
        yield Ending(CERTAIN, NO_BLOW, False, 0, fight)
        return
    scene = explorer.scene(fight, plan.target)
    outcomes: dict[tuple[Outcome, bool], int] = {}
    for result, ways in results(explorer, scene, plan).items():
        outcome = step.outcome(scene, plan, result)
        # A cloud catches even those who would have dodged.
        verdict = outcome, result.won or isinstance(outcome, Hit)
        outcomes[verdict] = outcomes.get(verdict, 0) + ways
    yield from landed(explorer, scene, plan.target, outcomes)
