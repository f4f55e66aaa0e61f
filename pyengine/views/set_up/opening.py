"""The editor's opening draft of a fighter, and the further changes that follow from an edit."""

from collections.abc import Iterator

from pyengine.parsing.reading import Json, plain
from pyengine.replies.forms import Edit, Path
from pyengine.state.fighter import Fighter
from pyengine.state.skills import with_attacks_following
from pyengine.views.set_up.form import as_far_as_readable
from pyengine.views.set_up.formulas import FOLLOWING, off_formula
from pyengine.views.set_up.roster import as_object

ARMS = ("wielding", "weapons", "ranged")


def editable(data: Json) -> Json:
    places = (place for place in ARMS if place in data)
    return data | {place: [as_object(each) for each in data[place]] for place in places}


def difference(before: Json, after: Json) -> Json:
    """The merge patch from one fighter to the other."""
    patch: Json = {}
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if old != new:
            patch[name] = dict.fromkeys(old) | new if isinstance(old, dict) and isinstance(new, dict) else new
    return patch


def edits_within(path: Path, old: object, new: object) -> Iterator[Edit]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from edits_within((*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and path[-1] in ARMS and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from edits_within((*path, place), *pair)
    elif old != new:
        yield path, new


def edits_between(was: Fighter, now: Fighter) -> list[Edit]:
    """The edits that turn one fighter's draft into another's. Fields that are the same in both are not touched."""
    return [] if now is was else list(edits_within(("fighter",), editable(plain(was)), editable(plain(now))))


def opening(original: Fighter) -> Json:
    """The fighter as the form first shows them.

    Figures that have a formula are blank, so that they follow the formula.
    """
    return {key: value for key, value in editable(plain(original)).items() if key not in FOLLOWING}


def with_the_rest_following(was: Fighter, data: Json, known: Fighter) -> tuple[Json, Fighter]:
    """Apply the changes that follow from an edit, such as to printed attack totals.

    The draft itself keeps the old totals, so that typing 6 on the way to 60 loses nothing.
    """
    moved = with_attacks_following(was, known)
    if figures := {key: value for key, value in off_formula(was, known).items() if key not in data}:
        # A figure that this moves out of range falls back on its formula.
        moved = as_far_as_readable(plain(moved) | figures)[0]
    return data | difference(editable(plain(known)), editable(plain(moved))), moved
