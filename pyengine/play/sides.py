"""Who is against whom, and whether the fight is over."""

from typing import NamedTuple

from pyengine.rules.places import nearest_first
from pyengine.state.colors import ENEMY, TEAM
from pyengine.state.conditions import HELPLESS, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied, band


class Finish(NamedTuple):
    # Those who are left standing, all of one side. Nobody, if everyone is out.
    standing: tuple[Fighter, ...]


def foes(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Those of other sides who are neither dead nor unconscious, and have not given up."""
    return [each for each in fight.fighters if not each.beaten and not allied(each, fighter) and not each.sheet.object]


def provoker(fight: Fight, fighter: Fighter, effect: str) -> str | None:
    """Who has taunted or intimidated them, if that one still stands."""
    names = (each.against for each in fighter.status.effects if each.id == effect)
    return next((name for name in names if name and name in fight.places and not fight[name].beaten), None)


def mates_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Those of the fighter's group who still stand, whether or not they have had their go."""
    grouped = fight.fighters if fighter.sheet.initiative_group else ()
    return [each for each in grouped if band(each) == band(fighter) and not each.beaten]


def likely_targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Everyone else: foes, allies, then objects. The dangerous come before the hidden and the fallen, nearest first."""
    others = nearest_first(fighter, [each for each in fight.fighters if each.name != fighter.name])
    return sorted(
        others,
        key=lambda each: (
            bool(each.sheet.object),
            allied(each, fighter),
            each.beaten,
            each.status.hidden,
            bool(each.has(*HELPLESS)),
        ),
    )


def patients(fight: Fight, medic: Fighter) -> list[Fighter]:
    """Those who are bleeding, allies first."""
    bleeding = [each for each in fight.fighters if each.has(Condition.BLEEDING) and each.name != medic.name]
    return sorted(nearest_first(medic, bleeding), key=lambda each: not allied(each, medic))


def finish(fight: Fight) -> Finish | None:
    """How the fight has ended, or None while two sides still have someone standing."""
    standing: list[Fighter] = []
    for each in fight.fighters:
        if not each.beaten and not each.sheet.object:
            if standing and not allied(each, standing[0]):
                return None
            standing.append(each)
    return Finish(tuple(standing))


def players_side(fight: Fight) -> str:
    """The side for a new character: the players' side, or else the side of the first fighter who is not an NPC."""
    likeliest = sorted(fight.fighters, key=lambda each: (not each.sheet.own_dice, each.sheet.side != TEAM))
    sides = (each.sheet.side for each in likeliest if each.sheet.own_dice is not False and each.sheet.side != ENEMY)
    return next(filter(None, sides), TEAM)


def lone_player(fight: Fight) -> Fighter | None:
    """The one fighter of whom all is known, if the fight is theirs alone. Not a survivor, or the GM's first foe."""
    whole = [each for each in fight.combatants if not each.sheet.unknown]
    if len(whole) != 1 or fight.foe_left:
        return None
    return None if whole[0].sheet.own_dice is False or whole[0].sheet.side == ENEMY else whole[0]
