"""The options that `play/options.py` lists for a fighter, weighed by their exact odds and ranked by a goal."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, cmp_to_key
from itertools import islice
from typing import Any, NamedTuple

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.melee.attack import Attack
from pyengine.actions.ranged.shoot import NO_COVER, Shoot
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
from pyengine.rules.hands import short_of_hands
from pyengine.rules.plan import Plan
from pyengine.rules.ranges import POINT_BLANK_METERS
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.status import Status

ADVISED = ("attack", "grapple", "hold", "shoot", "blast")
# How many weapons have their best combination listed.
MOST_BEST_MIXES = 3
# How many weapons of one kind, melee or ranged, are listed where both kinds share the list.
MOST_BRIEFLY_LISTED = 4


@dataclass(frozen=True)
class WeighedStep:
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


def by_goal(goal: str) -> Callable[[Estimate | WeighedStep], Any]:
    """A key to sort by. It asks for no figure that the order does not depend on."""

    def compare(one: Any, other: Any) -> int:
        for name in GOALS[goal]:
            theirs = other.figure(name)
            if (mine := one.figure(name, theirs)) != theirs:
                return 1 if mine > theirs else -1
        return 0

    return cmp_to_key(compare)


def weighed(fight: Fight, steps: Iterable[Json], memo: dict[Hashable, Any] | None = None) -> Iterator[WeighedStep]:
    """The steps that the rules allow, with their odds."""
    for data in steps:
        step = read_step(data)
        assert isinstance(step, Contested)
        try:
            yield WeighedStep(data, chances(fight, step, memo)[0])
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


def simplest(search: Search, found: Estimate, simpler: Iterable[Json], goal: str) -> Estimate:
    """The first of the simpler steps that is just as good, if any is."""
    rank = by_goal(goal)
    return next((each for each in search.weigh(simpler) if rank(each) >= rank(found)), found)


def melee_candidates(search: Search, declared: Json, goal: str, *, briefly: bool) -> list[Json]:
    """The best combinations and, to compare them with, each weapon plain, single tactics on the best, and a grapple."""
    fight, rank = search.fight, by_goal(goal)
    fighter, kept = fight[declared["by"]], options.circumstances(declared)
    by_weapon = []
    for weapon, keys in options.with_each_weapon(fighter, kept).items():
        attacks = list(search.weigh(options.plain_attacks(fighter, weapon, keys)))
        if mixes := list(search.weigh(options.combinations(fight, weapon, keys, gently=goal == "alive"))):
            by_weapon.append(tried(mixes, attacks, goal))
    listed = sorted(by_weapon, key=lambda each: rank(each.best), reverse=True)
    listed = listed[: MOST_BRIEFLY_LISTED if briefly else options.MOST_WEAPONS_LISTED]
    best = [weapon.best for weapon in listed[:1]] + [weapon.best_without_a_point for weapon in listed[:MOST_BEST_MIXES]]
    plain = [each for weapon in listed for each in weapon.plain]
    tactics = options.MAIN_TACTICS if briefly else options.TACTICS
    return [
        *(each.step for each in plain),
        *(options.variations(fight, max(plain, key=rank).step, tactics) if plain else ()),
        *islice(options.plain_grapples(fighter, kept), 1 if briefly else None),
        *(simplest(search, each, options.eased(each.step), goal).step for each in best),
    ]


def going_in(search: Search, declared: Json, goal: str) -> list[Json]:
    """For someone who is set to shoot: the best plain blow, a grapple, and the best that they could do up close."""
    fight, closing = search.fight, options.within_a_move(declared)
    if closing is None:
        return []
    fighter, kept = fight[declared["by"]], options.circumstances(declared) | closing
    # As the attack form would start it.
    kept |= {"one_handed": True} if short_of_hands(fighter) else {}
    weapons = options.with_each_weapon(fighter, kept).items()
    attacks = search.weigh(step for weapon, keys in weapons for step in options.plain_attacks(fighter, weapon, keys))
    found = [each.step for each in sorted(attacks, key=by_goal(goal), reverse=True)[:1]]
    found += islice(options.plain_grapples(fighter, kept), 1)
    every = (step for each in weapons for step in options.combinations(fight, *each, gently=goal == "alive"))
    if mixes := list(search.weigh(step for step in every if options.has_a_run_up(declared) or "charging" not in step)):
        for best in tried(mixes, [], goal)[:2]:
            found.append(simplest(search, best, (step | closing for step in options.eased(best.step)), goal).step)
    return found


def tried_gun(search: Search, ways: list[Estimate], goal: str) -> Tried:
    """Of the ways to fire that roll the same dice, only the surest is tried with each called shot."""
    by_dice: dict[Hashable, list[Estimate]] = {}
    for way in ways:
        by_dice.setdefault(way.attempt.plan.damage, []).append(way)
    shot = ways[0].step
    calls = (
        options.called_shots(search.fight[shot["targets"][0]], gently=goal == "alive") if shot["do"] == "shoot" else []
    )
    surest = [max(alike, key=lambda each: each.acting.needed if each.acting else 0) for alike in by_dice.values()]
    found = tried([*ways, *search.weigh(way.step | call for call in calls for way in surest)], ways, goal)

    def eased(best: Estimate) -> Estimate:
        call = options.picked(best.step, "called_shot", "second_superior", "head", "spend")
        alike = by_dice.get(best.attempt.plan.damage, []) if "called_shot" in call else []
        return simplest(search, best, (way.step | call for way in alike), goal)

    return Tried(eased(found.best), eased(found.best_without_a_point), ways)


def ranged_candidates(search: Search, declared: Json, goal: str) -> list[Json]:
    """The best guns at their best and plain, and each way of firing the declared gun, or else the best one."""
    every = (
        list(search.weigh(options.ways_to_fire(search.fight, shot)))
        for shot in options.with_each_gun(search.fight, declared)
    )
    by_gun, rank = [tried_gun(search, ways, goal) for ways in every if ways], by_goal(goal)
    ranked = sorted(by_gun, key=lambda each: rank(each.best), reverse=True)
    # A grenade that can do nothing towards the goal, such as smoke, would only be clutter.
    ranked = [each for each in ranked if each.best.step["do"] == "shoot" or each.best.figure(goal)]
    own = by_gun[:1] if declared["do"] in RANGED else []
    shown = [each for each in (*own, *ranked) if each.best.step["do"] == "shoot"][:1]
    found = [
        *(each for gun in shown for each in gun.plain),
        *(gun.plain[0] for gun in (*own, *ranked[: MOST_BEST_MIXES * len(own)])),
        *(gun.best_without_a_point for gun in (*own, *ranked[: MOST_BRIEFLY_LISTED if own else MOST_BEST_MIXES])),
        *(gun.best for gun in (*own, *ranked[:1])),
    ]
    return [each.step for each in found]


def candidates(search: Search, declared: Json, goal: str) -> Iterable[Json]:
    """The kind of attack that was declared is gone into, and the other kind is shown at its best."""
    if declared["do"] == "hold":
        return options.hold_moves(declared)
    shots = ranged_candidates(search, declared, goal)
    if declared["do"] in RANGED:
        blows = going_in(search, declared, goal)
    else:
        blows = melee_candidates(search, declared, goal, briefly=bool(shots))
    found = [*shots, *blows, options.as_declared(search.fight, declared)]
    return [step for place, step in enumerate(found) if step not in found[:place]]


def best_options(fight: Fight, declared: Json, goal: str) -> list[WeighedStep]:
    """The declared step and about twenty others, best first. Of equals, the simpler comes first."""
    search = Search(fight)
    ranked = sorted(weighed(fight, candidates(search, declared, goal), search.memo), key=by_goal(goal), reverse=True)
    return [but(each, step=options.with_everyone(each.step, declared)) for each in ranked]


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

    def after(self, option: WeighedStep) -> Fraction:
        odds, step = option.chances, option.step
        meters = step.get("meters") if step["do"] in RANGED else POINT_BLANK_METERS
        engaged = step["do"] not in RANGED or bool(step.get("in_melee") and not options.has_a_run_up(step))
        total = Fraction(0)
        for share, ending in zip(odds.shares, odds.endings, strict=True):
            if not cannot_act(ending.fight, ending.fight[odds.target]):
                total += self.chance(ending.fight, odds.by, odds.target, meters, engaged) * share
        return total / odds.out_of

    def chance(self, fight: Fight, by: str, name: str, meters: float | None, engaged: bool) -> Fraction:
        # They stand up first. The rest that is cleared differs from ending to ending, and changes no target number.
        target = fight[name].losing(Condition.PRONE).but(damage=0)
        attacker = but(fight[by].status, spent=Status.spent, this_turn=Status.this_turn, ranged=(), sights=None)
        key = target.status, attacker, meters, engaged
        if (chance := self.known.get(key)) is None:
            chance = self.known[key] = hit_back(fight.with_fighter(target), target, by, meters, engaged)
        return chance


def hit_back(fight: Fight, fighter: Fighter, foe: str, meters: float | None, engaged: bool) -> Fraction:
    """With a plain shot if that is the fighter's way and they can, and else a blow, or a charge from further off."""
    answers: list[Contested] = []
    usual = usual_means(fight, fighter).keys if fighter.status.ranged else {}
    if usual.get("do") == "shoot":
        # There is no cover between two who are trading blows.
        up_close: Json = {"in_melee": True, "cover": NO_COVER, "from_cover": False} if engaged else {}
        answers.append(Shoot(**usual, **up_close, by=fighter.name, targets=(foe,), meters=meters))
    if (closing := options.within_a_move({"meters": meters})) is not None:
        weapon = arms.usual_weapon(fighter)
        answers.append(Attack(do="attack", by=fighter.name, targets=(foe,), weapon=weapon, **closing))
    for step in answers:
        with suppress(Forbidden):
            return hit_chance(fight, step, step.plans(fight)[0])
    return Fraction(0)
