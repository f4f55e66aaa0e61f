"""What a fighter might do to a target, ranked by a goal."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from pyengine.actions import read_step
from pyengine.actions.melee.attack import Attack
from pyengine.actions.melee.grapple import MOVES
from pyengine.actions.melee.swing import Melee
from pyengine.actions.step import cannot_act
from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden
from pyengine.odds.branches import Explorer
from pyengine.odds.chances import DOWN, Chances, chances
from pyengine.odds.endings import Ending, Forecastable, results
from pyengine.parsing.reading import Json
from pyengine.rules import arms
from pyengine.rules.defense import Plan
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

ADVISED = ("attack", "grapple", "hold")
MOST_WEAPONS_TRIED = 8
# The circumstances of a step, which every candidate keeps.
KEPT = ("by", "targets", "modifier", "defense_modifier", "defense_specialized", "perceived")
ATTACK_OPTIONS: tuple[Json, ...] = (
    {"aggressive": "hit"},
    {"aggressive": "damage"},
    {"charging": True},
    {"charging": True, "aggressive": "hit"},
    {"charging": True, "aggressive": "damage"},
    {"called_shot": "bypass-armor"},
    {"called_shot": "disarm"},
    {"called_shot": "knockdown"},
    {"touch_only": True},
    {"sawing": True},
    {"spend": {"attack": "plus-20"}},
)
GRAPPLE_OPTIONS: tuple[Json, ...] = ({}, {"aggressive": "hit"}, {"spend": {"attack": "plus-20"}})


@dataclass(frozen=True)
class Option:
    step: Json
    chances: Chances

    @property
    def fatal(self) -> Fraction:
        return self.chances.ends("dead", "bleeding")

    @property
    def alive(self) -> Fraction:
        """The chance that the target is down, or newly held, and neither dead nor bleeding out."""

        def taken(ending: Ending) -> bool:
            target = ending.fight[self.chances.target]
            caught = self.step["do"] == "grapple" and self.chances.holds(ending)
            return bool(caught or target.has(*DOWN)) and not target.has("dead", "bleeding")

        return self.chances.of(taken)


# What each goal ranks by. Later figures break ties.
GOALS: dict[str, Callable[[Option], tuple[Fraction, ...]]] = {
    "down": lambda each: (each.chances.down, each.chances.mean_damage, each.chances.ends("prone"), each.chances.hit),
    "damage": lambda each: (each.chances.mean_damage, each.chances.down, each.chances.ends("prone"), each.chances.hit),
    "alive": lambda each: (each.alive, -each.fatal, each.chances.ends("prone"), each.chances.hit),
}


def weighed(fight: Fight, steps: Iterator[Json]) -> Iterator[Option]:
    """The steps that the rules allow, with their odds."""
    for data in steps:
        step = read_step(data)
        assert isinstance(step, Forecastable)
        try:
            yield Option(data, chances(fight, step)[0])
        except Forbidden:
            continue


def each_weapon(fighter: Fighter) -> list[tuple[Json, Weapon]]:
    ready = [({"weapon": name}, weapon) for name, weapon in arms.by_reference(fighter.ready_weapons).items()]
    stowed = [
        ({"weapon": name, "draw": True}, each) for name, each in arms.by_reference(fighter.stowed_weapons).items()
    ]
    distinct: dict[Weapon, Json] = {}
    for keys, weapon in ready + stowed:
        distinct.setdefault(weapon, keys)
    return [(keys, weapon) for weapon, keys in distinct.items()][:MOST_WEAPONS_TRIED]


def plain_attacks(fighter: Fighter, kept: Json) -> Iterator[Json]:
    for keys, weapon in each_weapon(fighter):
        attack = {"do": "attack", **kept, **keys}
        yield attack
        if "shock" in weapon.traits:
            yield attack | {"touch_only": True}
        elif weapon.implanted:
            yield attack | {"electrify": True}


def grapples(fighter: Fighter, kept: Json) -> Iterator[Json]:
    suited = [
        keys
        for keys, weapon in each_weapon(fighter)
        if {"grapple", "grappling"} & set(weapon.traits) or ("shock" in weapon.traits and weapon.paired)
    ]
    return ({"do": "grapple", **kept, **next(iter(suited), {"weapon": "unarmed"}), **more} for more in GRAPPLE_OPTIONS)


def variations(fight: Fight, best: Json) -> Iterator[Json]:
    """Each option that could make a difference to the best plain attack."""
    target = fight[best["targets"][0]]
    pointless = {
        "bypass-armor": not any(target.stats.armor.values()),
        "disarm": not arms.droppable(target),
        "knockdown": target.has("prone"),
    }
    for more in ATTACK_OPTIONS:
        adds_dice = (
            more.get("charging") or more.get("aggressive") == "damage" or more.get("called_shot") == "bypass-armor"
        )
        if not pointless.get(more.get("called_shot", "")) and not (best.get("touch_only") and adds_dice):
            yield best | more


def best_options(fight: Fight, declared: Json, goal: str) -> list[Option]:
    """About twenty candidates, best first: each weapon plain, the options on the best of them, and a grapple."""
    rank = GOALS[goal]
    if declared["do"] == "hold":
        moves = ({"do": "hold", "by": declared["by"], "move": move} for move in MOVES)
        return sorted(weighed(fight, moves), key=rank, reverse=True)
    kept = {name: declared[name] for name in KEPT if name in declared} | {"targets": declared["targets"][:1]}
    fighter = fight[declared["by"]]
    found = list(weighed(fight, plain_attacks(fighter, kept)))
    if found:
        tried = [each.step for each in found]
        found += weighed(fight, (step for step in variations(fight, max(found, key=rank).step) if step not in tried))
    found += weighed(fight, grapples(fighter, kept))
    return sorted(found, key=rank, reverse=True)


def defenses(fight: Fight, step: Melee, plan: Plan) -> dict[str, Fraction]:
    """The chance of being hit under each defense that is open to the plan's target, the safest first."""
    explorer, seen = Explorer(step), step.perceived
    found = {
        way: hit_chance(explorer, fight, replace(plan, resisting=test), seen=seen)
        for way, test in plan.defenses.items()
    }
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def hit_chance(explorer: Explorer, fight: Fight, plan: Plan, *, seen: bool) -> Fraction:
    return sum(
        (chance for result, chance in results(explorer, fight, plan, seen=seen)[1].items() if result.won), Fraction(0)
    )


class Riposte:
    """The chance that the target's plain attack then hits back, given what an option may have done to them."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Fraction] = {}

    def after(self, option: Option) -> Fraction:
        by, target = option.chances.by, option.chances.target
        return sum((each.chance * self.chance(each.fight, by, target) for each in option.chances.endings), Fraction(0))

    def chance(self, fight: Fight, by: str, name: str) -> Fraction:
        attacker, target = fight[by], fight[name]
        if cannot_act(fight, target):
            return Fraction(0)
        key = (
            attacker.conditions,
            attacker.wielding,
            attacker.holding,
            target.wounds,
            target.losing("prone").conditions,
            target.wielding,
        )
        if key not in self.known:
            step = Attack(do="attack", by=name, targets=(by,), weapon=arms.usual_weapon(target))
            # Standing up is a quick action, so it costs them nothing.
            upright = fight.with_fighter(target.losing("prone"))
            try:
                self.known[key] = hit_chance(Explorer(step), upright, step.plans(upright)[0], seen=False)
            except Forbidden:
                self.known[key] = Fraction(0)
        return self.known[key]
