"""A character sheet's figures. Most sit apart from their labels, so their order and arithmetic identify them."""

import re

from pyengine.book.dice import half
from pyengine.importers.armor import ARMOR_PARTS
from pyengine.importers.draft import HEALTH, Draft
from pyengine.importers.skills import APTITUDE_OF, give_skill, is_the_books, skill_id
from pyengine.importers.text.figures import APTITUDES, read_aptitude
from pyengine.importers.text.tidying import ANY_CASE
from pyengine.state.stats import CHECK_FACTOR

POOLS = ("insight", "moxie", "vigor", "flex")
LEAST_DURABILITY = 10
# The icon before a skill's total shows the pool of the skill's aptitude.
ICONS = {"cog": "i", "int": "i", "ref": "v", "som": "v", "sav": "m", "wil": "m"}
# `25 ↑ 30` is 30. A line may break after the arrow. An arrow in a cell of its own has strayed, and is not matched.
CHANGED = re.compile(r"\b[0-9]{1,3} ?[↑↓][ \n]?(?=[0-9])")
NUMBERS_CELL = re.compile(r"[imvf ]*([0-9]{1,4}(?: [0-9]{1,4})*) ?[↑↓]?")
TOTAL = r"([imv]) ?([0-9]{1,3})(?: ?[↑↓][ \n]?([0-9]{1,3})\b(?!/))?"


def number_cells(text: str) -> list[list[int]]:
    cells = (NUMBERS_CELL.fullmatch(cell) for cell in re.split(r"[\t\n]", CHANGED.sub("", text)))
    return [list(map(int, cell[1].split())) for cell in cells if cell]


def health_at(numbers: list[int]) -> tuple[int, int, int] | None:
    """The health figures, if the numbers start with Wound Threshold and Durability.

    Ego Flex may precede Death Rating.
    """
    if len(numbers) < len(HEALTH) or abs(numbers[0] * 5 - numbers[1]) >= 5 or numbers[1] < LEAST_DURABILITY:
        return None
    wound_threshold, durability, *rest = numbers
    ratings = [number for number in rest if number in (durability + half(durability), 2 * durability)]
    return (durability, wound_threshold, ratings[0]) if ratings else None


def read_health_and_pools(draft: Draft, pregen: str) -> None:
    """Read health and pools.

    Chrome gives the labels, then health, ego Flex and pools. Other viewers give pools first.
    """
    labels = re.search(r"DEATH RATING EGO FLEX\n(?=[imvf0-9])", pregen, ANY_CASE)
    if labels:
        cells = number_cells(pregen[labels.end() :][:80])
    else:
        box = re.split(r"(?i)APTITUDES|COG\s+INT\b", pregen[max(0, pregen.find("DAMAGE TAKEN")) :])[0]
        # Two figures that share a cell have lost the arrow between them.
        cells = [cell[1:] if len(cell) == 2 else cell for cell in number_cells(box)]
    numbers = [number for cell in cells for number in cell]
    for place in range(len(numbers)):
        if health := health_at(numbers[place : place + 4]):
            draft.figures.update(zip(HEALTH, health, strict=True))
            read_pools(draft, numbers[place + 4 : place + 8] if labels else numbers[:place])
            read_ego_flex(draft, [each for each in numbers[place + 2 : place + 4] if each not in health])
            return


def read_pools(draft: Draft, pools: list[int]) -> None:
    if len(pools) == len(POOLS):
        draft.figures.update({f"pools.{pool}": points for pool, points in zip(POOLS, pools, strict=True)})
    else:
        draft.remark("The pools could not be told apart, and were skipped.")


def read_ego_flex(draft: Draft, numbers: list[int]) -> None:
    """Read ego Flex, which is the figure beside the Death Rating and is included in Flex."""
    if len(numbers) == 1 and numbers[0] <= draft.figures.get("pools.flex", 0):
        draft.give("ego_flex", numbers[0] or None)


def read_aptitudes(draft: Draft, pregen: str) -> None:
    """Read the aptitudes.

    Each is followed by three times its value, and then by its check if ware or a trait changes it.
    """
    found = re.search(r"(?is)\bCOG\s+INT\b(.{0,400}?)Initiative", pregen)
    numbers = list(map(int, re.findall(r"[0-9]{1,3}", found[1]))) if found else []
    groups: list[list[int]] = []
    while numbers:
        if numbers[1:2] == [numbers[0] * CHECK_FACTOR]:
            groups.append(numbers[:2])
            numbers = numbers[2:]
        elif groups and len(groups[-1]) == 2:
            groups[-1].append(numbers.pop(0))
        else:
            return
    for name, group in zip(APTITUDES, groups if len(groups) == len(APTITUDES) else [], strict=False):
        read_aptitude(draft, name, (str(group[0]), str(group[-1])))


def skills_in_columns(pregen: str) -> dict[str, tuple[str, ...]]:
    """The skills, when all the names come before all the totals.

    Know skills wrap, so reading stops at the first of them.
    """
    found = re.search(r"(?m)^Skill\n(?!Total)((?:.*\n){1,30}?)(?:Know|Total)", pregen)
    if not found:
        return {}
    names = [name for name in found[1].splitlines() if re.fullmatch(r"[A-Z][a-z][\w :/-]{1,30}", name)]
    return dict(zip(names, re.findall(rf"(?m)^{TOTAL}", pregen[found.end() :]), strict=False))


def read_skills(draft: Draft, pregen: str) -> None:
    beside = re.findall(rf"(?m)(?:^|\t|(?<=[0-9]) )([a-z][a-z :/&’-]{{2,40}}?)\s{TOTAL}", pregen, ANY_CASE)
    for name, icon, total, changed in [*((name, *each) for name, each in skills_in_columns(pregen).items()), *beside]:
        skill = skill_id(name)
        kind = skill.partition(":")[0]
        # An exotic skill may go with any aptitude.
        if is_the_books(skill) and (kind == "exotic" or ICONS[APTITUDE_OF[kind]] == icon.lower()):
            give_skill(draft, skill, int(changed or total))


def read_armor(draft: Draft, pregen: str) -> None:
    """Read the armor rating, which stands alone just before its label.

    A rating after `AV` belongs to a piece of gear.
    """
    label = re.search(r"ENERGY ?/ ?KINETIC", pregen, ANY_CASE)
    before = pregen[: label.start()][-120:] if label else ""
    ratings = re.findall(r"(?m)(?:^|\t)(?:[0-9/]+ ?[↑↓] ?)?([0-9]{1,3})/([0-9]{1,3}) ?(?=$|\t)", before)
    for part, value in zip(ARMOR_PARTS, ratings[-1] if ratings else (), strict=False):
        draft.give(f"armor.{part}", int(value))


def read_figures(draft: Draft, pregen: str) -> None:
    read_health_and_pools(draft, pregen)
    read_aptitudes(draft, pregen)
    read_skills(draft, pregen)
    read_armor(draft, pregen)
    if initiative := re.search(r"(?i)Initiative:\s?([0-9]{1,2})(?: ?[↑↓]\s?([0-9]{1,2}))?", pregen):
        draft.give("initiative", int(initiative[2] or initiative[1]))
