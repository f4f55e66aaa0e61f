"""Writes docs/rulings.md from the Rules tab's own text, so that each ruling is worded once."""

import textwrap

from jinja2 import Environment

from web.builder.prepare import ROOT
from web.builder.reference import reference

OPENING = """# Rulings

Our choices where the book is silent or contradicts itself. The page's Rules tab has each beside its rule. This page is
written from `pyengine/data/reference.toml` by `.venv/bin/python -m web.builder.rulings`.

## Switches

A table can change these under **Table settings**, and a scenario in its `settings`.

| Switch | Default | Meaning |
|---|---|---|"""


def bullet(text: str) -> str:
    return textwrap.fill(text, 120, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)


def rulings() -> str:
    book = reference(Environment(autoescape=True))
    lines = [OPENING]
    lines += (f"| `{each['id']}` | {'On' if each['on'] else 'Off'} | {each['text']} |" for each in book["switches"])
    for chapter in book["chapters"]:
        lines += ["", f"## {chapter['title']}", ""]
        lines += (
            bullet(f"**{entry['title']}.** {' '.join(entry['rulings'])}")
            for entry in chapter["entry"]
            if entry["rulings"]
        )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (ROOT / "docs/rulings.md").write_text(rulings(), encoding="utf-8")
