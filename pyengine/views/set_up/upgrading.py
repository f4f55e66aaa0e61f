"""Upgrading saves of formats 1 and 2, in which each fight had its own copy of a character. No version is lost.

A fight that is over becomes a record. Each character is taken from the last fight that they fought, unless that fight
is a record. The roster's old version is kept beside them. Any other copy that differs becomes a fighter of that fight
alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pyengine.book.guns import FURTHEST
from pyengine.book.weapons import Weapon, weapon
from pyengine.parsing.frozen import FrozenMap, but
from pyengine.parsing.reading import Json, any_object, flag, key, list_of, plain, record, text
from pyengine.play.aftermath import fought_out
from pyengine.play.last_attacks import MELEE, last_targets
from pyengine.replies.fights import Upgraded, UpgradedFight
from pyengine.rules.ranges import CLOSE_METERS
from pyengine.state.between import alone, free_name
from pyengine.state.characters import is_same_character
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.own_weapons import weapon_key, with_own_versions
from pyengine.state.patterns import is_likely_pattern
from pyengine.state.validation import read_fight
from pyengine.views.keeping import MOST_KEPT, as_new, new_identity, readable
from pyengine.wording import phrases

# The only actions that can be in the log of a fight that has been prepared but not fought.
PREPARING = frozenset(("join", "leave", "follow", "correct", "set-table", "new-fight"))


def with_bearings(fight: Fight, fighter: Fighter) -> Fighter:
    """Whom they are in melee with, and how far off they have been shooting from, were kept in their last attack."""
    last, targets = fight.last_attacks.get(fighter.name), [each.name for each in last_targets(fight, fighter)]
    if last and last.step.get("do") in MELEE and last.turn >= fight.turn - 1:
        return fighter.but(struck=FrozenMap(dict.fromkeys(targets, last.turn + 1)))
    # A form always wrote a distance down, but only one past close range can have been the GM's.
    if last and isinstance(meters := last.step.get("meters"), int | float) and CLOSE_METERS < meters <= FURTHEST:
        return fighter.but(stands_off=meters)
    return fighter


@dataclass(frozen=True, kw_only=True)
class OldFighter:
    value: Json = key(any_object)
    deleted: bool = key(flag, False)
    # Whether it is in format 3 already. That happens when an older page has saved a fight since the upgrade.
    current: bool = key(flag, False)


@dataclass(frozen=True, kw_only=True)
class OldFight:
    name: str = key(text)
    fight: Json = key(any_object)
    # The kinds of action in its log.
    actions: tuple[str, ...] = key(list_of(text, MOST_KEPT), ())
    deleted: bool = key(flag, False)
    is_open: bool = key(flag, False)

    @cached_property
    def read(self) -> Fight:
        """The fight. A damaged one reads as empty here, and is set aside when it is opened."""
        return next(readable(read_fight, [self.fight]), Fight())

    @cached_property
    def left(self) -> bool:
        return not self.is_open and fought_out(self.read) is not None

    @property
    def fought(self) -> bool:
        return self.left or not PREPARING.issuperset(self.actions)


@dataclass(frozen=True, kw_only=True)
class OldSaves:
    fighters: tuple[OldFighter, ...] = key(list_of(record(OldFighter), 2 * MOST_KEPT), ())
    weapons: tuple[Json, ...] = key(list_of(any_object, 2 * MOST_KEPT), ())
    # Most recently played first.
    fights: tuple[OldFight, ...] = key(list_of(record(OldFight), MOST_KEPT), ())

    @cached_property
    def own(self) -> dict[str, Weapon]:
        return {weapon_key(each): each for each in readable(weapon, self.weapons)}

    def copies(self, identity: str) -> Iterator[tuple[OldFight, Fighter]]:
        return ((it, each) for it in self.fights for each in it.read.fighters if each.identity == identity)

    def latest(self, old: OldFighter, kept: Fighter) -> tuple[str, Fighter] | None:
        """The name of the fight that has a later version of the character than the roster does, and that version."""
        copies = [(it, each) for it, each in self.copies(kept.identity) if not it.deleted]
        # A prepared fight has missed whatever was fought since, so it counts only for a character who has not fought
        # yet.
        changed = [(it, each) for it, each in copies if not is_same_character(each, kept)]
        saved, copy = next(iter([(it, each) for it, each in copies if it.fought] or changed), (None, kept))
        if not saved or saved.left or old.deleted or old.current or is_same_character(copy, kept):
            return None
        return saved.name, alone(copy).with_sheet(name=kept.name, identity=kept.sheet.identity, side=kept.sheet.side)

    def upgraded_fight(self, saved: OldFight, versions: dict[str, list[Fighter]]) -> UpgradedFight:
        """Upgrade one fight.

        A copy stays the roster's character if it matches one of their `versions`. A pattern has none.
        """
        identities = {
            each.identity: new_identity()
            for each in saved.read.fighters
            if each.identity in versions
            and not (saved.left and versions[each.identity])
            and not any(is_same_character(each, version) for version in versions[each.identity])
        }
        fighters = tuple(
            with_own_versions(each, self.own).with_sheet(identity=identities.get(each.identity, each.sheet.identity))
            for each in saved.read.fighters
        )
        fighters = tuple(with_bearings(saved.read, each) for each in fighters)
        fight = saved.fight if fighters == saved.read.fighters else plain(but(saved.read, fighters=fighters))
        return {"fight": fight, "identities": identities, "left": saved.left}

    def upgraded(self) -> Upgraded:
        values, beside, notes = [], [], []
        versions: dict[str, list[Fighter]] = {}
        taken = {str(each.value.get("name")) for each in self.fighters}
        for old in self.fighters:
            if not (was := next(readable(fighter, [old.value]), None)):
                values.append(old.value)
                continue
            now = was if old.current else was.with_sheet(pattern=is_likely_pattern(was))
            versions[was.identity] = [] if now.sheet.pattern else [was]
            if not now.sheet.pattern and (latest := self.latest(old, was)):
                where, now = latest
                versions[was.identity].append(now)
                taken.add(name := free_name(was.name, taken))
                beside.append(plain(with_own_versions(as_new(was, name), self.own)))
                notes.append(f"{was.name} is as in {where}, and the roster’s version is kept as {name}.")
            now = with_own_versions(now, self.own)
            values.append(old.value if now == was else plain(now))
        fights = [self.upgraded_fight(each, versions) for each in self.fights]
        for saved, upgraded in zip(self.fights, fights, strict=True):
            apart = [
                it.name for it in saved.read.fighters if it.identity in upgraded["identities"] and versions[it.identity]
            ]
            if apart and not saved.deleted:
                notes.append(f"{saved.name} keeps its own version of {phrases.listed(apart)}.")
        return {"fighters": plain(values + beside), "fights": fights, "notes": notes}
