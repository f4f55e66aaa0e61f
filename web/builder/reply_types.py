"""The page's TypeScript types for the engine's replies, written from `pyengine/replies`. Run it to write them again."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pyengine.parsing.reading import Json
from pyengine.replies import fights, forms, line_up, maps, odds, replays, reports, requests, table, wins
from web.builder.prepare import ROOT

FILE = ROOT / "web/js/engine/replies.d.ts"
HEADER = "// Written from pyengine/replies by `.venv/bin/python -m web.builder.reply_types`. Do not edit it."
PRIMITIVES = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "unknown"}
NAMED: dict[str, Any] = {"Json": Json} | {
    name: value
    for module in (maps, reports, fights, forms, odds, replays, wins, line_up, table, requests)
    for name, value in vars(module).items()
    if is_typeddict(value) or get_origin(value)
}


def reference(hint: Any) -> str:
    """A type's name if it has one, or else the type spelled out."""
    return next((name for name, each in NAMED.items() if each == hint), None) or spelled_out(hint)


def spelled_out(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        keys = (
            f"""  "{key}"{"?" if key in hint.__optional_keys__ else ""}: {reference(each)};\n"""
            for key, each in get_type_hints(hint).items()
        )
        return f"{{\n{''.join(keys)}}}"
    if origin is Literal:
        return " | ".join(f'"{each}"' for each in parts)
    if origin in (Union, UnionType):
        return " | ".join(map(reference, parts))
    if origin is list or (origin is tuple and parts[-1] is Ellipsis):
        return f"Array<{reference(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(reference, parts))}]"
    return f"Record<string, {reference(parts[1])}>" if origin is dict else PRIMITIVES[hint]


def declaration(name: str, hint: Any) -> str:
    comment = f"/** {hint.__doc__} */\n" if is_typeddict(hint) and hint.__doc__ else ""
    return f"{comment}export type {name} = {spelled_out(hint)};"


def reply_types() -> str:
    return "\n\n".join([HEADER, *(declaration(name, hint) for name, hint in NAMED.items())]) + "\n"


if __name__ == "__main__":
    FILE.write_text(reply_types(), encoding="utf-8")
