"""The options that `candidates` lists for a fighter, weighed by their exact odds and ranked by a goal."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, cmp_to_key
from itertools import islice
from typing import Any, NamedTuple

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.advice import candidates
from pyengine.advice.search import Estimate, Search, is_fatal, is_taken_alive
from pyengine.errors import Forbidden
from pyengine.odds.chances import Chances, chances
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import RANGED
from pyengine.play.matchup import STRIKING, at_its_mark
from pyengine.rules.situation import Approach
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight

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
        """One figure by name, exactly. `at_least` is ignored: it lets this stand in for an `Estimate`."""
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
    fight, rank, matches = search.fight, by_goal(goal), candidates.with_each_weapon(search.fight, declared)
    match = next(iter(matches.values()))

    def has_room(step: Json) -> bool:
        # Without a map, to declare a blow is the GM's word that the foe is in reach. Only a charge can be ruled out.
        return (
            match.reaches(step) if match.is_mapped else "charging" not in step or match.approach is not Approach.AT_HAND
        )

    if match.is_mapped and match.approach is Approach.TOO_FAR:
        return []
    closing = match.closing_in if match.is_mapped else {}
    by_weapon, steps = [], {weapon: each.choosing(closing) for weapon, each in matches.items()}
    for weapon, step in steps.items():
        attacks = list(search.weigh(candidates.plain_attacks(match.attacker, weapon, step)))
        every = candidates.combinations(fight, weapon, step, gently=goal == "alive")
        if mixes := list(search.weigh(filter(has_room, every))):
            by_weapon.append(tried(mixes, attacks, goal))
    listed = sorted(by_weapon, key=lambda each: rank(each.best), reverse=True)
    listed = listed[: MOST_BRIEFLY_LISTED if briefly else candidates.MOST_WEAPONS_LISTED]
    best = [weapon.best for weapon in listed[:1]] + [weapon.best_without_a_point for weapon in listed[:MOST_BEST_MIXES]]
    plain = [each for weapon in listed for each in weapon.plain]
    tactics = candidates.MAIN_TACTICS if briefly else STRIKING
    return [
        *(each.step for each in plain),
        *filter(has_room, candidates.variations(fight, max(plain, key=rank).step, tactics) if plain else ()),
        *islice(candidates.plain_grapples(steps), 1 if briefly else None),
        *(simplest(search, each, filter(has_room, candidates.eased(each.step)), goal).step for each in best),
    ]


def going_in(search: Search, declared: Json, goal: str, spelled_out: Json) -> list[Json]:
    """For someone who is set to shoot: the best plain blow, a grapple, and the best that they could do up close."""
    fight, matches = search.fight, candidates.with_each_weapon(search.fight, declared)
    match = next(iter(matches.values()))
    if match.approach is Approach.TOO_FAR:
        return []
    steps = {weapon: each.choosing(match.closing_in | spelled_out) for weapon, each in matches.items()}
    attacks = search.weigh(step for each in steps.items() for step in candidates.plain_attacks(match.attacker, *each))
    found = [each.step for each in sorted(attacks, key=by_goal(goal), reverse=True)[:1]]
    found += islice(candidates.plain_grapples(steps), 1)
    every = (step for each in steps.items() for step in candidates.combinations(fight, *each, gently=goal == "alive"))
    if mixes := list(search.weigh(filter(match.reaches, every))):
        for best in tried(mixes, [], goal)[:2]:
            found.append(simplest(search, best, filter(match.reaches, candidates.eased(best.step)), goal).step)
    return found


def tried_gun(search: Search, ways: list[Estimate], goal: str) -> Tried:
    """Of the ways to fire that roll the same dice, only the surest is tried with each called shot."""
    by_dice: dict[Hashable, list[Estimate]] = {}
    for way in ways:
        by_dice.setdefault(way.attempt.plan.damage, []).append(way)
    shot = ways[0].step
    calls = (
        candidates.called_shots(search.fight[shot["targets"][0]], gently=goal == "alive")
        if shot["do"] == "shoot"
        else []
    )
    surest = [max(alike, key=lambda each: each.acting.needed if each.acting else 0) for alike in by_dice.values()]
    found = tried([*ways, *search.weigh(way.step | call for call in calls for way in surest)], ways, goal)

    def eased(best: Estimate) -> Estimate:
        call = candidates.picked(best.step, "called_shot", "second_superior", "head", "spend")
        alike = by_dice.get(best.attempt.plan.damage, []) if "called_shot" in call else []
        return simplest(search, best, (way.step | call for way in alike), goal)

    return Tried(eased(found.best), eased(found.best_without_a_point), ways)


def ranged_candidates(search: Search, declared: Json, goal: str, spelled_out: Json) -> list[Json]:
    """The best guns at their best and plain, and each way of firing the declared gun, or else the best one."""
    every = (
        list(search.weigh(candidates.ways_to_fire(search.fight, shot)))
        for shot in candidates.with_each_gun(search.fight, declared, spelled_out)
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


def shortlist(search: Search, declared: Json, goal: str, spelled_out: Json) -> Iterable[Json]:
    """The kind of attack that was declared is gone into, and the other kind is shown at its best."""
    if declared["do"] == "hold":
        return candidates.hold_moves(declared)
    shots = ranged_candidates(search, declared, goal, spelled_out)
    if declared["do"] in RANGED:
        blows = going_in(search, declared, goal, spelled_out)
    else:
        blows = melee_candidates(search, declared, goal, briefly=bool(shots))
    found = [*shots, *blows, *candidates.as_declared(search.fight, declared)]
    return [step for place, step in enumerate(found) if step not in found[:place]]


def best_options(fight: Fight, declared: Json, goal: str, spelled_out: Json | None = None) -> list[WeighedStep]:
    """The declared step and about twenty others, best first. Of equals, the simpler comes first.

    `spelled_out` is added to each option of the other kind: to a shot in place of a blow, or a blow in place of a shot.
    """
    search = Search(fight)
    steps = shortlist(search, aimed := candidates.with_a_target(fight, declared), goal, spelled_out or {})
    ranked = sorted(weighed(fight, steps, search.memo), key=by_goal(goal), reverse=True)
    whole = (candidates.with_everyone(each.step, aimed) for each in ranked)
    # A blast that named its targets keeps to them.
    made = whole if declared["do"] == "blast" and aimed is declared else (at_its_mark(fight, each) for each in whole)
    walls = candidates.picked(declared, "spared")
    return [but(each, step=it | walls if "mark" in it else it) for each, it in zip(ranked, made, strict=True)]
