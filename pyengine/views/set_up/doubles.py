"""A character moves on to a fight that already has a version of them. The GM chooses which version stays."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.parsing.reading import Json, plain
from pyengine.replies.forms import Control
from pyengine.state.between import alone, free_name, stem
from pyengine.state.differences import differences
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.state.patterns import is_named_for_a_kind
from pyengine.views.controls import chips, note, picks
from pyengine.views.keeping import new_identity
from pyengine.views.set_up.form import difference_lines
from pyengine.views.set_up.roster import Roster

ARRIVING, WAITING, BOTH = CHOICES = ("arriving", "waiting", "both")


class Double(NamedTuple):
    arriving: Fighter
    waiting: Fighter
    # None until the GM has chosen.
    choice: str | None

    def controls(self, here: str, where: str, roster: Roster) -> Iterator[Control | None]:
        labels = {ARRIVING: f"As in {here}", WAITING: f"As in {where}", BOTH: "Two people"}
        hints = {ARRIVING: "changes the roster’s too"} if self.waiting.identity in roster.characters else {}
        choices = picks(("doubles", self.arriving.name), labels, self.choice, hints)
        yield chips(f"{where} has {self.waiting.name} already", choices)
        lines = difference_lines(differences(alone(self.waiting), alone(self.arriving)))
        yield note("\n".join((f"In {where} → in {here}:", *lines)) if lines and self.choice != BOTH else "", "muted")

    def undecided(self) -> InputError:
        return InputError(f"The two versions of {self.arriving.name} differ. Choose which goes on.")


def includes(whole: object, part: object) -> bool:
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(includes(whole.get(name), each) for name, each in part.items())
    if isinstance(whole, list) and isinstance(part, list):
        return Counter(map(repr, part)) <= Counter(map(repr, whole))
    return not part or whole == part


def belongings(each: Fighter) -> Json:
    rested = alone(each)
    carried = rested.but(wielding=(), weapons=rested.status.wielding + rested.status.weapons)
    return dict(plain(carried.with_sheet(name="?", identity=None, side=None)))


def is_a_copy(each: Fighter, roster: Roster) -> bool:
    kept = roster.fighters.get(roster.identities.get(stem(each.name), ""), {})
    return each.identity not in roster.characters and bool(kept.get("pattern") or is_named_for_a_kind(each))


def doubles(arriving: list[Fighter], along: list[str], there: Fight, roster: Roster, chosen: Json) -> list[Double]:
    """Arriving fighters who are already in the other fight, matched by identity or else by name and side.

    The arriving version is kept by default, unless the waiting one has something more. Two copies of a pattern are two
    people.
    """
    found, coming = [], {each.identity for each in arriving}
    by_identity = {each.identity: each for each in there.fighters}
    for each in arriving:
        waiting, namesake = by_identity.get(each.identity), there.by_name.get(each.name)
        if not waiting and namesake and namesake.identity not in coming and namesake.sheet.side == each.sheet.side:
            waiting = namesake
        if not waiting or {each.identity, waiting.identity} <= roster.characters.keys():
            continue
        if not (is_a_copy(each, roster) or is_a_copy(waiting, roster)):
            usual = ARRIVING if includes(belongings(each), belongings(waiting)) else None
            found.append(Double(each, waiting, chosen.get(each.name, usual)))
        elif each.name in along:
            found.append(Double(each, waiting, chosen.get(each.name, BOTH)))
    return found


def seats(company: dict[str, Fighter], found: list[Double], there: Fight, roster: Roster) -> Json:
    """The keys of the step that brings the fighters along, with each double settled as the GM chose."""
    coming, in_place_of = dict(company), {}
    for arriving, waiting, choice in found:
        name, kept = (
            arriving.name,
            [each.identity for each in (arriving, waiting) if each.identity in roster.characters],
        )
        if choice == ARRIVING:
            # If either version is the roster's character, keep that identity.
            in_place_of[waiting.name] = arriving.with_sheet(identity=kept[0] if kept else arriving.identity)
        if coming.pop(name, None) and choice == BOTH:
            identity = arriving.identity if arriving.identity in kept else new_identity()
            coming[name] = arriving.with_sheet(name=free_name(name, {*there.places, *coming}), identity=identity)
    return {"fighters": plain(list(coming.values())), "in_place_of": plain(in_place_of)}
