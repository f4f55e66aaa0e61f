"""How many blows: the chance that a target is down after one attack a turn, for some turns."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace

from pyengine.actions.melee.swing import Melee
from pyengine.actions.step import cannot_act
from pyengine.actions.turns import run_out
from pyengine.book.weapons import Weapon
from pyengine.errors import Forbidden, TooLarge
from pyengine.odds.branches import Explorer
from pyengine.odds.chances import DOWN, who_holds_whom
from pyengine.odds.endings import Ending, melee_endings
from pyengine.state.fight import Fight

MOST_BLOWS = 10
MOST_DURABILITY = 1000
MOST_SUMS = 1_500_000
# For each standing, the chance of each amount of damage.
Moves = dict[Hashable, dict[int, float]]


@dataclass(frozen=True)
class Standing:
    """The fight before a blow. The target's damage is kept apart, since only going down depends on it."""

    fight: Fight
    weapon: Weapon | None


class Bout:
    def __init__(self, fight: Fight, step: Melee) -> None:
        self.step, self.name = step, step.targets[0]
        self.explorer = Explorer(replace(step, spend={}), timed=True)
        self.at_first = target = fight[self.name]
        # Down is down, so this spares working out who then bleeds.
        scene = self.explorer.scene(fight.with_fighter(target.but(death_rating=target.stats.durability)), None)
        weapon = step.declare(scene)
        self.standings: dict[Hashable, Standing] = {}
        self.moves: dict[Hashable, tuple[Moves, float]] = {}
        self.start = self.key(Standing(scene.fight, weapon))

    def key(self, standing: Standing) -> Hashable:
        fight, target = standing.fight, standing.fight[self.name]
        left = tuple((name, turn - fight.turn) for name, turn in target.until.items() if name != "holding")
        key = target.wounds, target.conditions, left, target.wielding, standing.weapon, who_holds_whom(fight)
        self.standings.setdefault(key, standing)
        return key

    def next_turn(self, ending: Ending) -> Hashable:
        """The target stands up if they can, and their conditions age by a turn. Holds are kept."""
        fight, target = ending.fight, ending.fight[self.name]
        if not cannot_act(fight, target):
            target = target.losing("prone")
        # Any total at or above this is handled by add_blows, and the higher it is the fewer kinds of blow are left.
        least = self.at_first.damage + (target.wounds - self.at_first.wounds) * target.stats.wound_threshold
        until = target.until | ({"holding": fight.turn + 1} if target.holding else {})
        scene = self.explorer.scene(fight.with_fighter(target.but(damage=least, doses=(), until=until)), None)
        run_out(scene, self.name)
        return self.key(Standing(replace(scene.fight, turn=fight.turn + 1), ending.weapon))

    def can_strike(self, standing: Standing) -> Weapon | None:
        try:
            if standing.weapon:
                self.step.check(standing.fight, standing.weapon, standing.fight[self.name])
        except Forbidden:
            return None
        return standing.weapon

    def moves_from(self, key: Hashable) -> tuple[Moves, float]:
        """The blows that leave the target up, by where they leave them, and the chance of one that does not."""
        standing = self.standings[key]
        if key not in self.moves and (weapon := self.can_strike(standing)):
            found: Moves = defaultdict(lambda: defaultdict(float))
            felled = 0.0
            for ending in melee_endings(self.explorer, self.step, standing.fight, self.name, weapon):
                if ending.fight[self.name].has(*DOWN):
                    felled += float(ending.chance)
                    continue
                blows, each = found[self.next_turn(ending)], float(ending.each)
                for blow, ways in ending.blows.items():
                    blows[blow] += ways * each
            self.moves[key] = found, felled
        return self.moves.setdefault(key, ({key: {0: 1.0}}, 0.0))


@dataclass(frozen=True)
class Down:
    """A chance in floats. Rounding must not make it look certain or impossible, so those are tracked apart."""

    chance: float
    possible: bool
    certain: bool


def down_after(fight: Fight, step: Melee) -> list[Down]:
    """The chance that the step's first target is down after each number of blows."""
    bout = Bout(fight, step)
    target = fight[bout.name]
    if target.stats.durability - target.damage > MOST_DURABILITY:
        raise TooLarge(f"{target.name} has more than {MOST_DURABILITY} Durability left")
    standing: Moves = {} if target.has(*DOWN) else {bout.start: {target.damage: 1.0}}
    found, work, down = [], 0, float(not standing)
    for _ in range(MOST_BLOWS):
        following: Moves = defaultdict(lambda: defaultdict(float))
        for key, damages in standing.items():
            moves, felled = bout.moves_from(key)
            down += felled * sum(damages.values())
            for after, chance_of in moves.items():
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
