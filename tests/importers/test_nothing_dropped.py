"""Every row, column and block of an input is either read or named as skipped. The inputs are seeded and random."""

import csv
import io
import json
from random import Random

import pytest

from pyengine import import_fighters
from tests.importers.reading import picked

NAMES = ["Guard 10", "Dr. Wu", "Moxie", "Zoë", "O’Hara", "K-9", "Max", "Old Ferro", "Unit 731", "Kinetic Kate"]
CELL_NAMES = ['Al "Red" Bo', "Guard: north", "Smith, John", "A;B", "47", "Flex"]
HEADINGS = {
    "melee": ["Melee", "MELEE", "Melee skill"],
    "fray": ["Fray", "fray", "Fray %"],
    "durability": ["DUR", "Durability", "Max DUR"],
    "initiative": ["Init", "Initiative"],
}
OTHER_COLUMNS = {"Role": "Thief, retired", "Loot 2": "12", "Quote": 'Says "no";\nruns', "Seen": "2025-01-02"}
PROSE = ["Nobody has seen them since the {} affair.", "The {} waits, bored, by the door; it is late.", "{} loot: none"]
KEYS = tuple(HEADINGS)


def written(rows, separator):
    if separator == "|":
        lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in rows]
        return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue()


def a_table(random, names, tag):
    """Its text, the fighters in it, and words from each of its other parts."""
    keys = random.sample(KEYS, random.randint(2, len(KEYS)))
    others = random.sample(list(OTHER_COLUMNS), random.randint(0, 2))
    columns = random.sample(["name", *keys, *others], 1 + len(keys) + len(others))
    wanted = [{"name": name} | {key: random.randint(5, 90) for key in keys} for name in names]
    for fighter in wanted[1:]:
        fighter.pop(random.choice(keys) if random.random() < 0.3 else None, None)
    number = random.choice(["{}", "{}", "{}.00", "{},0"])
    rows = [{key: value if key == "name" else number.format(value) for key, value in each.items()} for each in wanted]
    rows = [
        row | {other: OTHER_COLUMNS[other] for other in others if not at or random.random() < 0.5}
        for at, row in enumerate(rows)
    ]
    extras = random.sample(
        [{"name": f"Squad {tag}"}, {"name": "Total"} | dict.fromkeys(keys, "99")], random.randint(0, 2)
    )
    for extra in extras:
        rows.insert(random.randint(0, len(rows)), extra)
    header = ["Name" if each == "name" else random.choice(HEADINGS.get(each, [each])) for each in columns]
    grid = [header, *([row.get(column, "") for column in columns] for row in rows)]
    grid = list(zip(*grid, strict=True)) if random.random() < 0.3 else grid
    return written(grid, random.choice("\t,;|")), wanted, [*others, *(extra["name"] for extra in extras)]


def some_notes(random, names, tag):
    lines, wanted, others = [], [], []
    for name in names:
        keys = random.choice([KEYS, ("durability",), ("melee", "fray"), ("fray", "durability")])
        wanted.append({"name": name} | {key: random.randint(5, 90) for key in keys})
        figures = [f"{HEADINGS[key][0]} {wanted[-1][key]}" for key in keys]
        shape, between = random.choice(
            [("{}: {}", ", "), ("\n{}\n{}", "\n"), ("\n## {}\n{}", " • "), ("{} ({})", ", ")]
        )
        lines.append(shape.format(name, between.join(figures)))
        if random.random() < 0.4:
            others.append(f"{tag}{'x' * len(lines)}")
            lines.append(random.choice([*PROSE, "\nClerk {}\nMelee 15"]).format(others[-1]))
    return "\n".join(lines), wanted, others


def an_input(random):
    names, cell_names = random.sample(NAMES, len(NAMES)), random.sample(CELL_NAMES, len(CELL_NAMES))
    parts = [(random.choice(["For Friday", "Friday,,,", "# Friday, at the docks"]), [], ["Friday"])] * random.randint(
        0, 1
    )
    for tag in ("Qa", "Qb", "Qc")[: random.randint(1, 3)]:
        some = [names.pop() for _ in range(random.randint(1, 3))]
        parts.append(
            a_table(random, [*some, cell_names.pop()], tag) if random.random() < 0.6 else some_notes(random, some, tag)
        )
    texts, wanted, others = zip(*parts, strict=True)
    return "\n\n".join(texts), [each for part in wanted for each in part], [each for part in others for each in part]


@pytest.mark.parametrize("seed", range(5))
def test_every_fighter_is_read_and_everything_else_is_named(seed):
    random = Random(seed)
    for _ in range(100):
        text, wanted, others = an_input(random)
        found = import_fighters(text)
        assert [picked(each, "name", *KEYS) for each in found] == [picked(each, "name", *KEYS) for each in wanted], text
        notes = json.dumps([each["notes"] for each in found])
        assert [words for words in others if words not in notes] == [], text
