"""The shape of a draft. Its fields may be half typed, but a form must be able to lay out the rest.

The page keeps drafts in its storage, so one can come back damaged.
"""

from collections.abc import Collection
from dataclasses import MISSING

from pyengine.actions import ACTIONS
from pyengine.book.effects import LISTED
from pyengine.errors import InputError
from pyengine.parsing.reading import (
    Json,
    Reader,
    any_object,
    flag,
    map_of,
    one_of,
    one_or_by_name,
    plain,
    schema,
    shown,
    text,
    within,
)
from pyengine.state.fight import Fight
from pyengine.state.settings import Settings


def typed(value: object) -> object:
    """Whatever can stand in a field."""
    if not isinstance(value, str | int | float):
        raise InputError(f"must be text or a number, not {shown(value)}")
    return value


def having(required: Collection[str] = (), /, **shapes: Reader[object]) -> Reader[Json]:
    """An object in which these keys have these shapes. Nulls are dropped, and other keys are left as they are."""

    def read(value: object) -> Json:
        given = {name: item for name, item in any_object(value).items() if item is not None}
        for name in required:
            if name not in given:
                raise InputError("is required", name)
        return given | {name: plain(within(name, shapes[name], item)) for name, item in given.items() if name in shapes}

    return read


# The keys that are typed into, and those that a step does not read as the form does.
FORM_KEYS: dict[str, Reader[object]] = {
    **dict.fromkeys(("modifier", "defense_modifier", "skill", "damage", "wounds", "source"), typed),
    **dict.fromkeys(("meters", "radius", "falloff", "fuse", "gravity", "hours", "helpers"), typed),
    **dict.fromkeys(("dice", "needs"), map_of(typed)),
    "from_blast": one_or_by_name(typed),
    # Whether the form has been given what it starts with, such as the last firing mode.
    "opened": flag,
    "weapon": text,
    "several": flag,
    "new": flag,
    "settings": map_of(flag, schema(Settings)),
    "turns": typed,
    "value": typed,
    "effect": having(id=one_of(LISTED), **dict.fromkeys(("name", "damage", "modifier", "heals", "to_hit"), typed)),
}


def action_draft(fight: Fight, draft: Json, actions: Collection[str]) -> Json:
    do = within("do", one_of(actions), draft.get("do"))
    # The attack form turns a grapple into an attack, and back.
    keys = schema(ACTIONS["attack"]) | schema(ACTIONS[do]) if do == "grapple" else schema(ACTIONS[do])
    shapes = {name: read for name, (read, _) in keys.items()} | FORM_KEYS
    needs_actor = "by" in keys and keys["by"][1] is MISSING
    draft = having(["by"] if needs_actor else [], **shapes)({name: draft[name] for name in draft if name in shapes})
    if "by" in draft:
        fight.find(draft["by"], "by")
    return draft | {"do": do}


odds_draft = having(by=text, target=text, do=text, weapon=text, answer=text, tactic=text, draw=flag)
