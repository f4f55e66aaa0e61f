"""Initiative order, and whose turn it is."""

from pyengine.book.catalogue import MODIFIERS
from pyengine.state.conditions import DOWN, Condition
from pyengine.state.fight import Fight
from pyengine.state.fighter import Fighter

SKIPPED = (*DOWN, Condition.SURPRISED)
# What being ambushed takes off Initiative, and so does being deafened.
SLOWED_BY = 3


def initiative_bonus(fighter: Fighter) -> int:
    caught_out = fighter.status.ambushed + bool(fighter.has(Condition.DEAFENED))
    hurt = fighter.wounds_felt + fighter.traumas_felt
    if fighter.status.effects:
        heavy = (fighter.weight_felt(each) for each in fighter.status.effects if each.flagged("slows"))
        hurt += sum(heavy) // MODIFIERS["wounds"].value
    return fighter.stats.initiative - hurt - (SLOWED_BY if caught_out else 0)


def count(fighter: Fighter) -> int | None:
    """The fighter's place in the order, once rolled."""
    return (
        None if fighter.status.initiative_roll is None else fighter.status.initiative_roll + initiative_bonus(fighter)
    )


def rolled(fight: Fight) -> bool:
    return any(each.status.initiative_roll is not None for each in fight.fighters)


def ranking(fight: Fight) -> list[Fighter]:
    """Highest first, ties to the higher REF. Those who have not rolled come last, in the order they joined."""

    def rank(fighter: Fighter) -> tuple[bool, bool, int, int]:
        place = count(fighter)
        return (
            not fighter.status.this_turn.goes_first,
            place is None,
            -(place or 0),
            0 if place is None else -fighter.sheet.ref,
        )

    return sorted(fight.fighters, key=rank)


def up_next(fight: Fight) -> Fighter | None:
    """Whoever has yet to act, then whoever bought an extra action. Who has acted is stored, so order may change."""
    able = [each for each in ranking(fight) if not each.has(*SKIPPED)]
    waiting = [each for each in able if not each.status.this_turn.done]
    extras = [each for each in able if each.status.this_turn.extra_taken < each.status.this_turn.extra_bought]
    return next(iter(waiting + sorted(extras, key=lambda each: each.status.this_turn.extra_taken)), None)


def has_go_left(fight: Fight, fighter: Fighter) -> bool:
    """Whether an effect that stops the fighter now would cost them a go in this turn."""
    turn = fighter.status.this_turn
    waiting = (turn.delaying or not turn.done) and not turn.complex_actions
    return waiting and not fighter.has(Condition.SURPRISED) and rolled(fight)
