"""Setting imported fighters against those who are here already, in the roster and in the fight."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pyengine.replies.fights import Change, Revision
from pyengine.state.between import alone, free_name, healed
from pyengine.state.edits import Difference, differences
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.keeping import as_new, keeping, revision
from pyengine.views.set_up.roster import Roster


class Twin(NamedTuple):
    """Whoever is here already and may be the same character: the roster's, their copy in the fight, or both."""

    kept: Fighter | None
    copy: Fighter | None

    @property
    def mine(self) -> Fighter | None:
        return self.kept or self.copy


@dataclass
class Arrivals:
    """What adding some fighters comes to. Each is taken in turn, so that later ones get names that are still free."""

    fight: Fight
    roster: Roster
    joins: bool
    keeps: bool
    joining: list[Fighter] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    follow: list[Revision] = field(default_factory=list)
    # The identities of those who have been taken.
    seen: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.taken = {*(self.fight.places if self.joins else ()), *(self.roster.identities if self.keeps else ())}
        self.copies = {each.identity: each for each in self.fight.fighters} if self.joins else {}

    def twin_of(self, found: Fighter) -> Twin:
        """Of the same identity, or else of the same name."""
        stored = found.identity if found.identity in self.roster.fighters else self.roster.identities.get(found.name)
        kept = self.roster.fighter(stored) if stored and self.keeps else None
        copy = self.copies.get(stored or found.identity) or (self.fight.by_name.get(found.name) if self.joins else None)
        twin = Twin(kept, copy)
        return Twin(None, None) if twin.mine and twin.mine.identity in self.seen else twin

    def differences(self, found: Fighter, twin: Twin) -> list[Difference]:
        """What replacing would change. A copy keeps its own hurt, so that is no difference."""
        if twin.kept:
            return differences(twin.kept, as_mine(found, twin.kept))
        return differences(healed(alone(twin.copy)), healed(as_mine(found, twin.copy))) if twin.copy else []

    def name_for(self, found: Fighter, twin: Twin, *, same: bool) -> str:
        if not same or self.is_one_more(found, twin):
            return free_name(found.name, self.taken)
        return free_name(found.name, self.taken - {each.name for each in twin if each})

    def is_one_more(self, found: Fighter, twin: Twin) -> bool:
        """A stat block that is pasted again is another of its kind. A link is always the one character."""
        return bool(twin.copy) and not found.sheet.identity and not self.differences(found, twin)

    def take(self, found: Fighter, twin: Twin, *, same: bool) -> Fighter:
        """Add the fighter: as the twin if they are the `same`, and otherwise as someone new."""
        name, mine = self.name_for(found, twin, same=same), twin.mine
        if mine and same and not self.is_one_more(found, twin):
            arrival = as_mine(found, mine).with_sheet(name=name, identity=mine.identity)
            changed = bool(self.differences(found, twin))
            # By identity, so a copy that only shares the name is revised by itself.
            versions = {each.identity: each for each in reversed(twin) if each}
            self.follow += (revision(alone(each), arrival) for each in versions.values() if changed)
            keeps, joins = changed or not twin.kept, not twin.copy
        else:
            known = found.sheet.identity and not mine and found.identity not in self.seen
            arrival = found.with_sheet(name=name) if known else as_new(found, name)
            keeps, joins = not (mine and same), True
        self.changes += [keeping(arrival)] * (self.keeps and keeps)
        self.joining += [arrival] * (self.joins and joins)
        self.taken.add(name)
        self.seen.add(arrival.identity)
        return arrival


def as_mine(found: Fighter, mine: Fighter) -> Fighter:
    """A character's side, and who rolls for them, are the GM's to say."""
    own_dice = mine.sheet.own_dice if found.sheet.own_dice is None else found.sheet.own_dice
    return alone(found).with_sheet(side=mine.sheet.side, own_dice=own_dice)
