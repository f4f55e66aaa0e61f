"""Every way that one attack on one target can end.

Dice are counted, not replayed. Blows that are alike in what they lead to are then landed once, by the rules themselves.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from math import lcm

from pyengine.actions.melee.grapple import BreakFree, Hold
from pyengine.actions.melee.swing import Melee, mishaps
from pyengine.actions.ranged.shoot import Shoot
from pyengine.book.weapons import Weapon
from pyengine.odds.branches import Explorer
from pyengine.odds.spread import D100, contests, totals
from pyengine.rules.damage import Damage, stages
from pyengine.rules.defense import Plan
from pyengine.rules.harm import wounds_from
from pyengine.rules.rolling import UNOPPOSED, Contest, finds_target, put_up
from pyengine.rules.strike import Hit, land, payload_dealt, payloads
from pyengine.runtime.events import Stage
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

Forecastable = Melee | Shoot | BreakFree | Hold
NO_BLOW = {0: 1}
# Stands in for any damage, where all that matters is that there is some.
SOME_DAMAGE = Damage("", (), "none", frozenset())


@dataclass(frozen=True)
class Ending:
    """Some blows, and one way that the fight stands after any of them, the target's total damage aside."""

    # The chance of each single way in `blows`.
    each: Fraction
    blows: dict[int, int]
    hit: bool
    wounds: int
    fight: Fight
    weapon: Weapon | None

    @cached_property
    def chance(self) -> Fraction:
        return self.each * sum(self.blows.values())


def results(explorer: Explorer, fight: Fight, plan: Plan, *, seen: bool) -> tuple[Fight, dict[Contest, Fraction]]:
    """The chance of each outcome of the roll to hit, and the fight with any point for it paid."""
    if plan.acting is None:
        return fight, {UNOPPOSED: Fraction(1)}
    scene, who = explorer.scene(fight, plan.target), plan.acting.who
    acting = put_up(scene, plan.acting).test
    resisting = plan.resisting and put_up(scene, plan.resisting).test
    found = {result: Fraction(ways, D100**2) for result, ways in contests(acting, resisting, fight.settings).items()}
    if not seen and fight[who].has("blinded"):
        lost = sum(
            chance
            for chance, _, finds in explorer.branches(scene.fight, plan.target, partial(finds_target, who=who))
            if not finds
        )
        for result in [each for each in found if each.won]:
            missed = replace(result, won=False)
            found[missed] = found.get(missed, 0) + found[result] * lost
            found[result] *= 1 - lost
    return scene.fight, found


