"""The page's `seat` request: what a step, an undo or a redo does to the characters, and the fight with them in it."""

from dataclasses import dataclass
from random import Random

from pyengine.actions.gm.seating import seat
from pyengine.book.weapons import Weapon, weapon
from pyengine.parsing.frozen import but
from pyengine.parsing.reading import Json, any_object, flag, key, list_of, plain, record
from pyengine.replies.fights import Seated
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Table
from pyengine.state.characters import is_same_character, moved
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import Fighter, fighter
from pyengine.state.own_weapons import armed, weapon_key, with_own_versions
from pyengine.views.keeping import MOST_KEPT, keeping, readable
from pyengine.wording import report


@dataclass(frozen=True, kw_only=True)
class Move:
    was: Fighter = key(fighter)
    # Without it, they are as the fight has them.
    now: Fighter | None = key(fighter, None)


@dataclass(frozen=True, kw_only=True)
class Seating:
    # The records that the fight and the moves refer to.
    characters: tuple[Json, ...] = key(list_of(any_object, MOST_KEPT), ())
    weapons: tuple[Json, ...] = key(list_of(any_object, MOST_KEPT), ())
    moves: tuple[Move, ...] = key(list_of(record(Move), MOST_KEPT + MOST_FIGHTERS), ())
    # Whether the fight is what a step has just left. It is then newer than any record.
    acted: bool = key(flag, False)
    # Whether to work out who is `differing`. No ordinary action needs that.
    compares: bool = key(flag, False)

    def reply(self, given: Fight) -> Seated:
        own: dict[str, Weapon] = {weapon_key(each): each for each in readable(weapon, self.weapons)}
        stored = {each.identity: each for each in readable(fighter, self.characters)}
        fight = given
        if self.acted and own:
            fight = but(fight, fighters=tuple(with_own_versions(each, own) for each in fight.fighters))
        here, characters, left = {each.identity: each for each in fight.fighters}, dict(stored), []
        compared = (name for name in here if name in stored) if self.compares else ()
        differing = [name for name in compared if not is_same_character(here[name], stored[name])]
        moves = {
            identity: (armed(move.was, own), armed(now, own))
            for move in self.moves
            if (identity := move.was.identity) in stored and (now := move.now or here.get(identity))
        }
        # A weapon may have changed hands. Taken back from only one of the two, it would be doubled or lost.
        is_shared = len(moves) > 1 and not self.acted
        held = ["weapons"] if is_shared and any("weapons" in moved(stored[it], *moves[it])[1] for it in moves) else []
        for identity, (was, now) in moves.items():
            characters[identity], parts = moved(stored[identity], was, now, surely=self.acted, held=held)
            left += [f"{stored[identity].name}’s {part}" for part in parts]
        scene = Scene(fight, Table(Random(0)))
        seat(scene, characters, own)
        is_new = scene.fight != given
        return {
            "fight": plain(scene.fight) if is_new else None,
            "entry": report.report(scene.events, fight.turn) if is_new else None,
            "changes": [keeping(each, in_place=True) for name, each in characters.items() if each != stored[name]],
            "left": left,
            "differing": differing,
        }
