"""What happened in an action, as values in the order that they happened. `wording` turns them into sentences."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pyengine.book.dice import Formula
from pyengine.runtime.checks import Roll, Test
from pyengine.runtime.notes import Note
from pyengine.runtime.purposes import Purpose
from pyengine.state.pending import Explosive
from pyengine.state.points import Point


class Key(NamedTuple):
    """Names one roll or choice within an action, the same way on every replay."""

    purpose: Purpose
    # The target that it concerns, or else whoever rolls.
    about: str
    # How many with this purpose and fighter came before it.
    repeat: int

    def __str__(self) -> str:
        return f"{self.purpose}/{self.repeat}/{self.about}"


@dataclass(frozen=True)
class Declared:
    """Opens an action."""

    action: str
    by: str = ""
    targets: tuple[str, ...] = ()
    weapon: str = ""
    options: tuple[str, ...] = ()
    # The rest of a group that acts with `by`.
    others: tuple[str, ...] = ()
    # The kinds of attack that a group makes.
    kinds: frozenset[str] = frozenset()


@dataclass(frozen=True)
class HoldsBack:
    """One of a group makes no attack after all, since its target has fallen or it can no longer be made."""

    who: str


@dataclass(frozen=True)
class Against:
    """The events that follow, up to the next of these, concern this target. With no name, they concern nobody."""

    target: str


@dataclass(frozen=True)
class Tested:
    """A test that was called for. `roll` is None for a defense that was never rolled, since the attack missed."""

    key: Key
    test: Test
    roll: Roll | None


@dataclass(frozen=True)
class Verdict:
    """Whether the acting side won, and how well."""

    won: bool
    critical: bool = False
    superiors: int = 0
    # The acting side's test, where the GM may overrule it.
    key: Key | None = None


@dataclass(frozen=True)
class Undecided:
    """The verdict waits on a roll that has not been called out. `key` is where that roll goes."""

    key: Key
    # The roll that it has to beat. None if any success will do.
    against: Roll | None
    # Whether beating it only halves the damage.
    halves: bool = False
    # Whether the roll that it waits on is a grab.
    grabs: bool = False


class DicePart(NamedTuple):
    """One source of damage dice. `rule` is its entry in the rules reference, and `static` its figure without a roll."""

    rule: str
    label: str
    dice: Formula
    static: int


class Scaling(Enum):
    """A stage of a blow that needs no figures to explain it."""

    STATIC = auto()
    FIXED = auto()
    DIRECT = auto()
    CRITICAL = auto()
    SMALL_ATTACKER = auto()
    VERY_SMALL_ATTACKER = auto()
    DISARM = auto()
    MISSILE = auto()
    SOFT_ROUND = auto()
    DODGED = auto()
    LIGHT_FALL = auto()
    HEAVY_FALL = auto()
    HEAVIEST_FALL = auto()
    PASSES_THROUGH = auto()
    NOTHING_TO_AN_OBJECT = auto()
    REPELLED = auto()
    ON_THE_SUIT = auto()
    HALF_FROM_AREA = auto()
    HALF_TO_A_SWARM = auto()
    ONE_TO_A_SWARM = auto()
    MINIMUM = auto()
    TOXIN_HALVED = auto()


class Scaled(NamedTuple):
    total: int
    why: Scaling


class Rolled(NamedTuple):
    total: int
    # Each die, or just their sum if it was typed in.
    faces: tuple[int, ...]
    constant: int


class FallenOff(NamedTuple):
    total: int
    # What a blast has lost on its way, and to whoever lies on it.
    by_distance: int
    by_body: int


class PastArmor(NamedTuple):
    total: int
    armor: str
    rating: int
    # Less than the rating where the armor was pierced.
    stopped: int
    pierced: bool


class WithPayload(NamedTuple):
    total: int
    payload: DicePart
    rolled: Rolled | Scaled
    dealt: int


# One stage of a blow's arithmetic. Each has the `total` after it.
Stage = Rolled | Scaled | FallenOff | PastArmor | WithPayload


@dataclass(frozen=True)
class Blow:
    """Damage that reached a fighter, or that their armor stopped, with the arithmetic behind it."""

    target: str
    source: str
    parts: tuple[DicePart, ...]
    stages: tuple[Stage, ...]
    wounds: int
    # None where it is not known, so that the blow is only told, and not counted.
    wound_threshold: int | None
    # The kind of armor that it has yet to meet, where the rating is not known.
    unmet: str | None = None
    traits: Collection[str] = ()

    @property
    def damage(self) -> int:
        return self.stages[-1].total

    @property
    def dice(self) -> Formula:
        return sum((part.dice for part in self.parts), Formula())


class Prospect(Enum):
    """How a test would come out, if a pool point were spent on it."""

    SUCCESS = auto()
    BETTER_SUCCESS = auto()
    FAILURE = auto()
    LESSER_FAILURE = auto()
    MISS = auto()
    MISHAP = auto()
    HIT = auto()
    ONE_SUPERIOR = auto()
    TWO_SUPERIORS = auto()
    CRITICAL = auto()
    GRAB = auto()
    HOLD = auto()
    FREE = auto()
    REVERSAL = auto()
    STILL_HELD = auto()
    DODGE = auto()
    RESISTED = auto()
    SURPRISE = auto()
    SPOTTED = auto()
    LESS_SCATTER = auto()


@dataclass(frozen=True)
class Offer:
    """A pool spend that would change how a roll came out. To take it, the action is replayed with the spend."""

    key: Key
    # The test that the point would be spent on.
    test: Test
    spend: str
    value: int
    prospect: Prospect
    # Whose result it would change.
    target: str


@dataclass(frozen=True)
class Placed:
    """How far a target is from a blast. The GM may move them, with a modifier on this key."""

    key: Key
    meters: float


@dataclass(frozen=True)
class Lands:
    """Where on the map an explosive comes down. After a miss the GM may move it, with an answer on this key."""

    explosive: Explosive
    mark: Point
    key: Key | None


Event = Declared | Against | Tested | Verdict | Undecided | Blow | Note | Offer | Placed | Lands | HoldsBack
