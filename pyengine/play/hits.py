"""What one hit is worth, as a share of taking its target out: its damage past armor, and all else that it does.

The weights here are judgment, held to account by tests/benchmark/tactics.py.
"""

from bisect import bisect
from functools import lru_cache, partial
from operator import mul

from pyengine.actions.step import Step
from pyengine.errors import TooLarge
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import worked
from pyengine.odds.spread import totals
from pyengine.play.stand_ins import ATTACKER, TARGET, StandIn
from pyengine.rules.damage import Damage, arithmetic, melee_damage, static_total
from pyengine.rules.harm import wounds_from
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.target_numbers import ailments, blindness, check, shields
from pyengine.runtime.checks import Test
from pyengine.runtime.events import Scaled, Scaling
from pyengine.runtime.purposes import Purpose
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

# What is left of a fighter's Durability is counted in this many parts.
PARTS = 6

A_WOUND = 0.1
A_POINT_OF_PENALTY = 0.006
A_LOST_GO = 0.3
HELPLESSNESS = 0.4
A_FALL = 0.04
A_DOSE = 0.2
# To leave someone with nothing that can hurt, for good. It counts for more than the hit, since it spares the attacker.
DISARMED = 1.1
A_HOLD = 0.1
# How much of a choke's chance counts for the hold that it needs.
CHOKE_TO_COME = 0.6


def fitness(fight: Fight, fighter: Fighter) -> int:
    """What all that has happened to a fighter does to their attacks and defenses."""
    total = blindness(fighter).value if fighter.status.conditions else 0
    for each in ailments(fight, fighter, "som"):
        total += each.value
    return total


def chance_to_fail(test: Test) -> float:
    return min(0.99, max(0.01, 1 - test.needed / 100))


def plight(before: Fight, after: Fight) -> float:
    """How far toward being out the target has been brought, by anything but damage."""
    was, now = before[TARGET], after[TARGET]
    if now.out or now.has(*HELPLESS):
        return 1 if now.out else HELPLESSNESS
    worth = A_POINT_OF_PENALTY * (fitness(before, was) - fitness(after, now))
    # To be harder for them to hit is as good as a penalty of theirs.
    worth -= A_POINT_OF_PENALTY * sum(each.value for each in shields(now, after[ATTACKER]))
    if now.has(Condition.PRONE):
        worth += A_FALL
    worth += A_DOSE * sum(bool(each.damage or each.check) for each in now.status.lasting)
    if TARGET in after.holds and TARGET not in before.holds:
        choke = chance_to_fail(check(before, was, "som", Purpose.RESIST))
        return worth + (A_HOLD + CHOKE_TO_COME * choke if was.stats.biomorph else 0)
    return worth + (A_LOST_GO if now.has(Condition.GRAPPLED, Condition.DAZED) else 0)


class Blow:
    """The damage that one outcome deals to one target."""

    def __init__(self, fight: Fight, target: Fighter, damage: Damage | None, payload: int) -> None:
        try:
            rolled = totals(damage.parts, fight.settings) if damage else {0: 1}
        except TooLarge:
            rolled = {static_total(damage.parts if damage else ()): 1}
        dealt, out_of = worked(rolled, arithmetic(damage, target) if damage else ()), sum(rolled.values())
        faints = chance_to_fail(check(fight, target, "som", Purpose.WOUND))
        self.durability, self.through, self.drops = target.stats.durability, 0.0, 0.0
        # For each blow that gets through: its size, what its wounds are worth, and the chance of it with no drop.
        self.blows, self.wounds, self.chances = list[int](), list[float](), list[float]()
        for blow, ways in zip(dealt, rolled.values(), strict=True):
            if blow:
                wounds, chance = wounds_from(target, blow + payload), ways / out_of
                drops = 1 if wounds and target.sheet.mook else faints if wounds > 1 else 0
                self.through, self.drops = self.through + chance, self.drops + chance * drops
                self.blows.append(blow + payload)
                self.wounds.append(A_WOUND * wounds)
                self.chances.append(chance - chance * drops)
        self.worths: dict[int, float] = {}

    def worth(self, parts_left: int) -> float:
        """A blow counts for its share of the Durability that is left and for its wounds, up to 1 in all."""
        if parts_left not in self.worths:
            left, blows, wounds = max(1, self.durability * (parts_left - 0.25) / PARTS), self.blows, self.wounds
            # The blows are in order, so those that count for all of it come last.
            some = bisect(range(len(blows)), 1.0, key=lambda at: blows[at] / left + wounds[at])
            lesser = self.chances[:some]
            partly = sum(map(mul, lesser, blows)) / left + sum(map(mul, lesser, wounds))
            self.worths[parts_left] = self.drops + partly + sum(self.chances[some:])
        return self.worths[parts_left]


@lru_cache(1024)
def blow_on(foe: StandIn, place: Fight, damage: Damage | None, payload: int) -> Blow:
    return Blow(place, foe.target, damage, payload)


def bite(fighter: Fighter, victim: StandIn, place: Fight) -> float:
    """What a hit with the best of their ready melee weapons is worth."""
    return max(blow_on(victim, place, melee_damage(fighter, each), 0).worth(PARTS) for each in fighter.ready_weapons)


def disarming(own: StandIn, place: Fight, was: Fighter, now: Fighter) -> float:
    """It counts on their leaving the weapon where it falls."""
    if len(now.status.dropped) == len(was.status.dropped) or not (before := bite(was, own, place)):
        return 0
    return DISARMED * (1 - bite(now, own, place) / before)


@lru_cache(1024)
def rider(own: StandIn, foe: StandIn, place: Fight, hold: int | None, bare: Outcome, through: bool) -> float:
    """What an outcome does besides its damage, from landing it in every way with none."""
    fight, explorer = own.against(foe, place, hold), Explorer(Step(do="attack"))
    impact = Impact((Scaled(0, Scaling.FIXED),), through, through and bare.trigger is not False)
    ways = explorer.branches(explorer.scene(fight, TARGET), partial(bare.land, impact=impact))
    worths = (
        float(chance) * (plight(fight, scene.fight) + disarming(own, place, foe.target, scene[TARGET]))
        for chance, scene, _ in ways
    )
    return min(1, sum(worths))
