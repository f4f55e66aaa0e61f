"""The options that `play/options.py` lists for a fighter, weighed by their exact odds and ranked by a goal."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, cmp_to_key
from itertools import islice
from typing import Any, NamedTuple

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.melee.attack import Attack
from pyengine.actions.ranged.shoot import Shoot
from pyengine.actions.step import cannot_act
from pyengine.errors import Forbidden
from pyengine.odds.branches import Explorer
from pyengine.odds.chances import Chances, chances
from pyengine.odds.endings import results
from pyengine.odds.search import Estimate, Search, is_fatal, is_taken_alive
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play import options
from pyengine.play.arsenal import usual_means
from pyengine.play.moves import RANGED
from pyengine.rules import arms
from pyengine.rules.plan import Plan
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import Status

ADVISED = ("attack", "grapple", "hold", "shoot", "blast")
# How many weapons have their best combination listed.
MOST_BEST_MIXES = 3


@dataclass(frozen=True)
class Option:
    step: Json
    chances: Chances

    @cached_property
    def fatal(self) -> Fraction:
        return self.chances.of(lambda ending: is_fatal(ending.fight, self.chances.target))

    @cached_property
    def alive(self) -> Fraction:
        by, target, grappling = self.chances.by, self.chances.target, self.step["do"] == "grapple"
        return self.chances.of(lambda ending: is_taken_alive(ending.fight, by, target, grappling))

    def figure(self, name: str, at_least: object = None) -> Fraction:
        """As an `Estimate` gives it, but exact."""
        found: Fraction = getattr(self, name)
        return found

    @property
    def hit(self) -> Fraction:
        return self.chances.hit

    @property
    def down(self) -> Fraction:
        return self.chances.down

    @property
    def damage(self) -> Fraction:
        return self.chances.mean_damage

    @property
    def prone(self) -> Fraction:
        return self.chances.ends(Condition.PRONE)

    @property
    def spared(self) -> Fraction:
        return 1 - self.fatal


# What each goal ranks by. Later figures break ties.
GOALS = {
    "down": ("down", "damage", "prone", "hit"),
    "damage": ("damage", "down", "prone", "hit"),
    "alive": ("alive", "spared", "prone", "hit"),
}


def by_goal(goal: str) -> Callable[[Estimate | Option], Any]:
    """A key to sort by. It asks for no figure that the order does not depend on."""

    def compare(one: Any, other: Any) -> int:
        for name in GOALS[goal]:
            theirs = other.figure(name)
            if (mine := one.figure(name, theirs)) != theirs:
                return 1 if mine > theirs else -1
        return 0

    return cmp_to_key(compare)


def weighed(fight: Fight, steps: Iterable[Json], memo: dict[Hashable, Any] | None = None) -> Iterator[Option]:
    """The steps that the rules allow, with their odds."""
    for data in steps:
        step = read_step(data)
        assert isinstance(step, Contested)
        try:
            yield Option(data, chances(fight, step, memo)[0])
        except Forbidden:
            continue


class Tried(NamedTuple):
    """What the search found for one weapon."""

    best: Estimate
    best_without_a_point: Estimate
    plain: list[Estimate]


def tried(mixes: list[Estimate], plain: list[Estimate], goal: str) -> Tried:
    rank = by_goal(goal)
    free = max(mixes, key=rank)
    # Most give up early against the best so far, so that goes first.
    return Tried(max([free, *filter(None, (each.with_a_point() for each in mixes))], key=rank), free, plain)


def melee_candidates(search: Search, declared: Json, goal: str) -> list[Json]:
    """The best combinations and, to compare them with, each weapon plain, single tactics on the best, and a grapple."""
    fight, rank, closing = search.fight, by_goal(goal), options.within_a_move(declared)
    if closing is None:
        return []
    fighter, kept = fight[declared["by"]], options.circumstances(declared) | closing

    def simplest(found: Estimate) -> Estimate:
        eased = search.weigh(step | closing for step in options.eased(found.step))
        return next((each for each in eased if rank(each) >= rank(found)), found)

    by_weapon = []
    for weapon, keys in options.with_each_weapon(fighter, kept).items():
        attacks = list(search.weigh(options.plain_attacks(fighter, weapon, keys)))
        if mixes := list(search.weigh(options.combinations(fight, weapon, keys, gently=goal == "alive"))):
            by_weapon.append(tried(mixes, attacks, goal))
    listed = sorted(by_weapon, key=lambda each: rank(each.best), reverse=True)[: options.MOST_WEAPONS_LISTED]
    best = [weapon.best for weapon in listed[:1]] + [weapon.best_without_a_point for weapon in listed[:MOST_BEST_MIXES]]
    plain = [each for weapon in listed for each in weapon.plain]
    if declared["do"] in RANGED:
        # Someone who is set to shoot needs only to know what going in would do.
        plain, best = sorted(plain, key=rank)[-1:], best[:2]
    singles = options.variations(fight, max(plain, key=rank).step) if plain and declared["do"] not in RANGED else ()
    return [
        *(each.step for each in plain),
        *singles,
        *islice(options.plain_grapples(fighter, kept), 1 if declared["do"] in RANGED else None),
        *(simplest(each).step for each in best),
    ]


def ranged_candidates(search: Search, declared: Json, goal: str) -> list[Json]:
    """Each gun at its best, and each way of firing the declared gun, or else the best one."""
    by_gun, rank = [], by_goal(goal)
    for shot in options.with_each_gun(search.fight, declared):
        if ways := list(search.weigh(options.ways_to_fire(search.fight, shot, gently=goal == "alive"))):
            by_gun.append(tried(ways, [each for each in ways if "called_shot" not in each.step], goal))
    ranked = sorted(by_gun, key=lambda each: rank(each.best), reverse=True)
    shown = (by_gun if declared["do"] in RANGED else ranked)[:1]
    found = [
        *(each for gun in by_gun for each in gun.plain[: None if gun in shown else 1]),
        *(gun.best_without_a_point for gun in ranked),
        *(gun.best for gun in (*shown, *ranked[:1])),
    ]
    return [each.step for each in found]


def best_options(fight: Fight, declared: Json, goal: str) -> list[Option]:
    """About twenty candidates in place of the declared step, best first. Of equals, the simpler comes first."""
    search = Search(fight)
    if declared["do"] == "hold":
        candidates = list(options.hold_moves(declared))
    else:
        found = [*ranged_candidates(search, declared, goal), *melee_candidates(search, declared, goal)]
        candidates = [step for place, step in enumerate(found) if step not in found[:place]]
    return sorted(weighed(fight, candidates, search.memo), key=by_goal(goal), reverse=True)


def defenses(fight: Fight, step: Contested, plan: Plan) -> dict[str, Fraction]:
    """The chance of being hit under each defense that is open to the plan's target, the safest first."""
    found = {way: hit_chance(fight, step, but(plan, resisting=test)) for way, test in plan.defenses.items()}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def hit_chance(fight: Fight, step: Contested, plan: Plan) -> Fraction:
    explorer = Explorer(step)
    by_result = results(explorer, explorer.scene(fight, plan.target), plan)
    return Fraction(sum(ways for result, ways in by_result.items() if result.won), sum(by_result.values()))


