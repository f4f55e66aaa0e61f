"""The options that `play/options.py` lists for a fighter, weighed by their exact odds and ranked by a goal."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from pyengine.actions import read_step
from pyengine.actions.contested import Contested
from pyengine.actions.melee.attack import Attack
from pyengine.actions.step import cannot_act
from pyengine.errors import Forbidden
from pyengine.odds.branches import Explorer
from pyengine.odds.chances import Chances, chances
from pyengine.odds.endings import Ending, results
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play import options
from pyengine.rules import arms
from pyengine.rules.plan import Plan
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight

ADVISED = ("attack", "grapple", "hold", "shoot")


@dataclass(frozen=True)
class Option:
    step: Json
    chances: Chances

    @property
    def fatal(self) -> Fraction:
        return self.chances.ends(Condition.DEAD, Condition.BLEEDING)

    @property
    def alive(self) -> Fraction:
        """The chance that the target is down, or newly held, and neither dead nor bleeding out."""

        def taken(ending: Ending) -> bool:
            target = ending.fight[self.chances.target]
            caught = self.step["do"] == "grapple" and self.chances.holds(ending)
            return bool(caught or target.has(*DOWN)) and not target.has(Condition.DEAD, Condition.BLEEDING)

        return self.chances.of(taken)


# What each goal ranks by. Later figures break ties.
GOALS: dict[str, Callable[[Option], tuple[Fraction, ...]]] = {
    "down": lambda each: (
        each.chances.down,
        each.chances.mean_damage,
        each.chances.ends(Condition.PRONE),
        each.chances.hit,
    ),
    "damage": lambda each: (
        each.chances.mean_damage,
        each.chances.down,
        each.chances.ends(Condition.PRONE),
        each.chances.hit,
    ),
    "alive": lambda each: (each.alive, -each.fatal, each.chances.ends(Condition.PRONE), each.chances.hit),
}


def weighed(fight: Fight, steps: Iterator[Json]) -> Iterator[Option]:
    """The steps that the rules allow, with their odds."""
    for data in steps:
        step = read_step(data)
        assert isinstance(step, Contested)
        try:
            yield Option(data, chances(fight, step)[0])
        except Forbidden:
            continue


def best_options(fight: Fight, declared: Json, goal: str) -> list[Option]:
    """About twenty candidates, best first: each weapon plain, the options on the best of them, and a grapple."""
    rank = GOALS[goal]
    if declared["do"] == "hold":
        return sorted(weighed(fight, options.hold_moves(fight, declared)), key=rank, reverse=True)
    if declared["do"] == "shoot":
        return sorted(weighed(fight, options.shots(fight, declared)), key=rank, reverse=True)
    kept = options.circumstances(declared)
    fighter = fight[declared["by"]]
    found = list(weighed(fight, options.plain_attacks(fighter, kept)))
    if found:
        tried = [each.step for each in found]
        found += weighed(
            fight, (step for step in options.variations(fight, max(found, key=rank).step) if step not in tried)
        )
    found += weighed(fight, options.grapples(fighter, kept))
    return sorted(found, key=rank, reverse=True)


def defenses(fight: Fight, step: Contested, plan: Plan) -> dict[str, Fraction]:
    """The chance of being hit under each defense that is open to the plan's target, the safest first."""
    found = {way: hit_chance(fight, step, but(plan, resisting=test)) for way, test in plan.defenses.items()}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def hit_chance(fight: Fight, step: Contested, plan: Plan) -> Fraction:
    explorer = Explorer(step)
    by_result = results(explorer, explorer.scene(fight, plan.target), plan)
    return sum((chance for result, chance in by_result.items() if result.won), Fraction(0))


class Riposte:
    """The chance that the target's plain attack then hits back, given what an option may have done to them."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Fraction] = {}

    def after(self, option: Option) -> Fraction:
        by, target = option.chances.by, option.chances.target
        return sum((each.chance * self.chance(each.fight, by, target) for each in option.chances.endings), Fraction(0))

    def chance(self, fight: Fight, by: str, name: str) -> Fraction:
        if cannot_act(fight, fight[name]):
            return Fraction(0)
        # They stand up first. Their total damage differs from ending to ending, and changes no target number.
        fight = fight.with_fighter(fight[name].losing(Condition.PRONE).but(damage=0))
        key = fight.position((by, name))
        if key not in self.known:
            step = Attack(do="attack", by=name, targets=(by,), weapon=arms.usual_weapon(fight[name]))
            try:
                self.known[key] = hit_chance(fight, step, step.plans(fight)[0])
            except Forbidden:
                self.known[key] = Fraction(0)
        return self.known[key]
