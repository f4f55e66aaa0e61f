"""A pattern is a stat block that is used again and again. Each copy of it is someone else."""

from pyengine.book.threats import THREATS
from pyengine.state.between import stem
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.fighter import Fighter

ROLES = (
    *("bot", "bouncer", "commando", "cop", "cultist", "drone", "enforcer", "ganger", "goon", "grunt", "guard"),
    *("henchman", "merc", "mercenary", "minion", "mook", "officer", "pirate", "raider", "soldier", "thug", "trooper"),
)


def is_named_for_a_kind(each: Fighter) -> bool:
    name = stem(each.name).casefold()
    return name.split()[-1] in ROLES or any(name == threat.fighter["name"].casefold() for threat in THREATS.values())


def is_likely_pattern(each: Fighter) -> bool:
    """What the forms start from: someone who is named for their job or kind, or a foe without an ego's Flex."""
    sheet = each.sheet
    if sheet.own_dice:
        return False
    if is_named_for_a_kind(each):
        return True
    is_foe = sheet.side == ENEMY or (sheet.side != TEAM and (sheet.own_dice is False or "threat" in each.points))
    return is_foe and "flex" not in sheet.pools
