"""The controls that forms are made of.

A form is drawn from a draft, which is plain JSON that the page holds. A field names the path in the draft that it types
into. An option lists the edits that it makes: each is a path and a value, and a null removes what is there.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from pyengine.parsing.reading import Json, any_object, within
from pyengine.replies.fights import Figure
from pyengine.replies.forms import Chips, Control, Edit, Facts, Field, ListEntry, Note, Option, Path, Section, Select


def edits(**values: Any) -> list[Edit]:
    return [((name,), value) for name, value in values.items()]


def option(label: str, changes: Iterable[Edit], *, on: bool = False, hint: str = "") -> Option:
    return {"label": label, "hint": hint, "on": on, "edits": list(changes)}


def toggle(label: str, data: Json, path: Path, value: Any = True, hint: str = "", also: Iterable[Edit] = ()) -> Option:
    """An option that sets a key of `data`, which is found at `path`, and that clears it on a second tap."""
    on = data.get(str(path[-1])) == value
    return option(label, [(path, None if on else value), *also], on=on, hint=hint)


def toggled(chosen: Sequence[str], name: str) -> list[str]:
    """The list without the name if it was there, and with it if not."""
    return [each for each in chosen if each != name] if name in chosen else [*chosen, name]


def picks(path: Path, labels: Mapping[Any, str], chosen: Any, hints: Mapping[Any, str] | None = None) -> list[Option]:
    """Options of which exactly one is on."""
    return [
        option(label, [(path, value)], on=value == chosen, hint=(hints or {}).get(value, ""))
        for value, label in labels.items()
    ]


def chips(label: str, options: Iterable[Option | None]) -> Chips | None:
    kept = [each for each in options if each]
    return {"kind": "chips", "label": label, "options": kept} if kept else None


def tried(control: Chips | None) -> Chips | None:
    """Ask for each option to be tried, and shown with its reason if the rules forbid it."""
    return control | {"tried": True} if control else None


def in_one_row(control: Chips | None, span: int = 6) -> Chips | None:
    """For a few short options. They may leave room for a field beside them."""
    return control | {"even": True, "span": span} if control else None


def select(label: str, options: Iterable[Option], span: int = 6) -> Select:
    return {"kind": "select", "label": label, "options": list(options), "span": span}


def picker(label: str, options: Iterable[Option], span: int = 6) -> Select:
    """A long list, which opens with a search. If none of its options is on, it adds something."""
    return select(label, options, span) | {"kind": "picker"}


def note(text: str, tone: str = "plain") -> Note | None:
    return {"kind": "note", "label": text, "tone": tone} if text else None


def figure_table(figures: Iterable[Figure]) -> Facts:
    return {"kind": "facts", "label": "", "facts": list(figures)}


def field(
    kind: Literal["number", "text", "notes"], label: str, path: Path, placeholder: object = "", span: int = 2
) -> Field:
    """A `number`, `text` or `notes` field. `span` is its width in sixths."""
    shown = "" if placeholder is None else str(placeholder)
    return {"kind": kind, "label": label, "path": path, "placeholder": shown, "span": span}


def stepper(label: str, path: Path, step: int = 1, *, signed: bool = False) -> Field:
    return field("number", label, path, 0, 3) | {"step": step, "signed": signed}


def entry(
    label: str, hint: str, buttons: Iterable[Option | None], controls: Iterable[Control | None] = ()
) -> ListEntry:
    """One item of a list, such as a weapon, with controls of its own."""
    return {
        "kind": "entry",
        "label": label,
        "hint": hint,
        "options": [each for each in buttons if each],
        "controls": [each for each in controls if each],
    }


def removal(name: str, path: Path) -> Option:
    return option(f"Remove {name}", [(path, None)]) | {"icon": "close"}


def section(label: str, controls: Iterable[Control | None], *, folded: bool = False) -> Section:
    return {"label": label, "folded": folded, "controls": [each for each in controls if each]}


def every_control(holders: Iterable[Section | ListEntry]) -> Iterator[Control]:
    for control in (control for holder in holders for control in holder["controls"]):
        yield control
        if control["kind"] == "entry":
            yield from every_control([control])


def fields_of(sections: Iterable[Section]) -> Iterator[Field]:
    """The controls that are typed into."""
    for each in every_control(sections):
        if each["kind"] == "number" or each["kind"] == "text" or each["kind"] == "notes":
            yield each


def part(request: Json, name: str) -> Json:
    """The object under this key of a request or a draft."""
    return within(name, any_object, request.get(name))


def value_at(data: Any, path: Path) -> Any:
    for place in path:
        try:
            data = data[place]
        except (LookupError, TypeError):
            return None
    return data


def edited(data: Any, changes: Iterable[Edit]) -> Any:
    """A copy of the data with the edits made."""
    for path, value in changes:
        data = with_value(data, tuple(path), value)
    return data


def with_value(data: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    head, inner = path[0], with_value(value_at(data, path[:1]), path[1:], value)
    if isinstance(head, int):
        items = list(data) if isinstance(data, list) else []
        return items[:head] + ([] if inner is None else [inner]) + items[head + 1 :]
    merged = (data if isinstance(data, dict) else {}) | {head: inner}
    return {name: item for name, item in merged.items() if item is not None}


def as_number(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    text = typed.strip()
    if re.fullmatch(r"[0-9]{0,12}[.,][0-9]{1,2}", text):
        return float(text.replace(",", "."))
    return int(text.replace("−", "-")) if re.fullmatch(r"[-+−]?[0-9]{1,12}", text) else text or None


def typed_in(draft: Json, fields: Iterable[Field]) -> Json:
    """The draft with what was typed into its fields read as values. What is no number stays, to be turned down."""
    for control in fields:
        typed = value_at(draft, control["path"])
        if not isinstance(typed, str):
            continue
        value = as_number(typed) if control["kind"] == "number" else typed.strip() or None
        draft = with_value(draft, tuple(control["path"]), value)
    return draft
