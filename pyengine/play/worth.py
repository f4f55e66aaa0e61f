"""What each way of attacking a foe is worth, as a share of taking them out. All that picks a weapon goes by this.

The matchup gives the target numbers, and the rules give the damage past armor and what else a hit does. They are asked
once for each pair of stand-ins. Wounds and the like then only shift the target numbers, which is quick to work out.
The weights here are judgment, held to account by tests/benchmark/tactics.py.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import mul

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.melee.swing import cannot_electrify
from pyengine.book.guns import MODES, Gun
from pyengine.book.power_table import POWERS, Moment
from pyengine.book.weapons import UNARMED, Weapon
from pyengine.errors import InputError
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import without_dice
from pyengine.odds.spread import contests
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import Means, melee_means, ranged_means
from pyengine.play.hits import PARTS, Blow, blow_on, rider
from pyengine.play.matchup import FIRING, STRIKING, matchup
from pyengine.play.stand_ins import ATTACKER, TARGET, StandIn
from pyengine.rules import guns, psi
from pyengine.rules.blasts import Explosion
from pyengine.rules.damage import static_total
from pyengine.rules.outcomes import Outcome
from pyengine.rules.ranges import CLOSE_METERS
from pyengine.rules.rolling import UNOPPOSED, Contest
from pyengine.runtime.checks import Roll, Test
from pyengine.runtime.purposes import Purpose
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.pending import Explosive
from pyengine.state.settings import Settings

# A win with no superior, with one, with two, and a critical.
WINS = (
    *(Contest(Roll(0, True, False, superiors), True, superiors) for superiors in range(3)),
    Contest(Roll(0, True, True), True, 2),
)
MOST_WEAPONS_WEIGHED = 8
# Only so many of the best are tried with every option, and only if they are worth half as much as the very best.
MOST_WEAPONS_VARIED = 2
# So many of the best blows are weighed again as a charge.
MOST_CHARGES_WEIGHED = 2

DISARMS = (
    STRIKING["disarm"] | STRIKING["aggressive-hit"] | {"second_superior": "harder"},
    STRIKING["disarm"] | STRIKING["aggressive-damage"] | {"second_superior": "damage"},
)

# What is kept of all but the damage against someone who is helpless already, since only that or a choke ends it.
ONCE_HELPLESS = 0.2
# What a blast that is dodged or scatters is worth, as a share of one that hits.
A_NEAR_MISS = 0.3
# What is kept of an attack's worth, for the defense that it gives up, and for being unable to see.
WHEN_AGGRESSIVE = 0.92
WHEN_UNSEEN = 0.7
# What a whole magazine costs, in attacks.
A_MAGAZINE = 0.6


@lru_cache(4096)
def chances_of_wins(attack: tuple[int, bool], defense: tuple[int, bool] | None) -> list[float]:
    def test(needed: int, defaulting: bool) -> Test:
        return Test("", Purpose.ATTACK, "", "", needed, defaulting=defaulting)

    results, found = contests(test(*attack), defense and test(*defense), Settings()), [0.0] * len(WINS)
    for result, ways in results.items():
        if result.won:
            found[-1 if result.critical else result.superiors] += ways / sum(results.values())
    return found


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
    explosive: Explosive | None = None
    # Whether it needs a quick action as well, whether it needs a pool point, and whether it is a try for a hold.
    takes_time: bool = field(init=False)
    takes_point: bool = field(init=False)
    grabs: bool = field(init=False)
    worths_of_wins: dict[tuple[float, int], list[float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.takes_time = bool(self.choices.get("quick_aim") or (self.means and self.means.stowed))
        self.takes_point = any(POWERS[name][0].cost for name in self.choices.get("powers", ()))
        self.grabs = self.means is not None and self.means.keys["do"] == "grapple"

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
        if self.explosive:
            total += A_NEAR_MISS * (1 - sum(chances)) * worths[0]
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
        explosive = plan.basis.explosive if isinstance(plan.basis, Explosion) else None
        if not means or not isinstance(gun := means.arm, Gun):
            return AppraisedAttack(means, choices, attack, defense, wins, kept, explosive=explosive)
        rounds = MODES[choices.get("mode") or gun.modes[0]].rounds
        kept /= 1 + A_MAGAZINE * rounds / gun.capacity if gun.capacity else 1
        place = guns.find(self.own.attacker, means.keys["weapon"]).place
        return AppraisedAttack(
            means, choices, attack, defense, wins, kept, place, rounds, gun.modes == ("ss",), explosive
        )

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
            for choices in variations(self.own.attacker, each.means, each.choices, self.foe.target)
        )
        return [*found, *filter(None, more)]

    def shots(self) -> list[AppraisedAttack]:
        return self.with_each([each for each in ranged_means(self.own.attacker) if each.keys["do"] == "shoot"])

    def as_charges(self, blows: Iterable[AppraisedAttack]) -> list[AppraisedAttack]:
        best = sorted(blows, key=lambda each: -each.worth())[:MOST_CHARGES_WEIGHED]
        return [
            found for each in best if each.means and (found := self.of(each.means, each.choices | STRIKING["charge"]))
        ]

    def disarms(self, blows: Iterable[AppraisedAttack]) -> list[AppraisedAttack]:
        """With the best of these blows."""
        best = max((each for each in blows if not each.grabs), key=AppraisedAttack.worth, default=None)
        tried = (self.of(best.means, best.choices | way) for way in DISARMS if best and best.means)
        return list(filter(None, tried))

    def powers(self) -> list[AppraisedAttack]:
        """Those that take the fighter's action. The others turn on what only the GM can judge."""
        own = self.own.attacker.stats.powers.get(Moment.ACTION, ())
        uses = ({"do": "power", "power": name} for name in {each.id: None for each in own if each.cost == "complex"})
        return [
            found for use in uses if (found := self.of_step(use | {"by": ATTACKER, "targets": [TARGET]}, None, use))
        ]

    def sleights(self) -> list[AppraisedAttack]:
        """The harmful ones, at close range."""
        uses = ({"do": "sleight", "sleight": each.id} for each in psi.usable(self.own.attacker) if each.harms)
        aim = {"by": ATTACKER, "targets": [TARGET], "meters": CLOSE_METERS}
        return [found for use in uses if (found := self.of_step(use | aim, None, use))]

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


