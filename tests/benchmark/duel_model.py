"""A mirror duel as a Markov decision process. What each go does comes from the engine's odds, and from `pass_on`.

A state is a `Position` and the two fighters' damage. Damage changes no test, and only decides when a blow ends the
duel. So the engine is asked once for each position, and `solve_duel.mjs` adds the blows up.
"""

from collections import Counter
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from pyengine.actions.contested import Contested
from pyengine.actions.turns import open_turn, pass_on
from pyengine.errors import InputError
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import endings
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.scenario.running import read_scenario
from pyengine.simulation.fights import MOST_TURNS
from pyengine.simulation.playout import Playout
from pyengine.simulation.tactics import TACTICS, Rehearsal
from pyengine.state.status import FRESH, ThisTurn

US, THEM = NAMES = "A", "B"
# The chance of each lead of our Initiative roll over theirs. Half the time we are listed second, and so lose a tie.
D6 = range(1, 7)
LEADS = {lead: ways / 72 for lead, ways in Counter(a - b - seat for a, b, seat in product(D6, D6, (0, 1))).items()}
NO_DICE = Random(0)


class Moment(NamedTuple):
    """All that the tactics are asked about, but for the damage."""

    # A number for both fighters' wounds, conditions, timers, holds and weapons.
    bodies: int
    up: str | None
    done: tuple[bool, bool]


class Position(NamedTuple):
    moment: Moment
    lead: int


class Result(NamedTuple):
    """What a go comes to."""

    knockout: float
    # The bodies that it leaves, the damage that it deals, and the chance of that.
    others: list[tuple[int, int, float]]


def mirrored(fighter):
    return read_scenario({"fighters": [fighter | {"name": name, "side": name} for name in NAMES]})[0]


def without_dice(scene, run):
    before = [each.status.damage for each in scene.fight.fighters]
    done = run(scene)
    if scene.table.rolls or before != [each.status.damage for each in scene.fight.fighters]:
        raise NotImplementedError("the model has dice and damage only in the last step of a go")
    return done


def essentials(fighter, turn):
    """The status as of turn 1, with the least damage that its wounds allow. What outlasts any fight never runs down."""
    status = fighter.status.renumbered(turn - 1)
    until = FrozenMap({name: last if last <= MOST_TURNS else MOST_TURNS + 2 for name, last in status.until.items()})
    least = status.wounds * fighter.stats.wound_threshold
    return but(status, damage=least, until=until, struck=FRESH.struck, initiative_roll=None)


class Duel:
    def __init__(self, fighter):
        self.start = mirrored(fighter)
        self.durability = self.start[US].stats.durability
        self.numbers, self.fights = {}, []
        self.players = {name: kind(self.start) for name, kind in TACTICS.items()}
        self.result, self.rolled, self.after = cache(self.result), cache(self.rolled), cache(self.after)
        # Each go that has come up, as its steps, with their JSON.
        self.goes, self.go_numbers = [], {}

    def number(self, fight):
        statuses = tuple(essentials(each, fight.turn) for each in fight.fighters)
        if (number := self.numbers.setdefault(statuses, len(self.fights))) == len(self.fights):
            pairs = zip(fight.fighters, statuses, strict=True)
            self.fights.append(fight.between(*(each.with_status(status) for each, status in pairs)))
        return number

    def go_number(self, steps):
        if (number := self.go_numbers.setdefault(tuple(each.step for each in steps), len(self.goes))) == len(self.goes):
            self.goes.append(steps)
        return number

    def fight_at(self, position):
        (bodies, up, done), lead = position
        fight = self.fights[bodies].copy()
        for each, roll, has_gone in zip(fight.fighters, (lead, 0), done, strict=True):
            fight.put(each.but(initiative_roll=roll, this_turn=ThisTurn(done=has_gone)))
        fight.move_on(1, up)
        return fight

    def moved_on(self, position, how):
        scene = Playout(self.fight_at(position), NO_DICE)
        without_dice(scene, how)
        done = tuple(each.status.this_turn.done for each in scene.fight.fighters)
        return Position(Moment(self.number(scene.fight), scene.fight.current, done), position.lead)

    def opening(self, lead):
        return self.moved_on(Position(Moment(self.number(self.start), None, (False, False)), lead), open_turn)

    def after(self, bodies, up, done, lead):
        """The position that follows a go which has left these bodies."""
        return self.moved_on(Position(Moment(bodies, up, done), lead), pass_on)

    def result(self, bodies, go):
        """None if the rules forbid the go."""
        scene = Playout(self.fights[bodies], NO_DICE)
        for each in self.goes[go]:
            if isinstance(each.step, Contested):
                return self.rolled(self.number(scene.fight), each.step)
            if not without_dice(scene, lambda it, step=each: it.take(step)):
                return None
        return Result(0, [(self.number(scene.fight), 0, 1)])

    def rolled(self, bodies, step):
        explorer = Explorer(step, timed=True, brief=True)
        scene = explorer.scene(self.fights[bodies])
        try:
            (plan,) = step.declare(scene)
        except InputError:
            return None
        knockout, others = 0, Counter()
        for ending in endings(explorer, step, scene.frozen(), plan):
            if ending.fight[step.by].status.damage != scene[step.by].status.damage:
                raise NotImplementedError("the model has nobody hurt in their own go")
            if ending.fight[plan.target].out:
                knockout += float(ending.chance)
            elif ending.each.ways:
                left = self.number(ending.fight)
                for blow, ways in ending.blows.items():
                    others[left, blow] += float(ending.each.times(ways, 1))
        return Result(knockout, [(*key, chance) for key, chance in others.items()])

    def ask(self, tactics, fight):
        """As `goes_of`, but with one player throughout, as in a simulation. That is a hundred times as quick."""
        scene, name = Rehearsal(fight), fight.current
        scene.careless = (THEM,)
        while name and self.players[tactics].go(scene, name, [THEM if name == US else US]):
            pass
        return self.go_number([step for _, step in scene.taken])

    def ask_at_any_damage(self, tactics, position):
        """The go for each damage of ours, and within that for each of theirs, from the least that they can have."""
        fight = self.fight_at(position)
        ours, theirs = (
            [each.but(damage=damage) for damage in range(each.status.damage, self.durability)]
            for each in fight.fighters
        )
        return [self.ask(tactics, hurt.with_fighter(foe)) for hurt in map(fight.with_fighter, ours) for foe in theirs]

    def reachable(self, goes_at):
        """Each position that these goes can lead to, with the position that follows each of the bodies it can leave."""
        found, waiting = {}, list(map(self.opening, LEADS))
        while waiting:
            if (position := waiting.pop()) not in found:
                (bodies, up, done), lead = position
                left = {each[0] for go in goes_at(position) for each in self.result(bodies, go).others}
                found[position] = {each: self.after(each, up, done, lead) for each in sorted(left)}
                waiting += found[position].values()
        return found


def merged(graph):
    """A number for each position. Two share one if they differ only in a lead that can never change the order."""
    numbers, count = {position: position.moment for position in graph}, 0
    while True:
        kinds = {}
        numbers = {
            position: kinds.setdefault((numbers[position], *map(numbers.get, following.values())), len(kinds))
            for position, following in graph.items()
        }
        if len(kinds) == count:
            return numbers
        count = len(kinds)
