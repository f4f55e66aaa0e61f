"""Every way that a contested action against one target can end, with its exact chance.

This walks the stages of `actions/contested.py`, and differs from the real run only where dice fall. The 10,000 pairs of
d100 rolls are counted into a few results, and the damage dice into the number of ways to roll each total. Totals that
lead to the same checks and conditions are then grouped, and the rules themselves land one blow of each group.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from math import lcm
from typing import NamedTuple

from pyengine.actions.contested import Contested
from pyengine.book.weapons import Weapon
from pyengine.odds.branches import Explorer
from pyengine.odds.spread import D100, contests, sums, totals
from pyengine.parsing.frozen import but
from pyengine.rules.blasts import SCATTER_DIE, is_left, scattered
from pyengine.rules.damage import Damage, arithmetic
from pyengine.rules.harm import wounds_from
from pyengine.rules.outcomes import Impact, Outcome, payload_dealt
from pyengine.rules.plan import Plan
from pyengine.rules.rolling import UNOPPOSED, Contest, finds_target, must_find, put_up
from pyengine.runtime.events import Scaled, Scaling
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# Whether the weapon got through, and the `kind_of_blow`. For each, the number of ways to deal each amount.
Kind = tuple[bool, Hashable]
Kinds = dict[Kind, Counter[int]]
NO_BLOW = {0: 1}
# Stands in for any damage, where all that matters is that there is some.
SOME_DAMAGE = Damage("", (), "none", frozenset())


@dataclass(frozen=True)
class Ending:
    """One way that the fight can stand afterwards, and the blows that lead to it."""

    # The chance of any one of the ways that `blows` counts.
    each: Fraction
    # For each amount of damage dealt, the number of ways to deal it.
    blows: dict[int, int]
    hit: bool
    wounds: int
    # As one of those blows leaves it. The others differ only in the target's damage, and in the wounds of the dead.
    fight: Fight
    weapon: Weapon | None

    @cached_property
    def chance(self) -> Fraction:
        return self.each * sum(self.blows.values())


class Landing(NamedTuple):
    chance: Fraction
    fight: Fight
    weapon: Weapon | None


def results(explorer: Explorer, scene: Scene, plan: Plan) -> dict[Contest, Fraction]:
    """The chance of each result of the roll to hit. A point that is spent before the roll is paid in the scene."""
    acting = put_up(scene, plan.acting, shares=plan.shares).test if plan.acting else plan.made
    if acting is None:
        return {UNOPPOSED: Fraction(1)}
    resisting = plan.resisting and put_up(scene, plan.resisting).test
    counted = contests(acting, resisting, scene.fight.settings, blast=plan.blast)
    found = {result: Fraction(ways, D100**2) for result, ways in counted.items()}
    if plan.acting and plan.blast:
        return dict(each for result, chance in found.items() for each in scatterings(result, chance))
    if plan.acting and plan.unseen:
        looks = explorer.branches(scene, partial(finds_target, who=plan.acting.who))
        lost = sum(chance for chance, _, finds in looks if not finds)
        for result in [each for each in found if must_find(plan, each)]:
            missed = but(result, won=False, astray=True)
            found[missed] = found.get(missed, 0) + found[result] * lost
            found[result] *= 1 - lost
    return found


def scatterings(result: Contest, chance: Fraction) -> Iterator[tuple[Contest, Fraction]]:
    if result.roll.success:
        yield result, chance
        return
    dice = sums(SCATTER_DIE)
    for die, ways in dice.items():
        yield but(result, scatter=scattered(die, result.counted)), chance * ways / sum(dice.values())


def fires(outcome: Outcome, through: bool) -> bool:
    return through and outcome.trigger is not False


def payload_totals(fight: Fight, outcome: Outcome, through: bool) -> dict[int, int]:
    """The number of ways for the outcome's payloads to add each amount."""
    found, target = NO_BLOW, fight[outcome.target]
    for payload in outcome.payloads(target, fired=fires(outcome, through)):
        summed: Counter[int] = Counter()
        for total, ways in totals((payload,), fight.settings).items():
            for so_far, more_ways in found.items():
                summed[so_far + payload_dealt(payload, total, target)] += ways * more_ways
        found = summed
    return found