def blows_of(fight: Fight, hit: Hit) -> tuple[Counter[tuple[int, bool]], int]:
    """The ways to each blow, with whether the weapon itself got through, and how many ways there are in all."""
    if hit.damage is None:
        return Counter({(0, False): 1}), 1
    target = fight[hit.target]
    extra = {through: payload_totals(fight, hit, target, through) for through in (False, True)}
    scale = lcm(*(sum(each.values()) for each in extra.values()))
    extra = {
        through: {amount: ways * scale // sum(each.values()) for amount, ways in each.items()}
        for through, each in extra.items()
    }
    found: Counter[tuple[int, bool]] = Counter()
    for total, ways in totals(hit.damage.parts, fight.settings).items():
        dealt = stages(hit.damage, Stage("", "", total), target)[-1].total
        for amount, more_ways in extra[dealt > 0].items():
            found[dealt + amount, dealt > 0] += ways * more_ways
    return found, found.total()


def fires(hit: Hit, through: bool) -> bool:
    return through and hit.trigger is not False


def payload_totals(fight: Fight, hit: Hit, target: Fighter, through: bool) -> dict[int, int]:
    found = NO_BLOW
    for payload in payloads(hit, target, fired=fires(hit, through)):
        summed: Counter[int] = Counter()
        for total, ways in totals((payload,), fight.settings).items():
            for so_far, more_ways in found.items():
                summed[so_far + payload_dealt(payload, total, target)] += ways * more_ways
        found = summed
    return found


def kind_of_blow(target: Fighter, blow: int) -> Hashable:
    """Blows of one kind lead to the same checks and conditions."""
    wounds, collapse = wounds_from(target, blow), target.collapse(target.damage + blow)
    return blow > 0, min(wounds, 1) if collapse == "dead" else wounds, collapse


def after_hits(explorer: Explorer, fight: Fight, hits: list[tuple[Hit, Fraction]]) -> Iterator[Ending]:
    counted = [(hit, chance, *blows_of(fight, hit)) for hit, chance in hits]
    # Whole numbers over one denominator add up far faster than fractions do.
    out_of = lcm(*(chance.denominator * total for _, chance, _, total in counted))
    alike: dict[Hit, dict[tuple[bool, Hashable], Counter[int]]] = {}
    for hit, chance, blows, total in counted:
        kinds = alike.setdefault(replace(hit, damage=hit.damage and SOME_DAMAGE), {})
        scale, target = chance.numerator * out_of // (chance.denominator * total), fight[hit.target]
        for (blow, through), ways in blows.items():
            kind = through, kind_of_blow(target, blow)
            if kind not in kinds:
                kinds[kind] = Counter()
            kinds[kind][blow] += ways * scale
    for hit, kinds in alike.items():
        for (through, _), ways_to in kinds.items():
            blow = next(iter(ways_to))
            landing = partial(land, hit=hit, stages=[Stage("", "", blow)], through=through, fired=fires(hit, through))
            wounds = wounds_from(fight[hit.target], blow)
            for chance, after, left in explorer.branches(fight, hit.target, landing):
                yield Ending(chance / out_of, ways_to, True, wounds, after, left)


def without_blow(
    explorer: Explorer, fight: Fight, plan: Plan, chance: Fraction, won: bool, run: Callable[[Scene], Weapon | None]
) -> Iterator[Ending]:
    for share, after, left in explorer.branches(fight, plan.target, run):
        yield Ending(chance * share, NO_BLOW, won, 0, after, left)


def melee_endings(explorer: Explorer, step: Melee, fight: Fight, target: str, weapon: Weapon) -> Iterator[Ending]:
    """The fight is as it stands once the step has been declared."""
    plan = step.plan(fight, weapon, fight[target])
    fight, chances = results(explorer, fight, plan, seen=step.perceived)
    hits = []
    misses: dict[Hashable, tuple[Contest, Fraction]] = {}
    for result, chance in chances.items():
        if result.won:
            hits.append((step.hit(explorer.scene(fight, target), plan, weapon, result), chance))
        else:
            example, so_far = misses.get(mishaps(weapon, result), (result, Fraction(0)))
            misses[mishaps(weapon, result)] = example, so_far + chance
    yield from after_hits(explorer, fight, hits)
    for result, chance in misses.values():
        yield from without_blow(
            explorer, fight, plan, chance, False, partial(step.after_miss, weapon=weapon, result=result)
        )


def other_endings(explorer: Explorer, step: Shoot | BreakFree | Hold, fight: Fight) -> Iterator[Ending]:
    (plan,) = step.plans(fight)
    if isinstance(step, Hold) and not plan.damage:
        yield from without_blow(explorer, fight, plan, Fraction(1), True, step.run)
    elif isinstance(step, Hold):
        yield from after_hits(explorer, fight, [(step.hit(plan), Fraction(1))])
    elif isinstance(step, Shoot):
        fight, chances = results(explorer, fight, plan, seen=step.perceived)
        hits = [(step.hit(fight, plan, result), chance) for result, chance in chances.items() if result.won]
        yield from after_hits(explorer, fight, hits)
        yield Ending(1 - sum((chance for _, chance in hits), Fraction(0)), NO_BLOW, False, 0, fight, None)
    else:
        fight, chances = results(explorer, fight, plan, seen=True)
        for result, chance in chances.items():
            yield from without_blow(
                explorer, fight, plan, chance, result.won, partial(step.settle, plan=plan, result=result)
            )
