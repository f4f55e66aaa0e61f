"""What the list says once one side is left standing."""

from enum import Enum

from pyengine.play.aftermath import clock_runs
from pyengine.play.sides import Finish
from pyengine.replies.fights import Ending, Figure
from pyengine.rules import harm
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.wording import phrases
from pyengine.wording.actions import group_name


class Plight(Enum):
    BLEEDING = "Bleeding out"
    DOWN = "Down"
    HURT = "Hurt"
    DEAD = "Dead"


def plight(fighter: Fighter) -> Plight | None:
    if fighter.has(Condition.DEAD):
        return Plight.DEAD
    if fighter.has(Condition.BLEEDING):
        return Plight.BLEEDING
    return Plight.DOWN if fighter.out else Plight.HURT if fighter.status.damage or fighter.status.wounds else None


def named(kind: Plight, fighters: list[Fighter]) -> str:
    if kind is not Plight.BLEEDING:
        return group_name([each.name for each in fighters])
    left = {each.name: harm.turns_to_live(each) for each in fighters}
    return phrases.listed(
        [f"{name} (dead in {phrases.counted(turns, 'turn')})" if turns else name for name, turns in left.items()]
    )


def ending_view(fight: Fight, ended: Finish, hurt: list[Fighter]) -> Ending:
    victor = (ended.standing[0].sheet.side or ended.standing[0].name) if ended.standing else "Nobody"
    toll: list[Figure] = []
    for kind in Plight:
        if fighters := [each for each in fight.combatants if plight(each) is kind]:
            toll.append({"label": kind.value, "value": named(kind, fighters)})
    return {
        "headline": f"{victor} is left standing",
        "toll": toll,
        "aid": bool(ended.standing and hurt),
        "clock_runs": clock_runs(fight),
    }