def blows_of(fight: Fight, outcome: Outcome) -> Counter[tuple[int, bool]]:
    """The number of ways for the outcome to deal each amount, paired with whether the weapon itself got through.

    At the fringe of a blast, that is whether any of it got as far as the armor.
    """
    damage = outcome.damage
    if damage is None:
        return Counter({(0, False): 1})
    rolled = totals(damage.parts, fight.settings)
    dealt = list(rolled)
    for change, _ in arithmetic(damage, fight[outcome.target]):
        dealt = list(map(change, dealt))
    through = [is_left(damage, total) for total in rolled] if outcome.fringe else map(bool, dealt)
    extra = {each: payload_totals(fight, outcome, each) for each in (False, True)}
    # A canister's dice are rolled only if the stab gets through, so the two cases need a common number of ways.
    scale = lcm(*(sum(each.values()) for each in extra.values()))
    extra = {
        got: {amount: ways * scale // sum(each.values()) for amount, ways in each.items()}
        for got, each in extra.items()
    }
    found: Counter[tuple[int, bool]] = Counter()
    for blow, got, ways in zip(dealt, through, rolled.values(), strict=True):
        for amount, more_ways in extra[got].items():
            found[blow + amount, got] += ways * more_ways
    return found


def kind_of_blow(target: Fighter, blow: int) -> Hashable:
    """Blows of one kind lead to the same checks and conditions."""
    wounds, collapse = wounds_from(target, blow), target.collapse(target.status.damage + blow)
    return blow > 0, min(wounds, 1) if collapse is Condition.DEAD else wounds, collapse


def without_dice(outcome: Outcome) -> Outcome:
    """Outcomes that differ only in their damage dice land alike, once the blow is known."""
    return but(outcome, damage=outcome.damage and SOME_DAMAGE)


def sorted_blows(explorer: Explorer, fight: Fight, outcome: Outcome) -> Kinds:
    """An outcome's blows, sorted by whether the weapon got through and by their kind."""
    target = fight[outcome.target]

    def work() -> Kinds:
        kinds: Kinds = defaultdict(Counter)
        for (blow, through), ways in blows_of(fight, outcome).items():
            kinds[through, kind_of_blow(target, blow)][blow] += ways
        return kinds

    return explorer.once((outcome, target.status), work)


def ways_in(kinds: Kinds) -> int:
    return sum(blows.total() for blows in kinds.values())


def landings(explorer: Explorer, scene: Scene, outcome: Outcome, kinds: Kinds) -> dict[Kind, list[Landing]]:
    """For each of these kinds of blow, every way that the checks can fall once it is dealt."""
    start = outcome, scene.weapon, scene.fight.position((outcome.by, outcome.target))
    known: dict[Kind, list[Landing]] = explorer.once(start, dict)
    for kind in [each for each in kinds if each not in known]:
        through, blow = kind[0], next(iter(kinds[kind]))
        impact = Impact((Scaled(blow, Scaling.FIXED),), through, fires(outcome, through))
        branches = explorer.branches(scene, partial(outcome.land, impact=impact))
        known[kind] = [Landing(chance, after.fight, after.weapon) for chance, after, _ in branches]
    return known


def landed(explorer: Explorer, scene: Scene, chances: dict[Outcome, Fraction], *, hit: bool) -> Iterator[Ending]:
    counted = [(outcome, chance, sorted_blows(explorer, scene.fight, outcome)) for outcome, chance in chances.items()]
    # Whole numbers over one denominator add up far faster than fractions do.
    out_of = lcm(*(chance.denominator * ways_in(kinds) for _, chance, kinds in counted))
    alike: dict[Outcome, Kinds] = {}
    for outcome, chance, kinds in counted:
        merged = alike.setdefault(without_dice(outcome), defaultdict(Counter))
        scale = chance.numerator * out_of // (chance.denominator * ways_in(kinds))
        for kind, blows in kinds.items():
            into = merged[kind]
            for blow, ways in blows.items():
                into[blow] = into.get(blow, 0) + ways * scale
    for outcome, kinds in alike.items():
        after = landings(explorer, scene, outcome, kinds)
        for kind, blows in kinds.items():
            wounds = wounds_from(scene[outcome.target], next(iter(blows)))
            reached = kind[0] or not outcome.fringe
            yield from (
                Ending(each.chance / out_of, blows, hit and reached, wounds, each.fight, each.weapon)
                for each in after[kind]
            )


def endings(explorer: Explorer, step: Contested, fight: Fight, target: str, weapon: Weapon | None) -> Iterator[Ending]:
    """`fight` and `weapon` are as they stand once the step has been declared, and its earlier targets dealt with."""
    if weapon is None:
        yield Ending(Fraction(1), NO_BLOW, False, 0, fight, None)
        return
    scene, plan = explorer.scene(fight, target), step.plan(fight, fight[target], weapon)
    scene.weapon = weapon
    by_verdict: dict[bool, dict[Outcome, Fraction]] = {True: {}, False: {}}
    for result, chance in results(explorer, scene, plan).items():
        chances, outcome = by_verdict[result.won], step.outcome(scene, plan, result)
        chances[outcome] = chances.get(outcome, 0) + chance
    for won, chances in by_verdict.items():
        yield from landed(explorer, scene, chances, hit=won)
