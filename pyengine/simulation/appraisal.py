"""What each way of attacking one foe is worth, as a share of taking them out.

The rules give the target numbers, the damage past armor and what else a hit does. They are asked once for each pair of
fighters, both taken as unhurt. Wounds and the like then only shift the target numbers, which is quick to work out.
The weights here are judgment, held to account by tests/benchmark/tactics.py.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from pyengine.actions.contested import Contested
from pyengine.book.guns import MODES, Gun
from pyengine.book.weapons import Weapon
from pyengine.errors import InputError, TooLarge
from pyengine.odds.branches import Explorer
from pyengine.odds.spread import contests, totals
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json
from pyengine.play.arsenal import Means, arsenal
from pyengine.play.options import FIRING, TACTICS, helps_to_hold, plain_attacks
from pyengine.rules import guns
from pyengine.rules.arms import by_reference
from pyengine.rules.damage import Damage, arithmetic, static_total
from pyengine.rules.harm import wounds_from
from pyengine.rules.outcomes import Impact, Outcome
from pyengine.rules.rolling import UNOPPOSED, Contest
from pyengine.rules.strike import Hit
from pyengine.rules.target_numbers import check, hindrances
from pyengine.runtime.checks import Roll, Test
from pyengine.runtime.events import Scaled, Scaling
from pyengine.runtime.purposes import Purpose
from pyengine.simulation.performing import ParsedStep, Performer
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
    """A target number that has all the modifiers which follow a fighter everywhere."""
    return check(fight, fighter, "som", Purpose.RESIST).plus(*hindrances(fight, fighter)).needed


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
        dealt = list(rolled)
        for change, _ in arithmetic(damage, target) if damage else ():
            dealt = list(map(change, dealt))
        out_of, faints = sum(rolled.values()), chance_to_fail(check(fight, target, "som", Purpose.WOUND))
        self.amounts = []
        for blow, ways in zip(dealt, rolled.values(), strict=True):
            if blow:
                wounds = wounds_from(target, blow + payload)
                faints_now = faints if wounds > 1 else 0
                drops = 1 if wounds and target.sheet.mook else faints_now
                self.amounts.append((ways / out_of, blow + payload, A_WOUND * wounds, drops))
        self.through = sum(each[0] for each in self.amounts)
        self.durability = target.stats.durability
        self.worths: dict[int, float] = {}

    def worth(self, parts_left: int) -> float:
        if parts_left not in self.worths:
            left = max(1, self.durability * (parts_left - 0.25) / PARTS)
            self.worths[parts_left] = sum(
                chance * (drops + (1 - drops) * min(1, blow / left + wounds))
                for chance, blow, wounds, drops in self.amounts
            )
        return self.worths[parts_left]


class AppraisedAttack(NamedTuple):
    choice: ParsedStep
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

    def worth(self, own: int, theirs: int | None, parts_left: int) -> float:
        """With each side's target number shifted by so much. `theirs` is None if they cannot defend."""
        chances, share = [1.0], ONCE_HELPLESS if theirs is None and self.attack else 1
        if self.attack:
            defense = self.defense and (self.defense[0] + theirs, self.defense[1]) if theirs is not None else None
            chances = chances_of_wins((self.attack[0] + own, self.attack[1]), defense)
        total = 0.0
        for chance, (blow, rest) in zip(chances, self.wins, strict=True):
            total += chance * (share * rest + (1 - share * rest) * blow.worth(parts_left))
        return total * self.kept


