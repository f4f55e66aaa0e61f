"""The list of fighters, menus, and an action under way."""

from typing import Literal, NotRequired, TypedDict

from pyengine.parsing.reading import Json
from pyengine.replies.maps import MapView
from pyengine.replies.reports import Entry, Offer, Row

Kind = Literal["fighter", "weapon"]
# Whose dice are typed in: everyone's, those of fighters with their own dice, or nobody's.
Typed = Literal["all", "own", "none"]
Answers = dict[str, Json]


class Named(TypedDict):
    """A fighter or a weapon. The page reads only these keys. If it has no identity, its name serves as one."""

    name: str
    identity: NotRequired[str]
    pattern: NotRequired[bool]


class Change(TypedDict):
    """Store `value` in the roster under this identity. A null deletes what is there."""

    kind: Kind
    identity: str
    value: Named | None
    # Whether an item on the Deleted shelf stays there.
    in_place: NotRequired[bool]
    # The item's previous identity. The record under that identity is removed.
    was: NotRequired[str]


class Intent(TypedDict):
    """Something to do: a step to take at once, a form or a menu to open, a fighter to share, or roster changes."""

    label: str
    hint: NotRequired[str]
    step: NotRequired[Json]
    draft: NotRequired[Json]
    menu: NotRequired[Json]
    share: NotRequired[Named]
    # The name of someone in the fight, to share as they now stand.
    standing: NotRequired[str]
    changes: NotRequired[list[Change]]
    done: NotRequired[str]
    refusal: NotRequired[str]
    # Whether an edit to the fighter could lift the refusal.
    mendable: NotRequired[bool]


class Listing(Intent):
    """A row of the Roster tab. One that cannot be read has a `fault` and no label."""

    group: NotRequired[str]
    hurt: NotRequired[str]
    fault: NotRequired[str]


class RosterRows(TypedDict):
    fighters: list[Listing]
    weapons: list[Listing]


class Restored(TypedDict):
    """What restoring a backup does. `fights` are the backup's, in the order that they were given."""

    changes: list[Change]
    fights: list[Json]


class Seated(TypedDict):
    """The `fight` with its characters updated by the `changes`, and a log `entry` about it. None if nothing changed."""

    fight: Json | None
    entry: Entry | None
    changes: list[Change]
    # The parts of characters that could not be changed, in words.
    left: list[str]
    # The identities of the characters who differ between the given fight and their records.
    differing: list[str]


class UpgradedFight(TypedDict):
    """`identities` has the new identity of each fighter who now belongs to this fight alone.

    `left` makes it a record.
    """

    fight: Json
    identities: dict[str, str]
    left: bool


class Upgraded(TypedDict):
    """`fighters` has the given fighters in order, and then any new ones. `notes` say what the GM should know."""

    fighters: list[Named]
    fights: list[UpgradedFight]
    notes: list[str]


class Book(TypedDict):
    threats: list[Listing]
    morphs: list[Listing]
    gear: list[Listing]


class Figure(TypedDict):
    label: str
    value: str


class Tag(TypedDict):
    text: str
    tone: str


class FighterRow(TypedDict):
    name: str
    identity: str
    side: str | None
    color: str | None
    initiative: str | None
    current: bool
    done: bool
    out: bool
    damage: int
    # None where it is not known.
    durability: int | None
    wounds: int
    tags: list[Tag]
    weapons: str
    # Only for a player: the points left in each pool.
    pools: NotRequired[list[Figure]]
    main: Intent
    quick: list[Intent]
    # Only for someone who has a place.
    move: NotRequired[Intent]
    # Whether it is worth asking for their `Again`.
    has_attacked: bool


class Again(TypedDict):
    """A fighter's last attack, or their group's, to take with one tap."""

    by: str
    label: str
    hint: str
    odds: list[Figure]
    step: Json


class Ending(TypedDict):
    """A fight that is over. While `clock_runs` is true, passing a turn can still hurt someone."""

    headline: str
    toll: list[Figure]
    # Whether each row's main move is now first aid.
    aid: bool
    clock_runs: bool


class Choice(Intent):
    on: bool


class MenuGroup(TypedDict):
    label: str
    items: list[Intent]
    folded: NotRequired[bool]


class PoolView(TypedDict):
    """Its `step` spends a point."""

    label: str
    left: int
    size: int
    step: Json


class Card(TypedDict):
    """What takes the place of the list, for someone who plays one character. `supplies` are rounds and grenades."""

    name: str
    facts: list[Figure]
    supplies: list[Figure]
    pools: list[PoolView]
    groups: list[MenuGroup]
    defend: Intent
    take_hit: Intent
    next_turn: Intent


class FightView(TypedDict):
    turn: int
    environment: str
    current: str | None
    rows: list[FighterRow]
    # The grenades that have yet to go off.
    live: list[Intent]
    # None if nobody has a place.
    map: MapView | None
    # The chips for how far apart the sides start. There are none once the fight is under way.
    face_off: list[Choice]
    # The button that passes the turn on. Its hint names who is next.
    advance: Intent
    up_next: str | None
    # Whether whoever is up has nothing left to do but pass the turn on.
    go_spent: bool
    # The last attack of whoever is up.
    again: Again | None
    ending: Ending | None
    settings: dict[str, bool]
    sample: Json | None
    card: NotRequired[Card]


class Menu(TypedDict):
    title: str
    subtitle: str
    facts: list[Figure]
    tags: list[Tag]
    notes: str
    groups: list[MenuGroup]


class Asked(TypedDict):
    key: str
    title: str


class D100Question(Asked):
    kind: Literal["d100"]
    needed: str
    rows: list[Row]
    offers: list[Offer]


class SumQuestion(Asked):
    kind: Literal["sum"]
    dice: str
    constant: int
    lowest: int
    highest: int
    one_key: bool


class CallQuestion(Asked):
    """A number that only the table can give, for the answer's key `what`. The `offers` can stand in for it."""

    kind: Literal["call"]
    what: Literal["roll", "needs"]
    prompt: str
    offers: list[Offer]


class PossibleAnswer(TypedDict):
    value: str
    label: str


class ChoiceQuestion(Asked):
    kind: Literal["choice"]
    prompt: str
    options: list[PossibleAnswer]


Question = D100Question | SumQuestion | CallQuestion | ChoiceQuestion


class Progress(TypedDict):
    """An action as far as its answers have taken it."""

    answers: Answers
    entry: Entry
    offers: list[Offer]
    overrulings: list[Offer]


class Stopped(Progress):
    question: Question


class Finished(Progress):
    """An `idle` step rolled nothing and changed nothing, so there is nothing to log or to undo."""

    idle: bool
    fight: Json
    view: FightView
    # What usually comes straight after this result.
    sequel: Intent | None


Acted = Stopped | Finished
