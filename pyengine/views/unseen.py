"""A choice lasts only while its control is on the form. Otherwise it would act where the GM cannot see or undo it."""

from collections.abc import Iterator

from pyengine.parsing.reading import Json
from pyengine.replies.forms import Path
from pyengine.views.controls import every_control, fields_of
from pyengine.views.form import Form

# What a form is about, and what it notes for itself. These need no control.
SUBJECT = ("do", "by", "targets", "weapon", "power", "number", "several", "new", "opened", "keep_cover", "sleight")


def controlled(form: Form) -> Iterator[Path]:
    """What the controls are for. An option may also clear other keys, which does not put those in view."""
    yield from (each["path"] for each in fields_of(form.sections))
    for control in every_control(form.sections):
        if control["kind"] == "map":
            yield control["path"]
        for option in (
            control["options"]
            if control["kind"] == "chips" or control["kind"] == "select" or control["kind"] == "picker"
            else ()
        ):
            yield from [path for path, value in option["edits"] if value is not None] or [option["edits"][0][0]]


def seen_part(data: Json, paths: set[Path]) -> Json:
    kept = {}
    for name, value in data.items():
        inner = {path[1:] for path in paths if path[0] == name}
        if isinstance(value, dict) and () not in inner:
            kept[name] = seen_part(value, inner)
        elif inner:
            kept[name] = value
    return kept


def seen_draft(form: Form) -> Json:
    """The form's draft, without the choices that it has no control for."""
    return seen_part(form.draft, {*controlled(form), *((name,) for name in SUBJECT)})
