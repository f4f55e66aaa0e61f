"""Pool points outside a test: what Vigor or Threat buys, and recharges."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyengine.actions.step import Cost, Deed, Group
from pyengine.actions.turns import give_way
from pyengine.book.dice import Formula
from pyengine.errors import Forbidden, InputError, Refusal, forbid
from pyengine.parsing.frozen import FrozenMap
from pyengine.parsing.reading import Json, key, one_of, whole
from pyengine.rules import infection, order, pools, refusals
from pyengine.runtime import notes
from pyengine.runtime.purposes import Purpose
from pyengine.runtime.scene import Scene
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.sheet import POOLS, pool_points
from pyengine.state.status import APTITUDES_BOOSTED, MOST_BOOST, MOST_WOUNDS_IGNORED, Status

BUYING_POOLS = ("vigor", "threat")
PURCHASES = ("go-first", "extra-action", "ignore-wound", "boost", "ignore-trauma", "other")
MOST_EXTRA_ACTIONS = 2
SHORT_RECHARGES_A_DAY = 2
SHORT_RECHARGE = Formula(d6=1)


def pools_that_buy(what: str) -> tuple[str, ...]:
    return ("moxie", "threat") if what == "ignore-trauma" else BUYING_POOLS


def short_recharges(fighter: Fighter) -> int:
    return SHORT_RECHARGES_A_DAY + fighter.stats.bonus["short_recharges"]


@dataclass(frozen=True, kw_only=True)
class Buy(Deed):
    group = Group.POOL
    cost = Cost.FREE
    physical = False

    what: str = key(one_of(PURCHASES))
    aptitude: str = key(one_of(APTITUDES_BOOSTED), "som")
    points: int = key(whole(1, MOST_BOOST), 1)
    # For a point on something that the rules here do not cover, such as a clue.
    pool: str = key(one_of(POOLS), "flex")

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.stats.pool_max)

    @classmethod
    def variants(cls, fight: Fight, fighter: Fighter) -> Iterable[Json]:
        if fighter.traumas_felt and pools.source(fighter, pools_that_buy("ignore-trauma")):
            yield {"what": "ignore-trauma"}
        if not pools.source(fighter, BUYING_POOLS):
            return
        if order.rolled(fight):
            yield from ({"what": "go-first"}, {"what": "extra-action"})
        if fighter.wounds_felt:
            yield {"what": "ignore-wound"}
        yield from ({"what": "boost", "aptitude": aptitude} for aptitude in APTITUDES_BOOSTED)

    def refusal(self, fighter: Fighter) -> Refusal | None:
        """Why the fighter can have no more of it."""
        turn = fighter.status.this_turn
        if self.what == "go-first":
            return (
                refusals.HasActed(self.by) if turn.done else refusals.AlreadyFirst(self.by) if turn.goes_first else None
            )
        if self.what == "extra-action":
            full = turn.extra_bought >= MOST_EXTRA_ACTIONS
            return refusals.TooManyExtraActions(self.by, MOST_EXTRA_ACTIONS) if full else None
        if self.what == "ignore-wound":
            if not fighter.wounds_felt:
                return refusals.NoWoundToIgnore(self.by)
            full = fighter.wounds_ignored_now >= MOST_WOUNDS_IGNORED
            return refusals.TooManyWoundsIgnored(self.by, MOST_WOUNDS_IGNORED) if full else None
        if self.what == "ignore-trauma":
            if not fighter.traumas_felt:
                return refusals.NoTraumaToIgnore(self.by)
            full = fighter.traumas_ignored_now >= MOST_WOUNDS_IGNORED
            return refusals.TooManyTraumasIgnored(self.by, MOST_WOUNDS_IGNORED) if full else None
        full = self.what == "boost" and fighter.status.boosts.get(self.aptitude, 0) + self.points > MOST_BOOST
        return refusals.TooMuchBoost(self.by, MOST_BOOST) if full else None

    def grant(self, status: Status) -> None:
        if self.what == "extra-action":
            status.this_turn.extra_bought += 1
        elif self.what == "go-first":
            status.this_turn.goes_first = True
        elif self.what == "ignore-wound":
            status.wounds_shrugged += 1
        elif self.what == "ignore-trauma":
            status.traumas_shrugged += 1
        elif self.what == "boost":
            status.boosts = status.boosts | {self.aptitude: status.boosts.get(self.aptitude, 0) + self.points}

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        if fighter.out:
            raise Forbidden(refusals.CannotSpend(self.by, fighter.status.conditions[0]))
        if self.points > 1 and self.what != "boost":
            raise InputError("can be more than 1 only for a boost", "points")
        if self.what == "extra-action" and scene.fight.surprise_turn == scene.fight.turn:
            raise Forbidden(refusals.NoExtraActionsInAmbush())
        forbid(self.refusal(fighter))
        self.spend_turn(scene)
        for _ in range(self.points):
            pool = pools.pay(scene, self.by, (self.pool,) if self.what == "other" else pools_that_buy(self.what))
            scene.emit(notes.Buys, self.by, pool, self.what, self.aptitude)
        self.grant(scene.changing(self.by).status)
        if self.what == "go-first" and nothing_done_yet(scene.fight) and (first := order.up_next(scene.fight)):
            give_way(scene, first)


def nothing_done_yet(fight: Fight) -> bool:
    """Whether the fighter whose turn it is can still give way."""
    return fight.current is not None and not fight[fight.current].status.this_turn.complex_actions


def without_boosts(fighter: Fighter) -> Fighter:
    """What points bought lasts until a recharge, or for a day."""
    return fighter.but(wounds_shrugged=0, traumas_shrugged=0, boosts=FrozenMap())


def missing_points(fighter: Fighter) -> dict[str, int]:
    return {pool: spent for pool in fighter.stats.pool_max if (spent := fighter.status.spent.get(pool))}


@dataclass(frozen=True, kw_only=True)
class Recharge(Deed):
    has_options = True
    group = Group.POOL
    cost = Cost.FREE
    physical = False

    length: str = key(one_of(("short", "long")), "short")
    share: FrozenMap[str, int] = key(pool_points, {})

    @classmethod
    def applies(cls, fight: Fight, fighter: Fighter) -> bool:
        return bool(missing_points(fighter) or fighter.status.short_recharges) or infection.is_due_a_recharge(fighter)

    def costs(self, fight: Fight) -> tuple[Cost, ...]:
        """Where it is quick enough to be part of a fight."""
        hastened = fight[self.by].is_under("invigorate") or fight[self.by].stats.has("rev")
        return (Cost.COMPLEX,) if hastened and self.length == "short" else ()

    def run(self, scene: Scene) -> None:
        fighter = self.actor(scene.fight)
        short = self.length == "short"
        if short and fighter.status.short_recharges >= short_recharges(fighter):
            raise Forbidden(refusals.NoShortRechargeLeft(self.by, short_recharges(fighter)))
        self.begin(scene, options=(self.length,))
        self.restore(scene)

    def restore(self, scene: Scene) -> None:
        short, missing = self.length == "short", missing_points(scene[self.by])
        restored = self.shared_out(scene, missing) if short and missing else missing
        taken = scene[self.by].status.short_recharges + 1 if short else 0
        scene.update(without_boosts(scene[self.by]).but(short_recharges=taken))
        for pool, points in restored.items():
            pools.add_points(scene, self.by, pool, points)
            scene.emit(notes.Regains, self.by, pool, points)
        infection.ease(scene, self.by, short=short)

    def shared_out(self, scene: Scene, missing: dict[str, int]) -> dict[str, int]:
        points = (
            scene.throw(Purpose.RECHARGE, self.by, SHORT_RECHARGE).total + scene[self.by].stats.bonus["recharge_points"]
        )
        if points >= sum(missing.values()):
            return missing
        restored: dict[str, int] = {}
        for _ in range(points):
            short = [pool for pool in missing if restored.get(pool, 0) < missing[pool]]
            wanted = [pool for pool in short if restored.get(pool, 0) < self.share.get(pool, 0)]
            pool = wanted[0] if wanted else scene.choose(Purpose.SHARE, self.by, *short)
            restored[pool] = restored.get(pool, 0) + 1
        return restored
