"""Restoring a backup: the identities that its fighters and weapons get here, and the changes to its fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from pyengine.book.weapons import Weapon, weapon
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, any_object, flag, key, label, list_of, one_of, plain, record
from pyengine.replies.fights import Restored
from pyengine.state.characters import is_same_character
from pyengine.state.fight import MOST_FIGHTERS
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.own_weapons import with_own_versions, with_weapon_edited
from pyengine.views.keeping import MOST_KEPT, as_new, new_identity, readable
from pyengine.views.set_up.roster import Roster, identity_in

WeaponEdits = Sequence[tuple[Weapon, Weapon]]


def armed(owner: Fighter, edits: WeaponEdits) -> Fighter:
    return reduce(lambda each, edit: with_weapon_edited(each, *edit), edits, owner)


@dataclass(frozen=True, kw_only=True)
class Arriving:
    """A fighter or a weapon of the backup. `twin` is the roster's version, which it replaces or is the same as."""

    kind: str = key(one_of(("fighter", "weapon")))
    name: str = key(label)
    value: Json = key(any_object)
    twin: Json | None = key(any_object, None)
    replaces: bool = key(flag, False)
    same: bool = key(flag, False)

    @cached_property
    def identity(self) -> str:
        """The identity to store it under. An item that is kept beside its twin gets a new one."""
        if not self.twin:
            return identity_in(self.value)
        return identity_in(self.twin) if self.replaces or self.same else new_identity()

    @property
    def moves(self) -> bool:
        return self.identity != identity_in(self.value)


@dataclass(frozen=True, kw_only=True)
class Restore:
    arriving: tuple[Arriving, ...] = key(list_of(record(Arriving), MOST_KEPT), ())
    fights: tuple[Json, ...] = key(list_of(any_object, MOST_KEPT), ())

    @cached_property
    def identities(self) -> dict[str, str]:
        return {
            identity_in(each.value): each.identity for each in self.arriving if each.kind == "fighter" and each.moves
        }

    @cached_property
    def moved_weapons(self) -> WeaponEdits:
        moved = ((weapon(each.value), each.identity) for each in self.arriving if each.kind == "weapon" and each.moves)
        return [(was, but(was, identity=identity)) for was, identity in moved]

    def tied(self, data: Json) -> Json:
        """A fighter of the backup, with the identities that they and their weapons have here."""
        was = fighter(data)
        now = armed(was, self.moved_weapons)
        now = now.with_sheet(identity=self.identities[was.identity]) if was.identity in self.identities else now
        return data if now == was else dict(plain(now))

    def tied_fight(self, fight: Json, roster: Roster) -> Json:
        """A fight of the backup, with identities as they are here.

        The backup may lack the fight's characters and weapons. The fight keeps its own version of any that differ from
        the roster's.
        """
        brought = {each.identity for each in self.arriving}
        weapons = {name: each for name, each in roster.own_weapons.items() if name not in brought}

        def tied(data: Json) -> Json:
            was = fighter(data := self.tied(data))
            now = with_own_versions(was, weapons)
            stored = None if was.identity in brought else roster.characters.get(was.identity)
            if stored and not all(is_same_character(now, each) for each in readable(fighter, [stored])):
                now = as_new(now, now.name)
            return data if now == was else dict(plain(now))

        fighters = list_of(any_object, MOST_FIGHTERS)(fight.get("fighters", []))
        return fight | {"fighters": list(map(tied, fighters))} if fighters else fight

    def stored(self, each: Arriving) -> Json:
        value = self.tied(each.value) if each.kind == "fighter" else each.value
        is_as_it_was = each.name == value.get("name") and not each.moves
        return value if is_as_it_was else value | {"name": each.name, "identity": each.identity}

    def errand(self, roster: Roster) -> Restored:
        wanted = [(each, self.stored(each)) for each in self.arriving if not each.same]
        edits = [
            (weapon(it.twin), weapon(now)) for it, now in wanted if it.kind == "weapon" and it.replaces and it.twin
        ]
        restored = {each.identity for each, _ in wanted if each.kind == "fighter"}
        changes = [{"kind": each.kind, "identity": each.identity, "value": value} for each, value in wanted]
        return {
            "changes": plain(changes) + [each for each in roster.rearmed(edits) if each["identity"] not in restored],
            "fights": [self.tied_fight(each, roster) for each in self.fights],
        }
