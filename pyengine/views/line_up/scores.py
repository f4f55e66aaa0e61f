"""What the searches share: how often the team has won each fight that is tried, and what makes one easy or deadly.

The page holds the scores, and sends them back with each request. A fight's score is of the very fights with which its
own estimate begins.
"""

from collections.abc import Collection
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, Reader, label, list_of, map_of, record, whole, within
from pyengine.replies.line_up import Sampled
from pyengine.simulation.batches import play_batch
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fight import Fight
from pyengine.state.orders import Orders
from pyengine.views.line_up import batch
from pyengine.views.line_up.shares import interval, share

# The team's chance to win: at least this, nearest to this, and under this.
EASY, EVEN, DEADLY = 0.85, 0.5, 0.25
# How many times a fight is played: for a first look, before it is relied on, and at most.
GLANCE, ENOUGH, MOST = 20, 100, 400
STAGES = (GLANCE, ENOUGH, 200, MOST)
camp_orders = map_of(record(Orders), (TEAM, ENEMY))


class Score(NamedTuple):
    """Only whole stages count. So a search stays with one fight, which is quick, and does not depend on timing."""

    wins: int = 0
    fights: int = 0
    # With the stage that is under way.
    all_wins: int = 0
    all_fights: int = 0

    @property
    def chance(self) -> float:
        return self.wins / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.wins, self.fights)

    @property
    def sampled(self) -> Sampled | None:
        return {"wins": share(self.wins, self.fights), "fights": self.fights} if self.fights else None

    def is_short(self, *levels: float) -> bool:
        """Whether it takes more fights to tell on which side of these levels the chance lies."""
        if self.fights < ENOUGH:
            return True
        low, high = self.interval
        return self.fights < MOST and any(low < level < high for level in levels)

    def played_on(self, fight: Fight) -> "Score":
        """With one more batch."""
        first = self.all_fights
        until = min(stage for stage in STAGES if stage > first)
        tally = play_batch(fight, seed=batch.SEED, first=first, fights=until - first, seconds=batch.BATCH_SECONDS)
        now = self.all_wins + tally["wins"][TEAM], first + tally["fights"]
        return Score(*(now if now[1] == until else (self.wins, self.fights)), *now)


def read_score(value: object) -> Score:
    given = list_of(whole(0, MOST))(value)
    it = Score(*given) if len(given) == len(Score._fields) else None
    if not it or it.wins > it.fights or it.all_wins > it.all_fights or it.fights < it.all_fights == MOST:
        raise InputError("is not a score")
    return it


def scores_in(request: Json, names: Collection[str] | Reader[str] = label) -> dict[str, Score]:
    return dict(within("scores", map_of(read_score, names), request.get("scores") or {}))


def under_orders(fight: Fight, request: Json) -> Fight:
    """A search's `orders` come beside its fight, since that may have no Enemy yet to keep them."""
    if TEAM not in fight.sides:
        raise InputError(f"must have someone on the side {TEAM}", "fight")
    return but(fight, orders=within("orders", camp_orders, request.get("orders") or {}))
