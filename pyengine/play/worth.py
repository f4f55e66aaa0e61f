"""What each way of attacking a foe is worth, as a share of taking them out. All that picks a weapon goes by this.

The matchup gives the target numbers, and the rules give the damage past armor and what else a hit does. They are asked
once for each pair of stand-ins. Wounds and the like then only shift the target numbers, which is quick to work out.
The weights here are judgment, held to account by tests/benchmark/tactics.py.
"""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from operator import mul

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.melee.swing import cannot_electrify
from pyengine.actions.step import Step
from pyengine.book.guns import MODES, Gun
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import InputError, TooLarge
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import without_dice, worked
from pyengine.odds.spread import contests, totals
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import Means, melee_means, ranged_means
from pyengine.play.matchup import FIRING, STRIKING, matchup
from pyengine.play.stand_ins import ATTACKER, TARGET, StandIn
from pyengine.rules import guns
from pyengine.rules.damage import Damage, arithmetic, static_total
from pyengine.rules.harm import wounds_from
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.rolling import UNOPPOSED, Contest
from pyengine.rules.target_numbers import ailments, blindness, check
from pyengine.runtime.checks import Roll, Test
from pyengine.runtime.events import Scaled, Scaling
from pyengine.runtime.purposes import Purpose
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.settings import Settings

# A win with no superior, with one, with two, and a critical.
WINS = (
    *(Contest(Roll(0, True, False, superiors), True, superiors) for superiors in range(3)),
    Contest(Roll(0, True, True), True, 2),
)
MOST_WEAPONS_WEIGHED = 8
# Only so many of the best are tried with every option, and only if they are worth half as much as the very best.
MOST_WEAPONS_VARIED = 2
# What is left of a fighter's Durability is counted in this many parts.
PARTS = 6

A_WOUND = 0.1
A_POINT_OF_PENALTY = 0.006
A_LOST_GO = 0.3
HELPLESSNESS = 0.4
# What is kept of all that against someone who is helpless already, since only damage or a choke ends the matter.
ONCE_HELPLESS = 0.2
A_FALL = 0.04
A_DOSE = 0.2
A_HOLD = 0.2
# How much of a choke's chance counts for the hold that it needs.
CHOKE_TO_COME = 0.6
# What is kept of an attack's worth, for the defense that it gives up, and for being unable to see.
WHEN_AGGRESSIVE = 0.92
WHEN_UNSEEN = 0.7
# What a whole magazine costs, in attacks.
A_MAGAZINE = 0.6


def fitness(fight: Fight, fighter: Fighter) -> int:
    """What all that has happened to a fighter does to their attacks and defenses."""
    total = blindness(fighter).value if fighter.status.conditions else 0
    for each in ailments(fight, fighter, "som"):
        total += each.value
    return total


def chance_to_fail(test: Test) -> float:
    return min(0.99, max(0.01, 1 - test.needed / 100))


@lru_cache(4096)
def chances_of_wins(attack: tuple[int, bool], defense: tuple[int, bool] | None) -> list[float]:
    def test(needed: int, defaulting: bool) -> Test:
        return Test("", Purpose.ATTACK, "", "", needed, defaulting=defaulting)

    results, found = contests(test(*attack), defense and test(*defense), Settings()), [0.0] * len(WINS)
    for result, ways in results.items():
        if result.won:
            found[-1 if result.critical else result.superiors] += ways / sum(results.values())
    return found


def plight(before: Fight, after: Fight, name: str) -> float:
    """How far toward being out the fighter has been brought, by anything but damage."""
    was, now = before[name], after[name]
    if now.out or now.has(*HELPLESS):
        return 1 if now.out else HELPLESSNESS
    worth = A_POINT_OF_PENALTY * (fitness(before, was) - fitness(after, now))
    if now.has(Condition.PRONE):
        worth += A_FALL
    worth += A_DOSE * sum(bool(each.damage or each.check) for each in now.status.lasting)
    if name in after.holds and name not in before.holds:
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


@lru_cache(1024)
def rider(own: StandIn, foe: StandIn, place: Fight, hold: int | None, bare: Outcome, through: bool) -> float:
    """What an outcome does besides its damage, from landing it in every way with none."""
    fight, explorer = own.against(foe, place, hold), Explorer(Step(do="attack"))
    impact = Impact((Scaled(0, Scaling.FIXED),), through, through and bare.trigger is not False)
    ways = explorer.branches(explorer.scene(fight, TARGET), partial(bare.land, impact=impact))
    return min(1, sum(float(chance) * plight(fight, scene.fight, TARGET) for chance, scene, _ in ways))


