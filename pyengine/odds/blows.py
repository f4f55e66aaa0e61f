"""How many blows: the chance that a target is down after one attack a turn, for each of several turns.

Between blows the two fighters are in one of a few *standings*. For each standing, the endings of one attack say which
standing comes next and with how much damage. The target's total damage is kept out of the standing, as a chance for
each total, because nothing but going down depends on it. That leaves few standings, and the rules run once for each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice, repeat
from typing import NamedTuple

from pyengine.actions.contested import Contested
from pyengine.actions.ranged.shoot import Shoot
from pyengine.actions.step import cannot_act, end_stances
from pyengine.actions.turns import run_out
from pyengine.errors import Forbidden, TooLarge
from pyengine.odds.branches import Explorer
from pyengine.odds.endings import endings
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.rules import ticking
from pyengine.rules.holds import keeping
from pyengine.runtime.scene import Scene
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.status import Dose

MOST_BLOWS = 10
MOST_DURABILITY = 1000
MOST_SUMS = 1_500_000
# For each standing, the chance of each amount of damage.
Spread = dict[Hashable, dict[int, float]]


class Standing(NamedTuple):
    """The fight before a blow, and the step that strikes it. There is none once the weapon is broken or spent."""

    fight: Fight
    step: Contested | None


class Bout:
    def __init__(self, fight: Fight, step: Contested) -> None:
        step = but(step, spend=FrozenMap())
        self.explorer = Explorer(step, timed=True)
        self.by, self.name = step.by, step.plans(fight)[0].target
        self.guns = fight[self.by].status.ranged
        self.at_first = target = fight[self.name]
        self.standings: dict[Hashable, Standing] = {}
        self.known: dict[Hashable, tuple[Spread, float]] = {}
        # Down is down, so this spares working out who then bleeds.
        scene = self.explorer.scene(fight.with_fighter(target.with_sheet(death_rating=target.stats.durability)))
        stand_if_able(scene, self.by)
        self.start = self.key(scene.fight, step)

    def key(self, fight: Fight, step: Contested | None) -> Hashable:
        key = fight.position((self.by, self.name)), step
        self.standings.setdefault(key, Standing(fight, step))
        return key

    def next_turn(self, step: Contested | None, before: Fight, after: Fight) -> Hashable:
        """The standing a turn later. The turn keeps its number, and guns their rounds, so that equals have one key."""
        after = after.with_fighter(after[self.by].but(ranged=self.guns))
        target, first = after[self.name], self.at_first
        # Any total at or above this is handled by add_blows, and the higher it is the fewer kinds of blow are left.
        least = first.status.damage + (target.status.wounds - first.status.wounds) * target.stats.wound_threshold
        scene = self.explorer.scene(after.with_fighter(target.but(damage=least)))
        stand_if_able(scene, self.name)
        for name in (self.name, self.by):
            turn_passes(scene, name, before[name].status.doses)
        stand_if_able(scene, self.by)
        return self.key(scene.fight, step)

    def blow_from(self, key: Hashable) -> tuple[Spread, float]:
        """The blows that leave the target up, by the standing that follows, and the chance of one that does not."""
        if key not in self.known:
            self.known[key] = self.struck(*self.standings[key]) or ({key: {0: 1.0}}, 0.0)
        return self.known[key]

    def reloading(self, key: Hashable) -> tuple[Spread, float]:
        """As `blow_from`, for a turn that goes on filling the gun."""
        fight, step = self.standings[key]
        after = fight.with_fighter(fight[self.by].lowering_gun())
        return {self.next_turn(step, fight, after) if step else key: {0: 1.0}}, 0.0

    def struck(self, fight: Fight, step: Contested | None) -> tuple[Spread, float] | None:
        if step is None:
            return None
        scene = self.explorer.scene(fight)
        try:
            plan, *_ = step.declare(scene)
        except Forbidden:
            return None
        found: Spread = defaultdict(lambda: defaultdict(float))
        felled = 0.0
        for ending in endings(self.explorer, step, scene.fight, plan):
            if ending.fight[self.name].has(*DOWN):
                felled += float(ending.chance)
                continue
            following = self.next_turn(step.again(ending.fight, plan), fight, ending.fight)
            blows, each = found[following], float(ending.each)
            for blow, ways in ending.blows.items():
                blows[blow] += ways * each
        return found, felled


def turn_passes(scene: Scene, name: str, old_doses: tuple[Dose, ...]) -> None:
    """A fighter has a go, and what is timed grows a turn older. Only their doses from before the blow are kept."""
    end_stances(scene.changing(name), for_extra_action=False)
    fighter = ticking.without_spent(scene[name].but(doses=old_doses), scene.fight.turn)
    scene.update(keeping(scene.fight, fighter) if fighter.status.holding else fighter)
    run_out(scene, name)
    scene.update(but(scene[name], status=scene[name].status.renumbered(1)))


def stand_if_able(scene: Scene, name: str) -> None:
    if not cannot_act(scene.fight, scene[name]):
        scene.update(scene[name].losing(Condition.PRONE))


@dataclass(frozen=True)
class Down:
    """A chance in floats. Rounding must not make it look certain or impossible, so those are tracked apart."""

    chance: float
    possible: bool
    certain: bool


def dry_turns(fight: Fight, step: Contested) -> Iterator[bool]:
    """For each turn from now on, whether the gun has too few rounds for the step."""
    gun = step.gun(fight[step.by]) if isinstance(step, Shoot) else None
    if not isinstance(step, Shoot) or gun is None or gun.left is None or gun.capacity is None:
        return repeat(False)
    rounds = step.mode_of(gun).rounds
    refills = 0 if "single-use" in gun.traits else min(gun.capacity // rounds, MOST_BLOWS)
    return chain([False] * min(gun.left // rounds, MOST_BLOWS), cycle([True] + [False] * refills))


def down_after(fight: Fight, step: Contested) -> list[Down]:
    """The chance that the step's first target is down after each number of blows."""
    bout = Bout(fight, step)
    target = fight[bout.name]
    if target.stats.durability - target.status.damage > MOST_DURABILITY:
        raise TooLarge(f"{target.name} has more than {MOST_DURABILITY} Durability left")
    standing: Spread = {} if target.has(*DOWN) else {bout.start: {target.status.damage: 1.0}}
    found, work, down = [], 0, float(not standing)
    for is_dry in islice(dry_turns(fight, step), MOST_BLOWS):
        following: Spread = defaultdict(lambda: defaultdict(float))
        for key, damages in standing.items():
            onward, felled = bout.reloading(key) if is_dry else bout.blow_from(key)
            down += felled * sum(damages.values())
            for after, chance_of in onward.items():
                work += len(damages) * len(chance_of)
                if work > MOST_SUMS:
                    raise TooLarge("there are too many totals of damage to follow")
                down += add_blows(damages, chance_of, following[after], target.stats.durability)
        standing = {key: damages for key, damages in following.items() if damages}
        found.append(Down(min(down, 1.0), down > 0, not standing))
    return found


def add_blows(damages: dict[int, float], blows: dict[int, float], into: dict[int, float], durability: int) -> float:
    """Add each blow to each total. Returns the chance of reaching Durability, which is left out of `into`."""
    felled = 0.0
    for damage, chance in damages.items():
        for blow, share in blows.items():
            if damage + blow < durability:
                into[damage + blow] += chance * share
            else:
                felled += chance * share
    return felled
