"""Carrying a change of Melee or Guns over to the attacks that have a total of their own.

A stat block's `Claws 70` is the Melee skill with the creature's bonuses added, so it moves by as much as Melee does.
This is for edits. In a scenario, each given figure is final.
"""

from pyengine.book.guns import Gun
from pyengine.book.weapons import HIGHEST_SKILL, Weapon
from pyengine.parsing.frozen import but
from pyengine.state.fighter import Fighter

PLACES = {"melee": ("wielding", "weapons", "dropped", "used"), "guns": ("ranged",)}


def given_skill(fighter: Fighter, skill: str) -> int | None:
    """The skill on the sheet, plus any gear that was added since. None if the sheet lacks it."""
    given = fighter.sheet.melee if skill == "melee" else fighter.sheet.skills.get(skill)
    return None if given is None else given + fighter.stats.on_top(skill)


def totals(fighter: Fighter, skill: str) -> list[tuple[str, int]]:
    """The name and the total of each attack that follows this skill."""
    arms = (arm for place in PLACES[skill] for arm in getattr(fighter.status, place))
    return [(arm.name, arm.skill) for arm in arms if isinstance(arm.skill, int) and follows(arm)]


def follows(arm: Weapon | Gun) -> bool:
    return isinstance(arm, Gun) or (arm.printed and "auto-hit" not in arm.traits)


def shifted(was: Fighter, now: Fighter, skill: str, by: int) -> Fighter:
    """A total that the edit itself changed or added is meant as it is."""
    untouched = totals(was, skill)

    def moved(arm: Weapon | Gun) -> Weapon | Gun:
        if not isinstance(arm.skill, int) or not follows(arm) or (arm.name, arm.skill) not in untouched:
            return arm
        return but(arm, skill=min(max(0, arm.skill + by), HIGHEST_SKILL))

    return now.but(**{place: tuple(map(moved, getattr(now.status, place))) for place in PLACES[skill]})


def with_attacks_following(was: Fighter, now: Fighter) -> Fighter:
    """The edited fighter, with their printed attacks and guns moved as their skills were."""
    for skill in PLACES:
        old, new = given_skill(was, skill), given_skill(now, skill)
        if old is not None and new is not None and old != new:
            now = shifted(was, now, skill, new - old)
    return now
