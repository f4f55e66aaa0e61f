"""What happened in an action, as values. `wording` turns them into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pyengine.book.dice import Formula
from pyengine.runtime.checks import Roll, Test


class Key(NamedTuple):
    """Names one roll or choice within an action, the same way on every replay."""

    purpose: str
    about: str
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


@dataclass(frozen=True)
class Against:
    """The events that follow, up to the next of these, concern this target."""

    target: str


@dataclass(frozen=True)
class Tested:
    """A test that was put up. A defense against a miss is never rolled."""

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
class DicePart:
    """One source of damage dice."""

    rule: str
    label: str
    dice: Formula
    static: int


class Stage(NamedTuple):
    """One stage of a blow's arithmetic, and the total after it."""

    rule: str
    label: str
    total: int


@dataclass(frozen=True)
class Blow:
    target: str
    source: str
    parts: tuple[DicePart, ...]
    stages: tuple[Stage, ...]
    wounds: int
    wound_threshold: int

    @property
    def damage(self) -> int:
        return self.stages[-1].total

    @property
    def dice(self) -> Formula:
        return sum((part.dice for part in self.parts), Formula())


@dataclass(frozen=True)
class Note:
    """Anything else that befell a fighter. `kind` picks the sentence."""

    kind: str
    who: str = ""
    details: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Offer:
    """A pool spend that would change how a roll came out. To take it, the action is replayed with the spend."""

    key: Key
    who: str
    pool: str
    spend: str
    value: int
    outcome: str


Event = Declared | Against | Tested | Verdict | Blow | Note | Offer
