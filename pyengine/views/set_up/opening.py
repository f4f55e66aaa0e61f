"""A fighter as the editor's draft starts with them, and what follows from an edit to it."""

from pyengine.parsing.reading import Json, plain
from pyengine.state.fighter import Fighter
from pyengine.state.skills import with_attacks_following
from pyengine.views.set_up.form import as_far_as_readable
from pyengine.views.set_up.formulas import FOLLOWING, off_formula
from pyengine.views.set_up.roster import as_object


def editable(data: Json) -> Json:
    places = (place for place in ("wielding", "weapons", "ranged") if place in data)
    return data | {place: [as_object(each) for each in data[place]] for place in places}


def difference(before: Json, after: Json) -> Json:
    """The merge patch from one fighter to the other."""
    patch: Json = {}
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if old != new:
            patch[name] = dict.fromkeys(old) | new if isinstance(old, dict) and isinstance(new, dict) else new
    return patch


def opening(original: Fighter) -> Json:
    """A fighter as the form starts with them. Figures that have a formula are blank, so they move with it."""
    return {key: value for key, value in editable(plain(original)).items() if key not in FOLLOWING}


def with_the_rest_following(was: Fighter, data: Json, known: Fighter) -> tuple[Json, Fighter]:
    """The draft keeps each printed total as it was, so that typing 6 on the way to 60 loses nothing."""
    moved = with_attacks_following(was, known)
    if figures := {key: value for key, value in off_formula(was, known).items() if key not in data}:
        # One that this takes out of bounds falls back on its formula.
        moved = as_far_as_readable(plain(moved) | figures)[0]
    return data | difference(editable(plain(known)), editable(plain(moved))), moved