class Appraiser:
    def __init__(self, performer: Performer) -> None:
        self.performer = performer
        self.blows: dict[Hashable, Blow] = {}
        self.riders: dict[Hashable, float] = {}

    def blow(self, fight: Fight, outcome: Outcome) -> Blow:
        target, damage = fight[outcome.target], outcome.damage
        payload = static_total(tuple(outcome.payloads(target, fired=outcome.trigger is not False)))
        key = outcome.target, damage, payload
        return self.blows.get(key) or self.blows.setdefault(key, Blow(fight, target, damage, payload))

    def rider(self, fight: Fight, explorer: Explorer, outcome: Outcome, *, through: bool) -> float:
        """What an outcome does besides its damage, from landing it in every way with none."""
        bare = but(outcome, damage=outcome.damage and but(outcome.damage, parts=(), critical=False))
        if isinstance(bare, Hit) and bare.shot:
            bare = but(bare, shot=None)
        key = bare, through, bool(fight.holds)
        if key not in self.riders:
            impact = Impact((Scaled(0, Scaling.FIXED),), through, through and outcome.trigger is not False)
            ways = explorer.branches(explorer.scene(fight, bare.target), partial(bare.land, impact=impact))
            worth = sum(float(chance) * plight(fight, scene.fight, bare.target) for chance, scene, _ in ways)
            self.riders[key] = min(1, worth)
        return self.riders[key]

    def option(self, fight: Fight, json: Json, arm: object = None) -> AppraisedAttack | None:
        """None if the rules forbid it."""
        try:
            choice = self.performer.choice(json)
            assert isinstance(choice.step, Contested)
            ready, weapon, (target,) = choice.step.setting(fight)
            step = choice.step.as_declared(ready)
            plan, explorer, wins = step.plan(ready, target, weapon), Explorer(step), []
            for result in WINS if plan.acting else (UNOPPOSED,):
                outcome = step.outcome(explorer.scene(ready, target.name), plan, result)
                blow = self.blow(ready, outcome)
                through = blow.through > 0.5
                wins.append((blow, self.rider(ready, explorer, outcome, through=through)))
        except InputError:
            return None
        attack, defense = ((test.needed, test.defaulting) if test else None for test in (plan.acting, plan.resisting))
        kept = (WHEN_AGGRESSIVE if "aggressive" in json else 1) * (WHEN_UNSEEN if plan.unseen else 1)
        if not isinstance(arm, Gun):
            return AppraisedAttack(choice, attack, defense, wins, kept)
        rounds = MODES[json.get("mode") or arm.modes[0]].rounds
        kept /= 1 + A_MAGAZINE * rounds / arm.capacity if arm.capacity else 1
        place = guns.slots(fight[step.by])[json["weapon"]].place
        return AppraisedAttack(choice, attack, defense, wins, kept, place, rounds, arm.modes == ("ss",))

    def options(self, fight: Fight, who: str, foe: str) -> list[AppraisedAttack]:
        fighter, aim = fight[who], {"by": who, "targets": [foe]}
        found: list[tuple[AppraisedAttack, object]] = []
        every = [each for each in arsenal(fighter) if "grenade" not in each.keys]
        # Guns first, since a fighter with many blades would otherwise never get to them.
        for means in sorted(every, key=lambda each: not isinstance(each.arm, Gun))[:MOST_WEAPONS_WEIGHED]:
            tried = (self.option(fight, keys | aim, means.arm) for keys in first_tries(fighter, means))
            found += ((option, means.arm) for option in tried if option)
        found.sort(key=lambda each: -each[0].worth(0, 0, PARTS))
        more = [
            self.option(fight, json, arm)
            for option, arm in found[:MOST_WEAPONS_VARIED]
            if 2 * option.worth(0, 0, PARTS) >= found[0][0].worth(0, 0, PARTS)
            for json in variations(option.choice.json, arm, fight[foe])
        ]
        more += (self.option(fight, json) for json in holds(fighter, aim))
        return [*(option for option, _ in found), *filter(None, more)]


def first_tries(fighter: Fighter, means: Means) -> Iterator[Json]:
    """A weapon as it is usually best used, by which it is compared with the others."""
    if not isinstance(means.arm, Weapon) or means.keys["do"] != "attack":
        yield means.keys
        return
    for attack in plain_attacks(fighter, means.arm, means.keys):
        # A mere touch can keep a foe down for ever, but never takes them out.
        if "touch_only" not in attack:
            yield attack | TACTICS["aggressive-damage"]


def variations(step: Json, arm: object, target: Fighter) -> Iterator[Json]:
    if isinstance(arm, Gun):
        ways = (way for way in FIRING.values() if way and way.get("mode", arm.modes[0]) in arm.modes)
        yield from (step | way for way in ways if step["do"] == "shoot")
    elif step.get("aggressive") == "damage":
        yield step | TACTICS["aggressive-hit"]
        if any(target.stats.armor.values()):
            yield step | TACTICS["bypass-armor"]
    elif step["do"] == "grapple":
        yield step | TACTICS["aggressive-hit"]


def holds(fighter: Fighter, aim: Json) -> Iterator[Json]:
    if fighter.status.holding:
        yield from ({"do": "hold", "by": fighter.name, "move": move} for move in ("choke", "damage"))
        return
    suited = (name for name, each in by_reference(fighter.ready_weapons).items() if helps_to_hold(each))
    yield {"do": "grapple", **aim, "weapon": next(suited, "unarmed"), "aggressive": "hit", "deal_damage": True}
