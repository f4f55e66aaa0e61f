"""Pool points outside a test: what Vigor or Threat buys, and recharges."""

from dataclasses import dataclass, replace

from pyengine.actions.step import Deed
from pyengine.book.dice import Formula
from pyengine.errors import Forbidden, InputError
from pyengine.parsing.reading import key, one_of, whole
from pyengine.rules import order, pools
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import APTITUDES_BOOSTED, MOST_BOOST, MOST_WOUNDS_IGNORED, Fighter
from pyengine.state.sheet import pool_points

BUYING_POOLS = ("vigor", "threat")
PURCHASES = ("go-first", "extra-action", "ignore-wound", "boost")
MOST_EXTRA_ACTIONS = 2
SHORT_RECHARGES_A_DAY = 2
SHORT_RECHARGE = Formula(d6=1)


@dataclass(frozen=True, kw_only=True)
class Buy(Deed):
    cost = "free"
    physical = False

    what: str = key(one_of(PURCHASES))
    aptitude: str = key(one_of(APTITUDES_BOOSTED), "som")
    points: int = key(whole(1, MOST_BOOST), 1)

    def bought(self, fighter: Fighter) -> Fighter:
        turn = fighter.this_turn
        if self.what == "go-first":
            if turn.goes_first or turn.done:
                raise Forbidden(f"{self.by} {'has already acted' if turn.done else 'already goes first'} this turn.")
            return fighter.in_turn(goes_first=True)
        if self.what == "extra-action":
            if turn.extra_bought >= MOST_EXTRA_ACTIONS:
                raise Forbidden(f"{self.by} cannot have more than {MOST_EXTRA_ACTIONS} extra actions in a turn.")
            return fighter.in_turn(extra_bought=turn.extra_bought + 1)
        if self.what == "ignore-wound":
            if not fighter.wounds_felt:
                raise Forbidden(f"{self.by} has no wound left to ignore.")
            if fighter.wounds_ignored_now >= MOST_WOUNDS_IGNORED:
                raise Forbidden(f"{self.by} cannot ignore more than {MOST_WOUNDS_IGNORED} wounds.")
            return fighter.but(wounds_shrugged=fighter.wounds_shrugged + 1)
        boost = fighter.boosts.get(self.aptitude, 0) + self.points
        if boost > MOST_BOOST:
            raise Forbidden(f"{self.by} cannot put more than {MOST_BOOST} points into one aptitude.")
        return fighter.but(boosts=fighter.boosts | {self.aptitude: boost})

    def run(self, scene: Scene) -> None:
        if condition := self.actor(scene.fight).has("dead", "unconscious"):
            raise Forbidden(f"{self.by} is {condition}, and can spend nothing.")
        if self.points > 1 and self.what != "boost":
            raise InputError("can be more than 1 only for a boost", "points")
        self.begin(scene)
        scene.update(self.bought(scene[self.by]))
        for _ in range(self.points):
            pool = pools.pay(scene, self.by, BUYING_POOLS)
            scene.note(f"buys-{self.what}", self.by, pool=pool, aptitude=self.aptitude.upper())
        if self.what == "go-first" and nothing_done_yet(scene.fight) and (first := order.up_next(scene.fight)):
            scene.fight = replace(scene.fight, current=first.name)


def nothing_done_yet(fight: Fight) -> bool:
    """Whether the fighter whose turn it is can still give way."""
    return fight.current is not None and not fight[fight.current].this_turn.complex_actions


def missing_points(fighter: Fighter) -> dict[str, int]:
    stats = fighter.stats
    return {
        pool: stats.pool_max[pool] - points for pool, points in stats.pools.items() if points < stats.pool_max[pool]
    }


@dataclass(frozen=True, kw_only=True)
class Recharge(Deed):
    cost = "free"
    physical = False

    length: str = key(one_of(("short", "long")), "short")
    share: dict[str, int] = key(pool_points, {})

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        short = self.length == "short"
        if short and fighter.short_recharges >= SHORT_RECHARGES_A_DAY:
            raise Forbidden(f"{self.by} has had the day’s {SHORT_RECHARGES_A_DAY} short recharges. Take a long one.")
        self.begin(scene, options=(self.length,))
        missing = missing_points(fighter)
        restored = self.shared_out(scene, missing) if short and missing else missing
        # What points bought lasts only until a recharge.
        taken = fighter.short_recharges + 1 if short else 0
        scene.update(fighter.but(short_recharges=taken, wounds_shrugged=0, boosts={}))
        for pool, points in restored.items():
            pools.add_points(scene, self.by, pool, points)
            scene.note("regains", self.by, pool=pool, points=points)

    def shared_out(self, scene: Scene, missing: dict[str, int]) -> dict[str, int]:
        points = scene.throw("recharge", self.by, SHORT_RECHARGE).total
        if points >= sum(missing.values()):
            return missing
        restored: dict[str, int] = {}
        for _ in range(points):
            short = [pool for pool in missing if restored.get(pool, 0) < missing[pool]]
            wanted = [pool for pool in short if restored.get(pool, 0) < self.share.get(pool, 0)]
            pool = wanted[0] if wanted else scene.choose("share", self.by, *short)
            restored[pool] = restored.get(pool, 0) + 1
        return restored
