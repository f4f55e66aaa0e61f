"""Forms and their controls. `views/controls.py` says how a form edits its draft."""

from typing import Any, Literal, NotRequired, TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.fights import Change, Figure, Intent
from pyengine.replies.maps import Area, Point
from pyengine.replies.reports import Row

Path = tuple[str | int, ...]
Edit = tuple[Path, Any]


class Option(TypedDict):
    label: str
    hint: str
    on: bool
    edits: list[Edit]
    color: NotRequired[str | None]
    group: NotRequired[str]
    icon: NotRequired[str]
    refusal: NotRequired[str]


class Field(TypedDict):
    """`span` is its width in sixths, and `source` is where a derived figure comes from."""

    kind: Literal["number", "text", "notes"]
    label: str
    path: Path
    placeholder: str
    span: int
    step: NotRequired[int]
    signed: NotRequired[bool]
    source: NotRequired[str]
    missing: NotRequired[bool]


class Chips(TypedDict):
    """A row of options. With `even`, they share a single line.

    `tried` asks the engine to try each option against the rules, and is not sent to the page.
    """

    kind: Literal["chips"]
    label: str
    options: list[Option]
    tried: NotRequired[bool]
    span: NotRequired[int]
    even: NotRequired[bool]


class Select(TypedDict):
    kind: Literal["select", "picker"]
    label: str
    options: list[Option]
    span: int
    note: NotRequired[str]


class Note(TypedDict):
    kind: Literal["note"]
    label: str
    tone: str


class Facts(TypedDict):
    kind: Literal["facts"]
    label: str
    facts: list[Figure]


class MapControl(TypedDict):
    """The fight's map, to choose a place on. A tap on the ground puts that point at `path`, and makes the `also` edits.

    A tap on a token makes the edits under its name in `on_token`. If there are none, it counts as a tap on the ground.
    """

    kind: Literal["map"]
    label: str
    path: Path
    also: list[Edit]
    on_token: dict[str, list[Edit]]
    # What is chosen so far: an arrow from `by` to a `point`, a blast's area, and the fighters whom it concerns.
    by: str | None
    point: Point | None
    areas: list[Area]
    marked: list[str]


class ListEntry(TypedDict):
    kind: Literal["entry"]
    label: str
    hint: str
    options: list[Option]
    controls: list["Control"]


Control = Field | Chips | Select | ListEntry | Note | Facts | MapControl


class Section(TypedDict):
    label: str
    folded: bool
    controls: list[Control]


class TestCard(TypedDict):
    who: str
    own_dice: bool
    needed: str
    rows: list[Row]


class PlanView(TypedDict):
    """A `victim` of a blast, or of a shot at several, takes a single line of `figures`. They all share the `dice`."""

    victim: str
    acting: TestCard | None
    resisting: TestCard | None
    undefended: str
    note: str
    damage: str
    odds: list[Figure]
    dice: NotRequired[str]
    figures: NotRequired[list[Figure]]
    # In a group, how this line's target number differs from the first one's.
    why: NotRequired[str]


class Fault(TypedDict):
    path: Path | None
    message: str


class NewFightName(TypedDict):
    name: str


class SavedFightId(TypedDict):
    id: str


class Prepared(TypedDict):
    name: str
    fight: Json


class FormView(TypedDict):
    """`advice` and `warning` are for an action's form. The keys after them are for a set-up form."""

    title: str
    draft: Json
    step: Json | None
    sections: list[Section]
    plans: list[PlanView]
    errors: list[Fault]
    forbidden: bool
    mendable: bool
    verb: str | None
    advice: NotRequired[bool]
    warning: NotRequired[str]
    changes: NotRequired[list[Change]]
    done: NotRequired[str]
    into: NotRequired[NewFightName | SavedFightId | None]
    prepared: NotRequired[Prepared | None]
    # For One attack: the fight that its step is played in, and the way to keep a typed attacker.
    fight: NotRequired[Json]
    keep: NotRequired[Intent]


class ImportedDraft(TypedDict):
    draft: Json


class ImportedBackup(TypedDict):
    backup: Any


class Link(TypedDict):
    fragment: str