class Riposte:
    """The chance that the target's plain attack then hits back, given what an option may have done to them."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Fraction] = {}

    def after(self, option: Option) -> Fraction:
        by, name = option.chances.by, option.chances.target
        able = (each for each in option.chances.endings if not cannot_act(each.fight, each.fight[name]))
        meters = option.step.get("meters")
        return sum((each.chance * self.chance(each.fight, by, name, meters) for each in able), Fraction(0))

    def chance(self, fight: Fight, by: str, name: str, meters: float | None) -> Fraction:
        # They stand up first. The rest that is cleared differs from ending to ending, and changes no target number.
        target = fight[name].losing(Condition.PRONE).but(damage=0)
        attacker = but(fight[by].status, spent=Status.spent, this_turn=Status.this_turn, ranged=(), sights=None)
        key = target.status, attacker, meters
        if key not in self.known:
            upright = fight.with_fighter(target)
            step = answer(upright, target, by, meters)
            try:
                self.known[key] = hit_chance(upright, step, step.plans(upright)[0]) if step else Fraction(0)
            except Forbidden:
                self.known[key] = Fraction(0)
        return self.known[key]


def answer(fight: Fight, fighter: Fighter, foe: str, meters: float | None) -> Contested | None:
    """A plain shot if that is the fighter's way, and else a plain blow, or a charge from further off."""
    usual = usual_means(fight, fighter).keys if fighter.status.ranged else {}
    if usual.get("do") == "shoot":
        return Shoot(**usual, by=fighter.name, targets=(foe,), meters=meters)
    closing = options.within_a_move({"meters": meters})
    blow = Attack(do="attack", by=fighter.name, targets=(foe,), weapon=arms.usual_weapon(fighter))
    return None if closing is None else but(blow, **closing)
