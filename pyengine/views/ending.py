"""What the list says once one side is left standing."""

from pyengine.play.aftermath import clock_runs
from pyengine.play.sides import Finish
from pyengine.replies.fights import Ending, Figure
from pyengine.rules import harm
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter
from pyengine.wording import phrases
from pyengine.wording.actions import group_name

PLIGHTS = ("Bleeding out", "Down", "Hurt", "Dead")


def plight(fighter: Fighter) -> str | None:
    if fighter.has(Condition.DEAD):
        return "Dead"
    if fighter.has(Condition.BLEEDING):
        return "Bleeding out"
    return "Down" if fighter.out else "Hurt" if fighter.status.damage or fighter.status.wounds else None


def named(fighter: Fighter) -> str:
    turns = harm.turns_to_live(fighter) if plight(fighter) == "Bleeding out" else None
    return f"{fighter.name} (dead in {phrases.counted(turns, 'turn')})" if turns else fighter.name


def ending_view(fight: Fight, ended: Finish, hurt: list[Fighter]) -> Ending:
    victor = (ended.standing[0].sheet.side or ended.standing[0].name) if ended.standing else "Nobody"
    toll: list[Figure] = []
    for label in PLIGHTS:
        if names := [named(each) for each in fight.fighters if plight(each) == label]:
            toll.append({"label": label, "value": phrases.listed(names) if label == PLIGHTS[0] else group_name(names)})
    return {
        "headline": f"{victor} is left standing",
        "toll": toll,
        "aid": bool(ended.standing and hurt),
        "clock_runs": clock_runs(fight),
    }
