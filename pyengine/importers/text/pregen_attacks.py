"""The attacks on a character sheet's second page.

Each has a name, details and `Use Skill`. A PDF gives them row by row, or as three separate columns.
"""

import re

from pyengine.importers.draft import MOST_ATTACKS, Draft
from pyengine.importers.text.arms import read_attack
from pyengine.importers.text.attacks import Attack
from pyengine.importers.text.tidying import ANY_CASE

USE_SKILL = re.compile(r"Use Skill:\s?([A-Za-z :-]{1,40}?):? ([0-9]{1,3})\b", ANY_CASE)
# How the figures of a gun with no dice start.
MODES = r"(?-i:\b(?:SS|SA|BF|FA)\b)"
NAME = re.compile(r"[A-Z][a-z][\w /()’'-]{0,40}")


def skill_used(found: re.Match[str]) -> tuple[str, int]:
    """The skill's name and total in a `Use Skill` line. Kerning can leave a space inside the name."""
    return found[1].replace(" ", "").lower(), int(found[2])


def name_and_details(row: str) -> tuple[str, str]:
    if "\t" in row:
        name, _, details = row.partition("\t")
        return name, details
    end = re.search(rf"\bDV\b|{MODES}|,", row, ANY_CASE)
    before = row[: end.start()] if end else row
    if end and end[0] == "," and not before.isupper():
        # Remove the description before the dice. It starts at the last capital letter.
        before = re.sub(r"[A-Z][^A-Z]*$", "", before)
    return before.strip(), row[len(before) :]


def rows_in(section: str) -> list[tuple[str, str, re.Match[str] | None]]:
    """Each attack's name, details and skill, as far as they are on its own line."""
    rows, above = [], ""
    for line in re.sub(r"([,;])\n(?!Use Skill)", r"\1 ", section).splitlines():
        skill = USE_SKILL.search(line)
        row = line[: skill.start()].strip() if skill else line
        name, details = name_and_details(row)
        if re.search(rf"\bDV [0-9]*d[0-9]|^{MODES}.*\bAmmo\b", details, ANY_CASE) or (skill and name and details):
            rows.append((name or (above if NAME.fullmatch(above) else ""), details, skill))
        above = line
    return rows[:MOST_ATTACKS]


def read_attacks(draft: Draft, pregen: str) -> None:
    uses = list(USE_SKILL.finditer(pregen))
    start = re.search(r"(?m)^ATTACKS$", pregen, ANY_CASE)
    if not uses or not start:
        draft.remark("No attacks were found. They are on the sheet’s second page.")
        return
    skills = dict(map(skill_used, reversed(uses)))
    draft.give("melee", skills.get("melee"))
    draft.give("skills.guns", skills.get("guns"))
    section = pregen[start.end() + 1 : uses[-1].end()]
    rows = rows_in(section)
    # When the columns come separately, the names are right under the heading.
    names = section.splitlines()[: len(rows)]
    if not all(map(NAME.fullmatch, names)):
        names = []
    for place, (name, details, use) in enumerate(rows):
        skill, total = skill_used(use) if use else ("melee", 0)
        name = name or (names[place] if names else "")
        if name:
            read_attack(draft, Attack(name, None if skill == "melee" else total, details, is_shot=skill == "guns"))
        else:
            draft.remark(f"An attack with no name beside it was skipped: {details}.")
