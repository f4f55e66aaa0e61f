"""The controls that forms are made of.

A form is drawn from a draft, which is plain JSON that the page holds. A field names the path in the draft that it types
into. An option lists the edits that it makes: each is a path and a value, and a null removes what is there.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pyengine.parsing.reading import Json, any_object, within

Path = tuple[str | int, ...]
Edit = tuple[Path, Any]


def edits(**values: Any) -> list[Edit]:
    return [((name,), value) for name, value in values.items()]


def option(label: str, changes: Iterable[Edit], *, on: bool = False, hint: str = "", **more: Any) -> Json:
    return {"label": label, "hint": hint, "on": on, "edits": list(changes), **more}


def toggle(label: str, data: Json, path: Path, value: Any = True, hint: str = "", also: Iterable[Edit] = ()) -> Json:
    """An option that sets a key of `data`, which is found at `path`, and that clears it on a second tap."""
    on = data.get(str(path[-1])) == value
    return option(label, [(path, None if on else value), *also], on=on, hint=hint)


def picks(path: Path, labels: Mapping[Any, str], chosen: Any, hints: Mapping[Any, str] | None = None) -> list[Json]:
    """Options of which exactly one is on."""
    return [
        option(label, [(path, value)], on=value == chosen, hint=(hints or {}).get(value, ""))
        for value, label in labels.items()
    ]


def chips(label: str, options: Iterable[Json | None]) -> Json | None:
    kept = [each for each in options if each]
    return {"kind": "chips", "label": label, "options": kept} if kept else None


def tried(control: Json | None) -> Json | None:
    """Ask for each option to be tried, and shown with its reason if the rules forbid it."""
    return control and control | {"tried": True}


def select(label: str, options: Iterable[Json], span: int = 6) -> Json:
    return {"kind": "select", "label": label, "options": list(options), "span": span}


def picker(label: str, options: Iterable[Json], span: int = 6) -> Json:
    """A long list, which opens with a search. If none of its options is on, it adds something."""
    return select(label, options, span) | {"kind": "picker"}


def note(text: str, tone: str = "plain") -> Json | None:
    return {"kind": "note", "label": text, "tone": tone} if text else None


def figure_table(figures: Iterable[Json]) -> Json:
    return {"kind": "facts", "label": "", "facts": list(figures)}


def field(kind: str, label: str, path: Path, placeholder: object = "", span: int = 2, **more: Any) -> Json:
    """A `number`, `text` or `notes` field. `span` is its width in sixths."""
    shown = "" if placeholder is None else str(placeholder)
    return {"kind": kind, "label": label, "path": path, "placeholder": shown, "span": span, **more}


def stepper(label: str, path: Path, step: int = 1, *, signed: bool = False) -> Json:
    return field("number", label, path, 0, 3, step=step, signed=signed)


def entry(label: str, hint: str, buttons: Iterable[Json | None], controls: Iterable[Json | None] = ()) -> Json:
    """One item of a list, such as a weapon, with controls of its own."""
    return {
        "kind": "entry",
        "label": label,
        "hint": hint,
        "options": [each for each in buttons if each],
        "controls": [each for each in controls if each],
    }


def removal(name: str, path: Path) -> Json:
    return option(f"Remove {name}", [(path, None)], icon="close")


def section(label: str, controls: Iterable[Json | None], *, folded: bool = False) -> Json:
    return {"label": label, "folded": folded, "controls": [each for each in controls if each]}


def every_control(controls: Iterable[Json]) -> Iterable[Json]:
    for control in controls:
        yield control
        yield from every_control(control.get("controls", ()))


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
    return int(text.replace("−", "-")) if re.fullmatch(r"[-+−]?[0-9]{1,12}", text) else text or None


def typed_in(draft: Json, sections: Iterable[Json]) -> Json:
    """The draft with what was typed into its fields read as values. What is no number stays, to be turned down."""
    for control in every_control(sections):
        typed = value_at(draft, control["path"]) if "path" in control else None
        if not isinstance(typed, str):
            continue
        value = as_number(typed) if control["kind"] == "number" else typed.strip() or None
        draft = with_value(draft, tuple(control["path"]), value)
    return draft