def option_powers(fighter: Fighter, means: Means, *, paid: bool) -> list[str]:
    """Those that add dice, a trait or Reach to an attack with this weapon."""
    traits = (*means.arm.traits, *(() if means.is_ranged else ("melee",)))
    own = fighter.stats.powers.get(Moment.OPTION, ())
    return [each.id for each in own if each.needs in traits and each.does != "waive" and bool(each.cost) == paid]


def first_tries(fighter: Fighter, means: Means) -> Iterator[Json]:
    """The choices with which a weapon is usually at its best, by which it is compared with the others."""
    free = option_powers(fighter, means, paid=False)
    usual: Json = {"powers": free} if free else {}
    if not isinstance(means.arm, Weapon) or means.keys["do"] != "attack":
        yield usual
        return
    yield usual | STRIKING["aggressive-damage"]
    if "shock" not in means.arm.traits and not cannot_electrify(fighter, means.arm):
        yield usual | STRIKING["aggressive-damage"] | {"electrify": True}


def variations(fighter: Fighter, means: Means, choices: Json, target: Fighter) -> Iterator[Json]:
    for power in option_powers(fighter, means, paid=True):
        yield choices | {"powers": [*choices.get("powers", ()), power]}
    if isinstance(means.arm, Gun):
        modes = means.arm.modes
        yield from (choices | way for way in FIRING.values() if way and way.get("mode", modes[0]) in modes)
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
