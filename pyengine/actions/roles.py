"""What each key of an attack is about. That settles where it carries over to: a repeat, another weapon, a whole group.

A key names its role where it is defined, so nothing else has to list keys.
"""

from dataclasses import fields
from enum import Flag, auto
from functools import cache


class Role(Flag):
    # Which weapon, gun or grenade it is.
    MEANS = auto()
    # How that very weapon is used, such as a gun's firing mode. It means nothing for another.
    SETTING = auto()
    # How that weapon is held or handled, which only the GM can say. It holds until they say otherwise.
    GRIP = auto()
    # What the attacker chooses to do with it.
    CHOICE = auto()
    # A choice that one attack uses up, such as a charge.
    ONCE = auto()
    # What the GM says of this one attack, in place of what the rules would work out.
    SITUATION = auto()
    # What is said of the target, or chosen by them. It does not hold for another target.
    TARGET = auto()


@cache
def roles_of(do: type) -> dict[str, Role]:
    """The role of each key of this kind of step that has one."""
    return {each.name: role for each in fields(do) if (role := each.metadata.get("role"))}