@dataclass(eq=False, slots=True)
class AppraisedAttack:
    # None for a move within a hold.
    means: Means | None
    choices: Json
    # The target number of each side, and whether they default.
    attack: tuple[int, bool] | None
    defense: tuple[int, bool] | None
    # For each kind of win: its damage, and the worth of all else that it does.
    wins: list[tuple[Blow, float]]
    kept: float
    # For a gun: its place in its owner's list, the rounds that this takes, and whether it fires only once a turn.
    gun: int | None = None
    rounds: int = 0
    once: bool = False
    # Whether it needs a quick action as well.
    takes_time: bool = field(init=False)
    worths_of_wins: dict[tuple[float, int], list[float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.takes_time = bool(self.choices.get("quick_aim") or (self.means and self.means.stowed))

    def worth(self, own: int = 0, theirs: int | None = 0, parts_left: int = PARTS) -> float:
        """With each side's target number shifted by so much. `theirs` is None if they cannot defend."""
        chances, share = [1.0], ONCE_HELPLESS if theirs is None and self.attack else 1
        if self.attack:
            defense = self.defense and (self.defense[0] + theirs, self.defense[1]) if theirs is not None else None
            chances = chances_of_wins((self.attack[0] + own, self.attack[1]), defense)
        if (worths := self.worths_of_wins.get((share, parts_left))) is None:
            worths = [share * rest + (1 - share * rest) * blow.worth(parts_left) for blow, rest in self.wins]
            self.worths_of_wins[share, parts_left] = worths
        total: float = sum(map(mul, chances, worths))
        return total * self.kept


class Appraisal:
    """Weighs one stand-in's attacks on another. `place` is a fight with nobody in it."""

    def __init__(self, own: StandIn, foe: StandIn, place: Fight, said: Json, hold: int | None = None) -> None:
        self.own, self.foe, self.place, self.hold = own, foe, place, hold
        self.fight = own.against(foe, place, hold)
        self.said = {"do": "shoot", "by": ATTACKER, "targets": [TARGET]} | said

    def win(self, outcome: Outcome) -> tuple[Blow, float]:
        payload = static_total(tuple(outcome.payloads(self.foe.target, fired=outcome.trigger is not False)))
        blow, bare = blow_on(self.foe, self.place, outcome.damage, payload), without_dice(outcome)
        return blow, rider(self.own, self.foe, self.place, self.hold, bare, blow.through > 0.5)

    def of_step(self, data: Json, means: Means | None, choices: Json) -> AppraisedAttack | None:
        """Weigh a step. Returns None if the rules forbid it."""
        step = read_step(data)
        assert isinstance(step, Contested)
        try:
            (plan,), scene = step.plans(self.fight), Explorer(step).scene(self.fight, TARGET)
            wins = [self.win(step.outcome(scene, plan, result)) for result in (WINS if plan.acting else [UNOPPOSED])]
        except InputError:
            return None
        attack, defense = ((test.needed, test.defaulting) if test else None for test in (plan.acting, plan.resisting))
        kept = (WHEN_AGGRESSIVE if "aggressive" in choices else 1) * (WHEN_UNSEEN if plan.unseen else 1)
        if not means or not isinstance(gun := means.arm, Gun):
            return AppraisedAttack(means, choices, attack, defense, wins, kept)
        rounds = MODES[choices.get("mode") or gun.modes[0]].rounds
        kept /= 1 + A_MAGAZINE * rounds / gun.capacity if gun.capacity else 1
        place = guns.find(self.own.attacker, means.keys["weapon"]).place
        return AppraisedAttack(means, choices, attack, defense, wins, kept, place, rounds, gun.modes == ("ss",))

    def of(self, means: Means, choices: Json) -> AppraisedAttack | None:
        """Weigh an attack. Returns None if the rules forbid it, or if the foe is out of its reach."""
        match = matchup(self.fight, self.fight[ATTACKER], means, self.foe.target, self.said)
        choices = choices | match.closing_in
        return self.of_step(match.choosing(choices), means, choices) if match.reaches(choices) else None

    def with_each(self, every: list[Means]) -> list[AppraisedAttack]:
        """Weigh each weapon as it is usually best used, and then the best weapons in every other way."""
        tried = (
            self.of(means, first)
            for means in every[:MOST_WEAPONS_WEIGHED]
            for first in first_tries(self.own.attacker, means)
        )
        found = sorted(filter(None, tried), key=lambda each: -each.worth())
        more = (
            self.of(each.means, choices)
            for each in found[:MOST_WEAPONS_VARIED]
            if each.means and 2 * each.worth() >= found[0].worth()
            for choices in variations(each.means, each.choices, self.foe.target)
        )
        return [*found, *filter(None, more)]

    def shots(self) -> list[AppraisedAttack]:
        return self.with_each(list(ranged_means(self.own.attacker)))

    def blows(self) -> list[AppraisedAttack]:
        fighter = self.own.attacker
        if self.hold is None:
            suited = (each for each in melee_means(fighter) if not each.stowed and helps_to_hold(each.arm))
            grip = next(suited, Means(UNARMED, {"weapon": "unarmed"}))
            holds = [
                self.of(Means(grip.arm, grip.keys | {"do": "grapple"}), {"aggressive": "hit", "deal_damage": True})
            ]
        else:
            moves = ({"do": "hold", "move": move} for move in ("choke", "damage"))
            holds = [self.of_step(move | {"by": ATTACKER}, None, move) for move in moves]
        return [*self.with_each(sorted(melee_means(fighter), key=lambda each: each.stowed)), *filter(None, holds)]


def first_tries(fighter: Fighter, means: Means) -> Iterator[Json]:
    """The choices with which a weapon is usually at its best, by which it is compared with the others."""
    if not isinstance(means.arm, Weapon) or means.keys["do"] != "attack":
        yield {}
        return
    yield STRIKING["aggressive-damage"]
    if "shock" not in means.arm.traits and not cannot_electrify(fighter, means.arm):
        yield STRIKING["aggressive-damage"] | {"electrify": True}


def variations(means: Means, choices: Json, target: Fighter) -> Iterator[Json]:
    if isinstance(means.arm, Gun):
        modes = means.arm.modes
        yield from (
            way for way in FIRING.values() if way and means.keys["do"] == "shoot" and way.get("mode", modes[0]) in modes
        )
        return
    yield choices | STRIKING["aggressive-hit"]
    if means.keys["do"] == "attack" and any(target.stats.armor.values()):
        yield choices | STRIKING["bypass-armor"]


def helps_to_hold(weapon: object) -> bool:
    """Whether a grapple with this weapon can differ from a bare-handed one, damage aside."""
    if not isinstance(weapon, Weapon):
        return False
    return (
        weapon.id == UNARMED.id or weapon.skill != UNARMED.skill or bool({"grapple", "grappling"} & set(weapon.traits))
    )
