"""What is left to do once a fight is over."""

from collections.abc import Sequence

from pyengine.actions.breaking_off import WAYS_OUT
from pyengine.actions.care import needs_first_aid
from pyengine.play.moves import Move
from pyengine.play.sides import Finish, finish
from pyengine.rules.target_numbers import PARAMEDIC, can_use, rating
from pyengine.state.conditions import Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter, allied


def fought_out(fight: Fight) -> Finish | None:
    """A fight that has only ever had one side is still being set up."""
    if any(each.sheet.unknown for each in fight.fighters):
        # Nobody here knows who else there is.
        return None
    if fight.foe_left:
        return finish(fight)
    ended = finish(fight) if any(each.beaten for each in fight.combatants) else None
    if ended and ended.standing and all(allied(ended.standing[0], each) for each in fight.combatants):
        return None
    return ended


def casualties(fight: Fight) -> list[Fighter]:
    """Those whom a medic could help, the worst first."""
    hurt = (each for each in fight.fighters if needs_first_aid(each) or each.has(Condition.BLEEDING))
    return sorted(hurt, key=lambda each: (not each.has(Condition.BLEEDING), -each.status.damage))


def best_medic(among: Sequence[Fighter]) -> Fighter:
    return max(among, key=lambda each: rating(each, PARAMEDIC) or (each.sheet.cog if can_use(each, PARAMEDIC) else -1))


def aid(fight: Fight, ended: Finish, fighter: Fighter, hurt: list[Fighter]) -> Move | None:
    """Whoever stands treats the worst off, allies first. Whoever has fallen is treated by the best medic."""
    if not ended.standing or not hurt:
        return None
    medic = best_medic(ended.standing) if fighter.out or fighter.sheet.object else fighter
    patient = min(hurt, key=lambda each: (not (fighter.out and each is fighter), not allied(each, medic)))
    bleeding = patient.has(Condition.BLEEDING) and patient is not medic
    return Move(
        fight, medic, {"do": "stabilize" if bleeding else "first-aid", "by": medic.name, "targets": [patient.name]}
    )


def clock_runs(fight: Fight) -> bool:
    """Whether turns still matter, since someone may die of them."""
    living = (each for each in fight.fighters if not each.has(Condition.DEAD))
    return bool(fight.live_grenades) or any(
        each.has(Condition.BLEEDING) or any(it.id not in WAYS_OUT and it.left is None for it in each.status.lasting)
        for each in living
    )
