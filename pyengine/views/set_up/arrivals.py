"""Matching imported fighters with the fighters already in the roster and in the fight."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pyengine.parsing.reading import Json, plain
from pyengine.replies.fights import Change
from pyengine.state.between import alone, free_name, hurt_like, stem
from pyengine.state.differences import Difference, differences
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.views.keeping import as_new, new_identity
from pyengine.views.set_up.roster import Roster, hurt_text


class Twin(NamedTuple):
    """An existing fighter who may be the imported character: in the roster (`kept`), in the fight (`copy`), or both."""

    kept: Fighter | None
    copy: Fighter | None

    @property
    def mine(self) -> Fighter | None:
        return self.kept or self.copy


@dataclass
class Arrivals:
    """The result of adding some fighters. They are added one at a time, so that each gets a name that is still free."""

    fight: Fight
    roster: Roster
    joins: bool
    keeps: bool
    joining: list[Fighter] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    in_place_of: dict[str, Fighter] = field(default_factory=dict)
    # The identities of the fighters added so far.
    seen: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.taken = {*(self.fight.places if self.joins else ()), *(self.roster.identities if self.keeps else ())}
        self.copies = {each.identity: each for each in self.fight.fighters} if self.joins else {}

    def twin_of(self, found: Fighter) -> Twin:
        """The existing fighter with the same identity, or else with the same name."""
        stored = found.identity if found.identity in self.roster.fighters else self.roster.identities.get(found.name)
        # A character who is in this fight is the roster's, wherever the import is going.
        kept = self.roster.fighter(stored) if stored and (self.keeps or stored in self.copies) else None
        copy = self.copies.get(stored or found.identity) or (self.fight.by_name.get(found.name) if self.joins else None)
        twin = Twin(kept, copy)
        return Twin(None, None) if twin.mine and twin.mine.identity in self.seen else twin

    def as_known(self, found: Fighter) -> Fighter:
        """The import under the numbered name and identity that it got before, if it was once kept beside a namesake."""
        base, twin = stem(found.name), self.twin_of(found)
        if not self.differences(found, twin):
            return found
        numbered = (identity for name, identity in self.roster.identities.items() if self.keeps and stem(name) == base)
        for each in (
            *map(self.roster.fighter, numbered),
            *(it for it in self.copies.values() if stem(it.name) == base),
        ):
            renamed = found.with_sheet(name=each.name, identity=found.sheet.identity and each.identity)
            if each.identity not in self.seen and not self.differences(renamed, Twin(each, None)):
                return renamed
        return found

    def differences(self, found: Fighter, twin: Twin) -> list[Difference]:
        """What would change if the import replaced its twin."""
        return differences(alone(twin.mine), as_mine(found, twin.mine)) if twin.mine else []

    def name_for(self, found: Fighter, twin: Twin, *, same: bool) -> str:
        if not same or self.is_one_more(found, twin):
            return free_name(found.name, self.taken)
        return free_name(found.name, self.taken - {each.name for each in twin if each})

    def is_one_more(self, found: Fighter, twin: Twin) -> bool:
        """Whether this is another copy of the twin. A stat block that is pasted again is one. A link never is."""
        return bool(twin.copy) and not found.sheet.identity and not self.differences(found, twin)

    def take(self, found: Fighter, twin: Twin, *, same: bool, pattern: bool) -> Fighter:
        """Add the fighter: as the twin if they are the `same`, and otherwise as someone new."""
        name, mine = self.name_for(found, twin, same=same), twin.mine
        if mine and same and not self.is_one_more(found, twin):
            arrival = as_mine(found, mine).with_sheet(name=name, identity=mine.identity)
            changed = bool(self.differences(found, twin))
            keeps, joins, pattern = (
                changed or not twin.kept,
                not twin.copy,
                mine.sheet.pattern if twin.kept else pattern,
            )
            if twin.copy and changed and not (twin.kept and pattern):
                self.in_place_of[twin.copy.name] = arrival
        else:
            known = found.sheet.identity and not mine and found.identity not in self.seen and self.keeps
            arrival = found.with_sheet(name=name) if known else as_new(found, name)
            keeps, joins = not (mine and same), True
        if self.keeps and keeps:
            # No fighter in a fight has a pattern's identity.
            identity = new_identity() if pattern and twin.copy and same and not twin.kept else arrival.identity
            self.changes.append(self.roster.keeping(arrival.with_sheet(identity=identity, pattern=pattern)))
        if self.joins and joins:
            self.joining.append(as_new(arrival, name) if pattern and self.keeps else arrival.with_sheet(pattern=False))
        self.taken.add(name)
        self.seen.add(arrival.identity)
        return arrival

    def step(self) -> Json | None:
        joining = {"fighters": plain(self.joining), "in_place_of": plain(self.in_place_of)}
        return {"do": "join"} | joining if self.joining or self.in_place_of else None


def as_mine(found: Fighter, mine: Fighter) -> Fighter:
    """The import with the existing character's side and own-dice setting.

    A sheet that lists no harm does not heal them.
    """
    own_dice = found.sheet.own_dice if mine.sheet.own_dice is None else mine.sheet.own_dice
    arriving = alone(found) if found.sheet.identity or hurt_text(found) else alone(hurt_like(found, mine))
    return arriving.with_sheet(side=mine.sheet.side, own_dice=own_dice, pattern=False)
