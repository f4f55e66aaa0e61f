"""The book's skills, by the names that sources give them."""

import re

from pyengine.book.catalogue import SKILLS
from pyengine.importers.draft import Draft

# Each skill's aptitude. The skills in FIELDS are followed by a field, as in `Pilot: Air`.
APTITUDE_OF = {name.removesuffix(":"): aptitude for name, aptitude in SKILLS.items()}
FIELDS = tuple(name.removesuffix(":") for name in SKILLS if name.endswith(":"))
PLAIN = tuple(skill for skill in APTITUDE_OF if skill not in FIELDS)
# The skills whose aptitude counts twice.
DOUBLED = ("fray", "perceive")
OTHER_NAMES = {
    "deception": "deceive",
    "exotic-skill": "exotic",
    "freefall": "free-fall",
    "hw": "hardware",
    "infiltration": "infiltrate",
    "knowledge": "know",
    "med": "medicine",
    "paramedic": "medicine:paramedic",
    "perception": "perceive",
    "persuasion": "persuade",
}
LONGEST_SKILL = 60
MOST_SKILLS = 80


def skill_id(name: str) -> str:
    """`Med: Paramedic` and `Medicine (Paramedic)` are both `medicine:paramedic`."""
    parts = re.split("[:(]", name[:LONGEST_SKILL].lower(), maxsplit=1)
    skill, *field = ("-".join(re.findall(r"[^\W_]+", part)) for part in parts)
    skill = OTHER_NAMES.get(skill, skill)
    # After a skill in PLAIN, the second part is a specialization, and is dropped.
    return ":".join([skill, *filter(None, field)]) if skill not in PLAIN and ":" not in skill else skill


def is_the_books(skill: str) -> bool:
    return skill in PLAIN or (":" in skill and skill.partition(":")[0] in FIELDS)


def skill_key(skill: str) -> str:
    return skill if skill in ("melee", "fray") else f"skills.{skill}"


def give_skill(draft: Draft, skill: str, total: int) -> None:
    if sum(key.startswith("skills.") for key in draft.figures) >= MOST_SKILLS and skill not in PLAIN:
        draft.remark(f"Only the first {MOST_SKILLS} skills were read.")
    else:
        draft.give(skill_key(skill), total)
